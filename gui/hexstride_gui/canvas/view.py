"""The map view: it shows a frame, a reach and a route."""

import math
from collections.abc import Collection, Iterable, Iterator
from contextlib import contextmanager
from functools import partial
from typing import cast

from msgspec.structs import replace
from PySide6.QtCore import QCoreApplication, QEvent, QPointF, QRect, QRectF, QSizeF, Qt, Signal
from PySide6.QtGui import QPainter, QPainterPath, QPaintEvent, QRegion, QResizeEvent, QTransform
from PySide6.QtWidgets import QGraphicsScene, QGraphicsView

from hexstride.frame.board import DoorMark, Drawing, Frame, ReachFrame, RouteFrame, TokenFrame
from hexstride.frame.targets import TargetMark, VantageFrame
from hexstride.geometry.grid import Box, Point, box_round, grown, named_cell
from hexstride.geometry.shapes import Line, distance_to_line
from hexstride_gui import theme
from hexstride_gui.canvas.background import MapBackground
from hexstride_gui.canvas.camera import Camera
from hexstride_gui.canvas.items import ChipsItem, FootprintsItem, RouteItem, TokenItem
from hexstride_gui.canvas.layers import part_of_map, stale_region
from hexstride_gui.canvas.ping import Ping
from hexstride_gui.canvas.receipt_place import place_receipt
from hexstride_gui.canvas.route_region import (
    chips_region,
    clip_round,
    may_touch,
    receipt_region,
    region_of,
    route_region,
    threats_region,
)
from hexstride_gui.canvas.rulers import SIDE_RULER, TOP_RULER, Ruler
from hexstride_gui.canvas.targets import TargetLinesItem, TargetsItem
from hexstride_gui.faults import reporting_faults
from hexstride_gui.look import look
from hexstride_gui.paint.board import paint_pins, stand_alike
from hexstride_gui.paint.caches import clear_paint_caches
from hexstride_gui.paint.changes import BoardState, board_changes, footprint_changes
from hexstride_gui.paint.drawings import paint_drawing
from hexstride_gui.paint.map_style import style_of
from hexstride_gui.paint.pictures import drop_other_pictures
from hexstride_gui.paint.primitives import area_path, hairline, rect_of, rounded_box, saved
from hexstride_gui.paint.reach_chips import reach_chips
from hexstride_gui.paint.receipt import paint_receipt, receipt_size


def _holds(box: Box, point: Point) -> bool:
    return box[0] <= point[0] <= box[2] and box[1] <= point[1] <= box[3]


def _rects_of(region: QRegion) -> list[QRect]:
    return list(cast(Iterable[QRect], region))  # PySide's stub leaves `__iter__` out.


class MapView(Camera):
    """The referee's view of the map. The map and the reach are a cached background, so a drag repaints little."""

    _chips_are_due = Signal()

    def __init__(self) -> None:
        super().__init__()
        self.setCacheMode(QGraphicsView.CacheModeFlag.CacheBackground)
        self.setViewportUpdateMode(QGraphicsView.ViewportUpdateMode.MinimalViewportUpdate)
        self.setRenderHint(QPainter.RenderHint.Antialiasing)
        self.setViewportMargins(SIDE_RULER, TOP_RULER, 0, 0)
        self.setInteractive(False)
        self.setAcceptDrops(False)
        self.viewport().setMouseTracking(True)
        self.setAccessibleName("Map")
        self.frame: Frame | None = None
        self.reach: ReachFrame | None = None
        self._reach_path: QPainterPath | None = None
        self.receipt_rect: QRectF | None = None
        self.token_frames: dict[int, TokenItem] = {}
        self._prices = False
        self._background = MapBackground()
        self._board: BoardState | None = None  # The background shows this, or will at its next painting.
        self._only_panned = False  # Nothing but a pan has made the background stale since it was painted.
        self.traces_walls = True
        self._rubber_band: QRectF | None = None
        self._pointer, self._stale = QPointF(), QRegion()
        self.sketches: dict[str, list[Drawing]] = {}
        self.ping = Ping(self.viewport())
        self._rulers = Ruler(self, 0), Ruler(self, 1)
        self._stale_footprints: dict[int, TokenItem] = {}
        self._footprints = FootprintsItem(self._stale_footprints)
        self._route, self._marks = RouteItem(marks=False), RouteItem(marks=True)
        self.chips, self.targets = ChipsItem(), TargetsItem()
        self._target_lines = TargetLinesItem(self.targets)
        self.vantage: VantageFrame | None = None
        self._chips_key: object = None
        for item in (self._footprints, self.chips, self._route, self._marks, self.targets, self._target_lines):
            self.scene().addItem(item)
        self.moved.connect(self._place_receipt)
        self._chips_are_due.connect(self._place_chips, Qt.ConnectionType.QueuedConnection)

    @property
    def route(self) -> RouteFrame | None:
        return self._route.route

    def show_frame(self, frame: Frame, selected: Collection[int] = ()) -> None:
        before, self.frame = self.frame, frame
        map_changed = before is None or replace(before, token_frames=()) != replace(frame, token_frames=())
        if map_changed:
            self.set_map(rect_of(frame.scenery.box))
            if before and before.scenery.box != frame.scenery.box:
                # They may have come by stairs, to another part of the map than was last looked at.
                for centre in [each.centre for each in frame.token_frames if each.token in selected][:1]:
                    if not self.in_view().contains(*centre):
                        self.bring_into_view(centre)
        self._show_board()
        self._route.style = self._marks.style = style = style_of(frame)
        for token in self.token_frames.keys() - {token_frame.token for token_frame in frame.token_frames}:
            item = self.token_frames.pop(token)
            item.stop_gliding()
            self.scene().removeItem(item)
        for height, token_frame in enumerate(frame.token_frames):
            if token_frame.token not in self.token_frames:
                self.token_frames[token_frame.token] = TokenItem(token_frame)
                self.scene().addItem(self.token_frames[token_frame.token])
            self.token_frames[token_frame.token].show_token(token_frame, token_frame.token in selected, height, style)
        # A token repaints its own badges, wounds and selection.
        if before is None or map_changed or not stand_alike(before, frame):
            labels = self._under_the_labels()
            self._chips_may_move()
            self._place_receipt()
            self._light_rulers()
            footprints = region_of(map(self.viewportTransform().mapRect, footprint_changes(before, frame)))
            self.viewport().update(labels + self._under_the_labels() + footprints)

    def _chips_may_move(self) -> None:
        """They are placed once, when the reach and the panels have followed too, and before anything is painted."""
        self.viewport().update(chips_region(self.chips.placed, self.viewportTransform()))
        self._chips_are_due.emit()

    def forget_game(self, new_pictures: Collection[bytes]) -> None:
        """Another game has been opened, so let go of what was kept for painting the last one."""
        self._background, self._board = MapBackground(), None
        self._chips_key = None
        clear_paint_caches()
        drop_other_pictures(new_pictures)

    def show_reach(self, reach: ReachFrame | None, *, prices: bool = False) -> None:
        if (reach, prices) != (self.reach, self._prices):
            self.reach, self._prices, self._reach_path = reach, prices, None
            self._show_board()
            self._chips_may_move()

    def paint_now(self) -> None:
        """Paint what has changed, without waiting for the work in hand to end."""
        for receiver in (self, self.scene()):
            QCoreApplication.sendPostedEvents(receiver, QEvent.Type.MetaCall)
        QCoreApplication.sendPostedEvents(self.window(), QEvent.Type.UpdateRequest)

    def _show_board(self) -> None:
        """Mark those parts of the background as stale in which the game, the reach or the vantage has changed."""
        if self.frame is None:
            return
        before, self._board = self._board, BoardState(self.frame, self.reach, self.vantage, self._prices)
        to_px = self.viewportTransform()
        changes = before and board_changes(before, self._board, self.in_view(), self.px_a_cell, fog_hides=False)
        self._only_panned &= changes == []
        if changes is None:
            self.resetCachedContent()
            self.viewport().update()
        else:
            for rect in _rects_of(stale_region(changes, to_px, self.viewport().rect())):
                self.invalidateScene(
                    to_px.inverted()[0].mapRect(QRectF(rect)), QGraphicsScene.SceneLayer.BackgroundLayer
                )

    def show_route(self, route: RouteFrame | None) -> None:
        before = self.route
        if route is None and before is None:
            return
        threats = not (route and before and route.lit == before.lit)
        stale = self._under_the_route(threats=threats) + self._under_the_labels()
        self._route.route = self._marks.route = route
        self._place_receipt()
        self._light_rulers()
        self.viewport().update(stale + self._under_the_route(threats=threats) + self._under_the_labels())

    def show_targets(self, marks: tuple[TargetMark, ...], vantage: VantageFrame | None) -> None:
        """Show the chips on targets, and the parts of the reach that answer a question about one."""
        if vantage != self.vantage:
            self.vantage = vantage
            self._show_board()
            self.viewport().update()
        if marks != self.targets.marks:
            chips, labels, receipt = self._under_the_targets(), self._under_the_labels(), self.receipt_rect
            self.targets.marks = marks
            self._place_receipt()
            if self.receipt_rect == receipt:
                self.viewport().update(chips + self._under_the_targets())
            else:
                self.viewport().update(labels + self._under_the_labels())

    def show_sketches(self, owner: str, drawings: list[Drawing]) -> None:
        """Show drawings that are no part of the game: what a tool is making, or the outline of the players' view."""
        if drawings != self.sketches.get(owner, []):
            self.sketches[owner] = drawings
            self.viewport().update()

    def show_band(self, band: QRectF | None) -> None:
        """Show the rubber band of a selection by dragging."""
        self._rubber_band = band
        self.viewport().update()

    def toggle_traced_walls(self) -> None:
        self.traces_walls = not self.traces_walls
        self.resetCachedContent()
        self.viewport().update()

    @contextmanager
    def pointing_at(self, position: QPointF) -> Iterator[None]:
        """The pointer has moved. The receipt gets out of its way, unless a new route has seen to that meanwhile."""
        self._pointer = position
        yield
        self._light_rulers()
        if self.receipt_rect and self.receipt_rect.adjusted(-8, -8, 8, 8).contains(position):
            stale = self._under_the_labels()
            self._place_receipt()
            self.viewport().update(stale + self._under_the_labels())

    def _light_rulers(self) -> None:
        """Light the rulers at the ghost, or else at the pointer."""
        if self.frame:
            grid = self.frame.scenery.grid
            cell = named_cell(self.route.receipt.at) if self.route else grid.cell_at(self.on_map(self._pointer))
            for ruler in self._rulers:
                ruler.show_grid(grid, cell if cell and grid.holds(cell) else None)

    def glide(self, token: int, line: Line) -> None:
        if token in self.token_frames and look.animated:
            self.token_frames[token].glide(line)

    def token_at(self, point: Point) -> TokenFrame | None:
        """Find the topmost token at the point. All the cells of a big body count."""
        token_frames = self.frame.token_frames[::-1] if self.frame else ()
        token_frames = tuple(
            token_frame
            for token_frame in token_frames
            if math.dist(token_frame.centre, point) < 2 * token_frame.radius + 1.5
        )
        on_it = (token_frame for token_frame in token_frames if self.token_frames[token_frame.token].holds(point))
        under_it = (d for d in token_frames if d.radius > 0.5 and area_path(d.footprint).contains(QPointF(*point)))
        beside_it = (d for d in token_frames if not d.face.dead and math.dist(d.centre, point) < 0.5)
        return next(on_it, None) or next(under_it, None) or (None if self.door_at(point) else next(beside_it, None))

    def door_at(self, point: Point) -> DoorMark | None:
        near = max(0.22, 8 / self.px_a_cell)
        doors = self.frame.doors if self.frame else ()
        close = (door for door in doors if _holds(grown(box_round(door.line), near), point))
        return next((door for door in close if distance_to_line([point], door.line) <= near), None)

    def in_reach(self, point: Point) -> bool:
        areas = (self.reach.safe, self.reach.provoking, *(band.area for band in self.reach.outer)) if self.reach else ()
        return any(area_path(area).contains(QPointF(*point)) for area in areas)

    def _under_the_targets(self) -> QRegion:
        return region_of(map(self.viewportTransform().mapRect, self.targets.covered))

    def _under_the_receipt(self) -> QRegion:
        route, rect = self.route, self.receipt_rect
        return receipt_region(route, rect, self.viewportTransform()) if route and rect else QRegion()

    def _under_the_labels(self) -> QRegion:
        return self._under_the_targets() + self._under_the_receipt()

    def _under_the_route(self, *, threats: bool) -> QRegion:
        route, to_px = self.route, self.viewportTransform()
        if route is None:
            return QRegion()
        return route_region(route, to_px) + (threats_region(route, to_px) if threats else QRegion())

    def _place_receipt(self) -> None:
        """The chips on targets are placed first, and the receipt keeps clear of them."""
        route, to_px = self.route, self.viewportTransform()
        if self.frame:
            room = QRectF(self.viewport().rect().adjusted(4, 4, -4, -4))
            if self.targets.marks:
                self._place_chips()
            within = to_px.inverted()[0].mapRect(room)
            self.targets.place(self.frame, route, within, 1 / self.px_a_cell, self.chips.placed)
        if route is None or self.frame is None:
            self.receipt_rect = None
            return
        if self._reach_path is None:
            self._reach_path = area_path(self.reach.safe + self.reach.provoking if self.reach else ())
        self.receipt_rect = place_receipt(
            receipt_size(route.receipt),
            QRectF(self.viewport().rect()).adjusted(8, 8, -8, -8),
            route,
            self.frame.token_frames,
            to_px,
            keep_clear=[
                QRectF(self._pointer - QPointF(20, 20), QSizeF(52, 56)),
                *self.covered,
                *(to_px.mapRect(box) for _, box in self.targets.chips),
            ],
            reach=self._reach_path,
            before=self.receipt_rect,
        )

    def scrollContentsBy(self, dx: int, dy: int) -> None:
        """Qt would move the pixels that it has, but chips and the receipt do not move with the map."""
        self.setViewportUpdateMode(QGraphicsView.ViewportUpdateMode.FullViewportUpdate)
        super().scrollContentsBy(dx, dy)
        self.setViewportUpdateMode(QGraphicsView.ViewportUpdateMode.MinimalViewportUpdate)

    @reporting_faults
    def paintEvent(self, event: QPaintEvent) -> None:
        self._stale = event.region()
        stale = self.viewportTransform().inverted()[0].mapRect(QRectF(event.rect()))
        box = stale.left(), stale.top(), stale.right(), stale.bottom()
        self._stale_footprints.clear()
        self._stale_footprints |= {
            token: item
            for token, item in self.token_frames.items()
            if item.token_frame.footprint
            and _holds(grown(box, 2 * item.token_frame.radius + 1.5), item.token_frame.centre)
        }
        self._place_chips()
        super().paintEvent(event)
        self._stale = QRegion()

    def _place_chips(self) -> None:
        """They are placed afresh only when something that they depend on has changed."""
        key = self.frame, self.reach, self.vantage, self.in_view()
        if self.frame and key != self._chips_key:
            self._chips_key, to_map = key, self.viewportTransform().inverted()[0]
            view = to_map.mapRect(QRectF(self.viewport().rect().adjusted(4, 4, -4, -4 - self.foot)))
            covered = map(to_map.mapRect, self.covered)
            self.chips.placed = reach_chips(
                self.frame, self.reach, view, style_of(self.frame), 1 / self.px_a_cell, covered, self.vantage
            )
            self.viewport().update(chips_region(self.chips.placed, self.viewportTransform()) - self._stale)

    @reporting_faults
    def drawBackground(self, painter: QPainter, rect: QRectF | QRect) -> None:
        """After a pan only the strips that it uncovered are painted, though `rect` takes in both."""
        if self.frame is None:
            return
        board = BoardState(self.frame, self.reach, self.vantage, self._prices)
        to_px, paint = painter.worldTransform(), partial(self._background.paint, traced=self.traces_walls)
        with saved(painter):
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.setWorldTransform(QTransform())
            stale = painter.clipRegion()
            area = sum(strip.width() * strip.height() for strip in _rects_of(stale))
            in_strips = self._only_panned and 0 < area < self.width() * self.height() / 2
            for strip in _rects_of(stale) if in_strips else [stale.boundingRect() or self.viewport().rect()]:
                with saved(painter):
                    painter.setClipRect(strip, Qt.ClipOperation.IntersectClip)
                    painter.setWorldTransform(to_px)
                    paint(painter, part_of_map(strip, to_px), board, keep=not in_strips)
        self._only_panned = True

    @reporting_faults
    def drawForeground(self, painter: QPainter, rect: QRectF | QRect) -> None:
        with saved(painter):
            if self.frame:
                paint_pins(painter, QRectF(rect), self.frame)
            for drawing in (drawing for drawings in self.sketches.values() for drawing in drawings):
                if may_touch(self._stale, drawing, self.viewportTransform()):
                    with saved(painter):
                        if drawing.kind == "outline":
                            clip_round(painter, (*self.chips.placed, *self.targets.chips))
                        paint_drawing(painter, drawing)
            self.ping.paint(painter)
            painter.setWorldTransform(QTransform())
            if self._rubber_band:
                rounded_box(
                    painter, self._rubber_band, 2, theme.colour(theme.ACCENT, 0.18), hairline(theme.SAFE_EDGE, 1.5)
                )
            if self.frame and self.route and self.receipt_rect and self._stale.intersects(self._under_the_receipt()):
                paint_receipt(painter, self.receipt_rect, self.route, self.frame.token_frames, self.viewportTransform())

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._rulers[0].setGeometry(0, 0, self.width(), TOP_RULER)
        self._rulers[1].setGeometry(0, TOP_RULER, SIDE_RULER, self.height() - TOP_RULER)
        super().resizeEvent(event)
