"""Puts tables, figures and their SQL together as HTML."""

import base64
import gzip
import json
from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import jinja2
import vl_convert

from koousql.errors import UsageError
from koousql.output.figures.style import Records, Spec, Words, finished, records_of, words_in
from koousql.report.glossary import Glossary, Table
from koousql.report.script import Script
from koousql.result import Result

_HERE = Path(__file__).parent
# They make one module, in this order.
_SCRIPTS = "data dom keyboard fitting figures tables copying search list entry groups address page"


@dataclass
class Exhibit:
    """A figure, a table or both. `name` is the key of its heading in words.toml."""

    name: str
    table: Table
    remarks: Sequence[str]
    lacks_figure: bool


class Page:
    def __init__(self, language: str, title: str) -> None:
        self.language, self.title = language, title
        self.words = words_in(language, _HERE / "words.toml")
        self.glossary = Glossary(language, self.words)
        self.figure_words = words_in(language) | self.glossary.names
        self.figure_words |= {"r": self.words["r_axis"], "threshold": self.words["threshold_axis"]}
        self.koou: dict[str, Any] | None = None
        self.parts: dict[str, Any] = {"classes": [], "systems": [], "terms": {}}  # for the templates
        self.notes: dict[str, None] = {}  # the queries' own, which are for the author and not for readers
        self._exhibits: dict[str, list[Exhibit]] = {}
        self._figures: dict[str, Spec] = {}
        self._script = Script()

    def add_sql(self, name: str, result: Result) -> None:
        self._script.add(name, result)
        self.notes |= dict.fromkeys(result.notes)

    def add(
        self,
        section: str,
        name: str,
        result: Result,
        draw: Callable[[Records, Words], Spec] | None = None,
        table: Table | None = None,
        remarks: Sequence[str] = (),
    ) -> None:
        self.add_sql(self.words[name], result)
        if draw:
            with suppress(UsageError):  # too much or too little to draw
                self._figures[name] = finished(draw(records_of(result.table), self.figure_words))
                self._name_tooltips(self._figures[name])
        exhibit = Exhibit(name, table or [], remarks, bool(draw) and name not in self._figures)
        self._exhibits.setdefault(section, []).append(exhibit)

    def html(self) -> str:
        data = {"koou": self.koou, "figures": self._figures, "words": self.words, "title": self.title}
        text = json.dumps(data, ensure_ascii=False, separators=(",", ":"), default=str)
        jinja = jinja2.Environment(
            loader=jinja2.FileSystemLoader(_HERE),
            autoescape=True,
            undefined=jinja2.StrictUndefined,
            trim_blocks=True,
            lstrip_blocks=True,
        )
        return jinja.get_template("page.html").render(
            **self.parts,
            exhibits=self._exhibits,
            language=self.language,
            title=self.title,
            words=self.words,
            sql=self._script.parts,
            has_koou=self.koou is not None,
            figures=self._figures,
            packed=base64.b64encode(gzip.compress(text.encode(), 5, mtime=0)).decode(),
            style=_asset("page.css"),
            vega=vl_convert.javascript_bundle("window.vegaEmbed = vegaEmbed;"),
            script="\n".join(_asset(f"{name}.js") for name in _SCRIPTS.split()),
        )

    def _name_tooltips(self, spec: Spec) -> None:
        for line in spec.get("encoding", {}).get("tooltip", ()):
            line["title"] = self.glossary.heading(line["field"])
        for panel in spec.get("concat", ()):
            self._name_tooltips(panel)


def _asset(name: str) -> str:
    return (_HERE / name).read_text("utf-8")
