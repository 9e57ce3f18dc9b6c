"""Results as Vega and Vega-Lite figures. One description serves an SVG file and the report's page."""

from collections.abc import Callable
from typing import TYPE_CHECKING

from koousql.errors import UsageError
from koousql.output.figures import entities, evaluation, profiles, trigger_map
from koousql.output.figures.style import Records, Spec, Words, finished, records_of, words_in

if TYPE_CHECKING:
    import pyarrow as pa

_FIGURES: dict[str, Callable[[Records, Words], Spec]] = {
    "profile": profiles.of_triggers,
    "map": trigger_map.of_wide_table,
    "precision": evaluation.precision,
    "agreement": evaluation.agreement,
    "indices": entities.indices,
    "points": entities.points,
    "sweep": entities.sweep,
    "coefficients": entities.coefficients,
}


def describe(figure: str | None, table: "pa.Table", language: str = "en") -> Spec:
    if figure is None:
        raise UsageError(
            "this table has no figure.",
            "The queries endings, precision, agreement, indices and correlation have one, without --columns.",
        )
    return finished(_FIGURES[figure](records_of(table), words_in(language)))


def svg(spec: Spec) -> str:
    """Text stays text, so the program that opens the file supplies the Japanese font."""
    import vl_convert

    draw = vl_convert.vega_to_svg if "marks" in spec else vl_convert.vegalite_to_svg
    return draw(spec, allowed_base_urls=[])
