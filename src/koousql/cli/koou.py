"""The ko-ou queries."""

from typing import Annotated

from typer import Argument, Option

from koousql.cli.app import command, query
from koousql.cli.options import ByForm, Output, Source, Top, Where
from koousql.model import MEASURES

Triggers = Annotated[
    list[str] | None, Argument(help="Any words or phrases; by default every stored trigger.")
]
MinCount = Annotated[int, Option(help="Hide pairs that fewer sentences have.")]


@command(query)
def measures(
    source: Source,
    output: Output,
    triggers: Triggers = None,
    by: Annotated[str, Option(help=f"{', '.join(MEASURES)}; or several, as in yates+csm.")] = "yates",
    top: Top = 20,
    min_count: MinCount = 3,
    where: Where = None,
    by_form: ByForm = False,
) -> None:
    """Rank each trigger's responses by an association measure."""
    with source.open() as corpus:
        output.write(
            corpus.measures(triggers, by=by, top=top, min_count=min_count, where=where, by_form=by_form)
        )
