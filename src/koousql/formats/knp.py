"""KNP's and JUMAN's output, and the Kyoto University corpora. Entities are the tags on `+` lines."""

import re
import unicodedata
from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from itertools import accumulate
from typing import NamedTuple

from koousql.files.limits import MOST_WORDS
from koousql.files.source import Sample, Source
from koousql.formats.labelling.annotation import (
    Annotator,
    checked_word,
    documents_of,
    require_short,
    text_of,
)
from koousql.model import Document, Mention, Sentence, Word

SUFFIXES = (".knp", ".jmn", ".juman")

_PHRASE = re.compile(r"[*+](?: (?:\d+ )?-?\d+[DPAI]\b| ?$| <)")
_FIRST_WORD = (
    r"(?:[#*+] .*\n|EOS\n){0,9}(?:(?:[^ \n]+|\\ ) ){3}[一-鿿]{2,4} \d+ [^ \n]+ \d+ [^ \n]+ \d+ [^ \n]+ \d+"
)
# A sentence's id is its document's, and then short numbers.
_SENTENCE_NUMBERS = re.compile(r"(?:-\d{1,4}){1,3}$")
_ENTITY = re.compile(r'<NE:([^:<>]+):([^<>]+)>|<ne type="([^"<]+)" target="([^"]{1,1000})"')
_NUMBERED_FIELDS = 11  # JUMAN follows each tag with its number
_PLAIN_FIELDS = 7
_MOST_LINES_NAMED = 20
_MOST_PLACES_TRIED = 20


class _Entity(NamedTuple):
    line: int
    label: str
    text: str
    phrase: int  # where it ends


@dataclass
class _Block:
    """The lines of one sentence."""

    words: list[Word] = field(default_factory=list)
    phrase_starts: list[int] = field(default_factory=list)  # counted in words
    entities: list[_Entity] = field(default_factory=list)


def recognises(sample: Sample) -> bool:
    return "# S-ID:" in sample.head[:11] or bool(re.match(_FIRST_WORD, sample.head))


def read(source: Source) -> Iterator[Document]:
    """A corpus keeps its words, even in a file with no entity. Unlike plain output, it names its documents."""
    is_corpus = re.search(r"(?m)^# S-ID:\S+-\d|<NE:|<ne type", source.sample().head)
    unfit = None if is_corpus else "JUMAN"
    return (replace(each, unfit_analysis=unfit) for each in documents_of(_sentences(source), "juman"))


def _sentences(source: Source) -> Iterator[tuple[str, Sentence]]:
    annotator = Annotator(source)
    document, block = source.name, _Block()
    for line, text in source.lines():
        text = text.rstrip(" \t").lstrip("\ufeff")
        if text == "EOS" or text.startswith("# S-ID:"):
            if block.words or block.entities:
                if text != "EOS":
                    source.notes["sentences without EOS"] += 1
                yield document, _sentence(annotator, block)
            block = _Block()
            if text != "EOS":
                document = (
                    _SENTENCE_NUMBERS.sub("", text.removeprefix("# S-ID:").partition(" ")[0]) or source.name
                )
        elif _PHRASE.match(text):
            if text[0] == "+":
                block.entities += [
                    _Entity(line, label or old_label, name or old_name, len(block.phrase_starts))
                    for label, name, old_label, old_name in _ENTITY.findall(text)
                ]
                block.phrase_starts.append(len(block.words))
                if max(len(block.entities), len(block.phrase_starts)) > MOST_WORDS:
                    raise source.error(
                        line,
                        f"a sentence has more than {MOST_WORDS:,} phrases or entities.",
                        "End it with EOS.",
                    )
        elif text and not _is_remark(text):
            block.words.append(_word(source, line, text))
            require_short(source, line, len(block.words))
    if block.words or block.entities:
        source.notes["sentences without EOS"] += 1
        yield document, _sentence(annotator, block)


def _is_remark(text: str) -> bool:
    """A comment, or another analysis of the word above; not the word # or @."""
    if not text.startswith(("#", "@ ", ";;")):
        return False
    fields = text.split(" ")
    if len(fields) < _PLAIN_FIELDS:
        return True
    return fields[5].isdecimal() if text[0] == "@" else fields[3].isascii()


def _word(source: Source, line: int, text: str) -> Word:
    # Only the ASCII space separates: U+3000 is a word.
    fields = [each.replace("\\␣", " ") for each in text.replace("\\  ", "\\␣ ").split(" ", _NUMBERED_FIELDS)]
    if len(fields) >= _NUMBERED_FIELDS and fields[4].isdecimal():
        tags = fields[3:10:2]
    elif len(fields) >= _PLAIN_FIELDS and not fields[4].isdecimal():
        tags = fields[3:7]
    else:
        raise source.error(
            line,
            "this is neither a word, a phrase line nor EOS.",
            "A word's line has its surface, reading, lemma and four tags, separated by spaces.",
        )
    reading, lemma, pos, subtype, kind, form = ("" if each == "*" else each for each in fields[1:3] + tags)
    pos = f"{pos}-{subtype}" if subtype else pos
    return checked_word(source, line, Word(fields[0], lemma, reading, pos, kind, form))


def _sentence(annotator: Annotator, block: _Block) -> Sentence:
    text = text_of(block.words)
    edges = [0, *accumulate(len(word.surface) for word in block.words)]
    phrase_edges = [edges[start] for start in block.phrase_starts] + [len(text)]
    word_edges = set(edges)
    mentions: list[Mention] = []
    for line, label, name, phrase in block.entities:
        low, high = phrase_edges[phrase : phrase + 2]
        starts = _starts(text, name, low, high)
        if not starts:
            starts = _starts(_one_width(text), _one_width(name), low, high)
            outcome = "was found in another width" if starts else "was left out"
            _report(annotator.source, line, f'the entity "{name[:40]}" is not in its phrase, and {outcome}')
        if starts:
            taken = mentions[-1].stop if mentions else 0
            _, _, start = min(
                (start < taken, -len({start, start + len(name)} & word_edges), start) for start in starts
            )
            mentions.append(Mention(start, start + len(name), label))
    first_line = block.entities[0].line if block.entities else None
    return Sentence(text, block.words, annotator.settle(first_line, text, mentions))


def _starts(text: str, name: str, low: int, high: int) -> list[int]:
    """Where `name` starts, if it is to end in the phrase [low, high)."""
    starts: list[int] = []
    start = text.find(name, max(0, low + 1 - len(name)), high)
    while start >= 0 and len(starts) < _MOST_PLACES_TRIED:
        starts.append(start)
        start = text.find(name, start + 1, high)
    return starts


def _one_width(text: str) -> str:
    folded = (unicodedata.normalize("NFKC", character) for character in text)
    return "".join(new if len(new) == 1 else old for old, new in zip(text, folded, strict=True))


def _report(source: Source, line: int, problem: str) -> None:
    is_named = len(source.notes) < _MOST_LINES_NAMED
    source.notes[
        f"{source.shown}, line {line}: {problem}" if is_named else "more entities not in their phrase"
    ] += 1
