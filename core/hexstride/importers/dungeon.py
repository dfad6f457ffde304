"""What the dungeon generators have in common: floor carved from rock, with a door in a cell of its own."""

import numpy as np
from numpy.typing import NDArray

from hexstride.geometry.grid import Cell, Point
from hexstride.model.maps import FLOOR, SOLID, Door
from hexstride.model.marks import Mark


def sketch_of(floor: NDArray[np.bool_]) -> tuple[str, ...]:
    return tuple("".join(row) for row in np.where(floor, FLOOR, SOLID).tolist())


def door_across(name: str, cell: Cell, *, east_west: bool) -> Door:
    """Across the middle of a cell whose passage runs east and west, or else north and south."""
    x, y = float(cell[0]), float(cell[1])
    return Door(name, ((x + 0.5, y), (x + 0.5, y + 1)) if east_west else ((x, y + 0.5), (x + 1, y + 0.5)))


def private_note(point: Point, text: str) -> Mark:
    return Mark("label", (point,), text, private=True)
