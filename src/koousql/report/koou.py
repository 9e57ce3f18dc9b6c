"""The report's ko-ou tables, all made from one pass that links every use."""

from collections.abc import Sequence
from dataclasses import dataclass

from koousql.database import Query
from koousql.db.catalog import CorpusRecord
from koousql.db.relations import Relation, Sql, relation
from koousql.db.templates import identifier
from koousql.files.source import Source
from koousql.koou import likeness
from koousql.koou.examples import lines
from koousql.koou.profiles import by_strength, comparison, family_counts, over_time, profile
from koousql.koou.sheets import read_coded
from koousql.koou.study import Study, studied
from koousql.koou.subcorpora import Axis, Subcorpus, subcorpus_of, tidy_expressions
from koousql.koou.triggers import Names, merged_forms
from koousql.report.divisions import Division, usual_divisions
from koousql.result import Result

GROUPS_SHOWN = 10
# The defaults of `query triggers`.
LEAST_ANNOUNCING = 5
ANNOUNCERS_SHOWN = 30
_LEAST_FOR_FIGURES = 20  # uses, for a trend or a leaf of the dendrogram


@dataclass
class Split:
    division: Division
    all_groups: int
    table: Result


@dataclass
class Trend:
    division: Division
    lines: Result
    tests: Result


@dataclass
class KoouTables:
    entries: dict[str, Result]  # what the page's script reads, by the keys of their names in words.toml
    map: Result
    clusters: Result | None
    accuracy: Result | None
    splits: list[Split]
    trends: list[Trend]


def koou_tables(
    query: Query, corpora: Sequence[CorpusRecord], names: Names, study: Study, kinds: Sequence[str], seed: int
) -> KoouTables | None:
    """None if there is no use to show."""
    # A mistake in these is told before the long step.
    added = read_coded(Source.of(coded)).columns if (coded := study.get("coded")) else ()
    *asked, by_predicate = (
        subcorpus_of(query, corpora, None, each, added=added)
        for each in (*tidy_expressions(study.get("group_by")), "predicate")
    )
    ungrouped: Study = {**study, "group_by": None}
    uses = studied(query, corpora, names, ungrouped, kinds=kinds, divisions=[*asked, by_predicate])
    linked = relation("report/linked", selected=uses.subcorpus.of(uses.identified), seed=seed).kept()
    whole = Subcorpus().of(linked)
    ranked = by_strength(whole).kept()
    if not (triggers := query.result(ranked)):
        return None

    families = profile(whole, by_family=True).kept()
    mapped = relation(
        "report/map",
        ranked_triggers=ranked,
        family_profiles=families,
        mapped=80,
        mapped_per_family=8,
        least_strength=0.1,
    )
    entries = {"families": families, **_entries(linked, whole, uses.ending_names)}
    notes = [*query.notes]
    alike = likeness.table_of(query, family_counts(whole), (), bool(names or coded), _LEAST_FOR_FIGURES, 60)
    query.notes[:] = notes  # the dendrogram's are about options that a report lacks
    divisions = [*map(Division, asked)] or usual_divisions(query, corpora)
    # Periods that the report chose are only for the trend.
    splits = [_split(query, linked, each) for each in divisions if asked or not each.subcorpus.axis]
    trends = [
        _trend(query, linked, each, axis)
        for each in divisions
        if (axis := each.subcorpus.axis) and len(each.subcorpus.groups) == 1
    ]
    return KoouTables(
        {"triggers": triggers, **{name: query.result(each) for name, each in entries.items()}},
        query.result(mapped),
        query.result(likeness.clustered(alike)) if alike else None,
        query.result(relation("koou/sheets/accuracy", selected=whole)) if coded else None,
        [each for each in splits if each.table],
        [each for each in trends if each.lines],
    )


def _entries(linked: Relation, whole: Relation, ending_names: Relation) -> dict[str, Relation]:
    announcers = relation(
        "report/announcers",
        linked=linked,
        ending_names=ending_names,
        min_uses=LEAST_ANNOUNCING,
        top=ANNOUNCERS_SHOWN,
    ).kept()
    endings = relation(
        "report/endings", profile=profile(whole, by_family=False), announcers=announcers, per_family=6
    ).kept()
    chosen = relation("report/chosen", linked=linked, shown_endings=endings, per_family=8, per_ending=3)
    return {
        "forms": merged_forms(linked),
        "other_names": relation("report/other_names", linked=linked),
        "announcers": announcers,
        "ending_spellings": relation(
            "report/ending_spellings", ending_names=ending_names, announcers=announcers
        ),
        "endings": endings,
        "examples": relation("report/examples", lines=lines(chosen.kept()), reach=40),
        "predicates": relation("report/predicates", linked=linked, per_trigger=12),
    }


def _split(query: Query, linked: Relation, division: Division) -> Split:
    counts, groups = family_counts(division.subcorpus.of(linked)).materialized(), division.subcorpus.groups
    largest = relation("report/largest_groups", counts=counts, groups_shown=GROUPS_SHOWN).kept()
    (all_groups,) = query.values(relation("report/group_count", family_counts=largest))
    table = relation("report/subcorpora", comparison=comparison(largest, groups), groups=groups)
    return Split(division, all_groups, query.result(table))


def _trend(query: Query, linked: Relation, division: Division, axis: Axis) -> Trend:
    by_period = family_counts(division.subcorpus.of(linked))
    counts = relation(
        "report/trend_counts",
        counts=relation("koou/profiles/tested_counts", family_counts=by_period, family=None),
        axis=Sql(identifier(axis.name)),
        min_uses=_LEAST_FOR_FIGURES,
        most_periods=200,
        top=300,
    ).kept()
    drawn = over_time(counts, [axis.name], by_family=True).kept()
    tests = relation(
        "report/trend_tests", comparison=comparison(counts, [axis.name], None, axis), lines=drawn
    )
    return Trend(division, query.result(drawn), query.result(tests))
