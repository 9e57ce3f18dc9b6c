"""Plain text: a file is a document."""

from collections.abc import Iterator

from koousql.files.source import Source
from koousql.model import Document


def read_text(source: Source) -> Iterator[Document]:
    yield Document(source.name, source.blocks())


def read_lines(source: Source) -> Iterator[Document]:
    yield Document(source.name, source.blocks(), one_sentence_a_line=True)
