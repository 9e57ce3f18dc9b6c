import time

import pytest
from hypothesis import given
from hypothesis import strategies as st

import koousql
from koousql.text import splitting

QUOTES = ["「」", "『』", "｢｣", "〝〟", "﹁﹂", "“”", '""', "””"]


@pytest.mark.parametrize(
    "sentences",
    [
        "決して「え？」とは言わない。",
        "全然（そうなの？）分からない。|全然(そうなの?)分からない。",
        "きっと彼は「行くよ。待ってて。」と言うだろう。|雨だ。",
        "「行くよ。|待ってて。」|「うん。」|と彼は言った。",
        '"行くよ。|待ってて。"|と彼は言った。|"うん。"',
        "太郎「行くよ。|待ってて。」",
        "彼は言った「行くよ。」|そして出た。",
        "「彼は『行く。待て。』と言った。|本当だ。」",
        "彼は「「行く。」だって。」と言った。",
        "彼は「行く。|待て。|閉じない。",
        "決して https://example.com/a.html?q=1#!/b を見ない。|見た?|いいえ!|OK",
        "明日はきっと晴れる.| 私は傘を持たない.|彼は来るだろう.",
        "1. 値は3.14で, Mr. Smithは... 来ない.",
        "きっと勝つ‼|明日は雨だろう⁉|まさか｡",
    ],
)
def test_where_sentences_end(sentences):
    assert splitting.split(sentences.replace("|", "")) == [each.strip() for each in sentences.split("|")]


@given(st.text('雨と。？.?a1 「」（）()"“”\n', max_size=40))
def test_splitting_loses_and_moves_nothing(text):
    assert "".join("".join(splitting.split(text)).split()) == "".join(text.split())


@given(st.text("雨と。！、", max_size=20).map("雪{}".format), st.sampled_from([*QUOTES, "（）", "()"]))
def test_no_stop_between_embedded_marks_ends_the_sentence(inside, marks):
    sentence = f"きっと{marks[0]}{inside}{marks[1]}と言うだろう。"
    assert splitting.split(f"雨だ。{sentence}雪だ。") == ["雨だ。", sentence, "雪だ。"]


@pytest.mark.parametrize(
    "unit", ["あ「", "あ「。", 'あ"', "あ（「『", "あ「" + "「あ。」" * 600, "あ.", "「", " "]
)
def test_splitting_takes_linear_time(unit):
    text = unit * (200_000 // len(unit))
    started = time.process_time()
    splitting.split(text)
    assert time.process_time() - started < 2


@pytest.mark.parametrize(("dictionary", "symbol"), [("unidic-lite", "補助記号"), ("ipadic", "記号")])
def test_all_marks_act_alike(dictionary, symbol):
    lines = [f"彼は{left}きっと勝つ♪{right}と(笑),言っただろう｡" for left, right in QUOTES]
    with koousql.open_texts(
        [*lines, "勝つ‼", "勝つ！", "決して https://a.jp/b?c=1 を見ない。"], dictionary=dictionary
    ) as corpus:
        for number, (left, right) in enumerate(QUOTES, 1):
            marks = corpus.sql(
                f"from tokens where sentence_id = {number} and regexp_matches(pos, '括弧|句点') order by position"
            )
            assert marks["surface"] == [left, right, "(", ")", "｡"]
            assert marks["pos"] == [
                f"{symbol}-{kind}" for kind in ("括弧開", "括弧閉", "括弧開", "括弧閉", "句点")
            ]
        double, single = corpus.sql("from tokens where surface in ('‼', '！')")["pos"]
        assert double == single
        assert corpus.sql("from tokens where surface = 'https://a.jp/b?c=1'")["pos1"] == ["名詞"]
        quoted = corpus.frequency("きっと", group_by="in_quote")
        assert {row["in_quote"]: row["uses"] for row in quoted if row["uses"]} == {True: len(QUOTES)}
        assert corpus.endings("きっと")["ending"] == ["∅"]
        assert corpus.endings("決して", families=True)["family"] == ["negative"]
