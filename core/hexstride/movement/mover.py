"""What planning and walking need to know of a token that is about to move, with a grid or without one."""

from collections.abc import Iterator, Sequence
from fractions import Fraction
from typing import Any, Generic, NamedTuple, Protocol, TypeVar

from msgspec import Struct

from hexstride.geometry.grid import Point
from hexstride.model.encounter import Encounter
from hexstride.model.journal import WalkedRoute
from hexstride.model.maps import Terrain
from hexstride.model.tokens import Token
from hexstride.movement.grid.step_graph import Position
from hexstride.movement.pricing import StepPricing, StepState
from hexstride.movement.target import Target
from hexstride.points import Number

# A leg is one step on a grid, and one straight line without a grid. Only its own kind of mover looks inside it.
LegT = TypeVar("LegT")


class Route(NamedTuple, Generic[LegT]):
    """A way from where a token stands, with its whole price."""

    legs: tuple[LegT, ...]
    cost: Fraction


class TooFar(NamedTuple):
    """The search gave up. Any route costs at least this."""

    cost: Fraction


class Checkpoint(NamedTuple):
    """A spot on a planned route at which the plan is held against the true state of the map."""

    position: Position | None  # It is None if the body turns out not to fit there.
    name: str
    ends_leg: bool = True
    looks_round: bool = True


class Spot(Struct, frozen=True, gc=False):
    """Somewhere that a token may stop. `safe_cost` is None if it cannot get there without provoking."""

    at: str
    cost: Number
    safe_cost: Number | None
    squeezed: bool
    point: Point
    turned: bool = False


class Mover(Protocol[LegT]):
    """One token about to move in one encounter: where it may be, how it can get there, and at what price."""

    encounter: Encounter
    token: Token
    pricing: StepPricing
    run: Fraction | None  # It may spend this on one straight line, where that is more than it has left.
    start: Position
    # Refusals use these phrases: the token cannot "stand in" a cell, or cannot "step" from one to another.
    standing_phrase: str
    stepping_phrase: str

    # Where it may be

    def threats_at_start(self) -> tuple[Token, ...]: ...

    def met_at(self, position: Position) -> tuple[Token, ...]:
        """List the creatures that the token would overlap there."""

    def in_the_way(self, position: Position) -> Token | None:
        """Find a creature that keeps the token from stopping there. It may always stay where it is."""

    def fits(self, position: Position) -> bool:
        """Say whether the map leaves it room to stop there, other creatures aside."""

    def may_stop(self, position: Position) -> bool: ...

    # Where an order may send it

    def position_at(self, target: Target, drawn_in: bool, after: Position | None = None) -> Position | None:
        """Return the body that is anchored exactly on the target, if there is one.

        If it could lie either way up, it lies so as to be one step `after` a position, which is the start by default.
        """

    def endings(self, goal: Target, *, squeezed: bool) -> list[list[Position]]:
        """List the positions that a routed move to the goal may end in. They come in groups, the preferred first."""

    def neighbours(self) -> list[Position]:
        """List the positions that are one step from the start. There are none without a grid."""

    def ends_beside(self, other: Token) -> list[Position]:
        """List the free positions next to another token."""

    def ends_threatening(self, other: Token) -> list[Position]:
        """List the positions in which it could stop and have another token within its reach."""

    def ends_along(self, trail: Sequence[Position]) -> Iterator[list[Position]]:
        """Yield groups of free positions on a leader's trail, in the trail's order and about a cell apart."""

    # Routes

    def find_route(
        self, waypoints: Sequence[Target], ends: Sequence[Position], left: Fraction | None, *, safest: bool
    ) -> Route[LegT] | TooFar | None:
        """Find the best affordable route to any of the ends. If none is affordable, find the cheapest."""

    def straight_route(
        self, waypoints: Sequence[Target], ends: Sequence[Position], run: Fraction, *, safest: bool
    ) -> Route[LegT] | None:
        """Find a straight route to one of the ends. It need not look for one that costs more than `run`."""

    def extended(self, route: Route[LegT], end: Position) -> Route[LegT] | None:
        """Add one leg to a route, or return None if no single leg gets there."""

    def spots(self, left: Fraction | None, run: Fraction | None, *, passing: bool = False) -> list[Spot]:
        """List where it can afford to stop. If nothing is `left` to count, that is only where it stands.

        If it is only `passing`, the spots of the creatures that it may pass through are listed too.
        """

    # What happens on a route

    def end_of(self, leg: LegT) -> Position: ...

    def walked(self, legs: Sequence[LegT]) -> WalkedRoute:
        """Describe the legs as the journal records them, with their lines, charges and provocations."""

    def trail(self, legs: Sequence[LegT]) -> list[Position]:
        """List the positions that it passes through, the last first."""

    def state_after(self, legs: Sequence[LegT]) -> StepState: ...

    def terrain_entered(self, legs: Sequence[LegT]) -> Iterator[tuple[Terrain, str]]:
        """Yield the terrain that hinders it on the way, each with the name of the cell where it is entered."""

    def checkpoints(self, planned: Sequence[LegT], left: Fraction | None) -> Iterator[Checkpoint]:
        """Yield the spots at which to test legs that were planned on less knowledge than this mover has."""

    def blocker(self, route: Route[LegT], end: Position) -> Token | None:
        """Find the creature, if it is one, that keeps a route from being extended to there."""

    def hidden_terrain(self, route: Route[LegT]) -> list[Terrain]:
        """Find hidden terrain that the route has walked into by its end."""


AnyMover = Mover[Any]
AnyRoute = Route[Any]
