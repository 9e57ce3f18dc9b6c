"""Values as people read them. Only the display formats come through here, and only they round."""

import json
import re
from typing import TYPE_CHECKING, NamedTuple

if TYPE_CHECKING:
    import pyarrow as pa

# Control characters and bidirectional overrides would steer a terminal.
_UNPRINTABLE = re.compile("[\0-\x08\x0b-\x1f\x7f-\x9f\u2028\u2029\u202a-\u202e\u2066-\u2069]")


class Column(NamedTuple):
    name: str
    cells: list[str]
    is_numeric: bool


def printable(text: str) -> str:
    return _UNPRINTABLE.sub("\ufffd", text)


def display_columns(table: pa.Table) -> list[Column]:
    import pyarrow as pa

    columns = []
    for name, column in zip(table.column_names, table.columns, strict=True):
        values = column.to_pylist()
        if pa.types.is_floating(column.type):
            largest = max((abs(value) for value in values if value is not None), default=0)
            digits = 1 if largest >= 1000 else 2 if largest >= 10 else 3
            cells = [_number(value, digits) for value in values]
        else:
            cells = [_one_line(as_text(value)) for value in values]
        is_numeric = any(
            is_a(column.type) for is_a in (pa.types.is_integer, pa.types.is_floating, pa.types.is_decimal)
        )
        columns.append(Column(_one_line(name), cells, is_numeric))
    return columns


def as_text(value: object) -> str:
    if value is None:
        return ""
    if isinstance(value, list | dict | bool):
        return json.dumps(value, ensure_ascii=False, default=str)
    return str(value)


def _one_line(text: str) -> str:
    return printable(text.replace("\n", " ").replace("\t", " "))


def _number(value: float | None, digits: int) -> str:
    return "" if value is None else f"{value:z.{digits}f}"
