"""Ending profiles as bars, groups side by side, and the map of triggers."""

from koousql.errors import UsageError
from koousql.output.cells import as_text
from koousql.output.figures.style import (
    BLUE,
    FONT_SIZE,
    GREY,
    INK,
    PALE_BLUE,
    Records,
    Spec,
    Words,
    label_axis,
    number,
    panels,
    require_at_most,
    split,
    text_width,
)

LEAST_MAPPED_SHARE = 0.05
_NO_ENDING = ("∅", "(cut off)")
_FEWER = "Name fewer triggers, or lower --top."


def profiles(records: Records, words: Words) -> Spec:
    """A panel for each trigger of `query endings`."""
    require_at_most(400, len(records), "bars", _FEWER)
    columns = list(records[0])
    groups = columns[1 : columns.index("rank")]
    by_family = "endings" in columns
    drawn = []
    for trigger, rows in split(records, "trigger").items():
        bars = [
            {
                **{name: row[name] for name in ("family", "uses", "share", "share_low", "share_high")},
                "label": row["family"]
                if by_family or row["ending"] == row["family"]
                else f"{row['ending']} ({row['family']})",
                "group": _group_name(row, groups),
            }
            for row in rows
        ]
        drawn.append({"title": trigger, **(side_by_side if groups else profile)(bars, words)})
    return panels(drawn, columns=1 if groups else 2)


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
            "width": 140,
            "height": {"step": 20},
            "encoding": {"y": label_axis("group", (bar["group"] for bar in bars))},
            "layer": _share_layers(caption, None, ticks=2),
        },
    }


def _share_layers(caption: str, title: str | None, ticks: int) -> list[Spec]:
    share = number("share", title, scale={"domain": [0, 1]}, axis={"format": "%", "tickCount": ticks})
    is_unmarked = f"indexof({list(_NO_ENDING)}, datum.family) >= 0"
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


def map_of_wide_table(records: Records, words: Words) -> Spec:
    """The map for `query endings --wide`, without its totals."""
    rows = [record for record in records if "TOTAL" not in record.values()]
    require_at_most(120, len(rows), "triggers", "Name the triggers to map.")
    columns = list(records[0])[1:-1]
    families = [name for name in columns if isinstance(records[0][name], int | float)]
    groups = [name for name in columns if name not in families]
    ties = [
        {
            "trigger": f"{row['trigger']} {_group_name(row, groups)}".strip(),
            "family": family,
            "share": row[family] if isinstance(row[family], float) else row[family] / row["total"],
        }
        for row in rows
        for family in families
    ]
    if not mapped(ties):
        raise UsageError("none of these triggers takes an ending, so there is nothing to map.")
    return trigger_map(ties, {})


def mapped(ties: Records) -> Records:
    return [tie for tie in ties if tie["share"] >= LEAST_MAPPED_SHARE and tie["family"] not in _NO_ENDING]


def trigger_map(ties: Records, family_names: Words) -> Spec:
    """Triggers tied to their families by springs, as stiff as the `share`. The layout is not random."""
    ties = mapped(ties)
    keys = dict.fromkeys((kind, tie[kind]) for kind in ("family", "trigger") for tie in ties)
    places = {key: place for place, key in enumerate(keys)}
    nodes = []
    for kind, name in keys:
        label = family_names.get(name, name) if kind == "family" else name
        nodes.append(
            {kind: name, "label": label, "is_family": kind == "family", "half": text_width(label) / 2}
        )
    links = [
        {"source": places["trigger", tie["trigger"]], "target": places["family", tie["family"]], **tie}
        for tie in ties
    ]
    forces = [
        {"force": "link", "links": "links", "distance": 50, "strength": {"expr": "0.12 + 0.7 * datum.share"}},
        {"force": "nbody", "strength": {"expr": "datum.is_family ? -420 : -70"}},
        {"force": "collide", "radius": {"expr": "datum.half + (datum.is_family ? 16 : 7)"}, "iterations": 4},
        {"force": "x", "x": "centre", "strength": 0.05},
        {"force": "y", "y": "centre", "strength": 0.11},
    ]
    at_node = {"x": {"field": "x"}, "y": {"field": "y"}}

    def either(of_family: object, of_trigger: object) -> list[Spec]:
        return [{"test": "datum.is_family", "value": of_family}, {"value": of_trigger}]

    lines = {
        "x": {"field": "source.x"},
        "y": {"field": "source.y"},
        "x2": {"field": "target.x"},
        "y2": {"field": "target.y"},
        "stroke": {"value": PALE_BLUE},
        "strokeWidth": {"signal": "0.4 + 6 * datum.share"},
        "tooltip": {
            "signal": "datum.source.label + ' → ' + datum.target.label + format(datum.share, ' .0%')"
        },
    }
    plates = {
        "xc": {"field": "x"},
        "yc": {"field": "y"},
        "width": {"signal": "2 * datum.half + (datum.is_family ? 18 : 4)"},
        "height": either(24, 17),
        "cornerRadius": either(12, 4),
        "fill": either(BLUE, "white"),
    }
    labels = {
        **at_node,
        "text": {"field": "label"},
        "align": {"value": "center"},
        "baseline": {"value": "middle"},
        "fontSize": {"value": FONT_SIZE},
        "fontWeight": either("bold", "normal"),
        "fill": either("white", INK),
    }
    return {
        "$schema": "https://vega.github.io/schema/vega/v6.json",
        "data": [
            {"name": "links", "values": links},
            {
                "name": "nodes",
                "values": [{**node, "centre": 0} for node in nodes],
                "transform": [{"type": "force", "static": True, "iterations": 400, "forces": forces}],
            },
            # Read after the nodes, by when the simulation has put them in place of the links' numbers.
            {
                "name": "lines",
                "source": ["nodes", "links"],
                "transform": [{"type": "filter", "expr": "datum.share"}],
            },
        ],
        "marks": [
            {"type": "rule", "from": {"data": "lines"}, "encode": {"update": lines}},
            {"type": "rect", "from": {"data": "nodes"}, "encode": {"update": plates}},
            {"type": "text", "from": {"data": "nodes"}, "encode": {"update": labels}},
        ],
    }


def _group_name(row: dict[str, object], groups: list[str]) -> str:
    """A bare true or false would not say what it answers."""
    return ", ".join(
        f"{'' if row[name] else 'not '}{name}" if isinstance(row[name], bool) else as_text(row[name]) or "–"
        for name in groups
    )
