"""Which classes will be hard, why, and what their errors cost."""

from collections.abc import Iterator
from pathlib import Path
from weakref import WeakKeyDictionary

from koousql.database import Database, Query
from koousql.db.relations import Relation, relation, rows, union
from koousql.db.store import Connection
from koousql.entities import probe
from koousql.entities.corpora import Labelled, labelled
from koousql.entities.defaults import SEED, WINDOW
from koousql.entities.indices import INDEX_KINDS, evidence, index_table
from koousql.entities.resampling import observed, tallies_of
from koousql.entities.staging import Counts, Text
from koousql.output import Layout
from koousql.progress import Progress
from koousql.result import Result

_FEWEST_MENTIONS = 10

# An open database does not change, and a report asks for the same probe several times.
_last_probe: WeakKeyDictionary[Connection, tuple[object, dict[int, probe.Findings], list[str]]] = (
    WeakKeyDictionary()
)


def difficulty(
    db: Database,
    *,
    train: str | None = None,
    seed: int = SEED,
    language: str = "en",
    progress: Progress | None = None,
) -> Result:
    """Each class's difficulty, from 0 (easy) to 1, with its reason in "en" or "ja". It trains a small tagger."""
    from koousql.output.figures.style import words_in

    scope, words = labelled(db, train), words_in(language, Path(__file__).with_name("reasons.toml"))
    counts = Counts(Text(scope.ids_with_train), INDEX_KINDS, WINDOW)
    known = evidence(counts, scope.ids, scope.train_id)
    indices = index_table(counts, scope.ids, None, known=known, shows_counts=True)
    wording = [{"key": key, "phrase": phrase} for key, phrase in words.items()]
    with db.query() as query:
        query.notes += scope.training_notes()
        by_class = forecast(db, query, scope, seed, progress)
        traits = relation("entities/forecast/traits", forecast=by_class, indices=indices, evidence=known)
        ranked = relation(
            "entities/forecast/difficulty",
            forecast=by_class,
            evidence=known,
            reasons=relation(
                "entities/forecast/reasons", traits=traits, forecast=by_class, fewest=_FEWEST_MENTIONS
            ),
            wording=rows("wording", wording, key="text", phrase="text"),
            separator=words["and"],
        )
        hidden = (*scope.needless_columns, "inside", "context", "examples")
        return query.result(
            ranked, Layout(keep=("class", "difficulty", "reason"), hide=hidden, figure="indices")
        )


def forecast(db: Database, query: Query, scope: Labelled, seed: int, progress: Progress | None) -> Relation:
    """The probe's output is scored as any system's is."""
    if not scope.train:
        query.notes.append(
            f"With no --train, the probe is cross-validated on {probe.FOLDS} parts of each corpus."
        )
    asked = (scope.ids, scope.train_id, seed)
    if _last_probe.get(db.connection, [None])[0] != asked:
        notes: list[str] = []
        trials = list(_trials(query, scope, seed, notes))
        _last_probe[db.connection] = asked, probe.run(trials, seed, progress), notes
    _, found, notes = _last_probe[db.connection]
    query.notes += notes
    results = []
    for corpus_id, findings in found.items():
        judged = findings.judged(corpus_id)
        figures = observed(tallies_of(judged))
        results.append(
            relation(
                "entities/forecast/probe_results",
                figures=figures,
                mistakes=judged.mistakes,
                corpus_id=corpus_id,
            )
        )
    return relation(
        "entities/forecast/forecast",
        probe_results=union(*results),
        sizes=relation("entities/indices/classes", corpus_ids=scope.ids_with_train),
        train=scope.train.corpus if scope.train else None,
    ).kept()


def _trials(query: Query, scope: Labelled, seed: int, notes: list[str]) -> Iterator[probe.Trial]:
    tests = {corpus_id: probe.examples_of(query, corpus_id) for corpus_id in scope.ids}
    if scope.train:
        splits = [(probe.shuffled(probe.examples_of(query, scope.train.corpus_id), seed), tests)]
    else:
        splits = [
            (rest, {corpus_id: part})
            for corpus_id, examples in tests.items()
            for rest, part in probe.folds(probe.shuffled(examples, seed))
        ]
    for examples, parts in splits:
        yield probe.Trial(probe.within_limit(examples, notes), parts)
