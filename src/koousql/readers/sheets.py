"""Tables as people save them: CSV, TSV or xlsx, with a title above the header and empty rows."""

import csv
import re
import unicodedata
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import islice
from typing import NamedTuple

from koousql.readers.source import Source

Lines = Iterator[tuple[int, list[str]]]

_WORKBOOK_SUFFIXES = (".xlsx", ".xlsm", ".xls", ".ods")
_ROWS_ABOVE_HEADER = 30
# Written before a formula character so that a spreadsheet shows the cell as text.
_TEXT_MARK = re.compile(r"^'(?=[=+\-@])")
_LONGEST_CELL = 1 << 27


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


def read_sheet(source: Source, headings: Mapping[str, Sequence[str]], required: Sequence[str]) -> Sheet:
    """Find the header: the first row that has the `required` columns.

    `headings` gives the other spellings of each column that the caller knows.
    """
    known = {fold(heading): name for name, others in headings.items() for heading in (name, *others)}
    widest: list[str] = []
    for lines in _readings(source):
        for line, cells in islice(lines, _ROWS_ABOVE_HEADER):
            columns = [known.get(fold(cell), cell) for cell in cells]
            if set(required) <= set(columns):
                if twice := [name for name in columns if name and columns.count(name) > 1]:
                    raise source.error(line, f'two columns mean "{twice[0]}".', "Rename or remove one.")
                return Sheet([name for name in columns if name], _rows(source, columns, lines))
            widest = max(widest, [cell[:20] for cell in cells if cell], key=len)
    wanted = " and ".join(
        f"{name} (or {', '.join(headings[name])})" if headings[name] else name for name in required
    )
    raise source.error(
        None,
        f"found no header with {wanted}. Its widest row is: {', '.join(widest[:12]) or 'empty'}.",
        "Put a row with those headings above the data.",
    )


def _rows(source: Source, columns: list[str], lines: Lines) -> Iterator[Row]:
    for line, cells in lines:
        if any(cells[len(columns) :]):
            raise source.error(
                line,
                f"the row has {len(cells)} cells, and the header {len(columns)}.",
                "Put a cell that holds the separator in double quotes.",
            )
        padded = cells + [""] * (len(columns) - len(cells))
        yield Row(line, {name: cell for name, cell in zip(columns, padded, strict=False) if name})


def _readings(source: Source) -> Iterator[Lines]:
    """Each way to read the file: a workbook's sheets, or text under each separator."""
    if source.suffix in _WORKBOOK_SUFFIXES:
        yield from map(_tidy, _worksheets(source))
    else:
        for separator in "\t,;" if source.suffix == ".tsv" else ",\t;":
            yield _tidy(_delimited(source, separator))


def _tidy(lines: Lines) -> Lines:
    for line, cells in lines:
        trimmed = [_TEXT_MARK.sub("", unicodedata.normalize("NFC", cell).strip()) for cell in cells]
        if any(trimmed):
            yield line, trimmed


def _delimited(source: Source, separator: str) -> Lines:
    csv.field_size_limit(_LONGEST_CELL)
    with source.open_text() as text:
        reader = csv.reader(text, delimiter=separator, skipinitialspace=True)
        line = 1
        try:
            for cells in reader:
                yield line, cells
                line = reader.line_num + 1
        except csv.Error as error:
            raise source.error(
                line, f"the row cannot be read ({error}).", "Check its double quotes."
            ) from None


def _worksheets(source: Source) -> Iterator[Lines]:
    from python_calamine import CalamineError, CalamineWorkbook

    try:
        with source.open_bytes() as stream:
            workbook = CalamineWorkbook.from_filelike(stream)
        for name in workbook.sheet_names:
            rows = workbook.get_sheet_by_name(name).to_python(skip_empty_area=False)
            yield ((line, [_cell_text(cell) for cell in row]) for line, row in enumerate(rows, 1))
    except CalamineError as error:
        raise source.error(
            None, f"is not a readable workbook ({error}).", "Save it again as .xlsx."
        ) from None


def _cell_text(cell: object) -> str:
    return str(int(cell)) if isinstance(cell, float) and cell.is_integer() else str(cell)
