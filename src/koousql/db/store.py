"""Connections and transactions. The only module that imports duckdb."""

import copy
import errno
import os
import re
import sys
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import TYPE_CHECKING, Any, Self

import duckdb

from koousql.db.templates import literal
from koousql.errors import DatabaseError

if TYPE_CHECKING:
    import pyarrow as pa


# Files in this storage format open in every DuckDB client from 1.4 on.
STORAGE_VERSION = "v1.4.0"
CATALOG = "koousql_file"
_ROWS_AT_ONCE = 16_384
_SHARING_VIOLATION = 32
_WINDOWS_DISK_FULL = (39, 112)
_SETTINGS = {
    "autoinstall_known_extensions": False,
    "autoload_known_extensions": False,
    "python_enable_replacements": False,
}


class _ArrowStream:
    """Hides that rows are pyarrow's, which DuckDB would scan through pyarrow.dataset, copying them."""

    def __init__(self, rows: pa.Table | pa.RecordBatchReader) -> None:
        self.__arrow_c_stream__ = rows.__arrow_c_stream__
        self.__arrow_c_schema__ = rows.schema.__arrow_c_schema__


class Connection:
    """An in-memory DuckDB for work, to which one database file can be attached.

    Setting `stop` does for a connection on any thread what Ctrl-C does on the main one.
    """

    def __init__(
        self, temp_dir: Path | None = None, stop: threading.Event | None = None, **settings: Any
    ) -> None:
        self._for_sessions: list[str] = []
        self._stop = stop or threading.Event()
        spill = {"temp_directory": str(temp_dir)} if temp_dir else {}
        self._duckdb = duckdb.connect(config={**_SETTINGS, **spill, **settings})
        self._duckdb.execute("set enable_progress_bar = false")

    def attach(self, path: Path, *, writable: bool = False, name: str = CATALOG) -> None:
        mode = f"storage_version '{STORAGE_VERSION}'" if writable else "read_only"
        try:
            self._duckdb.execute(f"attach {literal(str(path.absolute()))} as {name} (type duckdb, {mode})")
        except duckdb.Error as error:
            raise _cannot_open(path, error, writable) from error
        self._duckdb.execute(f"use {name}")

    def session(self) -> Connection:
        """Another connection to the attached file, with temporary tables of its own."""
        other = copy.copy(self)
        try:
            other._duckdb = self._duckdb.cursor()
        except duckdb.Error:
            raise DatabaseError("the corpus is closed.", "Open it again with koousql.open().") from None
        other._duckdb.execute(f"use {CATALOG}; set enable_progress_bar = false")
        for sql in self._for_sessions:
            other._duckdb.execute(sql)
        return other

    def run_in_every_session(self, sql: str) -> None:
        self.run(sql)
        self._for_sessions.append(sql)

    def detach(self) -> None:
        self.run(f"use memory; detach {CATALOG}")

    def run(self, sql: str) -> None:
        self._execute(lambda: self._duckdb.execute(sql).fetchall())

    def table(self, sql: str, values: dict[str, Any] | None = None) -> pa.Table:
        import pyarrow as pa

        def fetch() -> pa.Table:
            relation = self._duckdb.sql(sql, params=values)
            return pa.table({}) if relation is None else relation.to_arrow_table()

        return self._execute(fetch)

    def records(self, sql: str) -> list[dict[str, Any]]:
        def fetch() -> list[dict[str, Any]]:
            cursor = self._duckdb.execute(sql)
            names = [column[0] for column in cursor.description]
            return [dict(zip(names, row, strict=True)) for row in cursor.fetchall()]

        return self._execute(fetch)

    def stream[T](self, sql: str, consume: Callable[[pa.RecordBatchReader], T]) -> T:
        """Hand the result to `consume` as it comes."""
        import pyarrow as pa

        def checked(reader: pa.RecordBatchReader) -> Iterator[pa.RecordBatch]:
            try:
                yield from reader
            except OSError as error:  # how Arrow passes on DuckDB's errors
                raise duckdb.Error(str(error)) from error

        def fetch() -> T:
            reader = self._duckdb.sql(sql).to_arrow_reader(_ROWS_AT_ONCE)
            return consume(pa.RecordBatchReader.from_batches(reader.schema, checked(reader)))

        return self._execute(fetch)

    def register(self, name: str, table: pa.Table) -> None:
        self._duckdb.register(name, _ArrowStream(table))

    @contextmanager
    def transaction(self) -> Iterator[None]:
        self.run("begin")
        try:
            yield
        except BaseException:
            with suppress(duckdb.Error):  # it has ended already, and the first error says why
                self._duckdb.rollback()
            raise
        self.run("commit")

    def close(self) -> None:
        self._duckdb.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def _execute[T](self, fetch: Callable[[], T]) -> T:
        try:
            return self._interruptibly(fetch)
        except duckdb.Error as error:
            if str(error).startswith("Out of Memory"):
                problem = str(error).splitlines()[0]
                raise DatabaseError(
                    problem, "Free some memory or disk, or give a load more --memory."
                ) from error
            if full := _disk_full_reason(str(error)):
                file = re.search(r'file \\?"(.+?)\\?"', str(error))
                problem = f"cannot write {file[1] if file else 'to disk'}: {full}."
                raise DatabaseError(problem, "Free some disk, and try again.") from error
            raise DatabaseError(str(error)) from error

    def _interruptibly[T](self, query: Callable[[], T]) -> T:
        """DuckDB often misses Ctrl-C on the main thread, so that thread only waits."""
        results: list[T] = []
        failures: list[BaseException] = []
        finished = threading.Event()

        def work() -> None:
            try:
                results.append(query())
            except BaseException as error:
                failures.append(error)
            finally:
                finished.set()

        thread = threading.Thread(target=work)
        try:
            thread.start()
            while not self._stop.is_set():
                if finished.wait(0.1):
                    break
            else:
                raise KeyboardInterrupt
        except KeyboardInterrupt:
            while thread.ident and not finished.wait(0.01):
                self._duckdb.interrupt()
            raise
        if failures:
            raise failures[0]
        return results[0]


def is_duckdb_file(path: Path) -> bool:
    with path.open("rb") as file:
        return file.read(12)[8:] == b"DUCK"


def _cannot_open(path: Path, error: Exception, writable: bool) -> DatabaseError:
    """The system words its errors in the user's language, so the cause is found by trying."""
    if isinstance(error, duckdb.ResourceInUseException) or _is_locked(path, writable):
        holder = re.search(r"PID \d+", str(error))
        program = f"another program ({holder[0]})" if holder else "a program, perhaps this one,"
        return DatabaseError(
            f"{path} is locked: {program} has it open.",
            "Close it there, or wait for it to finish, and try again.",
        )
    with suppress(OSError):
        if path.is_dir() or not is_duckdb_file(path):
            return not_ours(path)
    return DatabaseError(f"cannot open {path}: {error}")


def _is_locked(path: Path, writable: bool) -> bool:
    try:
        if sys.platform == "win32":
            import _winapi as windows

            windows.CloseHandle(
                windows.CreateFile(str(path), windows.GENERIC_READ, 0, 0, windows.OPEN_EXISTING, 0, 0)
            )
        else:
            import fcntl

            with path.open("r+b" if writable else "rb") as file:
                fcntl.lockf(file, (fcntl.LOCK_EX if writable else fcntl.LOCK_SH) | fcntl.LOCK_NB)
    except OSError as error:
        return isinstance(error, BlockingIOError) or getattr(error, "winerror", 0) == _SHARING_VIOLATION
    return False


def _disk_full_reason(message: str) -> str | None:
    """DuckDB passes on the system's words and not its code, so ask the system for them."""
    reasons = [os.strerror(code) for code in (errno.ENOSPC, errno.EFBIG, errno.EDQUOT)]
    if sys.platform == "win32":
        import ctypes

        reasons = [ctypes.FormatError(code).rstrip(".。") for code in _WINDOWS_DISK_FULL]
    return next((reason for reason in reasons if reason in message), None)


def not_ours(path: Path) -> DatabaseError:
    return DatabaseError(
        f"{path} is not a koousql database, and was left untouched.", "Name another with --db."
    )
