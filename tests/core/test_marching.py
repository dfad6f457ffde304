"""A party that marches in formation."""

import math
import random
from contextlib import suppress

import pytest

import hexstride
from hexstride.geometry.grid import cell_name
from hexstride.movement.creatures import is_crowded
from hexstride.pausing import StillSearching, pausing_after
from hexstride.rulesets.registry import RULE_SETS
from tests.scenes import foe, game, play, state, token

# A corridor runs east, turns south, and opens into a hall through a gap of one cell.
CORNER = " ".join(["............####"] * 3 + ["#########...####"] * 3 + ["##########.#####"] + ["#######........."] * 4)
RANKS = {"A": "C2", "B": "C1", "C": "C3", "D": "B2", "E": "B1", "F": "B3"}


def party(floor=CORNER, *others, ranks=RANKS, **keys):
    return game(floor, *(token(name, at) for name, at in ranks.items()), *others, fight=False, **keys)


def march(session, to, leader="A"):
    names = [each.name for each in session.encounter.tokens if each.side == "party"]
    play(session, f"{leader} lead {to} with {' '.join(name for name in names if name != leader)} abreast")
    grid = session.encounter.board.map.grid
    return " ".join(cell_name(grid.cell_at(each.point)) for each in session.encounter.tokens if each.name in names)


@pytest.mark.parametrize("grid", ["square", "none"])
def test_two_ranks_go_round_a_corner_through_a_gap_and_back(grid):
    session = party(grid=grid, rules="adnd")
    assert march(session, "F2") == "F2 F1 F3 E2 E1 E3"
    assert march(session, "K5") == "K5 L5 J5 K4 L4 J4"
    assert march(session, "K7") == "K7 L6 J6 K5 L5 J5"
    assert march(session, "K8") == "K8 L8 J8 K7 L6 J6"
    assert march(session, "K10") == "K10 L10 J10 K9 L9 J9"
    assert march(session, "K5") == "K5 J5 L5 K6 J6 L6"


@pytest.mark.parametrize("rules", RULE_SETS)
@pytest.mark.parametrize("grid", ["square", "hex-pointy", "hex-flat"])
def test_a_straight_march_keeps_the_shape_under_any_rules(rules, grid):
    session = party((12, 12), rules=rules, grid=grid)
    before = [each.point for each in session.encounter.tokens]
    march(session, "C10" if grid == "hex-flat" else "K2")
    moves = [math.dist(was, now.point) for was, now in zip(before, session.encounter.tokens, strict=True)]
    assert moves == pytest.approx([8] * 6)


def test_in_single_file_the_front_rank_stays_in_front_and_the_formation_is_saved(tmp_path):
    session = party("...########..... ................ ...########.....")
    assert march(session, "K2") == "K2 J2 I2 H2 G2 F2"
    session.save(tmp_path / "march.hexstride")
    again = hexstride.load(tmp_path / "march.hexstride")
    play(again, "A lead O2 with B C D E F abreast")
    assert [state(again, name)["at"] for name in RANKS] == ["O2", "O1", "O3", "N2", "N1", "N3"]


def test_the_formation_is_kept_under_another_leader_but_not_after_a_move_alone():
    session = party((12, 12), ranks={"A": "C2", "B": "C1", "C": "C3"})
    march(session, "F2")
    assert march(session, "F7", leader="B") == "E7 F7 D7"
    play(session, "C move D8", "C move D7")
    assert march(session, "I7") == "I7 J7 H7"


def test_without_a_grid_the_spots_are_measured_from_where_the_leader_stood():
    session = party(grid="none", rules="adnd")
    for goal in ("K5", "O9", "K5"):
        march(session, goal)
    points = [number for each in session.encounter.tokens for number in each.point]
    assert points == pytest.approx([10.5, 4.5, 9.5, 4.5, 11.5, 4.5, 10.5, 5.5, 9.5, 5.5, 11.5, 5.5], abs=0.01)


def test_a_leader_along_the_wall_still_has_her_rank_beside_her():
    assert march(party(), "H1").split()[:3] == ["H1", "H3", "H2"]


def test_nobody_takes_a_spot_behind_a_wall():
    session = party((9, 3), ranks={"A": "B2", "B": "B1"}, wall=[{"points": [[3, 1], [8, 1]]}])
    assert march(session, "F2") == "F2 F3"


def test_a_party_that_is_let_go_on_keeps_its_formation():
    trap = {"kind": "difficult", "cells": ["F2"], "hidden": True}
    session = party((12, 3), terrain=[trap])
    play(session, "A lead K2 with B C D E F abreast unaware")
    assert state(session, "B")["at"] == "F1"
    (question,) = (question for event in session.history.latest.events for question in event.questions)
    (go_on,) = (answer.commands for answer in question.answers if answer.label == "Let it go on")
    play(session, go_on)
    assert [state(session, name)["at"] for name in "ABCE"] == ["K2", "K1", "K3", "J1"]


@pytest.mark.parametrize("grid", ["square", "hex-pointy", "hex-flat", "none"])
def test_wherever_they_march_they_stay_together_and_off_each_other(grid):
    chance = random.Random(grid)
    floor = " ".join("".join("#" if x > 4 and x % 4 == y % 4 == 2 else "." for x in range(14)) for y in range(10))
    session = party(floor, token("Ox", "B5", size="large"), foe("Orc", "I5"), grid=grid, rules="adnd")
    goals = [cell_name((x, y)) for x in range(1, 14, 2) for y in range(1, 10, 2)]
    for goal in chance.sample(goals, 6):
        march(session, goal)
        encounter = session.encounter
        assert not any(is_crowded(encounter, each) for each in encounter.tokens)
        assert max(math.dist(each.point, encounter.tokens[0].point) for each in encounter.tokens[:7]) < 8


@pytest.mark.parametrize("grid", ["square", "none"])
@pytest.mark.parametrize("manner", ["", "abreast"])
def test_a_march_that_pauses_at_every_chance_goes_on_and_ends_as_the_whole_one(grid, manner):
    paused, whole = (party(grid=grid, rules="explore") for _ in range(2))
    order, outcome, tries = f"A lead N10 with B C D E F {manner}", None, 0
    while outcome is None and (tries := tries + 1) < 1_000:
        with suppress(StillSearching), pausing_after(0):
            outcome = paused.do(order)
    assert tries > 5 and outcome == whole.do(order) and outcome.ok
    assert paused.encounter.tokens == whole.encounter.tokens
