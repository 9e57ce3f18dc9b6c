"""What MeCab and ChaSen print: a word a line, and EOS after each line of their input."""

import re
from collections.abc import Iterator
from functools import lru_cache
from itertools import islice

from koousql.files import limits
from koousql.files.source import Sample, Source
from koousql.formats.labelling.annotation import require_short
from koousql.model import Document, Sentence, Word
from koousql.text.features import Layout, fields_of, layout_of
from koousql.text.punctuation import CLOSERS, STOPS

SUFFIXES = (".mecab", ".chasen", ".cabocha", ".txt", ".tsv")

_POS = r"(?:[^\t,\-]{0,3}詞|(?:補助)?記号|接[頭尾]辞|空白|特殊|フィラー|その他|未知語|未定義語|UNK)"
_FEATURES = re.compile(rf"[^\t]*\t{_POS}(?:,[^,\t]*){{5}}")
# Surface, reading, lemma, part of speech. UniDic's own format has the pronunciation too.
_CHASEN = re.compile(rf"(?:[^\t]*\t){{3}}{_POS}(?:[-\t]|$)")
_UNIDIC_COLUMNS = re.compile(rf"(?:[^\t]*\t){{4}}{_POS}(?:[-\t]|$)")
_CABOCHA_CHUNK = re.compile(r"\* \d+ -?\d+[A-Z]")
_ENDING = re.compile(rf"[{STOPS}][{STOPS}{CLOSERS}]*+$")
_STILL_ENDING = re.compile(rf"[{STOPS}{CLOSERS}]+")
_LINES_SAMPLED = 1000
_LINES_REMEMBERED = 50_000  # a corpus repeats its words, line for line


def recognises(sample: Sample) -> bool:
    """A file that starts with words and nothing else. Without an EOS, a short one may be a word list."""
    if "\t" not in sample.head:
        return False
    words = [line for line in sample.lines if not _is_break(line) and not _is_filler(line)]
    has_shape = len(words) > 20 or any(map(_is_break, sample.lines))
    return has_shape and bool(words) and all(map(_is_word, words[:50]))


def read(source: Source) -> Iterator[Document]:
    sample = list(islice(filter(_is_word, (line for _, line in source.lines())), _LINES_SAMPLED))
    if features := [fields_of(line.split("\t")[1][:1000]) for line in sample if _FEATURES.match(line)]:
        layout = layout_of(features)
        yield Document(source.name, _sentences(source, _FEATURES, layout), tagset=layout.tagset)
    elif all(map(_UNIDIC_COLUMNS.match, sample)):
        yield Document(source.name, _sentences(source, _UNIDIC_COLUMNS, None), tagset="unidic")
    else:
        yield Document(source.name, _sentences(source, _CHASEN, None), tagset="ipadic")


def _sentences(source: Source, shape: re.Pattern[str], layout: Layout | None) -> Iterator[Sentence]:
    """A line of MeCab's input is often a paragraph, so a sentence also ends where it would in raw text."""
    words: list[Word] = []
    has_ended = False

    @lru_cache(_LINES_REMEMBERED)
    def word_in(line: str) -> tuple[Word, bool] | None:
        """The word, and whether it ends a sentence."""
        if _is_break(line) or _is_filler(line):
            return None
        if not shape.match(line) or len(line) > limits.LONGEST_GIVEN_SENTENCE:
            raise source.error(
                number,
                "the line is neither EOS nor a word as MeCab or ChaSen prints it.",
                "Use their default output, or MeCab's -Ochasen, throughout the file.",
            )
        word = _word(line.split("\t"), shape, layout)
        return word, bool(_ENDING.search(word.surface[-10:]))

    for number, line in source.lines():
        if found := word_in(line):
            word, is_ending = found
            if has_ended and not _STILL_ENDING.fullmatch(word.surface):
                if not _is_in_number(words, word):
                    yield from _sentence(words)
                    words = []
                has_ended = False
            words.append(word)
            has_ended = has_ended or is_ending
            require_short(source, number, len(words))
        elif _is_break(line):
            yield from _sentence(words)
            words, has_ended = [], False
    yield from _sentence(words)


def _is_word(line: str) -> bool:
    return any(pattern.match(line) for pattern in (_FEATURES, _CHASEN, _UNIDIC_COLUMNS))


def _is_break(line: str) -> bool:
    return line.strip() in ("EOS", "EOP")


def _is_filler(line: str) -> bool:
    """A word with no surface is the CR of a Windows line end, which MeCab analysed."""
    return not line.strip() or line.startswith("\t") or bool(_CABOCHA_CHUNK.match(line))


def _word(cells: list[str], shape: re.Pattern[str], layout: Layout | None) -> Word:
    if layout:
        return layout.word(cells[0], cells[1])
    lemma, pos, conjugation_type, form = [*cells, "", ""][2 if shape is _CHASEN else 3 :][:4]
    return Word(cells[0], lemma, cells[1], pos, conjugation_type, form)


def _is_in_number(words: list[Word], following: Word) -> bool:
    before = "".join(word.surface for word in words[-2:])
    return before[-1] == "．" and before[-2:-1].isdecimal() and following.surface[0].isdecimal()


def _sentence(words: list[Word]) -> Iterator[Sentence]:
    if (text := "".join(word.surface for word in words)).strip():
        yield Sentence(text, words)
