"""The report."""

from pathlib import Path
from typing import Annotated

from typer import Option

from koousql.cli.app import app, command, tell
from koousql.cli.endings import Seed, Triggers
from koousql.cli.options import ByForm, Source, Where


@command(app)
def report(
    source: Source,
    triggers: Triggers = None,
    path: Annotated[Path, Option("--output", "-o", help="The page to write.")] = Path("report.html"),
    language: Annotated[str, Option(help="en or ja.")] = "en",
    title: Annotated[str | None, Option(help="The page's heading; by default the corpus's name.")] = None,
    particles: Annotated[bool, Option("--particles", help="Include 係助詞 such as しか.")] = False,
    where: Where = None,
    group_by: Annotated[
        list[str] | None,
        Option(help="A way to divide the corpus, as in `query endings`. By default quotation and metadata."),
    ] = None,
    by_form: ByForm = False,
    rules: Annotated[Path | None, Option(help="A folder of rule files; see `koousql rules`.")] = None,
    seed: Seed = 1,
) -> None:
    """Write one page to explore the corpus in a browser, offline."""
    with source.open() as corpus:
        written = corpus.report(
            path,
            triggers,
            language=language,
            title=title,
            particles=particles,
            where=where,
            group_by=group_by,
            by_form=by_form,
            rules=rules,
            seed=seed,
        )
    tell(f"Wrote {written}.")
