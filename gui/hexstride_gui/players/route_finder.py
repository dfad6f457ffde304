"""Finding the route of the players' drag between the screen's events."""

from collections.abc import Callable

from PySide6.QtCore import QObject, QTimer

from hexstride.frame.board import RouteFrame
from hexstride_gui.long_work import LongWork
from hexstride_gui.players.game import RouteSearch

_PATIENCE_MS = 50  # The last route stays this long while the next is found, so that the receipt does not flicker.


class RouteFinder(QObject):
    """Runs one search at a time, and gives `show` what there is to see of it."""

    def __init__(self, parent: QObject, show: Callable[[RouteFrame | None], None]) -> None:
        super().__init__(parent)
        self._show = show
        self._search: RouteSearch | None = None
        self._work = LongWork(self, self.show_now)
        self._patience = QTimer(self, singleShot=True, interval=_PATIENCE_MS)
        self._patience.timeout.connect(self.show_now)

    @property
    def is_searching(self) -> bool:
        return bool(self._search and self._search.to_go)

    def take_on(self, search: RouteSearch) -> None:
        self._search = search
        self._work.take_on(search)
        if not search.to_go:
            self.show_now()
        elif not self._patience.isActive():
            self._patience.start()

    def finish(self) -> None:
        """Find the rest of the route now, however long that takes."""
        self._work.take_on(None)
        while self._search and self._search.to_go:
            self._search.step()
        self.show_now()

    def cancel(self) -> None:
        self._search = None
        self._work.take_on(None)
        self._patience.stop()

    def show_now(self) -> None:
        self._patience.stop()
        if self._search:
            self._show(self._search.frame)
