"""Light and darkness: the scenery is painted in full light, and is then greyed and shaded."""

import math
from functools import lru_cache
from typing import NamedTuple, cast

import numpy as np
from PySide6.QtCore import QPointF, QRect, QRectF, Qt
from PySide6.QtGui import QColor, QImage, QPainter, QPolygonF, QRadialGradient, QTransform

from hexstride.frame.light import LampMark, LightFrame
from hexstride.frame.scenery import Scenery
from hexstride.geometry.light import Glow
from hexstride.geometry.shapes import Area
from hexstride.lazy import lazy_imports
from hexstride_gui import theme
from hexstride_gui.paint.masks import Mask, MaskGrid, ramp
from hexstride_gui.paint.primitives import (
    area_path,
    circle,
    hairline,
    pen,
    polygon,
    px_a_cell,
    rect_of,
    saved,
)

with lazy_imports():
    from PIL import Image

_Mode = QPainter.CompositionMode
_SHADOW_BLUR = 0.05
_FADE = 0.35  # Bright light turns dim over this many cells on each side of its radius.
_COLOURING = 0.65  # A coloured light takes this much of its colour.
_MOST_DOTS = 720
_BAND = 48  # Colour is taken out of this many rows of pixels at a time, so that they stay in the processor's cache.
_NO_LIGHTER = 0.504  # A shade up to this lightens nothing.
_FLAME = QColor("#FFD9A0")


class _Shades(NamedTuple):
    """Each multiplies the scenery and then doubles it, so #808080 changes nothing. Fog darkens it further."""

    at_the_flame: str
    bright: str
    dim: str
    faint: str
    twilight: str  # The whole map is dim.
    dark: str
    remembered: str
    magical: str


# These are keyed by whether the map is a picture, and whether the light is only a tint.
# Parchment cannot be lightened.
_SHADES = {
    (True, False): _Shades("#F4D2A4", "#CCA274", "#94765A", "#6C5A4C", "#60606C", "#595B5F", "#333847", "#14101E"),
    (True, True): _Shades("#C4AE94", "#B8A48C", "#948A80", "#8A827C", "#727482", "#666C7E", "#666C7E", "#382C50"),
    (False, False): _Shades("#807C70", "#7E725C", "#605240", "#4A4036", "#585862", "#45474C", "#262A36", "#100C18"),
    (False, True): _Shades("#807E76", "#807A6A", "#6E665A", "#665F58", "#666874", "#4E5464", "#4E5464", "#302644"),
}
_PAINTED = "#808080", "#808080", "#747474", "#666666"


def paint_shade(painter: QPainter, view: QRectF, scenery: Scenery, light: LightFrame, only: Area | None = None) -> None:
    """Shade the scenery that has been painted. Unless the light is only a tint, the painter must be on a `QImage`.

    `only` is for a caller that will cover all the rest with fog.
    """
    # Round a picture lies the window's own background, and round a drawn map lies rock.
    on_picture, to_px = scenery.picture is not None, painter.transform()
    view = view & (rect_of(scenery.box) | rect_of(scenery.picture_box)) if on_picture else view
    if view.isEmpty():
        return
    grid = MaskGrid(painter, view)
    shade, colourless = _shade(grid, view, light, _SHADES[on_picture, light.as_a_tint])
    with saved(painter):
        painter.resetTransform()
        painter.setClipRect(to_px.mapRect(view).toAlignedRect(), Qt.ClipOperation.IntersectClip)
        painter.setTransform(to_px)
        if only is not None:
            uncovered = grid.mask(lambda own: own.fillPath(area_path(only), theme.WHITE), _SHADOW_BLUR) > 0
            grid.clip(painter, uncovered)
            colourless = colourless * uncovered
        if not light.as_a_tint and colourless.any():
            with saved(painter):
                grid.clip(painter, colourless > 0)
                _take_colour(painter, view & painter.clipBoundingRect(), grid, colourless)
        with saved(painter):
            painter.setCompositionMode(_Mode.CompositionMode_Multiply)
            red, green, blue = np.minimum(2 * shade, 1)
            grid.paint(painter, grid.image(red, green, blue, 1))
            if on_picture and light.glows:
                # An overlay doubles the dark tones exactly, and spares the pale ones from turning white.
                painter.setCompositionMode(_Mode.CompositionMode_Overlay)
                red, green, blue = np.clip(shade, 0.5, 1)
                grid.paint(painter, grid.image(red, green, blue, 1), shade.max(axis=0) > _NO_LIGHTER)
        for glow in light.ringed:
            if _falls_on(glow, view):
                _paint_radii(painter, glow)


def _take_colour(painter: QPainter, view: QRectF, grid: MaskGrid, colourless: Mask) -> None:
    image = painter.device()
    assert isinstance(image, QImage)
    from_pixels = QTransform.fromScale(1 / image.devicePixelRatio(), 1 / image.devicePixelRatio())
    to_pixels = painter.transform() * from_pixels.inverted()[0]
    whole = to_pixels.mapRect(view).toAlignedRect().adjusted(-2, -2, 2, 2) & image.rect()
    strength = grid.image(0, 0, 0, colourless)
    with saved(painter):
        painter.setTransform(from_pixels)
        wanted = painter.clipRegion()
        for top in range(whole.top(), whole.bottom() + 1, _BAND):
            band = QRect(whole.left(), top, whole.width(), _BAND) & whole
            if (pixels := wanted.intersected(band).boundingRect()).isEmpty():
                continue
            grey = _greyed(image.copy(pixels))
            with QPainter(grey) as own:
                own.setTransform(to_pixels * QTransform.fromTranslate(-pixels.x(), -pixels.y()))
                own.setCompositionMode(_Mode.CompositionMode_DestinationIn)
                grid.paint(own, strength)
            painter.drawImage(pixels.topLeft(), grey)


def _greyed(image: QImage) -> QImage:
    """Pillow is three times as quick as Qt at this."""
    size, colours = (image.width(), image.height()), image.convertToFormat(QImage.Format.Format_RGBX8888)
    grey = Image.frombuffer("RGBX", size, cast(bytes, colours.constBits()), "raw", "RGBX", 0, 1).convert("L").tobytes()
    opaque = QImage(grey, *size, size[0], QImage.Format.Format_Grayscale8).convertToFormat(QImage.Format.Format_RGB32)
    opaque.reinterpretAsFormat(QImage.Format.Format_ARGB32_Premultiplied)
    return opaque


def _shade(grid: MaskGrid, view: QRectF, light: LightFrame, shades: _Shades) -> tuple[Mask, Mask]:
    """Give the shade of each dot in red, green and blue, and how much of its colour it loses."""

    def paint_glows(painter: QPainter) -> None:
        painter.setCompositionMode(_Mode.CompositionMode_Lighten)
        near = view.adjusted(-1, -1, 1, 1)
        for glow in light.glows:
            if _falls_on(glow, near):
                painter.fillPath(area_path(glow.area), _gradient(glow, shades))

    def within(area: Area) -> Mask:
        return grid.mask(lambda painter: painter.fillPath(area_path(area), theme.WHITE), _SHADOW_BLUR)

    glows = grid.colours(paint_glows, _SHADOW_BLUR)
    unlit = 1 - glows[3]
    ambient = _channels({"bright": "#808080", "dim": shades.twilight, "dark": shades.dark}[light.ambient])
    colourless = unlit * (light.ambient == "dark")
    if light.in_sight is None:
        shade = glows[:3] + ambient * unlit
    else:
        # Where lit ground is all that is in sight, no grey fringe may show round it.
        seen = np.maximum(within(light.in_sight), glows[3])
        shade = glows[:3] + ambient * (seen - glows[3]) + _channels(shades.remembered) * (1 - seen)
        colourless = np.maximum(colourless, 1 - seen)
    if light.darkness:
        magical = ramp(within(light.darkness), 0, 1)
        shade = shade * (1 - magical) + _channels(shades.magical) * magical
    return shade, colourless


def box_of_glow(glow: Glow, margin: float) -> QRectF:
    """It is taken from the radius, since a map may have thousands of glows and their outlines are slow to measure."""
    (x, y), radius = glow.point, glow.dim * glow.times + margin
    return QRectF(x - radius, y - radius, 2 * radius, 2 * radius)


def _falls_on(glow: Glow, view: QRectF) -> bool:
    return box_of_glow(glow, 0.1).intersects(view) and area_path(glow.area).boundingRect().intersects(view)


def _channels(ink: str) -> Mask:
    colour = QColor(ink)
    return np.array([colour.redF(), colour.greenF(), colour.blueF()], np.float32)[:, None, None]


def _gradient(glow: Glow, shades: _Shades) -> QRadialGradient:
    gradient = QRadialGradient(QPointF(*glow.point), glow.dim)
    inks = [QColor(ink) for ink in (_PAINTED if glow.painted else shades[:4])]
    if glow.colour and not glow.painted:
        inks = [_coloured(ink, QColor(glow.colour)) for ink in inks]
    edge, fade = glow.bright / glow.dim, min(_FADE / glow.dim, 0.1)
    if edge > 0:
        gradient.setColorAt(0, inks[0])
        gradient.setColorAt(max(edge / 2, edge - fade), inks[1])
    if edge + fade < 1:
        gradient.setColorAt(edge + fade if edge else 0, inks[2])
    gradient.setColorAt(1, inks[3] if edge + fade < 1 else inks[2])
    return gradient


def _coloured(ink: QColor, colour: QColor) -> QColor:
    """Give the ink the hue of a coloured light, and keep its strength."""
    return QColor.fromHsvF(max(0, colour.hsvHueF()), colour.hsvSaturationF() * _COLOURING, ink.valueF())


def _paint_radii(painter: QPainter, glow: Glow) -> None:
    """Hairlines and points are many times quicker than a wide or a dashed pen."""
    pixel = 1 / px_a_cell(painter)
    with saved(painter):
        painter.setClipPath(area_path(glow.area), Qt.ClipOperation.IntersectClip)
        if 0 < glow.bright < glow.dim:
            circle(painter, glow.point, glow.bright, None, hairline(theme.colour(_FLAME, 0.7)))
        painter.setPen(hairline(_FLAME))
        painter.drawPoints(_ring_of_dots(glow.dim - 2 * pixel, pixel).translated(*glow.point))


@lru_cache(maxsize=16)
def _ring_of_dots(radius: float, pixel: float) -> QPolygonF:
    angles = np.linspace(0, math.tau, min(_MOST_DOTS, max(8, round(radius / pixel))), endpoint=False)
    return polygon(zip(radius * np.cos(angles), radius * np.sin(angles), strict=True))


def paint_lamps(painter: QPainter, lamps: tuple[LampMark, ...]) -> None:
    """A lamp that is out is an empty ring."""
    radius = max(0.16, 6 / px_a_cell(painter))
    for lamp in lamps:
        ink = QColor(lamp.colour) if lamp.colour else _FLAME
        circle(painter, lamp.point, radius, theme.WALL, pen(ink, radius / 5))
        if lamp.on:
            circle(painter, lamp.point, radius * 0.58, ink)
