"""Plain text: a file is a document."""

from collections.abc import Iterator

from koousql.files.source import Source
from koousql.model import Document

SUFFIXES = (".txt", ".text")


def read(source: Source) -> Iterator[Document]:
    yield Document(source.name, source.blocks())
