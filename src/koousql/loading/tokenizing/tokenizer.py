"""Sentences into word ids, at close to MeCab's own speed.

Reading each word's features costs six times the analysis. So MeCab prints only a short key that
identifies the word type, Arrow numbers the keys, and features are read once per type.
"""

import shlex
from collections.abc import Iterator, Sequence
from functools import cache

import fugashi
import pyarrow as pa
import pyarrow.compute as pc

from koousql.loading.tokenizing import tuning
from koousql.loading.tokenizing.dictionary import Dictionary

_SKIPPED = " \t\v"
_CONTEXT_CHARACTERS = 4
_SENTENCES_AT_ONCE = 1000


def entry_of(word: tuple[object, ...]) -> str:
    """The fields of a `Word` as one string. No stored text holds a NUL."""
    surface, lemma, reading, pos, conjugation_type, conjugation_form, gap = word
    return f"{surface}\0{lemma or surface}\0{reading}\0{pos}\0{conjugation_type}\0{conjugation_form}\0{gap}"


class Tokenizer:
    def __init__(self, dictionary: Dictionary) -> None:
        self._dictionary = dictionary
        # A key is the surface, with the white space before it, and its context ids. Of the entries that share
        # those, MeCab always takes the cheapest. An unknown word's features are short, and stand in for its ids.
        # A tuned dictionary prints the features' address, which needs no second analysis.
        key, unknown = r"%M\t" + ("%H" if dictionary.tuned else dictionary.context_ids), r"%M\t?%H\n"
        self._features_at = tuning.features_reader(dictionary.folder) if dictionary.tuned else None
        self._parse_keys = self._tagger(key + r"\n", unknown).parse
        self._parse_features = self._tagger(key + r"\n%H\n", unknown).parse
        self._parse_cost = self._tagger(" ", " ", "%pc").parse
        self._known_keys = self._known_entries = pa.array([], pa.string())

    def tokenize(self, texts: Sequence[str]) -> tuple[pa.ListArray, pa.StringArray]:
        """Each text as indexes into the entries, which are in order of first use.

        Every text has a word, and none has a line feed.
        """
        outputs = (
            list(map(self._parse_keys, texts[start : start + _SENTENCES_AT_ONCE]))
            for start in range(0, len(texts), _SENTENCES_AT_ONCE)
        )
        chunks = [pc.split_pattern(pa.array(output, pa.string()), "\n") for output in outputs]
        encoded = pa.chunked_array(chunk.values for chunk in chunks).dictionary_encode().chunks
        word_ids = pa.concat_arrays(
            pa.ListArray.from_arrays(chunk.offsets, keys.indices)
            for chunk, keys in zip(chunks, encoded, strict=True)
        )
        keys = encoded[-1].dictionary
        known_at = pc.index_in(keys, self._known_keys)
        new_ids = pc.indices_nonzero(known_at.is_null()).cast(pa.int32())
        new_keys = keys.take(new_ids)
        places = pc.inverse_permutation(word_ids.values, max_index=len(keys) - 1).take(new_ids)
        contexts = map(texts.__getitem__, pc.list_parent_indices(word_ids).take(places).to_pylist())
        new_entries = map(self._look_up, new_keys.to_pylist(), contexts, strict=True)
        new_at = pa.arange(0, len(self._known_keys) + len(new_keys))[len(self._known_keys) :].cast(pa.int32())
        self._known_entries = pa.concat_arrays([self._known_entries, pa.array(new_entries, pa.string())])
        self._known_keys = pa.concat_arrays([self._known_keys, new_keys])
        return word_ids, self._known_entries.take(pc.replace_with_mask(known_at, known_at.is_null(), new_at))

    def cost(self, text: str) -> int:
        """Of the best analysis. The likelier of two texts costs less."""
        return int(self._parse_cost(text))

    def _look_up(self, key: str, sentence: str) -> str:
        spaced, _, identity = key.rpartition("\t")
        if identity.startswith("?"):
            return self._entry(spaced, identity[1:])
        if self._features_at:
            return self._entry(spaced, self._features_at(identity))
        for context in _contexts(spaced, sentence):
            _, found, features = f"\n{self._parse_features(context)}".partition(f"\n{key}\n")
            if found:
                return self._entry(spaced, features.partition("\n")[0])
        raise AssertionError(f"MeCab analysed {sentence!r} in two ways")

    def _entry(self, spaced: str, features: str) -> str:
        surface = spaced.lstrip(_SKIPPED)
        return entry_of(self._dictionary.layout.word(surface, features, len(spaced) - len(surface)))

    def _tagger(self, word: str, unknown: str, end: str = " ") -> fugashi.GenericTagger:
        formats = ["-O", "", "-F", word, "-U", unknown, "-E", end]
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
