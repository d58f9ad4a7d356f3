"""A view's banner, in which a caution can be folded to one line."""

from collections.abc import Callable

from PySide6.QtCore import QSettings, Qt
from PySide6.QtGui import QResizeEvent

from langchange_gui.widgets.basics import CAUTION, Banner, small_button, tip

_FOLDED = "folded_caution"


class FoldingBanner(Banner):
    """A folded caution stays so in every view, until its words change. An error is never folded."""

    def __init__(self) -> None:
        super().__init__()
        self._caution = ""
        self.fold = small_button("Less", self._turn, "Show this warning on one line, or in full.")
        self.fold.setAutoRaise(True)
        self.fold.hide()
        self.message.setMinimumWidth(1)  # or a folded line would keep the pane from narrowing
        layout = self.layout()
        assert layout is not None
        layout.addWidget(self.fold)

    def say(
        self, text: str, colour: str = CAUTION, remedy: tuple[str, Callable[[], object]] | None = None
    ) -> None:
        super().say(text, colour, remedy)
        self._caution = text if colour == CAUTION else ""
        self._arrange()

    @property
    def _is_folded(self) -> bool:
        return bool(self._caution) and QSettings().value(_FOLDED) == self._caution

    def _turn(self) -> None:
        QSettings().setValue(_FOLDED, "" if self._is_folded else self._caution)
        for banner in self.window().findChildren(FoldingBanner):
            banner._arrange()

    def _arrange(self) -> None:
        text, metrics, is_folded = self._caution, self.fontMetrics(), self._is_folded
        buttons = [self.fold, *([] if self.action.isHidden() else [self.action])]
        room = self.width() - 16 - sum(button.sizeHint().width() + 6 for button in buttons)
        self.fold.setVisible(metrics.horizontalAdvance(text) > max(room, 0))
        self.fold.setText("More" if is_folded else "Less")
        self.message.setWordWrap(not is_folded)
        self.message.setToolTip(tip(text) if is_folded else "")
        if text:
            self.message.setText(
                metrics.elidedText(text, Qt.TextElideMode.ElideRight, room) if is_folded else text
            )

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._arrange()
