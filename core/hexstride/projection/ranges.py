"""The labelled bands of a reach, on a grid or off it."""

import math
from collections.abc import Callable, Sequence

from hexstride.frame.board import Zone
from hexstride.geometry.fans import Blot
from hexstride.geometry.grid import Point
from hexstride.model.encounter import Encounter
from hexstride.movement.creatures import body_of
from hexstride.registry import rules_of
from hexstride.ruleset.interface import Range

_SLANT = 0.45  # radians: labels are wide, so a row of them must not lie flat


def range_zones(encounter: Encounter, token_id: int, reached: Callable[[Range], Blot]) -> tuple[Zone, ...]:
    """A band that gets no further than the one before is left out."""
    found: list[tuple[Range, Blot, Blot]] = []
    for band in rules_of(encounter).ranges(encounter, encounter.walker(encounter.by_id[token_id])):
        whole = reached(band)
        if more := whole.beyond(found[-1][1]) if found else whole:
            found.append((band, whole, more))
    points = labelled(encounter, token_id, [more for *_, more in found])
    return tuple(
        Zone(whole.area, band.label, at, band.straight) for (band, whole, _), at in zip(found, points, strict=True)
    )


def labelled(encounter: Encounter, token_id: int, bands: Sequence[Blot]) -> list[Point | None]:
    """Where their labels go: in a row towards the middle of the map, which is likeliest to be in view."""
    token = encounter.by_id[token_id]
    (x, y), (left, top, right, bottom) = body_of(encounter, token).middle, encounter.board_of(token).map.box
    across, down = (left + right) / 2 - x, (top + bottom) / 2 - y
    angle, far = max(_SLANT, math.atan2(abs(down), abs(across))), right - left + bottom - top
    way = math.copysign(math.cos(angle), across), math.copysign(math.sin(angle), down)
    start, end = ((x + way[0] * out, y + way[1] * out) for out in (1.5, far))
    return [band.label_point(start, end) for band in bands]
