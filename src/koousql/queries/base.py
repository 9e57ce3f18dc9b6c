"""What every query has: an open database, the chosen corpora, and a way to run templates."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from koousql import catalog
from koousql.catalog import CorpusRecord
from koousql.errors import DatabaseError, UsageError
from koousql.output import Layout
from koousql.result import Result
from koousql.store import Connection
from koousql.templates import Statement, statement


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


class Queries:
    def __init__(self, connection: Connection, path: Path, names: Sequence[str]) -> None:
        self._connection = connection
        self._path = path
        self._corpora = catalog.read_corpora(connection, path)
        self._chosen = [self._corpus_named(name) for name in dict.fromkeys(names)]

    @contextmanager
    def _query(self, **params: Any) -> Iterator[Query]:
        with self._connection.session() as session:
            yield Query(session, params)

    def _corpus_named(self, name: str) -> CorpusRecord:
        if name not in self._corpora:
            raise catalog.no_such_corpus(name, self._path, self._corpora)
        return self._corpora[name]

    def _chosen_or_all(self) -> list[CorpusRecord]:
        if not self._corpora:
            raise DatabaseError(f"{self._path} holds no corpus.", "Load one with `koousql load FILE`.")
        return self._chosen or list(self._corpora.values())

    def _only_corpus(self) -> CorpusRecord:
        return only(self._chosen_or_all())


def only(corpora: Sequence[CorpusRecord]) -> CorpusRecord:
    if len(corpora) > 1:
        names = ", ".join(record.corpus for record in corpora)
        raise UsageError(
            f"this query takes one corpus, and there are several: {names}.", "Choose with --corpus."
        )
    return corpora[0]


def require_at_least(least: int, **numbers: int) -> None:
    for name, number in numbers.items():
        if number < least:
            raise UsageError(f"--{name.replace('_', '-')} must be {least} or more, not {number}.")
