"""Links each use of a trigger to one ending, or to none. docs/endings.md explains the method.

What follows a use is its scope, a string of word classes. The link depends only on that and on the
families that the trigger calls for, which the lexicon or else the corpus gives.
"""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

from koousql.db.relations import Relation, Sql, relation, union
from koousql.koou import scopes
from koousql.koou.attraction import attraction_of, background_of, sample_of
from koousql.koou.matching import phrase_matches
from koousql.koou.rules.grammar import Grammar
from koousql.koou.triggers import Found, labels_of, pooled, vocabulary


@dataclass(frozen=True)
class Links:
    """All share one pass over the sentences. Only what a query reads is worked out."""

    found: Relation  # one row per use
    uses: Relation  # the same, with its ending and family
    of: Callable[[Relation], Relation]  # gives some rows of `found` their ending and family
    candidates: Relation  # one row per use and ending in its scope
    unlisted_families: Relation  # what the corpus would add to the lexicon
    ending_names: Relation  # which spellings are one ending; only with `spells`


def link(
    found: Sequence[Found],
    grammar: Grammar,
    *,
    groupings: Sequence[Callable[[Relation], Relation]] = (),
    own_endings: Relation | None = None,
    by_form: bool = False,
    spells: bool = True,
    scopes_all: bool = True,
    has_predicates: bool = False,
    has_quotations: bool = False,
    has_rows: Callable[[Relation], bool] = lambda _: True,
) -> Links:
    """`groupings` select and group uses, so that a family which one group calls for is counted in all.

    Two things can be spared. Without `spells`, an ending is known only by its family. Without `scopes_all`,
    `uses` shows every use with no ending as ∅, and has no predicates or own endings.
    """
    labels, corpus_ids = labels_of(found), [each.corpus_id for each in found]
    uses = pooled(found, labels, by_form=by_form, has_quotations=has_quotations)
    listed = relation("koou/links/listed", labels=labels, lexicon=grammar.lexicon).kept()
    listed_calls = relation("koou/links/listed_calls", listed=listed).kept()
    sample, background = sample_of(uses, [grouped(uses) for grouped in groupings]), background_of(corpus_ids)
    texts = [scopes.text_of(each, union(uses, background), grammar) for each in found]

    # The first round links by the lexicon, and shows what the other triggers call for.
    early_uses, late_uses = (
        relation("koou/links/round", uses=uses, sample=sample, listed_calls=listed_calls, is_first=is_first)
        for is_first in (True, False)
    )
    early = scopes.with_scopes(union(early_uses, background), texts, grammar).named("scopes").kept()
    candidates = scopes.candidates(early, grammar)
    listed_links = scopes.links(candidates, listed_calls, grammar).kept()
    shown = attraction_of(corpus_ids, sample, background, candidates, listed_links, grammar)
    attracted = relation(
        "koou/links/attracted_calls", attraction=shown.families, listed=listed, families=grammar.families
    ).kept()
    scoped = relation("koou/links/without_background", scopes=early).inlined()
    if has_rows(needed := late_uses if scopes_all else _calling(late_uses, attracted)):
        late = scopes.with_scopes(needed, texts, grammar).named("scopes").kept()
        scoped = union(scoped, late)
        candidates = union(candidates, scopes.candidates(_calling(late, attracted), grammar))

    if own_endings:
        links = union(*(_to_own_endings(scoped, each, own_endings, grammar) for each in texts))
    else:
        links = listed_links
        if has_rows(attracted):
            links = union(links, scopes.links(candidates, attracted, grammar))
        if spells:
            links = _spelled(links, texts)
    if is_spelled := spells or own_endings is not None:
        links = relation("koou/links/named_endings", links=links.materialized()).kept()

    def linked(some: Relation, has_scopes: bool = True) -> Relation:
        return relation(
            "koou/links/linked_uses",
            uses=some,
            links=links,
            listed=listed,
            chance=shown.chance,
            grammar=grammar,
            is_spelled=is_spelled,
            has_scopes=has_scopes,
        ).inlined()

    def with_scopes(some: Relation) -> Relation:
        if has_rows(late_uses):
            return scopes.with_scopes(some, texts, grammar)
        return relation("koou/links/known_scopes", uses=some, scopes=early)

    every = linked(scoped if scopes_all else uses, scopes_all)
    return Links(
        uses,
        _with_predicates(every, union(listed_calls, attracted), texts, grammar) if has_predicates else every,
        lambda some: linked(with_scopes(some)),
        _spelled(scopes.candidates(scoped, grammar), texts).materialized(),
        relation(
            "checks/unlisted_families", attraction=shown.families, listed=listed, listed_calls=listed_calls
        ),
        relation("koou/links/ending_names", links=links).kept(),
    )


def _calling(uses: Relation, calls: Relation) -> Relation:
    return relation("koou/links/calling_uses", uses=uses, calls=calls)


def _to_own_endings(uses: Relation, text: scopes.Text, endings: Relation, grammar: Grammar) -> Relation:
    return relation(
        "koou/links/own_endings",
        corpus_id=text.corpus_id,
        uses=uses,
        matches=phrase_matches(endings, text.sentences, vocabulary(text.corpus_id)),
        spellings=endings,
        grammar=grammar,
    )


def _with_predicates(
    links: Relation, calls: Relation, texts: Sequence[scopes.Text], grammar: Grammar
) -> Relation:
    predicates = relation("koou/links/predicates", scopes=links, grammar=grammar)
    modified = relation("koou/links/modified", links=links, predicates=predicates, calls=calls)
    modified, words = _words_of("predicate", modified, texts)
    return relation("koou/links/named_predicates", links=links, modified=modified, words=words).kept()


def _spelled(links: Relation, texts: Sequence[scopes.Text]) -> Relation:
    links, words = _words_of("ending", links, texts)
    return relation("koou/links/spelled", links=links, words=words)


def _words_of(span: str, spans: Relation, texts: Sequence[scopes.Text]) -> tuple[Relation, Relation]:
    """The rows with the ids of the words from `span`_first to `span`_last, and those words."""
    sentences = union(*(each.sentences for each in texts))
    ends = {end: Sql(f"{span}_{end}") for end in ("first", "last")}
    spans = relation("koou/links/spans", spans=spans, sentences=sentences, **ends).materialized()
    symbols = union(*(each.word_symbols for each in texts))
    return spans, relation("koou/links/span_words", spans=spans, word_symbols=symbols)
