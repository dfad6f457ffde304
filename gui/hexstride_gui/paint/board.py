"""Painting all that lies under the tokens: the map, a reach, doors and threatened areas."""

import math
from itertools import pairwise

from msgspec.structs import replace
from PySide6.QtCore import QRectF
from PySide6.QtGui import QColor, QPainter

from hexstride.frame.board import DoorMark, Frame, ReachFrame
from hexstride.frame.targets import VantageFrame
from hexstride.geometry.grid import box_round, grown, middle
from hexstride_gui import theme
from hexstride_gui.paint import symbols
from hexstride_gui.paint.drawings import paint_drawing
from hexstride_gui.paint.fog import paint_fog, uncovered_box, with_its_walls
from hexstride_gui.paint.ground_marks import paint_ground_marks
from hexstride_gui.paint.ink import paint_ink
from hexstride_gui.paint.light import paint_lamps, paint_shade
from hexstride_gui.paint.map_style import MapStyle, style_of
from hexstride_gui.paint.pins import titled_pin_box
from hexstride_gui.paint.primitives import (
    circle,
    label,
    lines_of,
    open_path,
    pen,
    pill,
    px_a_cell,
    rect_of,
    rounded_box,
    saved,
)
from hexstride_gui.paint.reach import paint_reach
from hexstride_gui.paint.scenery import Backdrop, scenery_art
from hexstride_gui.paint.signs import paint_signs
from hexstride_gui.paint.targets import paint_vantage
from hexstride_gui.paint.threats import paint_threats
from hexstride_gui.paint.zones import paint_opaque_zones, paint_zones
from hexstride_gui.theme import colour


def paint_board(
    painter: QPainter,
    view: QRectF,
    frame: Frame,
    reach: ReachFrame | None,
    darkness: QColor | None,
    *,
    prices: bool = False,
    scale: float = 1,
    backdrop: Backdrop | None = None,
    vantage: VantageFrame | None = None,
) -> None:
    """Paint every layer. `darkness` is the colour of fog, for those who may not see through it."""
    art, style = scenery_art(frame.scenery), style_of(frame, scale)
    shown = view & uncovered_box(frame.fog_frame) if darkness and frame.fog_frame else view
    uncovered = with_its_walls(frame.fog_frame.explored) if darkness and frame.fog_frame else None
    art.paint_floor(painter, shown, backdrop, uncovered)
    if not frame.light:
        paint_reach(painter, view, frame, reach, style)
    art.paint_features(painter, shown, uncovered, trace_walls=darkness is None)
    if frame.light:
        paint_shade(painter, shown, frame.scenery, frame.light, uncovered)
        paint_reach(painter, view, frame, reach, style)
    paint_vantage(painter, vantage, style)
    paint_zones(painter, view, frame, style)
    paint_doors(painter, view, frame)
    if reach:
        paint_threats(painter, view, reach.threats, style)
    paint_prices(painter, view, reach, prices=prices)
    if frame.fog_frame:
        shut = lines_of(piece for door in frame.doors if not door.open for piece in pairwise(door.line))
        unlit = frame.light is not None and frame.light.ambient == "dark"
        paint_fog(painter, view, frame.fog_frame, darkness, art.walls_in(painter, view, uncovered) + shut, unlit=unlit)
    paint_opaque_zones(painter, view, frame, style, for_players=darkness is not None)
    paint_drawings(painter, frame, style)


def stand_alike(old: Frame, new: Frame) -> bool:
    """Say whether two frames' tokens differ in nothing but their badges and their hit points."""
    return len(old.token_frames) == len(new.token_frames) and all(
        was is now or replace(was, badges=now.badges, health=now.health) == now
        for was, now in zip(old.token_frames, new.token_frames, strict=True)
    )


def paint_drawings(painter: QPainter, frame: Frame, style: MapStyle) -> None:
    """Paint what lies over the fog: stairs, traps, heights in words, lamps, the rule set's signs and the drawings."""
    paint_ground_marks(painter, frame, style)
    paint_lamps(painter, frame.lamps)
    paint_signs(painter, frame, style)
    paint_ink(painter, [drawing for drawing in frame.drawings if drawing.kind == "pen"])
    for drawing in frame.drawings:
        if drawing.kind not in ("pen", "pin"):
            paint_drawing(painter, drawing)


def paint_pins(painter: QPainter, view: QRectF, frame: Frame) -> None:
    """Pins are painted after the tokens, so that nobody can stand on a note and hide it."""
    px = 1 / px_a_cell(painter)
    for drawing in frame.drawings:
        if drawing.kind == "pin" and view.intersects(titled_pin_box(drawing.line[0], px)):
            paint_drawing(painter, drawing)


def paint_doors(painter: QPainter, view: QRectF, frame: Frame) -> None:
    for door in frame.doors:
        if view.intersects(rect_of(grown(box_round(door.line), 1))):
            paint_door(painter, door)


def paint_prices(painter: QPainter, view: QRectF, reach: ReachFrame | None, *, prices: bool) -> None:
    """Mark where a token would have to squeeze, and with `prices` what each spot costs."""
    if reach:
        for x, y in reach.squeezes:
            symbols.squeeze(painter, (x, y - 0.26 if prices else y), 0.26 if prices else 0.36, theme.ROUTE)
        for (x, y), price in reach.prices if prices and px_a_cell(painter) > 16 else ():
            if view.adjusted(-1, -1, 1, 1).contains(x, y):
                pill(painter, (x, y), price, 0.21, colour(theme.WHITE, 0.75), theme.ROUTE)


def paint_door(painter: QPainter, door: DoorMark) -> None:
    fill = theme.SECRET if door.secret else theme.DOOR
    for a, b in pairwise(door.line):
        length = math.dist(a, b)
        with saved(painter):
            painter.translate(*a)
            painter.rotate(math.degrees(math.atan2(b[1] - a[1], b[0] - a[0])))
            if door.open:
                painter.strokePath(open_path([(0, 0), (length, 0)]), pen(fill, 0.04, (0.06, 0.06)))
                for hinge, swing in ((0, -70), (length, -110)):
                    with saved(painter):
                        painter.translate(hinge, 0)
                        painter.rotate(swing)
                        leaf = QRectF(0, -0.045, min(0.4, length / 2), 0.09)
                        rounded_box(painter, leaf, 0.02, fill, pen(theme.WALL, 0.02))
            else:
                rounded_box(painter, QRectF(0, -0.1, length, 0.2), 0.02, fill, pen(theme.WALL, 0.03))
                planks = ([(length * part, -0.1), (length * part, 0.1)] for part in (1 / 3, 2 / 3))
                painter.strokePath(open_path(*planks), pen(theme.WALL, 0.015))
    x, y = middle(door.line[:2])
    if door.locked or door.secret:
        circle(painter, (x, y), 0.16, theme.WALL, pen(fill, 0.025))
        if door.locked:
            symbols.padlock(painter, (x, y), 0.2, theme.WHITE)
        else:
            label(painter, (x, y), "S", 0.22, theme.WHITE)
