"""Entity classes by their indices, and the indices against systems' F (Nobata et al., Figures 1 to 6)."""

from koousql.errors import UsageError
from koousql.output.figures.style import (
    BLUE,
    GREY,
    INK,
    PALE_BLUE,
    SHAPES,
    Box,
    Records,
    Spec,
    Words,
    is_free,
    label_axis,
    number,
    panels,
    require_at_most,
    series,
    split,
    text_width,
)

_SHOWN = ("difficulty", "opacity", "fe", "fw", "fc", "ci", "cwi_pre", "cwi_fol")
_SCATTERED = ("difficulty", "fe", "fw", "fc", "ci", "cwi_fol")
_MOST_BARS = 600
_SIDE = 290
_LABEL_SIZE = 9
_OFFSETS = ((5, 0), (-5, 0), (0, -9), (0, 9), (2, -9), (2, 9), (-2, -9), (-2, 9))
_FAR_OFFSETS = tuple((dx, dy) for dy in (-19, 19, -29, 29) for dx in (8, -8))  # these get a line to the point


def indices(records: Records, words: Words) -> Spec:
    """A panel for each main index, with the classes from hard to easy."""
    rows = sorted(
        (row for row in records if row["class"] != "ALL"),
        key=lambda row: -(row.get("difficulty", row.get("opacity")) or 0),
    )
    require_at_most(_MOST_BARS, len(rows), "classes", "Merge some with `load --labels`.")
    has_several = len(split(rows, "corpus")) > 1
    bars = [
        {
            "index": words[name],
            "label": f"{row['class']} ({row['corpus']})" if has_several else row["class"],
            "value": row[name],
        }
        for name in _SHOWN
        if name in records[0]
        for row in rows
    ]
    value = number(
        "value", words["value"], scale={"domain": [0, 1]}, axis={"values": [0, 0.5, 1], "format": "~g"}
    )
    caption = {
        "type": "text",
        "align": {"expr": "datum.value > 0.7 ? 'right' : 'left'"},
        "dx": {"expr": "datum.value > 0.7 ? -3 : 3"},
    }
    return {
        "title": words["by_class"].format(mentions=sum(row["mentions"] for row in rows), classes=len(rows)),
        "data": {"values": bars},
        "facet": {"field": "index", "type": "nominal", "sort": list(split(bars, "index")), "title": None},
        "columns": len(_SHOWN),
        "resolve": {"axis": {"x": "independent"}},
        "spec": {
            "width": 110 if len(bars) > len(rows) else 300,
            "height": {"step": 18},
            "encoding": {"y": label_axis("label", split(bars, "label")), "x": value},
            "layer": [
                {"mark": {"type": "bar", "color": PALE_BLUE, "height": {"band": 0.8}}},
                {"mark": caption, "encoding": {"text": number("value", format=".2f")}},
            ],
        },
    }


def points(records: Records, words: Words) -> Spec:
    """Figures 1 to 3: each class's index over its mean F."""
    of_corpus = split([row for row in records if row["system"] == "MEAN"], "corpus")
    drawn = []
    for corpus, rows in of_corpus.items():
        of_index = split(rows, "index")
        for name in [each for each in _SCATTERED if each in of_index] or of_index:
            size = words["classes"].format(n=len(of_index[name]))
            title = {
                "text": words.get(name, name),
                "subtitle": f"{corpus}, {size}" if len(of_corpus) > 1 else size,
            }
            drawn.append({"title": title, **_scatter(of_index[name], words)})
    return panels(drawn, columns=3)


def _scatter(rows: Records, words: Words) -> Spec:
    (left, right), (low, high) = _span(rows, "f1"), _span(rows, "value")
    places = [
        ((row["f1"] - left) / (right - left) * _SIDE, (high - row["value"]) / (high - low) * _SIDE)
        for row in rows
    ]
    offsets = _label_offsets(places, [row["class"] for row in rows])
    values = [
        {"class": row["class"], "f1": row["f1"], "value": row["value"], "offset": offset}
        for row, offset in zip(rows, offsets, strict=True)
    ]
    label = {
        "type": "text",
        "fontSize": _LABEL_SIZE,
        "align": {"expr": "datum.offset[0] > 0 ? 'left' : datum.offset[0] < 0 ? 'right' : 'center'"},
        "dx": {"expr": "datum.offset[0]"},
        "dy": {"expr": "datum.offset[1]"},
    }
    return {
        "data": {"values": values},
        "width": _SIDE,
        "height": _SIDE,
        "encoding": {
            "x": number(
                "f1", words["mean_f"], scale={"domain": [left, right], "nice": False}, axis={"tickCount": 5}
            ),
            "y": number(
                "value", words["value"], scale={"domain": [low, high], "nice": False}, axis={"tickCount": 5}
            ),
            "tooltip": [
                {"field": "class"},
                number("f1", "F", format=".3f"),
                number("value", "value", format=".3f"),
            ],
        },
        "layer": [
            {
                "transform": [{"filter": f"datum.offset && abs(datum.offset[1]) > {_LABEL_SIZE}"}],
                "mark": {"type": "rule", "color": BLUE, "x2Offset": label["dx"], "y2Offset": label["dy"]},
                "encoding": {"x2": {"field": "f1"}, "y2": {"field": "value"}},
            },
            {"mark": {"type": "point", "filled": True, "opacity": 1, "color": BLUE, "size": 36}},
            {
                "transform": [{"filter": "datum.offset"}],
                "mark": label,
                "encoding": {"text": {"field": "class"}},
            },
        ],
    }


def _span(rows: Records, column: str) -> tuple[float, float]:
    least, most = min(row[column] for row in rows), max(row[column] for row in rows)
    margin = round(most - least, 9) * 0.1 or 0.05  # equal sums can differ in their last digit
    return least - margin, most + margin


def _label_offsets(places: list[tuple[float, float]], labels: list[str]) -> list[tuple[float, float] | None]:
    """For each point, the first side where its label covers nothing, or None if there is none."""
    taken: list[Box] = [(x - 3, y - 3, x + 3, y + 3) for x, y in places]
    offsets: list[tuple[float, float] | None] = []
    for (x, y), label in zip(places, labels, strict=True):
        width = text_width(label)
        for dx, dy in (*_OFFSETS, *_FAR_OFFSETS):
            left = x + dx - (0 if dx > 0 else width if dx < 0 else width / 2)
            box = (left, y + dy - _LABEL_SIZE / 2, left + width, y + dy + _LABEL_SIZE / 2)
            if is_free(box, taken, _SIDE + 12, _SIDE):
                taken.append(box)
                offsets.append((dx, dy))
                break
        else:
            offsets.append(None)
    return offsets


def sweep(records: Records, words: Words) -> Spec:
    """Figure 4: CI's correlation under each threshold, a panel for each corpus."""
    r_axis = {"scale": {"domain": [-1, 1]}, "axis": {"tickCount": 5}}
    # A log scale has no 0, so no threshold stands a little left of the least.
    zero_at = min(row["threshold"] for row in records if row["threshold"]) / 2
    ticks = {
        "values": [zero_at, *(tick for tick in (1e-4, 1e-3, 0.01, 0.1, 1) if tick > zero_at)],
        "labelExpr": f"datum.value == {zero_at} ? '0' : format(datum.value, '~g')",
    }
    threshold = number("at", words["threshold"], scale={"type": "log", "domain": [zero_at, 1]}, axis=ticks)
    best = {
        "calculate": "'r = ' + format(datum.r, '.2f') + ' (' + format(datum.threshold, '~g') + ')'",
        "as": "caption",
    }
    layers = [
        {
            "mark": {"type": "area", "color": PALE_BLUE, "opacity": 0.4},
            "encoding": {"y": number("r_low", words["r"]), "y2": {"field": "r_high"}},
        },
        {"mark": {"type": "line", "color": BLUE}},
        {
            "transform": [{"filter": "datum.is_best"}],
            "mark": {"type": "point", "filled": True, "opacity": 1, "color": INK, "size": 50},
        },
        {
            "transform": [{"filter": "datum.is_best"}, best],
            "mark": {"type": "text", "align": "left", "dx": 4, "dy": -12},
            "encoding": {"text": {"field": "caption"}},
        },
    ]
    of_corpus = split([{**row, "at": row["threshold"] or zero_at} for row in _with_r(records)], "corpus")
    encoding = {"x": threshold, "y": number("r", words["r"], **r_axis)}
    return _per_corpus(
        {
            corpus: {
                "data": {"values": rows},
                "width": 420,
                "height": 240,
                "encoding": encoding,
                "layer": layers,
            }
            for corpus, rows in of_corpus.items()
        },
        words,
    )


def coefficients(records: Records, words: Words) -> Spec:
    """Figures 5 and 6: each index's r with the mean F and its interval, and with each system."""
    drawn = {}
    for corpus, rows in split(
        _with_r([row for row in records if row["index"] != "others"]), "corpus"
    ).items():
        systems = [name for name in split(rows, "system") if name != "MEAN"]
        of_mean = [{"filter": "datum.system == 'MEAN'"}]
        r = number("r", words["r"], scale={"domain": [-1, 1]}, axis={"values": [-1, -0.5, 0, 0.5, 1]})
        interval = {"x": number("r_low", words["r"]), "x2": {"field": "r_high"}}
        layers: list[Spec] = [
            {
                "transform": of_mean,
                "mark": {"type": "rule", "color": GREY, "strokeWidth": 5},
                "encoding": interval,
            },
            {
                "transform": of_mean,
                "mark": {"type": "tick", "color": INK, "thickness": 3, "size": 18, "opacity": 1},
            },
        ]
        if systems:
            marks = series("system", systems, "color", "shape") if len(systems) <= len(SHAPES) else {}
            for channel in marks.values():
                channel["legend"] = {"orient": "bottom", "columns": 2}
            point = {"type": "point", "color": BLUE, "size": 34, "strokeWidth": 1.2, "opacity": 1}
            layers.insert(
                1, {"transform": [{"filter": "datum.system != 'MEAN'"}], "mark": point, "encoding": marks}
            )
        tooltip = [{"field": "system"}, number("r", "r", format=".2f"), {"field": "classes"}]
        drawn[corpus] = {
            "data": {"values": rows},
            "width": 420,
            "height": {"step": 24},
            "encoding": {"y": {**label_axis("index"), "axis": {"grid": True}}, "x": r, "tooltip": tooltip},
            "layer": layers,
        }
    return _per_corpus(drawn, words)


def _with_r(records: Records) -> Records:
    if rows := [row for row in records if row["r"] is not None]:
        return rows
    raise UsageError("there is no r to draw.", "It needs three classes that differ.")


def _per_corpus(specs: dict[str, Spec], words: Words) -> Spec:
    for corpus, spec in specs.items():
        size = words["classes"].format(n=max(row["classes"] for row in spec["data"]["values"]))
        spec["title"] = {"text": corpus, "subtitle": size} if len(specs) > 1 else size
    if len(specs) == 1:
        return next(iter(specs.values()))
    titled = panels(list(specs.values()), columns=2)
    return {**titled, "resolve": {"scale": {"color": "independent", "shape": "independent"}}}
