"""Discs cut by walls, such as the area that a creature threatens, and how straight legs pass through them."""

import math
from collections.abc import Sequence
from functools import cached_property, lru_cache
from itertools import pairwise
from typing import NamedTuple

import numpy as np
import shapely
from shapely.geometry.base import BaseGeometry

from hexstride.caching import cached_on_first_argument
from hexstride.geometry.crossing import ASIDE, Span
from hexstride.geometry.free_space import Circle, Corners, distances
from hexstride.geometry.grid import Point, grown
from hexstride.geometry.nav_grid import NavGrid
from hexstride.geometry.obstacles import Segments
from hexstride.geometry.obstructions import NO_OBSTRUCTION, Obstruction
from hexstride.geometry.rays import Fan, cast_both_sides
from hexstride.geometry.shapes import Area, to_area
from hexstride.geometry.vectors import Flags, Indices, Numbers, Points, cross_product

_ROUNDING = 1e-9


class VisibleDisc:
    """A disc, less what walls hide from its centre."""

    def __init__(
        self, centre: Point, radius: float, nav_grid: NavGrid | None, more: Obstruction = NO_OBSTRUCTION
    ) -> None:
        self.centre, self.radius = centre, radius
        self.view: BaseGeometry | None = None
        self.shadows: Segments = np.empty((0, 2, 2))  # The edges of the shadows, relative to the centre.
        box = grown((*centre, *centre), radius)
        walls = nav_grid.obstacles.stopping_sight(box, nav_grid.shut) if nav_grid else self.shadows
        walls = np.concatenate([walls, more.segments]) if more.is_near(box) else walls
        if len(walls):
            tips = cast_both_sides([Fan(centre, 0.1, math.pi, radius + 0.05)], walls, shadows=True).ends[:-1]
            self.view = shapely.Polygon(tips).simplify(1e-3, preserve_topology=False).buffer(0)
            shapely.prepare(self.view)
            edges = np.stack([tips, np.roll(tips, -1, axis=0)], axis=1) - centre
            long = np.hypot(*(edges[:, 1] - edges[:, 0]).T)
            self.shadows = edges[(long > 0.06) & (np.abs(cross_product(edges[:, 0], edges[:, 1])) < 4e-3 * long)]

    @cached_property
    def geometry(self) -> BaseGeometry:
        disc = shapely.Point(self.centre).buffer(self.radius, quad_segs=12)
        return disc if self.view is None else disc.intersection(self.view)

    @property
    def area(self) -> Area:
        return to_area(self.geometry)

    @cached_property
    def tips(self) -> Corners:
        """Corners just outside the points where the edges of its shadows end."""
        rays = self.shadows.sum(axis=1)
        rays /= np.maximum(np.hypot(*rays.T), 1e-9)[:, None]
        tips = [self.centre + rays * self.radius * 1.021 + rays[:, ::-1] * (side, -side) for side in (0.01, -0.01)]
        return Corners.anywhere(np.concatenate(tips))

    @property
    def skirt(self) -> Circle:
        return self.centre, self.radius + ASIDE

    def holds(self, points: Points) -> Flags:
        x, y = points[..., 0], points[..., 1]
        inside = np.hypot(x - self.centre[0], y - self.centre[1]) <= self.radius + _ROUNDING
        if self.view is not None:
            inside[inside] = shapely.intersects_xy(self.view, x[inside], y[inside])
        return np.asarray(inside)

    def spans(self, start: Point, end: Point) -> list[Span]:
        """The pieces of one leg that are inside. Its two ends are pieces too."""
        (cx, cy), (ax, ay) = self.centre, start
        x, y, across, down = ax - cx, ay - cy, end[0] - ax, end[1] - ay
        square = max(across * across + down * down, 1e-18)
        nearest = -(x * across + y * down) / square
        half = math.sqrt(max(0, nearest**2 - (x * x + y * y - self.radius**2) / square))
        cuts = [0.0, 0.0, 1.0, 1.0, nearest - half, nearest + half]
        for (sx, sy), (tx, ty) in self.shadows.tolist():
            dx, dy = tx - sx, ty - sy
            cuts.append(((sx - x) * dy - (sy - y) * dx) / (across * dy - down * dx or 1e-18))

        def is_inside(part: float) -> bool:
            point = ax + across * part, ay + down * part
            is_near = math.dist(point, self.centre) <= self.radius + _ROUNDING
            return is_near and (self.view is None or bool(shapely.intersects_xy(self.view, *point)))

        pieces = dict.fromkeys(pairwise(sorted([min(1.0, max(0.0, cut)) for cut in cuts])))
        return [(since, until) for since, until in pieces if is_inside((since + until) / 2)]


class Trigger(NamedTuple):
    """A disc, and which ways of moving in it count."""

    disc: VisibleDisc
    entering: bool
    leaving: bool
    staying: bool


class Triggers:
    """Finds where many legs set off many triggers. `tests/core/test_ray_prices.py` holds it to `VisibleDisc.spans`."""

    def __init__(self, triggers: Sequence[Trigger]) -> None:
        discs = [trigger.disc for trigger in triggers]
        self._centres = np.array([disc.centre for disc in discs], float).reshape(-1, 2)
        self._radii = np.array([disc.radius for disc in discs], float)
        self._ways = np.array([trigger[1:] for trigger in triggers], bool).reshape(-1, 3)
        self._views = np.array([disc.view for disc in discs], object)
        self._has_view = np.array([disc.view is not None for disc in discs], bool)
        # An edge of no length cuts a leg at its start, where it is cut anyway.
        self._shadows = np.zeros((len(discs), max((len(disc.shadows) for disc in discs), default=0), 2, 2))
        for shadows, disc in zip(self._shadows, discs, strict=True):
            shadows[: len(disc.shadows)] = disc.shadows

    def set_off(self, starts: Points, ends: Points) -> tuple[Indices, Indices, Numbers]:
        """For each leg and each trigger that it sets off, give their numbers and how far along it first does."""
        leg, disc = np.nonzero(distances(starts, ends, self._centres) <= self._radii + _ROUNDING)
        start, along = starts[leg], ends[leg] - starts[leg]
        x, y = ((start[:, axis] - self._centres[disc, axis])[:, None] for axis in (0, 1))
        across, down, radius = along[:, :1], along[:, 1:], self._radii[disc, None]
        square = np.maximum(across * across + down * down, 1e-18)
        nearest = -(x * across + y * down) / square
        half = np.sqrt(np.maximum(0, nearest**2 - (x * x + y * y - radius**2) / square))
        (sx, sy), (tx, ty) = self._shadows[disc].transpose(2, 3, 0, 1)
        slant = across * (ty - sy) - down * (tx - sx)
        shadows = ((sx - x) * (ty - sy) - (sy - y) * (tx - sx)) / np.where(slant == 0, 1e-18, slant)
        # Each leg is cut wherever it might go in or out. Its two ends are pieces too.
        both_ends = np.broadcast_to((0.0, 0.0, 1.0, 1.0), (len(leg), 4))
        cuts = np.sort(np.hstack([both_ends, nearest - half, nearest + half, shadows]).clip(0, 1))
        middles = (cuts[:, :-1] + cuts[:, 1:]) / 2
        inside = np.hypot(x + across * middles, y + down * middles) <= radius + _ROUNDING
        pair, piece = np.nonzero(inside & self._has_view[disc, None])
        points = start[pair] + along[pair] * middles[pair, piece, None]
        inside[pair, piece] = shapely.intersects_xy(self._views[disc[pair]], *points.T)
        before, after, (entering, leaving, staying) = inside[:, :-1], inside[:, 1:], self._ways[disc].T[..., None]
        counts = np.where(before, np.where(after, staying, leaving), after & entering)
        found = np.flatnonzero(counts.any(axis=1))
        return leg[found], disc[found], cuts[found, 1 + counts[found].argmax(axis=1)]


def visible_disc(
    centre: Point, radius: float, nav_grid: NavGrid | None, more: Obstruction = NO_OBSTRUCTION
) -> VisibleDisc:
    """With no nav grid, walls hide nothing. `more` hides as a wall does."""
    return _disc_among_walls(nav_grid, centre, radius, more) if nav_grid else _whole_disc(centre, radius)


@cached_on_first_argument(1_024)
def _disc_among_walls(nav_grid: NavGrid, centre: Point, radius: float, more: Obstruction) -> VisibleDisc:
    return VisibleDisc(centre, radius, nav_grid, more)


@lru_cache(maxsize=1_024)
def _whole_disc(centre: Point, radius: float) -> VisibleDisc:
    return VisibleDisc(centre, radius, None)
