"""Links each use of a trigger to one ending, or to none. docs/endings.md explains the method."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from koousql.db.relations import Relation, relation, rows, union
from koousql.koou.matching import matching_rules, phrase_matches
from koousql.koou.triggers import CorpusId, Found, pooled, used_sentences, vocabulary

Grammar = Mapping[str, Any]  # from rules.grammar.grammar_params


@dataclass(frozen=True)
class Links:
    """Both share one pass over the sentences. Only what a query reads is worked out."""

    uses: Relation  # one row per use, with its ending and family
    candidates: Relation  # one row per use and ending in its reach


def link(
    found: Sequence[Found],
    grammar: Grammar,
    *,
    own_endings: Relation | None = None,
    by_form: bool = False,
    spells: bool = True,
    has_predicates: bool = False,
    has_quotations: bool = False,
) -> Links:
    """Without `spells`, which is quicker, an ending is known only by its family."""
    each = [_link_corpus(one, grammar, own_endings, spells, has_predicates) for one in found]
    uses = pooled(found, [one.uses for one in each], by_form=by_form, has_quotations=has_quotations)
    return Links(
        relation("koou/links/named_endings", links=uses), pooled(found, [one.candidates for one in each])
    )


def _link_corpus(
    found: Found, grammar: Grammar, own_endings: Relation | None, spells: bool, has_predicates: bool
) -> Links:
    corpus_id = found.corpus_id
    uses = union(found.uses(), relation("koou/links/background", corpus_id=corpus_id)).kept()
    sentences = used_sentences(corpus_id, uses).kept()
    symbols = _word_symbols(corpus_id, grammar)
    scopes = relation(
        "koou/links/scopes",
        uses=uses,
        sentences=sentences,
        word_symbols=symbols,
        scope_pattern=grammar["scope_pattern"],
    ).kept()
    pieces = relation("koou/links/pieces", scopes=scopes, piece_pattern=grammar["piece_pattern"]).kept()
    piece_endings = _piece_endings(pieces, grammar)

    totals = relation("koou/links/totals", scopes=scopes).materialized()
    reachable = relation("koou/links/reachable", pieces=pieces, piece_endings=piece_endings).materialized()
    in_reach = relation("koou/links/in_reach", reachable=reachable).materialized()
    families = rows("families", grammar["families"].records, family="text", usual_share="double")
    chance = relation("koou/links/chance", in_reach=in_reach, totals=totals, families=families).materialized()
    attraction = relation(
        "koou/links/attraction", reachable=reachable, in_reach=in_reach, totals=totals, chance=chance
    ).materialized()

    def candidates(wanted: Relation) -> Relation:
        return relation(
            "koou/links/candidates",
            scopes=scopes,
            pieces=pieces,
            piece_endings=piece_endings,
            wanted=wanted,
            piece_pattern=grammar["piece_pattern"],
            pause_pattern=grammar["pause_pattern"],
        )

    def with_endings(links: Relation) -> Relation:
        spelled = relation(
            "koou/links/spelled",
            corpus_id=corpus_id,
            links=links,
            scopes=scopes,
            sentences=sentences,
            word_symbols=symbols,
            has_own_endings=own_endings is not None,
        )
        return relation(
            "koou/links/links",
            corpus_id=corpus_id,
            scopes=scopes,
            endings=spelled if spells else relation("koou/links/unspelled", links=links),
            chance=chance,
            has_predicates=has_predicates,
            head_pattern=grammar["head_pattern"],
            is_hits=found.is_hits,
        )

    if own_endings:
        places = phrase_matches(own_endings, sentences, vocabulary(corpus_id))
        best = relation("koou/links/listed_endings", scopes=scopes, matches=places, spellings=own_endings)
    else:
        best = relation(
            "koou/links/best_candidates", candidates=candidates(attraction), attraction=attraction
        )
    return Links(with_endings(best), with_endings(candidates(in_reach)))


def _word_symbols(corpus_id: CorpusId, grammar: Grammar) -> Relation:
    texts = dict.fromkeys(("tagset", "symbol", "shown", "pos", "form", "lemma", "surface"), "text")
    classes = rows("word_classes", grammar["word_classes"].records, rule_id="integer", **texts)
    rules = relation("koou/links/word_rules", corpus_id=corpus_id, word_classes=classes).kept()
    matching = matching_rules(rules, vocabulary(corpus_id))
    return relation("koou/links/word_symbols", matching=matching, word_rules=rules).kept()


def _piece_endings(pieces: Relation, grammar: Grammar) -> Relation:
    texts = dict.fromkeys(("form", "family", "before", "after"), "text")
    forms = rows("ending_forms", grammar["ending_forms"].records, **texts, is_fixed="boolean")
    return relation(
        "koou/links/piece_endings", pieces=pieces, forms=forms, longest_form=grammar["longest_form"]
    ).kept()
