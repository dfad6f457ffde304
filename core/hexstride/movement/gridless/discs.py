"""Tokens where there is no grid: discs, which are put down clear of walls and base to base with each other."""

import math
from collections.abc import Iterable, Sequence
from functools import lru_cache

import numpy as np

from hexstride.geometry.free_space import DECIMALS, HAIR, Circle, ConnectedSpace, FreeSpace
from hexstride.geometry.grid import Box, Grid, Point, cell_name, grown
from hexstride.geometry.places import Place
from hexstride.geometry.vectors import Points
from hexstride.model.maps import Board
from hexstride.model.tokens import Token, width_of
from hexstride.movement.grid.step_graph import Position
from hexstride.movement.gridless.terrain_region import clearance_of, closed_to, free_space_of, terrain_region_of
from hexstride.movement.map_index import nav_grid_of

STAYING = 0.15  # A drag that ends within this many cells of where it began is no move.

_NEARBY = 2, 6, 16, 48  # The search for room widens through these radii, in cells.
_MAGNET = 0.15  # A dragged disc within this many cells of another is drawn up against it.
_SNAP_RANGE = 3.0
_CIRCLES = 8  # Points are tried against this many circles in one go, and fewer are left for the next.
_APART = 2 * 10.0**-DECIMALS  # This gap keeps touching bases from overlapping once their points are rounded.


def radius_of(token: Token) -> float:
    return width_of(token.size) / 2


@lru_cache(maxsize=4_096)
def disc_body(grid: Grid, point: Point, width: int) -> Position:
    """Make a disc's body. It has one place of its own, whose id is the negated width, so that no cell has it."""
    cell = grid.cell_at(point)
    place = Place(-width, cell, cell_name(cell), point)
    return Position(place, (place,), False, False, True, None, point)


def kept_off(token: Token, taken: Iterable[Place]) -> list[Circle]:
    """The circles that its centre keeps out of, if it is not to overlap the discs in those places.

    They are sorted, because their order breaks ties and a set of places has none.
    """
    return sorted((place.point, radius_of(token) - place.id / 2) for place in taken)


def base_to_base(point: Point, circles: Sequence[Circle]) -> Points:
    """Points that are in none of the circles, the nearest first: the point itself, and some on their rims."""
    centres = np.array([centre for centre, _ in circles], float).reshape(-1, 2)
    radii = np.array([radius for _, radius in circles]) + _APART
    bearings = np.arctan2(*(point - centres).T[::-1])[:, None] + np.linspace(0, math.tau, 24, endpoint=False)
    rims = centres[:, None] + radii[:, None, None] * np.stack([np.cos(bearings), np.sin(bearings)], axis=2)
    # Where two rims cross, it touches both.
    between = centres - centres[:, None]
    apart = np.hypot(between[..., 0], between[..., 1])
    one, other = np.nonzero((apart < radii + radii[:, None]) & (apart > np.abs(radii - radii[:, None])))
    towards, far = between[one, other] / apart[one, other, None], apart[one, other]
    along = (radii[one] ** 2 - radii[other] ** 2 + far**2) / (2 * far)
    aside = np.sqrt(np.maximum(0, radii[one] ** 2 - along**2))
    nooks = centres[one] + towards * along[:, None] + towards[:, ::-1] * (1, -1) * aside[:, None]
    points = np.concatenate([[point], rims.reshape(-1, 2).round(DECIMALS), nooks.round(DECIMALS)])
    for first in range(0, len(circles), _CIRCLES):
        some = slice(first, first + _CIRCLES)
        x, y = (points[:, axis, None] - centres[some, axis] for axis in (0, 1))
        points = points[(x * x + y * y >= (radii[some] - _APART - HAIR) ** 2).all(axis=1)]
    return points[np.argsort(np.hypot(*(points - point).T).round(3), kind="stable")]


def free_space_for(board: Board, token: Token, box: Box) -> FreeSpace:
    """Where its centre may be, in the box at least."""
    region = terrain_region_of(board.map, box)
    closed = tuple(terrain for terrain in region.terrains if closed_to(token, terrain))
    return free_space_of(region, nav_grid_of(board), clearance_of(token.size), closed, ())


def snapped(space: FreeSpace, point: Point, circles: Sequence[Circle]) -> Point | None:
    """The nearest point to this that is free and out of the circles. Close to a rim, it is drawn onto it."""
    point = space.nearest(point, space.clearance + 0.45) or point
    near = [(centre, radius) for centre, radius in circles if math.dist(centre, point) < radius + _SNAP_RANGE]
    touching = [(math.dist(centre, point) - radius, centre) for centre, radius in near]
    gap, (x, y) = min(touching, default=(math.inf, point))
    if gap >= _MAGNET:
        return point
    if gap > 0:
        part = (gap + 0.001) / math.dist((x, y), point)
        point = point[0] + (x - point[0]) * part, point[1] + (y - point[1]) * part
    points = base_to_base(point, near)
    points = points[space.holds(points) & (np.hypot(*(points - point).T) < _SNAP_RANGE)]
    return next(((x, y) for x, y in points[:12].tolist() if space.nav_grid.is_clear([point, (x, y)])), None)


def room_near(board: Board, token: Token, point: Point, circles: Sequence[Circle]) -> Point | None:
    """The nearest point that is out of the circles and that the token could walk to from there."""
    for radius in _NEARBY:
        space = free_space_for(board, token, grown((*point, *point), radius + 2))
        start = space.nearest(point, radius) or space.nearest(point, 2, through_walls=True)
        if start is None:
            continue
        near = [(centre, own) for centre, own in circles if math.dist(centre, start) < radius + own]
        points = base_to_base(start, near)
        points = points[ConnectedSpace(space, start, ()).holds(points) & (np.hypot(*(points - start).T) <= radius)]
        if len(points):
            # Better in sight of the point than just behind a wall.
            in_line = space.lets_by(np.tile(start, (len(points), 1)), points)
            if in_line.any() or radius > _NEARBY[0]:
                x, y = points[in_line.argmax()].tolist()
                return x, y
    return None
