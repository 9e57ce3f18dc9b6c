"""Renders the files under sql/. Jinja chooses structure; values are bound."""

import json
import re
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from functools import cache
from typing import Any

from jinja2 import (
    Environment,
    FileSystemBytecodeCache,
    PackageLoader,
    StrictUndefined,
    Template,
    pass_context,
)
from jinja2.exceptions import TemplateSyntaxError, UndefinedError
from jinja2.runtime import Context

from koousql.errors import InputError, UsageError
from koousql.model import CUT_OFF_KEY, KEY
from koousql.version import VERSION

Binder = Callable[[str], str]


@dataclass(frozen=True)
class Statement:
    template: Template
    params: Mapping[str, Any]
    prefix: str = ""  # what turns the SELECT into a write, such as "create table t as"
    suffix: str = ""

    def bound(self) -> tuple[str, dict[str, Any]]:
        """The SQL with placeholders, and the values of those that it uses."""
        values: dict[str, Any] = {}

        def placeholder(name: str) -> str:
            values[name] = self.value(name)
            return f"${name}"

        return self.text(placeholder), values

    def standalone(self) -> str:
        """The SQL with its values written in, for people to read and for views, which cannot bind."""
        return self.text(lambda name: literal(self.value(name)))

    def text(self, bind: Binder) -> str:
        body = self.template.render({**self.params, "bind": bind}).strip()
        return "\n".join(filter(None, (self.prefix, body, self.suffix)))

    def value(self, name: str) -> Any:
        value = self.params[name]
        return value.as_json() if isinstance(value, Rows) else value

    def into(self, table: str) -> "Statement":
        return Statement(self.template, self.params, f"create or replace temp table {table} as")

    def inserted_into(self, table: str) -> "Statement":
        return Statement(self.template, self.params, f"insert into {table} by name")

    def saved_as(self, path: object, options: str = "format parquet, row_group_size 61440") -> "Statement":
        return Statement(self.template, self.params, "copy (", f") to {literal(str(path))} ({options})")


@dataclass(frozen=True)
class Rows:
    """Records from Python that a template reads as a table, through the `rows` macro."""

    records: list[dict[str, Any]]

    def as_json(self) -> str:
        return json.dumps(self.records, ensure_ascii=False)


class Expression(str):
    """SQL that stands where a value would: a stored macro's parameter."""


def statement(name: str, /, **params: Any) -> Statement:
    return Statement(environment().get_template(f"{name}.sql"), params)


def literal(value: object) -> str:
    if value is None:
        return "null"
    if isinstance(value, Expression):
        return value
    if isinstance(value, str):
        return "'" + value.replace("'", "''").replace("\0", "' || chr(0) || '") + "'"
    if isinstance(value, list | tuple):
        return f"[{', '.join(map(literal, value))}]"
    if isinstance(value, float):  # DuckDB would read 0.1 as a decimal
        return f"'{value!r}'::double"
    if isinstance(value, int) and value < 0:  # after a minus sign it would open a comment
        return f"({value})"
    return repr(value).lower()


def identifier(name: str) -> str:
    return '"' + name.replace('"', '""') + '"'


@pass_context
def _subquery(context: Context, name: str, /, **structure: Any) -> str:
    """Another template as the body of a CTE."""
    text = environment().get_template(f"{name}.sql").render({**context.get_all(), **structure})
    return re.sub(r"\n(?=.)", "\n    ", text.strip())


def _lambda_of(first: str, second: str) -> str:
    """A function only because sqlfluff cannot parse a lambda of two parameters."""
    return f"lambda {first}, {second}"


@cache
def environment() -> Environment:
    jinja = Environment(
        loader=PackageLoader("koousql.sql", "."),
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        auto_reload=False,
        bytecode_cache=FileSystemBytecodeCache(pattern=f"koousql-{VERSION}-%s.cache"),
    )
    jinja.globals.update(
        subquery=_subquery,
        literal=literal,
        identifier=identifier,
        lambda_of=_lambda_of,
        KEY=KEY,
        CUT_OFF_KEY=CUT_OFF_KEY,
    )
    return jinja


def own_statement(sql: str, params: Mapping[str, Any] | None) -> Statement:
    """The user's SQL. With no parameters it is no template, and braces in it are only text."""
    sql = sql.strip().removesuffix(";")
    if params is None:
        return Statement(environment().from_string("{{ sql }}"), {"sql": sql})
    try:
        own = Statement(environment().from_string(sql), params)
        own.bound()
    except TemplateSyntaxError as error:
        raise InputError.at("the template", error.lineno, f"{error.message}", "Check its braces.") from None
    except (UndefinedError, KeyError) as error:
        raise UsageError(
            f"the template lacks a value: {error}.", "Give it with --param NAME=VALUE."
        ) from None
    except Exception as error:  # a template is the user's own program
        raise InputError(f"the template failed: {error!r}") from None
    return own
