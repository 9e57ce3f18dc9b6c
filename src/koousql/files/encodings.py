"""Which encoding a file is in."""

import codecs
import io
import re
from math import inf
from typing import IO, Any

# The strictest first: bytes seldom fit one of these by chance, until the last. Each is Python's widest
# codec for its encoding, since Windows writes ① and half-width kana in all of them.
_CANDIDATES = ["utf_16", "iso2022_jp_ext", "utf_8", "euc_jis_2004", "cp932"]
_NAMES = {"utf-8-sig": "utf-8", "euc_jis_2004": "euc-jp", "iso2022_jp_ext": "iso-2022-jp"}
_MEANT = {name: codec for codec, name in _NAMES.items()} | {"shift_jis": "cp932", "windows-31j": "cp932"}

# Told only to be named in a refusal: their bytes often pass for one of the candidates.
UNSURE = {
    "gbk": "GBK, a Chinese encoding",
    "utf-16-le": "UTF-16 with no byte order mark",
    "utf-16-be": "UTF-16 with no byte order mark",
}
_WITH_JIS_2004 = "koousql-jis-2004"

_UTF_16_MARKS = (codecs.BOM_LE, codecs.BOM_BE)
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


def errors_of(codec: str) -> str:
    """Shift JIS files may hold the further characters of Shift_JIS-2004, as some of Aozora's do."""
    return _WITH_JIS_2004 if codec == "cp932" else "strict"


def decode(data: bytes) -> str:
    """For bytes that are no file of their own, such as a name. Those that fit nothing are shown as \\xff."""
    return data.decode(detect(io.BytesIO(data)), "backslashreplace")


def detect(stream: IO[bytes]) -> str:
    """The codec to decode with, strictly. For bytes that fit none, it is the one that gets furthest."""
    block = stream.read(_BLOCK)
    if unmarked := _utf_16_without_mark(block[:1000]):
        return unmarked
    if not (sample := _sample(block, stream)):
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
    codec = min(fitting, key=_CANDIDATES.index) if fitting else _furthest(sample)
    is_sure = fitting and codec in _CANDIDATES[:3]
    return codec_named(codec) if is_sure or not _is_gbk(sample[:1000], codec) else "gbk"


def _utf_16_without_mark(head: bytes) -> str | None:
    """The high byte of kana and Japanese punctuation is 30, and that of ASCII is 0."""
    if len(head) < 8 or head.startswith(_UTF_16_MARKS) or min(head) > 2:
        return None
    even, odd = ((half.count(0x30) + half.count(0)) / len(half) for half in (head[::2], head[1::2]))
    return (
        None if min(even, odd) > 0.2 or max(even, odd) < 0.4 else "utf-16-le" if odd > even else "utf-16-be"
    )


def _is_gbk(head: bytes, rival: str) -> bool:
    """Chinese has a comma that Japanese encodings lack. Japanese saved as GBK has commoner kanji read so."""
    text, rival_text = head.decode("gbk", "replace"), head.decode(rival, "replace")
    if "\ufffd" in text[:-1]:
        return False
    return "，" in text or (bool(re.search("[ぁ-ん]{2}", text)) and _rare(text) < _rare(rival_text))


def _rare(text: str) -> int:
    """How many characters lie beyond the first level of JIS X 0208."""
    return sum(not b"\xa1" < each.encode("euc_jp", "ignore") < b"\xd0" for each in text if not each.isascii())


def _jis_2004_character(error: Any) -> tuple[str, int]:
    try:
        return error.object[error.start : error.start + 2].decode("shift_jis_2004"), error.start + 2
    except UnicodeError:
        raise error from None


codecs.register_error(_WITH_JIS_2004, _jis_2004_character)


def _sample(block: bytes, stream: IO[bytes]) -> bytes:
    """Whole characters, from the first that is more than ASCII."""
    while not (first := _MORE_THAN_ASCII.search(block)):
        if not (block := stream.read(_BLOCK)):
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
    for codec in _CANDIDATES if sample.startswith(_UTF_16_MARKS) else _CANDIDATES[1:]:
        try:
            sample.decode(codec, errors_of(codec))
            has_hiragana = re.search(rb"(?:\x82[\x9f-\xf1]){2}", sample)
            reach[codec] = len(sample) if has_hiragana else 0
        except UnicodeDecodeError as error:
            reach[codec] = error.start
    return max(reach, key=lambda codec: (reach[codec], codec == "utf_8"), default="utf_8")
