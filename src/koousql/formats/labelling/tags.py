"""Tags on words into mentions: IOB1, IOB2, BIOES, BILOU, BMES and IO."""

import re
from collections.abc import Iterable, Iterator, Sequence
from itertools import accumulate, compress, count
from typing import NamedTuple

from koousql.formats.labelling.annotation import Annotator, checked_word, is_japanese, text_of
from koousql.model import Mention, Sentence, Word

_OUTSIDE = re.compile(r"[OoＯ_-]|O[-_].+|\[(?:CLS|SEP|PAD)\]|<(?:/?s|pad|PAD)>|PAD")
_PREFIXED = re.compile(r"(?P<role>[BIESLUM])(?:[-_](?P<label>.+))?|(?P<lower>[bi])-(?P<lower_label>.+)")
_SUFFIXED = re.compile(r"(?P<label>.+)[-_](?P<role>[BIES])")
_CHUNK = re.compile(r"[BIES]-(?:[NVP][PC]|ADVP|ADJP|SBAR|PRT|CONJP|INTJ|LST|UCP)")
# What a transformer's tokenizer adds around a sentence, and the tags of a word's later pieces.
_SPECIAL_WORDS = frozenset(("[CLS]", "[SEP]", "[PAD]", "<s>", "</s>", "<pad>"))
_PIECE_TAGS = ("X", "-100")
_ROLES = {"L": "E", "U": "S", "M": "I"}
_UNNAMED = "ENTITY"


class Tag(NamedTuple):
    role: str  # B, I, E or S; empty in the IO scheme
    label: str


PIECE = Tag("piece", "")


def parse_tag(text: str) -> Tag | None:
    """None for a word outside every mention."""
    if _OUTSIDE.fullmatch(text):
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
    return text == "O" or (bool(tag.role) if tag else text.startswith("O"))


def is_no_class(text: str) -> bool:
    return not text or text in _PIECE_TAGS or not parse_tag(text)


def is_chunk_tag(text: str) -> bool:
    return bool(_CHUNK.fullmatch(text))


def whole_words(surfaces: Sequence[str], tags: Sequence[Tag | None]) -> tuple[list[str], list[Tag | None]]:
    """Each later piece joins its word, and the tokenizer's own marks go."""
    words: list[str] = []
    kept: list[Tag | None] = []
    for surface, tag in zip(surfaces, tags, strict=True):
        if surface in _SPECIAL_WORDS and tag in (None, PIECE):
            continue
        if tag == PIECE and words:
            words[-1] += surface.removeprefix("##")
        else:
            words.append(surface)
            kept.append(None if tag == PIECE else tag)
    return words, kept


def has_pieces(surfaces: Sequence[str], tags: Sequence[Tag | None]) -> bool:
    return PIECE in tags or "[CLS]" in surfaces[:1]


class TagReader(Annotator):
    """Reads tags as conlleval does. In strict mode, a mention that its scheme forbids is discarded."""

    marks_ends = False  # whether the scheme is BIOES or BILOU; only strict mode needs to know
    has_prefixes = True  # without them, X is a class like any other

    def tag(self, line: int | None, text: str) -> Tag | None:
        if text in _PIECE_TAGS and text not in self.labels and (self.has_prefixes or text != "X"):
            self.source.notes.setdefault(
                "files with later pieces of words (X or -100), joined to their words", 1
            )
            return PIECE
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

    def spaced(self, line: int, surfaces: Sequence[str], tags: Sequence[Tag | None]) -> Sentence:
        """From bare words, which may be a tokenizer's pieces."""
        if has_pieces(surfaces, tags):
            surfaces, tags = whole_words(surfaces, tags)
        gap = 0 if any(map(is_japanese, surfaces)) else 1
        words = [
            checked_word(self.source, line, Word(surface, gap=gap if position else 0))
            for position, surface in enumerate(surfaces)
        ]
        return self.sentence(line, text_of(words), words, tags)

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
        for first, last in runs_of(tags):
            opening, closing = tags[first], tags[last]
            assert opening and closing
            if opening == PIECE:
                continue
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


def runs_of(tags: Sequence[Tag | None]) -> Iterator[tuple[int, int]]:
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
