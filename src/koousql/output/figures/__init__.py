"""Results as Vega and Vega-Lite figures. One description serves the image files and the report's page."""

from collections.abc import Callable
from pathlib import Path
from typing import TYPE_CHECKING

from koousql.errors import UsageError
from koousql.output.figures import entities, evaluation, likeness, profiles, trends, trigger_map
from koousql.output.figures.style import Records, Spec, Words, finished, records_of, words_in
from koousql.output.layout import Layout

if TYPE_CHECKING:
    import pyarrow as pa

_PNG_DOTS_PER_INCH = 216
_FIGURES: dict[str, Callable[[Records, Words], Spec]] = {
    "profile": profiles.of_triggers,
    "trend": trends.shares,
    "rates": trends.rates,
    "dendrogram": likeness.dendrogram,
    "biplot": likeness.biplot,
    "map": trigger_map.of_wide_table,
    "precision": evaluation.precision,
    "agreement": evaluation.agreement,
    "indices": entities.indices,
    "points": entities.points,
    "sweep": entities.sweep,
    "coefficients": entities.coefficients,
}


def describe(layout: Layout, table: pa.Table, language: str = "en") -> Spec:
    if layout.figure is None:
        raise UsageError(
            "this table has no figure.",
            "The queries endings, frequency, clusters, correspondence, precision, agreement, indices and correlation "
            "have one, and so has compare by a number or a date. --columns takes it away.",
        )
    words = words_in(language)
    if language == "ja":
        words |= {f"family {name}": japanese for name, japanese in layout.japanese.items()}
    return finished(
        _FIGURES[layout.figure](records_of(table if layout.drawn is None else layout.drawn), words)
    )


def image(spec: Spec, format: str) -> bytes:
    """In SVG, text stays text for the viewer's fonts. PNG and PDF take one font, the same on every machine."""
    import vl_convert
    from noto_cjk_sans_jp_regular import FONT_PATH

    vl_convert.register_font_directory(str(Path(str(FONT_PATH)).parent))
    if format != "svg":
        font = {"font": "Noto Sans CJK JP"}
        config = spec["config"]
        titles = {**config["title"], **font, "subtitleFont": font["font"]}
        spec = {**spec, "config": {**config, **font, "text": {**config["text"], **font}, "title": titles}}
    draw = vl_convert.vega_to_svg if "marks" in spec else vl_convert.vegalite_to_svg
    svg = draw(spec, allowed_base_urls=[])
    if format == "png":
        return vl_convert.svg_to_png(svg, ppi=_PNG_DOTS_PER_INCH)
    return vl_convert.svg_to_pdf(svg) if format == "pdf" else svg.encode()
