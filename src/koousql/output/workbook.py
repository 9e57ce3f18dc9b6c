"""Excel workbooks, in which text is always text."""

import io
from decimal import Decimal
from pathlib import Path
from typing import TYPE_CHECKING, Any

from koousql.errors import UsageError
from koousql.output.cells import as_text
from koousql.output.layout import Layout

if TYPE_CHECKING:
    import pyarrow as pa

_EXCEL_ROWS = 1_048_575
_EXCEL_CHARACTERS = 32_767


def write_workbook(table: pa.Table, path: Path, layout: Layout) -> None:
    import xlsxwriter

    if len(table) > _EXCEL_ROWS:
        raise UsageError(
            f"the table has {len(table):,} rows, and an Excel sheet holds {_EXCEL_ROWS:,}.",
            "Ask for fewer, or save it as .csv or .parquet.",
        )
    options = {"constant_memory": True, "nan_inf_to_errors": True, "tmpdir": path.parent}
    try:
        # In memory, since a zip file that fails on disk complains again when it is collected.
        with xlsxwriter.Workbook(packed := io.BytesIO(), options) as workbook:
            _fill(workbook, table, layout)
    except xlsxwriter.exceptions.FileCreateError as wrapped:
        raise wrapped.args[0] from None
    path.write_bytes(packed.getbuffer())


def _fill(workbook: Any, table: pa.Table, layout: Layout) -> None:
    from rich.cells import cell_len

    sheet = workbook.add_worksheet()
    right = workbook.add_format({"align": "right"})
    for index, name in enumerate(table.column_names):
        sample = [as_text(value) for value in table.column(index)[:200].to_pylist()]
        width = min(60, max(map(cell_len, [name + "__", *sample])) + 2)
        sheet.set_column(index, index, width, right if name in layout.before_key else None)
        sheet.write_string(0, index, name, workbook.add_format({"bold": True, "bottom": 1}))
        if name in layout.choices:
            drop_down = {"validate": "list", "source": list(layout.choices[name]), "show_error": False}
            sheet.data_validation(1, index, max(1, len(table)), index, drop_down)
    sheet.freeze_panes(1, 0)
    sheet.autofilter(0, 0, len(table), table.num_columns - 1)
    rows = (
        row
        for batch in table.to_batches(10_000)
        for row in zip(*(column.to_pylist() for column in batch.columns), strict=True)
    )
    for number, row in enumerate(rows, 1):
        for index, value in enumerate(row):
            if isinstance(value, int | float | Decimal):
                sheet.write(number, index, value)
            elif text := as_text(value):
                if len(text) > _EXCEL_CHARACTERS:
                    raise UsageError(
                        f"row {number} has a cell longer than Excel's {_EXCEL_CHARACTERS:,} characters.",
                        "Save the table as .csv or .parquet.",
                    )
                sheet.write_string(number, index, text)
