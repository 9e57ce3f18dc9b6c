"""The steps from uses to a pair's four cells. A load and a query count by the same ones."""

from koousql.db.relations import Relation, relation

RESPONSE_LENGTHS = range(1, 6)
STORED_MIN_COUNT = 3  # a load keeps the pairs that so many sentences have


def first_uses(uses: Relation) -> Relation:
    return relation("koou/pairs/first_uses", uses=uses)


def with_triggers(sentences: Relation, first_uses: Relation) -> Relation:
    return relation("koou/pairs/with_triggers", sentences=sentences, first_uses=first_uses)


def windows(sentences: Relation, vocabulary: Relation) -> Relation:
    return relation("koou/pairs/windows", sentences=sentences, vocabulary=vocabulary)


def response_totals(
    windows: Relation, length: int, min_count: int, among: Relation | None = None
) -> Relation:
    return relation(
        "koou/pairs/response_totals", windows=windows, length=length, min_count=min_count, among=among
    )


def pair_counts(windows: Relation, totals: Relation, length: int, min_count: int) -> Relation:
    return relation(
        "koou/pairs/pair_counts", windows=windows, totals=totals, length=length, min_count=min_count
    )


def cells(pairs: Relation, vocabulary: Relation, triggers: Relation, corpus: Relation) -> Relation:
    """`triggers` and `corpus` give their totals of sentences."""
    return relation(
        "koou/pairs/cells",
        pair_counts=pairs,
        vocabulary=vocabulary,
        trigger_totals=triggers,
        corpus_total=corpus,
    )
