"""What the mouse and the keyboard do on a plot: read values, click, and drag the cursor or a handle."""

from typing import Any

from PySide6.QtCore import QEvent, QObject, QPoint, QPointF, Qt, Signal
from PySide6.QtGui import QKeyEvent, QMouseEvent
from PySide6.QtWidgets import QApplication
from shiboken6 import isValid

from langchange_gui.charts import Handle, hover
from langchange_gui.widgets.basics import asks_for_card
from langchange_gui.widgets.grips import Grips
from langchange_gui.widgets.layers import Moving
from langchange_gui.widgets.readout import Readout

_REACH = 5  # pixels from the cursor's line within which it can be taken hold of
_KEY = Qt.Key
_MOVES: dict[int, QPointF] = {
    _KEY.Key_Left: QPointF(-1, 0),
    _KEY.Key_Right: QPointF(1, 0),
    _KEY.Key_Up: QPointF(0, -1),
    _KEY.Key_Down: QPointF(0, 1),
}


class Pointer(QObject):
    """Places here are in pixels, from the top left of the plot's area."""

    clicked = Signal(float, float)
    cards_wanted = Signal(list, QPoint)
    scrubbed = Signal(int)  # the generation to which the cursor is dragged
    zoomed = Signal()
    zoom_reset = Signal()

    def __init__(self, canvas: Any, moving: Moving, grips: Grips) -> None:
        super().__init__(canvas)
        self.pans = False  # whether a drag on the background pans; otherwise it moves the cursor
        self.readout = Readout(canvas)
        self._canvas, self._view, self._moving, self._grips = canvas, moving.view, moving, grips
        self._viewport = canvas.viewport()
        self._at: QPointF | None = None
        self._by_key = False
        self._pressed: QPointF | None = None  # where a press began that may drag the cursor
        self._is_scrubbing = False
        self._origin = QPointF()  # of the plot's area on the screen, at the last press
        canvas.scene().sigMouseMoved.connect(self._hover)
        canvas.scene().sigMouseClicked.connect(self._click)
        canvas.installEventFilter(self)
        self._viewport.installEventFilter(self)

    # Reading

    def _hover(self, in_scene: QPointF) -> None:
        self._point(self._view.mapFromScene(in_scene))

    def _point(self, at: QPointF | None, by_key: bool = False) -> None:
        self._at, self._by_key = at, by_key
        self._grips.hover(None if by_key else at)
        self.refresh()

    def refresh(self) -> None:
        """Show what is now under the pointer."""
        at, moving, grip = self._at, self._moving, self._grips.current()
        reading, shape = None, Qt.CursorShape.ArrowCursor
        cross: tuple[float | None, float | None] = (None, None)
        is_lit = False
        if grip is not None:
            reading, at = self._grips.reading(self._by_key), grip.box.center()
            is_handle = isinstance(grip.mark, Handle)
            shape = Qt.CursorShape.SizeVerCursor if is_handle else Qt.CursorShape.SizeHorCursor
        elif moving.chart is not None and at is not None and moving.frame.area.contains(at):
            x, y = moving.frame.place(at)
            reading = hover.read(moving.chart, x, y, self._view.viewPixelSize())
            ruled = None if reading is None else reading.x
            cross = (x if ruled is None else ruled, y) if self._by_key else (ruled, None)
            is_lit = self._is_scrubbing or self._is_on_cursor(at)
            if is_lit:
                cross = (None, None)
                shape = Qt.CursorShape.SplitHCursor if moving.chart.x.time else Qt.CursorShape.SplitVCursor
                reading = None if self._is_scrubbing else hover.Reading("Drag this line through time.", [])
        if (cross, is_lit) != (moving.cross, moving.is_lit):
            moving.cross, moving.is_lit = cross, is_lit
            moving.update()
        if shape != self._viewport.cursor().shape():
            self._viewport.setCursor(shape)
        if reading is None or at is None:
            self.readout.hide()
        else:
            self.readout.show_reading(reading, self._on_canvas(at))

    def _on_canvas(self, at: QPointF) -> QPoint:
        place: QPoint = self._canvas.mapFromScene(self._view.mapToScene(at))
        return place

    def _is_on_cursor(self, at: QPointF) -> bool:
        if (ends := self._moving.cursor_line()) is None:
            return False
        away = ends[0] - at
        return abs(away.x() if ends[0].x() == ends[1].x() else away.y()) <= _REACH

    # Clicking

    def _click(self, event: Any) -> None:
        at = self._view.mapFromScene(event.scenePos())
        if event.button() == Qt.MouseButton.LeftButton and not event.double():
            self._choose(at)
        elif event.button() == Qt.MouseButton.RightButton:
            self._ask_for_cards(at)

    def _choose(self, at: QPointF) -> None:
        if self._moving.chart is not None and self._moving.frame.area.contains(at):
            self.clicked.emit(*self._moving.frame.place(at))

    def _ask_for_cards(self, at: QPointF) -> None:
        if (chart := self._moving.chart) is None:
            return
        x, y = self._moving.frame.place(at)
        if grammars := hover.grammars_at(chart, x, y, self._view.viewPixelSize()):
            self.cards_wanted.emit(grammars, self._canvas.mapToGlobal(self._on_canvas(at)))

    # Dragging

    def _mouse(self, event: QMouseEvent) -> bool:
        """Whether the event belongs to the drag of a handle or the cursor, which pyqtgraph must not see."""
        at = self._view.mapFromScene(self._canvas.mapToScene(event.position().toPoint()))
        is_left = event.button() == Qt.MouseButton.LeftButton
        if event.type() in (QEvent.Type.MouseButtonPress, QEvent.Type.MouseButtonDblClick) and is_left:
            self._origin = event.globalPosition() - at
            is_taken = self._take(at)
            # The second click of a pair is no click of its own.
            self._is_scrubbing = self._pressed is not None and event.type() != QEvent.Type.MouseButtonPress
            return is_taken
        if not self._grips.is_held and self._pressed is None:
            return False
        if event.type() == QEvent.Type.MouseMove:
            # From where the plot was at the press, since a caption that grows may move it.
            self._drag(event.globalPosition() - self._origin)
        elif event.type() == QEvent.Type.MouseButtonRelease and is_left:
            was_click = self._pressed is not None and not self._is_scrubbing
            self._let_go()
            if was_click:
                self._choose(at)
        self._point(at)
        return True

    def _take(self, at: QPointF) -> bool:
        self._let_go()
        if self._grips.take(at):
            return True
        has_cursor = self._moving.cursor_line() is not None and self._moving.frame.area.contains(at)
        if has_cursor and (self._is_on_cursor(at) or not self.pans):
            self._pressed = at
        return self._pressed is not None

    def _drag(self, at: QPointF) -> None:
        if self._pressed is None:
            self._grips.drag(at)
            return
        if (at - self._pressed).manhattanLength() >= QApplication.startDragDistance() / 2:
            self._is_scrubbing = True
        if self._is_scrubbing and (chart := self._moving.chart) is not None:
            x, y = self._moving.frame.place(at)
            time, place = (chart.x.time, x) if chart.x.time else (chart.y.time, y)
            if time is not None:
                self.scrubbed.emit(round(min(max(time.generation(place), 0), 1e9)))

    def _let_go(self, keep: bool = True) -> None:
        self._pressed, self._is_scrubbing = None, False
        self._grips.release(keep)

    # The keyboard

    def _press(self, event: QKeyEvent) -> bool:
        """The arrow keys move a pointer of the keyboard's own, and Enter clicks with it."""
        key, area = event.key(), self._moving.frame.area
        at = self._at if self._at is not None and area.contains(self._at) else area.center()
        if key == _KEY.Key_Escape and self._grips.chosen is not None:
            self._let_go(keep=False)
            self._point(None)
        elif key in (_KEY.Key_Tab, _KEY.Key_Backtab):
            return self._tab(event)
        elif self._grips.press(event):
            pass
        elif key in _MOVES:
            step = 2 if event.modifiers() & Qt.KeyboardModifier.ShiftModifier else 12
            moved = at + _MOVES[key] * step
            self._point(moved if area.contains(moved) else at, by_key=True)
        elif asks_for_card(event) or key == _KEY.Key_Menu:
            self._ask_for_cards(at)
        elif key in (_KEY.Key_Return, _KEY.Key_Enter, _KEY.Key_Space):
            self._choose(at)
        elif key in (_KEY.Key_Plus, _KEY.Key_Equal, _KEY.Key_Minus):
            factor = 1.25 if key == _KEY.Key_Minus else 0.8
            self._view.scaleBy((factor, factor), QPointF(*self._moving.frame.place(at)))
            self.zoomed.emit()
        elif key == _KEY.Key_0:
            self.zoom_reset.emit()
        else:
            return False
        return True

    def _tab(self, event: QKeyEvent) -> bool:
        """Tab goes through the handles before it leaves the plot."""
        if self._grips.is_held or event.modifiers() & Qt.KeyboardModifier.ControlModifier:
            return False
        stays = self._grips.choose_next(event.key() == _KEY.Key_Tab)
        self._at, self._by_key = None, True
        self.refresh()
        return stays

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        kind = event.type()
        if isinstance(event, QMouseEvent):
            return watched is self._viewport and self._mouse(event)
        if watched is not self._canvas or not isValid(self._viewport):  # it loses focus as it is destroyed
            return False
        if kind in (QEvent.Type.Hide, QEvent.Type.FocusOut):
            self._let_go()
        if kind in (QEvent.Type.Leave, QEvent.Type.FocusOut):
            self._point(None)
        if not isinstance(event, QKeyEvent):
            return False
        if kind == QEvent.Type.ShortcutOverride and self._grips.is_held:
            event.accept()  # Escape takes back the drag, and no command acts in the middle of it
            return True
        return kind == QEvent.Type.KeyPress and self._press(event)
