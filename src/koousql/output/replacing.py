"""The one way to an output file. It replaces the old one only when whole, and never one that is precious."""

import os
import shutil
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from koousql import inputs
from koousql.db.store import is_duckdb_file
from koousql.drafts import copy_permissions, draft_for
from koousql.errors import InputError
from koousql.model import PathLike

_STREAM_FOLDERS = (Path("/dev"), Path("/dev/fd"))
_ELSEWHERE = "Write to another file."


@contextmanager
def replacing(path: PathLike, notes: list[str] | None = None) -> Iterator[Path]:
    """Yield a draft to write, which then takes the place of `path`."""
    target = Path(path).expanduser()
    try:
        # /dev/stdout may lead to a file that the shell has open.
        if target.exists() and (not target.is_file() or target.parent in _STREAM_FOLDERS):
            with tempfile.TemporaryDirectory() as folder:
                yield (draft := Path(folder, "result"))
                with draft.open("rb") as written, target.open("ab") as device:
                    shutil.copyfileobj(written, device)
            return
        target = target.resolve()
        with draft_for(target) as draft:
            yield draft
            with draft.open("r+b") as written:
                os.fsync(written.fileno())  # a network drive may report a full disk only now
            _check(target, draft, str(path), [] if notes is None else notes)
            if target.exists():
                copy_permissions(target, draft)
            draft.replace(target)
            inputs.note_output(target)
    except OSError as error:
        raise InputError(
            f"cannot write {path}: {error.strerror or error}.",
            "Check that its folder exists and has room, and that no other program has the file open.",
        ) from error


def _check(target: Path, draft: Path, shown: str, notes: list[str]) -> None:
    if inputs.would_be_read(draft, target) and not inputs.is_input(target):
        raise InputError(
            f"{shown} was not written: it is in an input folder, and the next run would read it as input.",
            "Write to a file outside that folder.",
        )
    if not target.exists():
        return
    from koousql.output.guard import extends_sheet, protect_sheet

    # The second test is for root, who may write to any file.
    if not os.access(target, os.W_OK) or not target.stat().st_mode & 0o222:
        raise InputError(f"{shown} is read-only, and was left untouched.", _ELSEWHERE)
    if inputs.is_input(target) and not extends_sheet(target, draft):
        raise InputError(f"{shown} is an input, and was left untouched.", _ELSEWHERE)
    if is_duckdb_file(target):
        raise InputError(f"{shown} is a database, and was left untouched.", _ELSEWHERE)
    if note := protect_sheet(target, draft, shown):
        notes.append(note)
