"""Checking a writer's text."""

from pathlib import Path
from typing import Annotated

from typer import Argument, Option

from koousql import corpus as api
from koousql.cli.app import app, command
from koousql.cli.help import READING
from koousql.cli.options import (
    INPUT_FORMATS,
    Encoding,
    GroupBy,
    JoinLines,
    Output,
    Rules,
    Sheet,
    TextColumn,
    Where,
)
from koousql.cli.progress import progress_bar
from koousql.startup import import_arrow_alone


@command(app)
def check(
    paths: Annotated[list[Path], Argument(help="Files and folders; - is standard input.", readable=False)],
    output: Output,
    counts: Annotated[bool, Option("--counts", help="Count errors by trigger, as --group-by does.")] = False,
    metadata: Annotated[Path | None, Option(help="A table with a row for each file or writer.")] = None,
    db: Annotated[Path | None, Option(help="Show a right sentence from this database.")] = None,
    corpus: Annotated[str | None, Option(help="Its corpus, where it has several.")] = None,
    where: Where = None,
    group_by: GroupBy = None,
    rules: Rules = None,
    input_format: Annotated[str | None, Option(help=INPUT_FORMATS, rich_help_panel=READING)] = None,
    encoding: Encoding = None,
    text_column: TextColumn = None,
    sheet: Sheet = None,
    join_lines: JoinLines = None,
) -> None:
    """Find broken 呼応 in a writer's text, such as 決してあきらめます."""
    options = {name: value for name, value in locals().items() if name not in ("output", "input_format")}
    import_arrow_alone("pyarrow.compute")
    with progress_bar() as progress:
        result = api.check(**options, format=input_format, language=output.language, progress=progress)
    output.write(result)
