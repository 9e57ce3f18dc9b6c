"""Puts tables, figures and their SQL together as HTML."""

import base64
import gzip
import json
from collections.abc import Sequence
from dataclasses import dataclass
from importlib.metadata import version
from pathlib import Path
from typing import Any

import jinja2
import vl_convert

from koousql.db.catalog import CorpusRecord
from koousql.errors import UsageError
from koousql.koou import rules
from koousql.model import PathLike
from koousql.output import figures
from koousql.output.cells import Column, display_columns
from koousql.output.figures import profiles, trigger_map
from koousql.output.figures.style import Spec, finished, records_of, words_in
from koousql.report.koou import GROUPS_SHOWN, KoouTables
from koousql.report.script import Script
from koousql.result import Result
from koousql.version import VERSION

_HERE = Path(__file__).parent
_SCRIPTS = ("figures.js", "explorer.js", "page.js")
# Behind each bar, so that a short one is as easy to click as a long one.
_CLICKABLE_ROWS = {
    "name": "rows",
    "mark": {"type": "rect", "fill": "transparent", "x": 0, "x2": "width"},
}


@dataclass
class Exhibit:
    """A table, with its figure if it has one. `name` is the key of its heading in words.toml."""

    name: str
    result: Result


class Page:
    def __init__(
        self, language: str, title: str, corpora: Sequence[CorpusRecord], settings: dict[str, list[str]]
    ) -> None:
        self._words = words_in(language, _HERE / "words.toml")
        self.language = language
        self._title = title
        self._corpora = corpora
        self._settings = settings
        self._koou: dict[str, Any] | None = None
        self._exhibits: dict[str, list[Exhibit]] = {"evaluation": [], "entities": []}
        self._classes: list[dict[str, Any]] = []
        self._figures: dict[str, Spec] = {}
        self._script = Script()

    def add_koou(self, tables: KoouTables, rules_folder: PathLike | None) -> None:
        words, figure_words = self._words, words_in(self.language)
        family_names = {
            "∅": words["unmarked"],
            "(no predicate)": words["no_predicate"],
            "(cut off)": words["cut_off"],
        }
        if self.language == "ja":
            rows = rules.read(rules.require("families.csv", rules_folder), ["family"], ["japanese"])
            family_names |= {cells["family"]: cells["japanese"] for _, cells in rows if cells["japanese"]}
        profile = profiles.profile([], figure_words)
        profile["layer"].insert(0, _CLICKABLE_ROWS)
        self._koou = {
            **{
                name: _columns(getattr(tables, name))
                for name in ("triggers", "forms", "families", "endings", "examples")
            },
            "splits": [{**vars(split), "table": _columns(split.table)} for split in tables.splits],
            "profile": finished(profile),
            "groups": finished(profiles.side_by_side([], figure_words)),
            "family_names": family_names,
            "has_several_corpora": len(self._corpora) > 1,
            "groups_shown": GROUPS_SHOWN,
            "least_share": trigger_map.LEAST_SHARE,
        }
        if tables.map:
            self._figures["map"] = finished(trigger_map.of_ties(records_of(tables.map.table), family_names))

        for name, result in (
            (words["sql_triggers"], tables.triggers),
            (words["sql_forms"], tables.forms),
            (words["profile"], tables.families),
            (words["sql_endings"], tables.endings),
            (words["map"], tables.map),
            (words["sql_examples"], tables.examples),
            *((f"{words['subcorpora']}: {', '.join(each.columns)}", each.table) for each in tables.splits),
        ):
            self._script.add(name, result)

    def add_classes(self, rows: list[dict[str, Any]], difficulty: Result, clues: Result) -> None:
        self._classes = rows
        self._script.add(self._words["classes"], difficulty)
        self._script.add(self._words["clues"], clues)

    def add(self, section: str, name: str, result: Result) -> None:
        told = [note for earlier in self._exhibits[section] for note in earlier.result.notes]
        result.notes = [note for note in result.notes if note not in told]
        self._exhibits[section].append(Exhibit(name, result))
        self._script.add(self._words[name], result)
        try:
            self._figures[name] = figures.describe(result.layout, result.table, self.language)
        except UsageError as refusal:  # the table is shown in its place
            result.notes.append(f"No figure: {str(refusal).splitlines()[0]}")

    def html(self) -> str:
        data = {"koou": self._koou, "figures": self._figures, "words": self._words}
        packed = gzip.compress(
            json.dumps(data, ensure_ascii=False, separators=(",", ":")).encode(), 5, mtime=0
        )
        jinja = jinja2.Environment(
            autoescape=True, undefined=jinja2.StrictUndefined, trim_blocks=True, lstrip_blocks=True
        )
        return jinja.from_string(_asset("page.html")).render(
            **self._exhibits,
            language=self.language,
            title=self._title,
            words=self._words,
            corpora=self._corpora,
            corpus_columns=self._corpus_columns(),
            settings=self._settings,
            versions={"version": VERSION, "duckdb": version("duckdb")},
            classes=self._classes,
            sql=self._script.parts,
            has_koou=self._koou is not None,
            figures=self._figures,
            display_columns=display_columns,
            packed=base64.b64encode(packed).decode(),
            style=_asset("page.css"),
            vega=vl_convert.javascript_bundle("window.vegaEmbed = vegaEmbed;"),
            script="\n".join(map(_asset, _SCRIPTS)),
        )

    def _corpus_columns(self) -> list[Column]:
        words, corpora = self._words, self._corpora
        sizes = (
            Column(words[size], [f"{getattr(each, size):,}" for each in corpora], is_numeric=True)
            for size in ("documents", "sentences", "words")
        )
        switches = [
            " · ".join(name for name, value in each.settings.items() if value is True) or words["defaults"]
            for each in corpora
        ]
        return [
            Column(words["corpus"], [each.corpus for each in corpora], False),
            *sizes,
            Column(
                words["dictionary"],
                [f"{each.dictionary} {each.dictionary_version}" for each in corpora],
                False,
            ),
            Column(words["load_settings"], switches, False),
        ]


def _columns(result: Result) -> dict[str, list[Any]]:
    """Column by column, and to six decimals: both compress better."""
    return {
        name: [round(value, 6) if isinstance(value, float) else value for value in result[name]]
        for name in result.columns
    }


def _asset(name: str) -> str:
    return (_HERE / name).read_text("utf-8")
