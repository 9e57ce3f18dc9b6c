"""Lays a system's sentences over the gold ones, so that its mentions get the gold's offsets."""

from bisect import bisect_left, bisect_right
from collections import Counter
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import accumulate, zip_longest

from koousql.errors import InputError
from koousql.model import Sentence, Word, counted

Placed = tuple[int, int, int, str]  # the index of a gold sentence, start, stop, class

_SHOWN_CHARACTERS = 30


@dataclass
class Gold:
    ids: Sequence[int]
    texts: Sequence[str]
    words_of: Callable[
        [list[int]], Mapping[int, Sequence[Word]]
    ]  # by index; only words that the gold brought


def align(gold: Gold, predicted: Sequence[Sentence], file: str, notes: Counter[str]) -> list[Placed]:
    """By characters where they agree, white space apart; otherwise word by word."""
    pairs = list(zip(gold.texts, predicted, strict=False))
    differing = [index for index, (text, sentence) in enumerate(pairs) if text != sentence.text]
    respelt = [index for index in differing if _tight(gold.texts[index]) != _tight(predicted[index].text)]
    is_as_long = len(gold.texts) == len(predicted)
    if (respelt or not is_as_long) and _tight("".join(gold.texts)) == _tight(
        "".join(each.text for each in predicted)
    ):
        notes["files whose sentences end at other places, aligned by their characters"] += 1
        return list(_by_characters(gold.texts, predicted))

    gold_words = gold.words_of(respelt) if respelt else {}
    for index in respelt:
        words = predicted[index].words
        if not words or len(words) != len(gold_words.get(index, ())):
            raise _mismatch(gold, predicted, file, index, gold_words.get(index))
    if not is_as_long:
        raise _mismatch(gold, predicted, file, len(pairs), None)

    placed: list[Placed] = []
    moved = set(differing)
    for index, sentence in enumerate(predicted):
        if index not in moved:
            placed += [(index, *mention) for mention in sentence.mentions]
        elif index in gold_words:
            placed += [(index, *span) for span in _by_position(gold_words[index], sentence, notes)]
        elif sentence.mentions:
            placed += [(index, *span[1:]) for span in _by_characters([gold.texts[index]], [sentence])]
    return placed


def _tight(text: str) -> str:
    return "".join(text.split())


def _ink(text: str) -> list[int]:
    """The offsets of the characters that are not white space."""
    return [offset for offset, character in enumerate(text) if not character.isspace()]


def _by_characters(texts: Sequence[str], predicted: Sequence[Sentence]) -> Iterator[Placed]:
    """A mention that runs on into the next gold sentence stops past the end of its own, and is wrong."""
    gold_starts = list(accumulate((len(_tight(text)) for text in texts), initial=0))
    before, inked, gold_ink = 0, -1, []
    for sentence in predicted:
        ink = _ink(sentence.text)
        for start, stop, label in sentence.mentions:
            first, last = before + bisect_left(ink, start), before + bisect_left(ink, stop) - 1
            index = bisect_right(gold_starts, first, hi=len(texts)) - 1
            if index != inked:
                inked, gold_ink = index, [*_ink(texts[index]), len(texts[index])]
            first, last = (min(place - gold_starts[index], len(gold_ink) - 1) for place in (first, last))
            yield index, gold_ink[first], gold_ink[last] + 1, label
        before += len(ink)


def _by_position(
    gold: Sequence[Word], sentence: Sentence, notes: Counter[str]
) -> Iterator[tuple[int, int, str]]:
    words = sentence.words or ()
    notes["words spelt otherwise than in the gold, scored by position"] += sum(
        ours.surface != theirs.surface for ours, theirs in zip(gold, words, strict=True)
    )
    gold_stops, stops = (
        list(accumulate(word.gap + len(word.surface) for word in each)) for each in (gold, words)
    )
    for start, stop, label in sentence.mentions:
        first, last = bisect_right(stops, start), bisect_left(stops, stop)
        yield gold_stops[first] - len(gold[first].surface), gold_stops[last], label


def _mismatch(
    gold: Gold, predicted: Sequence[Sentence], file: str, index: int, gold_words: Sequence[Word] | None
) -> InputError:
    ours = gold.texts[index] if index < len(gold.texts) else ""
    theirs = predicted[index] if index < len(predicted) else Sentence("")
    problem = f"sentence {index + 1:,} is not the gold's"
    if gold_words and theirs.words:
        problem = f"sentence {index + 1:,} has {counted(len(theirs.words), 'word')}, and the gold's has {len(gold_words):,}"
    if len(predicted) != len(gold.texts):
        problem = f"there are {counted(len(predicted), 'sentence')}, and the gold has {len(gold.texts):,}; {problem}"
    parting = next(
        (place for place, (one, other) in enumerate(zip_longest(ours, theirs.text)) if one != other), 0
    )
    start = max(0, parting - _SHOWN_CHARACTERS)
    gold_text, own_text = (
        text[start : parting + _SHOWN_CHARACTERS] or "(nothing)" for text in (ours, theirs.text)
    )
    return InputError.at(
        file,
        None,
        f"{problem}.\n  gold:   {gold_text}\n  system: {own_text}",
        "Give one system's predictions for every sentence of the gold, in its order.",
    )
