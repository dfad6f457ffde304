"""A tab for each map of the game. They show only when there are several."""

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QTabBar

from hexstride.model.journal import Command
from hexstride.values import MapId
from hexstride_gui.window.controller import GameController
from hexstride_gui.window.widgets.basic import plain_title


class MapTabs(QTabBar):
    """Lets the referee turn from one map of the game to another."""

    def __init__(self, controller: GameController) -> None:
        super().__init__()
        self._controller = controller
        self.setAccessibleName("Maps")
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.setExpanding(False)
        self.setDrawBase(False)
        self.setElideMode(Qt.TextElideMode.ElideRight)
        self.currentChanged.connect(self._turn_to)

    def _turn_to(self, index: int) -> None:
        self._controller.do(Command("map", None, ("show", MapId(self._controller.encounter.boards[index].id))))

    def refresh(self) -> None:
        encounter = self._controller.encounter
        self.blockSignals(True)
        while self.count() > len(encounter.boards):
            self.removeTab(0)
        for index, board in enumerate(encounter.boards):
            if index == self.count():
                self.addTab("")
            title = plain_title(board.title)
            self.setTabText(index, f"{title} · on the table" if board.id == encounter.on_table else title)
        self.setCurrentIndex(encounter.boards.index(encounter.board))
        self.blockSignals(False)
        self.setVisible(len(encounter.boards) > 1)
