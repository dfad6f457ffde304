"""Chips: short labels on the map that keep their size in px and make room for each other."""

import math
from collections.abc import Iterable
from typing import Literal, NamedTuple

import numpy as np
from numpy.typing import ArrayLike
from PySide6.QtCore import QPointF, QRectF
from PySide6.QtGui import QColor, QPainter

from hexstride.frame.board import TokenFrame
from hexstride.geometry.grid import Point, box_round, grown
from hexstride.geometry.shapes import Line
from hexstride_gui import theme
from hexstride_gui.paint.icons import paint_icon
from hexstride_gui.paint.map_style import PARCHMENT, MapStyle
from hexstride_gui.paint.primitives import circle, label, label_width, open_path, pen, rect_of, rounded_box
from hexstride_gui.theme import colour

HEIGHT_PX = 20
_TEXT_PX, _ICON_PX, _PAD_PX, _GAP_PX = 11.5, 13, 8, 4
_TIE_PX = 4  # A tie and the dot at its end keep within this of its line.
# A chip in a crowd looks for a free spot within this many cells, or this many of its own heights if that is further.
_STRAY_CELLS, _STRAY_HEIGHTS = 4, 6
_STRAY_STEPS = np.linspace(-1, 1, 49)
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
    tie: tuple[Line, ...] = ()  # If it has these, it is no label, but the line that leads from a label to `at`.


def chip_box(chip: Chip, px: float) -> QRectF:
    """`px` is the length of one px in the painter's units."""
    icon = _ICON_PX + (_GAP_PX if chip.text else 0) if chip.icon else 0
    box = QRectF(0, 0, (label_width(chip.text, _TEXT_PX) + icon + 2 * _PAD_PX) * px, HEIGHT_PX * px)
    box.moveCenter(QPointF(*chip.at))
    return box


def _paint_tie(painter: QPainter, chip: Chip, box: QRectF) -> None:
    px, ink = (min(chip.tie[0][0][0], chip.at[0]) - box.left()) / _TIE_PX, chip.tint or theme.PARTY_FACE
    painter.strokePath(open_path(*chip.tie), pen(colour(theme.WINDOW, 0.8), 3.2 * px))
    painter.strokePath(open_path(*chip.tie), pen(ink, 1.4 * px))
    circle(painter, chip.at, 2.8 * px, ink, pen(theme.WINDOW, px))


def paint_chip(painter: QPainter, chip: Chip, box: QRectF) -> None:
    if chip.tie:
        _paint_tie(painter, chip, box)
        return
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


def free_spot(box: QRectF, near: Point, within: QRectF, taken: ArrayLike) -> QRectF | None:
    """Move a chip's box to where it is nearest to a point and covers nothing. It is None if all round is taken.

    Each box that is `taken` is its left, top, right and bottom.
    """
    half = np.array([box.width(), box.height()]) / 2
    far = max(_STRAY_CELLS, _STRAY_HEIGHTS * box.height()) + half
    # Each axis is tested by itself, so that a whole lattice of spots costs little more than one row of it.
    centres = (near + _STRAY_STEPS[:, None] * far)[:, None]
    boxes = np.array(taken).reshape(-1, 4)
    boxes = boxes[((boxes[:, :2] < near + far + half) & (near - far - half < boxes[:, 2:])).all(axis=1)]
    meets = ((boxes[:, :2] < centres + half) & (centres - half < boxes[:, 2:])).astype(np.float32)
    centres = centres[:, 0]
    inside = (centres - half >= (within.left(), within.top())) & (centres + half <= (within.right(), within.bottom()))
    gaps = np.where(inside, (abs(centres - near) - half).clip(0) + abs(centres - near) / 100, np.inf)
    distances = np.where(meets[..., 0] @ meets[..., 1].T, np.inf, np.hypot(gaps[:, None, 0], gaps[:, 1]))
    across, down = np.unravel_index(distances.argmin(), distances.shape)
    if np.isinf(distances[across, down]):
        return None
    return box.translated(QPointF(centres[across, 0], centres[down, 1]) - box.center())


def tie_to(
    chip: Chip, box: QRectF, point: Point, token_frames: Iterable[TokenFrame], short_by: float = 0
) -> list[tuple[Chip, QRectF]]:
    """Give the line from a chip to what it names, which stops `short_by` so much. One that is next to it needs none.

    The line breaks off at each token on its way, so that it strikes out no label.
    """
    px, half = box.height() / HEIGHT_PX, box.height() / 2
    # The line starts on the chip's edge, whose ends are round.
    x, y = min(max(point[0], box.left() + half), box.right() - half), box.center().y()
    length = math.dist((x, y), point)
    if (end := length - short_by) - half < 2 * _GAP_PX * px:
        return []
    across, down = (point[0] - x) / length, (point[1] - y) / length
    breaks = []
    for each in token_frames:
        right, below = each.centre[0] - x, each.centre[1] - y
        along, aside = right * across + below * down, right * down - below * across
        if abs(aside) < each.radius and half < along < end:
            chord = math.sqrt(each.radius**2 - aside**2)
            breaks.append((along - chord, along + chord))
    pieces, start = [], half
    for enters, leaves in sorted(breaks):
        if start < enters:
            pieces.append((start, enters))
        start = max(start, leaves)
    pieces.append((min(start, end), end))
    tie = tuple(tuple((x + across * along, y + down * along) for along in piece) for piece in pieces)
    bounds = grown(box_round([tie[0][0], tie[-1][-1]]), _TIE_PX * px)
    return [(Chip(tie[-1][-1], "", tint=chip.tint, tie=tie), rect_of(bounds))]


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
