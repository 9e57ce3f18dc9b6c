"""A tokenizer process per core, none of which outlives the load."""

import os
import signal
import sys
import threading
import time
from collections import deque
from collections.abc import Callable, Iterator
from concurrent.futures import BrokenExecutor, Future
from contextlib import contextmanager, suppress
from itertools import chain, islice
from multiprocessing import active_children, resource_tracker
from typing import Any

from koousql.errors import KoousqlError
from koousql.startup import import_arrow_alone

_ENVIRONMENT = {
    # loky takes the pages of the mapped dictionary for a leak, warns, and restarts the worker.
    "LOKY_MAX_MEMORY_LEAK_SIZE": "4e9",
    # Arrow's own allocator holds on to 70 MB more in each process, and is no faster here.
    "ARROW_DEFAULT_MEMORY_POOL": "system",
}


def in_processes[T](work: Callable[..., T], jobs: Iterator[tuple[Any, ...]], processes: int) -> Iterator[T]:
    """The results in order. Jobs are drawn only as fast as they are done, which bounds memory."""
    first_jobs = list(islice(jobs, 2))
    if processes == 1 or len(first_jobs) < 2:
        yield from (work(*job) for job in chain(first_jobs, jobs))
        return

    # Unlike multiprocessing, loky needs no __main__ guard in the user's script.
    from loky import ProcessPoolExecutor

    with _interrupts_held():
        pool = ProcessPoolExecutor(
            processes, initializer=_start_worker, initargs=(os.getpid(),), env=_ENVIRONMENT
        )
    pending: deque[Future[T]] = deque()
    others = set(active_children())
    try:
        for job in chain(first_jobs, jobs):
            try:
                with _interrupts_held():
                    pending.append(pool.submit(work, *job))
            except OSError as error:  # a worker died as it was being started
                raise BrokenExecutor from error
            if len(pending) > 2 * processes:
                yield pending.popleft().result()
        while pending:
            yield pending.popleft().result()
    except BrokenExecutor:
        raise KoousqlError(
            "a tokenizer process died, perhaps for lack of memory. Nothing was loaded.",
            "Run the load again, with fewer --threads if it recurs. It goes on where it stopped.",
        ) from None
    finally:
        pool.shutdown(kill_workers=True)
        # loky can miss a worker when another dies at start-up, and Python would wait for it at exit.
        for child in set(active_children()) - others:
            if child.name.startswith("LokyProcess"):
                child.terminate()


@contextmanager
def _interrupts_held() -> Iterator[None]:
    """A process started meanwhile inherits this, so Ctrl-C cannot make it print a traceback as it starts."""
    if sys.platform == "win32":
        yield
        return
    resource_tracker.ensure_running()  # loky would start it later, and that lifts the hold
    before = signal.pthread_sigmask(signal.SIG_BLOCK, [signal.SIGINT, signal.SIGHUP])
    try:
        yield
    finally:
        signal.pthread_sigmask(signal.SIG_SETMASK, before)


def _start_worker(parent: int) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    threading.Thread(target=_exit_with, args=(parent,), daemon=True).start()
    import_arrow_alone("pyarrow.compute")


def _exit_with(parent: int) -> None:
    import psutil

    with suppress(psutil.Error):
        process = psutil.Process(parent)
        while process.is_running() and process.status() != psutil.STATUS_ZOMBIE:
            time.sleep(0.2)
    os._exit(1)
