"""Importing observations: the user confirms which column is which."""

from collections.abc import Callable
from contextlib import suppress
from functools import partial
from pathlib import Path
from typing import Any

from PySide6.QtWidgets import QComboBox, QLineEdit, QWidget

from langchange_gui.reports.history import observed_table, rows_in_words
from langchange_gui.state.jobs import Runner
from langchange_gui.widgets.basics import Picker, button
from langchange_gui.widgets.table_dialog import TableDialog
from model import StudyError
from model.history.columns import guessed
from model.history.observations import Observations, observations
from model.study.columns import Columns
from model.study.history import History, read_observations
from model.tables import cells
from model.tables.reader import Reading, Source
from model.tables.records import Records, header_row, read_records
from model.work import Memo, Work

_KINDS = {
    "Counts with totals": ("count", "total"),
    "Counts of competing variants": ("count", "other"),
    "Percentages": ("percent", "total"),
    "Proportions": ("proportion", "total"),
    "One row a token": ("token", "unit"),
}
_ALWAYS = ("year", "end", "context")
Outcome = tuple[Records, Columns, bool, Observations | StudyError]


class ColumnsDialog(TableDialog):
    """Given the study's own rows and columns, it only revises the choice of columns."""

    def __init__(
        self, parent: QWidget, runner: Runner, origin: Path | str, own: History | None = None
    ) -> None:
        super().__init__(parent, runner, origin)
        self._own, self._read_before = own, Memo[Records](1)
        if own:
            self.setWindowTitle("Which column is which")
            for choice in (self.sheet, self.encoding, self.separator, self.header):
                self.form.setRowVisible(choice, False)
            self.given |= {
                "columns": own.columns if own.columns != Columns() else None,
                "separator": "\t",
                "header_row": 1,
            }
        self.kind = Picker("Kind of observation", list(_KINDS))
        self.kind.picked.connect(self._choose_kind)
        self.form.addRow("Rows hold", self.kind)
        self.roles: dict[str, QComboBox] = {}
        for role, field in Columns.model_fields.items():
            if role != "counted":
                self.roles[role] = box = QComboBox(editable=role in ("count", "total", "other"))
                box.setInsertPolicy(QComboBox.InsertPolicy.NoInsert)
                box.setSizeAdjustPolicy(QComboBox.SizeAdjustPolicy.AdjustToMinimumContentsLengthWithIcon)
                box.activated.connect(self._choose_columns)
                if editor := box.lineEdit():
                    editor.setPlaceholderText("A column, or A + B - C")
                    editor.textEdited.connect(self._choose_columns)
                self.form.addRow(field.title or role, box)
        self.counted = QLineEdit(placeholderText="Values, with commas between")
        self.counted.textEdited.connect(self._choose_columns)
        self.form.addRow("Variants that count", self.counted)
        self.use = button("Use these observations", self.accept)
        self._show_kind()
        self.arrange(self.use)

    def work(self, given: dict[str, Any]) -> Callable[[], Any]:
        reading = Reading.checked({key: value for key, value in given.items() if key != "columns"})
        return partial(self._outcome, reading, given.get("columns"))

    def _outcome(self, reading: Reading, columns: Columns | None) -> Work[Outcome]:
        """On a worker's thread."""
        work = (
            read_observations(self.origin, reading)
            if isinstance(self.origin, Path)
            else read_records(Source(self.origin, reading))
        )
        records = (
            self._own.rows
            if self._own and self._own.rows is not None
            else (yield from self._read_before.recall(reading, work))
        )
        columns, sure = (columns, True) if columns else guessed(records)
        try:
            return records, columns, sure, observations(History(rows=records, columns=columns))
        except StudyError as error:
            return records, columns, sure, error

    def choose(self, key: str, value: object) -> None:
        if key != "columns":  # the headings may now be others
            self.given.pop("columns", None)
        super().choose(key, value)

    def show_choices(self, source: Source) -> None:
        with suppress(StudyError):  # the banner says why
            self.show_header_row(header_row(source))

    def show_result(self, result: Outcome) -> None:
        records, columns, sure, found = result
        if not self.given.get("columns") or not self.roles["year"].count():
            for role, box in self.roles.items():
                box.clear()
                box.addItems(["", *records.headings])
                box.setCurrentText(getattr(columns, role) or "")
            self.counted.setText(", ".join(columns.counted))
            kinds = list(_KINDS.values())
            fitting = [
                k
                for k, (first, second) in enumerate(kinds)
                if getattr(columns, first) and (first != "count" or getattr(columns, second))
            ]
            self.kind.setCurrentIndex(next(iter(fitting), 0))
            self._show_kind()
        if isinstance(found, StudyError):
            self.show_failure(found)
            return
        self.summary.setText(rows_in_words(found))
        self.banner.say(
            ""
            if sure
            else "The headings do not say what is counted, so this is a guess. Check the columns at the left."
        )
        self.understood.show_table(observed_table(found))

    def _show_kind(self) -> None:
        wanted = (*_ALWAYS, *_KINDS[self.kind.currentText()])
        for role, box in self.roles.items():
            self.form.setRowVisible(box, role in wanted)
        self.form.setRowVisible(self.counted, "token" in wanted)

    def _choose_kind(self) -> None:
        first = self.roles[_KINDS[self.kind.currentText()][0]]
        if not first.currentText():
            first.setCurrentIndex(first.count() - 1)
        self._show_kind()
        self._choose_columns()

    def _choose_columns(self) -> None:
        wanted = (*_ALWAYS, *_KINDS[self.kind.currentText()])
        given: dict[str, object] = {role: self.roles[role].currentText().strip() for role in wanted}
        self.choose(
            "columns",
            Columns.checked(
                given | ({"counted": cells.tags(self.counted.text())} if "token" in wanted else {})
            ),
        )
