"""Aligned text. Rich only measures the cells: its tables are slow, and cannot cut a line's start."""

from collections.abc import Iterator
from typing import TYPE_CHECKING

from rich.cells import cell_len, chop_cells

from koousql.output.cells import Column, display_columns
from koousql.output.layout import Layout

if TYPE_CHECKING:
    import pyarrow as pa

_GAP = 2
_NARROWEST_TEXT = 16
_BAR_WIDTH = 20


def aligned_lines(table: pa.Table, layout: Layout, width: int | None = None) -> Iterator[str]:
    """With a `width`, long text is folded and then the last columns are left out, and named."""
    columns = display_columns(table)
    if width:
        columns = [column for column in columns if column.name not in layout.hide]
        if layout.bar:
            bars = ["#" * round((share or 0) * _BAR_WIDTH) for share in table[layout.bar].to_pylist()]
            columns.append(Column("", bars, is_numeric=False))
    sized = [(column, max(map(cell_len, [column.name, *column.cells]))) for column in columns]
    shown = _fitted(sized, layout, width) if width else sized

    def lines_of(cells: list[str]) -> Iterator[str]:
        folded = [
            _fold(cell, column, size, layout) for cell, (column, size) in zip(cells, shown, strict=True)
        ]
        for line in range(max(map(len, folded), default=0)):
            padded = (
                _pad(pieces[line] if line < len(pieces) else "", size, column, layout)
                for pieces, (column, size) in zip(folded, shown, strict=True)
            )
            yield (" " * _GAP).join(padded).rstrip(" ")

    yield from lines_of([column.name for column, _ in shown])
    yield from lines_of(["-" * size if column.name else "" for column, size in shown])
    for cells in zip(*(column.cells for column, _ in shown), strict=True):
        yield from lines_of(list(cells))
    shown_names = {column.name for column, _ in shown}
    if left_out := [column.name for column in columns if column.name and column.name not in shown_names]:
        yield from chop_cells(f"No room for: {', '.join(left_out)}. See --columns.", width or 0)


def _fitted(sized: list[tuple[Column, int]], layout: Layout, width: int) -> list[tuple[Column, int]]:
    def capped(limit: int) -> list[tuple[Column, int]]:
        return [(column, size if column.is_numeric else min(size, limit)) for column, size in sized]

    def fits(columns: list[tuple[Column, int]]) -> bool:
        return sum(size + _GAP for _, size in columns) - _GAP <= width

    sized = list(sized)
    while len(sized) > 1 and not fits(capped(_NARROWEST_TEXT)):
        spare = [index for index, (column, _) in enumerate(sized) if column.name not in layout.keep]
        del sized[spare[-1] if spare else -1]
    return next(filter(fits, map(capped, range(width, _NARROWEST_TEXT, -1))), capped(_NARROWEST_TEXT))


def _fold(cell: str, column: Column, size: int, layout: Layout) -> list[str]:
    if cell_len(cell) <= size:
        return [cell]
    if column.name in layout.before_key:
        return [".." + chop_cells(cell[::-1], size - 2)[0][::-1]]
    if column.name in layout.after_key:
        return [chop_cells(cell, size - 2)[0] + ".."]
    return chop_cells(cell, size)


def _pad(cell: str, size: int, column: Column, layout: Layout) -> str:
    space = " " * (size - cell_len(cell))
    return space + cell if column.is_numeric or column.name in layout.before_key else cell + space
