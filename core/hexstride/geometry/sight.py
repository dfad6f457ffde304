"""What can be seen from a point, and what of a map lies within what has been seen."""

import math
from collections.abc import Iterable, Sequence
from functools import lru_cache

import numpy as np
import shapely
from shapely.geometry.base import BaseGeometry

from hexstride.geometry.floor import Floor
from hexstride.geometry.grid import Cell, Grid, Point, grown
from hexstride.geometry.shapes import Area, Line, cell_polygons, parts, to_area, to_geometry

FURTHEST = 200  # cells, for eyes that have no limit

_SNAP = 1e-3  # seen areas are kept to this precision
_SLACK = 3 * _SNAP  # so that a wall on their very edge still counts as in them
_STUB = 0.03  # a shorter piece of wall is only the end of one that lies behind
_ARC_STEPS = 16


def tidied(geometry: BaseGeometry) -> Area:
    """One form for one area, whatever unseen corners went into working it out."""
    snapped = shapely.set_precision(shapely.MultiPolygon(parts(geometry)).simplify(1e-6), _SNAP)
    kept = [part for part in parts(snapped) if part.area > 1e-4]
    return to_area(shapely.MultiPolygon(kept).normalize())


@lru_cache(maxsize=512)
def _view(floor: Floor, eye: Point, furthest: float) -> BaseGeometry:
    """Most views end at a wall close by, so it looks further only while the view is still open."""
    horizon = shapely.Point(eye).buffer(furthest / math.cos(math.pi / 4 / _ARC_STEPS) + _SLACK, quad_segs=_ARC_STEPS)
    limit = horizon.intersection(shapely.box(*floor.grid.box))
    radius = 12.0
    while True:
        box = grown((*eye, *eye), radius)
        lit = limit.intersection(shapely.box(*box)).difference(_shadows(floor, eye, radius))
        lit = shapely.MultiPolygon([part for part in parts(lit) if part.dwithin(shapely.Point(eye), _SLACK)])
        if radius > furthest or lit.within(shapely.box(*grown(box, -_SLACK))) or lit.is_empty:
            return lit
        radius *= 2


def _shadows(floor: Floor, eye: Point, radius: float) -> BaseGeometry:
    ends = floor.obstacles.stopping_sight(grown((*eye, *eye), radius), floor.shut) - eye
    ends = ends[np.abs(ends[:, 0, 0] * ends[:, 1, 1] - ends[:, 0, 1] * ends[:, 1, 0]) > 1e-9]
    distance = np.linalg.norm(ends, axis=2, keepdims=True)
    rays = ends / distance
    between = rays.sum(axis=1)
    between /= np.maximum(np.linalg.norm(between, axis=1, keepdims=True), 1e-12)
    far = 2 * distance.max(axis=1) + 3 * radius
    corners = np.stack([ends[:, 0], ends[:, 1], rays[:, 1] * far, between * far, rays[:, 0] * far], axis=1)
    return shapely.union_all(shapely.polygons(corners + eye), grid_size=1e-7)


def seen_from(floor: Floor, eyes: Iterable[tuple[Point, float]]) -> Area:
    """Each eye with how many cells far it sees."""
    return tidied(shapely.union_all([_view(floor, eye, min(far, FURTHEST)) for eye, far in set(eyes)]))


def joined(area: Area, more: Area) -> Area:
    """The very same area, if there is nothing new in `more`."""
    if to_geometry(more).difference(revealed(area).geometry).area < 1e-4:
        return area
    return tidied(to_geometry(area + more))


def without(area: Area, removed: Area) -> Area:
    return tidied(to_geometry(area).difference(to_geometry(removed)))


def swath(line: Line, radius: float) -> Area:
    return to_area((shapely.LineString(line) if line[1:] else shapely.Point(line[0])).buffer(radius, quad_segs=6))


def lit_by(floor: Floor, source: Point, area: Area, furthest: float) -> Area:
    """The part of an area that no wall hides from the source."""
    return to_area(to_geometry(area).intersection(_view(floor, source, furthest)))


class Revealed:
    """An area that the players have seen, to be asked what lies in it."""

    def __init__(self, area: Area) -> None:
        self._exact = to_geometry(area)
        self.geometry = self._exact.buffer(_SLACK, join_style="bevel")
        shapely.prepare(self.geometry)

    def holds(self, point: Point) -> bool:
        return bool(shapely.intersects_xy(self.geometry, *point))

    def touches(self, line: Line) -> bool:
        return bool(self.geometry.intersection(shapely.LineString(line)).length > _STUB)

    def area_in(self, area: Area) -> Area:
        return to_area(
            shapely.MultiPolygon(
                [p for p in parts(to_geometry(area) & self.geometry) if p.length > 4 * _STUB]
            ).normalize()
        )

    def cells(self, grid: Grid, cells: Sequence[Cell], *, by_a_face: bool = False) -> list[Cell]:
        """Those of which a part has been seen; or, `by_a_face`, even just a side."""
        polygons = cell_polygons(grid, cells)
        near = np.flatnonzero(shapely.intersects(self.geometry, polygons))
        seen = shapely.contains(self.geometry, polygons[near])
        doubtful = near[~seen]
        overlap = shapely.area(shapely.intersection(polygons[doubtful], self.geometry))
        seen[~seen] = overlap > (_STUB * _SLACK * 2 if by_a_face else 0.02)
        return [cells[index] for index in near[seen]]

    def lines(self, lines: Sequence[Line]) -> list[Line]:
        geometries = np.array([shapely.LineString(line) for line in lines], object)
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


revealed = lru_cache(maxsize=16)(Revealed)


def as_drawn(lines: Sequence[Line]) -> list[Line]:
    """One form for lines that look the same, so that no join shows where a secret door is."""
    if not lines:
        return []
    strokes = shapely.line_merge(shapely.MultiLineString([np.round(line, 6).tolist() for line in lines]))
    pieces = shapely.get_parts(strokes.simplify(2e-6).normalize())
    return [tuple((x, y) for x, y in piece.coords) for piece in pieces]
