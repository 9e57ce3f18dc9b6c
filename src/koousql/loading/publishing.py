"""Writes a counted stage into the database, in one transaction."""

import json
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from koousql import views
from koousql.db import catalog
from koousql.db.catalog import CorpusRecord
from koousql.db.store import Connection
from koousql.db.templates import Rows, statement
from koousql.errors import DatabaseError
from koousql.loading.counting.stage import Stage
from koousql.loading.tokenizing.batches import SourceRecord

# An append recounts these from all the corpus's words.
_RECOUNTED = (
    "stored_corpora",
    "stored_word_types",
    "stored_triggers",
    "stored_uses",
    "stored_responses",
    "stored_pairs",
)
_STAGED = ("vocabulary", "triggers", "uses", "response_totals", "pair_counts", "quote_marks")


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


def publish(stage: Stage, database: Path, new: NewCorpus, report: Callable[[float], None]) -> CorpusRecord:
    report(0)
    with (
        stage.connect(*_STAGED, in_order=True) as connection,
        catalog.writing(connection, database) as corpora,
    ):
        if corpora.get(new.corpus) != new.previous:
            raise DatabaseError(f'corpus "{new.corpus}" changed during the load.', "Run the load again.")
        if new.previous:
            corpus_id = new.previous.corpus_id
            catalog.delete_rows(connection, corpus_id, _RECOUNTED if new.appends else None)
        else:
            corpus_id = 1 + max((record.corpus_id for record in corpora.values()), default=0)
        _insert_corpus(connection, stage, corpus_id, new, report)
        for name in _STAGED:
            connection.run(f"drop view temp.{name}")
        views.render(connection)
        return catalog.read_corpora(connection, database)[new.corpus]


def _insert_corpus(
    connection: Connection, stage: Stage, corpus_id: int, new: NewCorpus, report: Callable[[float], None]
) -> None:
    def insert(stored: str, template: str | None = None, table: str | None = None, **params: Any) -> None:
        rows = statement("loading/in_corpus", corpus_id=corpus_id, template=template, table=table, **params)
        connection.run(rows.inserted_into(f"stored_{stored}"))

    insert(
        "corpora",
        "loading/corpus",
        **{**vars(new), "settings": json.dumps(new.settings, ensure_ascii=False)},
    )
    sources = [{**source._asdict(), "tagsets": None} for source in new.sources]
    insert("sources", "loading/sources", sources=Rows(sources))

    outline = ["sentence_id", "document_id", "word_count", "is_repeat"]
    connection.register("outline", stage.sentences(outline))
    connection.register("shard_documents", stage.documents())
    insert("documents", "loading/documents")
    connection.register("outline", stage.sentences(outline))
    insert("quotations", "loading/quotations")

    columns = ["sentence_id", "text", "is_repeat"]
    connection.register("new_sentences", stage.sentences([*columns, "document_id", "original", "word_ids"]))
    report(0.15)
    insert("sentences", "loading/sentences")
    report(0.7)
    if labelled := [placed for placed in stage.shards if placed.shard.mentions]:
        connection.register("new_sentences", stage.sentences([*columns, "mentions"], labelled))
        insert("mentions", "loading/mentions")

    insert("word_types", table="(select * exclude (trigger_kind, quotes_opened) from vocabulary)")
    insert("triggers", table="triggers")
    insert("uses", table="uses")
    insert("responses", table="response_totals")
    insert("pairs", "loading/pairs")
    report(1)
