"""The paper's method: every response of a trigger, ranked by an association measure."""

from koousql.errors import unknown_choice
from koousql.loading.options import STORED_MIN_COUNT
from koousql.output import Layout
from koousql.queries.asking import Names, ask
from koousql.queries.base import Queries, Query, require_at_least
from koousql.result import Result

PAPER_MEASURES = ("co", "chi2", "csm", "dice", "llr", "pmi", "yates")
MEASURES = (*PAPER_MEASURES, "log_dice", "t_score", "mi3", "delta_p", "log_ratio", "log_ratio_low")


class MeasureQueries(Queries):
    def measures(
        self, triggers: Names = None, *, by: str = "yates", top: int = 20, min_count: int = STORED_MIN_COUNT
    ) -> Result:
        """Rank the responses of the named triggers, or of all. `top` is per trigger, and 0 means all."""
        require_at_least(0, top=top)
        ranked_by = parse_ranking(by)
        with self._query(top=top, by=ranked_by) as query:
            ask(query, self._only_corpus(), triggers)
            plan_cells(query, min_count)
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


def plan_cells(query: Query, min_count: int) -> None:
    """Choose the template `cells`: a look-up where the load stored them, and otherwise a count."""
    require_at_least(1, min_count=min_count)
    has_stored_totals = min_count >= STORED_MIN_COUNT
    is_stored = has_stored_totals and not query.params["has_phrases"]
    query.params.update(
        cells="koou/stored_cells" if is_stored else "koou/counted_cells",
        min_count=min_count,
        has_stored_totals=has_stored_totals,
        has_selection=False,
        part=0,
        parts=1,
    )
