"""Tags on words into mentions: IOB1, IOB2, BIOES, BILOU, BMES and IO."""

import re
from collections.abc import Iterable, Iterator, Sequence
from itertools import accumulate, compress, count
from typing import NamedTuple

from koousql.formats.labelling.annotation import Annotator
from koousql.model import Mention, Sentence, Word

_OUTSIDE = frozenset(("O", "o", "Ｏ", "_", "-"))
_PREFIXED = re.compile(r"(?P<role>[BIESLUM])(?:[-_](?P<label>.+))?|(?P<lower>[bi])-(?P<lower_label>.+)")
_SUFFIXED = re.compile(r"(?P<label>.+)-(?P<role>[BI])")
_ROLES = {"L": "E", "U": "S", "M": "I"}
_UNNAMED = "ENTITY"


class Tag(NamedTuple):
    role: str  # B, I, E or S; empty in the IO scheme
    label: str


def parse_tag(text: str) -> Tag | None:
    """None for a word outside every mention."""
    if text in _OUTSIDE:
        return None
    if match := _PREFIXED.fullmatch(text):
        role = match["role"] or match["lower"].upper()
        return Tag(_ROLES.get(role, role), match["label"] or match["lower_label"] or _UNNAMED)
    if match := _SUFFIXED.fullmatch(text):
        return Tag(match["role"], match["label"])
    return Tag("", text)


def is_plainly_a_tag(text: str) -> bool:
    """Any word could be a tag of the IO scheme; these could be nothing else."""
    tag = parse_tag(text)
    return text == "O" or bool(tag and tag.role)


class TagReader(Annotator):
    """Reads tags as conlleval does. In strict mode, a mention that its scheme forbids is discarded."""

    marks_ends = False  # whether the scheme is BIOES or BILOU; only strict mode needs to know

    def tag(self, line: int | None, text: str) -> Tag | None:
        if text.removeprefix("-").isdecimal():
            if text not in self.labels:
                raise self.source.error(
                    line,
                    f"the tag {text[:20]} is a number, and has no name.",
                    "Name it in a file for --labels, with the columns label and class, as in 1,B-PER.",
                )
            text = self.labels[text] or "O"
        elif text in self.labels and is_plainly_a_tag(self.labels[text]) and self.labels[text] != "O":
            text = self.labels[text]  # such as LABEL_1
        if not text or text[1:] == "-":
            raise self.source.error(line, f'the tag "{text}" names no class.', "Write it as B-PER, or O.")
        return parse_tag(text)

    def learn_scheme(self, tags: Iterable[Tag | None]) -> None:
        if self.source.options.strict:
            self.marks_ends = any(tag and tag.role in ("E", "S") for tag in tags)

    def sentence(self, line: int, text: str, words: Sequence[Word], tags: Sequence[Tag | None]) -> Sentence:
        stops = list(accumulate(word.gap + len(word.surface) for word in words))
        starts = [stop - len(word.surface) for word, stop in zip(words, stops, strict=True)]
        return Sentence(text, words, self.mentions(line, text, tags, starts, stops))

    def mentions(
        self,
        line: int | None,
        text: str,
        tags: Sequence[Tag | None],
        starts: Sequence[int],
        stops: Sequence[int],
    ) -> list[Mention]:
        """`starts` and `stops` are the offsets of each word."""
        spans = []
        for first, last in _runs(tags):
            opening, closing = tags[first], tags[last]
            assert opening and closing
            is_stray = opening.role in ("I", "E")
            is_unfinished = self.marks_ends and closing.role in ("B", "I")
            if self.source.options.strict and (is_stray or is_unfinished):
                self.source.notes["ill-formed mentions discarded in strict mode"] += 1
                continue
            if is_stray:
                self.source.notes["mentions begun without a B- tag (IOB1, or a stray tag) and kept"] += 1
            elif not opening.role:
                self.source.notes["mentions tagged without a prefix (IO)"] += 1
            spans.append(Mention(starts[first], stops[last], opening.label))
        return self.settle(line, text, spans)


def _runs(tags: Sequence[Tag | None]) -> Iterator[tuple[int, int]]:
    """The first and last word of each mention."""
    first = last = -1
    open_label = None
    for position, (role, label) in zip(compress(count(), tags), filter(None, tags), strict=True):
        if position != last + 1 or label != open_label or role in ("B", "S"):
            if last >= 0:
                yield first, last
            first = position
        last = position
        open_label = None if role in ("E", "S") else label
    if last >= 0:
        yield first, last
