"""Queries as relations: a template under sql/, with the inputs and values that its header names."""

import json
import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cache
from itertools import accumulate, groupby
from typing import Any, Literal

from koousql.db.templates import environment, literal

_SIGNATURE = re.compile(r"^(?:--\n)?-- Takes: +(.*(?:\n--  +.*)*)\n", re.M)
_HEADER_AND_WITH = re.compile(r"((?:\s*--.*\n)*)\s*with\s+(recursive\s+)?")
_DATA_WIDTH = 120


class Sql(str):
    """SQL that a template prints as it is: a column's name, a checked expression, a stored macro's parameter."""


@dataclass(frozen=True, eq=False)
class Relation:
    """A step of a query. Two steps that take the same `Relation` object share its work."""

    template: str
    arguments: Mapping[str, Any] = field(default_factory=dict)
    storage: Literal["cte", "materialized", "inlined", "kept"] = "cte"
    name: str = ""

    @property
    def is_table(self) -> bool:
        return self.storage in ("materialized", "kept")

    def materialized(self) -> Relation:
        """Worked out once in each statement, before the steps that read it."""
        return replace(self, storage="materialized")

    def inlined(self) -> Relation:
        """Worked out anew by each step that reads it, so that filters reach the stored tables."""
        return replace(self, storage="inlined")

    def kept(self) -> Relation:
        """A temporary table that all of a query's statements share. A stored macro materializes it."""
        return replace(self, storage="kept")

    def named(self, name: str) -> Relation:
        return replace(self, name=name)

    def inputs(self) -> Iterator[Relation]:
        for value in self.arguments.values():
            yield from (
                each for each in (value if type(value) is tuple else [value]) if isinstance(each, Relation)
            )


def relation(template: str, /, **arguments: Any) -> Relation:
    """`{{ name }}` prints a relation as its name, and a text, number, list or None as a literal.

    `Sql` prints as it is. Booleans, tuples, mappings and other objects are structure, for `{% %}`.
    """
    if set(arguments) != signature(template):
        raise TypeError(f"{template} takes {sorted(signature(template))}, not {sorted(arguments)}")
    return Relation(template, arguments)


def rows(name: str, records: Sequence[Mapping[str, Any]], /, **types: str) -> Relation:
    """Records from Python as a relation with these columns. A missing key is NULL."""
    texts = [
        json.dumps(
            {key: each[key] for key in types if key in each}, ensure_ascii=False, separators=(",", ":")
        )
        for each in records
    ]
    # Several to a line, so that --show-sql has neither endless lines nor endless data.
    ends = accumulate(map(len, texts))
    lines = (", ".join(line) for _, line in groupby(texts, lambda _: next(ends) // _DATA_WIDTH))
    return relation("rows", records="[\n" + ",\n".join(lines) + "\n]", types=json.dumps([types])).named(name)


def union(*parts: Relation) -> Relation:
    return parts[0] if len(parts) == 1 else relation("union", parts=parts).inlined()


@cache
def signature(template: str) -> set[str]:
    """The names after `-- Takes:`. A remark in parentheses may follow each."""
    jinja = environment()
    assert jinja.loader
    takes = _SIGNATURE.search(jinja.loader.get_source(jinja, f"{template}.sql")[0])
    return set(re.findall(r"\w+", re.sub(r"\([^()]*\)", "", takes[1]))) if takes else set()


class Script:
    """Writes relations as SQL. Steps are numbered as they come, so no name is used twice."""

    def __init__(self) -> None:
        self._names: dict[Relation, str] = {}

    def name(self, step: Relation) -> str:
        stem = step.name or step.template.rpartition("/")[2]
        # A view cannot replace a table of an earlier script in the same session, so their names differ.
        return self._names.setdefault(step, f"{stem}_{'t' * step.is_table}{len(self._names) + 1}")

    def statements(self, final: Relation) -> list[str]:
        """For people: a statement for each step, so that each can be read and queried by itself."""
        steps = sorted(steps_to(final), key=lambda step: step.template != "rows")
        made = [self.creation(step, self.body(step)) for step in steps if step is not final or step.is_table]
        return [*made, f"from {self.name(final)}" if final.is_table else self.body(final)]

    def creation(self, step: Relation, select: str) -> str:
        return f"create or replace temp {'table' if step.is_table else 'view'} {self.name(step)} as\n{select}"

    def select(self, final: Relation, *, has_tables: bool = False) -> str:
        """One SELECT, with a CTE for each step. With `has_tables`, kept steps are read as tables."""
        steps = [step for step in steps_to(final, has_tables) if not (has_tables and step.storage == "kept")]
        ctes = [self._cte(step) for step in steps if step is not final]
        body = self.body(final)
        if not ctes:
            return body
        if own := _HEADER_AND_WITH.match(body):
            return f"with {own[2] or ''}" + ",\n\n".join([*ctes, own[1] + body[own.end() :]])
        return "with " + ",\n\n".join(ctes) + "\n\n" + body

    def _cte(self, step: Relation) -> str:
        hint = {"cte": "", "inlined": "not materialized "}.get(step.storage, "materialized ")
        # The body is not indented, since a literal in it may hold line ends.
        return f"{self.name(step)} as {hint}(\n{self.body(step)}\n)"

    def body(self, step: Relation) -> str:
        shown = {name: self._shown(value) for name, value in step.arguments.items()}
        text = environment().get_template(f"{step.template}.sql").render(shown)
        return (_SIGNATURE.sub("", text, count=1) if step.arguments else text).strip()

    def _shown(self, value: Any) -> Any:
        if isinstance(value, Relation):
            return self.name(value)
        if type(value) is tuple:
            return tuple(self.name(each) if isinstance(each, Relation) else each for each in value)
        if isinstance(value, Sql | bool) or not isinstance(value, str | int | float | list | None):
            return value
        return _Value(value)


def steps_to(final: Relation, stops_at_kept: bool = False) -> list[Relation]:
    """`final` and all that it reads, each after its inputs."""
    found: dict[Relation, None] = {}

    def visit(step: Relation) -> None:
        if step not in found:
            if step is final or not (stops_at_kept and step.storage == "kept"):
                for each in step.inputs():
                    visit(each)
            found[step] = None

    visit(final)
    return list(found)


@dataclass(frozen=True)
class _Value:
    value: Any

    def __str__(self) -> str:
        return literal(self.value)

    def __bool__(self) -> bool:
        return bool(self.value)

    def __int__(self) -> int:
        return int(self.value)

    __index__ = __int__
