"""Ending profiles as bars, and groups side by side."""

import math
from typing import Any

from koousql.output.cells import as_text
from koousql.output.figures.style import (
    GREY,
    INK,
    PALE_BLUE,
    Records,
    Spec,
    Words,
    family_name,
    label_axis,
    number,
    panels,
    require_at_most,
    split,
)

NO_ENDING = ("∅", "(no predicate)", "(cut off)")
_FEWER = "Name fewer triggers, or lower --top."


def of_triggers(records: Records, words: Words) -> Spec:
    """A panel for each trigger of `query endings`."""
    require_at_most(400, len(records), "bars", _FEWER)
    groups = groups_in(records, "rank")
    by_family = "endings" in records[0]
    drawn = []
    for trigger, rows in split(records, "trigger").items():
        bars = [
            {
                **{name: row[name] for name in ("family", "uses", "share", "share_low", "share_high")},
                "label": family_name(row["family"], words) if by_family else ending_name(row, words),
                "group": f"{group_name(row, groups, words)} (n = {_total(row):,})",
            }
            for row in rows
        ]
        bars += _cut_off(bars) if groups else []
        title = titled(trigger, sum(_total(row) for row in rows if row["rank"] == 1))
        drawn.append({"title": title, **(side_by_side if groups else profile)(bars, words)})
    return panels(drawn, columns=1 if groups else 2)


def _cut_off(bars: Records) -> Records:
    """--top cuts each group's list apart from the others'. A bound stands for such a bar, since a gap means no use."""
    labels, empty = split(bars, "label"), {"share": 0, "share_low": 0, "share_high": 0}
    return [
        {**empty, "label": label, "group": group, "at_most": math.ceil(100 * own[-1]["share"])}
        for group, own in split(bars, "group").items()
        if sum(bar["uses"] for bar in own) < _total(own[0])
        for label in labels
        if label not in {bar["label"] for bar in own}
    ]


def profile(bars: Records, words: Words) -> Spec:
    """Bars with `label`, `family`, `uses`, `share` and its interval."""
    caption = "format(datum.share, '.1%') + '  (' + format(datum.uses, ',') + ')'"
    return {
        "data": {"values": bars},
        "width": 340,
        "height": {"step": 26},
        "encoding": {"y": label_axis("label", (bar["label"] for bar in bars))},
        "layer": _share_layers(caption, words["share_of_uses"], ticks=5),
    }


def side_by_side(bars: Records, words: Words) -> Spec:
    """A panel for each `label`, with a bar for each `group`. `stands_out` is the sign of a large residual."""
    caption = "format(datum.share, '.0%') + (datum.stands_out > 0 ? ' ▲' : datum.stands_out < 0 ? ' ▽' : '')"
    caption = f"datum.at_most ? '≤ ' + datum.at_most + '%' : {caption}"
    return {
        "data": {"values": bars},
        "transform": [{"window": [{"op": "row_number", "as": "place"}]}],
        "facet": {
            "field": "label",
            "type": "nominal",
            "sort": {"field": "place", "op": "min"},
            "title": None,
        },
        "columns": 3,
        "spacing": {"row": 14, "column": 18},
        "resolve": {"axis": {"x": "independent"}},
        "spec": {
            "width": 130,
            "height": {"step": 20},
            "encoding": {"y": label_axis("group", (bar["group"] for bar in bars))},
            "layer": _share_layers(caption, words["share"], ticks=2),
        },
    }


def _share_layers(caption: str, title: str | None, ticks: int) -> list[Spec]:
    share = number("share", title, scale={"domain": [0, 1]}, axis={"format": "%", "tickCount": ticks})
    is_unmarked = f"indexof({list(NO_ENDING)}, datum.family) >= 0"
    colour = {"condition": {"test": is_unmarked, "value": GREY}, "value": PALE_BLUE}
    is_long = "datum.share_low > 0.6"  # such a bar holds its caption
    beside = {"align": {"expr": f"{is_long} ? 'right' : 'left'"}, "dx": {"expr": f"{is_long} ? -6 : 6"}}
    return [
        {"mark": {"type": "bar", "height": {"band": 0.8}}, "encoding": {"x": share, "color": colour}},
        {
            "mark": {"type": "rule", "color": INK},
            "encoding": {"x": number("share_low", title), "x2": {"field": "share_high"}},
        },
        {
            "transform": [
                {"calculate": caption, "as": "caption"},
                {"calculate": f"{is_long} ? datum.share_low : datum.share_high", "as": "caption_at"},
            ],
            "mark": {"type": "text", **beside},
            "encoding": {"x": number("caption_at", title), "text": {"field": "caption"}},
        },
    ]


def _total(row: dict[str, Any]) -> int:
    return round(float(row["uses"] / row["share"]))


def titled(text: str, n: int) -> Spec:
    return {"text": text, "subtitle": f"n = {n:,}"}


def groups_in(records: Records, next_column: str) -> list[str]:
    columns = list(records[0])
    return [name for name in columns[: columns.index(next_column)] if name != "trigger"]


def ending_name(row: dict[str, Any], words: Words) -> str:
    family = family_name(row["family"], words)
    return family if row["ending"] == row["family"] else f"{row['ending']} ({family})"


def group_name(row: dict[str, object], groups: list[str], words: Words) -> str:
    """A bare true or false would not say what it answers."""

    def shown(name: str, value: object) -> str:
        if not isinstance(value, bool):
            return as_text(value) or "–"
        if name == "in_quote":
            return words["in_quote" if value else "not_in_quote"]
        return name if value else f"not {name}"

    return ", ".join(shown(name, row[name]) for name in groups)
