"""Japanese corpora under an extension that says nothing, known by marks that prose would never hold."""

import re
from functools import cache

from koousql.files.source import Source

_SUFFIXES = (".txt", ".text", ".csv", ".tsv", ".out", "")
_HEAD_CHARACTERS = 4000
_TAIL_BYTES = 2000
_CHUNAGON_HEADER = re.compile(r'前文脈"?[\t,]"?キー"?[\t,]"?後文脈')
_AOZORA_LEGENDS = ("-\n【テキスト中に現れる記号について】", "-\n《テキスト中に現れる記号について》")
_AOZORA_FOOTER = "青空文庫作成ファイル："


def corpus_format(source: Source) -> str | None:
    if source.suffix not in _SUFFIXES:
        return None
    with source.open_text() as text:
        head = text.read(_HEAD_CHARACTERS)
    if _CHUNAGON_HEADER.search(head):
        return "chunagon"
    if source.suffix == ".csv":
        return None
    is_whole = len(head) < _HEAD_CHARACTERS
    if "\t" in head and (format := _word_format(head.split("\n")[: None if is_whole else -1])):
        return format
    if any(legend in head for legend in _AOZORA_LEGENDS) or f"\n{_AOZORA_FOOTER}" in head:
        return "aozora"
    # A work with no markup has no legend.
    return "aozora" if not is_whole and _ends_with_footer(source) else None


def _word_format(lines: list[str]) -> str | None:
    from koousql.formats import bccwj, mecab

    if any(map(bccwj.is_word_row, lines[:2])):
        return "bccwj"
    return "mecab" if mecab.is_output(lines) else None


def _ends_with_footer(source: Source) -> bool:
    with source.open_bytes() as stream:
        if not stream.seekable():
            return False
        stream.seek(max(0, source.size - _TAIL_BYTES))
        tail = stream.read()
    return any(footer in tail for footer in _encoded_footers())


@cache
def _encoded_footers() -> list[bytes]:
    return [_AOZORA_FOOTER.encode(codec) for codec in ("cp932", "utf-8", "euc_jp", "utf-16-le")]
