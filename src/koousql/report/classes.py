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
from koousql.output.figures import entities as figures
from koousql.output.figures.style import Records, Spec, Words
from koousql.report.page import Page
from koousql.report.systems import add_given_scores, add_systems
from koousql.result import Result

_CLUE_KINDS = ("character", "word", "before", "after")
_CLUES_SHOWN = 4
_CLUES_TRIED = 200  # the best may all be seen once
_SIGNS = {"harder": "−", "easier": "+"}


def add_entities(
    page: Page,
    db: Database,
    corpora: Sequence[CorpusRecord],
    train: str | None,
    scores: Paths | None,
    predictions: Predictions | None,
    min_mentions: int,
    **reading: Any,
) -> None:
    classes = classes_by_corpus(db)
    if not (train or scores or predictions or any(each.corpus in classes for each in corpora)):
        return
    db = copy.copy(db)
    db.chosen = [each for each in corpora if each.corpus in classes] or db.chosen
    _add_classes(page, db, train)
    counted = indices(db, train=train)
    defined = [name for name in counted.columns if name in page.glossary.terms]
    shown = page.glossary.table(counted, "class", *_corpus_column(counted), "mentions", *defined)
    page.add("indices", "indices", counted, figures.indices, shown)
    defined.append("difficulty")

    if predictions and not isinstance(predictions, Mapping):
        predictions = _without_paths(name_systems(predictions))
    if scores or predictions:
        points, sweep, coefficients = (
            correlation(
                db,
                scores,
                predictions=predictions,
                train=train,
                view=view,
                min_mentions=min_mentions,
                **reading,
            )
            for view in ("points", "sweep", "coefficients")
        )
        defined += (
            add_systems(page, db, predictions, **reading) if predictions else add_given_scores(page, points)
        )
        _add_coefficients(page, coefficients)
        page.add("indices", "points", points, figures.points)
        shown = page.glossary.table(sweep, "threshold", *_corpus_column(sweep), "r")
        page.add("indices", "sweep", sweep, figures.sweep, shown)
        defined += [*coefficients["index"], "r", "rho"]
    page.parts["terms"]["entities"] = page.glossary.defining(defined)


def _add_classes(page: Page, db: Database, train: str | None) -> None:
    ranked = difficulty(db, train=train, language=page.language)
    telling = clues(db, kinds=_CLUE_KINDS, top=_CLUES_TRIED)
    rows = {
        (row["corpus"], row["class"]): {**row, "clues": {kind: [] for kind in _CLUE_KINDS}} for row in ranked
    }
    for clue in telling:
        kept = rows[clue["corpus"], clue["class"]]["clues"][clue["kind"]]
        if clue["count"] > 1 and len(kept) < _CLUES_SHOWN:
            kept.append(clue)
    page.parts["classes"] = [row for row in rows.values() if row["class"] != "ALL"]
    page.add_sql(page.words["classes"], ranked)
    page.add_sql(page.words["clues"], telling)


def _add_coefficients(page: Page, result: Result) -> None:
    words, glossary = page.words, page.glossary

    def named(row: dict[str, Any]) -> dict[str, Any]:
        return {**row, "index": glossary.heading(row["index"])}

    def draw(records: Records, figure_words: Words) -> Spec:
        return figures.coefficients([named(row) for row in records if row["index"] != "others"], figure_words)

    rows, clear = [], []
    for row in result:
        if row["system"] == "MEAN":
            excludes_zero = row["r_low"] is not None and row["r_low"] * row["r_high"] > 0
            sign = _SIGNS.get(glossary.terms[row["index"]].higher or "")
            rows.append(named(row) | {"right_sign": sign, "excludes_zero": words["yes"] * excludes_zero})
            if excludes_zero:
                corpus = f"{row['corpus']}, " * len(_corpus_column(result))
                clear.append(f"{rows[-1]['index']} ({corpus}r = {row['r']:+.2f})")
    columns = ("index", *_corpus_column(result), "classes", "r", "right_sign", "excludes_zero", "rho")
    remark = words["exclude_zero"].format(indices=", ".join(clear)) if clear else words["none_excludes_zero"]
    page.add("indices", "coefficients", result, draw, glossary.table(rows, *columns), [remark])


def _corpus_column(result: Result) -> list[str]:
    return ["corpus"] if len(set(result["corpus"])) > 1 else []


def _without_paths(systems: Mapping[str, PathLike]) -> dict[str, PathLike]:
    """Systems whose files have one name are numbered, since a query would name them by their paths."""
    return {
        name if Path(name).name == name else f"{Path(name).name} ({number})": path
        for number, (name, path) in enumerate(systems.items(), 1)
    }
