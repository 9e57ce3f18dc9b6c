"""JSON or Parquet with a record per text: doccano, Label Studio, spaCy, Prodigy, Stockmark and Hugging Face."""

import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import replace
from functools import cached_property
from itertools import islice
from typing import Any

from koousql.files.json_records import JSON_SUFFIXES
from koousql.files.options import PredictionOptions
from koousql.files.source import Sample, Source
from koousql.formats.labelling.annotation import NO_WORD, require_short
from koousql.formats.labelling.fields import (
    LABEL,
    QUOTED,
    START,
    STOP,
    STRING,
    TEXT,
    Fields,
    first,
    is_tags,
    words_of,
)
from koousql.formats.labelling.records import Record, labelled_records, parquet_records
from koousql.formats.labelling.standoff import (
    Span,
    from_utf16,
    locate,
    plausibility,
    seek,
    split_sentences,
    splits_a_pair,
)
from koousql.formats.labelling.tags import PIECE, Tag, TagReader, is_plainly_a_tag
from koousql.model import UNTAGGED, Document, Mention, Sentence, listed
from koousql.text.splitting import LONGEST_SENTENCE

SUFFIXES = JSON_SUFFIXES

_MARKS = (
    r'"(?:entities|ents|spans|labels?|annotations|predictions)"\s*:\s*\[\s*'
    r'(?:\[\s*\d+\s*,\s*\d+\s*,\s*"|\{[^{}]{0,500}"(?:start|start_offset|span|result)"\s*:)'
    r'|"entities"\s*:\s*(?:\{\s*"[A-Z_]+"\s*:\s*\[|\[\s*\{[^{}]{0,500}"label"\s*:)'
    r'|"ner_tags"\s*:|"was_cancelled"\s*:|"(?:\w*tags|\w*labels|ner|gold)"\s*:\s*\[\s*"(?:O"|B-)'
)
_NAME = ("id", "curid")
_SAMPLED_RECORDS = 1_000
_FEWEST_VOTES = 2


def recognises(sample: Sample) -> bool:
    source = sample.source
    if source.suffix == ".parquet":
        record = next(parquet_records(source), {})
        is_labelled = any(
            isinstance(record.get(name), list) for name in ("ner_tags", "ner", "entities", "spans")
        )
        has_tags = any(
            is_tags(each) and all(is_plainly_a_tag(str(tag)) for tag in each) for each in record.values()
        )
        return source.options.is_prediction or is_labelled or (has_tags and words_of(record) is not None)
    return source.suffix in SUFFIXES and (
        source.options.is_prediction or bool(re.search(_MARKS, sample.head))
    )


def read(source: Source) -> Iterator[Document]:
    return _RecordReader(source).documents()


class _RecordReader(TagReader):
    def __init__(self, source: Source) -> None:
        super().__init__(source)
        # Every record of predictions counts, since a system may find its first mention late.
        sampled = islice(self._preview(), None if source.options.is_prediction else _SAMPLED_RECORDS)
        self._fields = Fields(source, (record for _, record in sampled))

    def documents(self) -> Iterator[Document]:
        source, kept = self.source, 0
        self.learn_scheme(
            tag for line, record in self._preview() for tag in self._tags(line, self._labels(line, record))
        )
        for number, (line, record) in enumerate(labelled_records(source), 1):
            if record is None or self._is_unannotated(record):
                source.notes[
                    f"records {'not annotated yet' if record else 'marked as rejected'} and skipped"
                ] += 1
                continue
            metadata = {key: value for key, value in record.items() if isinstance(value, str | int | float)}
            # An array may stand on one line.
            place = f"{source.name}:{number if source.suffix == '.json' else line}"
            name = str(first(metadata, _NAME, str | int, place))
            labels, words, field = self._labels(line, record), words_of(record), self._text_field(record)
            if is_tags(labels) or (words is not None and not labels and not field):
                yield Document(name, [self._tagged(line, words, labels)], metadata, tagset=UNTAGGED)
            else:
                text = str(metadata.pop(field)) if field else self._borrowed_text(line, record, labels, kept)
                yield Document(name, self._sentences(line, text, labels), metadata)
            kept += 1

    def _preview(self) -> Iterator[tuple[int, Record]]:
        """A pass that counts no notes."""
        records = labelled_records(replace(self.source, notes=Counter()))
        return ((line, record) for line, record in records if record is not None)

    def _is_unannotated(self, record: Record) -> bool:
        """A Label Studio task with no annotation, unless the file holds nothing but predictions."""
        is_left = self._fields.has_annotations or (
            record.get("predictions") is None and not self.source.options.is_prediction
        )
        return record.get("annotations", ()) is None and is_left

    def _labels(self, line: int, record: Record) -> Any:
        return record.get(self._fields.of(line, record) or "")

    def _text_field(self, record: Record) -> str | None:
        wanted = [self.source.options.text_column] if self.source.options.text_column in record else TEXT
        return next((key for key in wanted if key and isinstance(record.get(key), str)), None)

    def _borrowed_text(self, line: int, record: Record, labels: Any, nth: int) -> str:
        """A system need not repeat the text. Beside words, its offsets might count either those or characters."""
        options, words = self.source.options, words_of(record)
        if words is not None and not any(isinstance(each, Span) for each in self._given(line, labels)):
            return self.spaced(line, words, [None] * len(words)).text
        if words is None and isinstance(options, PredictionOptions):
            return options.gold_texts[nth] if nth < len(options.gold_texts) else NO_WORD
        raise self.source.error(
            line,
            f"no field holds the text. Its fields: {', '.join(record)[:200]}.",
            "Name it with --text-column.",
        )

    def _tags(self, line: int, labels: Any) -> list[Tag | None]:
        return [self.tag(line, str(tag)) for tag in labels] if is_tags(labels) else []

    def _tagged(self, line: int, words: list[str] | None, labels: Any) -> Sentence:
        tags = self._tags(line, labels)
        if words is None or len(words) != len(tags):
            tags = [tag for tag in tags if tag != PIECE]  # a tag for each piece, beside whole words
        words = [NO_WORD] * len(tags) if words is None else words
        require_short(self.source, line, len(words))
        if not labels and self.source.options.is_prediction:
            tags = [None] * len(words)
        if len(tags) != len(words):
            raise self.source.error(
                line, f"there are {len(words)} words and {len(tags)} tags.", "Give each word a tag."
            )
        return self.spaced(line, words, tags)

    def _sentences(self, line: int, text: str, labels: Any) -> list[Sentence]:
        source = self.source
        if labels is None and not source.options.is_prediction:
            source.notes["records with no list of spans, read as plain text"] += 1
            return list(split_sentences(source, line, text, []))
        given = self._given(line, labels)
        spans = self._in_code_points(text, [each for each in given if isinstance(each, Span)])
        found, absent = seek(text, [each for each in given if not isinstance(each, Span)])
        if found:
            source.notes["mentions given without offsets, found by their text"] += len(found)
        mentions = self.settle(line, text, locate(source, text, spans) + found)
        if len(text) <= LONGEST_SENTENCE:
            sentences = [Sentence(text, None, mentions)]
        else:
            source.notes[f"records of more than {LONGEST_SENTENCE:,} characters split into sentences"] += 1
            sentences = list(split_sentences(source, line, text, mentions))
        for string, label in absent:
            if not source.options.is_prediction:
                raise source.error(
                    line, f'the mention "{string[:40]}" is not in its text.', "Mend or remove it."
                )
            source.notes["mentions that are not in their text, counted as wrong"] += 1
            nowhere = [
                Mention(0, 0, each.label) for each in self.settle(line, NO_WORD, [Mention(0, 1, label)])
            ]
            sentences[:1] = [each._replace(mentions=[*nowhere, *each.mentions]) for each in sentences[:1]]
        return sentences

    def _in_code_points(self, text: str, spans: list[Span]) -> list[Span]:
        if any(span.quoted for span in spans) or (moved := from_utf16(text, spans)) == spans:
            return spans
        counting = "UTF-16 units" if self._counts_utf16 else "code points"
        self.source.notes[
            f"records with characters such as 𠮷 or emoji, their offsets taken as {counting}"
        ] += 1
        return moved if self._counts_utf16 else spans

    @cached_property
    def _counts_utf16(self) -> bool:
        """One tool wrote the whole file, so all its records vote."""
        votes = 0
        for line, record in self._preview():
            if (field := self._text_field(record)) and not is_tags(labels := self._labels(line, record)):
                text = record[field]
                spans = [each for each in self._given(line, labels) if isinstance(each, Span)]
                if splits_a_pair(text, spans):
                    return False
                if (moved := from_utf16(text, spans)) != spans:
                    votes += plausibility(text, moved) - plausibility(text, spans)
        return votes >= _FEWEST_VOTES

    def _given(self, line: int, labels: Any) -> list[Span | tuple[str, str]]:
        """Spans, and (string, class) for mentions that have no offsets."""
        match labels:
            case None:
                return []
            case {"entities": list(inner) | dict(inner)} as outer if len(outer) == 1:
                return self._given(line, inner)
            case dict() if all(isinstance(each, list | str | None) for each in labels.values()) and not any(
                key in labels for key in LABEL
            ):
                labels = [
                    {"text": string, "label": label}
                    for label, strings in labels.items()
                    for string in listed(strings or None)
                ]
        return [
            span
            for each in (labels if isinstance(labels, list) else [None])
            for span in _spans(self.source, line, each)
        ]


def _spans(source: Source, line: int, span: Any) -> list[Span | tuple[str, str]]:
    start = stop = label = quoted = None
    match span:
        case [start, stop, label, *_]:
            pass
        case [str(string), str(name)]:
            return [(string, name)]
        case dict() if not any(key in span for key in (*START, *STOP, "span")):
            if (string := first(span, STRING, str)) and (name := first(span, LABEL, str)):
                return [(string, name)]
        case dict():
            start, stop = (first(span, keys, int | float | str) for keys in (START, STOP))
            label, quoted = first(span, LABEL, str | int | list), first(span, QUOTED, str)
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
