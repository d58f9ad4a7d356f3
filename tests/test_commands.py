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
