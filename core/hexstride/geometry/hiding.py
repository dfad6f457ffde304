"""A quick test of which points a wall plainly hides from an eye, so that a whole view need not be worked out."""

from collections.abc import Sequence

import numpy as np

from hexstride.caching import cached_on_first_argument
from hexstride.geometry.grid import Point, grown
from hexstride.geometry.nav_grid import NavGrid
from hexstride.geometry.obstacles import Segments
from hexstride.geometry.sweep import facing

_BLOCK = 8  # Walls are gathered for blocks of this many cells a side, and for the blocks all round.
_MARGIN = 0.02  # A point that is hidden lies at least this many cells inside a wall's shadow.


@cached_on_first_argument(16)
def _walls_near(nav_grid: NavGrid, column: int, row: int) -> Segments:
    block = column * _BLOCK, row * _BLOCK, (column + 1) * _BLOCK, (row + 1) * _BLOCK
    return nav_grid.obstacles.stopping_sight(grown(block, _BLOCK), nav_grid.shut)


def plainly_hidden(nav_grid: NavGrid, eye: Point, points: Sequence[Point]) -> list[bool]:
    """Say for each point whether it is well behind a wall near the eye. Those that are not may still be hidden."""
    walls = facing(_walls_near(nav_grid, int(eye[0] // _BLOCK), int(eye[1] // _BLOCK)) - eye)
    first, last = walls[:, 0], walls[:, 1]
    # A shadow has three sides: the wall, and the rays past its ends. Each runs with the shadow on one hand.
    starts, runs = np.stack([first, last, last]), np.stack([first, first - last, -last])
    inward = runs[..., ::-1] * (-1, 1) / np.hypot(runs[..., :1], runs[..., 1:])
    depths = inward @ (np.reshape(points, (-1, 2)) - eye).T - (inward * starts).sum(axis=2, keepdims=True)
    return list((depths.min(axis=0) > _MARGIN).any(axis=0).tolist())
