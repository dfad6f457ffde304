"""Zones in the window: what the referee and the players press, and what is then painted."""

import pytest
from PySide6.QtGui import QColor

from hexstride.projection.snapshot import snapshot_of
from hexstride_gui.snapshot.page import draw_snapshot
from hexstride_gui.window.fight.damage import DamageStep
from hexstride_gui.window.zones.editor import ZoneEditor
from tests.core.test_zones import srd, zones
from tests.gui.players import open_table
from tests.gui.referee import RIGHT
from tests.scenes import foe, game, play, token


def skirmish(**keys):
    return srd((16, 10), token("Ann", "B5", hp=20), foe("Orc", "K4", hp=30), **keys)


def pick(referee, kind):
    referee.keys("Shift+B")
    referee.type(kind)


def test_a_web_is_typed_aimed_laid_dragged_attached_and_ended(sit_down):
    referee = sit_down(skirmish())
    referee.click("Ann")
    pick(referee, "web")
    referee.hover((10, 4))
    assert [sketch.text for sketch in referee.view.sketches["tool"]] == ["Web: catches Orc"]
    referee.click((10, 4))
    assert (zones(referee.session), referee.state("Ann")["conditions"]) == ({"web": 16}, ["concentrating"])
    referee.drag("I5", "F5")
    assert referee.session.encounter.zones[0].at == (7, 4)
    referee.drag("F5", "Orc")
    assert referee.session.encounter.zones[0].on == 2
    referee.click("J5", RIGHT)
    referee.choose("End the web")
    assert (zones(referee.session), referee.state("Ann")["conditions"]) == ({}, [])


def test_a_wall_is_drawn_from_end_to_end_and_turned_by_its_tip(sit_down):
    referee = sit_down(skirmish())
    pick(referee, "force")
    referee.drag("E3", "H3")
    assert not referee.in_reach("E3") and zones(referee.session) == {"wall of force": 4}
    referee.drag(referee.view.frame.zones[0].tip, "E7")
    assert referee.session.encounter.zones[0].heading == (0, 1)


def test_a_burst_leads_straight_to_the_damage_step(sit_down):
    referee = sit_down(skirmish())
    pick(referee, "fireball")
    referee.click("L4")
    assert (referee.window.findChild(DamageStep).input.text(), zones(referee.session)) == ("8d6", {})
    referee.type("12")
    assert referee.state("Orc")["hp"] == 18


def test_a_template_is_made_a_zone_changed_and_kept(sit_down):
    session = skirmish()
    play(session, "mark circle F5 H5")
    referee = sit_down(session)
    referee.click("F5", RIGHT)
    referee.choose("Make this template a zone…")
    referee.window.findChild(ZoneEditor).fields["extra"].setText("2")
    referee.type("tar")
    assert (zones(session), session.encounter.board.marks) == ({"tar": 13}, ())
    referee.click("F5", RIGHT)
    referee.choose("Keep as a kind…")
    referee.keys("Return")
    assert session.rules.data.zone_kinds["tar"]["extra"] == 2


def test_a_player_lays_a_fog_that_looks_like_fog_and_ends_it(sit_down):
    referee, players = open_table(sit_down, skirmish(fog="vision"))
    bare = draw_snapshot(snapshot_of(referee.session.game, "players", None), 20)
    players.press("Zone…")
    players.tap("Fog cloud")
    players.tap("K5")
    assert players.view.moves.message == "Fog cloud: catches Orc"
    players.tap("Lay it")
    assert list(referee.session.info("players")["tokens"]) == ["Ann"]
    fog = QColor(players.picture().pixel(players.pixel("I5")))
    assert fog.blue() > fog.red() > 100
    assert draw_snapshot(snapshot_of(referee.session.game, "players", None), 20) != bare
    players.press("End fog cloud")
    assert zones(referee.session) == {}


@pytest.mark.parametrize(("answer", "left"), [("End the web", ["fog cloud"]), ("Keep both", ["web", "fog cloud"])])
def test_a_holders_second_zone_asks_whether_the_first_ends(sit_down, answer, left):
    referee = sit_down(game((20, 9), token("Ann", "A1"), rules="srd-5.1"))
    referee.window.controller.do("zone web at H5 by Ann")
    referee.window.controller.do("zone fog-cloud at P5 by Ann")
    referee.press(answer)
    assert [zone.name for zone in referee.session.encounter.zones] == left
    assert referee.state("Ann")["conditions"] == ["concentrating"]


def test_a_wall_of_fire_is_not_lost_in_the_shadow_that_it_casts(sit_down):
    wall = {"name": "flames", "cells": ["F1", "F2", "F3"], "blocks": "sight", "pattern": "fire"}
    _, players = open_table(sit_down, game((9, 3), token("Ann", "A2"), fog="vision", zone=[wall]))
    seen = players.picture().pixelColor(players.pixel("F2"))
    assert seen.red() > 200 > seen.blue()


@pytest.fixture
def among_orcs(sit_down):
    """The priest's aura holds the first, the second and the fourth of a crowd, and its turn is next."""
    orcs = (foe(f"Orc {n}", at, hp=9) for n, at in enumerate(("B1", "B2", "I1", "C2"), 1))
    session = srd((9, 3), token("Priest", "A1"), *orcs)
    play(session, "zone spirit guardians on Priest")
    return sit_down(session)


def harmed_by_ending_the_turn(referee):
    referee.press("End turn")
    return [event.name for event in referee.session.history.latest.events if event.questions]


def test_all_of_a_folded_crowd_are_harmed_as_its_turn_starts_and_again_next_round(among_orcs):
    turns = [harmed_by_ending_the_turn(among_orcs) for _ in range(3)]
    assert turns == [["Orc 1", "Orc 2", "Orc 4"], [], ["Orc 1", "Orc 2", "Orc 4"]]
    among_orcs.press("No damage")
    assert among_orcs.notice.startswith("Orc 2, in the spirit guardians: 3d8 radiant")
    assert play(among_orcs.session, "Orc 4 move C3").harms == []


def test_each_of_an_open_crowd_is_harmed_as_its_own_turn_starts(among_orcs):
    among_orcs.click(among_orcs.row("Orc"))
    assert [harmed_by_ending_the_turn(among_orcs) for _ in range(5)] == [["Orc 1"], ["Orc 2"], [], ["Orc 4"], []]


def test_a_crowd_that_is_opened_during_its_turn_is_not_harmed_twice(among_orcs):
    assert harmed_by_ending_the_turn(among_orcs) == ["Orc 1", "Orc 2", "Orc 4"]
    among_orcs.click(among_orcs.row("Orc"))
    assert [harmed_by_ending_the_turn(among_orcs) for _ in range(5)] == [[], [], [], [], ["Orc 1"]]


def test_a_crowd_is_harmed_when_the_players_end_their_turn(among_orcs):
    among_orcs.window.controller.player_api.end_turn()
    latest = among_orcs.session.history.latest
    assert [event.name for event in latest.events if event.questions] == ["Orc 1", "Orc 2", "Orc 4"]
    assert not any(event.questions for event in latest.seen)
