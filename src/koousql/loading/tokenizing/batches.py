"""Cuts the documents of a run of files into batches, each of which becomes a shard."""

import hashlib
import json
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from functools import lru_cache
from itertools import chain
from typing import NamedTuple

from koousql.files.metadata import MetadataTable
from koousql.files.source import Source
from koousql.formats import registry
from koousql.loading.tokenizing.checks import InputChecks
from koousql.loading.tokenizing.preparing import prepared
from koousql.model import Document, Sentence
from koousql.text import old_kana, splitting

# Shards start small, so that a small load uses every core, and grow, so that a large one has few.
_SMALLEST_SHARD = 300_000
_LARGEST_SHARD = 4_000_000
_GROWTH = 0.03
# What a document costs besides its text, in characters.
_DOCUMENT_WEIGHT = 50
_LONGEST_PASSAGE = 1_000_000
_word_as_text = lru_cache(50_000)(repr)
_encode_json = json.JSONEncoder(ensure_ascii=False, default=str).encode


class Passage(NamedTuple):
    document: int  # counts the batch's new documents from 1; 0 goes on with the last batch's last
    content: str | Sentence
    one_sentence_a_line: bool
    is_old_kana: bool


@dataclass
class Batch:
    # Each has its source's id, its name, its metadata and its kana.
    documents: list[tuple[int, str, str, str]] = field(default_factory=list)
    passages: list[Passage] = field(default_factory=list)
    characters: int = 0
    digests: bytearray = field(default_factory=bytearray)  # of each passage and its place

    @property
    def raw_characters(self) -> int:
        contents = (passage.content for passage in self.passages)
        return sum(
            len(each) if isinstance(each, str) else 0 if each.words else len(each.text) for each in contents
        )


class SourceRecord(NamedTuple):
    source_id: int
    source: str
    format: str
    encoding: str | None
    digest: str  # of the text, so that it is the same however the file is encoded or compressed
    notes: dict[str, int]


class Batcher:
    def __init__(
        self,
        sources: Iterable[tuple[int, Source]],
        checks: InputChecks,
        metadata: MetadataTable | None,
        shard_characters: int | None,
    ) -> None:
        self._sources = sources
        self._checks = checks
        self._metadata = metadata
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
            format = registry.format_of(source)
            digest = hashlib.sha256()
            passages = 0
            for document in registry.read(source, format):
                metadata = self._metadata.join(source, document) if self._metadata else document.metadata
                is_old, contents = _told(self._contents(source, document))
                batch.documents.append(
                    (source_id, document.name, _encode_json(dict(metadata)), "old" if is_old else "new")
                )
                batch.characters += _DOCUMENT_WEIGHT + len(batch.documents[-1][2])
                for content in contents:
                    text = content if isinstance(content, str) else content.text
                    passages += 1
                    passage_digest = _digest_of(content)
                    digest.update(passage_digest)
                    batch.digests += passage_digest + f"{len(batch.documents)}{format}{is_old}".encode()
                    batch.passages.append(
                        Passage(len(batch.documents), content, document.one_sentence_a_line, is_old)
                    )
                    batch.characters += len(text)
                    if batch.characters >= self._shard_size():
                        self._characters += batch.characters
                        yield batch
                        batch = Batch()
            if passages:
                self._checks.check_digest(source, digest.hexdigest())
            self.records.append(
                SourceRecord(
                    source_id, source.shown, format, source.encoding, digest.hexdigest(), source.notes
                )
            )
            self._finished_bytes += source.bytes_read
            source.close()
            self._current = None
        if batch.characters:
            yield batch

    def _contents(self, source: Source, document: Document) -> Iterator[str | Sentence]:
        document = prepared(source, document)
        for number, content in enumerate(document.content):
            if number == 0:
                self._checks.check_tagset(source, document.tagset)
            self._checks.check_passage(source, document, content)
            if isinstance(content, str) and len(content) > _LONGEST_PASSAGE:
                yield from splitting.in_parts(content, _LONGEST_PASSAGE, document.one_sentence_a_line)
            else:
                yield content

    def _shard_size(self) -> float:
        return self._fixed_size or min(_LARGEST_SHARD, _SMALLEST_SHARD + _GROWTH * self._characters)


def _told(contents: Iterator[str | Sentence]) -> tuple[bool, Iterator[str | Sentence]]:
    """Whether a document is in old kana, and its contents still unread."""
    first, start = [], ""
    for content in contents:
        first.append(content)
        start += content if isinstance(content, str) else content.text
        if len(start) >= old_kana.CHARACTERS_TOLD_BY:
            break
    return old_kana.is_old(start), chain(first, contents)


def _digest_of(content: str | Sentence) -> bytes:
    if isinstance(content, str):
        return hashlib.sha256(content.encode()).digest()
    words = "".join(map(_word_as_text, content.words or ()))
    return hashlib.sha256(f"{content.text!r}{content.mentions}{words}".encode()).digest()
