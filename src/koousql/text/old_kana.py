"""Historical spelling (歴史的仮名遣い): telling it, and the modern spelling for the dictionary to analyse.

A rule says what a kana may stand for. Whether it does (思はない, but 事はない) is left to the dictionary,
which gives the likelier spelling the lower cost.
"""

import re
import unicodedata
from collections.abc import Callable, Iterator
from itertools import product
from typing import NamedTuple

import joyokanji

# A document is told by slices from all over its start, so that no epigraph or preface decides alone.
CHARACTERS_TOLD_BY = 100_000
_SLICES = 10
_SLICE = 300

# Each starts with a kana and looks behind afterwards, which is several times as fast to search for.
_OLD_SIGN = re.compile(
    r"""ゐ(?:[るたなまれ]|(?<=[てで]ゐ)) | や(?<=[のるたふ]や)う[なにだで] | せ(?<=[でま]せ)う(?![ぁ-ぉるまちれ])
    | ら(?<=[だあ]ら)う(?![ぁ-ぉきくさすそ-つにはま-もやら-るわん]) | ら(?<=[なよ]から)う[とか。]
    | さ(?<![ぁ-んァ-ー々一-鿿]さ)う[だでしか] | ぢ(?:や[なあ])
    | ふ(?<=[思云言笑違]ふ) | ふ(?<=とい.)(?![くたつりるゆ]) | ひ(?<=[思云言笑違]ひ)[まなた出]
    | は(?<=[思云言]は)(?:ず|れ[るた]) | は(?<=[思云]は)(?<!意思は)な | へ(?<=[考思云言答]へ)[るたてばな]""",
    re.X,
)
_MODERN_SIGN = re.compile(
    r"[てで]い[るたなま]|よう[なにだで]|[だあ]ろう|[でま]しょう|そう[だでしか]|という|[思云言][ういわえ]|考え"
)
# A full-size つ and old kanji outlived the old kana, so they decide only where nothing else does.
# The kanji are those that today's names do not keep.
_WEAK_SIGN = re.compile(
    r"""つ(?<![一二三四五六七八九幾]つ)(?<=[あだかなや々一-鿿]つ)た(?![めびべえわなちまいきくぐばよ])
    | つ(?<![一二三四五六七八九幾]つ)(?<=[あだなよと々一-鿿]つ)て(?![んきがつ])
    | [ち些]つとも | きつと | [ちひ]よつと | まつたく | [さや]つぱり | いつたい | せつかく | てつきり | めつたに
    | [來歸對變當爲覺讀殘從與續斷戰樣處體聲拂默隱觸寢](?<!未來)[ぁ-ん]""",
    re.X,
)
_CHARACTERS_PER_WEAK_SIGN = 150


def is_old(text: str) -> bool:
    if len(text) > _SLICES * _SLICE:
        step = min(len(text), CHARACTERS_TOLD_BY) // _SLICES
        text = "\n".join(text[start : start + _SLICE] for start in range(0, _SLICES * step, step))
    if old := len(_OLD_SIGN.findall(text)):
        return old > 2 * len(_MODERN_SIGN.findall(text))
    weak = len(_WEAK_SIGN.findall(text))
    return weak * _CHARACTERS_PER_WEAK_SIGN > len(text) and "っ" not in text and not _MODERN_SIGN.search(text)


class _Rule(NamedTuple):
    before: str
    old: str
    after: str
    modern: str  # for each of `old`, parted by spaces; / parts alternatives
    odds: int | None  # how much more the modern spelling may cost and still be taken; None is any amount


_KANJI = "[々一-鿿]"
_VERB = "[思云言笑違逢構払拾食失従伴加考答教給]"  # the dictionaries have these in old kana too
_I_ROW = "[きしちにひみりぎじぢびぴ]"
_KANA = "[ぁ-ん]"
_LETTER = "[ぁ-ん々一-鿿]"
# The first that fits a kana is taken. The odds were fitted on works that exist in both spellings.
_RULES = (
    _Rule("", "ゐゑヰヱ", "", "い え イ エ", None),
    _Rule("[でま]", "せ", "う", "しょ", None),
    _Rule("", "けせてめれ", "う", "きょ しょ ちょ みょ りょ", -1000),
    _Rule("", "け", "ふ", "きょ", 0),
    _Rule("", "しき", "う", "しゅ きゅ", 0),
    _Rule(_I_ROW, "や", "う", "よ/ょ", 6000),
    _Rule("", "や", "う", "よ", None),
    _Rule("", "さら", "う", "そ ろ", 6000),
    _Rule(_KANJI, "は", "う", "お", 1000),
    _Rule("", "かがざただなはばまわ", "う", "こ ご ぞ と ど の ほ ぼ も お", 1500),
    _Rule(_I_ROW, "やゆよ", "", "ゃ ゅ ょ", 800),
    _Rule("[キシチニヒミリギジヂビピ]", "ヤユヨ", "", "ャ ュ ョ", 1000),
    _Rule("[か曽嘗]", "つ", "て", "っ", 2000),
    _Rule(_LETTER, "つ", "た[はひふへめ]", "っ", 2000),
    _Rule(_LETTER, "つ", "[たて]", "っ", None),
    _Rule("[待立持打勝経育保且一二三四五六七八九]", "つ", "[かけこしそと々一-鿿]", "っ", -4000),
    _Rule(_LETTER, "つ", "[かきくけこさしすせそちつとぱぴぷぺぽ々一-鿿]", "っ", 1000),
    _Rule("[ァ-ン]", "ツ", "[カ-ドパピプペポと]", "ッ", 2000),
    _Rule(_VERB, "は", "[ずせなぬねれん]", "わ", 6000),
    _Rule(_VERB, "ひふへ", "", "い う え", 6000),
    _Rule(_KANJI, "ひふ", "", "い う", 2000),
    _Rule(_KANA, "ひふ", "", "い う", 0),
    _Rule(_KANJI, "へ", "[ずたてなぬばまやよらるれ]", "え", 3000),
    _Rule("[ぁ-げご-るろ-ん々一-鿿]", "へ", "", "え", 500),  # but not そこへ or それへ
    _Rule(_KANJI, "は", "[いうさしすずせざつっなぬねばらりるれろん]", "わ", 1500),
    _Rule(
        "[あいかがきくこさしそたなはまやらわ]",
        "は",
        "[いさしすずせちつっなぬねばへゆらりるれろん]",
        "わ",
        0,
    ),
    _Rule(_KANA, "は", "[かがくずせつっまみめやりるれ]", "わ", -3000),
    _Rule(_LETTER, "ほ", "", "お", -1500),
    _Rule("", "を", "[かぢつっとどはばらりるれろん]", "お", 0),
    _Rule("[近気基片]", "づ", "", "ず", -4000),
    _Rule("", "ぢづ", "", "じ ず", 1000),
)
_OLD_KANA = re.compile(
    f"(?=[{''.join(rule.old for rule in _RULES)}])(?:"
    + "|".join(f"(?<={rule.before})([{rule.old}])(?={rule.after})" for rule in _RULES)
    + ")"
)
_REPEAT = re.compile("([ぁ-んァ-ン])([ゝヽゞヾ])|([ぁ-んァ-ン]{2})([〳〴])〵")
# Old forms and variants that the table of the 常用漢字 does not list.
_VARIANTS = str.maketrans("顏舍飮囘决减姊敎說旣沒况", "顔舎飲回決減姉教説既没況")
_CONTEXT = 7
_MOST_DOUBTS_TOGETHER = 4


class _Doubt(NamedTuple):
    place: int
    choices: dict[str, int]  # each with its odds


def modernized(text: str, cost: Callable[[str], int]) -> list[str]:
    """What stands for each character today. `cost` is the dictionary's for a piece of text."""
    text = _REPEAT.sub(_written_out, joyokanji.convert(text).translate(_VARIANTS))
    spelling = list(text)
    doubts = []
    for match in _OLD_KANA.finditer(text):
        rule = _RULES[(match.lastindex or 0) - 1]
        modern = rule.modern.split()[rule.old.index(match[0])].split("/")
        if rule.odds is None or rule.odds > 0:
            spelling[match.start()] = modern[0]
        if rule.odds is not None:
            doubts.append(_Doubt(match.start(), {match[0]: 0, **dict.fromkeys(modern, rule.odds)}))
    for run in _runs(doubts):
        start, stop = run[0].place, run[-1].place + 1
        before, after = (
            "".join(spelling[max(0, start - _CONTEXT) : start]),
            "".join(spelling[stop : stop + _CONTEXT]),
        )
        costs = {}
        for choice in product(*(doubt.choices for doubt in run)):
            odds = sum(doubt.choices[each] for doubt, each in zip(run, choice, strict=True))
            costs[choice] = cost(before + "".join(choice) + after) - odds
        spelling[start:stop] = min(costs, key=costs.__getitem__)
    return spelling


def _runs(doubts: list[_Doubt]) -> Iterator[list[_Doubt]]:
    """Neighbours are settled together: neither ひょつと nor ひよっと is a word."""
    run: list[_Doubt] = []
    for doubt in doubts:
        if run and (doubt.place > run[-1].place + 1 or len(run) == _MOST_DOUBTS_TOGETHER):
            yield run
            run = []
        run.append(doubt)
    if run:
        yield run


def _written_out(repeat: re.Match[str]) -> str:
    """こゝ is ここ, たゞ is ただ, and それ〴〵 is それぞれ."""
    kana, mark = repeat[1] or repeat[3], repeat[2] or repeat[4]
    first = kana[0]
    if mark != "〳":
        first = unicodedata.normalize("NFD", first)[0]
    if mark in "ゞヾ〴":
        first = unicodedata.normalize("NFC", first + "\u3099")[0]
    return kana + first + kana[1:]
