"""The observations, under the study's prediction."""

from pathlib import Path

from PySide6.QtWidgets import QMenu

from langchange_gui.catalogue import ViewRecord
from langchange_gui.reports import Report
from langchange_gui.reports.history import DataReport
from langchange_gui.state.workspace import Workspace
from langchange_gui.views.history.tables import RecordsModel
from langchange_gui.views.history.view import EvidenceView
from langchange_gui.views.view import Remedy
from langchange_gui.widgets.basics import Picker, button
from langchange_gui.widgets.settings import MenuButton, add_command
from langchange_gui.widgets.sheet import Sheet


class DataView(EvidenceView):
    def __init__(self, workspace: Workspace, record: ViewRecord) -> None:
        super().__init__(workspace, record)
        self._shows_rows = False
        self.cells = RecordsModel(workspace.document)
        self.cells.table_pasted.connect(self.importing.paste)
        self.records = Sheet("Observations", self.cells)
        self.colour = Picker("Colour by", characters=13)
        self.colour.picked.connect(self._choose_colour)
        self.link = button(
            "Link to the theory", self.open_link, "Say which sentences or speakers the data count."
        )
        self.arrange(
            [MenuButton("Table", self._offer_table), self.filters, self.colour, self.link], self.records
        )

    def update_options(self) -> None:
        history = self.workspace.study.history
        for widget in (self.filters, self.colour):
            widget.setVisible(history.rows is not None)
        if history.rows is None:
            self.link.hide()
        headings = [] if history.rows is None else list(history.rows.headings)
        chosen = headings.index(history.colour) + 1 if history.colour in headings else 0
        self.colour.offer([f"Colour by {name}" for name in ("context", *headings)], chosen)
        self._shows_rows |= history.rows is None
        self.records.setVisible(self._shows_rows)
        if self._shows_rows:
            self.cells.refresh()
            if history.rows is not None and len(history.rows):
                self.records.fit_columns()
            self.records.fit_rows(6)

    def show_report(self, report: Report) -> None:
        self.link.setVisible(isinstance(report, DataReport) and bool(report.unlinked))

    def invitation(self) -> tuple[str, Remedy | None] | None:
        rows = self.workspace.study.history.rows
        if rows is not None and len(rows):
            return super().invitation()
        message = "Bring counts from a corpus: import a table, or type or paste rows below."
        return message, ("Import…", self.import_table)

    def import_table(self, origin: Path | str | None = None) -> None:
        """From a file or pasted text, or else from a file that the user chooses."""
        before = self.workspace.study.history.rows
        if origin:
            self.importing.import_table(origin)
        else:
            self.importing.import_file()
        if self.workspace.study.history.rows is not before:
            self._show_rows(False)

    def _offer_table(self, menu: QMenu) -> None:
        add_command(menu, "Import a table…", self.import_table)
        add_command(menu, "Paste a table…", self.importing.paste)
        if self.workspace.study.history.rows is not None:
            add_command(menu, "Which column is which…", self.importing.revise_columns)
            text = "Hide the rows" if self._shows_rows else "Show and edit the rows"
            add_command(menu, text, lambda: self._show_rows(not self._shows_rows))

    def _show_rows(self, shown: bool) -> None:
        self._shows_rows = shown
        self.refresh()

    def _choose_colour(self, position: int) -> None:
        records = self.workspace.study.history.rows
        assert records is not None
        heading = records.headings[position - 1] if position else None
        self.workspace.document.set("Colour the observations", "history.colour", heading)
