"""An area that may cover a whole map, outlined a tile at a time so that no one step is long."""

import math
from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass
from itertools import product

import shapely

from hexstride.geometry.drawing import geometry_of
from hexstride.geometry.grid import Box, box_round
from hexstride.geometry.nav_grid import NavGrid
from hexstride.geometry.places import Place
from hexstride.geometry.shapes import Area, Line, parts, to_area, to_line

_SIDE = 16
_OFFSET = 0.371  # A tile's sides then lie along no cell's.
_SPREAD = 2.0  # What is drawn for a place lies within this many cells of its point.


@dataclass(frozen=True, eq=False)
class AreaTile:
    """The part of an area that lies in a box. Its `edges` are the area's own outline, without the box's sides."""

    box: Box
    area: Area
    edges: tuple[Line, ...]


def as_tiles(area: Area) -> tuple[AreaTile, ...]:
    """Make a tile of each of the area's shapes."""
    return tuple(AreaTile(box_round(shape[0]), (shape,), tuple((*ring, ring[0]) for ring in shape)) for shape in area)


class TiledArea:
    """Places are added to it, and each tile that they touch is then outlined again."""

    def __init__(self, nav_grid: NavGrid) -> None:
        self._nav_grid = nav_grid
        self._added: set[Place] = set()
        self._near: defaultdict[tuple[int, int], list[Place]] = defaultdict(list)
        self._stale: dict[tuple[int, int], None] = {}
        self._tiles: dict[tuple[int, int], AreaTile] = {}

    def add(self, places: Iterable[Place]) -> None:
        new = set(places) - self._added
        self._added |= new
        for place in new:
            x, y = place.point
            for key in product(_tiles_near(x), _tiles_near(y)):
                self._near[key].append(place)
                self._stale[key] = None

    def outline_a_tile(self) -> bool:
        """Return whether any is left to outline."""
        if self._stale:
            key = column, row = next(iter(self._stale))
            del self._stale[key]
            left, top, right, bottom = (side * _SIDE + _OFFSET for side in (column, row, column + 1, row + 1))
            within = shapely.box(left, top, right, bottom)
            whole = shapely.MultiPolygon(parts(geometry_of(self._nav_grid, frozenset(self._near[key]))))
            if area := to_area(whole.intersection(within)):
                lines = shapely.get_parts(shapely.intersection(shapely.boundary(whole), within))
                edges = tuple(to_line(line) for line in lines if line.length)
                self._tiles[key] = AreaTile(box_round([point for shape in area for point in shape[0]]), area, edges)
        return bool(self._stale)

    @property
    def tiles(self) -> tuple[AreaTile, ...]:
        """These are the tiles as they were last outlined."""
        return tuple(self._tiles.values())


def _tiles_near(along: float) -> range:
    return range(math.floor((along - _OFFSET - _SPREAD) / _SIDE), math.floor((along - _OFFSET + _SPREAD) / _SIDE) + 1)
