"""What an evening in an old-school dungeon asks of the window."""

import pytest
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QMenu

from hexstride.creatures.placing import placing
from hexstride.creatures.reading import read_roster
from hexstride.rulesets.adnd.state import time_of
from hexstride.rulesets.registry import RULE_SETS
from hexstride_gui.paint.legend import reach_legend
from hexstride_gui.window.light_actions import offer_of_darkness
from hexstride_gui.window.widgets.prompts import AddPrompt
from tests.scenes import foe, game, play, state, token


@pytest.mark.parametrize(
    ("block", "hit_points"),
    [
        ("4 Goblins (AC 6, HD 1-1, hp 4, 3, 5, 2, MV 60’ (20’), #AT 1)", [4, 3, 5, 2]),
        ("Goblins: AC 6; MV 6”; HD 1-1; hp 7,3,12; #AT 1", [7, 3, 12]),
        ("3 Goblins (AC 6, HD 1-1, hp 4, 3, #AT 1, MV 60’ (20’))", [4, 3, 4]),
        ("Skeletons (2): AC 7; HD 1; hp 6; MV 60’ (20’); #AT 1", [6, 6]),
        ("Goblin (AC 6, HD 1-1, hp 4, 2 attacks, MV 60’ (20’))", [4]),
    ],
)
def test_each_creature_of_a_block_gets_its_own_hit_points(block, hit_points):
    session = game((8, 8), rules="basic")
    play(session, placing(session.encounter, read_roster(block).groups, (3.5, 3.5), "foes").commands)
    assert [(each.hp, each.hp_max) for each in session.encounter.tokens] == [(hp, hp) for hp in hit_points]


@pytest.mark.parametrize("rules", ["adnd", "explore", "move-die"])
def test_one_who_has_fallen_can_stand_up_under_any_rules(sit_down, rules):
    referee = sit_down(game((8, 4), token("Ann", "A1", conditions=["prone"]), rules=rules, fight=False))
    referee.click("Ann")
    referee.press("Stand up")
    assert referee.state("Ann")["conditions"] == []


def test_start_fight_offers_those_who_stand_in_the_dark_with_a_foe(sit_down):
    orcs = foe("Orc", "D1"), foe("Ogre", "K1"), foe("Imp", "K2", hidden=True), foe("Troll", "N1")
    floor = "............#. ............#."
    session = game(floor, token("Ann", "A1", light="torch"), *orcs, fight=False)
    play(session, "ambient dark")
    referee = sit_down(session)
    referee.press("Start fight")
    referee.press("Add the 1 unseen nearby")
    assert [each.name for each in session.encounter.tokens if each.fighting] == ["Ann", "Orc", "Ogre"]


def test_a_march_is_flashed_as_its_leaders_move(sit_down):
    referee = sit_down(game((8, 4), token("Ann", "B1"), token("Bo", "A1"), fight=False))
    referee.window.controller.do("Ann lead F1 with Bo")
    assert "F1" in referee.window.log_flash.entry.text


def test_tab_goes_through_a_tokens_fields_and_armour_follows_speed(sit_down):
    referee = sit_down(game((8, 4), token("Ann", "B1"), rules="adnd"))
    referee.click("Ann")
    referee.keys("F2")
    editors = referee.window.card.details.editors
    assert list(editors)[3:6] == ["speed", "move", "armour"]
    for key, editor in editors.items():
        QTest.qWait(1)
        assert QApplication.focusWidget() is editor, key
        referee.keys("Tab")


@pytest.mark.parametrize(("rules", "example"), [("adnd", "120    or    120, fly 240"), ("tao", "5    or    5, fly 10")])
def test_the_example_of_a_speed_suits_the_rules(sit_down, rules, example):
    referee = sit_down(game((8, 4), rules=rules, fight=False))
    referee.double_click("D2")
    assert referee.window.findChild(AddPrompt).speed.placeholderText() == example


def test_a_map_added_to_a_dark_game_is_offered_darkness(sit_down):
    session = game((8, 4), fight=False)
    controller = sit_down(session).window.controller
    assert offer_of_darkness(controller) == []
    play(session, "ambient dark", "map new square 5 5")
    (offer,) = offer_of_darkness(controller)
    offer.take()
    assert [board.ambient for board in session.encounter.boards] == ["dark", "dark"]


def test_the_stairs_tool_says_which_end_it_waits_for(sit_down):
    referee = sit_down(game((8, 4), fight=False))
    referee.window.tools.take("link stairs")
    referee.click("B2")
    assert referee.window.tools.tool.hint().startswith("Now click")
    referee.click("F2")
    assert referee.window.tools.tool.hint().startswith("Click one end")


def test_sides_roll_again_at_the_top_of_a_round_and_the_winner_goes_first(sit_down):
    session = game((8, 4), token("Ann", "A1"), foe("Orc", "H1"), rules="basic")
    play(session, "roll 5 2", "roll-initiative", "Ann move B1", "round", "roll 1 6")
    referee = sit_down(session)
    referee.press("Roll")
    assert session.info()["turn"] == "orcs"
    play(session, "Orc move G1", "set-initiative 9 party")
    assert session.info()["turn"] == "orcs"


def test_a_jump_that_is_stopped_at_the_brink_may_go_on(sit_down):
    pit = {"kind": "pit", "cells": ["C1"]}
    session = game("........ ..###### ..######", token("Ann", "B3"), foe("Orc", "H1"), fog="vision", terrain=[pit])
    play(session, "Ann move B2")
    referee = sit_down(session)
    referee.drag("Ann", "E1")
    assert referee.view.route.ghost.centre == (1.5, 0.5)
    referee.choose("Jump there")
    assert (referee.state("Ann")["at"], referee.notice) == ("B1", "Ann stops short: Orc, now in sight.")
    referee.press("Let it go on")
    assert referee.state("Ann")["at"] == "E1"


def test_a_speed_is_as_many_inches_whether_the_rules_or_the_creature_came_first():
    bat = foe("Bat", "A1", speed=30, speeds={"fly": 60})
    session = game((8, 4), bat, fight=False)
    play(session, "rules adnd", "add Ghoul at C1 move=9")
    assert [state(session, name)["speed"] for name in ("Bat", "Ghoul")] == [90, 90]
    assert session.encounter.tokens[0].speeds == {"fly": 180}
    play(session, "rules basic")
    assert [state(session, name)["speed"] for name in ("Bat", "Ghoul")] == [30, 30]


@pytest.mark.parametrize("rules", RULE_SETS)
def test_the_rules_menu_fits_a_small_laptop(sit_down, rules):
    referee = sit_down(game((8, 4), rules=rules, fight=False))
    referee.press("Rules")
    menu = QApplication.activePopupWidget()
    for each in (menu, *menu.findChildren(QMenu)):
        assert sum(each.actionGeometry(action).height() for action in each.actions()) < 740


def test_the_party_is_first_again_after_a_fight_that_the_foes_led(sit_down):
    session = game((8, 4), token("Ann", "A1"), foe("Orc", "H1"), rules="basic")
    play(session, "roll 1 6", "roll-initiative", "fight end", "map new square 5 5 Cellar", "add Rat at A1 side=orcs")
    play(session, f"map show {session.encounter.boards[0].title}")
    referee = sit_down(session)
    assert referee.window.turn_order.model.rows[0].row.title == "Party"
    referee.press("Start fight")
    assert (session.info()["turn"], referee.notice) == ("party", "In the fight: Ann and Orc.")


def test_a_long_rest_ends_a_flight_and_tells_only_that_the_torch_is_out(sit_down):
    session = game((8, 4), token("Ann", "A1", light="torch"), rules="adnd", fight=False, options={"check_turns": 0})
    play(session, "travel flee")
    referee = sit_down(session)
    referee.window.controller.do("rest 7 watchful")
    assert referee.notice == "Ann’s torch has gone out."
    assert time_of(session.encounter).mode == "explore"


def test_one_who_has_entered_melee_cannot_run_and_the_legend_names_its_ways_out(sit_down):
    session = game((14, 4), token("Ann", "J1"), foe("Orc", "M1"), rules="basic")
    play(session, "Ann move L1")
    assert session.do("Ann run").message == "Ann cannot run after entering a foe’s reach."
    play(session, "round")
    referee = sit_down(session)
    referee.click("Ann")
    QTest.qWait(100)
    assert ("band", "Withdraw or Retreat") in reach_legend(referee.view.reach)


def test_the_view_follows_a_token_down_stairs_that_come_out_far_away(sit_down):
    session = game((120, 4), token("Ann", "A1"), fight=False)
    play(session, "link B1 to DA1")
    referee = sit_down(session)
    referee.drag("Ann", "B1")
    QTest.qWait(500)
    assert referee.state("Ann")["at"] == "DA1"
    assert referee.view.in_view().contains(*referee.point("Ann"))


def test_a_door_is_out_of_reach_from_the_bottom_of_a_pit():
    door, pit = {"name": "gate", "points": [[2, 0], [2, 1]]}, {"kind": "pit", "cells": ["B1"], "hidden": True}
    session = game((4, 1), token("Ann", "A1"), door=[door], terrain=[pit], fight=False)
    play(session, "Ann move B1 unaware")
    assert session.do("Ann open gate").message == "Ann cannot reach the gate from down in the pit."


def test_freezing_the_players_screen_is_nothing_to_save():
    session = game((4, 1), token("Ann", "A1"))
    play(session, "prepare on")
    assert not session.unsaved
    play(session, "Ann place B1")
    assert session.unsaved


def test_under_basic_a_torch_burns_down_by_the_clock_tab(sit_down):
    session = game((8, 3), token("Ann", "A1"), rules="basic", fight=False)
    play(session, "Ann light torch")
    referee = sit_down(session)
    referee.open_tab("Clock")
    for _ in range(6):
        referee.press("+1 turn")
    assert (session.info()["clock"], referee.notice) == ({"minutes": 60}, "Ann’s torch has gone out.")
