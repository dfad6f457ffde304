"""What is drawn over the map for a move. It follows the cells on a grid, and is smooth without one."""

from collections.abc import Sequence
from fractions import Fraction
from typing import Protocol

from hexstride.engine.rule_set import RuleSet
from hexstride.frame.board import ReachFrame, RouteLabel
from hexstride.geometry.shapes import Area, Line
from hexstride.geometry.tiled_area import AreaTile
from hexstride.model.encounter import Encounter
from hexstride.model.journal import WalkedRoute
from hexstride.model.maps import Board
from hexstride.model.tokens import Token
from hexstride.movement.grid.step_graph import Position
from hexstride.movement.space import is_gridless
from hexstride.projection import grid_overlays, gridless_overlays


class DangerSoFar(Protocol):
    """Where the foes that have been added could strike."""

    def add(self, encounter: Encounter, foe: Token, points: Fraction, /) -> None:
        """Add a foe that may first spend so many points."""

    def outline_more(self) -> bool:
        """Take one short step in bringing the tiles up to date, and return whether another is needed."""

    def tiles(self) -> tuple[AreaTile, ...]: ...


class Overlays(Protocol):
    """The modules `grid_overlays` and `gridless_overlays` each provide these functions."""

    def reach_frame(self, encounter: Encounter, token_id: int, /) -> ReachFrame:
        """Draw the reach of a living token in a fight, without its inner zone or its bands."""

    def is_slow(self, encounter: Encounter, token_id: int, /) -> bool:
        """Say whether that reach takes so long that it should fill in."""

    def quick_frame(self, encounter: Encounter, token_id: int, /) -> ReachFrame:
        """Draw as much of that reach as can be found at once. All that it shows is true."""

    def with_bands(self, encounter: Encounter, token_id: int, /) -> ReachFrame:
        """Draw that reach with its ranges and its outer bands."""

    def shift_frame(self, encounter: Encounter, token_id: int, /) -> ReachFrame:
        """Draw where the token could shift to."""

    def area_within(self, encounter: Encounter, token_id: int, points: Fraction, /) -> Area:
        """Find where the token could stop for so many points."""

    def stops(self, encounter: Encounter, token_id: int, /) -> list[Position]:
        """List positions that stand for the whole of a token's reach."""

    def area_of_stops(self, encounter: Encounter, token_id: int, positions: Sequence[Position], /) -> Area:
        """Draw the part of the reach that some of those positions stand for."""

    def threats_to(self, encounter: Encounter, token_id: int, /) -> Area:
        """Merge every foe's threatened area into one outline."""

    def threats_along(
        self, encounter: Encounter, token_id: int, provoked: set[int], after: Encounter | None, /
    ) -> Area:
        """Merge the areas of the foes that a route provokes, and of those that threaten the token `after` it."""

    def gather_danger(self, encounter: Encounter, /) -> DangerSoFar:
        """Begin to find where a one-cell creature could be struck."""

    def cost_labels(self, rules: RuleSet, route: WalkedRoute, limit: Fraction, /) -> tuple[RouteLabel, ...]:
        """Label a route with its running cost."""

    def split_route(self, route: WalkedRoute, limit: Fraction, /) -> tuple[Line, Line]:
        """Split a route's line into the part that the limit pays for, and the rest."""

    def points_shown(self, left: Fraction, /) -> float:
        """Give the points that would be left after a move, as precisely as the token's ring should show them."""


def overlays_for(board: Board) -> Overlays:
    if is_gridless(board):
        return gridless_overlays
    return grid_overlays
