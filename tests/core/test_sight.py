"""The sweep that finds what an eye sees, held to the plain way: taking away the shadow of every wall."""

import math
import operator

import pytest
import shapely
from hypothesis import given

from hexstride.geometry.hiding import plainly_hidden
from hexstride.geometry.shapes import to_geometry
from hexstride.geometry.sight import revealed, seen_from
from hexstride.movement.map_index import nav_grid_of
from tests.core.worlds import GRIDS, chances
from tests.scenes import game


def unshadowed(floor, eye):
    lit = shapely.box(*floor.grid.box)
    for a, b in floor.obstacles.stopping_sight(floor.grid.box, floor.shut).tolist():
        first, last = (math.atan2(y - eye[1], x - eye[0]) for x, y in (a, b))
        turn = math.remainder(last - first, math.tau)
        bearings = (first + turn, first + turn / 2, first)
        shadow = shapely.Polygon([a, b, *((eye[0] + 300 * math.cos(t), eye[1] + 300 * math.sin(t)) for t in bearings)])
        if 1e-9 < abs(turn) < math.pi - 1e-9:
            lit = lit.difference(shadow, grid_size=1e-8)
            lit = shapely.MultiPolygon([part for part in shapely.get_parts(lit) if part.area > 1e-6])
    return lit


@given(chances)
def test_an_eye_sees_all_that_no_wall_shadows_and_no_more(chance):
    side = chance.choice((8, 8, 40))

    def wall():
        ends = [[chance.uniform(0, side), chance.uniform(0, side)] for _ in range(chance.randint(2, 3))]
        return {"points": [[round(n) + 0.25 * k for n in end] for k, end in enumerate(ends)]}

    rows = ["".join(chance.choices(".#", (side * 2, 1), k=side)) for _ in range(side)]
    session = game(" ".join(rows), grid=chance.choice(GRIDS), wall=[wall() for _ in range(chance.randint(0, 5))])
    floor = nav_grid_of(session.encounter.board)
    places = [place for cell in floor.grid.cells_in((0, 0, 6, 6)) for place in floor.places(cell)]
    eye = chance.choice(places).point
    seen, plain = to_geometry(seen_from(floor, [(eye, 200)])), unshadowed(floor, eye)
    assert seen.difference(plain.buffer(0.003)).area < 1e-6
    assert plain.buffer(-0.003).difference(seen).area < 1e-3


@pytest.mark.parametrize("grid", GRIDS)
def test_no_light_slips_between_solid_cells(grid):
    floor = nav_grid_of(game("......... ......... ######### ######### ......... .........", grid=grid).encounter.board)
    for column in range(9):
        seen = to_geometry(seen_from(floor, [(floor.grid.centre((column, 0)), 200)]))
        assert 1.5 < seen.bounds[3] < 3


@given(chances)
def test_what_is_plainly_hidden_is_out_of_view(chance):
    rows = ["".join(chance.choices(".#", (9, 1), k=12)) for _ in range(12)]
    walls = [{"points": [[chance.uniform(0, 12), chance.uniform(0, 10)] for _ in range(3)]} for _ in range(2)]
    floor = nav_grid_of(game(" ".join(rows), grid=chance.choice(GRIDS), wall=walls).encounter.board)
    points = [place.point for cell in floor.grid.cells_in(floor.grid.box) for place in floor.places(cell)]
    eye = chance.choice(points)
    seen = revealed(seen_from(floor, [(eye, 200)])).holds_each(points)
    hidden = plainly_hidden(floor, eye, points)
    assert not any(map(operator.and_, seen, hidden))
    assert sum(hidden) >= 0.5 * seen.count(False) - 3
