"""Brackets, stops and URLs in the forms that every dictionary knows, for it to analyse."""

import re

# These face either way, and Japanese often has ” at both ends.
STRAIGHT_QUOTES = '"＂“”'

_PLAIN = dict(zip("｢〝﹁﹃｣〟〞﹂﹄()｡‼⁉⁇⁈", "「「「『」」」」』（）。！？？？", strict=True))
_BRACKETS = "「」『』（）"
_MARK = re.compile(f"[{_BRACKETS}。{''.join(_PLAIN)}]")
_STRAIGHT = re.compile(rf"[{STRAIGHT_QUOTES}]")
_URL = re.compile(r"(?:https?://|www\.)[!#-'*-;=?-~]*[A-Za-z0-9/]")
_AFTER_A_QUOTATION = re.compile(r"と|って|[。｡]|\s*$")

# A word that shows that its sentence needs `spell_plainly`. Symbols fuse into one unknown word, as in ♪」
TELLING_WORD = f"[{''.join(_PLAIN)}{STRAIGHT_QUOTES}]|.[{_BRACKETS}。]|[{_BRACKETS}。].|^(?:https?|www)$"


def spell_plainly(text: str, spelling: list[str]) -> None:
    """Change `spelling`, which has what stands for each character. Spaces keep a mark a word of its own."""
    for mark in _MARK.finditer(text):
        spelling[mark.start()] = f" {_PLAIN.get(mark[0], mark[0])} "
    quotes = list(_STRAIGHT.finditer(text))
    is_open = False
    for quote in quotes:
        if is_open or quote is not quotes[-1] or quote[0] == "“":
            is_open = not is_open or (quote[0] == "“" and "”" in text)
        elif quote[0] in '"＂' and text[quote.start() - 1 : quote.start()].isdigit():
            continue  # inches or seconds
        else:
            is_open = quote[0] != "”" and not _AFTER_A_QUOTATION.match(text, quote.end())
        spelling[quote.start()] = " 「 " if is_open else " 」 "
    for url in _URL.finditer(text):
        spelling[url.start() : url.end()] = [" URL "] + [""] * (len(url[0]) - 1)
