"""Which encoding a file is in."""

import codecs
import io
import re
from math import inf
from typing import IO

# The strictest first: bytes seldom fit one of these by chance, until the last. Each is Python's widest
# codec for its encoding, since Windows writes ① and half-width kana in all of them.
_CANDIDATES = ["utf_16", "iso2022_jp_ext", "utf_8", "euc_jis_2004", "cp932"]
_NAMES = {"utf-8-sig": "utf-8", "euc_jis_2004": "euc-jp", "iso2022_jp_ext": "iso-2022-jp"}
_MEANT = {name: codec for codec, name in _NAMES.items()} | {"shift_jis": "cp932", "windows-31j": "cp932"}

_BLOCK = 1 << 14
_LONGEST_SAMPLE = 1 << 23
_MORE_THAN_ASCII = re.compile(rb"[\x80-\xff]|\x1b\$[@B]")
_BETWEEN_CHARACTERS = re.compile(rb"[\0\t\n\r ]")


def codec_named(name: str) -> str:
    """Raises LookupError unless the name is a text encoding's."""
    name = _MEANT.get(name.lower(), name)
    "".encode(name)
    canonical = codecs.lookup(name).name
    return _MEANT.get(canonical, canonical)


def name_of(codec: str) -> str:
    return _NAMES.get(codec) or codecs.lookup(codec).name


def decode(data: bytes) -> str:
    """For bytes that are no file of their own, such as a name. Those that fit nothing are shown as \\xff."""
    return data.decode(detect(io.BytesIO(data)), "backslashreplace")


def detect(stream: IO[bytes]) -> str:
    """The codec to decode with, strictly. For bytes that fit none, it is the one that gets furthest."""
    if not (sample := _sample(stream)):
        return "utf-8"
    from charset_normalizer import from_bytes

    # Its own ranking takes some short UTF-8 and EUC-JP for cp932, and its limit on chaos refuses tables of ○.
    matches = from_bytes(sample, cp_isolation=_CANDIDATES, threshold=inf, preemptive_behaviour=False)
    fitting = [
        name
        for match in matches
        for name in match.could_be_from_charset
        if name != "cp932" or match.chaos < 1
    ]
    return codec_named(min(fitting, key=_CANDIDATES.index) if fitting else _furthest(sample))


def _sample(stream: IO[bytes]) -> bytes:
    """Whole characters, from the first that is more than ASCII."""
    while not (first := _MORE_THAN_ASCII.search(block := stream.read(_BLOCK))):
        if not block:
            return b""
    sample = bytearray(block[first.start() :])
    while len(sample) < _LONGEST_SAMPLE and (block := stream.read(_BLOCK)):
        # Only an even length is whole in UTF-16 too.
        if gap := _BETWEEN_CHARACTERS.search(block[1::2]):
            return bytes(sample + block[: 2 * gap.end()])
        sample += block
    return bytes(sample)


def _furthest(sample: bytes) -> str:
    """So that the error points at the damage, not at the first Japanese character."""
    reach = {}
    for codec in _CANDIDATES if sample.startswith((codecs.BOM_LE, codecs.BOM_BE)) else _CANDIDATES[1:]:
        try:
            sample.decode(codec)
        except UnicodeDecodeError as error:
            reach[codec] = error.start
    return max(reach, key=lambda codec: (reach[codec], codec == "utf_8"), default="utf_8")
