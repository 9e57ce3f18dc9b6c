"""Text as it is typed or pasted reads as the clean text does, and clean text is left alone."""

import textwrap
from collections import Counter

import pytest
from helpers import sentences_in
from hypothesis import given
from hypothesis import strategies as st

import koousql
from koousql.files.source import Source
from koousql.text import splitting, wrapping

PARAGRAPHS = [
    "一　雨の話",
    "　きっと明日は雨が降るだろうと思っていたが、そうはならなかった。傘は決して要らないはずだ。" * 4,
    "「もし晴れたら、川の向こうの山へ皆で登ってみよう。たぶん頂上からは海まで見えるだろう」",
    "　まさか雪になるとは誰も思わなかったので、少しも支度をしていなかったのである。" * 5,
]


def wrapped(paragraphs, width, line_end="\n"):
    return line_end.join(line for paragraph in paragraphs for line in textwrap.wrap(paragraph, width))


@pytest.mark.parametrize("line_end", ["\n", "\n\n", "  \r\n"])
@pytest.mark.parametrize("width", [17, 20, 35, 40])
def test_wrapped_prose_is_joined_with_no_option(write, width, line_end):
    path = write("a.txt", wrapped(PARAGRAPHS, width, line_end))
    assert sentences_in(path) == splitting.split("\n".join(PARAGRAPHS))
    assert sentences_in(path, join_lines=False) == splitting.split(path.read_text("utf-8"))


def test_a_paragraph_is_joined_across_the_blocks_of_a_long_file(write):
    paragraphs = PARAGRAPHS * 500
    assert sentences_in(write("a.txt", wrapped(paragraphs, 33))) == splitting.split("\n".join(paragraphs))


@pytest.mark.parametrize(
    "lines",
    [
        ["きっと来るよ", "そうかな。来ないと思うけど", "たぶん明日は雨が降ると思うからね", "うん"] * 9,
        ["春の野にすみれを摘みに来た我は", "夕べの空の雲を見ながら帰りゆく", "山の端に月の出るのを待っている"]
        * 9,
        ["・傘は決して忘れないようにする。特に梅雨", "・靴はきっと乾かしておくこと。特に雨の日"] * 9,
        [
            "私は たぶん 行かない",
            "きっと　あめが　ふるだろう。",
            "名画《ひまわり》と《夜警》と《叫び》",
            "👩‍💻",
            "New York の 田中",
        ],
    ],
    ids=["chat", "verse", "list", "spaces and brackets"],
)
def test_what_only_looks_odd_is_left_alone(write, lines):
    text = "\n".join(lines)
    assert sentences_in(write("a.txt", text)) == splitting.split(text)


def test_the_option_joins_ragged_lines_but_not_paragraphs_speeches_or_latin_words(write):
    text = "題\n\n  きっ \r\n  と来る\n　次は New\nYork\n\fだ\n「雨」\n「雪」\n"
    joined = sentences_in(write("a.txt", text), join_lines=True)
    assert joined == ["題", "きっと来る", "次は New Yorkだ「雨」", "「雪」"]


@given(st.lists(st.text("雨。」「a　 ", max_size=5).map("{}\n".format), max_size=8))
def test_joining_loses_no_character_wherever_blocks_end(lines):
    joined = "".join(wrapping.unwrapped(lines, True, Counter()))
    assert "".join(joined.split()) == "".join("".join(lines).split())


@pytest.mark.parametrize(
    ("typed", "clean"),
    [
        ("私 は 決して 行 か な い 。", ["私は決して行かない。"]),
        ("決して　行き　ませ　ん　。", ["決して行きません。"]),
        ("雨だ。\n雪だ。\nNew York は 遠 い 。", ["雨だ。", "雪だ。", "New Yorkは遠い。"]),
        ("\u2f00向に来ない。\u2ed1い", ["一向に来ない。", "長い"]),
        ("き\u200bっ\xadと葛\U000e0100城", ["きっと葛城"]),
        ("屹度《きっと》来る。決《けっ》して｜行か《ゆか》ない。", ["屹度来る。", "決して行かない。"]),
    ],
)
def test_typed_text_reads_as_the_clean_text(write, typed, clean):
    assert sentences_in(write("a.txt", typed)) == clean


@pytest.mark.parametrize(
    ("text", "encoding", "named"),
    [
        ("きっと雨が降るだろう。", "gbk", "GBK"),
        ("決して行かない。\n" * 99, "gbk", "GBK"),
        ("这是一个中文的句子，我们今天去学校。", "gbk", "GBK"),
        ("きっとくるよ。", "utf-16-le", "UTF-16"),
        ("決して行かない。\r\n雨だ。", "utf-16-be", "UTF-16"),
    ],
    ids=range(5),
)
def test_a_refused_encoding_is_named(write, text, encoding, named):
    path = write("a.txt", text.encode(encoding))
    with pytest.raises(koousql.InputError, match=f"(?s){named}.*--encoding {encoding}"):
        sentences_in(path)
    assert sentences_in(path, encoding=encoding) == splitting.split(text)


def test_real_chat_does_not_look_wrapped(data):
    assert not any(map(wrapping.wrap_width, Source.of(data / "chat" / "real-persona-chat.txt.xz").blocks()))
