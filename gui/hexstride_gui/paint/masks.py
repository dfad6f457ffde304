"""Soft edges: shapes are painted into a coarse mask, which is blurred and then stretched over the view."""

import math
from collections.abc import Callable
from typing import Any

import numpy as np
from numpy.typing import NDArray
from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QImage, QPainter, QRegion, QTransform

from hexstride.lazy import lazy_imports
from hexstride_gui.paint.primitives import clip_to_pixels, px_a_cell, saved

with lazy_imports():
    from PIL import Image, ImageFilter

Mask = NDArray[np.floating[Any]]

_MOST_DOTS_A_CELL, _LEAST_PX_A_DOT = 10, 4
_BLOCK = 6  # What need not be painted is left out in squares of this many dots.
_NARROW = 0.8  # A blur of up to this many dots mixes a dot only with those beside it.
_MARGIN = 0.8  # A shape this many cells outside the view can still be blurred into it.


class MaskGrid:
    """The dots of the masks for one view. They are fixed to the map, so strips that are painted apart match."""

    def __init__(self, painter: QPainter, view: QRectF) -> None:
        self._dots_a_cell = dots = min(_MOST_DOTS_A_CELL, px_a_cell(painter) / _LEAST_PX_A_DOT)
        margin = _MARGIN * dots + 2
        left, top = math.floor(view.left() * dots - margin), math.floor(view.top() * dots - margin)
        self._size = math.ceil(view.right() * dots + margin) - left, math.ceil(view.bottom() * dots + margin) - top
        self.to_map = QTransform.fromScale(1 / dots, 1 / dots).translate(left, top)

    def mask(self, paint: Callable[[QPainter], None], blur: float) -> Mask:
        """Give 1 where `paint` paints and 0 elsewhere, by row and column. `blur` is a standard deviation in cells."""
        image = self._painted(paint)
        image.convertTo(QImage.Format.Format_Alpha8)
        sharp = Image.frombytes("L", self._size, bytes(image.constBits()), "raw", "L", image.bytesPerLine())
        return np.asarray(self._blurred(sharp, blur), np.float32) / 255

    def colours(self, paint: Callable[[QPainter], None], blur: float) -> Mask:
        """Give the red, green, blue and alpha of what `paint` paints. The first three are multiplied by the last."""
        image = self._painted(paint).convertToFormat(QImage.Format.Format_RGBA8888_Premultiplied)
        sharp = Image.frombytes("RGBa", self._size, bytes(image.constBits()))
        return np.divide([np.asarray(band) for band in self._blurred(sharp, blur).split()], 255, dtype=np.float32)

    def _blurred(self, image: "Image.Image", blur: float) -> "Image.Image":
        """A Gaussian blur takes three passes. Under a dot wide, one pass of the same variance looks the same."""
        spread = blur * self._dots_a_cell
        if spread > _NARROW:
            return image.filter(ImageFilter.GaussianBlur(spread))
        return image.filter(ImageFilter.BoxBlur(spread**2 / (2 - 2 * spread**2)))

    def _painted(self, paint: Callable[[QPainter], None]) -> QImage:
        image = QImage(*self._size, QImage.Format.Format_ARGB32_Premultiplied)
        image.fill(Qt.GlobalColor.transparent)
        with QPainter(image) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.setTransform(self.to_map.inverted()[0])
            paint(painter)
        return image

    def image(self, red: Mask | float, green: Mask | float, blue: Mask | float, alpha: Mask | float) -> QImage:
        """Make an image from channels that run from 0 to 1."""
        width, height = self._size
        dots = np.empty((height, width, 4), np.uint8)
        for number, channel in enumerate((red, green, blue, alpha)):
            dots[..., number] = channel * 255 + 0.5
        image = QImage(dots.tobytes(), width, height, QImage.Format.Format_RGBA8888)
        return image.convertToFormat(QImage.Format.Format_ARGB32_Premultiplied)

    def _pixels_round(self, where: NDArray[np.bool_], painter: QPainter) -> QRegion:
        """Cover those dots, and the dots beside them, with a few rectangles of the painter's own pixels."""
        to_px, region = self.to_map * painter.transform(), QRegion()
        blocks = where
        for axis in (0, 1):
            blocks = np.logical_or.reduceat(blocks, range(0, blocks.shape[axis], _BLOCK), axis)
        rows, ends = np.nonzero(np.diff(blocks, axis=1, prepend=False, append=False))
        for top, left, right in (_BLOCK * np.column_stack([rows[::2], ends[::2], ends[1::2]])).tolist():
            region += to_px.mapRect(QRectF(left - 1, top - 1, right - left + 2, _BLOCK + 2)).toAlignedRect()
        return region

    def clip(self, painter: QPainter, where: NDArray[np.bool_]) -> None:
        """Keep the painter from painting far from those dots."""
        clip_to_pixels(painter, self._pixels_round(where, painter))

    def paint(self, painter: QPainter, image: QImage, where: NDArray[np.bool_] | None = None) -> None:
        """Stretching is slow, so `where` may say which of the dots matter."""
        with saved(painter):
            if where is not None:
                self.clip(painter, where)
            painter.setRenderHint(QPainter.RenderHint.SmoothPixmapTransform)
            painter.setRenderHint(QPainter.RenderHint.Antialiasing, False)
            painter.setTransform(self.to_map, combine=True)
            painter.drawImage(0, 0, image)


def ramp(mask: Mask, low: float, high: float) -> Mask:
    """Rise smoothly from 0 where the mask is `low` to 1 where it is `high`."""
    part = np.clip((mask - low) / (high - low), 0, 1)
    return np.asarray(part * part * (3 - 2 * part), np.float32)
