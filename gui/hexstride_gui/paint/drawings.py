"""Ink, labels, templates, the ruler and pings."""

from textwrap import wrap

from PySide6.QtCore import QRectF
from PySide6.QtGui import QPainter

from hexstride.frame.board import Drawing
from hexstride.geometry.grid import Point
from hexstride_gui import theme
from hexstride_gui.paint import symbols
from hexstride_gui.paint.map_style import PARCHMENT, MapStyle
from hexstride_gui.paint.pins import paint_pin
from hexstride_gui.paint.primitives import area_path, circle, closed_path, label_width, open_path, pen, pill, px_a_cell
from hexstride_gui.paint.zones import paint_zone_sketch
from hexstride_gui.theme import colour

PING_MS = 1_600
_NOTES_PX = 36  # With fewer px to a cell than this, private notes are cut short.
_LABEL_LETTERS = 26  # A label wraps after this many letters.


def paint_drawing(painter: QPainter, drawing: Drawing, style: MapStyle = PARCHMENT) -> None:
    """A drawing that only the referee sees is dashed, or has a crossed eye."""
    if drawing.kind == "zone":
        paint_zone_sketch(painter, drawing, style)
        return
    if drawing.kind == "pin":
        paint_pin(painter, drawing.line[0], drawing.text)
        return
    ink = {"template": theme.DANGER, "ruler": theme.ROUTE, "outline": theme.SAFE_EDGE}.get(drawing.kind, theme.THREAT)
    px = px_a_cell(painter)
    width = max(0.06 if drawing.kind == "pen" else 0.04, 2 / px)
    path = closed_path([drawing.line]) if drawing.kind in ("template", "outline") else open_path(drawing.line)
    painter.fillPath(area_path(drawing.lit), colour(theme.DANGER, 0.3))
    if drawing.kind != "label":
        painter.strokePath(path, pen(colour(theme.WHITE, 0.7), width * 1.9))
        painter.strokePath(path, pen(ink, width, (width * 3, width * 2.5) if drawing.private else None))
    for end in drawing.line if drawing.kind == "ruler" else ():
        circle(painter, end, width * 2.2, ink, pen(theme.WHITE, width * 0.6))
    if drawing.text:
        # From afar, whole notes would cover the rooms that they are about.
        brief = drawing.private and drawing.kind == "label" and px < _NOTES_PX
        first, *more = (
            wrap(drawing.text, _LABEL_LETTERS * 2 // 3, max_lines=1, placeholder="…")
            if brief
            else wrap(drawing.text, _LABEL_LETTERS)
        )
        size = max(0.22, 12 / px)
        box, half = path.boundingRect(), label_width(first, size) / 2 + size * 0.5
        if drawing.kind == "outline":
            # Its name stays on the screen while its corner is off it.
            box = box & painter.transform().inverted()[0].mapRect(QRectF(painter.window())) or box
        x, y = {
            "label": drawing.line[0],
            "ruler": (drawing.line[-1][0], drawing.line[-1][1] - size * 1.6),
            "outline": (box.left() + half, box.top() + size),
        }.get(drawing.kind, (box.center().x(), box.top()))
        fill = colour(theme.WINDOW, 0.88) if drawing.kind == "label" else ink
        for row, words in enumerate((first, *more)):
            pill(painter, (x, y + row * size * 1.35), words, size, fill, theme.WHITE)
        if drawing.private and drawing.kind == "label":
            circle(painter, (x + half + size * 0.4, y), size * 0.6, theme.WINDOW)
            symbols.crossed_eye(painter, (x + half + size * 0.4, y), size * 0.85, theme.WHITE)


def paint_ping(painter: QPainter, point: Point, progress: float) -> None:
    size = max(1.2, 60 / px_a_cell(painter))
    for lag in (0, 0.5):
        spread = (2 * progress + lag) % 1
        for ink, width in ((theme.WINDOW, 0.13), (theme.WARNING, 0.08)):
            circle(painter, point, size * (0.15 + 0.85 * spread), None, pen(colour(ink, 1 - spread**2), width * size))
