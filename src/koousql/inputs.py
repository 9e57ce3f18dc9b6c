"""What this program has taken as input, so that no output takes its place.

`Source.of`, the walk through a folder and the opening of a database all report here. An option
that reads a file through them is covered, on the command line and in Python alike.
"""

import os
from collections.abc import Callable, Iterable
from contextlib import suppress
from pathlib import Path

from koousql.model import PathLike

_STANDARD_INPUT = 0
_files: set[tuple[Path, PathLike]] = set()  # each with the working folder of its time
_folders: dict[Path, Callable[[Path], bool]] = {}
_written: dict[Path, int] = {}  # modification times


def note_files(paths: Iterable[PathLike]) -> None:
    here = Path.cwd()
    _files.update((here, path) for path in paths)


def hand_over_files() -> list[str]:
    """Those noted since the last call, for a worker process to pass to its parent."""
    files = [str(folder / path) for folder, path in _files]
    _files.clear()
    return files


def note_folder(folder: PathLike, takes: Callable[[Path], bool]) -> None:
    """`takes` says whether a file would be read, if it were in the folder."""
    _folders[Path(folder).resolve()] = takes


def note_output(target: Path) -> None:
    _written[target] = target.stat().st_mtime_ns


def is_input(target: Path) -> bool:
    """A file that is just as this program wrote it is none, so a notebook's cell can run again."""
    if not target.exists() or _written.get(target) == target.stat().st_mtime_ns:
        return False
    status = target.stat()
    files: list[int | Path] = [_STANDARD_INPUT, *(folder / path for folder, path in _files.copy())]
    for read in files:
        with suppress(OSError, ValueError):
            if os.path.samestat(status, os.stat(read)):  # noqa: PTH116
                return True
    return False


def would_be_read(draft: Path, target: Path) -> bool:
    return target.parent in _folders and _folders[target.parent](draft)
