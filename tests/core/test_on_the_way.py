"""What is seen during a move is what was there to see at that moment, from where each token then was."""

import pytest
import shapely
from hypothesis import given, settings

from hexstride.engine.arguments import step_arguments
from hexstride.geometry.shapes import to_geometry
from hexstride.model.journal import Command
from tests.core.test_light import dark, known_names, named
from tests.core.worlds import chances
from tests.lengths import times
from tests.scenes import foe, game, play, token


def lit(floor, *tokens, **keys):
    return game(floor, *tokens, **{"rules": "srd-5.1", "fight": False, "fog": "vision"} | keys)


def explored(session):
    return to_geometry(session.encounter.board.fog.explored)


def has_explored(session, *points):
    return [bool(shapely.contains_xy(explored(session), *point)) for point in points]


@pytest.mark.parametrize("cloud", ["dark=true", "blocks=sight"])
def test_one_who_carries_a_cloud_gropes_all_the_way_and_sights_nobody(cloud):
    session = lit((14, 7), token("Ann", "B2"), foe("Orc", "G7"), fog="off")
    play(session, f"zone circle on Ann size=5 {cloud}", "fog vision")
    assert session.do("Ann move M2 unaware").at == "M2"
    assert has_explored(session, (6.5, 2.5), (6.5, 4.5)) == [True, False]


@pytest.mark.parametrize(
    ("cloud", "sense", "provokes"),
    [
        ("dark=true", "darkvision", []),
        ("dark=true", "truesight", ["Orc"]),
        ("blocks=sight", "truesight", []),
        ("blocks=sight", "blindsight", ["Orc"]),
    ],
)
def test_one_who_carries_a_cloud_past_a_foe_provokes_only_if_it_is_seen_in_there(cloud, sense, provokes):
    session = lit((7, 2), token("Ann", "A1"), foe("Orc", "E2", **{sense: 30}), fight=True, fog="off")
    assert play(session, f"zone circle on Ann size=5 {cloud}", "Ann step B1 C1 D1 E1 F1 G1").provokes == provokes


def test_a_move_stops_when_a_cloud_that_is_carried_off_uncovers_a_foe():
    session = lit((9, 9), token("Ann", "E2"), token("Bram", "A2"), foe("Orc", "I2"), fog="off")
    play(session, "zone circle on Ann size=5 blocks=sight", "fog vision")
    assert session.do("Ann move E9 unaware").at == "E4"
    assert "Orc" in known_names(session)


def test_a_move_stops_when_blindsight_finds_an_invisible_foe():
    session = lit((14, 2), token("Ann", "A1", blindsight=15), foe("Orc", "I1", conditions=["invisible"]))
    assert session.do("Ann step B2 C2 D2 E2 F2 G2 H2 I2 J2 K2", "players").at == "G2"
    assert known_names(session) == ["Ann", "Orc"]


def test_an_invisible_foes_route_is_shown_only_from_where_it_was_seen():
    session = lit((14, 1), token("Ann", "A1", truesight=20), foe("Orc", "N1", conditions=["invisible"]))
    play(session, "Orc move C1")
    (seen,) = session.history.latest.seen
    assert (seen.route.start, [step.at for step in seen.route.steps]) == ("E1", ["D1", "C1"])


def test_a_lantern_finds_no_foe_where_it_pointed_before_the_move():
    session = dark((20, 12), token("Ann", "H1"), foe("Orc", "N7"))
    play(session, "Ann light bullseye towards T1")
    assert session.do("Ann move H8 unaware").at == "H8"
    assert known_names(session) == ["Ann"]


def test_a_riders_lantern_turns_with_the_mount_and_finds_the_foe_ahead():
    session = dark((9, 40), token("Ann", "A1"), token("Pony", "B1", scouts=False), foe("Orc", "B30"))
    play(session, "Ann ride Pony", "Ann light bullseye towards I1")
    assert session.do("Ann move B20 unaware").at == "B6"
    assert "Orc" in known_names(session)


def test_what_infravision_shows_once_a_light_has_been_carried_off_is_explored():
    session = dark((24, 1), token("Ann", "K1", infravision=50), token("Bram", "L1", light="candle"))
    assert has_explored(session, (2.5, 0.5)) == [False]
    play(session, "Bram move T1")
    assert has_explored(session, (2.5, 0.5)) == [True]


def test_a_lantern_that_is_pushed_along_does_not_turn():
    session = dark((20, 9), token("Ann", "E5"), foe("Orc", "D5"))
    play(session, "Ann light bullseye towards E1", "Orc push Ann 15")
    assert has_explored(session, (6.5, 1.5), (15.5, 4.5)) == [True, False]


def test_the_top_of_a_ledge_is_not_seen_from_afar_by_a_torch_that_has_left_it():
    ground = [{"cells": [f"{column}{row}" for column in "JKL" for row in "345"], "height": 20}]
    session = dark((14, 9), token("Ann", "J6", light="torch"), ground=ground)
    play(session, "Ann move A7")
    assert has_explored(session, (5.5, 1.5), (11.0, 3.5)) == [True, False]


def test_a_flier_that_rises_on_a_slant_does_not_look_over_a_wall_from_where_it_was_low():
    walls = [{"points": [[0, 2], [4, 2]], "height": 20}, {"points": [[4, 2], [4, 6]]}]
    session = lit((16, 6), token("Bat", "A1", speeds={"fly": 200}), wall=walls)
    play(session, "Bat mode fly", "Bat move P1 up 45")
    assert has_explored(session, (8.5, 4.5), (1.5, 5.5)) == [True, False]


def test_what_is_done_on_arriving_does_not_change_what_was_seen_on_the_way():
    walls, doors = (
        [{"points": [[0, 2], [7, 2]]}, {"points": [[8, 2], [16, 2]]}],
        [{"name": "gate", "points": [[7, 2], [8, 2]]}],
    )
    session = lit((16, 6), token("Ann", "A1"), wall=walls, door=doors)
    play(session, [*session.read("Ann move H1"), *session.read("door open gate")])
    assert has_explored(session, (7.5, 4.5), (14.5, 3.5)) == [True, False]


def test_a_torch_that_is_carried_to_the_stairs_is_stopped_by_the_fog_of_the_map_that_it_leaves():
    session = dark((20, 9), token("Ann", "B2"))
    first = session.encounter.board
    session.add_map(dark((5, 5)))
    play(session, "map rename Cellar", "map show Test", "link B7 to Cellar at A1")
    play(session, "zone fog cloud at F5 size=15", "Ann light torch")
    play(session, [*session.read("Ann move B7"), *session.read("Ann take-stairs")])
    left = to_geometry(session.encounter.board_by_id(first.id).fog.explored)
    assert [shapely.contains_xy(left, *point) for point in ((1.5, 8.5), (9.5, 4.5))] == [True, False]


@settings(max_examples=times(15, 300))
@given(chances)
def test_a_move_explores_and_sights_what_its_steps_would_one_by_one(chance):
    def spot(left, right):
        return [chance.randint(left, right) + 0.5, chance.randint(0, 6) + 0.5]

    def some(*options):
        return [option for option in options if chance.random() < 0.3]

    senses = dict(some(("darkvision", 30), ("blindsight", 15), ("truesight", 20), ("sight", 20), ("size", "large")))
    x, y = chance.randint(4, 9), chance.randint(0, 5)
    keys = some(("ground", [{"polygon": [[x, y], [x + 2, y], [x + 2, y + 3], [x, y + 3]], "height": 10}]))
    keys += some(("wall", [{"points": [[6, y], [6, y + 3]], "height": 8}]))
    tokens = token("Ann", "B4", **senses), token("Bram", "A1", low_light=True), foe("Orc", "N8")
    orders = some("Ann light torch", "Ann light bullseye", "Orc is invisible", "zone circle on Ann size=5 dark=true")
    orders += [f"ambient {chance.choice(['dark', 'bright'])}", "fog vision"]
    moving, stepping = (lit((14, 9), *tokens, fog="off", **dict(keys)) for _ in "ab")
    play(moving, *orders, "Ann move {},{} unaware".format(*spot(4, 11)))
    play(stepping, *orders)
    was_known, route = "Orc" in known_names(stepping), moving.history.latest.events[0].route
    for step in route.steps:
        assert was_known or "Orc" not in known_names(stepping)
        play(stepping, Command("follow", named(stepping, "Ann").id, step_arguments(step.point, step.drawn_in, False)))
    assert (explored(moving) ^ explored(stepping)).buffer(-0.15).is_empty
