"""Importing a table of sentences."""

import re
from collections.abc import Callable, Mapping
from contextlib import suppress
from functools import partial
from pathlib import Path
from typing import Any, NamedTuple

from PySide6.QtWidgets import QLineEdit, QWidget

from langchange_gui.state.jobs import Runner
from langchange_gui.widgets.basics import Picker, button
from langchange_gui.widgets.table_dialog import TableDialog
from langchange_gui.window.import_preview import Preview, preview_of
from model import StudyError
from model.study.links import Link
from model.study.saving import Export
from model.study.space_section import read_table
from model.tables import cells
from model.tables.finding import find_layout
from model.tables.layout import Choices, Role, Shape
from model.tables.reader import Source
from model.tables.spaces import Imported, read_space
from model.work import Work

_TABLES: dict[Shape, str] = {
    "masks": "Sentences with conditions or masks",
    "parameters": "A column for each parameter",
    "grid": "A column for each grammar",
    "pairs": "A row for each grammar and sentence",
}
SHAPES: dict[Export, str] = dict([*_TABLES.items(), ("rules", "The rules")])
_EVERY = tuple(_TABLES)
_ROLES: dict[Role, tuple[str, tuple[Shape, ...]]] = {
    "sentence": ("Sentence", _EVERY),
    "masks": ("Condition", ("masks",)),
    "grammar": ("Grammar", ("pairs",)),
    "force": ("Force", ("pairs",)),
    "weight": ("Weight", _EVERY),
    "example": ("Example", _EVERY),
    "tags": ("Tags", _EVERY),
    "costs": ("Costs", ("masks", "parameters")),
}
_ASK = "Ask if in doubt"
# By the key of a choice: its title, its options with the default first, and the shapes that it bears on.
_OPTIONS: dict[str, tuple[str, Mapping[object, str], tuple[Shape, ...]]] = {
    "counts": ("Numbers are", {True: "Weights in each grammar", False: "Only ticks"}, ("grid",)),
    "decimal": ("Decimal mark", {None: _ASK, "point": "Point", "comma": "Comma"}, _EVERY),
    "totals": ("Sums", {None: _ASK, True: "Are totals", False: "Are data"}, ("grid",)),
    "hash_rows": ("Rows with #", {None: _ASK, "comments": "Comments", "sentences": "Sentences"}, _EVERY),
}


class Read(NamedTuple):
    imported: Imported
    link: Link | None  # None for the clipboard
    preview: Preview


def _read(origin: Path | str, choices: Choices) -> Work[Read]:
    link = None
    if isinstance(origin, Path):
        imported, link = yield from read_table(origin, choices)
    else:
        imported = yield from read_space(Source(origin, choices), choices)
    return Read(imported, link, preview_of(imported.space, imported.weights))


def _parameters(text: str) -> list[dict[str, object]] | None:
    """Those in a list such as `order (SOV, SVO), V2`. Brackets around one word are part of a name."""
    found: list[dict[str, object]] = []
    for part in re.findall(r"(?:\([^()]*\)|[^,;])+", text):
        if valued := re.fullmatch(r"(.*?)\(([^()]*[,;][^()]*)\)\s*", part):
            found.append({"name": valued[1].strip(), "values": cells.tags(valued[2])})
        elif part.strip():
            found.append({"name": part.strip()})
    return found or None


class ImportDialog(TableDialog):
    def __init__(self, parent: QWidget, runner: Runner, origin: Path | str) -> None:
        super().__init__(parent, runner, origin)
        self.replacing = False
        self.shape = Picker("Shape", list(_TABLES.values()))
        self.shape.picked.connect(lambda k: self.choose("shape", _EVERY[k]))
        self.form.addRow("Shape", self.shape)
        self.roles = {role: Picker(title) for role, (title, _) in _ROLES.items()}
        for role, picker in self.roles.items():
            picker.picked.connect(partial(self._choose_column, role))
            self.form.addRow(_ROLES[role][0], picker)
        self.skip = self._add_text("Leave out", "Columns, by their headings", "skip", cells.tags)
        self.parameters = self._add_text(
            "Parameters", "As in: order (SOV, SVO), V2", "parameters", _parameters
        )
        self.exclude = self._add_text(
            "Exclude", "As in: order=VSO and +V2", "exclude", lambda text: text or None
        )
        self.options = {
            key: Picker(title, list(options.values())) for key, (title, options, _) in _OPTIONS.items()
        }
        for key, picker in self.options.items():
            picker.picked.connect(partial(self._choose_option, key))
            self.form.addRow(_OPTIONS[key][0], picker)
        self.replace = button(
            "Use in the open study", self._replace, "Keep its settings, and replace its table."
        )
        self.arrange(self.replace, button("Open as a new study", self.accept))

    def _add_text(self, title: str, hint: str, key: str, read: Callable[[str], object]) -> QLineEdit:
        field = QLineEdit(placeholderText=hint)
        field.setAccessibleName(title)

        def enter() -> None:
            value = read(field.text().strip())
            if (value or None) != (self.given.get(key) or None):
                self.choose(key, value)

        field.editingFinished.connect(enter)
        self.form.addRow(title, field)
        return field

    def accept(self) -> None:
        """Not while a choice that has just been typed is being read."""
        if self.job.state == "done":
            super().accept()

    def _replace(self) -> None:
        self.replacing = self.job.state == "done"
        self.accept()

    def _choose_column(self, role: Role, number: int) -> None:
        self.choose("columns", self.given.get("columns", {}) | {role: number})

    def _choose_option(self, key: str, position: int) -> None:
        self.choose(key, list(_OPTIONS[key][1])[position])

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
        if self.job.state == "done":  # the whole table may have told more than its head
            shape = self.job.result.imported.layout.shape
        self._show_shape(shape)
        for key, picker in self.options.items():
            picker.setCurrentIndex(list(_OPTIONS[key][1]).index(getattr(choices, key)))
        if not self.skip.hasFocus():
            self.skip.setText(cells.spelled_tags(list(map(str, choices.skip))))
        options = ["none"]
        options += [f"column {k + 1}" + (heading and f": {heading}") for k, heading in enumerate(headings)]
        for role, picker in self.roles.items():
            picker.offer(options, columns.get(role, -1) + 1)

    def _show_shape(self, shape: Shape | None) -> None:
        self.shape.setCurrentIndex(_EVERY.index(shape) if shape else -1)
        for role, picker in self.roles.items():
            self.form.setRowVisible(picker, (shape or "masks") in _ROLES[role][1])
        for key, picker in self.options.items():
            self.form.setRowVisible(picker, (shape or "masks") in _OPTIONS[key][2])

    def show_result(self, result: Read) -> None:
        self._show_shape(result.imported.layout.shape)
        self.summary.setText(result.preview.summary)
        notes = list(result.imported.notes)
        if not result.preview.is_connected:
            notes.append(
                "Single flips do not connect these grammars, so the learner will be free to change "
                "several parameters at once."
            )
        self.banner.say(" ".join(notes))
        self.understood.show_table(result.preview.table)
