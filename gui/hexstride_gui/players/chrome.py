"""Where the banner, the turn strip, the buttons and messages float on the players' screen."""

import math
from collections.abc import Callable
from functools import partial
from typing import NamedTuple

from PySide6.QtCore import QPointF, QRectF, QSizeF
from PySide6.QtGui import QColor, QPainter, QTransform

from hexstride_gui import theme
from hexstride_gui.paint.primitives import CENTRE, saved, text_width, write
from hexstride_gui.players import buttons
from hexstride_gui.players.banner import BANNER_HEIGHT, banner_text, banner_width, paint_banner
from hexstride_gui.players.move_controller import PlayerMoveController
from hexstride_gui.players.panels import BAR_HEIGHT, TEXT_PX, paint_panel, size_to_fit
from hexstride_gui.players.sprites import Sprite
from hexstride_gui.players.strip import StripItem, lay_out_strip, paint_strip, strip_width

_EDGE, _GAP = 24, 12
_SLIM = 0.62  # The slim banner and strip are this much of their full size.
_LEAST_STRIP = 900  # Where the strip would get less than this beside the buttons, they go above it.
_WIDEST_STRIP = 1_080  # With the widest banner and buttons, this keeps the chrome under 12% of the screen.
_MESSAGE_HEIGHT = 60


class _Part(NamedTuple):
    """A floating panel. It is painted at the origin, and `place` carries it to where it belongs."""

    size: QSizeF
    place: QTransform
    paint: Callable[[QPainter], None]
    shows: object

    def sprite(self, number: int) -> Sprite:
        def paint_in_place(painter: QPainter) -> None:
            with saved(painter):
                painter.setTransform(self.place, combine=True)
                self.paint(painter)

        bounds = self.place.mapRect(QRectF(QPointF(), self.size).adjusted(-_GAP, -_GAP, _GAP, _GAP))
        return Sprite(number, (self.shows, self.place), bounds, paint_in_place)


def chrome_scale(table: QRectF) -> float:
    """The chrome is sized by the screen's area, so that it covers the same share of a screen of any shape."""
    return math.sqrt(max(1, table.width() * table.height()) / (1920 * 1080))


class Chrome:
    """The layout of all that floats over the map at one moment. What it returns is in the table's px."""

    def __init__(self, table: QRectF, banner: str, moves: PlayerMoveController) -> None:
        self._moves, self._banner, scale = moves, banner, chrome_scale(table)
        self._to_table = QTransform.fromScale(scale, scale)
        self._screen = QRectF(QPointF(), table.size() / scale)
        self._inside = self._screen.adjusted(_EDGE, _EDGE, -_EDGE, -_EDGE)
        self._top = {"large": BANNER_HEIGHT, "slim": BANNER_HEIGHT * _SLIM, "off": 0}[banner]
        beside = self._inside.width() - buttons.BUTTONS_WIDTH - _GAP
        self._shares_edge = banner == "large" and beside >= _LEAST_STRIP
        self._strip_width = min(_WIDEST_STRIP, beside if self._shares_edge else self._inside.width())
        self._foot = BAR_HEIGHT if banner == "large" else self._top

    @property
    def room(self) -> QRectF:
        """No chrome lies over this part of the screen. It does not change as buttons come and go."""
        foot = self._foot if self._shares_edge else self._foot + _GAP + BAR_HEIGHT
        return self._to_table.mapRect(self._inside.adjusted(0, self._top, 0, -foot))

    def controls(self) -> list[buttons.PlacedButton]:
        return [(button, self._to_table.mapRect(rect)) for button, rect in self._buttons()]

    def covered(self) -> list[QRectF]:
        """List the panels that hide the map."""
        parts = [part.place.mapRect(QRectF(QPointF(), part.size)) for part in self._parts()]
        panels = (*parts, buttons.panel_round(self._buttons()))
        return [self._to_table.mapRect(panel) for panel in panels if not panel.isEmpty()]

    def strip(self) -> list[StripItem]:
        return lay_out_strip(self._moves.content, self._strip_width) if self._moves.content else []

    def sprites(self) -> list[Sprite]:
        """List the banner, the strip and the buttons."""
        sprites = [part._replace(place=part.place * self._to_table).sprite(n) for n, part in enumerate(self._parts())]
        if placed := self._buttons():
            panel = buttons.panel_round(placed)
            placed = [(button, rect.translated(-panel.topLeft())) for button, rect in placed]
            shows = [(button.label, button.lit, rect) for button, rect in placed]
            place = QTransform.fromTranslate(panel.x(), panel.y()) * self._to_table
            sprites.append(_Part(panel.size(), place, partial(buttons.paint_buttons, placed=placed), shows).sprite(-1))
        return sprites

    def paint_message(self, painter: QPainter) -> None:
        if self._moves.message:
            foot = min([self._inside.bottom() - self._foot, *(rect.top() for _, rect in self._buttons())])
            with saved(painter):
                painter.setTransform(self._to_table, combine=True)
                self._paint_message(painter, self._moves.message, foot - 2 * _GAP - _MESSAGE_HEIGHT, theme.WARNING)

    def paint_hint(self, painter: QPainter, text: str) -> None:
        """The hint goes in the corner across from the banner, where it hides no token."""
        with saved(painter):
            painter.setTransform(self._to_table, combine=True)
            self._paint_message(painter, text, self._inside.top(), theme.TEXT, at_right=True)

    def _paint_message(self, painter: QPainter, text: str, top: float, ink: QColor, *, at_right: bool = False) -> None:
        px = size_to_fit(text, TEXT_PX, self._inside.width() - _MESSAGE_HEIGHT)
        width = text_width(text, px, bold=True) + _MESSAGE_HEIGHT
        left = self._inside.right() - width if at_right else self._screen.center().x() - width / 2
        box = QRectF(left, top, width, _MESSAGE_HEIGHT)
        paint_panel(painter, box, _MESSAGE_HEIGHT / 2)
        write(painter, box, text, px, ink, CENTRE, bold=True)

    def _buttons(self) -> list[buttons.PlacedButton]:
        """Buttons that would run into the strip go above it."""
        controls = self._moves.controls
        beside = self._shares_edge and buttons.row_width(controls) <= buttons.BUTTONS_WIDTH
        foot = 0 if beside or not self._foot else self._foot + _GAP
        return buttons.lay_out_buttons(controls, self._inside.adjusted(0, self._top + _GAP, 0, -foot))

    def _parts(self) -> list[_Part]:
        moves, inside = self._moves, self._inside
        if moves.content is None or self._banner == "off":
            return []
        text = banner_text(moves.content, moves.token, moves.route.left_after if moves.route else None)
        width = banner_width(text)
        if self._banner == "large":
            items = self.strip()
            banner_at = QTransform.fromTranslate(inside.left(), inside.top())
            strip_at = QTransform.fromTranslate(inside.left(), inside.bottom() - BAR_HEIGHT)
        else:
            items = lay_out_strip(moves.content, min(self._inside.width() / _SLIM - width - _GAP, 1_300))
            banner_at = QTransform.fromTranslate(inside.left(), inside.bottom() - self._foot).scale(_SLIM, _SLIM)
            strip_at = QTransform.fromTranslate(width + _GAP, BANNER_HEIGHT - BAR_HEIGHT) * banner_at
        # Of a row, the strip shows only the face.
        faces = [(item._replace(row=None), item.row and item.row.face) for item in items]
        parts = [
            _Part(QSizeF(width, BANNER_HEIGHT), banner_at, partial(paint_banner, text=text), text),
            _Part(QSizeF(strip_width(items), BAR_HEIGHT), strip_at, partial(paint_strip, items=items), faces),
        ]
        if self._banner == "slim":
            opposite = QTransform.fromTranslate(self._screen.width(), self._screen.height()).rotate(180)
            parts += [part._replace(place=part.place * opposite) for part in parts]
        return [part for part in parts if not part.size.isEmpty()]
