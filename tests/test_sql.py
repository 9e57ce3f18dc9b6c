"""The database as a product of its own, through a plain DuckDB connection."""

import json
import os
import re
import subprocess
import sys
from collections import Counter
from itertools import pairwise
from pathlib import Path

import pandas as pd
import polars as pl
import pytest
from helpers import texts

import koousql

ROOT = Path(__file__).parents[1]
MANUAL = (ROOT / "docs" / "sql.md").read_text("utf-8")
CLIENT = """
import duckdb, json, sys
connection = duckdb.connect(sys.argv[1], read_only=True)
results = [connection.execute(query).fetchall() for query in json.load(sys.stdin)]
json.dump([duckdb.__version__, results], sys.stdout, default=str)
"""


@pytest.fixture(scope="module")
def two_corpora(tmp_path_factory):
    db = tmp_path_factory.mktemp("sql") / "two.duckdb"
    koousql.load(ROOT / "examples" / "entities" / "test.bio", db, "names")
    koousql.load(ROOT / "examples" / "weather.txt", db, "weather")
    return db


@pytest.fixture(params=["2.", "1.4."])
def run_plainly(request, two_corpora):
    """KOOUSQL_TEST_OLD_DUCKDB names a folder that holds duckdb 1.4."""
    environment = dict(os.environ)
    if request.param == "1.4.":
        if "KOOUSQL_TEST_OLD_DUCKDB" not in environment:
            pytest.skip("KOOUSQL_TEST_OLD_DUCKDB is not set")
        environment["PYTHONPATH"] = environment["KOOUSQL_TEST_OLD_DUCKDB"]

    def run(*queries):
        command = [sys.executable, "-c", CLIENT, two_corpora]
        done = subprocess.run(
            command, input=json.dumps(queries), text=True, capture_output=True, env=environment
        )
        assert done.returncode == 0, done.stderr
        version, results = json.loads(done.stdout)
        assert version.startswith(request.param)
        return results

    return run


def test_every_recipe_gives_rows(run_plainly):
    recipes = re.findall(r"```sql\n(.*?)```", MANUAL, re.S)
    assert len(recipes) >= 12
    assert all(run_plainly(*recipes))


def test_views_and_macros_equal_the_queries(run_plainly, two_corpora):
    with koousql.open(two_corpora, "weather") as weather, koousql.open(two_corpora, "names") as names:
        expected = {
            "from profile('きっと', in_corpus := 'weather')": weather.endings("きっと", top=0),
            "from family_profile('明日', in_corpus := 'weather')": weather.endings(
                "明日", top=0, families=True
            ),
            "select * exclude (corpus) from pairs where corpus = 'weather' and trigger = 'は' "
            "order by yates desc, a desc, response": weather.measures("は", top=0)
            .to_arrow()
            .drop_columns("rank"),
            "select class, fe, fw, fc, ci, cwi_pre from indices(in_corpus := 'names')": (
                names.indices().to_arrow().select(["class", "fe", "fw", "fc", "ci", "cwi_pre"])
            ),
        }
    for rows, result in zip(run_plainly(*expected), expected.values(), strict=True):
        assert rows
        assert rows == [pytest.approx(list(row.values())) for row in pl.DataFrame(result).to_dicts()]


def test_counts_of_words_equal_a_count_of_the_tokens(run_plainly):
    tokens, bigrams, near, (scalar,) = run_plainly(
        "select sentence_id, surface, lemma from tokens where corpus = 'weather' order by sentence_id, position",
        "from ngrams(2, min_uses := 1, in_corpus := 'weather')",
        "select lemma, sum(a) from collocates('雨', span := 1, in_corpus := 'weather') group by lemma",
        "select yates(8, 12, 2, 78), csm(8, 12, 2, 78)",
    )
    neighbours = [(left, right) for left, right in pairwise(tokens) if left[0] == right[0]]
    assert dict(bigrams) == Counter(f"{left[1]} {right[1]}" for left, right in neighbours)
    beside = [pair[1 - side][2] for pair in neighbours for side in (0, 1) if pair[side][1] == "雨"]
    assert dict(near) == Counter(beside)
    assert scalar == pytest.approx([21.006944, 20])


def test_every_public_name_has_a_comment_and_is_in_the_manual(two_corpora):
    with koousql.open(two_corpora) as corpora:
        for row in corpora.schema():
            assert row["comment"]
            assert f"`{row['name'].partition('(')[0]}" in MANUAL or row["name"].endswith("(a, b, c, d)")
        with pytest.raises(koousql.DatabaseError, match="Name one corpus"):
            corpora.sql("from profile('きっと')")


def test_a_template_binds_values_and_joins_a_sheet(cli, write, two_corpora):
    write("mine.csv", "私の分類\n\n副詞;番号;点\nきっと;007;1.5\n決して;010;2\n".encode("cp932"))
    write(
        "q.jinja",
        'select 番号, 点 * {{ bind("n") }} as x, {{ bind("s") }} as s from t join triggers on 副詞 = trigger order by 1',
    )
    done = cli(
        "sql",
        "q.jinja",
        "--db",
        two_corpora,
        "--table",
        "t=mine.csv",
        "--param",
        "n=2",
        "--param",
        "s='; --",
        "--format",
        "csv",
    )
    assert done.stdout.splitlines() == ["番号,x,s", "007,3.0,'; --", "010,4.0,'; --"]
    assert "--param" in cli("sql", "q.jinja", "--db", two_corpora, status=2).stderr


@pytest.mark.parametrize("frame", [pd.DataFrame, pl.DataFrame])
def test_a_data_frame_is_a_corpus_with_metadata(frame):
    with koousql.open_texts(frame({"text": ["きっと雨。", "雪。"], "age": [20, 30]})) as corpus:
        assert corpus.frequency("きっと", group_by="age")["uses"] == [1, 0]


def test_strings_are_a_corpus_never_file_names():
    with koousql.open_texts(["README.md", "雨。雪。"]) as corpus:
        assert texts(corpus) == ["README.md", "雨。", "雪。"]
    with pytest.raises(koousql.InputError, match="list of strings"):
        koousql.open_texts([1, "雨。"])
