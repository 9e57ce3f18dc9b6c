"""Questions about the database itself, and the user's own SQL."""

import re
from collections.abc import Mapping
from typing import Any

from jinja2 import TemplateSyntaxError, UndefinedError

from koousql import inputs
from koousql.database import Database
from koousql.db.relations import Script, relation, rows
from koousql.db.templates import environment, identifier, literal
from koousql.errors import InputError, UsageError
from koousql.files.sheets import read_any_sheet
from koousql.files.source import Source
from koousql.model import PathLike
from koousql.result import Result


def info(database: Database) -> Result:
    """The size, dictionary and settings of each corpus."""
    ids = [record.corpus_id for record in database.chosen_or_all()]
    classes = relation("entities/indices/classes", corpus_ids=ids)
    with database.query() as query:
        return query.result(
            relation(
                "contents/info", records=relation("corpus/records"), entity_classes=classes, corpus_ids=ids
            )
        )


def schema(database: Database) -> Result:
    """The views and macros that SQL can use, with their comments."""
    with database.query() as query:
        return query.result(relation("contents/schema"))


def sql(
    database: Database,
    query: str,
    params: Mapping[str, Any] | None = None,
    *,
    tables: Mapping[str, PathLike] | None = None,
) -> Result:
    """Run SQL on the read-only database. With one corpus chosen, the views show only that one.

    With `params` the SQL is a Jinja template, in which `{{ bind("name") }}` binds a value.
    `tables` gives names to CSV, TSV, xlsx or Parquet files.
    """
    if not query.strip():
        raise UsageError("the SQL is empty.", 'Try: koousql sql "from triggers limit 5"')
    chosen = database.only_corpus().corpus if database.chosen else None
    database.connection.run(f"set variable corpus = {literal(chosen)}")
    # The corpus's own connection, so that the user's temporary tables last from call to call.
    connection = database.connection
    statements = [_table_of(database, name, path) for name, path in (tables or {}).items()]
    for statement in statements:
        connection.run(statement)
    shown = query = query.strip().removesuffix(";")
    values: dict[str, Any] = {}
    if params is not None:
        shown, query, values = _rendered(query, params)
    # DuckDB reads files by itself, and any text in the SQL may name one.
    inputs.note_files(text.replace("''", "'") for text in re.findall("'((?:[^']|'')*+)'", shown))
    return Result(connection.table(query, values), [*statements, shown])


def _rendered(text: str, params: Mapping[str, Any]) -> tuple[str, str, dict[str, Any]]:
    """The SQL with its values written in, the same with placeholders, and the values of those."""
    values: dict[str, Any] = {}

    def placeholder(name: str) -> str:
        values[name] = params[name]
        return f"${name}"

    try:
        template = environment().from_string(text)
        shown = template.render(params, bind=lambda name: literal(params[name])).strip()
        return shown, template.render(params, bind=placeholder).strip(), values
    except TemplateSyntaxError as error:
        raise InputError.at("the template", error.lineno, f"{error.message}", "Check its braces.") from None
    except (UndefinedError, KeyError) as error:
        raise UsageError(
            f"the template lacks a value: {error}.", "Give it with --param NAME=VALUE."
        ) from None
    except Exception as error:  # a template is the user's own program
        raise InputError(f"the template failed: {error!r}") from None


def _table_of(database: Database, name: str, path: PathLike) -> str:
    """The statement that makes a sheet a temporary table."""
    sheet = read_any_sheet(Source.of(path))
    cells = rows("sheet", [{"cells": row.cells} for row in sheet.rows], cells="map(text, text)")
    with database.query() as query:
        found = {
            row["key"]: row["type"] for row in query.records(relation("contents/sheet_types", sheet=cells))
        }
    typed = relation(
        "contents/sheet", sheet=cells, types={each: found.get(each, "varchar") for each in sheet.columns}
    )
    return f"create or replace temp table {identifier(name)} as\n{Script().select(typed)}"
