"""The page's ko-ou part: the tables and figures that its script explores."""

from typing import Any

from koousql.koou.rules.names import japanese_names
from koousql.model import PathLike
from koousql.output.figures import likeness, profiles, trends, trigger_map
from koousql.output.figures.style import Words, finished, records_of, split
from koousql.report.divisions import Division
from koousql.report.koou import ANNOUNCERS_SHOWN, GROUPS_SHOWN, LEAST_ANNOUNCING, KoouTables, Trend
from koousql.report.page import Page
from koousql.result import Result

# Behind each bar, so that a short one is as easy to click as a long one.
_CLICKABLE_ROWS = {"name": "rows", "mark": {"type": "rect", "fill": "transparent", "x": 0, "x2": "width"}}
_OUTSIDE_FAMILIES = {
    "∅": "unmarked",
    "(no predicate)": "no_predicate",
    "(cut off)": "cut_off",
    "other": "other",
}


def add_koou(page: Page, tables: KoouTables, rules: PathLike | None, *, has_several_corpora: bool) -> None:
    words = page.words
    names = {family: words[key] for family, key in _OUTSIDE_FAMILIES.items()}
    if page.language == "ja":
        names |= japanese_names(rules)
    figure_words = page.figure_words | {f"family {family}": name for family, name in names.items()}

    for name, result in tables.entries.items():
        page.add_sql(words[f"sql_{name}"], result)
    for each in tables.splits:
        page.add_sql(f"{words['subcorpora']}: {_label(each.division, words)}", each.table)
    for trend in tables.trends:
        page.add_sql(f"{words['trend']}: {_label(trend.division, words)}", trend.lines)
        page.add_sql(f"{words['sql_trend_tests']}: {_label(trend.division, words)}", trend.tests)
    if tables.map:
        page.add("likeness", "map", tables.map, lambda ties, _: trigger_map.of_ties(ties, names))
    if tables.clusters:
        page.add(
            "likeness", "dendrogram", tables.clusters, lambda rows, _: likeness.dendrogram(rows, figure_words)
        )
    if tables.accuracy:
        shown = page.glossary.table(tables.accuracy, "trigger", "uses", "accuracy", "same_ending")
        page.add("likeness", "coded", tables.accuracy, table=shown)

    profile = profiles.profile([], figure_words)
    profile["layer"].insert(0, _CLICKABLE_ROWS)
    page.koou = {
        **{name: _columns(result) for name, result in tables.entries.items()},
        "splits": [
            {**_described(each.division, words), "all_groups": each.all_groups, "table": _columns(each.table)}
            for each in tables.splits
        ],
        "trends": [_trend(page, each, figure_words) for each in tables.trends],
        "profile": finished(profile),
        "groups": finished(profiles.side_by_side([], figure_words)),
        "family_names": names,
        "has_several_corpora": has_several_corpora,
        "groups_shown": GROUPS_SHOWN,
        "least_announcing": LEAST_ANNOUNCING,
        "announcers_shown": ANNOUNCERS_SHOWN,
        "least_share": trigger_map.LEAST_SHARE,
    }


def _trend(page: Page, trend: Trend, figure_words: Words) -> dict[str, Any]:
    (axis,) = trend.division.subcorpus.groups
    figures = []
    for trigger, rows in split(records_of(trend.lines.table), "trigger").items():
        (panel,) = trends.shares(rows, figure_words)["concat"]
        panel["vconcat"][0]["encoding"]["x"]["title"] = _field(axis, page.words)
        figures.append([trigger, finished({**panel, "title": None})])
    return {
        **_described(trend.division, page.words),
        "years": trend.division.years,
        "figures": figures,
        "tests": _columns(trend.tests),
    }


def _described(division: Division, words: Words) -> dict[str, Any]:
    return {
        "columns": [*division.subcorpus.groups],
        "within": division.within,
        "label": _label(division, words),
    }


def _label(division: Division, words: Words) -> str:
    fields = ", ".join(_field(name, words) for name in division.subcorpus.groups)
    return words["within"].format(fields=fields, corpus=division.within) if division.within else fields


def _field(name: str, words: Words) -> str:
    return words.get(f"field_{name}", name)


def _columns(result: Result) -> dict[str, list[Any]]:
    """Column by column, and to six decimals: both compress better."""
    return {
        name: [round(value, 6) if isinstance(value, float) else value for value in result[name]]
        for name in result.columns
    }
