"""The evaluation of rankings against gold tables."""

from pathlib import Path
from typing import Annotated

from typer import Argument, Option

from koousql.cli.options import MinCount, Where, asks
from koousql.corpus import Corpus
from koousql.errors import UsageError
from koousql.koou.evaluation.judging import PAPER_TOP
from koousql.koou.evaluation.precision import SCORES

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


def _numbers(lists: list[str] | None) -> list[int]:
    try:
        return [int(number) for each in lists or [] for number in each.split(",")]
    except ValueError:
        raise UsageError("--top takes whole numbers.", "Separate several with commas: 10,50,100.") from None


@asks(Corpus.pool)
def pool(
    triggers: Triggers,
    gold: Annotated[
        list[Path] | None, Option(help="Keep this table's rows and labels. -o may name the same file.")
    ],
    by: By,
    top: Depth,
    examples: Annotated[int, Option(help="Sentences per row.")],
    min_count: MinCount,
    where: Where,
) -> None:
    """Pool the measures' top responses as a sheet to judge."""


@asks(Corpus.precision)
def precision(
    triggers: Triggers,
    gold: Gold,
    by: By,
    wide: Annotated[
        str | None, Option(metavar="SCORE", help=f"One score with the measures across: {', '.join(SCORES)}.")
    ],
    verdict: Verdict,
    min_count: MinCount,
    where: Where,
    top: Annotated[
        list[str] | None,
        Option(
            metavar="N", callback=_numbers, help=f"By default {PAPER_TOP}; 0 is all. 10,50,100 gives a curve."
        ),
    ] = None,
) -> None:
    """Score each measure's ranking against a gold table."""


@asks(Corpus.unreachable)
def unreachable(triggers: Triggers, gold: Gold, verdict: Verdict, min_count: MinCount, where: Where) -> None:
    """List the correct pairs that no measure can rank, and why."""


@asks(Corpus.agreement)
def agreement(
    triggers: Triggers,
    gold: OptionalGold,
    by: Annotated[
        list[str] | None,
        Option("--by", "--measure", help="Measures, separated by commas; by default the paper's."),
    ],
    top: Annotated[int, Option(help="Without --gold, correlate over the pool of this depth.")],
    matrix: Annotated[bool, Option("--matrix", help="Measures across as well as down.")],
    per_trigger: Annotated[bool, Option("--per-trigger", help="Each trigger's ρ, before the mean.")],
    groups: Annotated[bool, Option("--groups", help="The groups of measures that rank alike.")],
    threshold: Annotated[float, Option(help="The least ρ within a group.")],
    verdict: Verdict,
    min_count: MinCount,
    where: Where,
) -> None:
    """Correlate the measures' rankings, and group the measures."""


@asks(Corpus.overlap)
def overlap(
    triggers: Triggers,
    gold: OptionalGold,
    by: Annotated[list[str] | None, Option("--by", "--measure", help=f"{_RANKINGS} By default csm,yates.")],
    top: Depth,
    verdict: Verdict,
    min_count: MinCount,
    where: Where,
) -> None:
    """Count the correct responses that two measures share."""


@asks(Corpus.judges)
def judges(
    triggers: Triggers,
    gold: Gold,
    disputed: Annotated[bool, Option("--disputed", help="List the pairs on which they differ.")],
    verdict: Verdict,
) -> None:
    """Measure how well the judges of a pool agree (κ)."""
