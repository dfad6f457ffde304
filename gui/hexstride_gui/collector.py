"""Keeping Python's search for garbage from holding up the window."""

import gc
import sys
import time

from PySide6.QtCore import QObject, QTimer

_LOOK_EVERY_MS = 2_000
_IDLE_S = 0.04  # A window that has worked for less than this since the last look is at rest.
_GROWTH = 1.25  # A full search is due when memory has grown by this factor, as it is in Python's own rule.
_MOST_PUT_OFF = 300  # If the window never rests, Python makes a full search after so many partial ones.
_SETTLE_MS = 500


class Collector(QObject):
    """Puts off each full search until the window is at rest, since with large caches one takes several frames."""

    def __init__(self, parent: QObject) -> None:
        """What has been made so far mostly lasts, so it is left out of the searches."""
        super().__init__(parent)
        gc.freeze()
        gc.set_threshold(*gc.get_threshold()[:2], _MOST_PUT_OFF)
        gc.enable()
        self._blocks, self._worked = sys.getallocatedblocks(), time.thread_time()
        timer = QTimer(self, interval=_LOOK_EVERY_MS)
        timer.timeout.connect(self._collect_if_at_rest)
        timer.start()

    def free_the_closed_game(self) -> None:
        """It may be among what was left out. The window takes a moment to let go of it."""
        QTimer.singleShot(_SETTLE_MS, self, self._collect_everything)

    def _collect_everything(self) -> None:
        gc.unfreeze()
        self._collect()
        gc.freeze()

    def _collect_if_at_rest(self) -> None:
        if time.thread_time() - self._worked < _IDLE_S and sys.getallocatedblocks() > self._blocks * _GROWTH:
            self._collect()
        self._worked = time.thread_time()

    def _collect(self) -> None:
        gc.collect()
        self._blocks = sys.getallocatedblocks()
