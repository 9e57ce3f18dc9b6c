"""Lays a system's sentences over the gold ones, so that its mentions get the gold's offsets."""

from bisect import bisect_left, bisect_right
from collections import Counter
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import accumulate, islice, zip_longest
from operator import eq

from koousql.errors import InputError
from koousql.formats.labelling.annotation import NO_WORD, text_of
from koousql.model import Mention, Sentence, Word, counted

Placed = tuple[int, int, int, str]  # the index of a gold sentence, start, stop, class

_SHOWN_CHARACTERS = 30


@dataclass
class Gold:
    ids: Sequence[int]
    texts: Sequence[str]
    words_of: Callable[[list[int]], Mapping[int, Sequence[Word]]]  # by index; only the gold's own


def align(gold: Gold, predicted: Sequence[Sentence], file: str, notes: Counter[str]) -> list[Placed]:
    """By characters where they agree, white space apart; otherwise word by word."""
    if len(predicted) != len(gold.texts) and not _spells(gold, predicted):
        predicted = _recut(gold, predicted, file) or predicted
    pairs = list(zip(gold.texts, predicted, strict=False))
    differing = [index for index, (text, sentence) in enumerate(pairs) if text != sentence.text]
    respelt = [index for index in differing if _tight(gold.texts[index]) != _tight(predicted[index].text)]
    is_as_long = len(gold.texts) == len(predicted)
    if (respelt or not is_as_long) and _spells(gold, predicted):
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


def _recut(gold: Gold, predicted: Sequence[Sentence], file: str) -> list[Sentence] | None:
    """The system's words in sentences as long as the gold's, where they are tags alone or mostly the gold's words."""
    gold_words = gold.words_of(list(range(len(gold.texts))))
    ours = [word.surface for index in sorted(gold_words) for word in gold_words[index]]
    theirs = [word.surface for sentence in predicted for word in sentence.words or ()]
    if len(predicted) == 1 and set(theirs) == {NO_WORD} and ours:
        if len(ours) != len(theirs):
            problem = (
                f"there are {counted(len(theirs), 'tag')}, and the gold has {counted(len(ours), 'word')}."
            )
            raise InputError.at(file, None, problem, "Give a tag for each of the gold's words.")
    elif len(ours) != len(theirs) or 2 * sum(map(eq, ours, theirs, strict=True)) <= len(ours):
        return None
    stream = iter(theirs)
    sentences = [
        [Word(surface) for surface in islice(stream, len(gold_words[index]))] for index in sorted(gold_words)
    ]
    texts = [text_of(words) for words in sentences]
    mentions: list[list[Mention]] = [[] for _ in sentences]
    for index, start, stop, label in _by_characters(texts, predicted):
        mentions[index].append(Mention(start, stop, label))
    return list(map(Sentence, texts, sentences, mentions, strict=True))


def _spells(gold: Gold, predicted: Sequence[Sentence]) -> bool:
    return _tight("".join(gold.texts)) == _tight("".join(each.text for each in predicted))


def _tight(text: str) -> str:
    return "".join(text.split())


def _ink(text: str) -> list[int]:
    """The offsets of the characters that are not white space."""
    return [offset for offset, character in enumerate(text) if not character.isspace()]


def _by_characters(texts: Sequence[str], predicted: Sequence[Sentence]) -> Iterator[Placed]:
    """Tags that run on into the next gold sentence start a mention there, as they would after a blank line.

    A span that does so stops past the end of its own sentence, and is wrong.
    """
    gold_starts = list(accumulate((len(_tight(text)) for text in texts), initial=0))
    before, inked, gold_ink = 0, -1, []
    for sentence in predicted:
        ink = _ink(sentence.text)
        for start, stop, label in sentence.mentions:
            first, last = before + bisect_left(ink, start), before + bisect_left(ink, stop) - 1
            index = bisect_right(gold_starts, first, hi=len(texts)) - 1
            if start == stop:  # a mention that is nowhere in the text
                yield index, 0, 0, label
            while first <= last:
                if index != inked:
                    inked, gold_ink = index, [*_ink(texts[index]), len(texts[index])]
                end = min(last, gold_starts[index + 1] - 1) if sentence.words else last
                opening, closing = (
                    min(place - gold_starts[index], len(gold_ink) - 1) for place in (first, end)
                )
                if first <= end:
                    yield index, gold_ink[opening], gold_ink[closing] + 1, label
                first, index = end + 1, index + 1
        before += len(ink)


def _by_position(
    gold: Sequence[Word], sentence: Sentence, notes: Counter[str]
) -> Iterator[tuple[int, int, str]]:
    words = sentence.words or ()
    notes["words spelt otherwise than in the gold, scored by position"] += sum(
        theirs.surface not in (ours.surface, NO_WORD) for ours, theirs in zip(gold, words, strict=True)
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
    elif NO_WORD in theirs.text and not gold_words and ours:
        problem = "it has tags alone, and the gold brought no words to lay them on"
    if len(predicted) != len(gold.texts):
        problem = f"there are {counted(len(predicted), 'sentence')}, and the gold has {len(gold.texts):,}; {problem}"
    parting = next(
        (place for place, (one, other) in enumerate(zip_longest(ours, theirs.text)) if one != other), 0
    )
    start = max(0, parting - _SHOWN_CHARACTERS)
    gold_text, own_text = (
        text[start : parting + _SHOWN_CHARACTERS] or "(nothing)"
        for text in (ours, theirs.text.replace(NO_WORD, "_"))
    )
    return InputError.at(
        file,
        None,
        f"{problem}.\n  gold:   {gold_text}\n  system: {own_text}",
        "Give one system's predictions for every sentence of the gold, in its order.",
    )
