"""Chips: short labels on the map that keep their size in px and make room for each other."""

from collections.abc import Iterable
from typing import Literal, NamedTuple

from PySide6.QtCore import QPointF, QRectF
from PySide6.QtGui import QColor, QPainter

from hexstride.frame.board import TokenFrame
from hexstride.geometry.grid import Point
from hexstride_gui import theme
from hexstride_gui.paint.icons import paint_icon
from hexstride_gui.paint.map_style import PARCHMENT, MapStyle
from hexstride_gui.paint.primitives import label, label_width, pen, rounded_box
from hexstride_gui.theme import colour

HEIGHT_PX = 20
_TEXT_PX, _ICON_PX, _PAD_PX, _GAP_PX = 11.5, 13, 8, 4
# A chip that is in the way moves by these many of its own widths and heights. The nearest place comes first.
_MOVES = sorted(
    ((across / 2, down) for across in (0, 1, -1, 2, -2) for down in (0, -1, 1, -2, 2, -3, 3)),
    key=lambda move: (move[0] * 3.2) ** 2 + move[1] ** 2,
)


class Chip(NamedTuple):
    """A label with round ends. A tint colours its icon, its text and its edge."""

    at: Point
    text: str
    icon: str = ""
    tone: Literal["dark", "light"] = "dark"
    tint: QColor | None = None


def chip_box(chip: Chip, px: float) -> QRectF:
    """`px` is the length of one px in the painter's units."""
    icon = _ICON_PX + (_GAP_PX if chip.text else 0) if chip.icon else 0
    box = QRectF(0, 0, (label_width(chip.text, _TEXT_PX) + icon + 2 * _PAD_PX) * px, HEIGHT_PX * px)
    box.moveCenter(QPointF(*chip.at))
    return box


def paint_chip(painter: QPainter, chip: Chip, box: QRectF) -> None:
    px, dark = box.height() / HEIGHT_PX, chip.tone == "dark"
    ink = chip.tint or (theme.TEXT if dark else theme.ROUTE)
    fill = colour(theme.WINDOW, 0.92) if dark else theme.PARTY_FACE
    rounded_box(painter, box, box.height() / 2, fill, pen(colour(ink, 0.7 if chip.tint else 0.25), px))
    y = box.center().y()
    if chip.icon:
        paint_icon(painter, chip.icon, (box.left() + (_PAD_PX + _ICON_PX / 2) * px, y), _ICON_PX * px, ink)
    x = box.right() - (_PAD_PX + label_width(chip.text, _TEXT_PX) / 2) * px
    label(painter, (x, y), chip.text, _TEXT_PX * px, ink)


def room_round(token_frame: TokenFrame) -> float:
    """Give how far from its centre a token takes up room, with its badges and its die."""
    return token_frame.radius + (0.25 if token_frame.die else 0.08)


def token_boxes(token_frames: Iterable[TokenFrame]) -> list[QRectF]:
    rooms = ((*each.centre, room_round(each)) for each in token_frames)
    return [QRectF(x - out, y - out, 2 * out, 2 * out) for x, y, out in rooms]


def place_chips(chips: Iterable[Chip], px: float, within: QRectF, taken: Iterable[QRectF] = ()) -> list[QRectF]:
    """Keep each chip `within` the rectangle, and move it a little if it would cover an earlier one or a `taken` box."""
    obstacles, placed = list(taken), []
    for chip in chips:
        box = chip_box(chip, px)
        width, height = box.width() + 2 * px, box.height() + 2 * px
        near = [
            each for each in obstacles if each.intersects(box.adjusted(-2 * width, -4 * height, 2 * width, 4 * height))
        ]
        places = (_kept_within(box.translated(across * width, down * height), within) for across, down in _MOVES)
        place = next((each for each in places if not any(map(each.intersects, near))), _kept_within(box, within))
        placed.append(place)
        obstacles.append(place)
    return placed


def _kept_within(box: QRectF, within: QRectF) -> QRectF:
    left = max(within.left(), min(box.left(), within.right() - box.width()))
    top = max(within.top(), min(box.top(), within.bottom() - box.height()))
    return QRectF(left, top, box.width(), box.height())


def paint_chips(
    painter: QPainter, chips: Iterable[Chip], within: QRectF, taken: Iterable[QRectF] = (), style: MapStyle = PARCHMENT
) -> list[QRectF]:
    """Place the chips, paint them, and return their boxes so that later marks can keep clear of them."""
    chips = list(chips)
    boxes = place_chips(chips, style.px(painter), within, taken)
    for chip, box in zip(chips, boxes, strict=True):
        paint_chip(painter, chip, box)
    return boxes
