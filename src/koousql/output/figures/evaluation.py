"""The measures against a gold table: precision curves and the agreement matrix."""

from koousql.output.figures.style import (
    BLUE,
    INK,
    SERIES,
    Records,
    Spec,
    Words,
    label_axis,
    number,
    panels,
    require_at_most,
    series,
    split,
)

_MOST_TRIGGERS = 11


def precision(records: Records, words: Words) -> Spec:
    """The mean, and each trigger if they are few: curves over several N, or intervals at one."""
    tops = {record["top"] for record in records}
    has_curves = len(tops - {0}) > 1
    of_trigger = split([row for row in records if len(tops) == 1 or row["top"]], "trigger")
    mean = {words["mean"]: of_trigger.pop("MEAN")}
    shown = (mean if len(of_trigger) != 1 else {}) | (of_trigger if len(of_trigger) <= _MOST_TRIGGERS else {})
    draw = _curves if has_curves else _intervals
    drawn = panels(
        [
            {"title": _title(name, rows, len(of_trigger) if name in mean else 0, words), **draw(rows, words)}
            for name, rows in shown.items()
        ],
        columns=3,
    )
    return {**drawn, "resolve": {"scale": {"y": "shared"}}} if has_curves else drawn


def _title(name: str, rows: Records, triggers: int, words: Words) -> Spec:
    size = words["n_triggers"].format(n=triggers) if triggers else words["n_gold"].format(n=rows[0]["gold"])
    return {"text": name, "subtitle": size}


def _curves(rows: Records, words: Words) -> Spec:
    measures, tops = list(split(rows, "measure")), sorted(split(rows, "top"))
    require_at_most(len(SERIES), len(measures), "curves", "Name fewer in --by.")
    return {
        "data": {"values": rows},
        "width": 280,
        "height": 220,
        "encoding": {
            "x": number(
                "top",
                words["top"],
                scale={"type": "log", "nice": False},
                axis={"grid": False, "values": tops},
            ),
            "y": number("precision", words["precision"], axis={"tickCount": 5}),
            **series("measure", measures, "color"),
        },
        "layer": [
            {"mark": {"type": "line", "strokeWidth": 1.3}},
            {
                "mark": {
                    "type": "point",
                    "filled": False,
                    "opacity": 1,
                    "size": 75,
                    "strokeWidth": 1.3,
                    "tooltip": True,
                },
                "encoding": series("measure", measures, "shape"),
            },
        ],
    }


def _intervals(rows: Records, words: Words) -> Spec:
    title = words["precision_at"].format(top=rows[0]["top"] or words["whole_ranking"])
    return {
        "data": {"values": rows},
        "width": 250,
        "encoding": {"y": {**label_axis("measure"), "title": words["measure"]}},
        "layer": [
            {
                "mark": {"type": "point", "filled": True, "opacity": 1, "color": BLUE, "size": 50},
                "encoding": {"x": number("precision", title, scale={"domain": [0, 1]})},
            },
            {
                "mark": {"type": "rule", "color": BLUE},
                "encoding": {"x": number("precision_low", title), "x2": {"field": "precision_high"}},
            },
        ],
    }


def agreement(records: Records, words: Words) -> Spec:
    """Table 4 with each ρ written in its cell, from the rows of `query agreement` or from its matrix."""
    if "measure" in records[0]:
        rho = {(row["measure"], name): row[name] for row in records for name in list(row)[1:]}
    else:
        rho = {
            (row["measure_a"], row["measure_b"]): row["rho"]
            for row in records
            if row.get("trigger", "MEAN") == "MEAN"
        }
    names = list(dict.fromkeys(name for pair in rho for name in pair))
    cells = [
        {"a": a, "b": b, "rho": 1 if a == b else rho.get((a, b), rho.get((b, a)))}
        for a in names
        for b in names
    ]
    across = {
        **label_axis("b"),
        "title": words["measure"],
        "axis": {"orient": "top", "labelAngle": 0 if max(map(len, names)) < 7 else -45},
    }
    shade = number(
        "rho",
        legend=None,
        scale={"domain": [0, 1], "range": ["white", BLUE], "interpolate": "lab", "clamp": True},
    )
    means = [row for row in records if "pairs" in row and row.get("trigger", "MEAN") == "MEAN"]
    size = words["n_pairs"].format(n=round(max(row["pairs"] or 0 for row in means))) if means else ""
    return {
        "title": {"text": words["agreement"], "subtitle": size},
        "data": {"values": [cell for cell in cells if cell["rho"] is not None]},
        "width": {"step": 38},
        "height": {"step": 32},
        "encoding": {"y": {**label_axis("a"), "title": words["measure"]}, "x": across},
        "layer": [
            {"mark": {"type": "rect", "stroke": "white"}, "encoding": {"color": shade}},
            {
                "mark": {"type": "text", "fill": {"expr": f"datum.rho > 0.72 ? 'white' : '{INK}'"}},
                "encoding": {"text": number("rho", format=".2f")},
            },
        ],
    }
