import random
import textwrap

import pytest
from helpers import texts
from hypothesis import given
from hypothesis import strategies as st

from koousql.files.source import Source
from koousql.text import splitting, wrapping

TEXTS = st.text("雨あ。！．３」 　\n\r", max_size=60)
PARAGRAPH = (
    "　きっと明日は雨が降るだろうと思っていたが、そうはならなかった。傘は決して要らないはずだ。"
    + "たぶん晴れるだろう。" * 20
)
WRAPPED = "\n".join(PARAGRAPH[start : start + 17] for start in range(0, len(PARAGRAPH), 17))


def split_by_hand(text):
    sentences, has_ended = [""], False
    for at, character in enumerate(text):
        if character in "\n\r" or (has_ended and character not in "。！．」"):
            sentences.append("")
            has_ended = False
        sentences[-1] += character
        has_ended |= character in "。！．" and text[max(at - 1, 0) : at + 2] != "３．３"
    return [sentence.strip() for sentence in sentences if sentence.strip()]


@given(TEXTS)
def test_the_splitter_equals_a_plain_loop(text):
    assert splitting.split(text) == split_by_hand(text)


@given(TEXTS | st.text("３．雨") | st.text("と。「」"), st.integers(1, 9), st.booleans())
def test_cutting_a_long_passage_changes_no_sentence(text, size, as_lines):
    parts = splitting.in_parts(text, size, as_lines)
    assert [each for part in parts for each in splitting.split(part, as_lines)] == splitting.split(
        text, as_lines
    )


@pytest.mark.parametrize("dictionary", ["unidic-lite", "ipadic"])
def test_every_token_is_where_its_offsets_say(corpus_of, dictionary):
    pieces = [
        "きっと",
        "た\u3099",
        "𠮷",
        " ",
        "\t",
        "　",
        "\0",
        "\ufeff",
        "New",
        "。",
        "👩‍💻",
        "ｶﾞ",
        "\xa0",
        "\n",
        "\v",
    ]
    corpus = corpus_of("".join(random.Random(1).choices(pieces, k=5000)), dictionary=dictionary)
    sentences = dict(
        zip(
            *(corpus.sql("from sentences order by sentence_id")[name] for name in ("sentence_id", "text")),
            strict=True,
        )
    )
    tokens = list(corpus.sql("from tokens"))
    assert len(tokens) > 2000
    assert all(
        sentences[t["sentence_id"]][t["start_offset"] : t["stop_offset"]] == t["surface"] for t in tokens
    )


def test_wrapped_lines_are_noticed_and_joined(corpus_of):
    assert any("--join-lines" in note for note in corpus_of(WRAPPED).loaded.notes)
    corpus = corpus_of(WRAPPED, join_lines=True)
    assert texts(corpus) == splitting.split(PARAGRAPH)
    assert not corpus.loaded.notes


def test_joining_keeps_paragraphs_speeches_and_latin_words_apart():
    text = "題\n\n  きっ \r\n  と来る\n　次は New\nYork\n\fだ\n「雨」\n「雪」\n"
    joined = splitting.split("".join(wrapping.joined([text])))
    assert joined == ["題", "きっと来る", "次は New Yorkだ「雨」", "「雪」"]


@given(st.lists(st.text("雨。」「a　 ", max_size=5).map("{}\n".format), max_size=8))
def test_where_blocks_end_does_not_change_the_joining(lines):
    by_line = [each for passage in wrapping.joined(lines) for each in splitting.split(passage)]
    assert by_line == splitting.split("".join(wrapping.joined(["".join(lines)])))


def test_real_prose_and_chat_do_not_look_wrapped_until_they_are(data):
    chat = Source.of(data / "chat" / "real-persona-chat.txt.xz").blocks()
    assert not any(wrapping.looks_wrapped(next(chat)) for _ in range(20))
    for path in (data / "aozora-original").iterdir():
        text = path.read_text("cp932")[1000:]
        assert not wrapping.looks_wrapped(text)
        assert wrapping.looks_wrapped("\n".join(textwrap.fill(line, 35) for line in text.split("\n")))
