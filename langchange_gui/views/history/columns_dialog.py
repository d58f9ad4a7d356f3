"""Importing observations: the user confirms which column is which."""

from collections.abc import Callable, Mapping
from contextlib import suppress
from functools import partial
from pathlib import Path
from typing import Any, NamedTuple

from PySide6.QtWidgets import QComboBox, QLineEdit, QWidget

from langchange_gui.reports.history import observed_table, rows_in_words
from langchange_gui.state.jobs import Runner
from langchange_gui.widgets.basics import Picker, button, sentence
from langchange_gui.widgets.table_dialog import TableDialog
from model import StudyError
from model.history.columns import chosen, guessed
from model.history.observations import Observations, observations
from model.study.columns import Columns
from model.study.history import History, read_observations
from model.tables import cells
from model.tables.headers import header_row
from model.tables.questions import Answer
from model.tables.reader import Reading, Source
from model.tables.records import Records, read_records
from model.work import Memo, Work

_TOTALS = "Counts with totals"
_RIVALS = "Counts of competing variants"
_LONG = "A row for each variant's count"
_PERCENTAGES = "Percentages"
_PROPORTIONS = "Proportions"
_TOKENS = "One row a token"
_KINDS = {
    _TOTALS: ("count", "total", "amounts"),
    _RIVALS: ("count", "other", "amounts"),
    _LONG: ("token", "weight", "counted", "unit", "amounts"),
    _PERCENTAGES: ("percent", "total"),
    _PROPORTIONS: ("proportion", "total"),
    _TOKENS: ("token", "counted", "unit"),
}
_ALWAYS = ("year", "end", "context", "dates", "undated", "periods", "fill_down")
_SUMS = ("year", "count", "total", "other")
_OPTIONS: dict[str, dict[object, str]] = {
    "amounts": {None: "Ask if in doubt", "counts": "Counts", "rates": "Rates"},
    "dates": {None: "Ask if in doubt", "years": "Years", "centuries": "Centuries"},
    "fill_down": {None: "Ask if in doubt", True: "Repeat the one above", False: "Are blank"},
}
_HINTS = {
    "counted": "Values, with commas between",
    "undated": "Such as 0, 9999",
    "periods": "Such as M1 = 1150-1250, M2 = 1300",
}


class Outcome(NamedTuple):
    records: Records
    columns: Columns
    doubt: str  # about columns that were guessed
    found: Observations | StudyError


def _kind_of(columns: Columns) -> str:
    if columns.token:
        return _LONG if columns.weight else _TOKENS
    if columns.count:
        return _RIVALS if columns.other and not columns.total else _TOTALS
    if columns.percent:
        return _PERCENTAGES
    return _PROPORTIONS if columns.proportion else _TOTALS


class ColumnsDialog(TableDialog):
    """Given the study's own rows and columns, it only revises the choice of columns."""

    def __init__(
        self, parent: QWidget, runner: Runner, origin: Path | str, own: History | None = None
    ) -> None:
        super().__init__(parent, runner, origin)
        self._own, self._read_before = own, Memo[Records](1)
        self._typed: Columns | None = None  # what the form last said, which must not be typed over
        if own:
            self.setWindowTitle("Which column is which")
            for choice in (self.sheet, self.encoding, self.separator, self.quotes, self.header):
                self.form.setRowVisible(choice, False)
            self.given |= {
                "columns": own.columns if own.columns != Columns() else None,
                "separator": "\t",
                "quotes": True,
                "header_row": 1,
            }
        self.kind = Picker("Kind of observation", list(_KINDS))
        self.kind.picked.connect(self._choose_kind)
        self.form.addRow("Rows hold", self.kind)
        self.roles: dict[str, QComboBox] = {}
        self.options: dict[str, Picker] = {}
        self.lists: dict[str, QLineEdit] = {}
        for role, field in Columns.model_fields.items():
            self.form.addRow(field.title or role, self._control(role, field.title or role))
        self.use = button("Use these observations", self.accept)
        self._show_kind()
        self.arrange(self.use)

    def _control(self, role: str, title: str) -> QWidget:
        if role in _OPTIONS:
            self.options[role] = Picker(title, list(_OPTIONS[role].values()))
            self.options[role].picked.connect(self._choose_columns)
            return self.options[role]
        if role in _HINTS:
            self.lists[role] = QLineEdit(placeholderText=_HINTS[role])
            self.lists[role].textEdited.connect(self._choose_columns)
            return self.lists[role]
        self.roles[role] = box = QComboBox(editable=role in _SUMS)
        box.setInsertPolicy(QComboBox.InsertPolicy.NoInsert)
        box.setSizeAdjustPolicy(QComboBox.SizeAdjustPolicy.AdjustToMinimumContentsLengthWithIcon)
        box.activated.connect(self._choose_columns)
        if editor := box.lineEdit():
            editor.setPlaceholderText("A column, or A + B - C")
            editor.textEdited.connect(self._choose_columns)
        return box

    def work(self, given: dict[str, Any]) -> Callable[[], Any]:
        reading = Reading.checked({key: value for key, value in given.items() if key != "columns"})
        return partial(self._outcome, reading, given.get("columns"))

    def _outcome(self, reading: Reading, given: Columns | None) -> Work[Outcome]:
        """On a worker's thread."""
        if self._own and self._own.rows is not None:
            records = self._own.rows
        elif isinstance(self.origin, Path):
            records = yield from self._read_before.recall(reading, read_observations(self.origin, reading))
        else:
            records = yield from self._read_before.recall(reading, read_records(Source(self.origin, reading)))
        columns, doubt = (given, "") if given else guessed(records)
        filters = self._own.filters if self._own else {}
        try:
            if given:
                columns = chosen(records, given)
            found = observations(History(rows=records, columns=columns, filters=filters))
        except StudyError as error:
            return Outcome(records, columns, doubt, error)
        return Outcome(records, columns, doubt, found)

    def choose_all(self, settings: Mapping[str, object]) -> None:
        prefix = "columns."
        own = {key.removeprefix(prefix): value for key, value in settings.items() if key.startswith(prefix)}
        if own:
            settings = {"columns": Columns.checked(self.job.result.columns.model_dump() | own)}
        elif "columns" not in settings:  # the headings may now be others
            self.given.pop("columns", None)
        super().choose_all(settings)

    def show_choices(self, source: Source) -> None:
        with suppress(StudyError):  # the banner says why
            self.show_header_row(header_row(source))

    def show_result(self, result: Outcome) -> None:
        records, columns, doubt, found = result
        is_typed = self._typed is not None and self._typed == self.given.get("columns")
        if not is_typed or not self.roles["year"].count():
            self._show_columns(records, columns)
        if isinstance(found, Observations):
            self.summary.setText(rows_in_words(found))
            self.understood.show_table(observed_table(found))
            self.banner.say(" ".join(found.notes))
        else:
            self.show_failure(found)
        if not columns.says_what_is_counted:
            self.ask("Choose, at the left, the columns that hold what was counted.", [])
        elif doubt:
            self.ask(
                f"{sentence(doubt)} The columns at the left are a guess: correct them, or confirm them.",
                [Answer("They are right", {"columns": columns})],
            )

    def _show_columns(self, records: Records, columns: Columns) -> None:
        for role, box in self.roles.items():
            heading = getattr(columns, role) or ""
            position = records.find(heading) if heading else None
            box.clear()
            box.addItems(["", *records.headings])
            box.setCurrentText(heading if position is None else records.headings[position])
        for role, picker in self.options.items():
            picker.setCurrentIndex(list(_OPTIONS[role]).index(getattr(columns, role)))
        self.lists["counted"].setText(", ".join(columns.counted))
        self.lists["undated"].setText(", ".join(columns.undated))
        self.lists["periods"].setText(", ".join(" = ".join(pair) for pair in columns.periods.items()))
        self.kind.setCurrentText(_kind_of(columns))
        self._show_kind()

    def _wanted(self) -> tuple[str, ...]:
        return (*_ALWAYS, *_KINDS[self.kind.currentText()])

    def _show_kind(self) -> None:
        for controls in (self.roles, self.options, self.lists):
            for role, control in controls.items():
                self.form.setRowVisible(control, role in self._wanted())

    def _choose_kind(self) -> None:
        own = _KINDS[self.kind.currentText()]
        for role in own[:2] if "weight" in own else own[:1]:
            if not self.roles[role].currentText():
                self.roles[role].setCurrentIndex(self.roles[role].count() - 1)
        self._show_kind()
        self._choose_columns(kind_chosen=True)

    def _choose_columns(self, _: object = None, kind_chosen: bool = False) -> None:
        said: dict[str, object] = {role: box.currentText().strip() for role, box in self.roles.items()}
        said |= {role: list(_OPTIONS[role])[picker.currentIndex()] for role, picker in self.options.items()}
        said |= {role: cells.tags(field.text()) for role, field in self.lists.items()}
        pairs = [text.partition("=") for text in cells.tags(self.lists["periods"].text())]
        said["periods"] = {name.strip(): years.strip() for name, _sign, years in pairs if years.strip()}
        given = {role: said[role] for role in self._wanted()}
        # Choosing this kind answers whether rows have counts, and the answer stands.
        before = self.given.get("columns")
        if self.kind.currentText() == _TOKENS and (kind_chosen or (before and before.weight == "")):
            given["weight"] = ""
        self._typed = Columns.checked(given)
        self.choose("columns", self._typed)
