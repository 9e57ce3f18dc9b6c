"""Jinja for the files under sql/, and values written as SQL."""

from contextlib import suppress
from functools import cache

from jinja2 import BytecodeCache, Environment, FileSystemBytecodeCache, PackageLoader, StrictUndefined
from jinja2.bccache import Bucket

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


class _SparedCache(FileSystemBytecodeCache):
    """A full disk only makes the next query slower."""

    def dump_bytecode(self, bucket: Bucket) -> None:
        with suppress(OSError):
            super().dump_bytecode(bucket)


def _bytecode_cache() -> BytecodeCache | None:
    """Compiled templates, which hold no text of a corpus. Compiling takes a fifth of a short query's time."""
    try:
        return _SparedCache(pattern=f"koousql-{VERSION}-%s.cache")
    except OSError, RuntimeError:  # Jinja's folder cannot be made, or is another user's
        return None


@cache
def environment() -> Environment:
    jinja = Environment(
        loader=PackageLoader("koousql.sql", "."),
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        auto_reload=False,
        bytecode_cache=_bytecode_cache(),
    )
    jinja.globals.update(
        literal=literal,
        identifier=identifier,
        lambda_of="lambda {}, {}".format,  # only because sqlfluff cannot parse a lambda of two parameters
        KEY=KEY,
        CUT_OFF_KEY=CUT_OFF_KEY,
    )
    return jinja
