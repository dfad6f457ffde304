"""Where a body of one size fits and which steps it can make, other creatures aside."""

import math
from collections.abc import Iterable, Iterator
from fractions import Fraction
from functools import partial
from typing import NamedTuple

from msgspec import Struct
from msgspec.structs import replace

from hexstride.caching import Memo, cached_on_first_argument
from hexstride.geometry.grid import Cell, Direction, Point, middle
from hexstride.geometry.nav_grid import NavGrid
from hexstride.geometry.places import Place
from hexstride.model.maps import Board, Terrain
from hexstride.model.tokens import FLY, SIZES, SWIM, WALK, Size, Token, width_of
from hexstride.movement.map_index import MapIndex, map_index_of, worst_of
from hexstride.movement.relief import LEVEL, Climb, Footing, Relief, is_in_a_pit, relief_with_pits
from hexstride.points import ZERO


class Position(Struct, frozen=True, eq=False, gc=False):
    """A body standing somewhere. A step graph makes each one once, so they compare by identity."""

    anchor: Place  # The body is placed and named by this.
    places: tuple[Place, ...]  # The first is the anchor.
    drawn_in: bool  # Whether a big body has made itself a cell narrower, to fit.
    squeezed: bool  # Whether it pays for squeezing, because it is drawn in or the terrain is narrow.
    has_room: bool  # Whether there is room to stop, and not only to pass.
    terrain: Terrain | None  # The dearest terrain under the body.
    middle: Point
    turned: bool = False  # Whether a triangle of hexes lies the other way up.
    terrains: tuple[Terrain, ...] = ()  # All the terrain under the body that hinders or harms it.
    footing: Footing = LEVEL
    # A walker that starts above the ground is at this height. It has to climb down from there only if it is hanging.
    perch: Fraction | None = None
    hanging: bool = False

    def lies_as(self, other: "Position") -> bool:
        """Say whether the two have the same shape, wherever they are."""
        return self.drawn_in == other.drawn_in and self.turned == other.turned


class EdgeKind(NamedTuple):
    """The fields of a `Step` that do not depend on other creatures. Only a `DetailedGraph` sets the last three."""

    diagonal: bool
    squeezing: bool
    terrain: Terrain | None
    barrier: Fraction
    terrains: tuple[Terrain, ...] = ()  # As in `Position`. Each token picks the dearest that it does not ignore.
    climb: Climb | None = None
    top: Fraction | None = None  # A flier has to be this high to take the step.
    direction: Direction | None = None
    rise: Fraction = ZERO
    manner: str = ""


class Edge(NamedTuple):
    """A step that the map allows."""

    to: Position
    kind: int  # An index into the graph's `kinds`.
    start: Position  # Where the step begins, after any drawing in.


# The ends of the edges from one position, grouped by the kind that each edge would have on plain ground.
Exits = tuple[tuple[int, tuple[Position, ...]], ...]

_STRAIGHT, _DIAGONAL = 0, 1


class StepGraph:
    """The positions and edges of one map, for one size of body and one way of moving.

    Each is worked out when a search first comes to it, and is then shared by all tokens that are alike.
    """

    def __init__(self, map_index: MapIndex, nav_grid: NavGrid, size: Size, mode: str, relief: Relief | None) -> None:
        self.relief = relief
        self.map_index = map_index
        self.nav_grid = nav_grid
        self.grid = nav_grid.grid
        self.size = size
        self.mode = mode
        self.width = width_of(size)
        self.kinds = [EdgeKind(False, False, None, ZERO), EdgeKind(True, False, None, ZERO)]
        self.exits: dict[Position, Exits] = Memo(self._exits)  # The edges, in the form that the searches read.
        self.rough: set[Position] = set()  # The positions made so far that are squeezed or have terrain.
        self._worst_of = Memo(worst_of)  # Terrains compare by identity, so each mix must always give the same one.
        self._plain_kinds: dict[tuple[bool, Fraction, Climb | None, Fraction | None], int] = {}
        self._perches: dict[tuple[Position, Fraction, bool], Position] = {}
        self._rough_kinds: dict[tuple[int, bool, tuple[Terrain, ...]], int] = {}
        # These are indexed by `drawn_in`, and then by `turned`.
        self._positions = [
            [Memo(partial(self._fit, drawn_in, turned)) for turned in (False, True)] for drawn_in in (False, True)
        ]
        self._ill_fitting: dict[tuple[Place, bool, bool], Position] = {}
        self._insides: dict[Position, list[Position]] = {}
        self._steps: dict[Position, list[Edge]] = {}
        self._edges: dict[Position, tuple[Edge, ...]] = {}

    def position(self, anchor: Place, drawn_in: bool = False, turned: bool = False) -> Position | None:
        """The body anchored in a place, if it fits."""
        return self._positions[drawn_in][turned][anchor]

    def either_way_up(self, anchor: Place, drawn_in: bool = False, turned: bool = False) -> list[Position]:
        """The bodies anchored in a place that fit. The one that lies as `turned` says comes first."""
        return [found for way in (turned, not turned) if (found := self.position(anchor, drawn_in, way))]

    def anchored_in(self, cell: Cell, drawn_in: bool = False) -> list[Position]:
        return [found for place in self.nav_grid.places(cell) for found in self.either_way_up(place, drawn_in)]

    def covering(self, places: tuple[Place, ...], drawn_in: bool = False) -> list[Position]:
        """Every full body, or else every drawn-in one, that takes in all of these places."""
        width = self.width - drawn_in
        return [
            body
            for turned in self.grid.ways_up(width)
            for cell in self.grid.anchors_over(places[0].cell, width, turned)
            for body in self._lying_in(cell, drawn_in, turned)
            if _covers(body, places)
        ]

    def over(self, place: Place) -> list[Position]:
        """Every body that takes in the place, full or drawn in."""
        if self.width == 1:
            return [body] if (body := self.position(place)) else []
        return self.covering((place,)) + self.covering((place,), drawn_in=True)

    def standing(self, anchor: Place, drawn_in: bool, turned: bool = False) -> Position:
        """Where a token is, even if it could not have got there: set down in a pit, say."""
        turned = turned and turned in self.grid.ways_up(self.width - drawn_in)
        found = self.position(anchor, drawn_in, turned) or self._ill_fitting.get((anchor, drawn_in, turned))
        if found is None:
            cells = self.grid.body(anchor.cell, self.width - drawn_in, turned)
            places = (anchor, *filter(None, map(self.nav_grid.centre_place, cells[1:])))
            found = self._ill_fitting[anchor, drawn_in, turned] = self._position(places, drawn_in, turned)
        return found

    def edges(self, start: Position) -> tuple[Edge, ...]:
        edges = self._edges.get(start)
        if edges is None:
            level = self._big_edges(start) if self.width > 1 else self._body_steps(start)
            edges = self._edges[start] = tuple(self._over_heights(start, level) if self.relief else level)
        return edges

    def perched(self, position: Position, height: Fraction, *, hanging: bool) -> Position:
        """The start of a walker that is above the ground. No step leads to it."""
        key = position, height, hanging
        if key not in self._perches:
            self._perches[key] = replace(position, perch=height, hanging=hanging)
        return self._perches[key]

    def kind_into(self, plain: int, end: Position) -> int:
        """The kind of an edge that ends there, given the kind that it would have on plain ground."""
        if end not in self.rough:
            return plain
        key = plain, end.squeezed, end.terrains
        if key not in self._rough_kinds:
            self._rough_kinds[key] = len(self.kinds)
            kind = self.kinds[plain]._replace(squeezing=end.squeezed, terrain=end.terrain, terrains=end.terrains)
            self.kinds.append(kind)
        return self._rough_kinds[key]

    def slowing(self, places: tuple[Place, ...]) -> list[Terrain]:
        """The terrain there that hinders this way of moving."""
        return [terrain for terrain in self._terrains(places) if terrain.hinders(self.mode)]

    def _exits(self, start: Position) -> Exits:
        is_level = not self.relief or self.relief.is_level_round(start.places[0].cell)
        if self.width == 1 and not self.map_index.barriers and is_level and not start.hanging:
            # The usual case needs no `Edge` objects, and a far search would make a great many.
            straight, diagonal = self.nav_grid.linked(start.places[0])
            position = self._positions[False][False].__getitem__
            exits: Exits = ((_STRAIGHT, tuple(filter(None, map(position, straight)))),)
            return (*exits, (_DIAGONAL, tuple(filter(None, map(position, diagonal))))) if diagonal else exits
        ends: dict[int, list[Position]] = {}
        for edge in self.edges(start):
            kind = self.kinds[edge.kind]
            ends.setdefault(self._plain_kind(kind.diagonal, kind.barrier, kind.climb, kind.top), []).append(edge.to)
        return tuple((kind, tuple(each)) for kind, each in ends.items())

    def _over_heights(self, start: Position, edges: Iterable[Edge]) -> Iterator[Edge]:
        """Add to each edge what a walker has to climb, or how high a flier has to be."""
        assert self.relief
        for edge in edges:
            wall, climb, top = _highest_wall(self.relief, start, edge.to), None, None
            if self.mode != FLY:
                climb = _climb(self.relief, start, edge.to.footing, wall)
            elif (
                highest := max(edge.to.footing.height, start.footing.height if wall is None else wall)
            ) > start.footing.height:
                top = highest
            if climb or top is not None:
                kind = self.kinds[edge.kind]
                yield edge._replace(
                    kind=self.kind_into(self._plain_kind(kind.diagonal, kind.barrier, climb, top), edge.to)
                )
            else:
                yield edge

    def _big_edges(self, start: Position) -> Iterator[Edge]:
        if start.drawn_in:
            spread = self.covering(start.places)
            yield from (Edge(body, self._kind(False, body, ZERO), start) for body in spread)
            smaller = [start]
        else:
            spread = [start]
            yield from self._body_steps(start)
            smaller = self._inside(start)
        # Squeezing is only for where the full body cannot follow.
        roomy = [*spread, *(edge.to for body in spread for edge in self._body_steps(body))]
        covered = {small for body in roomy for small in self._inside(body)}
        for body in smaller:
            yield from (edge for edge in self._body_steps(body) if edge.to not in covered)

    def _inside(self, body: Position) -> list[Position]:
        """The drawn-in bodies that lie within a full one."""
        if body not in self._insides:
            near = (small for place in body.places for small in self.either_way_up(place, drawn_in=True))
            self._insides[body] = [small for small in near if _covers(body, small.places)]
        return self._insides[body]

    def _body_steps(self, start: Position) -> list[Edge]:
        """The steps that keep the body as it is."""
        if start not in self._steps:
            ends = self._big_body_ends(start) if self.width - start.drawn_in > 1 else self._one_cell_ends(start)
            self._steps[start] = [
                Edge(end, self._kind(diagonal, end, self._barrier(start, end)), start) for end, diagonal in ends
            ]
        return self._steps[start]

    def _one_cell_ends(self, start: Position) -> Iterator[tuple[Position, bool]]:
        for place, diagonal in self.nav_grid.links(start.anchor):
            if end := self.position(place, start.drawn_in):
                yield end, diagonal

    def _big_body_ends(self, start: Position) -> Iterator[tuple[Position, bool]]:
        cells = self._cells(start)
        diagonals = self.grid.diagonal_to(start.anchor.cell)
        for cell in self.grid.around(start.anchor.cell):
            for end in self._lying_in(cell, start.drawn_in, start.turned):
                diagonal, after = cell in diagonals, self._cells(end)
                corners_clear = not diagonal or all(map(self.nav_grid.corner_is_clear, cells, after))
                if corners_clear and self.nav_grid.core_is_clear(cells + after):
                    yield end, diagonal
        if len(self.grid.ways_up(self.width - start.drawn_in)) > 1:
            for cell in self.grid.anchors_turned_over(start.anchor.cell, start.turned):
                for end in self._lying_in(cell, start.drawn_in, not start.turned):
                    if self.nav_grid.core_is_clear(cells + self._cells(end)):
                        yield end, False

    def _lying_in(self, cell: Cell, drawn_in: bool, turned: bool) -> Iterator[Position]:
        return filter(None, map(self._positions[drawn_in][turned].__getitem__, self.nav_grid.places(cell)))

    def _cells(self, position: Position) -> list[Cell]:
        return self.grid.body(position.anchor.cell, self.width - position.drawn_in, position.turned)

    def _barrier(self, start: Position, end: Position) -> Fraction:
        if self.mode == FLY or not self.map_index.barriers:
            return ZERO
        before, after = self._cells(start), self._cells(end)
        if start.turned != end.turned:
            # In turning over, each cell that the body gives up goes straight across to one that it takes.
            taken, centre = [cell for cell in after if cell not in before], self.grid.centre
            before = [cell for cell in before if cell not in after]
            after = [min(taken, key=lambda new: math.dist(centre(old), centre(new))) for old in before]
        return max(map(self.map_index.barrier_cost, before, after))

    def _kind(self, diagonal: bool, end: Position, barrier: Fraction) -> int:
        return self.kind_into(self._plain_kind(diagonal, barrier), end)

    def _plain_kind(
        self, diagonal: bool, barrier: Fraction, climb: Climb | None = None, top: Fraction | None = None
    ) -> int:
        if (barrier is ZERO or not barrier) and climb is None and top is None:
            return _DIAGONAL if diagonal else _STRAIGHT
        key = diagonal, barrier, climb, top
        if key not in self._plain_kinds:
            self._plain_kinds[key] = len(self.kinds)
            self.kinds.append(EdgeKind(diagonal, False, None, barrier, (), climb, top))
        return self._plain_kinds[key]

    def _fit(self, drawn_in: bool, turned: bool, anchor: Place) -> Position | None:
        width = self.width - drawn_in
        if width < 1 or (turned and turned not in self.grid.ways_up(width)):
            return None
        places: tuple[Place, ...] = (anchor,)
        if self.width == 1 and self.map_index.is_plain(anchor):
            footing = self.relief.under(places) if self.relief else LEVEL
            return Position(anchor, places, False, False, anchor.has_room, None, anchor.point, footing=footing)
        if width > 1:
            cells = self.grid.body(anchor.cell, width, turned)
            places = tuple(filter(None, map(self.nav_grid.centre_place, cells)))
            if len(places) < len(cells) or places[0] is not anchor or not self.nav_grid.core_is_clear(cells):
                return None
        if not all(map(self.map_index.is_revealed, places)):
            return None
        # A one-cell creature squeezes into a space one size too small. A big one has to draw in.
        smallest = SIZES.index(self.size) - (drawn_in or self.width == 1)
        for terrain in self._terrains(places):
            if terrain.kind == "pit" and self.mode != FLY and not (self.relief and self.relief.has_pits):
                return None
            if terrain.kind == "narrow" and SIZES.index(terrain.fits) < smallest:
                return None
        return self._position(places, drawn_in, turned)

    def _position(self, places: tuple[Place, ...], drawn_in: bool, turned: bool) -> Position:
        terrains = self._terrains(places)
        tight = any(t.kind == "narrow" and SIZES.index(t.fits) < SIZES.index(self.size) for t in terrains)
        worst = self._worst_of[tuple(self.slowing(places))]
        felt = tuple(dict.fromkeys(t for t in terrains if t.hinders(self.mode) or t.harm_in(self.mode)))
        anchor = places[0]
        if len(places) == 1:
            squeezed = drawn_in or tight
            position = Position(anchor, places, drawn_in, squeezed, anchor.has_room, worst, anchor.point, False, felt)
        else:
            centre = middle([self.grid.centre(place.cell) for place in places])
            position = Position(anchor, places, drawn_in, drawn_in, True, worst, centre, turned, felt)
        if self.relief:
            position = replace(position, footing=self.relief.under(places))
        if position.squeezed or felt:
            self.rough.add(position)
        return position

    def _terrains(self, places: tuple[Place, ...]) -> list[Terrain]:
        return [terrain for place in places for terrain in self.map_index.terrain_at(place.cell)]


def _covers(body: Position, places: tuple[Place, ...]) -> bool:
    return all(place in body.places for place in places)


def _highest_wall(relief: Relief, start: Position, end: Position) -> Fraction | None:
    """Give the top of the highest low wall that the middle of a body crosses in a step."""
    if len(start.places) == 1 and relief.is_level_round(start.anchor.cell):
        return None
    return max((top for _, top in relief.walls_crossed(start.middle, end.middle)), default=None)


def _climb(relief: Relief, start: Position, end: Footing, wall: Fraction | None) -> Climb | None:
    if start.perch is None:
        return None if wall is None and end == start.footing else relief.climb(start.footing, end, wall)
    from_up_there = relief.climb(Footing(start.perch), end, wall)
    if start.hanging:
        return from_up_there
    # Nobody knows how it got up there, so the referee is asked how it gets down.
    from_the_ground = relief.climb(start.footing, end, wall)
    up = min(each.up if each else ZERO for each in (from_up_there, from_the_ground))
    down = from_the_ground.down if from_the_ground else ZERO
    return Climb(up, down) if up or down else None


@cached_on_first_argument(4 * len(SIZES))
def _step_graph(nav_grid: NavGrid, map_index: MapIndex, size: Size, mode: str, relief: Relief | None) -> StepGraph:
    return StepGraph(map_index, nav_grid, size, mode, relief)


def step_graph_of(board: Board, size: Size, mode: str, *, in_a_pit: bool = False) -> StepGraph:
    """Pits are closed to a walker, unless it is in one and has to get out."""
    map_index = map_index_of(board.map)
    relief = relief_with_pits(board.map) if in_a_pit else map_index.relief
    return _step_graph(map_index.nav_grid_for(board), map_index, size, mode if mode in (FLY, SWIM) else WALK, relief)


def start_of(board: Board, token: Token) -> tuple[StepGraph, Position]:
    """Give the graph on which a token moves, and where it sets off from."""
    body = position_of(board, token)
    in_a_pit = token.elevation < body.footing.height and is_in_a_pit(board.map, body.places, token.elevation)
    graph = step_graph_of(board, token.size, token.mode, in_a_pit=in_a_pit)
    start = graph.standing(body.anchor, body.drawn_in, body.turned)
    if graph.relief and token.mode != FLY and token.elevation > start.footing.height:
        start = graph.perched(start, token.elevation, hanging=token.hanging)
    return graph, start


def position_of(board: Board, token: Token) -> Position:
    index = map_index_of(board.map)
    nav_grid = index.nav_grid_for(board)
    position = _standing(nav_grid, index, token.point, token.size, token.mode, token.drawn_in, token.turned)
    assert position, f"{token.name} is in solid ground"
    return position


@cached_on_first_argument(4_096)
def _standing(
    nav_grid: NavGrid, map_index: MapIndex, point: Point, size: Size, mode: str, drawn_in: bool, turned: bool
) -> Position | None:
    graph = _step_graph(nav_grid, map_index, size, mode if mode in (FLY, SWIM) else WALK, map_index.relief)
    return graph.standing(anchor, drawn_in, turned) if (anchor := nav_grid.place_at(point)) else None
