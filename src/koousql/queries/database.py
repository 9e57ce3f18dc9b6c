"""Questions about the database itself, and the user's own SQL."""

from collections.abc import Mapping
from typing import Any

from koousql.db.templates import Rows, identifier, literal, own_statement
from koousql.errors import UsageError
from koousql.files.sheets import read_any_sheet
from koousql.files.source import Source
from koousql.model import PathLike
from koousql.queries.base import Queries, Query
from koousql.result import Result


class DatabaseQueries(Queries):
    def info(self) -> Result:
        """The size, dictionary and settings of each corpus."""
        with self._query(corpus_ids=[record.corpus_id for record in self._chosen_or_all()]) as query:
            return query.result("corpus/info")

    def schema(self) -> Result:
        """The views and macros that SQL can use, with their comments."""
        with self._query() as query:
            return query.result("corpus/schema")

    def sql(
        self,
        query: str,
        params: Mapping[str, Any] | None = None,
        *,
        tables: Mapping[str, PathLike] | None = None,
    ) -> Result:
        """Run SQL on the read-only database. With one corpus chosen, the views show only that one.

        With `params` the SQL is a Jinja template, in which `{{ bind("name") }}` binds a value.
        `tables` gives names to CSV, TSV, xlsx or Parquet files.
        """
        if not query.strip():
            raise UsageError("the SQL is empty.", 'Try: koousql sql "from triggers limit 5"')
        chosen = self._only_corpus().corpus if self._chosen else None
        self._connection.run(f"set variable corpus = {literal(chosen)}")
        # The corpus's own connection, so that the user's temporary tables last from call to call.
        steps = Query(self._connection, {})
        for name, path in (tables or {}).items():
            _add_table(steps, name, path)
        return steps.result_of(own_statement(query, params))


def _add_table(query: Query, name: str, path: PathLike) -> None:
    sheet = read_any_sheet(Source.of(path))
    query.step(
        identifier(name), "corpus/sheet_rows", sheet_rows=Rows([{"cells": row.cells} for row in sheet.rows])
    )
    types = {row["key"]: row["type"] for row in query.look_up("corpus/sheet_types", table=identifier(name))}
    fields = [{"name": column, "type": types.get(column, "varchar")} for column in sheet.columns]
    query.step(
        identifier(name), "corpus/sheet", table=identifier(name), fields=fields, field_keys=sheet.columns
    )
