"""Weights as bars: what those of sentences and of tags have in common, and the tags' own list."""

from collections.abc import Callable, Sequence
from dataclasses import replace

import numpy as np
from PySide6.QtCore import QPoint
from PySide6.QtWidgets import QWidget

from langchange_gui.state.workspace import Workspace
from langchange_gui.widgets import numbers
from langchange_gui.widgets.bar_cells import Bars
from langchange_gui.widgets.bars import BarList
from langchange_gui.widgets.basics import Problem, column, label
from langchange_gui.widgets.setting_menu import offer_menu
from model import Study, StudyError, with_setting
from model.settings import WEIGHT
from model.space import formulas
from model.study import edits
from model.study.edits.rates import without_untouched
from model.study.rates import used_rates


def _value(formula: str, study: Study) -> float:
    try:
        return formulas.value(formula, study.rates)
    except StudyError:  # the run's error says why
        return np.nan


class Weights(QWidget):
    def __init__(self, workspace: Workspace, bars: BarList) -> None:
        super().__init__()
        self.workspace, self.list, self.problem = workspace, bars, Problem()
        self.reason = label(wrap=True, muted=True)
        bars.moved.connect(self._move)
        bars.typed.connect(self._type)
        bars.grabbed.connect(workspace.document.begin_drag)
        bars.dropped.connect(self._drop)
        bars.menu_wanted.connect(self._offer_menu)
        self._reasons: dict[tuple[str, ...], str | None] = {}  # by a weight's keys, why it is dimmed
        self._reasons_hold_for: object = None
        workspace.varied_changed.connect(self._ask_again)

    def weighted(self, study: Study, row: int, weight: formulas.Weight) -> Study:
        raise NotImplementedError

    def refresh(self) -> None:
        raise NotImplementedError

    def keys(self, name: str) -> tuple[str, ...]:
        """Those of the weight in the row with this name."""
        raise NotImplementedError

    def _ask_again(self) -> None:
        self._reasons.clear()
        if self.isVisible():
            self.refresh()

    def show_bars(self, bars: Bars) -> None:
        """With the weights that can do nothing dimmed. Only rows in sight are ever asked about."""
        study = self.workspace.study
        # Only what is said can override a weight, so another panel's slider leaves the reasons standing.
        bearing = (study.space, study.input, study.rates, study.events, study.history.free)
        if bearing != self._reasons_hold_for:
            self._reasons_hold_for = bearing
            self._reasons.clear()

        def reason(row: int) -> str | None:
            keys = self.keys(bars.labels[row])
            if keys not in self._reasons:
                self._reasons[keys] = self.workspace.overridden(keys)
            return self._reasons[keys]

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

    def _offer_menu(self, row: int, at: QPoint) -> None:
        offer_menu(
            self, self.workspace, self.keys(self.list.bars.labels[row]), at, lambda: self._move(row, 1)
        )

    def _drop(self) -> None:
        self.workspace.document.end_drag()
        self.refresh()


class TagWeights(Weights):
    def __init__(self, workspace: Workspace) -> None:
        super().__init__(workspace, BarList("Weights of tags", ("Tag", "Multiplies its sentences by"), 4))
        self._shown: object = None
        self.setLayout(column(self.list, self.reason, self.problem))

    def keys(self, name: str) -> tuple[str, ...]:
        return ("input", "tags", name)

    def weighted(self, study: Study, row: int, weight: formulas.Weight) -> Study:
        return with_setting(study, self.keys(study.space.tags[row]), None if weight == 1 else weight)

    def refresh(self) -> None:
        study = self.workspace.study
        weights = [study.input.tags.get(tag, 1.0) for tag in study.space.tags]
        showing = (study.space.tags, weights, study.rates, self.list.dragging)
        is_same, self._shown = showing == self._shown, showing
        self.show_bars(self.list.bars if is_same else self.bars_of(study.space.tags, weights))
        self.setVisible(bool(study.space.tags))
