"""Ending profiles, and the tables that are made from them."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from typing import Unpack

from koousql.database import Database, Query
from koousql.db.catalog import CorpusRecord
from koousql.db.relations import Relation, Sql, relation
from koousql.errors import UsageError, refuse_unused, require_at_least, unknown_choice
from koousql.koou.rules.names import japanese_names
from koousql.koou.sheets import tidy_ending
from koousql.koou.study import Studied, Study, corpora_of, studied
from koousql.koou.subcorpora import Axis, Expressions, Subcorpus, subcorpus_of
from koousql.koou.triggers import ADVERBS, ALL_KINDS, Names, find_in_all, note_merged_forms, unlinked_uses
from koousql.output import Layout
from koousql.output.cells import as_text
from koousql.result import Result

_FEW_EXPECTED = 5
MOST_LINES = 4  # in a panel of a trend


def endings(
    database: Database,
    triggers: Names = None,
    *,
    top: int = 10,
    families: bool = False,
    wide: bool = False,
    shares: bool = False,
    **study: Unpack[Study],
) -> Result:
    """The endings that each trigger takes, by default for every adverb. `top` 0 shows all.

    `wide` puts the families across, as counts or as `shares`, with totals.
    """
    require_at_least(0, top=top)
    if wide:
        refuse_unused(endings, "with --wide, which shows every family", top=top)
    else:
        refuse_unused(endings, "without --wide", shares=shares)
    with database.query() as query:
        uses = studied(query, corpora_of(database, study), triggers, study, spells=not wide)
        if triggers:
            note_merged_forms(query, uses.found)
        layout, groups = Layout(japanese=japanese_names(study.get("rules"))), uses.subcorpus.groups
        if wide:
            return query.result(_wide(query, uses, shares), replace(layout, keep=["total"], figure="map"))
        keep = ("ending", "family", "uses", "share")
        layout = replace(layout, keep=keep, hide=["ending"] * families, bar="share", figure="profile")
        if uses.subcorpus.axis:
            counts = relation("koou/profiles/ending_counts", selected=uses.selected())
            lines = over_time(counts, groups, by_family=families, most=min(top or MOST_LINES, MOST_LINES))
            layout = replace(layout, figure="trend", drawn=query.result(lines).table)
        return query.result(profile(uses.selected(), groups, by_family=families, top=top), layout)


def triggers(
    database: Database,
    *,
    ending: str | None = None,
    particles: bool = False,
    min_uses: int = 5,
    top: int = 30,
    **study: Unpack[Study],
) -> Result:
    """Adverbs by how strongly they govern a family of endings, or by how they announce one `ending`."""
    require_at_least(0, top=top, min_uses=min_uses)
    if study.get("coded"):
        refuse_unused(triggers, "with --coded, whose sheet has the triggers", particles=particles)
    kinds = ALL_KINDS if particles else ADVERBS
    with database.query() as query:
        uses = studied(
            query,
            corpora_of(database, study),
            None,
            study,
            kinds=kinds,
            spells=bool(ending),
            scopes_all=False,
        )
        ranking = by_strength(
            uses.selected(),
            uses.subcorpus.groups,
            ending=tidy_ending(ending or ""),
            ending_names=uses.ending_names if ending else None,
            min_uses=min_uses,
            top=top,
        )
        result = query.result(ranking, Layout(bar="strength"))
    if not result:
        families = ", ".join(uses.grammar.family_names)
        wanted = f' and the ending "{ending}". The families are: {families}' if ending else ""
        result.notes.append(f"No trigger has {min_uses} uses (--min-uses){wanted}.")
    return result


def frequency(
    database: Database,
    triggers: Names = None,
    *,
    where: Expressions = None,
    group_by: Expressions = None,
    by_form: bool = False,
) -> Result:
    """Uses per trigger and group, with the group's words and the rate per million."""
    study = Study(where=where, group_by=group_by, by_form=by_form)
    corpora = corpora_of(database, study)
    with database.query() as query:
        subcorpus = subcorpus_of(query, corpora, where, group_by)
        if subcorpus.reads_predicate:
            uses = studied(query, corpora, triggers, study, spells=False).uses
        else:
            uses = unlinked_uses(
                find_in_all(query, corpora, triggers), by_form=by_form, has_quotations=subcorpus.reads_quotes
            )
        if triggers:
            note_merged_forms(query, uses)
        selected = subcorpus.of(uses)
        return query.result(
            relation(
                "koou/profiles/frequency",
                uses=uses,
                selected=selected,
                sizes=group_sizes(query, corpora, subcorpus, selected),
                groups=subcorpus.groups,
            ),
            Layout(hide=("per_million_low", "per_million_high"), figure="rates"),
        )


def compare(
    database: Database, triggers: Names = None, *, family: str | None = None, **study: Unpack[Study]
) -> Result:
    """Test whether each trigger's groups differ in their families; with no groups, whether the triggers do.

    `family` sets that one against all the rest. A group that is a number or a date is tested for a trend.
    """
    if not triggers and not study.get("coded"):
        raise UsageError("there is nothing to compare.", "Name several triggers, or one and a --group-by.")
    with database.query() as query:
        uses = studied(query, corpora_of(database, study), triggers, study, spells=False)
        if triggers:
            note_merged_forms(query, uses.found)
        counts = family_counts(uses.selected()).kept()
        if family is not None and family not in (names := _families(query, counts)):
            raise unknown_choice("family of these triggers", family, names)
        groups, axis = uses.subcorpus.groups, uses.subcorpus.axis
        layout = Layout(hide=("chi2", "df", "p", "cramers_v", "fisher_p", "trend_z", "trend_p"))
        if axis:
            lines = query.result(over_time(_tested(counts, family), groups, by_family=True)).table
            layout = replace(layout, figure="trend", drawn=lines, japanese=japanese_names(study.get("rules")))
        result = query.result(comparison(counts, groups, family, axis), layout)
    result.notes += _test_notes(result, has_groups=bool(groups)) + _trend_notes(result, uses.subcorpus)
    return result


def accuracy(database: Database, triggers: Names = None, **study: Unpack[Study]) -> Result:
    """Score the links against the sheet `coded`."""
    refuse_unused(accuracy, "on accuracy", group_by=study.get("group_by"))
    if not study.get("coded"):
        raise UsageError(
            "there is no sheet to score against.", "Fill one from `query sample`, and give --coded."
        )
    with database.query() as query:
        uses = studied(query, corpora_of(database, study), triggers, study)
        return query.result(relation("koou/sheets/accuracy", selected=uses.selected()))


def group_sizes(
    query: Query, corpora: Sequence[CorpusRecord], subcorpus: Subcorpus, selected: Relation
) -> Relation:
    """Each group's words, of which rates are taken."""
    segments = None
    if any(corpus.settings.get("hits") for corpus in corpora):
        query.notes.append("Search hits do not tell their corpus's size, so there is no rate.")
    elif not subcorpus.reads_predicate:
        ids = [corpus.corpus_id for corpus in corpora]
        segments = subcorpus.of(
            relation("koou/subcorpora/segments", corpus_ids=ids, has_quotations=subcorpus.reads_quotes)
        )
    return relation("koou/subcorpora/group_sizes", selected=selected, segments=segments)


def profile(selected: Relation, groups: Iterable[str] = (), *, by_family: bool, top: int = 0) -> Relation:
    return relation(
        "koou/profiles/profile", selected=selected, groups=tuple(groups), by_family=by_family, top=top
    )


def by_strength(
    selected: Relation,
    groups: Iterable[str] = (),
    *,
    ending: str | None = None,
    ending_names: Relation | None = None,
    min_uses: int = 1,
    top: int = 0,
) -> Relation:
    return relation(
        "koou/profiles/triggers",
        selected=selected,
        groups=tuple(groups),
        ending=ending,
        ending_names=ending_names,
        min_uses=min_uses,
        top=top,
    )


def family_counts(selected: Relation) -> Relation:
    return relation("koou/profiles/family_counts", selected=selected)


def comparison(
    counts: Relation, groups: Iterable[str], family: str | None = None, axis: Axis | None = None
) -> Relation:
    return relation(
        "koou/profiles/comparison", counts=_tested(counts, family), groups=tuple(groups), axis=axis
    )


def over_time(
    counts: Relation, groups: Iterable[str], *, by_family: bool, most: int = MOST_LINES
) -> Relation:
    """The rows of the figure "trend"."""
    label = Sql("family" if by_family else "ending")
    return relation("koou/profiles/over_time", counts=counts, groups=tuple(groups), label=label, most=most)


def _tested(counts: Relation, family: str | None) -> Relation:
    return relation("koou/profiles/tested_counts", family_counts=counts, family=family)


def _families(query: Query, counts: Relation) -> list[str]:
    return query.values(relation("koou/profiles/family_order", family_counts=counts))


def _wide(query: Query, uses: Studied, as_shares: bool) -> Relation:
    counts, groups = family_counts(uses.selected()).kept(), uses.subcorpus.groups
    taken = {"trigger", "total", *map(str.casefold, groups)}
    headings = {
        name: f"{name} (family)" if name.casefold() in taken else name for name in _families(query, counts)
    }
    return relation(
        "koou/profiles/wide", family_counts=counts, groups=groups, headings=headings, as_shares=as_shares
    )


def _test_notes(result: Result, has_groups: bool) -> list[str]:
    """Each table's test in the form that a paper quotes."""
    tables: dict[str, list[dict[str, float]]] = {}
    for row in result:
        tables.setdefault(row["trigger"] if has_groups else "The triggers", []).append(row)
    notes = []
    for name, cells in tables.items():
        test = cells[0]
        if test["df"] is None:
            notes.append(f"{name}: a test needs two rows and two families. Add a trigger or a --group-by.")
            continue
        note = f"{name}: χ²({test['df']}) = {test['chi2']:.2f}, {_p(test['p'])}, Cramér's V = {test['cramers_v']:.2f}"
        if test["fisher_p"] is not None:
            note += f"; Fisher's exact {_p(test['fisher_p'])}"
        elif few := sum(cell["expected"] < _FEW_EXPECTED for cell in cells):
            note += f"; {few} of {len(cells)} cells expect under {_FEW_EXPECTED} uses (--family tests one family exactly)"
        notes.append(note + ".")
    return notes


def _trend_notes(result: Result, subcorpus: Subcorpus) -> list[str]:
    if not subcorpus.axis:
        return []
    axis = subcorpus.axis.name
    tests: dict[str, dict[str, str]] = {}
    for row in result:
        if row["trend_z"] is not None and row["family"] != "(rest)":
            others = (f"{name} {as_text(row[name])}" for name in subcorpus.groups if name != axis)
            test = f"{row['family']} z = {row['trend_z']:+.2f}, {_p(row['trend_p'])}"
            tests.setdefault(", ".join([row["trigger"], *others]), {})[row["family"]] = test
    notes = [f"{name}: trend over {axis}: {'; '.join(own.values())}." for name, own in tests.items()]
    if lacking := sum(row["uses"] for row in result if row[axis] is None):
        notes.append(
            f"Uses with no {axis}, which χ² counts as a group and the trend leaves out: {lacking:,}."
        )
    return notes


def _p(value: float) -> str:
    return "p < .001" if value < 0.001 else f"p = {value:.3f}"
