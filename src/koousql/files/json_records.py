"""The records of a JSON array or of JSON Lines, one at a time, each with its line."""

import json
import re
from collections.abc import Iterator
from typing import Any

from koousql.files.limits import LONGEST_RECORD
from koousql.files.source import Source

_CHUNK = 1 << 18
_BETWEEN = re.compile(r"[\s,\ufeff]*")
# An array of records, rather than a record that is an array: spaCy's ["text", {...}].
_ARRAY = re.compile(r'\[(?!\s*")')
_HALF_CHARACTER = re.compile("[\ud800-\udfff]")
DECODER = json.JSONDecoder(strict=False, parse_constant=lambda _: None)


def json_records(source: Source) -> Iterator[tuple[int, Any]]:
    with source.open_text() as stream:
        buffer, offset, line, in_array, has_more = "", 0, 1, False, True
        wanted = _CHUNK
        while True:
            if has_more and len(buffer) - offset < wanted:
                more = stream.read(2 * wanted)
                buffer, offset, has_more = buffer[offset:] + more, 0, bool(more)
            between = _BETWEEN.match(buffer, offset)
            if between and between.end() > offset:
                line, offset = line + between[0].count("\n"), between.end()
                continue
            if offset == len(buffer):
                break
            if buffer[offset] == "]" if in_array else _ARRAY.match(buffer, offset):
                in_array, offset = not in_array, offset + 1
                continue
            try:
                record, end = DECODER.raw_decode(buffer, offset)
            except json.JSONDecodeError as error:
                is_cut_short = error.msg.startswith("Unterminated") or len(buffer) - error.pos < 20
                if not (has_more and is_cut_short):
                    line += buffer.count("\n", offset, error.pos)
                    raise source.error(line, f"the JSON is broken ({error.msg}).", "Mend it there.") from None
                end, wanted = len(buffer), 2 * (len(buffer) - offset)
                _require_small(source, line, end - offset)
                continue
            except (ValueError, RecursionError):
                raise source.error(
                    line,
                    "the JSON is nested too deeply, or has an endless number.",
                    "Mend or remove the record.",
                ) from None
            _require_small(source, line, end - offset)
            yield line, record
            line, offset, wanted = line + buffer.count("\n", offset, end), end, _CHUNK
    if in_array:
        raise source.error(line, "the JSON array is never closed.", "Check that the file is whole.")


def require_whole_characters(source: Source, line: int, *texts: object) -> None:
    if any(isinstance(text, str) and _HALF_CHARACTER.search(text) for text in texts):
        raise source.error(line, "a \\u escape is half of a character.", "Mend or remove it.")


def _require_small(source: Source, line: int, length: int) -> None:
    if length > LONGEST_RECORD:
        raise source.error(
            line,
            f"a record has more than {LONGEST_RECORD:,} characters.",
            "Give each text a record of its own.",
        )
