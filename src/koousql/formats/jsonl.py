"""JSON Lines: an object is a document, and its other fields are metadata."""

import json
from collections.abc import Iterator
from typing import Any

from koousql.files import limits
from koousql.files.json_records import DECODER, require_whole_characters
from koousql.files.sheets import fold
from koousql.files.source import Source
from koousql.model import Document

_TOO_DEEP = (f"the JSON is nested more than {limits.DEEPEST_JSON} levels deep.", "Flatten it.")


def read_jsonl(source: Source) -> Iterator[Document]:
    wanted = source.options.text_column or "text"
    for number, record in _records(source):
        fields = record if isinstance(record, dict) else {}
        field = (
            wanted if wanted in fields else next((key for key in fields if fold(key) == fold(wanted)), None)
        )
        if field is None:
            raise source.error(
                number,
                f'there is no field "{wanted}". Its fields: {", ".join(fields) or "none"}.',
                "Name it with --text-column.",
            )
        text = record.pop(field)
        if not isinstance(text, str | None):
            raise source.error(number, f'the field "{field}" is not a string.', "Put the text in quotes.")
        if not text or text.isspace():
            source.notes["rows with no text skipped"] += 1
            continue
        name = record.get("id")
        yield Document(f"{source.name}:{number}" if name is None else str(name), [text], record)


def _records(source: Source) -> Iterator[tuple[int, Any]]:
    for number, line in source.lines():
        if not (line := line.removeprefix("\ufeff").strip()):
            continue
        try:
            record = DECODER.decode(line)
        except RecursionError:
            raise source.error(number, *_TOO_DEEP) from None
        except ValueError as error:
            problem = f"the JSON is broken ({getattr(error, 'msg', error)})."
            raise source.error(number, problem, "Each line must be one whole object.") from None
        # The check is slow, and few lines could fail it.
        if line.count("[") + line.count("{") > limits.DEEPEST_JSON or "\\ud" in line or "\\uD" in line:
            _check(source, number, record)
        yield number, record


def _check(source: Source, number: int, record: object) -> None:
    if _is_too_deep(record):
        raise source.error(number, *_TOO_DEEP)
    require_whole_characters(source, number, json.dumps(record, ensure_ascii=False))


def _is_too_deep(record: object) -> bool:
    level = [record]
    for _ in range(limits.DEEPEST_JSON):
        nested = (each for each in level if isinstance(each, dict | list))
        level = [child for each in nested for child in (each.values() if isinstance(each, dict) else each)]
        if not level:
            break
    return any(isinstance(each, dict | list) for each in level)
