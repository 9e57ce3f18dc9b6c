"""Systems' predictions beside the gold, each marked right or wrong."""

import tempfile
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from dataclasses import replace
from operator import itemgetter
from pathlib import Path

from koousql.database import Query
from koousql.db.relations import Relation, relation, rows
from koousql.db.store import Connection
from koousql.entities.alignment import Gold, Placed, align
from koousql.entities.corpora import Labelled
from koousql.entities.predictions import LABELLED_FORMATS, Predictions, name_systems, read_sentences
from koousql.entities.staging import tokens_of
from koousql.errors import InputError, UsageError
from koousql.files.options import PredictionOptions, ReadOptions
from koousql.formats.labelling.choosing import SeveralChoices
from koousql.formats.labelling.labels import labels_in
from koousql.model import PathLike, Paths, Word, counted, listed


class Judged:
    def __init__(self, gold: Relation, predicted: Relation, systems: list[str], sentences: Relation) -> None:
        self.gold, self.systems, self.sentences = gold, systems, sentences
        self.predicted = relation("entities/scores/judged", gold_spans=gold, predicted_spans=predicted).kept()
        self.expected = relation("entities/scores/expected", gold_spans=gold, systems=systems)
        self.mistakes = relation("entities/scores/mistakes", expected=self.expected, judged=self.predicted)
        self.needless_columns = ("system",) if len(systems) == 1 else ()


def stored_sentences(corpus_id: int) -> Relation:
    return relation("entities/scores/gold_sentences", corpus_id=corpus_id)


def stored_gold(corpus_id: int) -> Relation:
    return relation("entities/scores/stored_gold", corpus_id=corpus_id)


@contextmanager
def query_without_corpus() -> Iterator[Query]:
    with tempfile.TemporaryDirectory(prefix="koousql-") as spill, Connection(Path(spill)) as connection:
        yield Query(connection)


def against_corpus(
    query: Query, scope: Labelled, predictions: Predictions, options: PredictionOptions
) -> Judged:
    corpus, labels = scope.only, labels_in(options.labels)
    if stale := [
        name for name in scope.classes[corpus.corpus] if name in labels and name not in labels.values()
    ]:
        raise UsageError(
            f'--labels changes {", ".join(stale)}, which corpus "{corpus.corpus}" still has.',
            "Load the corpus again with the same --labels, so that both sides agree.",
        )
    stored = stored_sentences(corpus.corpus_id)
    sentences = query.result(stored)
    ids = sentences["sentence_id"]

    def words_of(indexes: list[int]) -> dict[int, Sequence[Word]]:
        if corpus.dictionary_version:  # a dictionary's words are not those that the system was given
            return {}
        index_of = {ids[index]: index for index in indexes}
        words = relation("entities/scores/gold_words", tokens=tokens_of(scope.ids), sentence_ids=[*index_of])
        return {
            index_of[row["sentence_id"]]: [
                Word(surface, gap=gap) for surface, gap in zip(row["surfaces"], row["gaps"], strict=True)
            ]
            for row in query.records(words)
        }

    spans = stored_gold(corpus.corpus_id)
    formats = query.values(relation("checks/source_formats", corpus_id=corpus.corpus_id))
    gold = Gold(ids, sentences["text"], words_of)
    return _judge(query, gold, spans, stored, formats, predictions, options)


def against_files(
    query: Query,
    paths: Paths,
    gold_options: ReadOptions,
    predictions: Predictions,
    options: PredictionOptions,
) -> Judged:
    """Scores need no words, so the gold is not loaded."""
    notes: Counter[str] = Counter()
    sentences, formats = read_sentences(listed(paths), gold_options, None, notes)
    query.notes += [f"gold: {note}: {count:,}" for note, count in notes.items()]
    placed = [(index, *mention) for index, sentence in enumerate(sentences) for mention in sentence.mentions]
    if not placed:
        raise InputError("the gold has no entity mentions.", "Check the paths, and --input-format.")
    gold = Gold(
        range(1, len(sentences) + 1),
        [sentence.text for sentence in sentences],
        lambda indexes: {index: sentences[index].words or () for index in indexes},
    )
    spans = given_spans({"gold": _under_ids(gold, placed)}).kept()
    numbered = relation("entities/resampling/sentence_ids", count=len(sentences))
    return _judge(query, gold, spans, numbered, formats, predictions, options)


def _judge(
    query: Query,
    gold: Gold,
    spans: Relation,
    sentences: Relation,
    formats: Iterable[str],
    predictions: Predictions,
    options: PredictionOptions,
) -> Judged:
    usual_format = min((name for name in formats if name in LABELLED_FORMATS), default="bio")
    options, systems, placed = replace(options, gold_texts=gold.texts), name_systems(predictions), {}
    for system, path in systems.items():
        notes: Counter[str] = Counter()
        try:
            placed[system] = _placed(gold, path, options, usual_format, notes)
        except SeveralChoices as doubt:
            # One that repeats the gold is no prediction, unless all do.
            columns = itemgetter("sentence_id", "start_offset", "stop_offset", "class")
            own = set(map(columns, query.records(spans)))
            each = {choice: replace(options, tag_column=choice) for choice in doubt.choices}
            others = [
                choice
                for choice in each
                if set(_placed(gold, path, each[choice], usual_format, Counter())) != own
            ]
            if len(others) > 1:
                raise
            choice, notes = (others or doubt.choices)[-1], Counter()
            query.notes.append(
                f"{system}: read with --prediction-column {choice}, since the rest repeats the gold"
            )
            placed[system] = _placed(gold, path, each[choice], usual_format, notes)
        query.notes += [f"{system}: {note}: {count:,}" for note, count in notes.items() if count]
    judged = Judged(spans, given_spans(placed), list(placed), sentences)
    for row in query.records(relation("checks/odd_predictions", gold_spans=spans, judged=judged.predicted)):
        if row["ignored"]:
            query.notes.append(
                f"{row['system']}: {counted(row['ignored'], 'prediction')} inside OPTIONAL ignored"
            )
        if row["is_the_gold"]:
            # Read again, for the reader to refuse a file that has another place for the system's labels.
            with suppress(SeveralChoices):
                again = replace(options, gave_the_gold=True)
                read_sentences([systems[row["system"]]], again, usual_format, Counter())
            query.notes.append(f"{row['system']}: every mention is the gold's. Is this a system's output?")
        if row["foreign_classes"]:
            query.notes.append(
                f"{row['system']}: classes that the gold lacks (see --labels): {', '.join(row['foreign_classes'])}"
            )
    return judged


def _placed(
    gold: Gold, path: PathLike, options: ReadOptions, usual_format: str, notes: Counter[str]
) -> list[Placed]:
    sentences, _ = read_sentences([path], options, usual_format, notes)
    return _under_ids(gold, align(gold, sentences, str(path), notes))


def _under_ids(gold: Gold, placed: Iterable[Placed]) -> list[Placed]:
    return [(gold.ids[index], start, stop, label) for index, start, stop, label in placed]


def given_spans(by_system: Mapping[str, Sequence[Placed]]) -> Relation:
    records = []
    for system, placed in by_system.items():
        ids, starts, stops, classes = zip(*placed, strict=True) if placed else ((), (), (), ())
        records.append(
            {"system": system, "sentence_ids": ids, "starts": starts, "stops": stops, "classes": classes}
        )
    lists = rows(
        "lists",
        records,
        system="text",
        sentence_ids="bigint[]",
        starts="int[]",
        stops="int[]",
        classes="text[]",
    )
    return relation("entities/scores/given_spans", lists=lists)
