"""Jinja for the files under sql/, and values written as SQL."""

from functools import cache

from jinja2 import Environment, FileSystemBytecodeCache, PackageLoader, StrictUndefined

from koousql.model import CUT_OFF_KEY, KEY
from koousql.version import VERSION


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
        lambda_of="lambda {}, {}".format,  # only because sqlfluff cannot parse a lambda of two parameters
        KEY=KEY,
        CUT_OFF_KEY=CUT_OFF_KEY,
    )
    return jinja
