import inspect
import re
from pathlib import Path

import pytest
import typer
from typer.testing import CliRunner

import koousql
from koousql.cli import app

EXAMPLES = Path(__file__).parents[1] / "examples"
GOLD = EXAMPLES / "weather-gold.csv"
QUERIES = typer.main.get_command(app).commands["query"].commands


@pytest.fixture(scope="module")
def weather(tmp_path_factory):
    path = tmp_path_factory.mktemp("options") / "weather.duckdb"
    koousql.load(EXAMPLES / "weather.txt", path)
    with koousql.open(path) as corpus:
        yield corpus


@pytest.mark.parametrize(
    ("command", "unused"),
    [
        ("query examples きっと だろう --coded missing.xlsx", "--coded"),
        ("query examples きっと だろう --rules missing", "--rules"),
        ("query examples きっと --seed 2", "--seed"),
        ("query examples きっと --sample 2 --top 0", "--top"),
        ("query examples きっと ∅ --ending だろう", "--ending"),
        ("query find きっと --seed 2", "--seed"),
        ("query find きっと --sample 2 --top 0", "--top"),
        ("query uses きっと --seed 0", "--seed"),
        ("query endings --shares", "--shares"),
        ("query endings --wide --top 3", "--top"),
        ("query endings --encoding cp932", "--encoding"),
        ("query endings --strict", "--strict"),
        ("query endings --from a.txt", "--db"),
        ("query endings --show-sql --format csv", "--format"),
        ("query triggers --coded a.csv --particles", "--particles"),
        ("query agreement --gold a.csv --top 5", "--top"),
        ("query overlap きっと --verdict any", "--verdict"),
        ("query judges --gold a.csv --verdict any", "--verdict"),
        ("query indices --strict", "--strict"),
        ("query difficulty --labels a.csv", "--labels"),
        ("query conflicts --encoding cp932", "--encoding"),
        ("query conflicts --prediction-column 3", "--prediction-column"),
        ("query correlation --scores a.csv --indices b.csv --window 2", "--window"),
        ("query correlation --scores a.csv --indices b.csv --train main", "--train"),
        ("report --top 5", "--top"),
        ("info --schema --classes", "--classes"),
    ],
)
def test_an_option_with_no_effect_is_refused(weather, command, unused):
    done = CliRunner().invoke(app, [*command.split(), "--db", str(weather.path)])
    assert isinstance(done.exception, koousql.UsageError)
    assert unused in str(done.exception)


@pytest.mark.parametrize(
    ("name", "option"),
    [
        ("examples", "top"),
        ("examples", "sample"),
        ("uses", "sample"),
        ("sample", "size"),
        ("find", "context"),
    ],
)
def test_a_negative_number_is_refused_under_its_own_option(weather, name, option):
    with pytest.raises(koousql.UsageError, match=f"--{option} must be 0 or more"):
        getattr(weather, name)("きっと", **{option: -1})


def test_columns_of_one_name_can_be_selected(weather):
    assert weather.sql("select 1 as a, 2 as b, 3 as a").select("b", "a").columns == ["b", "a", "a"]


@pytest.mark.parametrize("name", ["endings", "frequency", "measures", "uses", "pool", "precision"])
def test_one_lacking_trigger_leaves_the_others(weather, name):
    least = {"min_count": 1} if name in ("measures", "pool") else {}

    def ask(triggers):
        return getattr(weather, name)(triggers, **{"gold": GOLD} if name == "precision" else least)

    result = ask(["きっと", "ぬらりと", "決して"])
    assert set(result["trigger"]) - {"MEAN"} == {"きっと", "決して"}
    assert "Not in the corpus, and left out: ぬらりと." in result.notes
    with pytest.raises(koousql.InputError, match='no word or phrase "ぬらりと"'):
        ask(["ぬらりと", "ぺろりと"])


@pytest.mark.parametrize("name", QUERIES)
def test_a_commands_defaults_are_its_methods(name):
    method = inspect.signature(getattr(koousql.Corpus, name)).parameters
    for option in QUERIES[name].params:
        if option.name in list(method)[1:] and option.default is not None:
            assert option.default == method[option.name].default, option.name


def test_help_has_headings_and_whole_summaries():
    listing = CliRunner().invoke(app, ["query", "-h"]).output
    assert listing.index("  endings") < listing.index("Named entities:") < listing.index("  indices")
    assert all(command.help in re.sub(r"\s+", " ", listing) for command in QUERIES.values())
    first_screen = CliRunner().invoke(app, ["query", "endings", "-h"]).output.splitlines()[:30]
    assert not re.search("--labels|--strict|--tag-column", "\n".join(first_screen))


def test_each_step_of_the_shown_sql_can_be_queried(weather):
    results = [weather.endings("きっと", where="not in_quote"), weather.measures("雨", min_count=1)]
    for result in results:
        assert weather.sql(result.sql).to_dicts() == result.to_dicts()
    step = re.search(r"table (first_uses_\w+)", results[1].sql)[1]
    with_rain = weather.sql("select distinct sentence_id from tokens where surface = '雨'")
    assert len(weather.sql(f"from {step}")) == len(with_rain) > 0
