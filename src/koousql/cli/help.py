"""Help under headings, as plain text."""

import re
from collections.abc import Iterable
from typing import Any

from typer.core import TyperCommand, TyperGroup

# Commands stand under their module's heading.
MODULES = {
    "profiles": "Which endings an adverb calls for",
    "checking": "Check a writer's text",
    "examples": "Sentences to read or to code",
    "patterns": "Search by pattern",
    "measures": "Association measures",
    "evaluation": "Evaluating the measures against judged pairs",
    "entities": "Named entities",
    "report": "Ask and explore",
    "load": "Make and change corpora",
    "contents": "Look into the database",
}
USES = "Which uses"
CORPUS = "Which corpus"
OUTPUT = "Output"
READING = "Reading files"
LABELLED = "Reading files with named entities"

_ORDER = ("Arguments", "Options", *MODULES.values(), USES, CORPUS, OUTPUT, READING, LABELLED)
_PYTHON_TYPE = re.compile(r" <(?:list\[)?(\w+)\]?>")
_PLAIN_TYPES = {"int": " N", "float": " NUMBER", "path": " PATH"}


class Command(TyperCommand):
    def format_options(self, ctx: Any, formatter: Any) -> None:
        rows = []
        for each in self.get_params(ctx):
            if record := each.get_help_record(ctx):
                if each.param_type_name == "argument":
                    rows.append(("Arguments", _PYTHON_TYPE.sub("", record[0]), record[1]))
                else:
                    term = _PYTHON_TYPE.sub(
                        lambda type: _PLAIN_TYPES.get(type[1].lower(), " TEXT"), record[0]
                    )
                    rows.append((getattr(each, "rich_help_panel", None) or "Options", term, record[1]))
        _write(formatter, rows)


class Group(TyperGroup):
    def format_commands(self, ctx: Any, formatter: Any) -> None:
        commands: dict[str, Any] = dict(self.commands)
        _write(formatter, [(each.rich_help_panel, name, each.help) for name, each in commands.items()])


def _write(formatter: Any, rows: Iterable[tuple[str, str, str]]) -> None:
    sections: dict[str, list[tuple[str, str]]] = {heading: [] for heading in _ORDER}
    for heading, term, text in rows:
        sections.setdefault(heading, []).append((term, text))
    for heading, own in sections.items():
        if own:
            with formatter.section(heading):
                formatter.write_dl(own)
