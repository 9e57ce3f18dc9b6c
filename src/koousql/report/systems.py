"""How each system did: its scores by class, its kinds of error and its confusions, with examples."""

from collections.abc import Iterator
from itertools import pairwise
from typing import Any

from koousql.database import Database
from koousql.entities.errors import confusion, errors
from koousql.entities.predictions import Predictions
from koousql.entities.scores import scores
from koousql.output.cells import Column, printable
from koousql.output.figures.style import (
    BLUE,
    Records,
    Spec,
    Words,
    label_axis,
    number,
    require_at_most,
    split,
)
from koousql.report.glossary import Glossary, Table
from koousql.report.page import Page
from koousql.result import Result

_SCORES = ("precision", "recall", "f1")
_EXAMPLES = 3
_CONFUSIONS = 5
_MOST_CONFUSED_CLASSES = 100
_REACH = 40  # characters on each side of an error


def add_systems(page: Page, db: Database, predictions: Predictions, **reading: Any) -> list[str]:
    """Gives the terms that need defining."""
    glossary, scored = page.glossary, scores(db, predictions, **reading)
    # The row of all classes comes first: it is what most readers came for.
    rows = sorted(scored, key=lambda row: row["class"] != "ALL")
    named = [
        {**row, "class": glossary.total(row["class"]), "system": glossary.total(row["system"])}
        for row in rows
    ]
    page.add("systems", "scores", scored, lambda _, words: _figure(named, words), _across(glossary, rows))

    totals, listed = (
        errors(db, predictions, totals=True, **reading),
        errors(db, predictions, top=0, **reading),
    )
    page.add_sql(page.words["error_kinds"], totals)
    page.add_sql(page.words["sql_errors"], listed)
    matrices: dict[str, Records] = {}
    if len(set(scored["class"])) <= _MOST_CONFUSED_CLASSES:
        page.add_sql(page.words["confusions"], confused := confusion(db, predictions, **reading))
        matrices = split(confused.to_dicts(), "system")

    of_system, mistakes = split(rows, "system"), split(listed.to_dicts(), "system")
    for system, kinds in split(totals.to_dicts(), "system").items():
        own, matrix = mistakes.get(system, []), matrices.get(system, [])
        of_kind = split(own, "kind")
        page.parts["systems"].append(
            {
                "name": system,
                "f1": of_system[system][0]["f1"],
                "scores": glossary.table(of_system[system], "class", "gold", "predicted", *_SCORES),
                "kinds": [{**row, "examples": _examples(of_kind.get(row["kind"], []))} for row in kinds],
                "matrix": _matrix(matrix, page.words),
                "confusions": list(_confusions(matrix, of_kind.get("class", []))),
            }
        )
    return list(_SCORES)


def add_given_scores(page: Page, points: Result) -> list[str]:
    """A table of scores has F alone, with no interval and no error."""
    rows = {(row["corpus"], row["class"], row["system"]): row for row in points}
    has_several = len(set(points["corpus"])) > 1
    named = [
        {**row, "class": f"{name} ({corpus})" if has_several else name}
        for (corpus, name, _), row in rows.items()
    ]
    page.add("systems", "given_scores", points, table=_across(page.glossary, named))
    return ["f1"]


def _across(glossary: Glossary, rows: Records) -> Table:
    """F, with a row for each class and a column for each system."""
    classes, (_, f1) = list(split(rows, "class")), glossary.table(rows, "class", "f1")
    cells = {(row["class"], row["system"]): cell for row, cell in zip(rows, f1.cells, strict=True)}
    return [
        Column(glossary.heading("class"), [*map(glossary.total, classes)], False),
        *(
            Column(glossary.total(system), [cells.get((name, system), "") for name in classes], True)
            for system in split(rows, "system")
        ),
    ]


def _figure(rows: Records, words: Words) -> Spec:
    require_at_most(600, len(rows), "scores", "")
    texts, figures = ("class", "system"), ("f1", "f1_low", "f1_high")
    values = [
        {key: printable(row[key]) for key in texts} | {key: row[key] for key in figures} for row in rows
    ]
    title = words["f1"]
    f1 = number("f1", title, scale={"domain": [0, 1]}, axis={"values": [0, 0.5, 1], "format": "~g"})
    interval = {"x": number("f1_low", title), "x2": {"field": "f1_high"}}
    return {
        "data": {"values": values},
        "facet": {"field": "class", "type": "nominal", "sort": list(split(values, "class")), "title": None},
        "columns": 4,
        "resolve": {"axis": {"x": "independent"}},
        "spec": {
            "width": 190,
            "height": {"step": 18},
            "encoding": {"y": label_axis("system", split(values, "system"))},
            "layer": [
                {
                    "mark": {"type": "point", "filled": True, "opacity": 1, "color": BLUE},
                    "encoding": {"x": f1},
                },
                {"mark": {"type": "rule", "color": BLUE}, "encoding": interval},
            ],
        },
    }


def _matrix(rows: Records, words: Words) -> Table:
    if not rows:
        return []
    return [
        Column(words["gold_by_predicted"], [row["gold_class"] for row in rows], False),
        *(Column(name, [f"{row[name]:,}" for row in rows], True) for name in list(rows[0])[2:]),
    ]


def _confusions(matrix: Records, mistakes: Records) -> Iterator[dict[str, Any]]:
    """The matrix's largest cells in which one class is taken for another."""
    cells = [
        (row["gold_class"], name, row[name])
        for row in matrix
        for name in list(row)[2:]
        if row[name] and row["gold_class"] not in (name, "O") and name != "O"
    ]
    for gold, predicted, times in sorted(cells, key=lambda cell: -cell[2])[:_CONFUSIONS]:
        own = [row for row in mistakes if (row["gold_class"], row["predicted_class"]) == (gold, predicted)]
        yield {"gold": gold, "predicted": predicted, "errors": times, "examples": _examples(own)}


def _examples(mistakes: Records) -> Records:
    return [{**row, "pieces": list(_pieces(row))} for row in mistakes[:_EXAMPLES]]


def _pieces(row: dict[str, Any]) -> Iterator[tuple[str, str]]:
    """The sentence around an error, each stretch with the sides whose span covers it."""
    text = row["sentence"]
    spans = {
        side: range(row[f"{side}_start"], row[f"{side}_stop"])
        for side in ("gold", "predicted")
        if row[side] is not None
    }
    edges = sorted({edge for span in spans.values() for edge in (span.start, span.stop)})
    before, after = text[: edges[0]], text[edges[-1] :]
    yield "…" * (len(before) > _REACH) + before[-_REACH:], ""
    for start, stop in pairwise(edges):
        yield text[start:stop], " ".join(side for side, span in spans.items() if start in span)
    yield after[:_REACH] + "…" * (len(after) > _REACH), ""
