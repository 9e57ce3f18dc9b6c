import csv
import datetime
import io
import json
import zipfile
from collections import Counter

import openpyxl
import pyarrow as pa
import pyarrow.parquet as pq
import pytest
from helpers import documents_in, texts
from hypothesis import given, settings
from hypothesis import strategies as st

import koousql
from koousql.files.discovery import find_sources
from koousql.files.options import ReadOptions
from koousql.files.sheets import read_sheet
from koousql.files.source import Source
from koousql.formats import registry
from koousql.koou.sheets import read_coded

SURVEY = [
    ("1", ["きっと勝つ。"], {"id": "1", "年代": "20代"}),
    ("2", ["雨, だ。"], {"id": "2", "年代": None}),
]
CELLS = st.text('あ。 ,;\t"\n=', max_size=8)


def workbook(path, **sheets):
    book = openpyxl.Workbook()
    for name, rows in sheets.items():
        sheet = book.create_sheet(name)
        for row in rows:
            sheet.append(row)
    book.save(path)
    return path


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("a.csv", 'id,text,年代\n1,きっと勝つ。,20代\n2,"雨, だ。",'),
        ("a.tsv", "ID\t本文\t年代\n1\tきっと勝つ。\t20代\n2\t雨, だ。\n"),
        ("A.CSV", "調査;;\r\n;;\r\n Id ;ＴＥＸＴ;年代;\r\n1;きっと勝つ。; 20代 ;\r\n;;\r\n2;雨, だ。;;\r\n"),
        (
            "a.csv",
            'id, text, 年代\n"1" , "きっと勝つ。", 20代\n\ufeffid, text, 年代\n2, "雨, だ。", "" \n3,,50代\n',
        ),
    ],
)
def test_a_table_reads_alike_however_it_was_saved(write, name, content):
    assert documents_in(write(name, content)) == SURVEY


def test_a_workbook_and_parquet_read_like_csv(tmp_path):
    rows = [["調査"], [], ["id", "回答", "年代"], [1, "きっと勝つ。", "20代"], [2.0, "雨, だ。", None]]
    assert documents_in(workbook(tmp_path / "a.xlsx", notes=[["メモ"]], answers=rows)) == SURVEY
    columns = {"id": [1.0, 2.0], "text": ["きっと勝つ。", "雨, だ。"], "年代": ["20代", None]}
    pq.write_table(pa.table(columns), tmp_path / "a.parquet")
    assert documents_in(tmp_path / "a.parquet") == SURVEY


def test_of_several_sheets_with_text_one_must_be_named(tmp_path):
    rows = [["text", "日"], ["雪。", datetime.date(2020, 1, 2)]]
    path = workbook(tmp_path / "a.xlsx", 春=[["text"], ["雨。"]], 冬=rows)
    with pytest.raises(koousql.InputError, match=r"(?s)several sheets .*春, 冬.*--sheet"):
        documents_in(path)
    assert documents_in(path, sheet="冬") == [("a.xlsx:2", ["雪。"], {"日": "2020-01-02"})]
    with pytest.raises(koousql.UsageError, match="春, 冬"):
        documents_in(path, sheet="夏")


def test_any_column_can_be_named_and_repeated_headings_are_kept(write):
    path = write("a.csv", "Q1 感想,他,他,text\n雨。,a,b,c\n")
    assert documents_in(path, text_column="q1感想") == [
        ("a.csv:2", ["雨。"], {"他": "a", "他_2": "b", "text": "c"})
    ]


@pytest.mark.parametrize("text", ['"雨"と言う。', '"雨" と言う。'])
def test_a_cell_that_starts_with_a_quotation_keeps_it(write, text):
    assert documents_in(write("a.tsv", f"n\ttext\n1\t{text}\n"))[0][1] == [text]


def test_a_row_of_data_is_not_taken_for_the_header(write, tmp_path):
    rows = [["種別", "内容"], ["質問", "雨か。"], ["回答", "雨だ。"], ["回答", "雪だ。"]]
    pq.write_table(pa.table({"種別": ["text", "text"], "内容": ["雨だ。", "雪だ。"]}), tmp_path / "a.parquet")
    saved = write("a.csv", "\n".join(map(",".join, rows)))
    for path in (saved, workbook(tmp_path / "a.xlsx", talk=rows), tmp_path / "a.parquet"):
        with pytest.raises(koousql.InputError, match="widest row is: 種別, 内容"):
            documents_in(path)
        assert documents_in(path, text_column="内容")[-1][1] == ["雪だ。"]
    joined = write("b.csv", "Q1,Q2\n年代,回答\n20代,雨だ。\n年代,回答\n30代,雪だ。")
    assert [each[1] for each in documents_in(joined)] == [["雨だ。"], ["雪だ。"]]


def test_the_file_of_labels_may_lie_in_the_folder(write, corpus_from):
    labels = write("in/labels.txt", "O\nB-LOC\n")
    write("in/a.jsonl", '{"text": "東京だ。", "entities": [[0, 2, "LOC"]]}')
    assert texts(corpus_from(labels.parent, labels=labels)) == ["東京だ。"]


@pytest.mark.parametrize(
    ("name", "content", "message"),
    [
        ("a.csv", 'n,text\n1,"雨。\n2,雪。\n3,霧。\n', "line 2: .* not closed"),
        ("a.csv", 'n,text\n1,"雨。\n2,"雪。"\n3,霧。\n', "line 2: .* not closed"),
        ("a.tsv", 'n\ttext\n1\t雨。\n2\t"雪。', "line 3: .* not closed"),
        ("a.csv", "n,text\n1,雨,雪\n", "line 2: the row has 3 cells"),
        ("a.csv", "n,感想\n1,雨。\n", r"(?s)widest row is: n, 感想.*--text-column"),
        ("a.csv", "本文,コメント\n雨。,雪。\n", "two columns mean .*本文 and コメント"),
        ("a.xlsx", "text\n雨。", "not a readable workbook"),
        ("a.parquet", "text\n雨。", "not a readable Parquet"),
    ],
)
def test_a_doubtful_table_is_refused_with_the_cause(write, name, content, message):
    with pytest.raises(koousql.InputError, match=message):
        documents_in(write(name, content))


@given(
    st.lists(st.tuples(CELLS, CELLS), max_size=5),
    st.sampled_from(",\t;"),
    st.sampled_from(["cp932", "utf-16"]),
)
def test_what_the_csv_module_writes_is_read_back(tmp_path_factory, rows, separator, encoding):
    rows = [(f"行{number}", f"文{text}", other) for number, (text, other) in enumerate(rows)]
    csv.writer(written := io.StringIO(), delimiter=separator).writerows([("名前", "text", "b"), *rows])
    (path := tmp_path_factory.getbasetemp() / "any.csv").write_bytes(written.getvalue().encode(encoding))
    read = read_sheet(Source.of(path), {}, ["text"], as_written=["text"]).rows
    assert [tuple(row.cells.values()) for row in read] == [(a, b, c.strip()) for a, b, c in rows]


@given(st.lists(st.tuples(st.text().filter(str.strip), st.integers() | st.text()), max_size=4), st.booleans())
def test_what_the_json_module_writes_is_read_back(tmp_path_factory, records, is_ascii):
    lines = (json.dumps({"text": text, "値": value}, ensure_ascii=is_ascii) + "\n" for text, value in records)
    (path := tmp_path_factory.getbasetemp() / "any.jsonl").write_text("".join(lines), "utf-8")
    assert [document[1:] for document in documents_in(path)] == [
        ([text], {"値": value}) for text, value in records
    ]


def test_a_json_array_of_texts_is_split_into_sentences(write, corpus_from):
    records = [
        {"id": 7, "text": "きっと勝つ。雨だろう。", "年": 1990},
        {"text": "雪だ。霧だ。", "labels": ["天気"]},
    ]
    corpus = corpus_from(write("a.json", json.dumps(records)))
    assert texts(corpus) == ["きっと勝つ。", "雨だろう。", "雪だ。", "霧だ。"]
    documents = corpus.sql("select document, metadata ->> '年' as year from documents")
    assert (documents["document"], documents["year"]) == (["7", "a.json:2"], ["1990", None])


@pytest.mark.parametrize("suffix", ["xlsx", "parquet"])
@given(st.lists(st.tuples(CELLS, st.none() | st.integers(-999, 10**12)), max_size=5))
@settings(max_examples=30)
def test_what_openpyxl_and_arrow_write_is_read_back(tmp_path_factory, suffix, rows):
    rows = [(f"文{text}", number) for text, number in rows]
    path = tmp_path_factory.getbasetemp() / f"any.{suffix}"
    if suffix == "xlsx":
        workbook(path, answers=[("text", "n"), *rows])
    else:
        pq.write_table(pa.table([[row[0] for row in rows], [row[1] for row in rows]], ["text", "n"]), path)
    assert [document[1:] for document in documents_in(path)] == [
        ([text], {"n": None if number is None else str(number)}) for text, number in rows
    ]


@given(
    st.dictionaries(st.from_regex("([表ソa]{1,2}/){0,2}[雨能 (1)]{1,4}", fullmatch=True), CELLS, max_size=4),
    st.sampled_from([zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED, zipfile.ZIP_LZMA]),
)
@settings(max_examples=50)
def test_what_the_zipfile_module_writes_is_read_back(tmp_path_factory, files, method):
    path = (folder := tmp_path_factory.mktemp("zip")) / "a.zip"
    with zipfile.ZipFile(path, "w", method) as archive:
        for name, text in files.items():
            archive.writestr(f"{name}.txt", f"文{text}")
    sources = find_sources([path], ReadOptions(), registry.is_input, folder, Counter())
    assert {source.name: "".join(source.blocks()) for source in sources} == {
        f"a.zip/{name}.txt": f"文{text}" for name, text in files.items()
    }


@given(
    st.lists(
        st.tuples(*[st.lists(st.text("雨だ𠮷、", min_size=1, max_size=3), min_size=1, max_size=3)] * 3),
        max_size=4,
    )
)
def test_every_chunagon_hit_keeps_its_words_and_its_key(tmp_path_factory, hits):
    rows = [["前文脈", "キー", "後文脈"]]
    rows += [
        ["前|。#" + "|".join(before), "".join(key), "".join(f"|{word}[名詞]" for word in after) + "#次"]
        for before, key, after in hits
    ]
    (path := tmp_path_factory.getbasetemp() / "hits.txt").write_text(
        "\r\n".join(map("\t".join, rows)), "utf-16"
    )
    for (_, sentences, _), parts in zip(documents_in(path), hits, strict=True):
        before, key, after = map("".join, parts)
        assert [each.text for each in sentences] == ["前。", before + key + after, "次"]
        assert sentences[1].mentions == [(len(before), len(before + key), "KEY")]


def test_a_metadata_table_is_joined_by_file_name(write, corpus_from):
    for name in ("a.txt", "明治/B.txt", "007.txt", "none.txt"):
        write(f"in/{name}", f"{name}だ。")
    write("in/rows.jsonl", '{"id": "r1", "text": "雨。", "年": 5}')
    table = "一覧,\nファイル名,著者\na.txt,甲\n明治\\b,乙\n7,丙\nr1,丁\ngone.txt,戊\n"
    table = write("in/一覧.csv", table.encode("cp932"))
    corpus = corpus_from(table.parent, metadata=table)
    rows = corpus.sql("select document, metadata ->> '著者' as author from documents")
    authors = {"007.txt": "丙", "a.txt": "甲", "none.txt": None, "r1": "丁", "明治/B.txt": "乙"}
    assert dict(zip(rows["document"], rows["author"], strict=True)) == authors
    assert corpus.loaded.notes == {
        "metadata rows that match nothing (gone.txt)": 1,
        "documents with no metadata row (in none.txt)": 1,
    }


@pytest.mark.parametrize(
    ("rows", "message"),
    [
        ("x/a.txt,1\nx/a.txt,2", "line 3: x/a.txt already has a row, on line 2"),
        ("a.txt,1", r"line 2: a.txt could be .*x.a\.txt or .*y.a\.txt"),
        ("b.txt,1", "its rows name b.txt, but the input has x/a.txt, y/a.txt"),
    ],
)
def test_a_doubtful_join_is_refused(write, db, tmp_path, rows, message):
    write("in/x/a.txt", "雨。")
    write("in/y/a.txt", "雪。")
    with pytest.raises(koousql.InputError, match=message):
        koousql.load(tmp_path / "in", db, metadata=write("m.csv", f"file,n\n{rows}"))


def test_merged_cells_fill_their_rows_but_a_text_counts_once(tmp_path):
    book = openpyxl.Workbook()
    for row in [["調査"], ["級", "text"], ["N1", "雨。"], [None, "雪。"], ["N2", "霧。"], ["N3"]]:
        book.active.append(row)
    for cells in ("A1:B1", "A3:A4", "B5:B6"):
        book.active.merge_cells(cells)
    book.save(tmp_path / "a.xlsx")
    read = [(text, metadata["級"]) for _, (text,), metadata in documents_in(tmp_path / "a.xlsx")]
    assert read == [("雨。", "N1"), ("雪。", "N1"), ("霧。", "N2")]


def test_totals_errors_and_missing_values_are_no_data(write, tmp_path):
    rows = [
        ["code", "text", "n"],
        ["007", "雨。", "#DIV/0!"],
        ["2020.10", "合計", "NA"],
        ["3", "NA", 1],
        ["合計", 2, 5],
    ]
    text = "\n".join(",".join(map(str, row)) for row in rows)
    for path in (write("a.csv", text), workbook(tmp_path / "a.xlsx", a=rows)):
        assert [each[1:] for each in documents_in(path)] == [
            (["雨。"], {"code": "007", "n": None}),
            (["合計"], {"code": "2020.10", "n": None}),
        ]


def test_two_stray_quotes_do_not_swallow_the_rows_between(write):
    path = write("a.tsv", 'n\ttext\n1\t"雨。\n2\t雪。\n3\t霧。"\n4\t"二\n行"')
    assert [text for _, (text,), _ in documents_in(path)] == ['"雨。', "雪。", '霧。"', "二\n行"]


def test_namesakes_in_two_folders_are_told_apart(write, tmp_path):
    folders = [write(name, "雨。").parent for name in ("a/x.txt", "b/x.txt")]
    write("b/y.txt", "雪。")
    sources = find_sources(folders, ReadOptions(), registry.is_input, tmp_path, Counter())
    assert [source.name for source in sources] == ["a/x.txt", "b/x.txt", "y.txt"]


@pytest.mark.parametrize(
    "after",
    [
        "嘘をつか(ない)。次",
        "/嘘/を/つか/ない/。;/次",
        ",嘘,を,つか,(ない),。,次",
        "嘘[名詞]をつかない[助動詞/終止形]。#次",
    ],
)
def test_chunagon_reads_alike_with_every_separator(write, after):
    ((_, sentences, _),) = documents_in(
        write("a.txt", f"前文脈\tキー\t後文脈\n1,000円;私/は\t決して\t{after}")
    )
    assert [each.text for each in sentences] == ["1,000円", "私は決して嘘をつかない。", "次"]
    assert sentences[1].mentions == [(2, 5, "KEY")]


def test_a_chunagon_workbook_needs_no_format(tmp_path):
    path = workbook(tmp_path / "a.xlsx", a=[["前文脈", "キー", "後文脈"], ["私は", "決して", "行かない。"]])
    ((_, (sentence,), _),) = documents_in(path)
    assert (sentence.text, sentence.mentions) == ("私は決して行かない。", [(2, 5, "KEY")])


@pytest.mark.parametrize("totals", ["合計,,,2", ",,,2", ",計,,2件", "2,,,"])
def test_sums_under_a_coded_sheet_are_no_use(write, totals):
    path = write("a.csv", f"id,trigger,ending,n\nu1,きっと,だろう,1\nu2,きっと,∅,1\n{totals}\n")
    assert [row["id"] for row in read_coded(Source.of(path)).rows] == ["u1", "u2"]


def test_numbers_as_surveys_and_r_write_them(write, corpus_from):
    rows = "text,age,size,code\n雨。,９,1e+05,1E5\n雨。,２５,２．５,2E3\n雨。,100,NaN,０７\n"
    found = corpus_from(write("a.csv", rows)).frequency("雨", where="age >= 9", group_by="age,size,code")
    assert (found["age"], found["size"]) == ([9, 25, 100], [100_000, 2.5, None])
    assert found["code"] == ["1E5", "2E3", "０７"]
