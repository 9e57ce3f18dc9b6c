"""The rule files that link uses to endings, compiled for SQL."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from typing import Any, NamedTuple

from koousql.db.relations import Relation, Sql, relation, rows
from koousql.db.templates import literal
from koousql.errors import DatabaseError
from koousql.koou import rules
from koousql.koou.rules.lexicon import read_families, read_lexicon
from koousql.koou.rules.patterns import (
    BUILT_IN,
    REACHES,
    Classes,
    Pattern,
    any_of,
    either,
    for_classes,
    read_patterns,
)
from koousql.model import PathLike

_QUOTATION = r"\((?:[^()]|\([^()]*\))*\)"
_LINE_WIDTH = 100
_OPENING_WORDS = 3  # more would rule out few pieces, and slow every query's start


class Head(NamedTuple):
    pos: Sql
    pattern: Sql  # of the words that name the predicate, and then of what must follow them


@dataclass(frozen=True)
class Grammar:
    """The patterns are regular expressions over the symbols of word classes."""

    family_names: list[str]
    families: Relation
    lexicon: Relation
    word_classes: Relation
    forms: Relation
    longest_form: int
    unbracketed: Sql  # up to a bracket that has no partner
    hidden: Sql  # a quotation, or words to skip
    boundary: Sql  # and all that follows it
    before_boundary: Sql  # what of that stays in the scope
    limits: tuple[Sql, ...]  # what ends each reach but the longest
    piece: Sql  # a stretch that may hold endings
    heads: tuple[Head, ...]
    any_head: Sql
    auxiliary: Sql


def read_grammar(
    tagsets: Iterable[str], folder: PathLike | None = None, *, discover: bool = False
) -> Grammar:
    """With `discover`, the lexicon is not read."""
    classes = Classes()
    written = read_patterns(rules.require("endings.csv", folder), classes)
    word_classes = [rule for tagset in sorted(tagsets) for rule in _read_classes(tagset, folder, classes)]
    of_role = defaultdict(list)
    for pattern in for_classes(written, {*BUILT_IN.values(), *(rule["symbol"] for rule in word_classes)}):
        of_role[pattern.role].append(pattern)
    endings = of_role["ending"] + of_role["fixed"]
    names = [
        *dict.fromkeys(each.family for each in written if each.role in ("ending", "fixed") and each.family)
    ]
    families = read_families(rules.require("families.csv", folder), names)
    listed = [] if discover else list(read_lexicon(rules.require("adverbs.csv", folder), families, classes))
    patterns = rows(
        "patterns", list(_forms(endings)), **_texts("family before after forms"), is_fixed="boolean"
    )
    boundaries = _followers(of_role["boundary"]) or {("", any_of("")): ""}
    return Grammar(
        names,
        rows(
            "families",
            [{"family": name, **family._asdict()} for name, family in families.items()],
            family="text",
            reach="integer",
            usual_share="double",
        ),
        rows("lexicon", listed, **_texts("trigger lemma"), required="boolean", calls="text[]"),
        rows(
            "word_classes",
            word_classes,
            rule_id="integer",
            **_texts("tagset symbol shown pos form lemma surface"),
        ),
        relation("koou/links/forms", patterns=patterns).kept(),
        longest_form=max((len(pattern.slots) for pattern in endings), default=1),
        unbracketed=_sql(f"^(?:[^()]|{_QUOTATION})*"),
        hidden=_sql(f"{_QUOTATION}|{either(of_role['skip'])}"),
        boundary=_sql(
            f"(?:{'|'.join(f'({words})(?:{after})' for (_, words), after in boundaries.items())}).*"
        ),
        before_boundary=_sql("".join(f"\\{place}" for place in range(1, len(boundaries) + 1))),
        limits=tuple(
            _sql(either(each for each in of_role["limit"] if each.family in REACHES[place:]))
            for place in range(len(REACHES) - 1)
        ),
        piece=_sql(_piece(endings)),
        heads=tuple(
            Head(Sql(literal(pos or None)), _sql(f"^({words})(?:{after})"))
            for (pos, words), after in _followers(of_role["head"]).items()
        ),
        any_head=_sql(either(of_role["head"])),
        auxiliary=_sql(either(of_role["auxiliary"])),
    )


def _read_classes(tagset: str, folder: PathLike | None, classes: Classes) -> list[dict[str, Any]]:
    """A class that no pattern names is passed over, so that its words fall to a later, wider class."""
    source = rules.find(f"grammar-{tagset}.csv", folder)
    if source is None:
        raise DatabaseError(
            f'there is no grammar of endings for the tag set "{tagset}".', "See `koousql rules`."
        )
    symbols = {"": BUILT_IN["OTHER"], **classes.symbols}
    return [
        {**rule, "tagset": tagset, "rule_id": line, "symbol": symbols[rule["class"]]}
        for line, rule in rules.read(source, ["class"], [*rules.WORD_CONDITIONS, "shown"])
        if rule["class"] in symbols
    ]


def _forms(endings: list[Pattern]) -> Iterator[dict[str, Any]]:
    """A neighbour's symbols start with a space if they are those that it must not have."""
    for pattern in endings:
        neighbours = {
            side: " " * slot.is_negated + slot.symbols
            for side, slots in (("before", pattern.before), ("after", pattern.after))
            for slot in slots
        }
        is_fixed = pattern.role == "fixed"
        yield {
            "family": pattern.family,
            **neighbours,
            "is_fixed": is_fixed,
            "forms": " ".join(pattern.forms()),
        }


def _piece(endings: list[Pattern]) -> str:
    """It opens as some ending does, and runs on while the words could be part of one."""
    openings = set()
    for each in endings:
        slots = [*each.slots, *each.after]
        needed = [place for place, slot in enumerate(slots, 1) if not slot.is_optional]
        openings.add("".join(slot.regex() for slot in slots[: needed[:_OPENING_WORDS][-1]]))
    inside = any_of(symbol for each in endings for slot in each.slots for symbol in slot.symbols)
    return f"(?:{'|'.join(sorted(openings)) or inside}){inside}*"


def _followers(patterns: list[Pattern]) -> dict[tuple[str, str], str]:
    """What may come after each family's pattern."""
    followers = defaultdict(list)
    for each in patterns:
        followers[each.family, each._replace(after=[]).regex()].append(each._replace(before=[], slots=[]))
    return {
        key: either(after) if all(each.after for each in after) else "" for key, after in followers.items()
    }


def _texts(names: str) -> dict[str, str]:
    return dict.fromkeys(names.split(), "text")


def _sql(regex: str) -> Sql:
    lines = (regex[start : start + _LINE_WIDTH] for start in range(0, len(regex), _LINE_WIDTH))
    return Sql("(" + "\n        || ".join(map(literal, lines)) + ")")
