"""A table of metadata, joined to documents by the name of their file or by their own."""

import unicodedata
from collections import Counter
from collections.abc import Iterator, Mapping
from posixpath import splitext

from koousql.files.sheets import Row, read_sheet, value_of
from koousql.files.source import COMPRESSED_SUFFIXES, Source
from koousql.model import Document, PathLike

_KEY_HEADINGS = ("filename", "path", "document", "ファイル", "ファイル名", "文書", "文書名", "サンプルID")


class MetadataTable:
    def __init__(self, path: PathLike) -> None:
        self._table = Source.of(path)
        self._rows: dict[str, Row] = {}
        self._owners: dict[str, str] = {}  # by key, the file or document that took the row
        self._without_row: Counter[str] = Counter()
        self._source: Source | None = None
        self._file_key: str | None = None
        for row in read_sheet(self._table, {"file": _KEY_HEADINGS}, ["file"]).rows:
            if not row.cells["file"]:
                raise self._table.error(row.line, "the row names no file.", "Fill it in, or remove the row.")
            first = self._rows.setdefault(_key(row.cells["file"]), row)
            if first.cells != row.cells:
                raise self._table.error(
                    row.line, f"{row.cells['file']} already has a row, on line {first.line}.", "Remove one."
                )

    def join(self, source: Source, document: Document) -> Mapping[str, object]:
        """The document's metadata, under that of its file's row, under that of its own row."""
        if source is not self._source:
            self._source, self._file_key = source, self._claim(source)
        keys = [self._file_key] if self._file_key else []
        if document.name != source.name and (own := _key(document.name)) in self._rows:
            self._owners.setdefault(own, own)
            keys.append(own)
        if not keys:
            self._without_row[source.name] += 1
        joined = dict(document.metadata)
        for key in keys:
            for name, cell in self._rows[key].cells.items():
                if name != "file":
                    joined[name] = value_of(cell) or joined.get(name)
        return joined

    def merge(self, other: "MetadataTable") -> None:
        """Take in what a copy joined on another machine."""
        for key, owner in other._owners.items():
            self._give(key, owner)
        self._without_row += other._without_row

    def notes(self) -> dict[str, int]:
        """What found no partner. If nothing did, it is the wrong table."""
        unused = [row.cells["file"] for key, row in self._rows.items() if key not in self._owners]
        lacking = list(self._without_row)
        if lacking and not self._owners:
            raise self._table.error(
                None,
                f"its rows name {_some(unused)}, but the input has {_some(lacking)}.",
                "Write each file's name, with or without its folder and extension.",
            )
        notes = {
            f"metadata rows that match nothing ({_some(unused)})": len(unused),
            f"documents with no metadata row (in {_some(lacking)})": self._without_row.total(),
        }
        return {note: count for note, count in notes.items() if count}

    def _claim(self, source: Source) -> str | None:
        key = next((key for key in map(_key, _names(source)) if key in self._rows), None)
        if key:
            self._give(key, source.shown)
        return key

    def _give(self, key: str, file: str) -> None:
        if (owner := self._owners.setdefault(key, file)) != file:
            row = self._rows[key]
            raise self._table.error(
                row.line,
                f"{row.cells['file']} could be {owner} or {file}.",
                "Give each a row, with its folder and extension.",
            )


def _names(source: Source) -> Iterator[str]:
    """What a table may call a file, from the most exact."""
    yield source.path.absolute().as_posix()
    parts = source.shown.replace("\\", "/").split("/")
    for start in range(len(parts)):
        yield (name := "/".join(parts[start:]))
        if name.lower().endswith(COMPRESSED_SUFFIXES):
            yield (name := splitext(name)[0])
        yield splitext(name)[0]


def _key(name: str) -> str:
    """A spreadsheet turns 007 into 7."""
    key = unicodedata.normalize("NFC", name).replace("\\", "/").removeprefix("./").casefold()
    return key.lstrip("0") or "0" if key.isdecimal() else key


def _some(names: list[str]) -> str:
    return ", ".join(names[:3]) + (", …" if len(names) > 3 else "") or "nothing"
