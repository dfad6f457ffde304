"""A map's free space with its doors as they stand: places, their links and the lines between them."""

from collections.abc import Sequence
from itertools import chain, product
from typing import NamedTuple, cast

import numpy as np
import shapely
from shapely.geometry.base import BaseGeometry

from hexstride.caching import Memo, cached_on_first_argument
from hexstride.geometry.grid import Box, Cell, Point, box_round, grown, nudged
from hexstride.geometry.obstacles import Obstacles, Segments
from hexstride.geometry.places import CHUNK, Place, chunk_box, cut_chunk, shared_gate, whole_place
from hexstride.geometry.shapes import cell_polygons

_GRAZE = 0.01
_MOST_POINTS = 10_000
_BLOCK = 6

Chunks = dict[tuple[Cell, frozenset[int]], dict[Cell, tuple[Place, ...]]]


class PlaceLink(NamedTuple):
    """A place that is one step from another."""

    place: Place
    diagonal: bool


class NavGrid:
    """Cuts a map's cells into places and links them. It does so only when asked, so that a huge map opens at once.

    The nav grids of one map share `chunks`: a door re-cuts only the chunks that it stands in.
    """

    def __init__(self, obstacles: Obstacles, shut: frozenset[int], chunks: Chunks) -> None:
        self.grid = obstacles.grid
        self.obstacles = obstacles
        self.shut = shut
        self._shared_chunks = chunks
        self._chunks = Memo(self._chunk)
        self._places = Memo(self._cut)
        self._is_open: dict[Cell, bool] = Memo(
            lambda chunk: not len(obstacles.stopping_sight(chunk_box(self.grid, chunk), shut))
        )
        self._links: dict[Place, tuple[PlaceLink, ...]] = {}
        self._places_at: dict[Point, Place | None] = {}
        self._centre_places: dict[Cell, Place | None] = {}

    def places(self, cell: Cell) -> tuple[Place, ...]:
        """The places of a cell. The first is the one that the cell's name means."""
        return self._places[cell]

    def _cut(self, cell: Cell) -> tuple[Place, ...]:
        if not self.obstacles.is_floor(cell):
            return ()
        cut = self._chunks[cell[0] // CHUNK, cell[1] // CHUNK]
        return cut[cell] if cell in cut else (whole_place(self.grid, cell),)

    def links(self, place: Place) -> tuple[PlaceLink, ...]:
        if place not in self._links:
            straight, diagonal = self.linked(place)
            self._links[place] = (*(PlaceLink(p, False) for p in straight), *(PlaceLink(p, True) for p in diagonal))
        return self._links[place]

    def linked(self, place: Place) -> tuple[list[Place], list[Place]]:
        """The places across its sides, and those across its corners."""
        beside = list(map(self._places.__getitem__, self.grid.beside(place.cell)))
        half = len(beside) // 2
        straight = [
            other
            for side, others in enumerate(beside)
            for other in others
            if not (place.gates or other.gates) or shared_gate(place, side, other, (side + half) % (2 * half))
        ]
        diagonal = [
            other
            for corner, cell in enumerate(self.grid.diagonal_to(place.cell))
            if (place.shape is None or corner in place.corners)
            and ((beside[corner - 1] and beside[corner]) or self.corner_is_clear(place.cell, cell))
            for other in self._places[cell]
            if other.shape is None or (corner + 2) % 4 in other.corners
        ]
        return straight, diagonal

    def corner_is_clear(self, cell: Cell, diagonal: Cell) -> bool:
        is_floor = self.obstacles.is_floor
        if not (is_floor((cell[0], diagonal[1])) and is_floor((diagonal[0], cell[1]))):
            return False
        if self.is_whole(cell):
            return True
        corner = self.grid.diagonal_to(cell).index(diagonal)
        return any(place.touches_corner(corner) for place in self.places(cell))

    def is_whole(self, cell: Cell) -> bool:
        """Whether it is floor with no wall near."""
        places = self.places(cell)
        return len(places) == 1 and places[0].shape is None

    def centre_place(self, cell: Cell) -> Place | None:
        """The piece on the centre's side of any wall, which is where a big body is."""
        if cell not in self._centre_places:
            places, centre = self.places(cell), self.grid.centre(cell)
            plain = places and places[0].point == centre
            self._centre_places[cell] = places[0] if plain else self._nearest(centre, places)
        return self._centre_places[cell]

    def place_at(self, point: Point) -> Place | None:
        """The place that holds the point, else the nearest on its side. None in solid ground."""
        if point not in self._places_at:
            if len(self._places_at) > _MOST_POINTS:
                self._places_at.clear()
            self._places_at[point] = self._find_place(point)
        return self._places_at[point]

    def _find_place(self, point: Point) -> Place | None:
        cell = self.grid.cell_at(point)
        places = self.places(cell)
        for place in places:
            if place.shape is None or place.point == point or shapely.intersects_xy(place.shape, *point):
                return place
        if not self.obstacles.is_floor(cell):
            return None
        return self._nearest(point, [*places, *(p for near in self.grid.around(cell) for p in self.places(near))])

    def polygon(self, place: Place) -> shapely.Polygon:
        return place.shape or cell_polygons(self.grid, [place.cell])[0]

    def core_is_clear(self, cells: Sequence[Cell]) -> bool:
        """Whether the hull of these cells' centres touches nothing that stops feet."""
        if all(map(self.is_whole, cells)):
            return True
        return self.is_clear([nudged(self.grid.centre(cell)) for cell in cells])

    def in_sight(self, pairs: Sequence[tuple[Point, Point]]) -> list[bool]:
        """For each pair, whether the line between them is clear. It may graze a corner."""
        if not pairs:
            return []
        # Rounding the box outwards lets questions about one neighbourhood share their walls.
        left, top, right, bottom = (side // _BLOCK * _BLOCK for side in grown(box_round([*chain(*pairs)]), _GRAZE))
        if (walls := _walls_in(self, (left, top, right + _BLOCK, bottom + _BLOCK))) is None:
            return [True] * len(pairs)
        lines = np.array(pairs, float)
        along = lines[:, 1] - lines[:, 0]
        length = np.hypot(*along.T)
        aside = (along[:, ::-1] * (1, -1) * _GRAZE / np.maximum(length, 1e-9)[:, None])[:, None]
        one, other = (shapely.intersects(walls, shapely.linestrings(lines + side * aside)) for side in (1, -1))
        return [bool(clear) for clear in ~(one & other) | (length < 1e-9)]

    def is_open_round(self, cell: Cell, steps: int) -> bool:
        """Whether it is sure that nothing stops sight within so many steps of a cell. It goes by whole chunks."""
        columns, rows = (range(max(0, n - steps) // CHUNK, (n + steps) // CHUNK + 1) for n in cell)
        return all(map(self._is_open.__getitem__, product(columns, rows)))

    def hard_edges(self, box: Box) -> Segments:
        """Every segment in the box that stops movement."""
        return np.concatenate([self.obstacles.stopping_feet(box, self.shut), self.obstacles.solid_faces(box)])

    def is_clear(self, points: list[Point]) -> bool:
        """Whether their hull touches nothing that stops feet."""
        segments = self.hard_edges(box_round(points))
        if not len(segments):
            return True
        return not shapely.intersects(
            shapely.convex_hull(shapely.multipoints(points)), shapely.multilinestrings(segments)
        )

    def _nearest(self, point: Point, places: Sequence[Place]) -> Place | None:
        start = nudged(point)
        if self.obstacles.is_void(start):
            return None
        lines = [(shapely.shortest_line(shapely.Point(start), self.polygon(place)), place) for place in places]
        for line, place in sorted(lines, key=lambda pair: pair[0].length):
            x, y = line.coords[1]
            if self.is_clear([start, (x, y)]):
                return place
        return None

    def _chunk(self, chunk: Cell) -> dict[Cell, tuple[Place, ...]]:
        key = chunk, self.shut and self.shut & self.obstacles.doors_in(chunk_box(self.grid, chunk))
        if key not in self._shared_chunks:
            self._shared_chunks[key] = cut_chunk(self.obstacles, *key)
        return self._shared_chunks[key]


@cached_on_first_argument(256)
def _walls_in(nav_grid: NavGrid, box: Box) -> BaseGeometry | None:
    segments = nav_grid.obstacles.stopping_sight(box, nav_grid.shut)
    if not len(segments):
        return None
    walls = cast(BaseGeometry, shapely.multilinestrings(segments))
    shapely.prepare(walls)
    return walls
