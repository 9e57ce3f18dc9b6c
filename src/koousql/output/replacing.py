"""A file is replaced only by a whole one."""

import shutil
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from koousql.errors import InputError
from koousql.model import PathLike


@contextmanager
def replacing(path: PathLike) -> Iterator[Path]:
    """Yield a draft to write, which then takes the place of `path`."""
    target = Path(path).expanduser()
    is_device = target.exists() and not target.is_file()
    if not is_device:
        target = target.resolve()
    try:
        with tempfile.TemporaryDirectory(
            prefix=".koousql-", dir=None if is_device else target.parent
        ) as folder:
            draft = Path(folder, target.name)
            yield draft
            if is_device:
                with draft.open("rb") as written, target.open("wb") as device:
                    shutil.copyfileobj(written, device)
                return
            if target.exists():
                shutil.copymode(target, draft)
            draft.replace(target)
    except OSError as error:
        raise InputError(
            f"cannot write {path}: {error.strerror}.",
            "Check that its folder exists and has room, and that no other program has the file open.",
        ) from error
