"""Background work. Everything here is called on the window's thread, except `Job._work`."""

import time
from collections.abc import Callable, Generator
from concurrent.futures import CancelledError, ThreadPoolExecutor
from dataclasses import dataclass, field
from functools import partial
from threading import Event
from typing import Any, Literal

from PySide6.QtCore import QObject, Qt, QTimer, Signal

from model.errors import StudyError
from model.limits import OUT_OF_MEMORY
from model.work import realised, stop_flag

_REPORT_EVERY = 0.1  # seconds
_TURN = 0.0004  # seconds of work between turns for the window
_HEAD_START = 0.1  # seconds, at most
State = Literal["idle", "running", "done", "failed", "cancelled"]


class Runner(QObject):
    """Owns the threads. There are enough that a slow job never makes a quick one wait."""

    changed = Signal()
    crashed = Signal(object)  # an exception that is no fault of the user's

    def __init__(self, parent: QObject | None = None) -> None:
        super().__init__(parent)
        self.threads = ThreadPoolExecutor(16, thread_name_prefix="job")
        self.running: list[Job] = []
        self.closed = False
        # Threads share the interpreter. Where the window has much to do, new work lets it finish first.
        self.gives_way = False
        self._window_is_free = Event()
        self._pause = QTimer(self, singleShot=True, interval=1)
        self._pause.timeout.connect(self._window_is_free.set)

    def submit(self, work: Callable[[], None]) -> None:
        def in_turn() -> None:
            self._window_is_free.wait(_HEAD_START)
            work()

        if self.gives_way:
            self._window_is_free.clear()
            self._pause.start()
        self.threads.submit(in_turn if self.gives_way else work)

    def cancel(self) -> None:
        for job in self.running.copy():
            if job.cancellable:
                job.cancel()

    def close(self) -> None:
        self.closed = True
        self.cancel()
        self.threads.shutdown()


class _Stop(Event):
    """Work looks at this often, so it is also where work gives the window a turn.

    A thread of tiny compiled calls drops and retakes the interpreter's lock faster than another can wake,
    and so would keep it for seconds on end.
    """

    def __init__(self) -> None:
        super().__init__()
        self._due = time.perf_counter() + _TURN

    def is_set(self) -> bool:
        if time.perf_counter() > self._due:
            time.sleep(0)
            self._due = time.perf_counter() + _TURN
        return super().is_set()


@dataclass(eq=False)
class _Request:
    key: object
    work: Callable[[], Any]
    stop: Event = field(default_factory=_Stop)
    unread: bool = False  # whether a report of progress is on its way, so that they never pile up


class Job(QObject):
    """One line of work, of which only the latest request counts."""

    changed = Signal()
    _arrived = Signal(object, str, object, float)

    def __init__(self, runner: Runner, parent: QObject, cancellable: bool = True) -> None:
        super().__init__(parent)
        self.cancellable = cancellable
        self.state: State = "idle"
        self.result: Any = None  # the latest, which may be partial or out of date
        self.current = False  # whether it belongs to the latest request
        self.error: Exception | None = None
        self.fraction = 0.0
        self._runner = runner
        self._request: _Request | None = None
        self._arrived.connect(self._receive, Qt.ConnectionType.QueuedConnection)

    def request(self, key: object, work: Callable[[], Any]) -> None:
        """Start `work`, a function that may return a generator, unless `key` is what it was last time."""
        if self._runner.closed:
            return
        if self._request is not None:
            if self._request.key == key:
                return
            self._request.stop.set()
        self._request = _Request(key, work)
        self.current, self.error, self.fraction = False, None, 0.0
        self._runner.submit(partial(self._work, self._request))
        self._enter("running")

    def resume(self) -> None:
        if self._request is not None and self.state == "cancelled":
            stopped, self._request = self._request, None
            self.request(stopped.key, stopped.work)

    def cancel(self) -> None:
        """Stop, and keep what is done."""
        if self._request is not None and self.state == "running":
            self._request.stop.set()
            self._enter("cancelled")

    def abandon(self) -> None:
        """Stop because nobody is looking; the next request starts again."""
        if self._request is not None and self.state == "running":
            self._request.stop.set()
            self._request, self.current = None, False
            self._enter("idle")

    def clear(self) -> None:
        if self._request is not None:
            self._request.stop.set()
        self._request, self.result, self.error, self.current = None, None, None, False
        self._enter("idle")

    def _enter(self, state: State) -> None:
        self.state = state
        others = [job for job in self._runner.running if job is not self]
        self._runner.running = [*others, self] if state == "running" else others
        self.changed.emit()
        self._runner.changed.emit()

    def _work(self, request: _Request) -> None:
        if request.stop.is_set():
            return
        stop_flag.set(request.stop)
        try:
            result = request.work()
            if isinstance(result, Generator):
                result = self._follow(request, result)
            outcome: tuple[str, object] = ("done", result)
        except CancelledError:
            return
        except MemoryError:
            outcome = ("failed", StudyError(OUT_OF_MEMORY))
        except Exception as error:
            outcome = ("failed", error)
        if not request.stop.is_set():
            self._arrived.emit(request, *outcome, 1.0)

    def _follow(self, request: _Request, work: Generator[Any, None, Any]) -> Any:
        due, latest = time.monotonic() + _REPORT_EVERY, None
        while not request.stop.is_set():
            try:
                fraction, so_far = next(work)
            except StopIteration as done:
                return done.value
            latest = latest if so_far is None else so_far
            if (now := time.monotonic()) > due and not (request.unread or request.stop.is_set()):
                request.unread = True
                self._arrived.emit(request, "running", realised(latest), fraction)
                spent, latest = time.monotonic() - now, None
                due = now + max(_REPORT_EVERY, 6 * spent)  # reporting must not crowd out the work
        work.close()
        raise CancelledError

    def _receive(self, request: _Request, state: State, value: Any, fraction: float) -> None:
        if request is not self._request or request.stop.is_set():
            return
        self.fraction = fraction
        if state == "failed":
            self.error, self.current = value, False
        elif state == "done" or value is not None:
            self.result, self.current = value, True
        self._enter(state)
        request.unread = False
        if state == "failed" and not isinstance(value, StudyError):
            self._runner.crashed.emit(value)
