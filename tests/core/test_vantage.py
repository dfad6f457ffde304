"""Where in a reach a target can be hit from, and hidden from."""

from fractions import Fraction
from random import Random

import pytest

from hexstride.engine.vantage import Attack, cover_where_in_range, unseen_positions
from hexstride.projection.attacks import attacks_of
from hexstride.projection.overlays import overlays_for
from hexstride.session.player_api import PlayerApi
from tests.scenes import foe, game, play, token


@pytest.mark.parametrize("grid", ["square", "hex-pointy", "hex-flat", "none"])
@pytest.mark.parametrize("seed", range(3))
def test_each_position_answers_as_the_token_would_if_it_stood_there(grid, seed):
    chance = Random(f"{grid} {seed}")
    walls = [{"points": [[(x := chance.uniform(4, 6)), (y := chance.uniform(0, 6))], [x + 0.4, y + 2]]} for _ in "abc"]
    ann = token("Ann", "B4", speed=20, size="large" if seed == 2 else "medium", light="candle")
    options = {"cover": chance.choice(("corners", "centres"))}
    tokens = ann, token("Bo", "H6"), foe("Orc", "I4", darkvision=25)
    rules = "explore" if grid == "none" else "srd-3.5"
    session = game((11, 9), *tokens, grid=grid, rules=rules, wall=walls, options=options)
    play(session, "ambient dark", *["phase moves"] * (grid == "none"))
    encounter, (ann, _, orc) = session.encounter, session.encounter.tokens
    stops = overlays_for(encounter.board).stops(encounter, ann.id)
    covers = cover_where_in_range(session.rules, encounter, ann, orc, Attack("", Fraction(30)), stops)
    unseen = unseen_positions(encounter, ann, [orc], stops)
    assert 0 < len(covers) < len(stops)
    for at in chance.sample(stops, 12):
        x, y = at.anchor.point
        play(session, f"Ann place {x},{y}" + " squeezed" * at.drawn_in + " turned" * at.turned)
        report = session.target("Ann", "Orc")
        assert covers.get(at) == (report.cover if report.distance <= 30 and report.cover != "total" else None)
        assert (at in unseen) != session.target("Orc", "Ann").sees


def test_a_melee_attack_goes_by_reach_and_does_not_get_to_a_flier():
    session = game((6, 3), token("Ann", "A1"), foe("Orc", "E2"), foe("Bat", "C3", elevation=20), rules="srd-5.1")
    encounter, (ann, orc, bat) = session.encounter, session.encounter.tokens
    stops, sword = overlays_for(encounter.board).stops(encounter, ann.id), Attack("", Fraction(5), melee=True)
    hits = [cover_where_in_range(session.rules, encounter, ann, each, sword, stops) for each in (orc, bat)]
    assert list(map(len, hits)) == [8, 0]


def under_a_ledge():
    ground = [{"cells": [f"{column}{row}" for column in "DEF" for row in "123"], "height": 20}]
    return game((6, 3), token("Ann", "A2", speed=90), foe("Orc", "F2"), ground=ground, rules="srd-5.1")


@pytest.mark.parametrize("melee", [False, True])
def test_a_target_on_a_ledge_can_be_hit_by_one_who_climbs_up_to_it(melee):
    session = under_a_ledge()
    encounter, (ann, orc) = session.encounter, session.encounter.tokens
    stops = overlays_for(encounter.board).stops(encounter, ann.id)
    hits = cover_where_in_range(session.rules, encounter, ann, orc, Attack("", Fraction(5), melee), stops)
    assert sorted(at.anchor.name for at in hits) == ["E1", "E2", "E3", "F1", "F3"]


def test_a_drags_chip_is_measured_from_the_height_of_the_ghost():
    session = under_a_ledge()
    (chip,) = PlayerApi(session).targets_from(session.encounter.tokens[0].id, (4.5, 1.5), "safest")
    assert chip.text == "5 ft · in reach"


def test_one_who_carries_darkness_is_hidden_wherever_it_goes():
    session = game((9, 3), token("Ann", "A2"), foe("Orc", "I2"), rules="srd-5.1")
    play(session, "zone circle on Ann size=5 dark=true")
    encounter, (ann, orc) = session.encounter, session.encounter.tokens
    stops = overlays_for(encounter.board).stops(encounter, ann.id)
    assert unseen_positions(encounter, ann, [orc], stops) == list(stops)


@pytest.mark.parametrize(
    ("line", "attacks"),
    [
        (
            "Javelin. Melee or Ranged Weapon Attack: +5 to hit, reach 5 ft. or range 30/120 ft., one target.",
            [("Javelin", 5, True), ("Javelin", 30, False), ("Javelin, long range", 120, False)],
        ),
        ("***Tail.*** _Melee Attack Roll:_ +7, Reach 15 feet.", [("Tail", 15, True)]),
        ("Sling +3 (range increment 50')", [("Sling", 50, False), ("Melee", 5, True)]),
        ("Bogen: range 24 m/96 m", [("Bogen", 80, False), ("Bogen, long range", 320, False), ("Melee", 5, True)]),
        ("It can reach 3 mice and an orange 10 ft. away.", [("Melee", 5, True)]),
    ],
)
def test_attacks_are_read_from_a_stat_block(line, attacks):
    encounter = game((2, 2), token("Ann", "A1", stat_block=line)).encounter
    assert attacks_of(encounter, encounter.tokens[0]) == attacks
