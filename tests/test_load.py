import bz2
import gzip
import json
import lzma
import subprocess
import sys
from compression import zstd

import duckdb
import pytest
from helpers import texts

import koousql

TEXT = "きっと勝つ。たぶん雨だろう。\n"


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        (
            "円周率は3.14だ。円周率は３．１４だ。本当か！？",
            ["円周率は3.14だ。", "円周率は３．１４だ。", "本当か！？"],
        ),
        ("「雨だ。行く！」と言った．次", ["「雨だ。", "行く！」", "と言った．", "次"]),
        ("　一行目\r\n\r\n二行目\r三行目　\n", ["一行目", "二行目", "三行目"]),
        ("\ufeff「本当か！」。答は１．次は２", ["「本当か！」。", "答は１．", "次は２"]),
    ],
)
def test_text_is_split_into_sentences(corpus_of, text, expected):
    assert texts(corpus_of(text)) == expected


def test_lines_are_kept_as_they_are(corpus_of):
    assert texts(corpus_of("雨だ。晴れだ。", " ", " 雪", format="lines")) == ["雨だ。晴れだ。", " 雪"]


def test_offsets_point_into_the_text(corpus_of):
    tokens = corpus_of("New York の 田中").sql("from tokens where surface = '田中'")
    assert (tokens["start_offset"], tokens["stop_offset"]) == ([11], [13])


@pytest.mark.parametrize("piece", ["きっと来るだろう、", "x ", "ア"])
def test_a_megabyte_line_loses_no_text(corpus_of, piece):
    line = piece * (1_000_000 // len(piece.encode()))
    corpus = corpus_of(line)
    assert "".join(texts(corpus)) == line.strip()
    assert corpus.sql("select sum(length(surface)) as n from tokens")["n"] == [len(line.replace(" ", ""))]


@pytest.mark.parametrize(("suffix", "module"), [("gz", gzip), ("bz2", bz2), ("xz", lzma), ("zst", zstd)])
def test_compressed_files_load_and_truncated_ones_do_not(write, corpus_from, suffix, module):
    packed = module.compress(TEXT.encode())
    assert len(texts(corpus_from(write(f"a.txt.{suffix}", packed)))) == 2
    with pytest.raises(koousql.InputError, match=r"b\.txt.* truncated"):
        corpus_from(write(f"b.txt.{suffix}", packed[:-9]))


def test_json_fields_become_metadata(write, corpus_from):
    corpus = corpus_from(write("a.jsonl", '{"id": 7, "text": "雨。", "著者": "甲"}\n\n{"text": "雪。"}\n'))
    documents = corpus.sql("from documents order by document_id")
    assert documents["document"] == ["7", "a.jsonl:3"]
    assert json.loads(documents["metadata"][0]) == {"id": 7, "著者": "甲"}


def test_a_folder_skips_and_counts_what_it_cannot_take(write, db):
    for name, content in {
        "a.txt": "きっと勝つ。\n\n\n",
        "b.txt": "",
        "c/d.txt": "雨。",
        ".e.txt": "雪。",
        "f.png": "x",
    }.items():
        path = write(f"in/{name}", content)
    summary = koousql.load(path.parent, db)
    assert (summary.files, summary.sentences) == (2, 2)
    assert sum(count for note, count in summary.notes.items() if "skipped" in note) == 3


def test_brackets_in_a_name_are_not_a_pattern(write, tmp_path):
    write("d[1]/j1.txt", "雪。")
    koousql.load(write("d[1]/j[1].txt", "雨。"), tmp_path / "d[1]" / "it's=1.duckdb")
    with koousql.open(tmp_path / "d[1]" / "it's=1.duckdb") as corpus:
        assert texts(corpus) == ["雨。"]


def test_standard_input_loads(cli):
    assert "2 sentences" in cli("load", "-", stdin=TEXT).stderr


def test_dedupe_drops_repeats_and_says_how_many(write, db):
    summary = koousql.load(write("a.txt", "雨だ。雪だ。雨だ。\n雨だ。"), db, dedupe=True)
    assert (summary.sentences, summary.notes["repeated sentences dropped"]) == (2, 2)
    assert koousql.load(write("b.txt", "雪だ。晴れだ。"), db, append=True).sentences == 1


def test_an_existing_corpus_needs_append_or_replace(write, db):
    koousql.load(write("a.txt", TEXT), db, replace=True)
    koousql.load(write("other.txt", "霧。"), db, "other")
    with pytest.raises(koousql.DatabaseError, match="--append"):
        koousql.load(write("b.txt", "雪。"), db)
    with pytest.raises(koousql.InputError, match=r"already in the corpus, from .*a\.txt"):
        koousql.load(
            write("copy.txt.gz", gzip.compress(TEXT.replace("\n", "\r\n").encode())), db, append=True
        )
    koousql.load(write("b.txt", "雪。"), db, replace=True)
    with koousql.open(db, "main") as main, koousql.open(db, "other") as other:
        assert (texts(main), texts(other)) == (["雪。"], ["霧。"])


@pytest.mark.parametrize(
    ("name", "content", "message"),
    [
        ("missing.txt", None, "missing.txt: there is no such file"),
        ("bad.txt", "雨。\n".encode() + b"\x81\xff\xfe\n\xff", "bad.txt, line 2"),
        ("blank.txt", " \n\n", "no sentence"),
        ("broken.jsonl", '{"text": "雨。"}\n{"text": ', "broken.jsonl, line 2: the JSON is broken"),
        ("said.jsonl", '{"said": "雨。"}', 'no field "text". Its fields: said'),
        ("half.jsonl", '{"text": "\\ud83d"}', "half of a character"),
    ],
)
def test_bad_input_is_named_and_changes_nothing(cli, write, db, tmp_path, name, content, message):
    koousql.load(write("a.txt", TEXT), db)
    before = db.read_bytes()
    if content is not None:
        write(name, content)
    assert message in cli("load", name, "--replace", "--encoding", "utf-8", status=1).stderr
    assert db.read_bytes() == before
    assert [path.name for path in tmp_path.glob("test.*")] == [db.name]


@pytest.mark.parametrize("kind", ["csv", "duckdb", "newer"])
def test_a_foreign_or_newer_file_is_refused_untouched(write, db, kind):
    text = write("a.txt", TEXT)
    if kind == "csv":
        db = write("gold.csv", "a,b\n1,2\n")
    else:
        if kind == "newer":
            koousql.load(text, db)
        with duckdb.connect(db) as connection:
            connection.execute(
                "update koousql_format set format_version = 99"
                if kind == "newer"
                else "create table t (a int)"
            )
    before = db.read_bytes()
    for attempt in (lambda: koousql.load(text, db, replace=True), lambda: koousql.open(db)):
        with pytest.raises(koousql.DatabaseError, match=f"{db.name}.*untouched"):
            attempt()
    assert db.read_bytes() == before


def test_a_locked_database_is_reported(cli, write, db):
    koousql.load(write("a.txt", TEXT), db)
    with duckdb.connect(db):
        assert "is locked" in cli("info", status=1).stderr
    with koousql.open(db):
        assert "is locked" in cli("load", "a.txt", "--replace", status=1).stderr
        with pytest.raises(koousql.DatabaseError, match="is locked"):
            koousql.load(write("a.txt", TEXT), db, replace=True)


def test_a_script_needs_no_main_guard(write, db):
    text = write("a.txt", TEXT * 40_000)
    script = write(
        "study.py",
        f"import koousql; print(koousql.load({str(text)!r}, {str(db)!r}, threads=2).sentences, 'in')",
    )
    assert subprocess.run([sys.executable, script], capture_output=True, text=True).stdout == "80000 in\n"
