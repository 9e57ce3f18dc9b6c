"""How input files are read."""

import codecs
from dataclasses import dataclass

from koousql.errors import UsageError


@dataclass(frozen=True)
class ReadOptions:
    format: str | None = None
    encoding: str | None = None
    text_column: str | None = None

    def __post_init__(self) -> None:
        try:
            codecs.lookup(self.encoding or "utf-8")
        except LookupError:
            raise UsageError(
                f'there is no encoding "{self.encoding}".', "Try utf-8, cp932 or euc-jp."
            ) from None
