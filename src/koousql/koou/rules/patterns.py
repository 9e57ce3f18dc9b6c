"""endings.csv: patterns over word classes.

Each class gets one character, so that a sentence is a string and a pattern a regular expression.
"""

from collections.abc import Iterable, Iterator
from itertools import product
from math import prod
from string import ascii_letters, digits, punctuation
from typing import NamedTuple

from koousql.files.source import Source
from koousql.koou import rules

# How far a trigger can look for its ending, shortest first.
REACHES = ("word", "predicate", "clause", "main", "sentence")
BUILT_IN = {"OTHER": "_", "STOP": ".", "OPEN": "(", "CLOSE": ")", "START": "^", "QUOTED": '"', "SKIPPED": "~"}

_MOST_CLASSES = 200
_MOST_FORMS = 20_000
_MOST_BOUNDARIES = 9  # a replacement can name no more groups
_CYRILLIC = "".join(map(chr, range(0x400, 0x480)))
_SYMBOLS = list(dict.fromkeys([*BUILT_IN.values(), *ascii_letters, *digits, *punctuation, *_CYRILLIC]))
_ROLES = ("ending", "fixed", "group", "head", "auxiliary", "limit", "pause", "boundary", "skip", "tail")


class Slot(NamedTuple):
    symbols: str
    is_optional: bool = False
    is_negated: bool = False

    def regex(self) -> str:
        return any_of(self.symbols, self.is_negated) + "?" * self.is_optional


class Pattern(NamedTuple):
    role: str
    family: str
    before: list[Slot]
    slots: list[Slot]
    after: list[Slot]

    def regex(self) -> str:
        return "".join(slot.regex() for slot in (*self.before, *self.slots, *self.after))

    def forms(self) -> list[str]:
        choices = ([*slot.symbols, ""] if slot.is_optional else slot.symbols for slot in self.slots)
        return list(map("".join, product(*choices)))


class Classes:
    """The symbols of the classes and groups that the patterns name."""

    def __init__(self) -> None:
        self.symbols = dict(BUILT_IN)
        self.groups: dict[str, str] = {}

    def slots(self, text: str, source: Source, line: int) -> list[Slot]:
        return [self._slot(each, source, line) for each in text.split()]

    def symbols_of(self, name: str) -> str:
        return self.groups.get(name) or self.symbols.get(name, "")

    def _slot(self, text: str, source: Source, line: int) -> Slot:
        names = list(filter(None, text.strip("!?").split("|")))
        for name in names:
            if name not in self.symbols and name not in self.groups:
                if len(self.symbols) == _MOST_CLASSES:
                    raise source.error(line, f"there are more than {_MOST_CLASSES} classes.", "Merge some.")
                self.symbols[name] = _SYMBOLS[len(self.symbols)]
        symbols = "".join(map(self.symbols_of, names))
        return Slot("".join(dict.fromkeys(symbols)), text.endswith("?"), text.startswith("!"))


def read_patterns(source: Source, classes: Classes) -> list[Pattern]:
    patterns: list[Pattern] = []
    forms = 0
    for line, rule in rules.read(source, ["role", "pattern"], ["family", "before", "after"]):
        parts = (classes.slots(rule[part], source, line) for part in ("before", "pattern", "after"))
        pattern = Pattern(rule["role"], rule["family"], *parts)
        if fault := _fault(pattern):
            raise source.error(line, *fault)
        if pattern.role == "group":
            classes.groups[pattern.family] = "".join(slot.symbols for slot in pattern.slots)
        if pattern.role in ("ending", "fixed"):
            forms += prod(len(slot.symbols) + slot.is_optional for slot in pattern.slots)
        if (
            pattern.role == "boundary"
            and sum(each.role == "boundary" for each in patterns) == _MOST_BOUNDARIES
        ):
            raise source.error(
                line, f"there are over {_MOST_BOUNDARIES} boundaries.", "Join their classes with |."
            )
        if forms > _MOST_FORMS:
            problem = f"the endings so far have over {_MOST_FORMS:,} forms."
            raise source.error(line, problem, "Use fewer | and ?.")
        patterns.append(
            pattern._replace(role="limit", family="clause") if pattern.role == "pause" else pattern
        )
    return patterns


def _fault(pattern: Pattern) -> tuple[str, str] | None:
    role, family, before, slots, after = pattern
    if role not in _ROLES:
        return f'"{role}" is not a role.', f"Use one of: {', '.join(_ROLES)}."
    if all(slot.is_optional for slot in slots) or not all(slot.symbols for slot in (*before, *slots, *after)):
        return "the pattern could match nothing at all.", "Give it a class without a ?."
    if role in ("ending", "group") and not family:
        return "the family is blank.", "Name it."
    if role == "limit" and family not in REACHES[:-1]:
        return f'"{family}" is not a reach.', f"Use one of: {', '.join(REACHES[:-1])}."
    if role in ("ending", "fixed", "group") and any(slot.is_negated for slot in slots):
        return "this pattern cannot have a !.", "Name the classes that it takes."
    if role in ("ending", "fixed") and max(len(before), len(after)) > 1:
        return "an ending's before and after are one word each.", "Join alternatives with |."
    return None


def for_classes(patterns: list[Pattern], known: set[str]) -> Iterator[Pattern]:
    """The patterns as the tag sets can spell them, with each class's tail allowed after it."""
    tails = [each for each in patterns if each.role == "tail" and known & set(each.slots[0].symbols)]

    def spelled(slots: list[Slot]) -> Iterator[Slot]:
        for slot in slots:
            symbols = "".join(each for each in slot.symbols if each in known)
            if symbols or not slot.is_optional:
                yield slot._replace(symbols=symbols)
            for tail in tails:
                if not slot.is_negated and any(set(each.symbols) & set(symbols) for each in tail.before):
                    yield Slot(tail.slots[0].symbols, is_optional=True)

    for pattern in patterns:
        slots = list(spelled(pattern.slots))
        if all(slot.symbols or slot.is_negated for slot in slots):
            yield pattern._replace(slots=slots)


def either(patterns: Iterable[Pattern]) -> str:
    return "|".join(pattern.regex() for pattern in patterns) or any_of("")


def any_of(symbols: Iterable[str], is_negated: bool = False) -> str:
    """No sentence has a space, so a class of only that matches nothing."""
    escaped = [each if each.isalnum() else f"\\{each}" for each in sorted(set(symbols))]
    if len(escaped) == 1 and not is_negated:
        return escaped[0]
    return f"[{'^' * is_negated}{''.join(escaped) or ' '}]"
