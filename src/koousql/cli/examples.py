"""The sentences behind the figures: a concordance to read, and sheets to code."""

from typing import Annotated

from typer import Argument, Option

from koousql.cli.options import Seed, Study, Where, asks
from koousql.corpus import Corpus

Triggers = Annotated[list[str], Argument(help="Any words, phrases or patterns.")]
Context = Annotated[int, Option(help="Add this many sentences on each side.")]


@asks(Corpus.examples)
def examples(
    trigger: Annotated[str, Argument(help="Any word, phrase or pattern.")],
    response: Annotated[str | None, Argument(help="The sentences behind this row of `measures`.")],
    ending: Annotated[str | None, Option(help="The uses behind this row of `endings`; ∅ or 0 for none.")],
    family: Annotated[str | None, Option(help="The uses behind this family.")],
    top: Annotated[int, Option(help="The first so many lines; 0 shows all.")],
    sample: Annotated[int | None, Option(help="So many random lines instead.")],
    seed: Seed,
    context: Context,
    study: Study,
) -> None:
    """Show the sentences behind a figure, aligned on the trigger."""


@asks(Corpus.uses)
def uses(
    triggers: Triggers,
    sample: Annotated[int | None, Option(help="So many random uses per trigger; by default all.")],
    seed: Seed,
    context: Context,
    study: Study,
) -> None:
    """Export one row per use, to correct and hand back with --coded."""


@asks(Corpus.sample)
def sample(
    triggers: Triggers,
    size: Annotated[int, Option(help="Sentences per trigger; 0 takes all.")],
    seed: Seed,
    context: Context,
    where: Where = None,
) -> None:
    """Draw random sentences as a sheet in which to write each ending."""
