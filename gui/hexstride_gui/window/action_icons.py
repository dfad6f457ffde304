"""The icons on the window's buttons. They are Material Design's, in the colours of the scheme in use."""

from functools import cache

from PySide6.QtCore import QPoint, QRect, QSize, Qt
from PySide6.QtGui import QColor, QFont, QFontDatabase, QIcon, QIconEngine, QPainter, QPixmap

from hexstride_gui.look import look
from hexstride_gui.paint.icons import icon_font
from hexstride_gui.paint.primitives import CENTRE, saved

_GLYPH_SHARE = 0.875  # A glyph is this share of its icon's height.


@cache
def _font() -> tuple[str, dict[str, str]]:
    data, codes = icon_font("materialdesignicons6-webfont")
    return QFontDatabase.applicationFontFamilies(QFontDatabase.addApplicationFontFromData(data))[0], codes


class _GlyphEngine(QIconEngine):
    def __init__(self, name: str, on_accent: bool) -> None:
        super().__init__()
        self._name, self._on_accent = name, on_accent

    def _ink(self, mode: QIcon.Mode, state: QIcon.State) -> QColor:
        if mode == QIcon.Mode.Disabled:
            return look.colours.faint
        if state == QIcon.State.On:
            return look.colours.on_lit
        return look.colours.on_accent if self._on_accent else look.colours.text

    def paint(self, painter: QPainter, rect: QRect, mode: QIcon.Mode, state: QIcon.State) -> None:
        family, codes = _font()
        font = QFont(family)
        font.setPixelSize(max(1, round(_GLYPH_SHARE * rect.height())))
        with saved(painter):
            painter.setFont(font)
            painter.setPen(self._ink(mode, state))
            painter.drawText(rect, CENTRE, chr(int(codes[self._name], 16)))

    def pixmap(self, size: QSize, mode: QIcon.Mode, state: QIcon.State) -> QPixmap:
        pixmap = QPixmap(size)
        pixmap.fill(Qt.GlobalColor.transparent)
        with QPainter(pixmap) as painter:
            self.paint(painter, QRect(QPoint(), size), mode, state)
        return pixmap

    def clone(self) -> QIconEngine:
        return _GlyphEngine(self._name, self._on_accent)


def action_icon(name: str, *, on_accent: bool = False) -> QIcon:
    return QIcon(_GlyphEngine(name, on_accent))
