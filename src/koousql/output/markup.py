"""Tables for documents: Markdown, LaTeX and HTML."""

import html
import re
from collections.abc import Callable, Iterator
from typing import TYPE_CHECKING

from koousql.output.cells import Column, display_columns

if TYPE_CHECKING:
    import pyarrow as pa

_LATEX_ESCAPES = str.maketrans(
    {character: "\\" + character for character in "&%$#_{}"}
    | {"\\": r"\textbackslash{}", "~": r"\textasciitilde{}", "^": r"\textasciicircum{}", "∅": r"$\emptyset$"}
    | {"<": r"\textless{}", ">": r"\textgreater{}", "|": r"\textbar{}", "[": "{[}", "*": "{*}"}
)
# An underscore inside a word, as in log_dice, is not emphasis.
_MARKDOWN_SPECIAL = re.compile(r"[\\`*\[\]<>|~&$]|(?<![^\W_])_|_(?![^\W_])")


def markdown_lines(table: pa.Table) -> Iterator[str]:
    columns = display_columns(table)
    header, *rows = _escaped_rows(columns, lambda cell: _MARKDOWN_SPECIAL.sub(r"\\\g<0>", cell))
    rule = ["--:" if column.is_numeric else "---" for column in columns]
    for cells in (header, rule, *rows):
        yield f"| {' | '.join(cells)} |"


def latex_lines(table: pa.Table) -> Iterator[str]:
    columns = display_columns(table)
    header, *rows = (
        " & ".join(cells) + r" \\"
        for cells in _escaped_rows(columns, lambda cell: cell.translate(_LATEX_ESCAPES))
    )
    alignment = "".join("r" if column.is_numeric else "l" for column in columns)
    yield from (rf"\begin{{tabular}}{{{alignment}}}", r"\hline", header, r"\hline")
    yield from (*rows, r"\hline", r"\end{tabular}")


def html_lines(table: pa.Table) -> Iterator[str]:
    columns = display_columns(table)
    sides = ["right" if column.is_numeric else "left" for column in columns]
    yield '<table class="tex2jax_ignore mathjax_ignore">'
    for number, cells in enumerate(_escaped_rows(columns, html.escape)):
        tag = "td" if number else "th"
        aligned = zip(sides, cells, strict=True)
        yield (
            "<tr>"
            + "".join(f'<{tag} style="text-align:{side}">{cell}</{tag}>' for side, cell in aligned)
            + "</tr>"
        )
    yield "</table>"


def _escaped_rows(columns: list[Column], escape: Callable[[str], str]) -> Iterator[list[str]]:
    for cells in zip(*([column.name, *column.cells] for column in columns), strict=True):
        yield [escape(cell) for cell in cells]
