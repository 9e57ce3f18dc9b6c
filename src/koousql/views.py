"""The views and macros that a database offers to any DuckDB client, rendered from the queries' templates.

Each file's opening comment becomes its COMMENT.
"""

from collections.abc import Iterator
from itertools import takewhile

from koousql.db.relations import Relation, Script, Sql, relation
from koousql.db.store import Connection
from koousql.db.templates import literal
from koousql.entities import indices
from koousql.koou import rules, triggers
from koousql.koou.links import link
from koousql.koou.patterns.collocates import near
from koousql.koou.profiles import profile
from koousql.koou.rules.grammar import read_grammar
from koousql.model import MEASURES

_IN_CORPUS = "in_corpus := null"
_CORPUS_ID = Sql("corpus_id_of(in_corpus)")


def render(connection: Connection) -> None:
    # DuckDB 2.0 stores if() as a call, and older versions have no such function.
    connection.run(
        'create or replace macro "if"(holds, yes, otherwise) as case when holds then yes else otherwise end'
    )
    for name, view in _views():
        _store(connection, "view", name, "", view)
    for name in MEASURES:
        cells = "(a double, b double, c double, d double)"
        _store(connection, "macro", name, cells, relation("views/measure", measure=Sql(name)))
    id_of = relation("views/corpus_id_of", name=Sql("corpus_name"))
    _store(connection, "macro", "corpus_id_of", "(corpus_name)", id_of)
    for name, parameters, rows in _table_macros(connection):
        signature = parameters if _IN_CORPUS in parameters else f"{parameters}, {_IN_CORPUS}"
        _store(connection, "macro table", name, f"({signature})", rows)


def _views() -> Iterator[tuple[str, Relation]]:
    """Each may read those before it."""
    yield "corpora", relation("views/corpora", records=relation("corpus/records"))
    for name in ("documents", "sentences", "mentions", "triggers", "pairs", "word_counts"):
        yield name, relation(f"views/{name}")
    words = relation("corpus/tokens", sentences=Sql("stored_sentences")).inlined()
    yield "tokens", relation("views/tokens", words=words)


def _table_macros(connection: Connection) -> Iterator[tuple[str, str, Relation]]:
    """A macro's parameter hides any column of its name, so these have names that no column has."""
    corpora = connection.records(
        "select tagset, (settings ->> 'hits')::boolean as is_hits from stored_corpora"
    )
    tagsets = {row["tagset"] for row in corpora if rules.find(f"grammar-{row['tagset']}.csv", None)}
    is_hits = any(row["is_hits"] for row in corpora)
    target = triggers.named(_CORPUS_ID, Sql("[nfc_normalize(target)]"))
    found = triggers.Found(_CORPUS_ID, is_hits, target, triggers.phrase_uses(_CORPUS_ID, target, is_hits))
    yield "uses", "target", relation("views/uses", triggers=target, found=found.uses())

    links = link([found], read_grammar(tagsets or ["unidic"]), has_predicates=True, has_quotations=True)
    yield "links", "target", relation("views/links", named=links.uses)
    for name, by_family in (("profile", False), ("family_profile", True)):
        shares = profile(relation("views/target_links"), by_family=by_family)
        yield name, "target", relation("views/profile", profile=shares, by_family=by_family)

    uses = relation("views/target_uses", corpus_id=_CORPUS_ID).materialized()
    sentences = relation("koou/examples/own_sentences", chosen=uses).materialized()
    words = relation("corpus/tokens", sentences=sentences)
    lines = relation("views/concordance", found=uses, own_sentences=sentences, words=words)
    yield "concordance", "target, width := 30", lines
    left, right = Sql("coalesce(left_span, span)"), Sql("coalesce(right_span, span)")
    parameters = f"target, span := 3, {_IN_CORPUS}, left_span := null, right_span := null"
    yield "collocates", parameters, near(_CORPUS_ID, relation("views/named_uses"), left, right)
    yield "ngrams", "gram_size, min_uses := 2", relation("views/ngrams", corpus_id=_CORPUS_ID)
    yield "indices", "context_size := 1", indices.stored_macro(_CORPUS_ID, Sql("context_size"))


def _store(connection: Connection, kind: str, name: str, parameters: str, definition: Relation) -> None:
    header = list(takewhile(lambda line: line.startswith("-- "), Script().body(definition).splitlines()))
    select = Script().select(definition).removeprefix("\n".join(header)).strip()
    # A scalar macro is its template's one expression.
    body = {"view": select, "macro": select.removeprefix("select"), "macro table": f"table {select}"}[kind]
    connection.run(f"create or replace {kind.removesuffix(' table')} {name}{parameters} as {body}")
    connection.run(f"comment on {kind} {name} is {literal(' '.join(line[3:] for line in header))}")
