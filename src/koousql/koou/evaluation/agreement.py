"""How far two rankings agree, and two judges."""

from koousql.database import Database
from koousql.db.relations import relation
from koousql.errors import UsageError, refuse_unused
from koousql.koou.counting import STORED_MIN_COUNT
from koousql.koou.evaluation.judging import (
    DEFAULT_VERDICT,
    PAPER_TOP,
    Gold,
    Rankings,
    check_tops,
    evaluate,
    judge,
    parse_rankings,
    read_tables,
    required_tables,
)
from koousql.koou.subcorpora import Expressions
from koousql.koou.triggers import Names
from koousql.output import Layout
from koousql.result import Result


def agreement(
    database: Database,
    triggers: Names = None,
    *,
    gold: Gold = None,
    by: Rankings = None,
    top: int = PAPER_TOP,
    matrix: bool = False,
    per_trigger: bool = False,
    groups: bool = False,
    threshold: float = 0.7,
    verdict: str = DEFAULT_VERDICT,
    min_count: int = STORED_MIN_COUNT,
    where: Expressions = None,
) -> Result:
    """Spearman's ρ between measures over the gold's correct pairs, or else the pool of the `top` (Table 4).

    `groups` gives the groups in which every ρ reaches `threshold`.
    """
    check_tops([top])
    if matrix + per_trigger + groups > 1:
        raise UsageError("--matrix, --per-trigger and --groups are different tables.", "Give one of them.")
    if gold:
        refuse_unused(agreement, "with --gold, whose correct pairs are compared", top=top)
    else:
        refuse_unused(agreement, "without --gold", verdict=verdict)
    if not -1 <= threshold <= 1:
        raise UsageError(f"--threshold must be from -1 to 1, not {threshold}.")
    rankings, tables = _several(parse_rankings(by)), read_tables(gold)
    if others := [name for name, measures in rankings.items() if len(measures) != 1]:
        raise UsageError(f"{others[0]} gives pairs no score to correlate.", "Name single measures.")
    measures = tuple(rankings)
    with database.query() as query:
        run = evaluate(query, database.only_corpus(), triggers, tables, rankings, min_count, where, verdict)
        compared = (
            relation("koou/evaluation/correct_pairs", verdicts=run.judged.verdicts)
            if tables
            else run.pooled(top)
        )
        each = relation(
            "koou/evaluation/correlations",
            cells=run.cells,
            evaluated=run.evaluated,
            compared=compared,
            measures=measures,
        ).kept()
        comparisons = relation("koou/evaluation/comparisons", measures=measures)
        means = relation(
            "koou/evaluation/mean_correlations", comparisons=comparisons, correlations=each
        ).kept()
        alike = relation(
            "koou/evaluation/groups", mean_correlations=means, measures=measures, threshold=threshold
        )
        if all(row["rho"] is None for row in query.records(means)):
            query.notes.append("ρ needs two pairs of a trigger that differ. Try a lower --min-count.")
        elif not groups:
            named = [f"{row['group']}: {row['measures']}" for row in query.records(alike)]
            query.notes.append(f"Groups at ρ ≥ {threshold:g}. {'; '.join(named)}.")
        if groups:
            return query.result(alike)
        if matrix:
            table = relation("koou/evaluation/agreement_matrix", mean_correlations=means, measures=measures)
        else:
            table = relation(
                "koou/evaluation/agreement",
                mean_correlations=means,
                correlations=each,
                evaluated=run.evaluated,
                measures=measures,
                per_trigger=per_trigger,
            )
        return query.result(table, Layout(figure="agreement"))


def overlap(
    database: Database,
    triggers: Names = None,
    *,
    gold: Gold = None,
    by: Rankings = None,
    top: int = PAPER_TOP,
    verdict: str = DEFAULT_VERDICT,
    min_count: int = STORED_MIN_COUNT,
    where: Expressions = None,
) -> Result:
    """What every two rankings' `top` share, by default CSM's and Yates's (Table 5)."""
    check_tops([top])
    if not gold:
        refuse_unused(overlap, "without --gold", verdict=verdict)
    rankings, tables = _several(parse_rankings(by, ("csm", "yates"))), read_tables(gold)
    measures = tuple(rankings)
    with database.query() as query:
        run = evaluate(query, database.only_corpus(), triggers, tables, rankings, min_count, where, verdict)
        shared = relation(
            "koou/evaluation/overlap",
            judged_ranks=run.judged_ranks(),
            comparisons=relation("koou/evaluation/comparisons", measures=measures),
            evaluated=run.evaluated,
            measures=measures,
            top=top,
            has_gold=bool(tables),
        )
        return query.result(shared)


def judges(
    database: Database,
    triggers: Names = None,
    *,
    gold: Gold,
    disputed: bool = False,
    verdict: str = DEFAULT_VERDICT,
) -> Result:
    """Cohen's κ between every two judges or, with `disputed`, the pairs on which they differ."""
    if not disputed:
        refuse_unused(judges, "on κ, without --disputed", verdict=verdict)
    corpus, tables = database.only_corpus(), required_tables(gold)
    with database.query() as query:
        judged = judge(query, corpus, triggers, tables, verdict)
        wanted = judged.wanted(judged.found.uses())
        kappas = query.result(relation("koou/evaluation/kappa", labels=judged.labels, wanted=wanted))
        if not kappas:
            raise tables[0].source.error(
                None,
                "no pair has the labels of two judges.",
                'Give a --gold for each judge, or name the judges in a column "judge".',
            )
        disputes = relation(
            "koou/evaluation/disputes", labels=judged.labels, verdicts=judged.verdicts, wanted=wanted
        )
        return query.result(disputes) if disputed else kappas


def _several(rankings: dict[str, list[str]]) -> dict[str, list[str]]:
    if len(rankings) < 2:
        raise UsageError("a comparison needs two measures or more.", "Name them, as in --by csm,yates.")
    return rankings
