"""Importing a table of sentences."""

from collections.abc import Callable
from contextlib import suppress
from functools import partial
from pathlib import Path
from typing import Any

from PySide6.QtWidgets import QLineEdit, QWidget

from langchange_gui.reports.space import sentence_table
from langchange_gui.reports.words import counted
from langchange_gui.state.jobs import Runner
from langchange_gui.widgets.basics import Picker, button
from langchange_gui.widgets.table_dialog import TableDialog
from model import StudyError
from model.space.relations import islands
from model.study.links import Link
from model.study.space_section import read_table
from model.tables import cells
from model.tables.layout import Choices, ReadShape, Role, Shape, find_layout
from model.tables.reader import Source
from model.tables.spaces import Imported, read_space
from model.work import Work

SHAPES: dict[Shape, str] = {
    "masks": "Sentences with masks",
    "pairs": "A row for each grammar and sentence",
    "grid": "A grid of ticks",
}
_READ_SHAPES: dict[ReadShape, str] = {
    "masks": SHAPES["masks"],
    "pairs": SHAPES["pairs"],
    "grid": SHAPES["grid"],
    "parameters": "A column for each parameter",
}
_EVERY = tuple(_READ_SHAPES)
_ROLES: dict[Role, tuple[str, tuple[ReadShape, ...]]] = {
    "sentence": ("Sentence", _EVERY),
    "masks": ("Masks", ("masks",)),
    "grammar": ("Grammar", ("pairs",)),
    "force": ("Force", ("pairs",)),
    "weight": ("Weight", _EVERY),
    "example": ("Example", _EVERY),
    "tags": ("Tags", _EVERY),
    "costs": ("Costs", ("masks",)),
}
_HASH_ROWS = {None: "Ask if in doubt", "comments": "Comments", "sentences": "Sentences"}


def _read(origin: Path | str, choices: Choices) -> Work[tuple[Imported, Link | None]]:
    if isinstance(origin, Path):
        found: tuple[Imported, Link | None] = yield from read_table(origin, choices)
    else:
        found = (yield from read_space(Source(origin, choices), choices)), None
    islands(found[0].space.grammars)  # prepared here, off the window's thread
    return found


class ImportDialog(TableDialog):
    def __init__(self, parent: QWidget, runner: Runner, origin: Path | str) -> None:
        super().__init__(parent, runner, origin)
        self.replacing = False
        self.shape = Picker("Shape", list(_READ_SHAPES.values()))
        self.shape.picked.connect(lambda k: self.choose("shape", _EVERY[k]))
        self.form.addRow("Shape", self.shape)
        self.roles = {role: Picker(title) for role, (title, _) in _ROLES.items()}
        for role, picker in self.roles.items():
            picker.picked.connect(partial(self._choose_column, role))
            self.form.addRow(_ROLES[role][0], picker)
        self.parameters = QLineEdit(placeholderText="Names, with commas between")
        self.parameters.editingFinished.connect(
            lambda: self.choose("parameters", cells.tags(self.parameters.text()) or None)
        )
        self.form.addRow("Parameters", self.parameters)
        self.hashes = Picker("Rows that begin with #", list(_HASH_ROWS.values()))
        self.hashes.picked.connect(lambda k: self.choose("hash_rows", list(_HASH_ROWS)[k]))
        self.form.addRow("Rows with #", self.hashes)
        self.replace = button(
            "Use in the open study", self._replace, "Keep its settings, and replace its table."
        )
        self.arrange(self.replace, button("Open as a new study", self.accept))

    def _replace(self) -> None:
        self.replacing = True
        self.accept()

    def _choose_column(self, role: Role, number: int) -> None:
        self.choose("columns", self.given.get("columns", {}) | {role: number})

    def work(self, given: dict[str, Any]) -> Callable[[], Any]:
        return partial(_read, self.origin, Choices.checked(given))

    def show_choices(self, source: Source) -> None:
        choices = Choices.checked(self.given)
        shape, headings = choices.shape, [""] * max(map(len, source.head), default=0)
        columns = {role: int(number) - 1 for role, number in choices.columns.items()}
        with suppress(StudyError):  # the banner says why
            layout = find_layout(source, choices)
            shape, headings, columns = layout.shape, layout.headings, layout.columns
            self.show_header_row(layout.first - 1 if any(headings) else 0)
        self.shape.setCurrentIndex(_EVERY.index(shape) if shape else -1)
        self.hashes.setCurrentIndex(list(_HASH_ROWS).index(choices.hash_rows))
        options = [
            "none",
            *(f"column {k + 1}" + (heading and f": {heading}") for k, heading in enumerate(headings)),
        ]
        for role, picker in self.roles.items():
            picker.offer(options, columns.get(role, -1) + 1)
            self.form.setRowVisible(picker, (shape or "masks") in _ROLES[role][1])

    def show_result(self, result: tuple[Imported, Link | None]) -> None:
        imported, space = result[0], result[0].space
        sizes = space.languages.sizes
        text = f"{counted(space.size, 'grammar')}, {counted(len(space.sentences), 'sentence')}"
        text += f" and {counted(space.width, 'parameter')} ({', '.join(space.parameter_names)})."
        if space.size <= 8:
            text += (
                " Sentences of "
                + "; ".join(f"{label}: {size:,}" for label, size in zip(space.labels, sizes, strict=True))
                + "."
            )
        self.summary.setText(text)
        notes = list(imported.notes)
        if islands(space.grammars) > 1:
            notes.append(
                "Single flips do not connect these grammars, so the learner will be free to change "
                "several parameters at once."
            )
        self.banner.say(" ".join(notes))
        self.understood.show_table(sentence_table(space, 40))
