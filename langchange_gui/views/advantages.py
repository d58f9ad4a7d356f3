"""Yang's advantages at the time cursor, and the grammars' penalties over time."""

from functools import partial

from PySide6.QtCore import QEvent
from PySide6.QtWidgets import QBoxLayout

from langchange_gui.catalogue import ViewRecord
from langchange_gui.charts import Chart
from langchange_gui.reports import Report
from langchange_gui.reports.advantage_matrix import Pair, matrix_height
from langchange_gui.reports.advantages import AdvantagesReport, advantages_in
from langchange_gui.state.workspace import Workspace
from langchange_gui.views.at_the_cursor import PATH, AtTheCursor
from langchange_gui.widgets.forms import control
from langchange_gui.widgets.plot import Plot
from langchange_gui.widgets.speakers import SpeakersPicker
from model import Run, Study


class AdvantagesView(AtTheCursor):
    def __init__(self, workspace: Workspace, record: ViewRecord) -> None:
        super().__init__(workspace, record)
        self.holder = SpeakersPicker("Compare", parameters=False)
        self.holder.chosen.connect(lambda key: self.choose("Compare another grammar", holder=key))
        self.rival = SpeakersPicker("with", parameters=False)
        self.rival.chosen.connect(lambda key: self.choose("Compare another grammar", rival=key))
        self.matrix = Plot()
        self._matrix_drawn: Chart | None = None
        self.matrix.canvas.setAccessibleName("Matrix of advantages")
        self.matrix.canvas.setMinimumHeight(1)
        self.matrix.cards_wanted.connect(self.offer_cards)
        for plot in (self.plot, self.matrix):
            plot.clicked.connect(partial(self._select, plot))
        show = control(workspace, *PATH, "advantages", compact=True)
        self.arrange([self.holder, self.rival, show, self.community, self.history])
        self.place_beside_plot(self.matrix).setDirection(QBoxLayout.Direction.TopToBottom)
        self.numbers.toggled.connect(self._show_matrix)
        self.job.changed.connect(self._show_matrix)
        self.matrix.hide()

    def work(self, run: Run, study: Study) -> AdvantagesReport:
        return advantages_in(run, study)

    def update_options(self) -> None:
        super().update_options()
        for picker in (self.holder, self.rival):
            picker.follow(self.workspace.study.space)

    def show_report(self, report: Report) -> None:
        super().show_report(report)
        assert isinstance(report, AdvantagesReport)
        if report.matrix is not self._matrix_drawn:
            self._matrix_drawn = report.matrix
            self.matrix.show_chart(report.matrix)
        if self.up_to_date:
            space = self.workspace.study.space
            for picker, grammar in zip((self.holder, self.rival), report.pair, strict=True):
                picker.show_choice(space, space.key(grammar))

    def _show_matrix(self) -> None:
        report = self.job.result
        is_shown = report is not None and report.matrix is not None and not self.numbers.isChecked()
        self.matrix.setVisible(is_shown)
        if is_shown:
            self.matrix.setFixedHeight(matrix_height(len(report.grammars), self.fontInfo().pixelSize()))

    def fade(self) -> None:
        super().fade()
        self.matrix.set_stale(not self.up_to_date)

    def changeEvent(self, event: QEvent) -> None:
        super().changeEvent(event)
        if event.type() == QEvent.Type.FontChange:
            self._show_matrix()

    def _select(self, plot: Plot, x: float, y: float) -> None:
        pair, space = plot.key_at(x, y), self.workspace.study.space
        if self.on_show(AdvantagesReport) and isinstance(pair, Pair):
            self.choose("Compare other grammars", holder=space.key(pair.holder), rival=space.key(pair.rival))
