"""Reads a pattern: CQL and the short form are one grammar, so they can be mixed."""

import re
import unicodedata
from collections.abc import Callable
from functools import cache
from itertools import accumulate
from typing import Any

from parsy import ParseError, Parser, forward_declaration, index, regex, seq

from koousql.errors import UsageError, unknown_choice
from koousql.koou.patterns import tree
from koousql.koou.patterns.tree import (
    Among,
    Both,
    Choice,
    Either,
    Label,
    Like,
    Named,
    Not,
    Part,
    Pattern,
    Repeat,
    Series,
    Text,
    Word,
    fault,
)

MOST_CHARACTERS = 1000
LONGEST_TEXT = 100
MOST_WORDS = 500
MOST_DEPTH = 10

_GAP = r"…+|\.{3,}"
_ANY_WORD = Word(Both(()))
_EXAMPLES = 'Patterns look like せっかく … [動詞] のに, or [lemma="全然"] [pos="形容詞.*"].'
_QUOTED = r""" "(?:[^"\\]|\\.)*" | '(?:[^'\\]|\\.)*' | “[^”]*” """


class _PlacedError(Exception):
    """The place, the problem and the remedy."""


def is_pattern(name: str) -> bool:
    """Whether a trigger's name is more than a word or phrase. Marks alone, such as …, are a phrase."""
    return bool(re.search(rf'[\[［|｜"]|{_GAP}', name) and re.search(r'\w|[\[［]\s*[\]］]|".+"', name))


def tidy(typed: str) -> str:
    return " ".join(re.split(r"[\t-\r]+", unicodedata.normalize("NFC", typed).replace("\ufeff", ""))).strip()


def parse(typed: str) -> Pattern:
    if len(typed := tidy(typed)) > MOST_CHARACTERS:
        raise UsageError(
            f"a pattern can have {MOST_CHARACTERS:,} characters at most.", "Search for its parts."
        )
    try:
        _require_shallow(typed)
        pattern = Pattern(typed, _grammar().parse(typed))
        _require_sound(pattern)
    except ParseError as error:
        wanted = ", ".join(sorted(error.expected - {"EOF"}))
        raise fault(
            typed, error.index, f"the pattern cannot be read here; expected {wanted}.", _EXAMPLES
        ) from None
    except _PlacedError as error:
        raise fault(typed, *error.args) from None
    return pattern


@cache
def _grammar() -> Parser:
    space = regex(r"\s*")

    def token(pattern: str, name: str) -> Parser:
        return regex(pattern, re.X).desc(name) << space

    def joined(parser: Parser, separator: Parser, kind: Callable[[tuple[Any, ...]], Any]) -> Parser:
        return parser.sep_by(separator, min=1).map(
            lambda found: kind(tuple(found)) if found[1:] else found[0]
        )

    bar, opening, closing = token("[|｜]", "|"), token(r"\(", "("), token(r"\)", ")")
    quoted = token(_QUOTED, "a quoted value").map(lambda text: text[1:-1])
    flag = token("%c", "%c").optional()
    # Without quotes, which a shell strips, a | belongs to the value unless a new comparison follows it.
    bare = token(r"""(?:[^\s\[\]［］|｜&＆()"'“%]|[|](?![\s(!]|\w+\s*!?[=＝]))+""", "a value")

    test = forward_declaration()
    column = token(r"[A-Za-z_]+(?=\s*!?[=＝])", "a column")
    comparison = seq(index, column, token("!?[=＝]", "="), index, quoted | bare, flag).combine(_comparison)
    named = seq(index, token(r"""[^\s\[\]［］|｜&＆()!"'=＝]++(?!\s*!?[=＝])""", "a part of speech")).combine(
        lambda at, name: Named(name, at)
    )
    simple = seq(token("!", "!").many(), comparison | named | opening >> test << closing).combine(
        lambda negations, inner: Not(inner) if len(negations) % 2 else inner
    )
    test.become(joined(joined(simple, token("[&＆]", "&"), Both), bar, Either))

    choice = forward_declaration()
    word = token(r"[\[［]", "[") >> test.optional(Both(())).map(Word) << token(r"[\]］]", "]")
    surface = seq(index, quoted, flag).combine(
        lambda at, *value: Word(_comparison(at, "word", "=", at, *value))
    )
    plain = rf"""(?:(?!{_GAP}|[A-Za-z]\w*:)[^\s\[\]［］|｜(){{}}"'“?*+:])+"""
    text = seq(index, token(plain, "a word")).combine(_text)
    count = seq(
        index, token(r"[?*+] | \{\s*(?:\d+\s*(?:,\s*\d*)?|,\s*\d+)\s*\}", "a count such as ? or {1,3}")
    )
    repeated = seq(word | surface | text | opening >> choice << closing, count.optional()).combine(_repeated)
    label = token(r"(?:[A-Za-z][A-Za-z0-9_]*|\d+):", "a word")
    labelled = seq(index, label, repeated).combine(lambda at, name, part: Label(name[:-1], part, at))
    gap = token(_GAP, "…").result(Repeat(_ANY_WORD, 0, None, is_greedy=False))
    series = (labelled | repeated | gap).at_least(1).map(lambda parts: Series(tuple(parts)))
    choice.become(
        joined(series, bar, lambda parts: Choice(tuple(sorted(parts, key=tree.longest, reverse=True))))
    )
    return space >> choice


def _comparison(at: int, name: str, operator: str, value_at: int, value: str, flag: str | None) -> tree.Test:
    if (column := tree.ALIASES.get(name.lower(), name.lower())) not in tree.COLUMNS:
        raise _PlacedError(
            at, *str(unknown_choice("column", name, [*tree.COLUMNS, *tree.ALIASES])).split("\n")
        )
    test: tree.Test = Like(column, "(?i)" * bool(flag) + value, value_at)
    if not flag and not re.search(r"[\\.^$*+?()\[\]{}|]", value):
        test = Among(column, (value,), value_at)
    return Not(test) if operator.startswith("!") else test


def _text(at: int, text: str) -> Text:
    if len(text) > LONGEST_TEXT:
        raise _PlacedError(at, f"this text has over {LONGEST_TEXT} characters.", "Put … for its middle.")
    return Text(text)


def _repeated(part: Part, count: tuple[int, str] | None) -> Part:
    if count is None:
        return part
    at, mark = count
    bounds = [each.strip() for each in {"?": "0,1", "*": "0,", "+": "1,"}.get(mark, mark[1:-1]).split(",")]
    least, most = int(bounds[0] or 0), int(bounds[-1]) if bounds[-1] else None
    if most is not None and most < max(1, least):
        raise _PlacedError(
            at, "this count allows nothing.", "Write the least and then the most, as in {1,3}."
        )
    if most != 1 and (labels := Pattern("", part).labels()):
        raise _PlacedError(
            labels[0].at, "this label is inside a repeat.", "Label all of it, as in n:[名詞]+."
        )
    return Repeat(part, least, most)


def _require_shallow(typed: str) -> None:
    unquoted = re.sub(_QUOTED, lambda value: " " * len(value[0]), typed, flags=re.X)
    for at, depth in enumerate(accumulate((each == "(") - (each == ")") for each in unquoted)):
        if depth > MOST_DEPTH:
            raise _PlacedError(at, f"groups can be {MOST_DEPTH} deep at most.", "Leave some parentheses out.")


def _require_sound(pattern: Pattern) -> None:
    whole = pattern.whole
    if tree.may_be_empty(whole):
        raise _PlacedError(0, "the pattern could match no word at all.", "Give it one without a ?, * or ….")
    if tree.size_of(whole) > MOST_WORDS:
        problem = f"with its counts written out, the pattern has over {MOST_WORDS} words."
        raise _PlacedError(max(0, pattern.typed.find("{")), problem, "Use … or * for a long stretch.")
    if loose := re.search(f"^(?:{_GAP})|(?:{_GAP})$", pattern.typed):
        raise _PlacedError(loose.start(), "… stands between two words.", 'For the mark itself, write "…".')
    names = [each.name for each in pattern.labels()]
    for place, each in enumerate(pattern.labels()):
        if each.name in names[:place]:
            raise _PlacedError(each.at, f'the label "{each.name}" is taken.', "Give each label its own name.")
