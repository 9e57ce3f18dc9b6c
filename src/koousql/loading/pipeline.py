"""A load from start to end."""

import math
import time
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field
from pathlib import Path

from koousql import catalog, rules
from koousql.catalog import CorpusRecord
from koousql.errors import DatabaseError, InputError, UsageError
from koousql.loading import counting
from koousql.loading.admission import Admission, Analysis
from koousql.loading.batches import Batcher, SourceRecord
from koousql.loading.dictionary import PACKAGES, Dictionary, find_dictionary
from koousql.loading.disk import require_room
from koousql.loading.options import LoadOptions, LoadSummary, Progress
from koousql.loading.publishing import Edition, publish
from koousql.loading.resources import Resources
from koousql.loading.shards import Shard, write_shard
from koousql.loading.stage import Stage, place
from koousql.loading.workers import in_processes
from koousql.loading.workspace import Workspace, workspace_for
from koousql.model import PathLike
from koousql.readers.discovery import find_sources
from koousql.readers.metadata import MetadataTable
from koousql.readers.source import Source
from koousql.store import Connection
from koousql.templates import statement

_WORDS_PER_SEARCH = 40_000_000
_WORDS_PER_COUNT = 200_000_000


@dataclass(frozen=True)
class Base:
    """What a load builds on: nothing, unless it appends."""

    sources: dict[str, str] = field(default_factory=dict)  # names by digest
    last_source_id: int = 0
    last_document_id: int = 0
    last_sentence_id: int = 0


def run_load(
    paths: Sequence[PathLike],
    database: Path,
    corpus: str,
    mode: str | None,
    options: LoadOptions,
    progress: Progress,
) -> LoadSummary:
    started = time.perf_counter()
    resources = Resources.of(options)
    notes: Counter[str] = Counter()
    with workspace_for(database, options.temp_dir) as workspace:
        previous = _find_corpus(database, corpus, mode)
        extended = previous if mode == "append" else None
        dictionary = _dictionary(options, extended)
        # A faulty rule or table should not wait for the tokenizer.
        rules.counting_rules(dictionary.tagset, options.rules)
        metadata = MetadataTable(options.metadata) if options.metadata else None
        no_input = [path for path in (workspace.shards.parent, options.metadata, options.rules) if path]
        sources = find_sources(paths, options, workspace.scratch, notes, no_input)
        require_room(sources, workspace, database)
        base = _export_base(database, extended, options, workspace) if extended else Base()

        admission = _admission(dictionary, extended, base)
        numbered = enumerate(sources, base.last_source_id + 1)
        batcher = Batcher(numbered, admission, metadata, options.shard_characters)
        shards = _tokenize(batcher, sources, workspace, dictionary, resources, progress)
        records = batcher.records
        workspace.keep_only(shards)
        for noted in [record.notes for record in records] + [shard.notes for shard in shards]:
            notes.update(noted)
        notes.update(metadata.notes() if metadata else {})
        if admission.analysis is None or not any(shard.sentences for shard in shards):
            skipped = "".join(f" {note[0].upper()}{note[1:]}: {count}." for note, count in notes.items())
            raise InputError(f"the input has no sentence.{skipped}", "Check the paths, and --format.")
        edition = _edition(corpus, admission.analysis, records, options, previous, extended)

        words = sum(shard.words for shard in shards) + (extended.words if extended else 0)
        placed = place(shards, base.last_document_id, base.last_sentence_id)
        stage = Stage(workspace.shards, workspace.scratch, placed, resources.duckdb_settings(words))
        if repeats := _count(stage, edition, words, progress):
            notes["repeated sentences dropped"] = repeats
        progress("Writing", 0)
        loaded = publish(stage, database, edition)
        progress("Writing", 1)
    added = (
        getattr(loaded, size) - getattr(extended, size, 0) for size in ("documents", "sentences", "words")
    )
    documents, sentences, words = added
    seconds = time.perf_counter() - started
    read_as = Counter(" in ".join(filter(None, (record.format, record.encoding))) for record in records)
    return LoadSummary(
        corpus, str(database), len(records), documents, sentences, words, seconds, dict(notes), dict(read_as)
    )


def _find_corpus(database: Path, corpus: str, mode: str | None) -> CorpusRecord | None:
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


def _dictionary(options: LoadOptions, extended: CorpusRecord | None) -> Dictionary:
    """An append goes on with the corpus's dictionary, where its name is enough to find it."""
    inherited = extended.dictionary if extended and extended.dictionary in PACKAGES else None
    return find_dictionary(options.dictionary or inherited, options.user_dictionary)


def _admission(dictionary: Dictionary, extended: CorpusRecord | None, base: Base) -> Admission:
    of_raw_text = Analysis(dictionary.name, dictionary.version, dictionary.tagset)
    if extended is None:
        return Admission(of_raw_text)
    stored = Analysis(extended.dictionary, extended.dictionary_version, extended.tagset)
    return Admission(of_raw_text, stored, f'corpus "{extended.corpus}"', base.sources)


def _export_base(database: Path, corpus: CorpusRecord, options: LoadOptions, workspace: Workspace) -> Base:
    """Copy the stored words into the stage, so that counting needs no lock on the database."""
    if options.dedupe and not corpus.settings["dedupe"]:
        raise UsageError(
            f'corpus "{corpus.corpus}" was loaded without --dedupe.',
            "Load all its files with --replace --dedupe.",
        )
    columns = ["sentence_id", "document_id", "word_ids", "false as is_repeat"]
    columns += ["text"] if corpus.settings["dedupe"] else []
    with Connection(workspace.scratch / "spill") as connection:
        connection.attach(database)
        of_corpus = {"corpus_id": corpus.corpus_id}
        sentences = statement("corpus/rows_of", table="stored_sentences", columns=columns, **of_corpus)
        connection.run(sentences.saved_as(workspace.scratch / "stored_sentences.parquet"))
        entries = statement("loading/stored_entries", **of_corpus)
        connection.run(entries.saved_as(workspace.scratch / "stored_entries.parquet"))
        if corpus.settings["hits"]:
            keys = statement("corpus/rows_of", table="stored_mentions", columns=["*"], **of_corpus)
            connection.run(keys.saved_as(workspace.scratch / "keys.stored.parquet"))
        sources = connection.records(
            statement("corpus/rows_of", table="stored_sources", columns=["*"], **of_corpus)
        )
        (last,) = connection.records(statement("loading/last_ids", **of_corpus))
    names = {source["digest"]: source["source"] for source in sources}
    return Base(
        names, max(source["source_id"] for source in sources), last["document_id"], last["sentence_id"]
    )


def _tokenize(
    batcher: Batcher,
    sources: list[Source],
    workspace: Workspace,
    dictionary: Dictionary,
    resources: Resources,
    progress: Progress,
) -> list[Shard]:
    total_bytes = sum(source.path.stat().st_size for source in sources)
    jobs = ((batch, number, workspace.shards, dictionary) for number, batch in enumerate(batcher, 1))
    shards = []
    progress("Tokenizing", 0)
    for shard in in_processes(write_shard, jobs, resources.threads):
        shards.append(shard)
        progress("Tokenizing", batcher.bytes_read / total_bytes)
    return shards


def _edition(
    corpus: str,
    analysis: Analysis,
    records: list[SourceRecord],
    options: LoadOptions,
    previous: CorpusRecord | None,
    extended: CorpusRecord | None,
) -> Edition:
    settings = dict(extended.settings) if extended else {"dedupe": options.dedupe}
    kinds = {record.format == "chunagon" for record in records} | ({settings["hits"]} if extended else set())
    if len(kinds) > 1:
        raise InputError(
            "one corpus cannot mix search hits with whole texts.", "Load them apart, with --corpus."
        )
    settings["hits"] = kinds.pop()
    if settings["hits"] and options.dedupe:
        raise UsageError(
            "--dedupe would drop hits that share a sentence.", "Leave it out: a hit is read only once."
        )
    if options.rules or not extended:
        settings |= rules.counting_rules(analysis.tagset, options.rules)
    return Edition(corpus, *analysis, settings, records, previous, appends=extended is not None)


def _count(stage: Stage, edition: Edition, words: int, progress: Progress) -> int:
    """Returns how many sentences were dropped as repeats."""
    progress("Finding triggers", 0)
    # Search hits have no background, so no pairs are counted in them.
    is_hits = edition.settings["hits"]
    counting.number_words(
        stage, [rule for rule in edition.settings["words"] if not is_hits or rule["role"] != "response"]
    )
    repeats = counting.find_repeats(stage, edition.settings["dedupe"])
    searches = math.ceil(words / _WORDS_PER_SEARCH)
    for part in range(searches):
        counting.find_uses(stage, part, stage.shards[part::searches], edition.settings["phrases"], is_hits)
        progress("Finding triggers", (part + 1) / (searches + 1))
    counting.name_triggers(stage)
    progress("Finding triggers", 1)
    parts = math.ceil(words / _WORDS_PER_COUNT)
    for part in range(parts):
        progress("Counting pairs", part / parts)
        counting.count_pairs(stage, part, parts)
    progress("Counting pairs", 1)
    return repeats
