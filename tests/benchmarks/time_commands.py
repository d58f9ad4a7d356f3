"""Whole commands, from the start of the process."""

import subprocess
import sys
import tempfile
from pathlib import Path

from tests.benchmarks.tools import show, timed


def main():
    with tempfile.TemporaryDirectory() as folder:
        (Path(folder) / "colag.toml").write_text(
            'format = 1\n[space]\nbuiltin = "colag"\n[learner]\nexamples = 1000'
        )
        for line in (
            "run figure-11",
            "run figure-11 --output f.pdf",
            "run slow-drift",
            "run yang-figure-1",
            "learnability figure-11",
            "learners figure-11",
            "equilibria figure-11",
            "sweep figure-12",
            "sweep bifurcation --table bifurcation",
            "fit english-do",
            "replicate",
            "run colag.toml",
            "learnability colag.toml --target English",
            "learners colag.toml --target English",
        ):
            command = [sys.executable, "-m", "langchange_gui", *line.split()]
            show(
                line,
                timed(lambda: subprocess.run(command, cwd=folder, capture_output=True, check=True), 1)[0],
            )
