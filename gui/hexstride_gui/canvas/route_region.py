"""The pixels that a dragged route covers. A drag repaints only those."""

from collections.abc import Iterable
from itertools import pairwise

from PySide6.QtCore import QRectF
from PySide6.QtGui import QPainter, QRegion, QTransform

from hexstride.frame.board import Drawing, RouteFrame
from hexstride.geometry.grid import Point, box_round, grown
from hexstride.geometry.shapes import Line
from hexstride_gui.canvas.items import token_bounds
from hexstride_gui.paint.primitives import area_path, clip_to_pixels, rect_of
from hexstride_gui.paint.receipt import disc_box
from hexstride_gui.paint.targets import PlacedChip

# Costs and badges grow with the map, but have a least size in px. So the room for them is given both ways.
_ROOM, _ROOM_PX = 0.6, 30
_MILESTONE_ROOM, _MILESTONE_ROOM_PX = 1.6, 60
_EDGE_PX = 6  # This is for the width of a line, and for the receipt's shadow.


def region_of(boxes: Iterable[QRectF], room_px: float = _EDGE_PX) -> QRegion:
    region = QRegion()
    for box in boxes:
        region += box.adjusted(-room_px, -room_px, room_px, room_px).toAlignedRect()
    return region


def route_region(route: RouteFrame, to_px: QTransform) -> QRegion:
    """Cover the line, its marks and the ghosts."""
    ghosts = route.ghost, *route.companions
    room, room_px = (_MILESTONE_ROOM, _MILESTONE_ROOM_PX) if route.milestones else (_ROOM, _ROOM_PX)
    boxes = [rect_of(grown(box_round([*route.line, *route.beyond, *route.waypoints, route.ghost.centre]), room))]
    boxes += [token_bounds(ghost).adjusted(-_ROOM, -_ROOM, _ROOM, _ROOM) for ghost in ghosts]
    boxes += [area_path(ghost.footprint).boundingRect() for ghost in ghosts if ghost.footprint]
    return region_of(map(to_px.mapRect, boxes), room_px)


def threats_region(route: RouteFrame, to_px: QTransform) -> QRegion:
    """Cover the outlines of the threats that the route lights up."""
    return region_of(to_px.mapRect(rect_of(box_round(outside))) for outside, *_ in route.lit)


def receipt_region(route: RouteFrame, receipt: QRectF, to_px: QTransform) -> QRegion:
    """Cover the receipt, and the line that joins its nearest point to the ghost."""
    ghost = disc_box(route.ghost, to_px).center()
    x = min(max(ghost.x(), receipt.left() + _EDGE_PX), receipt.right() - _EDGE_PX)
    y = min(max(ghost.y(), receipt.top() + _EDGE_PX), receipt.bottom() - _EDGE_PX)
    return region_of([receipt, rect_of(box_round([(x, y), (ghost.x(), ghost.y())]))])


def chips_region(chips: Iterable[PlacedChip], to_px: QTransform) -> QRegion:
    return region_of(to_px.mapRect(box) for _, box in chips)


def clip_round(painter: QPainter, chips: Iterable[PlacedChip]) -> None:
    """Keep what is painted next from striking out the words on the chips."""
    to_px = painter.worldTransform()
    if boxes := [to_px.mapRect(box) for chip, box in chips if not chip.tie]:
        clip_to_pixels(painter, QRegion(painter.window()) - region_of(boxes, 0))


def _sides_of(ring: Line) -> Iterable[tuple[Point, Point]]:
    return pairwise((*ring, ring[0]))


def may_touch(region: QRegion, drawing: Drawing, to_px: QTransform) -> bool:
    """The outline of the players' view is always there, but most frames of a drag touch neither it nor its label."""
    if drawing.kind != "outline" or drawing.lit or not drawing.line:
        return True
    left, top, right, bottom = box = box_round(drawing.line)
    if not all(a[0] == b[0] in (left, right) or a[1] == b[1] in (top, bottom) for a, b in _sides_of(drawing.line)):
        return True
    outline, cell = to_px.mapRect(rect_of(box)), to_px.m11()
    edge, words = max(_EDGE_PX, 0.1 * cell), max(12, 0.22 * cell)
    label = QRectF(max(0, outline.left()), max(0, outline.top()), words * len(drawing.text), 2 * words)
    inside = QRegion(outline.adjusted(edge, edge, -edge, -edge).toRect())
    return region.intersects(region_of([outline], edge) - inside + region_of([label]))
