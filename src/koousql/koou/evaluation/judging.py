"""What the evaluation's queries share: the gold tables, the triggers and the rankings, as relations."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from koousql.database import Query
from koousql.db.catalog import CorpusRecord
from koousql.db.relations import Relation, relation, rows
from koousql.errors import InputError, UsageError, require_at_least, unknown_choice
from koousql.files.source import Source
from koousql.koou.gold import GoldTable, read_gold
from koousql.koou.measures import Pairs, pairs_of, parse_ranking, ranking
from koousql.koou.study import Study, studied
from koousql.koou.subcorpora import Expressions
from koousql.koou.triggers import Found, Names, find, require_some, tidy_names
from koousql.model import PAPER_MEASURES, Paths, counted, first_few, listed

Gold = Paths | None
Rankings = str | Sequence[str] | None

PAPER_TOP = 500
PROFILE = "profile"
DEFAULT_VERDICT = "majority"
VERDICTS = (DEFAULT_VERDICT, "all", "any")
_LARGEST_TOP = 10**9


@dataclass(frozen=True)
class Judged:
    found: Found  # the named triggers first, and then the gold's
    named: int
    gold_rows: Relation  # one per row of a gold table; is_correct is NULL where the label is blank
    labels: Relation  # one per judge and pair
    verdicts: Relation  # one per pair

    def wanted(self, uses: Relation) -> Relation:
        """The triggers in question."""
        return relation(
            "koou/evaluation/wanted",
            triggers=self.found.triggers,
            uses=uses,
            verdicts=self.verdicts,
            named=self.named,
        ).kept()


@dataclass(frozen=True)
class Evaluation:
    judged: Judged
    pairs: Pairs
    wanted: Relation
    evaluated: Relation  # those of the wanted triggers that are used and, if need be, labelled
    cells: Relation
    linked: Relation | None  # the profile's uses, if it is one of the rankings
    rankings: Relation

    def pooled(self, top: int) -> Relation:
        return relation("koou/evaluation/pooled", rankings=self.rankings, evaluated=self.evaluated, top=top)

    def judged_ranks(self) -> Relation:
        return relation(
            "koou/evaluation/judged_ranks",
            rankings=self.rankings,
            evaluated=self.evaluated,
            verdicts=self.judged.verdicts,
        )

    def uses(self) -> Relation:
        corpus_id = self.judged.found.corpus_id
        return relation(
            "koou/evaluation/uses", corpus_id=corpus_id, uses=self.pairs.uses, evaluated=self.evaluated
        )


def check_tops(tops: Sequence[int]) -> None:
    require_at_least(0, top=min(tops))
    if max(tops) > _LARGEST_TOP:
        raise UsageError(f"--top must be {_LARGEST_TOP:,} or less.", "0 takes the whole ranking.")


def read_tables(gold: Gold) -> list[GoldTable]:
    distinct = {Path(path).expanduser().resolve(): path for path in listed(gold)}
    return [read_gold(Source.of(path)) for path in distinct.values()]


def required_tables(gold: Gold) -> list[GoldTable]:
    if not (tables := read_tables(gold)):
        raise UsageError("there is no gold table.", "Judge a sheet from `query pool`, and give it as --gold.")
    return tables


def own_columns(tables: Sequence[GoldTable]) -> list[str]:
    return list(dict.fromkeys(name for table in tables for name in table.columns))


def parse_rankings(by: Rankings, default: Sequence[str] = PAPER_MEASURES) -> dict[str, list[str]]:
    """Each ranking's measures, by its name. `paper` stands for the paper's seven, and the profile has none."""
    rankings: dict[str, list[str]] = {}
    for name in (name.strip().lower() for each in listed(by) or default for name in each.split(",")):
        if name == "paper":
            rankings |= {measure: [measure] for measure in PAPER_MEASURES}
        elif name == PROFILE:
            rankings[PROFILE] = []
        else:
            measures = parse_ranking(name)
            rankings["+".join(measures)] = measures
    return rankings


def judge(
    query: Query, corpus: CorpusRecord, triggers: Names, tables: Sequence[GoldTable], verdict: str | None
) -> Judged:
    """With no `verdict`, as for a pool, the tables need not have any label yet."""
    if verdict is None:
        verdict = DEFAULT_VERDICT
    elif tables and all(row.is_correct is None for table in tables for row in table.rows):
        raise tables[0].source.error(None, "no row has a label.", "Write ○ or × under `label`.")
    if verdict not in VERDICTS:
        raise unknown_choice("verdict", verdict, VERDICTS)
    named = tidy_names(triggers)
    in_gold = [(table.source.shown, row) for table in tables for row in table.rows]
    # The gold's triggers are sought too, since it may spell the named ones otherwise.
    names = tidy_names([*named, *{row.trigger: None for _, row in in_gold}])
    found = find(query, corpus, names)
    require_some(query, corpus, named, found.missing)
    shown_as, columns = _triggers_by_name(query, corpus, found, names), own_columns(tables)
    records = [
        {
            **row._asdict(),
            "place": place,
            "file": file,
            "name": row.trigger,
            "trigger": shown_as[row.trigger],
            "judge": row.judge or file,
            "added": [row.added.get(name) or None for name in columns],
        }
        for place, (file, row) in enumerate(in_gold)
    ]
    texts = dict.fromkeys(("file", "name", "trigger", "response", "judge"), "text")
    gold_rows = rows(
        "gold_rows", records, place="integer", line="integer", **texts, is_correct="boolean", added="text[]"
    ).kept()
    for clash in query.records(relation("checks/contradictions", gold_rows=gold_rows)) if tables else ():
        (first_file, first), (file, row) = in_gold[clash["earlier"]], in_gold[clash["later"]]
        there = f"line {first.line}" + ("" if first_file == file else f" of {first_file}")
        spelling = "" if first.trigger == row.trigger else f", where the trigger is spelt {first.trigger}"
        raise InputError.at(
            file,
            row.line,
            f"{row.trigger} … {row.response} has the opposite label in {there}{spelling}.",
            'Keep one of them or, if two people judged it, name them in a column "judge".',
        )
    query.notes += [note for table in tables for note in table.notes]
    labels = relation("koou/evaluation/labels", gold_rows=gold_rows)
    unsigned = relation("koou/evaluation/labels", gold_rows=_unsigned(records))
    verdicts = relation("koou/evaluation/verdicts", labels=unsigned, verdict=verdict).kept()
    return Judged(found, len(named), gold_rows, labels, verdicts)


def _unsigned(records: Sequence[dict[str, Any]]) -> Relation:
    """Without files, notes or judges' names, since a report publishes the SQL of its scores."""
    numbers: dict[str, int] = {}
    labelled = [
        {**each, "judge": numbers.setdefault(each["judge"], len(numbers) + 1)}
        for each in records
        if each["is_correct"] is not None
    ]
    return rows(
        "votes",
        labelled,
        place="integer",
        trigger="text",
        response="text",
        judge="integer",
        is_correct="boolean",
    )


def evaluate(
    query: Query,
    corpus: CorpusRecord,
    triggers: Names,
    tables: Sequence[GoldTable],
    rankings: dict[str, list[str]],
    min_count: int,
    where: Expressions,
    verdict: str | None = None,
) -> Evaluation:
    """With tables and a `verdict`, it is about the triggers that have labels. Notes which are left out."""
    judged = judge(query, corpus, triggers, tables, verdict)
    needs_labels = bool(tables) and verdict is not None
    pairs = pairs_of(query, corpus, judged.found, min_count, where)
    wanted = judged.wanted(pairs.uses)
    evaluated = relation("koou/evaluation/evaluated", wanted=wanted, needs_labels=needs_labels).kept()
    notes = _left_out(query.records(wanted), pairs.is_subcorpus, needs_labels)
    if not (names := [row["trigger"] for row in query.records(evaluated)]):
        raise InputError("no trigger can be evaluated.", " ".join(notes) or "Name a word of the corpus.")
    query.notes += notes
    if tables and verdict:
        _note_disputes(query, judged.verdicts, verdict)

    cells = relation("koou/evaluation/cells", cells=pairs.cells, evaluated=evaluated).kept()
    linked = None
    if PROFILE in rankings:
        selected = studied(query, [corpus], names, Study(where=where)).selected()
        linked = relation("koou/evaluation/linked", selected=selected, evaluated=evaluated).kept()
    each = tuple(
        ranking(cells, measures) if measures else relation("koou/evaluation/profile_ranking", linked=linked)
        for measures in rankings.values()
    )
    ranks = relation("koou/evaluation/rankings", rankings=each).kept()
    return Evaluation(judged, pairs, wanted, evaluated, cells, linked, ranks)


def _left_out(wanted: list[dict[str, Any]], is_subcorpus: bool, needs_labels: bool) -> list[str]:
    unused = [row["trigger"] for row in wanted if not row["is_used"]]
    unjudged = [row["trigger"] for row in wanted if row["is_used"] and needs_labels and not row["is_judged"]]
    scope = "subcorpus" if is_subcorpus else "corpus"
    reasons = {f"Not in the {scope}": unused, "Not labelled in the gold table": unjudged}
    return [f"{reason}, and left out: {first_few(names)}." for reason, names in reasons.items() if names]


def _note_disputes(query: Query, verdicts: Relation, verdict: str) -> None:
    (totals,) = query.records(relation("checks/dispute_totals", verdicts=verdicts))
    if totals["disputed"]:
        ties = (
            f", and {counted(totals['tied'], 'tie counts', 'ties count')} as unjudged"
            if totals["tied"]
            else ""
        )
        query.notes.append(
            f"The judges differ on {counted(totals['disputed'], 'pair')}: the rule is --verdict {verdict}{ties}."
            " See `query judges`."
        )


def _triggers_by_name(
    query: Query, corpus: CorpusRecord, found: Found, names: Sequence[str]
) -> dict[str, str]:
    """A trigger has the place of its first name. A further name for it is sought by itself."""
    by_place = {row["place"]: row["trigger"] for row in query.records(found.triggers)}
    return {
        name: by_place.get(place) or query.records(find(query, corpus, name).triggers)[0]["trigger"]
        for place, name in enumerate(names, 1)
    }
