"""--from counts no pairs for a query that reads none, and must still answer as a stored corpus does."""

import os
import shlex
import subprocess
import sys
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
        "frequency --where 'document in (select document from documents)'",
    ],
)
def test_from_answers_as_a_stored_corpus(db, query):
    stored, temporary = (
        CliRunner().invoke(app, ["query", *shlex.split(query), "--format", "csv", option, str(path)])
        for option, path in (("--db", db), ("--from", TEXT))
    )
    assert stored.stdout.count("\n") > 1
    assert temporary.stdout == stored.stdout


def test_a_command_keeps_its_compiled_templates_and_nothing_else(tmp_path):
    subprocess.run(
        [sys.executable, "-m", "koousql", "query", "frequency", "--from", TEXT],
        env={**os.environ, "TMPDIR": str(tmp_path)},
        capture_output=True,
        check=True,
    )
    assert {path.suffix for path in tmp_path.rglob("*") if path.is_file()} == {".cache"}
