"""Spaces generated from phrase rules, flips and steps. The notation is in docs/rules.md.

`reading` checks the text, `derivation` makes each tree once with the set of grammars that allow it,
`word_order` applies the flips, and `generation` gathers the sentences.
"""

from model.space.rules.beginnings import gibson_wexler, outline
from model.space.rules.explanation import MOST_DERIVATIONS, Stage, Tree, explain
from model.space.rules.generation import generate
from model.space.rules.reading import read
from model.space.rules.statements import Rules

__all__ = [
    "MOST_DERIVATIONS",
    "Rules",
    "Stage",
    "Tree",
    "explain",
    "generate",
    "gibson_wexler",
    "outline",
    "read",
]
