"""The one generation that every view looks at."""

import math
from time import monotonic

from PySide6.QtCore import QObject, Qt, QTimer, Signal

from langchange_gui.state.pace import pace_of
from model.arrays import Floats

_FRAME = 16  # milliseconds


class Cursor(QObject):
    """Moving it is no edit. It is written into the study when that is saved."""

    moved = Signal()  # to another generation
    glided = Signal()  # to another position
    changed = Signal()  # its last generation, or whether it is playing

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self.position = 0.0  # which lies between generations only while it plays
        self.last = 0
        self._beyond: int | None = None  # a generation past the last, at which a study was opened
        self._timer = QTimer(self, interval=_FRAME, timerType=Qt.TimerType.PreciseTimer)
        self._timer.timeout.connect(self._advance)
        self._advanced_at = 0.0
        self._pace = pace_of(0)

    @property
    def generation(self) -> int:
        return math.floor(self.position)

    @property
    def saved(self) -> int:
        """The generation that a study holds for it. A child can hear one that is past the run's end."""
        return self.generation if self._beyond is None else self._beyond

    @property
    def playing(self) -> bool:
        return self._timer.isActive()

    def set_last(self, last: int) -> None:
        if last != self.last:
            self.last, self._pace = last, pace_of(last)
            if self._beyond is None:
                self._glide_to(self.position)
            else:
                self.restore(self._beyond)
            self.changed.emit()

    def restore(self, generation: int) -> None:
        """Go to a study's saved generation. One past the end is kept until the cursor is moved."""
        self._beyond = generation if generation > self.last else None
        self._glide_to(generation)

    def pace_by(self, shares: Floats | None) -> None:
        """Have Play linger where these shares, a row for each generation, change."""
        self._pace = pace_of(self.last, shares)

    def move_to(self, generation: int) -> None:
        """Go to a generation, or the nearest that the run has. If it is playing, it plays on from there."""
        was_beyond, self._beyond = self._beyond is not None, None
        self._glide_to(generation)
        if was_beyond and self.generation == self.last:
            self.moved.emit()

    def stop_at(self, generation: int) -> None:
        """Go to a generation, and stay there."""
        self.pause()
        self.move_to(generation)

    def step(self, by: int = 1) -> None:
        self.stop_at(self.generation + by)

    def play(self) -> None:
        """From where it is or, if that is the end, from the start."""
        if self.playing or not self.last:
            return
        if self.generation == self.last:
            self.move_to(0)
        self._advanced_at = monotonic()
        self._timer.start()
        self.changed.emit()

    def pause(self) -> None:
        if self.playing:
            self._timer.stop()
            self.move_to(self.generation)
            self.changed.emit()

    def toggle(self) -> None:
        if self.playing:
            self.pause()
        else:
            self.play()

    def _advance(self) -> None:
        """By the clock, so that a slow view drops frames rather than slows the play."""
        now = monotonic()
        elapsed, self._advanced_at = now - self._advanced_at, now
        self._glide_to(self._pace.after(self.position, elapsed))
        if self.generation == self.last:
            self.pause()

    def _glide_to(self, position: float) -> None:
        position = float(min(max(position, 0), self.last))
        if position == self.position:
            return
        generation, self.position = self.generation, position
        self.glided.emit()
        if self.generation != generation:
            self.moved.emit()
