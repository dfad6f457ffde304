"""The graphics items that move over the map: the tokens, and the route that is being dragged."""

import math

from PySide6.QtCore import QEasingCurve, QPointF, QRectF, QVariantAnimation
from PySide6.QtGui import QPainter, QPainterPath
from PySide6.QtWidgets import QGraphicsItem, QGraphicsRectItem, QStyleOptionGraphicsItem, QWidget

from hexstride.frame.board import RouteFrame, TokenFrame
from hexstride.geometry.grid import Point, box_round, grown
from hexstride.geometry.shapes import Line
from hexstride.limits import CELLS_A_SIDE, TOKENS
from hexstride_gui.faults import reporting_faults
from hexstride_gui.paint.chips import Chip, paint_chip
from hexstride_gui.paint.map_style import PARCHMENT, MapStyle
from hexstride_gui.paint.primitives import NO_PEN, area_path, open_path, rect_of
from hexstride_gui.paint.route import paint_route, paint_route_marks
from hexstride_gui.paint.tokens import paint_footprint, paint_token

ANY_MAP = rect_of(grown((0, 0, CELLS_A_SIDE, CELLS_A_SIDE), 10))
_CHIPS_Z, _ROUTE_Z, _TOKEN_Z, _MARKS_Z = 0.5, 1, 2, 2 + TOKENS
_GLIDE_MS_A_CELL, _LONGEST_GLIDE_MS = 75, 650


def glide_ms(path: QPainterPath) -> int:
    return round(min(_LONGEST_GLIDE_MS, 120 + path.length() * _GLIDE_MS_A_CELL))


def token_bounds(token_frame: TokenFrame) -> QRectF:
    room = token_frame.radius * 1.15 + (0.95 if token_frame.badges or token_frame.die else 0.36)
    return rect_of(grown(box_round([token_frame.centre, token_frame.towards or token_frame.centre]), room))


class BoxedItem(QGraphicsRectItem):
    """An item that paints within a box. Qt asks every item for its box at each frame, so Qt itself holds that."""

    def __init__(self, box: QRectF = ANY_MAP) -> None:
        super().__init__(box)
        self.setPen(NO_PEN)


class TokenItem(BoxedItem):
    """A token, drawn in the map's own coordinates. The item's position is only how far a glide has still to go."""

    def __init__(self, token_frame: TokenFrame) -> None:
        super().__init__(token_bounds(token_frame))
        self.token_frame = token_frame
        self.selected = False
        self._style = PARCHMENT
        self._glide: QVariantAnimation | None = None
        self.setCacheMode(QGraphicsItem.CacheMode.DeviceCoordinateCache)

    def show_token(self, token_frame: TokenFrame, selected: bool, height: float, style: MapStyle) -> None:
        self.setZValue(_TOKEN_Z + height)
        if (token_frame, selected, style) != (self.token_frame, self.selected, self._style):
            self._style = style
            if token_frame.centre != self.token_frame.centre:
                self.stop_gliding()
            self.token_frame, self.selected = token_frame, selected
            self._repaint_its_place()
            self.setRect(token_bounds(token_frame))
            self.update()

    def holds(self, point: Point) -> bool:
        return math.dist(point, self.token_frame.centre) <= self.token_frame.radius * 1.12

    def glide(self, line: Line) -> None:
        self.stop_gliding()
        path, end = open_path(line), QPointF(*line[-1])
        self._glide = glide = QVariantAnimation(self.scene())
        glide.setStartValue(0.0)
        glide.setEndValue(1.0)
        glide.setDuration(glide_ms(path))
        glide.setEasingCurve(QEasingCurve.Type.InOutSine)
        glide.valueChanged.connect(lambda part: self._shift(path.pointAtPercent(part) - end))
        # Its footprint is left out while it glides.
        glide.finished.connect(self._repaint_footprint)
        self._repaint_footprint()
        self._shift(path.pointAtPercent(0) - end)
        glide.start()

    def _shift(self, behind: QPointF) -> None:
        if behind != self.pos():
            self._repaint_its_place()
            self.setPos(behind)

    def _repaint_its_place(self) -> None:
        """Qt can forget where it last painted an item that moves twice between frames, and leave a piece there."""
        for view in self.scene().views():
            view.viewport().update(view.viewportTransform().mapRect(self.sceneBoundingRect()).toAlignedRect())

    def _repaint_footprint(self) -> None:
        if self.token_frame.footprint:
            self.scene().update(area_path(self.token_frame.footprint).boundingRect().adjusted(-0.1, -0.1, 0.1, 0.1))

    def stop_gliding(self) -> None:
        if self._glide:
            self._repaint_footprint()
            self._glide.stop()
            self._glide.deleteLater()
            self._glide = None
        self._shift(QPointF())

    @reporting_faults
    def paint(self, painter: QPainter, option: QStyleOptionGraphicsItem, widget: QWidget | None = None) -> None:
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        paint_token(painter, self.token_frame, self._style, selected=self.selected)


class FootprintsItem(BoxedItem):
    """It paints the room that tokens take up, under every token and the route."""

    def __init__(self, token_frames: dict[int, TokenItem]) -> None:
        super().__init__()
        self._items = token_frames

    @reporting_faults
    def paint(self, painter: QPainter, option: QStyleOptionGraphicsItem, widget: QWidget | None = None) -> None:
        for item in self._items.values():
            if item.token_frame.footprint and item.pos().isNull():
                paint_footprint(painter, item.token_frame)


class ChipsItem(BoxedItem):
    """It paints the chips that name a reach's bands. They keep clear of tokens, and never hide a route or its ghost."""

    def __init__(self) -> None:
        super().__init__()
        self.placed: list[tuple[Chip, QRectF]] = []
        self.setZValue(_CHIPS_Z)

    @reporting_faults
    def paint(self, painter: QPainter, option: QStyleOptionGraphicsItem, widget: QWidget | None = None) -> None:
        for chip, box in self.placed:
            paint_chip(painter, chip, box)


class RouteItem(BoxedItem):
    """It paints a route's line, under the tokens, or with `marks` its costs and warnings, over them."""

    def __init__(self, *, marks: bool) -> None:
        super().__init__()
        self.route: RouteFrame | None = None
        self.style = PARCHMENT
        self._paint = paint_route_marks if marks else paint_route
        self.setZValue(_MARKS_Z if marks else _ROUTE_Z)

    @reporting_faults
    def paint(self, painter: QPainter, option: QStyleOptionGraphicsItem, widget: QWidget | None = None) -> None:
        if self.route:
            self._paint(painter, self.route, self.style)
