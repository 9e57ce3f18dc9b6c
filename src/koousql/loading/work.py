"""A load's relations at work: read from Arrow and Parquet, and written to Parquet or the database."""

import glob
from collections.abc import Iterable
from itertools import count
from pathlib import Path

import pyarrow as pa

from koousql.database import Query
from koousql.db.relations import Relation, Sql, relation
from koousql.db.templates import literal

_numbers = count(1)


def parquet(name: str, files: Iterable[Path]) -> Relation:
    patterns = [glob.escape(str(path)) for path in files]
    return relation("loading/staged", files=patterns).inlined().named(name)


class Work(Query):
    def arrow(self, name: str, rows: pa.Table | pa.RecordBatchReader) -> Relation:
        """A stream can be read only once."""
        self.connection.register(registered := Sql(f"arrow_{next(_numbers)}"), rows)
        return relation("loading/registered", name=registered).inlined().named(name)

    def table(self, rows: Relation) -> pa.Table:
        return self.connection.table(self.sql(rows))

    def save(self, rows: Relation, path: Path) -> None:
        options = "format parquet, row_group_size 61440"
        self.connection.run(f"copy (\n{self.sql(rows)}\n) to {literal(str(path))} ({options})")

    def insert(self, rows: Relation, table: str) -> None:
        self.connection.run(f"insert into {table} by name\n{self.sql(rows)}")
