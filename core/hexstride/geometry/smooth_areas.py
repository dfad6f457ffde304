"""Smooth areas, made of fans of rays that end at the first wall."""

import math
from collections.abc import Iterable, Sequence

import numpy as np
import shapely
from shapely.geometry.base import BaseGeometry

from hexstride.geometry.free_space import Circle, ConnectedSpace, FreeSpace, discs, edges_of
from hexstride.geometry.grid import Point, grown
from hexstride.geometry.nav_grid import NavGrid
from hexstride.geometry.rays import Fan, Rays, cast, cast_both_sides
from hexstride.geometry.shapes import Area, Line, parts, to_area, to_geometry
from hexstride.geometry.vectors import Flags, Numbers, Points, cross_product
from hexstride.pausing import Stages, finished

_TOLERANCE = 0.01  # Outlines are right to within this many cells.
_SLIT = 0.03  # A sliver up to twice this wide is dropped.
_NOTCH = 0.12  # A gap between fans up to twice this wide is closed. It is less than any wall's clearance.
_ROUNDS = 6, 1  # Of the fans that may add nothing, every sixth is tried first, and then the rest.


class SmoothArea:
    """An area held as shapely geometry, so that it can be joined and cut many times before it becomes an `Area`."""

    def __init__(self, geometry: BaseGeometry | None = None) -> None:
        self.geometry = shapely.MultiPolygon(parts(geometry) if geometry else [])

    @classmethod
    def of(cls, area: Area) -> "SmoothArea":
        return cls(to_geometry(area))

    @classmethod
    def discs(cls, circles: Sequence[Circle]) -> "SmoothArea":
        return cls(discs(circles, 8))

    @classmethod
    def merged(cls, areas: Iterable["SmoothArea"]) -> "SmoothArea":
        return cls(shapely.union_all([smooth_area.geometry for smooth_area in areas]))

    @property
    def area(self) -> Area:
        return to_area(self.geometry)

    def __bool__(self) -> bool:
        return not self.geometry.is_empty

    def __or__(self, other: "SmoothArea") -> "SmoothArea":
        if not (self and other):
            return self or other
        # Where they only abut, they may be a sliver apart.
        both = self.geometry.union(other.geometry).buffer(2 * _SLIT, join_style="mitre")
        return SmoothArea(both.buffer(-2 * _SLIT, join_style="mitre"))

    def __sub__(self, other: "SmoothArea") -> "SmoothArea":
        """The difference, without the slivers that are left where two edges nearly agree."""
        if not other:
            return self
        rest = self.geometry.difference(other.geometry)
        return SmoothArea(rest.buffer(-_SLIT, join_style="mitre").buffer(_SLIT, join_style="mitre", mitre_limit=2))

    def beyond(self, other: "SmoothArea") -> "SmoothArea":
        """The difference with its slivers, or nothing if it is little but slivers."""
        rest = self.geometry.difference(other.geometry)
        return SmoothArea(rest if rest.area > _TOLERANCE * rest.length else None)

    def with_gaps_closed(self) -> "SmoothArea":
        closed = self.geometry.simplify(_TOLERANCE / 2, preserve_topology=False).buffer(_NOTCH, 3).buffer(-_NOTCH, 3)
        return SmoothArea(closed.simplify(_TOLERANCE, preserve_topology=False))

    def less(self, other: "SmoothArea") -> "SmoothArea":
        return SmoothArea(self.geometry.difference(other.geometry)) if self and other else self

    def label_points(self, lines: Sequence[Line]) -> list[tuple[Point | None, float]]:
        """For each line: a point well inside that is on it or near it, and how much of the line is as far in."""
        strokes = shapely.linestrings(lines)
        for margin in (0.45, 0.2):
            if not (inner := self.geometry.simplify(0.1).buffer(-margin, quad_segs=1)).is_empty:
                found: list[tuple[Point | None, float]] = []
                for stroke, inside in zip(np.asarray(strokes), np.asarray(inner.intersection(strokes)), strict=True):
                    along = max(shapely.get_parts(inside), key=lambda piece: piece.length)
                    x, y = along.centroid.coords[0] if along.length else shapely.shortest_line(inner, stroke).coords[0]
                    found.append(((x, y), along.length))
                return found
        return [(None, 0.0)] * len(lines)


def rays_in(room: ConnectedSpace, fans: Sequence[Fan]) -> Rays:
    walls = edges_of(room.geometry.simplify(1.5 * _TOLERANCE, preserve_topology=False))
    # A ray into each corner of the room keeps that corner sharp.
    before, after = walls[:, 1] - walls[:, 0], np.roll(walls[:, 1] - walls[:, 0], -1, axis=0)
    turn = np.arctan2(cross_product(before, after), (before * after).sum(axis=1))
    last_of_ring = (walls[:, 1] != np.roll(walls[:, 0], -1, axis=0)).any(axis=1)
    return cast(fans, walls, (turn > 0.3) | last_of_ring)


def _covered(rays: Rays, ends: Points, wanted: Flags) -> BaseGeometry:
    """What the wanted fans cover. Each is a ring: out along the ends of its rays, and back by their sources."""
    chosen = wanted[rays.fan]
    if not chosen.any():
        return shapely.Polygon()
    ring, starts = (np.cumsum(wanted) - 1)[rays.fan[chosen]], rays.starts[chosen]
    back = np.flatnonzero(np.append(True, (np.diff(ring) != 0) | np.diff(starts, axis=0).any(axis=1)))[::-1]
    rings, points = np.concatenate([ring, ring[back]]), np.concatenate([ends[chosen], starts[back]])
    order = np.argsort(rings, kind="stable")
    outlines = shapely.linearrings(points[order], indices=rings[order])
    # Rays that end on one wall are many points in a line.
    lean = np.asarray(shapely.simplify(outlines, _TOLERANCE / 2, preserve_topology=False))
    lean = lean[shapely.get_type_id(lean) == shapely.GeometryType.LINEARRING]
    return shapely.union_all(shapely.buffer(shapely.polygons(lean), 0))


def swept(rays: Rays, parts_of: Numbers, sure: int) -> Stages[SmoothArea]:
    """What fans cover, with each ray cut to a part of its length. Those after the first `sure` may add nothing.

    Fans that lie side by side may share a number, which saves joining them.
    """
    ends = rays.starts + (rays.ends - rays.starts) * parts_of[:, None]
    live, count = np.hypot(*(ends - rays.starts).T) > _SLIT, rays.fan.max() + 1
    covered = _covered(rays, ends, np.bincount(rays.fan[live & (rays.fan < sure)], minlength=count) > 0)
    live &= rays.fan >= sure
    for every in _ROUNDS:
        if live.any():
            yield
            near = covered.buffer(2 * _SLIT, quad_segs=1)
            shapely.prepare(near)
            live[live] = ~shapely.contains_xy(near, *ends[live].T)
            yield
            wanted = np.zeros(count, bool)
            wanted[np.flatnonzero(np.bincount(rays.fan[live]))[::every]] = True
            covered = covered.union(_covered(rays, ends, wanted))
            live &= ~wanted[rays.fan]
    return SmoothArea(covered).with_gaps_closed()


def in_sight_of(nav_grid: NavGrid, smooth_area: SmoothArea, radius: float) -> SmoothArea:
    """The area, and whatever has a clear line to it that is no longer than the radius."""
    if not smooth_area:
        return smooth_area
    walls = nav_grid.obstacles.stopping_sight(grown(smooth_area.geometry.bounds, radius), nav_grid.shut)
    outline = smooth_area.geometry.simplify(0.1).boundary.segmentize(max(0.5, radius / 2))
    fans = [Fan((x, y), 0, math.pi, radius, 0.2) for x, y in shapely.get_coordinates(outline).tolist()]
    rays = cast_both_sides(fans, walls)
    seen = finished(swept(rays, np.ones(len(rays.fan)), len(fans))) | smooth_area
    return SmoothArea(seen.geometry.intersection(shapely.box(*nav_grid.grid.box)))


def cut_off(space: FreeSpace, point: Point) -> SmoothArea:
    """The parts of a space that are not joined to a point, and are more than a chink."""
    apart = shapely.get_parts(space.geometry.difference(ConnectedSpace(space, point, ()).geometry))
    return SmoothArea(shapely.MultiPolygon([part for part in apart if part.area > 0.1]))
