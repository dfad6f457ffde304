"""The mouse on the map: picking, dragging, clicking and panning."""

from dataclasses import dataclass

from PySide6.QtCore import QEvent, QObject, QPoint, QPointF, QRectF, Qt, QTimer, Signal
from PySide6.QtGui import QHelpEvent, QMouseEvent
from PySide6.QtWidgets import QToolTip

from hexstride.frame.board import DoorMark, Drawing
from hexstride.interaction.aiming import Manner
from hexstride.interaction.choices import Choice
from hexstride.interaction.drops import Target, declarations_on, target_of
from hexstride.model.journal import Command
from hexstride.model.maps import the_door
from hexstride.values import Text
from hexstride_gui.window.controller import Offer
from hexstride_gui.window.input.move_controller import MoveController
from hexstride_gui.window.tools.manager import ToolManager
from hexstride_gui.window.widgets.basic import plain_tip

_SLOP = 5  # A click may wander this many px.
_EDGE = 18  # A drag scrolls the map within this many px of the edge.
_LEFT, _RIGHT = Qt.MouseButton.LeftButton, Qt.MouseButton.RightButton


def manner_of(modifiers: Qt.KeyboardModifier) -> Manner | None:
    if modifiers & Qt.KeyboardModifier.ControlModifier:
        return "place"
    return "shift" if modifiers & Qt.KeyboardModifier.ShiftModifier else None


def _first_of(choices: list[Choice]) -> str:
    """Name the first choice, with an ellipsis if there are others."""
    label, _ = choices[0]
    return f"{label}…" if len(choices) > 1 else label


@dataclass
class _Press:
    """A mouse button that is down, and what has happened since it was pressed."""

    button: Qt.MouseButton
    start: QPointF
    last: QPointF
    token: int | None
    moved: bool = False
    cancelled: bool = False


class MouseHandler(QObject):
    """Turns mouse events on the map into selections, drags, drops, pans and the use of tools."""

    menu_wanted = Signal(QPointF)
    adding_wanted = Signal(QPointF)

    def __init__(self, move_controller: MoveController, tools: ToolManager) -> None:
        super().__init__(move_controller)
        self.tools = tools
        self.move_controller, self.controller, self.view = (
            move_controller,
            move_controller.controller,
            move_controller.view,
        )
        self._press: _Press | None = None
        self._scroller = QTimer(self, interval=16)
        self._scroller.timeout.connect(self._scroll_at_the_edge)
        self.view.viewport().installEventFilter(self)

    @property
    def holding(self) -> bool:
        """This is true while the button is down on a token, even if its drag has been called off."""
        return bool(self._press and self._press.token)

    def call_off(self) -> None:
        if self._press:
            self._press.cancelled = True
        self._scroller.stop()
        self.view.show_band(None)
        self.view.show_sketches("declaring", [])
        self.move_controller.cancel()

    def forget(self) -> None:
        """The window has lost the mouse, so no release will come."""
        if self._press:
            self.call_off()
            self._press = None

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if isinstance(event, QHelpEvent):
            self._show_tip(event)
            return True
        if not isinstance(event, QMouseEvent):
            return False
        with self.view.pointing_at(event.position()):
            self._handle(event)
        return True

    def _handle(self, event: QMouseEvent) -> None:
        self.move_controller.set_modes(held=manner_of(event.modifiers()))
        if self.tools.tool and not self._press and event.button() in (_LEFT, Qt.MouseButton.NoButton):
            self._use_tool(event)
            return
        match event.type():
            case QEvent.Type.MouseButtonDblClick if not self._press and self._double_click(event):
                pass
            case QEvent.Type.MouseButtonPress | QEvent.Type.MouseButtonDblClick:
                self._down(event)
            case QEvent.Type.MouseMove:
                self._move(event.position())
            case QEvent.Type.MouseButtonRelease if self._press and event.button() == self._press.button:
                press, self._press = self._press, None
                self._scroller.stop()
                if not press.cancelled:
                    self._up(press, event.position())
                self._move(event.position())

    def _use_tool(self, event: QMouseEvent) -> None:
        point = self.view.on_map(event.position())
        self.view.viewport().setCursor(Qt.CursorShape.CrossCursor)
        if event.type() == QEvent.Type.MouseMove:
            self.tools.move(point, pressed=bool(event.buttons() & _LEFT))
        elif event.type() == QEvent.Type.MouseButtonRelease:
            self.tools.release()
        else:
            self.view.setFocus()
            self.tools.press(point)

    def _down(self, event: QMouseEvent) -> None:
        if self._press:
            if event.button() == _RIGHT:
                self.move_controller.toggle_waypoint()
            return
        self.view.setFocus()
        position = event.position()
        if self.move_controller.picking and event.button() == _LEFT:
            self.move_controller.picking(self.view.on_map(position))
            return
        token_frame = self.view.token_at(self.view.on_map(position)) if event.button() == _LEFT else None
        self._press = _Press(event.button(), position, position, token_frame.token if token_frame else None)
        # Ctrl may be for adding it to the selection or for placing it, and a corpse may be only floor to
        # walk on. Which it is shows when the mouse moves, or is let go.
        if token_frame and self.move_controller.held != "place" and not self._is_floor(token_frame.token, position):
            self._pick_up(token_frame.token)

    def _is_floor(self, token: int, position: QPointF) -> bool:
        dead = self.controller.encounter.by_id[token].dead
        return dead and token not in self.controller.selection and self.view.in_reach(self.view.on_map(position))

    def _pick_up(self, token: int) -> None:
        self.move_controller.cancel()
        if token not in self.controller.selection:
            self.controller.select([token])

    def _move(self, position: QPointF) -> None:
        press, viewport = self._press, self.view.viewport()
        if press is None:
            over = self.view.token_at(self.view.on_map(position))
            if not self.move_controller.picking:
                viewport.setCursor(Qt.CursorShape.OpenHandCursor if over else Qt.CursorShape.ArrowCursor)
            return
        if press.cancelled or (not press.moved and (position - press.start).manhattanLength() <= _SLOP):
            return
        if press.token and not press.moved:
            self._pick_up(press.token)
            self.controller.pick_up(press.token)
            self.controller.noticed.emit(None)
            self._scroller.start()
            viewport.setCursor(Qt.CursorShape.ArrowCursor)
        press.moved = True
        if press.button != _LEFT:
            viewport.setCursor(Qt.CursorShape.ClosedHandCursor)
            self.view.pan(position.toPoint() - press.last.toPoint())
        elif press.token:
            self._drag(press.token, position)
        else:
            self.view.show_band(QRectF(press.start, position).normalized())
        press.last = position

    def _target_at(self, position: QPointF) -> Target:
        point = self.view.on_map(position)
        under = self.view.token_at(point)
        return target_of(under.token if under else None, point)

    def _drag(self, token: int, position: QPointF) -> None:
        encounter, target = self.controller.encounter, self._target_at(position)
        gesture = self.move_controller.gesture_of(token)
        if declared := declarations_on(encounter, gesture, target):
            self._show_declaring(token, position, declared)
            return
        self.view.show_sketches("declaring", [])
        self.move_controller.aim(token, self.view.on_map(position), over=target if isinstance(target, int) else None)

    def _show_declaring(self, token: int, position: QPointF, declared: list[Choice]) -> None:
        """Nobody is going anywhere yet, so there is a line to the target in place of a route."""
        self.move_controller.aim_nowhere()
        point = self.view.on_map(position)
        under = self.view.token_at(point)
        line = self.view.token_frames[token].token_frame.centre, under.centre if under else point
        self.view.show_sketches("declaring", [Drawing("ruler", line, text=_first_of(declared))])

    def _up(self, press: _Press, position: QPointF) -> None:
        adding = self.move_controller.held == "place"
        if press.button != _LEFT:
            if press.button == _RIGHT and not press.moved:
                self._right_click(position)
        elif press.moved and press.token:
            self._drop(press.token, position)
        elif press.moved:
            self.view.show_band(None)
            band, token_frames = QRectF(press.start, position).normalized(), self.view.token_frames
            caught = [
                token
                for token, item in token_frames.items()
                if band.contains(self.view.on_screen(item.token_frame.centre))
            ]
            self.controller.select([*(self.controller.selection if adding else ()), *caught])
        elif press.token and adding:
            self.controller.toggle([press.token])
        elif press.token and not self._is_floor(press.token, position):
            self.controller.select([press.token])
        else:
            self._click_floor(position)

    def _drop(self, token: int, position: QPointF) -> None:
        self.view.show_sketches("declaring", [])
        if self.view.viewport().rect().contains(position.toPoint()):
            self.move_controller.drop(token, self._target_at(position), position)
        else:
            self.move_controller.cancel()

    def _click_floor(self, position: QPointF) -> None:
        point, selection = self.view.on_map(position), self.controller.selection
        gesture = self.move_controller.gesture
        if gesture and self.move_controller.aim_at(gesture.token, point) == gesture.aim:
            self.move_controller.commit()
        elif len(selection) == 1 and (gesture or self.move_controller.manner == "place" or self.view.in_reach(point)):
            self.move_controller.aim(selection[0], point, "Click again to move here")
        elif not self.view.door_at(point):
            self.controller.select([])

    def _right_click(self, position: QPointF) -> None:
        if self.move_controller.gesture:
            self.move_controller.aim(
                self.move_controller.gesture.token, self.view.on_map(position), "Click to move here"
            )
            self.move_controller.toggle_waypoint()
        else:
            self.menu_wanted.emit(position)

    def _double_click(self, event: QMouseEvent) -> bool:
        point = self.view.on_map(event.position())
        under = self.view.token_at(point)
        on_a_token = under and not self._is_floor(under.token, event.position())
        if event.button() != _LEFT or self.move_controller.picking or on_a_token:
            return False
        # In the reach, the first click has previewed a move, which was not meant.
        self.move_controller.cancel()
        if door := self.view.door_at(point):
            self._open_or_shut(door)
        else:
            self.adding_wanted.emit(event.position())
        return True

    def _open_or_shut(self, door: DoorMark) -> None:
        """The selected token opens or shuts the door if it can, and pays for that. Otherwise the referee does."""
        verb, name = "close" if door.open else "open", Text(door.name)
        by_referee = [Command("door", None, (verb, name))]
        by_token = [Command(verb, token, (name,)) for token in self.controller.selection[:1]]
        if door.locked and not door.open:
            both = [Command("door", None, ("unlock", name)), *by_referee]
            unlock = Offer("Unlock and open", lambda: self.controller.do(both))
            self.controller.notify(f"{the_door(door.name, first=True)} is locked.", unlock)
        else:
            in_reach = by_token and self.controller.session.queries.refusal_of(by_token) in (None, "no-points")
            self.controller.do(by_token if in_reach else by_referee)

    def _scroll_at_the_edge(self) -> None:
        if self._press and self._press.token and self.move_controller.gesture:
            at, size = self._press.last, self.view.viewport().size()
            across = (at.x() < _EDGE) - (at.x() > size.width() - _EDGE)
            down = (at.y() < _EDGE) - (at.y() > size.height() - _EDGE)
            if (across or down) and not self.view.shows_whole_map():
                self.view.pan(QPoint(across, down) * 10)
                self._move(at)

    def _show_tip(self, event: QHelpEvent) -> None:
        point = self.view.on_map(QPointF(event.pos()))
        text = ""
        if token_frame := self.view.token_at(point):
            text = ", ".join((token_frame.name, *(badge.text for badge in token_frame.badges)))
        elif door := self.view.door_at(point):
            text = f"{door.name}: double-click to {'shut' if door.open else 'open'}"
        QToolTip.showText(event.globalPos(), "" if self.move_controller.gesture else plain_tip(text), self.view)
