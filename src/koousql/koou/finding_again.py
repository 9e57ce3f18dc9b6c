"""Which use each row of a coded sheet is, also when the corpus has been loaded anew and ids have changed.

A row is then sought by its own text in its document, and taken only if just one place is possible.
"""

import unicodedata
from bisect import bisect_left, bisect_right
from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import accumulate
from pathlib import PureWindowsPath
from typing import Any, NamedTuple

from koousql.database import Query
from koousql.db.relations import Relation, relation, rows


class Quoted(NamedTuple):
    """What a row says of its use. Texts are `squeezed`."""

    line: int
    id: str
    corpus: str
    document: str
    sentence_number: int | None
    before: str
    key: str
    after: str

    @property
    def text(self) -> str:
        return self.before + self.key + self.after


def squeezed(text: str) -> str:
    """Without what splitting, joining lines or a spreadsheet may have changed."""
    return "".join(unicodedata.normalize("NFKC", text).split()).replace("'", "")


def use_ids(query: Query, quoted: Sequence[Quoted], identified: Relation) -> dict[int, str]:
    """The id in `identified` of each row that has a use, by the row's line."""
    given = rows(
        "given", [{"line": row.line, "given_id": row.id} for row in quoted], line="integer", given_id="text"
    )
    checked = query.records(relation("koou/sheets/checked_ids", given=given, identified=identified))
    ids = {row["line"]: row["id"] for row in checked}
    sought = [row for row in quoted if row.line not in ids and row.key and row.document]
    places = list(_places(query, sought, identified)) if sought else []
    if not places:
        return ids

    sentences = rows("placed", places, corpus_id="integer", sentence_id="bigint")
    uses = relation("koou/sheets/uses_in", identified=identified, sentences=sentences).kept()
    words = relation(
        "corpus/tokens", sentences=relation("koou/examples/own_sentences", chosen=uses).materialized()
    )
    at = {
        (use["corpus_id"], use["sentence_id"], len(squeezed(use["before"])), squeezed(use["key"])): use["id"]
        for use in query.records(relation("koou/sheets/use_texts", uses=uses, words=words))
    }
    taken = set(ids.values())
    for place in places:
        if (
            id := at.get((place["corpus_id"], place["sentence_id"], place["offset"], place["key"]))
        ) and id not in taken:
            taken.add(ids.setdefault(place["line"], id))
    return ids


def _places(query: Query, sought: Sequence[Quoted], identified: Relation) -> Iterator[dict[str, Any]]:
    """Each row's sentence, and its key's offset in the squeezed text of that."""
    by_document = defaultdict(list)
    for row in sought:
        by_document[row.corpus, row.document].append(row)
    names = sorted({PureWindowsPath(document).name for _, document in by_document})
    namesakes = defaultdict(list)
    for stored in query.records(relation("koou/sheets/named_documents", names=names, identified=identified)):
        namesakes[stored["name"]].append(stored)

    for (corpus, document), own_rows in by_document.items():
        documents = namesakes[PureWindowsPath(document).name]
        for column, value in (("corpus", corpus), ("document", document)):
            documents = [each for each in documents if each[column] == value] or documents
        sentences = [
            (each["corpus_id"], sentence["id"], squeezed(sentence["text"]))
            for each in documents
            for sentence in each["sentences"]
        ]
        starts = list(accumulate((len(text) for _, _, text in sentences), initial=0))
        text = "".join(text for _, _, text in sentences)
        for row, offset in key_offsets(text, own_rows, is_one_document=len(documents) == 1).items():
            number = bisect_right(starts, offset) - 1
            corpus_id, sentence_id, _ = sentences[number]
            yield {
                "line": row.line,
                "key": row.key,
                "corpus_id": corpus_id,
                "sentence_id": sentence_id,
                "offset": offset - starts[number],
            }


def key_offsets(text: str, quoted: Sequence[Quoted], *, is_one_document: bool) -> dict[Quoted, int]:
    """Where each row's key stands in `text`, for the rows whose place is certain.

    Sentences keep their order. So a text that the document repeats must lie between the rows before
    and after it whose texts it has only once, and k rows with k places there take them in turn.
    """
    places = {part: list(_starts(part, text)) for part in {row.text for row in quoted}}
    found = {row: places[row.text][0] + len(row.before) for row in quoted if len(places[row.text]) == 1}
    if not is_one_document:
        return found
    anchors = sorted((row.sentence_number, offset) for row, offset in found.items() if row.sentence_number)
    if [offset for _, offset in anchors] != sorted(offset for _, offset in anchors):
        return found  # the text has been rearranged
    numbers = [number for number, _ in anchors]
    twins = defaultdict(list)
    for row in quoted:
        if row.sentence_number and row not in found:
            earlier, later = (
                bisect_left(numbers, row.sentence_number),
                bisect_right(numbers, row.sentence_number),
            )
            low, high = (
                anchors[earlier - 1][1] if earlier else -1,
                anchors[later][1] if later < len(anchors) else len(text),
            )
            twins[row.text, len(row.before), low, high].append(row)
    for (own_text, key_at, low, high), alike in twins.items():
        offsets = [start + key_at for start in places[own_text] if low < start + key_at < high]
        if len(offsets) == len(alike) == len({row.sentence_number for row in alike}):
            found.update(zip(sorted(alike, key=lambda row: row.sentence_number or 0), offsets, strict=True))
    return found


def _starts(part: str, text: str) -> Iterator[int]:
    start = -1
    while (start := text.find(part, start + 1)) >= 0:
        yield start
