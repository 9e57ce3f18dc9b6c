"""PDF with a text layer: a file is a document, without its ruby, running heads and page numbers.

PDFium breaks lines at every ruby, and at every character of vertical text. So lines are made from where the
characters stand.
"""

import re
from collections import Counter
from collections.abc import Iterator
from contextlib import closing
from itertools import pairwise
from math import dist
from typing import Any, NamedTuple

from koousql.files import limits
from koousql.files.source import Sample, Source
from koousql.model import Document
from koousql.text.wrapping import joined_where

SUFFIXES = (".pdf",)

Point = tuple[float, float]  # rightwards and downwards

_RUBY_SIZE = 0.7  # of the page's usual character, at most
_OFF_LINE = 0.7  # of a character; further than a raised one stands, and nearer than a line that is set solid
_SHORTEST_WRAPPED = 12  # characters
_WIDEST_GAP = 4  # characters; a wider one parts the cells of a table
_FULL = 0.75  # of the page's longest line
_EDGE_LINES = 2  # at a page's start and end, where heads and numbers are
_PAGE_NUMBER = re.compile(r"[-‐–—―－−(（\s]*\d{1,4}(?:\s*/\s*\d{1,4})?[-‐–—―－−)）\s]*")
_SPACE_IN_JAPANESE = re.compile(r"(?<![!-~]) | (?![!-~])")


class _Character(NamedTuple):
    text: str
    centre: Point
    size: float


class _Line(NamedTuple):
    text: str
    start: Point
    end: Point
    size: float

    @property
    def length(self) -> float:
        """In a column, LibreOffice may misplace what follows a dash, so there the characters are counted."""
        is_vertical = abs(self.end[0] - self.start[0]) < self.size
        return len(self.text) * self.size if is_vertical else dist(self.start, self.end)

    @property
    def pattern(self) -> tuple[str, int]:
        """The same for a running head on every page."""
        return re.sub(r"\d+", "", self.text), round(self.start[1] / 5)


def recognises(sample: Sample) -> bool:
    return sample.source.signature.startswith(b"%PDF-")


def read(source: Source) -> Iterator[Document]:
    pages = list(_pages(source))
    if not any(pages):
        raise source.error(
            None, "the PDF has no text layer: it is a scan.", "Run OCR on it, and load the result."
        )
    if blank := sum(not page for page in pages):
        source.notes["PDF pages with no text layer skipped"] += blank
    pages = _without_heads(source, pages)
    lines = [line.text for page in pages for line in page]
    may_join = source.options.join_lines is not False and any("。" in line or "．" in line for line in lines)
    are_full = [may_join and is_full for page in pages for is_full in _are_full(page)]
    yield Document(source.name, [joined_where(lines, are_full)])


def _pages(source: Source) -> Iterator[list[_Line]]:
    import pypdfium2

    with source.open_bytes() as stream:
        content = stream.read(limits.LARGEST_DOCUMENT + 1) if source.size <= limits.LARGEST_DOCUMENT else None
    if content is None or len(content) > limits.LARGEST_DOCUMENT:
        raise source.error(None, *limits.DOCUMENT_TOO_LARGE)
    try:
        with closing(pypdfium2.PdfDocument(content)) as pdf:
            if len(pdf) > limits.MOST_PAGES:
                raise source.error(None, *limits.DOCUMENT_TOO_LARGE)
            for page in pdf:
                with closing(page):
                    yield _lines(_characters(source, page.get_textpage()))
    except pypdfium2.PdfiumError as error:
        problem = "has a password" if "password" in str(error).lower() else "is not a readable PDF"
        raise source.error(None, f"{problem}.", "Open it, and save it again with no password.") from None


def _characters(source: Source, layer: Any) -> list[_Character]:
    from pypdfium2 import raw

    characters, space, unknown = [], "", 0
    for index in range(layer.count_chars()):
        code = raw.FPDFText_GetUnicode(layer.raw, index)
        unknown += raw.FPDFText_HasUnicodeMapError(layer.raw, index) == 1
        if not 0x20 < code <= 0x10FFFF:
            space = " " if code == 0x20 else space
            continue
        left, bottom, right, top = layer.get_charbox(index, loose=True)
        centre = (left + right) / 2, -(bottom + top) / 2
        characters.append(_Character(space + chr(code), centre, max(right - left, top - bottom)))
        space = ""
    if unknown > max(10, len(characters) / 2):
        raise source.error(
            None,
            "the PDF's fonts do not say which characters they show.",
            "Run OCR on it, and load the result.",
        )
    return characters


def _lines(characters: list[_Character]) -> list[_Line]:
    kanji = sorted(each.size for each in characters if each.text[-1] >= "一") or [0]
    ruby_size = _RUBY_SIZE * kanji[len(kanji) // 2]
    small = _runs([each for each in characters if each.size < ruby_size])
    # Unlike ruby, a footnote or caption has kanji or a full stop of its own size.
    bare = (run for run in small if not re.search("[一-鿿。]", _text_of(run)))
    ruby = {each for run in bare for each in run if "ぁ" <= each.text[-1] <= "ヿ"}
    body = [each for each in characters if each not in ruby]
    return [_Line(_text_of(run), run[0].centre, run[-1].centre, run[-1].size) for run in _runs(body)]


def _runs(characters: list[_Character]) -> Iterator[list[_Character]]:
    """Those that are drawn together on one row or column. The steps between the first few tell which."""
    start = 0
    while start < len(characters):
        steps = pairwise(each.centre for each in characters[start : start + 12])
        is_column = sum(1 if abs(y - b) > abs(x - a) else -1 for (a, b), (x, y) in steps) > 0
        stop = _end_of_run(characters, start, across=0 if is_column else 1)
        if is_column and stop == start + 1 and (end := _end_of_run(characters, start, across=1)) > start + 2:
            is_column, stop = False, end  # a short row before the columns, such as a running head
        yield from [characters[start:stop]] if is_column else _cells(characters[start:stop])
        start = stop


def _end_of_run(characters: list[_Character], start: int, across: int) -> int:
    place, reach = characters[start].centre[across], _OFF_LINE * characters[start].size
    stop = start + 1
    while stop < len(characters) and abs(characters[stop].centre[across] - place) < reach:
        stop += 1
    return stop


def _cells(row: list[_Character]) -> Iterator[list[_Character]]:
    """From left to right: a character of another font may be drawn after the rest of its row."""
    run: list[_Character] = []
    for character in sorted(row, key=lambda each: each.centre[0]):
        if run and dist(run[-1].centre, character.centre) > _WIDEST_GAP * character.size:
            yield run
            run = []
        run.append(character)
    yield run


def _text_of(run: list[_Character]) -> str:
    text = _SPACE_IN_JAPANESE.sub("", "".join(each.text for each in run))
    return text.encode("utf-16", "surrogatepass").decode("utf-16", "replace")  # 𠮷 comes in halves


def _without_heads(source: Source, pages: list[list[_Line]]) -> list[list[_Line]]:
    edges = [page[:_EDGE_LINES] + page[_EDGE_LINES:][-_EDGE_LINES:] for page in pages]
    repeats = Counter(line.pattern for edge in edges for line in edge if "。" not in line.text)
    often = max(2, len(pages) / 3)
    heads = [
        [line for line in edge if repeats[line.pattern] >= often or _PAGE_NUMBER.fullmatch(line.text)]
        for edge in edges
    ]
    if count := sum(map(len, heads)):
        source.notes["running heads and page numbers of PDFs left out"] += count
    return [[line for line in page if line not in own] for page, own in zip(pages, heads, strict=True)]


def _are_full(page: list[_Line]) -> Iterator[bool]:
    """A full line is about as long as the longest or, in a narrower block, ends where the next to it does."""
    longest = max((line.length for line in page), default=0)
    for number, line in enumerate(page):
        neighbours = page[max(number - 1, 0) : number] + page[number + 1 : number + 2]
        is_flush = any(
            min(abs(line.end[axis] - other.end[axis]) for axis in (0, 1)) < 1.2 * line.size
            and dist(line.end, other.end) < 3 * line.size
            for other in neighbours
        )
        yield line.length > _SHORTEST_WRAPPED * line.size and (is_flush or line.length >= _FULL * longest)
