"""The report in headless Chromium, opened as a file."""

import json
import shutil
from pathlib import Path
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
TEXTS = {
    "甲": "決して忘れない。\n" * 5 + "「決して行きません」と言った。\n" * 3 + "決して嘘だ。\n",
    MARKUP: "たぶん雨だろう。\n" * 6
    + f"たぶん{MARKUP.replace('!', '')}晴れる。\n"
    + "多分雪でしょう。\n" * 2,
}


@pytest.fixture(scope="module")
def browser():
    if not (chromium := shutil.which("chromium")):
        pytest.skip("Chromium is not installed")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=chromium, args=QUIET)


@pytest.fixture
def visit(browser):
    """visit(path) opens a report. The test fails on any console message, error, dialog or request."""
    context = browser.new_context(offline=True)
    trouble = []

    def visit(path, width=1280):
        page = context.new_page()
        page.set_viewport_size({"width": width, "height": 900})
        page.on("console", lambda message: trouble.append(message.text))
        page.on("pageerror", lambda error: trouble.append(error.stack))
        page.on("dialog", lambda dialog: (trouble.append(dialog.message), dialog.dismiss()))
        own = (path.as_uri(), "blob:", "data:")
        page.on("request", lambda request: request.url.startswith(own) or trouble.append(request.url))
        page.goto(path.as_uri())
        page.wait_for_selector("body.is-ready")
        return page

    yield visit
    context.close()
    assert trouble == []


@pytest.fixture(scope="module")
def reports(tmp_path_factory):
    folder = tmp_path_factory.mktemp("pages")
    records = (
        json.dumps({"title": title, "author": title, "text": text + "猫が寝ている。\n" * 30})
        for title, text in TEXTS.items()
    )
    (folder / "works.jsonl").write_text("\n".join(records), "utf-8")
    with koousql.open_files(folder / "works.jsonl") as corpus:
        return {
            language: corpus.report(folder / f"{language}.html", language=language, title=MARKUP)
            for language in ("en", "ja")
        }


def listed(page):
    return page.locator("#triggers [lang=ja]")


def test_search_and_click_through_to_examples(visit, reports):
    page = visit(reports["en"])
    expect(listed(page)).to_have_count(2)
    for typed, found in (("多分", ["たぶん"]), ("ﾀﾌﾞﾝ", ["たぶん"]), ("猫", []), ("ません", ["決して"])):
        page.fill("#search", typed)
        expect(listed(page)).to_have_text(found)
    listed(page).click()
    expect(page.locator("#summary")).to_contain_text("Uses: 9. Of these, 89%")
    expect(page.locator("#examples li")).to_have_count(8)

    page.locator("#endings button", has_text="ません").click()
    expect(page.locator("#examples mark")).to_have_text(["ません"] * 3)
    page.get_by_role("button", name="∅ unmarked 11%").click()
    expect(page.locator("#examples li")).to_have_text(["決して嘘だ。甲 · 甲 · sentence 9"])
    expect(page.locator("#groups")).to_contain_text("dialogue (3)")
    expect(page.locator("#test")).to_contain_text("Fisher's exact test: p = 1.000")


def test_the_map_leads_to_a_profile_and_back_returns(visit, reports):
    page = visit(reports["en"])
    for trigger in ("決して", "たぶん"):
        page.locator("#map text", has_text=trigger).click(force=True)
        expect(page.locator("#trigger")).to_have_text(trigger)
    page.go_back()
    expect(page.locator("#trigger")).to_have_text("決して")


def test_corpus_text_stays_text(visit, reports):
    page = visit(reports["en"])
    page.fill("#search", "たぶん")
    page.press("#search", "Enter")
    page.get_by_role("button", name="∅ unmarked 11%").press("Enter")
    expect(page.locator("#examples li")).to_contain_text(MARKUP.replace("!", ""))
    expect(page.locator("#examples cite")).to_contain_text(MARKUP[:40])
    expect(page.locator("h1")).to_have_text(MARKUP)
    expect(page.locator("img")).to_have_count(0)


def test_a_narrow_japanese_page_fits_and_saves_its_figures(visit, reports):
    page = visit(reports["ja"], width=375)
    assert page.evaluate("document.documentElement.scrollWidth") == 375
    page.select_option("#family", label="否定")
    listed(page).click()
    expect(page.locator("#profile")).to_contain_text("否定")
    saved = {}
    for format in ("svg", "png"):
        with page.expect_download() as download:
            page.click(f"#profile [data-format={format}]")
        saved[format] = Path(download.value.path()).read_bytes()
    assert saved["png"].startswith(b"\x89PNG")
    assert "88.9%  (8)" in ElementTree.fromstring(saved["svg"]).itertext()


def test_a_gold_table_and_predictions_add_their_figures(visit, cli, write, db, tmp_path):
    def tagged(*wrong):
        names = ["山田", "東京", "昨日", "円", "田中", "東京", "昨日", "円", "佐藤", "京都", "今日", "円"]
        classes = ["<i>PER", "LOC", "DATE", "MONEY"] * 3
        return "".join(
            f"{name}\t{'O' if place in wrong else 'B-' + kind}\nだ\tO\n\n"
            for place, (name, kind) in enumerate(zip(names, classes, strict=True))
        )

    koousql.load(write("names.bio", tagged()), db, "names")
    koousql.load(
        write("text.txt", "たぶん雨が降るだろう。\n" * 5 + "たぶん来ない。\n" * 3 + "猫がいない。\n" * 9),
        db,
        "text",
    )
    systems = [write("a.bio", tagged(0, 4, 1)), write("b.bio", tagged(0, 2))]
    gold = write("gold.csv", "trigger,response\nたぶん,だろう\nたぶん,ない\nたぶん,が\n")
    cli("report", "--corpus", "names", "--predictions", *systems, "-o", "names.html")
    cli("report", "--corpus", "text", "--gold", gold, "--top", 20, "-o", "text.html")

    page = visit(tmp_path / "names.html", width=375)
    expect(page.locator(".class b")).to_have_count(4)
    for figure, text in (
        ("indices", "<i>PER"),
        ("points", "MONEY"),
        ("sweep", "r = "),
        ("coefficients", "fe"),
    ):
        expect(page.locator(f"#{figure} svg")).to_contain_text(text)
    expect(page.locator("main i")).to_have_count(0)
    assert page.evaluate("document.documentElement.scrollWidth") == 375
    page = visit(tmp_path / "text.html")
    for figure in ("precision", "agreement"):
        expect(page.locator(f"#{figure} svg")).to_contain_text("yates")
