"""Whether the disks have room for a load, found out before the long wait."""

import shutil
from collections.abc import Sequence
from pathlib import Path

from koousql.errors import DatabaseError
from koousql.files.source import COMPRESSED_SUFFIXES, Source
from koousql.formats.registry import format_of
from koousql.loading.workspace import Workspace

# In bytes for each byte of UTF-8 text.
_STAGE = 5  # at its peak; half is freed before the database is written
_DATABASE = 1.2
# The estimates of the text are low, so that a load that would fit is not refused.
_COMPRESSION = 3
_TEXT_SHARE = {"text": 1, "lines": 1, "aozora": 1, "jsonl": 0.5, "csv": 0.5}
_TEXT_SHARE_OF_ANNOTATED = 0.01
_SMALLEST_CHECKED = 20_000_000


def require_room(sources: Sequence[Source], workspace: Workspace, database: Path) -> None:
    folder = database.resolve().parent
    disks = {place.stat().st_dev: place for place in (folder, workspace.shards.parent.parent)}
    sizes = [
        source.size * (_COMPRESSION if source.name.endswith(COMPRESSED_SUFFIXES) else 1) for source in sources
    ]
    # Telling the formats apart opens every file, so first see whether it could matter.
    if sum(sizes) < _SMALLEST_CHECKED or all(
        sum(sizes) * _STAGE < shutil.disk_usage(place).free for place in disks.values()
    ):
        return
    text = sum(
        size * _TEXT_SHARE.get(format_of(source), _TEXT_SHARE_OF_ANNOTATED)
        for source, size in zip(sources, sizes, strict=True)
    )
    resumed = sum(path.stat().st_size for path in workspace.shards.iterdir())
    needs = {folder.stat().st_dev: _DATABASE * text}
    staging_disk = workspace.shards.stat().st_dev
    needs[staging_disk] = max(needs.get(staging_disk, 0), _STAGE * text - resumed)
    for disk, place in disks.items():
        if needs[disk] > (free := shutil.disk_usage(place).free):
            raise DatabaseError(
                f"the load needs about {needs[disk] / 1e6:,.0f} MB in {place}, "
                f"which has {free / 1e6:,.0f} MB free. Nothing was loaded.",
                "Free some disk, or use another: --temp-dir for staging, --db for the database.",
            )
