"""What systems got wrong: errors one by one, their totals, and confusions."""

from typing import Any

from koousql.database import Database, Query
from koousql.db.relations import relation
from koousql.db.templates import literal
from koousql.entities.corpora import Choices, choose, labelled
from koousql.entities.defaults import TOP
from koousql.entities.judging import Judged, against_corpus
from koousql.entities.predictions import Predictions, reading_options
from koousql.errors import UsageError, require_at_least
from koousql.output import Layout
from koousql.result import Result

ERROR_KINDS = ("missed", "spurious", "class", "boundary", "both")

_MOST_CONFUSED_CLASSES = 500


def errors(
    db: Database,
    predictions: Predictions,
    classes: Choices = None,
    *,
    kinds: Choices = None,
    top: int = TOP,
    each: bool = False,
    totals: bool = False,
    **reading: Any,
) -> Result:
    """Errors, the commonest first. `each` lists repeats too. `top` is per system, and 0 means all.

    `totals` counts them by kind instead.
    """
    if totals and (each or top != TOP):
        raise UsageError("the totals count every error.", "Leave out --each and --top.")
    require_at_least(0, top=top)
    chosen_kinds, scope = choose("kind of error", kinds, ERROR_KINDS) or list(ERROR_KINDS), labelled(db)
    with db.query() as query:
        judged = against_corpus(query, scope, predictions, reading_options(**reading))
        chosen = {
            "mistakes": judged.mistakes,
            "systems": judged.systems,
            "classes": choose("class", classes, [*_compared_classes(query, judged), "ALL"]),
            "kinds": chosen_kinds,
        }
        if totals:
            layout = Layout(hide=judged.needless_columns, bar="share")
            return query.result(relation("entities/scores/error_totals", **chosen), layout)
        listing = relation(
            "entities/scores/errors", **chosen, corpus_id=scope.only.corpus_id, each=each, top=top
        )
        offsets = ("gold_start", "gold_stop", "predicted_start", "predicted_stop")
        hidden = (*judged.needless_columns, "document", *offsets)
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
        return query.result(matrix, Layout(hide=judged.needless_columns))


def _compared_classes(query: Query, judged: Judged) -> list[str]:
    return query.values(relation("checks/compared_classes", gold_spans=judged.gold, judged=judged.predicted))
