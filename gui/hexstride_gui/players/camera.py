"""Which part of the map the players' screen shows. It is worked out from their frame, so it gives nothing away."""

import math
from collections.abc import Callable
from functools import lru_cache

from msgspec.structs import replace
from PySide6.QtCore import QEasingCurve, QPointF, QRectF, QSizeF, QVariantAnimation
from PySide6.QtGui import QTransform
from PySide6.QtWidgets import QWidget

from hexstride.frame.board import TokenFrame
from hexstride.frame.players import PlayersFrame
from hexstride.geometry.grid import Box, box_round, grown
from hexstride.geometry.shapes import Area
from hexstride_gui.look import look
from hexstride_gui.paint.primitives import rect_of
from hexstride_gui.players.screen_setup import ScreenSetup, Viewport

_VIEW_STEP = 2  # The box round what is explored grows by this many cells at a time.
_FEWEST_CELLS = 8  # An automatic frame is at least this many cells across its shorter side.
_ROOM_TO_MOVE, _ROOM_TO_WAIT = 4, 1.5  # One of the party gets this many cells round it, on its turn and off it.
_SLACK = 1.25  # It may use up this many of those cells before the frame follows.
_WORTH_ZOOMING = 1.25
_GLIDE_MS = 600


def _round_the_explored(explored: Area, whole: Box) -> Box:
    """Return a box round what is explored. It grows in steps, so that the view seldom shifts."""
    if not explored:
        return whole
    box = grown(box_round([point for shape in explored for point in shape[0]]), 1)
    left, top = (max(whole[n], math.floor(box[n] / _VIEW_STEP) * _VIEW_STEP) for n in (0, 1))
    right, bottom = (min(whole[n], math.ceil(box[n] / _VIEW_STEP) * _VIEW_STEP) for n in (2, 3))
    return left, top, right, bottom


def _box_of(rect: QRectF) -> Box:
    return rect.left(), rect.top(), rect.right(), rect.bottom()


def _to_frame(content: PlayersFrame) -> list[TokenFrame]:
    """In a fight these are all the fighters in sight. Otherwise they are the party."""
    fighting = {token for row in content.strip for token in row.tokens}
    living = [each for each in content.frame.token_frames if not each.face.dead]
    return [each for each in living if each.token in fighting] or [each for each in living if each.face.team == "party"]


def _round_tokens(content: PlayersFrame, known: QRectF, slack: float = 0) -> QRectF:
    tokens = _to_frame(content)
    bodies = [grown((*token.centre, *token.centre), token.radius + 0.3) for token in tokens]
    result = rect_of(box_round([corner for body in bodies for corner in (body[:2], body[2:])]))
    for token, body in zip(tokens, bodies, strict=True):
        if token.face.team == "party":
            room = _ROOM_TO_MOVE if token.token in content.movable else _ROOM_TO_WAIT
            result |= rect_of(grown(body, room - slack)) & known
    return result


def _kept_on_the_map(centre: float, half: float, low: float, high: float) -> float:
    return (low + high) / 2 if high - low <= 2 * half else min(max(centre, low + half), high - half)


class PlayersCamera:
    """Fits the referee's frame, or else the fight, into the room that the chrome leaves, and glides as that moves."""

    def __init__(self, view: QWidget, content: Callable[[], PlayersFrame | None], room: Callable[[], QRectF]) -> None:
        self._view, self._content, self._room = view, content, room
        self.setup = ScreenSetup()
        self.viewport = Viewport()
        self._framed: QRectF | None = None  # The automatic frame is this, or is gliding to it.
        self._framed_for: object = None
        self._round_the_explored = lru_cache(maxsize=1)(_round_the_explored)
        self.glide = QVariantAnimation(view, duration=_GLIDE_MS)
        self.glide.setEasingCurve(QEasingCurve.Type.InOutSine)
        self.glide.valueChanged.connect(lambda _: view.update())
        self.glide.finished.connect(view.update)

    @property
    def is_automatic(self) -> bool:
        """A fixed scale keeps the map still, since miniatures may be standing on it."""
        setup = self.setup
        return setup.auto_frame and not (setup.true_scale or setup.zoom_locked or self.viewport != Viewport())

    @property
    def is_gliding(self) -> bool:
        return self.glide.state() == QVariantAnimation.State.Running

    @property
    def automatic_box(self) -> Box:
        return _box_of(self._framed) if self._framed else self._all_there_is()

    def lock_zoom(self, locked: bool) -> None:
        box = _box_of(self._framed) if self._framed and locked else self.viewport.box
        self.viewport = replace(self.viewport, box=box, px=self.transform().m11() if locked else None)

    def transform(self, *, at_rest: bool = False) -> QTransform:
        """Return the transform from the map to the table: as it is now, or as it will be when the glide is over."""
        box = rect_of(self.viewport.box or self._all_there_is())
        if self.is_automatic and self._framed:
            box = self.glide.currentValue() if self.is_gliding and not at_rest else self._framed
        return self.fitting(box)

    def fitting(self, box: QRectF) -> QTransform:
        room = self._room()
        px = self.viewport.px or max(0.1, min(room.width() / box.width(), room.height() / box.height()))
        if self.setup.true_scale and self.setup.px_an_inch:
            px = self.setup.px_an_inch / self._view.devicePixelRatioF()
        corner = (room.center() - box.center() * px).toPoint()
        return QTransform.fromTranslate(corner.x(), corner.y()).scale(px, px)

    def follow(self) -> None:
        """Frame the fight afresh, but only if someone is near the edge or much of the screen is wasted."""
        content, room, before = self._content(), self._room(), self._framed
        if not (content and self.is_automatic and _to_frame(content)) or room.isEmpty():
            self.glide.stop()
            self._framed = None
            return
        known = rect_of(self._all_there_is())
        wanted = self._filling(room, _round_tokens(content, known), known)
        # Another map or another size of screen is cut to, since there is nothing to glide across.
        framed_for = content.frame.scenery.box, room
        if before is None or framed_for != self._framed_for:
            self.glide.stop()
            self._framed, self._framed_for = wanted, framed_for
            return
        all_in_view = before.adjusted(-0.01, -0.01, 0.01, 0.01).contains(_round_tokens(content, known, _SLACK))
        if wanted == before or (all_in_view and before.width() < wanted.width() * _WORTH_ZOOMING):
            return
        start, self._framed = self.glide.currentValue() if self.is_gliding else before, wanted
        self.glide.stop()
        if look.animated:
            self.glide.setStartValue(start)
            self.glide.setEndValue(wanted)
            self.glide.start()

    @staticmethod
    def _filling(room: QRectF, needed: QRectF, known: QRectF) -> QRectF:
        """Grow a box to the room's shape, and slide it so that it shows as little as it can beyond the known map."""
        largest = min(room.width(), room.height()) / _FEWEST_CELLS
        px = min(largest, room.width() / needed.width(), room.height() / needed.height())
        box, bounds = QRectF(QPointF(), QSizeF(room.size() / px)), known | needed
        x = _kept_on_the_map(needed.center().x(), box.width() / 2, bounds.left(), bounds.right())
        y = _kept_on_the_map(needed.center().y(), box.height() / 2, bounds.top(), bounds.bottom())
        box.moveCenter(QPointF(x, y))
        return box

    def _all_there_is(self) -> Box:
        """Under fog this is what they have explored, unless the scale is fixed."""
        if (content := self._content()) is None:
            return 0, 0, 1, 1
        frame = content.frame
        if self.viewport.px or self.setup.true_scale or not frame.fog_frame:
            return frame.scenery.box
        return self._round_the_explored(frame.fog_frame.explored, frame.scenery.box)
