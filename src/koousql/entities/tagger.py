"""A small tagger that trains in seconds: crfsuite's averaged perceptron, on words and their shapes."""

import ctypes
import locale
import os
import re
import sys
import tempfile
import unicodedata
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from functools import cache
from itertools import groupby
from math import log
from pathlib import Path

import pycrfsuite

PASSES = 6

_OFFSETS = (-2, -1, 0, 1, 2)
_AFFIX_LENGTHS = (1, 2, 3)
_LEAST_CHANCE = 1e-300


class Tagger:
    def __init__(
        self, examples: Sequence[tuple[Sequence[str], Sequence[str]]], seed: int, on_pass: Callable[[], None]
    ) -> None:
        """Each example is a sentence's words and their tags."""
        self._of_word = cache(_features_of_word)
        self._known = {tag for _, tags in examples for tag in tags}
        if not self._known:  # crfsuite cannot tag with an empty model
            examples, self._known = [([""], ["O"])], {"O"}
        trainer = _Trainer(algorithm="ap", params={"max_iterations": PASSES, "epsilon": 0})
        trainer.on_pass = on_pass
        for words, tags in examples:
            trainer.append(self._features(words), tags)
        # crfsuite shuffles with the C library's rand(), and has no seed of its own.
        ctypes.CDLL("ucrtbase" if os.name == "nt" else None).srand(seed % 2**31)
        with tempfile.TemporaryDirectory(prefix="koousql-") as folder:
            path = Path(folder, "model")
            with _utf_8_file_names():
                trainer.train(os.fsencode(path))
            self._model = path.read_bytes()  # which the tagger does not copy
        self._tagger = pycrfsuite.Tagger()
        self._tagger.open_inmemory(self._model)

    def tags(self, words: Sequence[str]) -> list[str]:
        return list(self._tagger.tag(self._features(words)))

    def margin(self, position: int, own: str, other: str) -> float:
        """The log of how much likelier one tag is than another, in the sentence last tagged. 0 if it never saw that."""
        if other not in self._known:
            return 0
        chances = [max(_LEAST_CHANCE, self._tagger.marginal(tag, position)) for tag in (own, other)]
        return log(chances[0] / chances[1])

    def _features(self, words: Sequence[str]) -> list[list[str]]:
        own = [self._of_word(word) for word in ("", "", *words, "", "")]
        return [
            own[at][0] + own[at + 1][1] + own[at + 2][2] + own[at + 3][3] + own[at + 4][4]
            for at in range(len(words))
        ]


class _Trainer(pycrfsuite.Trainer):  # type: ignore[misc]
    on_pass: Callable[[], None]

    def message(self, message: str) -> None:
        if message.startswith("Seconds required for this iteration"):
            self.on_pass()


@contextmanager
def _utf_8_file_names() -> Iterator[None]:
    """Windows' C library reads a name in the code page, which may lack the characters of the user's folder."""
    if sys.platform != "win32":
        yield
        return
    # Python's own setlocale cannot restore a locale whose name is not ASCII.
    set_locale = ctypes.CDLL("ucrtbase")._wsetlocale
    set_locale.restype = ctypes.c_wchar_p
    before = set_locale(locale.LC_CTYPE, None)
    set_locale(locale.LC_CTYPE, ".UTF8")
    try:
        yield
    finally:
        set_locale(locale.LC_CTYPE, before)


def _features_of_word(word: str) -> list[list[str]]:
    """What it says of a word at each of the offsets."""
    folded, shape = word.lower(), "".join(kind for kind, _ in groupby(map(_kind_of, word)))
    features = [[f"w{offset}={folded}", f"s{offset}={shape}"] for offset in _OFFSETS]
    for length in _AFFIX_LENGTHS:
        features[_OFFSETS.index(0)] += [f"p{length}={folded[:length]}", f"e{length}={folded[-length:]}"]
    return features


def _kind_of(character: str) -> str:
    """A, a or 0; for a script with no case, its name; and any other character itself."""
    if character.isupper() or character.islower() or character.isdecimal():
        return "A" if character.isupper() else "a" if character.islower() else "0"
    return re.split("[ -]", unicodedata.name(character, ""))[0] if character.isalpha() else character
