"""Phosphor icons as outlines, which can be painted at any size and without a window."""

from functools import cache
from importlib.util import find_spec
from pathlib import Path

import msgspec
from PySide6.QtGui import QColor, QFont, QPainter, QPainterPath, QRawFont, QTransform

from hexstride.geometry.grid import Point
from hexstride_gui.paint.primitives import saved

_GLYPH_PX = 256
_UNKNOWN = "question-bold"


def icon_font(name: str) -> tuple[bytes, dict[str, str]]:
    """Read one font and its icons' codes from QtAwesome's folder, because importing QtAwesome is very slow."""
    spec = find_spec("qtawesome")
    assert spec is not None and spec.origin is not None
    folder = Path(spec.origin).parent / "fonts"
    codes = msgspec.json.decode(next(folder.glob(f"{name}-charmap-*.json")).read_bytes())
    return next(folder.glob(f"{name}-*.ttf")).read_bytes(), codes


@cache
def _phosphor() -> tuple[QRawFont, dict[str, str]]:
    data, codes = icon_font("phosphor")
    return QRawFont(data, _GLYPH_PX, QFont.HintingPreference.PreferNoHinting), codes


def is_icon(name: str) -> bool:
    return name in _phosphor()[1]


@cache
def _outline(name: str) -> QPainterPath:
    """Make an icon's outline one unit across, centred on the origin."""
    font, codes = _phosphor()
    (glyph,) = font.glyphIndexesForString(chr(int(codes[name if is_icon(name) else _UNKNOWN], 16)))
    path = font.pathForGlyph(glyph)
    path.translate(-path.boundingRect().center())
    return QTransform.fromScale(1 / _GLYPH_PX, 1 / _GLYPH_PX).map(path)


def paint_icon(painter: QPainter, name: str, centre: Point, size: float, ink: QColor) -> None:
    """`name` is Phosphor's, such as "flask-fill". A name that it lacks is painted as a question mark."""
    with saved(painter):
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        painter.translate(*centre)
        painter.scale(size, size)
        painter.fillPath(_outline(name), ink)
