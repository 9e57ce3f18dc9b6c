"""The input formats, and which file has which."""

from collections.abc import Iterator
from functools import cache
from importlib import import_module
from typing import Any

from koousql.errors import unknown_choice
from koousql.files.source import Source
from koousql.model import Document

# A file has the first format that recognises it, or else the first that lists its suffix.
FORMATS = (
    *("text", "lines", "csv", "docx", "pdf"),
    *("brat", "spans", "knp", "conllu", "inline", "bio"),
    *("jsonl", "html", "subtitles", "wikiextractor"),
    *("chunagon", "chamame", "bccwj", "mecab", "kytea", "aozora", "transcript"),
)


@cache
def module_of(format: str) -> Any:
    """Imported on use, so that a query pays for no reader."""
    if format not in FORMATS:
        raise unknown_choice("input format", format, FORMATS)
    return import_module(f"koousql.formats.{format}")


def is_input(source: Source) -> bool:
    """Whether a file that lies in a named folder is read."""
    formats = [source.options.format] if source.options.format else FORMATS
    return any(
        source.suffix in module.SUFFIXES or (hasattr(module, "NAMES") and module.NAMES.search(source.name))
        for module in map(module_of, formats)
    )


def format_of(source: Source) -> str:
    if source.options.format:
        return source.options.format
    sample = source.sample()
    for format in FORMATS:
        if (recognises := getattr(module_of(format), "recognises", None)) and recognises(sample):
            return format
    return next((format for format in FORMATS if source.suffix in module_of(format).SUFFIXES), "text")


def read(source: Source, format: str) -> Iterator[Document]:
    yield from module_of(format).read(source)
