"""The row under the plots that plays, steps and drags the time cursor."""

from PySide6.QtCore import QEvent, QPointF, QRectF, QSize, Qt
from PySide6.QtGui import QKeyEvent, QMouseEvent, QPainter, QPaintEvent, QPolygonF, QShowEvent
from PySide6.QtWidgets import QSizePolicy, QSlider, QStyle, QToolButton, QWidget

from langchange_gui.reports.time_axis import calendar_of, moment
from langchange_gui.reports.words import capitalised, mix_in_words
from langchange_gui.state.cursor import Cursor
from langchange_gui.state.jobs import Job
from langchange_gui.state.workspace import Workspace
from langchange_gui.widgets import theme
from langchange_gui.widgets.basics import row, tip
from langchange_gui.widgets.fitting import fitted

Shape = list[tuple[float, float]]  # corners, in a square from -1 to 1
_PLAY: list[Shape] = [[(-0.7, -1), (1, 0), (-0.7, 1)]]
_PAUSE: list[Shape] = [[(x, -1), (x + 0.6, -1), (x + 0.6, 1), (x, 1)] for x in (-0.85, 0.25)]
_FORWARD: list[Shape] = [
    [(-0.8, -0.8), (0.4, 0), (-0.8, 0.8)],
    [(0.4, -0.8), (0.8, -0.8), (0.8, 0.8), (0.4, 0.8)],
]
_BACK: list[Shape] = [[(-x, y) for x, y in shape] for shape in _FORWARD]
_FINEST = 2000  # places on the slider, at least, so that it glides on a short run


class _Button(QToolButton):
    """Its sign is drawn, since a style's icons are black in any theme and fonts may lack the characters."""

    def __init__(self, name: str, hint: str, shapes: list[Shape]) -> None:
        super().__init__()
        self.setAutoRaise(True)
        self.show_as(name, hint, shapes)

    def show_as(self, name: str, hint: str, shapes: list[Shape]) -> None:
        self._shapes = shapes
        self.setAccessibleName(name)
        self.setToolTip(tip(hint))
        self.update()

    def sizeHint(self) -> QSize:
        height = self.fontMetrics().height()
        return QSize(height + 12, height + 8)

    def paintEvent(self, event: QPaintEvent) -> None:
        super().paintEvent(event)
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.translate(QRectF(self.rect()).center())
            half = 0.38 * self.fontMetrics().height()
            painter.setPen(Qt.PenStyle.NoPen)
            painter.setBrush(theme.colour("ink", 1 if self.isEnabled() else 0.3))
            for shape in self._shapes:
                painter.drawConvexPolygon(QPolygonF([QPointF(x, y) * half for x, y in shape]))


class _Track(QSlider):
    def __init__(self, cursor: Cursor) -> None:
        super().__init__(Qt.Orientation.Horizontal)
        self._cursor = cursor
        self._fineness = 1  # places for each generation
        self.setAccessibleName("Generation")
        self.setToolTip(tip("The generation that every view shows. Space plays and pauses."))
        self.setMinimumWidth(70)
        self.valueChanged.connect(self._choose)

    def follow(self) -> None:
        last = self._cursor.last
        self.blockSignals(True)
        if self.maximum() != self._fineness * last:
            self._fineness = 1 + _FINEST // max(last, 1)
            self.setRange(0, self._fineness * last)
            self.setSingleStep(self._fineness)
            self.setPageStep(self._fineness * max(1, last // 10))
        self.setValue(round(self._fineness * self._cursor.position))
        self.blockSignals(False)

    def _choose(self, value: int) -> None:
        self._cursor.stop_at(round(value / self._fineness))
        self.follow()

    def mousePressEvent(self, event: QMouseEvent) -> None:
        self.mouseMoveEvent(event)

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        if event.buttons() & Qt.MouseButton.LeftButton:
            along = round(event.position().x()) - 8
            self._choose(QStyle.sliderValueFromPosition(0, self.maximum(), along, self.width() - 16))

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() == Qt.Key.Key_Space:
            self._cursor.toggle()
        else:
            super().keyPressEvent(event)


class _Caption(QWidget):
    """Not a QLabel, each new text of which would have the whole window laid out again."""

    heading, words = "", ""

    def __init__(self) -> None:
        super().__init__()
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)

    def say(self, heading: str, words: str) -> None:
        if (heading, words) != (self.heading, self.words):
            self.heading, self.words = heading, words
            self.setAccessibleName(f"{heading} {words}")
            self.setToolTip(tip(f"{heading} {words}"))
            self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            room, bold = self.rect(), self.font()
            bold.setBold(True)
            for font, text in ((bold, self.heading), (self.font(), self.words)):
                painter.setFont(font)
                metrics = painter.fontMetrics()
                while ", " in text and metrics.horizontalAdvance(text) > room.width():
                    text = text.rpartition(", ")[0] + " …"
                painter.drawText(room, Qt.AlignmentFlag.AlignVCenter, fitted(text, metrics, room.width()))
                room.setLeft(room.left() + metrics.horizontalAdvance(text + " "))


class TimeBar(QWidget):
    """Play, Step, a slider, and the cursor's generation with the grammars that lead in it."""

    def __init__(self, workspace: Workspace) -> None:
        super().__init__()
        self._workspace, self._cursor = workspace, workspace.cursor
        self.play = _Button("", "", _PLAY)
        self.back = _Button("Step back", "One generation earlier.", _BACK)
        self.forward = _Button("Step forward", "One generation later.", _FORWARD)
        self.play.clicked.connect(self._cursor.toggle)
        self.back.clicked.connect(lambda: self._cursor.step(-1))
        self.forward.clicked.connect(lambda: self._cursor.step(1))
        for button in (self.back, self.forward):
            button.setAutoRepeat(True)
        self.slider, self.caption = _Track(self._cursor), _Caption()
        layout = row(self.play, self.back, self.forward, self.slider, self.caption, spacing=2)
        layout.setContentsMargins(6, 0, 6, 0)
        layout.insertSpacing(4, 8)
        layout.setStretchFactor(self.slider, 1)
        layout.setStretchFactor(self.caption, 2)
        self.setLayout(layout)
        self.setSizePolicy(QSizePolicy.Policy.Preferred, QSizePolicy.Policy.Fixed)

        self._calendar = Job(workspace.runner, self, cancellable=False)  # which may have to read the data
        self._calendar.changed.connect(self._describe)
        self._cursor.glided.connect(self.slider.follow)
        self._cursor.moved.connect(self._describe)
        self._cursor.changed.connect(self._show_state)
        workspace.run.changed.connect(self._describe)
        workspace.run.changed.connect(self._set_pace)
        self._cursor.changed.connect(self._set_pace)
        workspace.changed.connect(self._find_calendar)
        self._show_state()

    def _show_state(self) -> None:
        if self._cursor.playing:
            self.play.show_as("Pause", "Pause.", _PAUSE)
        else:
            self.play.show_as("Play", "Play the generations, in every view.", _PLAY)
        for part in (self.play, self.back, self.forward, self.slider):
            part.setEnabled(self._cursor.last > 0)
        self.slider.follow()

    def _set_pace(self) -> None:
        if self._cursor.playing:
            run = self._workspace.run.result
            self._cursor.pace_by(None if run is None else run.shares)

    def _find_calendar(self) -> None:
        study = self._workspace.study
        if self.isVisible():
            self._calendar.request(study.history, lambda: calendar_of(study))

    def _describe(self) -> None:
        if not self.isVisible():
            return
        job, generation = self._workspace.run, self._cursor.generation
        heading = moment(self._calendar.result, generation)
        heading = capitalised(heading)
        # The last run stands until the next arrives, as on the plots.
        if job.result is None or job.error or generation >= len(job.result.shares):
            self.caption.say(heading, "")
        else:
            self.caption.say(
                f"{heading}:", mix_in_words(job.result.study.space, job.result.shares[generation])
            )

    def showEvent(self, event: QShowEvent) -> None:
        self._find_calendar()
        self._describe()

    def hideEvent(self, event: QEvent) -> None:
        self._cursor.pause()  # since its button is out of reach
