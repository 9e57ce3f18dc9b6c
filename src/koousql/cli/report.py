"""The report."""

from pathlib import Path
from typing import Annotated

from typer import Option

from koousql.cli.app import app, command, tell
from koousql.cli.entities import Systems, Train
from koousql.cli.help import USES
from koousql.cli.options import ByForm, Discover, Particles, Rules, Seed, Source, Where
from koousql.corpus import Corpus
from koousql.errors import UsageError


@command(app, like=Corpus.report)
def report(
    source: Source,
    path: Annotated[Path, Option("--output", "-o", help="The page to write.")],
    language: Annotated[str, Option(help="en or ja.")],
    title: Annotated[str | None, Option(help="The page's heading; by default the corpus's name.")],
    triggers: Annotated[
        list[str] | None, Option("--trigger", help="Only this word or phrase; by default every adverb.")
    ],
    particles: Particles,
    where: Where,
    group_by: Annotated[
        list[str] | None,
        Option(
            help="Each is one way to divide the corpus; by default in_quote and metadata.",
            rich_help_panel=USES,
        ),
    ],
    by_form: ByForm,
    discover: Discover,
    coded: Annotated[
        Path | None, Option(help="Take the uses and endings from a filled sheet.", rich_help_panel=USES)
    ],
    rules: Rules,
    seed: Seed,
    gold: Annotated[list[Path] | None, Option(help="A gold table, for precision and agreement.")],
    top: Annotated[int, Option(help="Where the precision curves end.")],
    min_count: Annotated[int, Option(help="With --gold, rank only pairs that so many sentences have.")],
    train: Train,
    scores: Annotated[list[Path] | None, Option(help="A table of F per entity class.")],
    min_mentions: Annotated[int, Option(help="Correlate only classes with so many mentions.")],
    systems: Systems,
) -> None:
    """Write one page to explore the corpus in a browser, offline."""
    if systems.more and not (systems.predictions or scores):
        raise UsageError(
            f'"{systems.more[0]}" follows no option.',
            "Name a trigger with --trigger, a text with --from, the page with -o.",
        )
    with source.open(has_other_files=bool(systems.paths or scores)) as corpus:
        written = corpus.report(
            path,
            triggers,
            language=language,
            title=title or " · ".join(file.name for file in source.files or ()),
            particles=particles,
            where=where,
            group_by=group_by,
            by_form=by_form,
            discover=discover,
            coded=coded,
            rules=rules,
            seed=seed,
            gold=gold,
            top=top,
            min_count=min_count,
            train=train,
            scores=scores and [*scores, *(systems.more or [])],
            predictions=systems.predictions if scores else systems.paths,
            min_mentions=min_mentions,
            **systems.reading(source),
        )
    tell(f"Wrote {written}.")
