"""The paper's evaluation (§4 to §6): a pool to judge, and the rankings scored against it.

`by` names rankings: measures, combinations such as yates+csm, `profile`, and `paper` for its seven.
`gold` is a file or several. `verdict` settles a pair on which judges differ: majority, all or any.
"""

from collections.abc import Sequence

from koousql.database import Database, Query
from koousql.db.relations import Relation, Sql, relation
from koousql.errors import UsageError, refuse_unused, require_at_least, unknown_choice
from koousql.koou import counting, judging
from koousql.koou.counting import STORED_MIN_COUNT
from koousql.koou.judging import DEFAULT_VERDICT, Evaluation, Gold, Rankings, evaluate
from koousql.koou.subcorpora import Expressions
from koousql.koou.triggers import Names, used_sentences, vocabulary
from koousql.model import counted, listed
from koousql.output import Layout
from koousql.result import Result

PAPER_TOP = 500
SCORES = ("precision", "recall", "r_precision", "average_precision", "unjudged", "correct")
_MOST_EXAMPLES = 20
_LARGEST_TOP = 10**9
_UNREACHABLE_NOTED = 5
_POOL = Layout(
    keep=("trigger", "response", "label", "examples"), after_key=["examples"], choices={"label": ["○", "×"]}
)


def pool(
    database: Database,
    triggers: Names = None,
    *,
    gold: Gold = None,
    by: Rankings = None,
    top: int = PAPER_TOP,
    examples: int = 2,
    min_count: int = STORED_MIN_COUNT,
    where: Expressions = None,
) -> Result:
    """The union of the rankings' `top` as a sheet to judge. Every row of `gold` is kept, with its label."""
    _check_tops([top])
    if not 0 <= examples <= _MOST_EXAMPLES:
        raise UsageError(f"--examples must be from 0 to {_MOST_EXAMPLES}, not {examples}.")
    rankings, tables = judging.parse_rankings(by), judging.read_tables(gold)
    if not triggers and not tables:
        raise UsageError("a pool needs a trigger.", "Name one or more, or give --gold to extend a sheet.")
    with database.query() as query:
        run = evaluate(query, database.only_corpus(), triggers, tables, rankings, min_count, where)
        sheet_rows = relation(
            "koou/evaluation/sheet_rows", gold_rows=run.judged.gold_rows, pooled=_pooled(run, top)
        ).kept()
        sheet = relation(
            "koou/evaluation/pool",
            sheet_rows=sheet_rows,
            evaluated=run.evaluated,
            shown=_examples(run, sheet_rows, examples) if examples else None,
            own_columns=tuple(judging.own_columns(tables)),
            shows_judge=len(tables) > 1 or any(row.judge for table in tables for row in table.rows),
        )
        result = query.result(sheet, _POOL)
    blank = result["label"].count(None)
    result.notes.append(
        f"{counted(len(result), 'row')}, {blank:,} to judge."
        if result
        else f"No pair occurs in {min_count} sentences or more. Try a lower --min-count."
    )
    return result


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
    _check_tops(tops)
    score = wide and wide.lower().replace("-", "_")
    if score and score not in SCORES:
        raise unknown_choice("score", score, SCORES)
    rankings, tables = judging.parse_rankings(by), judging.required_tables(gold)
    measures = tuple(rankings)
    with database.query() as query:
        run = evaluate(query, database.only_corpus(), triggers, tables, rankings, min_count, where, verdict)
        scores = relation(
            "koou/evaluation/scores",
            judged=_judged_ranks(run).materialized(),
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
    tables = judging.required_tables(gold)
    with database.query() as query:
        run = evaluate(query, database.only_corpus(), triggers, tables, {}, min_count, where, verdict)
        reasons = _reasons(run, _missing(run), min_count)
        result = query.result(reasons, Layout(keep=("trigger", "response", "reason")))
    if not result:
        result.notes.append("The measures rank every correct pair.")
    return result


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
    _check_tops([top])
    if matrix + per_trigger + groups > 1:
        raise UsageError("--matrix, --per-trigger and --groups are different tables.", "Give one of them.")
    if gold:
        refuse_unused(agreement, "with --gold, whose correct pairs are compared", top=top)
    else:
        refuse_unused(agreement, "without --gold", verdict=verdict)
    if not -1 <= threshold <= 1:
        raise UsageError(f"--threshold must be from -1 to 1, not {threshold}.")
    rankings, tables = _several(judging.parse_rankings(by)), judging.read_tables(gold)
    if others := [name for name, measures in rankings.items() if len(measures) != 1]:
        raise UsageError(f"{others[0]} gives pairs no score to correlate.", "Name single measures.")
    measures = tuple(rankings)
    with database.query() as query:
        run = evaluate(query, database.only_corpus(), triggers, tables, rankings, min_count, where, verdict)
        compared = (
            relation("koou/evaluation/correct_pairs", verdicts=run.judged.verdicts)
            if tables
            else _pooled(run, top)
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
    _check_tops([top])
    if not gold:
        refuse_unused(overlap, "without --gold", verdict=verdict)
    rankings, tables = _several(judging.parse_rankings(by, ("csm", "yates"))), judging.read_tables(gold)
    measures = tuple(rankings)
    with database.query() as query:
        run = evaluate(query, database.only_corpus(), triggers, tables, rankings, min_count, where, verdict)
        shared = relation(
            "koou/evaluation/overlap",
            judged_ranks=_judged_ranks(run),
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
    corpus, tables = database.only_corpus(), judging.required_tables(gold)
    with database.query() as query:
        judged = judging.judge(query, corpus, triggers, tables, verdict)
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


def _pooled(run: Evaluation, top: int) -> Relation:
    return relation("koou/evaluation/pooled", rankings=run.rankings, evaluated=run.evaluated, top=top)


def _judged_ranks(run: Evaluation) -> Relation:
    return relation(
        "koou/evaluation/judged_ranks",
        rankings=run.rankings,
        evaluated=run.evaluated,
        verdicts=run.judged.verdicts,
    )


def _uses(run: Evaluation) -> Relation:
    corpus_id = run.judged.found.corpus_id
    return relation("koou/evaluation/uses", corpus_id=corpus_id, uses=run.pairs.uses, evaluated=run.evaluated)


def _examples(run: Evaluation, sheet_rows: Relation, count: int) -> Relation:
    corpus_id, uses = run.judged.found.corpus_id, _uses(run)
    words, sentences = vocabulary(corpus_id), used_sentences(corpus_id, uses).materialized()
    occurrences = relation(
        "koou/evaluation/occurrences",
        sheet_rows=sheet_rows,
        cells=run.cells,
        evaluated=run.evaluated,
        vocabulary=words,
        first_uses=counting.first_uses(uses).materialized(),
        windows=counting.windows(sentences, words),
        linked=run.linked,
    )
    return relation(
        "koou/evaluation/examples",
        occurrences=occurrences,
        sentences=sentences,
        vocabulary=words,
        evaluated=run.evaluated,
        examples=count,
    )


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
        evaluated_uses=counting.first_uses(_uses(run)).materialized(),
        gold_rows=run.judged.gold_rows,
        min_count=min_count,
        limit=limit,
        is_subcorpus=run.pairs.is_subcorpus,
    )


def _check_tops(tops: Sequence[int]) -> None:
    require_at_least(0, top=min(tops))
    if max(tops) > _LARGEST_TOP:
        raise UsageError(f"--top must be {_LARGEST_TOP:,} or less.", "0 takes the whole ranking.")


def _several(rankings: dict[str, list[str]]) -> dict[str, list[str]]:
    if len(rankings) < 2:
        raise UsageError("a comparison needs two measures or more.", "Name them, as in --by csm,yates.")
    return rankings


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
