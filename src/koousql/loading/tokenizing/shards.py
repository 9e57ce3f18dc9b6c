"""A batch tokenized into a shard: Parquet files of sentences, word types and documents."""

import hashlib
import json
import zlib
from collections import Counter
from contextlib import suppress
from dataclasses import asdict, dataclass, field
from itertools import repeat
from pathlib import Path

import pyarrow as pa
import pyarrow.compute as pc
import pyarrow.parquet as pq

from koousql.loading.tokenizing import respelling
from koousql.loading.tokenizing.batches import Batch
from koousql.loading.tokenizing.dictionary import Dictionary
from koousql.loading.tokenizing.tokenizer import entry_of, tokenizer_for
from koousql.model import Sentence
from koousql.text import splitting
from koousql.version import VERSION

MENTIONS = pa.list_(pa.struct([("start", pa.int32()), ("stop", pa.int32()), ("label", pa.string())]))
_CUT_NOTE = f"sentences cut into pieces of at most {splitting.LONGEST_SENTENCE:,} characters"


@dataclass(frozen=True)
class Shard:
    name: str
    documents: int
    sentences: int
    words: int
    entries: int
    mentions: int
    notes: dict[str, int]

    def file(self, folder: Path, kind: str) -> Path:
        return folder / f"{self.name}.{kind}.parquet"

    def checksum(self, folder: Path) -> int:
        total = zlib.crc32(repr(self).encode())
        for kind in ("sentences", "words", "entries", "documents"):
            total = zlib.crc32(self.file(folder, kind).read_bytes(), total)
        return total


@dataclass
class _Sentences:
    """A shard's columns. Few sentences have an original or came analysed, so those are kept by row."""

    documents: list[int] = field(default_factory=list)
    texts: list[str] = field(default_factory=list)
    originals: dict[int, str] = field(default_factory=dict)
    given: dict[int, Sentence] = field(default_factory=dict)
    in_old_kana: list[int] = field(default_factory=list)
    notes: Counter[str] = field(default_factory=Counter)

    def add_raw(self, document: int, text: str, one_sentence_a_line: bool) -> None:
        sentences = splitting.split(text, one_sentence_a_line)
        if (
            splitting.clean(text) == text
            and max(map(len, sentences), default=0) <= splitting.LONGEST_SENTENCE
        ):
            self.texts += sentences
            self.documents += repeat(document, len(sentences))
            return
        for sentence in sentences:
            if len(sentence) > splitting.LONGEST_SENTENCE:
                self.notes[_CUT_NOTE] += 1
            for piece in splitting.cut_overlong(sentence):
                if (cleaned := splitting.clean(piece)).strip():
                    self._add(document, cleaned, piece)

    def add_given(self, document: int, sentence: Sentence) -> None:
        cleaned = splitting.clean_sentence(sentence)
        if cleaned.words or cleaned.text.strip():
            self.given[len(self.texts)] = cleaned
            self._add(document, cleaned.text, sentence.text)

    def _add(self, document: int, text: str, original: str) -> None:
        if text != original:
            self.originals[len(self.texts)] = original
        self.texts.append(text)
        self.documents.append(document)


def write_shard(batch: Batch, number: int, folder: Path, dictionary: Dictionary) -> Shard:
    """Shards are named for their content, so one that an interrupted load left is used again."""
    fingerprint = hashlib.sha256(f"{VERSION}{dictionary}{batch.documents}".encode() + batch.digests)
    name = f"{number}-{fingerprint.hexdigest()[:32]}"
    manifest = folder / f"{name}.json"
    with suppress(OSError, ValueError, TypeError):  # one that is absent or damaged is made again
        fields, checksum = json.loads(manifest.read_bytes())
        if (shard := Shard(**fields)).checksum(folder) == checksum:
            shard.notes["shards reused from an interrupted load"] = 1
            return shard

    sentences = _Sentences()
    for document, content, one_sentence_a_line, is_old_kana in batch.passages:
        first_row = len(sentences.texts)
        if isinstance(content, str):
            sentences.add_raw(document, content, one_sentence_a_line)
        else:
            sentences.add_given(document, content)
        if is_old_kana:
            sentences.in_old_kana += range(first_row, len(sentences.texts))
    word_ids, entries = _analyse(sentences, dictionary)
    mentions = {
        row: [mention._asdict() for mention in given.mentions] for row, given in sentences.given.items()
    }
    rows = len(sentences.texts)
    source_ids, names, metadata, kana = zip(*batch.documents, strict=True) if batch.documents else [()] * 4
    if "old" in kana:
        sentences.notes["documents in old kana"] = kana.count("old")
    tables = {
        "sentences": {
            "document": pa.array(sentences.documents, pa.int32()),
            "text": pa.array(sentences.texts, pa.string()),
            "original": _sparse(sentences.originals, rows, pa.string()),
            "word_count": pc.list_value_length(word_ids),
            "mentions": _sparse(mentions, rows, MENTIONS),
        },
        # A flat column is written and read several times as fast as a column of lists.
        "words": {"entry": word_ids.values},
        "entries": {
            "entry_id": pa.arange(number << 32, (number << 32) + len(entries)),
            "entry": entries,
        },
        "documents": {
            "source_id": pa.array(source_ids, pa.int32()),
            "document": pa.array(names, pa.string()),
            "metadata": pa.array(metadata, pa.string()),
            "kana": pa.array(kana, pa.string()),
        },
    }
    mention_count = sum(map(len, mentions.values()))
    shard = Shard(
        name, len(names), rows, len(word_ids.values), len(entries), mention_count, dict(sentences.notes)
    )
    for kind, columns in tables.items():
        path = shard.file(folder, kind)
        schema = pa.schema(pa.field(name, each.type, each.null_count > 0) for name, each in columns.items())
        pq.write_table(
            pa.table(columns, schema), path, compression="none", use_dictionary=False, write_statistics=False
        )
    manifest.write_text(json.dumps([asdict(shard), shard.checksum(folder)]))
    return shard


def _analyse(sentences: _Sentences, dictionary: Dictionary) -> tuple[pa.ListArray, pa.StringArray]:
    analysed = [given.words for given in sentences.given.values() if given.words is not None]
    if len(analysed) < len(sentences.texts):
        # Only a given sentence can hold a line feed. MeCab skips a space alike.
        texts = [text.replace("\n", " ") for text in sentences.texts] if sentences.given else sentences.texts
        return respelling.analyse(tokenizer_for(dictionary), texts, sentences.in_old_kana)
    ids: dict[tuple[object, ...], int] = {}
    word_ids = [[ids.setdefault(word, len(ids)) for word in words] for words in analysed]
    return pa.array(word_ids, pa.list_(pa.int32())), pa.array(map(entry_of, ids), pa.string())


def _sparse(
    values: dict[int, str] | dict[int, list[dict[str, object]]], rows: int, type: pa.DataType
) -> pa.Array:
    return pa.array(map(values.get, range(rows)), type) if values else pa.nulls(rows, type)
