"""A layer of the map as last painted, kept so that an order or another reach does not paint every stone again."""

from collections.abc import Callable, Iterable
from typing import Generic, TypeVar

from PySide6.QtCore import QPointF, QRect, QRectF, Qt
from PySide6.QtGui import QImage, QPainter, QRegion, QTransform

from hexstride_gui.look import look
from hexstride_gui.paint.changes import Changes
from hexstride_gui.paint.primitives import pixels_of, saved

Key = TypeVar("Key")

_SPILL_PX = 12  # What is sized in px, such as a line or a dot of a mask, spills this far out of its box on the map.
_SQUARE_PX = 16  # A stale region is made of squares, whose edges fall on whole pixels at any usual display scale.


def stale_region(boxes: Iterable[QRectF], to_px: QTransform, screen: QRect) -> QRegion:
    """Cover the part of the screen on which those boxes of the map lie."""
    region, near = QRegion(), QRectF(screen)
    for box in boxes:
        rect = (to_px.mapRect(box).adjusted(-_SPILL_PX, -_SPILL_PX, _SPILL_PX, _SPILL_PX) & near).toAlignedRect()
        if not rect.isEmpty():
            left, top, right, bottom = (side // _SQUARE_PX * _SQUARE_PX for side in rect.getCoords())  # type: ignore[attr-defined]
            region += QRect(left, top, right - left + _SQUARE_PX, bottom - top + _SQUARE_PX)
    return region & screen


def part_of_map(rect: QRect, to_px: QTransform) -> QRectF:
    """Give what has to be painted to fill a rectangle of the screen to its very edge."""
    return to_px.inverted()[0].mapRect(QRectF(rect.adjusted(-2, -2, 2, 2)))


class CachedLayer(Generic[Key]):
    """One layer of the map as a picture. Its key holds all that it depends on, besides the view.

    `paint` is given the key and the part of the map to paint. `changes` says where two keys would paint differently.
    """

    def __init__(
        self,
        paint: Callable[[QPainter, QRectF, Key], object],
        changes: Callable[[Key, Key], Changes] = lambda old, new: None,
        *,
        opaque: bool = False,
    ) -> None:
        self._paint, self._changes, self._opaque = paint, changes, opaque
        self._painted: tuple[Key, object] | None = None
        self._image = QImage()

    def paint(self, painter: QPainter, key: Key) -> None:
        self._prepare(painter, key)
        with saved(painter):
            painter.setTransform(QTransform())
            painter.drawImage(0, 0, self._image)

    def paint_afresh(self, painter: QPainter, view: QRectF, key: Key) -> None:
        """Paint it straight on to the painter, and leave the picture as it is."""
        self._paint(painter, view, key)

    def forget(self) -> None:
        self._painted, self._image = None, QImage()

    def is_for(self, painter: QPainter) -> bool:
        """Say whether it was last painted for this very view."""
        return self._painted is not None and self._painted[1] == _setting_of(painter)

    def _prepare(self, painter: QPainter, key: Key) -> None:
        """Bring the picture up to date, for all of the painter's device."""
        before, setting = self._painted if self.is_for(painter) else None, _setting_of(painter)
        if before and before[0] == key:
            return
        changes = self._changes(before[0], key) if before else None
        # A layer that fails half-way may lack its fog, so it counts as kept only when it is whole.
        self._painted, to_px, device = None, painter.transform(), painter.device()
        if self._image.size() != pixels_of(device):
            kind = QImage.Format.Format_RGB32 if self._opaque else QImage.Format.Format_ARGB32_Premultiplied
            self._image = QImage(pixels_of(device), kind)
        self._image.setDevicePixelRatio(device.devicePixelRatioF())
        screen = QRectF(QPointF(), self._image.deviceIndependentSize()).toAlignedRect()
        stale = QRegion(screen) if changes is None else stale_region(changes, to_px, screen)
        if not stale.isEmpty():
            with QPainter(self._image) as own:
                own.setClipRegion(stale)
                own.setCompositionMode(QPainter.CompositionMode.CompositionMode_Source)
                own.fillRect(screen, Qt.GlobalColor.black if self._opaque else Qt.GlobalColor.transparent)
                own.setCompositionMode(QPainter.CompositionMode.CompositionMode_SourceOver)
                own.setRenderHints(painter.renderHints())
                own.setTransform(to_px)
                self._paint(own, part_of_map(stale.boundingRect(), to_px), key)
        self._painted = key, setting


def _setting_of(painter: QPainter) -> object:
    return painter.transform(), pixels_of(painter.device()), painter.device().devicePixelRatioF(), look.bold
