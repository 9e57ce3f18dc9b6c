"""The command line: a thin shell over the Python API."""

import io
import os
import sys

from koousql.cli import contents, entities, evaluation, examples, load, measures, profiles, report
from koousql.cli.app import app, keep_only_called, tell
from koousql.errors import KoousqlError

__all__ = [
    "app",
    "contents",
    "entities",
    "evaluation",
    "examples",
    "load",
    "measures",
    "profiles",
    "report",
    "run",
]


def run() -> None:
    """The one place where errors become messages."""
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="backslashreplace")
    keep_only_called(sys.argv[1:])
    try:
        try:
            app(prog_name="koousql")
        finally:
            sys.stdout.flush()
    except KoousqlError as error:
        tell(f"error: {error}")
        sys.exit(error.exit_status)
    except OSError as error:
        if not isinstance(error, BrokenPipeError):
            tell(f"error: {error}")
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())  # or Python flushes it again at exit
        sys.exit(1)
