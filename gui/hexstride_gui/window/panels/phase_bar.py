"""The strip over the map that has the round's phases."""

from functools import partial

from PySide6.QtWidgets import QFrame

from hexstride.frame.rule_panels import PhaseBar
from hexstride.model.journal import Command
from hexstride.projection.rule_panels import phase_bar_of
from hexstride_gui.window.controller import GameController
from hexstride_gui.window.widgets.basic import ShortLabel, choice_chip, clear, row


class PhaseStrip(QFrame):
    """Shows a chip for each phase of the round."""

    def __init__(self, controller: GameController) -> None:
        super().__init__()
        self.setObjectName("bar")
        self._controller = controller
        self._shown: PhaseBar | None = None
        self._chips, self._help = row(gap=4), ShortLabel("muted")
        self.setLayout(row(self._chips, self._help, None, gap=12, margins=(10, 4)))
        self.hide()

    def refresh(self) -> None:
        bar = phase_bar_of(self._controller.encounter)
        if bar == self._shown:
            return
        self._shown = bar
        self.setVisible(bool(bar and bar.phases))
        clear(self._chips)
        if bar:
            for number, (key, text) in enumerate(bar.phases, 1):
                go = partial(self._controller.do, Command("phase", None, (key,)))
                self._chips.addWidget(choice_chip(f"{number}  {text}", go, chosen=key == bar.now))
            self._help.setText(bar.help)
