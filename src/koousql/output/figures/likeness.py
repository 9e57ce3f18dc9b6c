"""Which triggers or groups behave alike: the dendrogram, and the biplot of a correspondence analysis."""

import cmath
from collections import Counter
from collections.abc import Iterator

from koousql.output.figures.profiles import group_name, groups_in, titled
from koousql.output.figures.style import (
    BLUE,
    FAINT,
    GREY,
    INK,
    Box,
    Records,
    Spec,
    Words,
    family_name,
    is_free,
    number,
    require_at_most,
    split,
    text_width,
)

_ROW = 17
_SIDE = 620
_LINE = 13


def dendrogram(records: Records, words: Words) -> Spec:
    """Leaves at the left with their n, and each cluster on a band with the family that leads in half its rows."""
    require_at_most(200, len(records), "leaves", "Lower --top.")
    groups = [name for name in groups_in(records, "uses") if name != "cluster"]
    leaves: Records = [
        {"y": place + 0.5, "label": _name(row, groups, words), "n": f"{row['uses']:,}"}
        for place, row in enumerate(records)
    ]
    bands: list[Spec] = []
    top = 0
    for cluster, rows in split(records, "cluster").items():
        ((family, count),) = Counter(row["family"] for row in rows).most_common(1)
        label = f"{cluster}. {family_name(family, words) if 2 * count >= len(rows) else words['mixed']}"
        bands.append({"y": top, "y2": top + len(rows), "middle": top + len(rows) / 2, "label": label})
        top += len(rows)
    n_at = -8
    label_at = n_at - max(text_width(leaf["n"]) for leaf in leaves) - 8
    band_at = label_at - max(text_width(leaf["label"]) for leaf in leaves) - 16
    left = band_at - max(text_width(band["label"]) for band in bands) - 12
    y = number("y", axis=None, scale={"domain": [0, len(leaves)], "reverse": True, "nice": False})

    def text(values: Records, field: str, x: float, at: str = "y", **style: object) -> Spec:
        mark = {"type": "text", "align": "right", "fontSize": 12, "x": x, **style}
        return {
            "data": {"values": values},
            "mark": mark,
            "encoding": {"y": {"field": at}, "text": {"field": field}},
        }

    heading = [{"y": -0.5, "n": "n"}]
    x = number("x", words["ward"], axis={"grid": False, "tickCount": 6}, scale={"domainMin": 0})
    return {
        "title": titled(words["clusters"].format(rows=_rows(records, groups, words)), _total(records)),
        "width": 380,
        "height": _ROW * len(leaves),
        "encoding": {"y": y},
        "layer": [
            {
                "data": {"values": bands[::2]},
                "mark": {"type": "rect", "color": FAINT, "x": left, "x2": 380},
                "encoding": {"y2": {"field": "y2"}},
            },
            {
                "data": {"values": list(_branches([row["joins_at"] for row in records[1:]]))},
                "mark": {"type": "rule", "color": INK, "strokeCap": "square"},
                "encoding": {"x": x, "x2": {"field": "x2"}, "y2": {"field": "y2"}},
            },
            text(leaves, "label", label_at),
            text(leaves + heading, "n", n_at, fontSize=10, fill="#555c66"),
            text(bands, "label", left + 6, "middle", align="left", fill=BLUE),
        ],
    }


def _branches(heights: list[float]) -> Iterator[dict[str, float]]:
    """The tree's segments, from the heights at which neighbouring leaves meet."""
    tips = [(0.0, place + 0.5) for place in range(len(heights) + 1)]
    gaps = list(heights)
    while gaps:
        height = gaps.pop(place := gaps.index(min(gaps)))
        upper, lower = tips[place : place + 2]
        yield from ({"x": x, "x2": height, "y": y, "y2": y} for x, y in (upper, lower))
        yield {"x": height, "x2": height, "y": upper[1], "y2": lower[1]}
        tips[place : place + 2] = [(height, (upper[1] + lower[1]) / 2)]


def biplot(records: Records, words: Words) -> Spec:
    """Both axes have one scale, so that distances can be read."""
    require_at_most(200, len(records), "points", "Lower --top.")
    groups = groups_in(records, "family")
    items = [row for row in records if row["family"] is None]
    ends = {dim: (min(values := [row[dim] for row in records]), max(values)) for dim in ("dim1", "dim2")}
    unit = (_SIDE - 220) / max(high - low for low, high in ends.values())
    domains = {dim: [low - 110 / unit, high + 110 / unit] for dim, (low, high) in ends.items()}
    width, height = ((high - low) * unit for low, high in domains.values())
    kinds = [_rows(items, groups, words), words["families"]]
    points = [
        {
            "kind": kinds[row["family"] is not None],
            "is_family": row["family"] is not None,
            # By its brackets, a family is told from a trigger in grey too.
            "label": f"[{family_name(row['family'], words)}]" if row["family"] else _name(row, groups, words),
            "x": row["dim1"],
            "y": row["dim2"],
            "n": row["uses"],
        }
        for row in sorted(records, key=lambda row: -row["uses"])
    ]
    places = [
        complex(each["x"] - domains["dim1"][0], domains["dim2"][1] - each["y"]) * unit for each in points
    ]
    labels = [each["label"] for each in points]
    for point, place, centre in zip(points, places, _centres(places, labels, width, height), strict=True):
        half = text_width(point["label"]) / 2
        offset = centre - place
        edge = complex(
            min(max(0, offset.real - half), offset.real + half),
            min(max(0, offset.imag - _LINE / 2), offset.imag + _LINE / 2),
        )
        for key, shift in (("label", offset), ("edge", edge)):
            point[f"{key}_x"], point[f"{key}_y"] = (
                point["x"] + shift.real / unit,
                point["y"] - shift.imag / unit,
            )

    def axis(channel: str, dim: str) -> Spec:
        inertia = records[0][f"{dim}_inertia"]
        title = words["dimension"].format(
            number=dim[-1], inertia=inertia, share=inertia / records[0]["total_inertia"]
        )
        grid = {"condition": {"test": "datum.value == 0", "value": GREY}, "value": "transparent"}
        return number(
            channel,
            title,
            scale={"domain": domains[dim], "nice": False},
            axis={"tickCount": 6, "gridColor": grid},
        )

    def by_kind(*looks: str) -> Spec:
        return {"field": "kind", "title": None, "scale": {"domain": kinds, "range": looks}}

    colour = by_kind(INK, BLUE)
    return {
        "title": titled(words["correspondence"].format(rows=kinds[0]), _total(items)),
        "data": {"values": points},
        "width": width,
        "height": height,
        "encoding": {"x": axis("x", "dim1"), "y": axis("y", "dim2")},
        "layer": [
            {
                "mark": {"type": "rule", "color": GREY, "strokeWidth": 0.6},
                "encoding": {"x2": {"field": "edge_x"}, "y2": {"field": "edge_y"}},
            },
            {
                "mark": {"type": "point", "size": 36, "opacity": 1, "strokeWidth": 1.3},
                "encoding": {
                    "shape": by_kind("circle", "square"),
                    "stroke": colour,
                    "fill": by_kind("white", BLUE),
                },
            },
            {
                "mark": {"type": "text", "fill": {"expr": f"datum.is_family ? '{BLUE}' : '{INK}'"}},
                "encoding": {
                    "x": {"field": "label_x"},
                    "y": {"field": "label_y"},
                    "text": {"field": "label"},
                },
            },
        ],
    }


def _centres(places: list[complex], labels: list[str], width: float, height: float) -> Iterator[complex]:
    """Each label stands at the nearest spot to its point where it covers nothing."""
    taken: list[Box] = [(each.real - 4, each.imag - 4, each.real + 4, each.imag + 4) for each in places]
    for place, label in zip(places, labels, strict=True):
        half = text_width(label) / 2
        directions = [cmath.rect(1, cmath.tau * turn / 24) for turn in range(24)]
        for spot in (
            place + complex(way.real * (half + reach), way.imag * (_LINE / 2 + reach))
            for reach in range(6, _SIDE, 5)
            for way in directions
        ):
            box = (spot.real - half, spot.imag - _LINE / 2, spot.real + half, spot.imag + _LINE / 2)
            if is_free(box, taken, width, height):
                break
        else:
            spot = place - _LINE * 1j
        taken.append(box)
        yield spot


def _name(row: dict[str, object], groups: list[str], words: Words) -> str:
    return f"{row.get('trigger') or ''} {group_name(row, groups, words)}".strip()


def _rows(records: Records, groups: list[str], words: Words) -> str:
    """What the table's rows are."""
    triggers = list(split(records, "trigger")) if "trigger" in records[0] else []
    return " × ".join([*([words["triggers"]] if triggers[1:] else triggers), *groups])


def _total(records: Records) -> int:
    return sum(row["uses"] for row in records)
