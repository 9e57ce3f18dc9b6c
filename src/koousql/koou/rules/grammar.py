"""The grammar of endings, compiled for SQL.

Each word class gets one character, so that a sentence is a string and a pattern a regular expression.
"""

from collections.abc import Iterable, Iterator
from itertools import product
from math import prod
from string import ascii_letters, digits, punctuation
from typing import Any, NamedTuple

from koousql.db.templates import Rows
from koousql.errors import DatabaseError
from koousql.files.sheets import Row
from koousql.files.source import Source
from koousql.koou import rules
from koousql.model import PathLike

# ASCII, so that an offset in the string is a word's position at no cost.
_SYMBOLS = "_.()" + ascii_letters + digits + "".join(sorted(set(punctuation) - set("_.()")))
_BUILT_IN = ("OTHER", "STOP", "OPEN", "CLOSE")
_QUOTATION = r"\((?:[^()]|\([^()]*\))*\)"
_ROLES = ("ending", "fixed", "group", "boundary", "pause", "head", "tail")
_MOST_FORMS = 20_000
_DEFAULT_SHARE = 0.02


class Slot(NamedTuple):
    symbols: str
    is_optional: bool


class Pattern(NamedTuple):
    role: str
    family: str
    before: str
    slots: list[Slot]
    after: str


def grammar_params(tagsets: Iterable[str], folder: PathLike | None = None) -> dict[str, Any]:
    """What the templates that link uses to endings bind."""
    symbols = _Symbols()
    patterns = _read_patterns(rules.require("endings.csv", folder), symbols)
    word_classes = [rule for tagset in tagsets for rule in _read_classes(tagset, folder, symbols)]
    patterns = list(_as_spelled(patterns, {"_", ".", *(rule["symbol"] for rule in word_classes)}))
    endings = [pattern for pattern in patterns if pattern.role in ("ending", "fixed")]

    def classes(role: str) -> str:
        return "".join(slot.symbols for each in patterns if each.role == role for slot in each.slots)

    boundary = classes("boundary")
    in_endings = "".join(slot.symbols for each in endings for slot in each.slots)
    # A piece is an ending and whatever after it could be part of another, or be its context.
    piece = f"(?:{_regex(endings)}){_any_of(in_endings)}*{_any_of(''.join(each.after for each in endings))}?"
    return {
        "word_classes": Rows(word_classes),
        "ending_forms": Rows([form for pattern in endings for form in _forms(pattern)]),
        "families": Rows(_read_families(rules.require("families.csv", folder), endings)),
        "longest_form": max((len(pattern.slots) for pattern in endings), default=1),
        "scope_pattern": f"^(?:{_any_of('()' + boundary, '^')}|{_QUOTATION})*{_any_of(boundary)}?",
        "piece_pattern": f"{_QUOTATION}|{piece}",
        "pause_pattern": _regex(pattern for pattern in patterns if pattern.role == "pause"),
        "head_pattern": f"^.*{_any_of(classes('head'))}",
    }


def _as_spelled(patterns: list[Pattern], known: set[str]) -> Iterator[Pattern]:
    """The patterns for the classes that the tag sets have, with each class's tail allowed after it."""
    tails = [each for each in patterns if each.role == "tail" and known & set(each.slots[0].symbols)]
    for pattern in patterns:
        slots = []
        for slot in pattern.slots:
            slots.append(slot._replace(symbols="".join(each for each in slot.symbols if each in known)))
            slots += [
                Slot(tail.slots[0].symbols, True) for tail in tails if set(tail.before) & set(slot.symbols)
            ]
        if all(slot.symbols or slot.is_optional for slot in slots):
            yield pattern._replace(slots=[slot for slot in slots if slot.symbols])


class _Symbols:
    def __init__(self) -> None:
        self.of_class = dict(zip(_BUILT_IN, _SYMBOLS, strict=False))
        self.of_group: dict[str, str] = {}

    def of(self, names: str, source: Source, line: int) -> str:
        """The symbols of classes and groups joined by |."""
        for name in names.split("|"):
            if name and name not in self.of_class and name not in self.of_group:
                if len(self.of_class) == len(_SYMBOLS):
                    raise source.error(line, f"there are more than {len(_SYMBOLS)} classes.", "Merge some.")
                self.of_class[name] = _SYMBOLS[len(self.of_class)]
        return "".join(self.of_group.get(name) or self.of_class[name] for name in names.split("|") if name)


def _read_patterns(source: Source, symbols: _Symbols) -> list[Pattern]:
    patterns = []
    forms = 0
    for line, rule in rules.read(source, ["role", "pattern"], ["family", "before", "after"]):
        if rule["role"] not in _ROLES:
            raise source.error(line, f'"{rule["role"]}" is not a role.', f"Use one of: {', '.join(_ROLES)}.")
        slots = [
            Slot(symbols.of(each.rstrip("?"), source, line), each.endswith("?"))
            for each in rule["pattern"].split()
        ]
        if all(slot.is_optional for slot in slots) or not all(slot.symbols for slot in slots):
            raise source.error(
                line, "the pattern could match nothing at all.", "Give it a class without a ?."
            )
        if rule["role"] in ("ending", "fixed", "group") and not rule["family"]:
            raise source.error(line, "the family is blank.", "Name it.")
        if rule["role"] == "group":
            symbols.of_group[rule["family"]] = "".join(slot.symbols for slot in slots)
        before, after = (symbols.of(rule[side], source, line) for side in ("before", "after"))
        patterns.append(Pattern(rule["role"], rule["family"], before, slots, after))
        forms += prod(len(slot.symbols) + slot.is_optional for slot in slots)
        if forms > _MOST_FORMS:
            raise source.error(
                line, f"the patterns so far have over {_MOST_FORMS:,} forms.", "Use fewer | and ?."
            )
    return patterns


def _read_classes(tagset: str, folder: PathLike | None, symbols: _Symbols) -> list[dict[str, Any]]:
    source = rules.find(f"grammar-{tagset}.csv", folder)
    if source is None:
        raise DatabaseError(
            f'there is no grammar of endings for the tag set "{tagset}".', "See `koousql rules`."
        )
    return [
        {
            **rule,
            "tagset": tagset,
            "rule_id": line,
            "symbol": symbols.of(rule["class"], source, line)[:1] or "_",
        }
        for line, rule in rules.read(source, ["class"], [*rules.WORD_CONDITIONS, "shown"])
    ]


def _read_families(source: Source, endings: list[Pattern]) -> list[dict[str, Any]]:
    def share_in(row: Row) -> float:
        text = row.cells["usual_share"].replace(",", ".")
        try:
            share = float(text.removesuffix("%")) / (100 if text.endswith("%") else 1)
        except ValueError:
            share = 0
        if not 0 < share < 1:
            raise source.error(row.line, f'"{text}" is not a share.', "Write a number between 0 and 1.")
        return share

    shares = {row.cells["family"]: share_in(row) for row in rules.read(source, ["family", "usual_share"], [])}
    names = dict.fromkeys(pattern.family for pattern in endings)
    return [{"family": name, "usual_share": shares.get(name, _DEFAULT_SHARE)} for name in names]


def _forms(pattern: Pattern) -> list[dict[str, Any]]:
    choices = ([*slot.symbols, ""] if slot.is_optional else slot.symbols for slot in pattern.slots)
    context = {key: value for key, value in (("before", pattern.before), ("after", pattern.after)) if value}
    fixed = {"is_fixed": True} if pattern.role == "fixed" else {}
    return [
        {"form": "".join(form), "family": pattern.family, **context, **fixed} for form in product(*choices)
    ]


def _regex(patterns: Iterable[Pattern]) -> str:
    alternatives = (
        (_any_of(pattern.before) if pattern.before else "")
        + "".join(_any_of(slot.symbols) + "?" * slot.is_optional for slot in pattern.slots)
        for pattern in patterns
    )
    return "|".join(alternatives) or _any_of("")


def _any_of(symbols: str, negation: str = "") -> str:
    """No sentence has a space, so a class of only that matches nothing."""
    return f"[{negation}{''.join(each if each.isalnum() else chr(92) + each for each in sorted(set(symbols))) or ' '}]"
