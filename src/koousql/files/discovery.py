"""From the paths that a user names to the files to read."""

import os
import shutil
import sys
import tempfile
import unicodedata
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path

from koousql import inputs
from koousql.errors import InputError
from koousql.files.encodings import decode
from koousql.files.options import ReadOptions
from koousql.files.source import Source
from koousql.model import PathLike

_HIDDEN = (".", "~$", "__MACOSX")


def find_sources(
    paths: Sequence[PathLike],
    options: ReadOptions,
    is_input: Callable[[Source], bool],
    spool: Path,
    notes: Counter[str],
    leave_out: Iterable[PathLike] = (),
    stored: Iterable[str] = (),
) -> list[Source]:
    """Files in the order named, a folder's by name. Pipes and zip files are copied out into `spool`.

    A folder gives the files that pass `is_input`, but for the files and folders in `leave_out`.
    `stored` are the paths of the files that these are appended to.
    """
    left_out = {os.path.realpath(Path(path).expanduser()) for path in leave_out}
    finder = _Finder(options, is_input, spool, notes, left_out, set())
    sources = [source for named in paths for source in finder.named(named)]
    inputs.note_files(finder.taken)
    _rename_namesakes(sources)
    _rename_apart_from(stored, sources)
    return sources


def _rename_namesakes(sources: Sequence[Source]) -> None:
    """Files of one name in several folders are named with as many folders as tell them apart."""
    namesakes = defaultdict(list)
    for source in sources:
        namesakes[source.name].append(source)
    for name, group in namesakes.items():
        if len(group) > 1:
            paths = [Path(source.shown).absolute().parts[1:] for source in group]
            depths = range(name.count("/") + 1, max(map(len, paths)))
            depth = next((each for each in depths if len({path[-each:] for path in paths}) == len(group)), 0)
            for source, path in zip(group, paths, strict=True):
                source.name = _legible("/".join(path[-depth:]))


def _rename_apart_from(stored: Iterable[str], sources: Sequence[Source]) -> None:
    """A stored file keeps its name, which is some end of its path. So only the new one can take more folders."""
    paths = [Path(path).parts for path in stored]
    taken = {"/".join(path[start:]) for path in paths for start in range(len(path))}
    for source in sources:
        if source.name in taken:
            path = Path(source.shown).parts
            names = (_legible("/".join(path[start:])) for start in reversed(range(len(path))))
            source.name = next((name for name in names if name not in taken), source.name)


@dataclass
class _Finder:
    options: ReadOptions
    is_input: Callable[[Source], bool]
    spool: Path
    notes: Counter[str]
    left_out: set[str]
    taken: set[str]

    def named(self, named: PathLike) -> Iterator[Source]:
        path = Path(named).expanduser()
        if str(named) == "-":
            return self._file(Source(self._spooled(None), "stdin", "stdin", self.options))
        if not path.exists():
            raise InputError.at(named, None, "there is no such file or folder.", "Check the name.")
        if path.is_dir():
            return self._folder(path, str(path), archive=None)
        if path.is_file():
            return self._file(Source(path, _legible(path.name), _legible(str(named)), self.options))
        return self._file(Source(self._spooled(path), path.name, path.name, self.options))

    def _file(self, source: Source) -> Iterator[Source]:
        real = os.path.realpath(source.path)
        if real in self.left_out:
            return
        if source.size == 0:
            self.notes["empty files skipped"] += 1
        elif real in self.taken:
            self.notes["files named twice and read once"] += 1
        elif source.suffix == ".zip":
            from koousql.files.archives import unpack

            self.taken.add(real)
            unpack(source, folder := Path(tempfile.mkdtemp(dir=self.spool)))
            yield from self._folder(folder, source.shown, archive=source.name)
        else:
            self.taken.add(real)
            yield source

    def _folder(self, root: Path, shown: str, archive: str | None) -> Iterator[Source]:
        def refuse(error: OSError) -> None:
            raise InputError.at(
                error.filename, None, f"cannot be read: {error.strerror}.", "Check its permissions."
            )

        visited = set(self.left_out)
        for folder, subfolders, files in os.walk(root, onerror=refuse, followlinks=True):
            if (real := os.path.realpath(folder)) in visited:
                subfolders.clear()
                continue
            visited.add(real)
            inputs.note_folder(real, self._would_read)
            hidden = {name for name in subfolders + files if name.startswith(_HIDDEN)}
            hidden |= {name for name in subfolders if name.endswith(".duckdb.load")}
            self.notes.update({"hidden files and folders skipped": len(hidden)} if hidden else {})
            subfolders[:] = sorted(set(subfolders) - hidden)
            here = Path(folder)
            inside = here.relative_to(root)
            name_prefix = "".join(f"{part}/" for part in (archive, *inside.parts) if part)
            shown_prefix = str(shown / inside / "_").removesuffix("_")
            for name in sorted(set(files) - hidden):
                source = Source(
                    here / name, _legible(name_prefix + name), _legible(shown_prefix + name), self.options
                )
                source.in_folder = True
                if source.suffix == ".zip" and archive:
                    raise source.error(None, "is a zip file inside a zip file.", "Unpack the outer one.")
                if source.suffix != ".zip" and not self.is_input(source):
                    self.notes[f"files skipped for their extension ({source.suffix or 'none'})"] += 1
                elif not source.path.is_file():
                    raise source.error(None, "is not a file, or is a link to nothing.", "Mend or remove it.")
                else:
                    yield from self._file(source)

    def _would_read(self, path: Path) -> bool:
        source = Source(path, path.name, path.name, self.options)
        return not path.name.startswith(_HIDDEN) and (source.suffix == ".zip" or self.is_input(source))

    def _spooled(self, pipe: Path | None) -> Path:
        with tempfile.NamedTemporaryFile(dir=self.spool, delete=False) as copy:
            if pipe is None:
                shutil.copyfileobj(sys.stdin.buffer, copy)
            else:
                with pipe.open("rb") as stream:
                    shutil.copyfileobj(stream, copy)
        return Path(copy.name)


def _legible(name: str) -> str:
    """macOS decomposes file names, and a name from an old archive may not be Unicode at all."""
    return unicodedata.normalize("NFC", name if name.isprintable() else decode(os.fsencode(name)))
