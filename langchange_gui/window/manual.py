"""The manual, in a window of its own."""

from pathlib import Path
from typing import Any

from PySide6.QtCore import Qt, QUrl
from PySide6.QtGui import QImage
from PySide6.QtWidgets import QDialog, QListWidget, QWidget

from langchange_gui.widgets.basics import row
from langchange_gui.widgets.prose import Prose

_PACKAGE = Path(__file__).resolve().parent.parent
# An installed package has its own copy; a checkout keeps the manual at its top.
DOCS = _PACKAGE / "docs" if (_PACKAGE / "docs").is_dir() else _PACKAGE.parent / "docs"
PAGES = (
    "tutorial",
    "window",
    "theories",
    "rules",
    "model",
    "analyses",
    "history",
    "study-file",
    "tables",
    "commands",
    "architecture",
    "performance",
)


class _Page(Prose):
    def __init__(self, contents: QListWidget) -> None:
        super().__init__()
        self._contents = contents

    def follow(self, link: QUrl) -> None:
        if (name := Path(link.path()).stem) in PAGES and not link.scheme():
            self._contents.setCurrentRow(PAGES.index(name))
        else:
            super().follow(link)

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
        self.page = _Page(self.contents)
        self.contents.currentRowChanged.connect(self._turn)
        self.setLayout(row(self.contents, self.page, margin=8))
        self.resize(1000, 640)
        self.contents.setCurrentRow(0)

    def _turn(self, number: int) -> None:
        self.page.show_markdown(self._texts[number])
