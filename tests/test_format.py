"""A database of every released format opens, whole. The fixtures are never made again."""

import json
import lzma
from pathlib import Path

import pytest
from helpers import texts

import koousql
from koousql.db.catalog import FORMAT_VERSION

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
