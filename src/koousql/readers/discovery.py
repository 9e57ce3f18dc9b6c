"""From the paths that a user names to the files to read."""

import os
import shutil
import sys
import tempfile
import unicodedata
from collections import Counter
from collections.abc import Iterator, Sequence
from pathlib import Path

from koousql.errors import InputError
from koousql.model import PathLike
from koousql.readers.formats import suffixes_of
from koousql.readers.options import ReadOptions
from koousql.readers.source import Source


def find_sources(
    paths: Sequence[PathLike], options: ReadOptions, spool: Path, notes: Counter[str]
) -> list[Source]:
    """Files in the order named, a folder's by name. Pipes are copied into `spool`, to be read like files."""
    suffixes = suffixes_of(options.format)
    sources: dict[str, Source] = {}
    for named in paths:
        path = Path(named).expanduser()
        if str(named) != "-" and not path.exists():
            raise InputError.at(named, None, "there is no such file or folder.", "Check the name.")
        if str(named) != "-" and path.is_dir():
            found = _folder_sources(path, options, suffixes, notes)
        elif str(named) != "-" and path.is_file():
            found = iter([Source(path, _legible(path.name), _legible(str(named)), options)])
        else:
            name = "stdin" if str(named) == "-" else path.name
            found = iter([Source(_spooled(named, spool), name, name, options)])
        for source in found:
            if source.path.stat().st_size == 0:
                notes["empty files skipped"] += 1
            elif sources.setdefault(os.path.realpath(source.path), source) is not source:
                notes["files named twice and read once"] += 1
    return list(sources.values())


def _folder_sources(
    root: Path, options: ReadOptions, suffixes: set[str], notes: Counter[str]
) -> Iterator[Source]:
    def refuse(error: OSError) -> None:
        raise InputError.at(
            error.filename, None, f"cannot be read: {error.strerror}.", "Check its permissions."
        )

    visited = set()
    for folder, subfolders, files in os.walk(root, onerror=refuse, followlinks=True):
        if (real := os.path.realpath(folder)) in visited:
            subfolders.clear()
            continue
        visited.add(real)
        hidden = {name for name in subfolders + files if name.startswith((".", "~$", "__MACOSX"))}
        notes.update({"hidden files and folders skipped": len(hidden)} if hidden else {})
        subfolders[:] = sorted(set(subfolders) - hidden)
        inside = Path(folder).relative_to(root)
        for name in sorted(set(files) - hidden):
            path = Path(folder, name)
            source = Source(path, _legible((inside / name).as_posix()), _legible(str(path)), options)
            if source.suffix not in suffixes:
                notes[f"files skipped for their extension ({source.suffix or 'none'})"] += 1
            elif not path.is_file():
                raise source.error(None, "is not a file, or is a link to nothing.", "Mend or remove it.")
            else:
                yield source


def _legible(name: str) -> str:
    """macOS decomposes file names, and a name from an old archive may not be Unicode at all."""
    return unicodedata.normalize("NFC", os.fsencode(name).decode(errors="backslashreplace"))


def _spooled(named: PathLike, spool: Path) -> Path:
    with tempfile.NamedTemporaryFile(dir=spool, delete=False) as copy:
        if str(named) == "-":
            shutil.copyfileobj(sys.stdin.buffer, copy)
        else:
            with Path(named).open("rb") as pipe:
                shutil.copyfileobj(pipe, copy)
    return Path(copy.name)
