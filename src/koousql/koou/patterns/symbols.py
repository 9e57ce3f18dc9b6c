"""A pattern as a regular expression over symbols, each of which stands for word types that it cannot tell apart."""

from collections.abc import Mapping, Sequence
from string import ascii_letters, digits
from typing import NamedTuple

from koousql.koou.patterns import tree
from koousql.koou.patterns.tree import (
    Both,
    Choice,
    Either,
    Label,
    Not,
    Part,
    Piece,
    Repeat,
    Test,
    Word,
)

_ASCII = ascii_letters + digits
_NOTHING = r"\s"  # no symbol is a space


class Kind(NamedTuple):
    """Word types that pass the same tests, and spell the same piece of a text."""

    passed: str  # a 1 or 0 for each test
    surface: str
    modern_surface: str
    types: int
    sampled_uses: int
    some_ids: list[int]


class Alphabet:
    """The first kind is that of all the word types which pass no test."""

    def __init__(self, whole: Part, kinds: Sequence[Kind], places: Mapping[Test, int]) -> None:
        self.kinds, self._places = kinds, places
        # Tests of different classes can be equal as tuples, so a word is known by its identity.
        words = {id(each): each for each in tree.parts_of(whole) if isinstance(each, Word)}
        self._taken = {key: self._passing(word.test) for key, word in words.items()}
        distinct = set(self._taken.values())
        numbers: dict[tuple[bool, ...], int] = {}
        self.symbols = [
            _symbol(numbers.setdefault(tuple(kind in each for each in distinct), len(numbers)))
            for kind in range(len(kinds))
        ]

    def regex(self, part: Part, label: str | None = None) -> str:
        """With a `label`, the last group holds its words, and the other groups all the words before it."""
        match part:
            case Word():
                return self._one_of(self._taken[id(part)])
            case Label(name, inner):
                return f"({self.regex(inner)})" if name == label else self.regex(inner, label)
            case Repeat(inner, least, most, is_greedy):
                return f"(?:{self.regex(inner, label)}){{{least},{most or ''}}}{'' if is_greedy else '?'}"
            case Choice(parts):
                return f"(?:{'|'.join(self.regex(each, label) for each in parts) if parts else _NOTHING})"
        regex = ""
        for each in tree.children(part):
            if label and any(isinstance(one, Label) and one.name == label for one in tree.parts_of(each)):
                regex = f"({regex})"
            regex += self.regex(each, label)
        return regex

    def rarest(self, part: Part) -> frozenset[int] | None:
        """The rarest kinds of which every match holds one. None if any sentence may hold a match."""
        if isinstance(part, Word):
            return None if 0 in (taken := self._taken[id(part)]) else taken
        if isinstance(part, Repeat) and not part.least:
            return None
        needs = [self.rarest(each) for each in tree.children(part)]
        known = [each for each in needs if each is not None]
        if isinstance(part, Choice):
            return frozenset().union(*known) if known == needs else None
        return min(known, key=self.cost, default=None)

    def cost(self, kinds: frozenset[int]) -> int:
        return sum(self.kinds[each].sampled_uses + self.kinds[each].types for each in kinds)

    def _passing(self, test: Test) -> frozenset[int]:
        every = frozenset(range(len(self.kinds)))
        match test:
            case Not(inner):
                return every - self._passing(inner)
            case Both(tests):
                return every.intersection(*map(self._passing, tests))
            case Either(tests):
                return frozenset().union(*map(self._passing, tests))
            case Piece(text, is_modern):
                spellings = [kind.modern_surface if is_modern else kind.surface for kind in self.kinds]
                return frozenset(kind for kind in every if spellings[kind] == text)
        return frozenset(kind for kind in every if self.kinds[kind].passed[self._places[test]] == "1")

    def _one_of(self, kinds: frozenset[int]) -> str:
        symbols = sorted({self.symbols[each] for each in kinds})
        return f"[{''.join(symbols)}]" if symbols else _NOTHING


def _symbol(number: int) -> str:
    return _ASCII[number] if number < len(_ASCII) else chr(0x100 + number)
