"""Which way a token faces: an arrow, the arc of its front, and the handle that turns it."""

import math

from PySide6.QtCore import QRectF
from PySide6.QtGui import QColor, QPainter, QPainterPath

from hexstride.frame.board import TokenFrame
from hexstride.geometry.grid import Point
from hexstride_gui import theme
from hexstride_gui.paint import symbols
from hexstride_gui.paint.primitives import circle, paint_curved, pen
from hexstride_gui.theme import colour

HANDLE_RADIUS = 0.17
_HANDLE_GAP = 0.24  # The handle's middle is this many cells beyond the token's rim.
_FRONT_DEPTH = 0.4


def handle_of(token_frame: TokenFrame) -> Point | None:
    """Give the middle of the handle. Only rules that have a front arc have one."""
    return _ahead(token_frame, _HANDLE_GAP) if token_frame.facing is not None and token_frame.front else None


def paint_facing(
    painter: QPainter, token_frame: TokenFrame, ink: QColor, *, selected: bool, with_handle: bool = True
) -> None:
    """It goes under the token's disc."""
    if token_frame.facing is None:
        return
    if token_frame.front:
        _paint_front(painter, token_frame, token_frame.facing, ink, _FRONT_DEPTH if selected else 0.13)
    tip, size = _ahead(token_frame, (0.32 if with_handle else 0.55) if selected else 0.25), 0.3
    if selected and with_handle and (handle := handle_of(token_frame)):
        circle(painter, handle, HANDLE_RADIUS, theme.WHITE, pen(ink, 0.025))
        tip, size = _ahead(token_frame, _HANDLE_GAP + 0.12), 0.18
    for edge in (theme.CASING, None):
        symbols.arrowhead(painter, tip, token_frame.centre, size, ink, edge)


def _paint_front(painter: QPainter, token_frame: TokenFrame, facing: float, ink: QColor, depth: float) -> None:
    (x, y), out = token_frame.centre, token_frame.radius + depth
    wedge = QPainterPath()
    wedge.moveTo(x, y)
    # Qt's angles run anticlockwise.
    wedge.arcTo(QRectF(x - out, y - out, 2 * out, 2 * out), -facing - token_frame.front / 2, token_frame.front)
    wedge.closeSubpath()
    paint_curved(painter, wedge, colour(ink, 0.28), pen(colour(ink, 0.8), 0.02))


def _ahead(token_frame: TokenFrame, beyond: float) -> Point:
    angle, out = math.radians(token_frame.facing or 0), token_frame.radius + beyond
    return token_frame.centre[0] + out * math.cos(angle), token_frame.centre[1] + out * math.sin(angle)
