"""Danger is shown as it grows, in tiles, and ends as it would have all at once."""

import math
from random import Random

import pytest
import shapely

from hexstride.geometry.drawing import area_of
from hexstride.geometry.shapes import to_geometry
from hexstride.geometry.tiled_area import TiledArea
from hexstride.movement.map_index import nav_grid_of
from hexstride.projection import danger
from hexstride.projection.danger import DangerSearch, foes_of_the_party
from tests.benchmarks.maps import GRIDS, wilds
from tests.scenes import foe, game, shapes_of, token


@pytest.mark.parametrize("grid", GRIDS)
def test_the_tiles_make_up_the_whole_area_with_no_seams(grid):
    chance = Random(grid)
    corners = [(chance.uniform(0, 36), chance.uniform(0, 20)) for _ in range(25)]
    walls = [{"points": [[x, y], [x + chance.uniform(-4, 4), y + chance.uniform(-4, 4)]]} for x, y in corners]
    nav_grid = nav_grid_of(game((36, 20), grid=grid, wall=walls).encounter.board)
    cells = nav_grid.grid.cells_in(nav_grid.grid.box)
    places = [place for cell in cells for place in nav_grid.places(cell) if chance.random() < 0.7]
    tiled = TiledArea(nav_grid)
    for some in places[::2], places[1::2]:
        tiled.add(some)
        while tiled.outline_a_tile():
            pass
    plain = to_geometry(area_of(nav_grid, places))
    edges = shapely.MultiLineString([edge for tile in tiled.tiles for edge in tile.edges])
    assert len(tiled.tiles) >= 6
    assert to_geometry(shapes_of(tiled.tiles)).symmetric_difference(plain).area < 0.01
    assert edges.length == pytest.approx(plain.length, abs=0.01)


def test_the_nearest_foes_are_shown_first():
    encounter = wilds("square", 60, foes=20, spread=25)[0].encounter
    search, shown = DangerSearch(encounter, foes_of_the_party(encounter)), {}
    while search.to_go:
        search.step()
        shown.setdefault(search.foes_to_go, to_geometry(shapes_of(search.tiles)).area)
    assert list(shown) == [20, 4, 0]
    assert 0 == shown[20] < shown[4] < shown[0]


@pytest.mark.parametrize(("grid", "rules"), [("square", "srd-5.2"), ("hex-pointy", "arden-vul"), ("none", "explore")])
def test_pausing_in_the_middle_of_a_foe_changes_nothing(monkeypatch, grid, rules):
    def steps_and_tiles(seconds):
        monkeypatch.setattr(danger, "_STEP_S", seconds)
        tokens = token("Hero", [2.5, 2.5]), foe("Orc", [8.5, 4.5]), foe("Ogre", [14.5, 8.5], size="large")
        encounter = game((60, 12), *tokens, grid=grid, rules=rules, wall=[{"points": [[6, 0], [6, 7]]}]).encounter
        search, steps = DangerSearch(encounter, foes_of_the_party(encounter)), 0
        while search.to_go:
            search.step()
            steps += 1
        return steps, shapes_of(search.tiles)

    (many, paused), (few, at_once) = steps_and_tiles(0), steps_and_tiles(math.inf)
    assert many > few
    assert paused == at_once
    assert 100 < to_geometry(paused).area < 60 * 12
