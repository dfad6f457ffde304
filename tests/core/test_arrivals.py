"""What befalls those who are brought in, shoved, led or sent down stairs."""

import pytest

from hexstride.engine.traps import is_springing
from hexstride.projection.targets import pointed_marks
from hexstride.session.opening import load
from tests.scenes import EXAMPLE, foe, game, play, state, token

DARTS = {"kind": "difficult", "cells": ["F1", "F2"], "hidden": True, "name": "darts"}


def last_events(session):
    return session.history.latest.events


@pytest.mark.parametrize("rules", ["srd-5.2", "basic"])
def test_a_group_that_starts_a_fight_does_not_leave_the_party_without_initiative(rules):
    session = game((8, 2), token("Ann", "A1"), foe("Orc", "E1", hidden=True, group="orcs"), rules=rules, fight=False)
    play(session, "roll 2 5", "bring-in orcs")
    assert session.encounter.turn in ("party", session.encounter.tokens[0].id)


@pytest.mark.parametrize("verb", ["push", "grab"])
def test_a_bystander_who_is_shoved_or_grabbed_joins_the_fight(verb):
    session = game((8, 2), token("Ann", "A1"), foe("Orc", "B1"), foe("Imp", "H1"), rules="srd-5.2")
    play(session, "Orc leave", "Imp leave", f"Ann {verb} Orc")
    assert [each.name for each in session.encounter.tokens if each.fighting] == ["Ann", "Orc"]


def test_stairs_that_come_out_in_a_zone_harm_each_who_arrives():
    session = game((12, 3), token("Ann", "B2"), token("Bram", "A2"), rules="srd-5.2", fight=False)
    play(session, "link B2 to J2", "zone square at J2 size=15 name=fire harm=2d6", "Ann take-stairs")
    assert [(e.name, e.harms[0].what, len(e.questions)) for e in last_events(session) if e.harms] == [
        ("Ann", "2d6", 1),
        ("Bram", "2d6", 1),
    ]


def test_stairs_that_come_out_on_a_trap_spring_it_once():
    session = game((8, 2), token("Ann", "B2"), token("Bram", "A2"), terrain=[DARTS], fight=False)
    play(session, "link B2 to F1", "Ann take-stairs")
    assert [event.name for event in last_events(session) if is_springing(event)] == ["Ann"]


@pytest.mark.parametrize("grid", ["square", "hex-pointy", "none"])
@pytest.mark.parametrize("manner", ["", "abreast"])
def test_a_trap_springs_once_for_a_whole_march(grid, manner):
    party = token("Ann", "C1"), token("Bram", "C2"), token("Cy", "B1"), token("Dag", "B2")
    session = game((14, 2), *party, terrain=[DARTS], grid=grid, rules="adnd", fight=False)
    play(session, f"Ann lead M1 with Bram Cy Dag {manner} unaware")
    (sprung,) = filter(is_springing, last_events(session))
    assert session.do(sprung.questions[0].answers[-1].commands).ok
    assert not any(map(is_springing, last_events(session)))
    assert min(each.point[0] for each in session.encounter.tokens) > 8


def test_a_target_that_can_be_hit_round_a_corner_is_seen_if_it_is_lit():
    session = load(EXAMPLE.with_name("the-broken-gallery.toml"))
    play(session, "Wren place H3")
    ids = {each.name: each.id for each in session.encounter.tokens}
    report, (chip,) = session.target("Wren", "Cultist"), pointed_marks(session.encounter, ids["Wren"], ids["Cultist"])
    assert (report.cover, report.light, report.sees) == ("three-quarters", "bright", True)
    assert "unseen" not in chip.text
    play(session, "Tam light off")
    assert not session.target("Wren", "Cultist").sees


def test_the_first_map_takes_its_games_name_when_another_is_added():
    session = game((4, 4), token("Ann", "A1"), name="The Keep")
    session.add_map(game((4, 4), name="Cellars"))
    assert [board.title for board in session.encounter.boards] == ["The Keep", "Cellars"]
    play(session, "map show First map")
    assert (session.encounter.board.title, state(session, "Ann")["at"]) == ("The Keep", "A1")


@pytest.mark.parametrize("manner", ["", "abreast"])
def test_a_followers_torch_burns_for_the_whole_of_a_march(manner):
    session = game(
        (30, 2), token("Ann", "B1", light="torch"), token("Bram", "A1", light="torch"), rules="adnd", fight=False
    )
    play(session, f"Ann lead Z1 with Bram {manner}")
    assert session.encounter.seconds == 600
    assert [each.light.seconds_left for each in session.encounter.tokens] == [3_000, 3_000]


def test_a_party_that_sets_off_across_a_room_keeps_its_shape():
    room = "############# " + "#.....####### " * 4 + "#............ #.....####### #############"
    session = game(room, token("Pip", "C4"), token("Al", "D4"), token("Bru", "D3"), token("Mi", "D5"), fight=False)
    play(session, "Pip lead D4 F6 K6 with Al Bru Mi abreast")
    assert session.encounter.formations[-1].station_of(session.encounter.tokens[1].id).behind == -1
