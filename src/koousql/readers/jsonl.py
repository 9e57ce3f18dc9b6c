"""JSON Lines: an object is a document, and its other fields are metadata."""

import json
from collections.abc import Iterator
from typing import Any

from koousql.model import Document
from koousql.readers import limits
from koousql.readers.sheets import fold
from koousql.readers.source import Source

_decode = json.JSONDecoder(strict=False, parse_constant=lambda _: None).decode
_TOO_DEEP = (f"the JSON is nested more than {limits.DEEPEST_NESTING} levels deep.", "Flatten it.")


def read_jsonl(source: Source) -> Iterator[Document]:
    wanted = source.options.text_column or "text"
    for number, line in source.lines():
        if not (line := line.removeprefix("\ufeff").strip()):
            continue
        record = _parsed(source, number, line)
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


def _parsed(source: Source, number: int, line: str) -> Any:
    try:
        record = _decode(line)
        if line.count("[") + line.count("{") > limits.DEEPEST_NESTING and _is_too_deep(record):
            raise RecursionError
        if "\\ud" in line or "\\uD" in line:
            json.dumps(record, ensure_ascii=False).encode()
    except RecursionError:
        raise source.error(number, *_TOO_DEEP) from None
    except UnicodeEncodeError:
        raise source.error(number, "a \\u escape is half of a character.", "Mend or remove it.") from None
    except ValueError as error:
        raise source.error(
            number,
            f"the JSON is broken ({getattr(error, 'msg', error)}).",
            "Each line must be one whole object.",
        ) from None
    return record


def _is_too_deep(record: object) -> bool:
    level = [record]
    for _ in range(limits.DEEPEST_NESTING):
        nested = (each for each in level if isinstance(each, dict | list))
        level = [child for each in nested for child in (each.values() if isinstance(each, dict) else each)]
    return any(isinstance(each, dict | list) for each in level)
