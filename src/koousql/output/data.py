"""Formats for programs and spreadsheets, at full precision: CSV, TSV, JSON and Parquet."""

from pathlib import Path
from typing import TYPE_CHECKING

from koousql.db.relations import Script, relation
from koousql.db.store import Connection
from koousql.db.templates import literal

if TYPE_CHECKING:
    import pyarrow as pa

COPY_OPTIONS = {
    "csv": "format csv, header",
    "tsv": "format csv, header, delimiter '\t'",
    "json": "format json, array",
    "parquet": "format parquet",
}


def write_data(table: pa.Table, path: Path, format: str) -> None:
    import pyarrow as pa

    for_spreadsheets = format in ("csv", "tsv")
    columns = [
        {
            "name": _defused(field.name) if for_spreadsheets else field.name,
            "is_text": for_spreadsheets and pa.types.is_string(field.type),
            "is_float": pa.types.is_floating(field.type),
        }
        for field in table.schema
    ]
    with Connection(path.parent) as connection:
        connection.register("result", table.rename_columns([f"c{index}" for index in range(len(columns))]))
        select = Script().select(relation("corpus/export", columns=tuple(columns)))
        connection.run(f"copy (\n{select}\n) to {literal(str(path))} ({COPY_OPTIONS[format]})")


def _defused(name: str) -> str:
    return "'" + name if name.startswith(("=", "+", "-", "@")) else name
