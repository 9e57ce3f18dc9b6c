"""Which families of endings the corpus shows a trigger calling for."""

from collections.abc import Sequence
from typing import NamedTuple

from koousql.db.relations import Relation, relation, union
from koousql.koou.rules.grammar import Grammar
from koousql.koou.triggers import CorpusId


class Attraction(NamedTuple):
    families: Relation
    chance: Relation


def sample_of(uses: Relation, grouped: Sequence[Relation]) -> Relation:
    """Attraction is judged in each corpus, and in each group of `grouped`."""
    whole = relation("koou/subcorpora/whole", rows=uses).inlined()
    samples = (
        relation("koou/links/sample", uses=each, is_group=each is not whole) for each in (whole, *grouped)
    )
    return union(*samples).named("sample").kept()


def background_of(corpus_ids: Sequence[CorpusId]) -> Relation:
    spreads = (relation("koou/links/background", corpus_id=each) for each in corpus_ids)
    return union(*spreads).named("background").kept()


def attraction_of(
    corpus_ids: Sequence[CorpusId],
    sample: Relation,
    background: Relation,
    candidates: Relation,
    listed_links: Relation,
    grammar: Grammar,
) -> Attraction:
    """`candidates` include those of the sample and the background. `listed_links` account for their uses first."""
    open_uses = relation("koou/links/open_uses", sample=sample, listed_links=listed_links)
    in_reach = relation(
        "koou/links/in_reach",
        candidates=candidates,
        judged=union(open_uses, background),
        families=grammar.families,
        grammar=grammar,
    ).kept()
    chance = relation(
        "koou/links/chance",
        corpus_ids=tuple(corpus_ids),
        background=background,
        in_reach=in_reach,
        families=grammar.families,
    ).kept()
    turns = relation("koou/links/turns", open_uses=open_uses, in_reach=in_reach, chance=chance)
    return Attraction(relation("koou/links/attraction", turns=turns, sample=sample).kept(), chance)
