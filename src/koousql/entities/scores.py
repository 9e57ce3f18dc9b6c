"""How well systems did."""

from typing import Any

from koousql.database import Database, Query
from koousql.db.relations import Relation, Sql, relation
from koousql.entities.corpora import Labelled, choose, labelled
from koousql.entities.defaults import RESAMPLES, SEED
from koousql.entities.judging import Judged, against_corpus, against_files, query_without_corpus
from koousql.entities.predictions import Predictions, reading_options
from koousql.entities.resampling import MATCHES, MOST_RESAMPLES, bootstrapped, observed, tallies_of
from koousql.entities.staging import Text
from koousql.errors import UsageError, require_between
from koousql.files.options import ReadOptions
from koousql.model import Paths
from koousql.output import Layout
from koousql.result import Result

BREAKDOWNS = ("seen", "length")

_LESSER_INTERVALS = ("precision_low", "precision_high", "recall_low", "recall_high")


def scores(
    db: Database,
    predictions: Predictions,
    *,
    by: str | None = None,
    train: str | None = None,
    match: str = MATCHES[0],
    resamples: int = RESAMPLES,
    seed: int = SEED,
    **reading: Any,
) -> Result:
    """Precision, recall and F per system and class, with intervals. Each file or folder is one system.

    `by` parts the mentions: into those "seen" in `train` and the rest, or by "length".
    `reading` may hold prediction_format, prediction_column, encoding, text_column, labels and strict.
    """
    require_between(0, MOST_RESAMPLES, resamples=resamples)
    (match,), by = choose("matching", match, MATCHES), by and choose("breakdown", by, BREAKDOWNS)[0]
    if (by == "seen") != bool(train):
        raise UsageError("--by seen and --train go together.", "Give both, or neither.")
    if by and match != "strict":
        raise UsageError(
            "a mention and its loose match may fall in different parts.", "Leave out --by or --match."
        )
    scope = labelled(db, train)
    with db.query() as query:
        judged = against_corpus(query, scope, predictions, reading_options(**reading))
        return _scores(query, judged, match, resamples, seed, by, _parts(by, judged, scope) if by else None)


def score(
    gold: Paths,
    predictions: Predictions,
    *,
    input_format: str | None = None,
    tag_column: int | str | None = None,
    match: str = MATCHES[0],
    resamples: int = RESAMPLES,
    seed: int = SEED,
    **reading: Any,
) -> Result:
    """`Corpus.scores` straight from files, with no database. `input_format` and `tag_column` are the gold's."""
    require_between(0, MOST_RESAMPLES, resamples=resamples)
    (match,), options = choose("matching", match, MATCHES), reading_options(**reading)
    shared = {name: value for name, value in reading.items() if not name.startswith("prediction_")}
    gold_options = ReadOptions(format=input_format, tag_column=tag_column, **shared)
    with query_without_corpus() as query:
        return _scores(
            query, against_files(query, gold, gold_options, predictions, options), match, resamples, seed
        )


def _parts(by: str, judged: Judged, scope: Labelled) -> Relation:
    spans = relation("entities/scores/compared_spans", gold_spans=judged.gold, judged=judged.predicted)
    if by == "length":
        return relation(
            "entities/scores/parts_by_length", compared_spans=spans, pieces=Text(scope.ids).pieces
        )
    return relation(
        "entities/scores/parts_by_seen",
        compared_spans=spans,
        corpus_id=scope.only.corpus_id,
        train_id=scope.train_id,
    )


def _scores(
    query: Query,
    judged: Judged,
    match: str,
    resamples: int,
    seed: int,
    by: str | None = None,
    parts: Relation | None = None,
) -> Result:
    tallies, has_mean = tallies_of(judged, match, parts), len(judged.systems) > 1
    table = relation(
        "entities/scores/scores",
        observed=observed(tallies, has_mean=has_mean),
        resampled=bootstrapped(tallies, judged.sentences, resamples, seed, has_mean=has_mean),
        systems=judged.systems,
        breakdown=Sql(by or ""),
        has_halves=match == "partial",
    )
    hidden = [*_LESSER_INTERVALS, *(() if has_mean else ("system", "f1_vs_mean"))]
    return query.result(
        table, Layout(keep=("system", *BREAKDOWNS, "class", "f1", "f1_low", "f1_high"), hide=hidden)
    )
