"""The manual, in a window of its own."""

import re
from pathlib import Path
from typing import Any

from PySide6.QtCore import Qt, QUrl, Signal
from PySide6.QtGui import QImage, QTextCursor
from PySide6.QtWidgets import QDialog, QListWidget, QWidget

from langchange_gui.widgets.basics import row
from langchange_gui.widgets.prose import Prose

_PACKAGE = Path(__file__).resolve().parent.parent
# An installed package has its own copy; a checkout keeps the manual at its top.
DOCS = _PACKAGE / "docs" if (_PACKAGE / "docs").is_dir() else _PACKAGE.parent / "docs"
PAGES = (
    "tutorial",
    "window",
    "glossary",
    "panels",
    "languages",
    "theories",
    "rules",
    "child",
    "trajectory",
    "story",
    "generation",
    "ends",
    "scenarios",
    "what-if",
    "history",
    "model",
    "study-file",
    "tables",
    "commands",
    "architecture",
    "performance",
)


def anchor(heading: str) -> str:
    """What follows `#` in a link to a heading."""
    return re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-")


class _Page(Prose):
    place_wanted = Signal(str)

    def follow(self, link: QUrl) -> None:
        if link.scheme():
            super().follow(link)
        else:
            self.place_wanted.emit(link.toString())

    def scroll_to(self, wanted: str) -> None:
        document = self.document()
        blocks = map(document.findBlockByNumber, range(document.blockCount()))
        for block in blocks:
            if block.blockFormat().headingLevel() and anchor(block.text()) == wanted:
                self.moveCursor(QTextCursor.MoveOperation.End)  # so that the heading comes to the top
                self.setTextCursor(QTextCursor(block))
                return

    def loadResource(self, kind: int, name: QUrl | str) -> Any:
        picture, ratio = QImage(str(DOCS / QUrl(name).path())), self.devicePixelRatio()
        picture = picture.scaledToWidth(int(720 * ratio), Qt.TransformationMode.SmoothTransformation)
        picture.setDevicePixelRatio(ratio)
        return picture


class Manual(QDialog):
    def __init__(self, parent: QWidget) -> None:
        super().__init__(parent)
        self.setWindowTitle("Langchange manual")
        self._texts = [(DOCS / f"{name}.md").read_text("utf-8") for name in PAGES]
        self.contents = QListWidget()
        self.contents.setAccessibleName("Pages")
        self.contents.addItems([text.partition("\n")[0].lstrip("# ") for text in self._texts])
        self.contents.setFixedWidth(200)
        self.page = _Page()
        self.page.place_wanted.connect(self.open_at)
        self.contents.currentRowChanged.connect(self._turn)
        self.setLayout(row(self.contents, self.page, margin=8))
        self.resize(1000, 640)
        self.contents.setCurrentRow(0)

    def open_at(self, place: str) -> None:
        """A page's file name, or none for the open page, and perhaps `#` and a heading."""
        page, _, heading = place.partition("#")
        self.show()
        self.raise_()
        self.activateWindow()
        if (name := Path(page).stem) in PAGES:
            self.contents.setCurrentRow(PAGES.index(name))
        self.page.verticalScrollBar().setValue(0)
        self.page.scroll_to(heading)

    def _turn(self, number: int) -> None:
        self.page.show_markdown(self._texts[number])
