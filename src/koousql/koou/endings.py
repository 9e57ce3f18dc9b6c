"""Ending profiles, and the tables that are made from them."""

from typing import Unpack

from koousql.errors import UsageError, require_at_least, unknown_choice
from koousql.koou.asking import Names
from koousql.koou.linking import Study, StudyQueries, gather_uses, link_uses, note_merged_forms
from koousql.koou.selection import Expressions, select
from koousql.koou.sheets import tidy_ending
from koousql.output import Layout
from koousql.queries.base import Query
from koousql.result import Result

_FEW_EXPECTED = 5


class EndingQueries(StudyQueries):
    def endings(
        self,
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
        with self._query(top=top, by_family=families, kinds=["adverb"]) as query:
            link_uses(query, self._corpora_of(study), triggers, study, spells=not wide)
            note_merged_forms(query, triggers)
            if wide:
                names = _count_families(query)
                taken = {"trigger", "total", *map(str.casefold, query.params["selection"].groups)}
                headings = [f"{name} (family)" if name.casefold() in taken else name for name in names]
                layout = Layout(keep=["total"], figure="map")
                return query.result(
                    "study/wide", layout, family_names=names, headings=headings, as_shares=shares
                )
            layout = Layout(
                keep=("ending", "family", "uses", "share"),
                hide=["ending"] * families,
                bar="share",
                figure="profile",
            )
            return query.result("endings/profile", layout)

    def triggers(
        self,
        *,
        ending: str | None = None,
        particles: bool = False,
        min_uses: int = 5,
        top: int = 30,
        **study: Unpack[Study],
    ) -> Result:
        """Adverbs by how strongly they govern a family of endings, or by how they announce one `ending`."""
        require_at_least(0, top=top, min_uses=min_uses)
        kinds = ["adverb", "particle"] if particles else ["adverb"]
        with self._query(kinds=kinds, ending=tidy_ending(ending or ""), min_uses=min_uses, top=top) as query:
            link_uses(query, self._corpora_of(study), None, study, spells=bool(ending))
            result = query.result("endings/triggers", Layout(bar="strength"))
            if not result:
                families = ", ".join(row["family"] for row in query.params["families"].records)
                wanted = f' and the ending "{ending}". The families are: {families}' if ending else ""
                result.notes.append(f"No trigger has {min_uses} uses (--min-uses){wanted}.")
            return result

    def frequency(
        self,
        triggers: Names = None,
        *,
        where: Expressions = None,
        group_by: Expressions = None,
        by_form: bool = False,
    ) -> Result:
        """Uses per trigger and group, with the group's words and the rate per million."""
        study = Study(where=where, group_by=group_by, by_form=by_form)
        corpora = self._corpora_of(study)
        has_word_totals = not any(corpus.settings.get("hits") for corpus in corpora)
        with self._query(kinds=["adverb"], has_word_totals=has_word_totals) as query:
            select(query, corpora, where, group_by)
            gather_uses(query, corpora, triggers, study, "study/plain_uses")
            note_merged_forms(query, triggers)
            if not has_word_totals:
                query.notes.append("Search hits do not tell their corpus's size, so there is no rate.")
            return query.result("study/frequency")

    def compare(self, triggers: Names = None, *, family: str | None = None, **study: Unpack[Study]) -> Result:
        """Test whether each trigger's groups differ in their families; with no groups, whether the triggers do.

        `family` sets that one against all the rest.
        """
        if not triggers and not study.get("coded"):
            raise UsageError(
                "there is nothing to compare.", "Name several triggers, or one and a --group-by."
            )
        with self._query(family=family) as query:
            link_uses(query, self._corpora_of(study), triggers, study, spells=False)
            note_merged_forms(query, triggers)
            names = _count_families(query)
            if family is not None and family not in names:
                raise unknown_choice("family of these triggers", family, names)
            test = ("chi2", "df", "p", "cramers_v", "fisher_p")
            result = query.result("study/comparison", Layout(hide=test))
        result.notes += _test_notes(result, has_groups=bool(study.get("group_by")))
        return result

    def accuracy(self, triggers: Names = None, **study: Unpack[Study]) -> Result:
        """Score the links against the sheet `coded`."""
        if not study.get("coded"):
            raise UsageError(
                "there is no sheet to score against.", "Fill one from `query sample`, and give --coded."
            )
        with self._query() as query:
            link_uses(query, self._corpora_of(study), triggers, study)
            return query.result("study/link_accuracy")


def _count_families(query: Query) -> list[str]:
    query.step("family_counts", "study/family_counts")
    return [row["family"] for row in query.look_up("study/family_order")]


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


def _p(value: float) -> str:
    return "p < .001" if value < 0.001 else f"p = {value:.3f}"
