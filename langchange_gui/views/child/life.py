"""One child's life, to be stepped through."""

from functools import partial

from PySide6.QtCore import QModelIndex, Qt
from PySide6.QtWidgets import QAbstractItemView

from langchange_gui.catalogue import ViewRecord
from langchange_gui.reports import Report
from langchange_gui.reports.life import LifeReport
from langchange_gui.state.workspace import Workspace
from langchange_gui.views.child.options import choose
from langchange_gui.views.child.view import ChildView
from langchange_gui.widgets.basics import button, column, holding, label, row, small_button
from langchange_gui.widgets.speakers import SpeakersPicker
from model.learners import Memoryless
from model.study.view.child import LAST_CHILD


class LifeView(ChildView):
    detail_rows = 4

    def __init__(self, workspace: Workspace, record: ViewRecord) -> None:
        super().__init__(workspace, record)
        self._chosen_step: int | None = None
        self._child: object = None  # whose life the step is in
        self._is_selecting = False
        self.ending = SpeakersPicker("and ends in", "any grammar", parameters=False)
        self.ending.chosen.connect(partial(choose, workspace, "ends_in"))
        self.another = button("Another child", partial(self._change_child, 1))
        self.former = button("The child before", partial(self._change_child, -1))
        self.cutoff = self.option("cutoff")
        self.back = small_button("◀", partial(self._advance, -1), "The sentence before.")
        self.onward = small_button("▶", partial(self._advance, 1), "The next sentence.")
        self.skip = small_button("Next change", self._skip)
        for each in (self.back, self.onward):
            each.setAutoRepeat(True)
        self.told = label(wrap=True)
        self.told.setTextInteractionFlags(Qt.TextInteractionFlag.TextSelectableByMouse)
        self.told.setMinimumHeight(2 * self.fontMetrics().lineSpacing())  # so that the plot does not jump
        stepping = holding(row(self.back, self.onward, self.skip, None, self.former, self.another))
        self.arrange([self.ending, self.cutoff], above=column(stepping, self.told))
        self.aside_sheet.horizontalHeader().setStretchLastSection(True)
        self.aside_sheet.setSelectionBehavior(QAbstractItemView.SelectionBehavior.SelectRows)
        self.aside_sheet.selectionModel().currentRowChanged.connect(self._choose_row)
        self.plot.clicked.connect(self._choose_age)
        self.job.changed.connect(self._show_step)
        workspace.document.opened.connect(self._begin_again)

    @property
    def life(self) -> LifeReport | None:
        """The one on show, if it has any sentences."""
        report = self.job.result
        return report if isinstance(report, LifeReport) and report.steps else None

    @property
    def step(self) -> int:
        """That on show: until one is chosen, the first at which something happens."""
        if self.life is None:
            return 0
        return min(self._chosen_step or next(iter(self.life.telling.turns), 1), self.life.steps)

    def update_options(self) -> None:
        super().update_options()
        study = self.workspace.study
        view, learner = study.view.learner, study.learner
        if self._child != (child := (view.child, view.ends_in)):
            self._child, self._chosen_step = child, None
        self.ending.show_choice(study.space, view.ends_in)
        self.former.setVisible(view.child > 1)
        self.cutoff.setVisible(learner.examples == "limit" and not isinstance(learner, Memoryless))

    def additions(self) -> object:
        return self.step

    def finished(self, report: Report) -> Report:
        return self.life.at(self.step) if self.life else report

    def show_report(self, report: Report) -> None:
        self._show_step()

    def _show_step(self) -> None:
        life, step = self.life, self.step
        self.told.setText(life.told(step) if life else "")
        self.back.setEnabled(step > 1)
        self.onward.setEnabled(life is not None and step < life.steps)
        self.skip.setEnabled(life is not None and any(turn > step for turn in life.telling.turns))
        if life is None:
            return
        self.skip.setText(f"Next {life.telling.turn}")
        if self.aside_sheet.currentIndex().row() != step - 1 and step <= self.aside.rowCount():
            self._is_selecting = True
            self.aside_sheet.selectRow(step - 1)
            self.aside_sheet.scrollTo(
                self.aside.index(step - 1, 0), QAbstractItemView.ScrollHint.PositionAtCenter
            )
            self._is_selecting = False

    def _go_to(self, step: int) -> None:
        if self.life:
            self._chosen_step = min(max(step, 1), self.life.steps)
            self._show()

    def _advance(self, by: int) -> None:
        self._go_to(self.step + by)

    def _skip(self) -> None:
        if self.life:
            self._go_to(next((turn for turn in self.life.telling.turns if turn > self.step), self.step))

    def _choose_row(self, index: QModelIndex) -> None:
        if index.isValid() and not self._is_selecting:
            self._go_to(index.row() + 1)

    def _choose_age(self, age: float) -> None:
        if self.life:
            self._go_to(self.life.step_near(age))

    def _change_child(self, by: int) -> None:
        choose(self.workspace, "child", (self.workspace.study.view.learner.child - 1 + by) % LAST_CHILD + 1)

    def _begin_again(self) -> None:
        self._chosen_step = None
