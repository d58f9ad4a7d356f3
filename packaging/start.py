"""Install Langchange into .venv if need be, and start it.

python3 packaging/start.py [STUDY]        open the window, or run any langchange command
python3 packaging/start.py test [ARGS]    run the tests, with no display
python3 packaging/start.py install [EXTRA ...]    only install, with extras such as lint or freeze
"""

import hashlib
import importlib.util
import os
import re
import shlex
import shutil
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
VENV = ROOT / ".venv"
PYTHON = VENV / ("Scripts/python.exe" if os.name == "nt" else "bin/python")

# Debian and Ubuntu name a library's package after the library, except for these.
DEBIAN = {
    "libglib-2.0.so.0": "libglib2.0-0",
    "libgthread-2.0.so.0": "libglib2.0-0",
    "libz.so.1": "zlib1g",
}
ARCH = {
    "libEGL": "libglvnd",
    "libGL": "libglvnd",
    "libX11": "libx11",
    "libX11-xcb": "libx11",
    "libdbus-1": "dbus",
    "libfontconfig": "fontconfig",
    "libfreetype": "freetype2",
    "libglib-2.0": "glib2",
    "libgthread-2.0": "glib2",
    "libxcb-cursor": "xcb-util-cursor",
    "libxcb-icccm": "xcb-util-wm",
    "libxcb-image": "xcb-util-image",
    "libxcb-keysyms": "xcb-util-keysyms",
    "libxcb-render-util": "xcb-util-renderutil",
    "libxcb-util": "xcb-util",
}


def call(*command: "str | Path") -> None:
    """Run a step of the installation, keeping standard output for Langchange's own."""
    if subprocess.call(command, stdout=sys.stderr):
        sys.exit(f"This failed: {shlex.join(map(str, command))}")


def install_from_system(what: str, command: list[str]) -> None:
    print(f"Langchange needs {what}.", file=sys.stderr)
    if os.geteuid() != 0:
        sys.exit(f"Install with this line, then start again:\n\n    sudo {shlex.join(command)}\n")
    print(f"Running: {shlex.join(command)}", file=sys.stderr)
    os.environ["DEBIAN_FRONTEND"] = "noninteractive"
    if command[0] == "apt-get":
        subprocess.call(["apt-get", "update", "-qq"], stdout=sys.stderr)
    call(*command)


def install(extras: list[str]) -> None:
    if not (PYTHON.exists() and any(VENV.glob("**/site-packages/pip"))):
        if importlib.util.find_spec("ensurepip") is None and shutil.which("apt-get"):
            package = f"python3.{sys.version_info.minor}-venv"
            install_from_system("Python's venv module", ["apt-get", "install", "-y", package])
        call(sys.executable, "-m", "venv", VENV)
    recipe = hashlib.sha256((ROOT / "pyproject.toml").read_bytes() + bytes(ROOT)).hexdigest()
    stamps = [VENV / f"installed-{extra}" for extra in ("langchange", *extras)]
    if not all(stamp.exists() and stamp.read_text() == recipe for stamp in stamps):
        print("Installing Langchange into .venv. This takes a minute or two, once.", file=sys.stderr)
        call(PYTHON, "-m", "pip", "install", "-q", "-e", f"{ROOT}[{','.join(extras)}]" if extras else ROOT)
        respell_path_file()
        for stamp in stamps:
            stamp.write_text(recipe)


def respell_path_file() -> None:
    """pip points to this folder in UTF-8, which Python 3.11 on Windows misreads, or fails to start on."""
    if not str(ROOT).isascii():
        for file in VENV.glob("**/site-packages/*langchange_gui.pth"):
            file.write_text(f"import sys; sys.path.append({str(ROOT)!a})\n", "ascii")


def run_python(*arguments: str, folder: "Path | None" = None) -> int:
    """Python skips a hidden .pth file, as iCloud makes all in .venv, so say where the code is."""
    paths = filter(None, [str(ROOT), os.environ.get("PYTHONPATH")])
    environment = os.environ | {"PYTHONPATH": os.pathsep.join(paths)}
    return subprocess.call([PYTHON, *arguments], cwd=folder, env=environment)


def missing_libraries(platform: str) -> list[str]:
    """Qt's own error blames the same library whatever is missing, so ask the linker."""
    patterns = ("lib/libQt6Widgets.so.6", "lib/libQt6OpenGL.so.6", f"plugins/platforms/libq{platform}.so")
    files = [file for pattern in patterns for file in VENV.glob(f"lib/*/site-packages/PySide6/Qt/{pattern}")]
    report = subprocess.run(["ldd", *files], capture_output=True, text=True, env=os.environ | {"LC_ALL": "C"})
    return sorted(set(re.findall(r"(\S+) => not found", report.stdout)))


def debian_package(library: str) -> str:
    name, _, number = library.lower().partition(".so.")
    return DEBIAN.get(library, name + ("-" if name[-1].isdigit() else "") + number)


def install_line(libraries: list[str]) -> "list[str] | None":
    if shutil.which("apt-get"):
        return ["apt-get", "install", "-y", *sorted(set(map(debian_package, libraries)))]
    for manager in filter(shutil.which, ("dnf", "zypper")):
        return [manager, "install", "-y", *(f"{library}()(64bit)" for library in libraries)]
    if shutil.which("pacman"):
        names = [library.partition(".so")[0] for library in libraries]
        packages = {ARCH.get(name, "libxcb" if name.startswith("libxcb") else name) for name in names}
        return ["pacman", "-S", "--needed", "--noconfirm", *sorted(packages)]
    return None


def check_libraries(platform: str) -> None:
    if sys.platform == "linux" and shutil.which("ldd") and (libraries := missing_libraries(platform)):
        what = f"these system libraries: {', '.join(libraries)}"
        line = install_line(libraries)
        if line is None:
            sys.exit(f"Langchange needs {what}. Install them with your package manager.")
        install_from_system(what, line)


def main(arguments: list[str]) -> int:
    if sys.version_info < (3, 11):  # noqa: UP036 (this script is what tells the user)
        sys.exit("Langchange needs Python 3.11 or later.")
    if arguments[:1] == ["install"]:
        install(arguments[1:])
        return 0
    if arguments[:1] == ["test"]:
        install(["test"])
        check_libraries("offscreen")
        return run_python("-m", "pytest", *arguments[1:], folder=ROOT)
    install([])
    if os.environ.get("DISPLAY") or os.environ.get("WAYLAND_DISPLAY"):
        check_libraries("xcb")
    return run_python("-P", "-m", "langchange_gui", *arguments)


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
