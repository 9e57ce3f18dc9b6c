"""What every reader of labelled text shares: limits, class names, and sentences with their mentions."""

import re
import unicodedata
from collections.abc import Iterable, Iterator
from heapq import heappop, heappush
from itertools import groupby
from operator import itemgetter

from koousql.files.limits import LONGEST_WORD, MOST_OPEN_MENTIONS, MOST_WORDS
from koousql.files.source import Source
from koousql.formats.labelling.labels import labels_in
from koousql.model import Document, Mention, Sentence, Word

NO_WORD = "\ufffc"  # stands for each word of a system that gave its tags alone

_LONGEST_CLASS = 100
_TOTALS = ("ALL", "MACRO")
_UNPRINTABLE = re.compile("[\0-\x1f\ud800-\udfff]")
_UNSPACED_SCRIPT = re.compile("[\u3000-\u30ff\u3400-\u9fff\uff00-\uffef\U00020000-\U0003ffff]")


class Annotator:
    """Settles one file's mentions, and counts whatever it changes."""

    def __init__(self, source: Source) -> None:
        self.source = source
        self.labels = labels_in(source.options.labels)
        self._classes: dict[str, tuple[str, str]] = {}

    def settle(self, line: int | None, text: str, spans: Iterable[Mention]) -> list[Mention]:
        """Mentions in order, under their final classes, with no white space at their edges."""
        notes = self.source.notes
        mentions = []
        for mention in spans:
            start, stop, label = mention
            name, note = self._classes.get(label) or self._class_of(line, label)
            if note:
                notes[note] += 1
            if not name:
                continue
            if start == stop or text[start].isspace() or text[stop - 1].isspace():
                inside = text[start:stop]
                if not inside.strip():
                    notes["mentions of nothing but white space dropped"] += 1
                    continue
                notes["mentions trimmed of white space"] += 1
                start, stop = stop - len(inside.lstrip()), start + len(inside.rstrip())
                mention = Mention(start, stop, name)
            mentions.append(mention if name == label else Mention(start, stop, name))
        reach = 0
        for start, stop, _ in mentions:
            if start < reach:
                return self._untangle(line, mentions)
            reach = stop
        return mentions

    def _untangle(self, line: int | None, mentions: list[Mention]) -> list[Mention]:
        distinct = sorted(set(mentions))
        if repeats := len(mentions) - len(distinct):
            self.source.notes["mentions given twice and kept once"] += repeats
        open_stops: list[int] = []
        for start, stop, _ in distinct:
            while open_stops and open_stops[0] <= start:
                heappop(open_stops)
            if open_stops:
                self.source.notes["mentions that overlap another, all kept"] += 1
            heappush(open_stops, stop)
            if len(open_stops) > MOST_OPEN_MENTIONS:
                raise self.source.error(
                    line, f"more than {MOST_OPEN_MENTIONS} mentions overlap.", "Check their offsets."
                )
        return distinct

    def _class_of(self, line: int | None, label: str) -> tuple[str, str]:
        written = unicodedata.normalize("NFC", label).strip()
        name = self.labels.get(written, written)
        if not written or len(name) > _LONGEST_CLASS or _UNPRINTABLE.search(written + name):
            raise self.source.error(
                line, f"{label[:40]!r} is no class name.", f"Use 1 to {_LONGEST_CLASS} printable characters."
            )
        if name in _TOTALS:
            raise self.source.error(line, f'"{name}" is the name of a total.', "Rename it with --labels.")
        name = "" if name == "O" else name
        change = f"read as {name}" if name else "dropped"
        self._classes[label] = name, f"mentions of {written} {change}" if name != written else ""
        return self._classes[label]


def require_short(source: Source, line: int | None, words: int) -> None:
    """A system need not mark where sentences end: the gold does."""
    if words > MOST_WORDS and not source.options.is_prediction:
        raise source.error(
            line, f"a sentence has more than {MOST_WORDS:,} words.", "Mark where each sentence ends."
        )


def checked_word(source: Source, line: int | None, word: Word) -> Word:
    if not 0 < len(word.surface) <= LONGEST_WORD:
        raise source.error(line, f"a word must have 1 to {LONGEST_WORD:,} characters.", "Mend or remove it.")
    if "\0" in "".join(word[:-1]):
        raise source.error(line, "a word holds a NUL character.", "Remove it, or check --encoding.")
    return word


def is_japanese(word: str) -> bool:
    """Bare words are joined by spaces, unless one of the sentence's is Japanese."""
    return bool(_UNSPACED_SCRIPT.search(word))


def text_of(words: Iterable[Word]) -> str:
    return "".join(" " * word.gap + word.surface for word in words)


def documents_of(sentences: Iterable[tuple[str, Sentence]], tagset: str) -> Iterator[Document]:
    """Each run of sentences under one name is a document."""
    for name, run in groupby(sentences, itemgetter(0)):
        yield Document(name, map(itemgetter(1), run), tagset=tagset)
