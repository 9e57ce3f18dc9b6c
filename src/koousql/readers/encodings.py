"""Which encoding a file is in."""

import codecs
import re
from typing import IO

# Python's widest codec for each: Windows writes ① and half-width kana in all three.
_EIGHT_BIT = ["cp932", "euc_jis_2004"]
_SEVEN_BIT = "iso2022_jp_ext"
_UTF_16 = ["utf_16_le", "utf_16_be"]
_NAMES = {"utf-8-sig": "utf-8", "euc_jis_2004": "euc-jp", "iso2022_jp_ext": "iso-2022-jp"}
_MEANT = {name: codec for codec, name in _NAMES.items()} | {"shift_jis": "cp932", "windows-31j": "cp932"}

_BLOCK = 1 << 14
_LONGEST_SAMPLE = 1 << 23
_JIS_SHIFT = re.compile(rb"\x1b\$[@B]")
_BETWEEN_CHARACTERS = re.compile(rb"[\0- ]")
_KANA = re.compile("[ぁ-ヶ]")
_UTF_16_LINE_END = re.compile(rb"[\r\n]\0|\0[\r\n]")
# An accented letter or curly quote of Windows-1252 can pass for a kanji, but only inside a Latin word.
_OUTSIDE_LATIN_WORDS = re.compile(r"(?<![A-Za-z])[^\0-\x7f](?![A-Za-z])")


def codec_named(name: str) -> str:
    """Raises LookupError unless the name is a text encoding's."""
    name = _MEANT.get(name.lower(), name)
    "".encode(name)
    canonical = codecs.lookup(name).name
    return _MEANT.get(canonical, canonical)


def name_of(codec: str) -> str:
    return _NAMES.get(codec) or codecs.lookup(codec).name


def detect(stream: IO[bytes]) -> str:
    """The codec to decode with, strictly. For bytes that fit none, it is one that will fail on them."""
    sample = _sample(stream)
    if sample.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        return "utf-16"
    if sample.isascii() and _JIS_SHIFT.search(sample):
        return _SEVEN_BIT
    if _is_utf_8(sample):
        return "utf-8-sig"
    from charset_normalizer import from_bytes

    candidates = _with_most_kana(
        sample, _EIGHT_BIT + _UTF_16 if _UTF_16_LINE_END.search(sample) else _EIGHT_BIT
    )
    best = from_bytes(sample, cp_isolation=candidates, threshold=1.0, preemptive_behaviour=False).best()
    codec = best.encoding if best else candidates[0]
    return codec if _OUTSIDE_LATIN_WORDS.search(sample.decode(codec, "ignore")) else "utf-8-sig"


def _with_most_kana(sample: bytes, candidates: list[str]) -> list[str]:
    """Left to itself, charset-normalizer takes some short or damaged EUC-JP for half-width kana in cp932."""
    readings = {codec: sample[: _BLOCK * 2].decode(codec, "replace") for codec in candidates}
    scores = {codec: len(_KANA.findall(text)) - text.count("\ufffd") for codec, text in readings.items()}
    return [codec for codec in candidates if scores[codec] == max(scores.values())]


def _sample(stream: IO[bytes]) -> bytes:
    """Whole characters, from the first block that is more than ASCII."""
    while (block := stream.read(_BLOCK)) and block.isascii() and not _JIS_SHIFT.search(block):
        pass
    sample = bytearray(block)
    while len(sample) < _LONGEST_SAMPLE and (block := stream.read(_BLOCK)):
        # Only an even length is whole in UTF-16 too.
        if gap := _BETWEEN_CHARACTERS.search(block[1::2]):
            return bytes(sample + block[: 2 * gap.end()])
        sample += block
    return bytes(sample)


def _is_utf_8(sample: bytes) -> bool:
    """Also true of UTF-8 with a few bad bytes, which might otherwise pass for cp932."""
    try:
        sample.decode()
    except UnicodeDecodeError:
        bad = len(sample) - len(sample.decode(errors="ignore").encode())
        return 3 * bad <= len(sample.translate(None, bytes(range(128)))) or sample.startswith(codecs.BOM_UTF8)
    return True
