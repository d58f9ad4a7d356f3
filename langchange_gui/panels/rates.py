"""The study's named rates, each with a slider."""

from collections.abc import Callable
from dataclasses import replace
from itertools import count

from PySide6.QtCore import QPoint
from PySide6.QtGui import QContextMenuEvent

from langchange_gui.panels.panel import Panel
from langchange_gui.panels.rows import NamedRow, match_rows
from langchange_gui.reports.summaries import rates_summary
from langchange_gui.state.workspace import Workspace
from langchange_gui.widgets import numbers
from langchange_gui.widgets.basics import Problem, column, label, row, small_button, tip
from langchange_gui.widgets.forms import change_label
from langchange_gui.widgets.setting_menu import SWEEP_HINT, menu_button, offer_menu, sweep
from model import Study, StudyError, with_setting
from model.study import edits, restoring
from model.study.numeric import required_range
from model.study.paths import describe
from model.study.phases import overridden
from model.study.rates import RATE

_ABOUT = "A rate is a named number for weights to use, as in 2 * drop or 1 - drop."


class RateRow(NamedRow):
    def __init__(self, workspace: Workspace) -> None:
        super().__init__()
        self._workspace = workspace
        self.title, self.box = numbers.EntryBox("Name of the rate"), numbers.NumberBox("Rate", 6)
        self.title.setToolTip(tip("Type over it to rename the rate, in every formula too."))
        self.slider = numbers.Slider("Rate", RATE)
        self.sweep = small_button("Sweep this", self._sweep, SWEEP_HINT)
        self.more = menu_button("the rate", self._offer_menu)
        self.slider.menu_wanted.connect(self._offer_menu)
        self.remove = small_button("✕", self._remove, "Remove the rate. Formulas keep its present value.")
        self.reason, self.problem = label(wrap=True, muted=True), Problem()
        self.title.entered.connect(self._rename)
        self.box.entered.connect(self._enter)
        self.slider.moved.connect(self._move)
        self.slider.grabbed.connect(workspace.document.begin_drag)
        self.slider.dropped.connect(workspace.document.end_drag)
        lines = row(self.title, self.box, self.remove), row(self.slider, self.sweep, self.more)
        self.setLayout(column(*lines, self.reason, self.problem, spacing=2))

    @property
    def keys(self) -> tuple[str, str]:
        return "rates", self.name

    def show_rate(self, name: str) -> None:
        study = self._workspace.study
        value = study.rates[name]
        self.name = name
        self.title.show_text(name)
        self.box.show_text(numbers.spell(value, RATE))
        if not self.slider.isSliderDown():  # its ends hold still during a drag
            limits = required_range(describe(study, self.keys))
            low, high = limits.usual_ends
            self.slider.limits = replace(limits, usual=(min(low, value), max(high, value)))
        self.slider.show_number(value)
        reason = self._workspace.overridden(self.keys)
        for widget in (self.slider, self.box):
            widget.setAccessibleName(f"Rate “{name}”")
            widget.setEnabled(reason is None)
        self.sweep.setEnabled(overridden(study, self.keys) is None)
        self.reason.setText(reason or "")
        self.reason.setVisible(reason is not None)
        if not (self.title.is_refused or self.box.is_refused):
            self.problem.report(None)

    def _edit(self, step: str, change: Callable[[Study], Study]) -> bool:
        try:
            self.problem.report(None)
            return self._workspace.document.edit(step, change)
        except StudyError as error:
            self.problem.report(error.cause)
            return False

    def _move(self, value: float) -> None:
        self._edit(change_label(self.name), lambda study: with_setting(study, self.keys, value))

    def _enter(self, text: str) -> None:
        def entered(study: Study) -> Study:
            limits = required_range(describe(study, self.keys))
            if text.strip().endswith("%"):
                limits = replace(limits, scale="percent")
            return with_setting(study, self.keys, numbers.parse(text, limits))

        self._edit(change_label(self.name), entered)

    def _rename(self, new: str) -> None:
        names = {self.name: new}
        self._edit("Rename a rate", lambda study: edits.rename_rates(study, names))

    def _remove(self) -> None:
        self._workspace.document.finish_typing()
        gone = {self.name: None}
        self._edit("Remove a rate", lambda study: edits.rename_rates(study, gone))

    def _sweep(self) -> None:
        sweep(self, self._workspace, self.keys)

    def _offer_menu(self, at: QPoint) -> None:
        offer_menu(self, self._workspace, self.keys, at)

    def contextMenuEvent(self, event: QContextMenuEvent) -> None:
        self._offer_menu(event.globalPos())


class RatesPanel(Panel):
    def __init__(self, workspace: Workspace) -> None:
        super().__init__(workspace, "Rates", rates_summary, restoring.RATES)
        self.rows: list[RateRow] = []
        self._list = column(spacing=8)
        self.add = small_button("Add a rate", self._add, _ABOUT)
        self.arrange(self._list, beside=self.add)
        self.fold.heading.setToolTip(tip(_ABOUT))

    def refresh(self) -> None:
        names = list(self.workspace.study.rates)
        match_rows(self.rows, names, self._list, lambda: RateRow(self.workspace))
        for each, name in zip(self.rows, names, strict=False):
            each.show_rate(name)

    def _add(self) -> None:
        self.workspace.document.finish_typing()
        self.fold.heading.setChecked(True)
        rates = self.workspace.study.rates
        name = next(name for k in count(1) if (name := f"rate{k}") not in rates)
        self.workspace.document.edit("Add a rate", lambda study: edits.add_rate(study, name))
        title = self.rows[len(rates)].title
        title.setFocus()
        title.selectAll()
