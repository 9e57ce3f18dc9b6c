"""Ending profiles, and the tables that are made from them."""

from typing import Annotated

from typer import Argument, Option

from koousql.cli.options import ByForm, GroupBy, Particles, Study, Top, Where, asks
from koousql.corpus import Corpus

Triggers = Annotated[
    list[str] | None, Argument(help="Any words, phrases or patterns; by default every adverb.")
]
LeastUses = Annotated[int, Option(help="Leave out triggers or groups with fewer uses.")]
Commonest = Annotated[int, Option(help="Take this many of the commonest; 0 takes all.")]


@asks(Corpus.endings)
def endings(
    triggers: Triggers,
    top: Top,
    families: Annotated[bool, Option("--families", help="A row per family of endings.")],
    wide: Annotated[bool, Option("--wide", help="Families across, with totals.")],
    shares: Annotated[bool, Option("--shares", help="With --wide, shares in place of counts.")],
    study: Study,
    group_by: GroupBy = None,
) -> None:
    """Show which endings each trigger calls for."""


@asks(Corpus.triggers)
def triggers(
    ending: Annotated[str | None, Option(help="Only the triggers that announce this ending or family.")],
    particles: Particles,
    min_uses: Annotated[int, Option(help="Leave out rarer triggers.")],
    top: Annotated[int, Option(help="Rows per group; 0 shows all.")],
    study: Study,
    group_by: GroupBy = None,
) -> None:
    """Rank adverbs by how strongly they govern an ending."""


@asks(Corpus.frequency)
def frequency(triggers: Triggers, where: Where, group_by: GroupBy, by_form: ByForm) -> None:
    """Count uses per trigger and group, and per million words."""


@asks(Corpus.compare)
def compare(
    triggers: Annotated[list[str] | None, Argument(help="Any words, phrases or patterns.")],
    family: Annotated[str | None, Option(help="Test this family against all the rest.")],
    study: Study,
    group_by: GroupBy = None,
) -> None:
    """Test which groups, or which triggers, differ in their endings, and for a trend."""


@asks(Corpus.clusters)
def clusters(
    triggers: Triggers,
    clusters: Annotated[int | None, Option(help="How many; by default the square root of the rows.")],
    min_uses: LeastUses,
    top: Commonest,
    study: Study,
    group_by: GroupBy = None,
) -> None:
    """Cluster triggers or groups by their endings; the figure is a dendrogram."""


@asks(Corpus.correspondence)
def correspondence(
    triggers: Triggers, min_uses: LeastUses, top: Commonest, study: Study, group_by: GroupBy = None
) -> None:
    """Map triggers or groups with their endings; the figure is a biplot."""


@asks(Corpus.accuracy)
def accuracy(triggers: Triggers, study: Study) -> None:
    """Score the links of `endings` against a filled sheet (--coded)."""
