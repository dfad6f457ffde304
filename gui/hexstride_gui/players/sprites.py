"""Small things on the players' screen, each kept as a picture, so that only those that change are painted again."""

from collections.abc import Callable, Hashable, Iterable, Sequence
from typing import NamedTuple

from PySide6.QtCore import QRect, QRectF, Qt
from PySide6.QtGui import QPainter, QPixmap, QRegion, QTransform

from hexstride_gui.look import look
from hexstride_gui.paint.primitives import saved

_MOST_POINTS = 600 * 600  # Anything with a larger area is painted as it is.


class Sprite(NamedTuple):
    """Something to paint. `shows` holds all that `paint` depends on, and it paints nothing outside `bounds`."""

    name: Hashable
    shows: object
    bounds: QRectF
    paint: Callable[[QPainter], None]


def paint_directly(painter: QPainter, sprites: Iterable[Sprite], stale: QRegion) -> None:
    """Paint those that lie in the `stale` part of the screen, and keep no pictures of them."""
    for sprite in sprites:
        if stale.intersects(painter.transform().mapRect(sprite.bounds).toAlignedRect()):
            sprite.paint(painter)


def sprite_changes(old: Sequence[Sprite], new: Sequence[Sprite]) -> list[QRectF]:
    """Give the bounds of those that have come, gone or changed, or that lie the other way up with another."""
    was = {sprite.name: sprite for sprite in old}
    same = [sprite.name for sprite in new if sprite.name in was and was[sprite.name].shows == sprite.shows]
    kept = set(same)
    if same != [name for name in was if name in kept]:
        kept.clear()
    return [sprite.bounds for sprite in (*old, *new) if sprite.name not in kept]


class _Painted(NamedTuple):
    shows: object
    to_pixels: QTransform  # This laid it on the screen when it was painted.
    place: QRect
    pixmap: QPixmap


class Sprites:
    """Holds the pictures of the sprites that were painted last."""

    def __init__(self) -> None:
        self._painted: dict[Hashable, _Painted] = {}

    def paint(self, painter: QPainter, sprites: Iterable[Sprite], stale: QRegion, *, stretch: bool = False) -> None:
        """Paint those that lie in the `stale` part of the screen.

        With `stretch`, which is for a view that is gliding, a picture made for another view will do.
        """
        device, to_points = painter.device(), painter.transform()
        ratio = device.devicePixelRatioF()
        to_pixels = to_points * QTransform.fromScale(ratio, ratio)
        from_pixels = QTransform.fromScale(1 / ratio, 1 / ratio)
        before, self._painted = self._painted, {}
        with saved(painter):
            painter.setRenderHint(QPainter.RenderHint.SmoothPixmapTransform, stretch)
            for sprite in sprites:
                shows, kept = (sprite.shows, look.bold), before.get(sprite.name)
                if not stale.intersects(to_points.mapRect(sprite.bounds).toAlignedRect()):
                    if kept:
                        self._painted[sprite.name] = kept
                    continue
                if kept is None or kept.shows != shows or not (stretch or kept.to_pixels == to_pixels):
                    place = to_pixels.mapRect(sprite.bounds).toAlignedRect()
                    if place.width() * place.height() > _MOST_POINTS * ratio**2:
                        painter.setTransform(to_points)
                        sprite.paint(painter)
                        continue
                    kept = _Painted(shows, to_pixels, place, _picture_of(sprite, to_points, place, ratio))
                self._painted[sprite.name] = kept
                painter.setTransform(kept.to_pixels.inverted()[0] * to_points if stretch else from_pixels)
                painter.drawPixmap(kept.place, kept.pixmap)


def _picture_of(sprite: Sprite, to_points: QTransform, place: QRect, ratio: float) -> QPixmap:
    pixmap = QPixmap(place.size())
    pixmap.setDevicePixelRatio(ratio)
    pixmap.fill(Qt.GlobalColor.transparent)
    with QPainter(pixmap) as painter:
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        painter.setTransform(to_points * QTransform.fromTranslate(-place.x() / ratio, -place.y() / ratio))
        sprite.paint(painter)
    return pixmap
