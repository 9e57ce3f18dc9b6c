"""The sentences behind the figures: a concordance to read, and sheets to code."""

import unicodedata
from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import Unpack

from koousql.database import Database, Query
from koousql.db.catalog import CorpusRecord
from koousql.db.relations import Relation, relation, rows
from koousql.errors import UsageError, refuse_unused, require_at_least
from koousql.koou.matching import phrase_matches
from koousql.koou.sheets import UNLINKED, tidy_ending
from koousql.koou.study import Study, corpora_of, identified, in_family, studied
from koousql.koou.subcorpora import subcorpus_of
from koousql.koou.triggers import Names, find_in_all, unlinked_uses, used_sentences, vocabulary
from koousql.output import Layout
from koousql.result import Result

_LONGEST_SHORTLIST = 10_000
_CONCORDANCE = Layout(
    keep=("before", "trigger", "between", "response", "after"),
    hide=("sentence", "sentence_number", "sentence_id", "id", "ending"),
    before_key=["before"],
    after_key=("after", "between", "title", "document"),
)
_SHEET = Layout(
    keep=("before", "key", "after", "ending"),
    before_key=["before"],
    after_key=["after"],
    choices={"exclude": ["×"]},
)


def examples(
    database: Database,
    trigger: str,
    response: str | None = None,
    *,
    ending: str | None = None,
    family: str | None = None,
    top: int = 20,
    sample: int | None = None,
    seed: int = 1,
    context: int = 0,
    **study: Unpack[Study],
) -> Result:
    """A concordance: the first `top` lines (0 is all), or a random `sample`.

    `response` gives the sentences behind a row of `measures`; `ending` or `family` the uses behind a
    row of `endings`. `context` adds that many sentences on each side.
    """
    if response is not None and ending:
        raise UsageError("a response belongs to `measures`, and --ending to `endings`.", "Give one.")
    if response is not None and tidy_ending(response) in UNLINKED:
        response, ending = None, response
    if tidy_ending(family or "") in UNLINKED:
        family = tidy_ending(family or "")
    refuse_unused(examples, "on examples", group_by=study.get("group_by"))
    check_draw(examples, top, sample, seed)
    corpora = corpora_of(database, study)
    with database.query() as query:
        limit, draw = (top, None) if sample is None else (sample, seed)
        if response is not None:
            selected = _before_response(query, database.only_corpus(), trigger, response, family, study)
            chosen = _choose(query, selected, limit, draw)
        else:
            chosen = _linked(query, corpora, trigger, study, limit, draw, ending, family)
        concordance = relation(
            "koou/examples/concordance",
            lines=lines(chosen, context),
            has_links=response is None,
            has_corpus_column=len(corpora) > 1,
        )
        result = query.result(concordance, _CONCORDANCE)
    if not result:
        result.notes.append("No use matches. `query endings` and `query measures` list what there is.")
    return with_titles(result)


def uses(
    database: Database,
    triggers: Names,
    *,
    sample: int | None = None,
    seed: int = 1,
    context: int = 0,
    **study: Unpack[Study],
) -> Result:
    """One row per use, all or a random `sample` per trigger, to correct and hand back as `coded`."""
    require_at_least(0, sample=sample or 0)
    if not sample:
        refuse_unused(uses, "without --sample", seed=seed)
    return _sheet(database, triggers, sample or 0, seed, context, study, is_blank=False)


def sample(
    database: Database,
    triggers: Names,
    *,
    size: int = 1200,
    seed: int = 1,
    context: int = 0,
    **study: Unpack[Study],
) -> Result:
    """A random sample of each trigger's sentences, with the ending left blank for a judge."""
    require_at_least(0, size=size)
    return _sheet(database, triggers, size, seed, context, study, is_blank=True)


def check_draw(query: Callable[..., Result], top: int, sample: int | None, seed: int) -> None:
    """A concordance shows its first lines or a random sample."""
    require_at_least(0, top=top, sample=sample or 0)
    if sample is None:
        refuse_unused(query, "without --sample", seed=seed)
    else:
        refuse_unused(query, "with --sample", top=top)


def with_titles(concordance: Result) -> Result:
    """A terminal names a document by its title, if the documents have any."""
    if not any(concordance["title"]):
        return replace(concordance, table=concordance.table.drop_columns("title"))
    return replace(
        concordance, layout=replace(concordance.layout, hide=[*concordance.layout.hide, "document"])
    )


def lines(chosen: Relation, context: int = 0) -> Relation:
    """Each chosen use's sentence, cut at the trigger and at the ending."""
    require_at_least(0, context=context)
    sentences = relation("koou/examples/own_sentences", chosen=chosen).materialized()
    return relation(
        "koou/examples/lines",
        chosen=chosen,
        own_sentences=sentences,
        context=context,
    )


def _sheet(
    database: Database, triggers: Names, size: int, seed: int, context: int, study: Study, is_blank: bool
) -> Result:
    if not triggers:
        raise UsageError("a sheet needs a trigger.", "Name one or more.")
    refuse_unused(uses, "on a sheet", group_by=study.get("group_by"))
    with database.query() as query:
        linked = studied(query, corpora_of(database, study), triggers, study, for_sheet=True)
        chosen = _choose(query, linked.subcorpus.of(linked.identified), size, seed, once_a_sentence=is_blank)
        sheet = relation(
            "koou/examples/sheet",
            lines=lines(chosen, context),
            fields=linked.subcorpus.fields,
            is_blank=is_blank,
        )
        return query.result(sheet, _SHEET)


def _linked(
    query: Query,
    corpora: Sequence[CorpusRecord],
    trigger: str,
    study: Study,
    limit: int,
    seed: int | None,
    ending: str | None,
    family: str | None,
) -> Relation:
    """Where the choice of uses does not depend on their links, only the chosen are linked."""
    links_first = bool(ending or family or study.get("coded") or study.get("endings"))
    linked = studied(query, corpora, trigger, study, scopes_all=links_first)
    if links_first or linked.subcorpus.reads_predicate:
        return _choose(
            query, linked.subcorpus.of(linked.identified), limit, seed, ending=ending, family=family
        )
    return linked.of(_choose_unlinked(query, linked.subcorpus.of(linked.found), corpora, limit, seed)).kept()


def _choose_unlinked(
    query: Query, selected: Relation, corpora: Sequence[CorpusRecord], limit: int, seed: int | None
) -> Relation:
    """The first `limit` uses or a random sample, with their ids. Only a sample needs the id of every use."""
    if seed is None:
        return identified(_choose(query, selected, limit, seed), corpora)
    return _choose(query, identified(selected, corpora), limit, seed)


def _before_response(
    query: Query, corpus: CorpusRecord, trigger: str, response: str, family: str | None, study: Study
) -> Relation:
    """The selected uses that the response follows, with it in place of an ending."""
    words = unicodedata.normalize("NFC", response).split()
    subcorpus = subcorpus_of(query, [corpus], study.get("where"))
    if family or subcorpus.reads_predicate:
        uses = in_family(studied(query, [corpus], trigger, study).uses, family)
    else:
        of_links = {
            name: value for name, value in study.items() if value and name not in ("where", "by_form")
        }
        refuse_unused(examples, "with a response, which belongs to `measures`", **of_links)
        found = find_in_all(query, [corpus], trigger)
        uses = unlinked_uses(found, by_form=bool(study.get("by_form")), has_quotations=subcorpus.reads_quotes)
    sentences = used_sentences(corpus.corpus_id, uses).materialized()
    spelling = rows("response", [{"spelling": "".join(words)}], spelling="text")
    followed = relation(
        "koou/examples/response_uses",
        uses=uses,
        sentences=sentences,
        vocabulary=vocabulary(corpus.corpus_id),
        matches=phrase_matches(spelling, sentences, vocabulary(corpus.corpus_id), as_written=True),
        response=" ".join(words),
    )
    return subcorpus.of(identified(followed, [corpus]))


def _choose(
    query: Query,
    selected: Relation,
    limit: int,
    seed: int | None,
    *,
    ending: str | None = None,
    family: str | None = None,
    once_a_sentence: bool = False,
) -> Relation:
    """Also notes what is left out."""
    chosen = relation(
        "koou/examples/chosen",
        selected=selected,
        top=limit,
        is_shortlisted=0 < limit <= _LONGEST_SHORTLIST,
        is_random=seed is not None,
        seed=seed,
        ending=tidy_ending(ending or ""),
        family=family,
        once_a_sentence=once_a_sentence,
    ).kept()
    for row in query.records(relation("checks/chosen_totals", chosen=chosen)):
        if row["shown"] < row["total"]:
            how = "The first" if seed is None else "A random"
            query.notes.append(f"{how} {row['shown']:,} of {row['total']:,} for {row['trigger']}.")
    return chosen
