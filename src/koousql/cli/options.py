"""The options that commands share."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Annotated

from typer import Option

from koousql import corpus as api
from koousql import output
from koousql.cli.app import tell
from koousql.cli.progress import progress_bar
from koousql.db.catalog import DATABASE_VARIABLE, DEFAULT_DATABASE
from koousql.errors import UsageError, unknown_choice
from koousql.formats.registry import FORMATS
from koousql.result import Result

INPUT_FORMATS = f"One of: {', '.join(FORMATS)}. By default the extension and content decide."
_ONLY_WITH_FROM = ("sheet", "join_lines", "metadata", "dictionary", "user_dictionary")

Database = Annotated[Path, Option("--db", envvar=DATABASE_VARIABLE, help="The database file.")]
Encoding = Annotated[str | None, Option(help="The input's encoding, such as cp932.")]
TextColumn = Annotated[str | None, Option(help="The field or column that holds the text.")]
Where = Annotated[
    list[str] | None, Option(help="Only a subcorpus: SQL over the metadata, corpus, document and in_quote.")
]
ByForm = Annotated[bool, Option("--by-form", help="Keep a trigger's spellings apart.")]
Labels = Annotated[Path | None, Option(help="A table that names integer tags, and merges or drops classes.")]
TagColumn = Annotated[
    str | None, Option(help="The column (from 1, or its heading) or field that holds the labels.")
]
Strict = Annotated[bool, Option("--strict", help="Discard mentions whose tags break IOB2 or BIOES.")]
Top = Annotated[int, Option(help="Rows per trigger; 0 shows all.")]


def _flag(name: str) -> str:
    return f"--{name.replace('_', '-')}"


@dataclass
class Source:
    """Where a query's corpus comes from."""

    db: Database = Path(DEFAULT_DATABASE)
    corpus: Annotated[list[str] | None, Option(help="The corpus, where the database has several.")] = None
    files: Annotated[
        list[Path] | None,
        Option(
            "--from",
            help="Load this file or folder into a temporary database, and ask that. "
            f"It takes load's {', '.join(map(_flag, _ONLY_WITH_FROM))}.",
        ),
    ] = None
    input_format: Annotated[str | None, Option(help=f"The format of --from. {INPUT_FORMATS}")] = None
    encoding: Encoding = None
    text_column: TextColumn = None
    # As in `load`, whose help describes them.
    sheet: Annotated[str | None, Option(hidden=True)] = None
    join_lines: Annotated[bool, Option("--join-lines", hidden=True)] = False
    metadata: Annotated[Path | None, Option(hidden=True)] = None
    dictionary: Annotated[str | None, Option(hidden=True)] = None
    user_dictionary: Annotated[Path | None, Option(hidden=True)] = None
    labels: Labels = None
    tag_column: TagColumn = None
    strict: Strict = False

    @contextmanager
    def open(self) -> Iterator[api.Corpus]:
        reading = {name: value for name in _ONLY_WITH_FROM if (value := getattr(self, name))}
        if not self.files:
            if reading:
                raise UsageError(
                    f"{_flag(next(iter(reading)))} goes with --from.", "For a stored corpus, give it to load."
                )
            with api.open(self.db, self.corpus) as corpus:
                yield corpus
            return
        if self.corpus:
            raise UsageError("--from and --corpus contradict each other.", "Give one of them.")
        with progress_bar() as progress:
            reading |= {
                "format": self.input_format,
                "encoding": self.encoding,
                "text_column": self.text_column,
                "labels": self.labels,
                "tag_column": self.tag_column,
                "strict": self.strict,
            }
            corpus = api.open_files(self.files, progress=progress, **reading)
        with corpus:
            for note, count in corpus.loaded.notes.items() if corpus.loaded else ():
                tell(f"{note}: {count:,}")
            yield corpus


@dataclass
class Output:
    """Where a query's result goes."""

    format: Annotated[str | None, Option(help="table, csv, tsv, json, markdown, latex or html.")] = None
    path: Annotated[
        Path | None, Option("--output", "-o", help="Write a file: also xlsx, parquet, or svg for a figure.")
    ] = None
    columns: Annotated[str | None, Option(help="Only these columns, separated by commas.")] = None
    show_sql: Annotated[bool, Option("--show-sql", help="Print the SQL instead of its result.")] = False

    def __post_init__(self) -> None:
        self.format = output.choose_format(self.format, self.path)

    def write(self, result: Result) -> None:
        if self.columns:
            names = [name.strip() for name in self.columns.split(",")]
            if unknown := [name for name in names if name not in result.columns]:
                raise unknown_choice("column", unknown[0], result.columns)
            layout = replace(result.layout, hide=(), bar=None, figure=None)
            result = replace(result, table=result.table.select(names), layout=layout)
        if self.show_sql:
            print(output.printable(result.sql))
        elif self.path:
            result.save(self.path, self.format)
        else:
            output.show(result.table, self.format or "table", result.layout)
        for note in result.notes:
            tell(note)
