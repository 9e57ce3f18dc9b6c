"""A database of every released format opens, whole. The fixtures are never made again."""

import json
import lzma
from pathlib import Path

import duckdb
import pytest
from helpers import texts

import koousql
from koousql.db.migrations import FORMAT_VERSION

FIXTURES = Path(__file__).with_name("fixtures")


@pytest.fixture(params=range(1, FORMAT_VERSION + 1))
def released(request, db):
    """The database, and the rows of each public view when it was written."""
    with lzma.open(FIXTURES / f"format-{request.param}.duckdb.xz") as packed:
        db.write_bytes(packed.read())
    with lzma.open(FIXTURES / f"format-{request.param}.json.xz") as packed:
        return db, json.load(packed)


def assert_whole(db, views):
    with koousql.open(db) as corpora:
        for view, rows in views.items():
            columns = ", ".join(f'"{name}"' for name in rows[0])
            assert (
                corpora.sql(f"select {columns} from {view} where corpus <> 'new' order by all").to_dicts()
                == rows
            )


def test_every_row_is_there_and_queries_answer(released):
    db, views = released
    assert_whole(db, views)
    with (
        koousql.open(db, "weather") as weather,
        koousql.open(db, "names") as names,
        koousql.open(db, "hits") as hits,
    ):
        assert weather.endings("決して", families=True)["uses"] == [6]
        assert weather.frequency("きっと", group_by="in_quote")["uses"] == [4, 2]
        assert weather.measures("必ずしも", top=1)["a"] == [3]
        assert names.indices()["mentions"][-1] == sum(row["corpus"] == "names" for row in views["mentions"])
        assert sorted(hits.endings("きっと")["ending"]) == ["(cut off)", "だろう"]


def test_it_takes_another_corpus_and_an_append(released, write):
    db, views = released
    koousql.load(write("a.txt", "決して負けない。"), db, "new")
    assert_whole(db, views)
    koousql.load(write("b.txt", "決して諦めない。"), db, "weather", append=True)
    with koousql.open(db, "weather") as weather:
        assert texts(weather)[-1] == "決して諦めない。"
        assert weather.endings("決して", families=True)["uses"] == [7]


def stored_schema(db):
    with duckdb.connect(db, read_only=True) as client:
        columns = (
            "select table_name, column_name, data_type from duckdb_columns() where not internal order by all"
        )
        return client.sql(columns).fetchall(), client.sql(
            "select format_version from koousql_format"
        ).fetchall()


def test_reading_leaves_the_file_untouched(released):
    db, _ = released
    before = db.read_bytes()
    with koousql.open(db, "weather") as weather:
        assert sum(weather.endings("明日は")["uses"]) > 0
    assert db.read_bytes() == before


@pytest.mark.parametrize("released", [1], indirect=True)
@pytest.mark.parametrize("change", ["upgrade", "rename", "drop", "replace"])
def test_a_write_migrates_the_file_that_it_stamps(released, change, write):
    db, views = released
    text = write("a.txt", "恐らく雨が降るだらう。")
    koousql.load(text, fresh := db.with_name("fresh.duckdb"))
    {
        "upgrade": lambda: koousql.upgrade(db),
        "rename": lambda: koousql.rename("hits", "new", db),
        "drop": lambda: koousql.drop("hits", db),
        "replace": lambda: koousql.load(text, db, "hits", replace=True),
    }[change]()
    assert stored_schema(db) == stored_schema(fresh)
    assert stored_schema(db)[1] == [(FORMAT_VERSION,)]
    with koousql.open(db, "weather") as weather:
        assert weather.sql("from family_profile('決して', in_corpus := 'weather')")["uses"] == [6]
        assert weather.sql(
            "select distinct surface = modern_surface as same from stored_word_types where corpus_id = 1"
        )["same"] == [True]
    if change == "upgrade":
        assert_whole(db, views)


@pytest.mark.parametrize("released", [1], indirect=True)
def test_a_refused_write_neither_stamps_nor_migrates(released):
    db, _ = released
    before = stored_schema(db)
    with pytest.raises(koousql.DatabaseError, match="already"):
        koousql.rename("hits", "weather", db)
    assert stored_schema(db) == before
