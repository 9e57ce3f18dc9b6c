"""BCCWJ's short-unit table: a word a row, and a document for each sample."""

from collections.abc import Iterator
from itertools import groupby

from koousql.files.source import Sample, Source
from koousql.formats.labelling.annotation import require_short
from koousql.model import Document, Sentence, Word

SUFFIXES = (".txt", ".tsv")

_COLUMNS = 25
_LONG_UNIT_COLUMNS = 23
_SUBCORPUS, _SAMPLE, _SENTENCE_LABEL = 0, 1, 9
_LEMMA, _LEMMA_SUBTYPE, _POS, _CONJUGATION_TYPE, _CONJUGATION_FORM = 12, 14, 16, 17, 18
_SURFACE, _PRONUNCIATION = 22, 24

Rows = Iterator[tuple[int, list[str]]]


def _is_word_row(line: str) -> bool:
    """True of the long-unit table too, so that it is refused and not read as prose."""
    cells = line.split("\t")
    if not _LONG_UNIT_COLUMNS <= len(cells) <= _COLUMNS:
        return False
    has_offsets = cells[2].isdecimal() and cells[3].isdecimal()
    return has_offsets and cells[_SAMPLE].startswith(cells[_SUBCORPUS]) and "B" in (cells[9], cells[-1])


def recognises(sample: Sample) -> bool:
    return any(map(_is_word_row, sample.lines[:2]))


def read(source: Source) -> Iterator[Document]:
    for (subcorpus, sample), rows in groupby(
        _rows(source), lambda row: (row[1][_SUBCORPUS], row[1][_SAMPLE])
    ):
        metadata = {"サブコーパス名": subcorpus, "サンプルID": sample}
        yield Document(sample, _sentences(source, rows), metadata, tagset="unidic")


def _rows(source: Source) -> Rows:
    for number, line in source.lines():
        cells = line.removeprefix("\ufeff").split("\t")
        if not line.strip() or cells[_SUBCORPUS] == "サブコーパス名":
            continue
        if len(cells) == _COLUMNS - 1:  # an editor trimmed a symbol's empty pronunciation
            cells.append("")
        if len(cells) == _LONG_UNIT_COLUMNS:
            raise source.error(
                number,
                "the row has 23 columns, as in the long-unit table.",
                "Load the short-unit table (SUW).",
            )
        if len(cells) != _COLUMNS or cells[_SENTENCE_LABEL] not in ("B", "I"):
            raise source.error(
                number,
                f"the row is not one of BCCWJ's short-unit table: it has {len(cells)} columns.",
                f"That table has {_COLUMNS}, separated by tabs, with B or I in the tenth.",
            )
        yield number, cells


def _sentences(source: Source, rows: Rows) -> Iterator[Sentence]:
    words: list[Word] = []
    for number, cells in rows:
        if words and cells[_SENTENCE_LABEL] == "B":
            yield _sentence(words)
            words = []
        if not cells[_SURFACE]:
            source.notes["rows with no surface skipped"] += 1
            continue
        # As the dictionary writes it: 私-代名詞.
        lemma = "-".join(filter(None, (cells[_LEMMA], cells[_LEMMA_SUBTYPE])))
        tags = cells[_POS], cells[_CONJUGATION_TYPE], cells[_CONJUGATION_FORM]
        words.append(Word(cells[_SURFACE], lemma, cells[_PRONUNCIATION], *tags))
        require_short(source, number, len(words))
    if words:
        yield _sentence(words)


def _sentence(words: list[Word]) -> Sentence:
    return Sentence("".join(word.surface for word in words), words)
