"""Themes, text size, animation, metres, and the window without a mouse or without sight."""

import os

import pytest
from PySide6.QtCore import QProcess
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QAbstractButton, QAbstractSpinBox, QApplication, QComboBox, QLineEdit

from hexstride_gui.look import SKINS
from hexstride_gui.window.appearance import scale_text
from hexstride_gui.window.files.filing import example, examples
from hexstride_gui.window.settings import Settings
from tests.gui.test_keeping import pixels
from tests.scenes import foe, game, token


def find(referee, words):
    referee.keys("Ctrl+P")
    referee.type(words)
    QTest.qWait(1)


def lightness(ink):
    red, green, blue = (c / 12.92 if c <= 0.04045 else ((c + 0.055) / 1.055) ** 2.4 for c in ink.getRgbF()[:3])
    return 0.2126 * red + 0.7152 * green + 0.0722 * blue + 0.05


@pytest.mark.parametrize("skin", SKINS.values(), ids=SKINS)
def test_text_has_the_contrast_that_wcag_asks_for(skin):
    inks = skin.text, skin.muted, skin.accent, skin.warning, skin.alarm
    pairs = [(ink, ground) for ink in inks for ground in (skin.window, skin.panel, skin.button)]
    for pair in [*pairs, (skin.on_accent, skin.accent), (skin.on_lit, skin.lit)]:
        darker, lighter = sorted(map(lightness, pair))
        assert lighter / darker >= 4.5, [ink.name() for ink in pair]


def test_a_theme_is_chosen_by_name_and_remembered(sit_down):
    referee = sit_down()
    dark = pixels(referee.window.panel).mean()
    find(referee, "theme light")
    assert (dark < 100 < 200 < pixels(referee.window.panel).mean(), Settings.load().theme) == (True, "light")


def test_high_contrast_strengthens_the_map_on_both_screens(sit_down):
    referee = sit_down(game((8, 6), token("Ann", "A1")))
    referee.keys("F5")
    screens = referee.view.viewport(), referee.window.projector.far
    before = [pixels(screen).mean() for screen in screens]
    referee.window.appearance.choose_theme("high-contrast")
    assert all(pixels(screen).mean() < was - 0.5 for screen, was in zip(screens, before, strict=True))


def test_without_animation_a_token_is_there_at_once(sit_down):
    referee = sit_down(game((8, 3), token("Ann", "A1")))
    (item,) = referee.view.discs.values()
    referee.drag("Ann", "C1")
    assert not item.pos().isNull()
    find(referee, "animate")
    referee.drag("Ann", "E1")
    assert (item.pos().isNull(), referee.state("Ann")["at"]) == (True, "E1")


def test_a_text_size_is_taken_up_by_a_restart_on_the_same_game(sit_down, monkeypatch, tmp_path):
    started = []
    monkeypatch.setattr(QProcess, "startDetached", lambda _python, words: started.append(words))
    monkeypatch.setattr("os.environ", dict(os.environ))
    referee = sit_down(game((8, 3), token("Ann", "A1")))
    referee.session.save(tmp_path / "game.hexstride")
    referee.window.appearance.choose_text_size(150)
    referee.press("Restart now")
    QTest.qWait(150)
    assert started == [["-m", "hexstride", str(tmp_path / "game.hexstride")]]
    scale_text(Settings.load())
    assert os.environ["QT_SCALE_FACTOR"] == "1.5"


def test_metres_reach_every_number_of_a_move(sit_down):
    referee = sit_down(game("..~... ......", token("Ann", "A1"), wall=[{"points": [[0, 1], [6, 1]]}]))
    find(referee, "metres")
    referee.pick_up("Ann", "D1")
    route = referee.view.route
    assert (route.receipt.total, route.receipt.left) == ("6 m", "3 left")
    assert [points for _, points in route.receipt.lines] == ["4.5", "+1.5"]
    assert [price for _, price in sorted(referee.view.reach.prices)] == ["1.5", "4.5", "6", "7.5", "9"]


def test_a_target_is_picked_with_the_keys(sit_down):
    referee = sit_down(game((9, 5), token("Ann", "A1"), foe("Orc", "D1"), foe("Imp", "H4"), rules="explore"))
    referee.keys(".")
    find(referee, "shoot")
    referee.keys("Tab", "Tab", "Return")
    assert [(stroke.kind, round(stroke.line[-1][0])) for stroke in referee.view.frame.signs] == [("from afar", 7)]


def test_a_fight_is_run_by_the_keys_alone(sit_down):
    referee = sit_down(game((9, 5), token("Ann", "A1"), foe("Orc", "D1", hp=9), fight=False))
    referee.keys("Ctrl+F", "Esc", ".", "Right", "Right", "Return", ".")
    QTest.keyClicks(referee.view, "-")
    referee.type("4")
    referee.keys("T")
    assert (referee.state("Ann")["at"], referee.state("Orc")["hp"], referee.selected) == ("C1", 5, ["Orc"])


@pytest.mark.parametrize("name", examples())
def test_every_control_has_a_name_and_every_icon_a_tooltip(sit_down, name):
    referee = sit_down(example(name))
    referee.keys(".", "M")
    referee.window.card.edit()
    QApplication.processEvents()
    for button in filter(QAbstractButton.isVisible, referee.window.findChildren(QAbstractButton)):
        worded = any(map(str.isalnum, button.text()))
        assert worded or button.accessibleName(), button.text()
        assert button.toolTip() or (worded and button.icon().isNull()), button.text() or button.accessibleName()
    boxes = [box for kind in (QLineEdit, QComboBox, QAbstractSpinBox) for box in referee.window.findChildren(kind)]
    assert [box for box in boxes if box.isVisible() and box.parent() not in boxes and not box.accessibleName()] == []
