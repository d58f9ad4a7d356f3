"""From a study to a full table and a chart. Views, commands and exports all show the same reports.

To keep the launch quick, a module here loads when it is first named, as in `reports.chain.graph`.
"""

from importlib import import_module
from types import ModuleType
from typing import TYPE_CHECKING

from langchange_gui.reports.report import Link, Report, Table

if TYPE_CHECKING:
    from langchange_gui.reports import (
        advantages,
        basins,
        chain,
        children,
        drift,
        effects,
        ends,
        equilibria,
        fits,
        generation,
        goal,
        history,
        learnability,
        learning_curves,
        life,
        mislearning,
        other_theories,
        parameter_moves,
        portrait,
        replication,
        scenarios,
        society,
        space,
        story,
        sweeps,
        trajectory,
        two_grammars,
    )

__all__ = [
    "Link",
    "Report",
    "Table",
    "advantages",
    "basins",
    "chain",
    "children",
    "drift",
    "effects",
    "ends",
    "equilibria",
    "fits",
    "generation",
    "goal",
    "history",
    "learnability",
    "learning_curves",
    "life",
    "mislearning",
    "other_theories",
    "parameter_moves",
    "portrait",
    "replication",
    "scenarios",
    "society",
    "space",
    "story",
    "sweeps",
    "trajectory",
    "two_grammars",
]

if not TYPE_CHECKING:  # so that a misspelt module is still an error to mypy

    def __getattr__(name: str) -> ModuleType:
        if name not in __all__:
            raise AttributeError(name)
        return import_module(f"{__name__}.{name}")
