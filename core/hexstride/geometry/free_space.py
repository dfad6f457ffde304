"""Free space where there is no grid: where a disc's centre may be, and the corners that a taut line bends round."""

import math
from collections.abc import Iterable, Sequence
from functools import cached_property
from itertools import compress
from typing import NamedTuple

import numpy as np
import shapely
from shapely.geometry.base import BaseGeometry

from hexstride.geometry.grid import Box, Point, grown, nudged
from hexstride.geometry.nav_grid import NavGrid
from hexstride.geometry.obstacles import Segments
from hexstride.geometry.shapes import Area, parts, to_geometry
from hexstride.geometry.vectors import Flags, Indices, Numbers, Points, headed, runs

Circle = tuple[Point, float]

HAIR = 1e-6
DECIMALS = 4  # The points that the app chooses are rounded to this many decimals.

_ROUNDING = 2 * 10.0**-DECIMALS
_BEND = math.tau / 16  # A curve is taken in bends of this angle, which adds 1.3% to its length.
_FINER = 4
_NEARLY = 0.15  # An outline that is drawn in a space strays from it by less than this many cells.


class Corners(NamedTuple):
    """Points to bend at. A taut line only grazes one: its part along `outward` is at most `slant`, plus `give`."""

    points: Points
    outward: Points
    slant: Numbers
    give: Numbers
    side: Numbers  # The distance, either way, to where the line touches the curve.

    @classmethod
    def anywhere(cls, points: Points) -> "Corners":
        """Corners at which a line may bend any way."""
        nothing = np.zeros(len(points))
        return cls(points.round(DECIMALS), np.zeros_like(points), nothing + 1, nothing, nothing)

    @classmethod
    def joined(cls, several: Iterable["Corners"]) -> "Corners":
        return cls(*map(np.concatenate, zip(*several, strict=True)))

    def only(self, which: Flags | Indices) -> "Corners":
        return Corners(*(column[which] for column in self))

    def sides(self) -> tuple[Points, Points]:
        """The starts and the ends of the two sides of each."""
        inwards = -self.outward * (self.slant * self.side)[:, None]
        along = self.outward[:, ::-1] * (1, -1) * (np.sqrt((1 - self.slant**2).clip(0)) * self.side)[:, None]
        return np.tile(self.points, (2, 1)), np.concatenate([self.points + inwards + way for way in (along, -along)])

    def grazed_from(self, others: Points) -> Flags:
        """Whether a line from each other point (a row) would only graze each corner (a column)."""
        across, down = (others[:, axis, None] - self.points[:, axis] for axis in (0, 1))
        head_on = np.abs(across * self.outward[:, 0] + down * self.outward[:, 1]) - self.give
        return np.asarray(head_on <= self.slant * np.sqrt(across * across + down * down))


def _arcs(centres: Points, radii: Numbers, starts: Numbers, sweeps: Numbers, bend: float = _BEND) -> Corners:
    counts = np.ceil(sweeps / bend - HAIR).astype(np.intp)
    arc, place = runs(counts)
    turn = sweeps[arc] / counts[arc]
    angle = starts[arc] + turn * (place + 0.5)
    outward = headed(angle)
    out = (radii[arc] + _ROUNDING) / np.cos(turn / 2)
    points = (centres[arc] + outward * out[:, None]).round(DECIMALS)
    slant = np.sin(turn / 2)
    return Corners(points, outward, slant + HAIR, 1.3 * (out - radii[arc]) + 2 * _ROUNDING, out * slant)


def round_circles(circles: Sequence[Circle], room: "ConnectedSpace") -> Corners:
    """Corners round circles. The bends are finer in a gap so narrow that the usual ones would close it."""
    centres, radii = np.array([c for c, _ in circles]).reshape(-1, 2), np.array([r for _, r in circles])
    whole = centres, radii, np.zeros(len(radii)), np.full(len(radii), math.tau)
    fine = _arcs(*whole, _BEND / _FINER)
    bulge = fine.outward * np.repeat(radii, round(math.tau / _BEND) * _FINER)[:, None] * (1 / math.cos(_BEND / 2) - 1)
    free, roomy = (
        room.holds(p).reshape(-1, round(math.tau / _BEND) * _FINER) for p in (fine.points, fine.points + bulge)
    )
    pinched = free & np.roll(free, 1, axis=1) & np.roll(free, -1, axis=1) & ~roomy
    near = np.any([np.roll(pinched, by, axis=1) for by in range(-_FINER, _FINER + 1)], axis=0)
    return Corners.joined([_arcs(*whole), fine.only(near.ravel())])


def round_ends(segments: Segments, radius: float) -> Corners:
    """Corners round every end or joint that juts out, which is where more than a half turn is open."""
    rays = np.concatenate([segments, segments[:, ::-1]]).round(7)
    rays = rays[(rays[:, 0] != rays[:, 1]).any(axis=1)]
    along = rays[:, 1] - rays[:, 0]
    angle = np.arctan2(along[:, 1], along[:, 0])
    order = np.lexsort((angle, rays[:, 0, 1], rays[:, 0, 0]))
    joints, angle = rays[order, 0], angle[order]
    first = np.ones(len(joints), bool)
    first[1:] = (joints[1:] != joints[:-1]).any(axis=1)
    following = np.roll(angle, -1)
    following[np.roll(first, -1)] = angle[first] + math.tau
    sweep = following - angle - math.pi
    juts = sweep > 1e-5
    bend = _BEND if radius > 0.05 else math.pi / 2
    return _arcs(joints[juts], np.full(juts.sum(), radius), angle[juts] + math.pi / 2, sweep[juts], bend)


def edges_of(geometry: BaseGeometry) -> Segments:
    """The edges of an area, each with the inside on the side that a cross product counts as positive."""
    rings = shapely.get_rings(shapely.orient_polygons(np.array(parts(geometry), object)))
    points, ring = shapely.get_coordinates(rings, return_index=True)
    return np.asarray(np.stack([points[:-1], points[1:]], axis=1)[ring[:-1] == ring[1:]])


def distances(starts: Points, ends: Points, points: Points) -> Numbers:
    """The distances from legs to points, with a row for each leg and a column for each point."""
    across, down = (ends[:, axis, None] - starts[:, axis, None] for axis in (0, 1))
    x, y = (points[:, axis] - starts[:, axis, None] for axis in (0, 1))
    along = ((x * across + y * down) / np.maximum(across * across + down * down, 1e-18)).clip(0, 1)
    x, y = x - along * across, y - along * down
    return np.asarray(np.sqrt(x * x + y * y))


def distance_to_leg(point: Point, start: Point, end: Point) -> float:
    """The same as `distances`, for one of each."""
    x, y, across, down = point[0] - start[0], point[1] - start[1], end[0] - start[0], end[1] - start[1]
    along = min(1.0, max(0.0, (x * across + y * down) / max(across * across + down * down, 1e-18)))
    return math.hypot(x - along * across, y - along * down)


def _is_open(nav_grid: NavGrid, point: Point) -> bool:
    return nav_grid.obstacles.is_floor(nav_grid.grid.cell_at(point)) and not nav_grid.obstacles.is_void(point)


class FreeSpace:
    """Where in a box a disc's centre may be. It leaves out the `closed` area, and all that is outside `within`."""

    def __init__(
        self, nav_grid: NavGrid, box: Box, clearance: float, closed: Area = (), within: Area | None = None
    ) -> None:
        self.nav_grid, self.box, self.clearance = nav_grid, box, clearance
        self._walls = nav_grid.hard_edges(grown(box, clearance))
        lines = shapely.get_parts(
            shapely.line_merge(shapely.multilinestrings(np.asarray(shapely.linestrings(self._walls.round(9)))))
        )
        margins = shapely.buffer(lines, clearance - HAIR, quad_segs=6 if clearance < 0.5 else 12)
        map = shapely.box(*nav_grid.grid.box).buffer(HAIR - clearance)
        free = map.intersection(shapely.box(*box)).difference(shapely.union_all(margins))
        self.geometry: BaseGeometry = shapely.MultiPolygon(
            [part for part in parts(free) if _is_open(nav_grid, _inner_point(part))]
        )
        self._limits = [np.empty((0, 2, 2))]
        if closed:
            shut = to_geometry(closed)
            self.geometry = self.geometry.difference(shut.buffer(-HAIR, join_style="mitre"))
            self._limits.append(edges_of(shut))
        if within is not None:
            known = to_geometry(within)
            self.geometry = self.geometry.intersection(known.buffer(0.003, join_style="mitre"))
            self._limits.append(edges_of(known))
        self.geometry = shapely.MultiPolygon(parts(self.geometry))
        self._outline = self.geometry.boundary
        shapely.prepare([self.geometry, self._outline])

    def holds(self, points: Points) -> Flags:
        return np.asarray(shapely.contains_xy(self.geometry, points[:, 0], points[:, 1]))

    def has_room_at(self, point: Point) -> bool:
        """Whether a disc can stop there. It cannot in a slit that is exactly as wide as the clearance asks."""
        if not shapely.contains_xy(self.geometry, *point):
            return False
        return not shapely.dwithin(self._outline, shapely.Point(point), 3 * HAIR) or bool(self.nav_grid.place_at(point))

    def lets_by(self, starts: Points, ends: Points) -> Flags:
        """Whether each leg stays inside. The legs must start inside."""
        return np.asarray(~shapely.intersects(self._outline, shapely.linestrings(np.stack([starts, ends], axis=1))))

    def has_leg(self, start: Point, end: Point) -> bool:
        """Whether one leg starts inside, and stays there."""
        return bool(shapely.contains_xy(self.geometry, *start)) and not self._outline.intersects(
            shapely.linestrings((start, end))
        )

    @cached_property
    def corners(self) -> Corners:
        limits = (round_ends(edges, 0.0) for edges in self._limits)
        corners = Corners.joined([round_ends(self._walls, self.clearance), *limits])
        return corners.only(self.holds(corners.points))

    def nearest(self, point: Point, most: float, *, through_walls: bool = False) -> Point | None:
        """The point itself if it is free, else the nearest on its side of any wall."""
        if self.has_room_at(point):
            return point
        start = nudged(point)
        if not through_walls and not _is_open(self.nav_grid, start):
            return None
        near = self.geometry.intersection(shapely.box(*grown((*point, *point), most + 0.01))).buffer(-_ROUNDING)
        edges = shapely.linestrings(edges_of(near))
        lines = shapely.shortest_line(shapely.Point(start), np.asarray(edges))
        for line in lines[np.argsort(shapely.length(lines), kind="stable")[:24]]:
            x, y = line.coords[1]
            if line.length <= most and (through_walls or self.nav_grid.is_clear([start, (x, y)])):
                return round(x, DECIMALS), round(y, DECIMALS)
        return None


def _inner_point(polygon: shapely.Polygon) -> Point:
    point = polygon.point_on_surface()
    return point.x, point.y


def foothold(nav_grid: NavGrid, point: Point, clearance: float) -> Point | None:
    """The point, or else the nearest on its side that is clear of walls."""
    box = grown((*point, *point), clearance)
    left, top, right, bottom = grown(nav_grid.grid.box, -clearance)
    if left <= point[0] <= right and top <= point[1] <= bottom and not len(nav_grid.hard_edges(box)):
        return point if _is_open(nav_grid, point) else None
    most = max(0.5, 1.5 * clearance)
    return FreeSpace(nav_grid, grown(box, most), clearance).nearest(point, most)


def discs(circles: Sequence[Circle], quad_segs: int = 12) -> BaseGeometry:
    centres, radii = np.array([c for c, _ in circles]).reshape(-1, 1, 2), np.array([r for _, r in circles])
    rim = headed(np.linspace(0, -math.tau, 4 * quad_segs, endpoint=False))
    return shapely.union_all(shapely.polygons((centres + rim * radii[:, None, None])[radii > 0]))


class ConnectedSpace:
    """All of a space that is joined to one point of it, when some circles are in the way."""

    def __init__(self, space: FreeSpace, point: Point, circles: Sequence[Circle]) -> None:
        self._box = shapely.box(*grown(space.box, -0.01))
        self._parts = parts(space.geometry.difference(discs([(c, r - 1e-3) for c, r in circles])))
        shapely.prepare(self._parts)
        self.geometry = self._part_at(point) or shapely.Polygon()

    def holds(self, points: Points) -> Flags:
        return np.asarray(shapely.contains_xy(self.geometry, points[:, 0], points[:, 1]))

    def touching(self, circles: Sequence[Circle]) -> list[Circle]:
        """Keep the circles that overlap it, or nearly do."""
        centres = shapely.points(np.array([centre for centre, _ in circles]).reshape(-1, 2))
        radii = np.array([radius for _, radius in circles])
        return list(compress(circles, shapely.distance(self.geometry, np.asarray(centres)) < radii + _NEARLY))

    def lies_within(self, centre: Point, radius: float) -> bool:
        outline = shapely.get_coordinates(self.geometry.exterior) - centre
        return self._is_whole(self.geometry) and bool((np.hypot(*outline.T) <= radius).all())

    def is_cut_off_from(self, point: Point) -> bool:
        """Whether the point is certainly out of reach, even by a way round that leaves the space's box."""
        there = self._part_at(point)
        apart = there is not self.geometry
        return apart and (self._is_whole(self.geometry) or (there is not None and self._is_whole(there)))

    def _is_whole(self, part: shapely.Polygon) -> bool:
        return part.is_empty or bool(self._box.contains(part.envelope))

    def _part_at(self, point: Point) -> shapely.Polygon | None:
        found = np.flatnonzero(shapely.contains_xy(np.array(self._parts, object), *point))
        return self._parts[found[0]] if len(found) else None
