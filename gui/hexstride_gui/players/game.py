"""All that the players' screen can ask of the game."""

from collections.abc import Sequence
from typing import Literal, Protocol

from hexstride.frame.board import Drawing, ReachFrame, RouteFrame
from hexstride.frame.panels import Button
from hexstride.frame.targets import TargetMark, VantageFrame
from hexstride.frame.zones import ZoneKindFrame
from hexstride.geometry.grid import Point
from hexstride_gui.long_work import Steps

Manner = Literal["safest", "cheapest", "shift"]


class RouteSearch(Steps, Protocol):
    """The search for a drag's route. Until it ends, its frame has only the ghost."""

    @property
    def frame(self) -> RouteFrame | None: ...


class ReachSteps(Steps, Protocol):
    """The search for a reach. Until it ends, its frame has only a part of it."""

    def frame(self) -> ReachFrame: ...


class PlayersGame(Protocol):
    """The part of `PlayerApi` that the screen uses. It is a protocol so that this package imports only frames.

    Each method that gives an order returns what to tell the players, which may be nothing.
    """

    def reach(self, token: int, manner: Manner) -> ReachFrame: ...

    def reach_search(self, token: int) -> ReachSteps: ...

    def route_search(self, token: int, pointer: Point, manner: Manner) -> RouteSearch: ...

    def target(self, token: int, other: int) -> tuple[TargetMark, ...]: ...

    def targets_from(self, token: int, pointer: Point, manner: Manner) -> tuple[TargetMark, ...]: ...

    def ranges(self, token: int) -> list[str]: ...

    def where_to_hit_from(self, token: int, target: int, range: str) -> VantageFrame | None: ...

    def where_to_hide(self, token: int, foes: Sequence[int]) -> VantageFrame | None: ...

    def pick_up(self, token: int) -> str:
        """The token is picked up, which under some rules rolls a die."""

    def choices(self, token: int, pointer: Point, manner: Manner) -> list[str]:
        """List what a drop there could mean besides a plain move."""

    def move(self, token: int, pointer: Point, manner: Manner, choice: str | None = None) -> str: ...

    def buttons(self, token: int, *, only_doors: bool = False) -> tuple[Button, ...]: ...

    def press(self, token: int, button: Button) -> str: ...

    def zone_kinds(self) -> tuple[ZoneKindFrame, ...]: ...

    def zone_sketch(self, token: int, kind: str, points: Sequence[Point]) -> Drawing | None: ...

    def place_zone(self, token: int, kind: str, points: Sequence[Point]) -> str: ...

    def end_turn(self) -> str: ...

    def take_back(self) -> str: ...
