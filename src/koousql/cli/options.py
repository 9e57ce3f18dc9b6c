"""The options that commands share."""

import functools
import inspect
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, is_dataclass
from pathlib import Path
from typing import Annotated, Any, Literal

from typer import Option

from koousql import corpus as api
from koousql import output
from koousql.cli.app import Command, command, query, tell
from koousql.cli.help import CORPUS, LABELLED, OUTPUT, READING, USES
from koousql.cli.progress import progress_bar
from koousql.db.catalog import DATABASE_VARIABLE, DEFAULT_DATABASE, database_path
from koousql.errors import UsageError
from koousql.formats.registry import FORMATS
from koousql.loading.options import Extras
from koousql.result import Result
from koousql.startup import import_arrow_alone

INPUT_FORMATS = f"One of: {', '.join(FORMATS)}. By default the extension and content decide."
SHARED_READING = ("encoding", "text_column", "labels", "strict")
# These modules' queries read no stored pair or view, so --from makes none for them but for a subquery.
_WITHOUT_PAIRS = ("profiles", "examples", "likeness", "search", "collocates")
_ONLY_WITH_FROM = ("sheet", "join_lines", "dictionary", "user_dictionary")

Database = Annotated[
    Path, Option("--db", envvar=DATABASE_VARIABLE, help="The database file.", rich_help_panel=CORPUS)
]
Encoding = Annotated[str | None, Option(help="The input's encoding, such as cp932.", rich_help_panel=READING)]
TextColumn = Annotated[
    str | None, Option(help="The field or column that holds the text.", rich_help_panel=READING)
]
Sheet = Annotated[str | None, Option(help="The worksheet that holds the text.", rich_help_panel=READING)]
JoinLines = Annotated[
    bool | None, Option(help="Always or never; by default where plainly wrapped.", rich_help_panel=READING)
]
Where = Annotated[
    list[str] | None,
    Option(
        help="Only a subcorpus: SQL over the metadata, corpus, document and in_quote.", rich_help_panel=USES
    ),
]
ByForm = Annotated[bool, Option("--by-form", help="Keep a trigger's spellings apart.", rich_help_panel=USES)]
Labels = Annotated[
    Path | None,
    Option(help="A table that names integer tags, and merges or drops classes.", rich_help_panel=LABELLED),
]
TagColumn = Annotated[
    str | None,
    Option(
        help="The column (from 1, or its heading) or field that holds the labels.", rich_help_panel=LABELLED
    ),
]
Strict = Annotated[
    bool,
    Option("--strict", help="Discard mentions whose tags break IOB2 or BIOES.", rich_help_panel=LABELLED),
]
Top = Annotated[int, Option(help="Rows per trigger; 0 shows all.")]
GroupBy = Annotated[
    list[str] | None,
    Option(
        help="A column as in --where, or an expression: 'year // 10 * 10 as decade'.", rich_help_panel=USES
    ),
]
Discover = Annotated[
    bool,
    Option(
        "--discover",
        help="Set the lexicon aside, and let the corpus say what each trigger calls for.",
        rich_help_panel=USES,
    ),
]
Rules = Annotated[
    Path | None, Option(help="A folder of rule files; see `koousql rules`.", rich_help_panel=USES)
]
Particles = Annotated[bool, Option("--particles", help="Include 係助詞 such as しか.")]
MinCount = Annotated[int, Option(help="Hide pairs that fewer sentences have.")]
Seed = Annotated[int, Option(help="The same seed draws the same sample.")]


def _flag(name: str) -> str:
    return f"--{name.replace('_', '-')}"


@dataclass
class Study:
    """Which uses a query takes, and how they get their endings."""

    where: Where = None
    by_form: ByForm = False
    discover: Discover = False
    endings: Annotated[
        Path | None, Option(help="Count the endings in this table (form, category).", rich_help_panel=USES)
    ] = None
    coded: Annotated[
        Path | None, Option(help="Take the uses and endings from a filled sheet.", rich_help_panel=USES)
    ] = None
    rules: Rules = None


@dataclass
class Source:
    """Where a query's corpus comes from."""

    db: Database = Path(DEFAULT_DATABASE)
    corpus: Annotated[
        list[str] | None, Option(help="The corpus, where the database has several.", rich_help_panel=CORPUS)
    ] = None
    files: Annotated[
        list[Path] | None,
        Option(
            "--from",
            help="Load this file or folder into a temporary database, and ask that. "
            f"It takes load's {', '.join(map(_flag, _ONLY_WITH_FROM))}.",
            rich_help_panel=CORPUS,
        ),
    ] = None
    metadata: Annotated[
        Path | None,
        Option(
            help="A table to join to the documents, by file name or shared fields.", rich_help_panel=CORPUS
        ),
    ] = None
    input_format: Annotated[
        str | None, Option(help=f"The format of --from. {INPUT_FORMATS}", rich_help_panel=READING)
    ] = None
    encoding: Encoding = None
    text_column: TextColumn = None
    # As in `load`, whose help describes them.
    sheet: Annotated[str | None, Option(hidden=True)] = None
    join_lines: Annotated[bool | None, Option(hidden=True)] = None
    dictionary: Annotated[str | None, Option(hidden=True)] = None
    user_dictionary: Annotated[Path | None, Option(hidden=True)] = None
    labels: Labels = None
    tag_column: TagColumn = None
    strict: Strict = False

    @contextmanager
    def open(self, *, has_other_files: bool = False, extras: Extras | None = None) -> Iterator[api.Corpus]:
        """With other files, such as predictions, the options in SHARED_READING describe those too."""
        names = (*_ONLY_WITH_FROM, *SHARED_READING, "input_format", "tag_column")
        reading = {name: value for name in names if (value := getattr(self, name)) is not None}
        if not self.strict:
            del reading["strict"]
        if not self.files:
            if unused := [name for name in reading if not (has_other_files and name in SHARED_READING)]:
                raise UsageError(
                    f"{_flag(unused[0])} goes with --from.", "For a stored corpus, give it to load."
                )
            with api.open(self.db, self.corpus, metadata=self.metadata) as corpus:
                yield corpus
                if self.metadata and not corpus.has_read_metadata:
                    tell(
                        "--metadata had no effect: --where and --group-by read it. `sql` takes a table as --table."
                    )
            return
        if self.corpus or self.db.expanduser() != database_path(None):
            raise UsageError(
                "--from makes its own corpus, so it takes no --db or --corpus.", "Give one of them."
            )
        reading["format"] = reading.pop("input_format", None)
        import_arrow_alone("pyarrow.compute")
        with progress_bar() as progress:
            corpus = api.open_temporary(
                self.files, progress, {**reading, "metadata": self.metadata}, extras or Extras()
            )
        with corpus:
            for note, count in corpus.loaded.notes.items() if corpus.loaded else ():
                tell(f"{note}: {count:,}")
            yield corpus


@dataclass
class Output:
    """Where a query's result goes."""

    format: Annotated[
        str | None, Option(help="table, csv, tsv, json, markdown, latex or html.", rich_help_panel=OUTPUT)
    ] = None
    path: Annotated[
        Path | None,
        Option(
            "--output",
            "-o",
            help="Write a file: also xlsx, parquet, or a figure as svg, png or pdf.",
            rich_help_panel=OUTPUT,
        ),
    ] = None
    columns: Annotated[
        str | None, Option(help="Only these columns, separated by commas.", rich_help_panel=OUTPUT)
    ] = None
    language: Annotated[
        Literal["en", "ja"],
        Option(help="The language of a figure's labels, or of findings.", rich_help_panel=OUTPUT),
    ] = "en"
    show_sql: Annotated[
        bool, Option("--show-sql", help="Print the SQL instead of its result.", rich_help_panel=OUTPUT)
    ] = False

    def __post_init__(self) -> None:
        if self.show_sql and (self.format or self.path or self.columns):
            raise UsageError(
                "--show-sql prints no table, so it takes no --format, -o or --columns.",
                "To keep the SQL, add > query.sql",
            )
        self.format = output.choose_format(self.format, self.path)

    def write(self, result: Result) -> None:
        if self.columns:
            result = result.select(*(name.strip() for name in self.columns.split(",")))
        if self.show_sql:
            print(output.printable(result.sql))
        elif self.path:
            result.save(self.path, self.format, language=self.language)
        else:
            output.show(result.table, self.format or "table", result.layout)
        for note in result.notes:
            tell(note)


def _extras_for(method: Callable[..., Result], values: dict[str, Any]) -> Extras:
    module = method.__module__.rpartition(".")[2]
    if module == "measures":
        return Extras(views=bool(values["where"]))  # only a subquery there could read one
    has_subquery = "from" in f"{values.get('where')} {values.get('group_by')}".lower()
    return Extras(pairs=False, views=False) if module in _WITHOUT_PAIRS and not has_subquery else Extras()


def asks(method: Callable[..., Result]) -> Callable[[Command], Command]:
    """Register a query that is a method of `Corpus`. The function only declares its options and its help."""

    def register(declaration: Command) -> Command:
        @functools.wraps(declaration)
        def ask(source: Source, output: Output, **values: Any) -> None:
            for group in [name for name, value in values.items() if is_dataclass(value)]:
                values |= vars(values.pop(group))
            with source.open(extras=_extras_for(method, values)) as corpus:
                output.write(method(corpus, **values))

        shared = [
            inspect.Parameter(name, inspect.Parameter.KEYWORD_ONLY, annotation=options)
            for name, options in (("source", Source), ("output", Output))
        ]
        own = inspect.signature(declaration).parameters.values()
        ask.__signature__ = inspect.Signature([*own, *shared])  # type: ignore[attr-defined]
        return command(query, like=method)(ask)

    return register
