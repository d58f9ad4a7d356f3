"""The one generation that every view looks at."""

from PySide6.QtCore import QObject, QTimer, Signal

_STEP_EVERY = 250  # milliseconds


class Cursor(QObject):
    """Moving it is no edit. It is written into the study when that is saved."""

    moved = Signal()
    changed = Signal()  # its last generation, or whether it is playing

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self.generation = 0
        self.last = 0
        self._timer = QTimer(self, interval=_STEP_EVERY)
        self._timer.timeout.connect(self._advance)

    @property
    def playing(self) -> bool:
        return self._timer.isActive()

    def set_last(self, last: int) -> None:
        if last != self.last:
            self.last = last
            self.changed.emit()
            self.move_to(self.generation)

    def move_to(self, generation: int) -> None:
        generation = min(max(generation, 0), self.last)
        if generation != self.generation:
            self.generation = generation
            self.moved.emit()

    def step(self, by: int = 1) -> None:
        self.pause()
        self.move_to(self.generation + by)

    def play(self) -> None:
        if self.generation == self.last:
            self.move_to(0)
        self._timer.start()
        self.changed.emit()

    def pause(self) -> None:
        if self.playing:
            self._timer.stop()
            self.changed.emit()

    def _advance(self) -> None:
        self.move_to(self.generation + 1)
        if self.generation == self.last:
            self.pause()
