"""The players' seat at the referee's desk. Everything that goes through it is in the players' view."""

from functools import lru_cache

from hexstride.commands.choices import further
from hexstride.commands.gestures import Gesture, aim_at, commands_for, own_aim
from hexstride.frame.board import ReachFrame, RouteFrame
from hexstride.frame.panels import Button
from hexstride.geometry.grid import Point
from hexstride.knowledge.known import known
from hexstride.model.encounter import Encounter
from hexstride.model.journal import Command
from hexstride.projection.players import players_buttons
from hexstride.projection.preview import preview
from hexstride.projection.reach import reach_frame, shift_frame
from hexstride_gui.players.seat import Manner
from hexstride_gui.window.desk import Desk


@lru_cache(maxsize=1)
def _preview(encounter: Encounter, gesture: Gesture) -> RouteFrame | None:
    return None if gesture.aim == own_aim(encounter, gesture.token) else preview(encounter, gesture, {})


class PlayersSeat:
    def __init__(self, desk: Desk) -> None:
        self._desk = desk

    @property
    def _known(self) -> Encounter:
        return known(self._desk.encounter)

    def _gesture(self, token: int, pointer: Point, manner: Manner) -> Gesture:
        return Gesture(token, aim_at(self._known, token, pointer, manner), manner)

    def reach(self, token: int, manner: Manner) -> ReachFrame:
        return shift_frame(self._known, token) if manner == "shift" else reach_frame(self._known, token)

    def preview(self, token: int, pointer: Point, manner: Manner) -> RouteFrame | None:
        return _preview(self._known, self._gesture(token, pointer, manner))

    def bands(self, token: int, pointer: Point, manner: Manner) -> list[str]:
        return [label for label, _ in further(self._known, self._gesture(token, pointer, manner))]

    def move(self, token: int, pointer: Point, manner: Manner, band: str | None = None) -> str:
        gesture = self._gesture(token, pointer, manner)
        commands = dict(further(self._known, gesture)).get(band or "") or commands_for(self._known, gesture)
        return self._desk.do_for_players(commands)

    def buttons(self, token: int) -> tuple[Button, ...]:
        return players_buttons(self._desk.encounter, token)

    def press(self, token: int, button: Button) -> str:
        return self._desk.do_for_players(Command(button.verb, token, button.words))

    def end_turn(self) -> str:
        return self._desk.do_for_players("next")

    def take_back(self) -> str:
        return self._desk.do_for_players("undo")
