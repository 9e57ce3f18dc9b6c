"""Raw text with spans given as offsets: checks the offsets, and cuts the text into sentences."""

import re
import unicodedata
from bisect import bisect_left, bisect_right
from collections.abc import Callable, Iterator, Sequence
from itertools import chain
from typing import NamedTuple

from koousql.files.source import Source
from koousql.model import Mention, Sentence
from koousql.text.punctuation import CLOSERS, STOPS
from koousql.text.splitting import LONGEST_SENTENCE

_SENTENCE_END = re.compile(rf"(?!(?<=\d)．\d)[{STOPS}][{STOPS}{CLOSERS}]*|\n")
_LETTER = "[0-9A-Za-zÀ-ӿ]"  # of scripts that part their words by spaces
_ASTRAL = "\U00010000-\U0010ffff"
# Ways to count offsets, each with the characters that it counts twice.
_COUNTINGS = {
    "UTF-16 units": re.compile(f"[{_ASTRAL}]"),
    "CRLF line ends": re.compile("\n"),
    "UTF-16 units and CRLF line ends": re.compile(f"[\n{_ASTRAL}]"),
}


class Span(NamedTuple):
    line: int
    start: int
    stop: int
    label: str
    quoted: str | None = None  # the text that the file says is there
    breaks: tuple[int, ...] = ()  # where each of several pieces stops and the next starts

    def moved(self, convert: Callable[[int], int]) -> Span:
        breaks = tuple(map(convert, self.breaks))
        return self._replace(start=convert(self.start), stop=convert(self.stop), breaks=breaks)


def locate(source: Source, text: str, spans: Sequence[Span]) -> list[Mention]:
    """The spans in code points. Another counting is taken only where the quoted texts prove it."""
    for span in spans:
        if span.stop - span.start > LONGEST_SENTENCE:
            raise _too_long(source, span.line)
    misfit = next((span for span in spans if not _fits(text, span)), None)
    if misfit is None:
        return [Mention(span.start, span.stop, span.label) for span in spans]
    for counting, doubled in _COUNTINGS.items() if misfit.quoted else ():
        moved = _moved(text, spans, doubled)
        if all(_fits(text, span) for span in moved):
            source.notes[f"texts whose offsets were converted from {counting}"] += 1
            return [Mention(span.start, span.stop, span.label) for span in moved]
    line, start, stop, _, quoted, _ = misfit
    if 0 <= start < stop <= len(text):
        problem = f'holds "{text[start:stop][:40]}", not "{(quoted or "")[:40]}"'
    else:
        problem = f"is no stretch of a text of {len(text):,} characters"
    raise source.error(
        line, f"the span {start} to {stop} {problem}.", "Count characters from 0, and leave the end out."
    )


def _fits(text: str, span: Span) -> bool:
    if not 0 <= span.start < span.stop <= len(text):
        return False
    if span.quoted is None:
        return True
    edges = (span.start, *span.breaks, span.stop)
    found = " ".join(text[start:stop] for start, stop in zip(edges[::2], edges[1::2], strict=True)).split()
    # Label Studio quotes a line end as a backslash and an n.
    return found in (span.quoted.split(), re.sub(r"\\[nr]", " ", span.quoted).split())


def _moved(text: str, spans: Sequence[Span], doubled: re.Pattern[str]) -> list[Span]:
    places = [match.start() + earlier for earlier, match in enumerate(doubled.finditer(text))]
    return [span.moved(lambda offset: offset - bisect_left(places, offset)) for span in spans]


def from_utf16(text: str, spans: Sequence[Span]) -> list[Span]:
    """The spans as they would be if their offsets counted UTF-16 units, as a browser's do."""
    doubled = _COUNTINGS["UTF-16 units"]
    return _moved(text, spans, doubled) if doubled.search(text) else list(spans)


def splits_a_pair(text: str, spans: Sequence[Span]) -> bool:
    """Whether an edge would fall between the two UTF-16 units of one character."""
    middles = {
        match.start() + earlier + 1 for earlier, match in enumerate(_COUNTINGS["UTF-16 units"].finditer(text))
    }
    return any(span.start in middles or span.stop in middles for span in spans)


def plausibility(text: str, spans: Sequence[Span]) -> int:
    """How many edges fall where the script changes. A span that leaves the text, or ends in space, counts against."""
    return sum(
        sum(
            _script(text[edge - 1 : edge]) != _script(text[edge : edge + 1])
            for edge in (span.start, span.stop)
        )
        if _fits(text, span) and not (text[span.start].isspace() or text[span.stop - 1].isspace())
        else -2
        for span in spans
    )


def _script(character: str) -> str:
    """The first word of its Unicode name: LATIN, HIRAGANA, CJK."""
    return re.split("[ -]", unicodedata.name(character, ""))[0] if character else ""


def seek(text: str, strings: Sequence[tuple[str, str]]) -> tuple[list[Mention], list[tuple[str, str]]]:
    """Mentions given as (string, class), and those that are not in the text.

    Every place of a string counts, the longest strings first. One with several classes takes them in turn.
    """
    labels: dict[str, list[str]] = {}
    for string, label in strings:
        labels.setdefault(string.strip(), []).append(label)
    taken, found, absent = bytearray(len(text)), [], []
    for string in sorted(labels, key=len, reverse=True):
        spelling = r"\s*".join(map(re.escape, string.split()))
        pattern = f"(?:(?<!{_LETTER})|(?!{_LETTER})){spelling}(?:(?<!{_LETTER})|(?!{_LETTER}))"
        places = [match.span() for match in re.finditer(pattern, text)] if string else []
        free = [(start, stop) for start, stop in places if not any(taken[start:stop])] or places[:1]
        for nth, (start, stop) in enumerate(free):
            taken[start:stop] = b"\1" * (stop - start)
            found.append(Mention(start, stop, labels[string][min(nth, len(labels[string]) - 1)]))
        absent += [(string, label) for label in dict.fromkeys(labels[string]) if not places]
        found += [
            Mention(*free[0], label) for label in {*labels[string]} - {*labels[string][: len(free)]} if free
        ]
    return sorted(found), absent


def split_sentences(
    source: Source, line: int | None, text: str, mentions: Sequence[Mention]
) -> Iterator[Sentence]:
    """Sentences that end at a stop or a line end, but never inside one of the sorted mentions."""
    start = taken = 0
    for stop in _breaks(source, line, text, mentions):
        piece = text[start:stop]
        shift = stop - len(piece.lstrip())
        until = bisect_left(mentions, (stop,), taken)
        if piece.strip():
            inside = [
                Mention(first - shift, last - shift, label) for first, last, label in mentions[taken:until]
            ]
            yield Sentence(piece.strip(), None, inside)
        start, taken = stop, until


def _breaks(source: Source, line: int | None, text: str, mentions: Sequence[Mention]) -> Iterator[int]:
    starts: list[int] = []  # of the stretches that mentions cover
    stops: list[int] = []
    for start, stop, _ in mentions:
        if stops and start < stops[-1]:
            stops[-1] = max(stops[-1], stop)
        else:
            starts.append(start)
            stops.append(stop)

    def free_offset(offset: int) -> int:
        stretch = bisect_right(stops, offset)
        return min(offset, starts[stretch]) if stretch < len(starts) else offset

    last, mention_ends = 0, set(stops)
    for end in chain((match.end() for match in _SENTENCE_END.finditer(text)), [len(text)]):
        if end < len(text) and (free_offset(end) < end or end in mention_ends):
            continue
        while end - last > LONGEST_SENTENCE:
            limit = last + LONGEST_SENTENCE
            pause = max(text.rfind(mark, last + LONGEST_SENTENCE // 2, limit) for mark in "、，, ") + 1
            cut = free_offset(pause) if free_offset(pause) > last else free_offset(limit)
            if cut <= last:
                raise _too_long(source, line)
            source.notes[f"cuts made in sentences of more than {LONGEST_SENTENCE:,} characters"] += 1
            yield (last := cut)
        yield (last := end)


def _too_long(source: Source, line: int | None) -> Exception:
    return source.error(
        line, f"a mention runs over more than {LONGEST_SENTENCE:,} characters.", "Check where it ends."
    )
