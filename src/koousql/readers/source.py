"""One input file as bytes or text, whatever its compression."""

import bz2
import gzip
import io
import lzma
import zlib
from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from pathlib import Path
from typing import IO, Any, TextIO

from koousql.errors import InputError
from koousql.model import PathLike
from koousql.readers.options import ReadOptions

COMPRESSED_SUFFIXES = (".gz", ".bz2", ".xz")
_OPENERS: dict[tuple[bytes, ...], Any] = {
    (b"\x1f\x8b",): gzip.open,
    tuple(b"BZh%d1AY&SY" % level for level in range(1, 10)): bz2.open,
    (b"\xfd7zXZ\0",): lzma.open,
}
_BLOCK_CHARACTERS = 1 << 16


@dataclass
class Source:
    path: Path
    name: str  # its path inside the folder that was named; documents are named after it
    shown: str  # as the user would type it; messages use this
    options: ReadOptions = field(default_factory=ReadOptions)
    notes: Counter[str] = field(default_factory=Counter)  # what was skipped or mended, and how often
    encoding: str | None = None  # set once the file has been opened as text
    _raw: IO[bytes] | None = None

    @classmethod
    def of(cls, path: PathLike, options: ReadOptions | None = None) -> "Source":
        return cls(Path(path).expanduser(), Path(path).name, str(path), options or ReadOptions())

    @property
    def suffix(self) -> str:
        """The extension under any compression, in lower case."""
        name = Path(self.name.lower())
        return name.with_suffix("").suffix if name.suffix in COMPRESSED_SUFFIXES else name.suffix

    @property
    def bytes_read(self) -> int:
        return self._raw.tell() if self._raw and not self._raw.closed else self.path.stat().st_size

    def error(self, line: int | None, problem: str, remedy: str = "") -> InputError:
        return InputError.at(self.shown, line, problem, remedy)

    @contextmanager
    def open_bytes(self) -> Iterator[IO[bytes]]:
        try:
            with self.path.open("rb") as raw:
                self._raw = raw
                head = raw.peek(10)
                opener = next((opener for magic, opener in _OPENERS.items() if head.startswith(magic)), None)
                yield opener(raw) if opener else raw
        except (EOFError, lzma.LZMAError, zlib.error, gzip.BadGzipFile) as error:
            raise self.error(
                None, "the file is truncated or damaged.", "Copy or download it again."
            ) from error
        except OSError as error:
            reason = error.strerror or error
            raise self.error(None, f"cannot be read: {reason}.", "Check the name and the file.") from error

    @contextmanager
    def open_text(self) -> Iterator[TextIO]:
        """Every kind of line end arrives as \\n."""
        self.encoding = self.options.encoding or "utf-8-sig"
        try:
            with self.open_bytes() as stream:
                yield io.TextIOWrapper(stream, self.encoding)
        except UnicodeError as error:
            raise self.error(
                self._first_undecodable_line(),
                f"the bytes are not {self.encoding}.",
                "Name the file's encoding with --encoding, such as cp932.",
            ) from error

    def lines(self) -> Iterator[tuple[int, str]]:
        """Numbered lines, without their ends."""
        with self.open_text() as text:
            for number, line in enumerate(text, 1):
                yield number, line.removesuffix("\n")

    def blocks(self) -> Iterator[str]:
        """The text in runs of whole lines."""
        with self.open_text() as text:
            while block := text.read(_BLOCK_CHARACTERS):
                yield block + text.readline()

    def _first_undecodable_line(self) -> int | None:
        with self.open_bytes() as stream:
            lines = enumerate(io.TextIOWrapper(stream, self.encoding, errors="replace"), 1)
            return next((number for number, line in lines if "\ufffd" in line), None)
