"""Importing a file of rules."""

from functools import partial
from typing import NamedTuple

from PySide6.QtWidgets import QDialog, QWidget

from langchange_gui.editor.rules.text import RulesText
from langchange_gui.reports import Table
from langchange_gui.state.jobs import Job, Runner
from langchange_gui.widgets.basics import Banner, button, column, label, row, sentence
from langchange_gui.widgets.sheet import Sheet, TableModel
from langchange_gui.window.import_preview import Preview, preview_of
from model.space import Space, rules
from model.space.syntax import TextError


class Generated(NamedTuple):
    space: Space
    preview: Preview


def _generate(text: str) -> Generated:
    space = rules.generate(text)
    return Generated(space, preview_of(space, {}))


class RulesDialog(QDialog):
    """The rules, in which a fault can be mended, and what they generate. The file is never changed."""

    def __init__(self, parent: QWidget, runner: Runner, name: str, text: str) -> None:
        super().__init__(parent)
        self.setWindowTitle(f"Import {name}")
        self.replacing = False
        self.text, self.banner, self.summary = RulesText(), Banner(), label(wrap=True)
        self.understood = TableModel()
        self._sheet = Sheet("What the rules generate", self.understood)
        self.replace = button(
            "Use in the open study", self._replace, "Keep its settings, and replace its space."
        )
        self.new = button("Open as a new study", self.accept)
        self.new.setDefault(True)
        self.job = Job(runner, self)
        self.job.changed.connect(self._show_outcome)
        self.rejected.connect(self.job.clear)
        self.text.show_text(text)
        self.text.typed.connect(self._read)
        self._is_untouched = True

        heading = row(
            label("The rules", bold=True), None, label("Changes here leave the file as it is.", muted=True)
        )
        outcome = column(label("They generate", bold=True), self.summary, self._sheet)
        panes = row(column(heading, self.text, self.banner), outcome, spacing=10)
        panes.setStretch(0, 3)
        panes.setStretch(1, 2)
        actions = row(None, self.replace, self.new, button("Cancel", self.reject))
        self.setLayout(column(panes, actions, margin=10, spacing=8))
        self.resize(1100, 600)
        self._read(text)

    def _read(self, text: str) -> None:
        self.job.request(text, partial(_generate, text))

    def _replace(self) -> None:
        self.replacing = True
        self.accept()

    def _show_outcome(self) -> None:
        job, is_done = self.job, self.job.state == "done"
        for each in (self.replace, self.new, self._sheet):
            each.setEnabled(is_done)
        if job.state == "running":
            self.summary.setText("Generating…")
            return
        fault = job.error if isinstance(job.error, TextError) else None
        self.text.mark(fault, (), ())
        self.banner.say(sentence(str(job.error)) if job.error else "", "danger")
        self.summary.setText(job.result.preview.summary if is_done else "")
        self.understood.show_table(job.result.preview.table if is_done else Table.of_rows([], []))
        self._sheet.fit_columns()
        if fault and self._is_untouched:
            self.text.go_to(fault.line, fault.column)
        self._is_untouched = False
