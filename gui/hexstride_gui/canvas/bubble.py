"""Where the receipt goes: near the ghost, and clear of the pointer, the route and the tokens."""

import math
from collections.abc import Sequence

from PySide6.QtCore import QLineF, QPointF, QRectF, QSizeF
from PySide6.QtGui import QPainter, QPainterPath

from hexstride.frame.board import Receipt
from hexstride_gui import theme
from hexstride_gui.paint.receipt import paint_receipt
from hexstride_gui.paint.strokes import pen

_DIRECTIONS = [(math.cos(turn * math.tau / 12), math.sin(turn * math.tau / 12)) for turn in range(12)]
_GAPS = (34, 110, 210)


def place_bubble(
    size: QSizeF,
    ghost: QRectF,
    window: QRectF,
    obstacles: Sequence[tuple[QRectF, float]],
    reach: QPainterPath,
    before: QRectF | None,
) -> QRectF:
    """All in px. Each obstacle comes with how bad it is to cover."""
    candidates = []
    for gap in _GAPS:
        for dx, dy in _DIRECTIONS:
            edge = max(abs(dx), abs(dy))
            rect = QRectF(QPointF(), size)
            across = dx / edge * (size.width() + ghost.width()) / 2 + dx * gap
            down = dy / edge * (size.height() + ghost.height()) / 2 + dy * gap
            rect.moveCenter(ghost.center() + QPointF(across, down))
            rect.moveLeft(round(max(window.left(), min(rect.left(), window.right() - size.width()))))
            rect.moveTop(round(max(window.top(), min(rect.top(), window.bottom() - size.height()))))
            # Up and to the right reads best; and a bubble that stays put is easier on the eye.
            restless = QLineF(rect.center(), before.center()).length() * 0.15 if before else 0
            candidates.append((gap * 0.45 + dy * 14 - dx * 8 + restless, rect))
    boxes = [(box.left(), box.top(), box.right(), box.bottom(), weight) for box, weight in obstacles]
    best, least = candidates[0][1], math.inf
    for cost, rect in sorted(candidates, key=lambda candidate: candidate[0]):
        if cost >= least:
            break
        left, top, right, bottom = rect.left(), rect.top(), rect.right(), rect.bottom()
        cost += sum(weight for x, y, x2, y2, weight in boxes if x < right and x2 > left and y < bottom and y2 > top)
        if cost < least and (cost := cost + 70 * reach.intersects(rect)) < least:
            best, least = rect, cost
    return best


def paint_bubble(painter: QPainter, rect: QRectF, ghost: QRectF, receipt: Receipt) -> None:
    centre = ghost.center()
    nearest = QPointF(
        min(max(centre.x(), rect.left() + 6), rect.right() - 6),
        min(max(centre.y(), rect.top() + 6), rect.bottom() - 6),
    )
    leader = QLineF(centre, nearest)
    if leader.length() > ghost.width() / 2:
        leader.setP1(leader.pointAt(ghost.width() / 2 / leader.length()))
        for ink, width in ((theme.colour(theme.WHITE, 0.5), 3), (theme.WINDOW, 1.3)):
            painter.setPen(pen(ink, width))
            painter.drawLine(leader)
    paint_receipt(painter, rect, receipt)
