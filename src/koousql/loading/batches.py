"""Cuts the documents of a run of files into batches, each of which becomes a shard."""

import hashlib
import json
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from typing import NamedTuple

from koousql.model import Sentence
from koousql.readers import formats
from koousql.readers.source import Source

# Shards start small, so that a small load uses every core, and grow, so that a large one has few.
_SMALLEST_SHARD = 300_000
_LARGEST_SHARD = 4_000_000
_GROWTH = 0.03
# What a document costs besides its text, in characters.
_DOCUMENT_WEIGHT = 50


class Passage(NamedTuple):
    document: int  # counts the batch's new documents from 1; 0 goes on with the last batch's last
    content: str | Sentence
    one_sentence_a_line: bool


@dataclass
class Batch:
    documents: list[tuple[int, str, str]] = field(default_factory=list)  # source id, name, metadata
    passages: list[Passage] = field(default_factory=list)
    characters: int = 0
    digests: bytearray = field(default_factory=bytearray)  # of each passage and its place


class SourceRecord(NamedTuple):
    source_id: int
    source: str
    format: str
    encoding: str | None
    digest: str  # of the text, so that it is the same however the file is encoded or compressed
    tagsets: frozenset[str | None]
    notes: dict[str, int]


class Batcher:
    def __init__(self, sources: Iterable[tuple[int, Source]], shard_characters: int | None) -> None:
        self._sources = sources
        self._fixed_size = shard_characters
        self._characters = 0
        self._finished_bytes = 0
        self._current: Source | None = None
        self.records: list[SourceRecord] = []

    @property
    def bytes_read(self) -> int:
        return self._finished_bytes + (self._current.bytes_read if self._current else 0)

    def __iter__(self) -> Iterator[Batch]:
        batch = Batch()
        for source_id, source in self._sources:
            self._current = source
            format = formats.format_of(source)
            digest = hashlib.sha256()
            tagsets = set()
            for document in formats.read(source, format):
                tagsets.add(document.tagset)
                metadata = json.dumps(dict(document.metadata), ensure_ascii=False, default=str)
                batch.documents.append((source_id, document.name, metadata))
                batch.characters += _DOCUMENT_WEIGHT
                for content in document.content:
                    text = content if isinstance(content, str) else content.text
                    passage_digest = hashlib.sha256(str(content).encode()).digest()
                    digest.update(passage_digest)
                    batch.digests += passage_digest + f"{len(batch.documents)}{format}".encode()
                    batch.passages.append(
                        Passage(len(batch.documents), content, document.one_sentence_a_line)
                    )
                    batch.characters += len(text)
                    if batch.characters >= self._shard_size():
                        self._characters += batch.characters
                        yield batch
                        batch = Batch()
            self.records.append(
                SourceRecord(
                    source_id,
                    source.shown,
                    format,
                    source.encoding,
                    digest.hexdigest(),
                    frozenset(tagsets),
                    source.notes,
                )
            )
            self._finished_bytes += source.bytes_read
            self._current = None
        if batch.characters:
            yield batch

    def _shard_size(self) -> float:
        return self._fixed_size or min(_LARGEST_SHARD, _SMALLEST_SHARD + _GROWTH * self._characters)
