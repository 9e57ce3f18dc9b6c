"""Runs the commands and snippets of the README and the manual, and checks that the manual is complete."""

import lzma
import os
import re
import shutil
import subprocess
import sys
from itertools import islice
from pathlib import Path
from zipfile import ZipFile

import pytest
import typer

from koousql.cli import app

ROOT = Path(__file__).parents[1]
PAGES = [*sorted(ROOT.glob("README*.md")), *sorted((ROOT / "docs").glob("*.md"))]
WORKS = "aozora-old-kana/works.zip"
INSTALL = re.compile(r"python3\.14 -m venv \.venv && \.venv/bin/pip install [^&]*&& ")


def blocks_of(page):
    return re.findall(r"^```(sh|python)\n(.*?)^```", page.read_text("utf-8"), re.S | re.M)


@pytest.fixture(scope="module")
def small_data(data, tmp_path_factory):
    """The real corpora, with the large ones cut short."""
    folder = tmp_path_factory.mktemp("data")
    for path in data.iterdir():
        if path.name not in ("aozora", "chat", "aozora-old-kana"):
            (folder / path.name).symlink_to(path)
    for name, size in (("aozora", 120), ("chat", 40_000)):
        first = min((data / name).glob("*.xz"))
        (folder / name).mkdir()
        with lzma.open(first) as lines:
            (folder / name / first.name).write_bytes(lzma.compress(b"".join(islice(lines, size)), preset=0))
    (folder / "aozora-old-kana").mkdir()
    with ZipFile(data / WORKS) as works, ZipFile(folder / WORKS, "w") as some:
        for name in works.namelist()[::4]:
            some.writestr(name, works.read(name))
    return folder


@pytest.mark.skipif(sys.platform == "win32", reason="needs bash")
@pytest.mark.parametrize(
    "page",
    [page for page in PAGES if blocks_of(page) and page.name != "tutorial.ja.md"],
    ids=lambda page: page.name,
)
def test_a_pages_commands_run(page, tmp_path, request):
    shutil.copytree(ROOT / "examples", tmp_path / "examples")
    blocks = blocks_of(page)
    if any(re.search(r"\bdata/", code) for _, code in blocks):
        (tmp_path / "data").symlink_to(request.getfixturevalue("small_data"))
    # This environment stands in for the one that the README installs, and these tests for its test run.
    (tmp_path / ".venv").symlink_to(sys.prefix)
    shell = "".join(INSTALL.sub("", code) for kind, code in blocks if kind == "sh" and "pytest" not in code)
    python = "".join(code for kind, code in blocks if kind == "python")
    environment = {**os.environ, "PATH": f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}"}
    environment.pop("KOOUSQL_DB", None)
    for command in (["bash", "-euc", shell], [sys.executable, "-c", python]):
        done = subprocess.run(command, cwd=tmp_path, env=environment, capture_output=True, text=True)
        assert done.returncode == 0, done.stderr


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_a_pages_commands_suit_powershell_too(page):
    shell = "".join(code for kind, code in blocks_of(page) if kind == "sh")
    assert re.findall(r"^printf|\\$|\{\w+,", shell, re.M) == []
    for assignment in re.findall(r"^\w+=.*", shell, re.M):
        assert f"```powershell\n${assignment}\n" in page.read_text("utf-8")


def commands(group, path=""):
    for name, command in group.commands.items():
        yield from commands(command, f"{name} ") if hasattr(command, "commands") else [(path + name, command)]


def test_every_command_and_option_is_documented():
    reference = (ROOT / "docs" / "commands.md").read_text("utf-8")
    for name, command in commands(typer.main.get_command(app)):
        assert f"`{name}" in reference
        for option in (
            flag for parameter in command.params for flag in parameter.opts if flag.startswith("--")
        ):
            assert re.search(rf"{option}\b(?!-)", reference), f"{name} {option}"


def test_every_query_is_a_method_of_the_same_name():
    import koousql

    queries = typer.main.get_command(app).commands["query"].commands
    assert [name for name in queries if not hasattr(koousql.Corpus, name)] == []


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    for target, _, anchor in (
        link.partition("#") for link in re.findall(r"\]\((?!http)([^)]+)\)", page.read_text("utf-8"))
    ):
        linked = page.parent / target if target else page
        assert linked.exists(), target
        if anchor:
            headings = re.findall(r"^#+ (.+)", linked.read_text("utf-8"), re.M)
            assert anchor in [
                re.sub(r"[^\w -]", "", heading).lower().replace(" ", "-") for heading in headings
            ]


def test_the_shell_completes_commands():
    words = {"_KOOUSQL_COMPLETE": "complete_bash", "COMP_WORDS": "koousql query end", "COMP_CWORD": "2"}
    done = subprocess.run(
        [sys.executable, "-m", "koousql"], env={**os.environ, **words}, capture_output=True, text=True
    )
    assert done.stdout.split() == ["endings"]


def test_the_tutorials_show_the_same_commands_and_output():
    english, japanese = (
        (ROOT / "docs" / name).read_text("utf-8") for name in ("tutorial.md", "tutorial.ja.md")
    )
    assert english.split("```")[1::2] == japanese.split("```")[1::2]
