"""The chips on targets with their lines, and the parts of a reach that a target can be hit from."""

from collections.abc import Iterable, Iterator, Sequence

import numpy as np
from numpy.typing import NDArray
from PySide6.QtCore import QRectF
from PySide6.QtGui import QPainter

from hexstride.frame.board import Frame, RouteFrame
from hexstride.frame.targets import TargetMark, VantageFrame
from hexstride.geometry.grid import grown
from hexstride.geometry.outlines import rings_of
from hexstride.geometry.shapes import Line
from hexstride_gui import theme
from hexstride_gui.paint.chips import Chip, chip_box, free_spot, paint_chip, room_round, tie_to
from hexstride_gui.paint.map_style import MapStyle
from hexstride_gui.paint.primitives import area_path, box_of, circle, open_path, pen
from hexstride_gui.paint.reach import Stroke, paint_stroke

PlacedChip = tuple[Chip, QRectF]

_GAP_PX, _CROSS_PX = 5, 4.5
_FACE = 0.75  # A chip may lie over a token's rim, but not within this part of its radius.
# A chip tries these sides of its token in turn. The later ones are further out.
_SIDES = ((1, 0), (-1, 0), (0, -1), (0, 1), (1, -1), (-1, -1), (1, 1), (-1, 1))


def place_target_chips(
    marks: Sequence[TargetMark],
    frame: Frame,
    route: RouteFrame | None,
    within: QRectF,
    px: float,
    others: Iterable[PlacedChip] = (),
) -> list[PlacedChip]:
    """Put each chip against its own token, on the side where it covers least. One that is out of view has none.

    If every side would hide another token, it goes to the nearest free spot, and a tie leads back from it.
    """
    if not marks:
        return []
    ghosts = (route.ghost, *route.companions) if route else ()
    # Each box is its left, top, right and bottom, and then how much it matters to keep off it.
    taken = [(*grown((*each.centre, *each.centre), room_round(each)), 1.0) for each in frame.token_frames]
    taken += [(*grown((*each.centre, *each.centre), room_round(each) + 0.2), 4.0) for each in ghosts]
    taken += [(*grown((*each.point, *each.point), 10 * px), 0.6) for each in (route.cost_labels if route else ())]
    taken += [(*grown((*mark.stopped_at, *mark.stopped_at), 22 * px), 3.0) for mark in marks if mark.stopped_at]
    taken += [(*box_of(box), 3.0) for _, box in others]
    # The more of a chip is in view, the better.
    boxes, placed = np.array([*taken, (*box_of(within), -8.0)]), []
    discs = np.array([(*each.centre, _FACE * each.radius) for each in (*frame.token_frames, *ghosts)]).reshape(-1, 3)
    faces = np.hstack([discs[:, :2] - discs[:, 2:], discs[:, :2] + discs[:, 2:]])
    ties: list[PlacedChip] = []
    for mark in (mark for mark in marks if within.contains(*mark.centre)):
        chip = Chip(mark.centre, mark.text, mark.icon, "light")
        box, out = chip_box(chip, px), mark.radius + _GAP_PX * px
        places = [
            box.translated(across * (box.width() / 2 + out * (0.3 if down else 1)), down * (box.height() / 2 + out))
            for across, down in _SIDES
        ]
        best = _least_covering(places, boxes)
        if _shared([best], faces).any():
            hides = _shared(places, faces).sum(axis=1)
            clear = [place for place, bad in zip(places, hides, strict=True) if not bad and within.contains(place)]
            if clear:
                best = _least_covering(clear, boxes)
            elif free := free_spot(box, mark.centre, within, boxes[boxes[:, 4] > 0, :4]):
                best = free
                ties += tie_to(chip, free, mark.centre, frame.token_frames, mark.radius)
        placed.append((chip, best))
        boxes = np.vstack([boxes, (*box_of(best), 8.0)])
    return [*ties, *placed]


def _shared(places: Sequence[QRectF], boxes: NDArray[np.float64]) -> NDArray[np.float64]:
    """Give the area that each place shares with each box."""
    corners = np.array([box_of(place) for place in places])[:, None]
    shared = (np.minimum(corners[..., 2:], boxes[:, 2:4]) - np.maximum(corners[..., :2], boxes[:, :2])).clip(0)
    areas: NDArray[np.float64] = shared[..., 0] * shared[..., 1]
    return areas


def _least_covering(places: Sequence[QRectF], boxes: NDArray[np.float64]) -> QRectF:
    return places[int((_shared(places, boxes) @ boxes[:, 4]).round(3).argmin())]


def paint_target_lines(painter: QPainter, marks: Iterable[TargetMark], style: MapStyle) -> None:
    """A line is dotted, so that it is not taken for a route. It goes under the tokens."""
    stroke = Stroke(theme.WHITE if style.on_art else theme.ROUTE, 1.6, (2.5, 4))
    paint_stroke(painter, open_path(*(mark.line for mark in marks if mark.line)), stroke, style)


def _paint_crosses(painter: QPainter, marks: Iterable[TargetMark], style: MapStyle) -> None:
    """A cross shows where a line is blocked."""
    alarm, arm = theme.ALARM if style.on_art else theme.THREAT, _CROSS_PX * style.px(painter)
    for mark in marks:
        if mark.stopped_at:
            x, y = mark.stopped_at
            cross = open_path(((x - arm, y - arm), (x + arm, y + arm)), ((x - arm, y + arm), (x + arm, y - arm)))
            painter.strokePath(cross, pen(theme.WINDOW if style.on_art else theme.CASING, arm))
            painter.strokePath(cross, pen(alarm, arm / 2))


def paint_targets(painter: QPainter, marks: Iterable[TargetMark], chips: Iterable[PlacedChip], style: MapStyle) -> None:
    _paint_crosses(painter, marks, style)
    for chip, box in chips:
        paint_chip(painter, chip, box)


def paint_vantage(painter: QPainter, vantage: VantageFrame | None, style: MapStyle) -> None:
    """The best places are filled and have a solid edge. The others are paler, and dashed."""
    if vantage is None:
        return
    ink = theme.HEALTHY if style.on_art else theme.HEALTHY_ON_PARCHMENT
    for each in sorted(vantage.areas, key=lambda each: each.is_best):
        path = area_path(each.area)
        painter.fillPath(path, theme.colour("#2FD06F", 0.5 if each.is_best else 0.16))
        paint_stroke(painter, path, Stroke(ink, 2.4) if each.is_best else Stroke(ink, 1.6, (5, 4)), style)
    px = style.px(painter)
    for centre, radius in vantage.pinned:
        circle(painter, centre, radius + 3 * px, None, pen(theme.WINDOW, 5 * px))
        circle(painter, centre, radius + 3 * px, None, pen(theme.HEALTHY, 3 * px))


def vantage_outlines(vantage: VantageFrame | None) -> Iterator[tuple[Chip, list[Line]]]:
    """Give the chip that names each area, with the outline that it sits on."""
    for each in vantage.areas if vantage else ():
        box = area_path(each.area).boundingRect()
        yield Chip((box.center().x(), box.bottom()), each.label, each.icon, tint=theme.HEALTHY), rings_of(each.area)
