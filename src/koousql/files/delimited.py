"""The rows of CSV or TSV text."""

import csv
from collections.abc import Iterator
from typing import Any

from koousql.files import limits
from koousql.files.source import Source


def delimited_rows(source: Source, separator: str) -> Iterator[tuple[int, list[str]]]:
    """Each row, with the line on which it starts."""
    last_line = ""
    row_characters = 0

    def lines() -> Iterator[str]:
        nonlocal last_line, row_characters
        for _, last_line in source.lines():
            row_characters += len(last_line)
            if row_characters > limits.LONGEST_LINE:
                raise source.error(
                    start,
                    f"the row has more than {limits.LONGEST_LINE:,} characters.",
                    "Check its double quotes.",
                )
            yield last_line + "\n"

    csv.field_size_limit(2 * limits.LONGEST_LINE)
    # Unless it is strict, csv takes every row after an unclosed quote for one cell.
    reader = csv.reader(lines(), delimiter=separator, skipinitialspace=True, strict=True)
    while True:
        start, row_characters = reader.line_num + 1, 0
        try:
            yield start, next(reader)
        except StopIteration:
            return
        except csv.Error:
            if reader.line_num > start or last_line.count('"') % 2:
                raise source.error(
                    start,
                    "a cell opens with a double quote that is not closed at the cell's end.",
                    'Put the whole cell in double quotes, and write each one inside it twice ("").',
                ) from None
            # Typed by hand: a space follows a closing quote, or a cell only starts with a quotation.
            quoting: Any = csv.QUOTE_MINIMAL if '" ' in last_line else csv.QUOTE_NONE
            yield start, next(csv.reader([last_line], reader.dialect, quoting=quoting, strict=False))
