"""Searches that can pause and go on later, so that a preview never holds up the pointer."""

import math
import time
from collections.abc import Callable, Generator, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from typing import Generic, TypeVar

Result = TypeVar("Result")
Stages = Generator[None, None, Result]  # A search yields wherever it could pause.

_deadline: ContextVar[float | None] = ContextVar("deadline", default=None)


class StillSearching(Exception):
    """The time is up. Asking the same question again goes on from where the search paused."""

    def __init__(self, search: object) -> None:
        self.search = search


@contextmanager
def pausing_after(seconds: float) -> Iterator[None]:
    before = _deadline.set(time.perf_counter() + seconds)
    try:
        yield
    finally:
        _deadline.reset(before)


def pause_if_due() -> None:
    """Pause between two parts of a long answer. The parts before this must be cached."""
    if (deadline := _deadline.get()) is not None and time.perf_counter() >= deadline:
        raise StillSearching(None)


def finished(stages: Stages[Result]) -> Result:
    """Run a search to its end, however long that takes."""
    with pausing_after(math.inf):
        while True:
            try:
                next(stages)
            except StopIteration as end:
                result: Result = end.value
                return result


def resumed(search: Callable[[], Result]) -> Stages[Result]:
    """Make a search one part of a longer one, which then pauses wherever that does."""
    while True:
        try:
            return search()
        except StillSearching:
            yield


class Pausable(Generic[Result]):
    """A search that is run when its result is wanted. Outside `pausing_after`, it runs to its end."""

    def __init__(self, start: Callable[[], Stages[Result]]) -> None:
        self._start = start
        self._stages: Stages[Result] | None = None
        self._found: list[Result] = []

    def result(self) -> Result:
        deadline = _deadline.get()
        while not self._found:
            # A search that fails is dropped, and starts afresh the next time.
            stages, self._stages = self._stages or self._start(), None
            try:
                next(stages)
            except StopIteration as end:
                self._found.append(end.value)
            else:
                self._stages = stages
                if deadline is not None and time.perf_counter() >= deadline:
                    raise StillSearching(self)
        return self._found[0]
