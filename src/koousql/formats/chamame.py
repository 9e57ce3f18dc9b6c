"""Web茶まめ's table: a word a row, under a header that names the columns that were asked for."""

import re
from collections.abc import Iterable, Iterator

from koousql.files.sheets import Row, read_sheet
from koousql.files.source import Sample, Source
from koousql.formats.mecab import sentences_of
from koousql.model import Document, Word
from koousql.text.punctuation import STOPS

SUFFIXES = (".csv", ".tsv", ".txt", ".xlsx")

_HEADINGS = {"surface": ("書字形（＝表層形）", "表層形", "書字形出現形", "書字形")}
_COLUMNS = ("語彙素", "発音形出現形", "品詞", "活用型", "活用形")  # in a Word's order
_NEEDED = {"語彙素", "品詞", "活用形"}


def recognises(sample: Sample) -> bool:
    return sample.has_header("書字形（＝表層形）") or sample.has_header(
        "文境界", "|".join(_HEADINGS["surface"])
    )


def read(source: Source) -> Iterator[Document]:
    sheet = read_sheet(source, _HEADINGS, ["surface"], as_written=["surface"])
    is_fit = set(sheet.columns) >= _NEEDED
    unfit = None if is_fit else "Web茶まめ"
    yield Document(
        source.name, sentences_of(source, _words(source, sheet.rows)), tagset="unidic", unfit_analysis=unfit
    )


def _words(source: Source, rows: Iterable[Row]) -> Iterator[tuple[int, Word | None]]:
    """Where a stop comes before its mark of a sentence's start, the text decides, as it does in a quotation."""
    dictionary, last = "", ""
    for line, cells in rows:
        if (own := cells.get("辞書", "")) != (dictionary := dictionary or own) and own:
            raise source.error(
                line, f"the table holds analyses by {dictionary} and {own}.", "Keep one of them."
            )
        if cells.get("文境界") == "B" and not re.match(f"[{STOPS}]", last):
            yield line, None
        if surface := cells["surface"].strip(" "):
            lemma, reading, pos, kind, form = (cells.get(name, "") for name in _COLUMNS)
            yield line, Word(surface, lemma, reading, pos, kind, form)
            last = surface[-1]
