"""Cells: where they lie, what they are called and which are neighbours."""

import math
import re
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache, cached_property, lru_cache
from typing import Literal, get_args

Point = tuple[float, float]
Cell = tuple[int, int]  # column, row
Box = tuple[float, float, float, float]  # left, top, right, bottom
GridKind = Literal["hex-pointy", "hex-flat", "square", "none"]
Direction = Literal["N", "NE", "E", "SE", "S", "SW", "W", "NW"]

GRID_KINDS: tuple[GridKind, ...] = get_args(GridKind)
COMPASS: tuple[Direction, ...] = get_args(Direction)  # It runs clockwise.

_R = 1 / math.sqrt(3)
_HEX_PITCH = 1.5 * _R

# Side k of a cell runs from corner k to corner k + 1. Hex offsets are axial. Flat hexes are pointy
# ones with the axes swapped, so only the pointy layout is spelled out.
_HEX_CORNERS = ((0, -_R), (0.5, -_R / 2), (0.5, _R / 2), (0, _R), (-0.5, _R / 2), (-0.5, -_R / 2))
_HEX_SIDES = ((1, -1), (1, 0), (0, 1), (-1, 1), (-1, 0), (0, -1))
_TRIANGLE = ((0, 0), (1, 0), (0, 1))
_TURNED_TRIANGLES = {"hex-pointy": ((0, 0), (-1, 1), (0, 1)), "hex-flat": ((0, 0), (1, -1), (1, 0))}
_SQUARE_CORNERS = ((-0.5, -0.5), (0.5, -0.5), (0.5, 0.5), (-0.5, 0.5))
_SQUARE_SIDES = ((0, -1), (1, 0), (0, 1), (-1, 0))

_CELL_NAME = re.compile(r"([A-Za-z]{1,3})([0-9]{1,4})")


@cache
def column_name(column: int) -> str:
    before, letter = divmod(column, 26)
    return (column_name(before - 1) if before else "") + chr(ord("A") + letter)


def cell_name(cell: Cell) -> str:
    return f"{column_name(cell[0])}{cell[1] + 1}" if min(cell) >= 0 else "a spot off the map"


def named_cell(name: str) -> Cell | None:
    match = _CELL_NAME.fullmatch(name.strip())
    if not match:
        return None
    column = 0
    for letter in match[1].upper():
        column = column * 26 + ord(letter) - ord("A") + 1
    return column - 1, int(match[2]) - 1


def nudged(point: Point) -> Point:
    """A point exactly on a wall counts as just east of it, else just south."""
    return point[0] + 1e-5, point[1] + 1e-8


def grown(box: Box, margin: float) -> Box:
    return box[0] - margin, box[1] - margin, box[2] + margin, box[3] + margin


def box_round(points: list[Point] | tuple[Point, ...]) -> Box:
    xs, ys = zip(*points, strict=True)
    return min(xs), min(ys), max(xs), max(ys)


def middle(points: list[Point] | tuple[Point, ...]) -> Point:
    return sum(x for x, _ in points) / len(points), sum(y for _, y in points) / len(points)


def alternating_steps(a: Cell, b: Cell) -> int:
    """Count the steps between two squares, with every second diagonal counting double."""
    diagonals, steps = sorted((abs(a[0] - b[0]), abs(a[1] - b[1])))
    return steps + diagonals // 2


@cache
def _body_offsets(kind: GridKind, width: int, turned: bool) -> tuple[Cell, ...]:
    if not kind.startswith("hex"):
        return tuple((x, y) for y in range(width) for x in range(width))
    triangle = _TURNED_TRIANGLES[kind] if turned else _TRIANGLE
    centre = ((0, 0),) if width % 2 else triangle
    ring = [(q + dq, r + dr) for q, r in centre for dq, dr in _HEX_SIDES] if width > 2 else []
    return tuple(dict.fromkeys([*centre, *ring]))


@lru_cache(maxsize=16)
def _offsets_within(hexes: bool, steps: int) -> tuple[Cell, ...]:
    span = range(-steps, steps + 1)
    return tuple((q, r) for r in span for q in span if not hexes or abs(q + r) <= steps)


@dataclass(frozen=True)
class Grid:
    """The layout of a map's cells. Points are measured in cells, with y growing downwards."""

    kind: GridKind
    columns: int
    rows: int

    @classmethod
    def covering(cls, kind: GridKind, width: float, height: float) -> "Grid":
        """The smallest grid that reaches the far edges of an area."""
        across, down = cls(kind, 1, 1).pitch
        return cls(kind, max(1, math.ceil(width / across - 1e-6)), max(1, math.ceil(height / down - 1e-6)))

    @cached_property
    def hexes(self) -> bool:
        return self.kind.startswith("hex")

    @cached_property
    def pitch(self) -> Point:
        """How far apart the columns are, and the rows."""
        return self._swap((1.0, _HEX_PITCH if self.hexes else 1.0))

    @cached_property
    def corner_offsets(self) -> tuple[Point, ...]:
        return tuple(map(self._swap, _HEX_CORNERS)) if self.hexes else _SQUARE_CORNERS

    @property
    def cell_area(self) -> float:
        return _HEX_PITCH if self.hexes else 1.0

    @cached_property
    def box(self) -> Box:
        if not self.hexes:
            return 0.0, 0.0, float(self.columns), float(self.rows)
        along, lines = self._swap((self.columns, self.rows))
        return 0.0, 0.0, *self._swap((along + (0.5 if lines > 1 else 0), lines * _HEX_PITCH + _R / 2))

    def holds(self, cell: Cell) -> bool:
        return 0 <= cell[0] < self.columns and 0 <= cell[1] < self.rows

    def centre(self, cell: Cell) -> Point:
        if not self.hexes:
            return cell[0] + 0.5, cell[1] + 0.5
        if self.kind == "hex-flat":
            return _R + _HEX_PITCH * cell[0], cell[1] + 0.5 + 0.5 * (cell[0] % 2)
        return cell[0] + 0.5 + 0.5 * (cell[1] % 2), _R + _HEX_PITCH * cell[1]

    def corners(self, cell: Cell) -> list[Point]:
        x, y = self.centre(cell)
        return [(x + dx, y + dy) for dx, dy in self.corner_offsets]

    def cell_at(self, point: Point) -> Cell:
        """The cell under a point, which may be off the map."""
        point = nudged(point)
        if not self.hexes:
            return math.floor(point[0]), math.floor(point[1])
        x, y = self._swap(point)
        above = math.floor((y - _R) / _HEX_PITCH)
        near = [self._swap_cell((math.floor(x - 0.5 * (line % 2)), line)) for line in (above, above + 1)]
        return min(near, key=lambda cell: math.dist(point, self.centre(cell)))

    def cells_in(self, box: Box) -> Iterator[Cell]:
        """Every cell of the map that may touch the box, and a few more."""
        columns, rows = self.span(box)
        return ((column, row) for row in rows for column in columns)

    def span(self, box: Box) -> tuple[range, range]:
        across, down = self.pitch
        return (
            range(max(0, math.floor(box[0] / across) - 1), max(0, min(self.columns, math.floor(box[2] / across) + 1))),
            range(max(0, math.floor(box[1] / down) - 1), max(0, min(self.rows, math.floor(box[3] / down) + 1))),
        )

    def beside(self, cell: Cell) -> list[Cell]:
        """The cell across each side, on the map or not."""
        column, row = cell
        return [(column + dx, row + dy) for dx, dy in self.side_offsets[column % 2][row % 2]]

    @cached_property
    def side_offsets(self) -> list[list[list[Cell]]]:
        """From a cell to those beside it, by whether its column is odd and then its row."""
        sides = _HEX_SIDES if self.hexes else _SQUARE_SIDES
        return [[[(x - c, y - r) for x, y in self._offset((c, r), sides)] for r in (0, 1)] for c in (0, 1)]

    def diagonal_to(self, cell: Cell) -> list[Cell]:
        """The cell across each corner of a square."""
        x, y = cell
        return [] if self.hexes else [(x - 1, y - 1), (x + 1, y - 1), (x + 1, y + 1), (x - 1, y + 1)]

    def around(self, cell: Cell) -> list[Cell]:
        return self.beside(cell) + self.diagonal_to(cell)

    def direction(self, start: Cell, end: Cell) -> Direction:
        """The nearest point of the compass. A hex's six neighbours each get a different one."""
        (ax, ay), (bx, by) = self.centre(start), self.centre(end)
        return COMPASS[round(math.atan2(bx - ax, ay - by) / math.tau * len(COMPASS)) % len(COMPASS)]

    def within(self, cell: Cell, steps: int) -> list[Cell]:
        near = self._offset(cell, _offsets_within(self.hexes, steps))
        is_all_held = steps <= cell[0] < self.columns - steps and steps <= cell[1] < self.rows - steps
        return near if is_all_held else list(filter(self.holds, near))

    def steps_between(self, a: Cell, b: Cell) -> int:
        """Steps on an empty map, a diagonal counting as one."""
        if not self.hexes:
            return max(abs(a[0] - b[0]), abs(a[1] - b[1]))
        along, line = (1, 0) if self.kind == "hex-flat" else (0, 1)
        r = a[line] - b[line]
        q = a[along] - a[line] // 2 - b[along] + b[line] // 2
        return (abs(q) + abs(r) + abs(q + r)) // 2

    def ways_up(self, width: int) -> tuple[bool, ...]:
        """The values of `turned` that a body of this width can have. Only a triangle of hexes has two."""
        return (False, True) if self.hexes and width % 2 == 0 else (False,)

    def body(self, anchor: Cell, width: int, turned: bool = False) -> list[Cell]:
        """The cells of a body so many cells wide, its anchor first."""
        return self._offset(anchor, _body_offsets(self.kind, width, turned))

    def anchors_over(self, cell: Cell, width: int, turned: bool = False) -> list[Cell]:
        """The anchor of every body of this width that takes in the cell."""
        return self._offset(cell, tuple((-q, -r) for q, r in _body_offsets(self.kind, width, turned)))

    def anchors_turned_over(self, anchor: Cell, turned: bool) -> list[Cell]:
        """The anchors of the three triangles that share two cells with this one, and so lie the other way up."""
        over = [near for cell in self.body(anchor, 2, turned) for near in self.anchors_over(cell, 2, not turned)]
        return [near for near in dict.fromkeys(over) if over.count(near) == 2]

    def _offset(self, cell: Cell, offsets: tuple[Cell, ...]) -> list[Cell]:
        if not self.hexes:
            return [(cell[0] + dx, cell[1] + dy) for dx, dy in offsets]
        q, r = self._axial(cell)
        if self.kind == "hex-flat":
            return [(r + dr, q + dq + (r + dr) // 2) for dq, dr in offsets]
        return [(q + dq + (r + dr) // 2, r + dr) for dq, dr in offsets]

    def _axial(self, cell: Cell) -> Cell:
        along, line = self._swap_cell(cell)
        return along - line // 2, line

    def _swap(self, pair: Point) -> Point:
        return (pair[1], pair[0]) if self.kind == "hex-flat" else pair

    def _swap_cell(self, cell: Cell) -> Cell:
        return (cell[1], cell[0]) if self.kind == "hex-flat" else cell
