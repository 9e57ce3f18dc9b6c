"""The paper's method: every response of a trigger, ranked by an association measure."""

from koousql.db.catalog import CorpusRecord
from koousql.errors import DatabaseError, require_at_least, unknown_choice
from koousql.koou.asking import Names, ask, merged_note
from koousql.koou.selection import Expressions, select
from koousql.loading.options import STORED_MIN_COUNT
from koousql.model import MEASURES
from koousql.output import Layout
from koousql.queries.base import Queries, Query
from koousql.result import Result

_LONGEST_SHORTLIST = 1000


class MeasureQueries(Queries):
    def measures(
        self,
        triggers: Names = None,
        *,
        by: str = "yates",
        top: int = 20,
        min_count: int = STORED_MIN_COUNT,
        where: Expressions = None,
        by_form: bool = False,
    ) -> Result:
        """Rank the responses of the named triggers, or of all. `top` is per trigger, and 0 means all."""
        require_at_least(0, top=top)
        ranked_by = parse_ranking(by)
        only_top = len(ranked_by) == 1 and 0 < top <= _LONGEST_SHORTLIST
        with self._query(top=top, by=ranked_by, only_top=only_top) as query:
            prepare_cells(query, self._only_corpus(), triggers, min_count, where, by_form=by_form)
            for row in query.look_up("corpus/table", table="asked") if triggers and not by_form else ():
                if len(row["spellings"]) > 1:
                    query.notes.append(merged_note(row["trigger"], row["spellings"]))
            layout = Layout(keep=("trigger", "rank", "response", "a", *ranked_by), hide=("words", "co"))
            result = query.result("koou/measures", layout)
        if not result:
            result.notes.append(f"No pair occurs in {min_count} sentences or more. Try a lower --min-count.")
        return result


def parse_ranking(by: str) -> list[str]:
    """A measure, or several joined by +, in any case and with or without underscores."""
    by_letters = {name.replace("_", ""): name for name in MEASURES}
    names = [name.strip().lower().replace("_", "").replace("-", "") for name in by.split("+")]
    for name in names:
        if name not in by_letters:
            raise unknown_choice("measure", name, MEASURES)
    return [by_letters[name] for name in dict.fromkeys(names)]


def prepare_cells(
    query: Query,
    corpus: CorpusRecord,
    triggers: Names,
    min_count: int = STORED_MIN_COUNT,
    where: Expressions = None,
    *,
    by_form: bool = False,
    missing_ok: bool = False,
) -> list[str]:
    """Ask for the triggers as `ask` does, and choose the template `cells`: a look-up or a count."""
    require_at_least(1, min_count=min_count)
    if corpus.settings.get("hits"):
        raise DatabaseError(
            f'corpus "{corpus.corpus}" is search hits, so it has no background of sentences without the trigger.',
            "Use `koousql query endings`, which needs none.",
        )
    missing = ask(query, corpus, triggers, missing_ok=missing_ok)
    select(query, [corpus], where)
    has_selection = query.params["selection"].is_made
    if has_selection:
        query.step("selected_sentences", "study/selected", items="study/sentences")
    if by_form:
        query.step("asked", "koou/asked_forms")
    has_stored_totals = min_count >= STORED_MIN_COUNT and not has_selection
    is_stored = has_stored_totals and not query.params["has_phrases"] and not by_form
    query.params.update(
        cells="koou/stored_cells" if is_stored else "koou/counted_cells",
        min_count=min_count,
        has_stored_totals=has_stored_totals,
        has_selection=has_selection,
        by_form=by_form,
    )
    return missing
