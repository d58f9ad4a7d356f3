"""The examples, to browse and open."""

from importlib.resources import files

from PySide6.QtCore import QSize, Qt
from PySide6.QtGui import QIcon, QPixmap
from PySide6.QtWidgets import QDialog, QListWidget, QListWidgetItem, QWidget

from langchange_gui.widgets.basics import Picker, button, column, label, row
from langchange_gui.widgets.prose import Prose
from model.study.files import example, gallery

_THUMBNAIL = QSize(176, 110)


class Gallery(QDialog):
    def __init__(self, parent: QWidget) -> None:
        super().__init__(parent)
        self.setWindowTitle("Examples")
        self._sections = gallery()
        self._names = [name for names in self._sections.values() for name in names]
        self.section, self.list, self._notes = (
            Picker("Section", ["All examples", *self._sections], 30),
            QListWidget(),
            Prose(),
        )
        self._title = label(wrap=True, bold=True)
        self.list.setAccessibleName("Examples")
        self.list.setViewMode(QListWidget.ViewMode.IconMode)
        self.list.setMovement(QListWidget.Movement.Static)
        self.list.setResizeMode(QListWidget.ResizeMode.Adjust)
        self.list.setIconSize(_THUMBNAIL)
        self.list.setWordWrap(True)
        cell = _THUMBNAIL + QSize(8, 3 * self.fontMetrics().height() + 10)
        self.list.setGridSize(cell + QSize(6, 4))
        for name in self._names:
            picture = QPixmap()
            picture.loadFromData((files("resources") / "thumbnails" / f"{name}.png").read_bytes())
            icon = QIcon(picture)
            icon.addPixmap(picture, QIcon.Mode.Selected)
            source = (
                name.removesuffix("-amended").replace("-", " ").capitalize() + ": "
                if name[-1].isdigit() or "amended" in name
                else ""
            )
            item = QListWidgetItem(icon, source + example(name).title, self.list)
            item.setSizeHint(cell)
            item.setTextAlignment(Qt.AlignmentFlag.AlignHCenter | Qt.AlignmentFlag.AlignTop)
        self.list.currentRowChanged.connect(self._describe)
        self.list.itemDoubleClicked.connect(self.accept)
        self.section.picked.connect(self._narrow)
        opening = button("Open", self.accept)
        opening.setDefault(True)
        self._notes.setFixedWidth(270)
        parts = row(column(row(self.section, None), self.list), column(self._title, self._notes), spacing=10)
        self.setLayout(column(parts, row(None, opening, button("Cancel", self.reject)), margin=10, spacing=8))
        self.resize(1090, 620)
        self.list.setCurrentRow(0)
        self.list.setFocus()

    @property
    def chosen(self) -> str:
        return self._names[self.list.currentRow()]

    def _describe(self) -> None:
        study = example(self.chosen)
        self._title.setText(study.title)
        self._notes.show_markdown(study.notes)

    def _narrow(self, position: int) -> None:
        shown = [self._names, *self._sections.values()][position]
        for k, name in enumerate(self._names):
            self.list.setRowHidden(k, name not in shown)
        self.list.setCurrentRow(self._names.index(shown[0]))
