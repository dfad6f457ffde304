"""Areas and lines as plain tuples, and what the rest of the engine asks about them."""

from collections.abc import Iterable, Sequence
from itertools import pairwise
from typing import Any

import numpy as np
import shapely
from numpy.typing import NDArray
from shapely.geometry.base import BaseGeometry

from hexstride.geometry.grid import Box, Cell, Grid, Point, nudged

Line = tuple[Point, ...]
Shape = tuple[Line, ...]  # The first line is the outline, and any others are holes in it.
Area = tuple[Shape, ...]

# Neighbouring hexes work out a shared corner a hair apart; rounding makes it the same corner.
_DECIMALS = 9


def parts(geometry: BaseGeometry) -> list[shapely.Polygon]:
    if isinstance(geometry, shapely.Polygon):
        return [geometry] if geometry.area > 1e-9 else []
    pieces = shapely.get_parts(geometry)
    if not isinstance(geometry, shapely.MultiPolygon):
        pieces = shapely.get_parts(pieces)
    return [piece for piece in pieces if isinstance(piece, shapely.Polygon) and piece.area > 1e-9]


def to_geometry(area: Area) -> BaseGeometry:
    """Convert an area, mending any outline that crosses itself, as those that people draw may."""
    polygons = [shapely.make_valid(shapely.Polygon(shape[0], shape[1:])) for shape in area]
    return shapely.union_all([part for polygon in polygons for part in parts(polygon)])


def to_area(geometry: BaseGeometry) -> Area:
    return tuple(
        tuple(to_line(ring)[:-1] for ring in (polygon.exterior, *polygon.interiors)) for polygon in parts(geometry)
    )


def to_line(geometry: BaseGeometry) -> Line:
    return tuple(zip(*shapely.get_coordinates(geometry).T.tolist(), strict=True))


def sharing_with(earlier: Area, area: Area) -> Area:
    """Give the area, made of the earlier one's own rings and points where it can be, so that both are cheap to keep."""
    rings = {ring: ring for shape in earlier for ring in shape}
    points = {point: point for ring in rings for point in ring}
    return tuple(tuple(rings.get(ring) or tuple(map(points.get, ring, ring)) for ring in shape) for shape in area)


def rectangle(box: Box) -> Area:
    return to_area(shapely.box(*box))


def less(area: Area, removed: Area) -> Area:
    return to_area(to_geometry(area).difference(to_geometry(removed)))


def merged(area: Area) -> Area:
    return to_area(to_geometry(area))


def inset(area: Area, by: float, *, rounded: bool = False) -> Area:
    return to_area(to_geometry(area).buffer(-by, quad_segs=4, join_style="round" if rounded else "mitre"))


def rounded(area: Area, radius: float) -> Area:
    """The area with its corners worn off, unless that would wear it away."""
    geometry = to_geometry(area)
    smooth = geometry.buffer(radius, 5).buffer(-2 * radius, 5).buffer(radius, 5).simplify(0.002)
    return to_area(smooth) if smooth.area > 0.8 * geometry.area else area


def cell_polygons(grid: Grid, cells: Sequence[Cell]) -> NDArray[Any]:
    centres = np.array([grid.centre(cell) for cell in cells]).reshape(-1, 1, 2)
    return np.asarray(shapely.polygons((centres + np.array(grid.corner_offsets)).round(_DECIMALS)))


def cells_geometry(grid: Grid, cells: Iterable[Cell]) -> BaseGeometry:
    return shapely.coverage_union_all(cell_polygons(grid, list(set(cells))))


def cells_area(grid: Grid, cells: Iterable[Cell]) -> Area:
    return to_area(shapely.simplify(shapely.make_valid(cells_geometry(grid, cells)), 1e-7))


def cells_under(grid: Grid, area: Area) -> NDArray[np.intp]:
    """Row and column of each cell whose centre, or half of whose area, is covered."""
    geometry = to_geometry(area)
    if geometry.is_empty:
        return np.empty((0, 2), np.intp)
    shapely.prepare(geometry)
    columns, rows = grid.span(geometry.bounds)
    column, row = (axis.ravel() for axis in np.meshgrid(np.array(columns, np.intp), np.array(rows, np.intp)))
    x, y = _centres(grid, column, row)
    counts = shapely.intersects_xy(geometry, x, y)
    fringe = geometry.buffer(0.8, quad_segs=2)
    shapely.prepare(fringe)
    doubtful = np.flatnonzero(~counts & shapely.intersects_xy(fringe, x, y))
    polygons = cell_polygons(grid, list(zip(column[doubtful].tolist(), row[doubtful].tolist(), strict=True)))
    counts[doubtful] = shapely.area(shapely.intersection(polygons, geometry)) >= grid.cell_area / 2 - 1e-9
    return np.column_stack([row[counts], column[counts]])


def _centres(grid: Grid, column: NDArray[np.intp], row: NDArray[np.intp]) -> NDArray[np.float64]:
    # Every layout repeats after two rows and two columns.
    first = np.array([[grid.centre((c, r)) for r in (0, 1)] for c in (0, 1)])
    repeats = np.column_stack([column - column % 2, row - row % 2])
    return np.asarray(first[column % 2, row % 2] + repeats * np.array(grid.pitch)).T


def clipped(line: Line, box: Box) -> list[Line]:
    """The stretches of a line inside a box, those along its border included."""
    left, top, right, bottom = box
    if len(set(line)) < 2:
        return []
    if all(left <= x <= right and top <= y <= bottom for x, y in line):
        return [line]
    segments = shapely.linestrings([(a, b) for a, b in pairwise(line) if a != b])
    inside = np.asarray(shapely.intersection(segments, shapely.box(*box)))
    kept = shapely.MultiLineString([stretch for stretch in inside if stretch.length > 1e-9])
    return [to_line(stretch) for stretch in shapely.get_parts(shapely.line_merge(kept))]


def subdivided(line: Line, longest: float) -> Line:
    """The line with points added, so that no stretch of it is longer than this."""
    return to_line(shapely.segmentize(shapely.LineString(line), longest)) if len(set(line)) > 1 else line


def distance_to_line(points: Sequence[Point], line: Line) -> float:
    """The distance to the line from the convex hull of the points."""
    return float(shapely.MultiPoint(points).convex_hull.distance(shapely.LineString(line)))


def line_strings(lines: Sequence[Line]) -> NDArray[Any]:
    points = np.array([point for line in lines for point in line], float).reshape(-1, 2)
    owners = np.repeat(np.arange(len(lines)), [len(line) for line in lines]) if lines else None
    return np.asarray(shapely.linestrings(points, indices=owners) if lines else [], object)


class LineIndex:
    """Lines that can be asked which of them a step crosses."""

    def __init__(self, lines: Sequence[Line]) -> None:
        self._tree = shapely.STRtree(line_strings(lines))

    def near(self, box: Box) -> list[int]:
        """Give the numbers of the lines whose own boxes meet this one."""
        return sorted(self._tree.query(shapely.box(*box)).tolist())

    def crossed(self, start: Point, end: Point) -> list[int]:
        step = shapely.LineString([nudged(start), nudged(end)])
        return sorted(self._tree.query(step, predicate="intersects").tolist())


class Region:
    """An area that is asked, again and again, for its part in some box."""

    def __init__(self, area: Area) -> None:
        self._geometry = to_geometry(area)

    def within(self, box: Box) -> Area:
        return to_area(self._geometry.intersection(shapely.box(*box)))


def line_less(line: Line, stretch: Line) -> list[Line]:
    """What is left of a line when a stretch of it is cut out."""
    whole, cutter = shapely.LineString(line), shapely.LineString(stretch).buffer(1e-6, cap_style="flat")
    if whole.intersection(cutter).length < 1e-3:
        return [line]
    rest = shapely.MultiLineString(
        [piece for piece in shapely.get_parts(whole.difference(cutter)) if piece.length > 1e-3]
    )
    return [
        tuple((round(x, 6), round(y, 6)) for x, y in to_line(piece))
        for piece in shapely.get_parts(shapely.line_merge(rest))
    ]


def loose_ends(lines: Sequence[Line], others: Sequence[Line], least: float, most: float) -> list[Line]:
    """The gaps from the end of a line to the nearest thing that it only nearly touches."""
    geometries = [shapely.LineString(line) for line in (*lines, *others)]
    tree = shapely.STRtree(geometries)
    gaps = {}
    for number, line in enumerate(lines):
        for end, far_end in ((line[0], line[-1]), (line[-1], line[0])) if line[0] != line[-1] else ():
            point = shapely.Point(end)
            near = [geometries[n] for n in tree.query(point, "dwithin", most) if n != number]
            if geometries[number].length > 4 * most:  # A long line may nearly close on itself.
                near.append(shapely.Point(far_end))
            gap = min((shapely.shortest_line(point, other) for other in near), key=lambda g: g.length, default=None)
            if gap is not None and least < gap.length < most:
                gaps[frozenset(to_line(gap))] = to_line(gap)
    return list(gaps.values())
