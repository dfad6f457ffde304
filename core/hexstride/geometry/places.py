"""Cutting cells into places: the connected pieces of free space that walls leave of them."""

import math
from itertools import pairwise

import numpy as np
import shapely
from msgspec import Struct

from hexstride.geometry.grid import Box, Cell, Grid, Point, box_round, cell_name, grown
from hexstride.geometry.obstacles import Obstacles
from hexstride.geometry.shapes import cell_polygons, parts

CLEARANCE = 0.15  # free space keeps this far from whatever stops feet
LEAST_ROOM = 0.1  # of a cell's area, to stop in
CHUNK = 8  # cells are cut this many by this many at a time, when first needed

_HAIR = 1e-6

Stretch = tuple[float, float]  # of a cell's side, which runs from 0 to 1


class Place(Struct, frozen=True, eq=False, gc=False):
    id: int
    cell: Cell
    name: str
    point: Point
    has_room: bool = True
    # The rest is set only where a wall is near. Otherwise the place is its whole cell.
    shape: shapely.Polygon | None = None
    gates: tuple[tuple[Stretch, ...], ...] = ()  # for each side of the cell
    corners: frozenset[int] = frozenset()

    def gates_on(self, side: int) -> tuple[Stretch, ...]:
        return self.gates[side] if self.gates else ((0.0, 1.0),)

    def touches_corner(self, corner: int) -> bool:
        return self.shape is None or corner in self.corners


def place_id(grid: Grid, cell: Cell, piece: int) -> int:
    return (piece * grid.rows + cell[1]) * grid.columns + cell[0]


def whole_place(grid: Grid, cell: Cell) -> Place:
    return Place(place_id(grid, cell, 0), cell, cell_name(cell), grid.centre(cell))


def shared_gate(place: Place, side: int, other: Place, facing: int) -> Stretch | None:
    """The widest stretch of a side that two places have in common."""
    shared = [
        (max(start, 1 - far_end), min(end, 1 - far_start))
        for start, end in place.gates_on(side)
        for far_start, far_end in other.gates_on(facing)
    ]
    widest = max(shared, key=lambda stretch: stretch[1] - stretch[0], default=(0.0, 0.0))
    return widest if widest[1] - widest[0] > _HAIR else None


def chunk_box(grid: Grid, chunk: Cell) -> Box:
    """Holds all that can bear on the places of a chunk."""
    first = chunk[0] * CHUNK, chunk[1] * CHUNK
    last = first[0] + CHUNK - 1, first[1] + CHUNK - 1
    return grown(box_round([grid.centre(first), grid.centre(last)]), 0.75)


def cut_chunk(obstacles: Obstacles, chunk: Cell, shut: frozenset[int]) -> dict[Cell, tuple[Place, ...]]:
    """The places of each floor cell in the chunk that is not simply whole."""
    grid = obstacles.grid
    box = chunk_box(grid, chunk)
    segments = obstacles.stopping_feet(box, shut)
    if not len(segments) and obstacles.void.is_empty:
        return {}
    span = range(CHUNK)
    cells = [(chunk[0] * CHUNK + column, chunk[1] * CHUNK + row) for row in span for column in span]
    cells = list(filter(obstacles.is_floor, cells))
    cut: dict[Cell, tuple[Place, ...]] = {cell: () for cell in cells if obstacles.is_void(grid.centre(cell))}
    if not len(segments) or not cells:
        return cut

    walls = shapely.line_merge(shapely.MultiLineString(segments.tolist()))
    polygons = cell_polygons(grid, cells)
    near = np.flatnonzero(shapely.dwithin(walls, polygons, CLEARANCE)).tolist()
    # Solid cells and the map's edge never cut a cell alone, but may with a wall's help.
    banks = {other for index in near for other in grid.around(cells[index]) if not obstacles.is_floor(other)}
    hard = [*shapely.get_parts(walls), *cell_polygons(grid, list(banks))]
    margins = shapely.buffer(hard, CLEARANCE, quad_segs=4)
    blocked = shapely.union_all([*margins, *parts(obstacles.void.intersection(shapely.box(*box)))])
    for index, free in zip(near, shapely.difference(polygons[near], blocked), strict=True):
        cut[cells[index]] = _places(grid, cells[index], parts(free))
    return cut


def _places(grid: Grid, cell: Cell, pieces: list[shapely.Polygon]) -> tuple[Place, ...]:
    """The piece that the cell's name means comes first."""
    centre = grid.centre(cell)
    pointed = [(piece, _point_of(piece, centre)) for piece in pieces]
    pointed.sort(key=lambda p: (p[1] != centre, -round(p[0].area, 6), -round(p[1][0], 6), -p[1][1]))
    corners = grid.corners(cell)
    places = []
    for number, (piece, point) in enumerate(pointed):
        ring = [(x, y) for x, y in shapely.get_coordinates(piece.exterior).tolist()]
        places.append(
            Place(
                place_id(grid, cell, number),
                cell,
                cell_name(cell),
                point,
                has_room=piece.area >= LEAST_ROOM * grid.cell_area,
                shape=piece,
                gates=tuple(_gates(ring, a, b) for a, b in pairwise([*corners, corners[0]])),
                corners=frozenset(
                    k for k, corner in enumerate(corners) if any(math.dist(corner, p) < _HAIR for p in ring)
                ),
            )
        )
    return tuple(places)


def _point_of(piece: shapely.Polygon, centre: Point) -> Point:
    if shapely.intersects_xy(piece, *centre):
        return centre
    point = piece.centroid
    if not piece.contains(point):
        point = shapely.Point(shapely.maximum_inscribed_circle(piece).coords[0])
    return point.x, point.y


def _gates(ring: list[Point], a: Point, b: Point) -> tuple[Stretch, ...]:
    """Where an outline runs along the side from a to b."""
    dx, dy = b[0] - a[0], b[1] - a[1]
    along = [
        ((x - a[0]) * dx + (y - a[1]) * dy) / (dx * dx + dy * dy)
        if abs((x - a[0]) * dy - (y - a[1]) * dx) < _HAIR / 10
        else None
        for x, y in ring
    ]
    return tuple((min(s, t), max(s, t)) for s, t in pairwise(along) if s is not None and t is not None)
