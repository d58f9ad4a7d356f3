"""The life of a child who gives every grammar a weight."""

from dataclasses import replace
from typing import NamedTuple

import numpy as np

from langchange_gui.charts import Line, Mark, Points
from langchange_gui.charts.marks import percent, shares_axis
from langchange_gui.charts.palette import grammar_colours, other_colour
from langchange_gui.reports.life.telling import Telling, leading
from langchange_gui.reports.report import Table
from langchange_gui.reports.words import mix_in_words, value_label, yes_or_no
from model import Study, observables
from model.analyses.life import Life
from model.analyses.life.living import parses
from model.arrays import Floats

_TELLING_WEIGHT = 0.2  # which the leading grammars must have together, or parameters are shown instead
_MARKED = 300  # sentences up to which each failure has a mark


class _Curve(NamedTuple):
    label: str
    heading: str
    colour: str
    weights: Floats
    grammar: int | None = None


class Weighing(Telling):
    turn = "failure"

    def __init__(self, study: Study, life: Life, end: int | None) -> None:
        super().__init__(study, life, end)
        self.weights = study.learner.weights(self.space, life.states)
        self.tried = [moment.tried or 0 for moment in life.moments]
        pairs = zip(self.tried, life.moments, strict=True)
        self.parsed = [parses(self.space, tried, moment.sentence) for tried, moment in pairs]
        self.turns = [step for step, parsed in enumerate(self.parsed, 1) if not parsed]
        grammars = leading(self.weights[-1] + self.weights.max(axis=0), end)
        if self.weights[-1, grammars].sum() >= _TELLING_WEIGHT:
            self.curves, self.y = self._of_grammars(grammars), shares_axis("Weight on the grammar")
        else:
            self.curves, self.y = self._of_values(), shares_axis("Weight on the value")
        highest = max(float(curve.weights.max()) for curve in self.curves)
        if highest < 0.5:
            self.y = replace(self.y, low=-0.02 * highest, high=1.15 * highest)

    def _of_grammars(self, grammars: list[int]) -> list[_Curve]:
        space, colours = self.space, grammar_colours(self.space, grammars)
        return [_Curve(space.label(g), space.heading(g), colours[g], self.weights[:, g], g) for g in grammars]

    def _of_values(self) -> list[_Curve]:
        """Those that move most."""
        space, values = self.space, observables.shown_values(self.space)
        shares = observables.parameter_shares(space, self.weights)
        curves: list[_Curve] = []
        for k in leading(np.ptp(shares, axis=0)):
            label, heading = value_label(space, *values[k]), observables.value_heading(space, *values[k])
            curves.append(_Curve(label, heading, other_colour(len(curves)), shares[:, k]))
        return curves

    def heights(self, step: int) -> Floats:
        return np.array([curve.weights[step] for curve in self.curves])

    def marks(self) -> list[Mark]:
        marks: list[Mark] = [
            Line(self.ages, each.weights, colour=each.colour, label=each.label, grammar=each.grammar)
            for each in self.curves
        ]
        shown = {curve.grammar for curve in self.curves}
        steps = [step for step in self.turns if self.tried[step - 1] in shown]
        if steps and self.ages[-1] <= _MARKED:
            heights = np.array([self.weights[step, self.tried[step - 1]] for step in steps])
            marks.append(Points(self.ages[steps], heights, "cross", 7, label="tried, and could not parse"))
        return marks

    def table(self, for_reading: bool) -> Table:
        space, moments = self.space, self.life.moments
        names = space.labels if for_reading else space.headings
        story = (
            self.life.ages[1:],
            [space.texts[moment.sentence] for moment in moments],
            [names[g] for g in self.tried],
            [yes_or_no(parsed) for parsed in self.parsed],
        )
        if for_reading:
            after = [percent(self.weights[step, g]) for step, g in enumerate(self.tried, 1)]
            return Table(["#", "hears", "tries", "parses", "its weight then"], *story, after)
        columns = ["sentence number", "hears", "tries", "parses", *(each.heading for each in self.curves)]
        return Table(columns, *story, *(each.weights[1:] for each in self.curves), shares=columns[4:])

    def response(self, step: int) -> str:
        tried = self.tried[step - 1]
        words = f"It draws {self.space.label(tried)}, which "
        words += "parses that" if self.parsed[step - 1] else "cannot parse that"
        before, after = self.weights[step - 1 : step + 1, tried]
        if self.ages[step] - self.ages[step - 1] > 1 or percent(before) == percent(after):
            return f"{words}, and then has {percent(after)} of the weight."
        moves = "rises" if after > before else "falls"
        return f"{words}, so its weight {moves} from {percent(before)} to {percent(after)}."

    def course(self) -> str:
        if self.curves[0].grammar is None:
            most = percent(self.weights[-1].max())
            return (
                f"No grammar then has over {most} of its weight, so the plot has the values that move most."
            )
        return f"Its weights are then {mix_in_words(self.space, self.weights[-1])}."
