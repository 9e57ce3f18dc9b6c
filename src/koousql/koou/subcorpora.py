"""Subcorpora: --where and --group-by, as SQL expressions over a document's metadata."""

import re
import unicodedata
from collections.abc import Sequence
from dataclasses import dataclass, field
from difflib import get_close_matches

from koousql.database import Query
from koousql.db.catalog import CorpusRecord
from koousql.db.relations import Relation, Sql, relation, rows
from koousql.db.templates import identifier, literal
from koousql.errors import DatabaseError, UsageError
from koousql.model import listed

Expressions = str | Sequence[str] | None

# The built-in columns, with their types. A use carries its own, and document_fields has a document's.
DOCUMENT_COLUMNS = {"corpus": "varchar", "document": "varchar", "kana": "varchar"}
USE_COLUMNS = {"in_quote": "boolean"}
_BUILT_IN = DOCUMENT_COLUMNS | USE_COLUMNS
# A field with one of these names gets the prefix meta_, so that it can stand in any result.
_RESULT_COLUMNS = """corpus_id document_id trigger rank ending family uses share documents words total
    expected strength residual p df id before key after exclude predicate distance sentence_number"""
_TAKEN = {*_BUILT_IN, *_RESULT_COLUMNS.split()}
_NAME = r'"(?:[^"]|"")+"|[^\W\d]\w*'
_TEXT = r"'(?:[^']|'')*'"
_PLAIN_EQUALITY = re.compile(r"([^=!<>'\"]+?)\s*[=＝]\s*([^='\"()]+)")
_COMPARED_TEXTS = re.compile(
    rf"({_NAME})\s*(?:==?|<>|!=|(?:not\s+)?in\s*\()\s*({_TEXT}(?:\s*,\s*{_TEXT})*)", re.I
)
_ALIASED = re.compile(rf"(.+)\s+as\s+({_NAME})", re.I | re.S)
_VALUES_LISTED = 15


@dataclass(frozen=True)
class Subcorpus:
    fields: Relation | None = None  # the documents, with their metadata as columns
    where: str | None = None
    groups: dict[str, str] = field(default_factory=dict)  # expressions by their columns' names
    reads: Sequence[str] = ()  # those of USE_COLUMNS that must be worked out
    added: dict[str, int] = field(default_factory=dict)  # a coded sheet's own columns, with their places

    @property
    def is_whole(self) -> bool:
        return not (self.where or self.groups)

    def of(self, rows: Relation) -> Relation:
        """Those of these uses, sentences or other parts of documents that are selected, each with its group."""
        if self.is_whole:
            return relation("koou/subcorpora/whole", rows=rows)
        added = {name: f"added[{place}]" for name, place in self.added.items()}
        return relation(
            "koou/subcorpora/selected",
            rows=rows,
            columns={name: name for name in self.reads} | added,
            fields=self.fields,
            condition=Sql(self.where or "true"),
            groups=self.groups,
        )


def tidy_expressions(expressions: Expressions) -> list[str]:
    return [unicodedata.normalize("NFC", each).strip() for each in listed(expressions) if each.strip()]


def mentions(name: str, *expressions: Expressions) -> bool:
    return any(
        re.search(rf"\b{name}\b", each, re.I) for given in expressions for each in tidy_expressions(given)
    )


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
    fields, types = _document_fields(query, [corpus.corpus_id for corpus in corpora])
    # A sheet repeats the metadata. Those columns are read from the corpus, where they have types.
    in_corpus = {name.casefold() for name in types}
    own = {name: place for place, name in enumerate(added, 1) if name.casefold() not in in_corpus}
    types |= dict.fromkeys(own, "varchar")
    columns = {name.casefold(): name for name in types}
    subcorpus = Subcorpus(
        fields,
        " and ".join(f"({_condition(each, columns, types)})" for each in conditions) or None,
        dict(_group(each, columns) for grouping in groupings for each in _listed_columns(grouping, columns)),
        [name for name in USE_COLUMNS if has_all_columns or mentions(name, conditions, groupings)],
        own,
    )
    no_uses = rows("no_uses", [], corpus_id="integer", document_id="integer", added="text[]", **USE_COLUMNS)
    try:
        query.records(subcorpus.of(no_uses))
    except DatabaseError as error:
        problem = str(error).splitlines()[0].partition("Error: ")[2].replace(" in FROM clause!", ".")
        known = ", ".join(f"{name} ({'text' if type == 'varchar' else type})" for name, type in types.items())
        raise UsageError(
            f"--where or --group-by cannot be read: {problem}",
            f"The columns are: {known}. Put text in single quotes.",
        ) from None
    of_documents = {key: name for key, name in columns.items() if name not in own | USE_COLUMNS}
    _check_values(query, fields, subcorpus.where or "", of_documents)
    return subcorpus


def _document_fields(query: Query, corpus_ids: list[int]) -> tuple[Relation, dict[str, str]]:
    """Also the type of each column that an expression can use."""
    types = dict(_BUILT_IN)
    taken = set(_TAKEN)
    fields = query.records(relation("koou/subcorpora/field_types", corpus_ids=corpus_ids))
    for each in fields:
        name = each["key"] or "_"
        while name.casefold() in taken:
            name = f"meta_{name}"
        taken.add(name.casefold())
        each["name"], types[name] = name, each["type"]
    return relation(
        "koou/subcorpora/document_fields", corpus_ids=corpus_ids, fields=tuple(fields)
    ).kept(), types


def _condition(text: str, columns: dict[str, str], types: dict[str, str]) -> str:
    """A shell strips the quotes of author='夏目漱石', so a bare value after a column is taken as text."""
    match = _PLAIN_EQUALITY.fullmatch(text)
    name = match and columns.get(match[1].casefold())
    if not match or not name or re.search(r"\s(and|or)\s", text, re.I) or match[2].casefold() in columns:
        return text
    return f"{identifier(name)} = {literal(match[2]) if types[name] == 'varchar' else match[2]}"


def _listed_columns(grouping: str, columns: dict[str, str]) -> list[str]:
    names = [name.strip() for name in grouping.split(",")]
    return names if all(name.casefold() in columns for name in names) else [grouping]


def _group(text: str, columns: dict[str, str]) -> tuple[str, str]:
    if name := columns.get(text.casefold()):
        return name, identifier(name)
    if match := _ALIASED.fullmatch(text):
        name = _unquoted(match[2])
        if name.casefold() in _TAKEN - set(_BUILT_IN):
            raise UsageError(f'results already have a column "{name}".', "Give the group another name.")
        return name, match[1]
    return text, text


def _check_values(query: Query, fields: Relation, where: str, columns: dict[str, str]) -> None:
    """A misspelt value would silently select nothing, or everything."""
    for column, texts in _COMPARED_TEXTS.findall(where):
        name = columns.get(_unquoted(column).casefold())
        if name is None:
            continue
        values = query.values(relation("checks/field_values", fields=fields, column=Sql(identifier(name))))
        for value in map(_unquoted, re.findall(_TEXT, texts)):
            if value not in values:
                shown = list(dict.fromkeys([*get_close_matches(value, values), *values]))[:_VALUES_LISTED]
                more = f", and {len(values) - len(shown):,} more" if len(values) > len(shown) else ""
                raise UsageError(
                    f'no document has {name} "{value}".', f"Its values: {', '.join(shown)}{more}."
                )


def _unquoted(text: str) -> str:
    quote = text[0]
    return text[1:-1].replace(quote * 2, quote) if quote in "'\"" else text
