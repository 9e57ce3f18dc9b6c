"""Raw text with spans given as offsets: checks the offsets, and cuts the text into sentences."""

import re
from bisect import bisect_left, bisect_right
from collections.abc import Callable, Iterator, Sequence
from itertools import chain
from typing import NamedTuple

from koousql.files.limits import LONGEST_LINE
from koousql.files.source import Source
from koousql.model import Mention, Sentence
from koousql.text.punctuation import CLOSERS, STOPS
from koousql.text.splitting import LONGEST_SENTENCE

_SENTENCE_END = re.compile(rf"(?!(?<=\d)．\d)[{STOPS}][{STOPS}{CLOSERS}]*|\n")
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


def whole_text(source: Source) -> str:
    with source.open_text() as stream:
        text = stream.read(LONGEST_LINE + 1)
    if len(text) > LONGEST_LINE:
        raise source.error(
            None, f"has more than {LONGEST_LINE:,} characters.", "Split it into several files."
        )
    return text


def locate(source: Source, text: str, spans: Sequence[Span]) -> list[Mention]:
    """The spans in code points. Another counting is taken only where the quoted texts prove it."""
    for span in spans:
        if span.stop - span.start > LONGEST_SENTENCE:
            raise _too_long(source, span.line)
    misfit = next((span for span in spans if not _fits(text, span)), None)
    if misfit is None:
        if (
            spans
            and spans[0].quoted is None
            and _COUNTINGS["UTF-16 units"].search(text, 0, max(span.stop for span in spans))
        ):
            source.notes[
                "records with characters such as 𠮷 or emoji, their offsets taken as code points"
            ] += 1
        return [Mention(span.start, span.stop, span.label) for span in spans]
    for counting, doubled in _COUNTINGS.items() if misfit.quoted else ():
        convert = _converter(text, doubled)
        moved = [span._replace(start=convert(span.start), stop=convert(span.stop)) for span in spans]
        if all(_fits(text, span) for span in moved):
            source.notes[f"texts whose offsets were converted from {counting}"] += 1
            return [Mention(span.start, span.stop, span.label) for span in moved]
    line, start, stop, _, quoted = misfit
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
    return span.quoted is None or text[span.start : span.stop].split() == span.quoted.split()


def _converter(text: str, doubled: re.Pattern[str]) -> Callable[[int], int]:
    places = [match.start() + earlier for earlier, match in enumerate(doubled.finditer(text))]
    return lambda offset: offset - bisect_left(places, offset)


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
