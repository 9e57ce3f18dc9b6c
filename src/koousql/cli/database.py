"""Commands about the database itself."""

import sys
from pathlib import Path
from typing import Annotated

from typer import Argument, Option

from koousql.cli.app import app, command
from koousql.cli.options import Output, Source
from koousql.errors import UsageError
from koousql.readers.source import Source as File


@command(app)
def info(source: Source, output: Output) -> None:
    """Show what the database holds."""
    with source.open() as corpus:
        output.write(corpus.info())


@command(app)
def sql(
    source: Source,
    output: Output,
    query: Annotated[str | None, Argument(help="The SQL, or a .sql file; by default standard input.")] = None,
    file: Annotated[Path | None, Option("--file", "-f", help="Read the SQL from this file.")] = None,
) -> None:
    """Run your own SQL. The database is read-only."""
    if query and file:
        raise UsageError("there is both SQL and a --file.", "Give one of them.")
    if query and query.lower().endswith(".sql") and Path(query).is_file():
        file = Path(query)
    if file:
        query = "".join(File.of(file).blocks())
    elif query in (None, "-"):
        query = (
            "" if sys.stdin.isatty() and not query else sys.stdin.buffer.read().decode("utf-8-sig", "replace")
        )
    with source.open() as corpus:
        output.write(corpus.sql(query or ""))
