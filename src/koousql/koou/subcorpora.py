"""Subcorpora: --where and --group-by, as SQL expressions over a document's metadata."""

import re
import unicodedata
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace
from difflib import get_close_matches
from typing import Any

from koousql.database import Query
from koousql.db.catalog import CorpusRecord
from koousql.db.expressions import Expression, NoExpressionError, parse
from koousql.db.relations import Relation, Sql, relation, rows
from koousql.db.store import Connection
from koousql.db.templates import identifier, literal
from koousql.errors import DatabaseError, UsageError
from koousql.koou.documents import documents_of
from koousql.model import first_few, listed

Expressions = str | Sequence[str] | None

# The built-in columns, with their types. A use carries its own, and document_fields has a document's.
DOCUMENT_COLUMNS = {"corpus": "varchar", "document": "varchar", "kana": "varchar"}
USE_COLUMNS = {"in_quote": "boolean", "predicate": "varchar", "predicate_pos": "varchar"}
_BUILT_IN = DOCUMENT_COLUMNS | USE_COLUMNS
# A field with one of these names gets the prefix meta_, so that it can stand in any result.
_RESULT_COLUMNS = """corpus_id document_id trigger rank ending family uses share documents words total
    expected strength residual p df id before key after exclude predicate distance sentence_number
    share_low share_high endings any_ending per_million residual_p chi2 cramers_v fisher_p
    listed errors per_million_low per_million_high trend_z trend_p cluster joins_at dim1 dim2 quality contribution"""
_TAKEN = {*_BUILT_IN, *_RESULT_COLUMNS.split()}
_BARE_VALUE = re.compile(r"(.+?)\s*[=＝]\s*([^='\"()]+)")
_DATES = ("date", "timestamp")
_LISTED = 15


@dataclass(frozen=True)
class Column:
    """What an expression can name."""

    name: str  # as results show it
    type: str
    key: str | None = None  # in the documents' metadata
    place: int | None = None  # among a coded sheet's own columns
    divides: int = 0  # how many values it has, if they recur enough to make subcorpora

    @property
    def source(self) -> str:
        """Where koou/subcorpora/selected finds it."""
        if self.place:
            return f"koousql_row.added[{self.place}]"
        return f"{'koousql_row' if self.name in USE_COLUMNS else 'koousql_fields'}.{identifier(self.name)}"


Columns = dict[str, Column]  # by their casefolded names


@dataclass(frozen=True)
class Axis:
    """The first group that is a number or a date, along which there can be a trend."""

    name: str
    is_date: bool


@dataclass(frozen=True)
class Subcorpus:
    fields: Relation | None = None  # the documents, with their metadata as columns
    where: str | None = None
    groups: dict[str, str] = field(default_factory=dict)  # expressions by their columns' names
    reads_quotes: bool = False  # this and the next say which of USE_COLUMNS must be worked out
    reads_predicate: bool = False
    added: Sequence[int] = ()  # the places of those of a coded sheet's own columns that are read
    sources: dict[str, str] = field(default_factory=dict)  # of the columns that the expressions name
    axis: Axis | None = None

    @property
    def is_whole(self) -> bool:
        return not (self.where or self.groups)

    def of(self, rows: Relation) -> Relation:
        """Those of these uses, sentences or other parts of documents that are selected, each with its group."""
        if self.is_whole:
            return relation("koou/subcorpora/whole", rows=rows)
        return relation(
            "koou/subcorpora/selected",
            rows=rows,
            columns=self.sources,
            fields=self.fields,
            condition=Sql(self.where or "true"),
            groups=self.groups,
        )


def tidy_expressions(expressions: Expressions) -> list[str]:
    return [unicodedata.normalize("NFC", each).strip() for each in listed(expressions) if each.strip()]


def mentions(connection: Connection, name: str, *expressions: Expressions) -> bool:
    """Whether they name this column. Which other columns there are is not known yet."""

    def names_in(text: str) -> list[str]:
        try:
            return [name for each in parse(connection, text) for name in each.columns(in_subqueries=False)]
        except NoExpressionError:  # NAME=VALUE, or a list of names with spaces in them
            return re.split("[=＝]", text)[0].split(",")

    texts = [text for given in expressions for text in tidy_expressions(given)]
    return any(each.strip().casefold() == name for text in texts for each in names_in(text))


def subcorpus_of(
    query: Query,
    corpora: Sequence[CorpusRecord],
    where: Expressions,
    group_by: Expressions = None,
    *,
    added: Sequence[str] = (),
    has_all_columns: bool = False,
) -> Subcorpus:
    """Checks the expressions before any work is done. `added` are a coded sheet's own columns."""
    conditions, groupings = tidy_expressions(where), tidy_expressions(group_by)
    if not (conditions or groupings or has_all_columns):
        return Subcorpus()
    corpus_ids = [corpus.corpus_id for corpus in corpora]
    columns = columns_of(query, corpus_ids, added)
    try:
        return _subcorpus(query, corpus_ids, columns, conditions, groupings, has_all_columns)
    except UsageError as error:
        # left(date, 4) and date like '2020-%' take a date as the text that it was written as.
        as_text = {
            name: replace(each, type="varchar") for name, each in columns.items() if each.type in _DATES
        }
        with suppress(UsageError):
            if as_text:
                return _subcorpus(
                    query, corpus_ids, columns | as_text, conditions, groupings, has_all_columns
                )
        raise error


def _subcorpus(
    query: Query,
    corpus_ids: list[int],
    columns: Columns,
    conditions: list[str],
    groupings: list[str],
    has_all_columns: bool,
) -> Subcorpus:
    try:
        tests = [_condition(query, each, columns) for each in conditions]
        groups: dict[str, Expression] = {}
        for name, group in (group for each in groupings for group in _groups(query, each, columns)):
            if groups.setdefault(name, group).sql.casefold() != group.sql.casefold():
                raise UsageError(f'two groups are called "{name}".', "Give one of them another name.")
    except NoExpressionError as error:
        raise _unreadable(f"{error}.", columns) from None
    names = (name for each in (*tests, *groups.values()) for name in each.columns())
    read = {name: columns[name.casefold()] for name in names if name.casefold() in columns}
    needed = dict.fromkeys((columns if has_all_columns else read).values())
    metadata = tuple(each for each in needed if each.key is not None)
    documents = documents_of(query, corpus_ids, tuple(each.key or "" for each in metadata))
    fields = relation("koou/subcorpora/document_fields", documents=documents, metadata=metadata).kept()
    subcorpus = Subcorpus(
        fields,
        " and ".join(f"({each.sql})" for each in tests) or None,
        {name: each.sql for name, each in groups.items()},
        any(each.name == "in_quote" for each in needed),
        any(each.name in ("predicate", "predicate_pos") for each in needed),
        [each.place for each in read.values() if each.place],
        {name: each.source for name, each in read.items()},
    )
    no_uses = rows("no_uses", [], corpus_id="integer", document_id="integer", added="text[]", **USE_COLUMNS)
    try:
        # Only a value shows that date >= '2020' compares no dates.
        has_dates = any(each.type in _DATES for each in read.values())
        tried = (
            relation("koou/subcorpora/stand_ins", fields=fields, no_uses=no_uses) if has_dates else no_uses
        )
        query.records(relation("checks/group_count", selected=subcorpus.of(tried)))
    except DatabaseError as error:
        problem = str(error).splitlines()[0].partition("Error: ")[2].replace(" in FROM clause!", ".")
        raise _unreadable(problem, columns) from None
    for name, text in (pair for each in tests for pair in each.compared_texts()):
        if (
            name in read
            and read[name].type not in _DATES
            and (read[name] in metadata or read[name].name in DOCUMENT_COLUMNS)
        ):
            _require_value(query, fields, read[name].name, text)
    ordered = relation("koou/subcorpora/ordered_groups", selected=subcorpus.of(no_uses))
    axes = [Axis(**row) for row in query.records(ordered)] if groups else []
    return replace(subcorpus, axis=axes[0]) if axes else subcorpus


def columns_of(query: Query, corpus_ids: list[int], added: Sequence[str] = ()) -> Columns:
    """A field whose name a result has is shown with the prefix meta_, and answers to both names."""
    columns = {name: Column(name, type) for name, type in _BUILT_IN.items()}

    def add(given: str, **details: Any) -> None:
        name = unicodedata.normalize("NFC", given) or "_"  # as the expressions are
        while name.casefold() in _TAKEN or name.casefold() in columns:
            name = f"meta_{name}"
        columns.setdefault(given.casefold(), columns.setdefault(name.casefold(), Column(name, **details)))

    for row in query.records(
        relation("koou/subcorpora/field_types", documents=documents_of(query, corpus_ids))
    ):
        add(row["key"], **row)
    # A sheet repeats the metadata. Those columns are read from the corpus, where they have types.
    for place, name in enumerate(added, 1):
        if name.casefold() not in columns:
            add(name, type="varchar", place=place)
    return columns


def values_of(query: Query, fields: Relation | None, name: str) -> list[str]:
    return query.values(relation("checks/field_values", fields=fields, column=Sql(identifier(name))))


def _condition(query: Query, text: str, columns: Columns) -> Expression:
    """A shell strips the quotes of author='夏目漱石', so a bare value after a column is taken as text."""
    if (match := _BARE_VALUE.fullmatch(text)) and (column := columns.get(match[1].casefold())):
        text, named = f"{identifier(column.name)} = {match[2]}", []
        with suppress(NoExpressionError):
            named = [
                name for name in parse(query.connection, text)[0].columns() if name.casefold() in columns
            ]
        if column.type in ("varchar", *_DATES) and len(named) < 2:
            text = f"{identifier(column.name)} = {literal(match[2])}"
    condition, *more = parse(query.connection, text)
    if more or condition.alias:
        raise NoExpressionError("a condition is one expression; join several with `and`")
    return condition


def _groups(query: Query, text: str, columns: Columns) -> Iterator[tuple[str, Expression]]:
    """A column's name needs no quotes, whatever characters it has."""
    names = [text] if text.casefold() in columns else [name.strip() for name in text.split(",")]
    are_columns = all(name.casefold() in columns for name in names)
    expressions = parse(query.connection, ", ".join(map(identifier, names)) if are_columns else text)
    for each in expressions:
        if each.alias and each.alias.casefold() in _TAKEN - set(_BUILT_IN):
            raise UsageError(f'results already have a column "{each.alias}".', "Give the group another name.")
        column = each.column is not None and columns.get(each.column.casefold())
        yield each.alias or (column.name if column else each.sql if expressions[1:] else text), each


def _unreadable(problem: str, columns: Columns) -> UsageError:
    distinct = dict.fromkeys(columns.values())
    known = [f"{each.name} ({'text' if each.type == 'varchar' else each.type})" for each in distinct]
    return UsageError(
        f"--where or --group-by cannot be read: {problem}",
        f"The columns are: {first_few(known, 2 * _LISTED)}. Put text in single quotes.",
    )


def _require_value(query: Query, fields: Relation, name: str, value: str) -> None:
    """A misspelt value would silently select nothing, or everything."""
    if value not in (values := values_of(query, fields, name)):
        if not values:
            remedy = "Load the corpus again with --replace to tell it." if name == "kana" else ""
            raise UsageError(f"the column {name} is empty.", remedy)
        shown = list(dict.fromkeys([*get_close_matches(value, values), *values]))
        raise UsageError(f'no document has {name} "{value}".', f"Its values: {first_few(shown, _LISTED)}.")
