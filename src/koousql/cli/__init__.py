"""The command line: a thin shell over the Python API."""

import errno
import io
import os
import re
import sys

from koousql.cli import (
    checking,
    contents,
    entities,
    evaluation,
    examples,
    load,
    measures,
    patterns,
    profiles,
    report,
)
from koousql.cli.app import app, give_up, keep_only_called, tell
from koousql.errors import KoousqlError, UsageError

__all__ = [
    "app",
    "checking",
    "contents",
    "entities",
    "evaluation",
    "examples",
    "load",
    "measures",
    "patterns",
    "profiles",
    "report",
    "run",
]

_READER_HAS_GONE = errno.EINVAL if sys.platform == "win32" else errno.EPIPE


def run() -> None:
    """The one place where errors become messages."""
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="backslashreplace")
    keep_only_called(sys.argv[1:])
    try:
        try:
            _require_text(sys.argv[1:])
            app(prog_name="koousql")
        finally:
            sys.stdout.flush()
    except KoousqlError as error:
        tell(f"error: {error}")
        sys.exit(error.exit_status)
    except OSError as error:
        give_up(sys.stdout)
        if error.errno != _READER_HAS_GONE or error.filename:
            tell(f"error: {error}")
        sys.exit(1)


def _require_text(arguments: list[str]) -> None:
    """Only the name of a file may hold bytes that are not in the locale's encoding."""
    for argument in filter(re.compile("[\udc80-\udcff]").search, arguments):
        if not any(map(os.path.lexists, (argument, argument.partition("=")[2]))):
            shown = os.fsencode(argument).decode("ascii", "backslashreplace")
            raise UsageError(
                f'the argument "{shown}" is not in {sys.getfilesystemencoding()}.',
                "Set the terminal, or save the script, in the locale's encoding.",
            )
