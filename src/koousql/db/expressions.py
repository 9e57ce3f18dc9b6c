"""The user's SQL expressions, as DuckDB's own parser reads them."""

import json
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

from koousql.db.store import Connection
from koousql.db.templates import literal

Node = dict[str, Any]

_EQUALITIES = ("COMPARE_EQUAL", "COMPARE_NOTEQUAL", "COMPARE_IN", "COMPARE_NOT_IN")
_BARE_SELECT = {"type", "cte_map", "select_list", "from_table", "aggregate_handling"}


class NoExpressionError(Exception):
    pass


@dataclass(frozen=True)
class Expression:
    sql: str  # as DuckDB writes it back: with no alias or comment, and whole in itself
    alias: str | None
    tree: Node

    @property
    def column(self) -> str | None:
        """Its name, if the expression is just a column."""
        return _column(self.tree)

    def columns(self, *, in_subqueries: bool = True) -> list[str]:
        return [name for node in _nodes(self.tree, in_subqueries) if (name := _column(node))]

    def compared_texts(self) -> Iterator[tuple[str, str]]:
        """Each column that is set against a plain text by =, <> or IN, with that text."""
        for node in _nodes(self.tree, in_subqueries=False):
            if node.get("type") in _EQUALITIES:
                sides = node.get("children") or sorted(
                    (node["left"], node["right"]), key=lambda each: not _column(each)
                )
                for value in (each.get("literal", {}) for each in sides[1:]):
                    if (name := _column(sides[0])) and value.get("kind") == "STRING":
                        yield name, value.get("text", "")


def parse(connection: Connection, text: str) -> list[Expression]:
    """Expressions that are parted by commas, each of which may have an alias."""
    skips = "skip_null := true, skip_empty := true, skip_default := true"
    parsed = json.loads(
        _value(connection, f"json_serialize_sql({literal('select ' + text)}::varchar, {skips})")
    )
    if parsed["error"]:
        raise NoExpressionError(parsed["error_message"])
    select = parsed["statements"][0]["node"]
    if parsed["statements"][1:] or set(select) != _BARE_SELECT or select["from_table"] != {"type": "EMPTY"}:
        raise NoExpressionError("it is more than an expression")
    expressions = []
    for tree in select["select_list"]:
        alone = {**parsed, "statements": [{"node": {**select, "select_list": [{**tree, "alias": ""}]}}]}
        sql = _value(connection, f"json_deserialize_sql({literal(json.dumps(alone))})")
        expressions.append(Expression(sql.removeprefix("SELECT "), tree.get("alias"), tree))
    return expressions


def _value(connection: Connection, call: str) -> str:
    return str(connection.records(f"select {call} as value")[0]["value"])


def _column(node: Node) -> str | None:
    return node["column_names"][0] if node.get("class") == "COLUMN_REF" else None


def _nodes(tree: Any, in_subqueries: bool) -> Iterator[Node]:
    if isinstance(tree, dict):
        yield tree
        tree = [value for key, value in tree.items() if in_subqueries or key != "subquery"]
    for each in tree if isinstance(tree, list) else ():
        yield from _nodes(each, in_subqueries)
