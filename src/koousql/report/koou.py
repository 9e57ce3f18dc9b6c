"""The report's ko-ou tables, all made from one pass that links every use."""

from collections.abc import Sequence
from dataclasses import dataclass

from koousql.db.catalog import CorpusRecord
from koousql.koou.asking import Names
from koousql.koou.linking import Study, link_uses
from koousql.koou.selection import select, tidy_expressions
from koousql.queries.base import Query
from koousql.result import Result

GROUPS_SHOWN = 10
_FIELDS_SHOWN = 3
_PARAMS = {
    "top": 0,
    "min_uses": 1,
    "ending": None,
    "family": None,
    "context": 0,
    "endings_shown": 6,
    "per_family": 8,
    "per_ending": 3,
    "reach": 40,
    "groups_shown": GROUPS_SHOWN,
    "mapped": 80,
    "mapped_per_family": 8,
    "least_strength": 0.1,
}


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
    query: Query, corpora: Sequence[CorpusRecord], names: Names, study: Study, seed: int
) -> KoouTables | None:
    """None if there is no use to show."""
    query.params.update(_PARAMS, seed=seed)
    asked_for = tidy_expressions(study.get("group_by"))
    for grouping in asked_for:  # a mistake is told before the long step
        select(query, corpora, None, grouping)
    link_uses(query, corpora, names, {**study, "group_by": "in_quote"})
    query.step("linked", "report/linked", uses=query.params["items"])
    fields = [row["field"] for row in query.look_up("report/fields")][:_FIELDS_SHOWN]

    select(query, corpora, None)
    query.params.update(items="corpus/table", table="linked")
    triggers = _kept(query, "ranked_triggers", "endings/triggers")
    if not triggers:
        return None
    forms = query.result("study/merged_forms", use_tables=["linked"])
    families = _kept(query, "family_profiles", "endings/profile", by_family=True)
    endings = _kept(query, "shown_endings", "report/endings")
    ties = query.result("report/map")
    query.step("chosen", "report/chosen")
    examples = query.result("report/examples")
    splits = [_split(query, corpora, grouping) for grouping in asked_for or ["in_quote", *fields]]
    return KoouTables(
        triggers, forms, families, endings, ties, examples, [each for each in splits if each.table]
    )


def _kept(query: Query, name: str, template: str, **params: object) -> Result:
    """A table that is shown, and that later ones read."""
    query.step(name, template, **params)
    return query.result("corpus/table", table=name)


def _split(query: Query, corpora: Sequence[CorpusRecord], grouping: str) -> Split:
    select(query, corpora, None, grouping)
    query.step("family_counts", "report/largest_groups")
    (counted,) = query.look_up("report/group_count")
    return Split(
        list(query.params["selection"].groups), counted["all_groups"], query.result("report/subcorpora")
    )
