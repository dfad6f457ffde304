"""Autosaving the open game, and choosing the moments that become restore points."""

import time

from PySide6.QtCore import QBuffer, QObject, QSize, Qt, QTimer, Signal
from PySide6.QtWidgets import QApplication, QWidget

from hexstride.session.autosave import Autosave
from hexstride.session.restoring import rotate
from hexstride_gui.window.controller import GameController
from hexstride_gui.window.files.locks import FileLock, in_use
from hexstride_gui.window.settings import autosaves_folder

PICTURE = QSize(288, 192)

_CHECK_EVERY_MS = 500
_POINT_EVERY_S = 300  # Play that has no rounds gets a restore point this often.


class AutosaveController(QObject):
    """Passes every change of the game to its `Autosave`, and decides when to keep a restore point."""

    trouble_changed = Signal(str)  # It carries why autosave fails, or "" when it works again.

    def __init__(self, controller: GameController, view: QWidget) -> None:
        """Make this before the controller's other listeners, so that an order is noted whatever they do."""
        super().__init__(view)
        self._controller, self._view = controller, view
        self._trouble = ""
        self._started = False
        self._begin()
        controller.opened.connect(self._turn_to_another_game)
        controller.changed.connect(self._note)
        controller.recorded.connect(self._after_an_order)
        # It also catches a change that nobody announced, and tries again after a failure.
        self._timer = QTimer(self, interval=_CHECK_EVERY_MS)
        self._timer.timeout.connect(self._check)

    def start(self) -> None:
        """Begin writing. Nothing is written before this, so a window that is made only to be drawn leaves no trace."""
        self._started = True
        self._lock.take()
        self._timer.start()

    def keep_point(self, reason: str) -> None:
        if self._started:
            self.autosave.keep_point(reason, self._picture())
        self._point_due, self._point_wanted = time.monotonic() + _POINT_EVERY_S, False

    def leave_on_offer(self) -> bool:
        self.keep_point("Before a restart")
        if kept := self.autosave.flush():
            self._lock.release()
        return kept

    def close(self) -> None:
        self._timer.stop()
        self._end()
        self._started = False

    def _begin(self) -> None:
        self.autosave = Autosave(self._controller.session, autosaves_folder())
        self._lock = FileLock(self.autosave.path)
        if self._started:
            self._lock.take()
        self._point_due, self._point_wanted = 0.0, False

    def _end(self) -> None:
        if self._started:
            self.autosave.close()
            self._lock.release()
            rotate(self.autosave.path.parent, in_use)

    def _turn_to_another_game(self) -> None:
        self._end()
        self._begin()

    def _note(self) -> None:
        if not self._started:
            return
        self.autosave.note()
        if (trouble := self.autosave.trouble or "") != self._trouble:
            self._trouble = trouble
            self.trouble_changed.emit(trouble)

    def _after_an_order(self) -> None:
        last = self._controller.session.history.latest
        if any(event.kind in ("round", "fight") for event in last.events):
            self.keep_point("A new round" if last.encounter.fight else "The end of the fight")
        elif self._started and time.monotonic() >= self._point_due and not self._point_wanted:
            self._point_wanted = True
            self._timer.start()  # The order is shown first.

    def _check(self) -> None:
        """A point that marks no special order is kept here, so that its picture holds up no order or drag."""
        self._note()
        if self._point_wanted and not QApplication.mouseButtons():
            self.keep_point("In play")

    def _picture(self) -> bytes:
        try:
            whole = self._view.grab()
        except Exception:  # A fault in painting is reported elsewhere, and must not cost the restore point.
            return b""
        # It is shrunk roughly first, since shrinking all of it smoothly would hold up a frame.
        fitted = Qt.AspectRatioMode.KeepAspectRatio
        shrunk = whole.scaled(PICTURE * 2, fitted).scaled(PICTURE, fitted, Qt.TransformationMode.SmoothTransformation)
        buffer = QBuffer()
        buffer.open(QBuffer.OpenModeFlag.WriteOnly)
        shrunk.save(buffer, "JPEG", 85)
        return bytes(buffer.data().data())
