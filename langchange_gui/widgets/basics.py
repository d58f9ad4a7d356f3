"""Small pieces. Qt reads most text as HTML if it can, so users' text goes through `label` and `tip`."""

import html
from collections.abc import Callable, Sequence

from PySide6.QtCore import (
    QPoint,
    QRect,
    QRectF,
    QSize,
    Qt,
)
from PySide6.QtGui import QKeyEvent, QPainter, QPaintEvent, QPalette
from PySide6.QtWidgets import (
    QBoxLayout,
    QFrame,
    QLabel,
    QLayout,
    QLayoutItem,
    QMessageBox,
    QPushButton,
    QStyle,
    QStyleOptionToolButton,
    QStylePainter,
    QToolButton,
    QWidget,
)

from langchange_gui.widgets import theme
from langchange_gui.widgets.picker import Picker as Picker  # so that the small pieces have one home

CAUTION = "#e69f00"


def tip(text: str) -> str:
    return "<p>" + html.escape(text).replace("\n", "<br>") + "</p>" if text else ""


def sentence(text: str) -> str:
    return text[:1].upper() + text[1:] + ("" if text.endswith((".", "?", "!")) else ".")


def asks_for_card(event: QKeyEvent) -> bool:
    """Whether the key is ?, or Alt+Enter as in the editor, where ? could be typed."""
    is_enter = event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter)
    return event.key() == Qt.Key.Key_Question or (
        is_enter and bool(event.modifiers() & Qt.KeyboardModifier.AltModifier)
    )


def asks_for_menu(event: QKeyEvent) -> bool:
    """Whether the key is Space or Shift+F10. Qt itself answers the Menu key."""
    is_shifted = event.modifiers() == Qt.KeyboardModifier.ShiftModifier
    return event.key() == Qt.Key.Key_Space or (is_shifted and event.key() == Qt.Key.Key_F10)


def label(text: str = "", wrap: bool = False, muted: bool = False, bold: bool = False) -> QLabel:
    made = QLabel()
    made.setTextFormat(Qt.TextFormat.PlainText)
    made.setText(text)
    made.setWordWrap(wrap)
    if muted:
        made.setForegroundRole(QPalette.ColorRole.PlaceholderText)
    if bold:
        font = made.font()
        font.setBold(True)
        made.setFont(font)
    return made


def button(text: str, action: Callable[[], object], hint: str = "") -> QPushButton:
    made = QPushButton(text)
    made.setToolTip(tip(hint))
    made.setAutoDefault(False)
    made.clicked.connect(lambda: action())
    return made


def small_button(text: str, action: Callable[[], object], hint: str = "") -> QToolButton:
    made = QToolButton()
    made.setText(text)
    made.setToolTip(tip(hint))
    made.setAccessibleName(hint or text)
    made.clicked.connect(lambda: action())
    return made


class Toggle(QToolButton):
    """Tinted while it is pressed, which the style alone hardly shows in a dark theme."""

    def __init__(self, text: str, hint: str) -> None:
        super().__init__()
        self.setText(text)
        self.setToolTip(tip(hint))
        self.setCheckable(True)

    def paintEvent(self, event: QPaintEvent) -> None:
        super().paintEvent(event)
        if self.isChecked():
            with QPainter(self) as painter:
                painter.setRenderHint(QPainter.RenderHint.Antialiasing)
                painter.setPen(theme.colour("accent"))
                painter.setBrush(theme.colour("accent", 0.2))
                painter.drawRoundedRect(QRectF(self.rect()).adjusted(0.5, 0.5, -0.5, -0.5), 2, 2)


Part = QWidget | QLayout | None  # None is stretch


def _box(direction: QBoxLayout.Direction, parts: Sequence[Part], margin: int, spacing: int) -> QBoxLayout:
    box = QBoxLayout(direction)
    box.setContentsMargins(margin, margin, margin, margin)
    box.setSpacing(spacing)
    for part in parts:
        if part is None:
            box.addStretch(1)
        elif isinstance(part, QLayout):
            box.addLayout(part)
        else:
            box.addWidget(part)
    return box


def row(*parts: Part, margin: int = 0, spacing: int = 6) -> QBoxLayout:
    return _box(QBoxLayout.Direction.LeftToRight, parts, margin, spacing)


def column(*parts: Part, margin: int = 0, spacing: int = 4) -> QBoxLayout:
    return _box(QBoxLayout.Direction.TopToBottom, parts, margin, spacing)


def holding(layout: QLayout) -> QWidget:
    widget = QWidget()
    widget.setLayout(layout)
    return widget


def message_box(parent: QWidget | None, icon: QMessageBox.Icon, text: str, more: str = "") -> QMessageBox:
    box = QMessageBox(icon, "Langchange", "", parent=parent)
    box.setTextFormat(Qt.TextFormat.PlainText)
    box.setText(f"{text}\n\n{more}" if more else text)
    return box


def complain(parent: QWidget | None, text: str, cause: object) -> None:
    box = message_box(parent, QMessageBox.Icon.Warning, text, str(cause))
    box.exec()
    box.deleteLater()


class Flow(QLayout):
    """Widgets in a row that wraps like words."""

    def __init__(self, *widgets: QWidget, spacing: int = 8) -> None:
        super().__init__()
        self._items: list[QLayoutItem] = []
        self.setContentsMargins(0, 0, 0, 0)
        self.setSpacing(spacing)
        for widget in widgets:
            self.addWidget(widget)

    def addItem(self, item: QLayoutItem) -> None:
        self._items.append(item)

    def count(self) -> int:
        return len(self._items)

    def itemAt(self, index: int) -> QLayoutItem | None:
        return self._items[index] if 0 <= index < len(self._items) else None

    def takeAt(self, index: int) -> QLayoutItem | None:
        return self._items.pop(index) if 0 <= index < len(self._items) else None

    def hasHeightForWidth(self) -> bool:
        return True

    def heightForWidth(self, width: int) -> int:
        return max((place.bottom() + 1 for _, place in self._places(width)), default=0)

    def sizeHint(self) -> QSize:
        return QSize(120, self.heightForWidth(10_000))

    def minimumSize(self) -> QSize:
        return self.sizeHint()

    def setGeometry(self, area: QRect) -> None:
        super().setGeometry(area)
        for item, place in self._places(area.width()):
            item.setGeometry(place.translated(area.topLeft()))

    def _places(self, width: int) -> list[tuple[QLayoutItem, QRect]]:
        sizes = [(item, item.sizeHint()) for item in self._items if not item.isEmpty()]
        height = max((size.height() for _, size in sizes), default=0)
        places, x, y = [], 0, 0
        for item, size in sizes:
            if x and x + size.width() > width:
                x, y = 0, y + height + self.spacing() // 2
            places.append((item, QRect(QPoint(x, y), QSize(min(size.width(), width), height))))
            x += size.width() + self.spacing()
        return places


class Problem(QLabel):
    """An error beside the thing that caused it."""

    def __init__(self) -> None:
        super().__init__()
        self.setTextFormat(Qt.TextFormat.PlainText)
        self.setWordWrap(True)
        self.setForegroundRole(QPalette.ColorRole.BrightText)
        self.hide()

    def report(self, cause: str | None) -> None:
        if cause or self.text():
            self.setText(sentence(cause) if cause else "")
            self.setVisible(bool(cause))


class Banner(QFrame):
    """A message across the top of a view, with perhaps a button that deals with it."""

    def __init__(self) -> None:
        super().__init__()
        self.message = label(wrap=True)
        self.action = button("", self._act)
        self._remedy: Callable[[], object] | None = None
        self._colour = "danger"
        layout = row(self.message, self.action, margin=6)
        layout.setStretch(0, 1)
        self.setLayout(layout)
        self.hide()

    def say(
        self, text: str, colour: str = CAUTION, remedy: tuple[str, Callable[[], object]] | None = None
    ) -> None:
        self.message.setText(text)
        self._colour, self._remedy = colour, remedy[1] if remedy else None
        self.action.setText(remedy[0] if remedy else "")
        self.action.setVisible(remedy is not None)
        self.setVisible(bool(text))
        self.update()

    def _act(self) -> None:
        if self._remedy:
            self._remedy()

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            painter.fillRect(self.rect(), theme.colour(self._colour, 0.16))
            painter.fillRect(0, 0, 3, self.height(), theme.colour(self._colour))


class _Heading(QToolButton):
    """Its arrow says whether it is open, so it does not also look pressed."""

    def paintEvent(self, event: QPaintEvent) -> None:
        option = QStyleOptionToolButton()
        self.initStyleOption(option)
        option.state &= ~QStyle.StateFlag.State_On
        painter = QStylePainter(self)
        with painter:
            painter.drawComplexControl(QStyle.ComplexControl.CC_ToolButton, option)


class Fold(QWidget):
    """Settings that can be folded away under a heading. A main one has a bold heading, and no indent."""

    def __init__(self, title: str, *parts: Part, beside: Part = None, is_main: bool = False) -> None:
        super().__init__()
        self.heading = _Heading()
        self.heading.setText(title)
        self.heading.setCheckable(True)
        self.heading.setAutoRaise(True)
        self.heading.setToolButtonStyle(Qt.ToolButtonStyle.ToolButtonTextBesideIcon)
        self.heading.setIconSize(QSize(9, 9))
        self.heading.toggled.connect(self._turn)
        self._body = holding(column(*parts))
        if is_main:
            self.heading.setFont(label(bold=True).font())
        else:
            self._body.setContentsMargins(8, 0, 0, 4)
        self.setLayout(column(row(self.heading, None, beside), self._body, spacing=2))
        self._in_use = False
        self._turn(False)

    def set_in_use(self, in_use: bool) -> None:
        """A setting that affects the result must not start out hidden."""
        if in_use and not self._in_use:
            self.heading.setChecked(True)
        self._in_use = in_use

    def _turn(self, opened: bool) -> None:
        self.heading.setArrowType(Qt.ArrowType.DownArrow if opened else Qt.ArrowType.RightArrow)
        self._body.setVisible(opened)
