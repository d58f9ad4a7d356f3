import runpy
import shutil
import subprocess
import venv
from pathlib import Path

import pytest

SCRIPT = Path(__file__).parent.parent / "packaging" / "start.py"
START = runpy.run_path(str(SCRIPT))


def test_libraries_become_debian_packages(monkeypatch):
    monkeypatch.setattr(shutil, "which", lambda name: name == "apt-get")
    libraries = [
        "libEGL.so.1",
        "libxcb-icccm.so.4",
        "libxkbcommon-x11.so.0",
        "libdbus-1.so.3",
        "libglib-2.0.so.0",
    ]
    packages = ["libdbus-1-3", "libegl1", "libglib2.0-0", "libxcb-icccm4", "libxkbcommon-x11-0"]
    assert START["install_line"](libraries) == ["apt-get", "install", "-y", *packages]


def test_a_user_who_is_not_root_is_given_the_line(monkeypatch):
    monkeypatch.setattr("os.geteuid", lambda: 1000, raising=False)
    with pytest.raises(SystemExit, match="sudo apt-get install -y libegl1"):
        START["install_from_system"]("libEGL", ["apt-get", "install", "-y", "libegl1"])


@pytest.fixture
def clone(tmp_path):
    """The start script of a tiny clone, in a folder whose name Windows' code page 1252 cannot read."""
    root = tmp_path / "José Álvarez"
    for folder in ("packaging", "langchange_gui"):
        (root / folder).mkdir(parents=True)
    (root / "langchange_gui" / "__init__.py").write_text("")
    (root / "langchange_gui" / "__main__.py").write_text("raise SystemExit(7)")
    venv.create(root / ".venv")
    return runpy.run_path(str(shutil.copy(SCRIPT, root / "packaging")))


def test_the_code_is_found_with_no_path_file(clone, tmp_path):
    assert clone["run_python"]("-P", "-m", "langchange_gui", folder=tmp_path) == 7


def test_the_path_file_is_respelled_in_ascii(clone, tmp_path):
    file = next(clone["VENV"].glob("**/site-packages")) / "_editable_impl_langchange_gui.pth"
    file.write_text(str(clone["ROOT"]), "utf-8")
    clone["respell_path_file"]()
    assert file.read_bytes().isascii()
    assert subprocess.call([clone["PYTHON"], "-I", "-m", "langchange_gui"], cwd=tmp_path) == 7
