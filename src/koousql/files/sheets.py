"""Tables as people save them: CSV, TSV, xlsx or Parquet, with a title above the header and empty rows."""

import re
import unicodedata
from collections import Counter
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass
from itertools import chain, islice, zip_longest
from typing import NamedTuple

from koousql.errors import InputError
from koousql.files import limits
from koousql.files.delimited import delimited_rows
from koousql.files.source import Source

Lines = Iterator[tuple[int, list[str]]]

WORKBOOK_SUFFIXES = (".xlsx", ".xlsm", ".xls", ".ods")
_ROWS_ABOVE_HEADER = 30
# Written before a formula character so that a spreadsheet shows the cell as text.
_TEXT_MARK = re.compile(r"^'(?=[=+\-@])")
_FORMULA_ERRORS = {"#DIV/0!", "#N/A", "#NAME?", "#NULL!", "#NUM!", "#REF!", "#VALUE!"}
_MISSING = {"", "NA", "N/A", "n/a", "NaN", "nan", "NULL", "<NA>", "\\N"}
_TOTAL = re.compile(r"(?i)(?:総?合|総|小)?\s*計|平均値?|(?:grand |sub)?totals?|sum|average")
_FIGURE = re.compile(r"[-+]?[\d,.]+ ?[%％件名人]?")


class NoHeaderError(InputError):
    """The file is not the kind of table that was asked for."""


class Merged(str):
    """The value of a cell that is merged with the one above it."""


class Row(NamedTuple):
    line: int
    cells: dict[str, str]  # every column of the sheet, trimmed and in NFC


@dataclass
class Sheet:
    columns: list[str]  # under the caller's name where it knows the heading, otherwise as written
    rows: Iterator[Row]


def fold(text: str) -> str:
    """The same for every case, width and spacing of a heading or label."""
    return re.sub(r"[\s_\-\ufeff]", "", unicodedata.normalize("NFKC", text)).casefold()


def value_of(cell: str) -> str | None:
    """None for an empty cell, and for what R, pandas and databases write in one."""
    return None if cell in _MISSING else cell


def read_sheet(
    source: Source,
    headings: Mapping[str, Sequence[str]],
    required: Sequence[str],
    *,
    as_written: Collection[str] = (),
    other_remedy: str = "",
) -> Sheet:
    """Find the header: the first row that has the `required` columns.

    `headings` gives the other spellings of each column that the caller knows. The columns in `as_written`
    are neither trimmed nor normalized, and a merged cell fills only the first of their rows.
    `other_remedy` is offered when the header is missing or ambiguous.
    """
    search = _HeaderSearch(source, headings, required, other_remedy)
    columns, lines = search.in_workbook() if source.suffix in WORKBOOK_SUFFIXES else search.in_file()
    return Sheet([name for name in columns if name], _rows(source, columns, lines, as_written))


def read_any_sheet(source: Source) -> Sheet:
    """A table whose headings are unknown. Its header is the first row that is as wide as most."""
    from statistics import multimode

    if source.suffix in WORKBOOK_SUFFIXES:
        from koousql.files.grids import worksheets

        readings: Iterator[Lines] = (lines for _, lines in worksheets(source))
    else:
        readings = _HeaderSearch(source, {}, [], "").readings()
    header: list[str] = []
    for lines in readings:
        with suppress(InputError):  # under the wrong separator
            rows = [
                [_tidy(cell) for cell in cells if cell.strip()]
                for _, cells in islice(lines, _ROWS_ABOVE_HEADER)
            ]
            width = max(multimode(len(row) for row in rows if row), default=1)
            header = max(header, next((row for row in rows if len(row) >= width), []), key=len)
    return read_sheet(source, {}, header)


class _Table(NamedTuple):
    columns: list[str]
    lines: Lines  # below the header


@dataclass
class _HeaderSearch:
    source: Source
    headings: Mapping[str, Sequence[str]]
    required: Sequence[str]
    other_remedy: str
    widest: Sequence[str] = ()

    def in_workbook(self) -> _Table:
        from koousql.files.grids import worksheets

        found = {name: table for name, lines in worksheets(self.source) if (table := self._search(lines))}
        if len(found) > 1:
            raise self.source.error(
                None,
                f"several sheets hold such a table: {', '.join(found)}.",
                "Hide or remove all but one. For a corpus, --sheet names the one to read.",
            )
        if not found:
            raise self._not_found()
        return found.popitem()[1]

    def in_file(self) -> _Table:
        failure = None
        for lines in self.readings():
            try:
                if table := self._search(lines):
                    return table
            except InputError as error:  # perhaps only under the wrong separator
                failure = failure or error
        raise failure or self._not_found()

    def readings(self) -> Iterator[Lines]:
        if self.source.suffix == ".parquet":
            from koousql.files.grids import parquet_rows

            yield parquet_rows(self.source)
            return
        for separator in ",\t;" if self.source.suffix == ".csv" else "\t,;":
            yield delimited_rows(self.source, separator)
            self.source.close()

    def _search(self, lines: Lines) -> _Table | None:
        known = {fold(other): name for name, others in self.headings.items() for other in (name, *others)}
        lines = (row for row in lines if "".join(row[1]).strip())
        is_below_row = False  # of several cells, so no mere title
        for line, cells in islice(lines, _ROWS_ABOVE_HEADER):
            if len(cells) > limits.MOST_COLUMNS:
                raise self.source.error(
                    line, f"the row has more than {limits.MOST_COLUMNS:,} cells.", "Check that it is a table."
                )
            written = list(map(_tidy, cells))
            if set(self.required) <= {known.get(fold(cell)) for cell in written} | set(written):
                columns, lines = self._columns(line, written, known), _without(cells, lines, self.source)
                below = list(islice(lines, _ROWS_ABOVE_HEADER if is_below_row else 0))
                # A value such as text or 回答 comes again in its column, and a heading does not.
                found = {(place, cells[place]) for place, name in enumerate(columns) if name in self.required}
                is_data = any(found <= set(enumerate(row)) for _, row in below)
                return None if is_data else _Table(columns, chain(below, lines))
            is_below_row |= sum(map(bool, written)) > 1
            self.widest = max(self.widest, [cell[:20] for cell in written if cell], key=len)
        return None

    def _columns(self, line: int, written: list[str], known: dict[str, str]) -> list[str]:
        """A column under its own name wins over one under another spelling."""
        folded = set(map(fold, written))
        columns: list[str] = []
        seen: Counter[str] = Counter()
        for heading in written:
            name = known.get(fold(heading), heading)
            if fold(name) != fold(heading) and fold(name) in folded:
                name = heading
            while name and seen[name]:
                if name in self.headings:
                    raise self.source.error(
                        line,
                        f'two columns mean "{name}": {written[columns.index(name)]} and {heading}.',
                        f"Rename or remove one. {self.other_remedy}".strip(),
                    )
                seen[name] += 1
                name = f"{name}_{seen[name]}"
            seen[name] += 1
            columns.append(name)
        return columns

    def _not_found(self) -> InputError:
        wanted = " and ".join(
            f"{name} (or {', '.join(others)})" if (others := self.headings.get(name)) else name
            for name in self.required
        )
        return NoHeaderError.at(
            self.source.shown,
            None,
            f"found no header with {wanted}. Its widest row is: {', '.join(self.widest[:30]) or 'empty'}.",
            f"Put a row with those headings above the data. {self.other_remedy}".strip(),
        )


def _without(header: list[str], lines: Lines, source: Source) -> Lines:
    """Files that were joined repeat their header. In a single column, it may as well be data."""
    for line, cells in lines:
        if len(header) > 1 and cells[1:] == header[1:] and _tidy(cells[0]) == _tidy(header[0]):
            source.notes["repeated header rows skipped"] += 1
        else:
            yield line, cells


def _rows(source: Source, columns: list[str], lines: Lines, as_written: Collection[str]) -> Iterator[Row]:
    for line, cells in lines:
        if "".join(cells[len(columns) :]).strip():
            raise source.error(
                line,
                f"the row has {len(cells)} cells, and the header {len(columns)}.",
                "Put a cell that holds the separator in double quotes.",
            )
        row = {
            name: "" if cell in _FORMULA_ERRORS else _as_written(cell) if name in as_written else _tidy(cell)
            for name, cell in zip_longest(columns, cells, fillvalue="")
            if name
        }
        if _is_total(filter(None, row.values())):
            source.notes["rows of totals skipped"] += 1
        else:
            yield Row(line, row)


def _is_total(filled: Iterator[str]) -> bool:
    """A word such as 合計, and after it nothing but figures."""
    if not _TOTAL.fullmatch(next(filled, "")):
        return False
    figures = list(filled)
    return bool(figures) and all(map(_FIGURE.fullmatch, figures))


def holds_only_figures(cells: Iterable[str]) -> bool:
    return all(_FIGURE.fullmatch(cell) or _TOTAL.fullmatch(cell) for cell in cells if cell)


def _as_written(cell: str) -> str:
    return "" if isinstance(cell, Merged) else cell


def _tidy(cell: str) -> str:
    return _TEXT_MARK.sub("", unicodedata.normalize("NFC", cell).replace("\ufeff", "").strip())
