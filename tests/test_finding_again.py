"""A coded sheet outlives its database. The fixture was written by 0.1's `query uses きっと` from TEXT."""

import csv
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

import koousql
from koousql.koou.finding_again import Quoted, key_offsets

TEXT = """彼は「行くよ。待ってて。」と言った。
きっと来る。
きっと勝つ。
きっと負ける。
きっとね。
きっとね。
きっと雨だ‼きっと雪だ。
きつと來るだらうと思つた。
きっとね。
"""


def coded(write, keep=lambda row: True, columns=None):
    """The released sheet, with each row's own text written into a column of the coder's."""
    with Path(__file__).with_name("fixtures").joinpath("sheet-1.csv").open(encoding="utf-8-sig") as file:
        rows = [
            {**row, "ending": "∅", "mine": row["sentence_number"] + row["after"]}
            for row in csv.DictReader(file)
        ]
    columns = columns or list(rows[0])
    lines = [columns, *([row[name] for name in columns] for row in rows if keep(row))]
    return write("coded.csv", "".join(",".join(line) + "\n" for line in lines))


@pytest.fixture(scope="module")
def anew(tmp_path_factory):
    (path := tmp_path_factory.mktemp("anew") / "talk.txt").write_text(TEXT, "utf-8")
    with koousql.open_files([path]) as corpus:
        yield corpus


def found(corpus, sheet):
    """The number of the sentence that each row lands on."""
    names = corpus.endings(coded=sheet, group_by="mine")["mine"]
    return {
        name: corpus.uses("きっと", coded=sheet, where=f"mine = '{name}'")["sentence_number"]
        for name in names
    }


def test_rows_follow_their_uses_when_sentence_numbers_shift(anew, write):
    # 0.1 cut the first line in three. The row of 来る has the id that 負ける would now have had.
    assert found(anew, coded(write)) == {
        "4来る。": [2],
        "5勝つ。": [3],
        "6負ける。": [4],
        "7ね。": [5],
        "8ね。": [6],
        "9雨だ‼きっと雪だ。": [7],
        "9雪だ。": [8],
        "11ね。": [10],
    }


def test_a_row_that_could_be_either_of_two_uses_is_reported(anew, write):
    with pytest.raises(koousql.InputError, match=r"line 5.*no use"):
        anew.endings(coded=coded(write, lambda row: row["sentence_number"] != "8"))


def test_an_old_id_alone_lands_on_nothing(anew, write):
    with pytest.raises(koousql.InputError, match="7 other rows"):
        anew.endings(coded=coded(write, columns=["id", "trigger", "ending"]))


def test_an_id_of_today_fits_no_other_use_after_an_edit(anew, write, corpus_from):
    (row,) = (row for row in anew.uses("きっと") if row["sentence_number"] == 6)
    sheet = write("bare.csv", f"id,trigger,ending\n{row['id']},きっと,∅\n")
    assert anew.uses("きっと", coded=sheet)["sentence_number"] == [6]
    with pytest.raises(koousql.InputError, match="no use"):
        corpus_from(write("talk.txt", "題\n" + TEXT)).endings(coded=sheet)


@given(
    st.lists(st.tuples(st.text("ab", max_size=2), st.text("ab。", max_size=2), st.booleans()), max_size=12)
)
def test_no_row_lands_on_another_place(sentences):
    text, truth = "", {}
    for number, (before, after, is_in_sheet) in enumerate(sentences, 1):
        if is_in_sheet:
            truth[Quoted(number, "", "", "", number, before, "K", after)] = len(text + before)
        text += f"{before}K{after}"
    assert key_offsets(text, list(truth), is_one_document=True).items() <= truth.items()
