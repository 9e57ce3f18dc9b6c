"""A load on the user's Dask cluster. Workers run the same functions as a local load, over a shared folder.

Every task writes files whose names it alone decides, so a task that is run again counts nothing twice.
"""

import os
import threading
import time
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import CancelledError
from contextlib import contextmanager, suppress
from dataclasses import dataclass, replace
from functools import cache
from importlib import import_module
from pathlib import Path
from typing import Any

from koousql.errors import KoousqlError
from koousql.loading.counting.stage import Stage
from koousql.loading.machines import Reading, Report
from koousql.loading.resources import Resources
from koousql.loading.tokenizing.dictionary import Dictionary, find_dictionary
from koousql.version import VERSION

_CONNECT_SECONDS = 10
_WAIT_FOR_WORKERS_SECONDS = 30
_POLL_SECONDS = 0.05
_TASKS_PER_CORE = 16
_LARGEST_TASK_BYTES = 200_000_000
# A tagger serves one thread at a time, and holds the interpreter's lock anyway.
_tagging = threading.Lock()


@dataclass(frozen=True)
class _Requirements:
    version: str
    dictionary: Dictionary
    token: Path  # a file that the client has just made in the shared folder


@contextmanager
def connect(address: str, dictionary: Dictionary, folder: Path) -> Iterator[Cluster]:
    try:
        from distributed import Client
    except ImportError:
        raise KoousqlError(
            "--cluster needs Dask, which is not installed.",
            'In the koousql folder, run: pip install ".[cluster]"',
        ) from None
    try:
        client = Client(address, timeout=_CONNECT_SECONDS, set_as_default=False, direct_to_workers=False)
    except (OSError, ValueError) as error:
        raise KoousqlError(
            f"no Dask scheduler answers at {address} ({error}).",
            "Start one with `dask scheduler`, and give the address that it prints.",
        ) from None
    try:
        (token := folder / os.urandom(8).hex()).touch()
        yield Cluster(client, _Requirements(VERSION, dictionary, token))
    finally:
        client.close(timeout=1)


class Cluster:
    def __init__(self, client: Any, requirements: _Requirements) -> None:
        self._client = client
        self._requirements = requirements
        self._await_workers()
        self.cores = sum(client.nthreads().values())
        # A lambda is sent whole, so a worker with no koousql, or another, can run it.
        versions = client.run(lambda: import_module("koousql").__version__, on_error="return")
        for worker, version in versions.items():
            if version != VERSION:
                raise _other_version(worker, version if isinstance(version, str) else "missing", VERSION)
        client.run(_require, requirements)

    def tokenize(self, reading: Reading, report: Report) -> None:
        reading.sources = [(n, replace(each, path=each.path.absolute())) for n, each in reading.sources]
        tasks = reading.split(min(_LARGEST_TASK_BYTES, reading.size / self.cores / _TASKS_PER_CORE))
        for done in self._map(_tokenize, [(task,) for task in tasks], report):
            reading.merge(done)

    def run[T](
        self, step: Callable[..., T], stage: Stage, jobs: Sequence[tuple[Any, ...]], report: Report
    ) -> list[T]:
        return self._map(_run_step, [(step, stage, len(jobs) == 1, *job) for job in jobs], report)

    def _map[T](self, task: Callable[..., T], jobs: Sequence[tuple[Any, ...]], report: Report) -> list[T]:
        """Results are fetched as they come, so that they outlast the worker that made them."""
        from distributed import KilledWorker

        pending = {
            self._client.submit(_Task(self._requirements, task, job), pure=False, priority=-number): number
            for number, job in enumerate(jobs)
        }
        results: dict[int, T] = {}
        try:
            while pending:
                self._await_workers()
                for future in [each for each in pending if each.done()]:
                    with suppress(TimeoutError):  # its worker has just died, and Dask is running it again
                        results[pending[future]] = future.result(timeout=1)
                        del pending[future]
                time.sleep(_POLL_SECONDS)
                report(len(results) / len(jobs))
        except KilledWorker:
            raise KoousqlError(
                "one task killed several workers in turn, perhaps for lack of memory. Nothing was loaded.",
                "Give the workers more with --memory-limit, and run the load again.",
            ) from None
        except CancelledError:
            raise _lost_scheduler() from None
        return [results[number] for number in range(len(jobs))]

    def _await_workers(self) -> None:
        deadline = time.monotonic() + _WAIT_FOR_WORKERS_SECONDS
        while time.monotonic() < deadline:
            try:
                if self._client.status != "running":
                    raise _lost_scheduler()
                if self._client.nthreads():
                    return
            except OSError:
                raise _lost_scheduler() from None
            time.sleep(0.2)
        raise KoousqlError(
            f"the cluster has had no worker for {_WAIT_FOR_WORKERS_SECONDS} seconds. Nothing was loaded.",
            "Start some with `dask worker ADDRESS`, and run the load again. It goes on where it stopped.",
        )


@dataclass(frozen=True, eq=False)
class _Task:
    """A call that Dask cannot look into. It checks its worker first, which may have joined late."""

    requirements: _Requirements
    function: Callable[..., Any]
    arguments: tuple[Any, ...]

    def __call__(self) -> Any:
        from distributed import get_worker

        _require(self.requirements, get_worker())
        return self.function(*self.arguments)


def _tokenize(reading: Reading) -> Reading:
    for _, source in reading.sources:
        if not source.path.exists():
            raise KoousqlError(
                f"a worker cannot see {source.path}.", "Put the input where every worker has that path."
            )
    with _tagging:
        reading.tokenize(processes=1)
    return replace(reading, sources=[])


def _run_step[T](step: Callable[..., T], stage: Stage, is_alone: bool, *arguments: Any) -> T:
    """A step that nothing runs beside takes every core of its machine."""
    from distributed import get_worker
    from loky import cpu_count

    worker = get_worker()
    memory = _memory_per_task(worker.memory_manager.memory_limit, worker.state.nthreads)
    resources = Resources(cpu_count() if is_alone else 1, memory)
    return step(replace(stage, resources=resources, spill_folder=Path(worker.local_directory)), *arguments)


def _memory_per_task(limit: int | None, threads: int) -> int:
    """Dask pauses a worker at four fifths of its limit."""
    return int(0.8 * (limit or 4e9 * threads) / threads)


def _require(requirements: _Requirements, dask_worker: Any) -> None:
    if requirements.version != VERSION:
        raise _other_version(dask_worker.address, VERSION, requirements.version)
    if not requirements.token.exists() or not os.access(requirements.token.parent, os.W_OK):
        raise KoousqlError(
            f"the worker at {dask_worker.address} cannot see or write in {requirements.token.parents[2]}.",
            "Give a --shard-dir that every worker has at the same path.",
        )
    wanted = requirements.dictionary
    try:
        own = _own_copy(wanted)
    except KoousqlError as error:
        raise KoousqlError(f"on the worker at {dask_worker.address}, {error}") from None
    if own != wanted:
        raise KoousqlError(
            f"the worker at {dask_worker.address} has {own.name} {own.version}, and the load needs {wanted.version}.",
            "Install the same dictionary everywhere.",
        )


@cache
def _own_copy(dictionary: Dictionary) -> Dictionary:
    return find_dictionary(dictionary.location, dictionary.user_dictionary)


def _other_version(worker: str, has: str, wanted: str) -> KoousqlError:
    return KoousqlError(
        f"koousql is {has} on the worker at {worker}, and {wanted} here.",
        "Install the same version everywhere.",
    )


def _lost_scheduler() -> KoousqlError:
    return KoousqlError(
        "the Dask scheduler went away. Nothing was loaded.",
        "Run the load again. It goes on where it stopped.",
    )
