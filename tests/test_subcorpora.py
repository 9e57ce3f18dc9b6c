import json
import re
import time

import pytest

import koousql
from koousql.db.templates import environment
from koousql.koou.subcorpora import DOCUMENT_COLUMNS, USE_COLUMNS

TEXTS = ["きっと雨だろう。", "きっと雪だろう。", "きっと晴れる。", "きっと来るに違いない。"]
COLUMNS = {
    "age": ["9", "25", "100", "NA"],
    "price": ["1,200", "300", "-", "1,000,000"],
    "month": ["2020.1", "2020.10", "2020.9", "2020.10"],
    "score": ["0.50", "0.25", "NaN", "1.00"],
    "code": ["007", "7", "7", "7"],
    "country": ["NA", "JP", "JP", "JP"],
    "author": ["夏目漱石", "夏目 漱石", "War and Peace", "森"],
    "title": ["my corpus", "2020-07-09", "in_quote", "森"],
    "話者 名": ["a", "a", "b", "b"],
}


def write_records(path, columns):
    records = (
        {"text": text, **{name: values[i] for name, values in columns.items()}}
        for i, text in enumerate(TEXTS)
    )
    path.write_text("".join(json.dumps(record) + "\n" for record in records))
    return path


@pytest.fixture(scope="module")
def database(tmp_path_factory):
    folder = tmp_path_factory.mktemp("subcorpora")
    for name in ("one", "two"):
        koousql.load(write_records(folder / "a.jsonl", COLUMNS), folder / "a.duckdb", name)
    return folder / "a.duckdb"


@pytest.fixture(scope="module")
def one(database):
    with koousql.open(database, "one") as corpus:
        yield corpus


@pytest.mark.parametrize(
    ("where", "selected"),
    [
        ("age >= 20", [1, 2]),
        ("age is null", [3]),
        ("age=25", [1]),
        ("price > 1000", [0, 3]),
        ("score < 0.6", [0, 1]),
        ("code=7", [1, 2, 3]),
        ("country=NA", [0]),
        ("author = '夏目' || '漱石'", [0]),
        ("author=夏目 漱石", [1]),
        ("AUTHOR＝夏目漱石", [0]),
        ("author=War and Peace", [2]),
        ("author=title", [3]),
        ("title=2020-07-09", [1]),
        ("title=my corpus", [0]),
        ("話者 名=b", [2, 3]),
        ("age=9 or age>50", [0, 2]),
        ("age < 20 -- children", [0]),
        ("contains(author, 'title = ''x''') or title in ('森', 'in_quote')", [2, 3]),
        (["age = 9 or age = 25", "age > 10"], [1]),
    ],
)
def test_where_selects(one, where, selected):
    assert one.examples("きっと", where=where)["sentence"] == [TEXTS[index] for index in selected]


@pytest.mark.parametrize(
    ("where", "message"),
    [
        ("true) or (true", "syntax error"),
        ("true; select 1", "more than an expression"),
        ("true from documents", "more than an expression"),
        ("age > 1, age > 2", "one expression"),
        ("agee > 1", r"age \(bigint\)"),
        ("'夏目' = author", "Its values: 夏目漱石"),
        ("author not in ('森', '林')", 'no document has author "林"'),
    ],
)
def test_a_wrong_condition_is_refused(one, where, message):
    with pytest.raises(koousql.UsageError, match=message):
        one.frequency("きっと", where=where)


@pytest.mark.parametrize(
    ("group_by", "columns", "groups"),
    [
        ("month", ["month"], [("2020.1",), ("2020.10",), ("2020.9",)]),
        ("話者 名, country", ["話者 名", "country"], [("a", "JP"), ("a", "NA"), ("b", "JP")]),
        ("cast(age > 20 as integer)", ["cast(age > 20 as integer)"], [(0,), (1,), (None,)]),
        ("'a as b' as c, concat(code, ',') as \"d e\"", ["c", "d e"], [("a as b", "007,"), ("a as b", "7,")]),
    ],
)
def test_groups(one, group_by, columns, groups):
    result = one.frequency("きっと", group_by=group_by)
    assert result.columns[1 : result.columns.index("uses")] == columns
    assert list(zip(*(result[name] for name in columns), strict=True)) == groups


def test_two_groups_cannot_share_a_name(one):
    assert one.frequency("きっと", group_by=["code", "CODE"])["code"] == ["007", "7"]
    with pytest.raises(koousql.UsageError, match='two groups are called "age"'):
        one.frequency("きっと", group_by=["age", "age // 10 as age"])


@pytest.mark.parametrize(("field", "shown"), [(" sex ", " sex "), ("シ\u3099ャンル", "ジャンル")])
def test_a_report_divides_by_a_field_whose_name_is_untidy(tmp_path, corpus_from, field, shown):
    corpus = corpus_from(write_records(tmp_path / "a.jsonl", {field: "bbaa"}))
    assert corpus.frequency("きっと", group_by=f'"{field}"')[shown] == ["a", "b"]
    assert f": {shown}<" in corpus.report(tmp_path / "report.html").read_text("utf-8")


def test_only_the_column_corpus_takes_in_every_corpus(database):
    with koousql.open(database) as both:
        assert both.frequency("きっと", where="upper(corpus) <> 'X'")["uses"] == [8]
        assert both.frequency("きっと", where="corpus=two")["uses"] == [4]
        for where in (
            "title <> 'my corpus'",
            "title=my corpus",
            "document in (select document from documents where corpus = 'one')",
        ):
            with pytest.raises(koousql.UsageError, match="--corpus"):
                both.frequency("きっと", where=where)


def test_a_corpus_with_no_word_rules_is_searched_but_has_no_triggers(write, db):
    koousql.load(write("a.bio", "雨\tB-X\nだ\tO\n"), db, "tagged")
    with koousql.open(db) as corpus, pytest.raises(koousql.DatabaseError, match="no word rules"):
        corpus.endings(group_by="corpus")
    koousql.load(write("a.txt", TEXTS[0]), db, "plain")
    with koousql.open(db) as corpus:
        assert corpus.endings(group_by="corpus")["corpus"] == ["plain"]
        assert corpus.find("雨", group_by="corpus")["corpus"] == ["plain", "tagged"]


def test_a_field_may_have_any_name_that_the_queries_use(tmp_path, corpus_from):
    jinja = environment()
    templates = [
        name for name in jinja.list_templates() if re.match("koou/(profiles|subcorpora|examples)/", name)
    ]
    code = re.sub("--.*", "", "".join(jinja.loader.get_source(jinja, name)[0] for name in templates))
    built_in = {"text", "koousql_row", *DOCUMENT_COLUMNS, *USE_COLUMNS}
    names = sorted(
        {"items", "item", *re.findall(r"(?:\bas |^ +|, )([a-z]\w+)\b(?! ?\()", code, re.M)} - built_in
    )
    corpus = corpus_from(write_records(tmp_path / "a.jsonl", dict.fromkeys([*names, "plain"], "bbaa")))
    for query, options in [
        (corpus.endings, {}),
        (corpus.endings, {"families": True}),
        (corpus.endings, {"wide": True}),
        (corpus.frequency, {}),
        (corpus.compare, {}),
        (corpus.triggers, {"min_uses": 1}),
    ]:
        triggers = [] if query == corpus.triggers else ["きっと"]
        plain, grouped = (query(*triggers, group_by=each, **options) for each in ("plain", ", ".join(names)))
        own = [name for name in plain.columns if name != "plain"]
        assert len(set(grouped.columns)) == len(own) + len(names)
        assert grouped.select(*own).to_dicts() == plain.select(*own).to_dicts()
    sheet = corpus.uses(
        "きっと", where="items = 'a' and endings = 'a' and per_million = 'a' and meta_id = 'a'"
    )
    assert len(sheet) == 2
    assert len(set(sheet.columns)) == len(sheet.columns)


def test_thousands_of_fields_are_quick(write, corpus_from):
    records = (json.dumps({"text": TEXTS[0], f"key{number}": "x"}) for number in range(4000))
    corpus = corpus_from(write("a.jsonl", "\n".join(records)))
    start = time.process_time()
    assert corpus.endings("きっと", where="key7=x")["uses"] == [1]
    assert corpus.frequency("きっと", group_by="key7")["uses"] == [1, 3999]
    assert time.process_time() - start < 10
