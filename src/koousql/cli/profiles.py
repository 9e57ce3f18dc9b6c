"""Ending profiles, and the tables that are made from them."""

from typing import Annotated

from typer import Argument, Option

from koousql.cli.options import ByForm, GroupBy, Particles, Study, Top, Where, asks
from koousql.corpus import Corpus

Triggers = Annotated[list[str] | None, Argument(help="Any words or phrases; by default every adverb.")]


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
    triggers: Annotated[list[str] | None, Argument(help="Any words or phrases.")],
    family: Annotated[str | None, Option(help="Test this family against all the rest.")],
    study: Study,
    group_by: GroupBy = None,
) -> None:
    """Test which groups, or which triggers, differ in their endings."""


@asks(Corpus.accuracy)
def accuracy(triggers: Triggers, study: Study) -> None:
    """Score the links of `endings` against a filled sheet (--coded)."""
