"""The life of a child who only counts, and chooses a grammar at the end."""

import numpy as np

from langchange_gui.charts import Axis, Line, Mark
from langchange_gui.charts.palette import grammar_colours
from langchange_gui.reports.life.telling import Telling, leading
from langchange_gui.reports.report import Table
from langchange_gui.reports.words import counted
from model import Study
from model.analyses.life import Life
from model.analyses.life.living import parses
from model.arrays import Floats
from model.errors import first_few
from model.learners.contract import Tally

_NAMED = 3  # grammars in a tie


class Counting(Telling):
    def __init__(self, study: Study, life: Life, end: int | None, tally: Tally) -> None:
        super().__init__(study, life, end)
        self.tally, self.chosen = tally, study.learner.weights(self.space, life.states) > 0
        self.turns = (np.flatnonzero((self.chosen[1:] != self.chosen[:-1]).any(axis=1)) + 1).tolist()
        self.columns = leading(-tally.counts[-1], end if len(tally.grammars) == self.space.size else None)
        self.grammars: list[int] = tally.grammars[self.columns].tolist()
        highest = max(float(self.heights(len(self.ages) - 1).max()), 1)
        if tally.needed is not None:
            highest = max(highest, float(tally.needed[-1]))
        self.y = Axis(tally.title, -0.03 * highest, 1.08 * highest, "whole")

    def heights(self, step: int) -> Floats:
        return np.asarray(self.tally.counts[step, self.columns])

    def marks(self) -> list[Mark]:
        colours, x = grammar_colours(self.space, self.grammars), self.ages.repeat(2)[1:]
        marks: list[Mark] = []
        for g, counts in zip(self.grammars, self.tally.counts[:, self.columns].T, strict=True):
            label = self.space.label(g)
            marks.append(Line(x, counts.repeat(2)[:-1], colour=colours[g], label=label, grammar=g))
        if self.tally.needed is not None:
            marks.append(Line(self.ages, self.tally.needed, 1.5, "dashed", colour="muted", label="needed"))
        return marks

    def _choice(self, step: int, for_reading: bool = True) -> str:
        names = self.space.labels if for_reading else self.space.headings
        chosen = np.flatnonzero(self.chosen[step]).tolist()
        if len(chosen) > _NAMED:
            return f"any of {len(chosen):,} grammars"
        return " or ".join(names[g] for g in chosen)

    def _parsers(self, step: int, for_reading: bool = True) -> str:
        """Of the grammars on show, or of both where there are just two."""
        names = self.space.labels if for_reading else self.space.headings
        among = range(2) if self.space.size == 2 else self.grammars
        sentence = self.life.moments[step - 1].sentence
        able = [names[g] for g in among if parses(self.space, g, sentence)]
        if len(able) in (0, len(among)) and len(among) > 1:
            if self.space.size == 2:
                return "both" if able else "neither"
            return "all those shown" if able else "none of those shown"
        return first_few(able, len(able))

    def table(self, for_reading: bool) -> Table:
        steps = range(1, len(self.ages))
        columns = ["#" if for_reading else "sentence number", "hears", "parsed by", "would then choose"]
        story = (
            self.life.ages[1:],
            [self.space.texts[moment.sentence] for moment in self.life.moments],
            [self._parsers(step, for_reading) for step in steps],
            [self._choice(step, for_reading) for step in steps],
        )
        if for_reading:
            return Table(columns, *story)
        columns += [self.space.heading(g) for g in self.grammars]
        return Table(columns, *story, self.tally.counts[1:, self.columns])

    def response(self, step: int) -> str:
        parsers, choice = self._parsers(step), self._choice(step)
        return f"That is parsed by {parsers}. If the child had to choose now, it would take {choice}."

    def course(self) -> str:
        last = len(self.ages) - 1
        if self.chosen[last].sum() > 1:
            tie = f"It ends in a tie, and takes {self._choice(last)} at random"
            is_settled = self.end is not None and self.chosen[last, self.end]
            return f"{tie}: here {self.space.label(self.end or 0)}." if is_settled else f"{tie}."
        if self.tally.needed is None:
            return f"It takes {self._choice(last)}, which fails on the fewest."
        cues = counted(round(float(self.tally.counts[last, 0])), "cue")
        needed = int(np.ceil(self.tally.needed[last] - 1e-9))
        return f"It hears {cues}, where {needed:,} would do, and so takes {self._choice(last)}."
