"""Ledges, low walls, jumps, falls and flight."""

import pytest
from hypothesis import given

import hexstride
from hexstride.geometry.grid import cell_name
from hexstride.geometry.sight import revealed
from hexstride.importers.foundry import read_foundry
from hexstride.knowledge.known import known
from hexstride.projection.reach import reach_frame
from hexstride.rulesets.registry import RULE_SETS
from tests.core.worlds import GRIDS, chances, order_to, world
from tests.scenes import foe, game, play, state, token

ANY_GRID = (*GRIDS, "none")


def east_of(x, height, **more):
    return {"polygon": [[x, -1], [30, -1], [30, 30], [x, 30]], "height": height, **more}


def chasm(left, right):
    return {"kind": "pit", "polygon": [[left, -1], [right, -1], [right, 30], [left, 30]]}


def on(grid):
    """The SRDs need a grid."""
    return {"grid": grid, "rules": "explore" if grid == "none" else "srd-5.1"}


def ledge(height, *tokens, grid="square", **keys):
    return game((6, 1), *tokens, ground=[east_of(2, height)], **on(grid) | keys)


def receipt(outcome):
    return {charge.what: charge.points for charge in outcome.charges}


def height(session, name="Ann"):
    return state(session, name)["elevation"]


def answers(session):
    asked = (question for event in session.game.records[-1].events for question in event.questions)
    return {answer.label: answer.commands for question in asked for answer in question.answers}


@pytest.mark.parametrize(
    ("rules", "up", "down"), [("srd-5.2", 20, 20), ("srd-3.5", 40, 40), ("arden-vul", 20, 20), ("tao", 10, 6)]
)
def test_each_rule_set_has_its_own_price_for_a_climb(rules, up, down):
    session = ledge(10, token("Ann", "B1", speed=100), rules=rules)
    assert receipt(play(session, "Ann move C1"))["climb 10 ft"] == up
    assert receipt(play(session, "Ann move B1"))["climb down 10 ft"] == down


@pytest.mark.parametrize("rules", RULE_SETS)
def test_a_ledge_is_climbed_under_every_rule_set(rules):
    session = ledge(5, token("Ann", "B1"), rules=rules, fight=False)
    play(session, "Ann move D1")
    assert height(session) == 5


def test_a_house_sets_its_own_price(tmp_path):
    (tmp_path / "house.toml").write_text("[climbing]\nup = 3\n")
    session = ledge(5, token("Ann", "B1"), house_rules=str(tmp_path / "house.toml"))
    assert play(session, "Ann move C1").cost == 20


@pytest.mark.parametrize("grid", ANY_GRID)
def test_the_way_up_costs_and_a_hop_down_is_free_on_any_grid(grid):
    session = game((8, 3), token("Ann", "B2", speed=90), **on(grid), ground=[east_of(3.1, 5)])
    up = play(session, "Ann move F2")
    assert (receipt(up)["climb 5 ft"], height(session)) == (10, 5)
    assert (play(session, "Ann move B2").cost, height(session)) == (pytest.approx(up.cost - 10, abs=0.01), 0)


@pytest.mark.parametrize("grid", ["square", "none"])
def test_a_route_takes_the_stairs_when_they_are_cheaper(grid):
    ground = [east_of(3, 20), {"cells": ["C4"], "height": 10, "slope": True}]
    session = game((6, 4), token("Ann", "C1", speed=60), **on(grid), ground=ground)
    assert not [what for what in receipt(play(session, "Ann move D1")) if "climb" in what]
    assert height(session) == 20


@pytest.mark.parametrize("grid", ["square", "none"])
def test_a_foe_on_a_gallery_is_provoked_only_from_up_there(grid):
    ground = [{"cells": ["A1", "B1", "C1", "D1", "E1", "F1"], "height": 10}]
    session = game((6, 2), token("Ann", "A2", speed=200), foe("Orc", "C1"), **on(grid), ground=ground)
    assert play(session, "Ann rush F2").provokes == []
    assert play(session, "Ann place D1", "Ann rush F1").provokes == ["Orc"]


def test_a_big_body_stands_on_the_highest_ground_under_it():
    session = game((6, 2), token("Ann", "A1", size="large"), ground=[east_of(2, 10)])
    assert (play(session, "Ann move B1").cost, height(session)) == (25, 10)


@pytest.mark.parametrize("grid", ["square", "none"])
def test_a_cliff_takes_several_rounds_each_way(grid):
    session = ledge(30, token("Ann", "B1"), grid=grid)
    heights = []
    for _ in range(3):
        play(session, "Ann left 30", "Ann move C1")
        heights.append(height(session))
    assert (heights, session.encounter.tokens[0].hanging) == ([15, 30, 30], False)
    play(session, "Ann left 30", "Ann move B1")
    assert (height(session), session.encounter.tokens[0].hanging) == (18, True)
    assert play(session, "Ann left 30", "Ann descend").cost == 30
    assert (play(session, "Ann is prone").fell, height(session)) == (3, 0)


def test_a_five_foot_step_cannot_climb():
    session = ledge(10, token("Ann", "B1"), rules="srd-3.5")
    assert "climb 10 ft" in session.do("Ann shift C1").message


@pytest.mark.parametrize("grid", ["square", "none"])
def test_one_who_fell_into_a_wide_pit_walks_its_floor_and_climbs_out(grid):
    session = game((6, 1), token("Ann", "B1", speed=100), **on(grid), terrain=[chasm(2, 5)])
    assert (play(session, "Ann jump C1").fell, height(session)) == (10, -10)
    play(session, "Ann is-not prone", "Ann move D1")
    assert height(session) == -10
    assert (play(session, "Ann move F1").cost, height(session)) == (30, 0)
    assert session.do("Ann move E1").refusal == "no-way"


def test_tokens_rise_and_sink_with_the_ground_and_placing_never_drops_them(tmp_path):
    session = game((4, 1), token("Ann", "A1"), token("Bat", "B1", elevation=15, speeds={"fly": 30}))
    play(session, "ground 10 A1 B1", "add Imp at B1")
    assert [height(session, name) for name in ("Ann", "Bat")] == [10, 15]
    play(session, "ground 20 B1")
    session.save(tmp_path / "game.hexstride")
    session = hexstride.load(tmp_path / "game.hexstride")
    assert height(session, "Bat") == 20
    assert (play(session, "Ann place D1").fell, height(session)) == (0, 0)
    assert (play(session, "undo", "ground 0 A1").fell, height(session)) == (0, 0)


def test_a_walker_keeps_a_typed_height_until_the_referee_rules():
    session = game((4, 1), token("Ann", "A1", elevation=15))
    play(session, "Ann move B1")
    assert height(session) == 15
    assert (play(session, answers(session)["It falls"]).fell, height(session)) == (15, 0)


@pytest.mark.parametrize("grid", ANY_GRID)
def test_a_chasm_is_jumped_on_any_grid(grid):
    session = game((9, 3), token("Ann", "A2", speed=60), **on(grid), terrain=[chasm(3.9, 5.1)])
    assert session.do("Ann move H2").refusal == "no-way"
    outcome = play(session, "Ann move H2 jumping")
    assert (outcome.fell, any(what.startswith("jump") for what in receipt(outcome))) == (0, True)
    assert len([event for event in session.game.records[-1].events if event.route]) == 1


def test_a_jump_that_is_too_long_says_by_how_much():
    session = game((9, 1), token("Ann", "A1", speed=60), terrain=[chasm(3, 6)])
    assert "15 ft, which is 5 ft too far" in session.do("Ann move H1 jumping").message
    play(session, "Ann place C1", "Ann set jump 20")
    assert "from standing" in session.do("Ann jump G1").message
    assert play(session, "Ann move A1 G1 jumping").cost == 40


def test_a_jump_pays_for_its_landing_alone_and_is_stopped_by_walls_and_foes():
    session = game(".~~.. ..... .....", token("Ann", "A1", jump=30), foe("Orc", "B2"), rules="srd-5.1")
    assert (play(session, "Ann jump C1").cost, play(session, "undo", "Ann jump D1").provokes) == (15, ["Orc"])
    play(session, "undo")
    assert [session.do(f"Ann jump {cell}").refusal for cell in ("C3", "B2")] == ["no-way", "occupied"]
    play(session, "draw wall height=3 2,0 2,1")
    assert session.do("Ann jump D1").refusal == "no-way"


def test_a_jump_gains_three_feet_at_most():
    assert play(ledge(3, token("Ann", "B1")), "Ann jump C1").cost == 5
    assert "at most 3 ft" in ledge(4, token("Ann", "B1")).do("Ann jump C1").message


@pytest.mark.parametrize("cell", ["A1", "B1"])
def test_an_archer_in_explore_jumps_down_from_her_tree(cell):
    session = game((6, 1), token("Ann", "A1", elevation=8), foe("Orc", "F1"), rules="explore")
    play(session, "Ann shoot Orc")
    assert (play(session, f"Ann jump {cell}").fell, height(session)) == (8, 0)
    assert state(session, "Ann")["conditions"] == []


def test_the_players_jump_and_land_in_a_pit_that_they_did_not_know_of():
    terrain = [chasm(3, 4), {"kind": "pit", "cells": ["E1"], "hidden": True, "depth": 20}]
    session = game((7, 1), token("Ann", "A1"), rules="srd-5.1", terrain=terrain)
    assert session.do("Ann move F1 jumping", view="players").ok
    assert (state(session, "Ann")["at"], height(session)) == ("E1", -20)


@pytest.mark.parametrize("grid", ["square", "none"])
def test_a_flier_is_stopped_by_higher_ground_and_rises_on_to_it(grid):
    session = ledge(20, token("Bat", "A1", elevation=5, speeds={"fly": 60}), grid=grid)
    assert session.do("Bat move D1").refusal == "no-way"
    assert play(session, "Bat move D1 up 20").cost == (25 if grid == "none" else 20)
    assert "the ground in E1 is at 20 ft" in session.do("Bat move E1 down 10").message
    play(session, "Bat descend", "Bat mode walk")
    assert height(session, "Bat") == 20


def test_a_slant_counts_diagonals_as_the_rules_do_and_provokes_on_its_way_up():
    bat = token("Bat", "B1", elevation=1, speeds={"fly": 60})
    outcome = play(game((8, 1), bat, foe("Orc", "A1"), rules="srd-3.5"), "Bat move F1 up 20")
    assert (outcome.cost, outcome.provokes) == (30, ["Orc"])


@pytest.mark.parametrize(("order", "hover", "fell"), [("is grappled", False, 30), ("is prone", True, 0)])
def test_a_flier_that_cannot_fly_falls_unless_it_hovers(order, hover, fell):
    session = game((2, 1), token("Bat", "A1", elevation=30, speeds={"fly": 30}, hover=hover, hp=50))
    assert play(session, f"Bat {order}").fell == fell
    if fell:
        play(session, answers(session)["Roll damage…"])
        assert 32 <= state(session, "Bat")["hp"] <= 47


def test_a_wall_stops_threats_only_as_it_stops_sight():
    def across(feet):
        wall = [{"points": [[1, -1], [1, 2]], "height": feet}]
        session = game((2, 1), token("Ann", "A1"), foe("Orc", "B1"), wall=wall, rules="srd-5.1")
        found = session.target("Ann", "Orc")
        return found.sees, found.in_reach, bool(session.do("Ann move A1").ok and state(session, "Ann")["threatened_by"])

    assert (across(3), across(8)) == ((True, True, True), (False, False, False))


def test_a_ledge_hides_the_back_of_a_gallery_and_covers_its_front():
    session = game((9, 1), token("Ann", "A1"), foe("Orc", "D1"), foe("Imp", "I1"), ground=[east_of(3, 10)])
    assert [session.target("Ann", name).cover for name in ("Orc", "Imp")] == ["half", "total"]
    assert session.target("Orc", "Ann").cover == "none"


def test_a_table_is_climbed_on_and_gives_cover():
    session = game((6, 1), token("Ann", "A1", speed=60), foe("Orc", "F1"))
    play(session, "prop table E1 height=3")
    assert session.target("Ann", "Orc").cover == "half"
    assert (play(session, "Ann move E1").cost, height(session)) == (26, 3)


@pytest.mark.parametrize("grid", ["square", "none"])
def test_fog_stops_at_a_high_wall_but_a_flier_shows_above_it(grid):
    tokens = token("Ann", "A1"), foe("Orc", "F1"), foe("Bat", "G1", elevation=40, speeds={"fly": 30})
    wall = [{"points": [[3, -1], [3, 2]], "height": 10}]
    session = game((8, 1), *tokens, wall=wall, fog="vision", grid=grid, ground=[east_of(6, 1)])
    assert list(session.info("players")["tokens"]) == ["Ann", "Bat"]
    assert known(session.encounter).board.map.ground == ()


def test_the_players_can_climb_a_cliff_whose_top_they_cannot_see():
    session = ledge(10, token("Ann", "B1"), fog="vision")
    assert session.do("Ann move C1", view="players").cost == 25


def test_foundrys_heights_come_in(tmp_path):
    wall = {"c": [200, 0, 200, 500], "flags": {"wall-height": {"top": 1.5, "bottom": 0}}}
    endless = {"c": [400, 0, 400, 500], "flags": {"wall-height": {"top": None}}}
    scene = {"width": 500, "height": 500, "padding": 0, "grid": {"size": 100, "distance": 1.5, "units": "m"}}
    scene |= {"walls": [wall, endless], "tokens": [{"name": "Bat", "x": 300, "y": 100, "elevation": 6}]}
    encounter = read_foundry(scene, tmp_path / "scene.json").records[0].encounter
    assert (encounter.tokens[0].elevation, [wall.height for wall in encounter.board.map.walls]) == (20, [5, None])


def with_heights(session, chance):
    grid = session.encounter.board.map.grid
    for _ in range(chance.randint(1, 4)):
        around = grid.within((chance.randrange(grid.columns), chance.randrange(grid.rows)), chance.randint(0, 2))
        cells = " ".join(map(cell_name, filter(grid.holds, around)))
        play(session, f"ground {chance.choice((-10, -5, 2, 5, 5, 10))}{' slope' * (chance.random() < 0.2)} {cells}")
    ends = (f"{chance.uniform(0, grid.columns)},{chance.uniform(0, grid.rows)}" for _ in range(2))
    play(session, f"draw wall height={chance.choice((2, 4, 8))} {' '.join(ends)}")
    if chance.random() < 0.2:
        play(session, f"Hero set elevation {chance.choice((5, 12))}")
    return session


@pytest.mark.soak
@given(chances)
def test_the_reach_is_what_is_enforced_among_random_heights(chance):
    session = with_heights(world(chance), chance)
    spots = session.reach("Hero")
    for spot in chance.sample(spots, min(6, len(spots))) if spots[1:] else ():
        rushed = play(session, order_to(spot, "rush"))
        assert (rushed.cost, rushed.at, rushed.fell) == (spot.cost, spot.at, 0)
        moved = play(session, "undo", order_to(spot, "move"))
        assert moved.provokes if spot.safe_cost is None else (moved.cost, moved.provokes) == (spot.safe_cost, [])
        play(session, "undo")
    grid, listed = session.encounter.board.map.grid, {spot.at.rstrip("'") for spot in spots}
    for cell in chance.sample(list(grid.cells_in(grid.box)), 6):
        if (outcome := session.do(f"Hero rush {cell_name(cell)}")).ok:
            assert outcome.at in listed or outcome.turned or session.encounter.tokens[0].hanging
            play(session, "undo")


@pytest.mark.soak
@given(chances)
def test_without_a_grid_the_reach_is_what_is_enforced_among_random_heights(chance):
    session = with_heights(game((7, 6), token("Hero", "C3"), foe("Orc", "F4"), **on("none")), chance)
    play(session, "Hero left 30")
    spots, frame = session.reach("Hero"), reach_frame(session.encounter, 1)
    shaded = revealed(frame.safe + frame.provoking)
    for spot in chance.sample(spots, min(4, len(spots))):
        assert play(session, order_to(spot, "rush")).cost == pytest.approx(spot.cost, abs=0.01)
        assert spot.cost > 28 or not spot.cost or shaded.holds(spot.point)
        play(session, "undo")


@pytest.mark.parametrize("grid", GRIDS)
def test_the_jump_band_is_where_a_jumping_move_is_accepted(grid):
    session = game((11, 5), token("Ann", "B3"), foe("Orc", "G2"), **on(grid), terrain=[chasm(3.9, 5.1)])
    band = reach_frame(session.encounter, 1).outer[0]
    cells, shaded = session.encounter.board.map.grid, revealed(band.area)
    beyond = [cell for cell in cells.cells_in(cells.box) if cells.centre(cell)[0] > 5.1]
    accepted = [c for c in beyond if session.do(f"Ann move {cell_name(c)} jumping").ok and session.do("undo").ok]
    assert (band.label, bool(accepted)) == ("Jump", True)
    assert accepted == [cell for cell in beyond if shaded.holds(cells.centre(cell))]


def test_a_flier_that_falls_on_another_creature_lands_beside_it():
    session = game((3, 1), token("Ann", "C1"), foe("Bat", "A1", speeds={"fly": 60}), rules="srd-5.2")
    outcome = play(session, "Bat mode fly", "Bat rise 20", "Bat force C1", "Bat is prone")
    assert (state(session, "Bat")["at"], state(session, "Bat")["elevation"]) == ("B1", 0)
    assert "The floor below is taken, so Bat lands in B1." in outcome.notes


def test_a_fall_with_no_free_floor_says_so():
    session = game((1, 1), token("Ann", "A1"), foe("Bat", "A1", speeds={"fly": 60}, elevation=20), rules="srd-5.2")
    assert "There is no free floor below, so Bat lands on top of another creature." in play(session, "Bat fall").notes


def test_starting_a_turn_again_says_that_a_dragged_foe_stays():
    session = game((6, 1), token("Ann", "B1", initiative=9), foe("Orc", "A1"), rules="srd-5.2")
    outcome = play(session, "Ann grab Orc", "Ann move D1", "Ann restart")
    assert "Orc stays where it is now. If it was dragged, undo puts it back." in outcome.notes


def test_a_flier_falls_straight_down_from_under_another():
    bat, owl = (foe(name, "B1", speeds={"fly": 60}, elevation=feet) for name, feet in (("Bat", 20), ("Owl", 40)))
    session = game((3, 1), bat, owl, rules="srd-5.2")
    play(session, "Bat fall")
    assert (state(session, "Bat")["at"], state(session, "Bat")["elevation"]) == ("B1", 0)


def behind_a_friend(*others, **keys):
    """Bo is on the brink of a pit of two cells, in a passage that is one cell wide."""
    return game((9, 1), token("Ann", "A1", speed=40), token("Bo", "C1"), *others, terrain=[chasm(3, 5)], **keys)


@pytest.mark.parametrize("view", ["referee", "players"])
@pytest.mark.parametrize("way", ["F1", "C1 F1"])
@pytest.mark.parametrize(("grid", "cost"), [("square", 30), ("hex-pointy", 30), ("none", 25)])
def test_a_jump_takes_off_from_a_friends_cell(grid, cost, way, view):
    session = behind_a_friend(**on(grid))
    outcome = session.do(f"Ann move {way} jumping", view)
    assert (outcome.ok, outcome.cost, outcome.fell) == (True, cost, 0)
    assert [each.point[0] for each in session.encounter.tokens] == [5.5, 2.5]


def test_the_band_of_a_jump_lies_beyond_a_file_of_friends():
    session = behind_a_friend(token("Cy", "B1"), rules="srd-5.1")
    assert reach_frame(session.encounter, 1).outer[0].label == "Jump"
    assert play(session, "Ann move F1 jumping").path == ["B1", "C1", "D1", "E1", "F1"]


@pytest.mark.parametrize(
    ("order", "others", "refusal"),
    [
        ("Ann move C1 jumping", (), "occupied"),
        ("Ann move C1 C1 jumping", (), "occupied"),
        ("Ann move F1 jumping", (token("Cy", "F1"),), "no-points"),
    ],
)
def test_a_jump_never_leaves_a_token_on_a_friend(order, others, refusal):
    session = behind_a_friend(*others, rules="srd-5.1")
    assert (session.do(order).refusal, state(session, "Ann")["at"]) == (refusal, "A1")


def test_a_foe_on_the_brink_still_bars_a_jump():
    session = game((9, 1), token("Ann", "A1", speed=40), foe("Orc", "C1"), terrain=[chasm(3, 5)], rules="srd-5.1")
    assert not session.do("Ann move F1 jumping").ok


def test_one_who_sights_a_foe_from_a_friends_cell_stops_at_the_landing():
    tokens = token("Ann", "A1", speed=60, sight=30), token("Bo", "C1", sight=5), foe("Orc", "I1")
    session = game((9, 1), *tokens, terrain=[chasm(3, 5)], rules="srd-5.1", fog="vision")
    assert "Orc" not in session.info("players")["tokens"]
    assert session.do("Ann move G1 jumping", "players").at == "F1"
    (question,) = (question for event in session.history.latest.events for question in event.questions)
    assert [answer.label for answer in question.answers] == ["Let it go on", "Stop there"]
