"""Seeded random hands on the real window. An exception in any handler fails the test."""

import os
import random

import pytest
from PySide6.QtCore import QPoint
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QAbstractButton, QApplication

import hexstride
from hexstride_gui.window.filing import example, examples
from tests.gui.referee import CTRL, LEFT, NONE, RIGHT, SHIFT

ROUNDS = 12 if os.environ.get("HYPOTHESIS_PROFILE") == "long" else 1
KEYS = [
    *"1 2 3 4 5 6 7 8 Q W E A S D T H R F X V M G N O B U Y 0 - , .".split(),  # noqa: SIM905
    *("Esc", "Esc", "Esc", "Return", "Space", "Tab", "Del", "Ctrl+Z", "Ctrl+Y", "Ctrl+D", "Ctrl+F", "Ctrl+R", "Ctrl+A"),
    *("Shift+T", "Shift+F", "F5", "PgUp"),
]


@pytest.mark.parametrize("seed", range(ROUNDS))
@pytest.mark.parametrize("name", examples())
def test_no_handler_raises_and_the_game_still_saves(sit_down, name, seed, tmp_path):
    chance, referee = random.Random(f"{name}{seed}"), sit_down(example(name))
    window = referee.window

    def somewhere():
        discs = referee.view.frame.discs
        if discs and chance.random() < 0.5:
            return referee.pixel(chance.choice(discs).centre)
        return QPoint(chance.randrange(100, 1360), chance.randrange(90, 700))

    def press_a_button():
        buttons = [
            b
            for b in window.findChildren(QAbstractButton)
            if b.isVisible() and not getattr(b, "menu", bool)() and b.text() != "Snapshot"
        ]
        chance.choice(buttons).click()

    def pick_from_a_menu():
        if menu := QApplication.activePopupWidget():
            plain = [action for action in menu.actions() if action.text() and "…" not in action.text()]
            if plain:
                chance.choice(plain).trigger()
            menu.close()

    for _ in range(120):
        holding = chance.choice((NONE, NONE, NONE, SHIFT, CTRL))
        chance.choice(
            [
                lambda holding=holding: referee.drag(somewhere(), somewhere(), holding),
                lambda holding=holding: referee.click(somewhere(), chance.choice((LEFT, LEFT, RIGHT)), holding),
                lambda: referee.double_click(somewhere()),
                lambda: referee.keys(chance.choice(KEYS)),
                lambda: referee.keys(chance.choice(KEYS)),
                press_a_button,
            ]
        )()
        pick_from_a_menu()
        window.activateWindow()
        QTest.qWait(0)
    referee.session.save(tmp_path / "game.hexstride")
    assert hexstride.load(tmp_path / "game.hexstride").info() == referee.session.info()
