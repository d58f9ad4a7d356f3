"""The study's title and notes."""

from PySide6.QtCore import QEvent, QObject, QTimer
from PySide6.QtWidgets import QLineEdit, QPlainTextEdit, QStackedWidget, QWidget

from langchange_gui.state.document import Document
from langchange_gui.widgets.basics import button, column, holding, label, row
from langchange_gui.widgets.prose import Prose
from langchange_gui.widgets.stars import with_stars_kept
from langchange_gui.widgets.typed import HoldsText
from model import with_settings


class NotesPanel(QWidget, HoldsText):
    def __init__(self, document: Document) -> None:
        super().__init__()
        self._document = document
        self._heading, self.page = label(wrap=True, bold=True), Prose()
        self.title, self.source = QLineEdit(placeholderText="Title"), QPlainTextEdit()
        self.source.setPlaceholderText("Notes, in Markdown")
        self.source.setTabChangesFocus(True)
        self._pages = QStackedWidget()
        self._pages.addWidget(holding(column(self._heading, self.page)))
        self._pages.addWidget(holding(column(self.title, self.source)))
        self.toggle = button("Edit notes", self._turn)
        self.setLayout(column(self._pages, row(None, self.toggle), margin=6))
        self._shown: tuple[str, str] | None = None
        self._pause = QTimer(self, singleShot=True, interval=500)  # so that typing reaches the recovery copy
        self._pause.timeout.connect(self.take_in)
        for typed in (self.title.textEdited, self.source.textChanged):
            typed.connect(lambda *_: self._pause.isActive() or self._pause.start())
        for editor in (self.title, self.source):
            editor.installEventFilter(self)
        document.changed.connect(self._refresh)
        self._refresh()

    def _turn(self) -> None:
        editing = self._pages.currentIndex() == 0
        self.take_in()
        self._pages.setCurrentIndex(editing)
        self.toggle.setText("Done" if editing else "Edit notes")
        if editing:
            self.source.setFocus()

    def take_in(self) -> None:
        self._pause.stop()
        changes = [("title", self.title.text())] if self.title.isModified() else []
        if self.source.document().isModified():
            changes.append(("notes", self.source.toPlainText()))
        self.title.setModified(False)
        if changes:
            self._document.edit(
                "Edit the notes", lambda study: with_settings(study, changes), continuing=True
            )

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() == QEvent.Type.FocusOut:
            self.take_in()
        return False

    def _refresh(self) -> None:
        study = self._document.study
        if self._shown != (study.title, study.notes):
            self._shown = (study.title, study.notes)
            self._heading.setText(study.title or "Untitled")
            self.page.show_markdown(with_stars_kept(study.notes, study.space.width))
            if self.title.text() != study.title:
                self.title.setText(study.title)
            if self.source.toPlainText() != study.notes:
                self.source.setPlainText(study.notes)
            self.source.document().setModified(False)
