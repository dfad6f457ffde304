"""A token's reach. Only the reach itself is filled; all else is an outline or a pattern, so the art shows."""

import math
from collections.abc import Sequence
from functools import cached_property, reduce
from itertools import pairwise
from typing import NamedTuple

from PySide6.QtCore import QLineF, QPointF, QRectF, Qt
from PySide6.QtGui import QBrush, QColor, QGradient, QLinearGradient, QPainter, QPainterPath

from hexstride.frame.board import BandFrame, Frame, ReachFrame
from hexstride.frame.scenery import Scenery
from hexstride.geometry.grid import Point, box_round, grown
from hexstride.geometry.outlines import outline_clear_of, rings_of, size_of
from hexstride.geometry.shapes import Area, Line
from hexstride.geometry.tiled_area import AreaTile
from hexstride_gui import theme
from hexstride_gui.look import look
from hexstride_gui.paint.caches import cached_for_the_game
from hexstride_gui.paint.map_style import MapStyle
from hexstride_gui.paint.masks import MaskGrid, ramp
from hexstride_gui.paint.primitives import (
    area_path,
    bevelled,
    closed_path,
    hairline,
    open_path,
    pen,
    px_a_cell,
    rect_of,
    saved,
)
from hexstride_gui.paint.scenery import scenery_art
from hexstride_gui.paint.tiles import draw_lines
from hexstride_gui.theme import colour

_FADE = 0.3  # A blur of this many cells makes the fill fade over about half a cell.
_BY_A_WALL = 0.16
_BAND_INSET = 0.12  # A band's outline is drawn this far inside it, so that a wall does not hide it.
_HATCH_GAP = 0.4


class Stroke(NamedTuple):
    """A line's colour, and its width and dashes in px."""

    ink: QColor
    width: float
    dash: tuple[float, float] | None = None


class ReachInks(NamedTuple):
    """How a reach is drawn on one kind of ground. A fill's alpha is given at its edge and deep inside it."""

    fill: QColor
    alphas: tuple[float, float]
    inner_alphas: tuple[float, float]
    edge: Stroke
    inner: Stroke
    band: QColor
    hatch: QColor
    threat: QColor
    casing: QColor | None


_ON_ART = ReachInks(
    fill=colour("#6EC3F5"),
    alphas=(0.52, 0.2),
    inner_alphas=(0.4, 0.16),
    edge=Stroke(theme.REACH_ON_ART, 2),
    inner=Stroke(colour("#2E9BFF"), 3),  # White would pass for a traced wall.
    band=colour("#D5ECFB", 0.9),
    hatch=theme.WARNING,
    threat=theme.ALARM,
    casing=colour(theme.ROUTE, 0.55),
)
_ON_PARCHMENT = ReachInks(
    fill=colour("#3FA9F5"),
    alphas=(0.42, 0.16),
    inner_alphas=(0.3, 0.14),
    edge=Stroke(theme.SAFE_EDGE, 1.7),
    inner=Stroke(theme.ROUTE, 2.6),
    band=colour("#2B5878"),
    hatch=colour("#B87700"),
    threat=theme.THREAT,
    casing=None,
)
# Each further band has its own dashes, so that bands can be told apart without colour.
_OUTER_DASHES = ((6, 5), (2, 4), (14, 5))
_RANGE_DASHES = (None, (10, 5), (2, 3.5))


def inks_of(style: MapStyle) -> ReachInks:
    return _ON_ART if style.on_art else _ON_PARCHMENT


def outer_stroke(style: MapStyle, number: int = 0) -> Stroke:
    return Stroke(inks_of(style).band, 1.4, _OUTER_DASHES[number % len(_OUTER_DASHES)])


def threat_stroke(style: MapStyle) -> Stroke:
    return Stroke(inks_of(style).threat, 1.4, (5, 3))


def paint_stroke(painter: QPainter, path: QPainterPath, stroke: Stroke, style: MapStyle, begins_at: float = 0) -> None:
    """On art the line lies on a dark one, so that it shows on snow as it does on coal."""
    px = style.px(painter)
    width = stroke.width * px * (1.7 if look.bold else 1)
    dash = (stroke.dash[0] * px, stroke.dash[1] * px) if stroke.dash else None
    casing = inks_of(style).casing
    for line in (*([pen(casing, width + 1.6 * px, dash)] if casing else []), pen(stroke.ink, width, dash)):
        quick, pixels = bevelled(line), line.widthF() * px_a_cell(painter) * painter.device().devicePixelRatioF()
        if round(pixels, 2) <= 1 and not dash:
            quick = hairline(line.color(), round(pixels, 2))
        if begins_at:
            quick.setDashOffset(begins_at / line.widthF())
        painter.strokePath(path, quick)


class ReachArt:
    """The outlines of one reach, which are worked out once and painted at any zoom."""

    def __init__(self, reach: ReachFrame, scenery: Scenery, standing: tuple[Point, ...]) -> None:
        self.reach, self._scenery, self._standing = reach, scenery, standing
        self.safe = self._without_token_holes(reach.safe)
        self.inner = self._without_token_holes(reach.inner.area) if reach.inner else ()
        self.provoking = self._without_token_holes(reach.provoking)

    def _without_token_holes(self, area: Area) -> Area:
        """It is plain that nobody can stop on a creature, and an outline round each one would only be clutter."""

        def is_filled(hole: Line) -> bool:
            left, top, right, bottom = box_round(hole)
            near = [QPointF(x, y) for x, y in self._standing if left < x < right and top < y < bottom]
            return bool(near) and size_of(hole) <= 1.05 * sum(map(closed_path([hole]).contains, near))

        return tuple((outside, *(hole for hole in holes if not is_filled(hole))) for outside, *holes in area)

    @cached_property
    def walls(self) -> list[Line]:
        return scenery_art(self._scenery).walls_round(area_path(self.safe).boundingRect())

    @cached_property
    def _in_the_way(self) -> list[Line]:
        grid, box = self._scenery.grid, area_path(self.safe).boundingRect().adjusted(-1, -1, 1, 1)
        cells = [
            grid.cell_at(point)
            for point in self._standing
            if grid.kind != "none" and box.contains(*point) and not area_path(self.safe).contains(QPointF(*point))
        ]
        return self.walls + rings_of(tuple((tuple(grid.corners(cell)),) for cell in cells))

    @cached_property
    def open_edge(self) -> list[Line]:
        """Find where the reach ends because the points run out, and not because of a wall or a creature."""
        return outline_clear_of(self.safe, self._in_the_way, _BY_A_WALL)

    @cached_property
    def inner_edge(self) -> list[Line]:
        return outline_clear_of(self.inner, self._in_the_way, _BY_A_WALL)

    @cached_property
    def outer_edges(self) -> list[tuple[BandFrame, list[Line]]]:
        """Trace the far side of each outer band. Its near side is the edge of what lies within."""
        within, edges = rings_of(self.reach.safe + self.reach.provoking), []
        for band in self.reach.outer:
            area = self._without_token_holes(band.area)
            edges.append((band, outline_clear_of(area, within, _BAND_INSET * 1.5, inset=_BAND_INSET)))
            within += rings_of(band.area)
        return edges

    @cached_property
    def range_edges(self) -> list[tuple[BandFrame, list[Line]]]:
        """Trace each range where it divides the reach. The furthest has the reach's own edge."""
        drawn, edges = rings_of(self.reach.safe + self.reach.provoking), []
        for band in self.reach.ranges:
            edges.append((band, outline_clear_of(band.area, drawn, 0.05)))
            drawn += edges[-1][1]
        return edges


_reach_art = cached_for_the_game(4)(ReachArt)


def reach_art(frame: Frame, reach: ReachFrame) -> ReachArt:
    """It is the same object for as long as nobody comes or goes in or beside the reach."""
    areas = reach.safe, reach.provoking, *(band.area for band in reach.outer)
    near = reduce(QRectF.united, (area_path(area).boundingRect() for area in areas)).adjusted(-1, -1, 1, 1)
    standing = (each.centre for each in frame.token_frames if not each.face.dead)
    return _reach_art(reach, frame.scenery, tuple(point for point in standing if near.contains(*point)))


def paint_reach(painter: QPainter, view: QRectF, frame: Frame, reach: ReachFrame | None, style: MapStyle) -> None:
    if reach is None:
        return
    art, inks = reach_art(frame, reach), inks_of(style)
    _paint_fill(painter, view, art, art.safe, inks.fill, inks.alphas)
    _paint_fill(painter, view, art, art.inner, inks.fill, inks.inner_alphas)
    paint_provoking(painter, view, area_path(art.provoking), style)
    paint_stroke(painter, area_path(art.safe), inks.edge._replace(width=inks.edge.width / 2), style)
    paint_stroke(painter, open_path(*art.open_edge), inks.edge, style)
    paint_stroke(painter, open_path(*art.inner_edge), inks.inner, style)
    for number, (_, lines) in enumerate(art.range_edges):
        dash = _RANGE_DASHES[number % len(_RANGE_DASHES)]
        paint_stroke(painter, open_path(*lines), Stroke(inks.inner.ink, 1.8 if dash else inks.inner.width, dash), style)
    for number, (_, lines) in enumerate(art.outer_edges):
        paint_stroke(painter, open_path(*lines), outer_stroke(style, number), style)
    paint_danger(painter, [tile for tile in reach.danger if rect_of(grown(tile.box, 0.1)).intersects(view)])


def _paint_fill(
    painter: QPainter, view: QRectF, art: ReachArt, area: Area, fill: QColor, alphas: tuple[float, float]
) -> None:
    """The fill is strongest at the area's edge, and half as strong where that is a wall."""
    path = area_path(area)
    if (shown := view & path.boundingRect()).isEmpty():
        return

    def paint_inside(own: QPainter) -> None:
        own.fillPath(path, theme.WHITE)
        own.setPen(pen(theme.WHITE, _FADE, flat=True))
        draw_lines(own, [QLineF(*a, *b) for a, b in art.walls])

    grid = MaskGrid(painter, shown)
    at_the_edge, inside = (alpha * (1.5 if look.bold else 1) for alpha in alphas)
    alpha = at_the_edge + (inside - at_the_edge) * ramp(grid.mask(paint_inside, _FADE), 0.4, 1)
    with saved(painter):
        painter.setClipPath(path, Qt.ClipOperation.IntersectClip)
        grid.paint(painter, grid.image(fill.redF(), fill.greenF(), fill.blueF(), alpha))


def paint_provoking(painter: QPainter, view: QRectF, area: QPainterPath, style: MapStyle) -> None:
    if not view.intersects(area.boundingRect()):
        return
    ink = inks_of(style).hatch
    # The lines are fixed to the map, and thin out when it is seen from afar.
    gap = _HATCH_GAP * math.ceil(7 / (_HATCH_GAP * px_a_cell(painter)))
    # Lines through a clip are slow, so they are stripes of a gradient. Each fades out over its own width.
    stripes = QLinearGradient(QPointF(-gap / 4, -gap / 4), QPointF(gap / 4, gap / 4))
    stripes.setSpread(QGradient.Spread.RepeatSpread)
    half = min(0.5, style.px(painter) * (1 + look.bold) * math.sqrt(2) / gap)
    for at, alpha in ((0.5 - half, 0), (0.5, 0.9 if look.bold else 0.6), (0.5 + half, 0)):
        stripes.setColorAt(at, colour(ink, alpha))
    painter.fillPath(area, stripes)
    paint_stroke(painter, area, Stroke(ink, 1), style)


def paint_danger(painter: QPainter, tiles: Sequence[AreaTile]) -> None:
    if not tiles:
        return
    dots = QBrush(colour(theme.DANGER, 0.75), Qt.BrushStyle.Dense7Pattern)
    dots.setTransform(painter.transform().inverted()[0].scale(2, 2))
    for tile in tiles:
        painter.fillPath(area_path(tile.area), dots)
    # Qt strokes a long outline many times quicker as separate lines.
    lines = [QLineF(*a, *b) for tile in tiles for edge in tile.edges for a, b in pairwise(edge)]
    with saved(painter):
        for ink, width in ((theme.CASING, 0.09), (theme.DANGER, 0.055)):
            painter.setPen(pen(ink, width, flat=True))
            draw_lines(painter, lines)
