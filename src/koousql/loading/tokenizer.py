"""Sentences into word ids, at close to MeCab's own speed.

Reading each word's features costs six times the analysis. So MeCab prints only a short key that
identifies the word type, Arrow numbers the keys, and features are read once per type.
"""

import csv
import shlex
from collections.abc import Iterator, Sequence
from functools import cache

import fugashi
import pyarrow as pa
import pyarrow.compute as pc

from koousql.loading.dictionary import Dictionary
from koousql.model import Word

# The surface with the white space before it, the context ids and the cost. The last field is never
# white space, which parse() strips from the end of its output.
_KEY = r"%M\t%phl\t%phr\t%c"
_SKIPPED = " \t\v"
_CONTEXT_CHARACTERS = 4
_SENTENCES_AT_ONCE = 1000


def entry_of(word: Word) -> str:
    """A word type as one string. No stored text holds a NUL."""
    surface, lemma, reading, pos, conjugation_type, conjugation_form, gap = word
    return f"{surface}\0{lemma or surface}\0{reading}\0{pos}\0{conjugation_type}\0{conjugation_form}\0{gap}"


class Tokenizer:
    def __init__(self, dictionary: Dictionary) -> None:
        self._dictionary = dictionary
        self._parse_keys = self._tagger(_KEY + r"\n").parse
        self._parse_features = self._tagger(_KEY + r"\n%H\n").parse
        self._entries: dict[str, str] = {}

    def tokenize(self, texts: Sequence[str]) -> tuple[pa.ListArray, list[str]]:
        """Each text as indexes into the entries, which are in order of first use.

        Every text has a word, and none has a line feed.
        """
        chunks = [
            pc.split_pattern(pa.array(map(self._parse_keys, texts[at : at + _SENTENCES_AT_ONCE]), pa.string()), "\n")
            for at in range(0, len(texts), _SENTENCES_AT_ONCE)
        ]
        encoded = pa.chunked_array(chunk.values for chunk in chunks).dictionary_encode().chunks
        word_ids = pa.concat_arrays(
            pa.ListArray.from_arrays(chunk.offsets, keys.indices) for chunk, keys in zip(chunks, encoded, strict=True)
        )
        keys = encoded[-1].dictionary.to_pylist()
        new_ids = [index for index, key in enumerate(keys) if key not in self._entries]
        first_places = pc.index_in(pa.array(new_ids, pa.int32()), word_ids.values)
        first_texts = pc.list_parent_indices(word_ids).take(first_places).to_pylist()
        for index, text_index in zip(new_ids, first_texts, strict=True):
            self._entries[keys[index]] = self._look_up(keys[index], texts[text_index])
        return word_ids, list(map(self._entries.__getitem__, keys))

    def _look_up(self, key: str, sentence: str) -> str:
        spaced, _, _, _ = key.rsplit("\t", 3)
        surface = spaced.lstrip(_SKIPPED)
        for context in _contexts(spaced, sentence):
            _, found, rest = f"\n{self._parse_features(context)}".partition(f"\n{key}\n")
            if found:
                return entry_of(self._word(surface, rest.partition("\n")[0], len(spaced) - len(surface)))
        raise AssertionError(f"MeCab analysed {sentence!r} in two ways")

    def _word(self, surface: str, features: str, gap: int) -> Word:
        fields = ["" if field == "*" else field for field in next(csv.reader([features]))[:21]]
        lemma, reading = (
            fields[index] if index < len(fields) else ""
            for index in (self._dictionary.lemma_field, self._dictionary.reading_field)
        )
        return Word(surface, lemma, reading, "-".join(filter(None, fields[:4])), fields[4], fields[5], gap)

    def _tagger(self, word_format: str) -> fugashi.GenericTagger:
        formats = ["-O", "", "-F", word_format, "-U", word_format, "-E", " "]
        return fugashi.GenericTagger(shlex.join([*self._dictionary.mecab_arguments(), *formats]))


def _contexts(word: str, sentence: str) -> Iterator[str]:
    """Ever longer texts in which the word may get the same analysis. In the last it does."""
    yield word
    start = sentence.find(word)
    yield sentence[max(0, start - _CONTEXT_CHARACTERS) : start + len(word) + _CONTEXT_CHARACTERS]
    yield sentence


@cache
def tokenizer_for(dictionary: Dictionary) -> Tokenizer:
    """One a process: a tagger's memory is never given back."""
    return Tokenizer(dictionary)
