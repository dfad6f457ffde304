"""One tile of scenery, turned into paths once and painted many times."""

import math
from collections.abc import Iterator
from functools import cached_property
from itertools import pairwise

from PySide6.QtCore import QLineF, QPointF
from PySide6.QtGui import QColor, QPainter, QPainterPath

from hexstride.frame.scenery import Segment, Tile
from hexstride.geometry.grid import Cell, Grid, Point
from hexstride_gui import theme
from hexstride_gui.look import look
from hexstride_gui.paint.caches import cached_for_the_game
from hexstride_gui.paint.primitives import (
    area_path,
    hairline,
    lines_of,
    open_path,
    pen,
    polygon,
    px_a_cell,
)
from hexstride_gui.paint.props import paint_prop
from hexstride_gui.paint.terrain import PatchArt, random_at
from hexstride_gui.theme import colour

WALL_WIDTH = 0.11
_TINTS = (0.0, 0.025, 0.045, 0.07)
_DETAIL_PX = 18  # With fewer px to a cell than this, fine patterns are only noise.


def _earthy(share: float) -> QColor:
    """Give the floor's colour with some earth in it."""
    floor, earth = ((ink.redF(), ink.greenF(), ink.blueF()) for ink in (theme.FLOOR, theme.EARTH))
    return QColor.fromRgbF(*(own + (other - own) * share for own, other in zip(floor, earth, strict=True)))


def draw_lines(painter: QPainter, lines: list[QLineF]) -> None:
    if lines:
        painter.drawLines(lines)


_patch_art = cached_for_the_game(256)(PatchArt)


@cached_for_the_game(64)
def _tinted_floor(grid: Grid, floor: tuple[Cell, ...], shows_cells: bool) -> list[QPainterPath]:
    """Make a path of floor cells for each tint. Exploring changes a tile's walls far more often than its floor."""
    paths = [QPainterPath() for _ in _TINTS]
    for cell in floor:
        path = paths[hash((cell[0] * 7919, cell[1] * 104729, 1)) // 7 % len(_TINTS) if shows_cells else 0]
        if grid.hexes:
            path.addPolygon(polygon(grid.corners(cell)))
            path.closeSubpath()
        else:
            path.addRect(*cell, 1, 1)
    return paths


@cached_for_the_game(64)
def _grid_lines(grid: Grid, floor: tuple[Cell, ...]) -> list[QLineF]:
    """A side that two cells share is drawn by the second."""
    cells, lines = set(floor), []
    for cell in floor:
        corners = grid.corners(cell)
        for (a, b), other in zip(pairwise([*corners, corners[0]]), grid.beside(cell), strict=True):
            if other < cell or other not in cells:
                lines.append((min(a, b), max(a, b)))
    return lines_of(lines if grid.hexes else _joined(lines))


def _joined(sides: list[Segment]) -> list[Segment]:
    """Join the sides of squares that run on from each other, since a few long lines are much quicker to draw."""
    starts: dict[tuple[bool, Point], Point] = {}
    for start, end in sorted(sides):
        upright = start[0] == end[0]
        starts[upright, end] = starts.pop((upright, start), start)
    return [(start, end) for (_, end), start in starts.items()]


class TileArt:
    """It holds the paths for one tile of scenery, and paints its floor and its features."""

    def __init__(self, tile: Tile, grid: Grid) -> None:
        self.tile = tile
        self.grid = grid
        self.rock = area_path(tile.rock)
        self.walls = lines_of(tile.walls + tile.faces)
        self.windows = lines_of(tile.windows)
        self.patches = [_patch_art(patch, grid) for patch in tile.patches]
        self.shows_cells = grid.kind != "none"
        self.grid_lines = _grid_lines(grid, tile.floor) if self.shows_cells else []

    @cached_property
    def floor(self) -> list[QPainterPath]:
        return _tinted_floor(self.grid, self.tile.floor + self.tile.margin, self.shows_cells)

    @cached_property
    def shadows(self) -> QPainterPath:
        return open_path(*self.tile.walls, *self.tile.faces).translated(0.02, 0.05)

    @cached_property
    def hatching(self) -> list[QLineF]:
        return [line for face in self.tile.faces for line in self._hatch_lines(face)]

    def _hatch_lines(self, face: Segment) -> Iterator[QLineF]:
        """Give small bundles of parallel lines along a rock face, as hand-drawn dungeon maps have."""
        (ax, ay), (bx, by) = face
        length = math.dist(*face)
        chance = random_at(ax, ay, bx, by)
        dx, dy = (bx - ax) / length, (by - ay) / length
        count = int(length / 0.23 + chance.random())
        for along in ((n + 0.5) * length / count for n in range(count)):
            for side in (-1, 1):
                out, angle = side * chance.uniform(0.19, 0.25), chance.uniform(0, math.pi)
                x, y = ax + dx * along - dy * out, ay + dy * along + dx * out
                ux, uy = math.cos(angle) * 0.12, math.sin(angle) * 0.12
                if self.rock.contains(QPointF(x, y)):
                    for across in (-0.66, -0.22, 0.22, 0.66):
                        cx, cy = x - uy * across, y + ux * across
                        yield QLineF(cx - ux, cy - uy, cx + ux, cy + uy)

    def paint_floor(self, painter: QPainter, *, on_picture: bool) -> None:
        if not on_picture:
            # Antialiasing is off, so that no seam shows between cells.
            painter.setRenderHint(QPainter.RenderHint.Antialiasing, False)
            for cells, tint in zip(self.floor, _TINTS, strict=True):
                painter.fillPath(cells, _earthy(tint))
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        for patch in self.patches:
            patch.paint_tint(painter, on_picture=on_picture)
        # The sides of squares are sharper on whole pixels, and many times quicker to draw.
        painter.setRenderHint(QPainter.RenderHint.Antialiasing, self.grid.hexes)
        if on_picture:
            # A light line on a dark one shows on any art. Hexes have to stand out from squares drawn in it.
            width = min(3, px_a_cell(painter) / 14)
            painter.setPen(hairline(colour("#000000", 0.22), width if self.grid.hexes else round(width)))
            draw_lines(painter, self.grid_lines)
        strength = (0.6 if self.grid.hexes else 0.3) * min(1, px_a_cell(painter) / 36)
        ink = colour(theme.WHITE, strength) if on_picture else theme.GRID
        ink, width = colour(ink, min(1, ink.alphaF() * 2.8)) if look.bold else ink, painter.device().devicePixelRatioF()
        painter.setPen(hairline(ink, width if self.grid.hexes else round(width)))
        draw_lines(painter, self.grid_lines)
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        if not on_picture and px_a_cell(painter) >= _DETAIL_PX:
            painter.strokePath(self.shadows, pen(colour(theme.WALL, 0.09), 0.24, flat=True))

    def paint_features(self, painter: QPainter, *, on_picture: bool, walls: bool) -> None:
        detailed = px_a_cell(painter) >= _DETAIL_PX
        for patch in self.patches if detailed else ():
            patch.paint_pattern(painter, on_picture=on_picture)
        for kind, point in self.tile.props:
            paint_prop(painter, kind, point, on_picture=on_picture)
        painter.fillPath(self.rock, colour(theme.ROCK, 0.5 if on_picture else 1))
        if detailed and not on_picture:
            painter.setPen(pen(colour(theme.WALL, 0.42), 0.012, flat=True))
            draw_lines(painter, self.hatching)
        if walls and on_picture:
            # A light line on a dark one shows on any art.
            width = max(0.035, 1.5 / px_a_cell(painter)) * (1.6 if look.bold else 1)
            for line in (pen(colour(theme.WINDOW, 0.8), width * 2.4), pen(theme.STONE_ON_ART, width)):
                painter.setPen(line)
                draw_lines(painter, self.walls)
        elif walls:
            painter.setPen(pen(theme.WALL, WALL_WIDTH))
            draw_lines(painter, self.walls)
        for ink, width in ((theme.WALL, WALL_WIDTH), (theme.GLASS, 0.07), (theme.WALL, 0.012)):
            painter.setPen(pen(ink, width, flat=True))
            draw_lines(painter, self.windows)
