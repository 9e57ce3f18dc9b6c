"""Which families of endings the corpus shows a trigger calling for."""

from collections.abc import Sequence
from typing import NamedTuple

from koousql.db.relations import Relation, relation, union
from koousql.koou import scopes
from koousql.koou.rules.grammar import Grammar


class Attraction(NamedTuple):
    families: Relation
    chance: Relation


def attraction_of(
    uses: Relation,
    grouped: Sequence[Relation],
    scoped: Sequence[scopes.Scoped],
    listed_calls: Relation,
    grammar: Grammar,
) -> Attraction:
    """Judged in each corpus, and in each group of `grouped`. `listed_calls` account for their uses first."""
    samples = [
        relation(
            "koou/links/sample", uses=relation("koou/subcorpora/whole", rows=uses).inlined(), is_group=False
        )
    ]
    samples += [relation("koou/links/sample", uses=each, is_group=True) for each in grouped]
    sample = union(*samples).named("sample").kept()
    background = union(
        *(
            relation("koou/links/background_uses", corpus_id=each.corpus_id, scopes=each.scopes)
            for each in scoped
        )
    ).kept()
    candidates = scopes.candidates(union(sample, background), grammar)
    in_reach = relation(
        "koou/links/in_reach", candidates=candidates, families=grammar.families, grammar=grammar
    ).kept()
    chance = relation(
        "koou/links/chance",
        corpus_ids=tuple(each.corpus_id for each in scoped),
        background=background,
        in_reach=in_reach,
        families=grammar.families,
    ).kept()
    turns = relation(
        "koou/links/turns",
        sample=sample,
        listed_links=scopes.links(candidates, listed_calls, grammar).materialized(),
        in_reach=in_reach,
        chance=chance,
    )
    return Attraction(relation("koou/links/attraction", turns=turns, sample=sample).kept(), chance)
