"""What readers yield: documents of raw text, or of sentences that are already split or analysed."""

import os
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, NamedTuple

PathLike = str | os.PathLike[str]
Paths = PathLike | Sequence[PathLike]

PAPER_MEASURES = ("co", "chi2", "csm", "dice", "llr", "pmi", "yates")
MEASURES = (*PAPER_MEASURES, "log_dice", "t_score", "mi3", "delta_p", "log_ratio", "log_ratio_low")

# The tag set of a corpus that brings its own words but no parts of speech.
UNTAGGED = "none"
# As --dictionary, it keeps the words that a file brings, however they suit the grammar.
OWN_DICTIONARY = "own"

# The classes of the mention that marks a search hit's key. The second is in a sentence that the context cuts off.
KEY = "KEY"
CUT_OFF_KEY = "KEY, cut off"


class Word(NamedTuple):
    surface: str
    lemma: str = ""
    reading: str = ""
    pos: str = ""  # levels joined by hyphens: 名詞-普通名詞-一般
    conjugation_type: str = ""
    conjugation_form: str = ""
    gap: int = 0  # characters of the sentence between the previous word and this one


class Mention(NamedTuple):
    """A named entity: the characters [start, stop) of its sentence."""

    start: int
    stop: int
    label: str


class Sentence(NamedTuple):
    """A sentence that is never split again. Without `words`, the dictionary analyses it."""

    text: str
    words: Sequence[Word] | None = None
    mentions: Sequence[Mention] = ()


@dataclass
class Document:
    """`content` may be lazy; it is read to its end before the next document is asked for.

    A `str` in it is raw text that ends at a line end. `tagset` is set when sentences bring their words.
    """

    name: str
    content: Iterable[str | Sentence]
    metadata: Mapping[str, object] = field(default_factory=dict)
    one_sentence_a_line: bool = False
    tagset: str | None = None
    unfit_analysis: str | None = None  # whose words these are, if they cannot carry the grammar


def counted(number: int, noun: str, plural: str = "") -> str:
    return f"{number:,} {noun if number == 1 else plural or noun + 's'}"


def first_few(names: Sequence[str], most: int = 10) -> str:
    return ", ".join(names[:most]) + (f", and {len(names) - most:,} more" if len(names) > most else "")


def listed(values: Any) -> list[Any]:
    """An argument that may be one value, several or None."""
    if isinstance(values, str | int | os.PathLike):
        return [values]
    return [] if values is None else list(values)
