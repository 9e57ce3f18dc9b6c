"""A copy of the dictionary with which MeCab gives the same analysis sooner.

- An entry is left out if another of its spelling is cheaper between any two neighbours.
- Context ids are renumbered, so that the costs that are read most lie together in the cache.
- In place of its features, an entry has their address in the original, which is short to print.
"""

import mmap
import shutil
import struct
from collections.abc import Callable
from pathlib import Path
from typing import Any, NamedTuple

# The file's size in disguise, five fields that stay, the sizes of the three sections, and the encoding.
_HEADER = struct.Struct("<I20sIII36s")
SIZE_MASK = 0xEF718F77
_ENTRY = [("ids", "<u2", 2), ("pos", "<u2"), ("cost", "<i2"), ("features", "<u4"), ("unused", "<u4")]
# MeCab's time goes to the spellings with many entries, and comparing the others gains nothing.
_FEWEST_RIVALS = 4

Array = Any  # numpy's, which only the process that makes the copy imports


class _Lexicon(NamedTuple):
    trie: Array  # a leaf is ~(first entry << 8 | entries)
    entries: Array
    features: bytes | memoryview


def write_tuned(original: Path, copy: Path) -> None:
    """For a dictionary with as many left ids as right ones."""
    import numpy as np

    copy.mkdir()
    for name in ("dicrc", "char.bin"):
        shutil.copyfile(original / name, copy / name)
    matrix = np.asarray(np.memmap(original / "matrix.bin", "<i2", "r"))
    costs = matrix[2:].reshape(matrix[:2])  # by a word's left id, and the right id of the one before

    words, unknown = _read(original / "sys.dic"), _read(original / "unk.dic")
    leaves = np.flatnonzero(words.trie[:, 0] < 0)
    leaves = leaves[np.argsort(~words.trie[leaves, 0])]
    rivals = ~words.trie[leaves, 0] & 255
    starts = np.cumsum(rivals) - rivals
    can_win = _can_win(words.entries, starts, rivals, costs)
    kept = np.add.reduceat(can_win, starts)
    words.trie[leaves, 0] = ~((np.cumsum(kept) - kept) << 8 | kept)
    entries = words.entries[can_win]

    addresses = np.frombuffer(entries["features"].astype(">u4").tobytes().hex().encode(), "S8")
    entries["features"] = 9 * np.arange(len(entries))
    features = addresses.astype("S9").tobytes()

    # The commonest words are the kana that spell many. Id 0 is a sentence's edge, and stays.
    weights = np.bincount(entries["ids"][:, 0], np.repeat(kept, kept) ** 2, len(costs))
    old_ids = np.r_[0, 1 + np.argsort(-weights[1:], kind="stable")]
    for name, lexicon in (("sys.dic", _Lexicon(words.trie, entries, features)), ("unk.dic", unknown)):
        lexicon.entries["ids"] = np.argsort(old_ids)[lexicon.entries["ids"]]
        _write(lexicon, original / name, copy / name)
    with (copy / "matrix.bin").open("wb", buffering=1 << 22) as file:
        file.write(matrix[:2].tobytes())
        file.writelines(costs[old_id].take(old_ids) for old_id in old_ids)


def features_reader(original: Path) -> Callable[[str], str]:
    """From what the copy prints for an entry to its features."""
    data = _mapped(original / "sys.dic")
    _, _, trie_size, entries_size, _, _ = _HEADER.unpack_from(data)

    def features_at(address: str) -> str:
        start = _HEADER.size + trie_size + entries_size + int(address, 16)
        return data[start : data.find(b"\0", start)].decode()

    return features_at


def _can_win(entries: Array, starts: Array, rivals: Array, costs: Array) -> Array:
    """Ties stay, so MeCab breaks them as before."""
    import numpy as np

    ids, own_costs = entries["ids"], entries["cost"].astype(int)
    pairs = []
    for count in np.unique(rivals[rivals >= _FEWEST_RIVALS]):
        groups = starts[rivals == count, None] + np.arange(count)
        group, first, second = np.nonzero(own_costs[groups][:, :, None] > own_costs[groups][:, None, :])
        pairs.append([groups[group, first], groups[group, second]])
    dearer, cheaper = np.concatenate(pairs, axis=1)

    # The dearer loses if even its best neighbours cannot make up the difference. A few clear most pairs.
    for step in (500, 50, 1):
        gains = np.zeros(len(dearer), int)
        for side, table in enumerate((costs[:, ::step], costs[::step].T)):
            id_pairs, places = np.unique(
                ids[cheaper, side].astype(int) << 16 | ids[dearer, side], return_inverse=True
            )
            most = [
                np.subtract(table[some >> 16], table[some & 0xFFFF], dtype="i4").max(axis=1)
                for some in np.array_split(id_pairs, 50)
            ]
            gains += np.concatenate(most)[places]
        loses = gains < own_costs[dearer] - own_costs[cheaper]
        dearer, cheaper = dearer[loses], cheaper[loses]
    return ~np.isin(np.arange(len(entries)), dearer)


def _mapped(path: Path) -> mmap.mmap:
    with path.open("rb") as file:
        return mmap.mmap(file.fileno(), 0, access=mmap.ACCESS_READ)


def _read(path: Path) -> _Lexicon:
    import numpy as np

    data = memoryview(_mapped(path))
    _, _, trie_size, entries_size, _, _ = _HEADER.unpack_from(data)
    sections = data[_HEADER.size :]
    return _Lexicon(
        np.frombuffer(sections[:trie_size], "<i4").reshape(-1, 2).copy(),
        np.frombuffer(sections[trie_size : trie_size + entries_size], _ENTRY).copy(),
        sections[trie_size + entries_size :],
    )


def _write(lexicon: _Lexicon, original: Path, path: Path) -> None:
    _, fixed, _, _, _, encoding = _HEADER.unpack_from(_mapped(original))
    sizes = lexicon.trie.nbytes, lexicon.entries.nbytes, len(lexicon.features)
    with path.open("wb") as file:
        file.write(_HEADER.pack((_HEADER.size + sum(sizes)) ^ SIZE_MASK, fixed, *sizes, encoding))
        file.writelines([lexicon.trie, lexicon.entries.tobytes(), lexicon.features])
