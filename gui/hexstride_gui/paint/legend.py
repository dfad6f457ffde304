"""Swatches for legends, drawn by the same code as the things that they stand for. Lengths are in px."""

from PySide6.QtCore import QRectF
from PySide6.QtGui import QPainter, QPainterPath

from hexstride.frame.board import DoorMark, Face, ReachFrame
from hexstride.frame.scenery import Patch
from hexstride.geometry.grid import Grid
from hexstride.geometry.shapes import rectangle
from hexstride.geometry.tiled_area import as_tiles
from hexstride_gui import theme
from hexstride_gui.paint import board, symbols
from hexstride_gui.paint.map_style import MapStyle
from hexstride_gui.paint.primitives import saved
from hexstride_gui.paint.reach import inks_of, outer_stroke, paint_danger, paint_provoking, paint_stroke, threat_stroke
from hexstride_gui.paint.route import paint_arrow
from hexstride_gui.paint.terrain import PatchArt
from hexstride_gui.paint.tokens import paint_face
from hexstride_gui.theme import colour

_ART = colour("#5B5750")  # This stands in for a picture, on which marks have other colours.


def reach_legend(reach: ReachFrame | None) -> list[tuple[str, str]]:
    """List the swatch and the caption for each part of the reach that is shown."""
    if reach is None:
        return []
    entries = [
        ("inner", f"Can still {reach.inner.label if reach.inner else ''}", reach.inner and reach.inner.area),
        ("arrive", "Can only arrive", reach.inner and reach.safe),
        ("safe", "Safe reach", reach.safe and not reach.inner),
        ("provoking", "Provokes or harms", reach.provoking),
        ("squeeze", "Only squeezed", reach.squeezes),
        ("band", " or ".join(band.label for band in reach.outer) if len(reach.outer) <= 2 else "Further", reach.outer),
        ("threat", "Threatened", reach.threats),
        ("danger", "Danger next turn", reach.danger and not reach.foes_to_go),
        ("danger", f"Danger so far: {reach.foes_to_go:,} to go (X stops)", reach.foes_to_go),
    ]
    return [(swatch, text) for swatch, text, shown in entries if shown]


def paint_swatch(painter: QPainter, rect: QRectF, swatch: str, style: MapStyle) -> None:
    """A swatch shows the middle of a cell whose centre is (0.5, 0.5)."""
    scale = max(44.0, rect.width())
    across, down = rect.width() / scale, rect.height() / scale
    shown = QRectF(0.5 - across / 2, 0.5 - down / 2, across, down)
    box = QPainterPath()
    box.addRoundedRect(shown, 0.07, 0.07)
    with saved(painter):
        painter.translate(rect.center())
        painter.scale(scale, scale)
        painter.translate(-0.5, -0.5)
        match swatch:
            case "party" | "foe" | "neutral":
                paint_face(painter, Face("", swatch), (0.5, 0.5), down / 2)
            case "hidden":
                symbols.crossed_eye(painter, (0.5, 0.5), down, theme.INK)
            case "party move" | "foe move":
                foe = swatch == "foe move"
                line = (shown.left(), 0.5), (shown.right(), 0.5)
                paint_arrow(painter, line, theme.THREAT if foe else theme.PARTY, short_by=0, dashed=foe)
            case "warning":
                symbols.warning(painter, (0.5, 0.52), down * 0.85)
            case "fog":
                painter.fillPath(box, theme.UNEXPLORED)
            case "door":
                board.paint_door(
                    painter, DoorMark("", ((shown.left(), 0.5), (shown.right(), 0.5)), False, False, False)
                )
            case _:
                painter.fillPath(box, _ART if style.on_art else theme.FLOOR)
                _paint_on_floor(painter, box, swatch, style)


def _paint_on_floor(painter: QPainter, box: QPainterPath, swatch: str, style: MapStyle) -> None:
    inks, inset = inks_of(style), QPainterPath()
    inset.addRect(box.boundingRect().adjusted(0.06, 0.06, -0.06, -0.06))
    match swatch:
        case "safe" | "arrive":
            painter.fillPath(box, colour(inks.fill, 0.25))
            paint_stroke(painter, box, inks.edge, style)
        case "inner":
            painter.fillPath(box, colour(inks.fill, 0.45))
            paint_stroke(painter, inset, inks.inner, style)
        case "band":
            paint_stroke(painter, inset, outer_stroke(style), style)
        case "danger":
            paint_danger(painter, as_tiles(rectangle(box.boundingRect().getCoords())))  # type: ignore[arg-type]
        case "provoking":
            paint_provoking(painter, box.boundingRect(), box, style)
        case "threat":
            paint_stroke(painter, inset, threat_stroke(style), style)
        case "squeeze":
            symbols.squeeze(painter, (0.5, 0.5), 0.36, theme.ROUTE)
        case "difficult" | "water" | "pit" | "narrow" | "rugged" | "very-rugged":
            art = PatchArt(Patch(swatch, False, rectangle((-1, -1, 2, 2)), ((0, 0),)), Grid("square", 1, 1))
            painter.setClipPath(box)
            art.paint_tint(painter)
            art.paint_pattern(painter)
