"""The players' screen: one surface that can be turned to face any side of the table."""

import math
from collections.abc import Sequence
from functools import partial

from PySide6.QtCore import QEasingCurve, QPointF, QRectF, QSignalBlocker, QSizeF, Qt, QTimer, QVariantAnimation, Signal
from PySide6.QtGui import QPainter, QPainterPath, QPaintEvent, QRegion, QResizeEvent, QTransform
from PySide6.QtWidgets import QWidget

from hexstride.frame.board import Drawing, RouteFrame, TokenFrame
from hexstride.geometry.grid import Box, Point
from hexstride.geometry.shapes import Line
from hexstride_gui import theme
from hexstride_gui.canvas.items import glide_ms
from hexstride_gui.canvas.layers import stale_region
from hexstride_gui.canvas.ping import Ping
from hexstride_gui.canvas.receipt_place import place_receipt
from hexstride_gui.canvas.targets import CHIPS_DELAY_MS
from hexstride_gui.look import look
from hexstride_gui.paint.drawings import paint_drawing
from hexstride_gui.paint.ground_marks import ground_chips
from hexstride_gui.paint.map_style import style_of
from hexstride_gui.paint.pictures import DecodedPicture
from hexstride_gui.paint.primitives import CENTRE, open_path, saved, write
from hexstride_gui.paint.receipt import paint_receipt, receipt_size
from hexstride_gui.paint.route import paint_route, paint_route_marks
from hexstride_gui.paint.targets import PlacedChip, paint_target_lines, paint_targets, place_target_chips
from hexstride_gui.players.board_layer import BoardLayer
from hexstride_gui.players.buttons import PlacedButton
from hexstride_gui.players.camera import PlayersCamera
from hexstride_gui.players.chrome import Chrome
from hexstride_gui.players.game import PlayersGame
from hexstride_gui.players.move_controller import PlayerMoveController
from hexstride_gui.players.scene import Scene, scene_of
from hexstride_gui.players.sprites import Sprites, paint_directly, sprite_changes

_BLACK = theme.colour("#000000")
_RECEIPT_SCALE = 1.45
_RULER_INCHES = 6
_HINT_MS = 6_000


class PlayerView(QWidget):
    """Paints the players' screen. It works in "table" coordinates: its own px, before they are rotated."""

    reframed = Signal()

    def __init__(self, game: PlayersGame) -> None:
        super().__init__()
        self.setAttribute(Qt.WidgetAttribute.WA_OpaquePaintEvent)
        self.setContextMenuPolicy(Qt.ContextMenuPolicy.PreventContextMenu)
        self.moves = PlayerMoveController(game, self._show_moves, self)
        self._chips_timer = QTimer(self, singleShot=True, interval=CHIPS_DELAY_MS)
        self._chips_timer.timeout.connect(self.moves.answer_from_the_ghost)
        self.camera = PlayersCamera(self, lambda: self.moves.content, lambda: self.chrome.room)
        self.picture: DecodedPicture | None = None  # The referee is showing this in place of the map.
        self.hint = ""
        self._hint_timer = QTimer(self, singleShot=True, interval=_HINT_MS)
        self._hint_timer.timeout.connect(partial(self.show_hint, ""))
        self.blank = False
        self.shows_ruler = False
        self.sketches: Sequence[Drawing] = ()
        self.ping = Ping(self)
        self.finger = QRectF()  # A player's hand hides this part of the screen.
        self.receipt_rect: QRectF | None = None
        self._chips: list[PlacedChip] = []
        self._board = BoardLayer(self.camera, lambda: self.table_rect)
        self._tokens, self._panels = Sprites(), Sprites()
        self._shown: object = None
        self._scene: Scene | None = None  # The screen shows this, or has been asked to. None if that is not known.
        self._gliding: dict[int, QPainterPath] = {}
        self._glide = QVariantAnimation(self, startValue=0.0, endValue=1.0)
        self._glide.setEasingCurve(QEasingCurve.Type.InOutSine)
        self._glide.valueChanged.connect(lambda _: self._repaint_changes())
        self._glide.finished.connect(partial(self.glide, {}))

    # Where things are

    @property
    def table_rect(self) -> QRectF:
        size = QSizeF(self.size())
        return QRectF(QPointF(), size.transposed() if self.camera.setup.turned % 180 else size)

    @property
    def unit(self) -> float:
        return min(self.width(), self.height()) / 810

    @property
    def table_to_screen(self) -> QTransform:
        centre = self.table_rect.center()
        transform = QTransform.fromTranslate(self.width() / 2, self.height() / 2)
        return transform.rotate(self.camera.setup.turned).translate(-centre.x(), -centre.y())

    @property
    def chrome(self) -> Chrome:
        return Chrome(self.table_rect, self.camera.setup.banner, self.moves)

    @property
    def map_to_table(self) -> QTransform:
        return self.camera.transform()

    @property
    def hides_map(self) -> bool:
        return self.blank or self.picture is not None

    @property
    def shown_box(self) -> Box:
        rect = self.camera.transform(at_rest=True).inverted()[0].mapRect(self.table_rect)
        return rect.left(), rect.top(), rect.right(), rect.bottom()

    def on_map(self, at: QPointF) -> Point:
        point = self.map_to_table.inverted()[0].map(at)
        return point.x(), point.y()

    def token_at(self, point: Point) -> TokenFrame | None:
        """Find the nearest living token. A finger is not exact, so a near miss counts."""
        token_frames = self.moves.content.frame.token_frames if self.moves.content else ()
        near = (
            token_frame
            for token_frame in token_frames
            if not token_frame.face.dead and math.dist(token_frame.centre, point) <= max(0.5, token_frame.radius)
        )
        return min(
            near, key=lambda token_frame: math.dist(token_frame.centre, point) / token_frame.radius, default=None
        )

    def controls(self) -> list[PlacedButton]:
        return self.chrome.controls()

    def glide(self, lines: dict[int, Line]) -> None:
        if not (lines or self._gliding):
            return
        self._glide.stop()
        self._gliding.clear()
        if lines and look.animated:
            self._gliding |= {token: open_path(line) for token, line in lines.items()}
            with QSignalBlocker(self._glide):
                self._glide.setDuration(max(map(glide_ms, self._gliding.values())))
                self._glide.start()
        self._repaint_changes()

    def show_hint(self, text: str) -> None:
        """Show a line over everything for a few seconds."""
        self.hint = text
        if text:
            self._hint_timer.start()
        self.update()

    def update_if_changed(self) -> None:
        """Paint again only if the referee's controls or the camera have changed something. `moves` sees to the rest."""
        if self._settings() != self._shown:
            self.update()

    def _settings(self) -> object:
        return self.camera.setup, self.blank, self.picture, self.shows_ruler, self.map_to_table, look.bold

    def _show_moves(self) -> None:
        self._repaint_changes()
        if self.moves.targets_are_due and not self._chips_timer.isActive():
            self._chips_timer.start()

    def resizeEvent(self, event: QResizeEvent) -> None:
        self.camera.follow()
        self.reframed.emit()

    # Painting

    def _scene_now(self) -> Scene | None:
        if self.hides_map or not self.moves.content:
            return None
        gliding = {token: (path, self._glide.currentValue()) for token, path in self._gliding.items()}
        return scene_of(self.moves, self.chrome, self.camera, self.table_rect, gliding)

    def _repaint_changes(self) -> None:
        """An order changes little of the screen. A move or an action that is being made may change any of it."""
        was, self._scene = self._scene, self._scene_now() if self.moves.is_at_rest else None
        now = self._scene
        is_still = not self.camera.is_gliding and self._settings() == self._shown
        changes = self._board.changes(was.board, now.board) if was and now and is_still else None
        if was and now and changes is not None:
            on_table = [*map(self.map_to_table.mapRect, changes + sprite_changes(was.on_map, now.on_map))]
            on_table += sprite_changes(was.panels, now.panels)
            self.update(stale_region(on_table, self.table_to_screen, self.rect()))
        else:
            self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        scene, stale = self._scene_now(), event.region()
        if stale == QRegion(self.rect()):
            self._shown, self._scene = self._settings(), scene if self.moves.is_at_rest else None
        with QPainter(self) as painter:
            if scene is None:
                painter.fillRect(self.rect(), _BLACK)
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.setTransform(self.table_to_screen)
            if self.picture and not self.blank:
                self._paint_picture(painter, self.picture)
            elif scene:
                with saved(painter):
                    painter.setTransform(self.map_to_table, combine=True)
                    self._paint_map(painter, scene, stale)
                self._panels.paint(painter, scene.panels, stale)
                self.chrome.paint_message(painter)
                self.receipt_rect = self._paint_receipt(painter, self.moves.route) if self.moves.route else None
            if self.hint:
                self.chrome.paint_hint(painter, self.hint)
            if self.shows_ruler:
                self._paint_ruler(painter)

    def _paint_picture(self, painter: QPainter, picture: DecodedPicture) -> None:
        room = self.table_rect.size() * 0.96
        target = QRectF(QPointF(), QSizeF(picture.aspect, 1).scaled(room, Qt.AspectRatioMode.KeepAspectRatio))
        target.moveCenter(self.table_rect.center())
        picture.paint(painter, target)

    def _paint_map(self, painter: QPainter, scene: Scene, stale: QRegion) -> None:
        moves, frame = self.moves, scene.board.frame
        style = style_of(frame, scene.board.scale)
        self._board.paint(painter, scene.board)
        paint_directly(painter, scene.chips, stale)
        if moves.route:
            paint_route(painter, moves.route, style)
        paint_directly(painter, scene.trails, stale)
        paint_target_lines(painter, moves.targets, style)
        paint_directly(painter, scene.footprints, stale)
        self._tokens.paint(painter, scene.tokens, stale, stretch=self.camera.is_gliding)
        paint_directly(painter, scene.over_tokens, stale)
        if moves.route:
            paint_route_marks(painter, moves.route, style)
        self._chips = []
        if moves.targets:
            room, px = self.map_to_table.inverted()[0].mapRect(self.chrome.room), style.px(painter)
            view = self.map_to_table.inverted()[0].mapRect(self.table_rect)
            others = [*scene.placed_chips, *ground_chips(frame, view, style, px)]
            self._chips = place_target_chips(moves.targets, frame, moves.route, room, px, others)
        paint_targets(painter, moves.targets, self._chips, style)
        for sketch in filter(None, (*self.sketches, moves.placer.sketch if moves.placer else None)):
            paint_drawing(painter, sketch, style)
        self.ping.paint(painter)

    def _paint_receipt(self, painter: QPainter, route: RouteFrame) -> QRectF:
        assert self.moves.content
        scale = _RECEIPT_SCALE * self.unit
        small = QTransform.fromScale(1 / scale, 1 / scale)
        to_small = self.map_to_table * small

        rect = place_receipt(
            receipt_size(route.receipt),
            small.mapRect(self.chrome.room),
            route,
            self.moves.content.frame.token_frames,
            to_small,
            keep_clear=[small.mapRect(self.finger), *(to_small.mapRect(box) for _, box in self._chips)],
            before=small.mapRect(self.receipt_rect) if self.receipt_rect else None,
        )
        with saved(painter):
            painter.scale(scale, scale)
            paint_receipt(painter, rect, route, self.moves.content.frame.token_frames, to_small)
        return small.inverted()[0].mapRect(rect)

    def _paint_ruler(self, painter: QPainter) -> None:
        inch = self.camera.setup.px_an_inch / self.devicePixelRatioF()
        bar = QRectF(0, 0, inch * _RULER_INCHES, inch * 0.7)
        bar.moveCenter(self.table_rect.center())
        for number in range(_RULER_INCHES):
            part = QRectF(bar.left() + number * inch, bar.top(), inch, bar.height())
            painter.fillRect(part, theme.WHITE if number % 2 else theme.WARNING)
            write(painter, part, f"{number + 1} in", max(8, int(inch / 4)), theme.WINDOW, CENTRE, bold=True)
