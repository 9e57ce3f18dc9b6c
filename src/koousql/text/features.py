"""Where each MeCab dictionary keeps a word's features."""

import csv
import re
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from koousql.model import Word

_NO_FIELDS = [""] * 30  # an unknown word has fewer
# Parts of speech that only one tag set has.
_TAGSETS = {
    "unidic": re.compile("補助記号|名詞-普通名詞-|形状詞|代名詞|動詞-(一般|非自立可能)"),
    "ipadic": re.compile("記号-[句読]点|名詞-(一般|サ変接続|代名詞)|動詞-自立"),
    "juman": re.compile("特殊|判定詞|指示詞|名詞-(普通名詞|サ変名詞)$"),
}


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


def tagset_of(parts_of_speech: Iterable[str]) -> str | None:
    tags = set(parts_of_speech)
    votes = {name: sum(bool(own.match(tag)) for tag in tags) for name, own in _TAGSETS.items()}
    return max(votes, key=votes.__getitem__) if any(votes.values()) else None
