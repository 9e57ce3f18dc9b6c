"""The page's entity part: classes from hard to easy with their reasons and clues, indices and correlations."""

import copy
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any

from koousql.database import Database
from koousql.db.catalog import CorpusRecord
from koousql.entities.clues import clues
from koousql.entities.corpora import classes_by_corpus
from koousql.entities.correlation import correlation
from koousql.entities.forecast import difficulty
from koousql.entities.indices import indices
from koousql.entities.predictions import Predictions, name_systems
from koousql.model import PathLike, Paths
from koousql.report.page import Page

_CLUE_KINDS = ("character", "word", "before", "after")
_CLUES_SHOWN = 4


def add_entities(
    page: Page,
    db: Database,
    corpora: Sequence[CorpusRecord],
    train: str | None,
    scores: Paths | None,
    predictions: Predictions | None,
    **options: Any,
) -> None:
    classes = classes_by_corpus(db)
    if not (train or scores or predictions or any(each.corpus in classes for each in corpora)):
        return
    db = copy.copy(db)
    db.chosen = [each for each in db.chosen if each.corpus in classes] or db.chosen
    ranked = difficulty(db, train=train, language=page.language)
    telling = clues(db, kinds=_CLUE_KINDS, top=_CLUES_SHOWN)
    rows = {
        (row["corpus"], row["class"]): {**row, "clues": {kind: [] for kind in _CLUE_KINDS}} for row in ranked
    }
    for clue in telling:
        rows[clue["corpus"], clue["class"]]["clues"][clue["kind"]].append(clue)
    page.add_classes([row for row in rows.values() if row["class"] != "ALL"], ranked, telling)
    page.add("entities", "indices", indices(db, train=train))
    if predictions and not isinstance(predictions, Mapping):
        predictions = _without_paths(name_systems(predictions))
    for view in ("points", "sweep", "coefficients") if scores or predictions else ():
        page.add(
            "entities",
            view,
            correlation(db, scores, predictions=predictions, train=train, view=view, **options),
        )


def _without_paths(systems: Mapping[str, PathLike]) -> dict[str, PathLike]:
    """Systems whose files have one name are numbered, since a query would name them by their paths."""
    return {
        name if Path(name).name == name else f"{Path(name).name} ({number})": path
        for number, (name, path) in enumerate(systems.items(), 1)
    }
