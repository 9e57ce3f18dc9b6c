"""What a database file holds: its format version and its corpora."""

import json
import os
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, nullcontext
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from koousql.db import migrations, rewriting
from koousql.db.migrations import FORMAT_VERSION
from koousql.db.relations import Script, relation
from koousql.db.store import Connection, not_ours
from koousql.db.templates import literal
from koousql.drafts import draft_for
from koousql.errors import DatabaseError
from koousql.model import PathLike
from koousql.version import VERSION

DEFAULT_DATABASE = "koousql.duckdb"
DATABASE_VARIABLE = "KOOUSQL_DB"


@dataclass(frozen=True)
class CorpusRecord:
    corpus_id: int
    corpus: str
    dictionary: str
    dictionary_version: str
    tagset: str
    settings: dict[str, Any]
    documents: int
    sentences: int
    words: int


def stored_tables(connection: Connection) -> list[str]:
    query = "select table_name from duckdb_tables() where database_name = current_database()"
    return [row["table_name"] for row in connection.records(query)]


def format_of(connection: Connection, path: Path) -> int | None:
    """None for a file with no tables. Refuses a foreign file and a newer format."""
    tables = stored_tables(connection)
    if not tables:  # what a first load leaves if it is killed while writing
        return None
    if "koousql_format" not in tables:
        raise not_ours(path)
    (written,) = connection.records("from koousql_format")
    if written["format_version"] > FORMAT_VERSION:
        raise DatabaseError(
            f"{path} has format {written['format_version']}, from koousql {written.get('koousql_version')}; "
            f"this koousql reads up to format {FORMAT_VERSION}. The file was left untouched.",
            "Install a newer koousql.",
        )
    return int(written["format_version"])


def open_corpora(connection: Connection, path: Path) -> dict[str, CorpusRecord]:
    """`read_corpora`, for a connection that goes on to read the stored tables."""
    migrations.read_as_current(connection, format_of(connection, path) or FORMAT_VERSION)
    return read_corpora(connection, path)


def read_corpora(connection: Connection, path: Path) -> dict[str, CorpusRecord]:
    """The attached file's corpora by name."""
    if format_of(connection, path) is None:
        return {}
    return {
        row["corpus"]: CorpusRecord(**{**row, "settings": json.loads(row["settings"])})
        for row in connection.records(Script().select(relation("corpus/records")))
    }


def no_such_corpus(name: str, path: Path, corpora: dict[str, CorpusRecord]) -> DatabaseError:
    return DatabaseError(f'{path} has no corpus "{name}".', f"It holds: {', '.join(corpora) or 'nothing'}.")


def require_database(path: Path) -> None:
    if not path.exists():
        raise DatabaseError(
            f"there is no database at {path}.", "Make one with `koousql load FILE`, or name yours with --db."
        )


def require_writable_place(path: Path) -> None:
    if "?" in str(folder := path.resolve().parent):
        raise DatabaseError(
            f'DuckDB cannot write a database in {folder}, since that path has a "?".',
            "Rename the folder, or name a file elsewhere with --db.",
        )


def database_path(db: PathLike | None) -> Path:
    return Path(db or os.environ.get(DATABASE_VARIABLE) or DEFAULT_DATABASE).expanduser()


@contextmanager
def writing(
    connection: Connection, path: Path, without: str | None = None, *, afresh: bool = False
) -> Iterator[dict[str, CorpusRecord]]:
    """One transaction on the file, which is made or migrated if need be. Yields the corpora that it held.

    The corpus named `without` is gone before the body runs, and leaves no trace if the body succeeds.
    That takes a new file, which `afresh` asks for in any case.
    """
    require_writable_place(path)
    is_new = not path.exists() and _create(path)
    file_id = path.stat().st_ino
    connection.attach(path, writable=True)
    if path.stat().st_ino != file_id:
        raise DatabaseError(f"another program has just replaced {path}.", "Try again.")
    corpora = read_corpora(connection, path)
    rewriting.remove_stale_draft(path)
    removed_id = corpora[without].corpus_id if without in corpora else 0
    afresh = afresh or bool(removed_id)
    rewrite = rewriting.without_corpus(connection, path, removed_id) if afresh else nullcontext()
    format = format_of(connection, path)
    try:
        with rewrite, connection.transaction():
            if format is None:
                connection.run(Script().body(relation("schema/tables")))
            migrations.migrate(connection, format or FORMAT_VERSION)
            connection.run("delete from koousql_format")
            connection.run(f"insert into koousql_format values ({FORMAT_VERSION}, {literal(VERSION)})")
            yield corpora
    except BaseException:
        if is_new and format is None:
            connection.close()
            path.resolve().unlink(missing_ok=True)
            _log_of(path).unlink(missing_ok=True)
        raise
    try:
        if not afresh:
            connection.detach()
    except DatabaseError as error:
        raise DatabaseError(
            f"the change was saved, but part of it is still in {_log_of(path)}: {str(error).splitlines()[0]}",
            "Free some disk, and keep the two files together. The next change merges them.",
        ) from error


def _create(path: Path) -> bool:
    """Whether this call made the file. It appears whole: DuckDB would never open a half-written one."""
    real = path.resolve()
    try:
        with draft_for(real) as draft:
            with Connection(threads=1) as connection:
                connection.attach(draft, writable=True)
            if real.exists():
                return False
            _log_of(path).unlink(missing_ok=True)  # left by a database that has been deleted
            try:
                real.hardlink_to(draft)  # unlike a rename, this never replaces another load's file
            except FileExistsError:
                return False
            except OSError:
                draft.rename(real)
    except OSError as error:
        raise DatabaseError(
            f"cannot make {path}: {error.strerror}.", "Check that its folder exists and has room."
        ) from error
    return True


def _log_of(path: Path) -> Path:
    return Path(f"{path.resolve()}.wal")


def delete_rows(connection: Connection, corpus_id: int, tables: Sequence[str]) -> None:
    for table in tables:
        connection.run(f"delete from {table} where corpus_id = {corpus_id}")
