"""Work whose result is needed before anything else can happen, such as opening a file."""

from collections.abc import Callable, Sequence
from concurrent.futures import CancelledError
from typing import Any

from PySide6.QtCore import QElapsedTimer, QEventLoop, Qt, QTimer
from PySide6.QtWidgets import QProgressDialog, QWidget

from langchange_gui.state.jobs import Job, Runner
from langchange_gui.widgets.basics import label

_UNANNOUNCED = 300  # milliseconds
_LOOK_EVERY = 50


def wait_for(
    parent: QWidget, runner: Runner, text: str, work: Callable[[], Any], cancellable: bool = True
) -> Any:
    """Run work in the background while the window keeps painting. Raises its error, or CancelledError."""
    job = Job(runner, parent, cancellable)
    job.request(None, work)
    cancel = job.cancel if cancellable else None
    wait_while(parent, runner, text, lambda: job.state == "running", lambda: [job], cancel)
    job.deleteLater()
    if job.state == "done":
        return job.result
    if isinstance(job.error, ValueError):
        raise job.error
    raise CancelledError  # the runner reports other faults


def wait_while(
    parent: QWidget,
    runner: Runner,
    text: str,
    busy: Callable[[], bool],
    jobs: Callable[[], Sequence[Job]],
    cancel: Callable[[], None] | None,
) -> bool:
    """Take no input while `busy`, and soon show the jobs' progress. False if the user cancelled."""
    loop, clock, ticks = QEventLoop(), QElapsedTimer(), QTimer(interval=_LOOK_EVERY)
    ticks.timeout.connect(loop.quit)
    runner.changed.connect(loop.quit)
    clock.start()
    ticks.start()
    try:
        while busy() and not clock.hasExpired(_UNANNOUNCED):
            loop.exec(QEventLoop.ProcessEventsFlag.ExcludeUserInputEvents)
        if not busy():
            return True
        dialog = _progress(parent, text, cancel is not None)
        while busy():
            if dialog.wasCanceled() and cancel:
                cancel()
                break
            dialog.show()  # again, if it was closed on work that cannot stop
            fraction = min((job.fraction for job in jobs() if job.fraction), default=0)
            dialog.setMaximum(100 if fraction else 0)
            dialog.setValue(round(100 * fraction))
            loop.exec()
        finished = not (cancel and dialog.wasCanceled())
        dialog.hide()
        dialog.deleteLater()
        return finished
    finally:
        ticks.stop()
        runner.changed.disconnect(loop.quit)


def _progress(parent: QWidget, text: str, cancellable: bool) -> QProgressDialog:
    dialog = QProgressDialog("", "Cancel", 0, 0, parent, autoReset=False, minimumDuration=0)
    dialog.setLabel(label(text))
    dialog.setWindowTitle("Langchange")
    dialog.setWindowModality(Qt.WindowModality.ApplicationModal)
    if not cancellable:
        dialog.setCancelButton(None)
    return dialog
