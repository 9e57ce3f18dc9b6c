"""JSON Lines: an object is a document, and its other fields are metadata."""

import json
from collections.abc import Iterator

from koousql.model import Document
from koousql.readers.source import Source


def read_jsonl(source: Source) -> Iterator[Document]:
    text_field = source.options.text_column or "text"
    for number, line in source.lines():
        if not line.strip():
            continue
        try:
            record = json.loads(line, strict=False, parse_constant=lambda _: None)
            if "\\ud" in line or "\\uD" in line:
                json.dumps(record, ensure_ascii=False).encode()
        except UnicodeEncodeError:
            raise source.error(number, "a \\u escape is half of a character.", "Mend or remove it.") from None
        except (ValueError, RecursionError) as error:
            raise source.error(
                number,
                f"the JSON is broken ({getattr(error, 'msg', error)}).",
                "Each line must be one whole object.",
            ) from None
        if not isinstance(record, dict) or text_field not in record:
            fields = ", ".join(record) if isinstance(record, dict) else "none"
            raise source.error(
                number,
                f'there is no field "{text_field}". Its fields: {fields}.',
                "Name it with --text-column.",
            )
        text = record.pop(text_field)
        if not isinstance(text, str | None):
            raise source.error(
                number, f'the field "{text_field}" is not a string.', "Put the text in quotes."
            )
        name = record.get("id")
        yield Document(f"{source.name}:{number}" if name is None else str(name), [text or ""], record)
