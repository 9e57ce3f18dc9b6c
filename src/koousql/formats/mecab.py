"""A word a line, as MeCab, ChaSen, CaboCha and Sudachi print, and EOS after each line of their input."""

import re
from collections.abc import Callable, Iterable, Iterator
from functools import lru_cache
from itertools import islice

from koousql.files import limits
from koousql.files.source import Sample, Source
from koousql.formats.labelling.annotation import require_short
from koousql.model import UNTAGGED, Document, Sentence, Word
from koousql.text.analysed import in_sentences
from koousql.text.features import fields_of, layout_of, tagset_of

SUFFIXES = (".mecab", ".chasen", ".cabocha", ".txt", ".tsv")

PART_OF_SPEECH = r"(?:[^\t,\-]{0,3}詞|(?:補助)?記号|接[頭尾]辞|空白|特殊|フィラー|その他|未知語|未定義語|UNK)"
_FEATURES = re.compile(rf"[^\t]*\t{PART_OF_SPEECH}(?:,[^,\t]*){{5}}")
# Surface, reading, lemma, part of speech. UniDic's own format has the pronunciation too.
_CHASEN = re.compile(rf"(?:[^\t]*\t){{3}}{PART_OF_SPEECH}(?:[-\t]|$)")
_UNIDIC_COLUMNS = re.compile(rf"(?:[^\t]*\t){{4}}{PART_OF_SPEECH}(?:[-\t]|$)")
_ANY_COLUMNS = re.compile(rf"(?:[^\t]*\t){{1,8}}{PART_OF_SPEECH}(?:[-,\t]|$)")  # of a user's own -F
# -Ochamame starts each line with a column that is B at a sentence's start, and prints no EOS.
_CHAMAME_START = re.compile(rf"B+\t(?:[^\t]*\t){{4}}{PART_OF_SPEECH}(?:[-\t]|$)")
_CABOCHA = re.compile(r"\* \d+ -?\d+[A-Z]|#! ")
# IPADIC has a grammar, but its words lead to another family, or to no use, in one case of 25.
_UNFIT_TAGSETS = {"ipadic": "IPADIC", "juman": "JUMAN"}
_LINES_SAMPLED = 1000
_LINES_REMEMBERED = 50_000  # a corpus repeats its words, line for line


def recognises(sample: Sample) -> bool:
    """A file that starts with words and nothing else. With no sentence marked, a short one may be a word list."""
    if "\t" not in sample.head:
        return False
    words = list(islice((line for line in sample.lines if not _is_break(line) and not _is_filler(line)), 50))
    if not words or not all(map(_ANY_COLUMNS.match, words)):
        return False
    return len(words) > 20 or any(map(_is_break, sample.lines)) or bool(_CHAMAME_START.match(words[0]))


def read(source: Source) -> Iterator[Document]:
    sample = list(islice(filter(_ANY_COLUMNS.match, (line for _, line in source.lines())), _LINES_SAMPLED))
    unfit, lines = None, source.lines()
    if sample and _CHAMAME_START.match(sample[0]) and all(re.match("B*\t", line) for line in sample):
        shape, tagset, word_of, lines = _UNIDIC_COLUMNS, "unidic", _in_columns(3), _with_eos(lines)
    elif features := [fields_of(line.split("\t")[1][:1000]) for line in sample if _FEATURES.match(line)]:
        layout = layout_of(features)
        shape, tagset, word_of = _FEATURES, layout.tagset, lambda cells: layout.word(cells[0], cells[1])
        # Sudachi has UniDic's parts of speech, but other words and lemmas, in at most nine fields.
        tags = ("-".join(fields[:4]).replace("-*", "") for fields in features)
        if max(map(len, features)) < 10 and (tagset_of(tags) or tagset) == "unidic":
            tagset, unfit = "unidic", "Sudachi or GiNZA"
    elif all(map(_UNIDIC_COLUMNS.match, sample)):
        shape, tagset, word_of = _UNIDIC_COLUMNS, "unidic", _in_columns(3)
    elif all(map(_CHASEN.match, sample)):
        shape, tagset, word_of = _CHASEN, "ipadic", _in_columns(2)
    else:
        shape, tagset, word_of = _ANY_COLUMNS, UNTAGGED, lambda cells: Word(cells[0])
        unfit = "an unknown tool"
    unfit = unfit or _UNFIT_TAGSETS.get(tagset)
    sentences = sentences_of(source, _words(source, lines, shape, word_of))
    yield Document(source.name, sentences, tagset=tagset, unfit_analysis=unfit)


def sentences_of(source: Source, items: Iterable[tuple[int, Word | None]]) -> Iterator[Sentence]:
    """Of words with their line numbers, and None at each EOS. A sentence also ends where it would in raw text."""
    words: list[Word] = []
    for number, word in items:
        if word:
            words.append(word)
        if not word or len(words) > limits.MOST_WORDS:
            sentences = list(in_sentences(words))
            words = list(sentences.pop().words or ()) if word and sentences else []  # the last may go on
            require_short(source, number, len(words))
            yield from sentences
    yield from in_sentences(words)


def _words(
    source: Source,
    lines: Iterable[tuple[int, str]],
    shape: re.Pattern[str],
    word_of: Callable[[list[str]], Word],
) -> Iterator[tuple[int, Word | None]]:
    @lru_cache(_LINES_REMEMBERED)
    def word_in(line: str) -> Word | None:
        if _is_break(line) or _is_filler(line) or line.startswith("\t"):  # the CR of a Windows line end
            return None
        if not shape.match(line) or len(line) > limits.LONGEST_GIVEN_SENTENCE:
            raise source.error(
                number,
                "the line is neither EOS nor a word as MeCab or ChaSen prints it.",
                "Use their default output, or MeCab's -Ochasen, throughout the file.",
            )
        return word_of(line.split("\t"))

    for number, line in lines:
        if (word := word_in(line)) or _is_break(line):
            yield number, word


def _with_eos(lines: Iterable[tuple[int, str]]) -> Iterator[tuple[int, str]]:
    for number, line in lines:
        if line.startswith("B"):
            yield number, "EOS"
        yield number, line.lstrip("B").removeprefix("\t")


def _is_break(line: str) -> bool:
    return line.strip() in ("EOS", "EOP")


def _is_filler(line: str) -> bool:
    return not line.strip() or bool(_CABOCHA.match(line))


def _in_columns(lemma_column: int) -> Callable[[list[str]], Word]:
    def word_of(cells: list[str]) -> Word:
        lemma, pos, conjugation_type, form = [*cells, "", ""][lemma_column:][:4]
        return Word(cells[0], lemma, cells[1], pos, conjugation_type, form)

    return word_of
