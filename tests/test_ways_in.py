"""Starting from a terminal, a pipe or the desktop. Each test has a process of its own."""

import errno
import os
import subprocess
import sys

import pytest

from langchange_gui.console import exit_status

# The window's settings and recovery copies go to the folder in the first argument.
ISOLATED = """
import sys
from pathlib import Path
from PySide6.QtCore import QSettings, QTimer
from PySide6.QtWidgets import QApplication, QMessageBox
from langchange_gui import desktop
from langchange_gui.window import files

QSettings.setDefaultFormat(QSettings.Format.IniFormat)
QSettings.setPath(QSettings.Format.IniFormat, QSettings.Scope.UserScope, sys.argv[1])
files.Files.offer_recovery = lambda self: None
QMessageBox.exec = lambda box: print(box.text())
"""
REQUESTS = """
from PySide6.QtGui import QFileOpenEvent
from PySide6.QtWidgets import QDialog
from langchange_gui.window.main_window import MainWindow

def ask_behind_a_dialog(window):
    dialog = QDialog(window)
    QTimer.singleShot(0, lambda: QApplication.sendEvent(qApp, QFileOpenEvent(sys.argv[2])))
    QTimer.singleShot(500, lambda: print(window.workspace.study.title == "Asked for") or dialog.accept())
    window.workspace.document.opened.connect(lambda: QTimer.singleShot(0, lambda: leave(window)))
    dialog.exec()

def leave(window):
    print(window.workspace.study.title)
    window.close()

MainWindow.showEvent = lambda window, event: QTimer.singleShot(0, lambda: ask_behind_a_dialog(window))
sys.exit(desktop.main([]))
"""


def python(*arguments, environment=None):
    command = [sys.executable, *map(str, arguments)]
    return subprocess.run(command, env=environment, capture_output=True, text=True, timeout=120)


@pytest.fixture
def bad_study(tmp_path):
    path = tmp_path / "bad.toml"
    path.write_text('format = 1\n[space]\nbuiltin = "gibson-wexler"\n[learner]\nexampels = 3\n')
    return path


def test_a_bad_study_from_the_desktop_is_explained_in_a_box(tmp_path, bad_study):
    done = python("-c", ISOLATED + "sys.exit(desktop.main(sys.argv[2:]))", tmp_path, bad_study)
    assert done.returncode == 2
    assert "bad.toml: learner.exampels" in done.stdout


@pytest.mark.skipif(sys.platform != "linux", reason="other systems always have a display")
@pytest.mark.parametrize("module", ["cli", "desktop"])
def test_a_bad_study_with_no_display_is_explained_on_standard_error(module, bad_study):
    displays = ("DISPLAY", "WAYLAND_DISPLAY", "QT_QPA_PLATFORM")
    environment = {name: value for name, value in os.environ.items() if name not in displays}
    script = f"import sys; from langchange_gui.{module} import main; sys.exit(main())"
    done = python("-c", script, bad_study, environment=environment)
    assert done.returncode == 2
    assert "bad.toml: learner.exampels" in done.stderr


def test_a_bad_override_in_a_terminal_opens_no_window():
    done = python("-m", "langchange_gui", "figure-3", "--set", "learner.exampels=3")
    assert done.returncode == 2
    assert "learner.exampels" in done.stderr


def test_a_file_that_the_system_asks_for_opens_once_the_window_is_free(tmp_path):
    study = tmp_path / "asked.toml"
    study.write_text('format = 1\ntitle = "Asked for"\n[space]\nbuiltin = "gibson-wexler"\n')
    environment = os.environ | {"XDG_DATA_HOME": str(tmp_path)}
    done = python("-c", ISOLATED + REQUESTS, tmp_path, study, environment=environment)
    assert done.stdout.splitlines() == ["False", "Asked for"], done.stderr


def test_a_reader_that_stops_early_is_no_error():
    command = [sys.executable, "-m", "langchange_gui", "run", "figure-3"]
    command += ["--set", "population.generations=3000"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.PIPE) as process:
        assert process.stdout.readline().startswith(b"generation,")
        process.stdout.close()
        assert process.stderr.read() == b""
    assert process.returncode == 0


def test_windows_calls_a_closed_pipe_an_invalid_argument():
    script = """
import errno, sys
from langchange_gui.console import exit_status
def write():
    raise OSError(errno.EINVAL, "Invalid argument")
sys.platform = "win32"
sys.exit(exit_status(write))
"""
    assert python("-c", script).returncode == 0


def test_a_bad_file_name_is_not_taken_for_a_closed_pipe(monkeypatch):
    def write():
        raise OSError(errno.EINVAL, "Invalid argument", "what?.csv")

    monkeypatch.setattr(sys, "platform", "win32")
    with pytest.raises(OSError, match="what"):
        exit_status(write)
