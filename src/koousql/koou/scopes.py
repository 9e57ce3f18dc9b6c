"""What follows a use, as a string of word classes, and the endings in such strings."""

from collections.abc import Sequence
from dataclasses import dataclass

from koousql.db.relations import Relation, relation, union
from koousql.koou.matching import matching_rules
from koousql.koou.rules.grammar import Grammar
from koousql.koou.triggers import CorpusId, Found, used_sentences, vocabulary


@dataclass(frozen=True)
class Text:
    """What scopes are read from in one corpus."""

    corpus_id: CorpusId
    is_hits: bool
    sentences: Relation
    word_symbols: Relation


def text_of(found: Found, uses: Relation, grammar: Grammar) -> Text:
    corpus_id = found.corpus_id
    rules = relation("koou/links/word_rules", corpus_id=corpus_id, word_classes=grammar.word_classes)
    matching = matching_rules(rules, vocabulary(corpus_id))
    symbols = relation("koou/links/word_symbols", corpus_id=corpus_id, matching=matching, word_rules=rules)
    return Text(corpus_id, found.is_hits, used_sentences(corpus_id, uses).kept(), symbols.kept())


def with_scopes(uses: Relation, texts: Sequence[Text], grammar: Grammar) -> Relation:
    return union(*(relation("koou/links/scopes", uses=uses, grammar=grammar, **vars(each)) for each in texts))


def candidates(uses: Relation, grammar: Grammar) -> Relation:
    pieces = relation("koou/links/pieces", uses=uses, grammar=grammar).kept()
    endings = relation(
        "koou/links/piece_endings", pieces=pieces, forms=grammar.forms, longest_form=grammar.longest_form
    )
    return relation("koou/links/candidates", pieces=pieces, piece_endings=endings.kept()).inlined()


def links(endings: Relation, calls: Relation, grammar: Grammar) -> Relation:
    return relation("koou/links/links", candidates=endings, calls=calls, grammar=grammar)
