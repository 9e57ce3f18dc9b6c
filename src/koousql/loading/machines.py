"""Where a load's work runs. This machine is here; a cluster offers the same three things."""

import shutil
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import FIRST_EXCEPTION, ThreadPoolExecutor, wait
from dataclasses import dataclass, field, replace
from functools import cached_property
from pathlib import Path
from threading import Event
from typing import Any, Protocol

from koousql import inputs
from koousql.files.metadata import MetadataTable
from koousql.files.source import Source
from koousql.loading.counting.stage import Stage
from koousql.loading.resources import Resources
from koousql.loading.tokenizing.batches import Batcher, SourceRecord
from koousql.loading.tokenizing.checks import InputChecks
from koousql.loading.tokenizing.dictionary import Dictionary
from koousql.loading.tokenizing.shards import Shard, write_shard
from koousql.loading.tokenizing.workers import in_processes

Report = Callable[[float], None]

# Tuning the dictionary takes half a second, which about half of this repays.
_FEWEST_CHARACTERS_TO_TUNE = 6_000_000
_BYTES_PER_CHARACTER = 3
# Opening a file and telling its format takes as long as tokenizing a kilobyte.
_LARGEST_TINY_FILE = 4_000
_TINY_FILES_PER_RUN = 1_000
# Shards are numbered in the corpus's order, so each run of files gets a range of its own.
_SHARDS_PER_RUN = 10_000


@dataclass
class Reading:
    """Files to tokenize, and then what came of them."""

    sources: list[tuple[int, Source]]
    checks: InputChecks
    metadata: MetadataTable | None
    dictionary: Dictionary
    folder: Path
    shard_characters: int | None
    first_shard: int = 1
    shards: list[Shard] = field(default_factory=list)
    records: list[SourceRecord] = field(default_factory=list)

    @cached_property
    def size(self) -> int:
        return sum(source.size for _, source in self.sources)

    def tokenize(self, processes: int, report: Report = lambda done: None, tuned: Path | None = None) -> None:
        """`tuned` is where a large load may put a copy of the dictionary."""
        batcher = Batcher(self.sources, self.checks, self.metadata, self.shard_characters)
        read: list[int] = []

        def jobs() -> Iterator[tuple[Any, ...]]:
            dictionary = self.dictionary
            for number, batch in enumerate(batcher, self.first_shard):
                read.append(batcher.bytes_read)
                if tuned and len(read) == 1:
                    ahead = batch.raw_characters * (self.size / read[0] - 1)
                    if ahead >= _FEWEST_CHARACTERS_TO_TUNE:
                        dictionary = dictionary.tuned_in(tuned)
                yield batch, number, self.folder, dictionary

        for number, shard in enumerate(in_processes(write_shard, jobs(), processes)):
            self.shards.append(shard)
            report(read[number] / self.size)
        self.records = batcher.records

    def split(self, size: float) -> list[Reading]:
        """Runs of whole files, of about `size` bytes."""
        runs: list[Reading] = []
        filled = size
        for source_id, source in self.sources:
            if filled >= size:
                run = replace(
                    self, sources=[], shards=[], records=[], checks=replace(self.checks, digests=[])
                )
                run.first_shard += len(runs) * _SHARDS_PER_RUN
                runs.append(run)
                filled = 0
            runs[-1].sources.append((source_id, source))
            filled += source.size
        return runs

    def merge(self, run: Reading) -> None:
        self.shards += run.shards
        self.records += run.records
        self.checks.merge(run.checks)
        if self.metadata and run.metadata:
            self.metadata.merge(run.metadata)


class Machines(Protocol):
    cores: int  # how many jobs run at once

    def tokenize(self, reading: Reading, report: Report) -> None: ...

    def run[T](
        self, step: Callable[..., T], stage: Stage, jobs: Sequence[tuple[Any, ...]], report: Report
    ) -> list[T]:
        """Call `step(stage, *job)` for each job."""


class ThisMachine:
    def __init__(self, resources: Resources, scratch: Path) -> None:
        self.cores = resources.processes
        self._scratch = scratch

    def tokenize(self, reading: Reading, report: Report) -> None:
        # Only for worker processes: MeCab never closes a dictionary, and Windows removes no open file.
        tuned = self._scratch / "dictionary"
        if self.cores == 1:
            reading.tokenize(1, report)
        elif runs := _runs_of_tiny_files(reading):
            self._read_in_workers(reading, runs, report, tuned)
        else:
            reading.tokenize(self.cores, report, tuned)
        shutil.rmtree(tuned, ignore_errors=True)

    def _read_in_workers(self, reading: Reading, runs: list[Reading], report: Report, tuned: Path) -> None:
        is_large = reading.size >= _BYTES_PER_CHARACTER * _FEWEST_CHARACTERS_TO_TUNE
        dictionary = reading.dictionary.tuned_in(tuned) if is_large else reading.dictionary
        jobs = ((replace(run, dictionary=dictionary),) for run in runs)
        for number, (run, files_read) in enumerate(in_processes(_read, jobs, self.cores), 1):
            reading.merge(run)
            inputs.note_files(files_read)
            report(number / len(runs))

    def run[T](
        self, step: Callable[..., T], stage: Stage, jobs: Sequence[tuple[Any, ...]], report: Report
    ) -> list[T]:
        """Side by side: two cores count two jobs faster than they share each."""
        at_once, stop = min(self.cores, len(jobs)), Event()
        stage = replace(stage, resources=stage.resources.shared_by(at_once), stop=stop)
        pool = ThreadPoolExecutor(at_once)
        try:
            futures = [pool.submit(step, stage, *job) for job in jobs]
            pending = set(futures)
            while pending:
                done, pending = wait(pending, 0.1, FIRST_EXCEPTION)
                for future in done:
                    future.result()
                report(1 - len(pending) / len(jobs))
        finally:
            stop.set()
            pool.shutdown(cancel_futures=True)
        return [future.result() for future in futures]


def _runs_of_tiny_files(reading: Reading) -> list[Reading]:
    """None, unless one process could not open the files as fast as the others tokenize them."""
    files = len(reading.sources)
    # Every run would need a copy of a metadata table, and a large file would have only one core.
    if files < 2 * _TINY_FILES_PER_RUN or reading.size > files * _LARGEST_TINY_FILE or reading.metadata:
        return []
    size = reading.size * _TINY_FILES_PER_RUN / files
    return reading.split(size) if all(source.size <= size for _, source in reading.sources) else []


def _read(run: Reading) -> tuple[Reading, list[str]]:
    """In a worker, which also tells what the readers opened beside the sources."""
    run.tokenize(processes=1)
    return replace(run, sources=[]), inputs.hand_over_files()
