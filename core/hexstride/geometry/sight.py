"""What can be seen from a point, and what of a map lies within what has been seen."""

import math
from collections.abc import Callable, Iterable, Sequence
from functools import cached_property, lru_cache
from itertools import compress
from typing import cast
from weakref import WeakValueDictionary

import numpy as np
import shapely
from numpy.typing import NDArray
from shapely.geometry.base import BaseGeometry

from hexstride.caching import cached_on_first_argument
from hexstride.geometry.grid import Box, Cell, Grid, Point, grown
from hexstride.geometry.nav_grid import NavGrid
from hexstride.geometry.obstacles import Segments
from hexstride.geometry.shapes import Area, Line, line_strings, parts, sharing_with, to_area, to_geometry
from hexstride.geometry.sweep import Sweep, facing

FURTHEST = 200  # Eyes that have no limit see this many cells.

_SNAP = 1e-3  # Seen areas are kept to this precision.
_SLACK = 3 * _SNAP  # They are grown by this much, so that a wall on their very edge counts as seen.
_STUB = 0.03  # A shorter piece of wall is only the end of one that lies behind.
_ARC_STEPS = 16
_FIRST_LOOK = 16.0  # A view is first worked out to this many cells.
_SQUARE = np.array([[(-1, -1), (1, -1)], [(1, -1), (1, 1)], [(1, 1), (-1, 1)], [(-1, 1), (-1, -1)]], float)


def simplified(geometry: BaseGeometry) -> Area:
    """Put an area in a standard form, so that it shows no trace of unseen corners that went into working it out."""
    snapped = shapely.set_precision(shapely.MultiPolygon(parts(geometry)).simplify(1e-6), _SNAP)
    kept = [part for part in parts(snapped) if part.area > 1e-4]
    # Snapping can put a corner on a straight edge, where it would mark the end of a secret door.
    return to_area(shapely.MultiPolygon(kept).normalize().simplify(0).normalize())


@cached_on_first_argument(512)
def view_from(nav_grid: NavGrid, eye: Point, furthest: float) -> BaseGeometry:
    """Most views end at a wall close by, so it looks further only while the view is still open."""
    horizon = shapely.Point(eye).buffer(furthest / math.cos(math.pi / 4 / _ARC_STEPS) + _SLACK, quad_segs=_ARC_STEPS)
    limit = horizon.intersection(shapely.box(*nav_grid.grid.box))
    left, top, right, bottom = nav_grid.grid.box
    furthest = min(furthest * 1.01, max(eye[0] - left, eye[1] - top, right - eye[0], bottom - eye[1])) + 0.1
    radius, sweep = _FIRST_LOOK, _first_sweep(nav_grid, eye)
    while radius < furthest and (wedges := sweep.reaches(radius)).any():
        known = sweep.in_view[(np.abs(sweep.in_view) != radius).any(axis=(1, 2))]  # This leaves out the square.
        radius = min(2 * radius, furthest)
        sweep = Sweep(np.concatenate([known, sweep.overlapping(wedges, _walls_round(nav_grid, eye, radius))]))
    lit = cast(BaseGeometry, shapely.polygons(sweep.outline + eye))
    lit = lit if lit.is_valid else shapely.make_valid(lit, method="structure", keep_collapsed=False)
    return lit if limit.contains(lit) else shapely.MultiPolygon(parts(limit.intersection(lit)))


@cached_on_first_argument(128)
def _first_sweep(nav_grid: NavGrid, eye: Point) -> Sweep:
    """A token's sight, its darkvision and its torch all start from one point, and share this."""
    return Sweep(_walls_round(nav_grid, eye, _FIRST_LOOK))


def _walls_round(nav_grid: NavGrid, eye: Point, radius: float) -> Segments:
    """The walls near the eye, and a square about it, so that every line of sight ends somewhere."""
    walls = nav_grid.obstacles.stopping_sight(grown((*eye, *eye), radius), nav_grid.shut) - eye
    return facing(np.concatenate([walls, _SQUARE * radius]))


def seen_from(nav_grid: NavGrid, eyes: Iterable[tuple[Point, float]]) -> Area:
    """The area that any of the eyes sees. Each comes with its range in cells."""
    return _seen_from(nav_grid, frozenset(eyes))


@cached_on_first_argument(8)
def _seen_from(nav_grid: NavGrid, eyes: frozenset[tuple[Point, float]]) -> Area:
    """It is cached, because most orders move none of the party."""
    return simplified(shapely.union_all([view_from(nav_grid, eye, min(far, FURTHEST)) for eye, far in sorted(eyes)]))


def union_of(area: Area, more: Area) -> Area:
    return revealed(area).union(revealed(more))


def difference_of(area: Area, removed: Area) -> Area:
    return sharing_with(area, simplified(to_geometry(area).difference(to_geometry(removed))))


def boxes_round_difference(one: Area, other: Area) -> list[Box]:
    """Give a box round each piece of ground that only one of two areas holds."""
    pieces = parts(revealed(one).exact.symmetric_difference(revealed(other).exact))
    return [piece.bounds for piece in pieces if piece.area > 1e-7]


def widened(area: Area, by: float) -> Area:
    """Grow an area. It is right only to within a tenth of `by`, which is much quicker."""
    return to_area(revealed(area).exact.simplify(by / 10).buffer(by, quad_segs=3))


def brush_area(line: Line, radius: float) -> Area:
    return to_area((shapely.LineString(line) if line[1:] else shapely.Point(line[0])).buffer(radius, quad_segs=6))


def template_area(nav_grid: NavGrid, source: Point, area: Area, furthest: float) -> Area:
    """The part of an area that no wall hides from the source."""
    return to_area(to_geometry(area).intersection(view_from(nav_grid, source, furthest)))


def _geometry_of(area: Area) -> BaseGeometry:
    """A tidied area needs no mending, which is slow."""
    rings = [[cast(shapely.LinearRing, shapely.linearrings(np.array(ring))) for ring in shape] for shape in area]
    whole = shapely.MultiPolygon([shapely.Polygon(outline, holes) for outline, *holes in rings])
    return whole if whole.is_valid else to_geometry(area)


class Revealed:
    """An area that the players have seen, to be asked what lies in it."""

    def __init__(self, area: Area) -> None:
        self.area = area
        self.exact = _geometry_of(area)
        # Every order asks about every token and every door, and most of them are as they were.
        self.holds: Callable[[Point], bool] = lru_cache(4_096)(self._holds)
        self.touches: Callable[[Line], bool] = lru_cache(4_096)(self._touches)

    @cached_property
    def geometry(self) -> BaseGeometry:
        geometry = self.exact.buffer(_SLACK, join_style="bevel")
        shapely.prepare(geometry)
        return geometry

    def union(self, more: "Revealed") -> Area:
        """Join two areas. If there is nothing new in `more`, the result is this very area and not a copy."""
        if self.geometry.contains(more.exact) or more.exact.difference(self.geometry).area < 1e-4:
            return self.area
        return sharing_with(self.area, simplified(self.exact.union(more.exact)))

    def _holds(self, point: Point) -> bool:
        return bool(shapely.intersects_xy(self.geometry, *point))

    def holds_each(self, points: Sequence[Point]) -> list[bool]:
        return list(shapely.intersects_xy(self.geometry, np.reshape(points, (-1, 2))).tolist())

    def _touches(self, line: Line) -> bool:
        stroke = shapely.linestrings(line)
        return bool(self.geometry.intersects(stroke) and self.geometry.intersection(stroke).length > _STUB)

    def area_in(self, area: Area) -> Area:
        return to_area(
            shapely.MultiPolygon(
                [p for p in parts(to_geometry(area) & self.geometry) if p.length > 4 * _STUB]
            ).normalize()
        )

    def cells(self, grid: Grid, cells: Sequence[Cell], *, by_a_face: bool = False) -> list[Cell]:
        """The cells of which a part has been seen. With `by_a_face`, it is enough to have seen a side."""
        centres = np.array([grid.centre(cell) for cell in cells]).reshape(-1, 2)
        seen = shapely.intersects_xy(self.geometry, centres)
        doubtful = np.flatnonzero(~seen)
        squares = shapely.box(*(centres[doubtful] - 0.6).T, *(centres[doubtful] + 0.6).T)
        doubtful = doubtful[shapely.intersects(self.geometry, squares)]
        # Probing is many times quicker than measuring each overlap.
        on_the_sides = ((1, 2), (1, 12)) if by_a_face else ()
        for share, a_side in (*on_the_sides, (0.5, 4), (0.92, 8)):
            probes = centres[doubtful][:, None] + _probes(grid, share, a_side)
            found = shapely.intersects_xy(self.geometry, probes[..., 0], probes[..., 1]).any(axis=1)
            seen[doubtful[found]], doubtful = True, doubtful[~found]
        return list(compress(cells, seen))

    def lines(self, lines: Sequence[Line]) -> list[Line]:
        geometries = line_strings(lines)
        inside = shapely.intersection(geometries[shapely.intersects(self.geometry, geometries)], self.geometry)
        pieces = [piece for piece in shapely.get_parts(inside) if piece.length > _STUB]
        # A wall behind that meets a seen one at a slant shows a longer end, lying along it.
        along: list[list[int]] = (
            shapely.STRtree(shapely.buffer(pieces, 2 * _SLACK)).query(pieces, "within").T.tolist() if pieces else []
        )
        behind = {short for short, long in along if pieces[short].length < pieces[long].length - _SLACK}
        return [tuple(map(tuple, piece.coords)) for number, piece in enumerate(pieces) if number not in behind]

    @property
    def box(self) -> tuple[float, float, float, float]:
        return (0, 0, 0, 0) if self.geometry.is_empty else self.geometry.bounds


def _probes(grid: Grid, share: float, a_side: int) -> NDArray[np.float64]:
    """From a cell's centre to points round it, this share of the way to its sides. None is towards a corner."""
    corners = np.array(grid.corner_offsets)
    along = ((np.arange(a_side) + 0.5) / a_side)[:, None, None]
    return np.asarray(share * (corners * (1 - along) + np.roll(corners, -1, axis=0) * along)).reshape(-1, 2)


# The key is the id of the area, which is slow to hash. Each value holds its area, so the id is not used again.
_IN_USE: WeakValueDictionary[int, Revealed] = WeakValueDictionary()


def revealed(area: Area) -> Revealed:
    """Preparing an area is slow, so this gives the same result for as long as anything holds it."""
    found = _IN_USE.get(id(area))
    if found is None:
        found = _IN_USE[id(area)] = Revealed(area)
    return found


def as_drawn(lines: Sequence[Line]) -> list[Line]:
    """Put lines that look the same in one standard form, so that no join shows where a secret door is."""
    if not lines:
        return []
    strokes = shapely.line_merge(shapely.MultiLineString([np.round(line, 6).tolist() for line in lines]))
    pieces = shapely.get_parts(strokes.simplify(2e-6).normalize())
    return [tuple((x, y) for x, y in piece.coords) for piece in pieces]
