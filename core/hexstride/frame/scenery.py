"""The parts of a map that no move changes."""

from collections.abc import Callable
from typing import Literal

import numpy as np
from msgspec import Struct
from numpy.typing import NDArray

from hexstride.frame.heights import HeightsFrame
from hexstride.geometry.grid import Box, Cell, Grid, Point
from hexstride.geometry.shapes import Area, Line

TILE = 16  # Scenery comes in squares this many cells across, so a huge map costs only what is in view.

Pattern = Literal["difficult", "water", "pit", "narrow", "rugged", "very-rugged"]
Segment = tuple[Point, Point]


class Patch(Struct, frozen=True):
    """A piece of terrain. Its tint covers `area`, and its pattern goes in the cells that it counts for."""

    pattern: Pattern
    hidden: bool
    area: Area
    cells: tuple[Cell, ...]
    cuts_cells: bool = False  # It counts by its true shape, so its pattern stops at the edge of `area`.


class Tile(Struct, frozen=True):
    """All that shows in one square of the scenery, and a little way round it."""

    floor: tuple[Cell, ...]
    rock: Area
    faces: tuple[Segment, ...]  # These are the edges where rock meets floor.
    walls: tuple[Segment, ...]
    windows: tuple[Segment, ...]
    patches: tuple[Patch, ...]
    props: tuple[tuple[str, Point], ...]
    margin: tuple[Cell, ...] = ()  # Hexes laid over a map leave these notches in its edge, which look like floor.


class Barrier(Struct, frozen=True):
    """A low wall that can be crossed, with its price in words."""

    line: Line
    price: str


class Scenery(Struct, frozen=True, eq=False, dict=True):
    """A map as it is drawn. Its tiles are worked out only when they are asked for."""

    grid: Grid
    box: Box
    picture: bytes | None
    picture_box: Box
    rock: Area  # This is the rock that does not follow the grid.
    barriers: tuple[Barrier, ...]
    tile: Callable[[Cell], Tile]
    # This serves to show a huge map whole. By row and column, it gives 0 for floor, 1 for solid and 2 for terrain.
    overview: Callable[[], NDArray[np.uint8]]
    all_walls: Callable[[], NDArray[np.float64]]
    heights: HeightsFrame = HeightsFrame()
