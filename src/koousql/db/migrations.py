"""Files of older formats: read as they are, and brought up to date when they are written to."""

from typing import NamedTuple

from koousql.db.store import CATALOG, Connection

FORMAT_VERSION = 2


class _AddedColumn(NamedTuple):
    format: int
    table: str
    name: str
    type: str
    value: str  # for the rows of an older file


_ADDED = (
    _AddedColumn(2, "stored_documents", "kana", "varchar", "null"),
    _AddedColumn(2, "stored_word_types", "modern_surface", "varchar", "surface"),
)


def read_as_current(connection: Connection, format: int) -> None:
    """Hide each older table behind a temporary view that has today's columns. The file stays untouched."""
    missing = [column for column in _ADDED if column.format > format]
    for table in {column.table for column in missing}:
        added = ", ".join(
            f"{each.value}::{each.type} as {each.name}" for each in missing if each.table == table
        )
        connection.run_in_every_session(
            f"create temp view {table} as select *, {added} from {CATALOG}.main.{table}"
        )


def migrate(connection: Connection, format: int) -> None:
    missing = [column for column in _ADDED if column.format > format]
    for column in missing:
        connection.run(f"alter table {column.table} add column {column.name} {column.type}")
    for column in missing:  # DuckDB cannot alter a table that the transaction has updated
        connection.run(f"update {column.table} set {column.name} = {column.value}")
