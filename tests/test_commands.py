import csv
import io
import re
import subprocess
import sys

import numpy as np
import pytest
from matplotlib.image import imread

import model
from langchange_gui.cli import main
from model.study import edits
from tests.commands import table
from tests.studies import gibson_wexler


def test_run_prints_full_precision_and_loads_no_qt():
    script = (
        "import sys; from langchange_gui.cli import main; main(sys.argv[1:]); assert 'PySide6' not in "
        "sys.modules"
    )
    command = [sys.executable, "-c", script, "run", "figure-3", "--set", "learner.examples=limit"]
    rows = list(
        csv.reader(io.StringIO(subprocess.run(command, capture_output=True, text=True, check=True).stdout))
    )
    assert rows[0] == ["generation", *(f"L{k}" for k in range(1, 9))]
    expected = model.run(gibson_wexler("L1", examples="limit")).shares
    assert np.array(rows[1:], dtype=float)[:, 1:].tolist() == expected.tolist()


def test_other_tables(capsys):
    assert table(capsys, "run", "figure-3", "--table", "parameters")[0]["V2 = 1"] == "0.0"
    heard = table(capsys, "run", "figure-3", "--table", "heard", "--set", "input.noise=0.5")
    assert float(heard[0]["V S"]) == pytest.approx(0.5 / 12 + 0.5 / 72)


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["figure3"], 'did you mean "figure-3"'),
        (["nowhere.toml"], "nowhere.toml: cannot be read"),
        (["figure-3", "--set", "learner.example=3"], 'learner.example: .*"examples"'),
        (["figure-3", "--set", "population.start.Old French=1"], "is not a path"),
        (["figure-3", "--set", "population.start.L1=2"], "population.start.L1: must be a number from 0 to 1"),
        (["figure-3", "--set", "learner.examples.x=2"], "learner.examples: has no parts"),
        (["figure-11", "--set", "population.start=00000"], "figure-11: population.start: .*silent"),
        (["figure-3", "--output", "plot.gif"], "plot.gif: .*must end in"),
    ],
)
def test_bad_input_exits_with_2(arguments, message, capsys):
    assert main(["run", *arguments]) == 2
    printed = capsys.readouterr()
    assert printed.out == ""
    assert re.search(message, printed.err)


def test_a_frozen_learner_is_announced(capsys, tmp_path):
    (tmp_path / "s.toml").write_text(
        'format = 1\n[space]\nbuiltin = "gibson-wexler"\ngrammars = ["L1", "L4"]'
    )
    assert main(["run", str(tmp_path / "s.toml"), "--output", str(tmp_path / "s.svg")]) == 0
    assert "frozen" in capsys.readouterr().err
    assert "frozen" in (tmp_path / "s.svg").read_text()


def test_figures_have_their_size_and_text_stays_text(tmp_path):
    names = ["--set", "space.names.L1=_$x$ <V2>", "--set", "space.names.L2==ʃ1"]
    for kind in ("png", "svg", "pdf", "csv"):
        size = ["--width", "12.7", "--height", "7.62", "--dpi", "100"]
        assert main(["run", "figure-3", *names, *size, "--output", str(tmp_path / f"f.{kind}")]) == 0
    assert imread(tmp_path / "f.png").shape[:2] == (300, 500)
    assert "_$x$ &lt;V2&gt;" in (tmp_path / "f.svg").read_text("utf-8")
    assert b"/MediaBox [ 0 0 360 216 ]" in (tmp_path / "f.pdf").read_bytes()
    assert (tmp_path / "f.csv").read_text("utf-8").startswith("\ufeffgeneration,_$x$ <V2>,'=ʃ1,")


def test_learnability(capsys):
    rows = table(capsys, "learnability", "figure-3")
    assert (list(rows[0]), len(rows)) == (["target", "start", "probability", "mean_examples"], 64)
    assert [(row["probability"], row["mean_examples"]) for row in rows[32:] if row["start"] == "L2"][:1] == [
        ("0.0", "")
    ]
    assert len(table(capsys, "learnability", "figure-11")) == 26 * 32
    assert (
        len(table(capsys, "learnability", "figure-11", "--target", "Old French", "--table", "equivalents"))
        == 32
    )


def test_equilibria(capsys):
    (row,) = table(capsys, "equilibria", "figure-3")
    assert (list(row)[:3], row["stability"]) == (["stability", "spectral_radius", "L1"], "stable")
    assert table(capsys, "equilibria", "figure-3", "--table", "cycles") == []


def test_sweep(capsys):
    rows = table(
        capsys, "sweep", "figure-3", "--vary", "population.start=L1,L7", "--vary", "learner.examples=64:128:2"
    )
    assert list(rows[0])[:4] == ["population.start", "learner.examples", "generation", "L1"]
    assert (len(rows), rows[-1]["population.start"], float(rows[-1]["L4"])) == (
        124,
        "L7",
        pytest.approx(0.430, abs=5e-4),
    )
    assert len(table(capsys, "sweep", "figure-7")) == 6 * 31


def test_learners(capsys):
    rows = {row["learner"]: row for row in table(capsys, "learners", "figure-3", "--target", "L5")}
    assert 40 < float(rows["TLA"]["percent_converged"]) < 80 < float(rows["batch"]["percent_converged"])


def test_fit(capsys, tmp_path):
    rows = table(capsys, "fit", "english-do", "--set", 'history.free=["input.overlap.a"]')
    assert list(rows[0]) == ["model", "context", "setting", "estimate", "low", "high", "aic"]
    assert [row["model"] for row in rows] == ["study"] + ["logistic"] * 6
    (tmp_path / "c.csv").write_text("year,count,total\n1400,1,10\n1450,5,10\n1500,9,10\n")
    assert float(table(capsys, "fit", tmp_path / "c.csv")[1]["estimate"]) == pytest.approx(1450)


def test_a_command_does_not_overwrite_its_own_input(tmp_path):
    (counts := tmp_path / "c.csv").write_text("1400,1,10\n1450,5,10\n")
    assert main(["fit", str(counts), "--output", str(counts)]) == 2
    assert counts.read_text().startswith("1400")


def test_replicate_computes_its_verdicts(capsys, monkeypatch):
    rows = table(capsys, "replicate")
    assert list(rows[0]) == ["source", "quantity", "printed", "computed", "verdict", "reason"]
    verdicts = {
        source: {row["verdict"] for row in rows if row["source"] == source}
        for source in ("NB table 1", "NB table 3", "NB 5.3.2", "SYB table 2")
    }
    assert verdicts == {
        "NB table 1": {"corrected"},
        "NB table 3": {"matches"},
        "NB 5.3.2": {"differs", "reconstructed"},
        "SYB table 2": {"differs"},
    }
    share, wait, simulated_share, simulated_wait = (float(row["computed"]) for row in rows[-4:])
    assert (share, wait) == pytest.approx((0.406458, 181.59), rel=1e-5)
    # An independent simulation gave 72% and 1.12 million; each of the two has a sampling error.
    assert (simulated_share, simulated_wait) == pytest.approx((0.72, 1.12e6), rel=0.2)
    assert "standard error" in rows[-1]["reason"]
    monkeypatch.setattr("model.analyses.replication._colag", list)
    monkeypatch.setattr("model.analyses.replication.TOLERANCE", 1e-9)
    assert {row["verdict"] for row in table(capsys, "replicate") if row["source"] == "NB table 1"} == {
        "differs"
    }


@pytest.mark.parametrize("style", [[], ["--greyscale"]])
@pytest.mark.parametrize(
    "command",
    [
        "run wave --table communities",
        "run small-population --table bands",
        "learnability figure-3 --table chain",
        "equilibria figure-3",
        "equilibria figure-11 --table basins --set view.basins.cells=10",
        "sweep figure-8 --table response",
        "fit english-do --table data",
    ],
)
def test_every_kind_of_chart_is_drawn(command, style, tmp_path):
    assert main([*command.split(), *style, "--dpi", "50", "--output", str(tmp_path / "f.png")]) == 0
    picture = imread(tmp_path / "f.png")[..., :3]
    assert picture.std() > 0.05
    assert (np.ptp(picture, axis=2).max() < 0.01) == bool(style)


def test_set_can_say_how_to_read_a_table_that_cannot_be_read_without_it(capsys, tmp_path):
    (tmp_path / "c.txt").write_text("year count total\n1400  1 10\n1450  5 10\n1500  9 10\n")
    (tmp_path / "s.toml").write_text('format = 1\n[history]\nfile = "c.txt"\n')
    for source in ("c.txt", "s.toml"):
        assert main(["fit", str(tmp_path / source)]) == 2
        option = re.search(r"--set (\S+)", capsys.readouterr().err)[1]
        assert float(
            table(capsys, "fit", tmp_path / source, "--set", option)[1]["estimate"]
        ) == pytest.approx(1450)

    (tmp_path / "t.csv").write_text("sentence,head,V2\nO V,-,\nV O,+,\nX V S,,+\n")
    (tmp_path / "s.toml").write_text('format = 1\n[space]\nfile = "t.csv"\n')
    model.save(edits.blank(), tmp_path / "blank.toml")
    for source in (["s.toml"], ["blank.toml", "--set", "space.file=t.csv"]):
        rows = table(capsys, "space", tmp_path / source[0], "--set", "space.shape=parameters", *source[1:])
        assert len(rows) == 4


def test_a_maturity_that_the_command_sets_holds_for_every_kind_that_it_sweeps(capsys):
    command = ["sweep", "figure-3", "--vary", "learner.kind=triggering,reward-penalty", "--table", "table"]
    command += ["--set", "population.generations=1"]
    short = model.run(gibson_wexler("L1", kind="reward-penalty", examples=64)).shares[1, 0]
    assert float(table(capsys, *command, "--set", "learner.examples=64")[1]["L1"]) == pytest.approx(short)
    assert float(table(capsys, *command)[1]["L1"]) == 1
