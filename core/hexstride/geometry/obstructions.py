"""Areas that come and go in play, such as fog or a wall of force, and what they do to straight lines."""

from collections.abc import Iterable
from functools import cached_property

import numpy as np
import shapely

from hexstride.caching import cached_on_first_argument
from hexstride.geometry.free_space import Corners, edges_of
from hexstride.geometry.grid import Box, Point, grown
from hexstride.geometry.obstacles import Segments
from hexstride.geometry.shapes import Area, parts, to_area, to_geometry
from hexstride.geometry.vectors import Flags, Numbers, Points, cross_product

_GRAZE = 0.01
_ASIDE = 5e-3  # A route that skirts an area keeps this far off.
_BEYOND = 1_000.0  # A shadow reaches this many cells, which is further than any eye or light.


class Obstruction:
    """An area that no line goes into or through. A line may graze it, but not slip between two parts that meet."""

    def __init__(self, areas: Iterable[Area]) -> None:
        self.geometry = to_geometry(tuple(shape for area in areas for shape in area))
        self._is_empty = self.geometry.is_empty
        shapely.prepare(self.geometry)

    def __bool__(self) -> bool:
        return not self._is_empty

    @cached_property
    def area(self) -> Area:
        return to_area(self.geometry)

    @cached_property
    def segments(self) -> Segments:
        return edges_of(self.geometry)

    def is_near(self, box: Box) -> bool:
        return bool(self) and self.geometry.intersects(shapely.box(*box))

    def overlaps(self, other: shapely.Geometry) -> bool:
        return bool(shapely.intersects(self._deep, other))

    def faces_on(self, view: shapely.Geometry) -> list[tuple[Point, Point]]:
        """Give a short line across each of its edges that has the view just outside it."""
        along = self.segments[:, 1] - self.segments[:, 0]
        outward = along[:, ::-1] * (1, -1) / np.linalg.norm(along, axis=1, keepdims=True) * 3 * _GRAZE
        lines: list[tuple[Point, Point]] = []
        for part in np.linspace(0.03, 0.97, 7):
            on = self.segments[:, 0] + along * part
            seen = shapely.intersects_xy(view, *(on + outward).T)
            lines += [((a, b), (c, d)) for a, b, c, d in np.hstack([on + outward, on - outward])[seen].tolist()]
        return lines

    @cached_property
    def _deep(self) -> shapely.Geometry:
        """A view is rounded, and may overlap what is behind a wall by a hair."""
        deep = self.geometry.buffer(-2 * _GRAZE, join_style="mitre")
        shapely.prepare(deep)
        return deep

    def stops(self, start: Point, end: Point) -> bool:
        return self.may_meet(start, end) and bool(self.stops_each(np.array([(start, end)], float))[0])

    def may_meet(self, corner: Point, opposite: Point) -> bool:
        """Quickly rule out most of the boxes that it does not meet."""
        (ax, ay), (bx, by) = corner, opposite
        return any(
            max(ax, bx) >= left and min(ax, bx) <= right and max(ay, by) >= top and min(ay, by) <= bottom
            for left, top, right, bottom in self._boxes
        )

    @cached_property
    def _boxes(self) -> list[Box]:
        return [grown(part.bounds, 2 * _GRAZE) for part in parts(self.geometry)]

    def stops_each(self, lines: Segments) -> Flags:
        along = lines[:, 1] - lines[:, 0]
        aside = (along[:, ::-1] * (1, -1) * _GRAZE / np.maximum(np.hypot(*along.T), 1e-9)[:, None])[:, None]
        left, right = (shapely.intersects(self.geometry, shapely.linestrings(lines + side * aside)) for side in (1, -1))
        return np.asarray((left & right) | shapely.contains_xy(self.geometry, *lines[:, 0].T))

    @cached_on_first_argument(256)
    def shadow(self, eye: Point) -> shapely.Geometry:
        """Give the area itself, and all that it hides from the eye."""
        x, y = eye
        if shapely.intersects_xy(self.geometry, x, y):
            return shapely.box(x - _BEYOND, y - _BEYOND, x + _BEYOND, y + _BEYOND)
        edges = self.segments - eye
        edges = edges[cross_product(edges[:, 0], edges[:, 1]) < -1e-9]
        rays = edges / np.linalg.norm(edges, axis=2, keepdims=True)
        # An edge that is close by fills nearly half the view, so its shadow needs a third far corner.
        between = rays.sum(axis=1) / np.linalg.norm(rays.sum(axis=1), axis=1, keepdims=True)
        far = np.stack([rays[:, 1], between, rays[:, 0]], axis=1) * _BEYOND
        wedges = np.asarray(shapely.polygons(np.concatenate([edges, far], axis=1) + eye))
        return shapely.union_all([self.geometry, *shapely.make_valid(wedges)], grid_size=1e-6)

    def first_inside(self, starts: Points, ends: Points) -> Numbers:
        """Say how far along each leg it is first inside; infinity if it never is."""
        found = np.full(len(starts), np.inf)
        near = np.flatnonzero(shapely.intersects(self._core, shapely.linestrings(np.stack([starts, ends], axis=1))))
        if len(near):
            start, along = starts[near, None], (ends - starts)[near, None]
            corner, side = self.segments[:, 0] - start, self.segments[:, 1] - self.segments[:, 0]
            slant = cross_product(along, side)
            slant = np.where(slant == 0, 1e-18, slant)
            on_leg, on_side = cross_product(corner, side) / slant, cross_product(corner, along) / slant
            meets = (on_leg >= -1e-9) & (on_side >= -1e-9) & (on_side <= 1 + 1e-9)
            first = np.where(meets, on_leg, 1.0).min(axis=1).clip(0, 1 - 1e-6)
            found[near] = np.where(shapely.contains_xy(self.geometry, *starts[near].T), 0.0, first)
        return found

    @cached_property
    def _core(self) -> shapely.Geometry:
        core = self.geometry.buffer(-1e-5, join_style="mitre")
        shapely.prepare(core)
        return core

    @cached_property
    def corners(self) -> Corners:
        """Corners just outside it, for a route to bend at."""
        skirt = self.geometry.buffer(_ASIDE + 0.02, join_style="mitre").simplify(0.02)
        points = [shapely.get_coordinates(ring)[:-1] for part in parts(skirt) for ring in shapely.get_rings(part)]
        return Corners.anywhere(np.concatenate([np.empty((0, 2)), *points]))


NO_OBSTRUCTION = Obstruction(())
