import gzip
import subprocess
import sys

import pytest
from helpers import texts
from hypothesis import given
from hypothesis import strategies as st

import koousql
from koousql.files.options import ReadOptions
from koousql.files.sheets import read_sheet
from koousql.files.source import Source

TEXT = "きっと勝つ。\nたぶん雨だろう(´・ω・`)\n表示はできない。\n"
ENCODINGS = ["utf-8", "utf-8-sig", "cp932", "euc_jp", "iso2022_jp", "utf-16"]


def read(path, encoding=None):
    return "".join(Source.of(path, ReadOptions(encoding=encoding)).blocks())


@pytest.mark.parametrize("encoding", ENCODINGS)
@pytest.mark.parametrize("line_end", ["\n", "\r\n", "\r"])
def test_every_encoding_and_line_end_reads_alike(write, encoding, line_end):
    for text in (TEXT, TEXT * 2000):
        assert [read(write("a.txt", text.replace("\n", line_end).encode(encoding)))] == [text]


@pytest.mark.parametrize("encoding", ["utf-8", "cp932", "euc_jp", "iso2022_jp"])
def test_neither_megabytes_of_ascii_nor_one_long_line_mislead(write, encoding):
    for text in ("plain text\n" * 300_000 + TEXT, "a" + "たぶん雨だろう。" * 9000):
        assert read(write("a.txt.gz", gzip.compress(text.encode(encoding), 1))) == text


@pytest.mark.parametrize("encoding", ["cp932", "euc_jp", "utf-16"])
def test_a_gold_table_needs_no_option(write, encoding):
    path = write("gold.csv", ("trigger,label\n" + "決して,○\nきっと,×\n" * 50).encode(encoding))
    rows = read_sheet(Source.of(path), {"trigger": (), "label": ()}, ["trigger"]).rows
    assert [row.cells["label"] for row in rows] == ["○", "×"] * 50


@given(st.text(st.characters(codec="utf-8", exclude_characters="\r\ufeff\x1b")))
def test_valid_utf_8_is_never_read_as_anything_else(tmp_path_factory, text):
    (path := tmp_path_factory.getbasetemp() / "any.txt").write_bytes(text.encode())
    assert read(path) == text


@pytest.mark.parametrize("encoding", ["cp932", "euc_jp", "iso2022_jp"])
def test_real_chat_is_read_right_two_lines_at_a_time(data, write, encoding):
    lines = next(Source.of(data / "chat" / "real-persona-chat.txt.xz").blocks()).split()[:1600]
    for pair in zip(lines[::2], lines[1::2], strict=True):
        encoded = "\n".join(pair).encode(encoding, "ignore")
        assert read(write("a.txt", encoded)) == encoded.decode(encoding)


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("雨\ufffd。\n雪だ".encode() + b"\x81" + "。".encode(), "line 2: .* character 3 are not utf-8"),
        (TEXT.encode("cp932") + "雨だ".encode("cp932")[:-1], "line 4: .* character 2 are not cp932"),
        (
            TEXT.encode("euc_jp") * 9 + "雨だ".encode("euc_jp")[:-1] + b"\n",
            "line 28: .* character 2 are not euc-jp",
        ),
        (TEXT.encode() * 2000 + TEXT.encode("cp932"), "line 6001: .* not utf-8"),
        (TEXT.encode("utf-16")[:-1], "line 3: .* not utf-16"),
        ("it’s a résumé\n".encode("cp1252"), "line 1: "),
        ("café au lait\n".encode("cp1252"), "line 1: .* character 4 are not utf-8"),
    ],
    ids=range(7),
)
def test_bytes_that_fit_nothing_are_an_error_with_their_place(write, content, message):
    with pytest.raises(koousql.InputError, match=rf"a\.txt, {message}"):
        read(write("a.txt", content))


def test_the_option_overrides_and_takes_the_names_that_people_use(write):
    assert read(write("a.txt", "it’s".encode("cp1252")), "cp1252") == "it’s"
    assert read(write("a.txt", "①髙".encode("cp932")), "Shift-JIS") == "①髙"
    assert read(write("a.txt", "雨".encode("utf-8-sig")), "UTF8") == "雨"
    with pytest.raises(koousql.UsageError, match='no encoding "hex"'):
        ReadOptions(encoding="hex")


def test_a_folder_may_mix_encodings_and_the_summary_names_them(write, corpus_from):
    for encoding in ("cp932", "euc_jp", "utf-8"):
        path = write(f"卒論 (2)/{encoding}.txt", f"きっと{encoding}だろう。".encode(encoding))
    corpus = corpus_from(path.parent)
    assert texts(corpus) == ["きっとcp932だろう。", "きっとeuc_jpだろう。", "きっとutf-8だろう。"]
    assert all(f"read as text in {name}: 1" in str(corpus.loaded) for name in ("cp932", "euc-jp", "utf-8"))


def test_the_shipped_rules_are_read_without_the_detector():
    script = "import sys, koousql.koou.rules as r; r.counting_rules('unidic', None); print(*sys.modules)"
    modules = subprocess.check_output([sys.executable, "-c", script], text=True).split()
    assert "koousql.files.sheets" in modules
    assert "charset_normalizer" not in modules
