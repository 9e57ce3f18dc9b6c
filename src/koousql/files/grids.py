"""The rows of workbooks and Parquet files, with every cell as text."""

import re
import zipfile
from collections.abc import Iterator
from contextlib import contextmanager
from typing import IO, Any

from koousql.errors import unknown_choice
from koousql.files import limits
from koousql.files.archives import ZIP_ERRORS
from koousql.files.encodings import decode
from koousql.files.sheets import Lines, Merged
from koousql.files.source import Source

_LAST_CELL = re.compile(rb'<(?:\w+:)?dimension ref="(?:\w+:)?([A-Z]{1,3})(\d{1,9})"')
_ROWS_AT_ONCE = 256


def worksheets(source: Source) -> Iterator[tuple[str, Lines]]:
    """The sheet that the options name, or else every visible one."""
    from python_calamine import CalamineError, CalamineWorkbook, SheetVisibleEnum

    wanted = source.options.sheet
    try:
        with source.open_bytes() as stream:
            _check_size(source, stream)
            stream.seek(0)
            workbook = CalamineWorkbook.from_filelike(stream)
        if wanted and wanted not in workbook.sheet_names:
            raise unknown_choice(f"sheet in {source.shown} named", wanted, workbook.sheet_names)
        for sheet in workbook.sheets_metadata:
            if sheet.name == wanted if wanted else sheet.visible == SheetVisibleEnum.Visible:
                cells = workbook.get_sheet_by_name(sheet.name, load_merged_cells=source.suffix != ".ods")
                rows = [list(map(_cell_text, row)) for row in cells.to_python(skip_empty_area=False)]
                for (top, left), (bottom, _) in cells.merged_cell_ranges or ():
                    for row in rows[top + 1 : bottom + 1] if rows and left < len(rows[0]) else ():
                        row[left] = Merged(rows[top][left])
                yield sheet.name, enumerate(rows, 1)
    except (CalamineError, *ZIP_ERRORS) as error:
        raise source.error(
            None, f"is not a readable workbook ({error}).", "Save it again as .xlsx."
        ) from None


@contextmanager
def open_parquet(source: Source) -> Iterator[tuple[Any, Iterator[Any]]]:
    """Its Arrow schema, and its batches of rows."""
    import pyarrow as pa
    import pyarrow.parquet as pq

    try:
        with source.open_bytes() as stream, pq.ParquetFile(stream) as file:
            yield file.schema_arrow, file.iter_batches(_ROWS_AT_ONCE, use_threads=False)
    except (pa.ArrowException, ValueError, OverflowError) as error:
        raise source.error(None, f"is not a readable Parquet file ({error}).", "Write it again.") from None


def parquet_rows(source: Source) -> Lines:
    """The names of the columns come first, as a sheet's header would."""
    with open_parquet(source) as (schema, batches):
        yield 1, schema.names
        rows = (
            row
            for batch in batches
            for row in zip(*(each.to_pylist() for each in batch.columns), strict=True)
        )
        for line, row in enumerate(rows, 2):
            yield line, list(map(_cell_text, row))


def _check_size(source: Source, stream: IO[bytes]) -> None:
    """A sheet is read whole, with every empty cell up to its last."""
    if not zipfile.is_zipfile(stream):
        return
    with zipfile.ZipFile(stream) as archive:
        members = archive.infolist()
        if limits.expands_too_far(source.size, sum(member.file_size for member in members)):
            raise source.error(None, limits.EXPANDS_TOO_FAR[0], "Save the sheet as CSV.")
        for member in members:
            with archive.open(member) as part:
                last = _LAST_CELL.search(part.read(4096))
            if last and _column_number(last[1]) * int(last[2]) > limits.MOST_WORKSHEET_CELLS:
                raise source.error(
                    None,
                    f"a sheet reaches to {(last[1] + last[2]).decode()}, "
                    f"which makes more than {limits.MOST_WORKSHEET_CELLS:,} cells.",
                    "Delete any stray rows and columns, or save the sheet as CSV.",
                )


def _column_number(letters: bytes) -> int:
    return sum((letter - ord("A") + 1) * pow(26, place) for place, letter in enumerate(reversed(letters)))


def _cell_text(cell: object) -> str:
    if cell is None or cell != cell:  # NaN is how pandas writes a missing value
        return ""
    if isinstance(cell, bytes):
        return decode(cell)
    return str(int(cell)) if isinstance(cell, float) and cell.is_integer() else str(cell)
