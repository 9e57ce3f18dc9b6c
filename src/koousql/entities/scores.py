"""How well systems did: scores, errors and confusions."""

from typing import Any

from koousql.database import Database, Query
from koousql.db.relations import Relation, relation
from koousql.db.templates import literal
from koousql.entities.corpora import Choices, choose, labelled
from koousql.entities.defaults import TOP
from koousql.entities.judging import Judged, against_corpus, against_files, query_without_corpus
from koousql.entities.predictions import Predictions, reading_options
from koousql.errors import UsageError, require_at_least
from koousql.files.options import ReadOptions
from koousql.model import Paths
from koousql.output import Layout
from koousql.result import Result

ERROR_KINDS = ("missed", "spurious", "class", "boundary", "both")

_MOST_CONFUSED_CLASSES = 500


def scores(db: Database, predictions: Predictions, **reading: Any) -> Result:
    """Precision, recall and F per system and class. Each file or folder is one system.

    `reading` may hold prediction_format, prediction_column, encoding, text_column, labels and strict.
    """
    with db.query() as query:
        return _scores(query, against_corpus(query, labelled(db), predictions, reading_options(**reading)))


def score(
    gold: Paths,
    predictions: Predictions,
    *,
    input_format: str | None = None,
    tag_column: int | str | None = None,
    **reading: Any,
) -> Result:
    """`Corpus.scores` straight from files, with no database. The other options apply to both sides."""
    options = reading_options(**reading)
    shared = {name: value for name, value in reading.items() if not name.startswith("prediction_")}
    gold_options = ReadOptions(format=input_format, tag_column=tag_column, **shared)
    with query_without_corpus() as query:
        return _scores(query, against_files(query, gold, gold_options, predictions, options))


def errors(
    db: Database,
    predictions: Predictions,
    classes: Choices = None,
    *,
    kinds: Choices = None,
    top: int = TOP,
    each: bool = False,
    **reading: Any,
) -> Result:
    """Errors, the commonest first. `each` lists repeats too. `top` is per system, and 0 means all."""
    require_at_least(0, top=top)
    chosen_kinds, scope = choose("kind of error", kinds, ERROR_KINDS) or list(ERROR_KINDS), labelled(db)
    with db.query() as query:
        judged = against_corpus(query, scope, predictions, reading_options(**reading))
        listing = relation(
            "entities/scores/errors",
            mistakes=relation("entities/scores/mistakes", expected=judged.expected, judged=judged.predicted),
            corpus_id=scope.only.corpus_id,
            systems=judged.systems,
            classes=choose("class", classes, [*_compared_classes(query, judged), "ALL"]),
            kinds=chosen_kinds,
            each=each,
            top=top,
        )
        offsets = ("gold_start", "gold_stop", "predicted_start", "predicted_stop")
        hidden = (*_needless(judged, "system"), "document", *offsets)
        return query.result(listing, Layout(hide=hidden, after_key=("sentence",)))


def confusion(db: Database, predictions: Predictions, **reading: Any) -> Result:
    """A row per gold class and a column per predicted one. O stands for no mention with that span."""
    with db.query() as query:
        judged = against_corpus(query, labelled(db), predictions, reading_options(**reading))
        if len(classes := _compared_classes(query, judged)) > _MOST_CONFUSED_CLASSES:
            raise UsageError(
                f"a matrix holds {_MOST_CONFUSED_CLASSES} classes at most.", "Merge some with --labels."
            )
        matrix = relation(
            "entities/scores/confusion",
            expected=judged.expected,
            judged=judged.predicted,
            systems=judged.systems,
            columns={name: literal(name) for name in (*classes, "O")},
        )
        return query.result(matrix, Layout(hide=_needless(judged, "system")))


def score_table(judged: Judged) -> Relation:
    return relation(
        "entities/scores/scores", gold_spans=judged.gold, judged=judged.predicted, systems=judged.systems
    )


def _scores(query: Query, judged: Judged) -> Result:
    layout = Layout(keep=("system", "class", "f1"), hide=_needless(judged, "system", "f1_vs_mean"))
    return query.result(score_table(judged), layout)


def _compared_classes(query: Query, judged: Judged) -> list[str]:
    classes = relation("checks/compared_classes", gold_spans=judged.gold, judged=judged.predicted)
    return [row["class"] for row in query.records(classes)]


def _needless(judged: Judged, *columns: str) -> tuple[str, ...]:
    """Columns that only several systems need."""
    return columns if len(judged.systems) == 1 else ()
