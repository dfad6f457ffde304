"""What the referee's view and selection do when the turn passes, or a token takes the stairs."""

from collections.abc import Callable

from PySide6.QtCore import QObject
from PySide6.QtWidgets import QApplication

from hexstride_gui.canvas.view import MapView
from hexstride_gui.window.controller import GameController


class TurnFollower(QObject):
    """Brings whoever has the turn into view, or only selects them if it was the players who passed it."""

    def __init__(self, controller: GameController, view: MapView, is_aiming: Callable[[], bool]) -> None:
        super().__init__(view)
        self._controller, self._view, self._is_aiming = controller, view, is_aiming
        controller.turn_passed.connect(self._bring_into_view)
        controller.came_out.connect(self._bring_into_view)
        controller.players_passed.connect(self._select_unless_busy)

    def _select_unless_busy(self) -> None:
        """The players have passed the turn, but what the referee is in the middle of must keep its tokens."""
        elsewhere = QApplication.activePopupWidget() or QApplication.activeModalWidget()
        in_a_box = self._view.window().focusWidget() is not self._view
        if not (self._is_aiming() or elsewhere or in_a_box or len(self._controller.selection) > 1):
            self._controller.select_who_has_the_turn()

    def _bring_into_view(self) -> None:
        for token in self._controller.selected[:1]:
            self._view.bring_into_view(token.point)
