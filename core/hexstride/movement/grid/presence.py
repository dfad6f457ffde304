"""Where the other creatures block or threaten a mover. It is cached, since most stand still between orders."""

from fractions import Fraction
from functools import cached_property

from msgspec.structs import replace

from hexstride.caching import cached_on_first_argument
from hexstride.geometry.grid import Cell, Point
from hexstride.geometry.obstructions import Obstruction
from hexstride.geometry.places import Place
from hexstride.model.encounter import Encounter
from hexstride.model.tokens import FLY, Size, Token
from hexstride.movement import creatures
from hexstride.movement.grid.step_graph import Position, StepGraph
from hexstride.movement.zones import walls_on
from hexstride.points import ZERO

_DISTRICT = 8  # A district is a square with this many cells a side.


def district_at(point: Point) -> Cell:
    return int(point[0] // _DISTRICT), int(point[1] // _DISTRICT)


class Presence:
    """One creature as a mover finds it. Each part is worked out when first asked."""

    def __init__(self, encounter: Encounter, other: Token, token: Token, graph: StepGraph) -> None:
        self.other = other
        self.x, self.y = other.point
        # No position whose anchor is further than this from its point is affected.
        self.span = creatures.span_of(encounter, other) + graph.width
        self._encounter, self._token, self._graph = encounter, token, graph
        self._is_level_at: dict[Fraction, bool] = {}
        self._reaches: dict[Position, bool] = {}

    def is_level_with(self, position: Position) -> bool:
        """On uneven ground, say whether the mover would be neither above it nor below it there."""
        height = self._height_in(position)
        if height not in self._is_level_at:
            there = replace(self._token, elevation=height)
            self._is_level_at[height] = creatures.share_a_height(self._encounter, self.other, there)
        return self._is_level_at[height]

    def reaches(self, position: Position) -> bool:
        """On uneven ground, say whether height and low walls would let it strike the mover there."""
        if position not in self._reaches:
            encounter, there = self._encounter, replace(self._token, elevation=self._height_in(position))
            self._reaches[position] = creatures.could_threaten(encounter, self.other, there) and not (
                creatures.is_behind_a_low_wall(encounter, self.other, there, position.places)
            )
        return self._reaches[position]

    def _height_in(self, position: Position) -> Fraction:
        if self._token.mode == FLY:
            return self._token.elevation
        return position.footing.height if position.perch is None else position.perch

    @cached_property
    def districts(self) -> list[Cell]:
        (left, top), (right, bottom) = (district_at((self.x + by, self.y + by)) for by in (-self.span, self.span))
        return [(column, row) for column in range(left, right + 1) for row in range(top, bottom + 1)]

    @cached_property
    def filled(self) -> tuple[Place, ...]:
        """The places that it takes up. There are none if the mover passes over or under it."""
        encounter, other = self._encounter, self.other
        may_be_level = self._graph.relief or creatures.share_a_height(encounter, other, self._token)
        return creatures.filled_by(encounter, other) if creatures.takes_room(other) and may_be_level else ()

    @cached_property
    def threatened(self) -> dict[bool, frozenset[Place]]:
        """The places in which it threatens the mover, keyed by whether the mover's body is then of one cell."""
        encounter, width = self._encounter, self._graph.width
        # On uneven ground, the mover's height is tested at each position instead.
        token = replace(self._token, elevation=self.other.elevation) if self._graph.relief else self._token
        kinds = {width == 1, width <= 2} if creatures.could_threaten(encounter, self.other, token) else ()
        return {one_cell: creatures.threatened_area(encounter, self.other, one_cell=one_cell) for one_cell in kinds}

    @cached_property
    def met_in(self) -> frozenset[Position]:
        """The positions in which the mover would overlap it."""
        bodies = (body for place in self.filled for body in self._graph.over(place))
        return frozenset(filter(self.is_level_with, bodies) if self._graph.relief else bodies)

    @cached_property
    def threatens(self) -> frozenset[Position]:
        return frozenset(
            body
            for one_cell, places in self.threatened.items()
            for place in places
            for body in self._graph.over(place)
            if (len(body.places) == 1) == one_cell and (not self._graph.relief or self.reaches(body))
        )


@cached_on_first_argument(16)
def _cached_presences(
    graph: StepGraph, side: str, size: Size, elevation: Fraction, walls: Obstruction
) -> dict[int, Presence]:
    """Presences by token id. They are shared by all movers that agree in these arguments."""
    return {}


def presences(encounter: Encounter, token: Token, graph: StepGraph) -> list[Presence]:
    """The presence of every other creature on the token's map, except those that it carries."""
    bearer = encounter.bearer(token)
    # On uneven ground a walker's height goes by its position, so walkers at any height share these.
    elevation = ZERO if graph.relief and token.mode != FLY else bearer.elevation
    cached = _cached_presences(graph, token.side, bearer.size, elevation, walls_on(encounter, token.board))
    found = []
    for other in encounter.tokens:
        if other.board != token.board or (other.carried.by if other.carried else other.id) == token.id:
            continue
        if other.carried or token.carried:  # It then depends on a third token, so it is not cached.
            presence = Presence(encounter, other, token, graph)
        elif (known := cached.get(other.id)) and (known.other is other or known.other == other):
            presence = known
        else:
            presence = cached[other.id] = Presence(encounter, other, token, graph)
        found.append(presence)
    return found
