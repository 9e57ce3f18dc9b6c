"""What a load builds on: the corpus that is already in the database, if any."""

from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from koousql.db import catalog
from koousql.db.catalog import CorpusRecord
from koousql.db.relations import Relation, Sql, relation
from koousql.db.store import Connection
from koousql.errors import DatabaseError, InputError
from koousql.loading.work import Work


@dataclass(frozen=True)
class Base:
    """Empty, unless the load appends."""

    sources: dict[str, str] = field(default_factory=dict)  # names by digest
    last_source_id: int = 0
    last_document_id: int = 0
    last_sentence_id: int = 0


def find_corpus(database: Path, corpus: str, mode: str | None) -> CorpusRecord | None:
    catalog.require_writable_place(database)
    corpora = {}
    if database.exists():
        with Connection() as connection:
            connection.attach(database)
            corpora = catalog.read_corpora(connection, database)
            connection.detach()
            # A reader's lock should stop the load now, not when it is about to write.
            connection.attach(database, writable=True)
    if corpus in corpora and mode is None:
        raise DatabaseError(
            f'{database} already has a corpus "{corpus}".',
            "Add to it with --append, start it again with --replace, or name another with --corpus.",
        )
    return corpora.get(corpus)


def export_base(database: Path, corpus: CorpusRecord, folder: Path, settings: dict[str, Any]) -> Base:
    """Copy the stored words into the stage, so that counting needs no lock on the database."""

    def rows_of(table: str, *columns: str) -> Relation:
        return relation("loading/stored", table=Sql(table), columns=columns, corpus_id=corpus.corpus_id)

    texts = ["text"] if corpus.settings["dedupe"] else []
    exports = {
        "stored_sentences": rows_of(
            "stored_sentences", "sentence_id", "document_id", "word_ids", "false as is_repeat", *texts
        ),
        "stored_entries": relation("loading/vocabulary/stored_entries", corpus_id=corpus.corpus_id),
    }
    if corpus.settings["hits"]:
        exports["stored_keys"] = rows_of("stored_mentions", "* exclude (corpus_id)")
    with Connection(folder / "spill", **settings) as connection:
        connection.attach(database)
        catalog.open_corpora(connection, database)
        work = Work(connection)
        for name, rows in exports.items():
            work.save(rows, folder / f"{name}.parquet")
        sources = work.records(rows_of("stored_sources", "*"))
        (last,) = work.records(relation("loading/last_ids", corpus_id=corpus.corpus_id))
    names = {source["digest"]: source["source"] for source in sources}
    return Base(
        names, max(source["source_id"] for source in sources), last["document_id"], last["sentence_id"]
    )


def refuse_repeats(work: Work, corpus_id: int, first_new: int) -> None:
    """An exact copy is refused as it is read. A file that has changed shows only in its sentences."""
    for file in work.records(relation("checks/repeated_files", corpus_id=corpus_id, first_new=first_new)):
        where = (
            "is already in the corpus"
            if file["is_new"]
            else "is in the corpus, and in the appended files too"
        )
        raise InputError.at(
            file["source"],
            None,
            f"{file['share']:.0%} of its text ({file['repeated']:,} characters) {where}, "
            "so it would count twice. Nothing was loaded.",
            "Append only the new text, or load all the corpus's files again with --replace.",
        )
