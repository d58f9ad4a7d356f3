"""Saying what the data are observations of, and when generation 0 lived."""

from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QBoxLayout

from langchange_gui.catalogue import ViewRecord
from langchange_gui.reports import Report
from langchange_gui.reports.history import DataReport
from langchange_gui.state.workspace import Workspace
from langchange_gui.views.history.view import EvidenceView
from langchange_gui.widgets.basics import Picker, column, holding, label, row, small_button
from langchange_gui.widgets.forms import Number, control
from langchange_gui.widgets.observable import ObservableChooser
from model.history.observations import label_key
from model.study.view import Observable

_ROOM_FOR_BOTH = 640  # pixels across


class LinkView(EvidenceView):
    def __init__(self, workspace: Workspace, record: ViewRecord) -> None:
        super().__init__(workspace, record)
        self._in_data: list[str] = []  # the contexts of the latest report
        self._contexts: list[str] = []  # those on offer
        self._picked: int | None = None  # among "every context" and those; None until the user picks
        self.context = Picker("Context", characters=14)
        self.context.picked.connect(self._choose_context)
        self.share = small_button("As the others", self._share, "Let this context count what the others do.")
        self.chooser = ObservableChooser(workspace)
        self.chooser.chosen.connect(self._observe)
        self._lead = label("The data count:")
        first_year = control(workspace, "history", "first_year", compact=True)
        assert isinstance(first_year, Number)
        self.first_year = first_year
        self.arrange([first_year, control(workspace, "history", "years_per_generation", compact=True)])
        heading = row(self._lead, self.context, self.share)
        heading.setStretch(1, 1)
        self._both = self.place_beside_plot(holding(column(heading, self.chooser)))
        self._both.setStretch(0, 2)
        self._both.setStretch(1, 3)
        workspace.document.opened.connect(self._forget_contexts)

    def update_options(self) -> None:
        history = self.workspace.study.history
        # A study may spell a context otherwise than its data do, or name one that they no longer have.
        own = {label_key(name): name for name in history.contexts}
        in_data = self._in_data if len(self._in_data) > 1 else []
        self._contexts = list(
            dict.fromkeys([*(own.get(label_key(name), name) for name in in_data), *own.values()])
        )
        usual = "any other context" if own else "every context"
        self.context.offer([usual, *self._contexts], self._position)
        self.context.setVisible(bool(self._contexts))
        self._lead.setText("In" if self._contexts else "The data count")
        self.share.setVisible(self._context in history.contexts)
        self.chooser.show_choice(history.contexts.get(self._context or "", history.observe))

    @property
    def _position(self) -> int:
        history = self.workspace.study.history
        if self._picked is None:
            return int(history.observe.is_empty and bool(history.contexts))
        return min(self._picked, len(self._contexts))

    @property
    def _context(self) -> str | None:
        return self._contexts[self._position - 1] if self._position else None

    def show_report(self, report: Report) -> None:
        assert isinstance(report, DataReport)
        self.first_year.assume(float(report.rows.years.min()))
        self._in_data = list(report.rows.contexts.names)
        self.update_options()

    def resizeEvent(self, event: QResizeEvent) -> None:
        is_wide, direction = event.size().width() >= _ROOM_FOR_BOTH, QBoxLayout.Direction
        self._both.setDirection(direction.LeftToRight if is_wide else direction.BottomToTop)

    def _choose_context(self, position: int) -> None:
        self._picked = position
        self.update_options()

    def _observe(self, observable: Observable | None) -> None:
        self._picked = self._position
        path = ("history", "observe") if self._context is None else ("history", "contexts", self._context)
        self.workspace.document.set("Say what is observed", path, observable)

    def _share(self) -> None:
        self._observe(None)

    def _forget_contexts(self) -> None:
        self._in_data, self._picked = [], None
