"""Tables of text: a row is a document, and its other columns are metadata."""

from collections.abc import Iterator

from koousql.files.sheets import WORKBOOK_SUFFIXES, read_sheet, value_of
from koousql.files.source import Source
from koousql.model import Document

SUFFIXES = (".csv", ".tsv", *WORKBOOK_SUFFIXES, ".parquet")

TEXT_HEADINGS = (
    "テキスト",
    "本文",
    "文章",
    "文",
    "発話",
    "回答",
    "自由回答",
    "自由記述",
    "コメント",
    "sentence",
)


def read(source: Source) -> Iterator[Document]:
    text = source.options.text_column or "text"
    sheet = read_sheet(
        source,
        {"id": (), text: () if source.options.text_column else TEXT_HEADINGS},
        [text],
        as_written=[text],
        other_remedy="Or name the text's column with --text-column. --format text skips a folder's tables.",
    )
    for line, cells in sheet.rows:
        content = cells.pop(text)
        if not value_of(content.strip()):
            source.notes["rows with no text skipped"] += 1
            continue
        metadata = {name: value_of(cell) for name, cell in cells.items()}
        yield Document(cells.get("id") or f"{source.name}:{line}", [content], metadata)
