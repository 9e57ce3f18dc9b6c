"""How much of the machine a load takes."""

import re
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from koousql.errors import UsageError
from koousql.loading.options import LoadOptions

_UNITS = {"m": 10**6, "g": 10**9, "t": 10**12}
_LEAST_MEMORY = 400 * 10**6
_MOST_BY_DEFAULT = 8 * 10**9
# Python, Arrow and DuckDB's own bookkeeping stand outside DuckDB's limit.
_DUCKDB_SHARE = 0.7
_BYTES_PER_WORD = 30
_BYTES_PER_PROCESS = 350 * 10**6


@dataclass(frozen=True)
class Resources:
    threads: int
    memory: int

    @classmethod
    def of(cls, options: LoadOptions) -> Resources:
        from loky import cpu_count

        if options.threads is not None and options.threads < 1:
            raise UsageError("--threads must be 1 or more.")
        memory = (
            _bytes(options.memory) if options.memory else min(_MOST_BY_DEFAULT, int(0.8 * _machine_memory()))
        )
        return cls(options.threads or cpu_count(), memory)

    @property
    def processes(self) -> int:
        return max(1, min(self.threads, self.memory // _BYTES_PER_PROCESS))

    def shared_by(self, jobs: int) -> Resources:
        return Resources(self.threads // jobs, self.memory // jobs)

    def duckdb_settings(self, words: int) -> dict[str, Any]:
        """A load takes only the memory that its size needs: beyond that, more is no faster."""
        limit = min(self.memory * _DUCKDB_SHARE, self._need(words))
        threads = max(1, min(self.threads, int(limit / 150e6)))
        return {"threads": threads, "memory_limit": f"{int(limit)}B"}

    def can_write_while_counting(self, words: int) -> bool:
        return self.threads > 1 and 2 * self._need(words) <= self.memory * _DUCKDB_SHARE

    def _need(self, words: int) -> float:
        return 100e6 * self.threads + 200e6 + _BYTES_PER_WORD * words


def _bytes(size: str) -> int:
    match = re.fullmatch(r"(\d+(?:\.\d+)?) ?([mgt])i?b?", size.strip().lower())
    if not match or (number := int(float(match[1]) * _UNITS[match[2]])) < _LEAST_MEMORY:
        raise UsageError(f'--memory "{size}" is not a size of 400MB or more.', "Write it as in 800MB or 8GB.")
    return number


def _machine_memory() -> int:
    """The machine's memory or a container's share of it."""
    import psutil

    cgroup_files = (Path("/sys/fs/cgroup", name) for name in ("memory.max", "memory/memory.limit_in_bytes"))
    limits = [text for file in cgroup_files if file.exists() and (text := file.read_text().strip()).isdigit()]
    return int(min([psutil.virtual_memory().total, *map(int, limits)]))
