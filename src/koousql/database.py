"""An open database with its chosen corpora, and the running of one question's relations."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from koousql import inputs
from koousql.db import catalog
from koousql.db.catalog import CorpusRecord
from koousql.db.relations import Relation, Script, relation, steps_to
from koousql.db.store import Connection
from koousql.errors import DatabaseError, UsageError
from koousql.model import PathLike
from koousql.output import Layout
from koousql.result import Result


class Query:
    """One question. Each kept relation becomes a temporary table when it is first needed."""

    def __init__(self, connection: Connection, metadata: PathLike | None = None) -> None:
        self.connection = connection
        self.metadata = metadata
        self.documents: dict[tuple[int, ...], Callable[..., Relation]] = {}  # see koou/documents.py
        self.notes: list[str] = []
        self._script = Script()
        self._tables: set[Relation] = set()

    def records(self, relation: Relation) -> list[dict[str, Any]]:
        """Rows for a check or a message."""
        return self.connection.records(self.sql(relation))

    def values(self, relation: Relation) -> list[Any]:
        """The first column of `records`."""
        return [next(iter(row.values())) for row in self.records(relation)]

    def has_rows(self, rows: Relation) -> bool:
        return bool(self.records(relation("checks/any_row", rows=rows)))

    def result(self, relation: Relation, layout: Layout | None = None) -> Result:
        table = self.connection.table(self.sql(relation))
        return Result(table, self._script.statements(relation), self.notes, layout or Layout())

    def sql(self, relation: Relation) -> str:
        """Makes the tables that the relation needs, and gives its SELECT."""
        for step in steps_to(relation):
            if step.storage == "kept" and step not in self._tables:
                select = self._script.select(step, has_tables=True)
                self.connection.run(self._script.creation(step, select))
                self._tables.add(step)
        if relation in self._tables:
            return f"from {self._script.name(relation)}"
        return self._script.select(relation, has_tables=True)


class Database:
    """What every query function takes first. `Corpus` offers those functions as methods."""

    def __init__(
        self, connection: Connection, path: Path, names: Sequence[str], metadata: PathLike | None = None
    ) -> None:
        self.connection = connection
        self.path = path
        self.metadata = metadata  # a table that every query joins to the documents
        self.has_read_metadata = False
        self.corpora = catalog.open_corpora(connection, path)
        self.chosen = [self.corpus_named(name) for name in dict.fromkeys(names)]
        if self.corpora:
            (loaded,) = connection.records("select list(source) as files from stored_sources")
            inputs.note_files([path, *loaded["files"]])

    @contextmanager
    def query(self) -> Iterator[Query]:
        with self.connection.session() as session:
            yield (query := Query(session, self.metadata))
            self.has_read_metadata |= bool(query.documents)

    def corpus_named(self, name: str) -> CorpusRecord:
        if name not in self.corpora:
            raise catalog.no_such_corpus(name, self.path, self.corpora)
        return self.corpora[name]

    def chosen_or_all(self) -> list[CorpusRecord]:
        if not self.corpora:
            raise DatabaseError(f"{self.path} holds no corpus.", "Load one with `koousql load FILE`.")
        return self.chosen or list(self.corpora.values())

    def only_corpus(self) -> CorpusRecord:
        return only(self.chosen_or_all())


def only(corpora: Sequence[CorpusRecord]) -> CorpusRecord:
    if len(corpora) > 1:
        names = ", ".join(record.corpus for record in corpora)
        raise UsageError(
            f"this query takes one corpus, and there are several: {names}.", "Choose with --corpus."
        )
    return corpora[0]
