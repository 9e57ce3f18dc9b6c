"""The columns of a file with a word a line: its header, its words and its tags."""

import re
from collections import Counter
from collections.abc import Mapping, Sequence
from itertools import islice
from typing import NamedTuple

from koousql.files.sheets import fold
from koousql.files.source import Source
from koousql.formats.labelling.choosing import by_name, is_predicted, option_for, refuse_passed_over, several
from koousql.formats.labelling.tags import is_chunk_tag, is_no_class, is_plainly_a_tag, parse_tag

DOCUMENT_START = "-DOCSTART-"
USUAL_CLASS = re.compile("PER(SON)?|LOC(ATION)?|ORG(ANI[SZ]ATION)?|MISC|GPE|ARTIFACT|人名|地名|組織名")

_FEWEST_LINES_TO_DOUBT = 20
_WORD_HEADINGS = {"token", "tokens", "word", "words", "form", "surface", "text", "単語", "表層形"}
_TAG_HEADING = re.compile(
    r"(?i)(?:ner?[ _-]?)?(?:tags?|labels?)|ner?|bio|gold|pred(?:icted|ictions?)?|タグ|ラベル|正解|予測"
)
_HIPE_TAGS = "NE-COARSE-LIT"
_GERMEVAL_SOURCE = re.compile(r"\[\d{4}-\d\d-\d\d\]")

Rows = Sequence[Sequence[str]]


class Columns(NamedTuple):
    width: int = 2
    word: int | None = 0  # None where a system gave its tags alone
    tag: int = 1
    header: Sequence[str] = ()
    has_prefixes: bool = False
    may_be_ragged: bool = False  # an analyser gives an unknown word fewer columns
    blank_is_outside: bool = False

    @property
    def is_hipe(self) -> bool:
        return _HIPE_TAGS in self.header


def fields_of(text: str) -> list[str]:
    text = text.rstrip(" ").removeprefix("\ufeff") or text
    return text.split("\t") if "\t" in text else list(filter(None, text.split(" ")))


def is_header(fields: Sequence[str]) -> bool:
    """By its words alone. NE and BIO could be classes."""
    return any(fold(field) in _WORD_HEADINGS for field in fields[:-1]) and any(
        field == _HIPE_TAGS or (_TAG_HEADING.fullmatch(field) and field not in ("NE", "BIO"))
        for field in fields[1:]
    )


def find_columns(source: Source, sample: Mapping[int, list[str]]) -> Columns:
    """Judged from the first lines, by their numbers."""
    lines = [row for row in sample.values() if row[0] != DOCUMENT_START]
    rows = [
        row for row in lines if not row[0].startswith("#") or any(map(is_plainly_a_tag, row[1:]))
    ] or lines
    header = rows[0] if rows and (is_header(rows[0]) or _stands_over_tags(rows[0], rows[1:])) else []
    if not (rows := [row for row in rows if row != header and not is_header(row)]):
        return Columns(header=header)
    widths = Counter(len(row) for row in rows if len(row) > 1).most_common(1) or [(1, 0)]
    columns = list(zip(*(row for row in rows if len(row) == widths[0][0]), strict=True))
    empty = [index for index, column in enumerate(columns) if not any(column)]
    tag = _named(source, columns, header) if source.options.tag_column is not None else None
    while len(columns) > 2 and not any(columns[-1]) and tag != len(columns) - 1:
        columns.pop()
    if len(columns) == 1 and not (source.options.is_prediction and _may_be_tags_alone(columns[0])):
        raise source.error(
            min(sample), "the line has one column.", "Put a tab or a space between each word and its tag."
        )
    tagged = [index for index in range(len(columns)) if _holds_tags(columns, index)]
    if tagged[:1] == [0] and len(tagged) > 1 and all(len(cell) == 1 for cell in columns[0]):
        tagged.pop(0)  # the words "I" and "O"
    is_germeval = len(columns) == 4 and any(
        row[0] == "#" and _GERMEVAL_SOURCE.search(row[2]) for row in lines if row[2:]
    )
    if tag is None:
        tag = 2 if is_germeval else _customary(source, columns, header, tagged)
        if not any(map(is_predicted, header[tag : tag + 1])):
            refuse_passed_over(source, f"column {tag + 1}", [f"column {index + 1}" for index in empty])
        if len(tagged) > 1:
            name = "".join(f" ({name})" for name in header[tag : tag + 1])
            source.notes[f"files with several columns of tags, read by column {tag + 1}{name}"] += 1
    others = [
        index for index in range(len(columns)) if index != tag and index not in tagged and any(columns[index])
    ]
    if not others and not source.options.is_prediction:
        others = [index for index in range(len(columns)) if index != tag]
    words = [index for index in others if index < len(header) and fold(header[index]) in _WORD_HEADINGS]
    words += [index for index in others if not all(map(str.isdecimal, columns[index]))]
    return Columns(
        width=len(columns),
        word=next(iter(words + others), None),
        tag=tag,
        header=header,
        has_prefixes=any(map(_has_prefix, set(columns[tag]))),
        may_be_ragged=tag == len(columns) - 1 and len(tagged) <= 1,
        blank_is_outside=source.options.is_prediction or "O" not in columns[tag],
    )


def _may_be_tags_alone(column: Sequence[str]) -> bool:
    return "O" in column or all(is_plainly_a_tag(cell) or _could_be_a_class(cell) for cell in column)


def _has_prefix(cell: str) -> bool:
    return cell != "O" and is_plainly_a_tag(cell)


def _stands_over_tags(first: Sequence[str], rest: Rows) -> bool:
    """Whether the first row holds no tag, though all under one of its cells are O or have a prefix."""
    columns = list(zip(*(row for row in rest if len(row) == len(first)), strict=True))
    return not any(is_plainly_a_tag(cell) or is_no_class(cell) for cell in first[1:] or first) and any(
        heading
        and any(map(_has_prefix, column))
        and all(is_plainly_a_tag(cell) or is_no_class(cell) for cell in column)
        for heading, column in zip(first, columns, strict=False)
    )


def _holds_tags(columns: Rows, index: int) -> bool:
    filled = [cell for cell in columns[index] if cell]
    is_last = index > 0 and index == len(columns) - 1
    tags = [cell for cell in filled if is_plainly_a_tag(cell) or (index and USUAL_CLASS.fullmatch(cell))]
    return 2 * len(tags) > len(filled) or (is_last and "O" in filled)


def _named(source: Source, columns: Rows, header: Sequence[str]) -> int:
    chosen = str(source.options.tag_column)
    names = {fold(name): index for index, name in enumerate(header[: len(columns)])}
    index = int(chosen[:9]) - 1 if chosen.isdecimal() else names.get(fold(chosen), -1)
    if not 0 <= index < len(columns):
        headings = f", or from: {', '.join(header)}" if header else ""
        raise source.error(
            None, f"there is no column {chosen}.", f"Choose from 1 to {len(columns)}{headings}."
        )
    return index


def _customary(source: Source, columns: Rows, header: Sequence[str], tagged: list[int]) -> int:
    if _HIPE_TAGS in header[: len(columns)]:
        return header.index(_HIPE_TAGS)
    last = columns[-1]
    if not tagged and len(last) >= _FEWEST_LINES_TO_DOUBT and not any(map(_could_be_a_class, last)):
        raise source.error(
            None,
            "no column holds tags such as O and B-PER.",
            f"Check the format, or give {option_for(source)}.",
        )
    names = {index: header[index] if index < len(header) else "" for index in tagged}
    chunks = [index for index in tagged if _holds_chunks(columns[index]) or "chunk" in names[index].lower()]
    left = [index for index in tagged if index not in chunks] or tagged or [len(columns) - 1]
    if len(left) > 1:
        likely = by_name(source, [names[index] for index in left])
        left = [index for index in left if names[index] in likely]
    if not source.options.is_prediction:  # a system may find nothing
        left = [index for index in left if any(map(parse_tag, filter(None, columns[index])))] or left[-1:]
    if len(left) > 1:
        shown = {index + 1: f"{index + 1} ({names[index] or _examples(columns[index])})" for index in left}
        raise several(source, None, "columns", dict(shown.items()))
    return left[0]


def _could_be_a_class(cell: str) -> bool:
    return cell.isdecimal() or not cell or bool(USUAL_CLASS.fullmatch(cell))


def _holds_chunks(column: Sequence[str]) -> bool:
    tags = set(column) - {"O"}
    return bool(tags) and all(map(is_chunk_tag, tags))


def _examples(column: Sequence[str]) -> str:
    return ", ".join(islice(dict.fromkeys(cell for cell in column if cell not in ("O", "")), 3)) or "all O"
