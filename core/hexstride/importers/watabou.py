"""Watabou's One Page Dungeon."""

from pathlib import Path
from typing import Annotated, Any

import numpy as np
from msgspec import Meta, Struct
from numpy.typing import NDArray

from hexstride import limits
from hexstride.engine.fields import one_line
from hexstride.errors import BadValue, counted
from hexstride.geometry.grid import Box, Grid, Point
from hexstride.geometry.shapes import Area, less, merged, rectangle
from hexstride.importers.common import XY, check_size, checked, encounter_on, oval, summary
from hexstride.importers.dungeon import door_across, private_note, sketch_of
from hexstride.model.journal import Game
from hexstride.model.maps import Board, Door, DoorState, Map, Terrain, Wall, check_segment_count
from hexstride.model.marks import Mark

_Whole = Annotated[int, Meta(ge=-limits.COORDINATE, le=limits.COORDINATE)]
_Side = Annotated[int, Meta(ge=1, le=limits.COORDINATE)]

_DOORS = {
    1: ("door", DoorState()),
    4: ("portcullis", DoorState()),
    5: ("door", DoorState()),
    6: ("door", DoorState(secret=True)),
    7: ("door", DoorState(locked=True)),
}
_STAIRS = {3: "Entrance", 8: "Stairs down"}
_OPENINGS = (0, 2, 9)
_TOP_LEFT = (0.5, 1.5)  # The introduction is pinned here.
_PILLAR_RADIUS, _PILLAR_CORNERS, _ROOM_CORNERS = 1 / 6, 12, 48


class _Rect(Struct):
    x: _Whole
    y: _Whole
    w: _Side
    h: _Side
    rotunda: bool | None = None


class _Doorway(Struct):
    x: _Whole
    y: _Whole
    dir: XY
    type: int = 0


class _Note(Struct):
    pos: XY
    text: str | None = None
    ref: str | int | None = None


class _WatabouFile(Struct):
    rects: list[_Rect] | None = None
    doors: list[_Doorway] | None = None
    title: str | None = None
    story: str | None = None
    notes: list[_Note] | None = None
    columns: list[XY] | None = None
    water: list[XY] | None = None


def read_watabou(content: dict[str, Any], path: Path) -> Game:
    export = checked(content, _WatabouFile, "Watabou dungeon")
    rects = export.rects or []
    if not rects:
        raise BadValue("rects: this Watabou dungeon has no rooms. Export it again")
    left, top = min(rect.x for rect in rects), min(rect.y for rect in rects)
    grid = Grid("square", max(rect.x + rect.w for rect in rects) - left, max(rect.y + rect.h for rect in rects) - top)
    check_size("rects", grid.columns, grid.rows)
    rects = [_Rect(rect.x - left, rect.y - top, rect.w, rect.h, rect.rotunda) for rect in rects]
    pillars = [p for p in export.columns or [] if 0 <= p.x - left <= grid.columns and 0 <= p.y - top <= grid.rows]
    rotundas = [rect for rect in rects if rect.rotunda]
    check_segment_count(len(export.doors or []) + _PILLAR_CORNERS * len(pillars) + _ROOM_CORNERS * len(rotundas))
    # Each cell round a rotunda may be a way in, to be cut.
    check_segment_count(sum(2 * (rect.w + rect.h) for rect in rotundas))
    floor = np.zeros((grid.rows, grid.columns), np.bool_)
    for rect in rects:
        floor[rect.y : rect.y + rect.h, rect.x : rect.x + rect.w] = True

    def moved(point: XY) -> Point:
        return point.x - left, point.y - top

    notes: dict[Point, list[str]] = {}
    for note in export.notes or []:
        if one_line(note.text):
            notes.setdefault(moved(note.pos), []).append(f"{note.ref}. {note.text}" if note.ref else str(note.text))
    if one_line(export.story):
        notes.setdefault(_TOP_LEFT, []).extend(["# Introduction", str(export.story)])
    pins = [_pin(point, paragraphs) for point, paragraphs in notes.items()]
    doors: list[Door] = []
    states, stairs, unknown, off_map = [], [], 0, 0
    for doorway in export.doors or []:
        cell = doorway.x - left, doorway.y - top
        if not grid.holds(cell):
            off_map += 1
        elif doorway.type in _DOORS:
            name, state = _DOORS[doorway.type]
            doors.append(
                door_across(f"{name} {len(doors) + 1}", cell, east_west=doorway.dir.x != 0, secret=state.secret)
            )
            states.append(state)
        elif doorway.type in _STAIRS:
            stairs.append(private_note(grid.centre(cell), _STAIRS[doorway.type]))
        else:
            unknown += doorway.type not in _OPENINGS

    rock = [shape for rect in rotundas for shape in _corners_of(rect, floor)]
    rock += [(oval(moved(pillar), _PILLAR_RADIUS, _PILLAR_RADIUS, _PILLAR_CORNERS),) for pillar in pillars]
    pools = dict.fromkeys(grid.cell_at(moved(cell)) for cell in export.water or [])
    # The file puts water on rock too.
    wet = tuple(cell for cell in pools if grid.holds(cell) and floor[cell[1], cell[0]])
    map = Map(
        grid.kind,
        grid.columns,
        grid.rows,
        sketch=sketch_of(floor),
        rock=merged(tuple(rock)),
        walls=tuple(wall for rect in rects for wall in _on_the_border(rect, grid)),
        doors=tuple(doors),
        terrain=(Terrain("water", wet),) if wet else (),
    )
    map.check_segments()
    came_in = {
        "door": len(doors),
        "round room": len(rotundas),
        "pillar": len(pillars),
        "water cell": len(wet),
        "private note": len(pins),
    }
    remarks = summary(map, came_in, {"off-map door": off_map})
    if unknown:
        remarks.append(f"Left open: {counted(unknown, 'doorway')} of a type that Hexstride does not know.")
    board = Board(0, map, tuple(states), marks=(*pins, *stairs))
    return Game.starting(encounter_on(board, export.title, path), {}, remarks)


def _pin(point: Point, paragraphs: list[str]) -> Mark:
    return Mark("pin", (point,), "\n\n".join(map(one_line, paragraphs))[: limits.LONG_TEXT], private=True)


def _on_the_border(room: _Rect, grid: Grid) -> list[Wall]:
    """No rock lies beyond the map's edge, so a room that touches it would look open."""
    left, top, right, bottom = map(float, (room.x, room.y, room.x + room.w, room.y + room.h))
    upright = [Wall(((x, top), (x, bottom))) for x in (left, right) if x in (0, grid.columns)]
    return upright + [Wall(((left, y), (right, y))) for y in (top, bottom) if y in (0, grid.rows)]


def _corners_of(room: _Rect, floor: NDArray[np.bool_]) -> Area:
    """Make the rock that rounds a room off. A circle only touches its square, so each way in is cut through to it."""
    left, top, right, bottom = room.x, room.y, room.x + room.w, room.y + room.h
    x, y = (left + right) / 2, (top + bottom) / 2

    def is_floor(column: int, row: int) -> bool:
        return 0 <= row < floor.shape[0] and 0 <= column < floor.shape[1] and bool(floor[row, column])

    entrances: list[Box] = []
    for row in range(top, bottom):
        entrances += [(side, row, x, row + 1) for side, out in ((left, left - 1), (right, right)) if is_floor(out, row)]
    for column in range(left, right):
        sides = (top, top - 1), (bottom, bottom)
        entrances += [(column, side, column + 1, y) for side, out in sides if is_floor(column, out)]
    circle = (oval((x, y), room.w / 2, room.h / 2, _ROOM_CORNERS),)
    return less(
        rectangle((left, top, right, bottom)),
        (circle, *(shape for box in entrances for shape in rectangle(box))),
    )
