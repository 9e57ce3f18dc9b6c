"""families.csv and adverbs.csv: the families of endings, and those that each listed trigger calls for."""

from collections.abc import Collection, Iterator, Mapping
from typing import Any, NamedTuple

from koousql.files.sheets import Row, fold
from koousql.files.source import Source
from koousql.koou import rules
from koousql.koou.rules.patterns import REACHES, Classes

_DEFAULT_SHARE = 0.02
_MAIN = REACHES.index("main")
_YES = ("yes", "y", "true", "1", "○", "〇", "◯", "必須")
_NO = ("", "no", "n", "false", "0", "×", "-")


class Family(NamedTuple):
    reach: int  # a place in REACHES
    usual_share: float


def read_families(source: Source, names: Collection[str]) -> dict[str, Family]:
    """A file that gives no reaches takes the shipped ones."""
    shipped = rules.read(rules.require("families.csv", None), ["family", "reach"], [])
    reaches = {cells["family"]: REACHES.index(cells["reach"]) for _, cells in shipped}
    families = {name: Family(reaches.get(name, _MAIN), _DEFAULT_SHARE) for name in names}
    for row in rules.read(source, ["family", "usual_share"], ["reach"]):
        name, reach, share = row.cells["family"], _reach(source, row), _share(source, row)
        if name in families:
            families[name] = Family(families[name].reach if reach is None else reach, share)
    return families


def read_lexicon(
    source: Source, families: Mapping[str, Family], classes: Classes
) -> Iterator[dict[str, Any]]:
    """A record per trigger. Each of its `calls` is a family, the family that it counts as, a reach, and
    the symbols of which one must stand before it."""
    lines: dict[str, int] = {}
    for row in rules.read(source, ["trigger", "families"], ["lemma", "required", "reach", "marker"]):
        line, rule = row
        if (first := lines.setdefault(fold(rule["lemma"] or rule["trigger"]), line)) != line:
            raise source.error(
                line, f"{rule['trigger']} is already on line {first}.", "Keep one of the rows."
            )
        if fold(rule["required"]) not in (*_YES, *_NO):
            raise source.error(line, f'required is "{rule["required"]}".', "Write yes, or leave it blank.")
        is_required, reach = fold(rule["required"]) in _YES, _reach(source, row)
        marker = classes.symbols_of(rule["marker"])
        if rule["marker"] and not marker and not rules.is_shipped(source):
            raise source.error(
                line, f'endings.csv has no class or group "{rule["marker"]}".', "Correct the marker."
            )
        calls = []
        for entry in rule["families"].translate(str.maketrans(",、，;＞", "    >")).split():
            found, _, counted = entry.partition(">")
            if unknown := [name for name in (found, counted) if name and name not in families]:
                if rules.is_shipped(source):  # the user's endings.csv has other families
                    continue
                known = f"The families: {', '.join(families)}."
                raise source.error(line, f'endings.csv has no family "{unknown[0]}".', known)
            usual = max(families[counted or found].reach, _MAIN if is_required else 0)
            call = (found, counted or found, usual if reach is None else reach, marker if counted else "")
            calls.append(" ".join(map(str, call)))
        if calls or not rule["families"]:
            yield {**rule, "lemma": rule["lemma"] or None, "required": is_required, "calls": calls}


def _reach(source: Source, row: Row) -> int | None:
    name = fold(row.cells["reach"])
    if name and name not in REACHES:
        raise source.error(row.line, f'"{name}" is not a reach.', f"Use one of: {', '.join(REACHES)}.")
    return REACHES.index(name) if name else None


def _share(source: Source, row: Row) -> float:
    text = row.cells["usual_share"].replace(",", ".")
    try:
        share = float(text.removesuffix("%")) / (100 if text.endswith("%") else 1)
    except ValueError:
        share = 0
    if not 0 < share < 1:
        raise source.error(row.line, f'"{text}" is not a share.', "Write a number between 0 and 1.")
    return share
