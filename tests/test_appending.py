"""An append never counts a text twice, and takes new text that shares only stock phrases."""

import pytest
from helpers import texts

import koousql


def lines(start, stop):
    return "".join(f"きっと{number}番の店は明日も開いているだろう。\n" for number in range(start, stop))


def table(text):
    return "text\n" + text


@pytest.mark.parametrize(
    ("stored", "appended"),
    [
        pytest.param({"a.txt": "きっと雨だ。\n"}, {"a.txt": "きっと雨だ。\n" + lines(0, 5)}, id="grown"),
        pytest.param({"a.csv": table(lines(0, 3))}, {"new/a.csv": table(lines(0, 4))}, id="more rows"),
        pytest.param({"a.txt": lines(0, 3)}, {"a.txt": lines(0, 3).replace("1番", "一番")}, id="corrected"),
        pytest.param({"a.txt": lines(0, 6)}, {"b.txt": lines(0, 30)}, id="grown and renamed"),
        pytest.param({"a.txt": lines(0, 3), "b.txt": lines(3, 6)}, {"c.txt": lines(0, 6)}, id="joined"),
        pytest.param({"a.txt": lines(0, 200)}, {"b.txt": lines(80, 280)}, id="overlapping"),
        pytest.param({"a.txt": lines(0, 50)}, {"b.txt": lines(38, 100)}, id="a fifth of a short file"),
        pytest.param(
            {"a.csv": table(lines(0, 400))}, {"b.csv": table(lines(300, 2500))}, id="a long passage"
        ),
    ],
)
def test_old_text_is_refused(write, db, stored, appended):
    summary = koousql.load([write(*file) for file in stored.items()], db)
    with pytest.raises(koousql.InputError, match="would count twice"):
        koousql.load([write(*file) for file in appended.items()], db, append=True)
    with koousql.open(db) as corpus:
        assert len(texts(corpus)) == summary.sentences


def test_stock_phrases_and_a_shared_name_are_no_repeat(write, db):
    stock = "特になし。\n" * 50 + "ありがとうございました。\n"
    koousql.load([write("answers.txt", stock + lines(0, 2)), write("short.txt", "特になし。")], db)
    assert koousql.load(write("answers.txt", stock + lines(2, 4)), db, append=True).sentences == 53


def test_a_quotation_and_scattered_repeats_are_loaded(write, db):
    koousql.load(write("a.txt", lines(0, 400)), db)
    scattered = "".join(lines(old, old + 1) + lines(1000 + 2 * old, 1002 + 2 * old) for old in range(150))
    assert koousql.load(write("b.txt", scattered + lines(200, 215)), db, append=True).sentences == 465


def test_a_deduplicated_corpus_takes_a_grown_files_new_lines(write, db):
    koousql.load(write("a.txt", lines(0, 3)), db, dedupe=True)
    assert koousql.load(write("a.txt", lines(0, 4)), db, append=True).sentences == 1


def test_an_appended_namesake_gets_its_folder(write, db):
    koousql.load(write("a/x.txt", "雨。").parent, db)
    write("b/y.txt", "霧。")
    koousql.load(write("b/x.txt", "雪。").parent, db, append=True)
    with koousql.open(db) as corpus:
        assert corpus.sql("from documents order by document_id")["document"] == ["x.txt", "b/x.txt", "y.txt"]
