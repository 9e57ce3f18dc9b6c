"""A share's windows on disk, dealt into parts. A part is small enough to be counted in a core's cache.

A file holds a batch for each part in turn, over and over, so one part is read without the others.
"""

from collections.abc import Iterator, Sequence
from itertools import accumulate
from pathlib import Path

import pyarrow as pa
import pyarrow.compute as pc


def write_parts(windows: pa.RecordBatchReader, parts: int, path: Path, compress: bool) -> list[int]:
    """Returns how many rows each part got."""
    rows = [0] * parts
    schema = windows.schema.remove(windows.schema.get_field_index("part"))
    options = pa.ipc.IpcWriteOptions(compression="lz4" if compress else None, use_threads=False)
    with pa.ipc.new_file(str(path), schema, options=options) as file:
        for batch in windows:
            in_order = batch.drop_columns("part").take(pc.sort_indices(batch["part"]))
            counts = dict(each.values() for each in pc.value_counts(batch["part"]).to_pylist())
            sizes = [counts.get(part, 0) for part in range(parts)]
            for part, stop in enumerate(accumulate(sizes)):
                file.write_batch(in_order[stop - sizes[part] : stop])
                rows[part] += sizes[part]
    return rows


def read_part(paths: Sequence[Path], part: int, parts: int) -> pa.RecordBatchReader:
    def batches() -> Iterator[pa.RecordBatch]:
        for path in paths:
            with pa.OSFile(str(path)) as source:
                file = pa.ipc.open_file(source, options=pa.ipc.IpcReadOptions(use_threads=False))
                yield from map(file.get_batch, range(part, file.num_record_batches, parts))

    with pa.OSFile(str(paths[0])) as first:
        return pa.RecordBatchReader.from_batches(pa.ipc.open_file(first).schema, batches())
