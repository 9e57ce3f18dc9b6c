"""A sheet that somebody has filled in is never lost to a new file of the same name."""

import filecmp
import shutil
from itertools import count
from pathlib import Path

from koousql.errors import InputError
from koousql.files.sheets import WORKBOOK_SUFFIXES, Sheet
from koousql.files.source import Source
from koousql.koou.gold import is_coded, label_of, open_pairs, tidy_trigger
from koousql.koou.sheets import tidy_ending
from koousql.model import counted

Entry = tuple[object, str, object]  # a row's key, a column and what it says

_JUDGED = ("label", "ending", "response", "family", "分類", "系統", "exclude")
_GIVEN_OF_A_USE = {
    "id",
    "trigger",
    "before",
    "key",
    "after",
    "in_quote",
    "corpus",
    "document",
    "sentence_number",
}
# Results that name pairs, but are not sheets until somebody adds a column of labels.
_RESULTS = ({"rank"}, {"a"}, {"uses", "share"}, {"between"}, {"reason", "file", "line"}, {"counts_as"})
# A file with one of these may hold labels even if it cannot be read.
_SHEET_SUFFIXES = (".csv", ".tsv", *WORKBOOK_SUFFIXES)


def extends_sheet(target: Path, draft: Path) -> bool:
    """Whether both are sheets, as when a pool is given more rows. Only then may an input be replaced."""
    return target.suffix.lower() in _SHEET_SUFFIXES and all(_contents(each)[0] for each in (draft, target))


def protect_sheet(target: Path, draft: Path, shown: str) -> str | None:
    """Refuse a draft that lacks anything entered in `target`.

    A draft that has it all may still lack colours and comments, so the old file is copied; the note says where.
    """
    if not target.is_file() or not target.stat().st_size:
        return None
    try:
        old = open_pairs(Source(target, target.name, shown))
        if old is None or _is_result(old):
            return None
        new_columns, new_entries = _contents(draft)
        # Where the draft has no such column, even one of metadata may be the user's own coding.
        entries = _entries(old, ignored=set(new_columns) - set(_JUDGED) if is_coded(old.columns) else set())
    except InputError as error:
        if target.suffix.lower() not in _SHEET_SUFFIXES:
            return None
        problem = str(error).splitlines()[0]
        raise InputError(
            f"{shown} may hold labels, and was left untouched ({problem})",
            "Write to another file, or delete it first.",
        ) from None
    if lost := {key for key, _, _ in entries - new_entries}:
        extend = "" if is_coded(old.columns) else f" To add rows to it: query pool --gold {shown} -o {shown}"
        raise InputError(
            f"{shown} holds labels or coding that would be lost ({counted(len(lost), 'row')}), and was left untouched.",
            f"Write to another file, or delete it first.{extend}",
        )
    if not entries or filecmp.cmp(target, draft, shallow=False):
        return None
    copies = (target.with_stem(f"{target.stem}.old{number}") for number in count(1))
    copy = shutil.copy2(target, next(path for path in copies if not path.exists()))
    return f"{shown} keeps all its labels. The file as it was is {Path(copy).name}."


def _is_result(sheet: Sheet) -> bool:
    columns = set(sheet.columns)
    return not columns & {"label", "exclude"} and any(marks <= columns for marks in _RESULTS)


def _contents(path: Path) -> tuple[list[str], set[Entry]]:
    try:
        sheet = open_pairs(Source(path, path.name, path.name))
        return ([], set()) if sheet is None or _is_result(sheet) else (sheet.columns, _entries(sheet, set()))
    except InputError:
        return [], set()


def _entries(sheet: Sheet, ignored: set[str]) -> set[Entry]:
    """Every cell that a person may have filled, whether or not it can be understood."""
    column = "response" if "response" in sheet.columns else "ending"
    has_uses = is_coded(sheet.columns)
    given = _GIVEN_OF_A_USE if has_uses else {"trigger", column, "examples"}
    filled = [name for name in sheet.columns if name not in given | ignored]
    entries: set[Entry] = set()
    for _, cells in sheet.rows:
        key = cells["id"] if has_uses else (tidy_trigger(cells["trigger"]), tidy_ending(cells[column]))
        if not has_uses and "label" not in cells:
            entries.add((key, "label", True))
        for name in filled:
            if text := cells[name]:
                label = label_of(text) if name == "label" else None
                entries.add((key, name, text if label is None else label))
    return entries
