"""Where it ends: the answer, the run continued, and the other ends beside it."""

from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QBoxLayout

from langchange_gui.catalogue import ViewRecord
from langchange_gui.reports import Report
from langchange_gui.reports.ends import EndsReport, with_rivals
from langchange_gui.state.workspace import Workspace
from langchange_gui.views.view import Request, View
from langchange_gui.widgets.basics import column, holding, label, row
from langchange_gui.widgets.plot import Plot

_SIDE_BY_SIDE = 620  # pixels


class EndsView(View):
    def __init__(self, workspace: Workspace, record: ViewRecord) -> None:
        super().__init__(workspace, record)
        self.headline, self.answer = label(wrap=True, bold=True), label(wrap=True)
        self.answer.setTextInteractionFlags(self.summary.textInteractionFlags())
        self.others, self.caption = Plot(), label(wrap=True)
        self.others.follow(workspace)
        self.others.cards_wanted.connect(self.offer_cards)
        self._beside = holding(column(self.caption, self.others))
        self._pictures = row(self.plot, self._beside)
        self._bars = 0  # in the second picture; none if it is a cobweb
        self.replace_plot(holding(self._pictures))
        self.arrange([], above=holding(column(self.headline, self.answer)))

    def request(self) -> Request:
        study = self.record.part(self.workspace.study)
        return study, lambda: with_rivals(study)

    def show_report(self, report: Report) -> None:
        assert isinstance(report, EndsReport)
        self.headline.setText(report.headline)
        self.answer.setText(report.answer)
        self.summary.setText(report.method)
        self._beside.setVisible(report.ending.reason is None)
        # The last ones stay until the new arrive, so that a drag does not flicker.
        if report.rivals is not None:
            self.others.show_chart(report.rivals.chart)
            self.caption.setText(report.rivals.caption)
            self._bars = report.rivals.bars
        self._lay_out()

    def fade(self) -> None:
        super().fade()
        report = self.report_as(EndsReport)
        has_rivals = report is not None and report.rivals is not None
        self.others.set_stale(not has_rivals)
        self.caption.setEnabled(has_rivals)
        for part in (self.headline, self.answer):
            part.setEnabled(report is not None)

    def forget(self) -> None:
        super().forget()
        self.others.show_chart(None)
        for part in (self.headline, self.answer, self.caption):
            part.clear()

    def _lay_out(self) -> None:
        """Bars take a strip under the run. A cobweb goes beside it, or else leaves only its caption."""
        direction = QBoxLayout.Direction
        is_beside = not self._bars and self.width() >= _SIDE_BY_SIDE
        self._pictures.setDirection(direction.LeftToRight if is_beside else direction.TopToBottom)
        self._pictures.setStretch(0, 4)
        self._pictures.setStretch(1, 5 if is_beside else 0)
        self.others.setVisible(is_beside or self._bars > 0)
        canvas = self.others.canvas
        if self._bars:
            canvas.setFixedHeight(round(self.fontMetrics().height() * (2.8 * self._bars + 2.8)))
        else:
            canvas.setMinimumHeight(self.plot.canvas.minimumHeight())
            canvas.setMaximumHeight(self.plot.canvas.maximumHeight())

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._lay_out()
