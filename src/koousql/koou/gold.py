"""Gold tables: pairs judged correct or wrong, lists of correct pairs, and filled samples."""

import re
from collections.abc import Iterable, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass
from typing import NamedTuple

from koousql.files.sheets import NoHeaderError, Row, Sheet, fold, read_sheet
from koousql.files.source import Source
from koousql.koou.patterns import syntax
from koousql.koou.sheets import CODED_HEADINGS, NO_ENDING, UNLINKED, read_coded, tidy_ending

GOLD_HEADINGS = {
    "trigger": (*CODED_HEADINGS["trigger"], "陳述副詞", "adverb"),
    "response": ("応要素", "呼応表現"),
    "ending": tuple(heading for heading in CODED_HEADINGS["ending"] if heading != "応要素"),
    "label": ("判定", "正誤", "正解", "評価", "ラベル", "correct", "judgement", "judgment"),
    "judge": ("判定者", "評価者", "作業者", "annotator", "rater"),
    "examples": ("例文", "用例"),
    "id": CODED_HEADINGS["id"],
    "exclude": CODED_HEADINGS["exclude"],
}
_CORRECT = "○ 〇 ◯ ◎ ⭕ ✓ ✔ o 1 yes y true t ok correct 正 正解 はい まる マル 真"
_WRONG = "× ✕ ✖ ✗ ✘ ╳ ☓ ❌ x 0 no n false f ng wrong incorrect 誤 誤り 不正解 いいえ ばつ バツ 偽"
_LABELS = dict.fromkeys(_CORRECT.split(), True) | dict.fromkeys(_WRONG.split(), False)
_NO_RESPONSE = (*UNLINKED, "?")  # Excel's Shift JIS saves ∅ as ?
_LONGEST_TEXT = 100
_PLACEHOLDERS = "〜～~…"


class GoldRow(NamedTuple):
    line: int
    trigger: str
    response: str
    is_correct: bool | None  # None until it is judged
    judge: str  # blank if the table names none
    added: Mapping[str, str]  # the user's own columns


@dataclass
class GoldTable:
    source: Source
    rows: list[GoldRow]
    columns: list[str]  # the user's own
    notes: list[str]


def label_of(text: str) -> bool | None:
    """None if the text is no label. Folding would drop the sign of -1, which is not 1."""
    if "-" in text or "－" in text:
        return None
    return _LABELS.get(re.sub(r"[\ufe0e\ufe0f]|(?<=^[01])[.,]0+$", "", fold(text)))


def tidy_trigger(text: str) -> str:
    name = "".join(text.replace("\ufeff", "").split()).strip(_PLACEHOLDERS)
    return syntax.tidy(text).strip(f"{_PLACEHOLDERS} ") if syntax.is_pattern(name) else name


def open_pairs(source: Source) -> Sheet | None:
    """The file's table of triggers with responses or endings; None if it has no such header."""
    for column in ("response", "ending"):
        with suppress(NoHeaderError):
            return read_sheet(source, GOLD_HEADINGS, ["trigger", column])
    return None


def is_coded(columns: Sequence[str]) -> bool:
    """Whether a row is a use of the trigger, as in the sheets of `sample` and `uses`, and not a pair."""
    if {"id", "before", "key", "after"} <= {*columns}:  # its metadata may well have a field "label"
        return True
    return "id" in columns and "label" not in columns and bool({"ending", "exclude", "key"} & {*columns})


def read_gold(source: Source) -> GoldTable:
    # Asking again for a header that is not there raises the error that describes it.
    sheet = open_pairs(source) or read_sheet(source, GOLD_HEADINGS, ["trigger", "response"])
    if is_coded(sheet.columns):
        note = f"{source.name}: in a sheet of uses, labels are not read. Mark a wrong row under exclude."
        return GoldTable(source, _sampled_pairs(source), [], [note] * ("label" in sheet.columns))
    rows = list(sheet.rows)
    column = "response" if "response" in sheet.columns else "ending"
    own = [name for name in sheet.columns if name not in ("trigger", column, "label", "judge", "examples")]
    notes = []
    for name in own:
        if name not in ("id", "exclude") and _are_labels(row.cells[name] for row in rows):
            if "label" not in sheet.columns:
                raise source.error(
                    None,
                    f'there is no column "label", but "{name}" seems to hold labels.',
                    'Rename it "label", or remove it if every row is correct. Give each judge a file.',
                )
            notes.append(f'{source.name}: only "label" is read, not "{name}". Give each judge a file.')
    pairs = [pair for row in rows if (pair := _pair(source, row, column, own))]
    if not pairs:
        raise source.error(None, "lists no pair.", "Write a trigger and a response in each row.")
    return GoldTable(source, pairs, own, notes)


def _are_labels(cells: Iterable[str]) -> bool:
    filled = [cell for cell in cells if cell]
    if all(cell.isdigit() for cell in filled):
        return {"0"} <= set(filled) <= {"0", "1"}  # a column of counts may well hold only 1
    return 2 * sum(label_of(cell) is not None for cell in filled) > len(filled)


def _pair(source: Source, row: Row, column: str, own: Sequence[str]) -> GoldRow | None:
    line, cells = row
    trigger, response, label = tidy_trigger(cells["trigger"]), tidy_ending(cells[column]), cells.get("label")
    if response in _NO_RESPONSE or not (response or label):
        return None
    if not trigger or not response:
        raise source.error(
            line,
            f"the row has no {'response' if trigger else 'trigger'}.",
            "Write the trigger and the response in every row, without merging cells.",
        )
    is_correct = True if label is None else label_of(label)
    if label and is_correct is None:
        raise source.error(
            line,
            f'the label "{label[:20]}" is neither correct nor wrong.',
            'Use ○ or ×, or leave it blank for "not judged".',
        )
    added = {name: cells[name] for name in own}
    return _checked(source, GoldRow(line, trigger, response, is_correct, cells.get("judge", ""), added))


def _sampled_pairs(source: Source) -> list[GoldRow]:
    pairs: dict[tuple[str, str], GoldRow] = {}
    for use in read_coded(source).rows:
        trigger, ending = tidy_trigger(use["trigger"]), use["ending"]
        if ending and ending not in _NO_RESPONSE and not use["is_excluded"]:
            pairs.setdefault(
                (trigger, ending), _checked(source, GoldRow(use["line"], trigger, ending, True, "", {}))
            )
    if not pairs:
        raise source.error(None, f"every use is {NO_ENDING}, blank or excluded.", "Write some uses' endings.")
    return list(pairs.values())


def _checked(source: Source, row: GoldRow) -> GoldRow:
    if not row.trigger or max(len(row.trigger), len(row.response)) > _LONGEST_TEXT:
        raise source.error(
            row.line,
            f"a trigger or a response must have 1 to {_LONGEST_TEXT} characters.",
            "Write only the words themselves, and check the row's double quotes.",
        )
    return row
