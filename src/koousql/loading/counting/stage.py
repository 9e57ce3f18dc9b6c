"""A load's files between tokenizing and publishing, and the shards read as one corpus."""

from bisect import bisect_left
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from itertools import chain
from pathlib import Path
from tempfile import TemporaryDirectory
from threading import Event
from typing import NamedTuple

import pyarrow as pa
import pyarrow.compute as pc
import pyarrow.parquet as pq

from koousql.db.relations import Relation
from koousql.db.store import Connection
from koousql.loading.resources import Resources
from koousql.loading.tokenizing.shards import MENTIONS, Shard
from koousql.loading.work import Work, parquet

# DuckDB compresses batches of a whole row group in parallel.
_ROW_GROUP = 122_880
_TYPES = {
    "sentence_id": pa.int64(),
    "document_id": pa.int32(),
    "text": pa.string(),
    "original": pa.string(),
    "word_count": pa.int32(),
    "word_ids": pa.list_(pa.int32()),
    "mentions": MENTIONS,
    "is_repeat": pa.bool_(),
}


@dataclass(frozen=True)
class PlacedShard:
    """A shard, and how many of each thing come before it."""

    shard: Shard
    documents_before: int
    sentences_before: int
    entries_before: int


def place(shards: Sequence[Shard], documents: int, sentences: int) -> list[PlacedShard]:
    placed, entries = [], 0
    for shard in shards:
        placed.append(PlacedShard(shard, documents, sentences, entries))
        documents += shard.documents
        sentences += shard.sentences
        entries += shard.entries
    return placed


class Share(NamedTuple):
    """One of so many even shares of the sentences."""

    number: int = 0
    of: int = 1


@dataclass(frozen=True)
class Stage:
    shard_folder: Path
    folder: Path  # what counting writes
    shards: Sequence[PlacedShard]
    words: int
    resources: Resources
    spill_folder: Path | None = None
    stop: Event | None = None  # set when the load is given up

    def file(self, name: str) -> Path:
        return self.folder / f"{name}.parquet"

    def files(self, name: str) -> list[Path]:
        """Every staged file of one kind."""
        return sorted(self.folder.glob(f"{name}.*parquet"))

    def read(self, name: str) -> Relation:
        return parquet(name.partition(".")[0], self.files(name))

    def window_files(self) -> list[Path]:
        return sorted(self.folder.glob("windows.*.arrow"))

    @contextmanager
    def work(self, in_order: bool = False) -> Iterator[Work]:
        # Streams have no statistics, so joins run as written: the right side is the one held in memory.
        as_written = {"disabled_optimizers": "join_order,build_side_probe_side,join_filter_pushdown"}
        with (
            TemporaryDirectory(dir=self.spill_folder or self.folder) as spill,
            Connection(
                Path(spill),
                self.stop,
                **self.resources.duckdb_settings(self.words),
                **as_written,
                preserve_insertion_order=in_order,
            ) as connection,
        ):
            yield Work(connection)

    def save(self, name: str, tables: Sequence[pa.Table]) -> None:
        pq.write_table(
            pa.concat_tables(tables), self.file(name), use_dictionary=False, write_statistics=False
        )

    def save_column(self, name: str, table: pa.Table) -> None:
        with pa.ipc.new_file(str(self.folder / f"{name}.arrow"), table.schema) as file:
            file.write_table(table)

    def sentences(
        self, columns: Sequence[str], shards: Sequence[PlacedShard] | None = None
    ) -> pa.RecordBatchReader:
        """The new sentences as a stream, in order, with the corpus's own ids."""
        return pa.RecordBatchReader.from_batches(_schema(columns), self._new(columns, shards))

    def share(self, columns: Sequence[str], share: Share) -> pa.RecordBatchReader:
        """A share of the whole corpus: the sentences that are appended to, and the new ones."""
        new = self._new(columns, self.shards[share.number :: share.of])
        return pa.RecordBatchReader.from_batches(_schema(columns), chain(self._stored(columns, share), new))

    def documents(self) -> pa.RecordBatchReader:
        def numbered(placed: PlacedShard) -> pa.Table:
            table = self._read(placed, "documents", None)
            return table.append_column(
                "document_id", pc.add(pa.arange(0, len(table)), placed.documents_before + 1)
            )

        batches = (batch for placed in self.shards for batch in numbered(placed).to_batches())
        return pa.RecordBatchReader.from_batches(numbered(self.shards[0]).schema, batches)

    def _stored(self, columns: Sequence[str], share: Share) -> Iterator[pa.RecordBatch]:
        if self.file("stored_sentences").exists():
            with pq.ParquetFile(self.file("stored_sentences")) as stored:
                for group in range(share.number, stored.num_row_groups, share.of):
                    rows = stored.read_row_group(group, list(columns), use_threads=False)
                    yield from rows.select(columns).cast(_schema(columns)).to_batches()

    def _new(self, columns: Sequence[str], shards: Sequence[PlacedShard] | None) -> Iterator[pa.RecordBatch]:
        rest = _schema(columns).empty_table()
        for placed in self.shards if shards is None else shards:
            rest = pa.concat_tables([rest, self._renumbered(placed, columns)])
            while len(rest) >= _ROW_GROUP:
                yield from rest[:_ROW_GROUP].combine_chunks().to_batches()
                rest = rest[_ROW_GROUP:]
        yield from rest.combine_chunks().to_batches()

    def _renumbered(self, placed: PlacedShard, columns: Sequence[str]) -> pa.Table:
        table = self._read(placed, "sentences", list({"document", "word_count", *columns}))
        first_id = placed.sentences_before + 1
        sentence_ids = pa.arange(first_id, first_id + len(table))
        renumbered = {
            **dict(zip(table.column_names, table.columns, strict=True)),
            "sentence_id": sentence_ids,
            "document_id": pc.add(table["document"], pa.scalar(placed.documents_before, pa.int32())),
        }
        if "word_ids" in columns:
            word_id_of = (
                self._column("word_ids").slice(placed.entries_before, placed.shard.entries).combine_chunks()
            )
            words = word_id_of.take(self._read(placed, "words", None).column(0).combine_chunks())
            offsets = pc.cumulative_sum(
                pa.concat_arrays([pa.array([0], pa.int32()), *table["word_count"].chunks])
            )
            renumbered["word_ids"] = pa.ListArray.from_arrays(offsets, words)
        if "is_repeat" in columns:
            repeats = self._column("repeats")
            start, stop = (bisect_left(repeats, edge, key=int) for edge in (first_id, first_id + len(table)))
            renumbered["is_repeat"] = pc.is_in(sentence_ids, repeats[start:stop].combine_chunks())
        return pa.table({name: renumbered[name] for name in columns}, _schema(columns))

    def _read(self, placed: PlacedShard, kind: str, columns: list[str] | None) -> pa.Table:
        with pq.ParquetFile(placed.shard.file(self.shard_folder, kind)) as file:
            return file.read(columns, use_threads=False)

    def _column(self, name: str) -> pa.ChunkedArray:
        return pa.ipc.open_file(pa.memory_map(str(self.folder / f"{name}.arrow"))).read_all().column(0)


def _schema(columns: Sequence[str]) -> pa.Schema:
    return pa.schema((name, _TYPES[name]) for name in columns)
