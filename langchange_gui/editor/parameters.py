"""The parameters."""

from collections.abc import Sequence

from PySide6.QtWidgets import QMessageBox

from langchange_gui.editor.page import ListPage
from langchange_gui.state.document import Document
from langchange_gui.widgets.basics import column, label, message_box, row
from langchange_gui.widgets.entry import EntryModel, Faults
from langchange_gui.widgets.sheet import Cells, Sheet
from model import Study
from model.study import edits


class ParameterModel(EntryModel):
    headings = ("Name",)
    grows = True
    step = "Edit parameters"

    def count(self) -> int:
        return self.space.width

    def editable(self, column: int) -> bool:
        return True

    def value(self, position: int, column: int) -> str:
        return self.space.parameter_names[position]

    def applied(self, study: Study, cells: Cells, faults: Faults) -> Study:
        names = {p: text for (p, _), text in cells.items() if text.strip() or p < study.space.width}
        while study.space.width <= max(names, default=-1):
            study = edits.add_parameter(study)
        return edits.rename_parameters(study, names)


class ParametersPage(ListPage):
    noun = "parameter"

    def __init__(self, document: Document) -> None:
        cells = ParameterModel(document)
        super().__init__(cells, Sheet("Parameters", cells))
        self.sheet.horizontalHeader().setStretchLastSection(True)
        hint = (
            "Each parameter is 0 or 1, and a grammar is one setting of them all. The first is a mask's "
            "first place."
        )
        self.setLayout(
            column(
                row(None, *self.buttons.values(), spacing=3),
                self.sheet,
                self.problem,
                label(hint, True, True),
                margin=6,
            )
        )

    def add(self) -> None:
        if self.cells.restructure("Add a parameter", edits.add_parameter):
            self.type_into(self.cells.space.width - 1)

    def kept(self, study: Study, order: Sequence[int]) -> Study:
        return edits.reorder_parameters(study, order)

    def remove(self) -> None:
        values = {}
        for p in self.selected():
            if (value := self.ask_value(self.cells.space.parameter_names[p])) is None:
                return
            values[p] = value

        def removed(study: Study) -> Study:
            for p in sorted(values, reverse=True):
                study = edits.remove_parameter(study, p, values[p])
            return study

        self.cells.restructure("Remove parameters", removed)

    def ask_value(self, name: str) -> int | None:
        question = f"Removing “{name}” halves the space. Which grammars should stay?"
        box = message_box(
            self, QMessageBox.Icon.Question, question, "Speakers of the others join their twins."
        )
        answers = [
            box.addButton(f"Those where it is {bit}", QMessageBox.ButtonRole.AcceptRole) for bit in (0, 1)
        ]
        box.addButton(QMessageBox.StandardButton.Cancel)
        box.exec()
        box.deleteLater()
        return next((bit for bit, answer in enumerate(answers) if answer is box.clickedButton()), None)
