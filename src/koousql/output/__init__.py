"""A result table as terminal text, a document's table, data, a workbook or a figure."""

import codecs
import html
import shutil
import sys
import tempfile
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import TYPE_CHECKING

from koousql.errors import UsageError, unknown_choice
from koousql.model import PathLike
from koousql.output import data, markup, terminal, workbook
from koousql.output.cells import printable
from koousql.output.layout import Layout
from koousql.output.replacing import replacing

if TYPE_CHECKING:
    import pyarrow as pa

__all__ = ["FIGURE_FORMATS", "Layout", "choose_format", "preview", "printable", "replacing", "save", "show"]

_EXTENSIONS = {
    "table": ".txt",
    "csv": ".csv",
    "tsv": ".tsv",
    "json": ".json",
    "markdown": ".md",
    "latex": ".tex",
    "html": ".html",
    "xlsx": ".xlsx",
    "parquet": ".parquet",
    "svg": ".svg",
    "png": ".png",
    "pdf": ".pdf",
}
FIGURE_FORMATS = ("svg", "png", "pdf")
_PREVIEW_ROWS = 60


def choose_format(format: str | None, path: PathLike | None) -> str:
    if format and format not in _EXTENSIONS:
        raise unknown_choice("output format", format, _EXTENSIONS)
    if path is None:
        if format in ("xlsx", "parquet"):
            raise UsageError(f"{format} is not text.", f"Name a file: -o result.{format}")
        if format in FIGURE_FORMATS:
            raise UsageError("a figure cannot be shown here.", f"Name a file: -o figure.{format}")
        return format or "table"
    by_extension = {extension: name for name, extension in _EXTENSIONS.items()}
    if chosen := format or by_extension.get(Path(path).suffix.lower()):
        return chosen
    raise UsageError(
        f"the extension of {path} names no output format.",
        f"Use one of {' '.join(by_extension)}, or give --format.",
    )


def show(table: pa.Table, format: str, layout: Layout) -> None:
    """Write to standard output."""
    if format not in data.COPY_OPTIONS:
        width = shutil.get_terminal_size().columns if sys.stdout.isatty() else None
        sys.stdout.writelines(line + "\n" for line in _lines(table, format, layout, width))
        return
    with tempfile.TemporaryDirectory() as folder:
        data.write_data(table, path := Path(folder, "result"), format)
        with path.open("rb") as written:
            if sys.stdout.isatty():
                sys.stdout.writelines(printable(line.decode()) for line in written)
            else:
                shutil.copyfileobj(written, sys.stdout.buffer)


def save(
    table: pa.Table,
    path: PathLike,
    format: str | None,
    layout: Layout,
    notes: list[str],
    language: str = "en",
) -> None:
    format = choose_format(format, path)
    with replacing(path, notes) as draft:
        if format == "xlsx":
            workbook.write_workbook(table, draft, layout)
        elif format in FIGURE_FORMATS:
            from koousql.output import figures

            draft.write_bytes(figures.image(figures.describe(layout, table, language), format))
        elif format in data.COPY_OPTIONS:
            data.write_data(table, body := draft.with_name(f"{draft.name}.body"), format)
            with body.open("rb") as written, draft.open("wb") as file:
                # Without the mark, Excel reads UTF-8 as Shift JIS.
                file.write(codecs.BOM_UTF8 if format in ("csv", "tsv") else b"")
                shutil.copyfileobj(written, file)
        else:
            with draft.open("w", encoding="utf-8-sig" if format == "html" else "utf-8") as text:
                text.writelines(line + "\n" for line in _lines(table, format, layout))


def preview(table: pa.Table, format: str, layout: Layout, notes: Sequence[str]) -> str:
    """The first rows and the notes, for a Python prompt or a notebook."""
    if len(table) > _PREVIEW_ROWS:
        notes = [f"The first {_PREVIEW_ROWS} of {len(table):,} rows.", *notes]
    below = [f"<p>{html.escape(note)}</p>" if format == "html" else printable(note) for note in notes]
    return "\n".join([*_lines(table[:_PREVIEW_ROWS], format, layout), *below])


def _lines(table: pa.Table, format: str, layout: Layout, width: int | None = None) -> Iterator[str]:
    if format == "table":
        return terminal.aligned_lines(table, layout, width)
    writers = {"markdown": markup.markdown_lines, "latex": markup.latex_lines, "html": markup.html_lines}
    return writers[format](table)
