"""From a study to a full table and a chart. Views, commands and exports all show the same reports.

To keep the launch quick, a module here loads when it is first named, as in `reports.chain.graph`.
"""

from importlib import import_module
from importlib.util import find_spec
from types import ModuleType
from typing import TYPE_CHECKING

from langchange_gui.reports.report import Link, Report, Table

__all__ = ["Link", "Report", "Table"]

if not TYPE_CHECKING:  # so that a misspelt module is still an error to mypy

    def __getattr__(name: str) -> ModuleType:
        if find_spec(f"{__name__}.{name}") is None:
            raise AttributeError(name)
        return import_module(f"{__name__}.{name}")
