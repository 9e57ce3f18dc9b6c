"""What every query has: an open database, the chosen corpora, and a way to run templates."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from koousql.database import Database
from koousql.db.store import Connection
from koousql.db.templates import Statement, statement
from koousql.output import Layout
from koousql.result import Result


@dataclass
class Query:
    """One question's statements. Steps make temporary tables, which later templates read by name."""

    connection: Connection
    params: dict[str, Any]
    notes: list[str] = field(default_factory=list)
    _statements: list[Statement] = field(default_factory=list)

    def step(self, name: str, template: str, /, **params: Any) -> None:
        """Keep a template's rows as the table `name`."""
        made = statement(template, **{**self.params, **params}).into(name)
        self.connection.run(made)
        self._statements.append(made)

    def look_up(self, template: str, /, **params: Any) -> list[dict[str, Any]]:
        """Rows for a check or a message. They are no part of the result's SQL."""
        return self.connection.records(statement(template, **{**self.params, **params}))

    def result(self, template: str, layout: Layout | None = None, /, **params: Any) -> Result:
        return self.result_of(statement(template, **{**self.params, **params}), layout)

    def result_of(self, final: Statement, layout: Layout | None = None) -> Result:
        return Result(
            self.connection.table(final), [*self._statements, final], self.notes, layout or Layout()
        )


class Queries(Database):
    def __init__(self, connection: Connection, path: Path, names: Sequence[str]) -> None:
        super().__init__(connection, path, names)
        self._connection, self._path, self._corpora, self._chosen = (
            connection,
            path,
            self.corpora,
            self.chosen,
        )
        self._corpus_named, self._chosen_or_all, self._only_corpus = (
            self.corpus_named,
            self.chosen_or_all,
            self.only_corpus,
        )

    @contextmanager
    def _query(self, **params: Any) -> Iterator[Query]:
        with self._connection.session() as session:
            yield Query(session, params)
