"""Writes a counted stage into the database, in one transaction."""

import json
from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import Any

from koousql import views
from koousql.db import catalog
from koousql.db.catalog import CorpusRecord
from koousql.db.relations import Relation, relation, rows
from koousql.errors import DatabaseError
from koousql.koou import counting
from koousql.loading.appending import refuse_repeats
from koousql.loading.counting.stage import PlacedShard, Stage
from koousql.loading.machines import Report
from koousql.loading.options import Extras
from koousql.loading.tokenizing.batches import SourceRecord
from koousql.loading.work import Work

# An append recounts these from all the corpus's words.
_RECOUNTED = (
    "stored_corpora",
    "stored_word_types",
    "stored_triggers",
    "stored_uses",
    "stored_responses",
    "stored_pairs",
)
_CORPUS_COLUMNS = dict.fromkeys(("corpus", "dictionary", "dictionary_version", "tagset", "settings"), "text")
_SOURCE_COLUMNS = {
    "source_id": "integer",
    **dict.fromkeys(("source", "format", "encoding", "digest"), "text"),
}


@dataclass(frozen=True)
class NewCorpus:
    """What a load is about to make of a corpus."""

    corpus: str
    dictionary: str
    dictionary_version: str
    tagset: str
    settings: dict[str, Any]
    sources: list[SourceRecord]
    previous: CorpusRecord | None
    appends: bool
    extras: Extras


def publish(
    stage: Stage,
    database: Path,
    new: NewCorpus,
    report: Report,
    wait_for_pairs: Callable[[], None] | None = None,
) -> CorpusRecord:
    """If the pairs are still being counted, all else is written meanwhile, unreported."""
    replaced = None if new.appends else new.corpus
    with stage.work(in_order=True) as work, catalog.writing(work.connection, database, replaced) as corpora:
        if corpora.get(new.corpus) != new.previous:
            raise DatabaseError(f'corpus "{new.corpus}" changed during the load.', "Run the load again.")
        if new.previous:
            corpus_id = new.previous.corpus_id
        else:
            corpus_id = 1 + max((record.corpus_id for record in corpora.values()), default=0)
        if new.appends:
            catalog.delete_rows(work.connection, corpus_id, _RECOUNTED)
        _insert_corpus(work, stage, corpus_id, new, (lambda done: None) if wait_for_pairs else report)
        # These two kinds of corpus drop their repeats themselves.
        if new.appends and not (new.settings["dedupe"] or new.settings["hits"]):
            refuse_repeats(work, corpus_id, new.sources[0].source_id)
        if new.extras.views:
            views.render(work.connection)
        if new.extras.pairs:
            if wait_for_pairs:
                wait_for_pairs()
                report(0)
            _insert_pairs(work, stage, corpus_id)
        report(1)
        return catalog.read_corpora(work.connection, database)[new.corpus]


def _insert_corpus(work: Work, stage: Stage, corpus_id: int, new: NewCorpus, report: Report) -> None:
    report(0)
    insert = partial(_insert, work, corpus_id)

    def sentences(*columns: str, shards: list[PlacedShard] | None = None) -> Relation:
        return work.arrow("sentences", stage.sentences(["sentence_id", "is_repeat", *columns], shards))

    settings = json.dumps(new.settings, ensure_ascii=False)
    insert("corpora", rows("corpus", [{**vars(new), "settings": settings}], **_CORPUS_COLUMNS))
    insert("sources", rows("sources", [source._asdict() for source in new.sources], **_SOURCE_COLUMNS))

    documents, sizes = work.arrow("documents", stage.documents()), sentences("document_id", "word_count")
    insert("documents", relation("loading/publishing/documents", documents=documents, sentences=sizes))
    marks, sizes = stage.read("quote_marks"), sentences("word_count")
    insert("quotations", relation("loading/publishing/quotations", quote_marks=marks, sentences=sizes))
    report(0.15)

    whole = sentences("text", "document_id", "original", "word_ids")
    insert("sentences", relation("loading/without_repeats", sentences=whole))
    report(0.7)
    if labelled := [placed for placed in stage.shards if placed.shard.mentions]:
        spans = sentences("text", "mentions", shards=labelled)
        insert("mentions", relation("loading/publishing/mentions", sentences=spans))

    insert("word_types", relation("loading/publishing/word_types", vocabulary=stage.read("vocabulary")))
    insert("triggers", stage.read("triggers"))
    insert("uses", stage.read("uses"))


def _insert_pairs(work: Work, stage: Stage, corpus_id: int) -> None:
    insert = partial(_insert, work, corpus_id)
    insert("responses", stage.read("response_totals"))
    total = relation("loading/publishing/corpus_total", corpus_id=corpus_id)
    cells = counting.cells(stage.read("pair_counts"), stage.read("vocabulary"), stage.read("triggers"), total)
    insert("pairs", relation("loading/publishing/pairs", cells=cells))


def _insert(work: Work, corpus_id: int, table: str, new_rows: Relation) -> None:
    work.insert(
        relation("loading/publishing/in_corpus", new_rows=new_rows, corpus_id=corpus_id), f"stored_{table}"
    )
