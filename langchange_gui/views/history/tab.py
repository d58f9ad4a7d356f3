"""The History view."""

from collections.abc import Callable
from dataclasses import replace
from pathlib import Path

from PySide6.QtWidgets import QMenu

from langchange_gui.catalogue import ViewRecord
from langchange_gui.reports import Link, Report, fits, history
from langchange_gui.state.jobs import Job
from langchange_gui.state.workspace import Workspace
from langchange_gui.views.history.data import Data
from langchange_gui.views.history.fit import Fit
from langchange_gui.views.history.tables import RecordsModel
from langchange_gui.views.view import Request, View
from langchange_gui.widgets.basics import Flow, Picker, button, holding
from langchange_gui.widgets.forms import Number, control
from langchange_gui.widgets.settings import MenuButton, add_command
from langchange_gui.widgets.sheet import Sheet
from model.history.observations import Observations
from model.tables.questions import Question

_FITTED = ("fit", "residuals", "comparison")


class HistoryTab(View):
    def __init__(self, workspace: Workspace, record: ViewRecord) -> None:
        super().__init__(workspace, record)
        self.data, self.fit = Data(self, workspace), Fit(workspace)
        self.fit.changed.connect(self.refresh)
        self._typing = self._refreshing = False
        self.cells = RecordsModel(workspace.document)
        self.cells.table_pasted.connect(self.data.paste)
        self.records = Sheet("Observations", self.cells)
        self.colour = Picker("Colour by", characters=13)
        self.colour.picked.connect(self._choose_colour)
        self.observe = button(
            "Observe…", self.data.observe, "Say which sentences or speakers the data count."
        )
        self._sources = MenuButton("Data", self._offer_data)
        self._with_rows = [self.observe, MenuButton("Filter", self.data.offer_filters), self.colour]
        self._timing = holding(
            Flow(
                *(
                    control(workspace, "history", name, compact=True)
                    for name in ("first_year", "years_per_generation")
                )
            )
        )
        self.arrange(
            [self._sources, *self._with_rows],
            self.records,
            self._timing,
            self.fit,
        )

    def refresh(self) -> None:
        if not self._refreshing:  # starting or dropping a fit would call it again
            self._refreshing = True
            try:
                super().refresh()
            finally:
                self._refreshing = False

    def update_options(self) -> None:
        study = self.workspace.study
        show, records = self.name, study.history.rows
        for widget in self._with_rows:
            widget.setVisible(records is not None)
        self.observe.setEnabled(bool(study.space.sentences))
        headings = list(records.headings) if records is not None else []
        chosen = headings.index(study.history.colour) + 1 if study.history.colour in headings else 0
        self.colour.offer([f"Colour by {name}" for name in ("context", *headings)], chosen)
        self._typing |= records is None
        self.records.setVisible(show == "data" and self._typing)
        if self.records.isVisible():
            self.cells.refresh()
            self.records.fit_rows(6)
        rows = self.job.result and self.job.result.source
        for number in self._timing.findChildren(Number, "history.first_year"):
            number.assume(float(rows.years.min()) if isinstance(rows, Observations) else None)
        self._timing.setVisible(show == "data" and records is not None)
        self.fit.refresh(show in _FITTED)

    def show_report(self, report: Report) -> None:
        self.refresh()

    def jobs(self) -> list[Job]:
        waiting = self.name in _FITTED and self.fit.job.state != "idle"
        return [self.job, self.fit.job] if waiting else [self.job]

    def request(self) -> Request:
        show, found = self.name, self.fit.result
        study = self.workspace.study.part("history")
        if show in _FITTED and found:
            return (show, study, found), lambda: fits.fitted(study, show, found)
        return study, lambda: history.data(study)

    def additions(self) -> object:
        return self.name in _FITTED and self.fit.job.state == "idle"

    def finished(self, report: Report) -> Report:
        return replace(report, summary="Not fitted yet: press Fit.") if self.additions() else report

    def remedy(self) -> tuple[str, Callable[[], object]] | None:
        is_asked = any(isinstance(job.error, Question) for job in self.jobs())
        return ("Answer…", self.data.revise_columns) if is_asked else None

    def invitation(self) -> tuple[str, tuple[str, Callable[[], object]] | None] | None:
        study = self.workspace.study
        if study.history.rows is not None and len(study.history.rows):
            return None
        return "Bring counts from a corpus: import a table, or type or paste rows below.", (
            "Import…",
            self.import_table,
        )

    def import_table(self, path: Path | str | None = None) -> None:
        """From a file or pasted text, or else from a file that the user chooses."""
        before = self.workspace.study.history.rows
        self.data.import_table(path) if path else self.data.import_file()
        if self.workspace.study.history.rows is not before:
            self._type(False)

    def _offer_data(self, menu: QMenu) -> None:
        add_command(menu, "Import a table…", self.import_table)
        add_command(menu, "Paste a table…", self.data.paste)
        if self.workspace.study.history.rows is not None:
            add_command(menu, "Which column is which…", self.data.revise_columns)
            add_command(
                menu,
                "Hide the rows" if self._typing else "Show and edit the rows",
                lambda: self._type(not self._typing),
            )

    def _type(self, typing: bool) -> None:
        self._typing = typing
        if typing:
            self.workspace.open(Link("data"))
        self.refresh()

    def _choose_colour(self, position: int) -> None:
        records = self.workspace.study.history.rows
        assert records is not None
        self.workspace.document.set(
            "Colour the observations", "history.colour", records.headings[position - 1] if position else None
        )
