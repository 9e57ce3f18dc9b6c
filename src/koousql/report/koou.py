"""The report's ko-ou tables, all made from one pass that links every use."""

from collections.abc import Sequence
from dataclasses import dataclass

from koousql.database import Query
from koousql.db.catalog import CorpusRecord
from koousql.db.relations import Relation, relation
from koousql.koou.examples import lines
from koousql.koou.profiles import by_strength, comparison, family_counts, profile
from koousql.koou.study import Study, studied
from koousql.koou.subcorpora import Subcorpus, columns_of, subcorpus_of, tidy_expressions, values_of
from koousql.koou.triggers import Names, merged_forms
from koousql.result import Result

GROUPS_SHOWN = 10
_FIELDS_SHOWN = 3


@dataclass
class Split:
    """One way to divide the corpus."""

    columns: list[str]
    all_groups: int
    table: Result


@dataclass
class KoouTables:
    triggers: Result
    forms: Result
    families: Result
    endings: Result
    map: Result
    examples: Result
    splits: list[Split]


def koou_tables(
    query: Query, corpora: Sequence[CorpusRecord], names: Names, study: Study, kinds: Sequence[str], seed: int
) -> KoouTables | None:
    """None if there is no use to show."""
    # A mistake in these is told before the long step.
    divisions = [subcorpus_of(query, corpora, None, each) for each in tidy_expressions(study.get("group_by"))]
    uses = studied(query, corpora, names, {**study, "group_by": None}, kinds=kinds, divisions=divisions)
    linked = relation("report/linked", selected=uses.subcorpus.of(uses.identified), seed=seed).kept()
    if not divisions:
        columns = set(columns_of(query, [each.corpus_id for each in corpora]).values())
        coarsest = [name for _, name in sorted((each.divides, each.name) for each in columns if each.divides)]
        by_quote = subcorpus_of(query, corpora, None, "in_quote")
        varied = [name for name in ("corpus", "kana") if values_of(query, by_quote.fields, name)[1:]]
        fields = [*varied, *coarsest][:_FIELDS_SHOWN]
        divisions = [by_quote, *(subcorpus_of(query, corpora, None, each) for each in fields)]

    whole = Subcorpus().of(linked)
    ranked = by_strength(whole).kept()
    if not (triggers := query.result(ranked)):
        return None
    families = profile(whole, by_family=True).kept()
    endings = relation("report/endings", profile=profile(whole, by_family=False), per_family=6).kept()
    mapped = relation(
        "report/map",
        ranked_triggers=ranked,
        family_profiles=families,
        mapped=80,
        mapped_per_family=8,
        least_strength=0.1,
    )
    chosen = relation(
        "report/chosen", linked=linked, shown_endings=endings, per_family=8, per_ending=3
    ).kept()
    examples = relation("report/examples", lines=lines(chosen), reach=40)
    splits = [_split(query, linked, each) for each in divisions]
    return KoouTables(
        triggers,
        query.result(merged_forms(linked)),
        query.result(families),
        query.result(endings),
        query.result(mapped),
        query.result(examples),
        [each for each in splits if each.table],
    )


def _split(query: Query, linked: Relation, division: Subcorpus) -> Split:
    counts = family_counts(division.of(linked)).materialized()
    largest = relation("report/largest_groups", counts=counts, groups_shown=GROUPS_SHOWN).kept()
    (all_groups,) = query.values(relation("report/group_count", family_counts=largest))
    table = relation(
        "report/subcorpora", comparison=comparison(largest, division.groups), groups=division.groups
    )
    return Split(list(division.groups), all_groups, query.result(table))
