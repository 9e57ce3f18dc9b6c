"""A table of metadata, joined to documents by the name of their file, by their own, or by the fields that they share."""

import tempfile
import unicodedata
from collections import Counter
from collections.abc import Iterator, Mapping
from dataclasses import replace
from pathlib import Path
from posixpath import splitext

from koousql.files import aozora_catalogue
from koousql.files.json_records import JSON_SUFFIXES, json_records
from koousql.files.sheets import NoHeaderError, Row, Sheet, fold, read_any_sheet, read_sheet
from koousql.files.source import COMPRESSED_SUFFIXES, Source
from koousql.model import Document, PathLike

Metadata = Mapping[str, object]

_KEY_HEADINGS = ("filename", "path", "document", "ファイル", "ファイル名", "文書", "文書名", "サンプルID")


class MetadataTable:
    def __init__(self, path: PathLike) -> None:
        self._table = Source.of(path)
        sheet = _read(self._table)
        self._columns = sheet.columns
        self._rows = list(sheet.rows)
        self._indexes: dict[tuple[str, ...], dict[tuple[str, ...], Row]] = {}
        self._owners: dict[int, str] = {}  # by line, the file or document that took the row
        self._without_row: Counter[str] = Counter()
        self._has_joined = False
        self._source: Source | None = None
        self._file_row: Row | None = None
        self._shared: dict[tuple[str, ...], dict[str, str]] = {}
        self._catalogue = None
        if set(aozora_catalogue.HEADINGS) <= set(sheet.columns):
            self._catalogue, self._rows = aozora_catalogue.Catalogue(self._rows), []
        elif self.names_files:
            if blank := next((row for row in self._rows if not row.cells["file"]), None):
                raise self._table.error(
                    blank.line, "the row names no file.", "Fill it in, or remove the row."
                )
            self._index(("file",))

    @property
    def names_files(self) -> bool:
        return "file" in self._columns

    def reads(self, field: str) -> bool:
        """Whether the join can depend on this field of a document."""
        if self._catalogue:
            return field in ("作品ID", "title", "subtitle", "author")
        return not self.names_files and fold(field) in map(fold, self._columns)

    def join(self, source: Source, document: Document) -> Metadata:
        """The document's metadata, under that of its rows."""
        added = self.additions(source, document)
        return {
            **document.metadata,
            **{name: cell or document.metadata.get(name) for name, cell in added.items()},
        }

    def additions(self, source: Source, document: Document, documents: int = 1) -> Metadata:
        """What the table says of a document, or of several that it cannot tell apart."""
        added: Metadata | None
        if self._catalogue:
            added, shown = self._catalogue.fields_of(source.shown, document.metadata), source.name
        elif self.names_files:
            added, shown = self._by_name(source, document), source.name
        else:
            added, shown = self._by_fields(document.metadata)
        if added is None:
            self._without_row[shown] += documents
        self._has_joined |= added is not None
        return added or {}

    def merge(self, other: MetadataTable) -> None:
        """Take in what a copy joined on another machine."""
        for row in self._rows:
            if row.line in other._owners:
                self._give(row, other._owners[row.line])
        self._without_row += other._without_row
        self._has_joined |= other._has_joined
        self._shared |= other._shared

    def notes(self) -> dict[str, int]:
        """What found no partner. If nothing did, it is the wrong table."""
        keys = ["file"] if self.names_files else [*max(self._shared.values(), key=len, default={})]
        unused = list(
            dict.fromkeys(
                "/".join(row.cells[key] for key in keys)
                for row in (self._index(tuple(keys)).values() if keys else ())
                if row.line not in self._owners
            )
        )
        lacking = list(self._without_row)
        if lacking and not self._has_joined:
            raise self._table.error(None, *self._mismatch(keys, unused, lacking))
        by = "in" if self.names_files or self._catalogue else f"by {' and '.join(keys)}:"
        notes = {
            f"metadata rows that match nothing ({_some(unused)})": len(unused),
            f"documents with no metadata row ({by} {_some(lacking)})": self._without_row.total(),
        }
        return {note: count for note, count in notes.items() if count}

    def _mismatch(self, keys: list[str], unused: list[str], lacking: list[str]) -> tuple[str, str]:
        if self._catalogue:
            return (
                f"it lists none of these works: {_some(lacking)}.",
                "Load Aozora's files as they are served.",
            )
        if not keys:
            fields = list(dict.fromkeys(name for names in self._shared for name in names))
            return (
                f"it has no column file (or {', '.join(_KEY_HEADINGS)}), and none that the documents have. "
                f"Its columns: {', '.join(self._columns[:30])}. Their fields: {', '.join(fields) or 'none'}.",
                "Head the column that names the documents with one of those.",
            )
        remedy = f"It is joined by every column that the documents have too: {', '.join(keys)}. Rename any that is no key."
        if self.names_files:
            remedy = "Write each file's name, with or without its folder and extension."
        return f"its rows name {_some(unused)}, but the input has {_some(lacking)}.", remedy

    def _by_name(self, source: Source, document: Document) -> Metadata | None:
        """Its file's row, under its own."""
        index = self._index(("file",))
        if source is not self._source:
            named = (index[key,] for key in map(_key, _names(source)) if (key,) in index)
            self._source, self._file_row = source, next(named, None)
            if self._file_row:
                self._give(self._file_row, source.shown)
        rows = [self._file_row] if self._file_row else []
        if document.name != source.name and (own := index.get((_key(document.name),))):
            self._owners.setdefault(own.line, _key(document.name))
            rows.append(own)
        added: dict[str, str] = {}
        for row in rows:
            added |= {name: cell or added.get(name, "") for name, cell in row.cells.items() if name != "file"}
        return added if rows else None

    def _by_fields(self, metadata: Metadata) -> tuple[Metadata | None, str]:
        if (shared := self._shared.get(names := tuple(metadata))) is None:
            fields = {fold(name): name for name in names}
            shared = {column: fields[fold(column)] for column in self._columns if fold(column) in fields}
            self._shared[names] = shared
        values = ["" if metadata[field] is None else str(metadata[field]) for field in shared.values()]
        row = self._index(tuple(shared)).get(tuple(map(_key, values))) if any(values) else None
        if row:
            self._owners[row.line] = ""
        added = row and {name: cell for name, cell in row.cells.items() if name not in shared}
        return added, "/".join(values) or "blank"

    def _index(self, keys: tuple[str, ...]) -> dict[tuple[str, ...], Row]:
        if keys not in self._indexes:
            index: dict[tuple[str, ...], Row] = {}
            for row in self._rows:
                first = index.setdefault(tuple(_key(row.cells[key]) for key in keys), row)
                if first.cells != row.cells and (name := "/".join(row.cells[key] for key in keys)).strip("/"):
                    raise self._table.error(
                        row.line, f"{name} already has a row, on line {first.line}.", "Remove one."
                    )
            self._indexes[keys] = index
        return self._indexes[keys]

    def _give(self, row: Row, file: str) -> None:
        if (owner := self._owners.setdefault(row.line, file)) != file:
            raise self._table.error(
                row.line,
                f"{row.cells['file']} could be {owner} or {file}.",
                "Give each a row, with its folder and extension.",
            )


def _read(table: Source) -> Sheet:
    if table.suffix == ".zip":  # as Aozora serves its catalogue
        from koousql.files.archives import unpack

        with tempfile.TemporaryDirectory() as folder:
            unpack(table, Path(folder))
            files = [path for path in Path(folder).rglob("[!.]*") if path.is_file()]
            if len(files) != 1 or files[0].suffix.lower() == ".zip":
                raise table.error(None, "does not hold just one table.", "Unpack it, and name the table.")
            sheet = _read(Source(files[0], files[0].name, table.shown))
            return replace(sheet, rows=iter(list(sheet.rows)))
    if table.suffix in JSON_SUFFIXES:
        return _of_json(table)
    try:
        return read_sheet(table, {"file": _KEY_HEADINGS}, ["file"])
    except NoHeaderError:
        return read_any_sheet(table)


def _of_json(table: Source) -> Sheet:
    """A list of records, or an object whose values are the records. They are numbered in place of lines."""
    records = [record for _, record in json_records(table)]
    if (
        len(records) == 1
        and isinstance(records[0], dict)
        and all(isinstance(each, dict) for each in records[0].values())
    ):
        records = list(records[0].values())
    if not all(isinstance(record, dict) for record in records):
        raise table.error(None, "its records are not all objects.", "Give each row as an object.")
    flat = [dict(_flattened(record)) for record in records]
    columns = list(dict.fromkeys(name for record in flat for name in record))
    return Sheet(
        columns, (Row(number, dict.fromkeys(columns, "") | cells) for number, cells in enumerate(flat, 1))
    )


def _flattened(record: dict[str, object], prefix: str = "") -> Iterator[tuple[str, str]]:
    for name, value in record.items():
        if isinstance(value, dict):
            yield from _flattened(value, f"{prefix}{name}_")
        elif not isinstance(value, list):
            yield (
                "file" if prefix + name in _KEY_HEADINGS else prefix + name,
                "" if value is None else str(value),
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
    key = unicodedata.normalize("NFC", name).strip().replace("\\", "/").removeprefix("./").casefold()
    return unicodedata.normalize("NFKC", key).lstrip("0") or "0" if key.isdecimal() else key


def _some(names: list[str]) -> str:
    return ", ".join(names[:3]) + (", …" if len(names) > 3 else "") or "nothing"
