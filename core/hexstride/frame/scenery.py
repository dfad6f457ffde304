"""The parts of a map that no move changes."""

from collections.abc import Callable
from typing import Literal

import numpy as np
from msgspec import Struct
from numpy.typing import NDArray

from hexstride.geometry.grid import Box, Cell, Grid, Point
from hexstride.geometry.shapes import Area, Line

TILE = 16  # scenery comes in squares this many cell widths across, so a huge map costs only what is in view

Pattern = Literal["difficult", "water", "pit", "narrow", "rugged", "very-rugged"]
Segment = tuple[Point, Point]


class Patch(Struct, frozen=True):
    """Terrain. Its tint covers `area`; its pattern goes in the cells that it counts for."""

    pattern: Pattern
    hidden: bool
    area: Area
    cells: tuple[Cell, ...]


class Tile(Struct, frozen=True):
    """All that shows in a tile, and a little round it."""

    floor: tuple[Cell, ...]
    rock: Area
    faces: tuple[Segment, ...]  # where rock meets floor
    walls: tuple[Segment, ...]
    windows: tuple[Segment, ...]
    patches: tuple[Patch, ...]
    props: tuple[tuple[str, Point], ...]


class Barrier(Struct, frozen=True):
    line: Line
    price: str


class Scenery(Struct, frozen=True, eq=False):
    grid: Grid
    box: Box
    picture: bytes | None
    picture_box: Box
    rock: Area  # that which ignores the grid
    barriers: tuple[Barrier, ...]
    tile: Callable[[Cell], Tile]
    # For seeing a huge map whole: by row and column, 0 for floor, 1 for solid and 2 for terrain.
    overview: Callable[[], NDArray[np.uint8]]
    all_walls: Callable[[], NDArray[np.float64]]
