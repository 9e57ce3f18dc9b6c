"""Finding words and phrases. `vocabulary` is a corpus's word types, with all their stored columns."""

from koousql.db.relations import Relation, relation


def matching_rules(rules: Relation, vocabulary: Relation) -> Relation:
    return relation("koou/words/matching_rules", rules=rules, vocabulary=vocabulary)


def phrase_matches(
    spellings: Relation, sentences: Relation, vocabulary: Relation, *, as_written: bool = False
) -> Relation:
    """`sentences` and `vocabulary` are read twice, so they should be inlined."""
    return relation(
        "koou/words/phrase_matches",
        spellings=spellings,
        sentences=sentences,
        vocabulary=vocabulary,
        as_written=as_written,
    )


def at_keys(uses: Relation, keys: Relation, sentences: Relation, vocabulary: Relation) -> Relation:
    return relation("koou/words/at_keys", uses=uses, keys=keys, sentences=sentences, vocabulary=vocabulary)
