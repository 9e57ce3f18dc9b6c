"""Sentences that the dictionary would misread are analysed in another spelling. Their words keep their own."""

from collections.abc import Collection, Iterator, Sequence

import pyarrow as pa
import pyarrow.compute as pc

from koousql.loading.tokenizing.tokenizer import Tokenizer
from koousql.text import marks, old_kana


def analyse(
    tokenizer: Tokenizer, texts: Sequence[str], old_rows: Collection[int]
) -> tuple[pa.ListArray, pa.StringArray]:
    """As `Tokenizer.tokenize`. An entry that was respelled ends with the surface that was analysed."""
    spellings = {row: old_kana.modernized(texts[row], tokenizer.cost) for row in old_rows}
    modern = list(texts)
    for row, spelling in spellings.items():
        modern[row] = "".join(spelling)
    word_ids, entries = tokenizer.tokenize(modern)
    marked = _rows_with_odd_marks(word_ids, entries)
    if not spellings and not marked:
        return word_ids, entries

    for row in marked:
        marks.spell_plainly(texts[row], spellings.setdefault(row, list(texts[row])))
    analyses = dict(zip(spellings, word_ids.take(list(spellings)).to_pylist(), strict=True))
    if marked:
        again, more_entries = tokenizer.tokenize(["".join(spellings[row]) for row in marked])
        analyses |= {
            row: [len(entries) + id for id in ids] for row, ids in zip(marked, again.to_pylist(), strict=True)
        }
        entries = pa.concat_arrays([entries, more_entries])

    restorer = _Restorer(entries)
    restored = [list(restorer.words(texts[row], spellings[row], ids)) for row, ids in analyses.items()]
    source_of = list(range(len(texts)))
    for place, row in enumerate(analyses, len(texts)):
        source_of[row] = place
    word_ids = pa.concat_arrays([word_ids, pa.array(restored, word_ids.type)]).take(source_of)
    return _in_order_of_use(word_ids, restorer.entries())


def _rows_with_odd_marks(word_ids: pa.ListArray, entries: pa.StringArray) -> list[int]:
    """Looking among the word types costs clean text next to nothing."""
    surfaces = pc.list_element(pc.split_pattern(entries, "\0", max_splits=1), 0)
    is_odd = pc.match_substring_regex(surfaces, marks.TELLING_WORD)
    if not is_odd.true_count:
        return []
    return list(pc.list_parent_indices(word_ids).filter(is_odd.take(word_ids.values)).unique().to_pylist())


class _Restorer:
    """Gives the words of a respelled sentence the source's surfaces and gaps."""

    def __init__(self, entries: pa.StringArray) -> None:
        self._entries = entries
        self._shapes: dict[int, tuple[int, int]] = {}  # gap and length
        self._restored: dict[tuple[int, str, int], int] = {}

    def words(self, text: str, spelling: list[str], word_ids: list[int]) -> Iterator[int]:
        origins = [place for place, characters in enumerate(spelling) for _ in characters] + [len(text)]
        read = stop = 0
        for word_id in word_ids:
            gap, length = self._shapes.get(word_id) or self._shape(word_id)
            previous, start = stop, max(stop, origins[read + gap])
            read += gap + length
            stop = origins[read - 1] + 1
            while stop < len(text) and not spelling[stop]:
                stop += 1
            if stop > start:  # not the second half of what one character stands for
                key = word_id, text[start:stop], start - previous
                yield self._restored.setdefault(key, len(self._entries) + len(self._restored))

    def entries(self) -> pa.StringArray:
        analysed = self._entries.take(pa.array([word_id for word_id, _, _ in self._restored], pa.int32()))
        restored = []
        for entry, (_, surface, gap) in zip(analysed.to_pylist(), self._restored, strict=True):
            modern, *features, _ = entry.split("\0")
            restored.append("\0".join([surface, *features, str(gap), *[modern] * (modern != surface)]))
        return pa.concat_arrays([self._entries, pa.array(restored, pa.string())])

    def _shape(self, word_id: int) -> tuple[int, int]:
        surface, *_, gap = self._entries[word_id].as_py().split("\0")
        return self._shapes.setdefault(word_id, (int(gap), len(surface)))


def _in_order_of_use(word_ids: pa.ListArray, entries: pa.StringArray) -> tuple[pa.ListArray, pa.StringArray]:
    """Without the entries that are no longer used. Equal ones become one when the shards are merged."""
    used = word_ids.values.dictionary_encode()
    return pa.ListArray.from_arrays(word_ids.offsets, used.indices), entries.take(used.dictionary)
