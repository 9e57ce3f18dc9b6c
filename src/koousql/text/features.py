"""Where each MeCab dictionary keeps a word's features."""

import csv
from collections.abc import Sequence
from typing import NamedTuple

from koousql.model import Word

_NO_FIELDS = [""] * 30  # an unknown word has fewer


class Layout(NamedTuple):
    """The parts of speech come first, then the conjugation's type and form."""

    tagset: str
    pos_levels: int
    lemma: int
    reading: int

    def word(self, surface: str, features: str, gap: int = 0) -> Word:
        fields = fields_of(features) + _NO_FIELDS
        levels = self.pos_levels
        stated = (fields[self.lemma], fields[self.reading], fields[levels], fields[levels + 1])
        lemma, reading, conjugation_type, form = [field if field != "*" else "" for field in stated]
        pos = "-".join(fields[:levels]).replace("-*", "").rstrip("-")
        return Word(surface, lemma, reading, pos, conjugation_type, form, gap)


IPADIC = Layout("ipadic", 4, lemma=6, reading=7)
JUMAN = Layout("juman", 2, lemma=4, reading=5)
UNIDIC_LITE = Layout("unidic", 4, lemma=7, reading=17)


def fields_of(features: str) -> list[str]:
    return next(csv.reader([features])) if '"' in features else features.split(",")


def layout_of(words: Sequence[Sequence[str]]) -> Layout:
    """Told from some words' fields. Only a known word has them all."""
    width = max(map(len, words))
    if width > 26:  # UniDic 2.2 and later
        return UNIDIC_LITE._replace(reading=20)
    if width == 26:
        return UNIDIC_LITE
    if width > 12 or width == 6:  # older ones have no kana, only the pronunciation
        return UNIDIC_LITE._replace(reading=9)
    return JUMAN if width == 7 and any(fields[4:5] != ["*"] for fields in words) else IPADIC
