"""Where a body of one size fits and which steps it can make, other creatures aside."""

from collections.abc import Iterator
from dataclasses import dataclass
from fractions import Fraction
from functools import lru_cache
from typing import NamedTuple

from hexstride.geometry.floor import Floor
from hexstride.geometry.grid import Cell, Point, middle
from hexstride.geometry.places import Place
from hexstride.model.maps import Board, Terrain
from hexstride.model.tokens import FLY, SIZES, SWIM, WALK, Size, Token, width_of
from hexstride.movement.ground import Ground, floor_of, ground_of, worst_of
from hexstride.points import ZERO


@dataclass(frozen=True, slots=True, eq=False)
class Position:
    """A body standing somewhere. A footing makes each one once, so they compare by identity."""

    places: tuple[Place, ...]  # the anchor's first
    drawn_in: bool
    squeezed: bool
    has_room: bool
    terrain: Terrain | None  # the worst that it pays for
    middle: Point

    @property
    def anchor(self) -> Place:
        return self.places[0]


class Going(NamedTuple):
    """All that the map has to say about a step."""

    diagonal: bool
    squeezing: bool
    terrain: Terrain | None
    barrier: Fraction


class Way(NamedTuple):
    to: Position
    going: int  # its number in `Footing.goings`
    start: Position  # where the step begins, after any drawing in


class Footing:
    def __init__(self, ground: Ground, floor: Floor, size: Size, mode: str) -> None:
        self.ground = ground
        self.floor = floor
        self.grid = floor.grid
        self.size = size
        self.mode = mode
        self.width = width_of(size)
        self.goings: list[Going] = []
        self._going_numbers: dict[Going, int] = {}
        self._positions: dict[tuple[Place, bool], Position | None] = {}
        self._steps: dict[Position, list[Way]] = {}
        self._ways: dict[Position, tuple[Way, ...]] = {}

    def position(self, anchor: Place, drawn_in: bool = False) -> Position | None:
        """The body anchored in a place, if it fits."""
        key = anchor, drawn_in
        if key not in self._positions:
            self._positions[key] = self._fit(anchor, drawn_in)
        return self._positions[key]

    def anchored_in(self, cell: Cell, drawn_in: bool = False) -> list[Position]:
        return [found for place in self.floor.places(cell) if (found := self.position(place, drawn_in))]

    def covering(self, places: tuple[Place, ...]) -> list[Position]:
        """Every full body that takes in all of these places."""
        anchors = self.grid.anchors_over(places[0].cell, self.width)
        return [body for cell in anchors for body in self.anchored_in(cell) if _covers(body, places)]

    def standing(self, anchor: Place, drawn_in: bool) -> Position:
        """Where a token is, even if it could not have got there: set down in a pit, say."""
        found = self.position(anchor, drawn_in)
        if found:
            return found
        cells = self.grid.body(anchor.cell, self.width - drawn_in)
        places = (anchor, *filter(None, map(self.floor.centre_place, cells[1:])))
        return self._position(places, drawn_in)

    def ways(self, start: Position) -> tuple[Way, ...]:
        ways = self._ways.get(start)
        if ways is None:
            ways = self._ways[start] = tuple(self._big_ways(start) if self.width > 1 else self._body_steps(start))
        return ways

    def slowing(self, places: tuple[Place, ...]) -> list[Terrain]:
        """The terrain there that hinders this way of moving."""
        return [terrain for terrain in self._terrains(places) if terrain.hinders(self.mode)]

    def _big_ways(self, start: Position) -> Iterator[Way]:
        if start.drawn_in:
            spread = self.covering(start.places)
            yield from (Way(body, self._going(False, body, ZERO), start) for body in spread)
            smaller = [start]
        else:
            spread = [start]
            yield from self._body_steps(start)
            inside = (self.position(place, drawn_in=True) for place in start.places)
            smaller = [body for body in inside if body and _covers(start, body.places)]
        # Squeezing is only for where the full body cannot follow.
        roomy = [*spread, *(way.to for body in spread for way in self._body_steps(body))]
        rooms = [set(body.places) for body in roomy]
        for body in smaller:
            yield from (w for w in self._body_steps(body) if not any(r.issuperset(w.to.places) for r in rooms))

    def _body_steps(self, start: Position) -> list[Way]:
        """The steps that keep the body as it is."""
        if start not in self._steps:
            ends = self._sweeps(start) if self.width - start.drawn_in > 1 else self._links(start)
            self._steps[start] = [
                Way(end, self._going(diagonal, end, self._barrier(start, end)), start) for end, diagonal in ends
            ]
        return self._steps[start]

    def _links(self, start: Position) -> Iterator[tuple[Position, bool]]:
        for place, diagonal in self.floor.links(start.anchor):
            if end := self.position(place, start.drawn_in):
                yield end, diagonal

    def _sweeps(self, start: Position) -> Iterator[tuple[Position, bool]]:
        cells = self._cells(start)
        diagonals = self.grid.diagonal_to(start.anchor.cell)
        for cell in self.grid.around(start.anchor.cell):
            for end in self.anchored_in(cell, start.drawn_in):
                diagonal, after = cell in diagonals, self._cells(end)
                corners_clear = not diagonal or all(map(self.floor.corner_is_clear, cells, after))
                if corners_clear and self.floor.core_is_clear(cells + after):
                    yield end, diagonal

    def _cells(self, position: Position) -> list[Cell]:
        return self.grid.body(position.anchor.cell, self.width - position.drawn_in)

    def _barrier(self, start: Position, end: Position) -> Fraction:
        if self.mode == FLY or not self.ground.barriers:
            return ZERO
        return max(map(self.ground.barrier_cost, self._cells(start), self._cells(end)))

    def _going(self, diagonal: bool, end: Position, barrier: Fraction) -> int:
        going = Going(diagonal, end.squeezed, end.terrain, barrier)
        number = self._going_numbers.setdefault(going, len(self.goings))
        if number == len(self.goings):
            self.goings.append(going)
        return number

    def _fit(self, anchor: Place, drawn_in: bool) -> Position | None:
        width = self.width - drawn_in
        if width < 1:
            return None
        places: tuple[Place, ...] = (anchor,)
        if width > 1:
            cells = self.grid.body(anchor.cell, width)
            places = tuple(filter(None, map(self.floor.centre_place, cells)))
            if len(places) < len(cells) or places[0] is not anchor or not self.floor.core_is_clear(cells):
                return None
        if not all(map(self.ground.is_revealed, places)):
            return None
        # A one-cell creature squeezes into a space one size too small. A big one has to draw in.
        smallest = SIZES.index(self.size) - (drawn_in or self.width == 1)
        for terrain in self._terrains(places):
            if terrain.kind == "pit" and self.mode != FLY:
                return None
            if terrain.kind == "narrow" and SIZES.index(terrain.fits) < smallest:
                return None
        return self._position(places, drawn_in)

    def _position(self, places: tuple[Place, ...], drawn_in: bool) -> Position:
        terrains = self._terrains(places)
        tight = any(t.kind == "narrow" and SIZES.index(t.fits) < SIZES.index(self.size) for t in terrains)
        worst = worst_of(tuple(self.slowing(places)))
        if len(places) == 1:
            return Position(places, drawn_in, drawn_in or tight, places[0].has_room, worst, places[0].point)
        return Position(places, drawn_in, drawn_in, True, worst, middle([self.grid.centre(p.cell) for p in places]))

    def _terrains(self, places: tuple[Place, ...]) -> list[Terrain]:
        return [terrain for place in places for terrain in self.ground.terrain_at(place.cell)]


def _covers(body: Position, places: tuple[Place, ...]) -> bool:
    return all(place in body.places for place in places)


@lru_cache(maxsize=64)
def _footing(ground: Ground, floor: Floor, size: Size, mode: str) -> Footing:
    return Footing(ground, floor, size, mode)


def footing_of(board: Board, size: Size, mode: str) -> Footing:
    return _footing(ground_of(board.map), floor_of(board), size, mode if mode in (FLY, SWIM) else WALK)


def position_of(board: Board, token: Token) -> Position:
    footing = footing_of(board, token.size, token.mode)
    anchor = footing.floor.place_at(token.point)
    assert anchor, f"{token.name} is in solid ground"
    return footing.standing(anchor, token.drawn_in)
