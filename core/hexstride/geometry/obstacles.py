"""Everything on a map that stops feet or sight, indexed by where it lies."""

from collections.abc import Sequence
from itertools import pairwise
from typing import cast

import numpy as np
import shapely
from numpy.typing import NDArray

from hexstride.geometry.grid import Box, Cell, Grid, Point, grown
from hexstride.geometry.shapes import Area, Line, rectangle, to_geometry

Segments = NDArray[np.float64]  # The shape of the array is n × 2 ends × (x, y).

# What a segment is part of. A door's segments carry the door's number instead.
WALL, WINDOW, ROCK_FACE, MAP_EDGE = -1, -2, -3, -4


def _rings(area: Area) -> list[Line]:
    return [(*ring, ring[0]) for shape in area for ring in shape]


class Obstacles:
    """A map's walls, windows, doors and solid ground, as segments that can be looked up by a box."""

    def __init__(
        self,
        grid: Grid,
        *,
        solid: NDArray[np.bool_],
        rock: Area,
        edge: Box | None,
        walls: Sequence[Line],
        windows: Sequence[Line],
        doors: Sequence[Line],
    ) -> None:
        self.grid = grid
        self._mask, self._solid = solid, solid.tobytes()
        beyond = shapely.box(*grown(grid.box, 2)).difference(shapely.box(*edge)) if edge else shapely.Polygon()
        self.void = to_geometry(rock).union(beyond)
        shapely.prepare(self.void)

        lines = [
            *((line, WALL) for line in walls),
            *((line, WINDOW) for line in windows),
            *((line, ROCK_FACE) for line in _rings(rock)),
            *((line, MAP_EDGE) for line in _rings(rectangle(edge) if edge else ())),
            *((line, number) for number, line in enumerate(doors)),
        ]
        rows = [(*a, *b, owner) for line, owner in lines for a, b in pairwise(line) if a != b]
        table = np.array(rows, float).reshape(-1, 5)
        self._segments = table[:, :4].reshape(-1, 2, 2)
        self._owners = table[:, 4].astype(int)
        self._tree = shapely.STRtree(np.asarray(shapely.linestrings(self._segments)))

    def is_solid(self, cell: Cell) -> bool:
        return self.grid.holds(cell) and bool(self._solid[cell[1] * self.grid.columns + cell[0]])

    def is_floor(self, cell: Cell) -> bool:
        (column, row), columns = cell, self.grid.columns
        return 0 <= column < columns and 0 <= row < self.grid.rows and not self._solid[row * columns + column]

    def is_void(self, point: Point) -> bool:
        """Whether the point is inside rock, or past the end of the picture."""
        return bool(shapely.contains_xy(self.void, *point))

    def doors_in(self, box: Box) -> frozenset[int]:
        owners = self._owners[self._near(box)]
        return frozenset(owners[owners >= 0].tolist())

    def segments_in(self, box: Box, owners: Sequence[int]) -> Segments:
        near = self._near(box)
        if not len(near):
            return self._segments[:0]
        wanted = set(owners)
        return self._segments[near[[owner in wanted for owner in self._owners[near].tolist()]]]

    def stopping_feet(self, box: Box, shut: frozenset[int]) -> Segments:
        """Solid cells are left out: see `solid_faces`."""
        return self.segments_in(box, [WALL, WINDOW, ROCK_FACE, MAP_EDGE, *shut])

    def stopping_sight(self, box: Box, shut: frozenset[int]) -> Segments:
        return np.concatenate([self.segments_in(box, [WALL, ROCK_FACE, *shut]), self.solid_faces(box)])

    def solid_faces(self, box: Box, *, inner: bool = False) -> Segments:
        """The sides of solid cells that lie against floor or, unless `inner`, the map's edge."""
        columns, rows = self.grid.span(box)
        row, column = np.nonzero(self._mask[rows.start : rows.stop, columns.start : columns.stop])
        if not len(row):
            return np.empty((0, 2, 2))
        column, row = column + columns.start, row + rows.start
        beside = np.column_stack([column, row])[:, None] + np.array(self.grid.side_offsets)[column % 2, row % 2]
        held = np.clip(beside, 0, (self.grid.columns - 1, self.grid.rows - 1))
        on_map, solid = (held == beside).all(axis=2), self._mask[held[..., 1], held[..., 0]]
        centres = np.column_stack(self.grid.centre(cast(Cell, (column, row))))  # its sums work on arrays too
        corners = centres[:, None] + np.array(self.grid.corner_offsets)
        sides = np.stack([corners, np.roll(corners, -1, axis=1)], axis=2)
        return np.asarray(sides[on_map & ~solid if inner else ~(on_map & solid)])

    def _near(self, box: Box) -> NDArray[np.intp]:
        # The diagonal has the same bounds, and is several times quicker to make than the box.
        return np.sort(self._tree.query(shapely.linestrings((box[:2], box[2:]))))
