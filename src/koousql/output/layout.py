"""What a query can tell the output formats about its table."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    import pyarrow as pa


@dataclass(frozen=True)
class Layout:
    keep: Sequence[str] = ()  # the columns that a narrow terminal drops last
    hide: Sequence[str] = ()  # columns that a terminal leaves out
    before_key: Sequence[str] = ()  # a concordance's left context: set right, and cut at its start
    after_key: Sequence[str] = ()  # its right context: cut at its end
    bar: str | None = None  # a share that a terminal also draws
    figure: str | None = None  # what an image file shows; see output/figures
    drawn: pa.Table | None = None  # the figure's rows, if they are not the table's
    japanese: Mapping[str, str] = field(default_factory=dict)  # the families' names in a Japanese figure
    choices: Mapping[str, Sequence[str]] = field(default_factory=dict)  # drop-downs in a spreadsheet
