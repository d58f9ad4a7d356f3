"""Long work: progress, stopping, threads and remembered results, all without Qt."""

import os
from collections import deque
from collections.abc import Callable, Generator
from concurrent.futures import CancelledError, ThreadPoolExecutor
from contextvars import ContextVar, copy_context
from threading import Condition, Event
from typing import Any, Generic, NamedTuple, ParamSpec, TypeVar

import cachetools

T = TypeVar("T")
P = ParamSpec("P")


class Progress(NamedTuple):
    fraction: float
    partial: Any = None  # the result so far, where that means something


# Long work yields its progress and returns its result. To stop it, stop asking.
Work = Generator[Progress, None, T]


def finish(work: Work[T]) -> T:
    """Do all of some work here and now, and give its result."""
    while True:
        try:
            next(work)
        except StopIteration as done:
            result: T = done.value
            return result


def staged(work: Work[T], first: float, last: float, show: Callable[[Any], object] | None = None) -> Work[T]:
    """Work as one stage of a longer job. `show` turns its partial results into the job's."""
    while True:
        try:
            fraction, partial = next(work)
        except StopIteration as done:
            result: T = done.value
            return result
        later = None if show is None or partial is None else Later(show, partial)
        yield Progress(first + fraction * (last - first), later)


class Later(NamedTuple):
    """A partial result that is built only if somebody looks at it."""

    build: Callable[[Any], object]
    source: object


def realised(partial: object) -> object:
    """A partial result, built now if that was put off."""
    return partial.build(realised(partial.source)) if isinstance(partial, Later) else partial


# One step on a large space can take seconds, so inner loops also look at this flag.
stop_flag: ContextVar[Event | None] = ContextVar("stop_flag", default=None)


def checkpoint() -> None:
    """Raises CancelledError if the job that this code runs in has been stopped."""
    flag = stop_flag.get()
    if flag is not None and flag.is_set():
        raise CancelledError


CORES = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1
_helpers = ThreadPoolExecutor(CORES, thread_name_prefix="model")


def in_slices(task: Callable[[slice], object], count: int, size: int, threads: bool = True) -> None:
    """Do a task on each slice of range(count), on all cores.

    The caller works too and never waits for a helper to come free, so calls may nest,
    and a slow job cannot hold up a quick one.
    """
    if 0 < count <= size:
        checkpoint()
        task(slice(0, count))
        return
    firsts = iter(range(0, count, size))

    def take_turns() -> None:
        for first in firsts:
            checkpoint()
            task(slice(first, min(first + size, count)))

    spare = min(CORES - 1, (count - 1) // size) if threads else 0
    helpers = [_helpers.submit(copy_context().run, take_turns) for _ in range(spare)]
    try:
        take_turns()
    finally:
        for _ in firsts:  # after a failure, leave the helpers nothing more to start
            pass
        for helper in helpers:
            if not helper.cancel():
                helper.result()


def cached(count: int) -> Callable[[Callable[P, T]], Callable[P, T]]:
    """Keep the last few results. Threads that want the same one wait for one of them to compute it."""
    return cachetools.cached(cachetools.LRUCache(count), condition=Condition())


class Memo(Generic[T]):
    """The last few results of some kind of long work."""

    def __init__(self, count: int) -> None:
        self._recent: deque[tuple[object, T]] = deque(maxlen=count)

    def recall(self, key: object, work: Work[T]) -> Work[T]:
        for known, result in self._recent.copy():
            if known == key:
                return result
        result = yield from work
        self._recent.append((key, result))
        return result
