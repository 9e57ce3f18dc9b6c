"""Ending profiles, their examples, and the steps of a study."""

from dataclasses import asdict, dataclass
from pathlib import Path
from typing import Annotated

from typer import Argument, Option

from koousql.cli.app import command, query
from koousql.cli.options import ByForm, Output, Source, Top, Where

Triggers = Annotated[list[str] | None, Argument(help="Any words or phrases; by default every adverb.")]
NamedTriggers = Annotated[list[str], Argument(help="Any words or phrases.")]
GroupBy = Annotated[
    list[str] | None, Option(help="A column as in --where, or an expression: 'year // 10 * 10 as decade'.")
]
Seed = Annotated[int, Option(help="The same seed draws the same sample.")]
Context = Annotated[int, Option(help="Add this many sentences on each side.")]


@dataclass
class Study:
    where: Where = None
    by_form: ByForm = False
    endings: Annotated[Path | None, Option(help="Count the endings in this table (form, category).")] = None
    coded: Annotated[Path | None, Option(help="Take the uses and endings from a filled sheet.")] = None
    rules: Annotated[Path | None, Option(help="A folder of rule files; see `koousql rules`.")] = None


@command(query)
def endings(
    source: Source,
    output: Output,
    study: Study,
    triggers: Triggers = None,
    top: Top = 10,
    families: Annotated[bool, Option("--families", help="A row per family of endings.")] = False,
    wide: Annotated[bool, Option("--wide", help="Families across, with totals.")] = False,
    shares: Annotated[bool, Option("--shares", help="With --wide, shares in place of counts.")] = False,
    group_by: GroupBy = None,
) -> None:
    """Show which endings each trigger calls for."""
    with source.open() as corpus:
        output.write(
            corpus.endings(
                triggers,
                top=top,
                families=families,
                wide=wide,
                shares=shares,
                group_by=group_by,
                **asdict(study),
            )
        )


@command(query)
def triggers(
    source: Source,
    output: Output,
    study: Study,
    ending: Annotated[
        str | None, Option(help="Only the triggers that announce this ending or family.")
    ] = None,
    particles: Annotated[bool, Option("--particles", help="Include 係助詞 such as しか.")] = False,
    min_uses: Annotated[int, Option(help="Leave out rarer triggers.")] = 5,
    top: Annotated[int, Option(help="Rows per group; 0 shows all.")] = 30,
    group_by: GroupBy = None,
) -> None:
    """Rank adverbs by how strongly they govern an ending."""
    with source.open() as corpus:
        output.write(
            corpus.triggers(
                ending=ending,
                particles=particles,
                min_uses=min_uses,
                top=top,
                group_by=group_by,
                **asdict(study),
            )
        )


@command(query)
def examples(
    source: Source,
    output: Output,
    study: Study,
    trigger: Annotated[str, Argument(help="Any word or phrase.")],
    response: Annotated[str | None, Argument(help="The sentences behind this row of `measures`.")] = None,
    ending: Annotated[
        str | None, Option(help="The uses behind this row of `endings`; ∅ or 0 for none.")
    ] = None,
    family: Annotated[str | None, Option(help="The uses behind this family.")] = None,
    top: Annotated[int, Option(help="The first so many lines; 0 shows all.")] = 20,
    sample: Annotated[int | None, Option(help="So many random lines instead.")] = None,
    seed: Seed = 1,
    context: Context = 0,
) -> None:
    """Show the sentences behind a figure, aligned on the trigger."""
    with source.open() as corpus:
        output.write(
            corpus.examples(
                trigger,
                response,
                ending=ending,
                family=family,
                top=top,
                sample=sample,
                seed=seed,
                context=context,
                **asdict(study),
            )
        )


@command(query)
def frequency(
    source: Source,
    output: Output,
    triggers: Triggers = None,
    where: Where = None,
    group_by: GroupBy = None,
    by_form: ByForm = False,
) -> None:
    """Count uses per trigger and group, and per million words."""
    with source.open() as corpus:
        output.write(corpus.frequency(triggers, where=where, group_by=group_by, by_form=by_form))


@command(query)
def compare(
    source: Source,
    output: Output,
    study: Study,
    triggers: Annotated[list[str] | None, Argument(help="Any words or phrases.")] = None,
    group_by: GroupBy = None,
    family: Annotated[str | None, Option(help="Test this family against all the rest.")] = None,
) -> None:
    """Test which groups, or which triggers, differ in their endings."""
    with source.open() as corpus:
        output.write(corpus.compare(triggers, family=family, group_by=group_by, **asdict(study)))


@command(query)
def uses(
    source: Source,
    output: Output,
    study: Study,
    triggers: NamedTriggers,
    sample: Annotated[int | None, Option(help="So many random uses per trigger; by default all.")] = None,
    seed: Seed = 1,
    context: Context = 0,
) -> None:
    """Export one row per use, to correct and hand back with --coded."""
    with source.open() as corpus:
        output.write(corpus.uses(triggers, sample=sample, seed=seed, context=context, **asdict(study)))


@command(query)
def sample(
    source: Source,
    output: Output,
    triggers: NamedTriggers,
    size: Annotated[int, Option(help="Sentences per trigger; 0 takes all.")] = 1200,
    seed: Seed = 1,
    context: Context = 0,
    where: Where = None,
) -> None:
    """Draw random sentences as a sheet in which to write each one's ending."""
    with source.open() as corpus:
        output.write(corpus.sample(triggers, size=size, seed=seed, context=context, where=where))


@command(query)
def accuracy(source: Source, output: Output, study: Study, triggers: Triggers = None) -> None:
    """Score the links of `endings` against a filled sheet (--coded)."""
    with source.open() as corpus:
        output.write(corpus.accuracy(triggers, **asdict(study)))
