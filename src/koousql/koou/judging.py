"""What the evaluation's queries share: the gold tables, the triggers and the rankings, as temporary tables."""

from collections.abc import Sequence
from pathlib import Path

from koousql.db.catalog import CorpusRecord
from koousql.db.store import Connection
from koousql.db.templates import Rows
from koousql.errors import InputError, UsageError, unknown_choice
from koousql.files.source import Source
from koousql.koou.asking import Names, ask, not_found, tidy_names
from koousql.koou.gold import GoldTable, read_gold
from koousql.koou.linking import Study, link_uses
from koousql.koou.measures import parse_ranking
from koousql.koou.selection import Expressions
from koousql.model import PAPER_MEASURES, Paths, counted, listed
from koousql.queries.base import Query

Gold = Paths | None
Rankings = str | Sequence[str] | None

PROFILE = "profile"
VERDICTS = ("majority", "all", "any")
_NAMES_LISTED = 10


def read_tables(gold: Gold) -> list[GoldTable]:
    distinct = {Path(path).expanduser().resolve(): path for path in listed(gold)}
    return [read_gold(Source.of(path)) for path in distinct.values()]


def require_labels(tables: Sequence[GoldTable]) -> None:
    if not tables:
        raise UsageError("there is no gold table.", "Judge a sheet from `query pool`, and give it as --gold.")
    if all(row.is_correct is None for table in tables for row in table.rows):
        raise tables[0].source.error(None, "no row has a label.", "Write ○ or × under `label`.")


def own_columns(tables: Sequence[GoldTable]) -> list[str]:
    return list(dict.fromkeys(name for table in tables for name in table.columns))


def names_to_ask(triggers: Names, tables: Sequence[GoldTable]) -> list[str]:
    """The named triggers come first. The gold's are asked for too, since it may spell those otherwise."""
    return tidy_names([*tidy_names(triggers), *{row.trigger: None for table in tables for row in table.rows}])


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
    query: Query,
    corpus: CorpusRecord,
    triggers: Names,
    tables: Sequence[GoldTable],
    missing: Sequence[str],
    verdict: str,
) -> None:
    """Make `gold_rows`, `verdicts` and `wanted`, once `names_to_ask` are asked for and `missing` not found."""
    if verdict not in VERDICTS:
        raise unknown_choice("verdict", verdict, VERDICTS)
    named = tidy_names(triggers)
    if unknown := [name for name in named if name in missing]:
        raise not_found(query, corpus, unknown[0])
    shown_as = _triggers_by_name(query, corpus, names_to_ask(triggers, tables))
    rows = [(table.source.shown, row) for table in tables for row in table.rows]
    columns = own_columns(tables)
    records = [
        {
            "place": place,
            "file": file,
            "line": row.line,
            "name": row.trigger,
            "trigger": shown_as[row.trigger],
            "response": row.response,
            "is_correct": row.is_correct,
            "judge": row.judge or file,
            "added": [row.added.get(name) or None for name in columns],
        }
        for place, (file, row) in enumerate(rows)
    ]
    query.step("gold_rows", "evaluation/gold_rows", gold_rows=Rows(records))
    for clash in query.look_up("evaluation/contradictions") if tables else ():
        (first_file, first), (file, row) = rows[clash["earlier"]], rows[clash["later"]]
        there = f"line {first.line}" + ("" if first_file == file else f" of {first_file}")
        spelling = "" if first.trigger == row.trigger else f", where the trigger is spelt {first.trigger}"
        raise InputError.at(
            file,
            row.line,
            f"{row.trigger} … {row.response} has the opposite label in {there}{spelling}.",
            'Keep one of them or, if two people judged it, name them in a column "judge".',
        )
    query.step("verdicts", "evaluation/verdicts", verdict=verdict)
    query.step("wanted", "evaluation/wanted", named=len(named))
    query.params["has_gold"] = bool(tables)
    query.notes += [note for table in tables for note in table.notes]


def choose_triggers(query: Query, *, needs_labels: bool) -> list[str]:
    """Make `evaluated` and its `cells`, and note which triggers are left out. Returns the others."""
    wanted = query.look_up("corpus/table", table="wanted")
    scope = "subcorpus" if query.params["has_selection"] else "corpus"
    unused = [row["trigger"] for row in wanted if not row["is_used"]]
    unjudged = [row["trigger"] for row in wanted if row["is_used"] and needs_labels and not row["is_judged"]]
    reasons = {f"Not in the {scope}": unused, "Not labelled in the gold table": unjudged}
    notes = [f"{reason}, and left out: {_first_few(names)}." for reason, names in reasons.items() if names]
    query.step("evaluated", "evaluation/evaluated", needs_labels=needs_labels)
    evaluated = [row["trigger"] for row in query.look_up("corpus/table", table="evaluated")]
    if not evaluated:
        raise InputError("no trigger can be evaluated.", " ".join(notes) or "Name a word of the corpus.")
    query.notes += notes
    query.step("cells", "evaluation/cells")
    return evaluated


def rank(
    query: Query, corpus: CorpusRecord, triggers: Names, rankings: dict[str, list[str]], where: Expressions
) -> None:
    """Make `rankings`. Linking asks for the triggers anew, so `asked` then matches `evaluated` only by name."""
    if PROFILE in rankings:
        link_uses(query, [corpus], triggers, Study(where=where))
        query.step("linked", "evaluation/linked")
    query.params.update(measures=list(rankings), has_profile=PROFILE in rankings)
    query.step("rankings", "evaluation/rankings", rankings=list(rankings.values()))


def note_disputes(query: Query, verdict: str) -> None:
    (totals,) = query.look_up("evaluation/dispute_totals")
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


def _triggers_by_name(query: Query, corpus: CorpusRecord, names: Sequence[str]) -> dict[str, str]:
    """`asked` has the place of each trigger's first name. A further name for it is asked for by itself."""
    by_place = {row["place"]: row["trigger"] for row in query.look_up("corpus/table", table="asked")}
    return {
        name: by_place.get(place) or _trigger_named(query.connection, corpus, name)
        for place, name in enumerate(names, 1)
    }


def _trigger_named(connection: Connection, corpus: CorpusRecord, name: str) -> str:
    with connection.session() as session:
        ask(aside := Query(session, {}), corpus, name)
        return str(aside.look_up("corpus/table", table="asked")[0]["trigger"])


def _first_few(names: Sequence[str]) -> str:
    more = f", and {len(names) - _NAMES_LISTED:,} more" if len(names) > _NAMES_LISTED else ""
    return ", ".join(names[:_NAMES_LISTED]) + more
