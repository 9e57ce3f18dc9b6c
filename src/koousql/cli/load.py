"""The commands that write."""

from pathlib import Path
from typing import Annotated

from typer import Argument, Option

from koousql import corpus as api
from koousql import editing
from koousql.cli.app import app, command, tell
from koousql.cli.options import (
    INPUT_FORMATS,
    Database,
    Encoding,
    JoinLines,
    Labels,
    Sheet,
    Strict,
    TagColumn,
    TextColumn,
)
from koousql.cli.progress import progress_bar
from koousql.db.catalog import DEFAULT_DATABASE
from koousql.koou.rules import copy_rules
from koousql.startup import import_arrow_alone


@command(app)
def load(
    paths: Annotated[list[Path], Argument(help="Files and folders; - is standard input.", readable=False)],
    db: Database = Path(DEFAULT_DATABASE),
    corpus: Annotated[str, Option(help="The corpus's name.")] = "main",
    append: Annotated[bool, Option("--append", help="Add to the corpus.")] = False,
    replace: Annotated[bool, Option("--replace", help="Start the corpus again.")] = False,
    format: Annotated[str | None, Option(help=INPUT_FORMATS)] = None,
    encoding: Encoding = None,
    text_column: TextColumn = None,
    sheet: Sheet = None,
    join_lines: JoinLines = None,
    metadata: Annotated[Path | None, Option(help="A table with a row of metadata for each file.")] = None,
    dictionary: Annotated[
        str | None,
        Option(help="unidic-lite (default), ipadic, unidic, a folder, or own for an analysed file's words."),
    ] = None,
    user_dictionary: Annotated[Path | None, Option(help="A compiled MeCab user dictionary.")] = None,
    labels: Labels = None,
    tag_column: TagColumn = None,
    strict: Strict = False,
    dedupe: Annotated[bool, Option("--dedupe", help="Drop sentences whose text came before.")] = False,
    rules: Annotated[Path | None, Option(help="A folder of rule files; see `koousql rules`.")] = None,
    threads: Annotated[int | None, Option(help="How many cores to use; by default all.")] = None,
    memory: Annotated[str | None, Option(help="The most memory to use, such as 4GB.")] = None,
    temp_dir: Annotated[Path | None, Option(help="Where to stage; by default beside the database.")] = None,
    cluster: Annotated[str | None, Option(help="The address of a Dask scheduler to run on.")] = None,
    shard_dir: Annotated[Path | None, Option(help="With --cluster, a folder that all workers share.")] = None,
) -> None:
    """Tokenize and count files into a corpus, all or nothing."""
    arguments = dict(locals())
    import_arrow_alone("pyarrow.compute")
    with progress_bar() as progress:
        summary = api.load(**arguments, progress=progress)
    tell(summary)


@command(app)
def drop(corpus: Annotated[str, Argument(help="Its name.")], db: Database = Path(DEFAULT_DATABASE)) -> None:
    """Delete a corpus from the database."""
    editing.drop(corpus, db)
    tell(f'Dropped corpus "{corpus}" from {db}.')


@command(app)
def upgrade(db: Database = Path(DEFAULT_DATABASE)) -> None:
    """Renew an older database's views and macros."""
    editing.upgrade(db)
    tell(f"Upgraded {db}. Its corpora are as they were loaded; load one again to analyse it anew.")


@command(app)
def rename(
    corpus: Annotated[str, Argument(help="Its name now.")],
    new_name: Annotated[str, Argument(help="Its name from now on.")],
    db: Database = Path(DEFAULT_DATABASE),
) -> None:
    """Give a corpus another name."""
    editing.rename(corpus, new_name, db)
    tell(f'Renamed corpus "{corpus}" to "{new_name}" in {db}.')


@command(app)
def rules(folder: Annotated[Path, Argument(help="Where to put the copies.")]) -> None:
    """Copy the rule files into a folder, to edit and pass to --rules."""
    copied = copy_rules(folder)
    tell(
        f"Copied: {', '.join(path.name for path in copied)}." if copied else f"{folder} has every rule file."
    )
