"""The map itself, in two layers, so that a reach can lie over the floor and under the walls."""

import math
from collections.abc import Callable, Iterator
from functools import cached_property, lru_cache

from PySide6.QtCore import QLineF, QPoint, QRect, QRectF, Qt
from PySide6.QtGui import QImage, QPainter, QTransform

from hexstride.caching import cached_on_first_argument
from hexstride.frame.scenery import TILE, Scenery, Tile
from hexstride.geometry.grid import Cell, Point, grown, middle
from hexstride.geometry.shapes import Area, Line
from hexstride_gui import theme
from hexstride_gui.paint.caches import cached_for_the_game
from hexstride_gui.paint.heights import HeightsArt
from hexstride_gui.paint.pictures import map_picture
from hexstride_gui.paint.primitives import area_path, hairline, open_path, pen, pill, rect_of, saved
from hexstride_gui.paint.tiles import TileArt, draw_lines

Backdrop = Callable[[QPainter], None]

_MOST_TILES = 48  # With more tiles than this in view, the map is drawn a pixel to a cell.

# An edit, or a step into the fog, makes a new map in which most tiles are as they were.
_tile_art = cached_for_the_game(2 * _MOST_TILES)(TileArt)


class SceneryArt:
    """It paints one map's scenery, and keeps the tiles that it has made ready."""

    def __init__(self, scenery: Scenery) -> None:
        self.scenery = scenery
        self.on_picture = scenery.picture is not None
        self._tile = lru_cache(maxsize=4 * _MOST_TILES)(self._make_tile)

    def paint_backdrop(self, painter: QPainter, view: QRectF) -> None:
        painter.fillRect(view, theme.WINDOW if self.on_picture else theme.ROCK)
        if self.scenery.picture:
            map_picture(self.scenery.picture).paint(painter, rect_of(self.scenery.picture_box))

    def paint_floor(
        self, painter: QPainter, view: QRectF, backdrop: Backdrop | None = None, only: Area | None = None
    ) -> None:
        """`backdrop` is for a caller that has kept the map's picture as it last painted it.

        `only` is for one that will cover all the rest with fog, so that tiles far from it need not be made.
        """
        scenery = self.scenery
        if backdrop:
            backdrop(painter)
        else:
            self.paint_backdrop(painter, view)
        for tile in self._in_view(painter, view & rect_of(scenery.box), only):
            tile.paint_floor(painter, on_picture=self.on_picture)
        if self._is_distant(painter) and not self.on_picture:
            painter.drawImage(rect_of(scenery.grid.box), self._overview)

    def paint_features(self, painter: QPainter, view: QRectF, only: Area | None = None, *, trace_walls: bool) -> None:
        """A picture shows its own walls, so over one they are drawn only if `trace_walls` is set."""
        walls = trace_walls or not self.on_picture
        self._heights.paint_ground(painter)
        for tile in self._in_view(painter, view & rect_of(grown(self.scenery.box, 0.5)), only):
            tile.paint_features(painter, on_picture=self.on_picture, walls=walls)
        if self._is_distant(painter) and not self.on_picture:
            painter.fillPath(area_path(self.scenery.rock), theme.ROCK)
            painter.setPen(hairline(theme.WALL))
            draw_lines(painter, self._all_walls)
        if walls:
            self._heights.paint_walls(painter)
        for barrier in self.scenery.barriers:
            line = open_path(barrier.line)
            painter.strokePath(line, pen(theme.CASING, 0.11))
            painter.strokePath(line, pen(theme.STONE_EDGE, 0.08, (0.14, 0.07)))
            pill(painter, middle(barrier.line[:2]), barrier.price, 0.16, theme.STONE_EDGE, theme.WHITE)

    def walls_in(self, painter: QPainter, view: QRectF, only: Area | None) -> list[QLineF]:
        """List the walls and rock faces in and round the view, unless the map is too distant for such detail."""
        near = view.adjusted(-1, -1, 1, 1) & rect_of(self.scenery.box)
        tiles = [] if self._is_distant(painter) else _tiles_under(near, only)
        return [wall for tile in tiles for wall in self._tile(tile).walls]

    def tiles_round(self, view: QRectF, only: Area | None) -> list[Tile]:
        near = view.adjusted(-1, -1, 1, 1) & rect_of(grown(self.scenery.box, 0.5))
        return [self._tile(tile).tile for tile in _tiles_under(near, only)]

    def walls_round(self, box: QRectF) -> list[Line]:
        """List the walls and rock faces in and round the box, or none if it is too large for such detail."""
        tiles = _tiles_under(box & rect_of(self.scenery.box))
        near = map(self._tile, tiles if len(tiles) <= _MOST_TILES else ())
        return [wall for art in near for wall in art.tile.walls + art.tile.faces]

    def name_spots(self, view: QRectF) -> Iterator[tuple[Point, Cell]]:
        """Find where to write each floor cell's name: near its top, unless rock is in the way."""
        for tile in _tiles_under(view & rect_of(self.scenery.box)):
            art = self._tile(tile)
            for cell in art.tile.floor:
                x, y = self.scenery.grid.centre(cell)
                name = QRectF(x - 0.2, y - 0.43, 0.4, 0.2)
                if (x // TILE, y // TILE) == tile and not art.rock.intersects(name):
                    yield (x, y - 0.33), cell

    def _is_distant(self, painter: QPainter) -> bool:
        """Judge by the whole paint device, so that a strip uncovered by a pan matches the rest."""
        return self.is_distant(painter.transform().inverted()[0].mapRect(QRectF(painter.window())))

    def is_distant(self, view: QRectF) -> bool:
        """Say whether a screen that shows so much is painted without tiles."""
        size = view.size().boundedTo(rect_of(self.scenery.box).size())
        return math.ceil(size.width() / TILE) * math.ceil(size.height() / TILE) > _MOST_TILES

    def _in_view(self, painter: QPainter, view: QRectF, only: Area | None) -> Iterator[TileArt]:
        """Yield each tile with the painter clipped to it on whole pixels, so that tiles meet without a seam."""
        transform = painter.transform()
        for column, row in () if view.isEmpty() or self._is_distant(painter) else _tiles_under(view, only):
            shown = transform.mapRect(QRectF(column * TILE, row * TILE, TILE, TILE) & view)
            with saved(painter):
                painter.setTransform(QTransform())
                clip = QRect(shown.topLeft().toPoint(), shown.bottomRight().toPoint() - QPoint(1, 1))
                painter.setClipRect(clip, Qt.ClipOperation.IntersectClip)
                painter.setTransform(transform)
                yield self._tile((column, row))

    def _make_tile(self, tile: Cell) -> TileArt:
        return _tile_art(self.scenery.tile(tile), self.scenery.grid)

    @cached_property
    def _heights(self) -> HeightsArt:
        return HeightsArt(self.scenery.heights, on_picture=self.on_picture)

    @cached_property
    def _overview(self) -> QImage:
        kinds = self.scenery.overview()
        rows, columns = kinds.shape
        image = QImage(kinds.tobytes(), columns, rows, columns, QImage.Format.Format_Indexed8).copy()
        image.setColorTable([ink.rgb() for ink in (theme.FLOOR, theme.STONE_EDGE, theme.STONE)])
        return image

    @cached_property
    def _all_walls(self) -> list[QLineF]:
        return [QLineF(*segment) for segment in self.scenery.all_walls().reshape(-1, 4).tolist()]


def _tiles_under(view: QRectF, only: Area | None = None) -> list[Cell]:
    """With `only`, leave out those that are over a cell away from that."""
    columns = range(math.floor(view.left() / TILE), math.ceil(view.right() / TILE))
    return [
        (column, row)
        for row in range(math.floor(view.top() / TILE), math.ceil(view.bottom() / TILE))
        for column in columns
        if only is None or area_path(only).intersects(QRectF(column * TILE - 1, row * TILE - 1, TILE + 2, TILE + 2))
    ]


@cached_on_first_argument()
def scenery_art(scenery: Scenery) -> SceneryArt:
    return SceneryArt(scenery)
