"""Results saved as SVG."""

import re
import subprocess
import sys
from xml.etree import ElementTree

import pytest

import koousql
from koousql import UsageError

SVG = "{http://www.w3.org/2000/svg}"
LINES = (
    ["たぶん雨だろう。"] * 6 + ["「たぶん晴れる」"] * 2 + ["決して忘れない。"] * 5 + ["猫が寝ている。"] * 30
)


@pytest.fixture(scope="module")
def corpus(tmp_path_factory):
    text = tmp_path_factory.mktemp("figures") / "text.txt"
    text.write_text("\n".join(LINES), "utf-8")
    with koousql.open_files(text) as corpus:
        yield corpus


@pytest.fixture
def drawn(tmp_path):
    def drawn(result):
        result.save(tmp_path / "figure.svg")
        return ElementTree.parse(tmp_path / "figure.svg").getroot()

    return drawn


def texts(figure):
    return [text.text for text in figure.iter(f"{SVG}text")]


def marks(figure, kind):
    return [each for each in figure.iter() if each.get("aria-roledescription") == kind]


def test_bars_are_as_long_as_their_shares(corpus, drawn):
    figure = drawn(corpus.endings("たぶん"))
    assert {"たぶん", "だろう (conjecture)", "∅", "75.0%  (6)", "25.0%  (2)"} <= set(texts(figure))
    longer, shorter = (float(re.search(r"h([\d.]+)", bar.get("d"))[1]) for bar in marks(figure, "bar"))
    assert longer / shorter == pytest.approx(3)


def test_groups_stand_side_by_side(corpus, drawn):
    figure = drawn(corpus.endings("たぶん", families=True, group_by="in_quote"))
    assert {"in_quote (n = 2)", "not in_quote (n = 6)", "n = 8", "conjecture", "share of uses"} <= set(
        texts(figure)
    )


@pytest.mark.parametrize("shares", [False, True])
def test_on_the_map_a_trigger_is_nearest_to_its_own_family(corpus, drawn, shares):
    figure = drawn(corpus.endings(wide=True, shares=shares))
    at = {
        text.text: complex(
            *map(float, re.findall(r"[-\d.]+", text.get("transform").removeprefix("translate")))
        )
        for text in figure.iter(f"{SVG}text")
    }
    assert set(at) >= {"たぶん", "決して", "conjecture", "negative", "n = 13"}
    assert abs(at["たぶん"] - at["conjecture"]) < abs(at["たぶん"] - at["negative"])
    assert abs(at["決して"] - at["negative"]) < abs(at["決して"] - at["conjecture"])


def test_markup_and_control_characters_leave_the_file_well_formed(corpus, drawn):
    figure = drawn(corpus.endings("たぶん", group_by="'<a>&\"' || chr(27) as name"))
    assert '<a>&"\ufffd (n = 8)' in texts(figure)


def test_what_cannot_be_drawn_is_refused(corpus, tmp_path):
    for result, message in (
        (corpus.info(), "no figure"),
        (corpus.endings("たぶん", where="false"), "nothing to draw"),
    ):
        with pytest.raises(UsageError, match=message):
            result.save(tmp_path / "figure.svg")
    assert not list(tmp_path.iterdir())


def test_too_many_bars_are_refused(aozora, tmp_path):
    with pytest.raises(UsageError, match="up to 400 bars"):
        aozora.endings().save(tmp_path / "figure.svg")


def test_the_command_saves_a_figure(cli, write, tmp_path):
    cli("query", "endings", "決して", "--from", write("text.txt", "\n".join(LINES)), "-o", "figure.svg")
    assert "ない (negative)" in texts(ElementTree.parse(tmp_path / "figure.svg").getroot())
    assert "-o figure.svg" in cli("query", "endings", "--format", "svg", status=2).stderr


def test_the_plotting_library_is_not_imported_for_a_table():
    check = "import sys, koousql.cli; assert not {'vl_convert', 'koousql.output.figures'} & set(sys.modules)"
    subprocess.run([sys.executable, "-c", check], check=True)


def test_precision_has_a_shape_for_each_measure(corpus, drawn, write):
    gold = write("gold.csv", "trigger,response\nたぶん,だろう\n決して,ない\n")
    curves = drawn(corpus.precision(gold=gold, top=[1, 2, 5]))
    assert {"mean", "たぶん", "決して", "yates", "top N"} <= set(texts(curves))
    assert len(marks(curves, "point")) == 3 * 7 * 3
    assert len({point.get("d") for point in marks(curves, "point")}) == 7
    assert "precision at 2, with 95% interval" in texts(drawn(corpus.precision(gold=gold, top=2)))


@pytest.mark.parametrize("shape", [{}, {"matrix": True}, {"per_trigger": True}])
def test_the_agreement_matrix_is_written_out_and_symmetric(aozora, drawn, shape):
    (rho,) = aozora.agreement("きっと", by="csm,pmi", top=50)["rho"]
    figure = drawn(aozora.agreement("きっと", by="csm,pmi", top=50, **shape))
    off_diagonal = f"{rho:.2f}".replace("-", "\u2212")
    assert [each.text for each in marks(figure, "text mark")] == ["1.00", off_diagonal, off_diagonal, "1.00"]


def test_entity_figures_on_gsd(data, corpus_from, drawn):
    corpus, scores = corpus_from(data / "ud-gsd" / "dev.bio"), data / "ud-gsd" / "spacy-scores-dev.tsv"
    indices = drawn(corpus.indices())
    assert {"PERSON", "0.94", "0.81", "0.36"} <= set(texts(indices))  # its FE, FW and FC
    assert len(marks(indices, "bar")) == 20 * 7
    assert len(marks(drawn(corpus.difficulty()), "bar")) == 20
    assert len(marks(drawn(corpus.correlation(scores, view="points")), "point")) == 20 * 6
    assert any(text.startswith("r = 0.48") for text in texts(drawn(corpus.correlation(scores, view="sweep"))))
    coefficients = drawn(corpus.correlation(scores))
    assert len({point.get("d") for point in marks(coefficients, "point")}) == 4


def test_the_papers_own_scatter_plots_name_every_class(data, cli, tmp_path):
    cli(
        "query",
        "correlation",
        "--scores",
        data / "irex-paper" / "classes.csv",
        "--points",
        "-o",
        "figure.svg",
    )
    figure = ElementTree.parse(tmp_path / "figure.svg").getroot()
    assert len(marks(figure, "text mark")) == len(marks(figure, "point")) > 80


def test_a_bar_that_top_cuts_off_shows_its_bound(corpus_of, drawn):
    corpus = corpus_of(*["たぶん雨だろう。"] * 3, "たぶん晴れる。", "「たぶん晴れる」")
    for top, bounds in ((1, ["≤ 75%"]), (2, [])):
        figure = drawn(corpus.endings("たぶん", group_by="in_quote", top=top))
        assert [text for text in texts(figure) if text and "≤" in text] == bounds
