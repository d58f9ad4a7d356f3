"""Getting observations in, and choosing among them."""

from functools import partial
from pathlib import Path

from PySide6.QtGui import QGuiApplication
from PySide6.QtWidgets import QMenu, QWidget

from langchange_gui.export.tables import table_text
from langchange_gui.reports import Table
from langchange_gui.state.workspace import Workspace
from langchange_gui.views.history.columns_dialog import ColumnsDialog
from langchange_gui.widgets.questions import choose_to_open
from langchange_gui.widgets.settings import add_command, add_ticks
from langchange_gui.widgets.table_dialog import TABLES
from model import Study, with_setting, with_settings
from model.history.columns import values_of
from model.history.prediction import generations_for

_MOST_VALUES = 80  # in a column that a menu offers to filter by


class Importing:
    def __init__(self, parent: QWidget, workspace: Workspace) -> None:
        self._parent, self._workspace, self._document = parent, workspace, workspace.document

    def import_file(self) -> None:
        if path := choose_to_open(self._parent, "Import observations", TABLES):
            self.import_table(path)

    def paste(self) -> None:
        self.import_table(QGuiApplication.clipboard().text())

    def import_table(self, origin: Path | str, revising: bool = False) -> None:
        history = self._workspace.study.history
        dialog = ColumnsDialog(self._parent, self._workspace.runner, origin, history if revising else None)
        accepted = dialog.exec()
        dialog.deleteLater()
        if not accepted:
            return
        records, columns, _, found = dialog.job.result
        contexts = {name: own for name, own in history.contexts.items() if name in found.contexts.names}
        parts = {"rows": records, "columns": columns, "contexts": contexts} | (
            {} if revising else {"filters": None, "colour": None}
        )

        def imported(study: Study) -> Study:
            study = with_settings(study, [(("history", key), value) for key, value in parts.items()])
            enough = max(study.population.generations, generations_for(study, found) if len(found) else 0)
            return with_setting(study, "population.generations", enough)

        self._document.edit("Import observations", imported)

    def revise_columns(self) -> None:
        if (records := self._workspace.study.history.rows) is not None:
            head = [
                [records.cell(row, k) for k in range(len(records.headings))]
                for row in range(min(len(records), 300))
            ]
            self.import_table(table_text(Table.of_rows(records.headings, head)), revising=True)

    def offer_filters(self, menu: QMenu) -> None:
        history = self._workspace.study.history
        for heading in history.rows.headings if history.rows is not None else ():
            assert history.rows is not None
            if 1 < len(values := values_of(history.rows, heading)) <= _MOST_VALUES:
                kept = history.filters.get(heading, values)
                own = menu.addMenu(heading.replace("&", "&&") + " (filtered)" * (heading in history.filters))
                add_ticks(own, values, kept, partial(self._filter, heading, values))
        menu.addSeparator()
        add_command(
            menu, "Keep every row", lambda: self._document.set("Remove the filters", "history.filters", None)
        )

    def _filter(self, heading: str, every: list[str], kept: list[str]) -> None:
        self._document.set(
            "Filter the observations", ("history", "filters", heading), None if kept == every else kept
        )
