"""A view that is a ranked list, beside an account of whichever row is selected."""

from collections.abc import Callable

from PySide6.QtCore import QEvent, QObject, Qt
from PySide6.QtGui import QHideEvent, QResizeEvent
from PySide6.QtWidgets import QSplitter, QWidget

from langchange_gui.catalogue import ViewRecord
from langchange_gui.reports import Report
from langchange_gui.reports.rankings import RankedReport
from langchange_gui.state.jobs import Job
from langchange_gui.state.workspace import Workspace
from langchange_gui.views.view import View
from langchange_gui.widgets.basics import Flow, Problem, column, holding, label, row, tip
from langchange_gui.widgets.plot import Plot
from langchange_gui.widgets.ranked_list import RankedList
from model import Study, StudyError

_CHART_AND_BUTTONS = 170  # pixels
_WIDE = 760  # pixels, from which the account stands beside the list and not under it


class RankingView(View):
    """The report's own chart, which has the same bars as the list, is only exported."""

    def __init__(self, workspace: Workspace, record: ViewRecord, is_tall: bool) -> None:
        super().__init__(workspace, record)
        self.list = RankedList(record.title, is_tall)
        self.list.selected.connect(self._follow_selection)
        self.heading, self.account = label(wrap=True, bold=True), label(wrap=True)
        self.account.setTextInteractionFlags(Qt.TextInteractionFlag.TextSelectableByMouse)
        self.detail, self.problem = Plot(), Problem()
        self.detail.canvas.setMinimumHeight(105)
        self.detail.setMinimumHeight(130)  # with its legend
        self.detail_job = Job(workspace.runner, self)
        self.detail_job.changed.connect(self._show_detail)
        self._actions = Flow()
        parts = self.heading, self.account, self.detail, holding(self._actions), self.problem
        layout = column(*parts, margin=2)
        layout.setStretchFactor(self.detail, 1)
        self._side = holding(layout)
        self._side.installEventFilter(self)
        self._halves = QSplitter(childrenCollapsible=False)
        self._halves.addWidget(self.list)
        self._halves.addWidget(self._side)
        self.replace_plot(self._halves)

    def arrange_under(self, question: list[QWidget]) -> None:
        """The answer comes straight after the question, and before the list."""
        answer = row()
        self.arrange(question, above=answer)
        answer.addWidget(self.summary, 1)
        answer.addWidget(self.numbers, 0, Qt.AlignmentFlag.AlignBottom)

    def offer(self, *actions: QWidget) -> None:
        """Buttons that act on the selected row."""
        for action in actions:
            self._actions.addWidget(action)

    def request_detail(self) -> None:
        """Begin any work that the selected row needs. The report is up to date."""

    def show_detail(self) -> None:
        """Fill in the account of the selected row, with whatever `detail_job` has found."""

    def show_report(self, report: Report) -> None:
        assert isinstance(report, RankedReport)
        self.list.show_groups(report.groups)

    def edit(self, step: str, change: Callable[[Study], Study]) -> bool:
        """Make one undo step, or say why that cannot be done."""
        try:
            return self.workspace.document.edit(step, change)
        except StudyError as error:
            self.problem.report(error.cause)
            return False

    def _follow_selection(self) -> None:
        self.problem.report(None)
        if self.up_to_date and self.list.place is not None and self.isVisible():
            self.request_detail()
        self._show_detail()

    def _show_detail(self) -> None:
        self._side.setVisible(self.list.place is not None)
        if self.up_to_date and self.list.place is not None:
            self.show_detail()
            self._fit_account()

    def forget(self) -> None:
        super().forget()
        self.list.forget()
        self.detail_job.clear()

    def fade(self) -> None:
        super().fade()
        self.list.set_stale(not self.up_to_date)
        self.detail.set_stale(not self.up_to_date)
        for part in (self.heading, self.account):
            part.setEnabled(self.up_to_date)

    def refresh(self) -> None:
        super().refresh()
        if self.up_to_date:
            self._follow_selection()
        else:
            self.detail_job.abandon()

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() == QEvent.Type.Resize:
            self._fit_account()
        return False

    def _fit_account(self) -> None:
        """Where the words would crowd out the chart, they become its tool tip."""
        width, height = self._side.width(), self._side.height()
        has_room = height >= _CHART_AND_BUTTONS + self.account.heightForWidth(width)
        self.account.setVisible(has_room)
        self.detail.setToolTip("" if has_room else tip(self.account.text()))

    def hideEvent(self, event: QHideEvent) -> None:
        super().hideEvent(event)
        if not event.spontaneous():
            self.detail_job.abandon()

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        is_wide = self.width() >= _WIDE
        self._halves.setOrientation(Qt.Orientation.Horizontal if is_wide else Qt.Orientation.Vertical)
        self._halves.setSizes([5800, 4200] if is_wide else [5000, 5000])
        self.heading.setVisible(is_wide)  # under the list, there is no room to repeat the selected row
