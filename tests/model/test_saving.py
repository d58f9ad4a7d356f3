"""No write lands on a file that the study reads, and no file is deleted."""

import os
import stat
import sys
import tomllib
from pathlib import Path

import pytest

import model
from langchange_gui import scripting
from langchange_gui.cli import main
from model import disk
from model.study import edits, links

TABLE = "sentence,masks\nO V,0\nV O,1\nV,*\n"
COUNTS = "year,count,total\n1400,1,10\n1450,5,10\n"
STUDY = 'format = 1\n[space]\nfile = "{}"\n[history]\nfile = "{}"\nrivals = {}\n'
READ = ["t.csv", "c.csv", "rival.toml", "rt.csv", "rc.csv"]
posix = pytest.mark.skipif(sys.platform == "win32", reason="needs symbolic links or POSIX permissions")


@pytest.fixture
def study(tmp_path, monkeypatch):
    monkeypatch.setattr(links, "EMBEDDED_SENTENCES", 1)
    monkeypatch.setattr(links, "EMBEDDED_ROWS", 1)
    monkeypatch.chdir(tmp_path)
    for name, text in {"t.csv": TABLE, "rt.csv": TABLE, "c.csv": COUNTS, "rc.csv": COUNTS}.items():
        Path(name).write_text(text)
    Path("s.toml").write_text(STUDY.format("t.csv", "c.csv", ["rival.toml"]))
    Path("rival.toml").write_text(STUDY.format("rt.csv", "rc.csv", []))
    return model.load("s.toml")


def snapshot():
    return {path: path.read_bytes() for path in Path().rglob("*.*")}


@pytest.mark.parametrize("name", [*READ, "s.toml"])
@pytest.mark.parametrize("alias", [os.link, pytest.param(os.symlink, marks=posix)])
def test_nothing_is_written_over_a_file_that_is_read_under_any_name(study, name, alias, capsys):
    """A hard link stands in for another case on a file system that ignores it: no resolving equates them."""
    for other in ("other.csv", "other.png"):
        alias(name, other)
    before, report = snapshot(), scripting.report(study)
    writes = [
        lambda: model.export_space(study, name),
        lambda: model.export_space(study, "other.csv"),
        lambda: scripting.save(report, "other.csv"),
        lambda: scripting.save(report, "other.png", scripting.FigureStyle(dpi=50)),
    ]
    if name in READ:
        writes.append(lambda: model.save(edits.keep_sentences(study, [0, 1]), "other.csv"))
    for write in writes:
        with pytest.raises(model.StudyError, match="choose another name"):
            write()
    assert main(["run", "s.toml", "--output", "other.csv"]) == 2
    assert "choose another name" in capsys.readouterr().err
    assert snapshot() == before


def test_a_command_spares_rivals_and_tables_named_by_its_options(study):
    before = snapshot()
    assert main(["fit", "english-do", "--against", "rival.toml", "--output", "rt.csv"]) == 2
    assert main(["run", "s.toml", "--set", "space.file=rt.csv", "--output", "t.csv"]) == 2
    assert snapshot() == before


def test_an_earlier_export_is_replaced(study):
    Path("out.csv").write_text("old")
    scripting.save(scripting.report(study), "out.csv")
    assert Path("out.csv").read_text().startswith("generation")


def test_copies_of_a_study_keep_their_tables(study):
    first = edits.keep_sentences(study, [0, 1])
    model.save(first, "s.toml")
    Path("s.bak").write_bytes(Path("s.toml").read_bytes())
    Path("sub").mkdir()
    model.save(model.load("s.toml"), "sub/copy.toml")
    model.save(edits.keep_sentences(study, [1, 2]), "s.toml")
    assert model.load("s.bak").space == model.load("sub/copy.toml").space == first.space


def test_a_saved_table_that_somebody_edited_is_not_replaced(study):
    edited = edits.keep_sentences(study, [0, 1])
    model.save(edited, "s.toml")
    (table,) = Path().glob("s.table-*.csv")
    table.write_text(TABLE)
    model.save(edited, "s.toml")
    assert (table.read_text(), model.load("s.toml").space) == (TABLE, edited.space)


@posix
def test_symbolic_links_keep_their_own_names(study, tmp_path):
    Path("work/deep").mkdir(parents=True)
    Path("work/data").symlink_to(tmp_path)
    Path("work/now.csv").symlink_to("../t.csv")
    Path("work/best.toml").symlink_to("../rival.toml")
    Path("shortcut").symlink_to("work/deep")
    Path("work/s.toml").write_text(STUDY.format("now.csv", "data/c.csv", ["best.toml"]))
    for path, up in (("work/s.toml", ""), ("shortcut/s.toml", "../")):
        model.save(model.load("work/s.toml"), path)
        saved = tomllib.loads(Path(path).read_text())
        names = [saved["space"]["file"], saved["history"]["file"], *saved["history"]["rivals"]]
        assert names == [up + name for name in ("now.csv", "data/c.csv", "best.toml")]
        assert model.load(path).history == model.load("work/s.toml").history


@pytest.mark.skipif(not hasattr(os, "setxattr"), reason="Python sets extended attributes on Linux alone")
def test_permissions_and_extended_attributes_stay_and_the_date_moves_on(study):
    try:
        os.setxattr("s.toml", "user.tag", b"thesis")
    except OSError:
        pytest.skip("this file system has no extended attributes")
    os.chmod("s.toml", 0o640)
    os.utime("s.toml", (0, 0))
    model.save(study, "s.toml")
    status = os.stat("s.toml")
    assert (os.getxattr("s.toml", "user.tag"), stat.S_IMODE(status.st_mode)) == (b"thesis", 0o640)
    assert status.st_mtime > 10**9


@pytest.mark.parametrize("refusals", [2, 100])
def test_a_file_that_windows_holds_is_tried_again_and_then_explained(study, refusals, monkeypatch):
    tries = []

    def replace(draft, target, real=os.replace):
        tries.append(target)
        if len(tries) <= refusals:
            error = PermissionError(13, "Access is denied", str(draft), None, str(target))
            error.winerror = 5
            raise error
        real(draft, target)

    monkeypatch.setattr(os, "replace", replace)
    before = snapshot()
    if refusals == 2:
        disk.write(Path("t.csv"), b"new", sparing=())
        assert snapshot() == before | {Path("t.csv"): b"new"}
    else:
        with pytest.raises(model.StudyError, match="such as Excel, has it open"):
            disk.write(Path("t.csv"), b"new", sparing=())
        assert snapshot() == before
