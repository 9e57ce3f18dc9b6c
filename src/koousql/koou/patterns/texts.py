"""Plain text as words: every way in which the corpus's vocabulary can spell it."""

from collections.abc import Collection, Mapping
from functools import cache
from itertools import groupby
from typing import NamedTuple

from koousql.errors import UsageError
from koousql.koou.patterns.syntax import LONGEST_TEXT
from koousql.koou.patterns.tree import (
    Among,
    Both,
    Choice,
    Label,
    Part,
    Piece,
    Repeat,
    Series,
    Text,
    Word,
    rewritten,
)

_MOST_PIECES = 20_000


class Spellings(NamedTuple):
    """How the corpus writes one trigger."""

    lemmas: list[str]
    words: list[str]  # these are the trigger only with one of its lemmas: わ is seldom は
    phrases: list[str]


def with_spellings(whole: Part, triggers: Mapping[str, Spellings]) -> Part:
    """A trigger stands for all its spellings, and spaces in a text need not be where words end."""

    def spelled(part: Text) -> Part:
        if part.text not in triggers:
            return part
        lemmas, words, phrases = triggers[part.text]
        texts = sorted({part.text, *phrases}, key=lambda text: (-len(text), text))
        word = Word(Both((Among("lemma", tuple(lemmas)), Among("surface", tuple(words)))))
        return Choice((*map(Text, texts), word))

    def joined(run: list[Text]) -> Part:
        apart, text = Series(tuple(map(spelled, run))), Text("".join(each.text for each in run))
        if len(run) == 1 or len(text.text) > LONGEST_TEXT:
            return apart
        return Choice((text, apart)) if any(each.text in triggers for each in run) else text

    def change(part: Part) -> Part:
        if isinstance(part, Series):
            parts: list[Part] = []
            for _, alike in groupby(part.parts, lambda each: isinstance(each, Text)):
                run = list(alike)
                texts = [each for each in run if isinstance(each, Text)]
                parts += [joined(texts)] if texts else run
            return Series(tuple(parts))
        if isinstance(part, Repeat | Label) and isinstance(part.part, Text):
            return part._replace(part=spelled(part.part))
        return part

    return rewritten(whole, change)


def stretches_of(text: str) -> set[str]:
    return {text[start:stop] for stop in range(len(text) + 1) for start in range(stop)}


def cuts_of(text: str, words: Collection[str], is_modern: bool) -> Part:
    """All the runs of these words that spell the text.

    They are exponentially many. So the text is halved where the fewest words lie across, and each half is
    spelled by itself.
    """
    spans = [
        (start, stop) for stop in range(len(text) + 1) for start in range(stop) if text[start:stop] in words
    ]

    @cache
    def cuts(start: int, stop: int) -> tuple[Part, int]:
        """With its number of pieces, which is 0 if there is no way."""
        inside = [(first, last) for first, last in spans if start <= first and last <= stop]
        margin = (stop - start) // 4
        middle = min(
            range(start + margin, stop - margin),
            key=lambda at: sum(first <= at < last for first, last in inside),
        )
        ways, size = [], 0
        for first, last in inside:
            if first <= middle < last:
                piece = (Word(Piece(text[first:last], is_modern)), 1)
                before = [cuts(start, first)] if start < first else []
                parts, sizes = zip(*before, piece, *([cuts(last, stop)] if last < stop else []), strict=True)
                if all(sizes):
                    ways.append(Series(parts))
                    size += sum(sizes)
        if size > _MOST_PIECES:
            raise UsageError(f'"{text}" can be cut into words in too many ways.', "Search for a part of it.")
        return Choice(tuple(ways)), size

    return cuts(0, len(text))[0]
