"""A map of triggers: each is tied to its families by springs, so those that share endings lie together."""

import cmath
from collections import Counter
from itertools import permutations

from koousql.errors import UsageError
from koousql.output.figures.profiles import NO_ENDING, group_name, titled
from koousql.output.figures.style import (
    BLUE,
    FONT_SIZE,
    INK,
    PALE_BLUE,
    SERIES,
    Records,
    Spec,
    Words,
    family_name,
    require_at_most,
    split,
    text_width,
)

LEAST_SHARE = 0.05
_FORCES = [
    {"force": "link", "links": "links", "distance": 55, "strength": {"expr": "datum.stiffness"}},
    {"force": "nbody", "strength": {"expr": "datum.is_family ? -420 : -60"}},
    {"force": "collide", "radius": {"expr": "datum.half + (datum.is_family ? 15 : 6)"}, "iterations": 4},
    {"force": "x", "x": "centre", "strength": 0.04},
    {"force": "y", "y": "centre", "strength": 0.09},
]


def of_wide_table(records: Records, words: Words) -> Spec:
    """The map for `query endings --wide`, without its totals."""
    rows = [record for record in records if "TOTAL" not in record.values()]
    require_at_most(120, len(rows), "triggers", "Name the triggers to map.")
    columns = list(records[0])[1:-1]
    families = [name for name in columns if isinstance(records[0][name], int | float)]
    groups = [name for name in columns if name not in families]
    ties = [
        {
            "trigger": f"{row['trigger']} {group_name(row, groups, words)}".strip(),
            "family": family,
            "share": row[family] if isinstance(row[family], float) else row[family] / row["total"],
        }
        for row in rows
        for family in families
    ]
    if not _drawn(ties):
        raise UsageError("none of these triggers takes an ending, so there is nothing to map.")
    title = {**titled(words["map"], sum(row["total"] for row in rows)), "frame": "bounds", "offset": 14}
    return {"title": title, **of_ties(ties, {family: family_name(family, words) for family in families})}


def of_ties(ties: Records, family_names: Words) -> Spec:
    """`ties` have a trigger, a family and a share. The same ties always give the same layout."""
    ties = _drawn(ties)
    of_trigger = split(ties, "trigger")
    leading = {name: max(rows, key=lambda tie: tie["share"]) for name, rows in of_trigger.items()}
    ring = _ring(of_trigger)
    starts = {
        ("family", name): cmath.rect(15 * len(ring), cmath.tau * n / len(ring)) for n, name in enumerate(ring)
    }
    for turn, (name, tie) in enumerate(leading.items()):
        starts["trigger", name] = starts["family", tie["family"]] + cmath.rect(20, turn)
    nodes = []
    for (kind, name), start in starts.items():
        label = family_names.get(name, name) if kind == "family" else name
        size = {"half": text_width(label) / 2, "x": start.real, "y": start.imag, "centre": 0}
        nodes.append({kind: name, "label": label, "is_family": kind == "family", **size})
    places = {key: place for place, key in enumerate(starts)}
    links = [
        {
            "source": places["trigger", tie["trigger"]],
            "target": places["family", tie["family"]],
            "share": tie["share"],
            "stiffness": 0.02 + 0.7 * (tie["share"] / leading[tie["trigger"]]["share"]) ** 2,
        }
        for tie in ties
    ]
    pointing = [
        {"events": "rect:pointerover", "update": "datum.index"},
        {"events": "rect:pointerout", "update": "-1"},
    ]
    return {
        "$schema": "https://vega.github.io/schema/vega/v6.json",
        "signals": [{"name": "pointed", "value": -1, "on": pointing}],
        "data": [
            {"name": "links", "values": links},
            {
                "name": "nodes",
                "values": nodes,
                "transform": [{"type": "force", "static": True, "iterations": 600, "forces": _FORCES}],
            },
            # Read after the nodes, by when the simulation has put them in place of the links' numbers.
            {
                "name": "lines",
                "source": ["nodes", "links"],
                "transform": [{"type": "filter", "expr": "datum.share"}],
            },
        ],
        "marks": _marks(),
    }


def _drawn(ties: Records) -> Records:
    return [tie for tie in ties if tie["share"] >= LEAST_SHARE and tie["family"] not in NO_ENDING]


def _ring(of_trigger: dict[str, Records]) -> list[str]:
    """The families, each next to the one with which it shares most triggers. From there the springs do not tangle."""
    shared = Counter(
        (a["family"], b["family"]) for ties in of_trigger.values() for a, b in permutations(ties, 2)
    )
    rest = list(dict.fromkeys(tie["family"] for ties in of_trigger.values() for tie in ties))
    ring = [rest.pop(0)]
    while rest:
        ring.append(max(rest, key=lambda family: shared[ring[-1], family]))
        rest.remove(ring[-1])
    return ring


def _marks() -> list[Spec]:
    def either(of_family: object, of_trigger: object) -> list[Spec]:
        return [{"test": "datum.is_family", "value": of_family}, {"value": of_trigger}]

    lines = {
        "x": {"field": "source.x"},
        "y": {"field": "source.y"},
        "x2": {"field": "target.x"},
        "y2": {"field": "target.y"},
        "stroke": [
            {"test": "datum.source.index == pointed || datum.target.index == pointed", "value": SERIES[1]},
            {"value": PALE_BLUE},
        ],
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
        "x": {"field": "x"},
        "y": {"field": "y"},
        "text": {"field": "label"},
        "align": {"value": "center"},
        "baseline": {"value": "middle"},
        "fontSize": {"value": FONT_SIZE},
        "fontWeight": either("bold", "normal"),
        "fill": either("white", INK),
    }
    return [
        {"type": kind, "from": {"data": data}, "encode": {"update": encoding}}
        for kind, data, encoding in (
            ("rule", "lines", lines),
            ("rect", "nodes", plates),
            ("text", "nodes", labels),
        )
    ]
