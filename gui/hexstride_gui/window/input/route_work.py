"""Finding the route of a drag or a drop between the window's events."""

from collections.abc import Callable

from PySide6.QtCore import QCoreApplication, QEvent, QObject, Qt, QTimer
from PySide6.QtGui import QKeyEvent

from hexstride.projection.slow_preview import SlowDrop, SlowPreview
from hexstride_gui.long_work import LongWork

_PATIENCE_MS = 50  # The last route stays this long while the next is found, so that the receipt does not flicker.
_NEXT_ACT = {
    QEvent.Type.MouseButtonPress,
    QEvent.Type.ShortcutOverride,
    QEvent.Type.KeyPress,
    QEvent.Type.TouchBegin,
    QEvent.Type.Close,
}


class RouteWork(LongWork):
    """Works on one preview or drop, and calls `show` when that is done or has kept the referee waiting."""

    def __init__(self, parent: QObject, show: Callable[[], None]) -> None:
        def show_and_wait_no_more() -> None:
            self._patience.stop()
            show()

        super().__init__(parent, show_and_wait_no_more)
        self.preview: SlowPreview | SlowDrop | None = None
        self._patience = QTimer(self, singleShot=True, interval=_PATIENCE_MS)
        self._patience.timeout.connect(show)

    def start(self, preview: SlowPreview | SlowDrop | None) -> None:
        self.preview = preview
        self.take_on(preview)
        self._watch(self.busy and isinstance(preview, SlowDrop))
        if not self.busy:
            self._show()
        elif not self._patience.isActive():
            self._patience.start()

    def stop(self) -> None:
        self.preview = None
        self.take_on(None)
        self._watch(False)
        self._patience.stop()

    def _watch(self, on: bool) -> None:
        if app := QCoreApplication.instance():
            (app.installEventFilter if on else app.removeEventFilter)(self)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        """Only Esc gives up a drop. Whatever else is done next waits for it, or the move would be lost."""
        is_escape = isinstance(event, QKeyEvent) and event.key() == Qt.Key.Key_Escape
        if event.type() in _NEXT_ACT and not is_escape and (drop := self.preview):
            self._watch(False)
            while drop.to_go:
                drop.step()
            self._show()
        return False
