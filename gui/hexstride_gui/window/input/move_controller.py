"""The move that the referee is dragging, clicking or steering, and has not yet made."""

import math
from collections.abc import Callable
from fractions import Fraction

from msgspec.structs import replace
from PySide6.QtCore import QObject, QPointF, QRectF, Qt, Signal

from hexstride.frame.board import ReachFrame
from hexstride.geometry.grid import Point
from hexstride.interaction import gestures
from hexstride.interaction.aiming import Aim, Manner
from hexstride.interaction.drops import Target, goes_somewhere
from hexstride.interaction.gestures import Gesture
from hexstride.interaction.heights import can_fly
from hexstride.model.encounter import Encounter
from hexstride.model.journal import Command
from hexstride.projection.board import frame_of, points_to_frame
from hexstride.projection.danger import danger_search, foes_of_the_party
from hexstride.projection.light import LightSearch, for_the_referee
from hexstride.projection.reach import shift_frame, threats_to
from hexstride.projection.reach_search import reach_search
from hexstride.projection.slow_preview import SlowDrop, SlowPreview
from hexstride_gui.canvas.view import MapView
from hexstride_gui.long_work import LongWork
from hexstride_gui.paint.primitives import rect_of
from hexstride_gui.window.controller import GameController
from hexstride_gui.window.input.route_work import RouteWork
from hexstride_gui.window.input.turn_follower import TurnFollower

_NEAR_ENOUGH = 0.4  # Without a grid, points this many cells apart count as the same spot.


class MoveController(QObject):
    """Holds the move being made, and keeps the map view showing the game, the reach and that move's route."""

    changed = Signal()
    modes_changed = Signal()
    choice_wanted = Signal(QPointF, object)  # It carries where to open the menu, and the choices.

    def __init__(self, controller: GameController, view: MapView) -> None:
        super().__init__(view)
        self.controller = controller
        self.view = view
        self.gesture: Gesture | None = None
        self.cheapest = False
        self.single_file = False
        self.latched: Manner | None = None  # A button set this manner.
        self.held: Manner | None = None  # Holding Shift or Ctrl set this manner.
        self.prices = False
        self.danger = False
        self.pointed: str | None = None  # This is the verb of the action under the pointer.
        self.picking: Callable[[Point], None] | None = None  # This takes the next click on the map.
        self._hint = ""
        self._pointer: Point | None = None
        self._over: int | None = None
        self._asked: object = None
        self._past_waypoints: Encounter | None = None
        self._encounter: Encounter | None = None  # This was shown last, with this selection.
        self._selection: tuple[int, ...] = ()
        self.danger_work = LongWork(self, self._show_reach)
        self.danger_work.shown.connect(self.changed)
        self.light_work = LongWork(self, self._show_frame)
        self.reach_work = LongWork(self, self._show_reach)
        self.route_work = RouteWork(self, self._show_route)
        self._menu_at = QPointF()
        controller.changed.connect(self._show_game)
        controller.opened.connect(self.look_at_the_game)
        controller.walked.connect(view.glide)
        TurnFollower(controller, view, lambda: bool(self.gesture or self.picking))

    @property
    def manner(self) -> Manner:
        manner = self.held or self.latched
        if manner is None or (manner == "shift" and not self.can_shift):
            return "cheapest" if self.cheapest else "safest"
        return manner

    @property
    def can_shift(self) -> bool:
        return self.controller.session.queries.can_shift

    @property
    def is_marching(self) -> bool:
        return not self.controller.encounter.fight and len(self.controller.selection) > 1

    def go_the_other_way(self) -> None:
        """Switch a party between formation and single file, and one token between the safest and the cheapest route."""
        mode = "single_file" if self.is_marching else "cheapest"
        self.set_modes(**{mode: not getattr(self, mode)})

    def set_modes(self, **modes: object) -> None:
        """Change `cheapest`, `single_file`, `latched`, `held`, `prices`, `danger` or `pointed`."""
        if any(getattr(self, mode) != value for mode, value in modes.items()):
            for mode, value in modes.items():
                setattr(self, mode, value)
            # Letting go of Shift just after a drop must not change what was dropped.
            gesture = None if isinstance(self.route_work.preview, SlowDrop) else self.gesture
            if gesture and self._pointer:
                self.aim(gesture.token, self._pointer, self._hint, self._over)
            elif gesture:
                self._set_gesture(gesture._replace(manner=self.manner, single_file=self.single_file), self._hint)
            self._show_reach()
            self.changed.emit()
            self.modes_changed.emit()

    def aim(self, token: int, pointer: Point, hint: str = "", over: int | None = None) -> None:
        """`over` is the token under the pointer, if a drop there could mean more than a move."""
        self._pointer, self._over = pointer, over
        self._set_gesture(
            self._gesture_to(token, gestures.aim_at(self.controller.encounter, token, pointer, self.manner)), hint
        )

    def aim_nowhere(self) -> None:
        """Take the route away, but keep the token picked up and its reach on show."""
        if self.gesture:
            self._pointer = None
            self._set_gesture(
                self.gesture._replace(aim=gestures.own_aim(self.controller.encounter, self.gesture.token)), ""
            )

    def aim_at(self, token: int, pointer: Point) -> Aim:
        """Return where a click there would aim. Without a grid, a click on the ghost leaves it where it is."""
        if self.gesture and self.gesture.token == token and self._is_at(pointer, self.gesture.aim.middle):
            return self.gesture.aim
        return gestures.aim_at(self.controller.encounter, token, pointer, self.manner)

    def _is_at(self, point: Point, other: Point) -> bool:
        return math.dist(point, other) < (
            _NEAR_ENOUGH if self.controller.encounter.board.map.grid_kind == "none" else 1e-6
        )

    def steer(self, across: int, down: int) -> None:
        token = self.controller.selection[0]
        if not self.gesture:
            self.controller.pick_up(token)
        encounter = self.controller.encounter
        gesture = self.gesture_of(token)
        aim = gestures.steered(encounter, gesture, across, down)
        self._pointer = None
        self.view.bring_into_view(aim.middle)
        self._set_gesture(gesture._replace(aim=aim), "Enter moves here")

    def turn_ghost(self, token: int, sides: int) -> None:
        self._set_gesture(self.gesture_of(token)._replace(turns=sides), self._hint if self.gesture else "")

    @property
    def is_flying(self) -> bool:
        """Whether the move being made can be given a height."""
        is_routed = self.manner in ("safest", "cheapest") and not self.is_marching
        return bool(self.gesture and is_routed and can_fly(self.controller.encounter, self.gesture.token))

    def set_rise(self, feet: Fraction) -> None:
        if self.gesture:
            self._set_gesture(self.gesture._replace(rise=feet), self._hint)

    def toggle_waypoint(self) -> None:
        if self.gesture and self.manner in ("safest", "cheapest"):
            here, waypoints = self.gesture.aim.point, self.gesture.waypoints
            others = tuple(point for point in waypoints if not self._is_at(point, here))
            if others != waypoints or self.gesture.aim != gestures.own_aim(
                self.controller.encounter, self.gesture.token
            ):
                self._set_waypoints(others if others != waypoints else (*waypoints, here))

    def drop_last_waypoint(self) -> None:
        if self.gesture:
            self._set_waypoints(self.gesture.waypoints[:-1])

    def gesture_of(self, token: int) -> Gesture:
        """Return the move being made, or one that goes nowhere if the token has not been aimed yet."""
        return self.gesture or self._gesture_to(token, gestures.own_aim(self.controller.encounter, token))

    def commit(self) -> None:
        """Make the move that was clicked or steered."""
        if self.gesture:
            self.drop(self.gesture.token, None, self.view.on_screen(self.gesture.aim.middle))

    def drop(self, token: int, target: Target | None, menu_at: QPointF) -> None:
        """Let go of the token, and either give the order that this means or offer the choices."""
        self.gesture, self._menu_at, self._asked = self.gesture_of(token), menu_at, None
        self.route_work.start(SlowDrop(self.controller.encounter, self.gesture, self.controller.pictures, target))

    def pick(self, take: Callable[[Point], None] | None) -> None:
        self.picking = take
        self.view.viewport().setCursor(Qt.CursorShape.CrossCursor if take else Qt.CursorShape.ArrowCursor)

    def cancel(self) -> None:
        self.gesture = self._past_waypoints = self._pointer = None
        self.route_work.stop()
        self.view.show_route(None)
        self._show_reach()
        self.changed.emit()

    def _gesture_to(self, token: int, aim: Aim) -> Gesture:
        company = tuple(other for other in self.controller.selection if other != token)
        waypoints, turns = (self.gesture.waypoints, self.gesture.turns) if self.gesture else ((), 0)
        rise = self.gesture.rise if self.gesture else Fraction(0)
        return Gesture(token, aim, self.manner, waypoints, company, self.single_file, turns, rise)

    def _set_gesture(self, gesture: Gesture, hint: str) -> None:
        over = self._over if self._pointer and self._over in self.controller.encounter.by_id else None
        if self.gesture and (gesture, hint, over) == self._asked:
            return
        picked_up, self.gesture, self._hint, self._asked = self.gesture is None, gesture, hint, (gesture, hint, over)
        if picked_up:
            self._show_reach()
        encounter, pictures = self.controller.encounter, self.controller.pictures
        self.route_work.start(
            SlowPreview(encounter, gesture, pictures, over) if goes_somewhere(encounter, gesture) else None
        )

    def _show_route(self) -> None:
        preview = self.route_work.preview
        if isinstance(preview, SlowDrop) and preview.drop:
            self.cancel()
            if preview.drop.choices:
                self.choice_wanted.emit(self._menu_at, preview.drop.choices)
            elif preview.drop.commands:
                self.controller.do(preview.drop.commands)
            return
        route = preview.frame if preview else None
        if route and self._hint and not route.receipt.refusal:
            route = replace(route, receipt=replace(route.receipt, hint=self._hint))
        self.view.show_route(route)
        self.changed.emit()

    def _set_waypoints(self, waypoints: tuple[Point, ...]) -> None:
        assert self.gesture
        self._set_gesture(self.gesture._replace(waypoints=waypoints), self._hint)
        # From here on, the reach is what would be left after the last waypoint.
        rush = Command("rush", self.gesture.token, waypoints)
        self._past_waypoints = self.controller.session.queries.after([rush]) if waypoints else None
        self._show_reach()

    def _show_frame(self) -> None:
        controller, encounter = self.controller, self.controller.encounter
        viewer = controller.selected[0] if controller.sees_as_selected and len(controller.selection) == 1 else None
        lights = LightSearch(encounter, self.view.on_map(QRectF(self.view.viewport().rect()).center()))
        self.light_work.take_on(lights)
        frame = frame_of(encounter, controller.pictures, without_lights=set(lights.to_go))
        frame = for_the_referee(frame, encounter, viewer, every_lamp=controller.shows_lamps)
        self.view.show_frame(frame, controller.selection)

    def _show_game(self) -> None:
        only_selected, self._encounter = self.controller.encounter is self._encounter, self.controller.encounter
        self._show_frame()
        gesture, self.gesture = self.gesture, None
        if self.controller.by_players:
            self._past_waypoints = None
            if gesture:
                self._set_gesture(gesture, self._hint)
            else:
                self._show_reach()
        else:
            self.pick(None)
            self.pointed = None
            if only_selected and self.controller.selection != self._selection and not (gesture or self.danger):
                # The hand is waiting for the reach, so that is painted before its bands and the panels are worked out.
                self._show_reach(bands=False)
                if self.view.reach:
                    self.view.paint_now()
            self.cancel()
        self._selection = self.controller.selection

    def _show_reach(self, *, bands: bool = True) -> None:
        encounter, selection = self.controller.encounter, self.controller.selection
        token = self.gesture.token if self.gesture else selection[0] if len(selection) == 1 else None
        wanted = encounter.fight and (self.gesture or self.prices or self.controller.session.queries.is_time_to_move)
        reach = self._reach_of(token if wanted else None, bands=bands)
        if self.danger:
            foes = foes_of_the_party(encounter)
            chosen = tuple(foe for foe in foes if foe in selection)
            # A foe's own reach would hide its danger.
            under = ReachFrame() if reach is None or (chosen and not self.gesture) else reach
            search = danger_search(encounter, chosen or foes)
            self.danger_work.take_on(search)
            reach = replace(under, danger=search.tiles, foes_to_go=search.foes_to_go)
        else:
            self.danger_work.take_on(None)
        self.view.show_reach(reach, prices=self.prices or self.manner == "shift")

    def _reach_of(self, token: int | None, *, bands: bool) -> ReachFrame | None:
        encounter = self.controller.encounter
        is_placing = self.manner == "place" and (self.gesture or self.latched)
        if token and not (is_placing or self.manner == "shift"):
            search = reach_search(self._past_waypoints or encounter, token)
            self.reach_work.take_on(search if bands else None)
            return search.frame(self.pointed, bands=bands)
        self.reach_work.take_on(None)
        if not token:
            return None
        return ReachFrame(threats=threats_to(encounter, token)) if is_placing else shift_frame(encounter, token)

    def look_at_the_game(self) -> None:
        encounter = self.controller.encounter
        self.view.set_map(rect_of(encounter.board.map.box))
        self.view.start_on(points_to_frame(encounter))
