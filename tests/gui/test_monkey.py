"""Seeded random hands on the real window. An exception in any handler fails the test."""

import random

import pytest
from PySide6.QtCore import QPoint, Qt, QTimer
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QAbstractButton, QApplication

from hexstride.model.journal import Command
from hexstride.rulesets.registry import RULE_SETS
from hexstride.session.opening import load
from hexstride.session.restoring import interrupted
from hexstride_gui.window.files.examples import example, examples
from hexstride_gui.window.settings import autosaves_folder
from tests.core.random_orders import random_order, world_under
from tests.core.test_any_evening import check_tokens
from tests.gui.referee import CTRL, LEFT, NONE, RIGHT, SHIFT
from tests.gui.test_odd_names import NAMES, mangled, words_on_show
from tests.lengths import times
from tests.scenes import EXAMPLE

KEYS = [
    *"1 2 3 4 5 6 7 8 Q W E A S D T H R F X V M G N O B U Y 0 - , .".split(),  # noqa: SIM905
    *("Esc", "Esc", "Esc", "Return", "Space", "Tab", "Del", "Ctrl+Z", "Ctrl+Y", "Ctrl+D", "Ctrl+F", "Ctrl+R", "Ctrl+A"),
    *("Shift+T", "Shift+F", "F5", "PgUp"),
]


@pytest.fixture
def dialogs_cancelled(qapp):
    """A dialog holds the hand that opened it until someone answers."""
    timer = QTimer(interval=50)
    timer.timeout.connect(lambda: (dialog := qapp.activeModalWidget()) and dialog.close())
    timer.start()
    yield
    timer.stop()


@pytest.mark.soak
@pytest.mark.usefixtures("no_hang", "dialogs_cancelled")
@pytest.mark.parametrize("seed", range(times(1, 6)))
@pytest.mark.parametrize("name", [*RULE_SETS, *times([EXAMPLE.name], examples())])
def test_no_handler_raises_undo_is_exact_and_the_game_still_saves(sit_down, name, seed, tmp_path):
    chance = random.Random(f"{name}{seed}")
    session = world_under(name, chance) if name in RULE_SETS else example(name)
    for token, odd in zip(session.encounter.tokens, NAMES, strict=False):
        session.do(Command("set", token.id, ("name", odd)))
    session.save(tmp_path / "game.hexstride")
    referee = sit_down(session)
    window = referee.window

    def somewhere():
        token_frames = referee.view.frame.token_frames
        if token_frames and chance.random() < 0.5:
            return referee.pixel(chance.choice(token_frames).centre)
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

    def type_an_order():
        window.command_box.setText(random_order(chance, session))
        QTest.keyClick(window.command_box, Qt.Key.Key_Return)

    def undo_and_redo():
        if session.to_undo:
            before, now = (record.encounter for record in session.game.records[-2:])
            assert window.controller.do("undo") and session.encounter is before
            assert window.controller.do("redo") and session.encounter is now

    for _ in range(times(45, 250)):
        holding = chance.choice((NONE, NONE, NONE, SHIFT, CTRL))
        chance.choice(
            [
                lambda holding=holding: referee.drag(somewhere(), somewhere(), holding),
                lambda holding=holding: referee.click(somewhere(), chance.choice((LEFT, LEFT, RIGHT)), holding),
                lambda: referee.double_click(somewhere()),
                lambda: referee.keys(chance.choice(KEYS)),
                lambda: referee.keys(chance.choice(KEYS)),
                press_a_button,
                type_an_order,
                type_an_order,
                chance.choice((undo_and_redo, window.file_controller.save)),
            ]
        )()
        pick_from_a_menu()
        window.activateWindow()
        QTest.qWait(0)
        if window.controller.session is not session:  # the palette can open an example
            window.controller.open(session)
        check_tokens(session)
    assert mangled(words_on_show()) == []
    assert window.file_controller.save() and window.autosaver.autosave.flush()
    for again in (load(session.path), interrupted(autosaves_folder(), lambda _: False).open()):
        assert repr(again.game.records) == repr(session.game.records)
