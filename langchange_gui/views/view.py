"""What every view does: ask for a report while it is visible, and show it and its state."""

from collections.abc import Callable
from dataclasses import replace
from typing import Any, TypeVar

from PySide6.QtCore import QPoint, Qt, QTimer
from PySide6.QtGui import QHideEvent, QShowEvent
from PySide6.QtWidgets import QBoxLayout, QStackedLayout, QStackedWidget, QWidget

from langchange_gui.catalogue import ViewRecord
from langchange_gui.reports import Report
from langchange_gui.reports.shortfall import shortfall_cautions
from langchange_gui.state.jobs import Job
from langchange_gui.state.workspace import Workspace
from langchange_gui.views.errors import error_in_words
from langchange_gui.views.need import NeedNotice
from langchange_gui.widgets.basics import (
    Flow,
    Part,
    Toggle,
    column,
    holding,
    label,
    row,
)
from langchange_gui.widgets.card import offer_cards
from langchange_gui.widgets.folding_banner import FoldingBanner
from langchange_gui.widgets.forms import Control
from langchange_gui.widgets.plot import Plot
from langchange_gui.widgets.report_sheet import ReportSheet
from langchange_gui.widgets.table_model import TableModel
from model import Study
from model.settings import Caution

_PATIENCE = 200  # milliseconds before a plot that is being recomputed starts to look out of date
Remedy = tuple[str, Callable[[], object]]
Request = tuple[object, Callable[[], Any]]
_Report = TypeVar("_Report", bound=Report)


class View(QWidget):
    detail_rows = 5  # on show at once, under the plot

    def __init__(self, workspace: Workspace, record: ViewRecord) -> None:
        super().__init__()
        self.workspace, self.record, self.name = workspace, record, record.name
        self.notice = NeedNotice(workspace)
        self._faces = QStackedLayout(self)  # the view itself, or else what it needs
        self.job = Job(workspace.runner, self)
        self._shortfall = Job(workspace.runner, self)  # apart, since on a large space it is the slower
        self._shortfall.changed.connect(self._show)
        self._next_look = QTimer(self, singleShot=True, interval=_PATIENCE)  # so as not to slow a drag
        self._next_look.timeout.connect(self._examine_learning)
        self.plot, self.banner = Plot(), FoldingBanner()
        self.plot.follow(workspace)
        self.plot.cards_wanted.connect(self.offer_cards)
        self.summary = label(wrap=True)
        self.summary.setTextInteractionFlags(Qt.TextInteractionFlag.TextSelectableByMouse)
        self.table = TableModel()
        self.sheet = ReportSheet("Numbers", self.table)
        self.sheet.refused.connect(self.banner.say)
        self.numbers = Toggle("Numbers", "Show the table behind this plot.")
        self.numbers.toggled.connect(self._turn)
        self._pages = QStackedWidget()
        self._pages.addWidget(self.plot)
        self._pages.addWidget(self.sheet)
        self.aside = TableModel()
        self.aside_sheet = ReportSheet("Details", self.aside)
        self.aside_sheet.verticalHeader().hide()
        self._source: object = None  # what the report on show was made from
        self._shown: Report | None = None
        self._waiting = QTimer(self, singleShot=True, interval=_PATIENCE)
        self._waiting.timeout.connect(self.fade)
        workspace.document.opened.connect(self.forget)
        workspace.changed.connect(self.refresh)
        workspace.cursor.moved.connect(self._follow_cursor)
        self.job.changed.connect(self._show)

    def arrange(self, options: list[QWidget], *below: Part, above: Part = None) -> None:
        footer = row(self.summary, self.numbers)
        footer.setStretch(0, 1)
        footer.setAlignment(self.numbers, Qt.AlignmentFlag.AlignBottom)
        extra = [] if above is None else [above]
        choices = holding(Flow(*options))
        choices.setProperty("lecture", False)  # a presentation leaves it out
        layout = self._column = column(
            choices,
            *extra,
            self.banner,
            self._pages,
            self.aside_sheet,
            footer,
            *below,
            margin=6,
        )
        layout.setStretchFactor(self._pages, 1)
        self._faces.addWidget(holding(layout))
        self._faces.addWidget(self.notice)
        self.aside_sheet.hide()

    def replace_plot(self, picture: QWidget) -> None:
        """Show another widget, which may hold the plot, where the plot would be."""
        self._pages.removeWidget(self.plot)
        self._pages.insertWidget(0, picture)
        self._pages.setCurrentIndex(0)
        self.plot.setVisible(picture.isAncestorOf(self.plot))

    def place_above_details(self, widget: QWidget) -> None:
        """After `arrange`: put a widget between the plot and the table of details."""
        self._column.insertWidget(self._column.indexOf(self.aside_sheet), widget)

    def place_beside_plot(self, widget: QWidget) -> QBoxLayout:
        """After `arrange`: put a widget to the left of the plot, and return the row that holds the two."""
        position = self._column.indexOf(self._pages)
        self._column.removeWidget(self._pages)
        both = row(widget, self._pages)
        self._column.insertLayout(position, both, 1)
        return both

    def request(self) -> Request | None:
        """What to compute: a key made of the settings that it reads, and the work. None waits."""
        study = self.record.part(self.workspace.viewed)
        return study, lambda: self.record.report(study)

    def as_shown(self, study: Study) -> Study:
        """The study, with anything that this view supplies until the user has chosen."""
        return study

    def cursor_moved(self) -> None:
        """Follow the time cursor. This is called only while the view is on show."""
        if self.record.reads_cursor:
            self.refresh()

    def _follow_cursor(self) -> None:
        if self.isVisible() and self.notice.need is None:
            self.cursor_moved()

    def varied(self) -> dict[tuple[str, ...], str]:
        """The settings to which this view gives values of its own, by their keys, with a sentence on that."""
        return {}

    def update_options(self) -> None:
        """Bring any widgets that are not Controls up to date."""

    def show_report(self, report: Report) -> None:
        """Show whatever of a new report is not its chart, table or summary."""

    def additions(self) -> object:
        """Whatever `finished` adds to a report, for noticing when it changes."""

    def finished(self, report: Report) -> Report:
        """The job's report, with anything that arrives separately."""
        return report

    def remedy(self) -> Remedy | None:
        """A button to offer beside an error."""
        return None

    def invitation(self) -> tuple[str, Remedy | None] | None:
        """What to say instead of an error, when the user has simply not begun."""
        if self.workspace.study.space.sentences:
            return None
        return "There are no sentences yet. Add some under Languages, or import a table.", None

    def jobs(self) -> list[Job]:
        """The jobs that this view's report waits for."""
        return [self.job]

    @property
    def up_to_date(self) -> bool:
        return all(job.current for job in self.jobs())

    def running(self) -> list[Job]:
        """The jobs at work on the report, or on an addition to it."""
        own = self.findChildren(Job, options=Qt.FindChildOption.FindDirectChildrenOnly)
        return [job for job in dict.fromkeys([*self.jobs(), *own]) if job.state == "running"]

    @property
    def busy(self) -> bool:
        """Whether more is to come: from a running job, or from one that waits for a pause."""
        timers = self.findChildren(QTimer, options=Qt.FindChildOption.FindDirectChildrenOnly)
        return bool(self.running()) or any(timer.isActive() for timer in timers if timer is not self._waiting)

    def report(self) -> Report | None:
        """What is on show, for export; None while it is out of date."""
        if self._shown is None or not self.up_to_date:
            return None
        chart = self._shown.chart
        chart = chart and replace(self.plot.as_shown(chart), title=self.workspace.study.title)
        return replace(self._shown, chart=chart, cautions=self._cautions(self._shown))

    def other_figures(self) -> dict[str, Report]:
        """Any charts on show besides the report's own, by what Export calls them."""
        return {}

    def report_as(self, kind: type[_Report]) -> _Report | None:
        """The report on show, if it is up to date and of this kind."""
        report = self.report()
        return report if isinstance(report, kind) else None

    def _cautions(self, report: Report) -> list[Caution]:
        return [*report.cautions, *(self._shortfall.result or ())]

    def refresh(self) -> None:
        if not self.isVisible():
            return
        self.notice.show_need(need := self.record.needs(self.workspace.study))
        self._faces.setCurrentIndex(need is not None)
        self.workspace.show_varied(self.name, {} if need else self.varied())
        if need:
            if self.job.state != "idle" or self.job.result is not None:
                self.forget()
            return
        self.update_options()
        for control in self.findChildren(Control):
            control.refresh()
        if not self.workspace.document.dragging:
            self._examine_learning()
        elif not self._next_look.isActive():
            self._next_look.start()
        self._request_report()

    def _examine_learning(self) -> None:
        self._next_look.stop()
        if learning := self.record.learning(self.workspace.study):
            self._shortfall.request(learning, lambda: shortfall_cautions(learning))
        elif self._shortfall.state != "idle":
            self._shortfall.clear()

    def _request_report(self) -> None:
        if request := self.request():
            self.job.request(*request)
        self._show()

    def showEvent(self, event: QShowEvent) -> None:
        self.refresh()

    def hideEvent(self, event: QHideEvent) -> None:
        if not event.spontaneous():  # a minimised window keeps working
            self.workspace.show_varied(self.name, None)
            self.job.abandon()
            self._shortfall.abandon()
            self._next_look.stop()

    def offer_cards(self, grammars: list[int], at: QPoint) -> None:
        if self.up_to_date:  # or else those positions may now be other grammars'
            offer_cards(self.workspace, grammars, at)

    def forget(self) -> None:
        """Drop all results, which belonged to another study."""
        self.job.clear()
        self._shortfall.clear()

    def _turn(self) -> None:
        report = self._shown
        numbers = report is not None and (self.numbers.isChecked() or report.chart is None)
        if numbers and report is not None:
            self.table.show_table(report.table if report.readable is None else report.readable)
            self.sheet.fit_columns()
        self._pages.setCurrentIndex(numbers)
        self.numbers.setVisible(report is not None and report.chart is not None)
        aside = None if numbers or report is None else report.aside
        self.aside_sheet.setVisible(aside is not None)
        if aside is not None:
            self.aside.show_table(aside)
            self.aside_sheet.fit_columns()
            self.aside_sheet.fit_rows(self.detail_rows)

    def fade(self) -> None:
        """Make whatever is out of date look so."""
        stale = not self.up_to_date
        self.plot.set_stale(stale)
        for part in (self.sheet, self.summary):
            part.setEnabled(not stale)

    def _show(self) -> None:
        report = self._shown
        if (source := (self.job.result, self.additions())) != self._source:
            self._source = source
            self._shown = report = self.job.result and self.finished(self.job.result)
            chart = report.chart if report else None
            if chart is not self.plot.chart:
                self.plot.show_chart(chart)
            self.summary.setText(report.summary if report else "")
            self._turn()
            if report is not None:
                self.show_report(report)
        error = next((job.error for job in self.jobs() if job.error), None)
        stopped = [job for job in self.jobs() if job.state == "cancelled"]
        if self.up_to_date or error or stopped:
            self._waiting.stop()
            self.fade()
        elif not self._waiting.isActive():
            self._waiting.start()

        if error is not None and (invitation := self.invitation()):
            self.banner.say(invitation[0], "accent", invitation[1])
        elif error is not None:
            self.banner.say(self.explained(error), "danger", self.remedy())
        elif stopped:
            state = "This shows what was finished." if self.up_to_date else "This is out of date."
            self.banner.say(f"Cancelled. {state}", remedy=("Compute again", self._resume))
        elif report and (cautions := self._cautions(report)):
            self._caution(cautions)
        else:
            self.banner.say("")

    def _resume(self) -> None:
        for job in self.jobs():
            job.resume()

    def _caution(self, cautions: list[Caution]) -> None:
        remedy = next((caution.remedy for caution in cautions if caution.remedy), None)
        action = remedy and (remedy[0], lambda: self.workspace.document.set(*remedy))
        self.banner.say(" ".join(caution.message for caution in cautions), remedy=action)

    def explained(self, error: Exception) -> str:
        return error_in_words(self.workspace.study, error)
