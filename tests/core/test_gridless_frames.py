import math

import pytest
import shapely
from hypothesis import given, settings
from msgspec.structs import replace

from hexstride.caching import clear_caches
from hexstride.geometry.grid import box_round
from hexstride.geometry.shapes import to_geometry
from hexstride.interaction.gestures import Gesture, aim_at, own_aim, steered
from hexstride.projection.checking import check_map
from hexstride.projection.danger import danger
from hexstride.projection.preview import preview
from hexstride.projection.reach import reach_frame
from hexstride.projection.reach_search import ReachSearch
from hexstride.session.player_api import PlayerApi
from tests.core.test_gridless_properties import SIDE, open_world, tried
from tests.core.worlds import chances
from tests.scenes import foe, game, play, shapes_of, token
from tests.skirmish import skirmish_rules, table  # noqa: F401

KEEN = token("Ann", "B5", conditions=["keen", "timed"])


def holds(area, point):
    return to_geometry(area).covers(shapely.Point(point))


def dragged(session, pointer, manner="safest"):
    return preview(session.encounter, Gesture(1, aim_at(session.encounter, 1, pointer, manner), manner), {})


@settings(max_examples=10)
@given(chances)
def test_the_reach_as_drawn_is_where_a_move_is_accepted_and_safe(chance):
    session = open_world(chance, speed=chance.choice((20, 30)))
    session.do(f"Hero is {chance.choice(('keen', 'calm'))}")
    frame = reach_frame(session.encounter, session.encounter.tokens[0].id)
    safe, provoking = to_geometry(frame.safe), to_geometry(frame.provoking)
    for point in (shapely.Point(chance.uniform(0, SIDE), chance.uniform(0, SIDE)) for _ in range(40)):
        if any(area.boundary.dwithin(point, 0.2) for area in (safe, provoking) if not area.is_empty):
            continue
        move = tried(session, f"Hero move {point.x},{point.y}")
        drawn = safe.covers(point), provoking.covers(point)
        if drawn != (move.ok and not move.provokes, bool(move.provokes)):
            # Only what is too thin to draw may be drawn wrongly.
            around = [(point.x + 0.15 * math.cos(a), point.y + 0.15 * math.sin(a)) for a in range(6)]
            others = [tried(session, "Hero move {},{}".format(*near)) for near in around]
            assert any((o.ok, bool(o.provokes)) != (move.ok, bool(move.provokes)) for o in others), point


@settings(max_examples=10)
@given(chances)
def test_a_slow_reach_fills_in_and_never_shows_more_than_the_whole(chance):
    session = open_world(chance, speed=chance.choice((20, 30)))
    session.do(f"Hero is {chance.choice(('keen', 'calm'))}")
    hero = session.encounter.tokens[0].id
    whole = reach_frame(replace(session.encounter), hero)
    safe, everywhere = (to_geometry(area).buffer(0.15) for area in (whole.safe, whole.safe + whole.provoking))
    clear_caches(session.encounter.board.map)
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr("hexstride.movement.gridless.reach._FEW_CORNERS", 0)
        patch.setattr("hexstride.projection.reach_search.STEP_S", 0)
        search = ReachSearch(session.encounter, hero)
        assert search.to_go and search.frame() == search.frame(bands=False)
        while search.to_go:
            so_far = search.frame()
            assert to_geometry(so_far.safe).difference(safe).area < 0.01
            assert to_geometry(so_far.provoking).difference(everywhere).area < 0.01
            search.step()
    assert (search.frame().safe, search.frame().provoking) == (whole.safe, whole.provoking)


def test_on_open_floor_the_reach_is_a_circle_and_a_threat_is_cut_by_a_wall():
    session = table((30, 20), token("Ann", [10, 10]), foe("Orc", [25, 10]), wall=[{"points": [[25.5, 0], [25.5, 20]]}])
    frame = reach_frame(session.encounter, 1)
    assert to_geometry(frame.safe).area == pytest.approx(math.pi * 36, rel=0.005)
    assert to_geometry(frame.threats).bounds == pytest.approx((23.5, 8.5, 25.5, 11.5), abs=0.01)


@pytest.mark.parametrize("grid", ["none", "square"])
def test_ranges_are_labelled_bands_and_the_straight_run_is_in_the_reach(grid):
    session = table((16, 9), KEEN, grid=grid, wall=[{"points": [[5, 0], [5, 3.5]]}])
    frame = reach_frame(session.encounter, 1)
    assert [(band.label, band.straight) for band in frame.ranges][2:] == [("Run", False), ("Charge", True)]
    assert [holds(band.area, (5.2, 4.5)) for band in frame.ranges] == [False, True, True, True]
    for inner, band in zip(((), *(band.area for band in frame.ranges)), frame.ranges, strict=False):
        assert (holds(band.area, band.label_at), holds(inner, band.label_at)) == (True, False)
    assert (holds(frame.safe, (11.2, 4.5)), holds(frame.safe, (9.5, 0.5))) == (True, False)


@pytest.mark.parametrize("grid", ["none", "square"])
def test_a_route_has_its_milestones_and_its_timing_even_when_it_is_too_far(grid):
    session = table((16, 9), KEEN, grid=grid)
    near, far = dragged(session, (6.5, 4.5)), dragged(session, (14.5, 4.5))
    assert [(tick.text, *tick.point) for tick in near.milestones] == [
        ("1", pytest.approx(3.9), 4.5),
        ("2", pytest.approx(6.3), 4.5),
    ]
    assert (near.receipt.timing, far.receipt.timing) == ("arrives in segment 3", "arrives in segment 6")
    assert (far.receipt.refusal, far.line[-1]) == ("15 ft short", pytest.approx((11.5, 4.5)))
    assert [tick.affordable for tick in far.milestones] == [True, True, True, True, False]


def test_a_curve_round_a_wall_shows_one_running_cost():
    route = dragged(table((10, 10), token("Ann", [3, 1], speed=60), wall=[{"points": [[5, 0], [5, 4]]}]), (7, 1))
    assert ([stop.text for stop in route.cost_labels], route.receipt.total) == (["20", "38"], "37.6 ft")


@pytest.mark.parametrize(("grid", "total"), [("none", "25 ft"), ("square", "20 ft")])
@pytest.mark.parametrize("keys", [{"fight": False}, {"options": {"counted": False}}])
def test_where_nothing_is_counted_the_receipt_is_the_distance(grid, total, keys):
    route = dragged(table((9, 9), token("Ann", "A1"), grid=grid, **keys), (3.5, 4.5))
    assert (route.receipt.total, route.receipt.lines, route.cost_labels) == (total, (), ())


def test_a_dragged_figure_snaps_base_to_base_and_clear_of_walls():
    session = table((12, 9), token("Ann", [1, 5]), foe("Orc", [5, 5]), wall=[{"points": [[8, 0], [8, 9]]}])

    def aim(pointer, manner="safest"):
        return pytest.approx(aim_at(session.encounter, 1, pointer, manner).point, abs=0.001)

    assert (aim((5, 4.4)), aim((5, 3.9)), aim((5, 3.9), "place")) == ((5, 4),) * 3
    assert (aim((5.1, 5)), aim((3.7, 5)), aim((7.95, 2)), aim((1.1, 5))) == ((4, 5), (3.7, 5), (7.85, 2), (1, 5))
    assert aim((5, 4.6), "place") == (5, 4.6)
    assert not dragged(session, (4.6, 5.2)).receipt.refusal


def test_keys_steer_half_a_cell_at_a_time_and_past_what_is_in_the_way():
    session = table((12, 9), token("Ann", [3, 5]), token("Bo", [5, 5]))
    gesture, across = Gesture(1, own_aim(session.encounter, 1)), []
    for _ in range(4):
        gesture = gesture._replace(aim=steered(session.encounter, gesture, 1, 0))
        across.append(gesture.aim.point[0])
    assert across == pytest.approx([3.5, 4, 6, 6.5], abs=0.001)


def test_danger_is_a_move_and_then_a_blow_but_not_through_a_wall():
    session = table((30, 9), token("Ann", [1, 1]), foe("Orc", [15, 4]), wall=[{"points": [[17, 0], [17, 9]]}])
    area = shapes_of(danger(session.encounter, (2,)))
    assert [holds(area, (x, 4)) for x in (7.4, 7.6, 16.9, 17.1)] == [False, True, True, False]


def test_checking_a_map_finds_floor_that_is_walled_off():
    session = table((12, 9), token("Ann", [1, 1]), wall=[{"points": [[8, 0], [8, 9]]}])
    drawings, said = check_map(session.encounter, session.encounter.tokens[0])
    assert ("1 part of the floor out of Ann’s reach" in said, holds(drawings[0].lit, (10, 4))) == (True, True)
    play(session, "Ann place 10,4")
    assert holds(check_map(session.encounter, session.encounter.tokens[0])[0][0].lit, (1, 1))


@pytest.mark.parametrize(("grid", "total"), [("none", "30 miles"), ("square", "24 miles")])
def test_on_a_wilderness_map_the_distance_is_in_miles(grid, total):
    map = {"grid": grid, "size": [9, 9], "cell_miles": 6}
    assert dragged(table((9, 9), token("Ann", "A1"), map=map, fight=False), (3.5, 4.5)).receipt.total == total


@pytest.mark.parametrize("fog", ["off", "vision"])
def test_a_polygon_of_terrain_is_drawn_and_priced_by_its_true_shape_for_the_players_too(fog):
    # The strip is too thin to count for any cell, and the wall hides its lower half.
    strip = [{"kind": "difficult", "extra": 2, "polygon": [[3.6, 0], [4, 0], [4, 6], [3.6, 6]]}]
    wall = [{"points": [[-1, 3], [9, 3]]}]
    session = game(
        (8, 6), token("Ann", [1.5, 1.5], speed=30), grid="none", rules="explore", terrain=strip, wall=wall, fog=fog
    )
    play(session, "phase moves")
    players = PlayerApi(session)
    (patch,) = players.frame().frame.scenery.tile((0, 0)).patches
    assert box_round(patch.area[0][0]) == pytest.approx((3.6, 0, 4, 6 if fog == "off" else 3), abs=0.01)
    shown = players.preview(1, (5.5, 1.5), "safest").receipt.total
    assert shown == session.rules.in_words(play(session, "Ann move 5.5,1.5").cost) == "24 ft"
