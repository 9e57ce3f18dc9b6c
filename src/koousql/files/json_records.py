"""The records of a JSON array or of JSON Lines, one at a time, each with its line."""

import json
import re
from collections.abc import Iterator
from typing import Any

from koousql.files import limits
from koousql.files.source import Source

Records = Iterator[tuple[int, Any]]

JSON_SUFFIXES = (".json", ".jsonl", ".ndjson")
# An array of records, rather than a record that is an array: spaCy's ["text", {...}].
_ARRAY = re.compile(r'\s*\[(?!\s*")')
_INDENTED = re.compile(r"\s*\{ *\n")
_PIECE = re.compile(r"[^}]{0,4000}\}|[^}]{1,4000}")  # ends wherever a record can
_NAN = re.compile(r'(?<=[^\\]":) ?NaN\b')  # Python's missing value, which JSON lacks
_DECODER = json.JSONDecoder(strict=False, parse_constant=lambda _: None)
_TOO_DEEP = (f"the JSON is nested too deeply: more than {limits.DEEPEST_JSON} levels.", "Flatten it.")
_TOO_LONG = (f"a record has more than {limits.LONGEST_LINE:,} characters.", "Split it.")


def json_records(source: Source) -> Records:
    with source.open_text() as text:
        head = text.read(1000)
    if _ARRAY.match(head):
        return _streamed(source, "item")
    return _streamed(source, "") if source.suffix == ".json" or _INDENTED.match(head) else json_lines(source)


def json_lines(source: Source) -> Records:
    for number, line in source.lines():
        if not (line := line.removeprefix("\ufeff").strip().removesuffix(",")):
            continue
        try:
            record = _DECODER.decode(line)
        except RecursionError:
            raise source.error(number, *_TOO_DEEP) from None
        except ValueError as error:
            problem = f"the JSON is broken ({getattr(error, 'msg', error)})."
            raise source.error(number, problem, "Each line must be one whole object.") from None
        # The checks are slow, and few lines could fail them.
        if line.count("[") + line.count("{") > limits.DEEPEST_JSON and _is_too_deep(record):
            raise source.error(number, *_TOO_DEEP)
        if ("\\ud" in line or "\\uD" in line) and re.search(
            "[\ud800-\udfff]", json.dumps(record, ensure_ascii=False)
        ):
            raise source.error(number, "a \\u escape is half of a character.", "Mend or remove it.")
        yield number, record


def _streamed(source: Source, prefix: str) -> Records:
    """ijson knows no lines and no limits, so what it is fed is counted."""
    import ijson

    start, size, depth = 1, 0, 0  # of the record so far

    def pieces() -> Iterator[bytes]:
        nonlocal start, size, depth
        line = 1
        with source.open_text() as text:
            while block := text.read(1 << 16):
                while block[-1] in '": Na' and (more := text.read(1)):  # never cut a NaN from its name
                    block += more
                for piece in _PIECE.findall(_NAN.sub("null", block) if "NaN" in block else block):
                    start = start if size else line + piece.partition("{")[0].count("\n")
                    line, size = line + piece.count("\n"), size + len(piece)
                    depth += piece.count("[") + piece.count("{") - piece.count("]") - piece.count("}")
                    if depth > 10 * limits.DEEPEST_JSON or size > limits.LONGEST_LINE:
                        raise source.error(start, *(_TOO_LONG if size > limits.LONGEST_LINE else _TOO_DEEP))
                    yield piece.encode()

    try:
        for record in ijson.items(ijson.from_iter(pieces()), prefix, multiple_values=True, use_float=True):
            if size > 2 * limits.DEEPEST_JSON and _is_too_deep(record):
                raise source.error(start, *_TOO_DEEP)
            yield start, record
            size = depth = 0
    except (ijson.JSONError, ValueError) as error:
        problem = f"the JSON record is broken or never closed ({str(error).splitlines()[0].rstrip('.')})."
        raise source.error(start, problem, "Mend it, and check that the file is whole.") from None


def _is_too_deep(record: object) -> bool:
    level = [record]
    for _ in range(limits.DEEPEST_JSON + 1):
        if not (nested := [each for each in level if isinstance(each, (dict, list))]):
            return False
        level = [child for each in nested for child in (each.values() if isinstance(each, dict) else each)]
    return True
