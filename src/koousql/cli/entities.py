"""The named-entity queries."""

from dataclasses import dataclass
from pathlib import Path
from typing import Annotated, Any

from typer import Argument, Option

from koousql.cli.app import command, query, tell
from koousql.cli.options import Output, Source
from koousql.entities.clues import CLUE_KINDS
from koousql.entities.conflicts import CONFLICT_KINDS
from koousql.entities.correlation import View, correlate, holds_indices
from koousql.entities.defaults import MIN_MENTIONS, SAMPLE, THRESHOLD, TOP, TOP_CLUES, WINDOW
from koousql.entities.scores import ERROR_KINDS, score
from koousql.errors import UsageError

Classes = Annotated[list[str] | None, Argument(help="Only these classes.")]
Train = Annotated[str | None, Option(help="The corpus that is the training set.")]
Window = Annotated[int, Option(help="How many words before and after a mention are its context.")]
KeepNumbers = Annotated[bool, Option("--keep-numbers", help="Do not read every number as #.")]
ClueKinds = Annotated[list[str] | None, Option(help=f"Only this kind of clue: {', '.join(CLUE_KINDS)}.")]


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
        str | None, Option(help="Their format, if neither their content nor the corpus's format tells.")
    ] = None
    prediction_column: Annotated[
        str | None, Option(help="The column (from 1, or its heading) or field that holds them.")
    ] = None

    @property
    def paths(self) -> list[Path]:
        return [*(self.predictions or []), *(self.more or [])]

    def reading(self, source: Source) -> dict[str, Any]:
        shared = {name: getattr(source, name) for name in ("encoding", "text_column", "labels", "strict")}
        return {
            **shared,
            "prediction_format": self.prediction_format,
            "prediction_column": self.prediction_column,
        }


@command(query)
def indices(
    counting: Counting,
    source: Source,
    output: Output,
    train: Train = None,
    counts: Annotated[bool, Option("--counts", help="Add the numerators and denominators.")] = False,
) -> None:
    """Measure how hard each entity class is, by every index."""
    with source.open() as corpus:
        output.write(corpus.indices(train=train, counts=counts, **vars(counting)))


@command(query)
def difficulty(source: Source, output: Output, train: Train = None) -> None:
    """Rank the entity classes by the recommended score, and say why."""
    with source.open() as corpus:
        output.write(corpus.difficulty(train=train))


@command(query)
def clues(
    source: Source,
    output: Output,
    classes: Classes = None,
    kind: ClueKinds = None,
    top: Annotated[int, Option(help="Rows per class and kind; 0 shows all.")] = TOP_CLUES,
    window: Window = WINDOW,
    keep_numbers: KeepNumbers = False,
) -> None:
    """Show the characters and words that give each entity class away."""
    with source.open() as corpus:
        output.write(corpus.clues(classes, kinds=kind, top=top, window=window, keep_numbers=keep_numbers))


@command(query)
def mentions(
    source: Source,
    output: Output,
    classes: Classes = None,
    clue: Annotated[str | None, Option(help="Only the mentions behind this clue.")] = None,
    kind: ClueKinds = None,
    top: Annotated[int, Option(help="Rows per class; 0 shows all.")] = TOP,
    window: Window = WINDOW,
    keep_numbers: KeepNumbers = False,
) -> None:
    """Show entity mentions in their sentences."""
    with source.open() as corpus:
        output.write(
            corpus.mentions(classes, clue=clue, kinds=kind, top=top, window=window, keep_numbers=keep_numbers)
        )


@command(query)
def conflicts(
    source: Source,
    output: Output,
    classes: Classes = None,
    train: Train = None,
    kind: Annotated[list[str] | None, Option(help=f"Only this kind: {', '.join(CONFLICT_KINDS)}.")] = None,
    top: Annotated[int, Option(help="Rows per kind; 0 shows all.")] = TOP,
    by_class: Annotated[
        bool, Option("--by-class", help="Show the share of each class that they touch.")
    ] = False,
) -> None:
    """Find strings and sentences that are labelled in several ways, or repeated."""
    with source.open() as corpus:
        output.write(corpus.conflicts(classes, train=train, kinds=kind, top=top, by_class=by_class))


@command(query)
def scores(systems: Systems, source: Source, output: Output) -> None:
    """Score systems' entities: precision, recall and F."""
    reading = systems.reading(source)
    if source.files and not source.corpus:
        gold = {"input_format": source.input_format, "tag_column": source.tag_column}
        output.write(score(source.files, systems.paths, **{**gold, **reading}))
        return
    with source.open() as corpus:
        output.write(corpus.scores(systems.paths, **reading))


@command(query)
def errors(
    systems: Systems,
    source: Source,
    output: Output,
    classes: Annotated[list[str] | None, Option("--class", help="Only errors about this class.")] = None,
    kind: Annotated[list[str] | None, Option(help=f"Only this kind: {', '.join(ERROR_KINDS)}.")] = None,
    top: Annotated[int, Option(help="Rows per system; 0 shows all.")] = TOP,
    each: Annotated[bool, Option("--each", help="List an error every time that it is made.")] = False,
    confusion: Annotated[bool, Option("--confusion", help="Show the confusion matrix instead.")] = False,
) -> None:
    """List systems' entity errors, the commonest first."""
    if confusion and (classes or kind or each):
        raise UsageError("the confusion matrix counts every error.", "Leave out --class, --kind and --each.")
    reading = systems.reading(source)
    with source.open() as corpus:
        if confusion:
            output.write(corpus.confusion(systems.paths, **reading))
        else:
            output.write(corpus.errors(systems.paths, classes, kinds=kind, top=top, each=each, **reading))


@command(query)
def correlation(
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
            output.write(
                correlate(tables, indices, view=view, min_mentions=min_mentions, encoding=source.encoding)
            )
            return
    with source.open() as corpus:
        output.write(
            corpus.correlation(
                tables,
                predictions=predictions,
                indices=indices,
                view=view,
                train=train,
                tune_on=tune_on,
                min_mentions=min_mentions,
                **vars(counting),
                **systems.reading(source),
            )
        )
