"""A number that can be dragged or typed."""

import math
import re
from contextlib import suppress

from PySide6.QtCore import QEvent, QPoint, Qt, Signal
from PySide6.QtGui import QKeyEvent, QMouseEvent, QPainter, QPaintEvent, QWheelEvent
from PySide6.QtWidgets import QLineEdit, QSlider, QStyle

from langchange_gui.widgets import theme
from langchange_gui.widgets.basics import asks_for_menu
from langchange_gui.widgets.typed import HoldsText, Refusal, is_in_use, reveal
from model import StudyError
from model.settings import Range
from model.tables import cells

_STEPS = 1000
ENDLESS = "∞"  # shown for the word that a setting admits in place of a number


def spell(value: float, limits: Range) -> str:
    if limits.scale == "percent":
        return f"{100 * value:.6g}%"
    return f"{value:.0f}" if limits.whole else f"{value:.6g}"


def parse(text: str, limits: Range) -> float | str:
    """What the user typed, in the setting's own units, or a formula if it admits them. Raises StudyError."""
    text = text.strip()
    if limits.word and text.casefold() in (limits.word, limits.word_label.casefold(), ENDLESS):
        return limits.word
    try:
        number = cells.number(text.removesuffix("%"), decimal="." if limits.whole else None)
    except StudyError:
        if not (limits.admits_formulas and text):
            raise
        formula: float | str = limits.check(text)
        return formula
    if limits.scale == "percent":
        Range(100 * limits.low, 100 * limits.high).check(number)
        number /= 100
    checked: float = limits.check(number)
    return checked


def says_the_same(typed: str, shown: str) -> bool:
    """Whether two texts differ only in how their words and numbers are spelled, as 0,5 and 0.50% do."""
    return _meaning(typed) == _meaning(shown)


def _meaning(text: str) -> list[float | str]:
    with suppress(StudyError):
        return [cells.number(text.strip().removesuffix("%"), decimal=".")]
    parts: list[float | str] = []
    for part in re.findall(r'[^\s,;%"]+', text.casefold()):
        try:
            parts.append(cells.number(part))
        except StudyError:
            parts.append(part)
    return parts


class EntryBox(QLineEdit, HoldsText):
    """A line of the study. Text that its owner does not accept stays, in red, until it is mended.

    The owner gives `show_text` what the study has, and edits the study when text is `entered`.
    """

    entered = Signal(str)

    def __init__(self, name: str) -> None:
        super().__init__()
        self.setAccessibleName(name)
        self._shown = ""
        self._accepted = False
        self.editingFinished.connect(self.take_in)
        self.returnPressed.connect(self._try_again)

    def show_text(self, text: str, force: bool = False) -> None:
        """Anything typed stays unless the text is new, or is forced."""
        if text != self._shown or (force and text != self.text()):
            self._shown = text
            self.setText(text)
            self.setCursorPosition(0)

    @property
    def is_refused(self) -> bool:
        return not self.isModified() and self.text() != self._shown

    def take_in(self) -> None:
        if not self.isModified():
            return
        self.setModified(False)
        self._accepted = False
        self.entered.emit(self.text())
        if self._accepted or says_the_same(self.text(), self._shown):
            self.show_text(self._shown, force=True)
        self.update()

    def _try_again(self) -> None:
        """What was refused, such as a name that was taken, may be right by now."""
        if self.is_refused:
            self.setModified(True)
            self.take_in()

    def study_changed(self) -> None:
        self._accepted = True

    def study_opened(self) -> None:
        self.show_text(self._shown, force=True)

    def refusals(self) -> list[Refusal]:
        if self.is_refused and is_in_use(self):
            return [Refusal(self.accessibleName(), self.text(), "", self._go_to)]
        return []

    def _go_to(self) -> None:
        reveal(self)
        self.selectAll()

    def paintEvent(self, event: QPaintEvent) -> None:
        super().paintEvent(event)
        if self.is_refused:
            with QPainter(self) as painter:
                painter.fillRect(self.rect().adjusted(1, 1, -1, -1), theme.colour("danger", 0.28))

    def event(self, event: QEvent) -> bool:
        if event.type() == QEvent.Type.ShortcutOverride and not self.isModified():
            return False  # with nothing typed, Undo belongs to the study
        return super().event(event)


class NumberBox(EntryBox):
    def __init__(self, name: str, characters: int = 8) -> None:
        super().__init__(name)
        self.setAlignment(Qt.AlignmentFlag.AlignRight)
        self._characters = characters
        self._fit()

    def _fit(self) -> None:
        self.setFixedWidth(self.fontMetrics().horizontalAdvance("0" * self._characters) + 12)

    def changeEvent(self, event: QEvent) -> None:
        super().changeEvent(event)
        if event.type() == QEvent.Type.FontChange:
            self._fit()


class Slider(QSlider):
    moved = Signal(float)
    grabbed = Signal()
    dropped = Signal()
    menu_wanted = Signal(QPoint)  # by the keyboard; where on the screen

    def __init__(self, name: str, limits: Range) -> None:
        super().__init__(Qt.Orientation.Horizontal)
        self.setAccessibleName(name)
        self.setRange(0, _STEPS)
        self.setSingleStep(10)
        self.setPageStep(100)
        self.setMinimumWidth(70)
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.limits = limits
        self._number = 0.0
        self.valueChanged.connect(self._report)

    def show_number(self, number: float) -> None:
        self._number = number
        low, high = self._ends()
        if not self.isSliderDown():
            self.blockSignals(True)
            self.setValue(round(_STEPS * min(max((self._along(number) - low) / (high - low or 1), 0), 1)))
            self.blockSignals(False)

    def _along(self, number: float) -> float:
        return math.log(max(number, 1e-300)) if self.limits.scale == "log" else number

    def _ends(self) -> tuple[float, float]:
        low, high = self.limits.usual_ends
        return self._along(low), self._along(high)

    def _number_at(self, position: int) -> float:
        low, high = self._ends()
        along = low + (high - low) * position / _STEPS
        number = float(f"{math.exp(along):.3g}") if self.limits.scale == "log" else round(along, 10)
        return round(number) if self.limits.whole else number

    def _report(self, position: int) -> None:
        self.moved.emit(self._number_at(position))

    def mousePressEvent(self, event: QMouseEvent) -> None:
        if event.button() == Qt.MouseButton.LeftButton:
            self.grabbed.emit()
            self.setSliderDown(True)
            if abs(self._position(event) - self.value()) * self.width() > 8 * _STEPS:  # not on the handle
                self.setValue(self._position(event))

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        if self.isSliderDown():
            self.setValue(self._position(event))

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        if self.isSliderDown():
            self.setSliderDown(False)
            self.dropped.emit()

    def _position(self, event: QMouseEvent) -> int:
        return QStyle.sliderValueFromPosition(0, _STEPS, round(event.position().x()) - 8, self.width() - 16)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        keys: dict[int, int] = {
            Qt.Key.Key_Left: -1,
            Qt.Key.Key_Down: -1,
            Qt.Key.Key_Right: 1,
            Qt.Key.Key_Up: 1,
        }
        sign = keys.get(event.key(), 0)
        if asks_for_menu(event):
            self.menu_wanted.emit(self.mapToGlobal(self.rect().bottomLeft()))
        elif sign and self.limits.whole and self._number_at(self.value() + sign * 10) == self._number:
            # Among small whole numbers, one notch is less than one.
            self.moved.emit(min(max(self._number + sign, self.limits.low), self.limits.high))
        else:
            super().keyPressEvent(event)

    def wheelEvent(self, event: QWheelEvent) -> None:
        event.ignore()  # scrolling a panel must not change a setting
