"""Tables with figures for each entity class, long or wide: systems' F, and index values."""

import re
import unicodedata
from collections import defaultdict
from collections.abc import Iterator
from itertools import islice
from typing import Any, NamedTuple

from koousql.errors import InputError
from koousql.files.options import ReadOptions
from koousql.files.sheets import Row, Sheet, fold, read_sheet
from koousql.files.source import Source
from koousql.model import PathLike

Record = dict[str, Any]

INDICES = (
    *("difficulty", "probe_f1", "log_examples", "opacity"),
    *("fe", "fw", "fc", "ci", "ci_cut", "ci_best", "ci_tuned"),
    *("fcw_pre", "fcw_fol", "cwi_pre", "cwi_fol", "fe_fixed", "fw_fixed", "fc_fixed"),
    *("unseen_mentions", "unseen_words", "consistency", "lookup_f1"),
)
_HEADINGS = {
    "corpus": ("task", "dataset", "コーパス", "課題"),
    "system": ("model", "run", "システム", "モデル"),
    "class": ("label", "type", "entity", "entity type", "tag", "クラス", "ラベル"),
    "f1": ("f", "f-measure", "f-score", "f1-score", "fb1", "score", "F値", "f1 (%)", "f (%)"),
    "index": ("指標",),
    "value": ("値",),
    "mentions": ("support", "gold", "count", "n", "件数"),
    **dict.fromkeys(INDICES, ()),
}
_KEYS = ("corpus", "system", "class", "mentions")
_NOT_SCORES = {"precision", "recall", "p", "r", "predicted", "correct", "f1vsmean", "適合率", "再現率"}
_REMARKS = {"reason", "note", "notes", "comment", "備考"}
_TOTALS = {
    "all",
    "macro",
    "micro",
    "microavg",
    "macroavg",
    "weightedavg",
    "overall",
    "total",
    "全表現",
    "全体",
    "合計",
}
_MEANS = {"mean", "average", "avg", "平均", "全平均"}
_BLANKS = {"", "-", "—", "–", "―", "ー", "na", "n/a", "#n/a", "nan", "null", "none"}
_NUMBER = re.compile(r"([+-]?(?:\d{1,15}(?:[.,]\d{0,30})?|\.\d{1,30})(?:e[+-]?\d{1,2})?) ?(%?)")
_MOST_CELLS = 1_000_000


class _Cell(NamedTuple):
    line: int
    corpus: str
    series: str  # the system or the index
    label: str
    text: str
    mentions: str = ""


def read_scores(source: Source) -> list[Record]:
    """Each F as a fraction. `corpus` is empty where the table names none."""
    numbers = list(_numbers(source, _score_cells(source)))
    highest: dict[str, float] = defaultdict(float)
    for cell, number, has_sign in numbers:
        if not 0 <= number <= 100:
            raise source.error(
                cell.line, f"{cell.text} is no F score.", "Give it from 0 to 1, or in percent."
            )
        if not has_sign:
            highest[cell.series] = max(highest[cell.series], number)
    in_percent = [system for system, number in highest.items() if number > 1]
    if in_percent and (in_fractions := [system for system, number in highest.items() if 0 < number <= 1]):
        raise source.error(
            None,
            f'"{in_percent[0]}" is in percent and "{in_fractions[0]}" is not.',
            "Use one scale, or write %.",
        )
    return [
        {
            "corpus": cell.corpus,
            "system": cell.series,
            "class": cell.label,
            "f1": number / (100 if has_sign or in_percent else 1),
        }
        for cell, number, has_sign in numbers
    ]


def read_indices(source: Source) -> list[Record]:
    sheet = read_sheet(source, _HEADINGS, ["class"])
    if {"index", "value"} <= set(sheet.columns):
        cells = (_cell(row, row.cells["index"], row.cells["class"], "value") for row in sheet.rows)
    else:
        rows = list(islice(sheet.rows, _MOST_CELLS + 1))
        names = [name for name in _figure_columns(sheet) if name in INDICES or _is_own_index(name, rows)]
        cells = (_cell(row, name, row.cells["class"], name) for row in rows for name in names)
    return [
        {
            "corpus": cell.corpus,
            "class": cell.label,
            "mentions": _count(source, cell),
            "index": cell.series,
            "value": number / (100 if has_sign else 1),
        }
        for cell, number, has_sign in _numbers(source, cells, may_repeat=True)
    ]


def _is_own_index(name: str, rows: list[Row]) -> bool:
    """A column of the user's own figures, not of remarks, scores or counts."""
    is_other = name == "f1" or name.endswith(("_distinct", "_total"))
    return not is_other and any(_NUMBER.fullmatch(row.cells[name]) for row in rows)


def holds_indices(scores: PathLike, encoding: str | None) -> bool:
    sheet = _score_sheet(Source.of(scores, ReadOptions(encoding=encoding)))
    return not set(sheet.columns).isdisjoint(INDICES)


def _score_sheet(source: Source) -> Sheet:
    try:
        return read_sheet(source, _HEADINGS, ["class"])
    except InputError as no_classes:
        try:
            return read_sheet(source, _HEADINGS, ["system"])
        except InputError:
            raise no_classes from None


def _score_cells(source: Source) -> Iterator[_Cell]:
    sheet = _score_sheet(source)
    names = [name for name in _figure_columns(sheet) if name not in INDICES]
    only_system = source.name.rpartition(".")[0] or source.name
    if {"class", "system"} <= set(sheet.columns) and "f1" not in names:
        raise source.error(None, "there is no column f1.", "Give that heading to the column of F scores.")
    for row in sheet.rows:
        if "class" not in sheet.columns:
            cells = [_cell(row, row.cells["system"], name, name) for name in names if name != "f1"]
        elif "f1" in names:
            cells = [_cell(row, row.cells.get("system", only_system), row.cells["class"], "f1")]
        else:
            cells = [_cell(row, name, row.cells["class"], name) for name in names]
        yield from cells


def _figure_columns(sheet: Sheet) -> list[str]:
    return [name for name in sheet.columns if name not in _KEYS and fold(name) not in _NOT_SCORES | _REMARKS]


def _cell(row: Row, series: str, label: str, column: str) -> _Cell:
    cells = row.cells
    return _Cell(row.line, cells.get("corpus", ""), series, label, cells[column], cells.get("mentions", ""))


def _numbers(
    source: Source, cells: Iterator[_Cell], may_repeat: bool = False
) -> Iterator[tuple[_Cell, float, bool]]:
    """Each class's figure and whether it has a percent sign. Totals, means and blanks are left out."""
    figures = list(islice(cells, _MOST_CELLS + 1))
    if len(figures) > _MOST_CELLS:
        raise source.error(
            None, f"has more than {_MOST_CELLS:,} figures.", "Check that it is the right table."
        )
    has_own_series = any(fold(cell.series) not in _MEANS for cell in figures)
    seen: dict[tuple[str, str, str], _Cell] = {}
    has_corpora = any(cell.corpus for cell in figures)
    for cell in figures:
        text = unicodedata.normalize("NFKC", cell.text).lower().replace("−", "-")
        if (
            text in _BLANKS
            or fold(cell.label) in _TOTALS | _MEANS
            or (has_own_series and fold(cell.series) in _MEANS)
        ):
            continue
        if not cell.label or not cell.series or (has_corpora and not cell.corpus):
            raise source.error(
                cell.line, "a name is blank.", "Repeat the class, system or corpus in every row."
            )
        if not (number := _NUMBER.fullmatch(text)):
            raise source.error(
                cell.line,
                f'"{cell.text[:40]}" for {cell.series} is no number.',
                "Mend it, or leave it blank.",
            )
        earlier = seen.setdefault((cell.corpus, cell.series, cell.label), cell)
        if earlier is cell:
            yield cell, float(number[1].replace(",", ".")), bool(number[2])
        elif not may_repeat or earlier.text != cell.text:
            raise source.error(
                cell.line,
                f"{cell.series} has a figure for {cell.label} in line {earlier.line} already.",
                "Keep one, or tell them apart in a column named system or corpus.",
            )
    if not seen:
        raise source.error(None, "has no figure for any class.", "Put a column of them beside the classes.")


def _count(source: Source, cell: _Cell) -> int | None:
    digits = re.sub(r"\.0+$|[,\s]", "", unicodedata.normalize("NFKC", cell.mentions))
    if digits.lower() in _BLANKS:
        return None
    if not digits.isdecimal() or len(digits) > 15:
        raise source.error(
            cell.line, f'"{cell.mentions[:40]}" is no count of mentions.', "Mend it, or leave it blank."
        )
    return int(digits)
