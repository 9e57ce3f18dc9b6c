"""The file of --labels: it names integer tags, and merges or drops classes."""

import json
from collections.abc import Iterator, Mapping
from functools import lru_cache
from itertools import islice
from pathlib import Path

from koousql.files.sheets import read_sheet
from koousql.files.source import Source
from koousql.model import PathLike

_HEADINGS = {
    "label": ("tag", "id", "from", "old", "ラベル", "タグ", "変換前"),
    "class": ("name", "to", "new", "クラス", "変換後"),
}
_MOST_LABELS = 10_000


def labels_in(path: PathLike | None) -> Mapping[str, str]:
    """What each label becomes; an empty name drops it. Read once for all the files of a load."""
    if path is None:
        return {}
    file = Path(path).expanduser()
    status = file.stat() if file.exists() else None
    return _read_labels(str(path), status and (status.st_ino, status.st_mtime_ns, status.st_size))


@lru_cache(maxsize=1)
def _read_labels(path: str, _version: object) -> Mapping[str, str]:
    source = Source.of(path)
    labels: dict[str, str] = {}
    for line, label, name in _json_entries(source) if source.suffix == ".json" else _entries(source):
        if not label:
            raise source.error(line, f'"{name}" has no label beside it.', "Fill it in, or remove the row.")
        if labels.setdefault(label, name) != name:
            raise source.error(line, f'"{label}" becomes both "{labels[label]}" and "{name}".', "Keep one.")
        if len(labels) > _MOST_LABELS:
            raise source.error(line, f"there are more than {_MOST_LABELS:,} labels.", "Check the file.")
    return labels


def _entries(source: Source) -> Iterator[tuple[int | None, str, str]]:
    if source.suffix == ".txt":
        names = [(line, text.strip()) for line, text in islice(source.lines(), _MOST_LABELS + 1)]
        names = [(line, name) for line, name in names if name]
        if not any(separator in name for _, name in names for separator in ",;\t "):
            yield from ((line, str(number), name) for number, (line, name) in enumerate(names))
            return
    for line, cells in read_sheet(source, _HEADINGS, list(_HEADINGS)).rows:
        yield line, cells["label"], cells["class"]


def _json_entries(source: Source) -> Iterator[tuple[int | None, str, str]]:
    remedy = 'Give a list of tags, an object such as {"1": "B-PER"}, or a model\'s config.json.'
    try:
        labels = json.loads("".join(source.blocks()))
    except (ValueError, RecursionError) as error:
        raise source.error(getattr(error, "lineno", None), "the JSON is broken.", remedy) from None
    if isinstance(labels, dict):
        labels = labels.get("id2label", labels.get("names", labels))
    if not isinstance(labels, dict | list):
        raise source.error(None, "holds no labels.", remedy)
    for label, name in labels.items() if isinstance(labels, dict) else enumerate(labels):
        if type(name) is int:  # label2id
            label, name = name, label
        if not isinstance(name, str | None):
            raise source.error(None, f'the label "{label}" has no name.', remedy)
        yield None, str(label), name or ""
