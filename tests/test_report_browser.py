"""The report in a headless browser, opened as a file. KOOUSQL_TEST_BROWSER=firefox takes Firefox for Chromium."""

import json
import os
import re
import shutil
from pathlib import Path
from urllib.request import urlopen
from xml.etree import ElementTree

import pytest
from playwright.sync_api import expect, sync_playwright

import koousql

MARKUP = "</script><img src=x onerror=alert(1)><!--{{7*7}}"
QUIET = [
    "--disable-gpu",
    "--disable-quic",
    "--no-first-run",
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
]
FILLER = "猫が寝ている。\n" * 200
NOVELS = [
    (
        "甲",
        1900,
        "決して忘れない。\n" * 15
        + "「決して行きません」と言った。\n" * 9
        + "決して嘘だ。\n" * 3
        + "多分降るだろう。\n" * 16
        + "「多分晴れる」と言った。\n" * 4
        + "きっと来るだろう。\n" * 6
        + "きっと来るに違いない。\n" * 14
        + "さぞ寒いだろう。\n"
        + "もしかすると雨かもしれない。\n" * 6
        + "あるいは雪かも知れない。\n" * 5
        + "どうぞお座りください。\n" * 6
        + "ぜひお越し下さい。\n" * 5
        + "どうか来て下さい。\n" * 5,
    ),
    (
        MARKUP,
        1910,
        "多分降るだろう。\n" * 4
        + "多分晴れる。\n" * 15
        + f"多分晴れるはずだが、{MARKUP.replace('!', '')}。\n",
    ),
]
CHAT = "多分行く。\n" * 28 + "多分雪でしょう。\n" * 2
OPEN_ALL = "for (const each of document.querySelectorAll('details:not(.sql)')) each.open = true"
# The smallest text in any figure, in pixels on the screen.
SMALLEST_TEXT = """Math.min(...[...document.querySelectorAll(".plot text")].map((text) => {
    const { a, b } = text.getScreenCTM();
    return parseFloat(getComputedStyle(text).fontSize) * Math.hypot(a, b);
}))"""
# All that is shown or read aloud, but for code and the examples' sources.
ALL_WORDS = """() => {
    for (const each of document.querySelectorAll("pre, code, cite, script, noscript")) each.remove();
    return [...document.querySelectorAll("body *")]
        .flatMap((each) => [each.ariaLabel, each.ariaRoleDescription, ...[...each.childNodes].map((node) => node.data)])
        .join(" ");
}"""


@pytest.fixture(scope="module")
def browser():
    is_firefox = os.environ.get("KOOUSQL_TEST_BROWSER") == "firefox"
    if not (program := shutil.which("firefox-esr" if is_firefox else "chromium")):
        pytest.skip("the browser is not installed")
    with sync_playwright() as playwright:
        if is_firefox:
            yield playwright.firefox.launch(executable_path=program, channel="moz-firefox")
        else:
            yield playwright.chromium.launch(executable_path=program, args=QUIET)


@pytest.fixture
def visit(browser):
    """visit(path) opens a report. The test fails on any console message, error, dialog or request."""
    context = browser.new_context()
    trouble = []

    def visit(path, address="", width=1280):
        page = context.new_page()
        page.set_viewport_size({"width": width, "height": 900})
        page.on("console", lambda message: trouble.append(message.text))
        page.on("pageerror", lambda error: trouble.append(error.stack))
        page.on("dialog", lambda dialog: (trouble.append(dialog.message), dialog.dismiss()))
        own = (path.as_uri(), "blob:", "data:")
        page.on("request", lambda request: request.url.startswith(own) or trouble.append(request.url))
        page.goto(path.as_uri() + address)
        page.wait_for_selector("body.is-ready")
        return page

    yield visit
    context.close()
    assert trouble == []


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    return tmp_path_factory.mktemp("pages")


def saved(folder, name, text):
    (folder / name).write_text(text, "utf-8")
    return folder / name


@pytest.fixture(scope="module")
def texts(folder):
    """A database of two corpora: dated novels, and a chat with no quotation marks."""
    records = (
        json.dumps({"title": name, "author": name, "year": year, "text": text + FILLER})
        for name, year, text in NOVELS
    )
    db = folder / "texts.duckdb"
    koousql.load(saved(folder, "小説.jsonl", "\n".join(records)), db, "小説")
    koousql.load(saved(folder, "雑談.txt", CHAT + FILLER), db, "雑談")
    return db


@pytest.fixture(scope="module")
def koou(texts, folder):
    with koousql.open(texts) as corpus:
        return {
            language: corpus.report(folder / f"koou-{language}.html", language=language, title=title)
            for language, title in (("en", MARKUP), ("ja", "呼応"))
        }


@pytest.fixture(scope="module")
def judged(texts, folder):
    """A Japanese page with a gold table, and with a sheet in which two uses of きっと were corrected."""
    with koousql.open(texts, corpus="小説") as corpus:
        uses = [row for row in corpus.uses("きっと") if row["ending"] == "だろう"]
        rows = (
            f"{row['id']},きっと,{'∅' if n < 2 else 'だろう'},{'甲乙'[n % 2]}\n" for n, row in enumerate(uses)
        )
        return corpus.report(
            folder / "judged.html",
            language="ja",
            coded=saved(folder, "記入.csv", "id,trigger,ending,担当\n" + "".join(rows)),
            group_by="担当",
            gold=saved(
                folder, "正解.csv", "trigger,response\n多分,だろう\n多分,降る\n多分,晴れる\n多分,まい\n"
            ),
            top=20,
        )


def tagged(*changes):
    """Twelve sentences. Each change is a sentence's number and its two tags."""
    names = ["山田", "東京", "昨日", "円", "田中", "東京", "昨日", "円", "佐藤", "京都", "今日", "円"]
    classes = ["<i>人", "場所", "日", "金"] * 3
    tags = {n: (f"B-{kind}", "O") for n, kind in enumerate(classes)} | {n: both for n, *both in changes}
    return "".join(f"{name}\t{tags[n][0]}\nだ\t{tags[n][1]}\n\n" for n, name in enumerate(names))


@pytest.fixture(scope="module")
def entities(folder):
    db, labels = folder / "names.duckdb", saved(folder, "labels.csv", "label,class\n日,日付\n")
    koousql.load(saved(folder, "評価.bio", tagged()), db, "評価", labels=labels, strict=True)
    koousql.load(saved(folder, "学習.bio", tagged((0, "O", "O")) * 2), db, "学習", labels=labels)
    systems = [
        saved(folder, "甲.bio", tagged((0, "O", "O"), (4, "O", "O"), (1, "B-金", "O"), (2, "B-日", "I-日"))),
        saved(folder, "乙.bio", tagged((0, "O", "O"), (3, "B-金", "B-金"))),
    ]
    with koousql.open(db) as corpus:
        return {
            language: corpus.report(
                folder / f"names-{language}.html",
                language=language,
                train="学習",
                predictions=systems,
                labels=labels,
            )
            for language in ("en", "ja")
        }


def listed(page):
    return page.locator("#triggers button > [lang=ja]")


def focused(page, selector):
    return page.evaluate("(selector) => document.activeElement.matches(selector)", selector)


def save(page, figure, format="svg"):
    with page.expect_download() as download:
        page.click(f"#{figure} [data-format={format}]")
    # Playwright does not know where Firefox puts the file, but the address holds all of it.
    assert download.value.url.startswith("data:")
    with urlopen(download.value.url) as file:
        content = file.read()
    return (
        " ".join(" ".join(ElementTree.fromstring(content).itertext()).split()) if format == "svg" else content
    )


def row_of(place, heading):
    return (
        place.locator("tbody tr").filter(has=place.page.locator("th", has_text=heading)).first.locator("td")
    )


def test_search_and_click_through_to_examples(visit, koou):
    page = visit(koou["en"])
    for typed, found in (("たぶん", ["多分"]), ("ﾀﾌﾞﾝ", ["多分"]), ("猫", []), ("けっして", ["決して"])):
        page.fill("#search", typed)
        expect(listed(page)).to_have_text(found)
    listed(page).click()
    expect(page.locator("#summary")).to_contain_text("Uses: 27. Of these, 89%")
    expect(page.locator("#examples li")).to_have_count(8)
    page.locator("#endings button", has_text="ません").click()
    expect(page.locator("#sample")).to_contain_text("of 9.")
    assert set(page.locator("#examples mark").all_text_contents()) == {"ません"}
    page.get_by_role("button", name="∅ unmarked 11%").click()
    expect(page.locator("#examples li").first).to_have_text(
        re.compile("決して嘘だ。小説 · 甲 · 甲 · sentence 2[567]")
    )
    expect(page.locator("#groups")).to_contain_text("dialogue (9)")
    expect(page.locator("#test")).to_contain_text("Fisher's exact test")
    expect(page.locator("#predicates li")).to_have_text(["忘れる15 (56%)", "行く9 (33%)", "嘘3 (11%)"])


def test_the_whole_page_works_by_keyboard(visit, koou):
    page = visit(koou["en"], "#trigger=多分")
    keys = page.keyboard
    page.focus("#order")
    keys.press("Tab")
    keys.press("ArrowDown")
    assert focused(page, "#triggers button:nth-child(2)")
    keys.press("Tab")
    assert focused(page, "#profile path:first-child")
    keys.press("Tab")
    keys.press("Space")
    expect(page.locator("#profile [role=button]").nth(1)).to_have_attribute("aria-pressed", "true")
    top = page.evaluate("scrollY")
    keys.press("PageDown")
    expect(page.locator("h1")).not_to_be_in_viewport()
    assert page.evaluate("scrollY") > top
    page.locator("#splits button").nth(1).press("Enter")
    assert focused(page, "#splits [aria-pressed=true]")
    for _ in range(12):
        keys.press("Tab")
        if focused(page, "#map text"):
            break
    keys.press("End")
    name = page.locator("#map text:focus").text_content()
    keys.press("Enter")
    expect(page.locator("#trigger")).to_have_text(name)
    expect(page.locator("#trigger")).to_be_focused()


def test_corpora_come_first_and_other_splits_stay_within_one(visit, koou):
    page = visit(koou["en"], "#trigger=多分")
    expect(page.locator("#splits button")).to_have_text(["Corpora", "Narration and dialogue in 小説"])
    expect(page.locator("#groups")).to_contain_text("雑談 (30)")
    page.click("#splits button:nth-child(2)")
    expect(page.locator("#groups")).to_contain_text("narration (36)")


def test_any_spelling_of_an_ending_gives_its_own_shares_and_examples(visit, koou):
    page = visit(koou["en"])
    for spellings, found in (
        (("かもしれない", "かも知れない", "カモシレナイ"), ["もしかすると", "あるいは"]),
        (("ください", "下さい"), ["どうぞ", "ぜひ"]),
        # さぞ has だろう in its one use, and きっと leads with another family.
        (("だろう", "〜だろう", "～だろう "), ["多分", "きっと"]),
    ):
        for typed in spellings:
            page.fill("#search", typed)
            expect(listed(page)).to_have_text(found)
    expect(page.locator("#triggers .share")).to_have_text(["だろう29%", "だろう30%"])
    listed(page).last.click()
    expect(page.locator("#examples mark")).to_have_text(["だろう"] * 6)
    page.fill("#search", "ください")
    page.locator("#found-endings button", has_text="て下さい").click()
    expect(listed(page)).to_have_text(["どうか"])


def test_any_spelling_opens_its_entry_and_back_returns_to_it(visit, koou):
    page = visit(koou["en"], "#trigger=たぶん")
    heading = page.locator("#trigger")
    expect(heading).to_have_text("多分")
    page.click("nav a[href='#map-card']")
    page.locator("#map text", has_text="きっと").click()
    expect(heading).to_have_text("きっと")
    page.evaluate("history.back()")
    expect(heading).to_have_text("多分")
    page.evaluate("history.back()")
    expect(heading).to_be_in_viewport()
    expect(heading).to_have_text("多分")
    page.evaluate("location.hash = 'trigger=猫'")
    expect(page.locator("#unknown")).to_have_text("This report has no entry for “猫”.")


def test_an_exact_match_is_offered_whatever_the_filter(visit, koou):
    page = visit(koou["en"])
    page.select_option("#family", label="negative")
    expect(listed(page)).to_have_text(["決して"])
    page.fill("#search", "たぶん")
    expect(listed(page)).to_have_text(["多分"])


def test_a_saved_figure_stands_alone(visit, koou):
    page = visit(koou["en"], "#trigger=多分")
    for figure, parts in (
        ("profile", ["多分: families of endings (n = 70)", "share of uses, with 95% interval", "31.4% (22)"]),
        ("groups", ["多分", "Corpora", "share of uses", "▲ more and ▽ fewer than expected", "χ²("]),
        ("trend-lines", ["多分", "year", "Cochran–Armitage"]),
        ("map", ["Map of adverbs", "A thicker line", MARKUP]),
    ):
        text = save(page, figure)
        assert [part for part in parts if part not in text] == []
    assert save(page, "profile", "png").startswith(b"\x89PNG")


def test_the_trend_and_the_dendrogram(visit, koou):
    page = visit(koou["en"], "#trigger=多分")
    expect(page.locator("#trend-lines")).to_contain_text("1910")
    # From 16 of 20 to 4 of 20. With two periods z² is χ², which is 14.4.
    expect(page.locator("#trend-test")).to_contain_text("conjecture z = -3.79, p < .001")
    expect(page.locator("#dendrogram [role=button]")).to_have_count(3)
    page.locator("#dendrogram text", has_text="決して").click()
    expect(page.locator("#trigger")).to_have_text("決して")
    expect(page.locator("#trend")).to_be_hidden()


def test_corpus_text_stays_text(visit, koou, entities):
    page = visit(koou["en"], "#trigger=多分&family=expectation")
    expect(page.locator("#examples li")).to_contain_text(MARKUP.replace("!", ""))
    expect(page.locator("#examples cite")).to_contain_text(MARKUP[:40])
    expect(page.locator("h1")).to_have_text(MARKUP)
    expect(page.locator("img")).to_have_count(0)
    page = visit(entities["en"])
    for figure in ("scores", "indices", "points"):
        expect(page.locator(f"#{figure} svg")).to_contain_text("<i>人")
    expect(page.locator("main i")).to_have_count(0)


def test_a_coded_sheet_gives_the_uses_and_a_gold_table_the_evaluation(visit, judged):
    page = visit(judged)
    expect(page.locator("#koou > .lead")).to_contain_text("記入.csv")
    expect(page.locator("#profile")).to_contain_text("66.7%  (4)")
    expect(page.locator("#groups")).to_contain_text("乙 (3)")
    expect(row_of(page.locator("#coded-card"), "きっと")).to_have_text(["6", "0.667 [0.300, 0.903]", "0.667"])
    for figure in ("precision", "agreement"):
        expect(page.locator(f"#{figure} svg")).to_contain_text("yates")
    expect(page.locator("#evaluation-terms dt")).to_contain_text(["csm", "yates", "適合率", "未判定", "ρ"])
    expect(page.locator("#evaluation .note:not(.sideways)")).to_have_count(0)


def test_each_system_has_scores_errors_and_confusions(visit, entities):
    page = visit(entities["en"])
    interval = r" \[0\.\d+, [01]\.\d+\]"
    # 甲 has 8 right of 10 predictions, and 乙 11 of 12, against 12 mentions.
    expect(row_of(page.locator("#scores-card"), "ALL")).to_have_text(
        [re.compile(f1 + interval) for f1 in ("0.727", "0.917", "0.822")]
    )
    system = page.locator(".system").first
    system.locator("summary").click()
    expect(row_of(system, "場所").nth(3)).to_have_text(re.compile("0.667" + interval))
    expect(system.locator(".kind .share")).to_have_text(["250%", "00%", "125%", "125%", "00%"])
    boundary = system.locator(".kind", has_text="boundary")
    expect(boundary.locator(".gold")).to_have_text("昨日")
    expect(boundary.locator("li small")).to_have_text(
        re.compile(r"gold: 昨日 \(日付\) · predicted: 昨日 ?だ \(日付\)")
    )
    expect(row_of(system.get_by_label("甲: Confusions"), "場所")).to_have_text(["0", "2", "0", "1", "0"])
    expect(system.locator(".confusion b")).to_have_text("場所 → 金")
    expect(system.locator(".confusion .gold.predicted")).to_have_text("東京")


def test_every_index_is_defined_under_the_name_that_figures_and_tables_use(visit, entities):
    for language, fe, trained in (
        ("en", "higher is harder", "unseen_words"),
        ("ja", "大きいほど難しい", "未知語の割合"),
    ):
        page = visit(entities[language])
        defined = set(page.locator("#entities-terms dt").all_text_contents())
        used = [
            page.locator("#coefficients-card tbody th").all_text_contents(),
            page.locator("#indices-card thead th").all_text_contents()[2:],
            page.locator("#indices .role-title-text").all_text_contents()[:-1],
            page.locator("#points .role-title-text").all_text_contents(),
        ]
        assert all(used)
        assert {name for names in used for name in names} <= defined
        expect(page.locator("dt:text-is('fe') + dd .tag")).to_have_text([fe])
        expect(page.locator(f"dt:text-is('{trained}') + dd .trained")).to_contain_text("学習")
        remark = page.locator("#coefficients-card .remark").text_content()
        for name, _, r, _, excludes, _ in page.locator("#coefficients-card tbody tr").evaluate_all(
            "(rows) => rows.map((row) => [...row.cells].map((cell) => cell.textContent))"
        ):
            _, low, high = map(float, re.findall(r"-?[\d.]+", r) or "000")
            assert bool(excludes) == (low * high > 0) == bool(re.search(rf"[ ：]{name} \(r", remark))


def test_clues_show_their_counts_and_method_names_all_that_was_used(visit, entities):
    page = visit(entities["en"])
    clues = page.locator(".class", has=page.locator("b", has_text="場所")).locator(".clues")
    expect(clues.nth(1).locator("span")).to_have_text(["東京 2/2"])  # and not 京都, which is seen once
    expect(clues.nth(3).locator("span")).to_have_text(["だ 3/12"])
    corpora = page.get_by_label("Corpora")
    expect(row_of(corpora, "評価").last).to_have_text("--labels labels.csv --strict")
    expect(row_of(corpora, "学習 (training set)").last).to_have_text("--labels labels.csv")
    expect(row_of(page.get_by_label("Files"), "評価")).to_have_text(["bio", "utf-8", "1", "評価.bio"])
    expect(page.locator("#settings code")).to_contain_text(
        ["--predictions 甲.bio", "--train 学習", "--labels labels.csv"]
    )
    assert "--" not in page.locator("#entities").text_content()


def test_sql_is_copied_and_tables_sort_and_keep_their_first_column(visit, entities):
    page = visit(entities["en"], width=320)
    table = page.locator("#scores-card .scrolls")
    for order in (
        ["金", "場所", "ALL", "MACRO", "日付", "<i>人"],
        ["<i>人", "日付", "MACRO", "ALL", "場所", "金"],
    ):
        table.get_by_role("button", name="甲").click()
        expect(table.locator("tbody th")).to_have_text(order)
    table.evaluate("(table) => table.scrollLeft = 1000")
    assert table.evaluate("(table) => table.scrollLeft") > 50
    assert table.locator("tbody th").first.bounding_box()["x"] == pytest.approx(
        table.bounding_box()["x"], abs=1
    )

    sql = page.locator(".sql").first
    sql.locator("summary").click()
    sql.get_by_role("button").click()
    expect(sql.get_by_role("button")).to_have_text("Copied")
    page.evaluate("document.body.append(document.createElement('textarea'))")
    page.press("textarea", "ControlOrMeta+v")
    expect(page.locator("textarea")).to_have_value(sql.locator("pre").text_content())


def test_japanese_pages_are_japanese_throughout_and_legible_on_a_phone(visit, koou, entities, judged):
    names = "koousql DuckDB SQL SVG PNG Vega Lite BSD Clause University of Washington Interactive Data Lab discover"
    people = "Wilson Fisher Cram Pearson Spearman Cochran Armitage"
    symbols = "fe fw fc ci cut best fcw cwi pre fol fixed co chi csm dice llr pmi yates ad bc an ln log"
    given = "unidic lite utf text txt jsonl bio csv labels strict"
    for path, address in ((koou["ja"], "#trigger=多分"), (entities["ja"], ""), (judged, "")):
        page = visit(path, address, width=320)
        page.evaluate(OPEN_ALL)
        assert page.evaluate("document.documentElement.scrollWidth") <= 320
        assert page.evaluate(SMALLEST_TEXT) >= 11 - 0.01
        said = page.evaluate(ALL_WORDS)
        allowed = f"{names} {people} {symbols} {given} {MARKUP}"
        assert set(re.findall("[A-Za-z]{2,}", said)) - set(re.findall("[A-Za-z]+", allowed)) == set()


def test_axe_finds_no_fault(visit, koou, entities, judged):
    if not (axe := os.environ.get("KOOUSQL_TEST_AXE")):
        pytest.skip("KOOUSQL_TEST_AXE is not set")
    for path, address, width in (
        (koou["en"], "#trigger=多分", 320),
        (entities["en"], "", 1280),
        (judged, "", 320),
    ):
        page = visit(path, address, width)
        page.evaluate(OPEN_ALL)
        page.evaluate(Path(axe).read_text("utf-8") + ";0")
        found = page.evaluate("axe.run({ resultTypes: ['violations'] })")["violations"]
        assert [(each["id"], each["nodes"][0]["html"]) for each in found] == []
