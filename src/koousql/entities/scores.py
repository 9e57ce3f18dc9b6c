"""How well systems did: scores, errors and confusions."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from typing import Any

from koousql.entities.base import (
    Choices,
    EntityQueries,
    Predictions,
    choose,
    query_without_corpus,
)
from koousql.errors import UsageError, require_at_least
from koousql.files.options import ReadOptions
from koousql.model import Paths
from koousql.output import Layout
from koousql.queries.base import Query
from koousql.result import Result

ERROR_KINDS = ("missed", "spurious", "class", "boundary", "both")

_MOST_CONFUSED_CLASSES = 500


class ScoreQueries(EntityQueries):
    """`reading` says how predictions are read: format, encoding, labels, tag_column, text_column, strict."""

    def scores(self, predictions: Predictions, **reading: Any) -> Result:
        """Precision, recall and F per system and class. Each file or folder is one system."""
        with self._judged(predictions, reading) as query:
            return _scores(query)

    def errors(
        self,
        predictions: Predictions,
        classes: Choices = None,
        *,
        kinds: Choices = None,
        top: int = 20,
        each: bool = False,
        **reading: Any,
    ) -> Result:
        """Errors, the commonest first. `each` lists repeats too. `top` is per system, and 0 means all."""
        require_at_least(0, top=top)
        error_kinds = choose("kind of error", kinds, ERROR_KINDS) or list(ERROR_KINDS)
        with self._judged(predictions, reading) as query:
            offsets = ("gold_start", "gold_stop", "predicted_start", "predicted_stop")
            return query.result(
                "entities/errors",
                Layout(hide=(*_needless(query, "system"), "document", *offsets), after_key=("sentence",)),
                classes=choose("class", classes, [*_compared_classes(query), "ALL"]),
                error_kinds=error_kinds,
                each=each,
                top=top,
            )

    def confusion(self, predictions: Predictions, **reading: Any) -> Result:
        """A row per gold class and a column per predicted one. O stands for no mention with that span."""
        with self._judged(predictions, reading) as query:
            columns = [*_compared_classes(query), "O"]
            if len(columns) - 1 > _MOST_CONFUSED_CLASSES:
                raise UsageError(
                    f"a matrix holds {_MOST_CONFUSED_CLASSES} classes at most.", "Merge some with --labels."
                )
            values = {f"class_{number}": name for number, name in enumerate(columns, 1)}
            return query.result(
                "entities/confusion", Layout(hide=_needless(query, "system")), columns=columns, **values
            )

    @contextmanager
    def _judged(self, predictions: Predictions, reading: dict[str, Any]) -> Iterator[Query]:
        from koousql.entities.predictions import judge_against_corpus

        corpus = self._only_labelled()
        with self._query() as query:
            judge_against_corpus(
                query, corpus, self._classes[corpus.corpus_id], predictions, ReadOptions(**reading)
            )
            yield query


def score(
    gold: Paths,
    predictions: Predictions,
    *,
    gold_format: str | None = None,
    gold_tag_column: int | None = None,
    **reading: Any,
) -> Result:
    """`Corpus.scores` straight from files, with no database. The other options apply to both sides."""
    from koousql.entities.predictions import judge_against_files

    options = ReadOptions(**reading)
    gold_options = replace(options, format=gold_format, tag_column=gold_tag_column)
    with query_without_corpus() as query:
        judge_against_files(query, gold, gold_options, predictions, options)
        return _scores(query)


def _scores(query: Query) -> Result:
    layout = Layout(keep=("system", "class", "f1"), hide=_needless(query, "system", "f1_vs_mean"))
    return query.result("entities/scores", layout)


def _compared_classes(query: Query) -> list[str]:
    return [row["class"] for row in query.look_up("entities/compared_classes")]


def _needless(query: Query, *columns: str) -> tuple[str, ...]:
    """Columns that only several systems need."""
    return columns if len(query.params["systems"]) == 1 else ()
