"""What the figures share. Series differ by lightness or shape, never by hue alone."""

import tomllib
from collections.abc import Iterable, Mapping
from decimal import Decimal
from pathlib import Path
from typing import TYPE_CHECKING, Any

from rich.cells import cell_len

from koousql.errors import UsageError, unknown_choice
from koousql.output.cells import printable

if TYPE_CHECKING:
    import pyarrow as pa

Spec = dict[str, Any]
Records = list[dict[str, Any]]
Words = Mapping[str, str]
Box = tuple[float, float, float, float]  # left, top, right, bottom

LANGUAGES = ("en", "ja")
INK, BLUE, PALE_BLUE, GREY, FAINT = "#1d232b", "#2f6690", "#a9c6de", "#c3c7cc", "#e8eaec"
# Okabe and Ito's colours, without the yellow, which is lost on white.
SERIES = ["#0072b2", "#d55e00", "#009e73", "#000000", "#cc79a7", "#e69f00", "#56b4e9", "#777777"]
SHAPES = [
    "circle",
    "square",
    "triangle-up",
    "diamond",
    "cross",
    "triangle-down",
    "triangle-right",
    "triangle-left",
]
FONT = "Helvetica, Arial, 'Hiragino Sans', 'Yu Gothic', Meiryo, 'Noto Sans CJK JP', sans-serif"
FONT_SIZE = 12

_WORDS = Path(__file__).with_name("words.toml")
_LONGEST_LABEL = 260
_CONFIG = {
    "font": FONT,
    "view": {"stroke": None},
    "axis": {
        "labelFontSize": FONT_SIZE,
        "labelColor": INK,
        "labelLimit": _LONGEST_LABEL,
        "titleFontSize": FONT_SIZE,
        "titleFontWeight": "normal",
        "titleColor": "#555c66",
        "gridColor": FAINT,
        "domainColor": GREY,
        "tickColor": GREY,
    },
    "axisBand": {"ticks": False, "labelPadding": 8},
    "header": {
        "labelFontSize": FONT_SIZE,
        "labelFontWeight": 600,
        "labelColor": BLUE,
        "labelAnchor": "start",
        "labelPadding": 4,
    },
    "legend": {"labelFontSize": FONT_SIZE, "titleFontWeight": "normal", "orient": "top", "columns": 4},
    "title": {
        "font": FONT,
        "anchor": "start",
        "frame": "group",
        "fontSize": 14,
        "color": INK,
        "subtitleColor": "#555c66",
    },
    "text": {"fontSize": 11, "font": FONT, "fill": INK},
}


def words_in(language: str, file: Path = _WORDS) -> dict[str, str]:
    """A file's phrases in one language. Each stands there as [English, Japanese]."""
    if language not in LANGUAGES:
        raise unknown_choice("language", language, LANGUAGES)
    phrases = tomllib.loads(file.read_text("utf-8"))
    return {key: both[LANGUAGES.index(language)] for key, both in phrases.items()}


def records_of(table: pa.Table) -> Records:
    """Without control characters, which XML forbids."""
    if not len(table):
        raise UsageError(
            "the table is empty, so there is nothing to draw.", "Run the query without -o to see why."
        )
    return [{name: _plain(value) for name, value in row.items()} for row in table.to_pylist()]


def _plain(value: object) -> object:
    return (
        printable(value) if isinstance(value, str) else float(value) if isinstance(value, Decimal) else value
    )


def family_name(family: str, words: Words) -> str:
    return words.get(f"family {family}", family)


def finished(spec: Spec) -> Spec:
    return {
        "$schema": "https://vega.github.io/schema/vega-lite/v6.json",
        "background": "white",
        "padding": 12,
        **spec,
        "config": _CONFIG,
    }


def require_at_most(most: int, count: int, what: str, remedy: str) -> None:
    if count > most:
        raise UsageError(f"a figure holds up to {most} {what}, and this table has {count:,}.", remedy)


def split(records: Records, column: str) -> dict[Any, Records]:
    parts: dict[Any, Records] = {}
    for record in records:
        parts.setdefault(record[column], []).append(record)
    return parts


def text_width(text: str) -> float:
    """Vega cannot measure Japanese on a machine that has no font for it, so room is kept by this estimate."""
    return cell_len(text) * FONT_SIZE * 0.52


def is_free(box: Box, taken: Iterable[Box], width: float, height: float) -> bool:
    """Whether a label there lies inside the figure and covers nothing."""
    is_inside = min(box) >= 0 and box[2] <= width and box[3] <= height
    return is_inside and not any(
        box[0] < other[2] and other[0] < box[2] and box[1] < other[3] and other[1] < box[3] for other in taken
    )


def label_axis(field: str, labels: Iterable[str] = ()) -> Spec:
    """Names in the order of the rows."""
    room = min(max(map(text_width, labels), default=0), _LONGEST_LABEL)
    return {"field": field, "type": "nominal", "sort": None, "title": None, "axis": {"minExtent": room + 8}}


def number(field: str, title: str | None = None, **rest: Any) -> Spec:
    return {"field": field, "type": "quantitative", "title": title, **rest}


def series(field: str, names: Iterable[str], *channels: str) -> Spec:
    """The channels that tell series apart, with one legend."""
    ranges = {"color": SERIES, "shape": SHAPES}
    domain = list(dict.fromkeys(names))
    return {
        channel: {"field": field, "title": None, "scale": {"domain": domain, "range": ranges[channel]}}
        for channel in channels
    }


def panels(specs: list[Spec], columns: int) -> Spec:
    return {"concat": specs, "columns": columns, "spacing": 28}
