"""Work that is too long to wait for, done between the window's events."""

import time
from collections.abc import Callable, Sized
from typing import Protocol

from PySide6.QtCore import QObject, QTimer, Signal

_FIRST_S = 0.006  # Most work is done within this, and so never shows half done.
_SLICE_S = 0.008
_SHOW_EVERY_S = 0.4
_WORK_TO_SHOWING = 5  # The work gets at least this many times as long as showing it took.


class Steps(Protocol):
    """A search that can be taken one short step at a time, until nothing is left to go."""

    @property
    def to_go(self) -> Sized: ...

    def step(self) -> None: ...


class LongWork(QObject):
    """Takes a few steps at a time, and now and then calls `show`. The engine's caches are not safe for a thread."""

    shown = Signal()

    def __init__(self, parent: QObject, show: Callable[[], None]) -> None:
        super().__init__(parent)
        self._show = show
        self._steps: Steps | None = None
        self._show_at = 0.0
        self._timer = QTimer(self, singleShot=True, interval=0)
        self._timer.timeout.connect(self._go_on)

    @property
    def busy(self) -> bool:
        return self._timer.isActive()

    def take_on(self, steps: Steps | None) -> None:
        """Drop any other work, and make a start on this. None only cancels."""
        if steps is self._steps:
            return
        self._timer.stop()
        self._steps, self._show_at = steps, time.perf_counter() + _SHOW_EVERY_S
        if steps and self._work(steps, _FIRST_S):
            self._timer.start()

    def _work(self, steps: Steps, seconds: float) -> bool:
        """Return whether any is left."""
        now = time.perf_counter()
        until, taken = now + seconds, 0.0
        # A step is begun only if one as long as the last would fit.
        while steps.to_go and now + taken < until:
            steps.step()
            taken = time.perf_counter() - now
            now += taken
        return bool(steps.to_go)

    def _go_on(self) -> None:
        assert self._steps
        # Showing has a turn to itself, so that it is never added to the wait for a step.
        if self._steps.to_go and time.perf_counter() < self._show_at:
            self._work(self._steps, _SLICE_S)
            self._timer.start()
            return
        if self._steps.to_go:
            self._timer.start()
        began = time.perf_counter()
        self._show()
        self.shown.emit()
        self._show_at = float("inf")
        QTimer.singleShot(0, self, lambda: self._painted(began))

    def _painted(self, began: float) -> None:
        """The time to the next showing counts from here, or a slow painting would leave none for the work."""
        now = time.perf_counter()
        self._show_at = now + max(_SHOW_EVERY_S, _WORK_TO_SHOWING * (now - began))
