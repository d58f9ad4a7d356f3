"""The weights of sentences and tags as bars, beside what children hear."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import cache

import numpy as np
from PySide6.QtWidgets import QWidget

from langchange_gui.charts.palette import grammar_colours
from langchange_gui.reports.words import titles
from langchange_gui.state.jobs import Job
from langchange_gui.state.workspace import Workspace
from langchange_gui.widgets import numbers
from langchange_gui.widgets.bar_cells import Bars
from langchange_gui.widgets.bars import BarList
from langchange_gui.widgets.basics import Picker, Problem, column, label, row, small_button
from model import Run, Study, StudyError, observables, with_setting
from model.arrays import Floats, Ints
from model.settings import WEIGHT, Range
from model.space import Space, formulas
from model.study import edits
from model.study.edits.rates import without_untouched
from model.study.paths import title_of
from model.study.rates import used_rates

_LISTED = 50  # formulas that are named before they are reset


def _value(formula: str, study: Study) -> float:
    try:
        return formulas.value(formula, study.rates)
    except StudyError:  # the run's error says why
        return np.nan


class _Weights(QWidget):
    def __init__(self, workspace: Workspace, bars: BarList) -> None:
        super().__init__()
        self.workspace, self.list, self.problem = workspace, bars, Problem()
        self.reason = label(wrap=True, muted=True)
        bars.moved.connect(self._move)
        bars.typed.connect(self._type)
        bars.grabbed.connect(workspace.document.begin_drag)
        bars.dropped.connect(self._drop)

    def weighted(self, study: Study, row: int, weight: formulas.Weight) -> Study:
        raise NotImplementedError

    def refresh(self) -> None:
        raise NotImplementedError

    def keys(self, name: str) -> tuple[str, ...]:
        """Those of the weight in the row with this name."""
        raise NotImplementedError

    def show_bars(self, bars: Bars) -> None:
        """With the weights that can do nothing dimmed. Only rows in sight are ever asked about."""
        reason = cache(lambda row: self.workspace.overridden(self.keys(bars.labels[row])))
        self.list.show_bars(replace(bars, overridden=reason))
        reasons = dict.fromkeys(filter(None, map(reason, range(min(len(bars.labels), 12)))))
        self.reason.setText(" ".join(f"Dimmed: {each[0].lower()}{each[1:]}" for each in reasons))
        self.reason.setVisible(bool(reasons))

    def bars_of(self, labels: Sequence[str], weights: Sequence[formulas.Weight]) -> Bars:
        """With formulas at their present values. A full bar's weight holds still during a drag."""
        written = {row: weight for row, weight in enumerate(weights) if isinstance(weight, str)}
        values = np.array([0.0 if isinstance(weight, str) else weight for weight in weights])
        top = self.list.bars.top if self.list.dragging else max(4.0, 1.25 * float(values.max(initial=0)))
        worked_out = {each: _value(each, self.workspace.study) for each in set(written.values())}
        values[list(written)] = [worked_out[each] for each in written.values()]
        return Bars(labels, values, top, formula=lambda row: written.get(row, ""))

    def _change(self, row: int, given: Callable[[], formulas.Weight]) -> None:
        name = self.list.bars.labels[row]
        try:
            weight = given()

            def changed(before: Study) -> Study:
                study = edits.with_rates_of(before, weight)
                formulas.value(weight, study.rates)  # refused here if it is below zero
                study = self.weighted(study, row, weight)
                if self.list.bars.formula(
                    row
                ):  # a rate that only a slip in the old formula made goes with it
                    study = without_untouched(study, used_rates(before) - used_rates(study))
                return study

            self.workspace.document.edit("Change a weight", changed)
            self.problem.report(None)
        except StudyError as error:
            self.problem.report(f"{name}: {error.cause}")

    def _move(self, row: int, weight: float) -> None:
        self._change(row, lambda: weight)

    def _type(self, row: int, text: str) -> None:
        self._change(row, lambda: numbers.parse(text, WEIGHT))

    def _drop(self) -> None:
        self.workspace.document.end_drag()
        self.refresh()


class TagWeights(_Weights):
    def __init__(self, workspace: Workspace) -> None:
        super().__init__(workspace, BarList("Weights of tags", ("Tag", "Multiplies its sentences by"), 4))
        self.setLayout(column(self.list, self.reason, self.problem))

    def keys(self, name: str) -> tuple[str, ...]:
        return ("input", "tags", name)

    def weighted(self, study: Study, row: int, weight: formulas.Weight) -> Study:
        return with_setting(study, self.keys(study.space.tags[row]), None if weight == 1 else weight)

    def refresh(self) -> None:
        study = self.workspace.study
        weights = [study.input.tags.get(tag, 1.0) for tag in study.space.tags]
        self.show_bars(self.bars_of(study.space.tags, weights))
        self.setVisible(bool(study.space.tags))


def _heard(run: Run, generation: int) -> tuple[tuple[str, ...], Floats]:
    frequencies = observables.sentences_during(run, slice(generation, generation + 1), heard=True)
    return run.study.space.texts, frequencies[0]


def _language(space: Space, grammar: int) -> tuple[Space, int, Ints]:
    return space, grammar, space.languages.of(grammar)


class SentenceWeights(_Weights):
    def __init__(self, workspace: Workspace) -> None:
        headings = ("Sentence", "Own weight", "Child hears")
        super().__init__(workspace, BarList("Weights of sentences", headings, 6))
        self.speakers = Picker("Whose weights", characters=8)
        self.speakers.picked.connect(self._choose)
        self.generation = numbers.Slider("Generation whose speech the child hears", Range(0, 1, whole=True))
        self.generation.moved.connect(self._listen)
        self._generation_label = label()
        self._generation_label.setMinimumWidth(
            self.fontMetrics().horizontalAdvance("Heard in generation 000")
        )
        self._even = small_button("Reset", self._reset, "Give each of these sentences a weight of 1")
        self._chosen: str | None = None  # a grammar's key; None is all speakers
        self._named: object = None
        self._options: Sequence[str] = ()
        self._generation = 0
        self._rows: Ints = np.zeros(0, int)
        self._shown: object = None
        self._heard, self._language = Job(workspace.runner, self), Job(workspace.runner, self)
        for job in (workspace.run, self._heard, self._language):
            job.changed.connect(self._follow)
        workspace.document.opened.connect(self._choose_leading)
        heading = row(label("Speakers of"), self.speakers, self._even)
        heading.setStretch(1, 1)
        self.setLayout(
            column(
                heading, self.list, self.reason, self.problem, row(self._generation_label, self.generation)
            )
        )
        self._choose_leading()

    def _follow(self) -> None:
        is_opening = self.workspace.run.state == "idle"  # and whose weights to show is not yet chosen
        if self.isVisible() and not is_opening:  # or else its panel refreshes it in time
            self.refresh()

    def _choose_leading(self) -> None:
        """Unless that would hide the only weights that the study has."""
        study = self.workspace.study
        start = study.population.start
        self._chosen, self._generation = max(start, key=start.__getitem__) if start else None, 0
        if not study.input.weights and any(each.weight != 1 for each in study.space.sentences):
            self._chosen = None

    def _choose(self, position: int) -> None:
        self._chosen = self.workspace.study.space.key(position - 1) if position else None
        self.refresh()

    def _listen(self, generation: float) -> None:
        self._generation = int(generation)
        self.refresh()

    def weighted(self, study: Study, row: int, weight: formulas.Weight) -> Study:
        s = int(self._rows[row])
        if self._chosen is None:
            return edits.change_sentences(study, {s: study.space.sentences[s]._replace(weight=weight)})
        return with_setting(study, self.keys(study.space.texts[s]), None if weight == 1 else weight)

    def keys(self, name: str) -> tuple[str, ...]:
        if self._chosen is None:
            return ("space", "sentences", name, "weight")
        return ("input", "weights", self._chosen, name)

    def _reset(self) -> None:
        def even(study: Study) -> Study:
            if self._chosen is not None:
                return with_setting(study, ("input", "weights", self._chosen), None)
            sentences = enumerate(study.space.sentences)
            return edits.change_sentences(
                study, {s: old._replace(weight=1.0) for s, old in sentences if old.weight != 1}
            )

        study, bars = self.workspace.study, self.list.bars
        written = [text for row, text in enumerate(bars.labels) if bars.formula(row)]
        replaced = [title_of(study, self.keys(text)) for text in written[:_LISTED]]
        self.workspace.document.edit("Reset the weights", even, replaced=replaced)

    def refresh(self) -> None:
        study, job = self.workspace.study, self.workspace.run
        space, last = study.space, study.population.generations
        if self._chosen and (not space.is_grammar(self._chosen)):
            self._chosen = None
        grammar = -1 if self._chosen is None else space.grammar(self._chosen)
        if self._named != (named := (space.grammars, space.names, space.glosses)):
            self._named, self._options = named, ["any grammar", *titles(space)]
        self.speakers.offer(self._options, grammar + 1)
        if grammar >= 0:
            self._language.request((space, grammar), lambda: _language(space, grammar))
        run, generation = job.result, min(self._generation, last)
        audible = job.current and generation < len(run.shares)
        if audible:
            self._heard.request((run.study, generation), lambda: _heard(run, generation))
        self.generation.limits = Range(0, last, whole=True)
        self.generation.show_number(generation)
        self._generation_label.setText(f"Heard in generation {generation:,}")

        ready = grammar < 0 or (self._language.current and self._language.result[:2] == (space, grammar))
        showing = (space, study.input.weights, study.rates, grammar, self.list.dragging)
        if ready and showing != self._shown:
            self._shown = showing
            self._show_weights(study, grammar)
        self.list.setEnabled(ready or self.list.bars.labels == () or self._rows_fit(space))
        texts, frequencies = self._heard.result or ((), None)
        known = (audible or job.state == "running") and texts == space.texts and self._rows_fit(space)
        outcome = frequencies[self._rows] if known and frequencies is not None else None
        bars = replace(self.list.bars, outcome=outcome)
        if self._rows_fit(space):
            self.show_bars(bars)
        else:  # the rows of an earlier space, of which this study knows nothing
            self.list.show_bars(replace(bars, overridden=lambda row: None))

    def _rows_fit(self, space: Space) -> bool:
        """Whether the rows on show still stand for the same sentences."""
        return isinstance(self._shown, tuple) and self._shown[0].texts == space.texts

    def _show_weights(self, study: Study, grammar: int) -> None:
        space = study.space
        if grammar < 0:
            self._rows, labels = np.arange(len(space.texts)), space.texts
            weights = [sentence.weight for sentence in space.sentences]
        else:
            self._rows, own = self._language.result[2], study.input.weights.get(space.key(grammar), {})
            labels = tuple(space.texts[s] for s in self._rows.tolist())
            weights = [own.get(text, 1.0) for text in labels]
        colour = "accent" if grammar < 0 else grammar_colours(space, [grammar])[grammar]
        self.list.show_bars(replace(self.bars_of(labels, weights), colour=lambda _: colour))
        self._even.setEnabled(any(weight != 1 for weight in weights))
