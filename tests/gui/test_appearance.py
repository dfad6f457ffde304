"""Themes, text size, animation, metres, and the window without a mouse or without sight."""

import pytest
from PySide6.QtCore import QSize, QTimer
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QAbstractButton, QAbstractSpinBox, QApplication, QComboBox, QLineEdit

from hexstride.projection.log import log_of
from hexstride_gui.look import COLOUR_SCHEMES
from hexstride_gui.window.files.examples import example, examples
from hexstride_gui.window.settings import Settings
from hexstride_gui.window.widgets.command_palette import CommandPalette
from hexstride_gui.window.widgets.prompts import AddPrompt
from tests.gui.test_keeping import pixels
from tests.scenes import foe, game, token


def find(referee, words):
    referee.keys("Ctrl+P")
    referee.type(words)
    QTest.qWait(1)


def lightness(ink):
    red, green, blue = (c / 12.92 if c <= 0.04045 else ((c + 0.055) / 1.055) ** 2.4 for c in ink.getRgbF()[:3])
    return 0.2126 * red + 0.7152 * green + 0.0722 * blue + 0.05


@pytest.mark.parametrize("scheme", COLOUR_SCHEMES.values(), ids=COLOUR_SCHEMES)
def test_text_has_the_contrast_that_wcag_asks_for(scheme):
    inks = scheme.text, scheme.muted, scheme.accent, scheme.warning, scheme.alarm
    pairs = [(ink, ground) for ink in inks for ground in (scheme.window, scheme.panel, scheme.button)]
    for pair in [*pairs, (scheme.on_accent, scheme.accent), (scheme.on_lit, scheme.lit)]:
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
    screens = referee.view.viewport(), referee.window.player_screen.on_other_display
    before = [pixels(screen).mean() for screen in screens]
    referee.window.appearance.choose_theme("high-contrast")
    assert all(pixels(screen).mean() < was - 0.5 for screen, was in zip(screens, before, strict=True))


def test_without_animation_a_token_is_there_at_once(sit_down):
    referee = sit_down(game((8, 3), token("Ann", "A1")))
    (item,) = referee.view.token_frames.values()
    referee.drag("Ann", "C1")
    assert not item.pos().isNull()
    find(referee, "animate")
    referee.drag("Ann", "E1")
    assert (item.pos().isNull(), referee.state("Ann")["at"]) == (True, "E1")


def test_a_text_size_takes_effect_at_once_and_is_remembered(sit_down):
    referee = sit_down(game((8, 3), token("Ann", "A1")))
    referee.click("Ann")
    window = referee.window

    def sizes():
        QTest.qWait(1)
        text = window.menuBar().font().pixelSize(), window.card.tiles.speed.font().pixelSize()
        return *text, window.panel.width(), window.turn_order.list.sizeHintForRow(1), window.action_bar.gauge.width()

    usual = sizes()
    window.appearance.choose_text_size(125)
    assert sizes() == pytest.approx([size * 1.25 for size in usual], abs=1)
    assert Settings.load().text_size == 125
    window.appearance.choose_text_size(100)
    assert sizes() == usual


def test_the_window_fits_a_small_laptop_with_larger_text(sit_down):
    window = sit_down(example("the-sheepfold.toml")).window
    assert window.minimumSizeHint().boundedTo(QSize(1080, 580)) == window.minimumSizeHint()


@pytest.mark.parametrize(
    ("typed", "first"),
    [
        ("danger", "Danger: where foes could strike next turn"),
        ("damage", "Damage: full, half or none…"),
        ("wound", "Wound or heal…"),
        ("meters", "Show distances in metres"),
        ("house rules", "Customise these rules…"),
        ("lock gate", "Lock gate"),
        ("open", "Open gate"),
        ("sel orc", "Select Orc"),
    ],
)
def test_a_command_is_found_by_what_people_call_it(sit_down, typed, first):
    door = [{"name": "gate", "points": [[1, 0], [1, 1]]}]
    referee = sit_down(game((6, 1), token("Ann", "A1"), foe("Orc", "E1"), door=door))
    referee.keys(".", "Ctrl+P")
    QTest.keyClicks(QApplication.focusWidget(), typed)
    assert referee.window.findChild(CommandPalette).listed[0].text == first


def test_a_click_on_a_found_command_can_open_a_dialog(sit_down, qtbot):
    referee = sit_down()
    referee.keys("Ctrl+P")
    QTest.keyClicks(QApplication.focusWidget(), "new map")
    found, titles = referee.window.findChild(CommandPalette).list, []

    def cancel():
        titles.append(QApplication.activeModalWidget().windowTitle())
        QApplication.activeModalWidget().close()

    timer = QTimer(interval=50)
    timer.timeout.connect(lambda: QApplication.activeModalWidget() and cancel())
    timer.start()
    referee.click(found.viewport().mapTo(referee.window, found.visualItemRect(found.topLevelItem(0)).center()))
    qtbot.waitUntil(lambda: titles == ["New map"])
    timer.stop()


def test_in_metres_a_typed_speed_and_the_older_log_are_in_metres(sit_down):
    referee = sit_down(game((8, 3), token("Ann", "A1")))
    referee.drag("Ann", "C1")
    find(referee, "metres")
    referee.keys("N")
    referee.window.findChild(AddPrompt).speed.setText("12")
    referee.type("Zed")
    assert referee.state("Zed")["speed"] == 40
    assert [entry.total for entry in log_of(referee.session.game.records, {}, 9) if entry.total] == ["3 m"]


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
    referee = sit_down(game((9, 5), token("Ann", "A1"), token("Bo", "A3"), foe("Orc", "D1", hp=9), fight=False))
    referee.keys("Ctrl+F", "Esc", ".", "Right", "Right", "Return", ".", ".")
    QTest.keyClicks(referee.view, "-")
    referee.type("4")
    referee.keys("T", ".", "7", "Return")
    assert (referee.state("Ann")["at"], referee.state("Orc")["hp"], referee.state("Ann")["hp"]) == ("C1", 5, 7)


@pytest.mark.parametrize("name", examples())
def test_every_control_has_a_name_and_every_icon_a_tooltip(sit_down, name):
    referee = sit_down(example(name))
    referee.keys(".", "M")
    referee.window.panel.edit_creature()
    QApplication.processEvents()
    for button in filter(QAbstractButton.isVisible, referee.window.findChildren(QAbstractButton)):
        worded = any(map(str.isalnum, button.text()))
        assert worded or button.accessibleName(), button.text()
        assert button.toolTip() or (worded and button.icon().isNull()), button.text() or button.accessibleName()
    boxes = [box for kind in (QLineEdit, QComboBox, QAbstractSpinBox) for box in referee.window.findChildren(kind)]
    assert [box for box in boxes if box.isVisible() and box.parent() not in boxes and not box.accessibleName()] == []
