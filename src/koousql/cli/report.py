"""The report."""

from pathlib import Path
from typing import Annotated

from typer import Option

from koousql.cli.app import app, command, tell
from koousql.cli.endings import Seed
from koousql.cli.entities import Systems, Train
from koousql.cli.options import ByForm, Source, Where
from koousql.errors import UsageError
from koousql.koou.evaluation import PAPER_TOP


@command(app)
def report(
    source: Source,
    systems: Systems,
    path: Annotated[Path, Option("--output", "-o", help="The page to write.")] = Path("report.html"),
    language: Annotated[str, Option(help="en or ja.")] = "en",
    title: Annotated[str | None, Option(help="The page's heading; by default the corpus's name.")] = None,
    trigger: Annotated[
        list[str] | None, Option(help="Only this word or phrase; by default every adverb.")
    ] = None,
    particles: Annotated[bool, Option("--particles", help="Include 係助詞 such as しか.")] = False,
    where: Where = None,
    group_by: Annotated[
        list[str] | None,
        Option(help="Each is one way to divide the corpus; by default in_quote and metadata."),
    ] = None,
    by_form: ByForm = False,
    rules: Annotated[Path | None, Option(help="A folder of rule files; see `koousql rules`.")] = None,
    seed: Seed = 1,
    gold: Annotated[list[Path] | None, Option(help="A gold table, for precision and agreement.")] = None,
    top: Annotated[int, Option(help="Where the precision curves end.")] = PAPER_TOP,
    train: Train = None,
    scores: Annotated[list[Path] | None, Option(help="A table of F per entity class.")] = None,
    min_mentions: Annotated[int, Option(help="Correlate only classes with so many mentions.")] = 1,
) -> None:
    """Write one page to explore the corpus in a browser, offline."""
    if systems.more and not (systems.predictions or scores):
        raise UsageError(
            f'"{systems.more[0]}" follows no option.',
            "Name a trigger with --trigger, a text with --from, the page with -o.",
        )
    with source.open() as corpus:
        written = corpus.report(
            path,
            trigger,
            language=language,
            title=title or " · ".join(file.name for file in source.files or ()),
            particles=particles,
            where=where,
            group_by=group_by,
            by_form=by_form,
            rules=rules,
            seed=seed,
            gold=gold,
            top=top,
            train=train,
            scores=scores and [*scores, *(systems.more or [])],
            predictions=systems.predictions if scores else systems.paths,
            min_mentions=min_mentions,
            **systems.reading(source),
        )
    tell(f"Wrote {written}.")
