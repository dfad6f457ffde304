"""Fingers and the mouse on the players' screen. One contact is followed at a time, and all others are ignored."""

from dataclasses import dataclass
from time import monotonic

from PySide6.QtCore import QEvent, QObject, QPointF, QRectF, Qt
from PySide6.QtGui import QEventPoint, QMouseEvent, QTouchEvent

from hexstride_gui.players.buttons import ScreenButton
from hexstride_gui.players.view import PlayerView

MOUSE = -1
_TAP_SECONDS = 0.6  # What rests on the map for longer is a hand, not a tap.
_SLOP, _PALM = 12, 70  # These are in the view's units.


@dataclass
class _Contact:
    """One finger on the screen, or the mouse with its button down."""

    start: QPointF
    began: float
    control: ScreenButton | None = None
    on_token: bool = False
    moved: bool = False


class TouchHandler(QObject):
    """Turns touches and mouse events on the players' screen into selections, drags, taps and button presses."""

    def __init__(self, view: PlayerView) -> None:
        super().__init__(view)
        self._view, self._moves = view, view.moves
        self._contacts: dict[int, _Contact] = {}
        view.setAttribute(Qt.WidgetAttribute.WA_AcceptTouchEvents)
        view.setMouseTracking(True)
        view.installEventFilter(self)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if isinstance(event, QTouchEvent):
            self._touch(event)
        elif isinstance(event, QMouseEvent):
            self._mouse(event)
        else:
            return False
        event.accept()
        return True

    def _mouse(self, event: QMouseEvent) -> None:
        at = self._on_table(event.position())
        if event.type() == QEvent.Type.MouseMove:
            self._move(MOUSE, at)
            if self._moves.placer and self._is_on_the_map(at):
                self._moves.placer.hover(self._view.on_map(at))
            elif not self._contacts:
                under = self._view.token_at(self._view.on_map(at))
                self._moves.point_at(under if self._is_on_the_map(at) else None)
        elif event.button() == Qt.MouseButton.LeftButton:
            if event.type() == QEvent.Type.MouseButtonRelease:
                self._up(MOUSE, at)
            else:
                self._down(MOUSE, at)

    def _touch(self, event: QTouchEvent) -> None:
        if event.type() == QEvent.Type.TouchCancel:
            self._contacts.clear()
            self._moves.cancel()
        for point in event.points():
            at, size = self._on_table(point.position()), point.ellipseDiameters()
            if point.state() == QEventPoint.State.Pressed:
                if max(size.width(), size.height()) < _PALM * self._view.unit:
                    self._down(point.id(), at)
            elif point.state() == QEventPoint.State.Released:
                self._up(point.id(), at)
            elif point.state() == QEventPoint.State.Updated:
                self._move(point.id(), at)

    def _on_table(self, position: QPointF) -> QPointF:
        return self._view.table_to_screen.inverted()[0].map(position)

    def _down(self, who: int, at: QPointF) -> None:
        view = self._view
        self._contacts.pop(who, None)
        if view.hides_map or self._moves.locked or any(contact.on_token for contact in self._contacts.values()):
            return
        contact = self._contacts[who] = _Contact(at, monotonic())
        contact.control = next((control for control, rect in view.controls() if rect.contains(at)), None)
        if not contact.control:
            # Only Cancel gives up a drop. Any other press waits for it, or the move would be lost.
            self._moves.finish_the_drop()
        token_frame = view.token_at(view.on_map(at))
        if self._is_on_the_map(at) and token_frame and self._moves.may_move(token_frame):
            contact.on_token = True
            # Whatever else was resting on the screen can no longer be a tap.
            self._contacts = {who: contact}
            self._moves.select(token_frame.token)

    def _move(self, who: int, at: QPointF) -> None:
        if contact := self._contacts.get(who):
            contact.moved |= (at - contact.start).manhattanLength() > _SLOP * self._view.unit
            if contact.on_token and contact.moved:
                self._note_covered_area(who, at)
                self._moves.aim(self._view.on_map(at))

    def _up(self, who: int, at: QPointF) -> None:
        view, contact = self._view, self._contacts.pop(who, None)
        if contact is None or view.hides_map or self._moves.locked:
            return
        if contact.control:
            if any(c.label == contact.control.label and rect.contains(at) for c, rect in view.controls()):
                contact.control.run()
        elif contact.on_token:
            if contact.moved:
                self._moves.let_go(confirm=who != MOUSE)
            elif self._moves.handle_at(view.on_map(at)):
                self._moves.tap(view.on_map(at), None)
        elif not contact.moved and monotonic() - contact.began < _TAP_SECONDS and self._is_on_the_map(at):
            self._note_covered_area(who, at)
            self._moves.tap(view.on_map(at), view.token_at(view.on_map(at)))

    def _is_on_the_map(self, at: QPointF) -> bool:
        """A touch on the chrome, or one that just misses a button, means nothing to the map under it."""
        near = 8 * self._view.unit
        panels = (rect.adjusted(-near, -near, near, near) for rect in self._view.chrome.covered())
        return not any(rect.contains(at) for rect in panels)

    def _note_covered_area(self, who: int, at: QPointF) -> None:
        """Keep the receipt clear of the pointer, or of the hand below a finger."""
        unit = self._view.unit
        hidden = QRectF(-20, -20, 60, 60) if who == MOUSE else QRectF(-90, -50, 180, 330)
        self._view.finger = QRectF(at + hidden.topLeft() * unit, hidden.size() * unit)
        if self._view.receipt_rect and self._view.receipt_rect.intersects(self._view.finger):
            self._view.update()
