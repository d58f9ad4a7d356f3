"""The parameters, their values, and the combinations that are excluded."""

import re
from collections.abc import Sequence
from contextlib import suppress
from typing import Any

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QInputDialog, QMessageBox

from langchange_gui.editor.alternatives import listed, read_list
from langchange_gui.editor.exclusions import ExclusionsPage
from langchange_gui.editor.fitted import FittedSheet, Width
from langchange_gui.editor.page import MADE_BY_RULES, HintedModel, ListPage
from langchange_gui.state.document import Document
from langchange_gui.widgets import theme
from langchange_gui.widgets.basics import Banner, column, label, message_box, row
from langchange_gui.widgets.entry import Faults, renumber
from langchange_gui.widgets.sheet import Cells, Index
from model import Study, StudyError
from model.space.parameters import Parameter
from model.study import edits

NAME, VALUES, GLOSS, GLOSSES, ONLY_IF = range(5)
_WIDTHS = (Width(14), Width(22, 50), *[Width(14, 60, gives=True)] * 2, Width(16, gives=True))
_MOST_BUTTONS = 4
_ALREADY = (
    "“{}” already has the values − and +. To say what they mean, use Values' glosses. "
    "To rename them, type words, such as low, high."
)


class ParameterModel(HintedModel):
    headings = ("Name", "Values", "Gloss", "Values' glosses", "Only if")
    hints = (
        "Such as V2, order or pro-drop.",
        "Their names, such as SOV, SVO, VSO. Leave it blank for a parameter that is + or −.",
        "What the parameter means.",
        "What its values mean, such as SOV: verb last; VSO: verb first.",
        "A condition on parameters above it, such as -pro-drop. Elsewhere it has its first value.",
    )
    step = "Edit parameters"
    unique_column = NAME
    told = Signal(str)  # why good typing changed nothing

    def refresh(self, rows: Sequence[int] | None = None) -> None:
        self.grows = not self.document.study.space.rules
        super().refresh()

    def count(self) -> int:
        return self.space.width

    def editable(self, column: int) -> bool:
        return not self.space.rules

    def why_locked(self, column: int) -> str:
        return MADE_BY_RULES if self.space.rules else ""

    def value(self, position: int, column: int) -> str:
        parameter = self.space.parameters[position]
        glosses = zip(_value_names(parameter), parameter.glosses, strict=False)
        return (
            parameter.name,
            listed(parameter.values),
            parameter.gloss,
            listed((f"{value}: {gloss}" for value, gloss in glosses if gloss), ";"),
            parameter.only_if,
        )[column]

    def _is_switch(self, row: int, column: int) -> bool:
        return column == VALUES and row < len(self.rows) and not self.text(row, column)

    def shown(self, row: int, column: int) -> str:
        return "− or +" if self._is_switch(row, column) else self.text(row, column)

    def data(self, index: Index, role: int = 0) -> Any:
        if role == Qt.ItemDataRole.ForegroundRole and self._is_switch(index.row(), index.column()):
            return theme.colour("muted")
        return super().data(index, role)

    def is_whole_table(self, block: list[list[str]]) -> bool:
        return False

    def enter(self, cells: Cells) -> None:
        switches = [
            self.space.parameters[row].name
            for (row, column), text in cells.items()
            if column == VALUES
            and row < self.count()
            and self.space.parameters[row].is_switch
            and _are_signs(text)
        ]
        super().enter(cells)
        self.told.emit(_ALREADY.format(switches[0]) if switches else "")

    def applied(self, study: Study, cells: Cells, faults: Faults) -> Study:
        count = study.space.width
        added = sorted({p for (p, _), text in cells.items() if p >= count and text.strip()})
        positions = {p: p for p in range(count)} | {p: k for k, p in enumerate(added, count)}
        for _ in added:
            study = edits.add_parameter(study)
        typed = {cell: text.strip() for cell, text in cells.items() if cell[0] < count or text.strip()}
        names = {positions[p]: text for (p, column), text in typed.items() if column == NAME}
        if len(names) > 1:
            # All at once, so that two can be exchanged; or else one by one, to find the bad ones.
            with suppress(StudyError):
                study = edits.rename_parameters(study, names)
                typed = {cell: text for cell, text in typed.items() if cell[1] != NAME}
        for p, column in sorted(typed, key=lambda cell: cell[::-1]):
            try:
                study = _entered(study, positions[p], column, typed[p, column])
            except StudyError as error:
                faults[p, column] = error.cause
        renumber(positions, cells, faults)
        return study


def _value_names(parameter: Parameter) -> Sequence[str]:
    return parameter.values or "−+"


def _entered(study: Study, p: int, column: int, text: str) -> Study:
    parameter = study.space.parameters[p]
    if column == NAME:
        return edits.rename_parameters(study, {p: text})
    if column == VALUES:
        return edits.set_values(study, p, _values(text))
    if column == GLOSS:
        return edits.gloss_parameter(study, p, text, parameter.glosses)
    if column == GLOSSES:
        return edits.gloss_parameter(study, p, parameter.gloss, _glosses(text, parameter))
    return edits.set_only_if(study, p, text)


def _are_signs(text: str) -> bool:
    """Whether it only lists the two signs, as in "+, -", "- or +" and "+/-"."""
    return sorted(re.split(r"(?:[\s,;/]|or)+", re.sub("[−–]", "-", text.strip()))) == ["+", "-"]


def _values(text: str) -> tuple[str, ...]:
    if _are_signs(text):
        return ()
    names = tuple(name for name in read_list(text) if name)
    if len(names) == 1:
        raise StudyError("give at least two values, with commas between them, or none for + and −")
    return names


def _glosses(text: str, parameter: Parameter) -> tuple[str, ...]:
    """Each follows its value and a colon, or else they are in the values' order."""
    names, glosses = _value_names(parameter), [""] * parameter.count
    for place, part in enumerate(read_list(text, ";")):
        start, _, rest = part.partition(":")
        name = "−" if start == "-" and parameter.is_switch else start.strip()
        value, gloss = (names.index(name), rest.strip()) if rest and name in list(names) else (place, part)
        if gloss and (value >= parameter.count or glosses[value]):
            raise StudyError(f"give one gloss for each value, as in {names[0]}: …; {names[1]}: …")
        if gloss:
            glosses[value] = gloss
    return tuple(glosses) if any(glosses) else ()


class ParametersPage(ListPage):
    noun = "parameter"

    def __init__(self, document: Document) -> None:
        cells = ParameterModel(document)
        super().__init__(cells, FittedSheet("Parameters", cells, _WIDTHS))
        self.exclusions = ExclusionsPage(document)
        self.news = Banner()
        cells.told.connect(self.news.say)
        document.changed.connect(self.news.hide)
        hint = "A grammar has one value of each parameter. Name the values, or leave them as − and +."
        tools = row(label(hint, wrap=True, muted=True), *self.buttons.values(), spacing=3)
        tools.setStretch(0, 1)
        layout = column(tools, self.sheet, self.problem, self.news, self.exclusions, margin=6)
        layout.setStretchFactor(self.sheet, 5)
        layout.setStretchFactor(self.exclusions, 2)
        self.setLayout(layout)

    def add(self) -> None:
        if self.cells.restructure("Add a parameter", edits.add_parameter):
            self.type_into(self.cells.space.width - 1)

    def kept(self, study: Study, order: Sequence[int]) -> Study:
        return edits.reorder_parameters(study, order)

    def remove(self) -> None:
        values = {}
        selected = self.selected()
        if len(selected) == self.cells.count():
            self.problem.report("A space needs at least one parameter")
            return
        for p in selected:
            if (value := self.ask_value(self.cells.space.parameters[p])) is None:
                return
            values[p] = value

        def removed(study: Study) -> Study:
            for p in sorted(values, reverse=True):
                study = edits.remove_parameter(study, p, values[p])
            return study

        self.cells.restructure("Remove parameters", removed)

    def ask_value(self, parameter: Parameter) -> int | None:
        question = f"Without “{parameter.name}”, which grammars should stay?"
        more = "Speakers of the others join their twins."
        options = [f"Those with {parameter.short(value)}" for value in range(parameter.count)]
        if len(options) > _MOST_BUTTONS:
            asking = f"Which grammars should stay? {more}"
            chosen, is_answered = QInputDialog.getItem(self, "Langchange", asking, options, editable=False)
            return options.index(chosen) if is_answered else None
        box = message_box(self, QMessageBox.Icon.Question, question, more)
        role = QMessageBox.ButtonRole.AcceptRole
        answers = [box.addButton(option.replace("&", "&&"), role) for option in options]
        box.addButton(QMessageBox.StandardButton.Cancel)
        box.exec()
        box.deleteLater()
        return next((value for value, answer in enumerate(answers) if answer is box.clickedButton()), None)
