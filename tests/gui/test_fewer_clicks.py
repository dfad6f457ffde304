"""What a referee would otherwise have to click for, look for, or read twice."""

from PySide6.QtWidgets import QApplication, QMenu

from hexstride.creatures.creature import Creature, Group
from hexstride_gui.window.library.listing import CreatureList
from hexstride_gui.window.panels.log_flash import LogFlash
from tests.scenes import foe, game, token


def test_bring_in_asks_which_group_only_if_there_are_several(sit_down):
    lurkers = foe("Orc", "E1", hidden=True, group="orcs"), foe("Imp", "E2", hidden=True, group="imps")
    referee = sit_down(game((8, 2), token("Ann", "A1"), *lurkers, rules="srd-5.2"))
    referee.press("Bring in")
    referee.choose("orcs (1)")
    referee.press("Bring in")
    assert QApplication.activePopupWidget() is None
    assert not any(each.hidden for each in referee.session.encounter.tokens)


def test_choosing_tao_offers_hexes_once(sit_down):
    referee = sit_down(game((8, 4), token("Ann", "A1"), fight=False))
    referee.window.rules_controller.switch("tao")
    referee.press("Lay hexes over it")
    assert referee.session.encounter.board.map.grid_kind == "hex-pointy"
    for rules in ("basic", "tao"):
        referee.window.rules_controller.switch(rules)
        assert "hexes" not in referee.notice


def test_what_a_notice_says_is_not_flashed_too(sit_down):
    referee = sit_down(game((8, 4), token("Ann", "A1"), foe("Orc", "E1"), fight=False))
    referee.press("Start fight")
    assert "Ann and Orc" in referee.notice
    assert not referee.window.findChild(LogFlash).isVisible()


def test_every_menu_fits_a_small_laptop_in_one_column(sit_down):
    bar = sit_down().window.menuBar()
    for menu in bar.findChildren(QMenu):
        assert sum(menu.actionGeometry(action).height() for action in menu.actions()) < 740, menu.title()


def test_a_list_of_creatures_shows_their_senses(qtbot):
    listed = CreatureList("Count", str, metric=True)
    qtbot.addWidget(listed)
    listed.show_groups([Group(Creature("Bat", fields={"blindsight": "60", "darkvision": "30"}))])
    assert listed.topLevelItem(0).text(3) == "darkvision 9 m, blindsight 18 m"
