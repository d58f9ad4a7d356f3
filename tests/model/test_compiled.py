"""Compiled code never outlives its source."""

import ast
import importlib
import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from model import arrays

KERNEL = """
from model.arrays import compiled
from model.helper import factor

@compiled
def scaled(x):
    return factor() * x
"""
HELPER = """
from model.arrays import inlined

@inlined
def factor():
    return {}
"""
CALL = "from model.kernel import scaled; print(scaled(10), len(scaled.stats.cache_hits))"


class Package:
    """A package of one kernel, which takes its factor from another file."""

    def __init__(self, home):
        self.home, self.folder = home, home / "model"
        self.folder.mkdir()
        shutil.copy(arrays.__file__, self.folder)
        self.write("__init__.py", "")
        self.write("kernel.py", KERNEL)
        self.write("helper.py", HELPER.format(2))

    def write(self, name, text):
        (self.folder / name).write_text(text)

    def call(self):
        """The kernel's answer in a new process, and whether it came from the cache."""
        environment = os.environ | {"NUMBA_CACHE_DIR": "", "XDG_CACHE_HOME": str(self.home / "cache")}
        command = [sys.executable, "-B", "-c", CALL]
        done = subprocess.run(command, cwd=self.home, env=environment, capture_output=True, text=True)
        assert done.returncode == 0, done.stderr
        answer, hits = map(int, done.stdout.split())
        return answer, bool(hits)

    def cached(self):
        return set(self.home.rglob("*.nb[ci]"))


on_linux = pytest.mark.skipif(sys.platform != "linux", reason="only there can the user's cache be moved")


@pytest.mark.parametrize("read_only", [False, pytest.param(True, marks=on_linux)])
def test_a_kernel_is_kept_until_a_file_that_it_calls_changes(tmp_path, read_only):
    package = Package(tmp_path)
    if read_only:
        package.write("__pycache__", "")  # which stops even root
    assert package.call() == (20, False)
    before = package.cached()
    package.write("unrelated.py", "")
    assert package.call() == (20, True)

    package.write("helper.py", HELPER.format(3))
    assert package.call() == (30, False)
    assert len(package.cached()) == len(before) > 0
    assert not package.cached() & before


@on_linux
def test_a_kernel_runs_where_nothing_can_be_written(tmp_path):
    package = Package(tmp_path)
    package.write("__pycache__", "")
    (tmp_path / "cache").write_text("")
    assert package.call() == (20, False)


def test_kernels_take_nothing_from_a_file_that_is_not_watched():
    """numba freezes a constant into the kernel, so the file that defines it must be a compiled source."""
    sources, borrowed = arrays.compiled_sources(), set()
    for source in sources.values():
        tree = ast.parse(source)
        used = {
            node.id
            for function in ast.walk(tree)
            if isinstance(function, ast.FunctionDef) and function.decorator_list and is_kernel(function)
            for statement in function.body
            for node in ast.walk(statement)
            if isinstance(node, ast.Name)
        }
        for line in ast.walk(tree):
            if isinstance(line, ast.ImportFrom) and line.module.partition(".")[0] == "model":
                for name in line.names:
                    if (name.asname or name.name) in used:
                        module = importlib.import_module(line.module)
                        imported = sys.modules.get(f"{line.module}.{name.name}", module)
                        borrowed.add(Path(imported.__file__))
    assert borrowed
    assert borrowed <= set(sources)


def is_kernel(function):
    return any(
        ast.unparse(decorator) in ("compiled", "inlined", "jitable") for decorator in function.decorator_list
    )
