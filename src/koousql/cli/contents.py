"""Commands about the database itself."""

import re
import sys
from pathlib import Path
from typing import Annotated

from typer import Argument, Option

from koousql.cli.app import app, command
from koousql.cli.options import Output, Source
from koousql.errors import UsageError
from koousql.files.encodings import decode
from koousql.files.source import Source as File


@command(app)
def info(
    source: Source,
    output: Output,
    schema: Annotated[bool, Option("--schema", help="List the views and macros that SQL can use.")] = False,
    classes: Annotated[bool, Option("--classes", help="Count each entity class's mentions.")] = False,
) -> None:
    """Show what the database holds."""
    if schema and classes:
        raise UsageError("--schema and --classes are different tables.", "Give one of them.")
    with source.open() as corpus:
        output.write(corpus.schema() if schema else corpus.classes() if classes else corpus.info())


@command(app)
def sql(
    source: Source,
    output: Output,
    query: Annotated[str | None, Argument(help="The SQL, or a .sql file; by default standard input.")] = None,
    file: Annotated[Path | None, Option("--file", "-f", help="Read the SQL from this file.")] = None,
    param: Annotated[
        list[str] | None, Option(help='NAME=VALUE, for {{ bind("NAME") }}. The SQL is then a Jinja template.')
    ] = None,
    table: Annotated[list[str] | None, Option(help="NAME=FILE makes a CSV or xlsx file a table.")] = None,
) -> None:
    """Run your own SQL. The database is read-only."""
    if query and file:
        raise UsageError("there is both SQL and a --file.", "Give one of them.")
    if query and query.lower().endswith((".sql", ".jinja", ".j2")) and Path(query).is_file():
        file = Path(query)
    if file:
        query = "".join(File.of(file).blocks())
    elif query in (None, "-"):
        query = "" if sys.stdin.isatty() and not query else decode(sys.stdin.buffer.read())
    with source.open() as corpus:
        params = {name: _typed(value) for name, value in _pairs("--param", param).items()}
        is_template = params or (file and file.suffix in (".jinja", ".j2"))
        output.write(
            corpus.sql(query or "", params if is_template else None, tables=_pairs("--table", table))
        )


def _pairs(option: str, assignments: list[str] | None) -> dict[str, str]:
    pairs = [assignment.partition("=") for assignment in assignments or ()]
    if not all(name and equals for name, equals, _ in pairs):
        raise UsageError(f"{option} needs a name and a value.", f"Write {option} NAME=VALUE.")
    return {name: value for name, _, value in pairs}


def _typed(value: str) -> str | float:
    is_number = re.fullmatch(r"-?(0|[1-9][0-9]{0,17})(\.[0-9]+)?", value)
    return value if not is_number else float(value) if is_number[2] else int(value)
