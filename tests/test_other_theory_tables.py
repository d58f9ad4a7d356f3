"""The tables of `langchange explain` that rank neighbouring theories."""

import pytest
import tomli_w

from langchange_gui.cli import main
from tests.commands import table
from tests.model.test_other_theories import PLANTED, TWO, small, with_data

FRENCH = ["explain", "figure-11", "--set", "learner.examples=128", "--observe", "-V2", "--table", "edits"]


@pytest.fixture
def saved(tmp_path):
    def save(document):
        (path := tmp_path / "study.toml").write_text(tomli_w.dumps({"format": 1, **document}))
        return str(path)

    return save


def remarks(capsys, *arguments, status=0):
    assert main(list(arguments)) == status
    return capsys.readouterr().err


def test_french(capsys):
    rows = table(capsys, *FRENCH)
    first = rows[0]
    assert len(rows) == 110 and list(first)[:4] == ["sentence", "old", "new", "share"]
    assert list(first.values())[:3] == ["wh V S O", "*1***", "*0***"] and first["alters_start"] == "yes"
    assert float(first["share"]) == pytest.approx(0.959594, abs=5e-7)
    assert float(first["share"]) - float(first["change"]) == pytest.approx(0.004677, abs=5e-7)
    said = remarks(capsys, *FRENCH)
    assert "Tried 110 neighbouring theories" in said
    assert "to 27.6% if “X V s” needed −V2, not +V2. That is the best that leaves Old French alone" in said
    assert "the top one, which does not, gives 96%" in said


def test_only_some_sentences(capsys):
    rows = table(capsys, *FRENCH, "--amend", "S V O", "--amend", "X s V")
    assert len(rows) == 30 and {row["sentence"] for row in rows} == {"S V O", "X s V"}
    assert "there is no sentence" in remarks(capsys, *FRENCH, "--amend", "S V Q", status=2)


def test_silence_is_a_blank_share_and_a_warning(capsys, saved):
    arguments = "explain", saved({"space": TWO, "population": {"start": "0"}}), "--table", "edits"
    last = table(capsys, *arguments)[-1]
    assert (last["old"], last["new"], last["share"]) == ("[0]", "[1]", "") and "silent" in last["problem"]
    assert "without a result: 1 theory" in remarks(capsys, *arguments)


def test_nothing_to_try_and_nothing_changed(capsys, saved):
    arguments = "explain", saved(small(population={"generations": 0})), "--table", "edits"
    assert "None changes the share" in remarks(capsys, *arguments)
    document = small()
    document["space"]["sentences"].append({"text": "unsaid", "when": "never"})
    arguments = "explain", saved(document), "--table", "edits", "--amend", "unsaid"
    assert table(capsys, *arguments) == [] and "no neighbouring theory" in remarks(capsys, *arguments)


def test_chance_is_owned_up_to(capsys, saved):
    study = saved(small(population={"size": 10, "replicates": 2}))
    assert "may be chance" in remarks(capsys, "explain", study, "--table", "edits")


@pytest.mark.parametrize(
    "name, refitted, words", [("fits", "no", "were not refitted"), ("refits", "yes", "were refitted to each")]
)
def test_fits_say_what_was_done(capsys, saved, name, refitted, words):
    study = saved(with_data(0.5, free=["input.noise"]))
    arguments = "explain", study, "--table", name, "--amend", PLANTED[0]
    rows = table(capsys, *arguments)
    assert {(row["tried"], row["refitted"]) for row in rows} == {("4", refitted)}
    assert (len({row["input.noise"] for row in rows}) > 1) == (name == "refits")
    misfits = [float(row["misfit"]) for row in rows]
    assert misfits == sorted(misfits)
    said = remarks(capsys, *arguments)
    assert "Tried 4 neighbouring theories, amending only 1 sentence" in said and words in said


def test_a_fit_needs_data_and_what_they_observe(capsys, saved):
    assert "history" in remarks(capsys, "explain", "figure-11", "--table", "fits", status=2)
    study = saved(with_data(observe={}))
    assert "say what the data are" in remarks(capsys, "explain", study, "--table", "fits", status=2)


@pytest.mark.parametrize("name", ["edits", "fits"])
def test_figures(saved, tmp_path, name):
    assert main(["explain", saved(with_data()), "--table", name, "--output", str(tmp_path / "a.svg")]) == 0
    assert "(alters the start)" in (tmp_path / "a.svg").read_text("utf-8")
