"""Responses ranked by an association measure."""

from typing import Annotated

from typer import Argument, Option

from koousql.cli.options import ByForm, Discover, MinCount, Rules, Top, Where, asks
from koousql.corpus import Corpus
from koousql.model import MEASURES


@asks(Corpus.measures)
def measures(
    triggers: Annotated[
        list[str] | None, Argument(help="Any words, phrases or patterns; by default every stored trigger.")
    ],
    by: Annotated[str, Option(help=f"{', '.join(MEASURES)}; or several, as in yates+csm.")],
    top: Top,
    min_count: MinCount,
    where: Where,
    by_form: ByForm,
    unlinked: Annotated[
        bool, Option("--unlinked", help="Only the ∅ uses, to find endings that the rules lack.")
    ],
    discover: Discover,
    rules: Rules,
) -> None:
    """Rank each trigger's responses by an association measure."""
