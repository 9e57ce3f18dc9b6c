"""A file is made in a folder beside its target, and moves there only when it is whole."""

import os
import shutil
import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path


@contextmanager
def draft_for(target: Path, folder: Path | None = None) -> Iterator[Path]:
    """A path with the target's name, in a folder that is removed afterwards."""
    folder = folder or target.with_name(f".koousql-{os.urandom(6).hex()}")
    try:
        # On Windows, a file made in a private folder stays private when it moves out.
        folder.mkdir(0o777 if sys.platform == "win32" else 0o700)
        yield folder / target.name
    finally:
        shutil.rmtree(folder, ignore_errors=True)


def copy_permissions(target: Path, draft: Path) -> None:
    """Let the same people use the draft as can use the target. Neither file is opened, which would drop a lock."""
    if sys.platform == "win32":
        import ctypes

        security, access_list = ctypes.windll.advapi32, 4
        rights, size = ctypes.create_string_buffer(1 << 17), ctypes.byref(ctypes.c_ulong())
        if security.GetFileSecurityW(str(target), access_list, rights, len(rights), size):
            security.SetFileSecurityW(str(draft), access_list, rights)
        return
    old = target.stat()
    for owner in (-1, old.st_uid):  # anyone may keep the group, and root the owner too
        with suppress(OSError):
            os.chown(draft, owner, old.st_gid)
    with suppress(PermissionError):  # as on a drive that has no permissions
        shutil.copystat(target, draft)  # unlike copymode, this copies access lists
        os.utime(draft)
