"""JSON Lines: an object is a document, and its other fields are metadata."""

from collections.abc import Iterator

from koousql.files.json_records import json_records
from koousql.files.sheets import fold
from koousql.files.source import Source
from koousql.model import Document

SUFFIXES = (".jsonl", ".ndjson")


def read(source: Source) -> Iterator[Document]:
    wanted = source.options.text_column or "text"
    for number, record in json_records(source):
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
