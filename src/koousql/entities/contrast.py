"""Is one system better than another?"""

from typing import Any

from koousql.database import Database
from koousql.db.relations import Relation, relation
from koousql.entities.corpora import Choices, choose, labelled
from koousql.entities.defaults import SEED, TEST_RESAMPLES, TOP
from koousql.entities.judging import against_corpus
from koousql.entities.predictions import Predictions, name_systems, reading_options
from koousql.entities.resampling import MATCHES, MOST_RESAMPLES, bootstrapped, observed, permuted, tallies_of
from koousql.errors import UsageError, require_at_least, require_between
from koousql.output import Layout
from koousql.result import Result


def contrast(
    db: Database,
    predictions: Predictions,
    classes: Choices = None,
    *,
    mentions: bool = False,
    top: int = TOP,
    match: str = MATCHES[0],
    resamples: int = TEST_RESAMPLES,
    seed: int = SEED,
    **reading: Any,
) -> Result:
    """The second system's F less the first's, with its interval and p, by class and overall.

    `mentions` lists instead where they differ: `top` rows for each system that is right, and 0 means all.
    """
    require_at_least(0, top=top)
    require_between(1, MOST_RESAMPLES, resamples=resamples)
    if len(systems := name_systems(predictions)) != 2:
        raise UsageError(f"a contrast takes two systems, not {len(systems)}.", "Try --predictions A B.")
    if mentions and (match, resamples, seed) != (MATCHES[0], TEST_RESAMPLES, SEED):
        raise UsageError("--mentions lists, and tests nothing.", "Leave out --match, --resamples and --seed.")
    if not mentions and (classes or top != TOP):
        raise UsageError("--class and --top choose among the mentions.", "Add --mentions.")
    (match,), scope, (a, b) = choose("matching", match, MATCHES), labelled(db), systems
    with db.query() as query:
        judged = against_corpus(query, scope, systems, reading_options(**reading))
        differing = relation("entities/contrast/disagreements", judged=judged.predicted, a=a, b=b).kept()
        if mentions:
            listing = relation(
                "entities/contrast/mentions",
                disagreements=differing,
                corpus_id=scope.only.corpus_id,
                classes=scope.choose_classes(classes),
                top=top,
            )
            return query.result(
                listing, Layout(hide=("document", "start_offset", "stop_offset"), after_key=("sentence",))
            )

        def differences(figures: Relation) -> Relation:
            return relation("entities/contrast/differences", figures=figures, a=a, b=b)

        tallies = tallies_of(judged, match)
        sentences = relation("entities/contrast/differing_sentences", disagreements=differing)
        table = relation(
            "entities/contrast/contrast",
            observed=differences(observed(tallies)),
            resampled=differences(bootstrapped(tallies, judged.sentences, resamples, seed)).kept(),
            permuted=differences(permuted(tallies, sentences, resamples, seed, a, b)).kept(),
            disagreements=differing,
            resamples=resamples,
            a=a,
        )
        query.notes.append(f"A is {a}, and B is {b}. --mentions lists where they differ.")
        return query.result(
            table, Layout(keep=("class", "difference", "difference_low", "difference_high", "p"))
        )
