"""The evaluation of rankings against gold tables."""

from dataclasses import asdict, dataclass
from pathlib import Path
from typing import Annotated

from typer import Argument, Option

from koousql.cli.app import command, query
from koousql.cli.koou import MinCount
from koousql.cli.options import Output, Source, Where
from koousql.errors import UsageError
from koousql.koou.evaluation import PAPER_TOP, SCORES

_GOLD = "A judged pool, a list of correct pairs or a filled sample. Repeat it for each judge."
_RANKINGS = "Measures, combinations such as yates+csm, profile, or paper for its seven; separated by commas."

Triggers = Annotated[list[str] | None, Argument(help="Any words or phrases; by default those of --gold.")]
Gold = Annotated[list[Path], Option(help=_GOLD)]
OptionalGold = Annotated[list[Path] | None, Option(help=_GOLD)]
By = Annotated[list[str] | None, Option("--by", "--measure", help=f"{_RANKINGS} By default paper.")]
Depth = Annotated[int, Option(help="N, the rows taken from each ranking; 0 takes all.")]
Verdict = Annotated[
    str, Option(help="Who must call a pair correct: majority (a tie is unjudged), all or any of its judges.")
]


@dataclass
class Counting:
    min_count: MinCount = 3
    where: Where = None


@command(query)
def pool(
    source: Source,
    output: Output,
    counting: Counting,
    triggers: Triggers = None,
    gold: Annotated[
        list[Path] | None, Option(help="Keep this table's rows and labels. -o may name the same file.")
    ] = None,
    by: By = None,
    top: Depth = PAPER_TOP,
    examples: Annotated[int, Option(help="Sentences per row.")] = 2,
) -> None:
    """Pool the measures' top responses as a sheet to judge."""
    with source.open() as corpus:
        output.write(corpus.pool(triggers, gold=gold, by=by, top=top, examples=examples, **asdict(counting)))


@command(query)
def precision(
    source: Source,
    output: Output,
    counting: Counting,
    gold: Gold,
    triggers: Triggers = None,
    by: By = None,
    top: Annotated[
        list[str] | None,
        Option(metavar="N", help=f"By default {PAPER_TOP}; 0 is all. 10,50,100 gives a curve."),
    ] = None,
    wide: Annotated[
        str | None, Option(metavar="SCORE", help=f"One score with the measures across: {', '.join(SCORES)}.")
    ] = None,
    verdict: Verdict = "majority",
) -> None:
    """Score each measure's ranking against a gold table."""
    try:
        tops = [int(number) for each in top or [] for number in each.split(",")]
    except ValueError:
        raise UsageError("--top takes whole numbers.", "Separate several with commas: 10,50,100.") from None
    with source.open() as corpus:
        output.write(
            corpus.precision(
                triggers, gold=gold, by=by, top=tops, wide=wide, verdict=verdict, **asdict(counting)
            )
        )


@command(query)
def unreachable(
    source: Source,
    output: Output,
    counting: Counting,
    gold: Gold,
    triggers: Triggers = None,
    verdict: Verdict = "majority",
) -> None:
    """List the correct pairs that no measure can rank, and why."""
    with source.open() as corpus:
        output.write(corpus.unreachable(triggers, gold=gold, verdict=verdict, **asdict(counting)))


@command(query)
def agreement(
    source: Source,
    output: Output,
    counting: Counting,
    triggers: Triggers = None,
    gold: OptionalGold = None,
    by: Annotated[
        list[str] | None,
        Option("--by", "--measure", help="Measures, separated by commas; by default the paper's."),
    ] = None,
    top: Annotated[int, Option(help="Without --gold, correlate over the pool of this depth.")] = PAPER_TOP,
    matrix: Annotated[bool, Option("--matrix", help="Measures across as well as down.")] = False,
    per_trigger: Annotated[bool, Option("--per-trigger", help="Each trigger's ρ, before the mean.")] = False,
    groups: Annotated[bool, Option("--groups", help="The groups of measures that rank alike.")] = False,
    threshold: Annotated[float, Option(help="The least ρ within a group.")] = 0.7,
    verdict: Verdict = "majority",
) -> None:
    """Correlate the measures' rankings, and group the measures."""
    with source.open() as corpus:
        output.write(
            corpus.agreement(
                triggers,
                gold=gold,
                by=by,
                top=top,
                matrix=matrix,
                per_trigger=per_trigger,
                groups=groups,
                threshold=threshold,
                verdict=verdict,
                **asdict(counting),
            )
        )


@command(query)
def overlap(
    source: Source,
    output: Output,
    counting: Counting,
    triggers: Triggers = None,
    gold: OptionalGold = None,
    by: Annotated[
        list[str] | None, Option("--by", "--measure", help=f"{_RANKINGS} By default csm,yates.")
    ] = None,
    top: Depth = PAPER_TOP,
    verdict: Verdict = "majority",
) -> None:
    """Count the correct responses that two measures share."""
    with source.open() as corpus:
        output.write(corpus.overlap(triggers, gold=gold, by=by, top=top, verdict=verdict, **asdict(counting)))


@command(query)
def judges(
    source: Source,
    output: Output,
    gold: Gold,
    triggers: Triggers = None,
    disputed: Annotated[bool, Option("--disputed", help="List the pairs on which they differ.")] = False,
    verdict: Verdict = "majority",
) -> None:
    """Measure how well the judges of a pool agree (κ)."""
    with source.open() as corpus:
        output.write(corpus.judges(triggers, gold=gold, disputed=disputed, verdict=verdict))
