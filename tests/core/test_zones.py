"""Zones, roads and ignored terrain, beyond the known answers in `cases/zones.toml`."""

import math

import pytest
from hypothesis import given, settings

from hexstride.errors import BadValue
from hexstride.geometry.grid import cell_name
from hexstride.movement.map_index import map_index_of
from hexstride.projection.notices import questions_after
from hexstride.rulesets.registry import RULE_SETS, rule_set
from hexstride.session.opening import load
from hexstride.session.player_api import PlayerApi
from tests.core.worlds import GRIDS, chances, order_to, world
from tests.scenes import foe, game, logged, play, state, token

THORNS = {"name": "thorns", "harm": "2d4 piercing", "when": "step"}


def srd(floor, *tokens, **keys):
    return game(floor, *tokens, rules="srd-5.2", **keys)


def adnd(floor, *tokens, **keys):
    """These rules need no grid."""
    return game(floor, *tokens, rules="adnd", **keys)


def zones(session, view="referee"):
    return {name: zone["cells"] for name, zone in session.info(view)["zones"].items()}


def offered(session):
    """Give the arguments of each question's first answer."""
    questions = questions_after(session.history.latest.events, session.encounter, session.encounter)
    return [question.answers[0].commands[0].args for question in questions]


def with_zones_and_roads(session, chance):
    grid = session.encounter.board.map.grid

    def cell():
        return cell_name((chance.randrange(grid.columns), chance.randrange(grid.rows)))

    play(session, f"terrain difficult extra=-0.5 {' '.join(cell() for _ in range(12))}")
    effects = "extra=1", "extra=2 harm=1d6", "harm=1d4 when=step", "blocks=feet", "extra=-0.25", "blocks=sight"
    for _ in range(chance.randint(1, 4)):
        shape, who = chance.choice(("circle", "square", "cone", "line")), chance.choice(session.encounter.tokens).name
        where = chance.choice((f"at {cell()}", f"at {cell()}", f"on {who}"))
        session.do(f"zone {shape} {where} towards {cell()} size={chance.choice((5, 10))} {chance.choice(effects)}")
    session.do(f"Hero set ignores {chance.choice(('water', 'difficult', 'circle'))}")
    return session


@settings(max_examples=max(1, settings().max_examples // 2))
@given(chances)
def test_the_reach_and_the_moves_agree_among_zones_and_roads(chance):
    session = with_zones_and_roads(world(chance), chance)
    spots = session.reach("Hero")
    for spot in chance.sample(spots, min(8, len(spots))):
        rushed = play(session, order_to(spot, "rush"))
        assert rushed.cost == pytest.approx(spot.cost)
        moved = play(session, "undo", order_to(spot, "move"))
        assert len(moved.provokes + moved.harms) <= len(rushed.provokes + rushed.harms)
        assert bool(moved.provokes or moved.harms) == (spot.safe_cost is None)
        assert spot.safe_cost is None or moved.cost == pytest.approx(spot.safe_cost)
        play(session, "undo")


@settings(max_examples=max(1, settings().max_examples // 4))
@given(chances)
def test_no_exact_steps_among_zones_beat_the_reach_or_leave_it(chance):
    session = with_zones_and_roads(world(chance, sizes=("medium",)), chance)
    cheapest, grid = {spot.point: spot for spot in session.reach("Hero")}, session.encounter.board.map.grid
    for _ in range(20):
        cells = [grid.cell_at(session.encounter.tokens[0].point)]
        for _ in range(chance.randint(1, 4)):
            cells.append(chance.choice(list(filter(grid.holds, grid.around(cells[-1])))))
        outcome = session.do("Hero step " + " ".join(map(cell_name, cells[1:])))
        if outcome.ok:
            walked = next((event.route for event in session.history.latest.events if event.route), None)
            assert walked is None or cheapest[walked.steps[-1].point].cost <= outcome.cost + 1e-9
            play(session, "undo")


@settings(max_examples=max(1, settings().max_examples // 4))
@given(chances)
def test_the_reach_and_the_moves_agree_without_a_grid(chance):
    session = adnd((9, 7), token("Hero", "B4", speed=25), foe("Orc", "G2"), grid="none")
    spots = with_zones_and_roads(session, chance).reach("Hero")
    for spot in chance.sample(spots, min(5, len(spots))):
        assert play(session, order_to(spot, "rush")).cost == pytest.approx(spot.cost, rel=0.02)
        moved = play(session, "undo", order_to(spot, "move"))
        assert bool(moved.provokes or moved.harms) == (spot.safe_cost is None)
        play(session, "undo")


@pytest.mark.parametrize("name", RULE_SETS)
def test_every_shipped_kind_can_be_laid(name):
    session = game((9, 9), token("Ann", "A1"), rules=name)
    for kind in rule_set(name).data.zone_kinds:
        play(session, f"zone {kind} at E5 towards H5 by Ann", "undo")
    assert {"web", "darkness"} <= rule_set(name).data.zone_kinds.keys()


@pytest.mark.parametrize("grid", [*GRIDS, "none"])
def test_harm_for_each_step_is_added_up_and_offered(grid):
    cells = ["B1", "C1", "D1"]
    session = adnd((6, 1), token("Ann", "A1", hp=20), grid=grid, zone=[THORNS | {"cells": cells}])
    outcome = play(session, "Ann move F1")
    assert (outcome.harms, outcome.notes) == (["thorns"] * 3, ["thorns: 3 × 2d4 piercing."])
    assert (offered(session)[0][0], state(session, "Ann")["hp"]) == ("6d4", 20)


def test_without_a_grid_a_route_goes_round_harm_and_walls_and_along_roads():
    def walk(**keys):
        return play(adnd((9, 7), token("Ann", "A4", speed=90), grid="none", **keys), "Ann move I4")

    round_harm = walk(zone=[THORNS | {"at": "E4", "size": 10}])
    assert (round_harm.harms, round_harm.cost) == (
        [],
        pytest.approx(5 * (4 * math.sqrt(3) + 2 * math.pi / 3), rel=0.03),
    )
    assert walk(zone=[{"cells": ["E3", "E4", "E5"], "blocks": "feet"}]).cost == pytest.approx(43.1, rel=0.02)
    road = {"kind": "difficult", "extra": -0.5, "polygon": [[0, 4], [9, 4], [9, 5], [0, 5]]}
    assert walk(terrain=[road]).cost == pytest.approx(20 + 2 * 2.5 * math.cos(math.pi / 6), rel=0.03)


def test_harm_on_entering_comes_again_with_the_next_turn():
    session = srd((6, 1), token("Ann", "A1", hp=9), zone=[{"name": "fire", "cells": ["B1", "C1", "D1"], "harm": "1d6"}])
    assert [play(session, f"Ann move {cell}").harms for cell in ("B1", "C1")] == [["fire"], []]
    assert "Ann starts the turn in the fire." in play(session, "next").notes
    assert (offered(session)[0][0], play(session, "Ann move D1").harms) == ("1d6", [])


def test_lava_harms_a_walker_and_not_a_flier():
    lava = {"kind": "difficult", "name": "lava", "cells": ["B1"], "harm": "4d10 fire"}
    session = game((3, 1), token("Ann", "A1", speeds={"fly": 60}, ignores=["lava"]), terrain=[lava])
    outcome = play(session, "Ann move C1")
    assert (outcome.cost, outcome.harms, play(session, "round", "Ann mode fly", "Ann move A1").harms) == (
        10,
        ["lava"],
        [],
    )


def test_a_wall_of_force_is_solid_ground_for_corners_threats_and_cover():
    session = srd((5, 3), token("Ann", "A1"), foe("Ogre", "C1", reach=10), token("Bo", "B1"))
    assert "Bo is moved aside" in play(session, "zone circle at B1 size=2 blocks=feet").message
    play(session, "Bo place E3")
    assert (state(session, "Ann")["threatened_by"], session.target("Ann", "Ogre").cover) == ([], "total")
    assert session.do("Ann step B2").refusal == "no-way"
    assert {spot.at: spot.cost for spot in session.reach("Ann")}["B2"] == 10


def test_a_burst_catches_offers_its_dice_and_goes():
    session = srd((14, 3), token("Mage", "A2"), foe("Orc", "H2", hp=9), foe("Imp", "N2", hp=9))
    assert "catches Orc:" in play(session, "zone fireball at G2 by Mage").message
    assert (offered(session)[0][0], zones(session), state(session, "Mage")["conditions"]) == ("8d6", {}, [])


def test_what_harms_with_each_step_offers_nothing_when_it_is_laid():
    session = srd((9, 1), foe("Orc", "G1", hp=9))
    assert (play(session, "zone spike growth at G1").notes, offered(session)) == (["The spike growth catches Orc."], [])


def test_an_aura_that_moves_gives_a_note_and_keeps_the_maps_geometry():
    session = srd((9, 1), token("Priest", "A1"), foe("Orc", "G1", hp=9))
    index = map_index_of(session.encounter.board.map)
    outcome = play(session, "zone spirit guardians on Priest", "Priest move D1")
    assert "The spirit guardians catch Orc" in outcome.message
    assert map_index_of(session.encounter.board.map) is index


def test_an_aura_that_has_caught_a_foe_does_not_harm_it_again_in_that_turn():
    session = srd((9, 1), token("Priest", "A1"), foe("Orc", "B1", hp=9))
    play(session, "zone spirit guardians on Priest", "Priest push Orc")
    assert offered(session) == []


def test_each_of_a_crowd_that_takes_one_turn_is_harmed_where_it_began():
    orcs = (foe(f"Orc {n}", at, hp=9) for n, at in enumerate(("B1", "B2", "D3", "C2", "I1"), 1))
    session = srd((9, 3), token("Priest", "A1"), *orcs)
    play(session, "zone spirit guardians on Priest", "next", "Orc 3 move F3", "Orc 4 move C3", "next crowd")
    harmed = [event.name for event in session.history.latest.events if event.questions]
    # The first was offered its harm when the turn started, and the fourth when it stepped.
    assert harmed == ["Orc 2", "Orc 3"]
    assert state(session, "Orc 3")["at"] == "F3"


def test_a_zone_ends_with_its_holder_and_lets_the_holder_go():
    session = srd((9, 9), token("Ann", "A1"), token("Mage", "A9"))
    play(session, "zone web at E5 by Mage", "zone web at E5 by Ann")
    assert zones(session) == {"web": 16, "web 2": 16}
    assert "The web ends, with its holder’s concentration." in play(session, "Mage remove").notes
    play(session, "zone end web 2")
    assert (zones(session), state(session, "Ann")["conditions"]) == ({}, [])


def test_fog_hides_what_is_in_it_and_behind_it_and_is_itself_seen():
    session = srd((12, 1), token("Ann", "A1"), foe("Orc", "F1"), foe("Imp", "L1"), fog="vision")
    play(session, "zone fog cloud at F1 size=10")
    assert (list(session.info("players")["tokens"]), list(zones(session, "players"))) == (["Ann"], ["fog cloud"])
    play(session, "Ann set truesight 120")
    assert list(session.info("players")["tokens"]) == ["Ann"]
    play(session, "Ann set blindsight 30")
    assert list(session.info("players")["tokens"]) == ["Ann", "Orc"]


def test_a_hidden_zone_stops_a_players_move_and_is_not_named():
    session = game((6, 1), token("Ann", "A1"), zone=[THORNS | {"cells": ["C1"], "extra": 1, "hidden": True}])
    outcome = session.do("Ann move E1", "players")
    assert (outcome.at, outcome.harms, zones(session, "players")) == ("C1", [], {})
    assert "thorns" not in repr((outcome, session.history.latest.seen, logged(session.game.records, "players")))
    assert ("2d4",) in offered(session)


def test_a_player_lays_only_a_kind_as_it_is():
    session = srd((9, 9), token("Ann", "A1"))
    for order in ("zone web at E5", "Ann place-zone web at E5 size=90", "Ann place-zone web at E5 extra=9"):
        assert session.do(order, "players").refusal == "not-allowed"
    PlayerApi(session).place_zone(1, "wall of force", [(2.5, 2.5), (5.5, 2.5)])
    assert zones(session) == {"wall of force": 4}
    assert session.do("Ann end-zone", "players").ok and zones(session) == {}


def test_a_zone_that_is_aimed_close_to_a_wall_stays_on_that_side():
    session = srd((9, 3), token("Ann", "A1"), wall=[{"points": [[4, 0], [4, 3]]}])
    PlayerApi(session).place_zone(1, "fog cloud", [(3.9, 1.1)])
    assert session.encounter.zones[0].at == (3.5, 1.5)


def test_a_kind_that_is_kept_travels_with_the_save(tmp_path):
    session = game((9, 9), token("Ann", "A1"))
    play(session, "zone square at C3 size=10 name=tar pit extra=2 harm=1d6 fire rounds=3", "zone keep tar pit")
    session.save(tmp_path / "game.hexstride")
    again = load(tmp_path / "game.hexstride")
    assert again.encounter.zones == session.encounter.zones
    play(again, "zone Tar-Pit at G7")
    laid = again.encounter.zones[-1]
    assert (laid.name, laid.size, laid.extra, laid.harm, laid.ends.round) == ("tar pit 2", 10, 2, "1d6 fire", 4)


@pytest.mark.parametrize(
    ("order", "says"),
    [
        ("zone wbe at C3", 'Did you mean "web"'),
        ("zone web at C3 size=-5", "Size: -5 is too low"),
        ("zone web at C3 size=99999", "at most 200 cells"),
        ("zone circle at C3", "Say how big"),
        ("zone web at C3 by Nemo", 'no token called "Nemo"'),
        ("zone cone at C3 size=15", "which way"),
        ("zone web at C3 extra=-1", "more than -1"),
        ("zone end fog", 'no zone called "fog"'),
    ],
)
def test_a_bad_order_says_what_is_wrong(order, says):
    outcome = game((5, 5), token("Ann", "A1")).do(order)
    assert (outcome.refusal, says in outcome.message) == ("unknown", True), outcome.message


@pytest.mark.parametrize(
    ("zones", "says"),
    [([{"at": "A1", "size": 5, "by": "Nemo"}], "by: There is no token"), ([{"cells": ["A1"]}] * 501, "limit is 500")],
)
def test_a_bad_scenario_says_what_is_wrong(zones, says):
    with pytest.raises(BadValue, match=says):
        game((5, 5), token("Ann", "A1"), zone=zones)


def test_house_rules_add_and_change_kinds():
    kinds = rule_set("srd-5.2", '[zones]\n"Fog Cloud" = { size = 40 }\ntar = { size = 5, extra = 2 }').data.zone_kinds
    assert (kinds["fog cloud"]["size"], kinds["fog cloud"]["blocks"], kinds["tar"]["extra"]) == (40, "sight", 2)
    with pytest.raises(BadValue, match=r"zones\.tar: give it a size"):
        rule_set("srd-5.2", "[zones]\ntar = { extra = 2 }")
