"""Raw text into sentences, and sentences into the form that is stored."""

import re
import unicodedata
from collections.abc import Iterator

from koousql.model import Mention, Sentence
from koousql.text.punctuation import CLOSERS, STOPS

# MeCab is quadratic in some runs of characters, and counting in a sentence's length.
LONGEST_SENTENCE = 4_000

_LINE_ENDS = "\n\r\v\f\x85\u2028\u2029"
_BODY = rf"[^{STOPS}{_LINE_ENDS}]*"
_SENTENCE = re.compile(
    rf"{_BODY}(?:．(?<=\d．)(?=\d){_BODY})*(?:[{STOPS}][{STOPS}{CLOSERS}]*|[{_LINE_ENDS}]|\Z)"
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
        rest = pattern.match(text, start + size, start + size + LONGEST_SENTENCE + 1)
        end = rest.end() if rest else len(text)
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
