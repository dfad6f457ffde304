"""Places as they are drawn: merged into areas, and joined by lines that stay inside them."""

import heapq
import math
from collections.abc import Iterable, Sequence
from functools import lru_cache
from itertools import accumulate, pairwise

import shapely
from shapely.geometry.base import BaseGeometry
from shapely.ops import substring

from hexstride.caching import cached_on_first_argument
from hexstride.geometry.grid import Cell, Grid, Point, middle, nudged
from hexstride.geometry.nav_grid import NavGrid
from hexstride.geometry.places import CLEARANCE, Place, shared_gate
from hexstride.geometry.shapes import Area, Line, cell_polygons, cells_geometry, parts, to_area

_MARGIN = CLEARANCE - 0.03  # An area is drawn this far beyond free space, which is nearly to the wall.


def area_of(nav_grid: NavGrid, places: Iterable[Place]) -> Area:
    """Merge places into an area that runs cleanly to the walls. A sliver is drawn with the place beside it."""
    given = frozenset(places)
    return _area_of(nav_grid, given) if given else ()


@cached_on_first_argument(32)
def _area_of(nav_grid: NavGrid, given: frozenset[Place]) -> Area:
    """It is cached, because most orders leave most of a reach as it was."""
    return to_area(geometry_of(nav_grid, given))


def geometry_of(nav_grid: NavGrid, given: frozenset[Place]) -> BaseGeometry:
    grid, cells = nav_grid.grid, {place.cell for place in given}
    near = [place for cell in cells.union(*map(grid.around, cells)) for place in nav_grid.places(cell)]
    drawn = {place for place in near if (place if place.has_room else _beside_sliver(nav_grid, place)) in given}
    # A set's order changes from run to run, and with it the corner at which an outline starts.
    in_order = sorted(drawn, key=lambda place: (place.cell, place.point))
    whole = cells_geometry(grid, [place.cell for place in in_order if place.shape is None])
    cut = [_up_to_the_wall(nav_grid, place) for place in in_order if place.shape]
    return shapely.union_all([*parts(shapely.make_valid(whole)), *cut], grid_size=1e-4)


@cached_on_first_argument(20_000)
def _beside_sliver(nav_grid: NavGrid, sliver: Place) -> Place:
    """Find the nearest place with room that is linked to a sliver. If there is none, the sliver stands for itself."""
    roomy = (link.place for link in nav_grid.links(sliver) if link.place.has_room)
    return min(roomy, key=lambda place: math.dist(place.point, sliver.point), default=sliver)


@cached_on_first_argument(20_000)
def _up_to_the_wall(nav_grid: NavGrid, place: Place) -> BaseGeometry:
    neighbours = tuple(near for cell in nav_grid.grid.around(place.cell) for near in nav_grid.places(cell))
    cut = tuple(near for near in neighbours if near.shape)
    return _with_margin(nav_grid.grid, place, cut, tuple(near.cell for near in neighbours if not near.shape))


@lru_cache(maxsize=20_000)
def _with_margin(grid: Grid, place: Place, cut: tuple[Place, ...], whole: tuple[Cell, ...]) -> BaseGeometry:
    """Give a place most of its clearance back, even where that lies in the tip of a cell that has no place there.

    It takes nothing from the `cut` places and `whole` cells round it. Maps with the same walls share their places, so
    no one map holds this cache.
    """
    assert place.shape
    claimed = shapely.union_all([*(_within_its_cell(grid, near) for near in cut), *cell_polygons(grid, whole)])
    unclaimed = place.shape.buffer(_MARGIN, quad_segs=3).difference(claimed)
    # Snapping takes out needles of no width, whose tips could not be mitred.
    joined = shapely.union(_within_its_cell(grid, place), unclaimed, grid_size=1e-6)
    # Everything is a hair too big, so that neighbours overlap and merge without slits.
    return joined.buffer(1e-3, join_style="mitre")


@lru_cache(maxsize=20_000)
def _within_its_cell(grid: Grid, place: Place) -> BaseGeometry:
    assert place.shape
    # The limit keeps a sharp corner from poking through the wall.
    grown = place.shape.buffer(_MARGIN, join_style="mitre", mitre_limit=1.5)
    return shapely.MultiPolygon(parts(grown.intersection(cell_polygons(grid, [place.cell])[0])))


def lines_through(nav_grid: NavGrid, places: Sequence[Place]) -> list[Line]:
    """Draw the shortest line through a chain of linked places, and cut it into one line for each link."""
    floor = shapely.union_all([_loose(nav_grid.polygon(place)) for place in places])
    start, end = places[0].point, places[-1].point
    if start == end:
        return [line_between(nav_grid, *link) for link in pairwise(places)]
    line = shapely.LineString(_path_inside(floor, start, end))
    # Each cut is where the line comes nearest to that place, and no cut comes before the last one.
    cuts = [0.0, *accumulate((line.project(shapely.Point(place.point)) for place in places[1:-1]), max), line.length]
    pieces = (shapely.get_coordinates(substring(line, *stretch)).tolist() for stretch in pairwise(cuts))
    return [tuple((x, y) for x, y in (piece if len(piece) > 1 else piece * 2)) for piece in pieces]


@cached_on_first_argument(4_096)
def line_between(nav_grid: NavGrid, start: Place, end: Place) -> Line:
    """The line from one place's point to that of a linked place, which stays inside the two."""
    straight = start.point, end.point
    if start.shape is None and end.shape is None:
        return straight
    here, there = nav_grid.polygon(start), nav_grid.polygon(end)
    if shapely.union(_loose(here), _loose(there)).covers(shapely.LineString(straight)):
        return straight
    gate = _gate_point(nav_grid.grid, start, end)
    return *_path_inside(here, start.point, gate), *_path_inside(there, gate, end.point)[1:]


def line_from_core(nav_grid: NavGrid, middle: Point, place: Place) -> Line:
    """The line from a big body's middle to the point of one of its places, which a wall may have pushed aside."""
    if place.shape is None or nav_grid.is_clear([middle, place.point]):
        return middle, place.point
    centre = nudged(nav_grid.grid.centre(place.cell))
    x, y = shapely.shortest_line(shapely.Point(centre), place.shape).coords[1]
    return middle, centre, *_path_inside(place.shape, (x, y), place.point)


def _loose(polygon: BaseGeometry) -> BaseGeometry:
    return polygon.buffer(1e-5, join_style="mitre")


def _gate_point(grid: Grid, start: Place, end: Place) -> Point:
    beside = grid.beside(start.cell)
    if end.cell not in beside:
        return middle([grid.centre(start.cell), grid.centre(end.cell)])
    side, sides = beside.index(end.cell), len(beside)
    gate = shared_gate(start, side, end, (side + sides // 2) % sides)
    assert gate
    corners = grid.corners(start.cell)
    (ax, ay), (bx, by), along = corners[side], corners[(side + 1) % sides], sum(gate) / 2
    return ax + (bx - ax) * along, ay + (by - ay) * along


def _path_inside(polygon: BaseGeometry, start: Point, end: Point) -> Line:
    """The shortest line that does not leave the polygon, which bends only at its corners."""
    room = _loose(polygon)
    shapely.prepare(room)
    unvisited = {end, *((x, y) for x, y in shapely.get_coordinates(polygon).tolist())}
    paths: list[tuple[float, float, Line]] = [(0.0, 0.0, (start,))]
    while True:
        _, length, path = heapq.heappop(paths)
        if path[-1] == end:
            return path
        if len(path) > 1 and path[-1] not in unvisited:
            continue
        unvisited.discard(path[-1])
        corners = list(unvisited)
        visible = shapely.covers(room, shapely.linestrings([(path[-1], corner) for corner in corners]))
        for corner in (corner for corner, seen in zip(corners, visible, strict=True) if seen):
            further = length + math.dist(path[-1], corner)
            heapq.heappush(paths, (further + math.dist(corner, end), further, (*path, corner)))
