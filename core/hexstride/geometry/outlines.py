"""The outline of an area as lines, without the stretches that run along other lines."""

from collections.abc import Iterable, Sequence
from typing import cast

import numpy as np
import shapely

from hexstride.geometry.shapes import Area, Line, line_strings, parts, to_line
from hexstride.geometry.vectors import runs

_PIECE = 0.25  # An outline is kept or left out in pieces no longer than this.


def rings_of(area: Area) -> list[Line]:
    """Give each ring as a line that ends where it began."""
    return [(*ring, ring[0]) for shape in area for ring in shape]


def _ring(ring: Line) -> shapely.LinearRing:
    """Going through an array is many times quicker than giving shapely the points."""
    return cast(shapely.LinearRing, shapely.linearrings(np.array(ring)))


def outline_clear_of(area: Area, lines: Iterable[Line], gap: float, *, inset: float = 0) -> list[Line]:
    """Trace the area, `inset` inside its edge, and leave out whatever comes within `gap` of the lines."""
    shapes: Sequence[shapely.Polygon] = [
        shapely.Polygon(_ring(outside), [_ring(hole) for hole in holes]) for outside, *holes in area
    ]
    if inset:
        shapes = parts(shapely.MultiPolygon(shapes).buffer(-inset, join_style="mitre"))
    rings = shapely.segmentize(shapely.get_rings(np.array(shapes, object)), _PIECE)
    points, ring = shapely.get_coordinates(rings, return_index=True)
    is_clear = ring[:-1] == ring[1:]
    if others := [line for line in lines if len(line) > 1]:
        near = shapely.multilinestrings(line_strings(others))
        shapely.prepare(near)
        is_clear &= ~shapely.dwithin(near, shapely.points((points[:-1] + points[1:]) / 2), gap)
    starts, ends = np.flatnonzero(np.diff(is_clear, prepend=False, append=False)).reshape(-1, 2).T
    if not len(starts):
        return []
    run, place = runs(ends + 1 - starts)
    traced = shapely.linestrings(points[starts[run] + place], indices=run)
    lean = np.asarray(shapely.simplify(traced, 1e-3, preserve_topology=False))
    return [line for line in map(to_line, lean) if len(line) > 1]


def size_of(ring: Line) -> float:
    """Measure the ground inside a ring, in square cells."""
    return shapely.Polygon(_ring(ring)).area
