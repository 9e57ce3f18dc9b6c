"""Jinja for the files under sql/ and for the user's own SQL, and values written as SQL."""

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
)
from jinja2.exceptions import TemplateSyntaxError, UndefinedError

from koousql.errors import InputError, UsageError
from koousql.model import CUT_OFF_KEY, KEY
from koousql.version import VERSION


@dataclass(frozen=True)
class Statement:
    """The user's own SQL, in which `{{ bind("name") }}` stands for a value."""

    template: Template
    params: Mapping[str, Any]

    def bound(self) -> tuple[str, dict[str, Any]]:
        """The SQL with placeholders, and the values of those that it uses."""
        values: dict[str, Any] = {}

        def placeholder(name: str) -> str:
            values[name] = self.params[name]
            return f"${name}"

        return self._text(placeholder), values

    def standalone(self) -> str:
        """The SQL with its values written in."""
        return self._text(lambda name: literal(self.params[name]))

    def _text(self, bind: Callable[[str], str]) -> str:
        return self.template.render({**self.params, "bind": bind}).strip()


def literal(value: object) -> str:
    if value is None:
        return "null"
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
