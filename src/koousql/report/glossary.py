"""The one name and the definition of each index and measure, and tables that are headed by those names."""

import tomllib
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import pyarrow as pa

from koousql.output.cells import Column, display_columns
from koousql.output.figures.style import LANGUAGES, Words

Table = list[Column]

_TOTALS = ("ALL", "MACRO", "MEAN")


@dataclass(frozen=True)
class Term:
    name: str
    means: str
    higher: str | None  # what a higher value is: harder, easier, better or stronger
    is_trained: bool  # it comes from the training set


class Glossary:
    def __init__(self, language: str, words: Words) -> None:
        place = LANGUAGES.index(language)
        entries = tomllib.loads(Path(__file__).with_name("glossary.toml").read_text("utf-8"))
        self.terms = {
            key: Term(
                each.get("name", [key, key])[place],
                each["means"][place],
                each.get("higher"),
                "trained" in each,
            )
            for key, each in entries.items()
        }
        self.names = {key: term.name for key, term in self.terms.items()}
        self._words = words

    def defining(self, keys: Iterable[str]) -> list[Term]:
        wanted = set(keys)
        return [term for key, term in self.terms.items() if key in wanted]

    def heading(self, column: str) -> str:
        return self.names.get(column) or self._words.get(f"column_{column}", column)

    def total(self, name: str) -> str:
        """A class, system or trigger keeps its name; a row of totals is translated."""
        return self._words[f"total_{name.lower()}"] if name in _TOTALS else name

    def table(self, rows: Iterable[Mapping[str, Any]], *columns: str) -> Table:
        """These columns. One with an interval shows it in the same cell."""
        if not (records := list(rows)):
            return []
        shown = {column.name: column for column in display_columns(pa.Table.from_pylist(records))}
        table = []
        for name in columns:
            cells = [
                f"{row[name]:,}" if isinstance(row[name], int) else self.total(cell)
                for row, cell in zip(records, shown[name].cells, strict=True)
            ]
            if f"{name}_low" in shown:
                ends = zip(cells, shown[f"{name}_low"].cells, shown[f"{name}_high"].cells, strict=True)
                cells = [f"{cell} [{low}, {high}]" if low else cell for cell, low, high in ends]
            table.append(Column(self.heading(name), cells, shown[name].is_numeric))
        return table
