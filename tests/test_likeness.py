"""Clusters and correspondence analysis."""

import math
from xml.etree import ElementTree

import pytest
from scipy import stats

import koousql

ENDINGS = ("雨だろう。", "雨かもしれない。", "雨に違いない。", "雨だ。")
# Greenacre's table of staff groups by how much they smoke, as uses of one adverb.
SMOKERS = {
    "SM": (4, 2, 3, 2),
    "JM": (4, 3, 7, 4),
    "SE": (25, 10, 12, 4),
    "JE": (18, 24, 33, 13),
    "SC": (10, 6, 7, 2),
}
OTHERS = (
    "決して行かない。" * 30 + "少しも寒くない。" * 25 + "もし降ったら休む。" * 20 + "たぶん雨だろう。" * 22
)


@pytest.fixture(scope="module")
def corpus():
    import pyarrow as pa

    texts = [
        "".join(f"きっと{end}" * n for end, n in zip(ENDINGS, row, strict=True)) for row in SMOKERS.values()
    ]
    with koousql.open_texts(pa.table({"text": [*texts, OTHERS], "staff": [*SMOKERS, None]})) as corpus:
        yield corpus


def texts_of(result, path):
    result.save(path / "a.svg")
    return {each.text for each in ElementTree.parse(path / "a.svg").iter()}


def test_coordinates_and_inertia_are_the_textbooks(corpus, tmp_path):
    result = corpus.correspondence("きっと", group_by="staff", min_uses=1)
    points = {row["staff"] or row["family"]: row for row in result}
    published = {"SE": (-0.381, 0.011), "JM": (0.259, 0.243), "JE": (0.233, -0.058), "∅": (0.294, 0.198)}
    signs = [math.copysign(1, points["JM"][dim]) for dim in ("dim1", "dim2")]
    for name, place in published.items():
        assert (points[name]["dim1"] * signs[0], points[name]["dim2"] * signs[1]) == pytest.approx(
            place, abs=6e-4
        )
    assert (points["SE"]["dim1_inertia"], points["SE"]["dim2_inertia"]) == pytest.approx(
        (0.0748, 0.0100), abs=1e-4
    )
    assert points["SE"]["total_inertia"] == pytest.approx(
        stats.chi2_contingency([*SMOKERS.values()]).statistic / 193
    )
    assert {"dimension 1 (inertia 0.075, 87.8%)", "n = 193", "[conjecture]"} <= texts_of(result, tmp_path)


def test_two_rows_lie_on_one_axis(corpus, tmp_path):
    result = corpus.correspondence(["決して", "たぶん"])
    assert set(result["dim2"]) == {0}
    assert "決して" in texts_of(result, tmp_path)


def test_triggers_with_the_same_shares_join_at_0_and_with_none_in_common_at_1(corpus, tmp_path):
    result = corpus.clusters(["決して", "少しも", "もし", "たぶん"], clusters=3)
    cluster = dict(zip(result["trigger"], result["cluster"], strict=True))
    assert cluster["決して"] == cluster["少しも"]
    assert len(set(cluster.values())) == 3
    # Ward's distance between two pairs is the root of 2 times that of their centres, which is the root of 3/4.
    assert sorted(result["joins_at"][1:]) == pytest.approx([0, 1, math.sqrt(1.5)])
    assert {"決して", "30", "n = 97", f"{cluster['もし']}. conditional"} <= texts_of(result, tmp_path)


def test_without_triggers_the_groups_are_the_rows(corpus):
    result = corpus.clusters(group_by="staff", where="staff is not null", min_uses=1)
    assert dict(zip(result["staff"], result["uses"], strict=True)) == {
        name: sum(row) for name, row in SMOKERS.items()
    }


def test_what_has_no_likeness_to_show_is_refused(corpus):
    with pytest.raises(koousql.UsageError, match="fewer than two"):
        corpus.clusters("きっと")
    with pytest.raises(koousql.UsageError, match="the same shares"):
        corpus.correspondence(["決して", "少しも"])


def test_four_kinds_of_adverb_part_in_aozora(aozora):
    kinds = [
        "決して 少しも ちっとも 到底",
        "たぶん おそらく きっと さぞ",
        "もし もしも 万一",
        "どうぞ どうか ぜひ",
    ]
    result = aozora.clusters(" ".join(kinds).split(), min_uses=5)
    assert sorted(map(result["cluster"].count, range(1, 5))) == [3, 3, 4, 4]
    assert len({(row["cluster"], row["family"]) for row in result}) == 4
