"""Cutting cells into places: the connected pieces of free space that walls leave of them."""

from functools import lru_cache
from typing import Any, NamedTuple

import numpy as np
import shapely
from msgspec import Struct
from numpy.typing import NDArray

from hexstride.geometry.grid import Box, Cell, Grid, Point, box_round, cell_name, column_name, grown
from hexstride.geometry.obstacles import Obstacles
from hexstride.geometry.shapes import cell_polygons, parts
from hexstride.geometry.vectors import Points

CLEARANCE = 0.15  # Free space keeps this many cells away from whatever stops movement.
LEAST_ROOM = 0.1  # A token can stop only in a place that has this share of its cell's area.
CHUNK = 8  # Cells are cut in squares with this many a side, when first needed.

_HAIR = 1e-6

Gate = tuple[float, float]  # An open part of a cell's side, which runs from 0 to 1.


class Place(Struct, frozen=True, eq=False, gc=False):
    """A connected piece of one cell's free space. A cell with no wall near is a single place."""

    id: int
    cell: Cell
    name: str
    point: Point
    has_room: bool = True
    # The rest is set only where a wall is near. Otherwise the place is its whole cell.
    shape: shapely.Polygon | None = None
    gates: tuple[tuple[Gate, ...], ...] = ()  # The gates on each side of the cell.
    corners: frozenset[int] = frozenset()  # The corners of the cell that it touches.

    def gates_on(self, side: int) -> tuple[Gate, ...]:
        return self.gates[side] if self.gates else ((0.0, 1.0),)

    def touches_corner(self, corner: int) -> bool:
        return self.shape is None or corner in self.corners


def place_id(grid: Grid, cell: Cell, piece: int) -> int:
    return (piece * grid.rows + cell[1]) * grid.columns + cell[0]


def whole_place(grid: Grid, cell: Cell) -> Place:
    column, row = cell
    return Place(row * grid.columns + column, cell, f"{column_name(column)}{row + 1}", grid.centre(cell))


def shared_gate(place: Place, side: int, other: Place, facing: int) -> Gate | None:
    """The widest stretch of a side that two places have in common."""
    shared = [
        (max(start, 1 - far_end), min(end, 1 - far_start))
        for start, end in place.gates_on(side)
        for far_start, far_end in other.gates_on(facing)
    ]
    widest = max(shared, key=lambda stretch: stretch[1] - stretch[0], default=(0.0, 0.0))
    return widest if widest[1] - widest[0] > _HAIR else None


def chunk_box(grid: Grid, chunk: Cell) -> Box:
    """A box round every obstacle that can affect the places of a chunk."""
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
    in_rock = () if obstacles.void.is_empty else (cell for cell in cells if obstacles.is_void(grid.centre(cell)))
    cut: dict[Cell, tuple[Place, ...]] = dict.fromkeys(in_rock, ())
    if not len(segments) or not cells:
        return cut

    solid_cells = {other for cell in cells for other in grid.around(cell) if not obstacles.is_floor(other)}
    void = obstacles.void.intersection(shapely.box(*box))
    return cut | _cut_by_walls(grid, tuple(cells), frozenset(solid_cells), segments.tobytes(), void.wkb)


@lru_cache(maxsize=512)
def _cut_by_walls(
    grid: Grid, cells: tuple[Cell, ...], solid_cells: frozenset[Cell], segments: bytes, void: bytes
) -> dict[Cell, tuple[Place, ...]]:
    """An edit, or a step into the fog, makes a new map, so this is cached by what is there. It holds no map."""
    walls = shapely.line_merge(shapely.multilinestrings(np.frombuffer(segments).reshape(-1, 2, 2)))
    polygons = cell_polygons(grid, cells)
    near = np.flatnonzero(shapely.dwithin(walls, polygons, CLEARANCE)).tolist()
    # Solid cells and the map's edge never cut a cell alone, but may with a wall's help.
    helping = solid_cells.intersection(other for index in near for other in grid.around(cells[index]))
    hard = [*shapely.get_parts(walls), *cell_polygons(grid, list(helping))]
    margins = shapely.buffer(hard, CLEARANCE, quad_segs=4)
    blocked = shapely.union_all([*margins, *parts(shapely.from_wkb(void))])
    pieces, whose = shapely.get_parts(shapely.difference(polygons[near], blocked), return_index=True)
    has_area = shapely.area(pieces) > 1e-9
    pieces, owners = pieces[has_area], [cells[near[index]] for index in whose[has_area].tolist()]
    centres = np.array([grid.centre(cell) for cell in owners]).reshape(-1, 2)
    has_centre = shapely.intersects_xy(pieces, *centres.T).tolist()
    gates, corners = _on_the_outline(pieces, centres[:, None] + np.array(grid.corner_offsets))
    found: dict[Cell, list[_Piece]] = {cells[index]: [] for index in near}
    for number, (cell, piece, area) in enumerate(zip(owners, pieces, shapely.area(pieces).tolist(), strict=True)):
        point = grid.centre(cell) if has_centre[number] else _middle_of(piece)
        found[cell].append(_Piece(piece, area, point, tuple(map(tuple, gates[number])), frozenset(corners[number])))
    return {cell: _places(grid, cell, its) for cell, its in found.items()}


class _Piece(NamedTuple):
    """A place, before it is numbered."""

    shape: shapely.Polygon
    area: float
    point: Point
    gates: tuple[tuple[Gate, ...], ...]
    corners: frozenset[int]


def _places(grid: Grid, cell: Cell, pieces: list[_Piece]) -> tuple[Place, ...]:
    """The piece that the cell's name means comes first."""
    centre, name, least = grid.centre(cell), cell_name(cell), LEAST_ROOM * grid.cell_area
    if len(pieces) > 1:
        pieces.sort(key=lambda p: (p.point != centre, -round(p.area, 6), -round(p.point[0], 6), -p.point[1]))
    return tuple(
        Place(place_id(grid, cell, number), cell, name, point, area >= least, shape, gates, corners)
        for number, (shape, area, point, gates, corners) in enumerate(pieces)
    )


def _middle_of(piece: shapely.Polygon) -> Point:
    x, y = shapely.get_coordinates(piece.centroid)[0].tolist()
    if not shapely.contains_xy(piece, x, y):
        x, y = shapely.maximum_inscribed_circle(piece).coords[0]
    return x, y


def _on_the_outline(pieces: NDArray[Any], corners: Points) -> tuple[list[list[list[Gate]]], list[set[int]]]:
    """For each piece: where it runs along each side of its cell, and which of the cell's `corners` it touches."""
    points, piece = shapely.get_coordinates(shapely.get_exterior_ring(pieces), return_index=True)
    # These have a row for each point of an outline, and a column for each side.
    x, y = (points[:, None] - corners[piece]).transpose(2, 0, 1)
    dx, dy = (np.roll(corners, -1, axis=1) - corners)[piece].transpose(2, 0, 1)
    along, is_on = (x * dx + y * dy) / (dx * dx + dy * dy), np.abs(x * dy - y * dx) < _HAIR / 10
    point, side = np.nonzero(is_on[:-1] & is_on[1:] & (piece[:-1] == piece[1:])[:, None])
    stretches = np.sort([along[point, side], along[point + 1, side]], axis=0).T
    gates: list[list[list[Gate]]] = [[[] for _ in range(corners.shape[1])] for _ in pieces]
    for number, its_side, (start, end) in zip(piece[point].tolist(), side.tolist(), stretches.tolist(), strict=True):
        gates[number][its_side].append((start, end))
    touched: list[set[int]] = [set() for _ in pieces]
    point, corner = np.nonzero(np.hypot(x, y) < _HAIR)
    for number, its_corner in zip(piece[point].tolist(), corner.tolist(), strict=True):
        touched[number].add(its_corner)
    return gates, touched
