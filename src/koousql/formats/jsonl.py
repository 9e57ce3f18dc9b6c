"""JSON and JSON Lines: an object that holds a text is a document, with its own and its parents' other fields."""

import re
from collections.abc import Iterator
from functools import lru_cache
from typing import Any

from koousql.files.json_records import JSON_SUFFIXES, json_records
from koousql.files.sheets import fold
from koousql.files.source import Sample, Source
from koousql.formats.csv import TEXT_HEADINGS
from koousql.model import Document

SUFFIXES = JSON_SUFFIXES

Path = tuple[str, ...]  # the keys that lead to a text, through any lists
Fields = dict[str, Any]

# The surest first. GiNZA's JSON has "raw".
_TEXT_NAMES = ("text", "utterance", "speech", *TEXT_HEADINGS, "content", "body", "message", "raw")
_LONGEST_INHERITED = 2000  # characters of a field that is copied to every text below it
_fold = lru_cache(1000)(fold)


def recognises(sample: Sample) -> bool:
    """By its content too, for standard input and for WikiExtractor's files, which have no extension."""
    suffix = sample.source.suffix
    return suffix in SUFFIXES or (
        suffix in ("", ".txt") and bool(re.match(r'[\s\[]*+\{\s*+"[^"\n]*+" ?:', sample.head))
    )


def read(source: Source) -> Iterator[Document]:
    plain = source.options.text_column or "text"
    path: Path = ()
    for number, (line, record) in enumerate(json_records(source), 1):
        fields = record if isinstance(record, dict) else {}
        name = f"{source.name}:{number if source.suffix == '.json' else line}"
        name = name if fields.get("id") is None else str(fields["id"])
        if isinstance(text := fields.get(plain), str) and text and not text.isspace():  # most records
            del fields[plain]
            path = (plain,)
            if number == 1:
                _note_deeper(source, fields, plain)
            yield Document(name, [text], fields)
            continue
        if not path or path[0] not in fields:
            found = _path_in(source, line, record, may_skip=source.in_folder and number == 1)
            if found is None:
                source.notes["JSON files with no text field skipped (--text-column names one)"] += 1
                return
            path = found
        is_flat = len(path) == 1 and not isinstance(fields.get(path[0]), list)
        for place, (text, metadata) in enumerate(_texts(record, path, {}), 1):
            if not isinstance(text, str | None):
                raise source.error(
                    line, f'the field "{".".join(path)}" is not a string.', "Put the text in quotes."
                )
            if text and not text.isspace():
                yield Document(name if is_flat else f"{name}:{place}", [text], metadata)
            else:
                source.notes["rows with no text skipped"] += 1


def _note_deeper(source: Source, fields: Fields, name: str) -> None:
    """A post's replies may be wanted, and its hashtags are not."""
    for path in dict.fromkeys(_paths(fields, ())):
        if path[-1:] == (name,):
            source.notes[f"files whose {'.'.join(path)} is left as metadata (--text-column reads it)"] += 1


def _texts(value: Any, path: Path, inherited: Fields) -> Iterator[tuple[Any, Fields]]:
    if isinstance(value, list):
        for each in value:
            yield from _texts(each, path, inherited)
    elif not path:
        yield value, inherited
    elif not isinstance(value, dict):
        yield None, inherited
    else:
        below = value.get(path[0])
        is_parent = isinstance(below, list | dict)
        own = {
            key: each
            for key, each in value.items()
            if key != path[0] and (not is_parent or _is_inherited(each))
        }
        parents = {f"parent_{key}" if key in own else key: each for key, each in inherited.items()}
        yield from _texts(below, path[1:], parents | own)


def _is_inherited(value: Any) -> bool:
    """A list of records describes something other than the texts beside it."""
    has_records = isinstance(value, list) and any(isinstance(each, dict) for each in value)
    return not has_records and len(str(value)) <= _LONGEST_INHERITED


def _path_in(source: Source, line: int, record: Any, may_skip: bool) -> Path | None:
    """The path that ends as --text-column does, or else in the surest name. The shortest wins."""
    paths = list(dict.fromkeys(_paths(record, ())))
    named = source.options.text_column
    if paths == [()] and isinstance(record, list):
        return ()
    for wanted in (
        [named.replace("[]", "")] if named else [each + s for each in _TEXT_NAMES for s in ("", "s")]
    ):
        found = [path for path in paths if f".{'.'.join(map(_fold, path))}".endswith(f".{_fold(wanted)}")]
        shortest = min(map(len, found), default=0)
        if len(found := [path for path in found if len(path) == shortest]) > 1:
            raise source.error(
                line, f"several fields may hold the text: {_listed(found)}.", "Name one with --text-column."
            )
        if found:
            return found[0]
    if may_skip:
        return None
    raise source.error(
        line,
        f'there is no field "{named or "text"}". Its fields: {_listed(paths) or "none"}.',
        "Give one of those to --text-column." if named else "Name the text's field with --text-column.",
    )


def _paths(value: Any, path: Path) -> Iterator[Path]:
    if isinstance(value, dict):
        for key, each in value.items():
            yield from _paths(each, (*path, key))
    elif isinstance(value, list) and value:
        for each in value:
            yield from _paths(each, path)
    else:
        yield path


def _listed(paths: list[Path]) -> str:
    return ", ".join(".".join(path) for path in paths[:30]) + (", …" if len(paths) > 30 else "")
