"""Universal VTT maps, as Dungeondraft, Arkenforge and others export them."""

import base64
import binascii
import math
from pathlib import Path, PureWindowsPath
from typing import Annotated, Any

import msgspec
from msgspec import Meta, Struct

from hexstride import limits
from hexstride.errors import BadValue, FileError, counted, listed
from hexstride.files import read_bytes
from hexstride.geometry.grid import Box, Grid, grown
from hexstride.geometry.shapes import Line, clipped
from hexstride.model.encounter import Encounter
from hexstride.model.journal import Game
from hexstride.model.maps import (
    Backdrop,
    Board,
    Door,
    DoorState,
    Map,
    Wall,
    check_map_size,
    check_segment_count,
)
from hexstride.pictures import Picture, read_picture
from hexstride.registry import DEFAULT_RULES

_Coordinate = Annotated[float, Meta(ge=-limits.COORDINATE, le=limits.COORDINATE)]


class _Point(Struct):
    x: _Coordinate
    y: _Coordinate


class _Resolution(Struct):
    map_size: _Point
    pixels_per_grid: Annotated[float, Meta(gt=0, le=limits.PICTURE_SIDE)] | None = None
    map_origin: _Point | None = None


class _Portal(Struct):
    bounds: list[_Point]
    closed: bool = True


class _Export(Struct):
    resolution: _Resolution
    line_of_sight: list[list[_Point]] | None = None
    objects_line_of_sight: list[list[_Point]] | None = None
    portals: list[_Portal] | None = None
    lights: list[Any] | None = None
    image: str | None = None


def read_uvtt(content: dict[str, Any], path: Path) -> Game:
    try:
        export = msgspec.convert(content, _Export, strict=False)
    except msgspec.ValidationError as error:
        raise BadValue(f"this Universal VTT map has a bad value: {error}. Export it again") from None
    size, origin = export.resolution.map_size, export.resolution.map_origin or _Point(0, 0)
    try:
        check_map_size(size.x, size.y)
    except BadValue as error:
        raise BadValue(f"resolution.map_size: {error}") from None
    outlines = (export.line_of_sight or []) + (export.objects_line_of_sight or [])
    portals = export.portals or []
    check_segment_count(sum(len(outline) - 1 for outline in outlines) + len(portals))
    box: Box = 0.0, 0.0, size.x, size.y

    def on_the_map(points: list[_Point]) -> list[Line]:
        # A cropped export keeps the walls of the whole original. Those on the border stay.
        return clipped(tuple((point.x - origin.x, point.y - origin.y) for point in points), grown(box, 1e-3))

    walls = [Wall(line) for outline in outlines for line in on_the_map(outline)]
    openings = [(line, portal.closed) for portal in portals for line in on_the_map(portal.bounds)[:1]]
    doors = [Door(f"door {n}", line) for n, line in enumerate((line for line, shut in openings if shut), 1)]
    windows = [Wall(line, "window") for line, shut in openings if not shut]

    picture = _picture(export.image or "", path)
    cell_px = export.resolution.pixels_per_grid or (picture.width / size.x if picture else None)
    grid = Grid.covering("square", size.x, size.y)
    map = Map(
        grid.kind,
        grid.columns,
        grid.rows,
        edge=None if all(map_side == math.floor(map_side) for map_side in box) else box,
        walls=(*walls, *windows),
        doors=tuple(doors),
        backdrop=Backdrop(picture.key if picture else None, box, cell_px) if cell_px else None,
    )
    board = Board(0, map, (DoorState(),) * len(doors))
    encounter = Encounter(name=path.stem, rules=DEFAULT_RULES, boards=(board,), fight=False)

    came_in = [counted(len(walls), "wall"), counted(len(doors), "door"), counted(len(windows), "window")]
    remarks = [f"Came in: {grid.columns} × {grid.rows} squares of 5 feet, {listed(came_in)}."]
    left_out = {"light": len(export.lights or []), "off-map door": len(portals) - len(openings)}
    if any(left_out.values()):
        remarks.append(f"Left out: {listed(counted(count, what) for what, count in left_out.items() if count)}.")
    if windows:
        remarks.append("The format does not tell a window from an open door. Right-click a window to make it a door.")
    if picture is None:
        remarks.append("The map’s picture is missing, so only its walls are shown.")
    return Game.starting(encounter, {picture.key: picture.data} if picture else {}, remarks)


def _picture(image: str, path: Path) -> Picture | None:
    """Most files hold the picture itself. One converter writes its path, which is looked for beside the file."""
    name = PureWindowsPath(image[:1000])
    if len(image) < 1000 and name.suffix:
        try:
            return read_picture(read_bytes(path.with_name(name.name)))
        except (FileError, ValueError):
            return None
    try:
        return read_picture(base64.b64decode(image.rpartition(",")[2].encode("ascii"))) if image.strip() else None
    except (binascii.Error, UnicodeError) as error:
        raise BadValue(f"image: the picture is damaged ({error}). Export the map again") from None
