"""The parts of a pattern. `at` is a part's place in what the user typed."""

from collections.abc import Callable, Iterator
from math import inf
from typing import NamedTuple

from koousql.errors import UsageError

COLUMNS = ("surface", "lemma", "reading", "pos", "conjugation_type", "conjugation_form", "modern_surface")
ALIASES = {"word": "surface"}


class Like(NamedTuple):
    """A column that a regular expression matches in full."""

    column: str
    regex: str
    at: int


class Among(NamedTuple):
    column: str
    values: tuple[str, ...]
    at: int = 0


class Named(NamedTuple):
    """A part of speech, a conjugation form or a dictionary form: the corpus says which."""

    name: str
    at: int


class Piece(NamedTuple):
    """A word that spells part of a text, as written or in modern spelling."""

    text: str
    is_modern: bool


class Not(NamedTuple):
    test: Test


class Both(NamedTuple):
    """Of no tests, it takes any word."""

    tests: tuple[Test, ...]


class Either(NamedTuple):
    tests: tuple[Test, ...]


type Test = Like | Among | Named | Piece | Not | Both | Either


class Word(NamedTuple):
    test: Test


class Text(NamedTuple):
    """Whole words, however they are cut."""

    text: str


class Series(NamedTuple):
    parts: tuple[Part, ...]


class Choice(NamedTuple):
    """The first that leads to a match is taken. Of no parts, it matches nothing."""

    parts: tuple[Part, ...]


class Repeat(NamedTuple):
    part: Part
    least: int
    most: int | None
    is_greedy: bool = True


class Label(NamedTuple):
    name: str
    part: Part
    at: int


type Part = Word | Text | Series | Choice | Repeat | Label


class Pattern(NamedTuple):
    typed: str
    whole: Part

    def labels(self) -> list[Label]:
        return [each for each in parts_of(self.whole) if isinstance(each, Label)]


def fault(typed: str, at: int, problem: str, remedy: str) -> UsageError:
    from rich.cells import cell_len

    return UsageError(f"{problem}\n  {typed}\n  {' ' * cell_len(typed[:at])}^", remedy)


def children(part: Part) -> tuple[Part, ...]:
    match part:
        case Series(parts) | Choice(parts):
            return parts
        case Repeat(inner) | Label(_, inner):
            return (inner,)
    return ()


def parts_of(part: Part) -> Iterator[Part]:
    yield part
    for each in children(part):
        yield from parts_of(each)


def rewritten(part: Part, change: Callable[[Part], Part]) -> Part:
    """With `change` applied to every part, the innermost first."""
    if isinstance(part, Series | Choice):
        part = part._replace(parts=tuple(rewritten(each, change) for each in part.parts))
    elif isinstance(part, Repeat | Label):
        part = part._replace(part=rewritten(part.part, change))
    return change(part)


def simple_tests(part: Part) -> list[Test]:
    def within(test: Test) -> Iterator[Test]:
        match test:
            case Not(inner):
                yield from within(inner)
            case Both(tests) | Either(tests):
                for each in tests:
                    yield from within(each)
            case _:
                yield test

    return [
        *dict.fromkeys(
            test for each in parts_of(part) if isinstance(each, Word) for test in within(each.test)
        )
    ]


def texts_of(part: Part) -> list[str]:
    return [*dict.fromkeys(each.text for each in parts_of(part) if isinstance(each, Text))]


def may_be_empty(part: Part) -> bool:
    match part:
        case Word() | Text():
            return False
        case Choice(parts):
            return any(map(may_be_empty, parts))
        case Repeat(_, 0):
            return True
    return all(map(may_be_empty, children(part)))


def longest(part: Part) -> float:
    """The most words that it could match. A text has at most one for each character."""
    match part:
        case Word():
            return 1
        case Text(text):
            return len(text)
        case Choice(parts):
            return max(map(longest, parts))
        case Repeat(inner, _, most):
            return inf if most is None else most * longest(inner)
    return sum(map(longest, children(part)))


def size_of(part: Part) -> int:
    """Its words and texts, with every repeat written out."""
    if isinstance(part, Repeat):
        return max(1, part.least, part.most or 0) * size_of(part.part)
    return sum(map(size_of, children(part))) or 1
