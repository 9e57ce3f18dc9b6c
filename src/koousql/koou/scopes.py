"""What follows a use, as a string of word classes, and the endings in such strings."""

from dataclasses import dataclass

from koousql.db.relations import Relation, relation, union
from koousql.koou.matching import matching_rules
from koousql.koou.rules.grammar import Grammar
from koousql.koou.triggers import CorpusId, Found, used_sentences, vocabulary


@dataclass(frozen=True)
class Scoped:
    corpus_id: CorpusId
    sentences: Relation
    word_symbols: Relation
    scopes: Relation  # of the uses, and of the background as trigger 0


def of_corpus(found: Found, grammar: Grammar) -> Scoped:
    corpus_id = found.corpus_id
    uses = union(found.uses(), relation("koou/links/background", corpus_id=corpus_id)).named("uses").kept()
    sentences = used_sentences(corpus_id, uses).kept()
    rules = relation("koou/links/word_rules", corpus_id=corpus_id, word_classes=grammar.word_classes).kept()
    matching = matching_rules(rules, vocabulary(corpus_id))
    symbols = relation(
        "koou/links/word_symbols", corpus_id=corpus_id, matching=matching, word_rules=rules
    ).kept()
    scopes = relation(
        "koou/links/scopes",
        corpus_id=corpus_id,
        uses=uses,
        sentences=sentences,
        word_symbols=symbols,
        grammar=grammar,
        is_hits=found.is_hits,
    )
    return Scoped(corpus_id, sentences, symbols, scopes.kept())


def candidates(uses: Relation, grammar: Grammar) -> Relation:
    pieces = relation("koou/links/pieces", uses=uses, grammar=grammar).kept()
    endings = relation(
        "koou/links/piece_endings", pieces=pieces, forms=grammar.forms, longest_form=grammar.longest_form
    )
    return relation("koou/links/candidates", pieces=pieces, piece_endings=endings.kept()).inlined()


def links(endings: Relation, calls: Relation, grammar: Grammar) -> Relation:
    return relation("koou/links/links", candidates=endings, calls=calls, grammar=grammar)
