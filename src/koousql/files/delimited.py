"""The rows of CSV or TSV text."""

import csv
import re
from collections.abc import Iterator
from typing import Any

from koousql.files import limits
from koousql.files.source import Source


def delimited_rows(source: Source, separator: str) -> Iterator[tuple[int, list[str]]]:
    """Each row, with the line on which it starts."""
    row_lines: list[str] = []
    row_characters = tabs = 0

    def lines() -> Iterator[str]:
        nonlocal row_characters
        for _, line in source.lines():
            row_lines.append(line)
            row_characters += len(line)
            if row_characters > limits.LONGEST_LINE:
                raise source.error(
                    start,
                    f"the row has more than {limits.LONGEST_LINE:,} characters.",
                    "Check its double quotes.",
                )
            yield line + "\n"

    csv.field_size_limit(2 * limits.LONGEST_LINE)
    # Unless it is strict, csv takes every row after an unclosed quote for one cell.
    reader = csv.reader(lines(), delimiter=separator, skipinitialspace=True, strict=True)
    while True:
        start, row_characters = reader.line_num + 1, 0
        row_lines.clear()
        try:
            cells = next(reader)
        except StopIteration:
            return
        except csv.Error:
            if len(row_lines) > 1 or row_lines[0].count('"') % 2:
                raise source.error(
                    start,
                    "a cell opens with a double quote that is not closed at the cell's end.",
                    'Put the whole cell in double quotes, and write each one inside it twice ("").',
                ) from None
            # Typed by hand: a space follows a closing quote, or a cell only starts with a quotation.
            is_padded = re.search(f'" +(?:{separator}|$)', row_lines[0])
            quoting: Any = csv.QUOTE_MINIMAL if is_padded else csv.QUOTE_NONE
            cells = next(csv.reader(row_lines, reader.dialect, quoting=quoting, strict=False))
        if len(row_lines) > 1 and tabs and all(line.count("\t") == tabs for line in row_lines if line):
            # Each line is a whole row, so the quotes that tie them together are strays.
            yield from enumerate((line.split("\t") for line in row_lines), start)
            continue
        if separator == "\t" and cells:
            tabs = len(cells) - 1
        yield start, cells
