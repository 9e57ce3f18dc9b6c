"""Text that was broken at a fixed width, as it comes from PDFs and mail."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence

from koousql.model import Sentence
from koousql.text.punctuation import CLOSERS, STOPS

_PADDING = " \t\f\r"
_BULLET = re.compile(r"[●■◆○□◇※•①-⑳]|・(?![ァ-ヿ・])|[-*] |[（(]?\d{1,2}(?:[)）]|[.．](?!\d))")
_ENDS = frozenset(STOPS + CLOSERS) - {"\\"}
_PAUSES = _ENDS | {"、"}
_LATIN_END = re.compile(r"[A-Za-z,.;:]")
_CHARACTERS_SAMPLED = 2000
_LONGEST_CARRIED = 1 << 20
_NARROWEST = 15  # characters
_WIDEST = 120
_FEWEST_FULL_LINES = 5  # unless two long ones are exactly as wide


def unwrapped(
    content: Iterable[str | Sentence], always: bool, notes: Counter[str]
) -> Iterator[str | Sentence]:
    """The content without the line ends that only wrap: where it is plainly wrapped, or `always`."""
    width, carried = 0, ""
    for passage in content:
        if not isinstance(passage, str):
            yield passage
            continue
        found = "\n" in passage and wrap_width(passage)
        if found and not width:
            notes["documents whose wrapped lines were joined"] += 1
        width = found or width
        if not (always or found or carried):
            yield passage
            continue
        lines = passage.split("\n")
        are_full = [_is_full(line, width) if width else False for line in lines]
        text = joined_where([carried, *lines], [True, *are_full], always)
        # A paragraph may go on in the next block of the file.
        last = max((number for number, line in enumerate(lines) if line.strip()), default=0)
        goes_on = are_full[last] or (always and last >= len(lines) - 2)
        text, _, carried = text.rstrip("\n").rpartition("\n") if goes_on else (text, "", "")
        if len(carried) > _LONGEST_CARRIED:
            text, carried = f"{text}\n{carried}", ""
        yield text
    if carried:
        yield carried


def wrap_width(text: str) -> int:
    """The width at which the text is plainly wrapped, or 0. Its middle is asked first, which clears most text."""
    start = max(0, (len(text) - _CHARACTERS_SAMPLED) // 2)
    sample = text[start : start + _CHARACTERS_SAMPLED]
    if sample.count("\n") < 2 or not ("。" in sample or "．" in sample):
        return 0
    if start and not _common_width(sample.split("\n")[1:-1]):
        return 0
    lines = [line for line in text.split("\n") if line.strip()]
    if not (width := _common_width(lines)):
        return 0
    # Unlike verse and lists, prose has a stop where its lines fall short, and hardly a line that is longer.
    are_full = [_is_full(line, width) for line in lines]
    last_lines = [
        line
        for line, after, full in zip(lines[1:], are_full, are_full[1:], strict=False)
        if after and not full
    ]
    is_prose = 2 * sum(line.rstrip()[-1] in _ENDS for line in last_lines) >= len(last_lines)
    stops = text.count("。") + text.count("．")
    too_long = sum(len(line.rstrip()) > 1.5 * width for line in lines)
    return width if is_prose and 20 * stops >= sum(are_full) and 10 * too_long <= len(lines) else 0


def _common_width(lines: Sequence[str]) -> int:
    """The width of most of the lines that stop in mid-sentence, if they have one."""
    widths = sorted(len(line) for line in map(str.rstrip, lines) if line and line[-1] not in _PAUSES)
    if len(widths) < 2 or not _NARROWEST <= (width := widths[len(widths) * 3 // 4]) <= _WIDEST:
        return 0
    full = sum(abs(each - width) <= _slack(width) for each in widths)
    is_plain = full >= _FEWEST_FULL_LINES or (widths.count(width) >= 2 and width >= 20)
    return width if is_plain and full >= max(0.6 * len(widths), 0.2 * sum(map(bool, lines))) else 0


def _slack(width: int) -> int:
    """Lines differ by their Latin letters, and by the marks that may not start a line."""
    return 1 + width // 12


def _is_full(line: str, width: int) -> bool:
    return len(line.rstrip()) >= width - 2 * _slack(width)


def joined_where(lines: Sequence[str], are_full: Sequence[bool], always: bool = False) -> str:
    """Each full line joined to the next, unless that starts anew. `always` takes the other lines too."""
    pieces = []
    before, was_full, after_blank = "", False, False
    for written, is_full in zip(lines, are_full, strict=True):
        if not (line := written.strip(_PADDING)).strip():
            after_blank = True
            continue
        if was_full and before and before[-1] not in _ENDS:  # in mid-sentence, even a blank line only wraps
            goes_on = not _BULLET.match(line)
            line = line.lstrip() if goes_on else line
        else:
            is_new_speech = before.endswith(("」", "』")) and line.startswith(("「", "『"))
            starts_anew = is_new_speech or line.startswith("　") or bool(_BULLET.match(line))
            goes_on = (was_full or (always and not after_blank)) and not starts_anew
        is_latin = _LATIN_END.match(before[-1:]) and line[0].isascii() and line[0].isalpha()
        pieces += ["\n" if not goes_on else " " if is_latin else "", line]
        before, was_full, after_blank = line, is_full, False
    return "".join(pieces)
