"""Raw text into sentences, and sentences into the form that is stored."""

import re
import unicodedata
from collections.abc import Iterator

from koousql.model import Mention, Sentence
from koousql.text.punctuation import CLOSERS, STOPS

# MeCab is quadratic in some runs of characters, and counting in a sentence's length.
LONGEST_SENTENCE = 4_000

_LINE_ENDS = "\n\r\v\f\x85\u2028\u2029"
# A quotation or parenthesis that is longer than this is split like any other text.
LONGEST_EMBEDDED = 500

_QUOTES = ("「」", "『』", "｢｣", "〝〟〞", "﹁﹂", "﹃﹄", "“”", '""', "＂＂", "””")
_PARENTHESES = ("（）)", "()）", "［］", "[]", "〔〕", "【】")
_OPENERS = re.escape("".join(marks[0] for marks in (*_QUOTES, *_PARENTHESES)))
# What follows a quotation that is part of a sentence: a particle, the copula or punctuation.
_GOES_ON = f"(?=[ 　]?[とっなのをがはにでもだかや、，,{STOPS}])"


def _pair(marks: str) -> str:
    """The text between a mark and its partner on the same line, with one more level of the same marks."""
    opener, closers = re.escape(marks[0]), re.escape(marks[1:])
    plain = f"[^{opener}{closers}{_LINE_ENDS}]"
    if opener == closers:  # one that a particle follows is closing
        return f"{opener}(?!と|って){plain}{{0,{LONGEST_EMBEDDED}}}+{opener}"
    inner = f"{opener}{plain}{{0,{LONGEST_EMBEDDED}}}+[{closers}]"
    return f"{opener}(?:{plain}|{inner}){{0,{LONGEST_EMBEDDED}}}+[{closers}]"


_EMBEDDED = "|".join([*(_pair(marks) + _GOES_ON for marks in _QUOTES), *map(_pair, _PARENTHESES)])
# After Japanese, but not in 3.14, Mr. Smith or an ellipsis.
_ASCII_STOP = r"""\.(?:(?<=[ぁ-ヿ々一-鿿)）」』]\.)(?![^\s"」』])|(?<=[ぁ-ん]\.)(?=[ぁ-鿿]))"""
_NO_STOP = r"．(?<=\d．)(?=\d)|[?!](?<=[!-~][?!])(?=[A-Za-z0-9/_#=&%])"  # in a number or a URL
_SENTENCE = re.compile(
    # Marks at a sentence's start open free-standing dialogue, which is split.
    rf"(?:[^\S{_LINE_ENDS}]|[{_OPENERS}])*+"
    rf"(?:[^{STOPS}{_LINE_ENDS}{_OPENERS}.]++|{_EMBEDDED}|[{_OPENERS}]|{_NO_STOP}|(?!{_ASCII_STOP})\.)*+"
    rf"""(?:[{STOPS}.](?:[{STOPS}{CLOSERS}]|["＂](?=["＂\s]|と|って|\Z))*+|[{_LINE_ENDS}]|\Z)"""
)
_LINE = re.compile(r"[^\r\n]+")
_REST_OF_LINE = re.compile(r"[^\r\n]*")
_PIECE = re.compile(
    rf".{{1,{LONGEST_SENTENCE}}}\Z|.{{0,{LONGEST_SENTENCE - 1}}}[、，,\s]|.{{{LONGEST_SENTENCE}}}", re.S
)


def split(text: str, one_sentence_a_line: bool = False) -> list[str]:
    if one_sentence_a_line:
        return list(filter(str.strip, _LINE.findall(text)))
    return list(filter(None, map(str.strip, _SENTENCE.findall(text))))


def in_parts(text: str, size: int, one_sentence_a_line: bool) -> Iterator[str]:
    """Parts of a little over `size` characters. Each ends with a sentence, unless that is overlong."""
    pattern = _REST_OF_LINE if one_sentence_a_line else _SENTENCE
    start = 0
    while start < len(text):
        found = pattern.finditer(text, start, start + size + LONGEST_SENTENCE + 1)
        end = next((each.end() for each in found if each.end() >= start + size), len(text))
        yield text[start:end]
        start = end


def cut_overlong(sentence: str) -> Iterator[str]:
    """Pieces within the limit, each ending after a comma or a space where there is one."""
    return filter(str.strip, _PIECE.findall(sentence))


def clean(text: str) -> str:
    """NFC, without the NUL at which MeCab stops or the byte order mark that joined files leave."""
    return unicodedata.normalize("NFC", text.replace("\0", " ").replace("\ufeff", ""))


def clean_sentence(sentence: Sentence) -> Sentence:
    """`clean`, with the words and the mentions' offsets moved to match."""
    text = clean(sentence.text)
    if text == sentence.text:
        return sentence

    def moved(offset: int) -> int:
        return len(clean(sentence.text[:offset]))

    words = sentence.words and [
        word._replace(surface=clean(word.surface), lemma=clean(word.lemma), reading=clean(word.reading))
        for word in sentence.words
    ]
    mentions = [Mention(moved(start), moved(stop), label) for start, stop, label in sentence.mentions]
    return sentence._replace(text=text, words=words, mentions=mentions)
