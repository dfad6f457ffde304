"""The move or the action that the players are making on their screen."""

import math
from collections.abc import Callable
from functools import partial

from msgspec.structs import replace
from PySide6.QtCore import QObject

from hexstride.frame.board import ReachFrame, RouteFrame, TokenFrame
from hexstride.frame.panels import Button
from hexstride.frame.players import PlayersFrame
from hexstride.frame.targets import TargetMark
from hexstride.geometry.grid import Point
from hexstride.values import Argument, TokenId
from hexstride_gui.long_work import LongWork
from hexstride_gui.players.buttons import BUTTONS_WIDTH, ScreenButton, row_width
from hexstride_gui.players.doors import DoorHandle, door_handles, door_of
from hexstride_gui.players.game import Manner, PlayersGame, ReachSteps
from hexstride_gui.players.route_finder import RouteFinder
from hexstride_gui.players.vantage import VantageAsker
from hexstride_gui.players.zones import ZonePlacer

_ACTIONS_SHOWN = 4  # The rest are behind "More…".
_MOST_CHOICES = 5
_AMOUNTS = (1, 2, 3, 4, 8, 12, 50, 100)


def _priced(button: Button) -> str:
    return button.label if not button.price or button.price.startswith("0 ") else f"{button.label} ({button.price})"


class PlayerMoveController:
    """Holds the players' selected token, its unfinished move or action, and the buttons that they are offered."""

    def __init__(self, game: PlayersGame, changed: Callable[[], object], parent: QObject) -> None:
        self._game = game
        self._changed = changed
        self.content: PlayersFrame | None = None
        self.locked = False
        self.token: int | None = None
        self.reach: ReachFrame | None = None
        self.reach_work = LongWork(parent, self._show_more_reach)
        self._reach_search: ReachSteps | None = None
        self.route: RouteFrame | None = None
        self.targets: tuple[TargetMark, ...] = ()
        self.targets_are_due = False  # The ghost has moved since its chips were worked out.
        self.message = ""
        self.controls: list[ScreenButton] = []
        self._manner: Manner = "safest"
        self._pointer: Point | None = None
        self.finder = RouteFinder(parent, self._show_route)
        self._once_found: Callable[[], None] | None = None  # The token was let go of before its route was found.
        self._needs_confirming = False  # That drop is only to show the move.
        self._waiting = False  # The move is shown, and waits to be confirmed.
        self._pending: Button | None = None  # This action still needs an argument.
        self._gathered: dict[int, str] = {}  # These tokens, by id, have been touched for the pending action.
        self._buttons: tuple[Button, ...] = ()
        self._all_actions = False
        self.placer: ZonePlacer | None = None
        self.asker: VantageAsker | None = None
        self.handles: list[DoorHandle] = []
        self._door: DoorHandle | None = None  # This door was tapped, and what to do with it waits to be confirmed.

    @property
    def is_at_rest(self) -> bool:
        """No move is being planned, and nothing is being asked or told."""
        return not (self.route or self.targets or self.placer or self.message)

    def show(self, content: PlayersFrame, *, locked: bool) -> None:
        if (content, locked) != (self.content, self.locked):
            self.content, self.locked, self.message = content, locked, ""
            movable = () if locked else content.movable
            self.select(self.token if self.token in movable else movable[0] if len(movable) == 1 else None)

    def handle_at(self, point: Point) -> DoorHandle | None:
        under = (handle for handle in self.handles if handle.holds(point))
        return min(under, key=lambda handle: math.dist(handle.at, point), default=None)

    def may_move(self, token_frame: TokenFrame) -> bool:
        return bool(
            self.content
            and not self.locked
            and token_frame.token in self.content.movable
            and not (self._pending or self.placer)
        )

    def select(self, token: int | None) -> None:
        if token != self.token:
            self._manner = "safest"
        if self.asker:
            self.message = "" if self.message == self.asker.message else self.message
        self.token, self.asker = token, None
        doors = self.content.frame.doors if self.content else ()
        self._buttons = tuple(each for each in self._game.buttons(token) if not door_of(each, doors)) if token else ()
        self.handles = door_handles(self._game, self.content, token) if self.content and not self.locked else []
        self._reach_search = self._game.reach_search(token) if token and self._manner != "shift" else None
        self.reach_work.take_on(self._reach_search)
        if self._reach_search:
            self.reach = self._reach_search.frame()
        else:
            self.reach = self._game.reach(token, self._manner) if token else None
        self.cancel()

    def _show_more_reach(self) -> None:
        if self._reach_search:
            self.reach = self._reach_search.frame()
            self._refresh()

    def cancel(self) -> None:
        self.route = self._pointer = self._pending = self._door = self.placer = self._once_found = None
        self.finder.cancel()
        self._waiting = self._all_actions = False
        self.targets, self.targets_are_due = (), False
        self._refresh()

    def aim(self, pointer: Point) -> None:
        if self.token and self._pointer is None:
            self._game.pick_up(self.token)
        if self.token:
            self._pointer, self._waiting, self.message, self._door = pointer, False, "", None
            self._once_found = None
            self.finder.take_on(self._game.route_search(self.token, pointer, self._manner))

    def _show_route(self, route: RouteFrame | None) -> None:
        is_found = not self.finder.is_searching
        if route is not self.route:
            self.route, self.targets_are_due = route, is_found
            if not is_found:
                self.targets = ()
            self._refresh()
        if is_found and (let_go := self._once_found):
            self._once_found = None
            let_go()

    def answer_from_the_ghost(self) -> None:
        if self.targets_are_due and self.token and self._pointer and not self.finder.is_searching:
            self.targets = self._game.targets_from(self.token, self._pointer, self._manner)
            self.targets_are_due = False
            self._changed()

    def point_at(self, token_frame: TokenFrame | None) -> None:
        """Show the chip for the token that is pointed at. While a move is shown, the chips are those of its ghost."""
        if not self.route:
            targets = self._game.target(self.token, token_frame.token) if self.token and token_frame else ()
            if targets != self.targets:
                self.targets = targets
                self._changed()

    def let_go(self, *, confirm: bool) -> None:
        """A mouse's drop is the move. A finger's has to be confirmed, and so has one that needs a dash."""
        if self.finder.is_searching:
            self._once_found, self._needs_confirming = partial(self.let_go, confirm=confirm), confirm
            self.finder.show_now()
        elif not (self.token and self._pointer and self.route):
            self.cancel()
        elif self._game.choices(self.token, self._pointer, self._manner) or (
            confirm and not self.route.receipt.refusal
        ):
            self._waiting = True
            self._refresh()
        else:
            self._move(None)

    def finish_the_drop(self) -> None:
        """Make the move of a drop that still waits for its route. One that would only be shown is not waited for."""
        if self._once_found and not self._needs_confirming:
            self.finder.finish()

    def tap(self, point: Point, token_frame: TokenFrame | None) -> None:
        if self.placer:
            self.placer.tap(point)
        elif self.asker and token_frame and token_frame.token != self.token:
            self.cancel()
            self.asker.tap(token_frame.token)
        elif self._all_actions and not self._pending:
            self.cancel()
        elif self._pending and self._pending.asks[0][0] == "cell":
            self._given(point)
        elif self._pending and token_frame and self._pending.asks[0][0] == "tokens":
            self._gathered[token_frame.token] = token_frame.name
            self.message = f"{self._pending.label}: {', '.join(self._gathered.values())}"
            self._refresh()
        elif self._pending and token_frame:
            self._given(TokenId(token_frame.token))
        elif not self._pending and (handle := self.handle_at(point)):
            self._use_door(handle)
        elif self.token and token_frame and not self._game.choices(self.token, point, self._manner):
            # Nothing can be done to it by a drop, so the tap only asks about it.
            self._back_out()
            self.point_at(token_frame)
        elif self.token and not self._pending:
            self.aim(point)
            if token_frame:
                self.targets, self.targets_are_due = self._game.target(self.token, token_frame.token), False
            self.let_go(confirm=True)

    def _use_door(self, handle: DoorHandle) -> None:
        """A door that costs nothing is used at once. Otherwise the price is shown first."""
        self.select(handle.token)
        if len(handle.buttons) == 1 and _priced(handle.buttons[0]) == handle.buttons[0].label:
            self._press(handle.buttons[0])
        else:
            self._door = handle
            self._refresh()

    def _move(self, choice: str | None) -> None:
        assert self.token and self._pointer
        self._give_order(partial(self._game.move, self.token, self._pointer, self._manner, choice))

    def _give_order(self, order: Callable[[], str]) -> None:
        self._manner = "safest"
        self.message = order()
        self.select(self.token)

    def _press(self, button: Button) -> None:
        assert self.token
        if not button.asks:
            self._give_order(partial(self._game.press, self.token, button))
            return
        kind, prompt, _ = button.asks[0]
        self._pending, self._gathered, self.route = button, {}, None
        self.message = f"{button.label}: {prompt.lower()}?" if kind == "number" else f"{button.label}: touch {prompt}."
        self._refresh()

    def _given(self, *args: Argument) -> None:
        assert self._pending
        self._press(replace(self._pending, args=(*self._pending.args, *args), asks=self._pending.asks[1:]))

    def _toggle(self, manner: Manner) -> None:
        self._manner = "safest" if self._manner == manner else manner
        self.select(self.token)

    def _place_a_zone(self) -> None:
        assert self.token
        self.cancel()
        self.placer = ZonePlacer(self._game, self.token, self._refresh, self._give_order)
        self._refresh()

    def _ask_where(self, *, to_hit: bool) -> None:
        assert self.token
        self.asker = VantageAsker(self._game, self.token, self._refresh, to_hit=to_hit)
        self.cancel()

    def _show_all_actions(self) -> None:
        self._all_actions = True
        self._refresh()

    def _back_out(self) -> None:
        # Backing out of a move keeps the answer that it was being planned by.
        self.message, self.placer, self.asker = "", None, self.asker if self.route else None
        self.cancel()

    def _refresh(self) -> None:
        asking = self.placer or (None if self.route or self._door else self.asker)
        self.message = asking.message if asking else self.message
        self.controls = self._controls()
        self._changed()

    def _controls(self) -> list[ScreenButton]:
        content, cancel = self.content, ScreenButton("Cancel", self._back_out)
        if self._once_found and self.finder.is_searching:
            return [cancel]
        if content is None or self.locked or (self.route and not self._waiting):
            return []
        if self.placer:
            return [*self.placer.controls(), cancel]
        if self._pending:
            kind, _, optional = self._pending.asks[0]
            done = (
                ScreenButton("Done", partial(self._given, *map(TokenId, self._gathered)), True)
                if self._gathered and kind == "tokens"
                else ScreenButton("Nobody", self._given)
            )
            amounts = [
                ScreenButton(str(amount), partial(self._given, amount)) for amount in _AMOUNTS if kind == "number"
            ]
            return [done, cancel] if optional and not amounts else [*amounts, cancel]
        if handle := self._door:
            labels = (_priced(each).replace(f" {handle.door.name}", " the door", 1) for each in handle.buttons)
            uses = zip(labels, handle.buttons, strict=True)
            return [*(ScreenButton(label, partial(self._press, each), True) for label, each in uses), cancel]
        if self._waiting and self.token and self._pointer:
            choices = self._game.choices(self.token, self._pointer, self._manner)[:_MOST_CHOICES]
            ways = [ScreenButton(choice, partial(self._move, choice), True) for choice in choices]
            return [*(ways or [ScreenButton("Move here", partial(self._move, None), True)]), cancel]
        if self.asker:
            return [*self.asker.controls(), cancel._replace(label="Done")]
        actions = [ScreenButton(_priced(button), partial(self._press, button)) for button in self._buttons]
        actions += [ScreenButton("Zone…", self._place_a_zone)] if self.token else []
        if self.token and content.in_fight:
            actions += [
                ScreenButton("Where can I hit from?", partial(self._ask_where, to_hit=True)),
                ScreenButton("Where can I hide?", partial(self._ask_where, to_hit=False)),
            ]
        if self._all_actions:
            return [*actions, cancel._replace(lit=True)]
        rows = (self._usual_controls(content, actions, count) for count in range(_ACTIONS_SHOWN, 0, -1))
        fitting = (row for row in rows if row_width(row) <= BUTTONS_WIDTH)
        return next(fitting, None) or self._usual_controls(content, actions, 0)

    def _usual_controls(self, content: PlayersFrame, actions: list[ScreenButton], count: int) -> list[ScreenButton]:
        offered = [
            (
                ScreenButton("Shift", partial(self._toggle, "shift"), self._manner == "shift"),
                self.token and content.may_shift,
            ),
            (
                ScreenButton("Cheapest way", partial(self._toggle, "cheapest"), self._manner == "cheapest"),
                self.reach and self.reach.provoking,
            ),
            *((action, True) for action in actions[:count]),
            (ScreenButton("More…", self._show_all_actions), actions[count:]),
            (ScreenButton("Take back", partial(self._give_order, self._game.take_back)), content.may_take_back),
            (ScreenButton("End turn", partial(self._give_order, self._game.end_turn), True), content.may_end_turn),
        ]
        return [control for control, wanted in offered if wanted]
