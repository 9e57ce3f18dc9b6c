"""Dropping and renaming corpora, and upgrading a database."""

from collections.abc import Iterator
from contextlib import contextmanager

from koousql import views
from koousql.db import catalog
from koousql.db.store import Connection
from koousql.db.templates import literal
from koousql.errors import DatabaseError, UsageError
from koousql.model import PathLike


def drop(corpus: str, db: PathLike | None = None) -> None:
    """Delete a corpus, leaving no trace of it in the database or in an interrupted load's folder."""
    from koousql.loading.workspace import workspace_for

    catalog.require_database(path := catalog.database_path(db))
    with workspace_for(path, None), _editing(corpus, path, without=corpus):
        pass


def rename(corpus: str, new_name: str, db: PathLike | None = None) -> None:
    """Give a corpus another name."""
    require_name(new_name)
    with _editing(corpus, db) as (connection, corpora):
        if new_name in corpora:
            raise DatabaseError(
                f'there is already a corpus "{new_name}".', "Drop it, or choose another name."
            )
        connection.run(
            f"update stored_corpora set corpus = {literal(new_name)} "
            f"where corpus_id = {corpora[corpus].corpus_id}"
        )


def upgrade(db: PathLike | None = None) -> None:
    """Bring a database to this version's format, views and macros. Its corpora stay as they were analysed.

    The file is written afresh, without the bytes of any corpus that 0.1 dropped.
    """
    catalog.require_database(path := catalog.database_path(db))
    with Connection() as connection, catalog.writing(connection, path, afresh=True):
        views.render(connection)


def require_name(corpus: str) -> None:
    if not corpus.strip() or not corpus.replace("　", " ").isprintable():
        raise UsageError("a corpus needs a name, in printable characters.")


@contextmanager
def _editing(
    corpus: str, db: PathLike | None, without: str | None = None
) -> Iterator[tuple[Connection, dict[str, catalog.CorpusRecord]]]:
    catalog.require_database(path := catalog.database_path(db))
    with Connection() as connection, catalog.writing(connection, path, without) as corpora:
        if corpus not in corpora:
            raise catalog.no_such_corpus(corpus, path, corpora)
        yield connection, corpora
        views.render(connection)
