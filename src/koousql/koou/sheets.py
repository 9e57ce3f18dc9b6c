"""The sheets of a study: uses that the user has coded, and the user's own list of endings."""

import unicodedata
from collections import defaultdict
from dataclasses import dataclass, replace
from typing import Any

from koousql.database import Query
from koousql.db.relations import Relation, relation, rows
from koousql.errors import UsageError
from koousql.files.sheets import fold, holds_only_figures, read_sheet
from koousql.files.source import Source
from koousql.koou.finding_again import Quoted, squeezed, use_ids
from koousql.model import counted, first_few

NO_ENDING = "∅"
# The rows of a profile that are no family of endings.
UNLINKED = (NO_ENDING, "(no predicate)", "(cut off)")
CODED_HEADINGS = {
    "id": ("用例ID", "用例番号"),
    "trigger": ("呼要素", "副詞"),
    "ending": ("応要素", "文末", "文末表現", "文末形式", "結び"),
    "family": ("分類", "系統"),
    "exclude": ("除外", "excluded"),
}
_WRITTEN_BY_US = {
    "before",
    "key",
    "after",
    "predicate",
    "predicatepos",
    "distance",
    "inquote",
    "corpus",
    "document",
    "sentencenumber",
}
_NO_ENDING_SPELLINGS = {"∅", "ø", "φ", "ϕ", "⌀", "0", "none", "無標", "ゼロ", ""}
_LINES_LISTED = 100
_KEPT = {"", "0", "false", "no", "n", "いいえ"}
_EXCLUDED = {"1", "true", "yes", "y", "x", "×", "✕", "○", "〇", "◯", "✓", "レ", "はい", "除外", "exclude"}


@dataclass
class CodedSheet:
    source: Source
    rows: list[dict[str, Any]]
    columns: list[str]  # every other column; each row's `added` has them in this order
    quoted: list[Quoted]
    has_other_links: bool  # it was filled in by koousql 0.1, which linked otherwise and gave no predicate_pos

    @property
    def triggers(self) -> list[str]:
        return list(dict.fromkeys(row["trigger"] for row in self.rows))

    def with_only(self, places: set[int]) -> CodedSheet:
        """Its own columns are emptied, but for those at these places, which count from 1."""

        def emptied(cells: list[str | None]) -> list[str | None]:
            return [cell if place in places else None for place, cell in enumerate(cells, 1)]

        return replace(self, rows=[{**row, "added": emptied(row["added"])} for row in self.rows])


def tidy_ending(text: str) -> str | None:
    """An ending as results show it; None if the cell is blank."""
    if not text:
        return None
    if fold(text) in _NO_ENDING_SPELLINGS:
        return NO_ENDING
    unlinked = (row for row in UNLINKED if fold(text).strip("()") == fold(row).strip("()"))
    return next(unlinked, "".join(text.split()).lstrip("〜～~…"))


def read_coded(source: Source) -> CodedSheet:
    sheet = read_sheet(source, CODED_HEADINGS, ["id", "trigger", "ending"])
    columns = [
        name for name in sheet.columns if name not in CODED_HEADINGS and fold(name) not in _WRITTEN_BY_US
    ]
    uses: dict[str, dict[str, Any]] = {}
    quoted = []
    for line, cells in sheet.rows:
        if not cells["id"] or not cells["trigger"]:
            if holds_only_figures(cells.values()):  # sums under the columns, with or without a label
                continue
            raise source.error(line, "the row has no id or no trigger.", "Restore them, or delete the row.")
        if not (source.encoding or "utf").lower().startswith("utf"):
            # Excel's Shift JIS has no ∅, and saves it as ?. The ending of a question is the full-width ？.
            cells.update({name: NO_ENDING for name in ("ending", "family") if cells.get(name) == "?"})
        mark = fold(cells.get("exclude", ""))
        if mark not in _KEPT | _EXCLUDED:
            raise source.error(
                line,
                f'"{cells["exclude"]}" under exclude is neither yes nor no.',
                "Write × or 1, or leave it blank.",
            )
        family = cells.get("family", "")
        row = {
            "id": unicodedata.normalize("NFKC", cells["id"]).lower(),
            "trigger": cells["trigger"],
            "ending": tidy_ending(cells["ending"]),
            "family": tidy_ending(family) if tidy_ending(family) in UNLINKED else family or None,
            "is_excluded": mark in _EXCLUDED,
            "added": [cells[name] or None for name in columns],
        }
        earlier = uses.setdefault(str(row["id"]), {**row, "line": line})
        if earlier != {**row, "line": earlier["line"]}:
            raise source.error(
                line, f"{row['id']} is coded otherwise in line {earlier['line']}.", "Keep one of them."
            )
        if earlier["line"] == line:
            quoted.append(_quoted(line, str(row["id"]), cells))
    if not any(row["ending"] for row in uses.values()):
        raise source.error(
            None, "no row has an ending.", f"Write each use's ending, or {NO_ENDING}, under `ending`."
        )
    return CodedSheet(
        source, list(uses.values()), columns, quoted, "predicatepos" not in map(fold, sheet.columns)
    )


def _quoted(line: int, id: str, cells: dict[str, str]) -> Quoted:
    own = defaultdict(str, {fold(name): text for name, text in cells.items()})
    try:
        number = int(float(own["sentencenumber"]))
    except ValueError, OverflowError:
        number = None
    texts = (squeezed(own[name]) for name in ("before", "key", "after"))
    return Quoted(line, id, own["corpus"], own["document"], number, *texts)


def _rows_with_uses(query: Query, sheet: CodedSheet, identified: Relation) -> list[dict[str, Any]]:
    """Under the ids that their uses have now. A row that counts must have one."""
    ids = use_ids(query, sheet.quoted, identified)
    lost = [row for row in sheet.rows if row["line"] not in ids and row["ending"] and not row["is_excluded"]]
    if lost:
        others = ", ".join(str(row["line"]) for row in lost[1:_LINES_LISTED])
        raise sheet.source.error(
            lost[0]["line"],
            f"{lost[0]['id']} is no use in this corpus."
            + (f" Nor are {counted(len(lost) - 1, 'other row')}: lines {others}." if others else ""),
            "Name the corpus that the sheet came from, or mark those rows under exclude."
            + (
                " If it was loaded anew, they are uses no more, or their text stands in several places."
                if ids
                else ""
            ),
        )
    return [{**row, "id": ids[row["line"]]} for row in sheet.rows if row["line"] in ids]


def as_coded(
    query: Query, sheet: CodedSheet, identified: Relation, candidates: Relation, names: list[str]
) -> Relation:
    """The sheet's uses of the named triggers, or of all, with its endings in place of the linker's."""
    texts = dict.fromkeys(("id", "ending", "family"), "text")
    found = _rows_with_uses(query, sheet, identified)
    coded = rows("coded", found, **texts, is_excluded="boolean", added="text[]").kept()
    lacking = (
        query.values(relation("checks/uncoded_names", identified=identified, names=names)) if names else []
    )
    if lacking and len(lacking) == len(names):
        raise UsageError(
            f'the sheet has no use of "{lacking[0]}".', f"Its triggers: {', '.join(sheet.triggers)}."
        )
    if lacking:
        query.notes.append(f"Not in the sheet, and left out: {first_few(lacking)}.")
    excluded = sum(row["is_excluded"] for row in sheet.rows)
    blank = sum(not row["is_excluded"] and not row["ending"] for row in sheet.rows)
    query.notes.append(
        f"{sheet.source.shown}: {counted(len(sheet.rows), 'row')}, {excluded:,} excluded, {blank:,} not coded."
    )
    # A corrected ending may be one that no use is linked to, so its family is sought among all in reach.
    known = relation("koou/sheets/known_endings", candidates=candidates)
    return relation(
        "koou/sheets/coded_uses",
        coded=coded,
        identified=identified,
        candidates=candidates,
        known_endings=known.materialized(),
        names=names,
        has_other_links=sheet.has_other_links,
    )


def read_own_endings(source: Source) -> Relation:
    """Forms and their categories. A form with no category is its own."""
    headings = {
        "form": ("ending", "形式", "表現", "応要素", "文末表現"),
        "category": ("family", "分類", "カテゴリ", "カテゴリー", "意味"),
    }
    categories: dict[str, str] = {}
    for line, cells in read_sheet(source, headings, ["form"]).rows:
        form = tidy_ending(cells["form"])
        if not form or form == NO_ENDING:
            raise source.error(line, "the row has no form.", "Write the ending as it stands in the text.")
        category = cells.get("category") or form
        if categories.setdefault(form, category) != category:
            raise source.error(
                line, f'"{form}" is already in the category "{categories[form]}".', "Keep one of them."
            )
    if not categories:
        raise source.error(None, "lists no ending.", "Write one form a row.")
    forms = [{"spelling": form, "family": category} for form, category in categories.items()]
    return rows("own_endings", forms, spelling="text", family="text")
