"""Questions of place on a grid, where a body is a set of places and lengths are counted in steps."""

import math
from collections import deque
from collections.abc import Iterator, Sequence
from fractions import Fraction
from itertools import compress

from msgspec.structs import replace

from hexstride.caching import cached_on_first_argument
from hexstride.errors import counted
from hexstride.geometry.cover import (
    OPPOSITE,
    Screen,
    angle_at,
    corners_drawn_in,
    crosses_opposite_sides,
    screen_of_places,
)
from hexstride.geometry.drawing import area_of
from hexstride.geometry.grid import Box, Cell, Point, alternating_steps, nudged
from hexstride.geometry.nav_grid import NavGrid
from hexstride.geometry.passages import FURTHEST_FACED, filled_from, guarding, guards_facing
from hexstride.geometry.places import Place
from hexstride.geometry.shapes import Area, Line
from hexstride.model.journal import Charge, WalkedStep
from hexstride.model.maps import Board
from hexstride.model.marks import Mark
from hexstride.model.tokens import FLY, Token, width_of
from hexstride.movement.grid.step_graph import Position, StepGraph, position_of, step_graph_of
from hexstride.movement.map_index import nav_grid_of
from hexstride.movement.target import Target
from hexstride.movement.templates import catches_at_its_height, places_reached

_NEARBY_PLACES = 6_000
_ROOM_STEPS = 2  # A body that is put round a point looks this many cells beyond its own width for room.
_SHIFT_TO_STAY_FULL = 1.0  # It goes this many cells further from the point rather than squeeze.


class GridSpace:
    """The `Space` of a map of squares or hexes."""

    def __init__(self, board: Board) -> None:
        self._board = board
        self._grid = board.map.grid

    def body(self, token: Token) -> Position:
        return position_of(self._board, token)

    def filled_by(self, token: Token) -> tuple[Place, ...]:
        body = self.body(token).places
        return filled_from(nav_grid_of(self._board), body[0]) if len(body) == 1 else body

    def overlaps_any(self, token: Token, others: Sequence[Token]) -> bool:
        own = set(self.body(token).places)
        return any(not own.isdisjoint(self.filled_by(other)) for other in others)

    def are_adjacent(self, a: Token, b: Token) -> bool:
        nav_grid, filled = nav_grid_of(self._board), self.filled_by(a)
        near = {*filled, *(link.place for place in filled for link in nav_grid.links(place))}
        return not near.isdisjoint(self.filled_by(b))

    def can_strike(self, strikers: Sequence[tuple[Token, Fraction, bool]], target: Token) -> list[bool]:
        nav_grid, places = nav_grid_of(self._board), self.body(target).places
        areas = (
            places_within(nav_grid, self.body(striker).places, max(1, math.floor(reach)), len(places) == 1, alternating)
            for striker, reach, alternating in strikers
        )
        return [not area.isdisjoint(places) for area in areas]

    def template_area(self, mark: Mark) -> Area:
        nav_grid = nav_grid_of(self._board)
        return area_of(nav_grid, places_reached(nav_grid, mark))

    def template_catches(self, mark: Mark, tokens: Sequence[Token]) -> list[bool]:
        reached = places_reached(nav_grid_of(self._board), mark)
        under = ([place.point for place in self.body(token).places if place in reached] for token in tokens)
        cell = self._board.map.cell_feet
        return [catches_at_its_height(mark, token, points, cell) for token, points in zip(tokens, under, strict=True)]

    def arm_length(self, token: Token) -> float:
        return 1

    def has_footing(self, token: Token) -> bool:
        graph = step_graph_of(self._board, token.size, token.mode)
        body = self.body(token)
        return graph.position(body.anchor, body.drawn_in, body.turned) is not None

    def put(self, token: Token, target: Target, *, squeezed: bool) -> Token | None:
        graph = step_graph_of(self._board, token.size, FLY)
        for drawn_in in (True,) if squeezed and graph.width > 1 else (False, True):
            position = next(iter(anchored_at(graph, target, drawn_in)), None)
            if position and not position.has_room and target.point:
                roomy = [edge.to for edge in graph.edges(position) if edge.to.has_room]
                position = min(roomy, key=lambda other: math.dist(other.middle, target.point or ()), default=None)
            if position and position.has_room:
                return self._standing_at(token, position)
        return None

    def put_near(self, token: Token, point: Point, taken: set[Place]) -> Token | None:
        graph = step_graph_of(self._board, token.size, token.mode)
        nav_grid = graph.nav_grid
        beside = (place for cell in self._grid.around(self._grid.cell_at(point)) for place in nav_grid.places(cell))
        start = nav_grid.place_at(point) or next(beside, None)
        if start is None:
            return None
        for drawn_in in (False, True):
            for place in places_outward(nav_grid, start):
                for position in graph.either_way_up(place, drawn_in):
                    if position.has_room and taken.isdisjoint(position.places):
                        return self._standing_at(token, position)
        return None

    def growing_point(self, centre: Point, crowd: Sequence[Token]) -> Point:
        return centre

    def put_round(self, token: Token, centre: Point, taken: set[Place]) -> Token | None:
        graph = step_graph_of(self._board, token.size, token.mode)
        cells = self._grid.within(self._grid.cell_at(centre), graph.width + _ROOM_STEPS)
        bodies = [body for cell in cells for drawn_in in (False, True) for body in graph.anchored_in(cell, drawn_in)]
        free = [body for body in bodies if body.has_room and taken.isdisjoint(body.places)]
        free.sort(key=lambda body: math.dist(body.middle, centre) + _SHIFT_TO_STAY_FULL * body.drawn_in)
        found = next((body for body in free if graph.nav_grid.is_clear([nudged(centre), nudged(body.middle)])), None)
        return self._standing_at(token, found) if found else None

    def snapped(self, point: Point) -> Point:
        return self._grid.centre(self._grid.cell_at(point))

    def distance(self, start: Point, end: Point, rise: float = 0, *, alternating: bool = False) -> float:
        return self._counted(self._grid.cell_at(start), self._grid.cell_at(end), rise, alternating)

    def separation(self, a: Position, b: Position, rise: float, *, alternating: bool) -> float:
        return min(self._counted(ours.cell, theirs.cell, rise, alternating) for ours in a.places for theirs in b.places)

    def _counted(self, a: Cell, b: Cell, rise: float, alternating: bool) -> float:
        across = alternating_steps(a, b) if alternating else self._grid.steps_between(a, b)
        return self.slant(across, rise, alternating=alternating)

    def slant(self, across: float, rise: float, *, alternating: bool) -> float:
        shorter, longer = sorted((across, rise))
        return math.floor(longer + shorter / 2 + 1e-9) if alternating else longer

    def rise_between(self, low: Token, high: Token) -> float:
        return max(0.0, float((high.elevation - low.elevation) / self._board.map.cell_feet) - width_of(low.size) + 1)

    def are_apart(self, a: Position, b: Position) -> bool:
        return self.separation(a, b, 0, alternating=False) > 1

    def corners(self, body: Position) -> list[Line]:
        nav_grid = nav_grid_of(self._board)
        return [corners_drawn_in(nav_grid, place.point, tuple(self._grid.corners(place.cell))) for place in body.places]

    def screen(self, body: Position) -> Screen:
        return screen_of_places(nav_grid_of(self._board), body.places)

    def are_opposite(self, a: Point, b: Point, body: Position) -> bool:
        if self._grid.hexes and len(body.places) > 1:
            # A block of hexes has no straight sides.
            return angle_at(body.middle, a, b) >= OPPOSITE
        return crosses_opposite_sides(self._grid, [place.cell for place in body.places], (a, b))

    def length_of(self, step: WalkedStep) -> float:
        return 1

    def steps_in_words(self, steps: Sequence[WalkedStep]) -> str:
        return counted(len(steps), "step")

    def itemised(self, steps: Sequence[WalkedStep]) -> tuple[Charge, ...]:
        return tuple(charge for step in steps for charge in step.charges)

    def location(self, cell_name: str, point: Point) -> str | list[float]:
        return cell_name

    def out_of_reach(self, token: Token, box: Box) -> tuple[Area, str]:
        graph = step_graph_of(self._board, token.size, token.mode)
        cells = set(self._grid.cells_in(box))
        reached = [self.body(token)]
        seen = set(reached)
        for position in reached:
            fresh = {edge.to for edge in graph.edges(position) if edge.to.anchor.cell in cells} - seen
            seen |= fresh
            reached += fresh
        covered = {place for position in reached for place in position.places}
        places = (place for cell in cells for place in graph.nav_grid.places(cell))
        apart = [place for place in places if place.has_room and place not in covered]
        return area_of(graph.nav_grid, apart), counted(len(apart), "place")

    def _standing_at(self, token: Token, position: Position) -> Token:
        point = position.anchor.point
        return replace(token, board=self._board.id, point=point, drawn_in=position.drawn_in, turned=position.turned)


def anchored_at(graph: StepGraph, target: Target, drawn_in: bool) -> list[Position]:
    """List the bodies anchored on the target that fit. The one that lies as the target asks comes first."""
    places = target.places(graph.nav_grid)
    is_big = graph.width - drawn_in > 1
    anchors = places if is_big else places[:1]
    return [body for anchor in anchors for body in graph.either_way_up(anchor, drawn_in, target.turned)]


def places_outward(nav_grid: NavGrid, start: Place) -> Iterator[Place]:
    """Yield the places round a start, nearest first, never passing through a wall."""
    queue, seen = deque([start]), {start}
    while queue and len(seen) < _NEARBY_PLACES:
        place = queue.popleft()
        yield place
        fresh = [link.place for link in nav_grid.links(place) if link.place not in seen]
        seen.update(fresh)
        queue.extend(fresh)


def may_be_within(nav_grid: NavGrid, body: tuple[Place, ...], other: tuple[Place, ...], steps: int) -> bool:
    """Rule out most of the bodies that `places_within` would, without drawing any lines."""
    apart = min(nav_grid.grid.steps_between(own.cell, place.cell) for own in body for place in other)
    if apart <= steps or apart > FURTHEST_FACED:
        return apart <= steps
    pairs = (body, other), (other, body)
    return any(len(one) == 1 and not set(two).isdisjoint(guarding(nav_grid, one[0]).faced) for one, two in pairs)


@cached_on_first_argument(8_192)
def places_within(
    nav_grid: NavGrid, body: tuple[Place, ...], steps: int, one_cell: bool, alternating: bool
) -> frozenset[Place]:
    """Find the places so many steps from a body, with a clear line to it.

    Only a guard in a passage adds to that count. `one_cell` says that whoever stands in the places could be one.
    """
    grid = nav_grid.grid
    pairs = [(own, place) for own in body for cell in grid.within(own.cell, steps) for place in nav_grid.places(cell)]
    if alternating and not grid.hexes:
        pairs = [(own, place) for own, place in pairs if alternating_steps(own.cell, place.cell) <= steps]
    counted_off = [place for _, place in pairs]
    if not all(nav_grid.is_open_round(own.cell, steps) for own in body):
        counted_off = list(compress(counted_off, nav_grid.in_sight([(own.point, place.point) for own, place in pairs])))
    faced = guarding(nav_grid, body[0]).faced if len(body) == 1 else ()
    guards = [guard for own in body for guard in guards_facing(nav_grid, own)] if one_cell else []
    return frozenset((*counted_off, *faced, *guards))
