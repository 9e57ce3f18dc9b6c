"""Counts into precision, recall and F: as observed, over bootstrap resamples, and with two systems swapped."""

from koousql.db.relations import Relation, relation
from koousql.entities.judging import Judged

MATCHES = ("strict", "exact", "partial", "type")
MOST_RESAMPLES = 100_000

_MOST_UNITS = 1_000


def tallies_of(judged: Judged, match: str = MATCHES[0], parts: Relation | None = None) -> Relation:
    if match == "strict":
        credited = relation("entities/scores/strict_credit", judged=judged.predicted)
    else:
        credited = relation(
            "entities/scores/lenient_credit", judged=judged.predicted, gold_spans=judged.gold, match=match
        )
    return relation(
        "entities/scores/tallies", expected=judged.expected, credited=credited, parts=parts
    ).kept()


def observed(tallies: Relation, *, has_mean: bool = False) -> Relation:
    return _figures(relation("entities/scores/totals", tallies=tallies), has_mean)


def bootstrapped(
    tallies: Relation, sentences: Relation, resamples: int, seed: int, *, has_mean: bool = False
) -> Relation:
    units = _units(sentences, seed)
    draws = relation("entities/resampling/draws", units=units, resamples=resamples, seed=seed)
    return _figures(_weighted(tallies, units, draws), has_mean)


def permuted(tallies: Relation, sentences: Relation, resamples: int, seed: int, a: str, b: str) -> Relation:
    units = _units(sentences, seed)
    swaps = relation("entities/resampling/swaps", units=units, resamples=resamples, seed=seed)
    totals = relation(
        "entities/resampling/swapped_totals",
        totals=relation("entities/scores/totals", tallies=tallies),
        swapped=_weighted(tallies, units, swaps),
        weights=swaps,
        a=a,
        b=b,
    )
    return _figures(totals, has_mean=False)


def _units(sentences: Relation, seed: int) -> Relation:
    return relation(
        "entities/resampling/units", sentences=sentences, most=_MOST_UNITS, seed=seed
    ).materialized()


def _weighted(tallies: Relation, units: Relation, weights: Relation) -> Relation:
    return relation("entities/resampling/weighted_totals", tallies=tallies, units=units, weights=weights)


def _figures(totals: Relation, has_mean: bool) -> Relation:
    return relation("entities/scores/figures", totals=totals, has_mean=has_mean)
