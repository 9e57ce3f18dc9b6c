"""Links each use of a trigger to one ending, or to none. docs/endings.md explains the method.

What follows a use is its scope, a string of word classes. The link depends only on that and on the
families that the trigger calls for, which the lexicon or else the corpus gives.
"""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

from koousql.db.relations import Relation, Sql, relation, union
from koousql.koou import scopes
from koousql.koou.attraction import attraction_of
from koousql.koou.matching import phrase_matches
from koousql.koou.rules.grammar import Grammar
from koousql.koou.triggers import Found, labels_of, pooled, vocabulary


@dataclass(frozen=True)
class Links:
    """All share one pass over the sentences. Only what a query reads is worked out."""

    found: Relation  # one row per use
    uses: Relation  # the same, with its ending and family
    candidates: Relation  # one row per use and ending in its scope
    unlisted_families: Relation  # what the corpus would add to the lexicon


def link(
    found: Sequence[Found],
    grammar: Grammar,
    *,
    groupings: Sequence[Callable[[Relation], Relation]] = (),
    own_endings: Relation | None = None,
    by_form: bool = False,
    spells: bool = True,
    has_predicates: bool = False,
    has_quotations: bool = False,
) -> Links:
    """`groupings` select and group uses, so that a family which one group calls for is counted in all.

    Without `spells`, which is quicker, an ending is known only by its family.
    """
    scoped = [scopes.of_corpus(each, grammar) for each in found]
    labels = labels_of(found)
    uses = pooled(
        found, [each.scopes for each in scoped], labels, by_form=by_form, has_quotations=has_quotations
    )
    listed = relation("koou/links/listed", labels=labels, lexicon=grammar.lexicon).kept()
    listed_calls = relation("koou/links/listed_calls", listed=listed).kept()
    shown = attraction_of(uses, [grouped(uses) for grouped in groupings], scoped, listed_calls, grammar)
    attracted = relation(
        "koou/links/attracted_calls", attraction=shown.families, listed=listed, families=grammar.families
    )
    calls = union(listed_calls, attracted).named("calls").kept()

    if own_endings:
        links = union(*(_to_own_endings(uses, each, own_endings, grammar) for each in scoped))
    else:
        calling = relation("koou/links/calling_uses", uses=uses, calls=calls)
        links = scopes.links(scopes.candidates(calling, grammar), calls, grammar)
        if spells:
            links = _spelled(links, scoped)
    if is_spelled := spells or own_endings is not None:
        links = relation("koou/links/named_endings", links=links.materialized())
    linked = relation(
        "koou/links/linked_uses",
        uses=uses,
        links=links.kept(),
        listed=listed,
        chance=shown.chance,
        grammar=grammar,
        is_spelled=is_spelled,
    ).inlined()
    return Links(
        uses,
        _with_predicates(linked, calls, scoped, grammar) if has_predicates else linked,
        _spelled(scopes.candidates(uses, grammar), scoped).materialized(),
        relation(
            "checks/unlisted_families", attraction=shown.families, listed=listed, listed_calls=listed_calls
        ),
    )


def _to_own_endings(uses: Relation, scoped: scopes.Scoped, endings: Relation, grammar: Grammar) -> Relation:
    return relation(
        "koou/links/own_endings",
        corpus_id=scoped.corpus_id,
        uses=uses,
        matches=phrase_matches(endings, scoped.sentences, vocabulary(scoped.corpus_id)),
        spellings=endings,
        grammar=grammar,
    )


def _with_predicates(
    links: Relation, calls: Relation, scoped: Sequence[scopes.Scoped], grammar: Grammar
) -> Relation:
    predicates = relation("koou/links/predicates", scopes=links, grammar=grammar)
    modified = relation("koou/links/modified", links=links, predicates=predicates, calls=calls)
    modified, words = _words_of("predicate", modified, scoped)
    return relation("koou/links/named_predicates", links=links, modified=modified, words=words).kept()


def _spelled(links: Relation, scoped: Sequence[scopes.Scoped]) -> Relation:
    links, words = _words_of("ending", links, scoped)
    return relation("koou/links/spelled", links=links, words=words)


def _words_of(span: str, spans: Relation, scoped: Sequence[scopes.Scoped]) -> tuple[Relation, Relation]:
    """The rows with the ids of the words from `span`_first to `span`_last, and those words."""
    sentences = union(*(each.sentences for each in scoped))
    ends = {end: Sql(f"{span}_{end}") for end in ("first", "last")}
    spans = relation("koou/links/spans", spans=spans, sentences=sentences, **ends).materialized()
    symbols = union(*(each.word_symbols for each in scoped))
    return spans, relation("koou/links/span_words", spans=spans, word_symbols=symbols)
