"""The paper's method: every response of a trigger, ranked by an association measure."""

from collections.abc import Sequence
from dataclasses import dataclass

from koousql.database import Database, Query
from koousql.db.catalog import CorpusRecord
from koousql.db.relations import Relation, relation, union
from koousql.errors import DatabaseError, UsageError, require_at_least, unknown_choice
from koousql.koou import counting
from koousql.koou.counting import RESPONSE_LENGTHS, STORED_MIN_COUNT
from koousql.koou.sheets import NO_ENDING
from koousql.koou.study import Study, in_family, studied
from koousql.koou.subcorpora import Expressions, subcorpus_of
from koousql.koou.triggers import ALL_KINDS, Found, Names, find_in_all, merged_note, vocabulary
from koousql.model import MEASURES, PathLike
from koousql.output import Layout
from koousql.result import Result

_LONGEST_SHORTLIST = 1000
_RARE_SHARE = 50  # one use in so many sentences


@dataclass(frozen=True)
class Pairs:
    triggers: Relation  # with --by-form, one for each spelling
    uses: Relation  # those in the subcorpus
    cells: Relation
    is_subcorpus: bool


def measures(
    database: Database,
    triggers: Names = None,
    *,
    by: str = "yates",
    top: int = 20,
    min_count: int = STORED_MIN_COUNT,
    where: Expressions = None,
    by_form: bool = False,
    unlinked: bool = False,
    discover: bool = False,
    rules: PathLike | None = None,
) -> Result:
    """Rank the responses of the named triggers, or of all. `top` is per trigger, and 0 means all.

    `unlinked` takes only the uses that `endings` shows as ∅, given the same `discover` and `rules`.
    """
    if (discover or rules) and not unlinked:
        raise UsageError(
            "--discover and --rules say how uses are linked.", "Add --unlinked, or leave them out."
        )
    require_at_least(0, top=top)
    ranked_by = parse_ranking(by)
    corpus = database.only_corpus()
    with database.query() as query:
        (found,) = find_in_all(query, [corpus], triggers, ALL_KINDS)
        links = None
        if unlinked:
            study = Study(where=where, by_form=by_form, discover=discover, rules=rules)
            links = in_family(
                studied(query, [corpus], triggers, study, kinds=ALL_KINDS, spells=False).uses, NO_ENDING
            )
        pairs = pairs_of(query, corpus, found, min_count, where, by_form=by_form, among=links)
        named = query.records(found.triggers) if triggers and not by_form else []
        for row in sorted(named, key=lambda row: row["place"]):
            if len(row["spellings"]) > 1:
                query.notes.append(merged_note(row["trigger"], row["spellings"]))
        ranked = ranking(pairs.cells, ranked_by, top)
        result = query.result(
            relation("koou/measures/measures", ranking=ranked, triggers=pairs.triggers, top=top),
            Layout(keep=("trigger", "rank", "response", "a", *ranked_by), hide=("words", "co")),
        )
    if not result:
        result.notes.append(f"No pair occurs in {min_count} sentences or more. Try a lower --min-count.")
    return result


def parse_ranking(by: str) -> list[str]:
    """A measure, or several joined by +, in any case and with or without underscores."""
    by_letters = {name.replace("_", ""): name for name in MEASURES}
    names = [name.strip().lower().replace("_", "").replace("-", "") for name in by.split("+")]
    for name in names:
        if name not in by_letters:
            raise unknown_choice("measure", name, MEASURES)
    return [by_letters[name] for name in dict.fromkeys(names)]


def ranking(cells: Relation, by: Sequence[str], top: int = 0) -> Relation:
    """Right down to rank `top`, or throughout."""
    shortlist = top if len(by) == 1 and top <= _LONGEST_SHORTLIST else 0
    return relation("koou/measures/ranking", cells=cells, by=tuple(by), shortlist=shortlist)


def pairs_of(
    query: Query,
    corpus: CorpusRecord,
    found: Found,
    min_count: int,
    where: Expressions,
    *,
    by_form: bool = False,
    among: Relation | None = None,
) -> Pairs:
    """The cells are looked up if the load stored them, and otherwise counted. `among` are the links to keep to."""
    require_at_least(1, min_count=min_count)
    if found.is_hits:
        raise DatabaseError(
            f'corpus "{corpus.corpus}" is search hits, so it has no background of sentences without the trigger.',
            "Use `koousql query endings`, which needs none.",
        )
    corpus_id, triggers, uses = corpus.corpus_id, found.triggers, found.uses()
    if by_form:
        triggers = relation("koou/triggers/forms", triggers=triggers).kept()
        uses = relation("koou/triggers/form_uses", uses=uses, forms=triggers)
    if among:
        uses = relation("koou/pairs/linked_uses", uses=uses, triggers=triggers, links=among)
    if selected := selected_sentences(query, corpus, where):
        uses = within(uses, selected)
    if among or selected or by_form or found.phrase_uses or min_count < STORED_MIN_COUNT:
        is_rare = min_count < STORED_MIN_COUNT and not selected and _is_rare(query, corpus_id, uses)
        cells = count_cells(corpus_id, uses, min_count, selected, is_rare)
    else:
        cells = relation(
            "koou/pairs/stored_cells", corpus_id=corpus_id, triggers=triggers, min_count=min_count
        )
        cells = cells.inlined()
    return Pairs(triggers, uses, cells, selected is not None)


def selected_sentences(query: Query, corpus: CorpusRecord, where: Expressions) -> Relation | None:
    """None stands for all."""
    if (subcorpus := subcorpus_of(query, [corpus], where)).is_whole:
        return None
    if subcorpus.reads_predicate:
        raise UsageError(
            "this query counts over sentences, and only a use has a predicate.",
            "Try `query endings` or `frequency`.",
        )
    sentences = relation(
        "koou/subcorpora/sentences", corpus_id=corpus.corpus_id, has_quotations=subcorpus.reads_quotes
    )
    return subcorpus.of(sentences).kept()


def count_cells(
    corpus_id: int, uses: Relation, min_count: int, selected: Relation | None = None, is_rare: bool = False
) -> Relation:
    """The cells of these uses' pairs, in the `selected` sentences or in all, counted as a load counts them."""
    words = vocabulary(corpus_id)
    first_uses = counting.first_uses(uses).materialized()
    # Cell b needs each response's total. Where the load stored those, only the triggers' sentences are read.
    has_stored_totals = is_rare or (min_count >= STORED_MIN_COUNT and not selected)
    sentences = every = relation("corpus/sentences", corpus_id=corpus_id).inlined()
    if needed := first_uses if has_stored_totals else selected:
        sentences = within(sentences, needed)
    sentences = counting.with_triggers(sentences, first_uses)
    # A join leaves its rows in small batches, for each of which the windows would copy the vocabulary.
    windows = counting.windows(sentences.materialized() if needed else sentences, words).materialized()
    near = relation("koou/pairs/trigger_windows", windows=windows).materialized()
    totals = {
        length: relation("koou/pairs/stored_totals", corpus_id=corpus_id, length=length, among=near)
        if has_stored_totals
        else counting.response_totals(windows, length, min_count, among=near)
        for length in RESPONSE_LENGTHS
    }
    if is_rare:
        totals = _with_unstored(totals, near, every, words, min_count)
    return counting.cells(
        union(*(counting.pair_counts(near, each, length, min_count) for length, each in totals.items())),
        words,
        relation("koou/pairs/trigger_totals", first_uses=first_uses),
        relation("koou/pairs/corpus_total", corpus_id=corpus_id, selected=selected),
    )


def _is_rare(query: Query, corpus_id: int, uses: Relation) -> bool:
    """Whether it pays to seek the responses that the load did not store, and not to count all."""
    (count,) = query.values(relation("checks/row_count", rows=uses))
    (sentences,) = query.values(relation("koou/pairs/corpus_total", corpus_id=corpus_id, selected=None))
    return bool(count * _RARE_SHARE < sentences)


def _with_unstored(
    stored: dict[int, Relation], near: Relation, sentences: Relation, words: Relation, min_count: int
) -> dict[int, Relation]:
    """Adds the totals of the other responses in `near`. They are rare, so they are sought and not counted with all."""
    unstored = {
        length: relation(
            "koou/pairs/unstored_responses",
            responses=counting.response_totals(near, length, min_count),
            stored_totals=each,
        )
        for length, each in stored.items()
    }
    runs = relation(
        "koou/pairs/sought_runs", sentences=sentences, vocabulary=words, responses=tuple(unstored.values())
    ).materialized()
    return {
        length: union(
            stored[length], relation("koou/pairs/sought_totals", runs=runs, responses=each, length=length)
        )
        for length, each in unstored.items()
    }


def within(rows: Relation, sentences: Relation) -> Relation:
    return relation("koou/subcorpora/within", rows=rows, sentences=sentences)
