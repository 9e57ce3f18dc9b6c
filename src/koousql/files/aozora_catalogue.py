"""Aozora Bunko's catalogue (list_person_all_extended), as metadata for its works."""

import re
import unicodedata
from collections import defaultdict
from collections.abc import Iterable, Mapping

from koousql.files.sheets import Row, fold

HEADINGS = ("作品ID", "作品名", "初出", "姓", "名", "役割フラグ")

_AS_THEY_ARE = ("初出", "文字遣い種別", "底本名1", "公開日")
_YEAR = re.compile(
    r"(?<![0-9])(1[0-9]{3}|20[0-9]{2})(?: ?\([^()]{0,20}\))?(?:年|[-~〜])|(明治|大正|昭和)([0-9]{1,2}|元)年"
)
_ERAS = {"明治": 1867, "大正": 1911, "昭和": 1925}
_FILE_NAME = re.compile(r"(?:^|[/\\])([0-9]+)_(?:ruby|txt)(?![a-z])")

Fields = dict[str, object]


def first_year(publications: str) -> int | None:
    """The earliest year in a note on 初出. One inside a title, in 「」, is not the work's."""
    text = re.sub("「[^「」]*」|『[^『』]*』", " ", unicodedata.normalize("NFKC", publications))
    years = (
        int(year) if year else _ERAS[era] + int(nth.replace("元", "1"))
        for year, era, nth in _YEAR.findall(text)
    )
    return min(years, default=None)


class Catalogue:
    """It has a row for each work and person."""

    def __init__(self, rows: Iterable[Row]) -> None:
        people = defaultdict(list)
        for _, cells in rows:
            people[cells["作品ID"].lstrip("0")].append(cells)
        self._works = {number: _fields(own) for number, own in people.items()}
        self._editions = defaultdict(list)
        for number, own in people.items():
            for row in own:
                self._editions[_name(row["作品名"], row.get("副題"), row["姓"] + row["名"])].append(number)

    def fields_of(self, file: str, metadata: Mapping[str, object]) -> Fields | None:
        """By the work's number in its file's name. Unzipped files lack it, and go by their title and author."""
        numbers = [*_FILE_NAME.findall(file)[-1:], str(metadata.get("作品ID", ""))]
        if work := next(
            (self._works[key] for each in numbers if (key := each.lstrip("0")) in self._works), None
        ):
            return work
        title, subtitle, author = (metadata.get(name) for name in ("title", "subtitle", "author"))
        editions = [self._works[each] for each in self._editions.get(_name(title, subtitle, author), ())]
        if not editions:
            return None
        # Nothing tells which edition it is, so only what holds for all is taken.
        return {
            name: value if all(each[name] == value for each in editions) else None
            for name, value in editions[0].items()
        }


def _fields(rows: list[dict[str, str]]) -> Fields:
    def person(role: str) -> dict[str, str]:
        return next((row for row in rows if row["役割フラグ"] == role), {})

    work, author, translator = rows[0], person("著者"), person("翻訳者")
    born = re.match("[0-9]{4}", author.get("生年月日", ""))
    return {
        "作品ID": work["作品ID"].lstrip("0"),
        "title": work["作品名"],
        "author": author.get("姓", "") + author.get("名", ""),
        "translator": translator.get("姓", "") + translator.get("名", ""),
        "year": first_year(work["初出"]),
        "birth_year": born and born[0],
        "ndc": work.get("分類番号", "").removeprefix("NDC").strip(),
        **{name: work.get(name) for name in _AS_THEY_ARE},
    }


def _name(*parts: object) -> str:
    """A file may have 龍之介 where the catalogue has 竜之介."""
    import joyokanji

    return str(joyokanji.convert(fold("".join(str(part or "") for part in parts))))
