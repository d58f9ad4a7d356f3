"""Choosing the child, and putting its life into a chart, a table and words."""

from dataclasses import dataclass, replace

import numpy as np

from langchange_gui.charts import Axis, Chart, Points
from langchange_gui.charts.marks import padded_axis, percent, rule
from langchange_gui.reports.life.counting import Counting
from langchange_gui.reports.life.holding import Holding
from langchange_gui.reports.life.telling import Telling
from langchange_gui.reports.life.weighing import Weighing
from langchange_gui.reports.listening import Listening, listening
from langchange_gui.reports.report import Report, Table
from langchange_gui.reports.words import counted, number_in_words, significant
from model import Study
from model.analyses.life import Ending, Life, any_child, child_who_ends_in
from model.analyses.life.bridge import chance_of_ending
from model.learners import Memoryless
from model.settings import Caution
from model.work import Work

_SHORT = 200  # sentences, of which even the uneventful are drawn
_ANY_CHILD = ("Show any child", ("view", "learner", "ends_in"), None)


@dataclass(frozen=True, eq=False, kw_only=True)
class LifeReport(Report):
    """A step is a row of the table, from 1."""

    telling: Telling

    @property
    def steps(self) -> int:
        return len(self.telling.life.moments)

    def step_near(self, age: float) -> int:
        return max(int(np.abs(self.telling.ages - age).argmin()), 1)

    def told(self, step: int) -> str:
        """What happens at a step."""
        space, moment = self.telling.space, self.telling.life.moments[step - 1]
        example = space.sentences[moment.sentence].example
        heard = f"“{space.texts[moment.sentence]}”" + (f" ({example})" if example else "")
        return f"Sentence {moment.number:,} is {heard}. {self.telling.response(step)}"

    def at(self, step: int) -> "LifeReport":
        """With a step marked on the chart."""
        assert self.chart is not None
        age, heights = self.telling.ages[step], self.telling.heights(step)
        now = Points(np.full(len(heights), age), heights, size=13, hollow=True, colour="accent")
        x = self.chart.x if age <= self.chart.x.high else _ages_axis(self.telling.ages[-1])
        marks = [replace(rule(age, self.chart.y), colour="accent"), *self.chart.marks, now]
        return replace(self, chart=replace(self.chart, x=x, marks=marks))


def life(study: Study) -> Work[Report]:
    """The whole life of the view's child."""
    view, space = study.view.learner, study.space
    given = yield from listening(study)
    end = None if view.ends_in is None else space.grammar(view.ends_in)
    cautions = study.cautions()
    if end is None:
        lived = any_child(given.study, given.groups, view.child - 1)
        rarity = _how_usual(given, lived)
    else:
        ending = yield from child_who_ends_in(given.study, given.groups, end, view.child - 1)
        rarity = _how_rare(given, ending, end)
        if ending.life is None:
            return Report(Table(()), None, rarity, [Caution(rarity, _ANY_CHILD), *cautions])
        lived = ending.life

    telling = _telling(given.study, lived, end)
    last = float(telling.ages[-1])
    drawn = last if last <= _SHORT else min(last, max(1.5 * telling.eventful_age, 40))
    words = [
        f"This child hears {given.narrowed(lived.group).words}{_span(given.study, lived)}",
        telling.course(),
    ]
    if drawn < last:
        words.append("It parses all the rest, so the plot stops early.")
    return LifeReport(
        telling.table(for_reading=False),
        Chart(_ages_axis(drawn), telling.y, telling.marks(), study.title),
        " ".join(filter(None, [*words, rarity])),
        cautions,
        aside=telling.table(for_reading=True),
        telling=telling,
    )


def _ages_axis(last: float) -> Axis:
    return padded_axis("Sentences heard", 0, max(last, 1), "whole")


def _telling(study: Study, lived: Life, end: int | None) -> Telling:
    if isinstance(study.learner, Memoryless):
        return Holding(study, lived, end)
    if tally := study.learner.tally(study.space, lived.states, lived.ages):
        return Counting(study, lived, end, tally)
    return Weighing(study, lived, end)


def _span(study: Study, lived: Life) -> str:
    """How long it is followed, as the end of a sentence."""
    examples, last = study.learner.examples, int(lived.ages[-1])
    if examples == last:
        words = f", for {counted(last, 'sentence')}."
    else:
        whole = "with no limit on sentences" if examples == "limit" else f"for {examples:,} sentences"
        words = f", {whole}, and is followed for the first {last:,}."
    if len(lived.moments) < last:
        words += f" The table has {len(lived.moments):,} of them, evenly spaced."
    return words


def _how_usual(given: Listening, lived: Life) -> str:
    """Where it is quick to say."""
    learner = given.study.learner
    if not isinstance(learner, Memoryless) or learner.examples != lived.ages[-1] or len(given.groups) > 1:
        return ""
    end = int(lived.states[-1, 0])
    chance = chance_of_ending(given.study, lived.group, end)
    return f"{_so_many(given, chance, end)}."


def _so_many(given: Listening, chance: float, end: int) -> str:
    name = given.study.space.label(end)
    verb, where = "end", f"in {name}"
    if given.study.learner.examples == "limit":
        verb, where = "hold", f"{name} in the long run"
    children = "such children" if len(given.groups) == 1 else "all that generation's children"
    if chance >= 0.01:
        return f"{percent(chance)} of {children} {verb} {where}"
    among = number_in_words(significant(1 / max(chance, 1e-300), 2))
    return f"About one in {among} of {children} {verb}s {where}"


def _how_rare(given: Listening, ending: Ending, end: int) -> str:
    learner, name = given.study.learner, given.study.space.label(end)
    if ending.searched is not None:
        ends = f"in {name}" if learner.holds_one_grammar else f"with most weight on {name}"
        children, found = f"Of {ending.searched:,} simulated children", round(ending.chance * ending.searched)
        if found:
            return f"{children}, {found:,} ended {ends}, and this is one."
        shown = "This is just one of them." if learner.holds_one_grammar else "This one is among the nearest."
        return f"{children}, none ended {ends}. {shown}"
    if not ending.chance:
        return f"No child who hears {given.words} ends in {name}, or too few for any number to tell."
    if ending.life is None:
        return f"{_so_many(given, ending.chance, end)}, but none holds it early enough to be shown."
    return f"{_so_many(given, ending.chance, end)}, and this is one."
