"""The views and macros that a database offers to any DuckDB client, rendered from the queries' templates.

Each file's opening comment becomes its COMMENT.
"""

from itertools import takewhile
from typing import Any

from koousql.db.relations import Script, Sql
from koousql.db.store import Connection
from koousql.db.templates import Expression, Statement, literal, own_statement, statement
from koousql.entities import indices
from koousql.koou import rules
from koousql.koou.rules.grammar import grammar_params
from koousql.model import MEASURES

# Each may read those before it.
VIEWS = ("corpora", "documents", "sentences", "tokens", "mentions", "triggers", "pairs", "word_counts")
# A macro's parameter hides any column of its name, so these have names that no column has.
_TABLE_MACROS: dict[str, tuple[str, str, dict[str, Any]]] = {
    "uses": ("uses", "target", {}),
    "links": ("links", "target", {}),
    "profile": ("profile", "target", {"by_family": False}),
    "family_profile": ("profile", "target", {"by_family": True}),
    "concordance": ("concordance", "target, width := 30", {}),
    "collocates": ("collocates", "target, span := 3", {}),
    "ngrams": ("ngrams", "gram_size, min_uses := 2", {}),
}


def render(connection: Connection) -> None:
    # DuckDB 2.0 stores if() as a call, and older versions have no such function.
    connection.run(
        'create or replace macro "if"(holds, yes, otherwise) as case when holds then yes else otherwise end'
    )
    for name in VIEWS:
        _store(connection, "view", name, "", statement(f"views/{name}"))
    for name in MEASURES:
        cells = "(a double, b double, c double, d double)"
        _store(connection, "macro", name, cells, statement("views/measure", measure=name))
    id_of = statement("views/corpus_id_of", name=Expression("corpus_name"))
    _store(connection, "macro", "corpus_id_of", "(corpus_name)", id_of)
    shared = _shared_params(connection)
    for name, (template, parameters, structure) in _TABLE_MACROS.items():
        rows = statement(f"views/{template}", **shared, **structure)
        _store(connection, "macro table", name, f"({parameters}, in_corpus := null)", rows)
    by_class = Script().select(indices.stored_macro(Sql("corpus_id_of(in_corpus)"), Sql("context_size")))
    header = statement("views/indices", indices="").standalone().splitlines()[0]
    _store(
        connection,
        "macro table",
        "indices",
        "(context_size := 1, in_corpus := null)",
        own_statement(f"{header}\n{by_class}", None),
    )


def _store(connection: Connection, kind: str, name: str, parameters: str, definition: Statement) -> None:
    lines = definition.standalone().splitlines()
    header = [line[3:] for line in takewhile(lambda line: line.startswith("-- "), lines)]
    select = "\n".join(lines[len(header) :]).strip()
    # A scalar macro is its template's one expression.
    body = {"view": select, "macro": select.removeprefix("select"), "macro table": f"table {select}"}[kind]
    connection.run(f"create or replace {kind.removesuffix(' table')} {name}{parameters} as {body}")
    connection.run(f"comment on {kind} {name} is {literal(' '.join(header))}")


def _shared_params(connection: Connection) -> dict[str, Any]:
    corpora = connection.records(
        "select tagset, (settings ->> 'hits')::boolean as is_hits from stored_corpora"
    )
    tagsets = {row["tagset"] for row in corpora if rules.find(f"grammar-{row['tagset']}.csv", None)}
    switched_on = ("has_phrases", "has_quotations", "spells")
    switched_off = ("by_form", "has_labels", "has_own_endings", "has_predicates", "lists_candidates")
    return {
        **grammar_params(sorted(tagsets) or ["unidic"]),
        **dict.fromkeys(switched_on, True),
        **dict.fromkeys(switched_off, False),
        "corpus_id": Expression("corpus_id_of(in_corpus)"),
        "triggers": Expression("[nfc_normalize(target)]"),
        "kinds": ["adverb"],
        "top": 0,
        "selection": {"is_made": False, "groups": {}},
        "is_hits": any(row["is_hits"] for row in corpora),
    }
