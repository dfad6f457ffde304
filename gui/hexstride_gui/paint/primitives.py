"""The pens, paths, shapes and text that every painter needs."""

import math
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from functools import lru_cache
from typing import cast

from PySide6.QtCore import QLineF, QPointF, QRectF, QSize, Qt
from PySide6.QtGui import (
    QColor,
    QFontMetricsF,
    QPaintDevice,
    QPainter,
    QPainterPath,
    QPen,
    QPolygonF,
    QRegion,
    QTransform,
)

from hexstride.caching import cached_by_identity
from hexstride.geometry.grid import Box, Point
from hexstride.geometry.shapes import Area
from hexstride_gui import theme
from hexstride_gui.paint.caches import cached_for_the_game

NO_PEN = QPen(Qt.PenStyle.NoPen)
NO_BRUSH = Qt.BrushStyle.NoBrush
LEFT = Qt.AlignmentFlag.AlignLeft | Qt.AlignmentFlag.AlignVCenter
RIGHT = Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter
CENTRE = Qt.AlignmentFlag.AlignCenter

_UNCLIPPED = int(Qt.TextFlag.TextDontClip)
_TYPE_PX = 40  # Text on the map is set at this size, and then scaled.


@contextmanager
def saved(painter: QPainter) -> Iterator[None]:
    painter.save()
    try:
        yield
    finally:
        painter.restore()


def clip_to_pixels(painter: QPainter, region: QRegion) -> None:
    """Narrow the clip, and keep the transform. A clip on whole pixels is many times quicker to paint through."""
    transform = painter.transform()
    painter.resetTransform()
    painter.setClipRegion(region, Qt.ClipOperation.IntersectClip)
    painter.setTransform(transform)


def pixels_of(device: QPaintDevice) -> QSize:
    """A widget gives its size in points, and a pixmap in pixels."""
    is_widget = device.devType() == 1  # This is `QInternal::Widget`, which PySide does not export.
    return QSize(device.width(), device.height()) * (device.devicePixelRatioF() if is_widget else 1)


def px_a_cell(painter: QPainter) -> float:
    transform = painter.transform()
    return math.hypot(transform.m11(), transform.m12())


def rect_of(box: Box) -> QRectF:
    return QRectF(QPointF(box[0], box[1]), QPointF(box[2], box[3]))


def box_of(rect: QRectF) -> Box:
    return cast(Box, rect.getCoords())


def pen(colour: QColor, width: float, dash: tuple[float, float] | None = None, *, flat: bool = False) -> QPen:
    """The pen is shared, so never change it."""
    return _pen(colour.rgba(), width, dash, flat)


@lru_cache(maxsize=1_024)
def _pen(rgba: int, width: float, dash: tuple[float, float] | None, flat: bool) -> QPen:
    cap = Qt.PenCapStyle.FlatCap if flat or dash else Qt.PenCapStyle.RoundCap
    result = QPen(QColor.fromRgba(rgba), width, Qt.PenStyle.SolidLine, cap, Qt.PenJoinStyle.RoundJoin)
    if dash:
        result.setDashPattern([length / width for length in dash])
    return result


def bevelled(line: QPen) -> QPen:
    """Round joins are much slower, and on a thin line they look no different."""
    result = QPen(line)
    result.setJoinStyle(Qt.PenJoinStyle.BevelJoin)
    return result


def hairline(colour: QColor, px: float = 1) -> QPen:
    result = QPen(colour, px)
    result.setCosmetic(True)
    return result


def polygon(points: Iterable[Point]) -> QPolygonF:
    return QPolygonF([QPointF(x, y) for x, y in points])


def lines_of(segments: Iterable[tuple[Point, Point]]) -> list[QLineF]:
    return [QLineF(a[0], a[1], b[0], b[1]) for a, b in segments]


def open_path(*lines: Iterable[Point]) -> QPainterPath:
    path = QPainterPath()
    for line in lines:
        path.addPolygon(polygon(line))
    return path


def closed_path(rings: Iterable[Iterable[Point]]) -> QPainterPath:
    path = QPainterPath()
    for ring in rings:
        path.addPolygon(polygon(ring))
        path.closeSubpath()
    return path


def _area_path(area: Area) -> QPainterPath:
    return closed_path(ring for shape in area for ring in shape)


@cached_for_the_game(1)
def _area_paths() -> Callable[[Area], QPainterPath]:
    # An area is slow to hash, so it is looked up by identity first.
    return cached_by_identity(lru_cache(maxsize=512)(_area_path), 512)


def area_path(area: Area) -> QPainterPath:
    """The path is shared, so never change it."""
    return _area_paths()(area)


def paint_curved(painter: QPainter, path: QPainterPath, fill: QColor | None, edge: QPen = NO_PEN) -> None:
    """Paint a path in px. Qt cuts a curve that it has to enlarge into far too many lines, and is six times slower."""
    px = px_a_cell(painter) or 1
    if edge is not NO_PEN and not edge.isCosmetic():
        edge = QPen(edge)
        edge.setWidthF(edge.widthF() * px)
    with saved(painter):
        painter.scale(1 / px, 1 / px)
        painter.setPen(edge)
        painter.setBrush(fill or NO_BRUSH)
        painter.drawPath(QTransform.fromScale(px, px).map(path))


def circle(painter: QPainter, centre: Point, radius: float, fill: QColor | None, edge: QPen = NO_PEN) -> None:
    path = QPainterPath()
    path.addEllipse(QPointF(*centre), radius, radius)
    paint_curved(painter, path, fill, edge)


def rounded_box(painter: QPainter, rect: QRectF, radius: float, fill: QColor | None, edge: QPen = NO_PEN) -> None:
    path = QPainterPath()
    path.addRoundedRect(rect, radius, radius)
    paint_curved(painter, path, fill, edge)


@lru_cache(maxsize=4_096)
def _type_width(text: str, bold: bool) -> float:
    return QFontMetricsF(theme.font(_TYPE_PX, bold=bold)).horizontalAdvance(text)


def label_width(text: str, size: float, *, bold: bool = True) -> float:
    return _type_width(text, bold) * size / _TYPE_PX


def label(
    painter: QPainter,
    centre: Point,
    text: str,
    size: float,
    colour: QColor,
    *,
    fit: float = 0,
    bold: bool = True,
) -> None:
    """Draw centred text of any size, and shrink it if it is wider than `fit`."""
    width = _type_width(text, bold)
    scale = min(size / _TYPE_PX, fit / width) if fit and width else size / _TYPE_PX
    with saved(painter):
        painter.translate(*centre)
        painter.scale(scale, scale)
        painter.setFont(theme.font(_TYPE_PX, bold=bold))
        painter.setPen(colour)
        painter.drawText(QPointF(-width / 2, _TYPE_PX * 0.36), text)


def pill(painter: QPainter, centre: Point, text: str, size: float, fill: QColor, ink: QColor) -> None:
    """Draw text in a box with round ends."""
    width, height = max(label_width(text, size) + size * 0.7, size * 1.4), size * 1.4
    rect = QRectF(centre[0] - width / 2, centre[1] - height / 2, width, height)
    rounded_box(painter, rect, height / 2, fill)
    label(painter, centre, text, size, ink)


@lru_cache(maxsize=4_096)
def text_width(text: str, px: int, *, bold: bool = False) -> float:
    return QFontMetricsF(theme.font(px, bold=bold)).horizontalAdvance(text)


def write(
    painter: QPainter,
    rect: QRectF,
    text: str,
    px: int,
    colour: QColor,
    align: Qt.AlignmentFlag = LEFT,
    *,
    bold: bool = False,
) -> float:
    """Draw one line of text in px, cut short to fit, and return its width."""
    room, shown = rect.width() + 1, text
    if text_width(text, px, bold=bold) > room or not text.isprintable():
        shown = QFontMetricsF(theme.font(px, bold=bold)).elidedText(text, Qt.TextElideMode.ElideRight, room)
    painter.setFont(theme.font(px, bold=bold))
    painter.setPen(colour)
    painter.drawText(rect, int(align) | _UNCLIPPED, shown)
    return text_width(shown, px, bold=bold)


@lru_cache(maxsize=1_024)
def wrapped_height(text: str, px: int, width: float, *, bold: bool = False) -> float:
    room = QRectF(0, 0, width, 10_000)
    return QFontMetricsF(theme.font(px, bold=bold)).boundingRect(room, Qt.TextFlag.TextWordWrap, text).height()


def write_wrapped(painter: QPainter, rect: QRectF, text: str, px: int, colour: QColor, *, bold: bool = False) -> None:
    painter.setFont(theme.font(px, bold=bold))
    painter.setPen(colour)
    painter.drawText(rect, LEFT | Qt.TextFlag.TextWordWrap, text)
