"""A fault in painting is reported, and the window plays on."""

import sys

import pytest
from PySide6.QtWidgets import QApplication

from tests.scenes import foe, game, token


@pytest.mark.parametrize("painter", ["background.paint_doors", "items.paint_token", "view.paint_pins"])
def test_it_is_reported_by_itself_and_the_next_move_is_made(sit_down, monkeypatch, painter):
    referee, faults = sit_down(game((12, 6), token("Ann", "B2"), token("Bo", "B4"), foe("Orc", "H2"))), []
    QApplication.processEvents()
    with monkeypatch.context() as patch:
        patch.setattr(sys, "excepthook", lambda kind, error, trace: faults.append(str(error)))
        patch.setattr(f"hexstride_gui.canvas.{painter}", lambda *_, **__: 1 / 0)
        referee.window.controller.select([2])
        QApplication.processEvents()
    assert set(faults) == {"division by zero"}
    referee.drag("Bo", "D4")
    assert referee.state("Bo")["at"] == "D4"
