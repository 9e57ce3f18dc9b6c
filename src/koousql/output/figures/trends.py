"""Shares and rates along a number or a date: lines with their intervals, over each period's n."""

from datetime import date, datetime, time
from itertools import pairwise
from typing import Any

from koousql.errors import UsageError
from koousql.output.figures.profiles import NO_ENDING, ending_name, group_name, groups_in, titled
from koousql.output.figures.style import (
    BLUE,
    GREY,
    PALE_BLUE,
    Records,
    Spec,
    Words,
    label_axis,
    number,
    panels,
    require_at_most,
    series,
    split,
    text_width,
)

_HEIGHT = 220
_DASHES = [[1, 0], [7, 3], [2, 2], [9, 3, 2, 3], [4, 4]]
_MOST_SHARED = len(_DASHES)  # later colours are faint in grey
_MOST_WRITTEN = 30  # periods whose n is written out; with more, bars show it
_WIDEST = 900


def shares(records: Records, words: Words) -> Spec:
    """A line for each ending or family, from koou/profiles/over_time."""
    points = [
        {**row, "line": ending_name(row, words), "y": row["share"], "low": row["share_low"]}
        | {"high": row["share_high"], "n": row["total"]}
        for row in records
        if row["family"] != "(rest)"  # it only mirrors the other line
    ]
    # ∅ goes last, so that the families keep the strong colours.
    points.sort(key=lambda point: point["family"] in NO_ENDING)
    y = number("y", words["share_of_uses"], scale={"domain": [0, 1]}, axis={"format": "%", "tickCount": 5})
    return _panels(points, groups_in(records, "ending"), y, words)


def rates(records: Records, words: Words) -> Spec:
    """`query frequency`: lines if a group is a number or a date, and otherwise bars."""
    if records[0]["per_million"] is None:
        raise UsageError(
            "these groups have no size in words, so there is no rate to draw.", "Save the table."
        )
    points = [
        {**row, "line": "", "y": row["per_million"], "low": row["per_million_low"]}
        | {"high": row["per_million_high"], "n": row["uses"]}
        for row in records
    ]
    groups = groups_in(records, "uses")
    if _axis_of(points, groups):
        return _panels(points, groups, number("y", words["rate"], axis={"tickCount": 5}), words)
    require_at_most(400, len(points), "bars", "Name fewer triggers.")
    bars = [
        {"label": f"{row['trigger']} {group_name(row, groups, words)}".strip(), "n": f"n = {row['n']:,}"}
        | {name: row[name] for name in ("y", "low", "high")}
        for row in points
    ]
    return {
        "data": {"values": bars},
        "width": 340,
        "height": {"step": 22},
        "encoding": {"y": label_axis("label", split(bars, "label")), "x": number("y", words["rate"])},
        "layer": [
            {"mark": {"type": "bar", "color": PALE_BLUE, "height": {"band": 0.8}}},
            {"mark": "rule", "encoding": {"x": {"field": "low"}, "x2": {"field": "high"}}},
            {
                "mark": {"type": "text", "align": "left", "dx": 6},
                "encoding": {"x": {"field": "high"}, "text": {"field": "n"}},
            },
        ],
    }


def _axis_of(points: Records, groups: list[str]) -> str | None:
    def is_ordered(value: object) -> bool:
        return isinstance(value, int | float | date) and not isinstance(value, bool)

    return next((name for name in groups if any(is_ordered(point[name]) for point in points)), None)


def _panels(points: Records, groups: list[str], y: Spec, words: Words) -> Spec:
    """A panel for each trigger and each value of the other groups."""
    if not (axis := _axis_of(points, groups)):
        raise UsageError("no use has a value to draw it at.", "Run the query without -o to see the groups.")
    others = [name for name in groups if name != axis]
    placed = [
        {**point, "panel": f"{point['trigger']}  {group_name(point, others, words)}".strip()}
        for point in points
        if point[axis] is not None
    ]
    of_panel = split(placed, "panel")
    require_at_most(24, len(of_panel), "panels", "Name fewer triggers or groups.")
    require_at_most(20_000, len(placed), "points", "Group by longer periods.")
    x, width = _x(axis, sorted(split(placed, axis)))
    lines = list(split(placed, "line"))
    drawn = []
    for name, rows in of_panel.items():
        values = [
            {"x": _place(row[axis]), **{key: row[key] for key in ("line", "y", "low", "high", "n")}}
            for row in rows
        ]
        # Where they fit, a line has the same look in every panel.
        own = lines if len(lines) <= _MOST_SHARED else list(split(rows, "line"))
        drawn.append(_panel(name, values, own, x, y, width))
    separate = dict.fromkeys(("color", "shape"), "independent")
    return {**panels(drawn, columns=2 if width <= 480 else 1), "resolve": {"scale": separate}}


def _place(period: Any) -> float:
    """A date is given in milliseconds and drawn in UTC, so that no time zone moves it."""
    if not isinstance(period, date):
        return float(period)
    moment = period if isinstance(period, datetime) else datetime.combine(period, time())
    return (moment.replace(tzinfo=None) - datetime(1970, 1, 1)).total_seconds() * 1000


def _x(name: str, periods: list[Any]) -> tuple[Spec, int]:
    places = list(map(_place, periods))
    scale: Spec = {"domain": [places[0], places[-1]], "nice": False, "zero": False, "padding": 22}
    ticks: Spec = {"grid": False, "labelOverlap": "greedy", "labelSeparation": 8, "labelFlush": False}
    if len(periods) <= _MOST_WRITTEN:
        ticks["values"] = places
    if isinstance(periods[0], date):
        parts = 3 if any(each.day > 1 for each in periods) else 1 + any(each.month > 1 for each in periods)
        ticks["labelExpr"] = f"utcFormat(datum.value, '{'-'.join(['%Y', '%m', '%d'][:parts])}')"
        scale = {**scale, "type": "utc"}
        del scale["zero"]
    else:
        ticks["format"] = "~f"
    kind = "temporal" if isinstance(periods[0], date) else "quantitative"
    x = {"field": "x", "type": kind, "title": name, "scale": scale, "axis": ticks}
    return x, min(max(380, 44 * len(periods)), _WIDEST)


def _panel(name: str, values: Records, lines: list[str], x: Spec, y: Spec, width: int) -> Spec:
    sizes = [rows[0] for rows in split(values, "x").values()]
    shown = list(split(values, "line"))
    looks = series("line", lines, "color", "shape") if lines != [""] else {}
    if looks:
        legend = {"values": shown, "symbolSize": 70, "symbolOpacity": 1, "orient": "right", "columns": 1}
        looks["color"]["legend"] = looks["shape"]["legend"] = legend
        # With no scale, the dashes do not join the legend.
        looks["strokeDash"] = {"value": {"expr": f"{_DASHES}[datum.place % {len(_DASHES)}]"}}

    def layer(mark: Spec, *channels: str, **more: Spec) -> Spec:
        chosen = {channel: looks[channel] for channel in channels if looks}
        return {
            "mark": {"color": BLUE, "xOffset": {"expr": "datum.shift"}, **mark},
            "encoding": {**chosen, **more},
        }

    interval = {"y": {"field": "low"}, "y2": {"field": "high"}}
    is_dense = len(sizes) > _MOST_WRITTEN
    tooltip = {"tooltip": True, "size": 14 if is_dense else 48}
    # Side by side, a period's intervals do not hide each other.
    shifts = {
        line: (place - (len(shown) - 1) / 2) * (0 if is_dense else 4) for place, line in enumerate(shown)
    }
    chart = {
        "data": {
            "values": [
                {**each, "shift": shifts[each["line"]], "place": lines.index(each["line"])} for each in values
            ]
        },
        "width": width,
        "height": _HEIGHT,
        "encoding": {"x": x, "y": y},
        "layer": [
            layer({"type": "rule", "opacity": 0.25 if is_dense else 0.7}, "color", **interval),
            layer({"type": "line", "strokeWidth": 1.6}, "color", "strokeDash"),
            layer({"type": "point", "filled": True, "opacity": 1, **tooltip}, "color", "shape"),
        ],
    }
    title = titled(name, sum(size["n"] for size in sizes))
    return {"title": title, "vconcat": [chart, _sizes(sizes, x, width)], "spacing": 6}


def _sizes(sizes: Records, x: Spec, width: int) -> Spec:
    """Each period's n under the axis: as figures, or as bars where figures would collide."""
    places = sorted(size["x"] for size in sizes)
    first, last = x["scale"]["domain"]
    gaps = [(b - a) / (last - first) * (width - 44) for a, b in pairwise(places)]
    strip: Spec = {"data": {"values": sizes}, "width": width}
    along = {**x, "axis": None}
    if min(gaps, default=width) < max(text_width(f"{size['n']:,}") for size in sizes):
        bars = number("n", "n", axis={"tickCount": 2, "titleAngle": 0, "titleAlign": "right"})
        mark = {"type": "rule", "color": GREY, "strokeWidth": 3}
        return {**strip, "height": 44, "mark": mark, "encoding": {"x": along, "y": bars}}
    heading = {"datum": "n", "type": "nominal", "axis": {"domain": False, "ticks": False, "title": None}}
    encoding = {"x": along, "y": heading, "text": number("n", format=",")}
    return {**strip, "height": 14, "mark": "text", "encoding": encoding}
