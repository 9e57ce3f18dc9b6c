"""What typing, copying and segmenting leave in raw text, and the dictionary would stumble on."""

import re
import unicodedata
from collections import Counter
from collections.abc import Iterable, Iterator
from itertools import pairwise

from koousql.model import Sentence

# Soft hyphens, zero-width spaces, marks of direction, and the selectors of a kanji's shape.
_INVISIBLE = "\xad\u034f\u200b\u200c\u200e\u200f\u202a-\u202e\u2060-\u2069\ufe00-\ufe0d\U000e0100-\U000e01ef"
_JOINER = "\u200d"  # emoji need it
_RADICALS = "\u2e80-\u2fd5"
# Radicals that PDFs put for kanji, and that Unicode does not map back.
_KANJI_OF = dict(zip("⺟⺠⻁⻄⻑⻘⻝⻣⻤⻨⻩⻫⻭⻯⻲", "母民虎西長青食骨鬼麦黄斉歯竜亀", strict=True))
_ODD = re.compile(f"[{_INVISIBLE}{_JOINER}{_RADICALS}]")
_RUBY = re.compile(r"[｜|]([^｜|《》\n]{1,40})《[^《》\n]{1,60}》|(?<=[一-鿿々〆ヶ〇])《[ぁ-ヿ／″＼]{1,60}》")
# One kana or mark between spaces is a word that a segmenter cut out.
_CUT_OUT = [re.compile(rf"{space}[ぁ-ん。、](?!\S)") for space in " 　"]
_SPACE_IN_JAPANESE = re.compile(r"(?<=[^\x00-\x7f\s])[ 　]++|(?<=\S)[ 　]++(?=[^\x00-\x7f])")
_LONGEST_MEAN_WORD = 3.5


def cleaned(content: Iterable[str | Sentence], notes: Counter[str]) -> Iterator[str | Sentence]:
    """Clean text is only scanned."""
    for passage in content:
        if isinstance(passage, str):
            if _ODD.search(passage):
                passage = _with_plain_characters(passage, notes)
            if "《" in passage:
                passage = _without_ruby(passage, notes)
            if (" " in passage and _CUT_OUT[0].search(passage)) or (
                "　" in passage and _CUT_OUT[1].search(passage)
            ):
                passage = _without_word_spaces(passage, notes)
        yield passage


def _with_plain_characters(text: str, notes: Counter[str]) -> str:
    def plain(found: re.Match[str]) -> str:
        character = found[0]
        if "\u2e80" <= character <= "\u2fd5":
            kanji = _KANJI_OF.get(character) or unicodedata.normalize("NFKC", character)
            notes.update(["radicals read as the kanji that they look like"] * (kanji != character))
            return kanji
        if character == _JOINER and not text[found.start() - 1].isalnum():
            return character
        notes["invisible characters removed"] += 1
        return ""

    return _ODD.sub(plain, text)


def _without_ruby(text: str, notes: Counter[str]) -> str:
    """屹度《きっと》 as 屹度, unless the text mostly uses those brackets for something else, such as titles."""
    bare, count = _RUBY.subn(r"\1", text)
    if 2 * count <= text.count("《"):
        return text
    notes["ruby readings removed"] += count
    return bare


def _without_word_spaces(text: str, notes: Counter[str]) -> str:
    """Closes up the lines that are cut into words. Spaces between phrases, as in verse and chat, stay."""
    lines = text.split("\n")
    told = [_is_segmented(line) for line in lines]
    if not any(told):
        return text
    is_throughout = 2 * sum(told) > sum(map(bool, lines))
    notes["lines read without the spaces between their words"] += sum(
        map(bool, lines if is_throughout else told)
    )
    return "\n".join(
        _SPACE_IN_JAPANESE.sub("", line) if is_throughout or is_cut else line
        for line, is_cut in zip(lines, told, strict=True)
    )


def _is_segmented(line: str) -> bool:
    words = line.split()
    if len(words) < 3 or sum(map(len, words)) > _LONGEST_MEAN_WORD * len(words):
        return False
    # Many people put spaces around a Latin word and its particle.
    japanese_gaps = sum(not (before[-1].isascii() or after[0].isascii()) for before, after in pairwise(words))
    return japanese_gaps >= 2 and any(cut.search(line) for cut in _CUT_OUT)
