"""Where a load's work runs. This machine is here; a cluster offers the same three things."""

import shutil
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import FIRST_EXCEPTION, ThreadPoolExecutor, wait
from dataclasses import dataclass, field, replace
from functools import cached_property
from pathlib import Path
from threading import Event
from typing import Any, Protocol, TypeVar

from koousql.files.metadata import MetadataTable
from koousql.files.source import Source
from koousql.loading.counting.stage import Stage
from koousql.loading.resources import Resources
from koousql.loading.tokenizing.batches import Batcher, SourceRecord
from koousql.loading.tokenizing.checks import InputChecks
from koousql.loading.tokenizing.dictionary import Dictionary
from koousql.loading.tokenizing.shards import Shard, write_shard
from koousql.loading.tokenizing.workers import in_processes

T = TypeVar("T")
Report = Callable[[float], None]

# Tuning the dictionary takes half a second, which about half of this repays.
_FEWEST_CHARACTERS_TO_TUNE = 6_000_000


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


class Machines(Protocol):
    cores: int  # how many jobs run at once

    def tokenize(self, reading: Reading, report: Report) -> None: ...

    def run(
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
        reading.tokenize(self.cores, report, tuned if self.cores > 1 else None)
        shutil.rmtree(tuned, ignore_errors=True)

    def run(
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
