"""A file is replaced only by a whole one."""

import os
import shutil
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from koousql.errors import InputError
from koousql.model import PathLike

_STREAM_FOLDERS = (Path("/dev"), Path("/dev/fd"))


@contextmanager
def replacing(path: PathLike, notes: list[str] | None = None) -> Iterator[Path]:
    """Yield a draft to write, which then takes the place of `path` unless that would lose a sheet's labels."""
    target = Path(path).expanduser()
    # /dev/stdout may lead to a file that the shell has open.
    is_device = target.exists() and (not target.is_file() or target.parent in _STREAM_FOLDERS)
    if not is_device:
        target = target.resolve()
    try:
        with tempfile.TemporaryDirectory(
            prefix=".koousql-", dir=None if is_device else target.parent
        ) as folder:
            draft = Path(folder, target.name)
            yield draft
            if is_device:
                with draft.open("rb") as written, target.open("ab") as device:
                    shutil.copyfileobj(written, device)
                return
            with draft.open("r+b") as written:
                os.fsync(written.fileno())  # a network drive may report a full disk only now
            if target.exists():
                from koousql.output.guard import protect_sheet

                if (note := protect_sheet(target, draft, str(path))) and notes is not None:
                    notes.append(note)
                shutil.copymode(target, draft)
            draft.replace(target)
    except OSError as error:
        raise InputError(
            f"cannot write {path}: {error.strerror or error}.",
            "Check that its folder exists and has room, and that no other program has the file open.",
        ) from error
