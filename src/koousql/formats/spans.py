"""JSON with a record per text: doccano, Label Studio, spaCy, Prodigy, Stockmark and Hugging Face."""

import re
from collections.abc import Iterator, Sequence
from typing import Any

from koousql.files.json_records import JSON_SUFFIXES, json_records
from koousql.files.source import Sample, Source
from koousql.formats.labelling.annotation import checked_word, is_japanese, require_short, text_of
from koousql.formats.labelling.standoff import Span, locate, split_sentences
from koousql.formats.labelling.tags import Tag, TagReader
from koousql.model import UNTAGGED, Document, Sentence, Word
from koousql.text.splitting import LONGEST_SENTENCE

SUFFIXES = JSON_SUFFIXES

Record = dict[str, Any]

_MARKS = (
    r'"(?:entities|ents|spans|labels?|annotations)"\s*:\s*\[\s*'
    r'(?:\[\s*\d+\s*,\s*\d+\s*,\s*"|\{[^{}]{0,500}"(?:start|start_offset|span)"\s*:)'
    r'|"ner_tags"\s*:|"was_cancelled"\s*:|"(?:tags|labels|ner)"\s*:\s*\[\s*"(?:O"|B-)'
)
# What the tools call each thing.
_TEXT = ("text", "data", "content", "sentence")
_SPANS = ("entities", "ents", "spans", "label", "labels", "annotations", "ner")
_WORDS = ("tokens", "words")
_TAGS = ("ner_tags", "tags", "labels", "ner")
_START = ("start", "start_offset", "begin")
_STOP = ("end", "end_offset")
_LABEL = ("label", "labels", "type", "entity_group", "class")
_QUOTED = ("name", "text")
_NAME = ("id", "curid")


def recognises(sample: Sample) -> bool:
    return sample.source.suffix in SUFFIXES and bool(re.search(_MARKS, sample.head))


def read(source: Source) -> Iterator[Document]:
    reader = TagReader(source)
    reader.learn_scheme(
        tag
        for line, record in json_records(source)
        if _is_tagged(record)
        for tag in _tags(reader, line, record)
    )
    for number, (line, written) in enumerate(json_records(source), 1):
        record = _plain_record(source, line, written)
        if record is None:
            continue
        metadata = {key: value for key, value in record.items() if isinstance(value, str | int | float)}
        # An array may stand on one line.
        place = number if source.suffix == ".json" else line
        name = str(_first(metadata, _NAME, str | int, f"{source.name}:{place}"))
        if _is_tagged(record):
            yield Document(name, [_tagged_sentence(reader, line, record)], metadata, tagset=UNTAGGED)
        else:
            text = metadata.pop(_text_field(source, line, record))
            yield Document(name, _sentences(reader, line, str(text), record), metadata)


def _first(record: Record, keys: Sequence[str], kind: Any, default: Any = None) -> Any:
    return next((record[key] for key in keys if isinstance(record.get(key), kind)), default)


def _plain_record(source: Source, line: int, record: Any) -> Record | None:
    """The record with its text and spans at the top, or None if it is not to be used."""
    match record:
        case [str(text), dict(rest)]:
            return {**rest, "text": text}
        case {"answer": "reject" | "ignore"} | {"was_cancelled": True}:
            source.notes["records marked as rejected and skipped"] += 1
            return None
        case {"data": dict()}:
            return _label_studio_task(source, line, record)
        case dict():
            return record
    raise source.error(line, "the record is not an object.", 'Write it as {"text": ..., "entities": [...]}.')


def _label_studio_task(source: Source, line: int, task: Record) -> Record | None:
    attempts = task.get("annotations") or task.get("completions") or task.get("predictions") or []
    if not isinstance(attempts, list) or not all(
        isinstance(attempt, dict) and isinstance(attempt.get("result"), list) for attempt in attempts
    ):
        raise source.error(line, 'an annotation has no list "result".', "Export the project as JSON again.")
    kept = [attempt for attempt in attempts if not attempt.get("was_cancelled")]
    if not kept:
        source.notes[f"records {'marked as rejected' if attempts else 'not annotated yet'} and skipped"] += 1
        return None
    if len(kept) > 1:
        source.notes["records annotated several times, read by the ground truth or else the last"] += 1
    chosen = next((attempt for attempt in kept if attempt.get("ground_truth")), kept[-1])
    values = [result.get("value") for result in chosen["result"] if isinstance(result, dict)]
    spans = [value for value in values if isinstance(value, dict) and "labels" in value]
    if others := len(chosen["result"]) - len(spans):
        source.notes["relations, choices and other results skipped"] += others
    texts = [value for value in task["data"].values() if isinstance(value, str)]
    only_text = {"text": texts[0]} if len(texts) == 1 else {}
    return {"id": task.get("id"), **(only_text or task["data"]), "entities": spans}


def _text_field(source: Source, line: int, record: Record) -> str:
    wanted = [source.options.text_column] if source.options.text_column in record else _TEXT
    for key in wanted:
        if key and isinstance(record.get(key), str):
            return key
    raise source.error(
        line,
        f"no field holds the text. Its fields: {', '.join(record)[:200]}.",
        "Name it with --text-column.",
    )


def _sentences(reader: TagReader, line: int, text: str, record: Record) -> list[Sentence]:
    source = reader.source
    lists = [record[key] for key in _SPANS if isinstance(record.get(key), list)]
    # A list of plain strings holds the classes of the whole text.
    lists = [each for each in lists if not each or not isinstance(each[0], str)]
    if not lists:
        source.notes["records with no list of spans, read as plain text"] += 1
        return list(split_sentences(source, line, text, []))
    written: list[Any] = next(filter(None, lists), [])
    spans = [span for each in written for span in _spans(source, line, each)]
    mentions = reader.settle(line, text, locate(source, text, spans))
    if len(text) <= LONGEST_SENTENCE:
        return [Sentence(text, None, mentions)]
    source.notes[f"records of more than {LONGEST_SENTENCE:,} characters split into sentences"] += 1
    return list(split_sentences(source, line, text, mentions))


def _spans(source: Source, line: int, span: Any) -> list[Span]:
    start = stop = label = quoted = None
    match span:
        case [start, stop, label, *_]:
            pass
        case dict():
            start, stop = (_first(span, keys, int | float | str) for keys in (_START, _STOP))
            label, quoted = _first(span, _LABEL, str | int | list), _first(span, _QUOTED, str)
            if isinstance(span.get("span"), list) and len(span["span"]) == 2:
                start, stop = span["span"]
    labels = label if isinstance(label, list) else [label]
    start, stop = _whole_number(start), _whole_number(stop)
    if start is None or stop is None or not labels or not all(type(each) in (str, int) for each in labels):
        raise source.error(
            line,
            "a span lacks its start, end or label.",
            'Write it as [0, 2, "PERSON"] or {"start": 0, "end": 2, "label": "PERSON"}.',
        )
    return [Span(line, start, stop, str(each), quoted) for each in labels]


def _whole_number(value: Any) -> int | None:
    text = str(value).removesuffix(".0") if isinstance(value, int | float | str) else ""
    return int(text) if len(text) < 12 and text.removeprefix("-").isdecimal() else None


def _is_tagged(record: Any) -> bool:
    """Whether it has Hugging Face's two lists, of words and of tags."""
    if not isinstance(record, dict):
        return False
    words, tags = _first(record, _WORDS, list), _first(record, _TAGS, list)
    if words is None or tags is None or (words and not tags and "text" in record):
        return False
    return all(isinstance(word, str) for word in words) and all(isinstance(tag, str | int) for tag in tags)


def _tags(reader: TagReader, line: int, record: Record) -> list[Tag | None]:
    return [reader.tag(line, str(tag)) for tag in _first(record, _TAGS, list)]


def _tagged_sentence(reader: TagReader, line: int, record: Record) -> Sentence:
    source, surfaces = reader.source, _first(record, _WORDS, list)
    require_short(source, line, len(surfaces))
    tags = _tags(reader, line, record)
    if len(tags) != len(surfaces):
        raise source.error(
            line, f"there are {len(surfaces)} words and {len(tags)} tags.", "Give each word a tag."
        )
    gap = 0 if any(map(is_japanese, surfaces)) else 1
    words = [
        checked_word(source, line, Word(surface, gap=gap if position else 0))
        for position, surface in enumerate(surfaces)
    ]
    return reader.sentence(line, text_of(words), words, tags)
