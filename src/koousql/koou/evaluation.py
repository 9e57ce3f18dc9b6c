"""The paper's evaluation (§4 to §6): a pool to judge, and the rankings scored against it."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager

from koousql.errors import UsageError, require_at_least, unknown_choice
from koousql.koou import judging
from koousql.koou.asking import Names, ask
from koousql.koou.gold import GoldTable
from koousql.koou.judging import Gold, Rankings
from koousql.koou.measures import prepare_cells
from koousql.koou.selection import Expressions
from koousql.loading.options import STORED_MIN_COUNT
from koousql.model import counted, listed
from koousql.output import Layout
from koousql.queries.base import Queries, Query
from koousql.result import Result

PAPER_TOP = 500
SCORES = ("precision", "recall", "r_precision", "average_precision", "unjudged", "correct")
_MOST_EXAMPLES = 20
_LARGEST_TOP = 10**9
_UNREACHABLE_NOTED = 5
_POOL = Layout(
    keep=("trigger", "response", "label", "examples"), after_key=["examples"], choices={"label": ["○", "×"]}
)


class EvaluationQueries(Queries):
    """`by` names rankings: measures, combinations such as yates+csm, `profile`, and `paper` for its seven.

    `gold` is a file or several. `verdict` settles a pair on which judges differ: majority, all or any.
    """

    def pool(
        self,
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
        with self._evaluation(triggers, tables, rankings, min_count, where) as query:
            query.step("sheet_rows", "evaluation/sheet_rows", top=top)
            result = query.result(
                "evaluation/pool",
                _POOL,
                examples=examples,
                own_columns=judging.own_columns(tables),
                shows_judge=len(tables) > 1 or any(row.judge for table in tables for row in table.rows),
            )
        blank = result["label"].count(None)
        result.notes.append(
            f"{counted(len(result), 'row')}, {blank:,} to judge."
            if result
            else f"No pair occurs in {min_count} sentences or more. Try a lower --min-count."
        )
        return result

    def precision(
        self,
        triggers: Names = None,
        *,
        gold: Gold,
        by: Rankings = None,
        top: int | Sequence[int] = PAPER_TOP,
        wide: str | None = None,
        verdict: str = "majority",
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
        rankings, tables = judging.parse_rankings(by), judging.read_tables(gold)
        with self._evaluation(triggers, tables, rankings, min_count, where, verdict) as query:
            query.step("scores", "evaluation/scores", tops=tops)
            _note_gaps(query)
            _note_unreachable(query)
            if score:
                return query.result("evaluation/precision_wide", score=score)
            keep = ("trigger", "measure", "top", "precision", "recall", "r_precision", "unjudged")
            return query.result("evaluation/precision", Layout(keep=keep, figure="precision"))

    def unreachable(
        self,
        triggers: Names = None,
        *,
        gold: Gold,
        verdict: str = "majority",
        min_count: int = STORED_MIN_COUNT,
        where: Expressions = None,
    ) -> Result:
        """The correct pairs that no measure ranks at any N, each with the reason."""
        with self._evaluation(triggers, judging.read_tables(gold), {}, min_count, where, verdict) as query:
            query.step("missing", "evaluation/missing")
            result = query.result(
                "evaluation/unreachable", Layout(keep=("trigger", "response", "reason")), limit=None
            )
        if not result:
            result.notes.append("The measures rank every correct pair.")
        return result

    def agreement(
        self,
        triggers: Names = None,
        *,
        gold: Gold = None,
        by: Rankings = None,
        top: int = PAPER_TOP,
        matrix: bool = False,
        per_trigger: bool = False,
        groups: bool = False,
        threshold: float = 0.7,
        verdict: str = "majority",
        min_count: int = STORED_MIN_COUNT,
        where: Expressions = None,
    ) -> Result:
        """Spearman's ρ between measures over the gold's correct pairs, or else the pool of the `top` (Table 4).

        `groups` gives the groups in which every ρ reaches `threshold`.
        """
        _check_tops([top])
        if matrix + per_trigger + groups > 1:
            raise UsageError(
                "--matrix, --per-trigger and --groups are different tables.", "Give one of them."
            )
        if not -1 <= threshold <= 1:
            raise UsageError(f"--threshold must be from -1 to 1, not {threshold}.")
        rankings, tables = _several(judging.parse_rankings(by)), judging.read_tables(gold)
        if others := [name for name, measures in rankings.items() if len(measures) != 1]:
            raise UsageError(f"{others[0]} gives pairs no score to correlate.", "Name single measures.")
        with self._evaluation(
            triggers, tables, {} if tables else rankings, min_count, where, verdict if tables else None
        ) as query:
            query.params.update(
                measures=list(rankings), top=top, threshold=threshold, per_trigger=per_trigger
            )
            query.step("correlations", "evaluation/correlations")
            query.step("mean_correlations", "evaluation/mean_correlations")
            if all(row["rho"] is None for row in query.look_up("corpus/table", table="mean_correlations")):
                query.notes.append("ρ needs two pairs of a trigger that differ. Try a lower --min-count.")
            elif not groups:
                named = [f"{row['group']}: {row['measures']}" for row in query.look_up("evaluation/groups")]
                query.notes.append(f"Groups at ρ ≥ {threshold:g}. {'; '.join(named)}.")
            if groups:
                return query.result("evaluation/groups")
            template = "evaluation/agreement_matrix" if matrix else "evaluation/agreement"
            return query.result(template, Layout(figure="agreement"))

    def overlap(
        self,
        triggers: Names = None,
        *,
        gold: Gold = None,
        by: Rankings = None,
        top: int = PAPER_TOP,
        verdict: str = "majority",
        min_count: int = STORED_MIN_COUNT,
        where: Expressions = None,
    ) -> Result:
        """What every two rankings' `top` share, by default CSM's and Yates's (Table 5)."""
        _check_tops([top])
        rankings, tables = _several(judging.parse_rankings(by, ("csm", "yates"))), judging.read_tables(gold)
        with self._evaluation(
            triggers, tables, rankings, min_count, where, verdict if tables else None
        ) as query:
            return query.result("evaluation/overlap", top=top)

    def judges(
        self, triggers: Names = None, *, gold: Gold, disputed: bool = False, verdict: str = "majority"
    ) -> Result:
        """Cohen's κ between every two judges or, with `disputed`, the pairs on which they differ."""
        corpus, tables = self._only_corpus(), judging.read_tables(gold)
        judging.require_labels(tables)
        with self._query(has_selection=False) as query:
            missing = ask(query, corpus, judging.names_to_ask(triggers, tables), missing_ok=True)
            judging.judge(query, corpus, triggers, tables, missing, verdict)
            kappas = query.result("evaluation/kappa")
            if not kappas:
                raise tables[0].source.error(
                    None,
                    "no pair has the labels of two judges.",
                    'Give a --gold for each judge, or name the judges in a column "judge".',
                )
            return query.result("evaluation/disputes") if disputed else kappas

    @contextmanager
    def _evaluation(
        self,
        triggers: Names,
        tables: Sequence[GoldTable],
        rankings: dict[str, list[str]],
        min_count: int,
        where: Expressions,
        verdict: str | None = None,
    ) -> Iterator[Query]:
        """A query with the tables of `judging`. With a `verdict`, it is about the triggers that have labels."""
        corpus = self._only_corpus()
        if verdict is not None:
            judging.require_labels(tables)
        with self._query(kinds=["adverb"]) as query:
            names = judging.names_to_ask(triggers, tables)
            missing = prepare_cells(query, corpus, names, min_count, where, missing_ok=True)
            judging.judge(
                query, corpus, triggers, tables, missing, "majority" if verdict is None else verdict
            )
            evaluated = judging.choose_triggers(query, needs_labels=verdict is not None)
            if verdict is not None:
                judging.note_disputes(query, verdict)
            if rankings:
                judging.rank(query, corpus, evaluated, rankings, where)
            yield query


def _check_tops(tops: Sequence[int]) -> None:
    require_at_least(0, top=min(tops))
    if max(tops) > _LARGEST_TOP:
        raise UsageError(f"--top must be {_LARGEST_TOP:,} or less.", "0 takes the whole ranking.")


def _several(rankings: dict[str, list[str]]) -> dict[str, list[str]]:
    if len(rankings) < 2:
        raise UsageError("a comparison needs two measures or more.", "Name them, as in --by csm,yates.")
    return rankings


def _note_gaps(query: Query) -> None:
    gaps = query.look_up("evaluation/score_gaps")
    for column, place in (("unjudged", "the top N"), ("unjudged_in_r", "the top R of R-precision")):
        if counts := [f"{row['measure']} {row[column]:,}" for row in gaps if row[column]]:
            query.notes.append(f"Unjudged in {place}, and so not correct: {', '.join(counts)}.")
    if short := [row["measure"] for row in gaps if row["is_short"]]:
        query.notes.append(
            f"Shorter than N for some trigger, yet divided by N: {', '.join(short)}. Try a lower --top."
        )


def _note_unreachable(query: Query) -> None:
    query.step("missing", "evaluation/missing")
    if total := len(query.look_up("corpus/table", table="missing")):
        rest = " (`query unreachable` lists them all)" if total > _UNREACHABLE_NOTED else ""
        query.notes.append(f"No measure can rank {counted(total, 'correct pair')}{rest}:")
        query.notes += [
            f"  {row['file']}, line {row['line']}: {row['trigger']} … {row['response']}: {row['reason']}."
            for row in query.look_up("evaluation/unreachable", limit=_UNREACHABLE_NOTED)
        ]
