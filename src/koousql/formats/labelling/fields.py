"""Which field of a record holds its labels, whatever its tool calls things."""

import re
from collections.abc import Iterable, Sequence
from typing import Any

from koousql.files.source import Source
from koousql.formats.labelling.choosing import by_name, is_predicted, option_for, refuse_passed_over, several
from koousql.formats.labelling.labels import labels_in
from koousql.formats.labelling.records import Record
from koousql.formats.labelling.tags import is_plainly_a_tag

TEXT = ("text", "data", "content", "sentence")
WORDS = ("tokens", "words")
START = ("start", "start_offset", "begin")
STOP = ("end", "end_offset")
LABEL = ("label", "labels", "type", "entity_group", "entity_type", "class")
QUOTED = ("name", "text")
STRING = (*QUOTED, "entity", "mention", "word")  # of a mention with no offsets

_SPANS = ("entities", "ents", "spans", "label", "labels", "annotations", "ner")
_TAGS = ("ner_tags", "tags", "labels", "ner")
_PREDICTIONS = ("predictions", "prediction", "predicted", "preds", "pred", "output")
_NOT_ENTITIES = re.compile(
    r"(?i)(?:^|_)(?:[ux]?pos|chunks?|deps?|heads?|ids|mask|relations|comments|meta(?:data)?)(?:_|$)"
)


def first(record: Record, keys: Sequence[str], kind: Any, default: Any = None) -> Any:
    return next((record[key] for key in keys if isinstance(record.get(key), kind)), default)


def words_of(record: Record) -> list[str] | None:
    words = first(record, WORDS, list)
    return words if words is not None and all(isinstance(word, str) for word in words) else None


def is_tags(value: Any) -> bool:
    return isinstance(value, list) and bool(value) and all(type(tag) in (str, int) for tag in value)


class Fields:
    """Learns from a file's first records whether it keeps gold and predictions side by side."""

    def __init__(self, source: Source, records: Iterable[Record]) -> None:
        self.source = source
        self.named = None if source.options.tag_column is None else str(source.options.tag_column)
        self._labels = labels_in(source.options.labels)
        names: dict[str, None] = {}
        given: set[str] = set()
        self._filled: dict[str, None] = {}
        self._empty: set[str] = set()
        unread: set[str] = set()
        for record in records:
            names |= dict.fromkeys(record)
            given.update(name for name, value in record.items() if value not in (None, ""))
            self._filled |= dict.fromkeys(self._holding_labels(record))
            unread.update(name for name, value in record.items() if value and isinstance(value, list | dict))
            self._empty.update(name for name, value in record.items() if value in ([], {}))
        self.has_annotations = "annotations" in given
        shown = f"Its fields: {', '.join(names)[:200]}."
        if self.named and names and self.named not in names:
            raise source.error(
                None, f'there is no field "{self.named}". {shown}', f"Mend {option_for(source)}."
            )
        if source.options.is_prediction and not self.named:
            self.named = self._predicted(names, given)
            # A system that found nothing has a field of a known name, or no other that might hold what it found.
            found_nothing = self._empty & {*_SPANS, *_TAGS} or (self._empty and unread <= {*WORDS})
            if names and not (self.named or self._filled or found_nothing):
                raise source.error(
                    None, f"no field holds tags or spans. {shown}", "Name it with --prediction-column."
                )
            if not self.named:
                unfilled = (unread | self._empty | (names.keys() - given)) - {*self._filled, *WORDS}
                others = [name for name in sorted(unfilled) if not _NOT_ENTITIES.search(name)]
                refuse_passed_over(source, f"the field {', '.join(self._filled)}", others)

    def of(self, line: int, record: Record) -> str | None:
        if self.named:
            return self.named
        found = self._holding_labels(record)
        if not self.source.options.is_prediction:
            # The gold of a record with no mention is not its predictions.
            if self.has_annotations or not all(map(is_predicted, self._filled)) or _has_gold_field(record):
                found = [name for name in found if not is_predicted(name)]
            found = [name for name in found if name in _SPANS + _TAGS] or found
        if len(found) > 1:
            found = by_name(self.source, found)
            if set(found) <= {*_SPANS, *_TAGS}:  # the same labels in two forms
                found = [name for name in found if is_tags(record[name])] or found
        if any(record[name] != record[found[0]] for name in found[1:]) or (
            found[1:] and self.source.options.is_prediction
        ):
            raise several(self.source, line, "fields", {name: name for name in found})
        if not found and self.source.options.is_prediction:
            # What stands where other records have their labels is read or refused, never passed over.
            found = [name for name in self._filled if record.get(name)]
        empty = (name for name in (*_SPANS, *_TAGS, *_PREDICTIONS) if record.get(name) in ([], {}))
        return found[0] if found else next(empty, None)

    def _predicted(self, names: Iterable[str], given: set[str]) -> str | None:
        if "predictions" in names and "predictions" not in given and self.has_annotations:
            raise several(
                self.source, None, "fields", {"annotations": "annotations", "predictions": "predictions"}
            )
        found = [*filter(is_predicted, self._filled)] or [name for name in _PREDICTIONS if name in names][:1]
        if len(found) > 1:
            raise several(self.source, None, "fields", {name: name for name in found})
        return next(
            iter(found or [name for name in names if is_predicted(name) and name in self._empty]), None
        )

    def _holding_labels(self, record: Record) -> list[str]:
        filled = (name for name, value in record.items() if value and isinstance(value, list | dict))
        return [name for name in filled if name not in WORDS and self._holds_labels(record, name)]

    def _holds_labels(self, record: Record, name: str) -> bool:
        value, is_known = record[name], name in _SPANS + _TAGS + _PREDICTIONS
        if isinstance(value, dict):
            is_named = is_known or is_predicted(name) or all(map(str.isupper, value))
            return is_named and any(isinstance(each, list | dict) for each in value.values())
        if not is_tags(value):
            return is_known or _is_span(value[0])
        if _NOT_ENTITIES.search(name) and not is_predicted(name):
            return False
        is_plain = all(tag == "O" or (len(tag) > 1 and is_plainly_a_tag(tag)) for tag in map(str, set(value)))
        # Beside a text and no words, a list of plain strings holds the classes of the whole text.
        is_alone = self.source.options.is_prediction and (is_plain or first(record, TEXT, str) is None)
        is_named = (
            is_known or name.endswith(("tags", "labels")) or set(map(str, value)) <= self._labels.keys()
        )
        return (is_alone or words_of(record) is not None) and (is_plain or is_named)


def _has_gold_field(record: Record) -> bool:
    return any(isinstance(record.get(name), list | dict) for name in _SPANS + _TAGS)


def _is_span(value: Any) -> bool:
    match value:
        case [int(), int(), str(), *_]:
            return True
        case dict():
            return any(key in value for key in LABEL) and any(
                key in value for key in (*START, "span", *STRING)
            )
    return False
