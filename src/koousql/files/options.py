"""How input files are read."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import ClassVar

from koousql.errors import UsageError
from koousql.files.encodings import codec_named
from koousql.model import PathLike


@dataclass(frozen=True)
class ReadOptions:
    format: str | None = None
    encoding: str | None = None
    text_column: str | None = None
    sheet: str | None = None
    join_lines: bool | None = None  # by default, where they are plainly wrapped
    dictionary: PathLike | None = None  # naming one analyses an analysed file afresh
    labels: PathLike | None = None
    tag_column: int | str | None = None  # a number from 1, a heading or a field
    strict: bool = False
    is_prediction: ClassVar[bool] = False

    def __post_init__(self) -> None:
        try:
            codec_named(self.encoding or "utf-8")
        except LookupError, ValueError:
            raise UsageError(
                f'there is no encoding "{self.encoding}".', "Try utf-8, cp932 or euc-jp."
            ) from None
        if self.join_lines and self.format == "lines":
            raise UsageError("--join-lines and the format lines contradict each other.", "Give one of them.")


@dataclass(frozen=True)
class PredictionOptions(ReadOptions):
    """A system's output may hold the gold too, or leave out the text."""

    gold_texts: Sequence[str] = ()
    gave_the_gold: bool = False  # at a first reading, so what that passed over may be the system's
    is_prediction: ClassVar[bool] = True
