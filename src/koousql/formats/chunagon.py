"""A 中納言 download: a search hit a row. Each hit is a document, in which only the key is a use."""

import re
from collections.abc import Iterator
from contextlib import suppress

from koousql.files.sheets import WORKBOOK_SUFFIXES, NoHeaderError, read_sheet
from koousql.files.source import Sample, Source
from koousql.model import CUT_OFF_KEY, KEY, Document, Mention, Sentence
from koousql.text.punctuation import CLOSERS, STOPS
from koousql.text.splitting import split

SUFFIXES = (".txt", ".csv", ".tsv", ".xlsx")

_HEADINGS = {"前文脈": (), "キー": (), "後文脈": ()}
_IDENTITY = ("サンプル ID", "サンプルID", "講演 ID", "講演ID", "会話ID", "開始位置", "連番")
# The download's settings choose the separators. The corpora's own punctuation is full-width, but for
# that between Latin letters or digits. Round brackets mark the words that met a condition, and square ones hold tags.
_MARKUP = re.compile(r"\[[^\[\]]*+\]|[|()]|(?<![A-Za-z0-9])[/,]|[/,](?![A-Za-z0-9])")
_SENTENCE_SEPARATOR = re.compile("[#;]")
_KEY_PLACE = "\uffff"


def recognises(sample: Sample) -> bool:
    if sample.source.suffix in WORKBOOK_SUFFIXES and not sample.source.options.text_column:
        with suppress(NoHeaderError):
            return bool(read_sheet(sample.source, _HEADINGS, list(_HEADINGS)))
    return sample.has_header(*_HEADINGS)


def read(source: Source) -> Iterator[Document]:
    seen = set()
    for line, cells in read_sheet(source, _HEADINGS, list(_HEADINGS)).rows:
        before, key, after = (_MARKUP.sub("", cells.pop(name)).replace(_KEY_PLACE, "") for name in _HEADINGS)
        if not (key := _SENTENCE_SEPARATOR.sub("", key).strip()):
            raise source.error(line, "the hit has no キー.", "Restore it, or delete the row.")
        identity = [cells[name] for name in _IDENTITY if cells.get(name)]
        name = ":".join(identity) if len(identity) > 1 else f"{source.name}:{line}"
        if (name, key) in seen:
            source.notes["hits listed twice and read once"] += 1
            continue
        seen.add((name, key))
        yield Document(name, list(_sentences(before, key, after)), cells)


def _sentences(before: str, key: str, after: str) -> Iterator[Sentence]:
    texts = split(_SENTENCE_SEPARATOR.sub("\n", f"{before}{_KEY_PLACE}{after}"))
    for number, text in enumerate(texts, 1):
        if (start := text.find(_KEY_PLACE)) < 0:
            yield Sentence(text)
            continue
        is_whole = (
            number < len(texts)
            or text.rstrip(CLOSERS).endswith(tuple(STOPS))
            or _SENTENCE_SEPARATOR.match(after[-1:])
        )
        mention = Mention(start, start + len(key), KEY if is_whole else CUT_OFF_KEY)
        yield Sentence(text.replace(_KEY_PLACE, key), mentions=[mention])
