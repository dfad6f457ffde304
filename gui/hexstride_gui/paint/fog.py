"""Fog: a tint for the referee, and darkness for the players. Its edge is blurred, which also melts thin spikes."""

from collections.abc import Iterable, Sequence
from typing import cast

from PySide6.QtCore import QLineF, QRect, QRectF, Qt
from PySide6.QtGui import QColor, QImage, QPainter, QPainterPath, QRegion

from hexstride.frame.board import FogFrame
from hexstride.geometry.shapes import Area
from hexstride.geometry.sight import widened
from hexstride_gui import theme
from hexstride_gui.paint.caches import cached_for_the_game
from hexstride_gui.paint.masks import Mask, MaskGrid, ramp
from hexstride_gui.paint.primitives import area_path, pen, saved
from hexstride_gui.paint.tiles import draw_lines

_WALL = 0.06  # Sight ends in the middle of a wall, and this much more shows the whole wall.
_BLUR = 0.13
_RIM = 0.3  # The players' fog is lighter for about this many cells behind a wall.
_UNLIT_RIM = 0.4  # On a dark map the rim is this much as strong, or it would outshine the floor.
_TINT, _REMEMBERED_TINT, _REMEMBERED_DARKNESS = 0.3, 0.16, 0.45


@cached_for_the_game(8)
def with_its_walls(area: Area) -> Area:
    return widened(area, _WALL)


def _path_of(area: Area) -> QPainterPath:
    return area_path(with_its_walls(area))


def uncovered_box(fog_frame: FogFrame) -> QRectF:
    """Outside this box, the players' fog lets nothing show."""
    return _path_of(fog_frame.explored).boundingRect().adjusted(-1, -1, 1, 1)


def _all_but(view: QRectF, area: QPainterPath) -> QPainterPath:
    path = QPainterPath(area)
    path.addRect((view | area.boundingRect()).adjusted(-1, -1, 1, 1))
    return path


def _seen(grid: MaskGrid, area: Area) -> Mask:
    return grid.mask(lambda painter: painter.fillPath(_path_of(area), theme.WHITE), _BLUR)


def _out_of_sight(grid: MaskGrid, fog_frame: FogFrame) -> Mask | float:
    """Fog that is lifted by hand has nothing that is only remembered."""
    return 0 if fog_frame.in_sight is fog_frame.explored else 1 - ramp(_seen(grid, fog_frame.in_sight), 0.1, 0.8)


def paint_fog(
    painter: QPainter,
    view: QRectF,
    fog_frame: FogFrame | None,
    darkness: QColor | None,
    walls: Sequence[QLineF] = (),
    *,
    unlit: bool = False,
) -> None:
    """With no `darkness`, fog is the referee's see-through tint. Darkness fades in, except where it meets `walls`."""
    if fog_frame and darkness:
        _paint_darkness(painter, view, fog_frame, darkness, walls, _UNLIT_RIM if unlit else 1)
    elif fog_frame:
        _paint_tint(painter, view, fog_frame)


def _paint_tint(painter: QPainter, view: QRectF, fog_frame: FogFrame) -> None:
    """Away from what is explored the tint is even, and is filled in without a mask."""

    def image(grid: MaskGrid, unexplored: Mask | float, out_of_sight: Mask | float) -> QImage:
        return grid.image(*_channels(theme.FOG), 1 - (1 - _TINT * unexplored) * (1 - _REMEMBERED_TINT * out_of_sight))

    near, to_px = view & uncovered_box(fog_frame), painter.transform()
    masked = to_px.mapRect(near).toAlignedRect() if not near.isEmpty() else QRect()
    out_of_sight = 0 if fog_frame.in_sight is fog_frame.explored else 1
    even = image(MaskGrid(painter, QRectF()), 1, out_of_sight).pixelColor(0, 0)
    with saved(painter):
        painter.resetTransform()
        # At a fractional scale, a smoothed edge would leave a seam beside the mask.
        painter.setRenderHint(QPainter.RenderHint.Antialiasing, False)
        for rect in cast(Iterable[QRect], QRegion(to_px.mapRect(view).toAlignedRect()) - QRegion(masked)):
            painter.fillRect(rect, even)
        if masked.isEmpty():
            return
        painter.setClipRect(masked, Qt.ClipOperation.IntersectClip)
        painter.setTransform(to_px)
        grid = MaskGrid(painter, near)
        unexplored = 1 - ramp(_seen(grid, fog_frame.explored), 0.1, 0.8)
        grid.paint(painter, image(grid, unexplored, _out_of_sight(grid, fog_frame)))


def _paint_darkness(
    painter: QPainter, view: QRectF, fog_frame: FogFrame, darkness: QColor, walls: Sequence[QLineF], rim: float
) -> None:
    def paint_walls(own: QPainter) -> None:
        own.setPen(pen(theme.WHITE, 2 * _RIM))
        draw_lines(own, list(walls))

    explored = _path_of(fog_frame.explored)
    near = view & uncovered_box(fog_frame)
    if near.isEmpty():
        painter.fillRect(view, darkness)
        return
    grid = MaskGrid(painter, near)
    by_a_wall = grid.mask(paint_walls, _BLUR)
    seen = _seen(grid, fog_frame.explored)
    clear = ramp(seen + by_a_wall, 0.5, 1)
    clear *= 1 - _REMEMBERED_DARKNESS * _out_of_sight(grid, fog_frame)
    grid.paint(painter, grid.image(*_channels(darkness), 1 - clear), (clear < 1) & (seen > 0))
    # A mask is too coarse to keep a secret. So all beyond the exact edge is covered, and the rim is painted afresh.
    beyond = _all_but(view, explored)
    painter.fillPath(beyond, darkness)
    # The far side of known rock is a wall too, but only a wall that has been seen gets a rim.
    on_the_rim = by_a_wall * ramp(grid.mask(lambda own: own.fillPath(explored, theme.WHITE), _RIM), 0.03, 0.2)
    with saved(painter):
        painter.setClipPath(beyond, Qt.ClipOperation.IntersectClip)
        grid.paint(painter, grid.image(*_channels(theme.FOG_RIM), rim * on_the_rim), (on_the_rim > 0) & (seen < 1))


def _channels(ink: QColor) -> tuple[float, float, float]:
    return ink.redF(), ink.greenF(), ink.blueF()
