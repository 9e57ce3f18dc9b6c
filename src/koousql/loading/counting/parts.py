"""A share's windows on disk, sorted into parts. A part is small enough to be counted in a core's cache.

A file holds a batch for each part in turn, over and over, so one part is read without the others.
"""

from collections.abc import Iterator, Sequence
from itertools import accumulate, chain, pairwise
from pathlib import Path

import pyarrow as pa
import pyarrow.compute as pc

_FEWEST_BYTES_AT_ONCE = 10_000_000
_BYTES_AT_ONCE_PER_PART = 250_000
# Up to here a load's files stay in the system's cache, and compressing them would only cost time.
_MOST_BYTES_UNCOMPRESSED = 2_500_000_000
_WINDOWS_PER_WORD = 0.6


def write_parts(windows: pa.RecordBatchReader, parts: int, path: Path, corpus_words: int) -> list[int]:
    """Returns how many bytes each part got. A window's size grows with its sentence's triggers."""
    sizes = [0] * parts
    batches = _gathered(windows, max(_FEWEST_BYTES_AT_ONCE, _BYTES_AT_ONCE_PER_PART * parts))
    first = next(batches)
    expected = first.nbytes / max(1, len(first)) * _WINDOWS_PER_WORD * corpus_words
    compression = "lz4" if expected > _MOST_BYTES_UNCOMPRESSED else None
    options = pa.ipc.IpcWriteOptions(compression=compression, use_threads=False)
    with pa.ipc.new_file(str(path), first.drop_columns("part").schema, options=options) as file:
        for batch in chain([first], batches):
            for part, rows in enumerate(_by_part(batch, parts)):
                file.write_batch(rows)
                sizes[part] += rows.nbytes
    return sizes


def read_part(paths: Sequence[Path], part: int, parts: int) -> pa.RecordBatchReader:
    def batches() -> Iterator[pa.RecordBatch]:
        for path in paths:
            with pa.OSFile(str(path)) as source:
                file = pa.ipc.open_file(source, options=pa.ipc.IpcReadOptions(use_threads=False))
                yield from map(file.get_batch, range(part, file.num_record_batches, parts))

    with pa.OSFile(str(paths[0])) as first:
        return pa.RecordBatchReader.from_batches(pa.ipc.open_file(first).schema, batches())


def _gathered(windows: pa.RecordBatchReader, size: int) -> Iterator[pa.RecordBatch]:
    """Batches of about `size` bytes. There is always one, though it may be empty."""
    pending, pending_bytes = [], 0
    for batch in windows:
        pending.append(batch)
        if (pending_bytes := pending_bytes + batch.nbytes) >= size:
            yield pa.concat_batches(pending)
            pending, pending_bytes = [], 0
    yield pa.concat_batches(pending or [pa.RecordBatch.from_pylist([], windows.schema)])


def _by_part(batch: pa.RecordBatch, parts: int) -> Iterator[pa.RecordBatch]:
    in_order = batch.drop_columns("part").take(pc.sort_indices(batch["part"]))
    counts = dict(each.values() for each in pc.value_counts(batch["part"]).to_pylist())
    edges = accumulate((counts.get(part, 0) for part in range(parts)), initial=0)
    return (in_order[start:stop] for start, stop in pairwise(edges))
