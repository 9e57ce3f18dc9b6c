"""Taking a corpus out of a database. DuckDB only marks deleted rows, so all else moves to a new file."""

import shutil
import sys
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from koousql.db.relations import Script, relation
from koousql.db.store import CATALOG, Connection
from koousql.db.templates import identifier
from koousql.drafts import copy_permissions, draft_for
from koousql.errors import DatabaseError

_DRAFT = "koousql_draft"


@contextmanager
def without_corpus(connection: Connection, path: Path, corpus_id: int) -> Iterator[None]:
    """The body writes to a copy of the attached file, which then takes its place. Closes the connection.

    The old file stays locked meanwhile, so that nobody else's change to it is lost.
    """
    real = path.resolve()
    connection.run("checkpoint")  # the old file's log must not outlive it
    try:
        with draft_for(real, _draft_folder(real)) as draft, connection:
            connection.attach(draft, writable=True, name=_DRAFT)
            _copy(connection, corpus_id)
            yield
            connection.run("checkpoint")
            copy_permissions(real, draft)
            if sys.platform == "win32":
                connection.close()  # Windows replaces no open file, nor one that another has opened since
                draft.replace(real)
            else:
                draft.replace(real)
                connection.run(f"detach {CATALOG}")  # while the new file is still locked
    except OSError as error:
        raise DatabaseError(
            f"cannot replace {path}: {error.strerror}. It was left as it was.",
            "Check that its folder is writable and has room, and that no other program has the file open.",
        ) from error


def remove_stale_draft(path: Path) -> None:
    """A killed rewrite leaves its copy. Call this only with the database locked."""
    shutil.rmtree(_draft_folder(path.resolve()), ignore_errors=True)


def _draft_folder(real: Path) -> Path:
    return real.with_name(f".koousql-{zlib.crc32(bytes(Path(real.name))):08x}")


def _copy(connection: Connection, corpus_id: int) -> None:
    connection.run(f"copy from database {CATALOG} to {_DRAFT} (schema)")
    for table in connection.records(Script().select(relation("schema/contents", database=CATALOG))):
        name = f"{identifier(table['schema_name'])}.{identifier(table['table_name'])}"
        columns = ", ".join(map(identifier, table["columns"]))
        kept = f"corpus_id <> {corpus_id}" if table["is_by_corpus"] else "true"
        connection.run(
            f"insert into {_DRAFT}.{name} by name select {columns} from {CATALOG}.{name} where {kept}"
        )
