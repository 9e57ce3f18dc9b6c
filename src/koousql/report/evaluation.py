"""The page's evaluation part: the measures against a gold table."""

from koousql.database import Database
from koousql.koou.evaluation.agreement import agreement
from koousql.koou.evaluation.judging import Gold
from koousql.koou.evaluation.precision import precision
from koousql.koou.subcorpora import Expressions
from koousql.output.figures import evaluation as figures
from koousql.report.page import Page

_CURVE = (5, 10, 20, 30, 50, 100, 200, 300, 500, 1000, 2000, 5000)
_SCORES = ("top_precision", "top_recall", "r_precision", "average_precision", "unjudged")


def add_evaluation(
    page: Page, database: Database, gold: Gold, top: int, min_count: int, where: Expressions
) -> None:
    table, tops = page.glossary.table, [*(each for each in _CURVE if each < top), top]
    scored = precision(database, gold=gold, top=tops, min_count=min_count, where=where)
    # The entities' precision and recall are other terms.
    rows = [row | {f"top_{name}": value for name, value in row.items()} for row in scored]
    shown = table(rows, "trigger", "measure", "top", *_SCORES)
    page.add("evaluation", "precision", scored, figures.precision, shown)
    alike = agreement(database, gold=gold, min_count=min_count, where=where)
    shown = table(alike, "measure_a", "measure_b", "rho", "triggers", "pairs")
    page.add("evaluation", "agreement", alike, figures.agreement, shown)
    page.parts["terms"]["evaluation"] = page.glossary.defining(["cells", *scored["measure"], *_SCORES, "rho"])
