"""What every import shows: the file as it is read, choices that correct the reading, and the outcome."""

from collections.abc import Callable, Mapping, Sequence
from functools import partial
from pathlib import Path
from typing import Any

from PySide6.QtWidgets import QDialog, QFormLayout, QProgressBar, QPushButton, QScrollArea, QSpinBox, QWidget

from langchange_gui.reports import Table
from langchange_gui.state.jobs import Job, Runner
from langchange_gui.widgets.basics import Banner, Picker, button, column, holding, label, row, sentence
from langchange_gui.widgets.sheet import Sheet, TableModel
from model import StudyError
from model.tables.questions import Answer, Question
from model.tables.reader import HEAD, SEPARATORS, Reading, Source

TABLES = "Tables (*.csv *.tsv *.txt *.tab *.xlsx *.xlsm *.xlsb *.xls *.ods)"
_USUAL_ENCODINGS = {
    "utf_8": "Unicode (UTF-8)",
    "utf_16": "Unicode (UTF-16)",
    "cp1252": "Windows, Western",
    "cp1250": "Windows, Central European",
    "cp1251": "Windows, Cyrillic",
    "cp1253": "Windows, Greek",
    "cp1254": "Windows, Turkish",
    "cp1257": "Windows, Baltic",
    "mac_roman": "Mac, Western",
}
_QUOTES = {None: "Ask if in doubt", True: "Enclose cells", False: "Are part of the text"}
_MOST_ANSWERS = 4


def _encodings() -> dict[str, str]:
    """Every encoding's title, by its name, with the usual ones first."""
    from charset_normalizer.constant import IANA_SUPPORTED

    others = [name for name in sorted(IANA_SUPPORTED) if name not in _USUAL_ENCODINGS]
    return _USUAL_ENCODINGS | {name: name.replace("_", "-") for name in others}


def _looked_at(source: Source) -> Source:
    """Read the head here, off the window's thread."""
    source.head  # noqa: B018
    source.sheets  # noqa: B018
    return source


class TableDialog(QDialog):
    def __init__(self, parent: QWidget, runner: Runner, origin: Path | str) -> None:
        super().__init__(parent)
        self.setWindowTitle(
            f"Import {origin.name}" if isinstance(origin, Path) else "Import from the clipboard"
        )
        self.origin = origin
        self.given: dict[str, Any] = {}  # the choices that the user has made
        self.form = QFormLayout()
        self._encodings = _encodings()
        self.sheet = Picker("Sheet")
        self.encoding = Picker("Encoding", list(self._encodings.values()))
        self.separator = Picker("Separator", list(SEPARATORS.values()))
        self.quotes = Picker("Quotation marks", list(_QUOTES.values()))
        self.header = QSpinBox()
        self.header.setRange(0, HEAD)
        self.header.setSpecialValueText("none")
        self.header.setKeyboardTracking(False)
        self.sheet.picked.connect(lambda: self.choose("sheet", self.sheet.currentText()))
        self.encoding.picked.connect(lambda k: self.choose("encoding", list(self._encodings)[k]))
        self.quotes.picked.connect(lambda k: self.choose("quotes", list(_QUOTES)[k]))
        self.separator.picked.connect(lambda k: self.choose("separator", list(SEPARATORS)[k]))
        self.header.valueChanged.connect(lambda number: self.choose("header_row", number))
        for title, field in (
            ("Sheet", self.sheet),
            ("Encoding", self.encoding),
            ("Separator", self.separator),
            ("Quotation marks", self.quotes),
        ):
            self.form.addRow(title, field)
        self.form.addRow("Header row", self.header)
        is_workbook = Source(origin).is_workbook
        self.form.setRowVisible(self.sheet, is_workbook)
        self.form.setRowVisible(self.encoding, not is_workbook and isinstance(origin, Path))
        self.form.setRowVisible(self.separator, not is_workbook)
        self.form.setRowVisible(self.quotes, not is_workbook)

        self._raw, self.understood = TableModel(), TableModel()
        self.banner, self.summary, self.progress = Banner(), label(wrap=True), QProgressBar()
        self._sheets = Sheet("The file", self._raw), Sheet("What was understood", self.understood)
        self._accepting: list[QPushButton] = []
        self._offered: Sequence[Answer] = ()
        self.answers = [button("", partial(self._answer, k)) for k in range(_MOST_ANSWERS)]
        self.peek, self.job = Job(runner, self), Job(runner, self)
        self.peek.changed.connect(self._show_file)
        self.job.changed.connect(self._show_outcome)
        self.rejected.connect(self.job.clear)
        self.finished.connect(self.peek.abandon)

    def arrange(self, *accepting: QPushButton) -> None:
        self._accepting = list(accepting)
        accepting[-1].setDefault(True)
        choices = QScrollArea(widgetResizable=True)
        choices.setFrameShape(QScrollArea.Shape.NoFrame)
        choices.setWidget(holding(self.form))
        choices.setFixedWidth(self.fontMetrics().horizontalAdvance("0") * 52)
        raw, understood = self._sheets
        tables = column(
            label("The file begins", bold=True),
            raw,
            label("Understood as", bold=True),
            self.banner,
            row(*self.answers, None),
            self.summary,
            understood,
        )
        actions = row(self.progress, None, *accepting, button("Cancel", self.reject))
        self.setLayout(column(row(choices, tables, spacing=10), actions, margin=10, spacing=8))
        self.resize(1000, 600)
        self._read()

    def choose(self, key: str, value: object) -> None:
        self.choose_all({key: value})

    def choose_all(self, settings: Mapping[str, object]) -> None:
        """Change some choices, given by their paths within the study's section, and read again."""
        self.given |= settings
        self._read()

    def ask(self, text: str, answers: Sequence[Answer]) -> None:
        """Put a question. Nothing can be imported until it is answered, by a button or by the choices."""
        self.banner.say(text)
        self._offer(answers)
        for each in self._accepting:
            each.setEnabled(False)

    def _offer(self, answers: Sequence[Answer]) -> None:
        self._offered = [answer for answer in answers if answer.label][:_MOST_ANSWERS]
        for k, each in enumerate(self.answers):
            each.setVisible(k < len(self._offered))
            if k < len(self._offered):
                each.setText(self._offered[k].label.replace("&", "&&"))

    def _answer(self, position: int) -> None:
        self.choose_all(self._offered[position].settings)

    def work(self, given: dict[str, Any]) -> Callable[[], Any]:
        """What reads the whole table under these choices."""
        raise NotImplementedError

    def show_choices(self, source: Source) -> None:
        """Show how the table is being read, now that its head is known."""
        raise NotImplementedError

    def show_result(self, result: Any) -> None:
        raise NotImplementedError

    def show_header_row(self, number: int) -> None:
        self.header.blockSignals(True)
        self.header.setValue(number)
        self.header.blockSignals(False)

    def _read(self) -> None:
        given = {key: value for key, value in self.given.items() if value is not None}
        source = Source(
            self.origin, Reading.checked({key: given[key] for key in Reading.model_fields if key in given})
        )
        self.quotes.setCurrentIndex(list(_QUOTES).index(source.reading.quotes))
        self.peek.request(given, lambda: _looked_at(source))
        self.job.request(given, self.work(given))

    def _show_file(self) -> None:
        if self.peek.state != "done":
            return
        source: Source = self.peek.result
        width = min(max(map(len, source.head), default=0), 200)
        rows = [[*cells[:width], *[""] * (width - len(cells))] for cells in source.head]
        self._raw.show_table(Table.of_rows([str(k + 1) for k in range(width)], rows))
        self._sheets[0].fit_columns()
        if source.is_workbook:
            names = source.sheets
            self.sheet.offer(names, names.index(source.sheet) if source.sheet in names else 0)
        else:
            names = list(self._encodings)
            self.encoding.setCurrentIndex(names.index(source.encoding) if source.encoding in names else -1)
            self.separator.setCurrentText(SEPARATORS.get(source.separator, ""))
        self.show_choices(source)

    def _show_outcome(self) -> None:
        job, done = self.job, self.job.state == "done"
        self.progress.setVisible(job.state == "running")
        self.progress.setValue(round(100 * job.fraction))
        for each in (*self._accepting, self._sheets[1]):
            each.setEnabled(done)
        self.summary.setText("Reading…" if job.state == "running" else "")
        self.banner.say("")
        self._offer(())
        if job.error:
            self.show_failure(job.error)
        elif done:
            self.show_result(job.result)
            self._sheets[1].fit_columns()

    def show_failure(self, error: Exception) -> None:
        cause, place = (error.cause, error.place) if isinstance(error, StudyError) else (str(error), ())
        if cause.startswith(("is ", "has ", "cannot ")):
            cause = f"{place[-1] if place else 'The table'} {cause}"
        self.understood.show_table(Table.of_rows([], []))
        if isinstance(error, Question):
            self.ask(sentence(cause), error.answers)
            return
        self.banner.say(sentence(cause), "danger")
        for each in (*self._accepting, self._sheets[1]):
            each.setEnabled(False)
