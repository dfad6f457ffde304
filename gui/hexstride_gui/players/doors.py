"""Doors that the players can use from where they stand. Each has a handle on the map to tap."""

import math
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from PySide6.QtGui import QPainter

from hexstride.frame.board import DoorMark
from hexstride.frame.panels import Button
from hexstride.frame.players import PlayersFrame
from hexstride.geometry.grid import Point, box_round, grown, middle
from hexstride.geometry.shapes import distance_to_line
from hexstride.values import Text
from hexstride_gui import theme
from hexstride_gui.paint.icons import paint_icon
from hexstride_gui.paint.primitives import circle, pen, rect_of
from hexstride_gui.players.game import PlayersGame

_HANDLE = 0.26  # This is a handle's radius, in cells.
_ON_THE_DOOR = 0.15  # A tap this near any part of a door is meant for it.
_WORTH_ASKING = 3  # The game is not asked about a token that is more than this many cells from every door.


class DoorHandle(NamedTuple):
    """A door, the token that would use it, and what that token can do to it."""

    door: DoorMark
    token: int
    buttons: tuple[Button, ...]

    @property
    def at(self) -> Point:
        return middle(self.door.line[:2])

    def holds(self, point: Point) -> bool:
        return math.dist(self.at, point) <= _HANDLE * 1.2 or distance_to_line([point], self.door.line) <= _ON_THE_DOOR


def door_of(button: Button, doors: Iterable[DoorMark]) -> DoorMark | None:
    names = [arg.text if isinstance(arg, Text) else arg for arg in button.args]
    return next((door for door in doors if names == [door.name] and button.label.endswith(door.name)), None)


def door_handles(game: PlayersGame, content: PlayersFrame, selected: int | None) -> list[DoorHandle]:
    """A door is used by the selected token if that can reach it, and otherwise by anyone who may move."""
    handles: dict[str, DoorHandle] = {}
    for token in sorted(_near_a_door(content), key=lambda token: token != selected):
        by_door: dict[DoorMark, list[Button]] = {}
        for button in game.buttons(token, only_doors=True):
            if door := door_of(button, content.frame.doors):
                by_door.setdefault(door, []).append(button)
        for door, buttons in by_door.items():
            handles.setdefault(door.name, DoorHandle(door, token, tuple(buttons)))
    return list(handles.values())


def _near_a_door(content: PlayersFrame) -> Iterator[int]:
    for token in content.frame.token_frames:
        if token.token in content.movable:
            near = rect_of(grown(box_round([token.centre]), token.radius + _WORTH_ASKING))
            if any(near.intersects(rect_of(grown(box_round(door.line), _HANDLE))) for door in content.frame.doors):
                yield token.token


def paint_handles(painter: QPainter, handles: Iterable[DoorHandle]) -> None:
    for handle in handles:
        circle(painter, handle.at, _HANDLE, theme.colour(theme.WINDOW, 0.92), pen(theme.ACCENT, 0.035))
        paint_icon(painter, "door-bold", handle.at, _HANDLE * 1.3, theme.WHITE)
