"""Aozora Bunko's text files: a work is a document, without its ruby, notes, legend and footer."""

import re
import unicodedata
from collections.abc import Iterator
from contextlib import suppress

from koousql.files import limits
from koousql.files.aozora_catalogue import first_year
from koousql.files.source import Sample, Source
from koousql.model import Document

SUFFIXES = (".txt",)

_LEGEND_TITLES = ("-\n【テキスト中に現れる記号について】", "-\n《テキスト中に現れる記号について》")
_FOOTER = re.compile("\n青空文庫(?:作成|収録)ファイル")
_END_OF_WORK = re.compile(r"^このファイルは、インターネットの図書館、青空文庫.*\n?", re.M)
_LEGEND = re.compile(r"^-{5,}+[ 　]*+\n(?=.*?記号について).*\n(?:.*\n){0,100}?-{5,}+[ 　]*+$", re.M)
_END_OF_TEXT = "［＃本文終わり］"
_SOURCE_BOOK = re.compile(r"\n(\n)?(?:翻訳の)?底本(?:・初出)?[：:]")
_FIRST_PRINTED = re.compile(r"^(?:底本・)?初出[：:].*(?:\n(?![※\n]|[^「\n]{1,8}：(?!「)|底本).*)*", re.M)
_BLANK_LINE = re.compile(r"\n[ 　]*+\n")
_LONGEST_HEADER = 6
_CONTRIBUTOR = re.compile(r".+(?:訳|編|編集|校訂|校注)")

# A note may quote text that has notes of its own.
_NOTE = r"［＃(?:[^［］\n]|［(?:[^［］\n]|［[^［］\n]*+］)*+］)*+］"
_MARKUP = re.compile(rf"※({_NOTE})|{_NOTE}|《[^《》\n]*+》|｜(?=[^｜《\n]*+《)|／(″?)＼")
# 割り注 is a gloss in two small lines. Aozora's own XHTML puts it in brackets.
_GLOSS = re.compile(r"（?［＃(?:ここから)?割り注］(.{0,2000}?)［＃(?:ここで)?割り注終わり］）?")
_PRIVATE = re.compile("[\ue000-\ue757]")  # where cp932 puts Shift_JIS-2004's second plane
_JIS_CODE = re.compile(r"(?:水準|、|＃)([12])-([0-9]{1,2})-([0-9]{1,2})(?![0-9])")
_CODE_POINT = re.compile(r"U\+([0-9A-Fa-f]{4,5})")
_SMALL_KANA = re.compile(r"小書き(?:平|片)仮名「?([ぁ-ヶ])")

_ACCENTED_RUN = re.compile(r"〔([ -~’“”]++)〕")
_ACCENTED = re.compile(r"[AEIOUYaeiouy][`'^:_]|[ANOano]~|[Cc],|[AO]E&|[ao]e&|[Aas]&|[Oo]/|[!?]@")
_MARKS = dict(zip("`'^:_~,&", "\u0300\u0301\u0302\u0308\u0304\u0303\u0327\u030a", strict=True))
_LETTERS = {
    "AE&": "Æ",
    "ae&": "æ",
    "OE&": "Œ",
    "oe&": "œ",
    "s&": "ß",
    "O/": "Ø",
    "o/": "ø",
    "!@": "¡",
    "?@": "¿",
}


def recognises(sample: Sample) -> bool:
    """By the legend or, since a work with no markup has none, by the footer."""
    if sample.source.suffix not in (".txt", ".text", ".out", ""):
        return False
    if any(title in sample.head for title in _LEGEND_TITLES):
        return True
    return bool(_FOOTER.search(sample.head) or _FOOTER.search(sample.source.tail()))


def read(source: Source) -> Iterator[Document]:
    for number, work in enumerate(_works(source), 1):
        header, text, footer = _parts(work)
        name = source.name if number == 1 else f"{source.name}:{number}"
        yield Document(name, [plain(text, source)], {**_metadata(plain(header, source)), **year_in(footer)})


def year_in(footer: str) -> dict[str, int]:
    """The field `year`, if the footer has a 初出 with one."""
    first_printed = _FIRST_PRINTED.search(footer)
    return {"year": year} if first_printed and (year := first_year(first_printed[0])) else {}


def _works(source: Source) -> Iterator[str]:
    """Usually one, but people join files."""
    blocks: list[str] = []
    size = 0
    for block in source.blocks():
        *finished, rest = _END_OF_WORK.split(block)
        for end in finished:
            yield "".join([*blocks, end])
            blocks, size = [], 0
        blocks.append(rest)
        if (size := size + len(rest)) > limits.LONGEST_LINE:
            raise source.error(
                None, f"a work has more than {limits.LONGEST_LINE:,} characters.", "Give each work a file."
            )
    if (last := "".join(blocks)).strip():
        yield last


def _parts(work: str) -> tuple[str, str, str]:
    """The header, the text and the footer."""
    whole = work = work.lstrip("\ufeff\n")
    if _END_OF_TEXT in work:
        work = work.rpartition(_END_OF_TEXT)[0]
    elif footers := list(_SOURCE_BOOK.finditer(work)):
        # The text may have such a line too, and a footer may have several. It follows a blank line.
        work = work[: max(footers, key=lambda footer: (bool(footer[1]), footer.start())).start()]
    else:
        work = _FOOTER.split(work)[0]

    gap = _BLANK_LINE.search(work)
    legend = _LEGEND.search(work, 0, 10_000)
    end = min((found.start() for found in (gap, legend) if found), default=0)
    # A title or subtitle may end in a full stop, but an author does not.
    if work.count("\n", 0, end) > _LONGEST_HEADER or work[:end].partition("\n")[2].rstrip().endswith("。"):
        end = 0
    text = work[end : legend.start()] + work[legend.end() :] if legend else work[end:]
    return work[:end], text, whole[len(work) :]


def _metadata(header: str) -> dict[str, str]:
    """The header is the title, any subtitles, the author, and any translators and editors."""
    lines = [line.strip() for line in header.split("\n") if line.strip()]
    contributors: list[str] = []
    while len(lines) > 2 and _CONTRIBUTOR.fullmatch(lines[-1]):
        contributors.insert(0, lines.pop())
    fields = {
        "title": lines[:1],
        "subtitle": lines[1:-1],
        "author": lines[1:][-1:],
        "contributors": contributors,
    }
    return {name: " ".join(values) for name, values in fields.items() if values}


def plain(text: str, source: Source) -> str:
    def replace(markup: re.Match[str]) -> str:
        if markup[1]:
            if (character := _described(markup[1])) is None:
                source.notes["characters that Aozora only describes, written 〓"] += 1
            return character or "〓"
        return "" if markup[2] is None else "〴〵" if markup[2] else "〳〵"

    if source.encoding == "cp932":
        text = _PRIVATE.sub(lambda found: found[0].encode("cp932").decode("shift_jis_2004", "replace"), text)
    if "割り注終わり］" in text:
        text = _GLOSS.sub(r"（\1）", text)
    return _ACCENTED_RUN.sub(_with_accents, _MARKUP.sub(replace, text))


def _described(note: str) -> str | None:
    """The character that a note gives by its code, outside any character that it quotes."""
    own = note[note.rfind("］", 0, -1) + 1 :]
    with suppress(ValueError):
        if code := _JIS_CODE.search(own):
            plane = b"\x8f" if code[1] == "2" else b""
            return (plane + bytes([0xA0 + int(code[2]), 0xA0 + int(code[3])])).decode("euc_jis_2004")
        if code := _CODE_POINT.search(own):
            return chr(int(code[1], 16)).encode().decode()
    return kana[1] if (kana := _SMALL_KANA.search(own)) else None


def _with_accents(run: re.Match[str]) -> str:
    """Aozora writes café as 〔cafe'〕. Without an accent, the brackets are the author's."""
    spelled = _ACCENTED.sub(lambda pair: _LETTERS.get(pair[0]) or pair[0][0] + _MARKS[pair[0][1]], run[1])
    return run[0] if spelled == run[1] else unicodedata.normalize("NFC", spelled)
