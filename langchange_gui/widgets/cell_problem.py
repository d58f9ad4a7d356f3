"""The message under a table, with a way to be rid of its red cells."""

from PySide6.QtGui import QResizeEvent

from langchange_gui.widgets.basics import Problem, small_button
from langchange_gui.widgets.entry import EntryModel


class CellProblem(Problem):
    def __init__(self, cells: EntryModel) -> None:
        super().__init__()
        self._cells = cells
        hint = "Drop the text of every red cell. Esc drops that of the selected ones"
        self.discard = small_button("Discard", self._discard, hint)
        self.discard.setParent(self)
        self.discard.adjustSize()
        cells.reported.connect(self.report)

    def report(self, cause: str | None) -> None:
        has_red = bool(self._cells.marked())
        self.discard.setVisible(has_red)
        self.setContentsMargins(0, 0, self.discard.width() + 8 if has_red else 0, 0)
        self.setMinimumHeight(self.discard.height() if has_red else 0)
        super().report(cause)

    def _discard(self) -> None:
        self._cells.document.finish_typing()
        self._cells.discard(self._cells.marked())

    def resizeEvent(self, event: QResizeEvent) -> None:
        self.discard.move(self.width() - self.discard.width(), (self.height() - self.discard.height()) // 2)
