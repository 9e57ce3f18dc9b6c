import random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from koousql.text import splitting

TEXTS = st.text("雨あ。！．３」 　\n\r", max_size=60)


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
