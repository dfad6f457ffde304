"""A map without a grid, a box at a time: its terrain by its true shape, and its free space."""

import math
from itertools import pairwise

import numpy as np

from hexstride.caching import cached_on_first_argument
from hexstride.geometry.crossing import NumberedLines, Patches
from hexstride.geometry.free_space import FreeSpace
from hexstride.geometry.grid import Box, Point, grown
from hexstride.geometry.nav_grid import NavGrid
from hexstride.geometry.places import CLEARANCE
from hexstride.geometry.shapes import Area, Region, cells_area
from hexstride.model.maps import DIFFICULT, Map, Terrain
from hexstride.model.tokens import FLY, SIZES, Size, Token, width_of
from hexstride.movement.map_index import SKETCHED

_SMALL = 80  # A map of up to this many cells a side is worked out whole.
_BLOCK = 16


def clearance_of(size: Size) -> float:
    return CLEARANCE + max(0, width_of(size) - 2) / 2


def closed_to(token: Token, terrain: Terrain) -> bool:
    too_narrow = terrain.kind == "narrow" and SIZES.index(terrain.fits) < SIZES.index(token.size) - 1
    return too_narrow or (terrain.kind == "pit" and token.mode != FLY)


class TerrainRegion:
    """The terrain and barriers within one box of a map, by their true shapes."""

    def __init__(self, map: Map, box: Box) -> None:
        self.map, self.box = map, box
        grid = map.grid
        columns, rows = grid.span(box)
        rough = tuple((c, r) for r in rows if map.sketch for c in columns if map.sketch[r][c] == DIFFICULT)
        props = [
            Terrain("difficult", (grid.cell_at(p.point),), name=p.kind)
            for p in map.props
            if p.effect == "difficult" and not p.height
        ]
        self.areas: dict[Terrain, Area] = {}
        for terrain in (SKETCHED, *map.terrain, *props):
            cells = [c for c in (rough if terrain is SKETCHED else terrain.cells) if c[0] in columns and c[1] in rows]
            if terrain.kind != "solid" and (area := Region(terrain.area + cells_area(grid, cells)).within(box)):
                self.areas[terrain] = area
        self.terrains = list(self.areas)
        self.patches = Patches(list(self.areas.values()))
        self.barriers = [wall for wall in map.walls if wall.kind == "barrier"]
        self.barrier_lines = NumberedLines(
            [np.array(list(pairwise(wall.points))).reshape(-1, 2, 2) for wall in self.barriers]
        )


@cached_on_first_argument(16)
def _region(map: Map, box: Box) -> TerrainRegion:
    return TerrainRegion(map, box)


def terrain_region_of(map: Map, box: Box) -> TerrainRegion:
    """Return a region that takes in the box. Its edges are rounded outwards, so that it is likely to be reused."""
    whole = grown(map.grid.box, 1)
    if max(map.columns, map.rows) <= _SMALL:
        return _region(map, whole)
    left, top, right, bottom = grown(box, 2)
    block = _BLOCK * 2 ** int(math.log2(max(1, (right - left) / 64, (bottom - top) / 64)))
    near = (max(limit, math.floor(edge / block) * block) for limit, edge in zip(whole[:2], (left, top), strict=True))
    far = (min(limit, math.ceil(edge / block) * block) for limit, edge in zip(whole[2:], (right, bottom), strict=True))
    left, top, right, bottom = *near, *far
    return _region(map, (left, top, right, bottom))


@cached_on_first_argument(16)
def free_space_of(
    region: TerrainRegion, nav_grid: NavGrid, clearance: float, closed: tuple[Terrain, ...], walled: Area
) -> FreeSpace:
    shut = tuple(shape for terrain in closed for shape in region.areas[terrain]) + walled
    return FreeSpace(nav_grid, region.box, clearance, shut, region.map.within)


def terrain_under(map: Map, point: Point) -> list[Terrain]:
    region = terrain_region_of(map, (*point, *point))
    return [region.terrains[number] for number in region.patches.at(point)]
