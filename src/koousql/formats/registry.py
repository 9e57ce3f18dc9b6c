"""The input formats, and which file has which."""

from collections.abc import Callable, Iterator
from importlib import import_module
from typing import NamedTuple

from koousql.errors import unknown_choice
from koousql.files.source import Source
from koousql.formats.recognition import corpus_format
from koousql.formats.sniffing import labelled_format
from koousql.model import Document


class Format(NamedTuple):
    module: str  # holds read_<name>; imported on use, so that a query pays for no reader
    suffixes: tuple[str, ...]  # the files of a folder that it takes


# Where formats share a suffix, the first is the default.
FORMATS = {
    "text": Format("text", (".txt", ".text")),
    "lines": Format("text", (".txt", ".text")),
    "jsonl": Format("jsonl", (".jsonl", ".ndjson")),
    "csv": Format("tables", (".csv", ".tsv", ".xlsx", ".xlsm", ".xls", ".ods", ".parquet")),
    "aozora": Format("aozora", (".txt",)),
    "mecab": Format("mecab", (".mecab", ".chasen", ".cabocha", ".txt", ".tsv")),
    "chunagon": Format("chunagon", (".txt", ".csv", ".tsv", ".xlsx")),
    "bccwj": Format("bccwj", (".txt", ".tsv")),
    "conllu": Format("conllu", (".conllu",)),
    "knp": Format("knp", (".knp",)),
    "bio": Format("bio", (".bio", ".iob", ".iob2", ".bioes", ".bmes", ".conll", ".txt", ".tsv")),
    "spans": Format("spans", (".json", ".jsonl", ".ndjson")),
    "inline": Format("inline", (".sgml", ".sgm", ".txt")),
    "brat": Format("brat", (".txt", ".ann")),
}


def suffixes_of(format: str | None) -> set[str]:
    if format and format not in FORMATS:
        raise unknown_choice("input format", format, FORMATS)
    return {suffix for name in ([format] if format else FORMATS) for suffix in FORMATS[name].suffixes}


def format_of(source: Source) -> str:
    if source.options.format:
        return source.options.format
    by_suffix = (name for name, format in FORMATS.items() if source.suffix in format.suffixes)
    return labelled_format(source) or corpus_format(source) or next(by_suffix, "text")


def read(source: Source, format: str) -> Iterator[Document]:
    module = import_module(f"koousql.formats.{FORMATS[format].module}")
    reader: Callable[[Source], Iterator[Document]] = getattr(module, f"read_{format}")
    return reader(source)
