"""The map of a snapshot, with its cells named and its moves as numbered arrows."""

import math
from textwrap import shorten

from msgspec.structs import replace
from PySide6.QtCore import QPointF, QRectF
from PySide6.QtGui import QColor, QPainter

from hexstride.frame.board import Team
from hexstride.frame.snapshot import Snapshot
from hexstride.geometry.grid import Point, cell_name, middle
from hexstride_gui import theme
from hexstride_gui.paint import symbols
from hexstride_gui.paint.board import paint_board, paint_pins
from hexstride_gui.paint.chips import Chip, paint_chip, paint_chips, token_boxes
from hexstride_gui.paint.drawings import paint_drawing
from hexstride_gui.paint.map_style import style_of
from hexstride_gui.paint.primitives import area_path, label, px_a_cell, rect_of
from hexstride_gui.paint.reach_chips import reach_chips
from hexstride_gui.paint.route import paint_arrow, paint_number
from hexstride_gui.paint.scenery import scenery_art
from hexstride_gui.paint.tokens import paint_footprint, paint_token
from hexstride_gui.theme import colour

_NUMBER = 0.19


def move_colour(team: Team) -> QColor:
    return {"party": theme.PARTY, "foe": theme.THREAT, "neutral": theme.NEUTRAL}[team]


def paint_map(painter: QPainter, snapshot: Snapshot, view: QRectF) -> None:
    token_frames = snapshot.frame.token_frames
    bare = replace(snapshot.frame, drawings=())
    paint_board(painter, view, bare, snapshot.reach, None if snapshot.secrets else theme.UNEXPLORED, prices=True)
    style = style_of(bare)
    for chip, box in reach_chips(bare, snapshot.reach, view & rect_of(bare.scenery.box), style, style.px(painter)):
        paint_chip(painter, chip, box)
    if px_a_cell(painter) >= 40:
        _name_cells(painter, snapshot, view)
    # Labels go over the names of the cells.
    for drawing in snapshot.frame.drawings:
        if drawing.kind != "pin":
            paint_drawing(painter, drawing)
    names = []
    for door in snapshot.frame.doors:
        # The name goes just past the door's upper end, where no arrow runs.
        (x, y), centre = min(door.line, key=lambda point: point[1]), middle(door.line)
        at = (centre[0], y - 0.3) if centre[1] - y < 0.2 else (x, y - 0.16)
        if view.contains(*at):
            names.append(Chip(at, shorten(door.name, 40, placeholder="…")))
    paint_chips(painter, names, view, token_boxes(token_frames))
    for token_frame in token_frames:
        paint_footprint(painter, token_frame)
    for move in snapshot.moves:
        radius = max(
            (d.radius * 1.1 for d in token_frames if math.dist(d.centre, move.line[-1]) < 0.3), default=_NUMBER
        )
        paint_arrow(painter, move.line, move_colour(move.team), short_by=radius, dashed=move.team != "party")
    for token_frame in token_frames:
        paint_token(painter, token_frame, style_of(snapshot.frame))
    paint_pins(painter, view, snapshot.frame)
    taken = [(token_frame.centre, token_frame.radius) for token_frame in token_frames if not token_frame.face.dead]
    for move in snapshot.moves:
        for point in move.warnings:
            symbols.warning(painter, point, 0.27)
        at = _clear_of(taken, move.line[0])
        taken.append((at, 2 * _NUMBER))
        paint_number(painter, at, str(move.number), _NUMBER, move_colour(move.team))


def _clear_of(taken: list[tuple[Point, float]], start: Point) -> Point:
    """Place a move's number where the move began, or nearby if a token or another number is there now."""
    ring = [(out, -2.3 + turn * math.tau / 8) for out in (0.42, 0.6, 0.8) for turn in range(8)]
    spots = [
        start,
        *((start[0] + out * math.cos(angle), start[1] + out * math.sin(angle)) for out, angle in ring),
    ]
    return next((spot for spot in spots if all(math.dist(spot, at) > room for at, room in taken)), start)


def _name_cells(painter: QPainter, snapshot: Snapshot, view: QRectF) -> None:
    scenery, fog_frame = snapshot.frame.scenery, snapshot.frame.fog_frame
    explored = area_path(fog_frame.explored) if fog_frame and not snapshot.secrets else None
    size = min(0.19, max(0.14, 10.5 / px_a_cell(painter)))
    shadow, ink = colour("#000000", 0.8), colour(theme.WHITE, 0.85)
    for at, cell in scenery_art(scenery).name_spots(view):
        if not view.contains(*at) or (explored is not None and not explored.contains(QPointF(*at))):
            continue
        if scenery.picture:
            # A shadow keeps the name legible on pale art, and hides less of the art than a pill would.
            label(painter, (at[0] + size / 12, at[1] + size / 12), cell_name(cell), size, shadow, bold=False)
            label(painter, at, cell_name(cell), size, ink, bold=False)
        else:
            label(painter, at, cell_name(cell), size, theme.FAINT_INK, bold=False)
