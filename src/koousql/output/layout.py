"""What a query can tell the output formats about its table."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field


@dataclass(frozen=True)
class Layout:
    keep: Sequence[str] = ()  # the columns that a narrow terminal drops last
    hide: Sequence[str] = ()  # columns that a terminal leaves out
    before_key: Sequence[str] = ()  # a concordance's left context: set right, and cut at its start
    after_key: Sequence[str] = ()  # its right context: cut at its end
    bar: str | None = None  # a share that a terminal also draws
    figure: str | None = None  # what an SVG file shows; see output/figures
    choices: Mapping[str, Sequence[str]] = field(default_factory=dict)  # drop-downs in a spreadsheet
