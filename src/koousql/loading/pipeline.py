"""A load from start to end."""

import time
from collections import Counter
from collections.abc import Sequence
from contextlib import AbstractContextManager, nullcontext
from functools import partial
from pathlib import Path
from typing import Any

from koousql.db.catalog import CorpusRecord
from koousql.errors import InputError, UsageError
from koousql.files.discovery import find_sources
from koousql.files.metadata import MetadataTable
from koousql.formats import registry
from koousql.koou import rules
from koousql.loading import cluster
from koousql.loading.appending import Base, export_base, find_corpus
from koousql.loading.counting import jobs
from koousql.loading.counting.stage import Stage, place
from koousql.loading.disk import require_room
from koousql.loading.machines import Machines, Reading, ThisMachine
from koousql.loading.options import Extras, LoadOptions, LoadSummary
from koousql.loading.publishing import NewCorpus, publish
from koousql.loading.resources import Resources
from koousql.loading.tokenizing.checks import Analysis, InputChecks
from koousql.loading.tokenizing.dictionary import PACKAGES, Dictionary, find_dictionary
from koousql.loading.workspace import Workspace, workspace_for
from koousql.model import PathLike
from koousql.progress import Phase, Progress


def run_load(
    paths: Sequence[PathLike],
    database: Path,
    corpus: str,
    mode: str | None,
    options: LoadOptions,
    progress: Progress,
    extras: Extras,
) -> LoadSummary:
    started = time.perf_counter()
    resources = Resources.of(options)
    notes: Counter[str] = Counter()
    with workspace_for(database, options.shard_dir or options.temp_dir) as workspace:
        previous = find_corpus(database, corpus, mode)
        extended = previous if mode == "append" else None
        base = _base(database, extended, options, workspace, resources)
        reading = _plan_reading(paths, options, workspace, extended, base, notes)
        require_room([source for _, source in reading.sources], workspace, database)

        with _machines(options, resources, reading.dictionary, workspace) as machines:
            report = partial(progress, Phase("Tokenizing", reading.size, "B"))
            report(0)
            machines.tokenize(reading, report)
            workspace.keep_only(reading.shards)
            analysis = _take_stock(reading, notes)
            settings = _settings(analysis, reading, options, extended)
            words = sum(shard.words for shard in reading.shards) + (extended.words if extended else 0)
            placed = place(reading.shards, base.last_document_id, base.last_sentence_id)
            stage = Stage(workspace.shards, workspace.scratch, placed, words, resources)
            report = partial(progress, Phase("Finding triggers", words, " words"))
            if repeats := jobs.find_triggers(machines, stage, settings, report):
                notes["repeated sentences dropped"] = repeats

            new = NewCorpus(
                corpus,
                *analysis,
                settings,
                reading.records,
                previous,
                appends=bool(extended),
                extras=extras,
            )
            loaded = _count_and_publish(machines, stage, database, new, progress, bool(options.cluster))
    documents, sentences, words = (
        getattr(loaded, size) - getattr(extended, size, 0) for size in ("documents", "sentences", "words")
    )
    read_as = Counter(" in ".join(filter(None, (each.format, each.encoding))) for each in reading.records)
    seconds = time.perf_counter() - started
    files = len(reading.records)
    return LoadSummary(
        corpus, str(database), files, documents, sentences, words, seconds, dict(notes), dict(read_as)
    )


def _count_and_publish(
    machines: Machines, stage: Stage, database: Path, new: NewCorpus, progress: Progress, is_cluster: bool
) -> CorpusRecord:
    counting, writing = (
        partial(progress, Phase(name, stage.words, " words")) for name in ("Counting pairs", "Writing")
    )
    count = partial(jobs.count_pairs, machines, stage)
    if new.extras.pairs and (is_cluster or stage.resources.can_write_while_counting(stage.words)):
        # Writing cannot keep every core busy, and most of it needs no pairs.
        with jobs.in_background(count, counting) as wait_for_pairs:
            return publish(stage, database, new, writing, wait_for_pairs)
    if new.extras.pairs:
        count(counting)
    return publish(stage, database, new, writing)


def _base(
    database: Path,
    extended: CorpusRecord | None,
    options: LoadOptions,
    workspace: Workspace,
    resources: Resources,
) -> Base:
    if extended is None:
        return Base()
    if options.dedupe and not extended.settings["dedupe"]:
        raise UsageError(
            f'corpus "{extended.corpus}" was loaded without --dedupe.',
            "Load all its files with --replace --dedupe.",
        )
    return export_base(database, extended, workspace.scratch, resources.duckdb_settings(extended.words))


def _plan_reading(
    paths: Sequence[PathLike],
    options: LoadOptions,
    workspace: Workspace,
    extended: CorpusRecord | None,
    base: Base,
    notes: Counter[str],
) -> Reading:
    # An append goes on with the corpus's dictionary, where its name is enough to find it.
    inherited = extended.dictionary if extended and extended.dictionary in PACKAGES else None
    dictionary = find_dictionary(options.dictionary or inherited, options.user_dictionary)
    checks = InputChecks(
        Analysis(dictionary.name, dictionary.version, dictionary.tagset), stored_sources=base.sources
    )
    if extended:
        stored = Analysis(extended.dictionary, extended.dictionary_version, extended.tagset)
        checks.check_analysis(f'corpus "{extended.corpus}"', stored)
    rules.counting_rules(dictionary.tagset, options.rules)  # a faulty rule should not wait for the tokenizer
    metadata = MetadataTable(options.metadata) if options.metadata else None
    no_input = filter(None, (workspace.shards.parent, options.metadata, options.rules, options.labels))
    sources = find_sources(
        paths, options, registry.is_input, workspace.scratch, notes, no_input, base.sources.values()
    )
    numbered = list(enumerate(sources, base.last_source_id + 1))
    return Reading(numbered, checks, metadata, dictionary, workspace.shards, options.shard_characters)


def _machines(
    options: LoadOptions, resources: Resources, dictionary: Dictionary, workspace: Workspace
) -> AbstractContextManager[Machines]:
    if options.cluster:
        return cluster.connect(options.cluster, dictionary, workspace.scratch)
    return nullcontext(ThisMachine(resources, workspace.scratch))


def _take_stock(reading: Reading, notes: Counter[str]) -> Analysis:
    """Gather what was skipped or mended, and refuse a load with nothing in it."""
    for noted in [record.notes for record in reading.records] + [shard.notes for shard in reading.shards]:
        notes.update(noted)
    notes.update(reading.checks.notes())
    notes.update(reading.metadata.notes() if reading.metadata else {})
    if reading.checks.analysis is None or not any(shard.sentences for shard in reading.shards):
        skipped = "".join(f" {note[0].upper()}{note[1:]}: {count}." for note, count in notes.items())
        raise InputError(f"the input has no sentence.{skipped}", "Check the paths, and --format.")
    return reading.checks.analysis


def _settings(
    analysis: Analysis, reading: Reading, options: LoadOptions, extended: CorpusRecord | None
) -> dict[str, Any]:
    are_hits = {record.format == "chunagon" for record in reading.records}
    fresh: dict[str, Any] = {"dedupe": options.dedupe, "hits": any(are_hits)}
    settings = dict(extended.settings) if extended else fresh
    if are_hits != {settings["hits"]}:
        raise InputError(
            "one corpus cannot mix search hits with whole texts.", "Load them apart, with --corpus."
        )
    if settings["hits"] and options.dedupe:
        raise UsageError(
            "--dedupe would drop hits that share a sentence.", "Leave it out: a hit is read only once."
        )
    if options.rules or not extended:
        settings |= rules.counting_rules(analysis.tagset, options.rules)
    if not extended or "options" in settings:  # 0.1 kept no record of them
        settings["options"] = list(dict.fromkeys([*settings.get("options", ()), *options.as_typed()]))
    return settings
