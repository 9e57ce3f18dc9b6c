"""--from counts no pairs for a query that reads none, and must still answer as a stored corpus does."""

from pathlib import Path

import pytest
from typer.testing import CliRunner

import koousql
from koousql.cli import app

TEXT = Path(__file__).parents[1] / "examples" / "weather.txt"


@pytest.fixture(scope="module")
def db(tmp_path_factory):
    koousql.load(TEXT, path := tmp_path_factory.mktemp("from") / "stored.duckdb")
    return path


@pytest.mark.parametrize(
    "query",
    [
        "frequency",
        "examples きっと",
        "clusters --min-uses 1",
        "find だろう",
        "collocates 雨 --min-count 1",
        "measures",
    ],
)
def test_from_answers_as_a_stored_corpus(db, query):
    stored, temporary = (
        CliRunner().invoke(app, ["query", *query.split(), "--format", "csv", option, str(path)])
        for option, path in (("--db", db), ("--from", TEXT))
    )
    assert stored.stdout.count("\n") > 1
    assert temporary.stdout == stored.stdout
