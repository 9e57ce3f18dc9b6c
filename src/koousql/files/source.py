"""One input file as bytes or text, whatever its compression."""

import bz2
import codecs
import gzip
import io
import lzma
import re
import zlib
from collections import Counter, deque
from collections.abc import Iterator
from compression import zstd
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field
from functools import cached_property, partial
from pathlib import Path
from posixpath import splitext
from typing import IO, Any, NamedTuple, TextIO

from koousql import inputs
from koousql.errors import InputError
from koousql.files import encodings, limits, signatures
from koousql.files.options import ReadOptions
from koousql.model import PathLike

COMPRESSED_SUFFIXES = (".gz", ".bz2", ".xz", ".zst")
_OPENERS: dict[tuple[bytes, ...], Any] = {
    (b"\x1f\x8b",): gzip.open,
    tuple(b"BZh%d1AY&SY" % level for level in range(1, 10)): bz2.open,
    (b"\xfd7zXZ\0",): lzma.open,
    (b"\x28\xb5\x2f\xfd",): zstd.open,
}
_BLOCK_CHARACTERS = 1 << 16
_HEAD_CHARACTERS = 1 << 15
_TAIL_BYTES = 2000
_LARGEST_UNPACKED_FOR_TAIL = 2_000_000
_LARGEST_KEPT = 4096
_UNDECODABLE = "\udc80"  # no decoder yields this
codecs.register_error("koousql-mark", lambda error: (_UNDECODABLE, getattr(error, "end", 0)))


class Sample(NamedTuple):
    """The start of a file, from which its format is told."""

    source: Source
    head: str  # empty if the file is not text
    lines: list[str]  # the head's whole lines

    def has_header(self, *headings: str) -> bool:
        """Whether one of the first rows has a cell for each of these patterns."""
        if not re.search(headings[0], self.head[:4000]):
            return False
        rows = ([cell.strip(' "') for cell in re.split("[,;\t]", line)] for line in self.lines[:30])
        return any(all(any(re.fullmatch(each, cell) for cell in row) for each in headings) for row in rows)


@dataclass
class Source:
    path: Path
    name: str  # its path inside the folder that was named; documents are named after it
    shown: str  # as the user would type it; messages use this
    options: ReadOptions = field(default_factory=ReadOptions)
    notes: Counter[str] = field(default_factory=Counter)  # what was skipped or mended, and how often
    in_folder: bool = False  # found there, and not named itself
    encoding: str | None = None  # set once the file has been opened as text
    _codec: str | None = None
    _raw: IO[bytes] | None = None
    _kept: bytes = b""

    @classmethod
    def of(cls, path: PathLike, options: ReadOptions | None = None) -> Source:
        inputs.note_files([Path(path).expanduser()])
        return cls(Path(path).expanduser(), Path(path).name, str(path), options or ReadOptions())

    def __getstate__(self) -> dict[str, Any]:
        return {**vars(self), "_raw": None}

    @cached_property
    def size(self) -> int:
        return self.path.stat().st_size

    @cached_property
    def suffix(self) -> str:
        """The extension under any compression, in lower case."""
        stem, suffix = splitext(self.name.lower())
        return splitext(stem)[1] if suffix in COMPRESSED_SUFFIXES else suffix

    @cached_property
    def signature(self) -> bytes:
        with self.open_bytes() as stream:
            return stream.read(signatures.LENGTH)

    @property
    def bytes_read(self) -> int:
        return self._raw.tell() if self._raw and not self._raw.closed else self.size

    def error(self, line: int | None, problem: str, remedy: str = "") -> InputError:
        return InputError.at(self.shown, line, problem, remedy)

    def close(self) -> None:
        """Lets go of the file. A traceback may hold a reading open, and Windows cannot replace an open file."""
        self._kept = b""
        if self._raw:
            self._raw.close()

    @contextmanager
    def open_bytes(self) -> Iterator[IO[bytes]]:
        try:
            with self._open() as raw:
                self._raw = raw
                head = raw.peek(10)
                opener = next((opener for magic, opener in _OPENERS.items() if head.startswith(magic)), None)
                yield io.BufferedReader(_Unpacked(self, opener(raw))) if opener else raw
        except (EOFError, lzma.LZMAError, zlib.error, gzip.BadGzipFile, zstd.ZstdError) as error:
            raise self.error(
                None, "the file is truncated or damaged.", "Copy or download it again."
            ) from error
        except OSError as error:
            reason = error.strerror or error
            raise self.error(None, f"cannot be read: {reason}.", "Check the name and the file.") from error

    @contextmanager
    def open_text(self) -> Iterator[TextIO]:
        """Every kind of line end arrives as \\n. Prefer `lines` and `blocks`, which bound memory."""
        codec = self._codec = self._codec or self._find_codec()
        self.encoding = encodings.name_of(codec)
        try:
            with self.open_bytes() as stream:
                yield io.TextIOWrapper(stream, codec, encodings.errors_of(codec))
        except UnicodeError as error:
            line, character = self._first_undecodable(codec)
            others = "" if self.options.encoding else ", and the file fits no other Japanese encoding"
            raise self.error(
                line,
                f"the bytes at character {character:,} are not {self.encoding}{others}.",
                "Mend the file there, or name its encoding with --encoding, such as cp932 or cp1252.",
            ) from error

    def lines(self) -> Iterator[tuple[int, str]]:
        """Numbered lines, without their ends."""
        with self.open_text() as text:
            for number, line in enumerate(iter(partial(text.readline, limits.LONGEST_LINE + 1), ""), 1):
                if len(line := line.removesuffix("\n")) > limits.LONGEST_LINE:
                    raise self._too_long(number)
                yield number, line

    def blocks(self) -> Iterator[str]:
        """The text in runs of whole lines."""
        with self.open_text() as text:
            line = 1
            while block := text.read(_BLOCK_CHARACTERS):
                room = limits.LONGEST_LINE - (len(block) - block.rfind("\n") - 1)
                rest = text.readline(max(room, 0) + 1)
                line += block.count("\n")
                if len(rest) - rest.endswith("\n") > room:
                    raise self._too_long(line)
                line += 1
                yield block + rest

    def require_text(self) -> None:
        if kind := signatures.kind_of(self.signature):
            raise self.error(None, f"is {kind.name}, and cannot be read as text.", kind.remedy)

    def whole_text(self) -> str:
        with self.open_text() as stream:
            text = stream.read(limits.LONGEST_LINE + 1)
        if len(text) > limits.LONGEST_LINE:
            problem = f"has more than {limits.LONGEST_LINE:,} characters."
            raise self.error(None, problem, "Split it into several files.")
        return text

    def sample(self) -> Sample:
        if signatures.kind_of(self.signature):
            return Sample(self, "", [])
        with self.open_text() as text:
            head = text.read(_HEAD_CHARACTERS)
        return Sample(self, head, head.split("\n")[: None if len(head) < _HEAD_CHARACTERS else -1])

    def tail(self) -> str:
        """The last few lines, unless the file is both compressed and large."""
        with self.open_bytes() as stream:
            if stream.seekable():
                stream.seek(max(0, self.size - _TAIL_BYTES))
            elif self.size > _LARGEST_UNPACKED_FOR_TAIL:
                return ""
            end = b"".join(deque(iter(partial(stream.read, 1 << 16), b""), maxlen=2))
            return end[-_TAIL_BYTES:].decode(self._codec or "utf-8", "ignore")

    def beside(self, suffix: str) -> Path:
        """The file of the same name with another extension, in either case."""
        for path in map(self.path.with_suffix, (suffix.upper(), suffix)):
            if path.is_file():
                inputs.note_files([path])
                break
        return path

    def _open(self) -> io.BufferedReader[Any]:
        """Telling a format takes several readings, and opening is most of what a tiny file costs."""
        if not 0 < self.size <= _LARGEST_KEPT:
            return self.path.open("rb")
        self._kept = self._kept or self.path.read_bytes()
        return io.BufferedReader(io.BytesIO(self._kept), _LARGEST_KEPT)

    def _too_long(self, line: int) -> InputError:
        return self.error(
            line, f"the line has more than {limits.LONGEST_LINE:,} characters.", "Break it into lines."
        )

    def _find_codec(self) -> str:
        self.require_text()
        if self.options.encoding:
            return encodings.codec_named(self.options.encoding)
        with self.open_bytes() as stream:
            codec = encodings.detect(stream)
        if codec in encodings.UNSURE:
            raise self.error(
                None, f"seems to be in {encodings.UNSURE[codec]}.", f"If it is, give --encoding {codec}."
            )
        return codec

    def _first_undecodable(self, codec: str) -> tuple[int, int]:
        """A line and a character in it, both from 1."""
        with self.open_bytes() as stream, suppress(UnicodeError):  # as for UTF-16 without its mark
            text = io.TextIOWrapper(stream, codec, errors="koousql-mark")
            for number, line in enumerate(iter(partial(text.readline, limits.LONGEST_LINE), ""), 1):
                if _UNDECODABLE in line:
                    return number, line.index(_UNDECODABLE) + 1
        return 1, 1


class _Unpacked(io.RawIOBase):
    """A compressed file's bytes, which end in an error once there are too many."""

    def __init__(self, source: Source, stream: io.BufferedIOBase) -> None:
        self._source, self._stream = source, stream

    def readable(self) -> bool:
        return True

    def readinto(self, buffer: Any) -> int:
        size = self._stream.readinto(buffer)
        if limits.expands_too_far(self._source.bytes_read, self._stream.tell()):
            raise self._source.error(None, *limits.EXPANDS_TOO_FAR)
        return size
