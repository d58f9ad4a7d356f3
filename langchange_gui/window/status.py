"""Progress and Cancel, shown once work has gone on long enough to notice."""

from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QProgressBar, QWidget

from langchange_gui.state.jobs import Runner
from langchange_gui.widgets.basics import label, row, small_button


class Status(QWidget):
    def __init__(self, runner: Runner) -> None:
        super().__init__()
        self._runner = runner
        self.bar = QProgressBar(textVisible=False)
        self.bar.setFixedSize(180, 10)
        self.cancel = small_button("Cancel", runner.cancel, "Stop computing (Esc)")
        self.cancel.setFixedHeight(self.fontMetrics().height() + 3)
        self.setLayout(row(label("Computing…"), self.bar, self.cancel))
        self._delay = QTimer(self, singleShot=True, interval=200)
        self._delay.timeout.connect(self.show)
        runner.changed.connect(self._follow)
        self.hide()

    def _follow(self) -> None:
        fractions = [job.fraction for job in self._runner.running if job.cancellable]
        if not fractions:
            self._delay.stop()
            self.hide()
            return
        if self.isHidden() and not self._delay.isActive():
            self._delay.start()
        begun = [fraction for fraction in fractions if fraction]
        self.bar.setMaximum(1000 if begun else 0)
        self.bar.setValue(round(1000 * min(begun, default=0)))
