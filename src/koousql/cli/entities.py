"""The named-entity queries."""

from dataclasses import dataclass
from pathlib import Path
from typing import Annotated, Any

from typer import Argument, Option

from koousql.cli.app import command, query, tell
from koousql.cli.help import LABELLED
from koousql.cli.options import SHARED_READING, Output, Source, asks
from koousql.cli.progress import progress_bar
from koousql.corpus import Corpus
from koousql.entities.clues import CLUE_KINDS
from koousql.entities.conflicts import CONFLICT_KINDS
from koousql.entities.correlation import View, correlate
from koousql.entities.defaults import MIN_MENTIONS, SAMPLE, THRESHOLD, TOP, WINDOW
from koousql.entities.errors import ERROR_KINDS
from koousql.entities.resampling import MATCHES
from koousql.entities.scores import score
from koousql.entities.sheets import holds_indices
from koousql.errors import UsageError, refuse_unused

Classes = Annotated[list[str] | None, Argument(help="Only these classes.")]
Train = Annotated[str | None, Option(help="The corpus that is the training set.")]
Window = Annotated[int, Option(help="How many words before and after a mention are its context.")]
KeepNumbers = Annotated[bool, Option("--keep-numbers", help="Do not read every number as #.")]
ClueKinds = Annotated[
    list[str] | None, Option("--kind", help=f"Only this kind of clue: {', '.join(CLUE_KINDS)}.")
]
Class = Annotated[list[str] | None, Option("--class", help="Only rows about this class.")]
Match = Annotated[str, Option(help=f"What counts as right, as in nervaluate: {', '.join(MATCHES)}.")]
Seed = Annotated[int, Option(help="The same seed gives the same result.")]


@dataclass
class Counting:
    window: Window = WINDOW
    threshold: Annotated[float, Option(help="The least term that ci_cut adds up.")] = THRESHOLD
    sample: Annotated[int, Option(help="The sample size of fe_fixed, fw_fixed and fc_fixed.")] = SAMPLE
    keep_numbers: KeepNumbers = False


@dataclass
class Systems:
    """The systems' predictions, and how they are read."""

    predictions: Annotated[
        list[Path] | None, Option(help="The systems' output: a file or folder for each.", metavar="PATH...")
    ] = None
    # An option takes one value, so the rest of `--predictions a b c` arrives as arguments.
    more: Annotated[list[Path] | None, Argument(hidden=True, metavar="")] = None
    prediction_format: Annotated[
        str | None,
        Option(
            help="Their format, if neither their content nor the corpus's format tells.",
            rich_help_panel=LABELLED,
        ),
    ] = None
    prediction_column: Annotated[
        str | None,
        Option(
            help="The column (from 1, or its heading) or field that holds them.", rich_help_panel=LABELLED
        ),
    ] = None

    @property
    def paths(self) -> list[Path]:
        return [*(self.predictions or []), *(self.more or [])]

    def __post_init__(self) -> None:
        if (self.prediction_format or self.prediction_column) and not self.paths:
            raise UsageError("--prediction-format and --prediction-column go with --predictions.")

    def reading(self, source: Source) -> dict[str, Any]:
        shared = {name: getattr(source, name) for name in SHARED_READING}
        return {
            **shared,
            "prediction_format": self.prediction_format,
            "prediction_column": self.prediction_column,
        }


@asks(Corpus.indices)
def indices(
    counting: Counting,
    train: Train,
    counts: Annotated[bool, Option("--counts", help="Add the numerators and denominators.")],
) -> None:
    """Measure how hard each entity class is, by every index."""


@command(query, like=Corpus.difficulty)
def difficulty(
    source: Source,
    output: Output,
    train: Train,
    seed: Seed,
    language: Annotated[str, Option(help="The reasons' language: en or ja.")],
) -> None:
    """Forecast which entity classes will be hard, and say why."""
    with source.open() as corpus, progress_bar() as progress:
        result = corpus.difficulty(train=train, seed=seed, language=language, progress=progress)
    output.write(result)


@asks(Corpus.clues)
def clues(
    classes: Classes,
    kinds: ClueKinds,
    top: Annotated[int, Option(help="Rows per class and kind; 0 shows all.")],
    window: Window,
    keep_numbers: KeepNumbers,
) -> None:
    """Show the characters and words that give each entity class away."""


@asks(Corpus.mentions)
def mentions(
    classes: Classes,
    clue: Annotated[str | None, Option(help="Only the mentions behind this clue.")],
    kinds: ClueKinds,
    top: Annotated[int, Option(help="Rows per class; 0 shows all.")],
    window: Window,
    keep_numbers: KeepNumbers,
) -> None:
    """Show entity mentions in their sentences."""


@command(query, like=Corpus.conflicts)
def conflicts(
    classes: Class,
    train: Train,
    kinds: Annotated[
        list[str] | None, Option("--kind", help=f"Only this kind: {', '.join(CONFLICT_KINDS)}.")
    ],
    top: Annotated[int, Option(help="Rows per kind; 0 shows all.")],
    by_class: Annotated[bool, Option("--by-class", help="Show the share of each class that they touch.")],
    suspects: Annotated[
        bool, Option("--suspects", help="Rank the labels that a probe disputes, and any --predictions.")
    ],
    seed: Seed,
    systems: Systems,
    source: Source,
    output: Output,
) -> None:
    """Find labels that contradict each other, or that are likely wrong."""
    # The arguments are more systems after --predictions, and otherwise classes.
    if not systems.predictions:
        classes, systems.more = [*(classes or ()), *map(str, systems.more or ())], None
    with source.open(has_other_files=bool(systems.paths)) as corpus, progress_bar() as progress:
        result = corpus.conflicts(
            classes,
            train=train,
            kinds=kinds,
            top=top,
            by_class=by_class,
            suspects=suspects,
            predictions=systems.paths,
            seed=seed,
            progress=progress,
            **systems.reading(source),
        )
    output.write(result)


@command(query, like=Corpus.scores)
def scores(
    systems: Systems,
    by: Annotated[str | None, Option(help="Part the mentions: seen (in --train, or not) or length.")],
    train: Train,
    match: Match,
    resamples: Annotated[int, Option(help="The bootstrap's resamples; 0 gives no intervals.")],
    seed: Seed,
    source: Source,
    output: Output,
) -> None:
    """Score systems' entities: precision, recall and F, with intervals."""
    options = {"match": match, "resamples": resamples, "seed": seed, **systems.reading(source)}
    if source.files and not (source.corpus or by or train):
        gold = {"input_format": source.input_format, "tag_column": source.tag_column}
        output.write(score(source.files, systems.paths, **{**gold, **options}))
        return
    with source.open(has_other_files=True) as corpus:
        output.write(corpus.scores(systems.paths, by=by, train=train, **options))


@command(query, like=Corpus.contrast)
def contrast(
    systems: Systems,
    mentions: Annotated[bool, Option("--mentions", help="List the mentions on which they differ instead.")],
    classes: Class,
    top: Annotated[int, Option(help="Mentions for each system that is right; 0 shows all.")],
    match: Match,
    resamples: Annotated[int, Option(help="The resamples of the bootstrap, and of the test.")],
    seed: Seed,
    source: Source,
    output: Output,
) -> None:
    """Test whether the second of two systems finds entities better."""
    options = {"match": match, "resamples": resamples, "seed": seed, **systems.reading(source)}
    with source.open(has_other_files=True) as corpus:
        output.write(corpus.contrast(systems.paths, classes, mentions=mentions, top=top, **options))


@command(query, like=Corpus.errors)
def errors(
    systems: Systems,
    classes: Class,
    kinds: Annotated[list[str] | None, Option("--kind", help=f"Only this kind: {', '.join(ERROR_KINDS)}.")],
    top: Annotated[int, Option(help="Rows per system; 0 shows all.")],
    each: Annotated[bool, Option("--each", help="List an error every time that it is made.")],
    totals: Annotated[bool, Option("--totals", help="Count the errors of each kind instead.")],
    source: Source,
    output: Output,
    confusion: Annotated[bool, Option("--confusion", help="Show the confusion matrix instead.")] = False,
) -> None:
    """List systems' entity errors, the commonest first."""
    if confusion and (classes or kinds or each or totals or top != TOP):
        raise UsageError(
            "the confusion matrix counts every error.",
            "Leave out --class, --kind, --top, --each and --totals.",
        )
    reading = systems.reading(source)
    with source.open(has_other_files=True) as corpus:
        if confusion:
            result = corpus.confusion(systems.paths, **reading)
        else:
            result = corpus.errors(
                systems.paths, classes, kinds=kinds, top=top, each=each, totals=totals, **reading
            )
    output.write(result)


@command(query, like=Corpus.correlation)
def correlation(
    seed: Seed,
    counting: Counting,
    systems: Systems,
    source: Source,
    output: Output,
    scores: Annotated[
        list[Path] | None, Option(help="A table of F per class; or one for each --corpus.")
    ] = None,
    indices: Annotated[Path | None, Option(help="Take the index values from this table.")] = None,
    train: Train = None,
    min_mentions: Annotated[int, Option(help="Leave out classes with fewer mentions.")] = MIN_MENTIONS,
    points: Annotated[bool, Option("--points", help="Show each class's index and F instead.")] = False,
    sweep: Annotated[
        bool, Option("--sweep", help="Show CI's correlation under each threshold instead.")
    ] = False,
    tune_on: Annotated[str | None, Option(help="Apply this corpus's best threshold to the others.")] = None,
) -> None:
    """Check the entity indices against systems' F."""
    if points and sweep:
        raise UsageError("--points and --sweep contradict each other.", "Give one of them.")
    view: View = "points" if points else "sweep" if sweep else "coefficients"
    tables = [*scores, *(systems.more or [])] if scores else []
    predictions = systems.predictions if scores else systems.paths
    if tables and not (predictions or source.files or source.corpus or train or tune_on):
        if not indices and holds_indices(tables[0], source.encoding):
            indices = tables[0]
            tell(f"The index values are those in {indices}. For a corpus's own, name it with --corpus.")
        if indices:
            refuse_unused(Corpus.correlation, "with a table of indices", seed=seed, **vars(counting))
            output.write(
                correlate(tables, indices, view=view, min_mentions=min_mentions, encoding=source.encoding)
            )
            return
    with source.open(has_other_files=True) as corpus, progress_bar() as progress:
        result = corpus.correlation(
            tables,
            predictions=predictions,
            indices=indices,
            view=view,
            train=train,
            tune_on=tune_on,
            min_mentions=min_mentions,
            seed=seed,
            progress=progress,
            **vars(counting),
            **systems.reading(source),
        )
    output.write(result)
