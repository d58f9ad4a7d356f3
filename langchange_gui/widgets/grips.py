"""What can be dragged on a plot: handles on its curves, and the flags of events above it."""

from dataclasses import replace
from typing import Any, NamedTuple

from PySide6.QtCore import QPointF, QRectF, Qt, Signal
from PySide6.QtGui import QFontMetrics, QKeyEvent, QPainter, QPen

from langchange_gui.charts import Chart, Flag, Handle
from langchange_gui.charts.flags import flag_places
from langchange_gui.charts.hover import Reading
from langchange_gui.widgets import theme
from langchange_gui.widgets.fitting import fitted
from langchange_gui.widgets.layers import Layer

_RADIUS = 5.5  # of a handle, in pixels
_REACH = 9  # pixels around a handle's middle in which it can be taken hold of
_PADDING = 6  # pixels on each side of a flag's text


class Grip(NamedTuple):
    mark: Handle | Flag
    box: QRectF  # in pixels, from the top left of the plot's area
    text: str = ""  # a flag's, as far as it fits


class Grips(Layer):
    """Handles that lie on each other fan out under the pointer, so that any of them can be taken."""

    margin = 150  # for the rows of flags, in any size of type
    began = Signal()
    dragged = Signal(object, float)  # a mark's key, and a handle's height or a flag's generation
    ended = Signal(bool)  # whether to keep what was done
    nudged = Signal(object, int)  # a mark's key, and by how many steps

    def __init__(self, view: Any) -> None:
        super().__init__(view)
        self.is_editable = False
        self.chosen: object = None  # the key of the one that the pointer or the keyboard is on
        self.is_held = False
        self._chart: Chart | None = None
        self._fanned: list[object] = []  # the keys of the handles that are spread out
        self._held_in = self.frame  # as it was when the drag began
        self._offset = QPointF()  # from the pointer to the place of the one that it holds
        self._moved: Handle | Flag | None = None  # that one where it now is, which the chart may lag behind
        self.setParentItem(view.parentItem())  # beside the view box, which would clip it
        self.setZValue(2)
        view.geometryChanged.connect(self._align)

    def _align(self) -> None:
        self.setPos(self.view.pos())

    def show_chart(self, chart: Chart | None) -> None:
        self._chart = chart
        self.update()

    # Where they are

    def _row_height(self) -> int:
        return self._metrics().height() + 3

    def _metrics(self) -> QFontMetrics:
        return QFontMetrics(self.scene().font())

    def _marks(self) -> list[Any]:
        marks = [] if self._chart is None else [*self._chart.handles, *self._chart.flags]
        if self._moved is None:
            return marks
        # It stays in the hand even if its curve sinks out of the leading few.
        return [*(mark for mark in marks if mark.key != self._moved.key), self._moved]

    def flag_grips(self) -> list[Grip]:
        frame, metrics, height = self.frame, self._metrics(), self._row_height()
        flags = [m for m in self._marks() if isinstance(m, Flag) and frame.left <= m.x <= frame.right]
        flags.sort(key=lambda flag: flag.x)
        texts = [fitted(flag.text, metrics, int(frame.width / 3)) for flag in flags]
        widths = [metrics.horizontalAdvance(text) + 2 * _PADDING for text in texts]
        wanted = [frame.pixel(flag.x, 0).x() for flag in flags]
        places = flag_places(wanted, widths, frame.width)
        return [
            Grip(flag, QRectF(place[0], -(place[1] + 1) * height, width, height - 1), text)
            for flag, text, width, place in zip(flags, texts, widths, places, strict=True)
            if place is not None
        ]

    def handle_grips(self) -> list[Grip]:
        if not self.is_editable:
            return []
        frame, grips = self.frame, []
        for handle in self._marks():
            if isinstance(handle, Handle) and frame.area.contains(at := frame.pixel(handle.x, handle.y)):
                if handle.key in self._fanned:
                    at += QPointF(2 * _REACH * self._fanned.index(handle.key), 0)
                box = QRectF(at.x() - _REACH, at.y() - _REACH, 2 * _REACH, 2 * _REACH)
                grips.append(Grip(handle, box))
        return grips

    def room_above(self) -> int:
        """The pixels that the flags need."""
        return round(max((-grip.box.top() for grip in self.flag_grips()), default=0))

    def _movable(self) -> list[Grip]:
        if not self.is_editable:
            return []
        return [grip for grip in (*self.handle_grips(), *self.flag_grips()) if grip.mark.key is not None]

    def current(self) -> Grip | None:
        if self.chosen is None:
            return None
        return next((grip for grip in self._movable() if grip.mark.key == self.chosen), None)

    def reading(self, by_key: bool) -> Reading | None:
        """What the chosen one is, and how to move it."""
        grip, chart = self.current(), self._chart
        if grip is None or chart is None:
            return None
        if isinstance(grip.mark, Handle):
            heading = f"{grip.mark.text} {chart.y.spell(grip.mark.y)}"
            hint = "↑ and ↓ change this; Tab goes on." if by_key else "Drag up or down to change this."
        else:
            heading = f"{grip.mark.text} · {chart.x.reading(grip.mark.x)}"
            hint = "← and → move this; Tab goes on." if by_key else "Drag to make this earlier or later."
        return Reading(heading, [], hint="" if self.is_held else hint)

    # The pointer

    def hover(self, at: QPointF | None) -> None:
        """Choose the one at this place, if there is one."""
        if self.is_held:
            return
        before = self.chosen, self._fanned
        grip = None if at is None else self._grip_at(at)
        if grip is None or grip.mark.key not in self._fanned:
            self._fanned = []
            if grip is not None and isinstance(grip.mark, Handle):
                self._fanned = self._pile(grip)
        self.chosen = None if grip is None else grip.mark.key
        if (self.chosen, self._fanned) != before:
            self.update()

    def _grip_at(self, at: QPointF) -> Grip | None:
        near = [grip for grip in self._movable() if grip.box.contains(at)]
        return min(near, key=lambda grip: round((grip.box.center() - at).manhattanLength()), default=None)

    def _pile(self, top: Grip) -> list[object]:
        """The keys of a handle and of those that it covers."""
        under = [
            grip.mark.key
            for grip in self.handle_grips()
            if grip.mark.key != top.mark.key and abs(grip.box.top() - top.box.top()) < _RADIUS
        ]
        return [top.mark.key, *under] if under else []

    def take(self, at: QPointF) -> bool:
        """Begin to drag the one at this place. False if there is none."""
        self.hover(at)
        if (grip := self.current()) is None:
            return False
        mark = grip.mark
        self._offset = self.frame.pixel(mark.x, mark.y if isinstance(mark, Handle) else 0) - at
        self.is_held, self._held_in, self._moved = True, self.frame, mark
        self.began.emit()
        return True

    def drag(self, at: QPointF) -> None:
        mark = self._moved
        if mark is None or self._chart is None:
            return
        x, y = self._held_in.place(at + self._offset)
        if isinstance(mark, Handle):
            value = _rounded(min(max(y, 0.0), 1.0), self._held_in.top - self._held_in.bottom)
            is_new, self._moved = value != mark.y, replace(mark, y=value)
        else:
            time = self._chart.x.time
            assert time is not None
            value = min(max(round(time.generation(x)), 0), mark.latest)
            is_new, self._moved = time.place(value) != mark.x, replace(mark, x=time.place(value))
        self._fanned = []
        self.update()
        if is_new:
            self.dragged.emit(mark.key, value)

    def release(self, keep: bool = True) -> None:
        if self.is_held:
            self.is_held, self._moved = False, None
            self.update()
            self.ended.emit(keep)

    # The keyboard

    def choose_next(self, forward: bool) -> bool:
        """As Tab does. False once they are all gone through."""
        keys = [grip.mark.key for grip in self._movable()]
        position = keys.index(self.chosen) if self.chosen in keys else -1
        position += 1 if forward else -1
        self.chosen = keys[position] if 0 <= position < len(keys) else None
        self._fanned = []
        self.update()
        return -1 <= position < len(keys)

    def press(self, event: QKeyEvent) -> bool:
        """Whether the key was one that moves the chosen one."""
        if (grip := self.current()) is None or self.is_held:
            return False
        is_handle, key = isinstance(grip.mark, Handle), Qt.Key
        less, more = (key.Key_Down, key.Key_Up) if is_handle else (key.Key_Left, key.Key_Right)
        steps: dict[int, int] = {less: -1, more: 1, key.Key_PageDown: -10, key.Key_PageUp: 10}
        if event.key() in steps:
            self.nudged.emit(grip.mark.key, steps[event.key()])
        return event.key() in steps

    # Painting

    def paint(self, painter: QPainter, *_: object) -> None:
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        painter.setFont(self.scene().font())
        flags = self.flag_grips()
        painter.setPen(QPen(theme.colour("muted"), 1))
        for grip in flags:
            foot = self.frame.pixel(grip.mark.x, self.frame.top)
            painter.drawLine(foot, QPointF(foot.x(), grip.box.bottom()))
        for grip in flags:
            self._paint_flag(painter, grip)
        handles = self.handle_grips()
        if fan := [grip.box for grip in handles if grip.mark.key in self._fanned]:
            painter.setPen(QPen(theme.colour("muted"), 1))
            painter.setBrush(theme.colour("paper"))
            around = fan[0]
            for box in fan:
                around = around.united(box)
            painter.drawRoundedRect(around, _REACH, _REACH)
        # The first on top, as it is the first to be taken.
        handles.reverse()
        for grip in sorted(handles, key=lambda grip: grip.mark.key == self.chosen):
            is_chosen, colour = grip.mark.key == self.chosen, theme.colour(grip.mark.colour)
            painter.setPen(QPen(colour, 2.2))
            painter.setBrush(colour if is_chosen else theme.colour("paper"))
            radius = self.boldness * _RADIUS + is_chosen
            painter.drawEllipse(grip.box.center(), radius, radius)

    def _paint_flag(self, painter: QPainter, grip: Grip) -> None:
        is_chosen = self.chosen is not None and grip.mark.key == self.chosen
        painter.setPen(QPen(theme.colour("accent" if is_chosen else "muted"), 1))
        painter.setBrush(theme.colour("faint" if is_chosen else "paper"))
        painter.drawRoundedRect(grip.box, 4, 4)
        painter.setPen(theme.colour("ink"))
        painter.drawText(grip.box, Qt.AlignmentFlag.AlignCenter, grip.text)


def _rounded(share: float, span: float) -> float:
    """To whole percents, or finer on an axis that spans little."""
    digits = 2
    while span * 10**digits < 40:
        digits += 1
    return round(share, digits)
