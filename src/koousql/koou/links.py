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

    uses: Relation  # one row per use, with its ending and family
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
        links = _to_own_endings(uses, scoped, own_endings, grammar)
    else:
        calling = relation("koou/links/calling_scopes", uses=uses, calls=calls).materialized()
        answers = scopes.best(calling, calls, scopes.candidates(calling, grammar), grammar)
        links = relation("koou/links/links", uses=uses, answers=answers, keys=Sql("merged_trigger, scope"))
    if has_predicates:
        links = _with_predicates(links.materialized(), calls, scoped, grammar)
    if spells and not own_endings:
        links = _spelled(links.materialized(), scoped)
    named = relation(
        "koou/links/named_endings",
        links=links,
        listed=listed,
        chance=shown.chance,
        grammar=grammar,
        is_spelled=spells,
    )
    in_scope = relation("koou/links/all_candidates", uses=uses, candidates=scopes.candidates(uses, grammar))
    return Links(
        named.kept(),
        _spelled(in_scope.materialized(), scoped),
        relation(
            "checks/unlisted_families", attraction=shown.families, listed=listed, listed_calls=listed_calls
        ),
    )


def _to_own_endings(
    uses: Relation, scoped: Sequence[scopes.Scoped], own_endings: Relation, grammar: Grammar
) -> Relation:
    answers = (
        relation(
            "koou/links/own_endings",
            corpus_id=each.corpus_id,
            uses=uses,
            matches=phrase_matches(own_endings, each.sentences, vocabulary(each.corpus_id)),
            spellings=own_endings,
            grammar=grammar,
        )
        for each in scoped
    )
    keys = Sql("corpus_id, merged_trigger, sentence_id, first_position")
    return relation("koou/links/links", uses=uses, answers=union(*answers), keys=keys)


def _with_predicates(
    links: Relation, calls: Relation, scoped: Sequence[scopes.Scoped], grammar: Grammar
) -> Relation:
    predicates = relation("koou/links/predicates", scopes=links, grammar=grammar)
    modified = relation("koou/links/modified", links=links, predicates=predicates, calls=calls).materialized()
    links, words = _words_of("predicate", modified, scoped)
    return relation("koou/links/named_predicates", links=links, words=words)


def _spelled(links: Relation, scoped: Sequence[scopes.Scoped]) -> Relation:
    links, words = _words_of("ending", links, scoped)
    return relation("koou/links/spelled", links=links, words=words).materialized()


def _words_of(span: str, links: Relation, scoped: Sequence[scopes.Scoped]) -> tuple[Relation, Relation]:
    """The links with the ids of the words from `span`_first to `span`_last, and those words."""
    first, last, ids = (Sql(f"{span}_{column}") for column in ("first", "last", "ids"))
    sentences = union(*(each.sentences for each in scoped))
    links = relation("koou/links/spans", links=links, sentences=sentences, first=first, last=last, name=ids)
    links = links.materialized()
    symbols = union(*(each.word_symbols for each in scoped))
    return links, relation("koou/links/span_words", links=links, ids=ids, word_symbols=symbols)
