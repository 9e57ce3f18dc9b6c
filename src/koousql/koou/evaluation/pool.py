"""The rankings' top responses, as a sheet to judge."""

from koousql.database import Database
from koousql.db.relations import Relation, relation
from koousql.errors import UsageError
from koousql.koou import counting
from koousql.koou.counting import STORED_MIN_COUNT
from koousql.koou.evaluation.judging import (
    PAPER_TOP,
    Evaluation,
    Gold,
    Rankings,
    check_tops,
    evaluate,
    own_columns,
    parse_rankings,
    read_tables,
)
from koousql.koou.subcorpora import Expressions
from koousql.koou.triggers import Names, used_sentences, vocabulary
from koousql.model import counted
from koousql.output import Layout
from koousql.result import Result

_MOST_EXAMPLES = 20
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
    check_tops([top])
    if not 0 <= examples <= _MOST_EXAMPLES:
        raise UsageError(f"--examples must be from 0 to {_MOST_EXAMPLES}, not {examples}.")
    rankings, tables = parse_rankings(by), read_tables(gold)
    if not triggers and not tables:
        raise UsageError("a pool needs a trigger.", "Name one or more, or give --gold to extend a sheet.")
    with database.query() as query:
        run = evaluate(query, database.only_corpus(), triggers, tables, rankings, min_count, where)
        sheet_rows = relation(
            "koou/evaluation/sheet_rows", gold_rows=run.judged.gold_rows, pooled=run.pooled(top)
        ).kept()
        sheet = relation(
            "koou/evaluation/pool",
            sheet_rows=sheet_rows,
            evaluated=run.evaluated,
            shown=_examples(run, sheet_rows, examples) if examples else None,
            own_columns=tuple(own_columns(tables)),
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


def _examples(run: Evaluation, sheet_rows: Relation, count: int) -> Relation:
    corpus_id, uses = run.judged.found.corpus_id, run.uses()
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
