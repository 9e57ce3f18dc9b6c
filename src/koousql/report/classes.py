"""Entity classes from hard to easy, each with its reason and clues."""

import re
from typing import Any

from koousql.output.figures.style import Words
from koousql.result import Result

CLUE_KINDS = ("character", "word", "before", "after")


def class_rows(difficulty: Result, clues: Result, words: Words, english: Words) -> list[dict[str, Any]]:
    found: dict[tuple[str, str, str], list[dict[str, Any]]] = {}
    for clue in clues:
        found.setdefault((clue["corpus"], clue["class"], clue["kind"]), []).append(clue)
    translations = {phrase: words[key] for key, phrase in english.items() if key.startswith("reason_")}
    return [
        {
            **row,
            "reason": words["and"].join(
                _translated(part, translations) for part in row["reason"].split("; ")
            ),
            "clues": {kind: found.get((row["corpus"], row["class"], kind), []) for kind in CLUE_KINDS},
        }
        for row in difficulty
        if row["class"] != "ALL"
    ]


def _translated(reason: str, translations: Words) -> str:
    """The query gives its reasons in English."""
    number = re.search(r"\d+", reason)
    phrase = translations.get(re.sub(r"\d+", "{n}", reason))
    return phrase.format(n=number and number[0]) if phrase else reason
