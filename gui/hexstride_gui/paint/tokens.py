"""Tokens: the party has a smooth ring and a light face, foes a toothed ring and a dark one."""

import math
from functools import cache

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QPainter, QPainterPath

from hexstride.frame.board import Face, TokenFrame
from hexstride.geometry.grid import Point
from hexstride_gui import theme
from hexstride_gui.paint import symbols
from hexstride_gui.paint.dice import paint_die
from hexstride_gui.paint.facing import paint_facing
from hexstride_gui.paint.map_style import PARCHMENT, MapStyle
from hexstride_gui.paint.pictures import face_picture
from hexstride_gui.paint.primitives import (
    area_path,
    circle,
    closed_path,
    label,
    open_path,
    paint_curved,
    pen,
    pill,
    px_a_cell,
    saved,
)
from hexstride_gui.paint.rims import paint_badges, paint_health
from hexstride_gui.theme import colour

_DIE, _LARGEST_DIE, _DIE_PX = 0.42, 0.7, 19
_DASH_PITCH = 0.18
_TEETH = 16, 7, 11, 4


def ring_colour(face: Face) -> QColor:
    return {"party": theme.PARTY, "neutral": theme.NEUTRAL}.get(face.team) or theme.FOES[face.shade % len(theme.FOES)]


@cache
def _ring(team: str, shade: int) -> QPainterPath:
    """Make a ring of radius 1. Each side of foes has its own number of teeth."""
    if team == "party":
        path = QPainterPath()
        path.addEllipse(QPointF(), 1, 1)
        return path
    points = 2 * _TEETH[shade % len(_TEETH)] if team == "foe" else 8
    radii = [1.1 if team == "foe" and n % 2 else 0.93 if team == "foe" else 1.06 for n in range(points)]
    angles = [(n + 0.5) * math.tau / points for n in range(points)]
    return closed_path([[(r * math.cos(a), r * math.sin(a)) for r, a in zip(radii, angles, strict=True)]])


def paint_face(painter: QPainter, face: Face, centre: Point, radius: float) -> None:
    ring = ring_colour(face)
    inner = {"party": theme.PARTY_FACE, "foe": theme.FOE_FACE, "neutral": theme.NEUTRAL_FACE}[face.team]
    ink = theme.WHITE if face.team == "foe" else theme.ROUTE
    with saved(painter):
        painter.translate(*centre)
        painter.scale(radius, radius)
        if face.dead:
            circle(painter, (0, 0), 0.85, colour("#57524A", 0.7), pen(colour(theme.WHITE, 0.5), 0.05))
            symbols.cross(painter, (0, 0), 1.0, colour("#000000", 0.5))
            label(painter, (0, 0), face.label, 0.62, theme.WHITE, fit=1.3)
            return
        if face.hidden:
            paint_curved(painter, _ring(face.team, face.shade), colour(theme.WHITE, 0.72), pen(ring, 0.07))
            circle(painter, (0, 0), 0.74, colour(ring, 0.16))
            label(painter, (0, 0), face.label, 0.73, theme.STONE_EDGE, fit=1.3)
            return
        paint_curved(painter, _ring(face.team, face.shade), ring, pen(ring.darker(260), 0.05))
        circle(painter, (0, 0), 0.76, inner)
        if face.picture:
            _paint_portrait(painter, face.picture)
            pill(painter, (0, 0.72), face.label, 0.42, inner, ink)
        else:
            label(painter, (0, 0), face.label, 0.73, ink, fit=1.3)


def _paint_portrait(painter: QPainter, data: bytes) -> None:
    picture, window = face_picture(data), QPainterPath()
    window.addEllipse(QPointF(), 0.78, 0.78)
    across, down = 0.78 * max(1, picture.aspect), 0.78 * max(1, 1 / picture.aspect)
    with saved(painter):
        painter.setClipPath(window, Qt.ClipOperation.IntersectClip)
        picture.paint(painter, QRectF(-across, -down, 2 * across, 2 * down))


def paint_footprint(painter: QPainter, token_frame: TokenFrame) -> None:
    if token_frame.footprint:
        ring = ring_colour(token_frame.face)
        painter.fillPath(area_path(token_frame.footprint), colour(ring, 0.12 if token_frame.face.hidden else 0.24))
        painter.strokePath(area_path(token_frame.footprint), pen(colour(ring.darker(150), 0.7), 0.018))


def paint_token(
    painter: QPainter, token_frame: TokenFrame, style: MapStyle = PARCHMENT, *, selected: bool = False
) -> None:
    (x, y), radius, face = token_frame.centre, token_frame.radius, token_frame.face
    if token_frame.towards:
        tip = x + (token_frame.towards[0] - x) * 0.85, y + (token_frame.towards[1] - y) * 0.85
        painter.strokePath(open_path([token_frame.centre, tip]), pen(theme.ROUTE, 0.05, (0.07, 0.05)))
        symbols.arrowhead(painter, tip, token_frame.centre, 0.2, theme.ROUTE, None)
    paint_facing(painter, token_frame, ring_colour(face).darker(140), selected=selected)
    if selected:
        circle(painter, token_frame.centre, radius * 1.08 + 0.06, colour(theme.WHITE, 0.95), pen(theme.ROUTE, 0.025))
    elif token_frame.active:
        circle(
            painter,
            token_frame.centre,
            radius * 1.08 + 0.03,
            colour(theme.WHITE, 0.85),
            pen(ring_colour(face), 0.018),
        )
    if not (face.hidden or face.dead or selected):
        circle(painter, (x + 0.01, y + 0.04), radius * 1.06, colour("#000000", 0.2))
    with saved(painter):
        # Someone lying down is drawn lying down.
        painter.translate(x, y)
        painter.rotate(-60 if token_frame.prone and not face.dead else 0)
        paint_face(painter, face, (0, 0), radius)
    paint_health(painter, token_frame, style, beyond=0.07 if selected else 0.03 if token_frame.active else 0)
    if face.hidden:
        eye = x + radius * 0.78, y - radius * 0.72
        circle(painter, eye, 0.15, theme.WALL, pen(theme.WHITE, 0.02))
        symbols.crossed_eye(painter, eye, 0.2, theme.WHITE)
    if token_frame.die:
        size = min(_LARGEST_DIE, max(_DIE, _DIE_PX / px_a_cell(painter)))
        paint_die(
            painter,
            token_frame.die,
            (x + token_frame.die_side * (radius * 0.75 + size * 0.25), y - radius * 0.75 - size * 0.25),
            size,
        )
    paint_badges(painter, token_frame, style)


@cache
def _dashed_ring(radius: float) -> QPainterPath:
    """Make each dash a small polygon, since a dashed pen on a curve is slow enough to be felt in a drag."""
    count = max(1, round(math.tau * radius / _DASH_PITCH))
    corners = [(side * 0.025, part * 0.3) for side, parts in ((1, (0, 1, 2)), (-1, (2, 1, 0))) for part in parts]
    dashes = ([(radius + out, (dash + along) * math.tau / count) for out, along in corners] for dash in range(count))
    return closed_path([(far * math.cos(angle), far * math.sin(angle)) for far, angle in dash] for dash in dashes)


def paint_ghost(
    painter: QPainter, token_frame: TokenFrame, style: MapStyle = PARCHMENT, *, refused: bool = False
) -> None:
    ring = theme.THREAT if refused else theme.REACH_ON_ART if style.on_art else ring_colour(token_frame.face)
    paint_footprint(painter, token_frame)
    if token_frame.front and not refused:
        paint_facing(painter, token_frame, ring.darker(140), selected=True, with_handle=False)
    circle(painter, token_frame.centre, token_frame.radius, colour(theme.WHITE, 0.85))
    painter.fillPath(_dashed_ring(token_frame.radius).translated(*token_frame.centre), ring)
    if refused:
        symbols.cross(painter, token_frame.centre, token_frame.radius * 0.7, theme.THREAT)
    else:
        label(
            painter,
            token_frame.centre,
            token_frame.face.label,
            token_frame.radius * 0.73,
            colour(theme.ROUTE, 0.75),
            fit=token_frame.radius * 1.4,
        )
    paint_badges(painter, token_frame, style)
