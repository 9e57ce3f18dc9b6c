"""The ways to divide and to date a corpus that a report offers unasked."""

import re
from collections.abc import Sequence
from dataclasses import dataclass

from koousql.database import Query
from koousql.db.catalog import CorpusRecord
from koousql.db.templates import identifier, literal
from koousql.koou.subcorpora import Column, Subcorpus, columns_of, subcorpus_of, values_of

_FIELDS_SHOWN = 3
_MOST_PERIODS = 15
_PERIOD_YEARS = (1, 2, 5, 10, 20, 50, 100)
# Any other number may be an id, along which a trend means nothing.
_YEAR = re.compile(r"(?:^|[^a-z])year$|年度?$", re.IGNORECASE)


@dataclass(frozen=True)
class Division:
    subcorpus: Subcorpus
    within: str | None = None  # the one corpus of several that it divides
    years: int = 0  # the length of a period, where the report chose it


def usual_divisions(query: Query, corpora: Sequence[CorpusRecord]) -> list[Division]:
    """Several corpora are compared first, and then each is divided alone: pooled, a chat would count as narration."""

    def divided(group: str, corpus: str | None = None) -> Subcorpus:
        return subcorpus_of(query, corpora, corpus and f"corpus = {literal(corpus)}", group)

    def values(name: str) -> list[str]:
        return values_of(query, divided(identifier(name)).fields, name)

    columns = dict.fromkeys(columns_of(query, [each.corpus_id for each in corpora]).values())
    times = [each for each in columns if _is_time(each)]
    coarsest = sorted((each.divides, each.name) for each in columns if each.divides and each not in times)
    fields = [*["kana"] * bool(values("kana")[1:]), *(name for _, name in coarsest)][:_FIELDS_SHOWN]
    groups = dict.fromkeys(("in_quote", *map(identifier, fields)), 0)
    if dated := next(((each, known) for each in times if (known := values(each.name))[1:]), None):
        groups.update([_periods(*dated)])
    within = [each.corpus for each in corpora] if corpora[1:] else [None]
    return [
        *([Division(divided("corpus"))] if corpora[1:] else []),
        *(
            Division(divided(group, corpus), corpus, years)
            for corpus in within
            for group, years in groups.items()
        ),
    ]


def _is_time(column: Column) -> bool:
    return column.type in ("date", "timestamp") or (
        column.type == "bigint" and bool(_YEAR.search(column.name))
    )


def _periods(column: Column, values: list[str]) -> tuple[str, int]:
    """The expression for the shortest periods of which there are few enough, and their length in years."""
    name, is_date = identifier(column.name), column.type != "bigint"
    years = [int(value[:4] if is_date else value) for value in values]
    span = max(years) - min(years)
    if is_date and span < 2:
        unit = "month" if len({value[:7] for value in values}) > 1 else "day"
        return f"date_trunc('{unit}', {name})::date as {name}", 0
    length = next((each for each in _PERIOD_YEARS if span < each * _MOST_PERIODS), _PERIOD_YEARS[-1])
    return f"{f'year({name})' if is_date else name} // {length} * {length} as {name}", length
