"""The folder in which a load keeps its shards. It outlives an interruption, so that a rerun can resume."""

import hashlib
import shutil
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path

from filelock import FileLock, Timeout

from koousql.errors import DatabaseError, InputError, KoousqlError, UsageError
from koousql.loading.tokenizing.shards import Shard
from koousql.model import PathLike


@dataclass(frozen=True)
class Workspace:
    shards: Path
    scratch: Path

    def keep_only(self, shards: list[Shard]) -> None:
        names = {shard.name for shard in shards}
        for path in self.shards.iterdir():
            if path.name.partition(".")[0] not in names:
                path.unlink()


@contextmanager
def workspace_for(database: Path, temp_dir: PathLike | None) -> Iterator[Workspace]:
    """Held under a lock, so that one database has one load at a time."""
    real = database.resolve()
    root = real.with_name(f"{real.name}.load")
    if temp_dir is not None:
        root = (
            Path(temp_dir).expanduser().resolve()
            / f"{hashlib.sha256(bytes(real)).hexdigest()[:8]}-{root.name}"
        )
    workspace = Workspace(root / "shards", root / "scratch")
    try:
        root.mkdir(parents=temp_dir is not None, exist_ok=True)
        with FileLock(root / "lock", timeout=0):
            shutil.rmtree(workspace.scratch, ignore_errors=True)
            workspace.scratch.mkdir()
            workspace.shards.mkdir(exist_ok=True)
            had_shards = any(workspace.shards.iterdir())
            is_resumable = False
            try:
                yield workspace
            except BaseException as error:
                was_refused = isinstance(error, InputError | UsageError)
                is_resumable = had_shards or (not was_refused and any(workspace.shards.iterdir()))
                raise
            finally:
                shutil.rmtree(workspace.scratch, ignore_errors=True)
                if not is_resumable:
                    shutil.rmtree(workspace.shards, ignore_errors=True)
                    # The lock goes last: from then on, the folder may be another load's.
                    with suppress(OSError):
                        (root / "lock").unlink()
    except Timeout:
        raise DatabaseError(
            f"another load or drop on {database} is running.", "Wait for it to finish."
        ) from None
    except MemoryError:
        raise KoousqlError(
            "the load ran out of memory. Nothing was loaded.", "Free some, or use fewer --threads."
        ) from None
    except OSError as error:
        raise DatabaseError(
            f"cannot write in {root}: {error.strerror or error}. The database is as it was.",
            "Check that the folder above it exists and has room, or name another with --temp-dir.",
        ) from error
    finally:
        with suppress(OSError):
            root.rmdir()
