"""Where two paintings of a board would differ, so that only that need be painted again.

Each answer is a list of boxes on the map, or None if they may differ anywhere. Whatever is not examined gets None.
"""

from collections.abc import Hashable, Iterable, Iterator
from itertools import pairwise
from typing import NamedTuple, TypeVar

from msgspec.structs import replace
from PySide6.QtCore import QRectF

from hexstride.frame.board import FogFrame, Frame, ReachFrame
from hexstride.frame.light import LightFrame
from hexstride.frame.scenery import Scenery, Tile
from hexstride.frame.targets import VantageFrame
from hexstride.geometry.grid import Grid, Point, box_round, grown
from hexstride.geometry.light import Glow
from hexstride.geometry.outlines import rings_of
from hexstride.geometry.shapes import Area
from hexstride.geometry.sight import boxes_round_difference
from hexstride_gui.paint.board import stand_alike
from hexstride_gui.paint.caches import cached_for_the_game
from hexstride_gui.paint.fog import with_its_walls
from hexstride_gui.paint.ground_marks import ground_chips
from hexstride_gui.paint.light import box_of_glow
from hexstride_gui.paint.map_style import style_of
from hexstride_gui.paint.primitives import area_path, rect_of
from hexstride_gui.paint.reach import reach_art
from hexstride_gui.paint.scenery import scenery_art

Changes = list[QRectF] | None
Thing = TypeVar("Thing", bound=Hashable)

_BLUR = 0.4  # The soft edge of the fog, or of a shadow, spreads this many cells.
_RIM = 0.9  # The rim of the players' fog spreads this many cells, from a wall or from what is explored.
_FEW_LIGHTS = 50  # Walls cut most lights far short of their radii, so this many are worth measuring.
_MARK = 0.7  # A door, a price or the pattern of a cell lies within this many cells of its points.


class BoardState(NamedTuple):
    """All that is painted under the tokens."""

    frame: Frame
    reach: ReachFrame | None = None
    vantage: VantageFrame | None = None
    prices: bool = False
    scale: float = 1


def _joined(*changes: Changes) -> Changes:
    return None if any(each is None for each in changes) else [box for each in changes for box in each or ()]


def board_changes(old: BoardState, new: BoardState, view: QRectF, px_a_cell: float, *, fog_hides: bool) -> Changes:
    """The whole of the screen shows `view`. With `fog_hides`, nothing shows of the scenery that is under the fog."""
    was, now = old.frame, new.frame
    if (_unexamined(was), old.vantage, old.scale) != (_unexamined(now), new.vantage, new.scale):
        return None
    if now.signs and not stand_alike(was, now):
        return None
    style = style_of(now, new.scale)
    old_chips, new_chips = (ground_chips(frame, view, style, new.scale / px_a_cell) for frame in (was, now))
    uncovered = with_its_walls(now.fog_frame.explored) if fog_hides and now.fog_frame else None
    return _joined(
        _scenery_changes(was.scenery, now.scenery, view, uncovered),
        fog_changes(was.fog_frame, now.fog_frame),
        light_changes(was.light, now.light),
        _reach_changes(old, new),
        threat_changes(*(each.reach.threats if each.reach else () for each in (old, new))),
        [_round(door.line, _RIM) for door in _in_only_one(was.doors, now.doors)],
        _zone_changes(was, now),
        [each[1] for each in (*old_chips, *new_chips) if each not in old_chips or each not in new_chips],
    )


def footprint_changes(old: Frame | None, new: Frame) -> list[QRectF]:
    was, now = (
        [(each.footprint, each.face) for each in frame.token_frames if each.footprint] if frame else []
        for frame in (old, new)
    )
    return [box for footprint, _ in _in_only_one(was, now) for box in _round_area(footprint, 0.1)]


def _unexamined(frame: Frame) -> Frame:
    return replace(frame, scenery=None, doors=(), token_frames=(), fog_frame=None, light=None, zones=())


def _in_only_one(old: Iterable[Thing], new: Iterable[Thing]) -> set[Thing]:
    return set() if old == new else {*old} ^ {*new}


def _round(points: Iterable[Point], margin: float) -> QRectF:
    return rect_of(grown(box_round(list(points)), margin))


def _round_area(area: Area, margin: float) -> list[QRectF]:
    return [area_path(area).boundingRect().adjusted(-margin, -margin, margin, margin)] if area else []


def _area_changes(old: Area, new: Area, margin: float) -> list[QRectF]:
    return [] if old == new else [rect_of(grown(box, margin)) for box in _difference(old, new)]


def _round_changed_sides(old: Area, new: Area, margin: float) -> list[QRectF]:
    """This is rougher than `_area_changes`, and many times quicker."""
    was, now = ([side for ring in rings_of(area) for side in pairwise(ring)] for area in (old, new))
    ends = [end for side in _in_only_one(was, now) for end in side]
    return [_round(ends, margin)] if ends else []


# Both screens ask about the same fog.
_difference = cached_for_the_game(8)(boxes_round_difference)


def fog_changes(old: FogFrame | None, new: FogFrame | None) -> Changes:
    if old is None or new is None:
        return [] if old is new else None
    if (old.in_sight is old.explored) != (new.in_sight is new.explored):
        return None
    pairs = (old.explored, new.explored, _RIM), (old.in_sight, new.in_sight, _BLUR)
    return [
        box
        for was, now, margin in pairs
        if was != now
        for box in _area_changes(with_its_walls(was), with_its_walls(now), margin)
    ]


def light_changes(old: LightFrame | None, new: LightFrame | None) -> Changes:
    if old is None or new is None or old == new:
        return [] if old == new else None
    if (old.ambient, old.as_a_tint, old.in_sight is None) != (new.ambient, new.as_a_tint, new.in_sight is None):
        return None
    boxes = _area_changes(old.darkness, new.darkness, _BLUR)
    # The fog compares what is in sight with its walls, so asking in the same way saves doing it twice.
    if old.in_sight != new.in_sight:
        boxes += _area_changes(with_its_walls(old.in_sight or ()), with_its_walls(new.in_sight or ()), _BLUR)
    # More or less of a light that stands still may have come into view.
    areas: dict[Glow, tuple[list[Area], list[Area]]] = {}
    for side, light in enumerate((old, new)):
        for glow in light.glows:
            areas.setdefault(replace(glow, area=()), ([], []))[side].append(glow.area)
    changed = {lamp: (was, now) for lamp, (was, now) in areas.items() if was != now}
    for lamp, (was, now) in changed.items():
        if len(was) == len(now) == 1:
            boxes += _round_changed_sides(was[0], now[0], _BLUR)
        elif len(changed) <= _FEW_LIGHTS:
            boxes += [box for area in (*was, *now) for box in _round_area(area, _BLUR)]
        else:
            boxes.append(box_of_glow(lamp, _BLUR))
    return boxes + [box for glow in _in_only_one(old.ringed, new.ringed) for box in _round_area(glow.area, _BLUR)]


def threat_changes(old: Area, new: Area) -> list[QRectF]:
    """Its dashes are counted from the start of each outline, so an outline that changes does so all round."""
    rings = ([ring for shape in area for ring in shape] for area in (old, new))
    return [_round(ring, 0) for ring in _in_only_one(*rings)]


def _reach_changes(old: BoardState, new: BoardState) -> list[QRectF]:
    """A reach's outlines go round the tokens that stand in and beside it, and stop at the walls."""
    old_box, new_box = (_round_reach(each.reach) for each in (old, new))
    if not (old.reach and new.reach) or (old.reach, old.prices) != (new.reach, new.prices):
        return old_box + new_box
    return [] if reach_art(old.frame, old.reach) is reach_art(new.frame, new.reach) else new_box


def _round_reach(reach: ReachFrame | None) -> list[QRectF]:
    if reach is None:
        return []
    bands = *reach.outer, *reach.ranges, *([reach.inner] if reach.inner else [])
    areas = reach.safe, reach.provoking, *(band.area for band in bands)
    points = [*reach.squeezes, *(point for point, _ in reach.prices)]
    boxes = [box for area in areas for box in _round_area(area, 0.1)]
    boxes += [rect_of(grown(tile.box, 0.1)) for tile in reach.danger]
    return [*boxes, *([_round(points, _MARK)] if points else [])]


def _zone_changes(old: Frame, new: Frame) -> Changes:
    changed = _in_only_one(old.zones, new.zones)
    if [zone for zone in old.zones if zone not in changed] != [zone for zone in new.zones if zone not in changed]:
        return None
    tips = [_round([zone.tip], 0) for zone in changed if zone.tip]
    return tips + [box for zone in changed for box in _round_area(zone.area, _MARK)]


def _scenery_changes(old: Scenery, new: Scenery, view: QRectF, uncovered: Area | None) -> Changes:
    """Each step into the fog gives the players new scenery, of which most is as it was."""
    if old is new:
        return []
    if _untiled(old) != _untiled(new) or scenery_art(new).is_distant(view):
        return None
    pairs = zip(*(scenery_art(each).tiles_round(view, uncovered) for each in (old, new)), strict=True)
    return [box for was, now in pairs if was != now for box in _tile_changes(was, now, new.grid)]


def _untiled(scenery: Scenery) -> object:
    return scenery.grid, scenery.box, scenery.picture, scenery.picture_box, scenery.barriers, scenery.heights


def _tile_changes(old: Tile, new: Tile, grid: Grid) -> Iterator[QRectF]:
    yield from _area_changes(old.rock, new.rock, _MARK)
    for lines in ((old.walls, new.walls), (old.faces, new.faces), (old.windows, new.windows)):
        yield from (_round(line, _RIM) for line in _in_only_one(*lines))
    yield from (_round([point], _MARK) for _, point in _in_only_one(old.props, new.props))
    cells = _in_only_one(old.floor, new.floor)
    kinds = [[(patch.pattern, patch.hidden) for patch in tile.patches] for tile in (old, new)]
    if kinds[0] == kinds[1] and not any(hidden for _, hidden in kinds[0]):
        for was, now in zip(old.patches, new.patches, strict=True):
            cells |= _in_only_one(was.cells, now.cells)
            yield from _area_changes(was.area, now.area, _MARK)
    elif old.patches != new.patches:
        yield from (box for patch in old.patches + new.patches for box in _round_area(patch.area, _MARK))
    yield from (_round([grid.centre(cell)], _MARK) for cell in cells)
