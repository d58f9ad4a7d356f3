import runpy
import shutil
from pathlib import Path

import pytest

START = runpy.run_path(str(Path(__file__).parent.parent / "packaging" / "start.py"))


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
