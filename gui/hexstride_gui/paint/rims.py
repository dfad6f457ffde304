"""What sits on a token's rim: its badges, and the arc of its hit points."""

import math

from PySide6.QtCore import QRectF
from PySide6.QtGui import QPainter, QPainterPath

from hexstride.frame.board import Badge, TokenFrame
from hexstride.geometry.grid import Point
from hexstride_gui import theme
from hexstride_gui.paint.icons import paint_icon
from hexstride_gui.paint.map_style import MapStyle
from hexstride_gui.paint.primitives import circle, label, label_width, paint_curved, pen, rounded_box
from hexstride_gui.theme import colour

_BADGE, _LEAST_BADGE_PX = 0.30, 15
_LARGEST_BADGE = 0.46  # When a badge would have to be wider than this many cells, it would hide its token.
_BADGE_ANGLES = (-45, -135, -90, 180)  # These are degrees clockwise from east. The arc has the foot of the rim.
_ARC_DEGREES, _ARC_WIDTH = 110, 0.046
_BADGE_COLOURS = {
    "plain": (theme.WINDOW, theme.WHITE),
    "danger": (theme.THREAT, theme.WHITE),
    "warning": (theme.WINDOW, theme.WARNING),
    "good": (theme.WINDOW, theme.HEALTHY),
}


def badge_size(px: float) -> float:
    return min(_LARGEST_BADGE, max(_BADGE, _LEAST_BADGE_PX * px))


def rim_badges(token_frame: TokenFrame, size: float) -> list[tuple[Badge, Point]]:
    """Give each badge its centre. If the rim has too little room, the last badge counts those that are left out."""
    (x, y), out = token_frame.centre, token_frame.radius + size * 0.2
    angles = [angle for angle in _BADGE_ANGLES if angle != -90 or size < out * 0.8]
    if token_frame.die:
        angles = [angle for angle in angles if angle not in (-90, -45 if token_frame.die_side > 0 else -135)]
    badges = list(token_frame.badges)
    if len(badges) > len(angles):
        rest = badges[len(angles) - 1 :]
        badges[len(angles) - 1 :] = [Badge(", ".join(badge.text for badge in rest), figure=f"+{len(rest)}")]
    return [
        (badge, (x + out * math.cos(math.radians(angle)), y + out * math.sin(math.radians(angle))))
        for badge, angle in zip(badges, angles, strict=False)
    ]


def paint_badge(painter: QPainter, badge: Badge, centre: Point, size: float) -> None:
    """A badge is a disc with an icon, or else its initial. A figure beside an icon stretches the disc."""
    (x, y), (fill, ink) = centre, _BADGE_COLOURS[badge.tint]
    edge = pen(colour(theme.WHITE, 0.9), size * 0.06)
    if badge.icon and badge.figure:
        more = label_width(badge.figure, size * 0.6)
        box = QRectF(x - (size + more) / 2, y - size / 2, size + more, size)
        rounded_box(painter, box, size / 2, fill, edge)
        paint_icon(painter, badge.icon, (box.left() + size * 0.45, y), size * 0.62, ink)
        label(painter, (box.right() - size * 0.22 - more / 2, y), badge.figure, size * 0.6, ink)
        return
    circle(painter, centre, size / 2, fill, edge)
    if badge.icon:
        paint_icon(painter, badge.icon, centre, size * 0.7, ink)
    else:
        label(painter, centre, badge.figure or badge.text[:1].upper(), size * 0.62, ink, fit=size * 0.8)


def paint_badges(painter: QPainter, token_frame: TokenFrame, style: MapStyle) -> None:
    size = badge_size(style.px(painter))
    for badge, centre in rim_badges(token_frame, size):
        paint_badge(painter, badge, centre, size)


def paint_health(painter: QPainter, token_frame: TokenFrame, style: MapStyle, *, beyond: float = 0) -> None:
    """Paint an arc under the token that empties from the right. `beyond` moves it out past a selection's ring."""
    health = token_frame.health
    if health is None or token_frame.face.dead:
        return
    width = max(_ARC_WIDTH, min(0.09, 2.8 * style.px(painter)))
    (x, y), out = token_frame.centre, token_frame.radius * 1.1 + beyond + width * 0.7
    box, start = QRectF(x - out, y - out, 2 * out, 2 * out), 270 - _ARC_DEGREES / 2

    def arc(fraction: float) -> QPainterPath:
        path = QPainterPath()
        path.arcMoveTo(box, start)
        path.arcTo(box, start, _ARC_DEGREES * fraction)
        return path

    if style.on_art:
        casing, track = colour(theme.WINDOW, 0.85), colour(theme.WHITE, 0.25)
        ink = theme.ALARM if health.bloodied else theme.HEALTHY
    else:
        casing, track = theme.CASING, colour(theme.INK, 0.2)
        ink = theme.THREAT if health.bloodied else theme.HEALTHY_ON_PARCHMENT
    paint_curved(painter, arc(1), None, pen(casing, width * 1.7))
    paint_curved(painter, arc(1), None, pen(track, width))
    if health.fraction > 0:
        paint_curved(painter, arc(min(1, health.fraction)), None, pen(ink, width))
