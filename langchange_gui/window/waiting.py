"""Work whose result is needed before anything else can happen, such as opening a file."""

from collections.abc import Callable
from concurrent.futures import CancelledError
from typing import Any

from PySide6.QtCore import QEventLoop, Qt, QTimer
from PySide6.QtWidgets import QProgressDialog, QWidget

from langchange_gui.state.jobs import Job, Runner
from langchange_gui.widgets.basics import label

_UNANNOUNCED = 300  # milliseconds


def wait_for(
    parent: QWidget, runner: Runner, text: str, work: Callable[[], Any], cancellable: bool = True
) -> Any:
    """Run work in the background while the window keeps painting. Raises its error, or CancelledError."""
    job, loop = Job(runner, parent, cancellable), QEventLoop()
    job.request(None, work)
    job.changed.connect(lambda: None if job.state == "running" else loop.quit())
    patience = QTimer(singleShot=True, interval=_UNANNOUNCED)
    patience.timeout.connect(loop.quit)
    patience.start()
    loop.exec(QEventLoop.ProcessEventsFlag.ExcludeUserInputEvents)
    patience.stop()
    if job.state == "running":
        dialog = QProgressDialog("", "Cancel", 0, 0, parent, autoReset=False, minimumDuration=0)
        dialog.setLabel(label(text))
        dialog.setWindowTitle("Langchange")
        dialog.setWindowModality(Qt.WindowModality.ApplicationModal)
        if cancellable:
            dialog.canceled.connect(job.cancel)
        else:
            dialog.setCancelButton(None)

        def advance() -> None:
            dialog.setMaximum(100 if job.fraction else 0)
            dialog.setValue(round(100 * job.fraction))

        job.changed.connect(advance, Qt.ConnectionType.QueuedConnection)
        dialog.show()
        while job.state == "running":
            loop.exec()
        job.changed.disconnect(advance)
        dialog.hide()
        dialog.deleteLater()
    job.deleteLater()
    if job.state != "done":
        raise (
            job.error if isinstance(job.error, ValueError) else CancelledError
        )  # the runner reports other faults
    return job.result
