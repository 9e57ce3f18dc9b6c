"""The probe: a quick tagger's predictions for a corpus, from a training set or by cross-validation."""

import random
from bisect import bisect_left
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from itertools import count
from typing import NamedTuple

from koousql.database import Query
from koousql.db.relations import Relation, relation, rows
from koousql.entities.alignment import Placed
from koousql.entities.judging import Judged, given_spans, stored_gold, stored_sentences
from koousql.entities.staging import Text
from koousql.errors import UsageError
from koousql.formats.labelling.tags import Tag, runs_of
from koousql.progress import Phase, Progress

FOLDS = 3
MOST_TRAINING_WORDS = 1_000_000

_BLOCK = 25  # sentences that stay together, since a document repeats its names
_FEWEST_BLOCKS = 30
_MOST_CLASSES = 250  # the time grows with their square


class Example(NamedTuple):
    sentence_id: int
    words: Sequence[str]
    starts: Sequence[int]
    stops: Sequence[int]
    tags: Sequence[str]


class Trial(NamedTuple):
    """One training run, and the sentences of each corpus that it tags."""

    train: Sequence[Example]
    tests: Mapping[int, Sequence[Example]]


@dataclass
class Findings:
    """What the probe made of one corpus."""

    spans: list[Placed] = field(default_factory=list)  # under sentence ids
    disputes: list[dict[str, object]] = field(default_factory=list)

    def judged(self, corpus_id: int) -> Judged:
        return Judged(
            stored_gold(corpus_id), given_spans({"probe": self.spans}), ["probe"], stored_sentences(corpus_id)
        )

    def doubts(self, corpus_id: int) -> Relation:
        texts, text = dict.fromkeys(("word", "gold_class", "probe_class"), "text"), Text([corpus_id])
        disputes = rows(
            "disputes", self.disputes, sentence_id="bigint", start_offset="int", margin="double", **texts
        )
        return relation("entities/conflicts/doubts", disputes=disputes, pieces=text.pieces, spans=text.spans)


def examples_of(query: Query, corpus_id: int) -> list[Example]:
    text = Text([corpus_id])
    sentences = relation(
        "entities/forecast/probe_sentences", pieces=text.pieces, spans=text.spans, corpus_id=corpus_id
    )
    examples = []
    for row in query.records(sentences):
        starts, tags, reach = row["starts"], ["O"] * len(row["words"]), 0
        for start, stop, label in row["mentions"]:
            first, end = bisect_left(starts, start), bisect_left(starts, stop)
            if reach <= first < end:
                tags[first:end], reach = [f"B-{label}", *[f"I-{label}"] * (end - first - 1)], end
        examples.append(Example(row["sentence_id"], row["words"], starts, row["stops"], tags))
    return examples


def shuffled(examples: Sequence[Example], seed: int) -> list[Example]:
    """In blocks, so that any stretch of the result is a fair sample of documents."""
    size = max(1, min(_BLOCK, len(examples) // _FEWEST_BLOCKS))
    blocks = [examples[start : start + size] for start in range(0, len(examples), size)]
    random.Random(seed).shuffle(blocks)
    return [example for block in blocks for example in block]


def folds(examples: list[Example]) -> Iterator[tuple[list[Example], list[Example]]]:
    """Each part to tag, after the rest to train on."""
    for fold in range(FOLDS):
        start, stop = (len(examples) * edge // FOLDS for edge in (fold, fold + 1))
        yield examples[:start] + examples[stop:], examples[start:stop]


def within_limit(examples: Sequence[Example], notes: list[str]) -> Sequence[Example]:
    words = 0
    for taken, example in enumerate(examples):
        if (words := words + len(example.words)) > MOST_TRAINING_WORDS:
            if (note := f"The probe trained on a sample of {MOST_TRAINING_WORDS:,} words.") not in notes:
                notes.append(note)
            return examples[:taken]
    return examples


def run(
    trials: Sequence[Trial], seed: int, progress: Progress | None, *, weighs: bool = False
) -> dict[int, Findings]:
    """By corpus. With `weighs`, each word whose tag the probe disputes gets a margin."""
    from koousql.entities.tagger import PASSES, Tagger

    for trial in trials:
        if len({tag for example in trial.train for tag in example.tags if tag[0] == "B"}) > _MOST_CLASSES:
            raise UsageError(
                f"the probe learns {_MOST_CLASSES} classes at most.", "Merge some with `load --labels`."
            )
    sizes = [sum(len(example.words) for example in trial.train) for trial in trials]
    phase, found = Phase("training the probe", sum(sizes), unit=""), dict[int, Findings]()

    def reporter(nth: int) -> Callable[[], None]:
        passes = (sum(sizes[:nth]) + sizes[nth] * done / PASSES for done in count())
        return lambda: progress(phase, next(passes) / max(phase.size, 1)) if progress else None

    for nth, trial in enumerate(trials):
        (report := reporter(nth))()
        tagger = Tagger([(example.words, example.tags) for example in trial.train], seed, report)
        for corpus_id, examples in trial.tests.items():
            findings = found.setdefault(corpus_id, Findings())
            for sentence_id, words, starts, stops, gold in examples:
                tags = tagger.tags(words)
                for first, last in runs_of([None if tag == "O" else Tag(tag[0], tag[2:]) for tag in tags]):
                    findings.spans.append((sentence_id, starts[first], stops[last], tags[first][2:]))
                findings.disputes += (
                    {
                        "sentence_id": sentence_id,
                        "start_offset": starts[at],
                        "word": words[at],
                        "gold_class": gold[at][2:],
                        "probe_class": tags[at][2:],
                        "margin": tagger.margin(at, tags[at], gold[at]),
                    }
                    for at in range(len(tags) if weighs else 0)
                    if tags[at] != gold[at]
                )
    return found
