"""The labelled bands of a reach, on a grid or off it."""

import math
from collections.abc import Callable, Sequence

from hexstride.engine.declarations import Range
from hexstride.engine.mechanisms import ranges_of
from hexstride.frame.board import BandFrame
from hexstride.geometry.grid import Point
from hexstride.geometry.smooth_areas import SmoothArea
from hexstride.model.encounter import Encounter
from hexstride.movement.creatures import body_of
from hexstride.rulesets.registry import rules_of

_ROWS = 12  # This many directions are tried for the row of labels.


def range_bands(encounter: Encounter, token_id: int, reached: Callable[[Range], SmoothArea]) -> tuple[BandFrame, ...]:
    """A band that gets no further than the one before is left out."""
    found: list[tuple[Range, SmoothArea, SmoothArea]] = []
    walker = encounter.walker(encounter.by_id[token_id])
    # All the searches come first, because whatever comes before a pause is done again after it.
    wholes = [(band, reached(band)) for band in ranges_of(rules_of(encounter, walker), encounter, walker)]
    for band, whole in wholes:
        if more := whole.beyond(found[-1][1]) if found else whole:
            found.append((band, whole, more))
    points = labelled(encounter, token_id, [more for *_, more in found])
    return tuple(
        BandFrame(whole.area, band.label, at, band.straight) for (band, whole, _), at in zip(found, points, strict=True)
    )


def labelled(encounter: Encounter, token_id: int, bands: Sequence[SmoothArea]) -> list[Point | None]:
    """Place the bands' labels in a row where there is room, towards the middle of the map if possible."""
    if not bands:
        return []
    token = encounter.by_id[token_id]
    (x, y), (left, top, right, bottom) = body_of(encounter, token).middle, encounter.board_of(token).map.box
    inwards, far = math.atan2((top + bottom) / 2 - y, (left + right) / 2 - x), right - left + bottom - top
    angles = [math.tau * number / _ROWS for number in range(_ROWS)]
    lines = [tuple((x + math.cos(a) * out, y + math.sin(a) * out) for out in (1.5, far)) for a in angles]

    def merit(angle: float, row: Sequence[tuple[Point | None, float]]) -> float:
        # Labels are wide, so a row of them had better not lie flat.
        return sum(min(room, 1.5) for _, room in row) + math.cos(angle - inwards) + 1.5 * min(0.8, abs(math.sin(angle)))

    rows = zip(*(band.label_points(lines) for band in bands), strict=True)
    return [point for point, _ in max(zip(angles, rows, strict=True), key=lambda each: merit(*each))[1]]
