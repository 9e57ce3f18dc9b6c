"""Plain text with one sentence a line, kept as it is."""

from collections.abc import Iterator

from koousql.files.source import Source
from koousql.model import Document

SUFFIXES = (".txt", ".text")


def read(source: Source) -> Iterator[Document]:
    yield Document(source.name, source.blocks(), one_sentence_a_line=True)
