"""The chips that name zones and the bands of a reach. Each sits on its own outline, where that is in view and clear."""

import math
from collections.abc import Iterable, Iterator
from functools import partial
from itertools import pairwise

import numpy as np
from PySide6.QtCore import QPointF, QRectF

from hexstride.frame.board import Frame, ReachFrame
from hexstride.frame.targets import VantageFrame
from hexstride.geometry.grid import Point
from hexstride.geometry.shapes import Line
from hexstride_gui import theme
from hexstride_gui.paint.chips import Chip, chip_box, free_spot, place_chips, tie_to, token_boxes
from hexstride_gui.paint.ground_marks import ground_chips
from hexstride_gui.paint.map_style import MapStyle
from hexstride_gui.paint.primitives import area_path, box_of
from hexstride_gui.paint.reach import ReachArt, reach_art
from hexstride_gui.paint.targets import vantage_outlines
from hexstride_gui.paint.zones import zone_outlines

_MOST_TRIES = 150
_BESIDE = 0.4  # A chip within this many cells of a token would be read as its name.


def _named_outlines(art: ReachArt, style: MapStyle) -> Iterator[tuple[Chip, list[Line]]]:
    """Give each chip, at the point that it would like to be near, with the outline that it names."""
    box = area_path(art.safe).boundingRect()
    top = box.center().x(), box.top()
    if art.reach.inner and art.inner:
        label = art.reach.inner.label
        yield Chip(top, f"can still {label}", "sword-bold" if label == "attack" else ""), art.inner_edge
    if art.reach.inner and art.safe != art.inner:
        yield Chip(top, "can only arrive", "person-simple-walk-bold", "light", theme.SAFE_EDGE), art.open_edge
    for band, lines in art.range_edges:
        if band.label_at:
            yield Chip(band.label_at, band.label), lines
    for band, lines in art.outer_edges:
        yield Chip(band.label_at or top, band.label, tone="dark" if style.on_art else "light"), lines


def _spots_on(lines: list[Line], near: Point, within: QRectF) -> list[Point]:
    """List points of the lines that are `within` the rectangle, the nearest first."""
    ends = np.array([segment for line in lines for segment in pairwise(line)]).reshape(-1, 2, 2)
    spots = np.concatenate([ends[:, 0] + (ends[:, 1] - ends[:, 0]) * part for part in (0.5, 0.2, 0.8)])
    x, y = spots.T
    spots = spots[(within.left() < x) & (x < within.right()) & (within.top() < y) & (y < within.bottom())]
    nearest = np.argsort(np.hypot(*(spots - near).T), kind="stable")[:_MOST_TRIES]
    return [(x, y) for x, y in spots[nearest].tolist()]


def _first_clear(boxes: Iterable[QRectF], better_avoided: list[QRectF]) -> QRectF | None:
    """Give the first box that is clear of those to avoid, or else the first of all."""
    first = None
    for box in boxes:
        if not any(map(box.intersects, better_avoided)):
            return box
        first = first or box
    return first


def reach_chips(
    frame: Frame,
    reach: ReachFrame | None,
    view: QRectF,
    style: MapStyle,
    px: float,
    covered: Iterable[QRectF] = (),
    vantage: VantageFrame | None = None,
) -> list[tuple[Chip, QRectF]]:
    """Place the chips clear of the tokens and of what is `covered`. A band that is out of view has none.

    Where a crowd stands all along an outline, its chip goes to the nearest free spot, and a tie leads back from it.
    """
    outlines = [
        *zone_outlines(frame),
        *vantage_outlines(vantage),
        *(_named_outlines(reach_art(frame, reach), style) if reach else ()),
    ]
    if not outlines:
        return []
    on_the_ground = (box for _, box in ground_chips(frame, view, style, px))
    taken = [box for box in (*token_boxes(frame.token_frames), *on_the_ground, *covered) if box.intersects(view)]
    near = (box.adjusted(-_BESIDE, -_BESIDE, _BESIDE, _BESIDE) for box in token_boxes(frame.token_frames))
    beside_tokens, placed = [box for box in near if box.intersects(view)], []
    ties: list[tuple[Chip, QRectF]] = []
    for chip, lines in outlines:
        half = chip_box(chip, px).size() / 2
        spots = _spots_on(lines, chip.at, view.adjusted(half.width(), half.height(), -half.width(), -half.height()))
        boxes = (chip_box(chip._replace(at=spot), px) for spot in spots)
        box = _first_clear((box for box in boxes if not any(map(box.intersects, taken))), beside_tokens)
        if box is None and (spots or view.contains(QPointF(*chip.at))):
            ends = spots or [chip.at]
            box = free_spot(chip_box(chip, px), ends[0], view, list(map(box_of, taken)))
            if box:
                centre = box.center().x(), box.center().y()
                ties += tie_to(chip, box, min(ends, key=partial(math.dist, centre)), frame.token_frames)
            else:
                (box,) = place_chips([chip._replace(at=ends[0])], px, view, taken)
        if box:
            placed.append((chip, box))
            taken.append(box.adjusted(-2 * px, -2 * px, 2 * px, 2 * px))
    return [*ties, *placed]
