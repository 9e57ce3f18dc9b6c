"""Labels that contradict each other, or that taggers dispute."""

from typing import Any

from koousql.database import Database
from koousql.db.relations import relation
from koousql.entities import probe
from koousql.entities.corpora import Choices, Labelled, choose, labelled
from koousql.entities.defaults import SEED, TOP
from koousql.entities.judging import against_corpus
from koousql.entities.predictions import Predictions, reading_options
from koousql.entities.staging import Text
from koousql.errors import UsageError, refuse_unused, require_at_least
from koousql.files.options import PredictionOptions
from koousql.output import Layout
from koousql.progress import Progress
from koousql.result import Result

CONFLICT_KINDS = ("classes", "unlabelled", "repeated", "shared")


def conflicts(
    db: Database,
    classes: Choices = None,
    *,
    train: str | None = None,
    kinds: Choices = None,
    top: int = TOP,
    by_class: bool = False,
    suspects: bool = False,
    predictions: Predictions | None = None,
    seed: int = SEED,
    progress: Progress | None = None,
    **reading: Any,
) -> Result:
    """Strings and sentences that are labelled in several ways, or repeated. `top` is per kind.

    `suspects` ranks instead the labels that a cross-validated probe disputes. `predictions` add systems' votes.
    """
    require_at_least(0, top=top)
    scope, options = labelled(db, train), reading_options(**reading)
    if suspects or predictions:
        if kinds or by_class:
            raise UsageError("suspects are one ranking.", "Leave out --kind and --by-class.")
        return _suspects(db, scope, classes, top, predictions, options, seed, progress)
    if by_class:
        refuse_unused(conflicts, "with --by-class, which counts every conflict", kind=kinds or None, top=top)
    if seed != SEED:
        raise UsageError("--seed is the probe's.", "Add --suspects.")
    corpus_id, chosen = scope.only.corpus_id, choose("kind of conflict", kinds, CONFLICT_KINDS)
    if "shared" in chosen and not train:
        raise UsageError("shared sentences need a training set.", "Name its corpus with --train.")
    text = Text([corpus_id], keep_numbers=True)
    uses = relation(
        "entities/conflicts/string_uses",
        spans=text.spans,
        words=text.words,
        phrases=text.phrases,
        matches=text.matches(corpus_id, [corpus_id]),
    ).kept()
    inputs = {
        "string_uses": uses,
        "training_uses": relation(
            "entities/conflicts/training_uses", string_uses=uses, train_id=scope.train_id
        ),
        "labelled_sentences": relation(
            "entities/conflicts/labelled_sentences", corpus_id=corpus_id, train_id=scope.train_id
        ).kept(),
        "classes": scope.choose_classes(classes),
    }
    with db.query() as query:
        if by_class:
            return query.result(relation("entities/conflicts/by_class", **inputs, train_id=scope.train_id))
        found = relation("entities/conflicts/conflicts", **inputs, kinds=chosen or [*CONFLICT_KINDS], top=top)
        result = query.result(found)
    if not result:
        result.notes.append("No conflict was found.")
    return result


def _suspects(
    db: Database,
    scope: Labelled,
    classes: Choices,
    top: int,
    predictions: Predictions | None,
    options: PredictionOptions,
    seed: int,
    progress: Progress | None,
) -> Result:
    corpus_id, chosen = scope.only.corpus_id, scope.choose_classes(classes)
    with db.query() as query:
        systems = against_corpus(query, scope, predictions, options) if predictions else None
        more = probe.shuffled(probe.examples_of(query, scope.train.corpus_id), seed) if scope.train else []
        trials = [
            probe.Trial(probe.within_limit(rest + more, query.notes), {corpus_id: part})
            for rest, part in probe.folds(probe.shuffled(probe.examples_of(query, corpus_id), seed))
        ]
        findings = probe.run(trials, seed, progress, weighs=True)[corpus_id]
        ranked = relation(
            "entities/conflicts/suspects",
            probe_mistakes=findings.judged(corpus_id).mistakes,
            system_mistakes=systems.mistakes if systems else None,
            doubts=findings.doubts(corpus_id),
            corpus_id=corpus_id,
            classes=chosen,
            top=top,
        )
        hidden = ["rank", "document", "gold_start", "gold_stop", "proposed_start", "proposed_stop"]
        return query.result(
            ranked, Layout(hide=hidden if systems else [*hidden, "votes"], after_key=("sentence",))
        )
