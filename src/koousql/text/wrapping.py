"""Text that was broken at a fixed width, as it comes from PDFs and mail."""

import re
from collections.abc import Iterable, Iterator

from koousql.model import Sentence
from koousql.text.punctuation import CLOSERS, STOPS

_PADDED_BREAK = re.compile(r"(?<![ \t])[ \t]*+(?:\r\n?|\n)[ \t\f]*+")
# A break stays at a blank line, before an indent or a bullet, and between two speeches.
_SOFT_BREAK = re.compile(r"(?<=[^\n])(?!(?<=[」』])\n[「『])\n(?=[^\n　●■◆○□◇※•])")
_BETWEEN_LATIN_WORDS = re.compile(r"(?<=[A-Za-z,.;:])\n(?=[A-Za-z])")
_LAST_STOP = re.compile(rf"(?s:.*)(?:\n\n|[{STOPS}]\n(?=[^{STOPS}{CLOSERS}\d]))")
_LONGEST_CARRIED = 1 << 20
_FINISHED = re.compile(rf"[{STOPS}{CLOSERS}]\s*$")
_CHARACTERS_SAMPLED = 3000
_FEWEST_LINES = 5


def joined(content: Iterable[str | Sentence]) -> Iterator[str | Sentence]:
    """The content without the line ends that only wrap."""
    carried = ""
    for passage in content:
        if not isinstance(passage, str):
            yield passage
            continue
        text = _PADDED_BREAK.sub("\n", carried + passage)
        whole = _LAST_STOP.match(text)
        end = whole.end() if whole else len(text) if len(text) > _LONGEST_CARRIED else 0
        carried = text[end:]
        if end:
            yield _unwrapped(text[:end])
    if carried:
        yield _unwrapped(carried)


def looks_wrapped(text: str) -> bool:
    """Whether most lines stop in mid-sentence at about the same width, in text that has full stops."""
    sample = text[:_CHARACTERS_SAMPLED]
    if sample.count("\n") < _FEWEST_LINES or not ("。" in sample or "．" in sample):
        return False
    lines = [line for line in sample.split("\n") if line.strip()]
    width = sorted(map(len, lines))[len(lines) * 9 // 10]
    full = sum(abs(len(line) - width) <= 1 + width // 12 and not _FINISHED.search(line) for line in lines)
    return width >= 12 and full >= max(_FEWEST_LINES, 0.3 * len(lines))


def _unwrapped(text: str) -> str:
    return _SOFT_BREAK.sub("", _BETWEEN_LATIN_WORDS.sub(" ", text))
