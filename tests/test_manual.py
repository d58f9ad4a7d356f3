"""The manual's samples run, and its links lead somewhere."""

import csv
import re
import shlex
from pathlib import Path

import pytest

import model
from langchange_gui.catalogue import VIEWS
from langchange_gui.cli import main
from langchange_gui.scripting import report
from langchange_gui.window import manual
from model.study import edits
from model.study.space_section import read_table
from model.tables.layout import Choices
from model.work import finish

ROOT = Path(__file__).parent.parent
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]


def samples(language):
    return [
        found
        for page in PAGES
        for found in re.findall(rf"```{language}\n(.*?)```", page.read_text("utf-8"), re.DOTALL)
    ]


@pytest.fixture(autouse=True)
def elsewhere(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


@pytest.mark.parametrize("code", samples("python"))
def test_python(code):
    exec(code, {})


@pytest.mark.parametrize(
    "line", [line for block in samples("sh") for line in block.splitlines() if line.startswith("langchange")]
)
def test_commands(line):
    assert main(shlex.split(line)[1:]) == 0


@pytest.mark.parametrize("text", samples("toml"))
def test_studies(text):
    study = model.with_setting(model.loads(text), "view.history", "fit")
    assert len(report(study, "history" if study.history.rows else "sweep").table) > 1


@pytest.mark.parametrize("text", samples("csv"))
def test_tables(text):
    Path("t.csv").write_text(text)
    imported, link = finish(read_table(Path("t.csv"), Choices()))
    rows = list(csv.DictReader(text.splitlines()))
    space = edits.from_table(imported, link).space
    assert space.texts == tuple(dict.fromkeys(row["sentence"] for row in rows if row["sentence"]))


def leads_somewhere(target, page):
    name, _, heading = target.partition("#")
    file = page.parent / name if name else page
    if not (heading and file.exists()):
        return file.exists()
    return heading in map(manual.anchor, re.findall(r"^#+ (.*)", file.read_text("utf-8"), re.MULTILINE))


def test_the_window_lists_every_page():
    assert sorted(manual.PAGES) == sorted(page.stem for page in PAGES[1:])


@pytest.mark.parametrize("name", VIEWS)
def test_each_view_has_its_help(name):
    assert leads_somewhere(VIEWS[name].manual, PAGES[1])


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links(page):
    targets = re.findall(r"\]\(([^)]+)\)", page.read_text("utf-8"))
    assert [target for target in targets if not leads_somewhere(target, page)] == []
