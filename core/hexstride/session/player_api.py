"""All that the players can ask of a game or do in it, from whatever screen they have."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import Literal

from msgspec.structs import replace

from hexstride.caching import cached_on_first_argument
from hexstride.frame.board import Drawing, ReachFrame, RouteFrame
from hexstride.frame.panels import Button
from hexstride.frame.players import PlayersFrame
from hexstride.frame.targets import TargetMark, VantageFrame
from hexstride.frame.zones import ZoneKindFrame
from hexstride.geometry.grid import Point
from hexstride.interaction.drops import Drop, goes_somewhere, living_token_at, meaning_of_drop, target_of
from hexstride.interaction.gestures import Gesture, aim_at
from hexstride.interaction.shoves import shoves_on
from hexstride.interaction.zones import Laying
from hexstride.model.encounter import Encounter
from hexstride.model.journal import Command, Event
from hexstride.model.tokens import PARTY
from hexstride.projection.notices import notice_for
from hexstride.projection.players import players_buttons, players_frame
from hexstride.projection.preview import preview
from hexstride.projection.reach import reach_frame, shift_frame
from hexstride.projection.reach_search import ReachSearch, reach_search
from hexstride.projection.shoves import preview_of_choices
from hexstride.projection.slow_preview import PlayersPreview
from hexstride.projection.targets import ghost_marks, pointed_marks
from hexstride.projection.vantage import VantageQuestion, ranges_to_offer, vantage_frame, watchful_foes
from hexstride.projection.zones import zone_kinds, zone_sketch
from hexstride.session.queries import Queries
from hexstride.session.session import Session

PlayersManner = Literal["safest", "cheapest", "shift"]
ChangeListener = Callable[[Encounter, Sequence[Event]], None]


class PlayerApi:
    """The players' way into a session. It answers from what they know, and gives orders with their rights.

    Each method that gives an order returns what to tell them, which may be nothing. `on_change` is for the
    referee's side: it is called with the true encounter before the change, and the events as they happened.
    """

    def __init__(self, session: Session, on_change: ChangeListener | None = None) -> None:
        self.session = session
        self._on_change = on_change

    def frame(self) -> PlayersFrame:
        """Return what their screen shows. What the referee is still preparing is not in it."""
        history = self.session.history
        encounter, pictures = history.before_preparing.encounter, self.session.game.pictures
        return players_frame(
            encounter, pictures, may_take_back=history.latest.players_may_undo, records=self.session.game.records
        )

    def reach(self, token: int, manner: PlayersManner) -> ReachFrame:
        return shift_frame(self._known, token) if manner == "shift" else reach_frame(self._known, token)

    def reach_search(self, token: int) -> ReachSearch:
        """Give the usual `reach` as a search that is taken a step at a time, so that a screen need not wait for it."""
        return reach_search(self._known, token)

    def preview(self, token: int, pointer: Point, manner: PlayersManner) -> RouteFrame | None:
        route = _preview(self._known, self._gesture(token, pointer, manner))
        # If the drop would mean something other than a move, the hint says so in place of the refusal.
        if route and route.receipt.refusal and (choices := self.choices(token, pointer, manner)):
            foe, offered = living_token_at(self._known, pointer), self._drop(token, pointer, manner).choices
            if foe and offered[0] in shoves_on(self._known, token, foe):
                return preview_of_choices(self._known, route, foe, offered, {})
            return replace(route, receipt=replace(route.receipt, refusal="", hint=choices[0]))
        return route

    def route_search(self, token: int, pointer: Point, manner: PlayersManner) -> PlayersPreview:
        """Give `preview` as a search that is taken a step at a time, so that a screen need not wait for it."""
        find = partial(self.preview, token, pointer, manner)
        return PlayersPreview(self._known, self._gesture(token, pointer, manner), find)

    def target(self, token: int, other: int) -> tuple[TargetMark, ...]:
        """Give the chip for one token looking at another, if they know of both."""
        return pointed_marks(self._known, token, other)

    def targets_from(self, token: int, pointer: Point, manner: PlayersManner) -> tuple[TargetMark, ...]:
        """Give the chips on the nearest foes, from where a drop there would leave the token."""
        gesture = self._gesture(token, pointer, manner)
        route = _preview(self._known, gesture)
        return ghost_marks(self._known, gesture, route) if route else ()

    def ranges(self, token: int) -> list[str]:
        """Name the ranges that they may ask `where_to_hit_from` about."""
        return list(ranges_to_offer(self._known, self._known.by_id[token])) if self._is_theirs(token) else []

    def where_to_hit_from(self, token: int, target: int, range: str) -> VantageFrame | None:
        if range not in self.ranges(token) or target == token:
            return None
        attack = ranges_to_offer(self._known, self._known.by_id[token])[range]
        return vantage_frame(self._known, VantageQuestion(token, (target,), attack))

    def where_to_hide(self, token: int, foes: Sequence[int]) -> VantageFrame | None:
        """With no foes named, it hides from all that they know of."""
        if not self._is_theirs(token):
            return None
        foes = foes or watchful_foes(self._known, self._known.by_id[token])
        return vantage_frame(self._known, VantageQuestion(token, tuple(foes)))

    def choices(self, token: int, pointer: Point, manner: PlayersManner) -> list[str]:
        """List what a drop there could mean besides a plain move, such as a dash, a retreat or a declaration."""
        return list(dict(self._drop(token, pointer, manner).choices))

    def buttons(self, token: int, *, only_doors: bool = False) -> tuple[Button, ...]:
        return players_buttons(self.session.history.before_preparing.encounter, token, only_doors=only_doors)

    def pick_up(self, token: int) -> str:
        """Under some rules, picking a token up rolls a die."""
        command = Queries(self._known).on_picking_up(token)
        return self.do([command]) if command else ""

    def move(self, token: int, pointer: Point, manner: PlayersManner, choice: str | None = None) -> str:
        drop = self._drop(token, pointer, manner)
        return self.do(dict(drop.choices).get(choice or "", drop.commands))

    def press(self, token: int, button: Button) -> str:
        return self.do([Command(button.verb, token, button.args)])

    def zone_kinds(self) -> tuple[ZoneKindFrame, ...]:
        return zone_kinds(self._known, for_players=True)

    def zone_sketch(self, token: int, kind: str, points: Sequence[Point]) -> Drawing | None:
        """Show what a zone of the token's would hold and catch, as far as the players know."""
        return zone_sketch(self._known, Laying(kind, token).command(self._known, points))

    def place_zone(self, token: int, kind: str, points: Sequence[Point]) -> str:
        command = Laying(kind, token).own_command(self._known, points)
        return self.do([command]) if command else ""

    def end_turn(self) -> str:
        return self.do([Command("next")])

    def take_back(self) -> str:
        before = self.session.encounter
        outcome = self.session.do("undo", "players")
        self._announce(before, ())
        return "" if outcome.ok else outcome.message

    def do(self, commands: Sequence[Command]) -> str:
        """Carry out the commands one by one, and stop at the first that is refused."""
        history = self.session.history
        before, first, notices = self.session.encounter, history.length, []
        for command in commands:
            outcome = self.session.do(command, "players")
            if not outcome.ok:
                notices = [outcome.message]
                break
            notices.append(notice_for(history.latest.seen, self._known))
        self._announce(before, history.events_since(first))
        return " ".join(filter(None, notices))

    @property
    def _known(self) -> Encounter:
        return self.session.seen_by("players")

    def _is_theirs(self, token: int) -> bool:
        return token in self._known.by_id and self._known.by_id[token].side == PARTY

    def _gesture(self, token: int, pointer: Point, manner: PlayersManner) -> Gesture:
        return Gesture(token, aim_at(self._known, token, pointer, manner), manner)

    def _drop(self, token: int, pointer: Point, manner: PlayersManner) -> Drop:
        target = target_of(living_token_at(self._known, pointer), pointer)
        return meaning_of_drop(self._known, self._gesture(token, pointer, manner), target, by_players=True)

    def _announce(self, before: Encounter, events: Sequence[Event]) -> None:
        if self._on_change and self.session.encounter is not before:
            self._on_change(before, events)


@cached_on_first_argument()
def _preview(encounter: Encounter, gesture: Gesture) -> RouteFrame | None:
    """While the pointer stays in one place the same frame is returned, so the screen need not be repainted."""
    return preview(encounter, gesture, {}) if goes_somewhere(encounter, gesture) else None
