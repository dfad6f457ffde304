"""A route being dragged, and the arrows of moves that were made."""

import math
from collections.abc import Sequence

from msgspec.structs import replace
from PySide6.QtCore import QRectF
from PySide6.QtGui import QColor, QPainter

from hexstride.frame.board import RouteFrame, RouteLabel
from hexstride.geometry.grid import Point
from hexstride_gui import theme
from hexstride_gui.paint import symbols
from hexstride_gui.paint.map_style import PARCHMENT, MapStyle
from hexstride_gui.paint.primitives import (
    area_path,
    circle,
    label,
    label_width,
    open_path,
    pen,
    pill,
    polygon,
    px_a_cell,
    rounded_box,
)
from hexstride_gui.paint.reach import Stroke, paint_stroke
from hexstride_gui.paint.tokens import paint_ghost

_WIDTH, _LEAST_WIDTH_PX = 0.058, 2
_LEAST_RADIUS_PX = 10  # A cost's circle keeps this radius, so that it can be read when zoomed out.


def _shortened(line: Sequence[Point], by: float) -> list[Point]:
    points = list(line)
    while len(points) > 1:
        (ax, ay), (bx, by_) = points[-2:]
        length = math.hypot(bx - ax, by_ - ay)
        if length > by:
            kept = 1 - by / length
            return [*points[:-1], (ax + (bx - ax) * kept, ay + (by_ - ay) * kept)]
        by -= length
        points.pop()
    return points


def _casing_for(ink: QColor) -> QColor:
    return theme.ROUTE if ink.lightnessF() > 0.6 else theme.CASING


def _line_width(painter: QPainter) -> float:
    return max(_WIDTH, _LEAST_WIDTH_PX / px_a_cell(painter))


def paint_line(painter: QPainter, line: Sequence[Point], ink: QColor, *, dashed: bool = False) -> None:
    width = _line_width(painter)
    painter.strokePath(open_path(line), pen(_casing_for(ink), width * 1.9))
    painter.strokePath(open_path(line), pen(ink, width, (width * 2.6, width * 1.5) if dashed else None))


def paint_arrow(
    painter: QPainter, line: Sequence[Point], ink: QColor, *, short_by: float, dashed: bool = False
) -> None:
    """The arrow stops short of the line's end, where a token stands."""
    to_tip = _shortened(line, short_by)
    if len(to_tip) < 2:
        return
    head = _line_width(painter) * 3.8
    shaft = _shortened(to_tip, head * 0.8)
    symbols.arrowhead(painter, to_tip[-1], shaft[-1], head, ink, _casing_for(ink))
    paint_line(painter, shaft, ink, dashed=dashed)
    symbols.arrowhead(painter, to_tip[-1], shaft[-1], head, ink, None)


def paint_number(painter: QPainter, centre: Point, text: str, radius: float, fill: QColor) -> None:
    circle(painter, centre, radius, fill, pen(theme.CASING, radius * 0.13))
    label(painter, centre, text, radius * 1.1, theme.WHITE, fit=radius * 1.6)


def paint_route(painter: QPainter, route: RouteFrame, style: MapStyle = PARCHMENT) -> None:
    ghost = route.ghost
    ink, too_far = (theme.WHITE, theme.ALARM) if style.on_art else (theme.ROUTE, theme.THREAT)
    paint_stroke(painter, area_path(route.lit), Stroke(too_far, 1.8), style)
    paint_ghost(painter, ghost, style, refused=bool(route.receipt.refusal))
    if route.beyond:
        paint_line(painter, route.line, ink)
        paint_arrow(painter, route.beyond, too_far, short_by=ghost.radius, dashed=True)
    else:
        paint_arrow(painter, route.line, ink, short_by=ghost.radius)


def cost_radius(px: float) -> float:
    return max(0.19, _LEAST_RADIUS_PX * px)


def _half_width(text: str, radius: float) -> float:
    """A long figure stretches its disc, since smaller type could not be read."""
    return max(radius, label_width(text, radius * 1.15) / 2 + radius * 0.25)


def costs_shown(route: RouteFrame, radius: float) -> list[RouteLabel]:
    """Choose the running costs that have room. The total comes first, moved off the ghost, and is always shown."""
    if not route.cost_labels:
        return []
    *earlier, total = route.cost_labels
    ghost, line = route.ghost, route.beyond or route.line
    (x, y), (from_x, from_y) = total.point, line[-2] if len(line) > 1 else total.point
    # It goes to a corner where neither the route nor a badge lies.
    aside = (ghost.radius + radius * 0.6) * math.sqrt(0.5)
    at = x + (-aside if from_x > x + 0.01 else aside), y + (aside if ghost.badges or from_y < y - 0.01 else -aside)
    shown = [replace(total, point=at)]
    taken = [
        (at, _half_width(total.text, radius)),
        (ghost.centre, ghost.radius),
        ((route.line or line)[0], ghost.radius),
    ]
    taken += [(point, radius * 0.7) for point in (*route.warnings, *(point for point, _ in route.extra_costs))]
    for mark in reversed(earlier):
        half = _half_width(mark.text, radius)
        if all(math.dist(mark.point, point) >= half + room for point, room in taken):
            shown.append(mark)
            taken.append((mark.point, half + radius * 0.4))
    return shown


def _paint_cost(painter: QPainter, mark: RouteLabel, radius: float, *, is_total: bool) -> None:
    (x, y), half = mark.point, _half_width(mark.text, radius)
    dark = theme.ROUTE if mark.affordable else theme.THREAT
    fill, ink = (theme.WHITE, dark) if is_total and mark.affordable else (dark, theme.WHITE)
    # A long route has many of these, and two fills are much quicker than a fill and a stroke.
    for out, colour in ((radius * 0.065, ink), (-radius * 0.065, fill)):
        rounded_box(
            painter,
            QRectF(x - half - out, y - radius - out, 2 * (half + out), 2 * (radius + out)),
            radius + out,
            colour,
        )
    label(painter, mark.point, mark.text, radius * 1.15, ink)


def _paint_milestones(painter: QPainter, route: RouteFrame, radius: float) -> None:
    """Paint ticks across the route, labelled on its lower side. Where they crowd, only some are labelled."""
    size, labelled = radius * 1.05, None
    for mark in route.milestones:
        (x, y), ink = mark.point, theme.ROUTE if mark.affordable else theme.THREAT
        side = 1 if math.cos(mark.heading) >= 0 else -1
        across, down = -math.sin(mark.heading) * side, math.cos(mark.heading) * side
        half = radius + 0.1
        tick = open_path([(x - across * half, y - down * half), (x + across * half, y + down * half)])
        painter.strokePath(tick, pen(theme.CASING, 0.09))
        painter.strokePath(tick, pen(ink, 0.045))
        width = label_width(mark.text, size) + size
        out = half + (abs(across) * width + abs(down) * size * 1.5) / 2
        at = x + across * out, y + down * out
        if mark.text and not (labelled and abs(at[0] - labelled[0]) < width and abs(at[1] - labelled[1]) < size * 1.5):
            labelled = at
            pill(painter, at, mark.text, size, theme.CASING, ink)


def paint_route_marks(painter: QPainter, route: RouteFrame, style: MapStyle = PARCHMENT) -> None:
    """Costs and warnings go over the tokens, or those of a first step would be hidden."""
    for other in route.companions:
        paint_ghost(painter, other, style)
    radius = cost_radius(style.px(painter))
    for x, y in route.waypoints:
        out = radius + 0.15
        painter.setPen(pen(theme.ROUTE, 0.04))
        painter.setBrush(theme.WHITE)
        painter.drawPolygon(polygon([(x, y - out), (x + out, y), (x, y + out), (x - out, y)]))
    _paint_milestones(painter, route, radius)
    for number, mark in enumerate(costs_shown(route, radius)):
        _paint_cost(painter, mark, radius, is_total=number == 0)
    for point, extra_cost in route.extra_costs:
        pill(painter, point, extra_cost, radius * 1.25, theme.WALL, theme.WALL)
        pill(painter, point, extra_cost, radius * 1.05, theme.WARNING, theme.WALL)
    for point in route.warnings:
        symbols.warning(painter, point, radius * 1.45)
