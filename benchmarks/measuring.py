"""Wall time and peak memory of a command with all its processes."""

import compileall
import contextlib
import subprocess
import sys
import time
from importlib.util import find_spec
from pathlib import Path
from typing import NamedTuple

import psutil

KOOUSQL = [sys.executable, "-m", "koousql"]
PEERS = [sys.executable, Path(__file__).with_name("koou_peers.py")]
IMPORTS = [sys.executable, "-c", "import duckdb, typer, jinja2, rich.table"]


class Cost(NamedTuple):
    seconds: float
    megabytes: float
    disk_megabytes: float


def compile_koousql():
    """As installing does. Where PYTHONDONTWRITEBYTECODE is set, a checkout is compiled at every start."""
    compileall.compile_dir(Path(find_spec("koousql").origin).parent, quiet=1)


def cost_of(*commands, watched_folder=None, quiet=False):
    """Memory is the sum of proportional set sizes, so the dictionary that workers share counts once.

    A long command is looked at less often, since looking takes processor time from it.
    """
    started, memory, disk = time.perf_counter(), 0, 0
    for command in commands:
        process = psutil.Popen(
            list(map(str, command)), stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL if quiet else None
        )
        while True:
            try:
                status = process.wait(max(0.1, (time.perf_counter() - started) / 300))
                break
            except psutil.TimeoutExpired:
                with contextlib.suppress(psutil.Error, OSError):
                    family = [process, *process.children(recursive=True)]
                    memory = max(memory, sum(_memory_of(member) for member in family))
                    if watched_folder:
                        disk = max(disk, sum(path.stat().st_size for path in Path(watched_folder).rglob("*")))
        if status:
            sys.exit(f"failed: {command}")
    return Cost(time.perf_counter() - started, memory / 1e6, disk / 1e6)


def seconds_of(*commands):
    """Watching memory takes processor time from the command, so this does not."""
    started = time.perf_counter()
    for command in commands:
        subprocess.run(list(map(str, command)), check=True, capture_output=True)
    return time.perf_counter() - started


def _memory_of(process):
    info = process.memory_full_info()
    return getattr(info, "pss", info.rss)


def best_seconds(command, rounds=5, before=lambda: None):
    """The best of several runs, or of one if it is slow."""
    times = []
    while len(times) < rounds and sum(times) < 3:
        before()
        times.append(seconds_of(command))
    return min(times)
