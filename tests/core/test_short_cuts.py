"""Short cuts round the searches, each held to the long way."""

from itertools import pairwise, product

import pytest
import shapely
from hypothesis import given, settings

from hexstride.engine.surcharges import SurchargePricing
from hexstride.model.maps import Terrain
from hexstride.movement.grid.space import may_be_within, places_within
from hexstride.movement.map_index import nav_grid_of
from hexstride.movement.pricing import Step, StepState
from hexstride.points import ZERO
from tests.core.worlds import chances, world
from tests.scenes import foe, game, play, token


@settings(max_examples=8)
@given(chances)
def test_nothing_within_reach_is_ruled_out_in_a_corridor(chance):
    y, slope = chance.uniform(1, 2), chance.uniform(0, 0.4)
    walls = [{"points": [[-1, y + gap], [7, y + gap + 8 * slope]]} for gap in (0, chance.uniform(0.7, 1.1))]
    grid = chance.choice(["square", "hex-flat", "hex-pointy"])
    nav_grid = nav_grid_of(game((6, 6), grid=grid, wall=walls).encounter.board)
    places = [place for cell in product(range(6), repeat=2) for place in nav_grid.places(cell)]
    for own in chance.sample(places, 15):
        for other in places_within(nav_grid, (own,), 1, True, False):
            assert may_be_within(nav_grid, (own,), (other,), 1)


@settings(max_examples=8)
@given(chances)
def test_a_places_gates_and_corners_are_where_its_shape_meets_its_cells_sides(chance):
    nav_grid = nav_grid_of(world(chance).encounter.board)
    grid = nav_grid.grid
    for place in (place for cell in grid.cells_in(grid.box) for place in nav_grid.places(cell) if place.shape):
        near, corners = place.shape.buffer(1e-7), grid.corners(place.cell)
        assert place.corners == {n for n, corner in enumerate(corners) if shapely.intersects_xy(near, *corner)}
        for gates, side in zip(place.gates, pairwise([*corners, corners[0]]), strict=True):
            line = shapely.LineString(side)
            assert sum(b - a for a, b in gates) == pytest.approx(line.intersection(near).length / line.length, abs=1e-3)
            assert all(near.covers(line.interpolate(abs(end), normalized=True)) for gate in gates for end in gate)


@pytest.mark.parametrize("rules", ["arden-vul", "srd-5.2"])
def test_shared_charges_are_each_movers_own(rules):
    party = token("Ann", "A1"), token("Bram", "A2"), token("Cyra", "A3", speeds={"swim": 30}), token("Dunn", "A4")
    session = game((6, 6), *party, foe("Orc", "F6"), rules=rules)
    water = Terrain("water", deep=True)
    for order in ("Bram is prone", "Dunn haul Cyra", "option diagonals equal", "option diagonals alternating"):
        encounter = session.encounter
        for mover in encounter.tokens:
            pricing = session.rules.pricing.step_pricing(encounter, mover)
            for diagonal, odd, terrain, met in product((False, True), (False, True), (None, water), (0, 1)):
                step, state = Step(diagonal, False, terrain, ZERO, encounter.tokens[:met], (), ()), StepState(odd)
                assert pricing.itemised(step, state) == SurchargePricing.itemised(pricing, step, state)
        play(session, order)
