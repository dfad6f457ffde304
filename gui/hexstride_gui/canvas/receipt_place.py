"""Where the receipt goes: near the ghost, and clear of the pointer, the route and the tokens.

Every place that is tried gets a penalty, and the lowest wins. Penalties are counted in px of distance from the ghost,
so a penalty of 150 means that the receipt would rather stand 150 px further off.
"""

import math
from collections.abc import Iterable, Sequence
from itertools import pairwise
from typing import cast

import numpy as np
from numpy.typing import NDArray
from PySide6.QtCore import QRectF, QSizeF
from PySide6.QtGui import QPainterPath, QTransform

from hexstride.frame.board import RouteFrame, TokenFrame
from hexstride_gui.paint.primitives import box_of
from hexstride_gui.paint.receipt import disc_box

# These are further than any window is wide. So nothing is covered while there is a clear place, and in a window
# that has none, a token is covered before the route, and the route before the pointer or the ghost.
_OVER_A_TOKEN, _OVER_THE_ROUTE, _OVER_THE_POINTER = 10_000, 20_000, 1_000_000
_OVER_THE_REACH = 150
_BELOW, _TO_THE_LEFT = 30, 18  # Up and to the right reads best.
_JUMP = 0.33  # This is for each px from its last place, since a receipt that stays put is easier on the eye.

_GAPS_PX = 34, 110, 210
_DIRECTIONS = [(math.cos(turn * math.tau / 12), math.sin(turn * math.tau / 12)) for turn in range(12)]
_ROUND_THE_GHOST = np.array([(gap, *direction) for gap in _GAPS_PX for direction in _DIRECTIONS])
_LATTICE = np.mgrid[:12, :12].reshape(2, -1) / 11  # For a crowd, places are also tried all over the window.
_ROUTE_ROOM_PX, _ROUTE_STEP_PX, _MOST_STEPS_A_LEG = 14, 24, 80

Numbers = NDArray[np.float64]


def place_receipt(
    size: QSizeF,
    window: QRectF,
    route: RouteFrame,
    token_frames: Sequence[TokenFrame],
    to_px: QTransform,
    *,
    keep_clear: Iterable[QRectF],
    reach: QPainterPath | None = None,
    before: QRectF | None = None,
) -> QRectF:
    """Choose the receipt's place, in px. `keep_clear` is the pointer and whatever floats over the map."""
    width, height, ghost = size.width(), size.height(), disc_box(route.ghost, to_px)
    left, top = _places(size, ghost, window)
    across, down = left + width / 2 - ghost.center().x(), top + height / 2 - ghost.center().y()
    apart = np.maximum(1, np.hypot(across, down))
    penalties = np.hypot(np.maximum(0, np.abs(across) - width / 2), np.maximum(0, np.abs(down) - height / 2))
    penalties += (_BELOW * down - _TO_THE_LEFT * across) / apart
    if before:
        penalties += _JUMP * np.hypot(left - before.left(), top - before.top())
    vital = np.array([box_of(box) for box in (*keep_clear, ghost.adjusted(-24, -24, 24, 24))])
    for boxes, penalty in (
        (vital, _OVER_THE_POINTER),
        (_route_boxes(route, to_px), _OVER_THE_ROUTE),
        (_token_boxes((*token_frames, *route.companions), to_px), _OVER_A_TOKEN),
    ):
        x, y, x2, y2 = boxes.T[:, :, None]
        penalties += penalty * ((x < left + width) & (x2 > left) & (y < top + height) & (y2 > top)).sum(axis=0)
    # Testing against the reach is slow, so it is done only for the places that could still win.
    best, least, to_map = QRectF(), math.inf, to_px.inverted()[0]
    for number in np.argsort(penalties, kind="stable"):
        if penalties[number] >= least:
            break
        rect = QRectF(float(left[number]), float(top[number]), width, height)
        total = penalties[number] + (_OVER_THE_REACH if reach and reach.intersects(to_map.mapRect(rect)) else 0)
        if total < least:
            best, least = rect, total
    return best


def _places(size: QSizeF, ghost: QRectF, window: QRectF) -> tuple[Numbers, Numbers]:
    """Give the left and the top of each place to try: three rings round the ghost, and a lattice over the window."""
    width, height = size.width(), size.height()
    gap, dx, dy = _ROUND_THE_GHOST.T
    edge = np.maximum(np.abs(dx), np.abs(dy))
    left = ghost.center().x() + dx / edge * (width + ghost.width()) / 2 + dx * gap - width / 2
    top = ghost.center().y() + dy / edge * (height + ghost.height()) / 2 + dy * gap - height / 2
    room = np.array([[max(0, window.width() - width)], [max(0, window.height() - height)]])
    corner = np.array([[window.left()], [window.top()]])
    near = np.minimum(np.maximum([left, top], corner), corner + room)
    left, top = np.hstack([near, corner + room * _LATTICE]).round()
    return left, top


def _boxes_round(points: Numbers, radii: Numbers | float) -> Numbers:
    return np.hstack([points - radii, points + radii])


def _route_boxes(route: RouteFrame, to_px: QTransform) -> Numbers:
    """Cover the route with small boxes, close enough together that a long straight leg has no gap."""
    line = [cast(tuple[float, float], to_px.map(x, y)) for x, y in route.line + route.beyond]
    points = line[-1:]
    for (x, y), (x2, y2) in pairwise(line):
        steps = min(_MOST_STEPS_A_LEG, math.ceil(math.hypot(x2 - x, y2 - y) / _ROUTE_STEP_PX))
        points += [(x + (x2 - x) * step / steps, y + (y2 - y) * step / steps) for step in range(steps)]
    return _boxes_round(np.array(points).reshape(-1, 2), max(_ROUTE_ROOM_PX, 0.22 * _scale_of(to_px)))


def _token_boxes(token_frames: Sequence[TokenFrame], to_px: QTransform) -> Numbers:
    discs = np.array([(*each.centre, each.radius) for each in token_frames]).reshape(-1, 3)
    centres = discs[:, :2] @ [[to_px.m11(), to_px.m12()], [to_px.m21(), to_px.m22()]] + (to_px.dx(), to_px.dy())
    return _boxes_round(centres, (discs[:, 2:] + 0.12) * _scale_of(to_px))


def _scale_of(to_px: QTransform) -> float:
    return math.hypot(to_px.m11(), to_px.m12())
