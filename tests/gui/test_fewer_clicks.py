"""What a referee would otherwise have to click for, look for, or read twice."""

from PySide6.QtWidgets import QApplication, QMenu

from hexstride.creatures.creature import Creature, Group
from hexstride.frame.board import Drawing
from hexstride.session.player_api import PlayerApi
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


def test_a_drag_with_no_way_names_the_shut_door_and_the_players_learn_of_no_secret_one(sit_down):
    walls = [{"points": [[3, top], [3, top + 1]]} for top in (0, 2, 3, 4)]
    doors = [{"points": [[3, 1], [3, 2]], "name": "gate"}, {"points": [[3, 5], [3, 6]], "name": "flap", "secret": True}]
    session = game((6, 6), token("Ann", "B2"), token("Bo", "B6"), grid="square", wall=walls, door=doors)
    referee = sit_down(session)
    referee.pick_up("Ann", "E2")
    assert (referee.view.route.receipt.total, referee.view.route.receipt.hint) == ("No way", "The gate is shut")
    referee.keys("Esc")
    referee.drop("Ann")
    theirs = [PlayerApi(session).preview(id, (4.5, y), "safest").receipt for id, y in ((1, 1.5), (2, 5.5))]
    assert [(receipt.total, receipt.hint) for receipt in theirs] == [("No way", "The gate is shut"), ("No way", "")]


def test_a_walk_out_of_a_fight_says_how_far_it_goes_up(sit_down):
    ledge = [{"cells": ["D1", "D2"], "height": 10}]
    referee = sit_down(game((4, 2), token("Ann", "B1"), grid="square", ground=ledge, rules="srd-5.2", fight=False))
    referee.pick_up("Ann", "C1")
    assert referee.view.route.receipt.lines == ()
    referee.hover("D1")
    assert referee.view.route.receipt.lines == (("up", "10 ft"),)


def test_an_outline_keeps_its_name_in_view_when_its_corner_is_not(sit_down):
    view = sit_down(game((8, 4), token("Ann", "A1"))).view
    corners = (-50, -50), (50, -50), (50, 50), (-50, 50)
    bare = view.viewport().grab().toImage()
    view.show_sketches("players", [Drawing("outline", corners)])
    assert view.viewport().grab().toImage() == bare
    view.show_sketches("players", [Drawing("outline", corners, text="Players’ screen")])
    assert view.viewport().grab().toImage().copy(0, 0, 200, 60) != bare.copy(0, 0, 200, 60)
