"""The rankings scored against the gold, and the correct pairs that none can reach."""

from collections.abc import Sequence

from koousql.database import Database, Query
from koousql.db.relations import Relation, Sql, relation
from koousql.errors import unknown_choice
from koousql.koou import counting
from koousql.koou.counting import STORED_MIN_COUNT
from koousql.koou.evaluation.judging import (
    DEFAULT_VERDICT,
    PAPER_TOP,
    Evaluation,
    Gold,
    Rankings,
    check_tops,
    evaluate,
    parse_rankings,
    required_tables,
)
from koousql.koou.subcorpora import Expressions
from koousql.koou.triggers import Names
from koousql.model import counted, listed
from koousql.output import Layout
from koousql.result import Result

SCORES = ("precision", "recall", "r_precision", "average_precision", "unjudged", "correct")
_UNREACHABLE_NOTED = 5


def precision(
    database: Database,
    triggers: Names = None,
    *,
    gold: Gold,
    by: Rankings = None,
    top: int | Sequence[int] = PAPER_TOP,
    wide: str | None = None,
    verdict: str = DEFAULT_VERDICT,
    min_count: int = STORED_MIN_COUNT,
    where: Expressions = None,
) -> Result:
    """Score each ranking at each `top`, by default for every trigger of `gold` (Tables 1 to 3).

    `wide` names one score to show with the rankings across.
    """
    tops = list(dict.fromkeys(listed(top))) or [PAPER_TOP]
    check_tops(tops)
    score = wide and wide.lower().replace("-", "_")
    if score and score not in SCORES:
        raise unknown_choice("score", score, SCORES)
    rankings, tables = parse_rankings(by), required_tables(gold)
    measures = tuple(rankings)
    with database.query() as query:
        run = evaluate(query, database.only_corpus(), triggers, tables, rankings, min_count, where, verdict)
        scores = relation(
            "koou/evaluation/scores",
            judged=run.judged_ranks().materialized(),
            evaluated=run.evaluated,
            verdicts=run.judged.verdicts,
            measures=measures,
            tops=tops,
        ).kept()
        _note_gaps(query, scores, measures)
        _note_unreachable(query, run, min_count)
        long = relation(
            "koou/evaluation/precision", scores=scores, evaluated=run.evaluated, measures=measures
        )
        if score:
            return query.result(
                relation(
                    "koou/evaluation/precision_wide",
                    long=long,
                    evaluated=run.evaluated,
                    measures=measures,
                    score=Sql(score),
                )
            )
        keep = ("trigger", "measure", "top", "precision", "recall", "r_precision", "unjudged")
        return query.result(long, Layout(keep=keep, figure="precision"))


def unreachable(
    database: Database,
    triggers: Names = None,
    *,
    gold: Gold,
    verdict: str = DEFAULT_VERDICT,
    min_count: int = STORED_MIN_COUNT,
    where: Expressions = None,
) -> Result:
    """The correct pairs that no measure ranks at any N, each with the reason."""
    tables = required_tables(gold)
    with database.query() as query:
        run = evaluate(query, database.only_corpus(), triggers, tables, {}, min_count, where, verdict)
        reasons = _reasons(run, _missing(run), min_count)
        result = query.result(reasons, Layout(keep=("trigger", "response", "reason")))
    if not result:
        result.notes.append("The measures rank every correct pair.")
    return result


def _missing(run: Evaluation) -> Relation:
    return relation(
        "koou/evaluation/missing",
        verdicts=run.judged.verdicts,
        wanted=run.wanted,
        evaluated=run.evaluated,
        cells=run.cells,
    ).kept()


def _reasons(run: Evaluation, missing: Relation, min_count: int, limit: int | None = None) -> Relation:
    return relation(
        "koou/evaluation/unreachable",
        corpus_id=run.judged.found.corpus_id,
        missing=missing,
        evaluated_uses=counting.first_uses(run.uses()).materialized(),
        gold_rows=run.judged.gold_rows,
        min_count=min_count,
        limit=limit,
        is_subcorpus=run.pairs.is_subcorpus,
    )


def _note_gaps(query: Query, scores: Relation, measures: tuple[str, ...]) -> None:
    gaps = query.records(relation("checks/score_gaps", scores=scores, measures=measures))
    for column, place in (("unjudged", "the top N"), ("unjudged_in_r", "the top R of R-precision")):
        if counts := [f"{row['measure']} {row[column]:,}" for row in gaps if row[column]]:
            query.notes.append(f"Unjudged in {place}, and so not correct: {', '.join(counts)}.")
    if short := [row["measure"] for row in gaps if row["is_short"]]:
        query.notes.append(
            f"Shorter than N for some trigger, yet divided by N: {', '.join(short)}. Try a lower --top."
        )


def _note_unreachable(query: Query, run: Evaluation, min_count: int) -> None:
    missing = _missing(run)
    if total := len(query.records(missing)):
        rest = " (`query unreachable` lists them all)" if total > _UNREACHABLE_NOTED else ""
        query.notes.append(f"No measure can rank {counted(total, 'correct pair')}{rest}:")
        query.notes += [
            f"  {row['file']}, line {row['line']}: {row['trigger']} … {row['response']}: {row['reason']}."
            for row in query.records(_reasons(run, missing, min_count, _UNREACHABLE_NOTED))
        ]
