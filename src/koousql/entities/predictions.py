"""From files of predictions to the tables gold_spans and judged."""

import os
import tempfile
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from pathlib import Path
from typing import Any

from koousql.db.catalog import CorpusRecord
from koousql.db.templates import Rows, statement
from koousql.entities.alignment import Gold, Placed, align
from koousql.entities.base import Predictions
from koousql.errors import InputError, UsageError
from koousql.files.discovery import find_sources
from koousql.files.options import ReadOptions
from koousql.files.source import COMPRESSED_SUFFIXES
from koousql.formats import registry
from koousql.formats.labelling.labels import labels_in
from koousql.model import PathLike, Paths, Sentence, Word, counted, listed
from koousql.queries.base import Query
from koousql.text.splitting import clean_sentence

_LABELLED_FORMATS = ("bio", "conllu", "knp", "spans", "inline", "brat")


def judge_against_corpus(
    query: Query, corpus: CorpusRecord, classes: Sequence[str], predictions: Predictions, options: ReadOptions
) -> None:
    labels = labels_in(options.labels)
    if stale := [name for name in classes if name in labels and name not in labels.values()]:
        raise UsageError(
            f'--labels changes {", ".join(stale)}, which corpus "{corpus.corpus}" still has.',
            "Load the corpus again with the same --labels, so that both sides agree.",
        )
    query.params["corpus_id"] = corpus.corpus_id
    query.step("gold_spans", "entities/stored_gold")
    sentences = query.connection.table(statement("entities/gold_sentences", **query.params))
    ids = sentences["sentence_id"].to_pylist()

    def words_of(indexes: list[int]) -> dict[int, Sequence[Word]]:
        if corpus.dictionary_version:  # a dictionary's words are not those that the system was given
            return {}
        index_of = {ids[index]: index for index in indexes}
        return {
            index_of[row["sentence_id"]]: [
                Word(surface, gap=gap) for surface, gap in zip(row["surfaces"], row["gaps"], strict=True)
            ]
            for row in query.look_up("entities/gold_words", sentence_ids=list(index_of))
        }

    sources = query.look_up("corpus/rows_of", table="stored_sources", columns=["format"])
    gold = Gold(ids, sentences["text"].to_pylist(), words_of)
    _judge(query, gold, (source["format"] for source in sources), predictions, options)


def judge_against_files(
    query: Query, paths: Paths, gold_options: ReadOptions, predictions: Predictions, options: ReadOptions
) -> None:
    """Scores need no words, so the gold is not loaded."""
    notes: Counter[str] = Counter()
    sentences, read_formats = _read(listed(paths), gold_options, None, notes)
    query.notes += [f"gold: {note}: {count:,}" for note, count in notes.items()]
    placed = [(index, *mention) for index, sentence in enumerate(sentences) for mention in sentence.mentions]
    if not placed:
        raise InputError("the gold has no entity mentions.", "Check the paths, and --input-format.")
    gold = Gold(
        range(1, len(sentences) + 1),
        [sentence.text for sentence in sentences],
        lambda indexes: {index: sentences[index].words or () for index in indexes},
    )
    query.step("gold_spans", "entities/given_spans", spans=Rows([_columns("gold", gold, placed)]))
    _judge(query, gold, read_formats, predictions, options)


def _judge(
    query: Query, gold: Gold, gold_formats: Iterable[str], predictions: Predictions, options: ReadOptions
) -> None:
    systems = _name_systems(predictions)
    usual_format = min((name for name in gold_formats if name in _LABELLED_FORMATS), default="bio")
    spans = []
    for system, path in systems.items():
        notes: Counter[str] = Counter()
        sentences, _ = _read([path], options, usual_format, notes)
        spans.append(_columns(system, gold, align(gold, sentences, str(path), notes)))
        query.notes += [f"{system}: {note}: {count:,}" for note, count in notes.items()]
    query.params["systems"] = list(systems)
    query.step("predicted_spans", "entities/given_spans", spans=Rows(spans))
    query.step("judged", "entities/judged")
    for row in query.look_up("entities/oddities"):
        if row["ignored"]:
            query.notes.append(
                f"{row['system']}: {counted(row['ignored'], 'prediction')} inside OPTIONAL ignored"
            )
        if row["foreign_classes"]:
            query.notes.append(
                f"{row['system']}: classes that the gold lacks (see --labels): {', '.join(row['foreign_classes'])}"
            )


def _name_systems(predictions: Predictions) -> dict[str, PathLike]:
    """A system is named after its file, or its whole path where names would clash."""
    if isinstance(predictions, Mapping):
        systems = dict(predictions)
    else:
        paths = list({os.path.realpath(path): path for path in listed(predictions)}.values())
        names = [_stem(Path(path)) for path in paths]
        clashing = {"MEAN", ""} | {name for name in names if names.count(name) > 1}
        systems = {
            str(path) if name in clashing else name: path for name, path in zip(names, paths, strict=True)
        }
    if not systems:
        raise UsageError("there are no predictions.", "Name a file for each system with --predictions.")
    if "MEAN" in systems:
        raise UsageError('"MEAN" is the name of the mean over systems.', "Give the system another.")
    return {name.encode(errors="backslashreplace").decode(): path for name, path in systems.items()}


def _stem(path: Path) -> str:
    for suffixes in (
        COMPRESSED_SUFFIXES,
        {suffix for name in registry.FORMATS for suffix in registry.module_of(name).SUFFIXES},
    ):
        if path.suffix.lower() in suffixes:
            path = path.with_suffix("")
    return path.name


def _read(
    paths: Sequence[PathLike], options: ReadOptions, usual_format: str | None, notes: Counter[str]
) -> tuple[list[Sentence], list[str]]:
    """The sentences as a load would store them, and each file's format."""
    sentences: list[Sentence] = []
    read_formats = []
    texts = [Path(path).with_suffix(".txt") if Path(path).suffix == ".ann" else path for path in paths]
    with tempfile.TemporaryDirectory(prefix="koousql-") as spool:
        for source in find_sources(texts, options, registry.is_input, Path(spool), notes):
            format = registry.format_of(source)
            if format not in _LABELLED_FORMATS:
                if options.format or not usual_format:
                    raise source.error(
                        None,
                        f"the format {format} has no entities.",
                        f"Name one of: {', '.join(_LABELLED_FORMATS)}.",
                    )
                format = usual_format
            read_formats.append(format)
            for document in registry.read(source, format):
                cleaned = (clean_sentence(each) for each in document.content if isinstance(each, Sentence))
                sentences += (sentence for sentence in cleaned if sentence.words or sentence.text.strip())
            notes.update(source.notes)
    return sentences, read_formats


def _columns(system: str, gold: Gold, placed: Sequence[Placed]) -> dict[str, Any]:
    indexes, starts, stops, classes = zip(*placed, strict=True) if placed else ((), (), (), ())
    sentence_ids = list(map(gold.ids.__getitem__, indexes))
    return {
        "system": system,
        "sentence_ids": sentence_ids,
        "starts": starts,
        "stops": stops,
        "classes": classes,
    }
