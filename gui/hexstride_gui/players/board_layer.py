"""The ground of the players' map, kept as a picture so that a drag, a glide or an order need not paint it all again."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QImage, QPainter, QTransform

from hexstride.frame.scenery import Scenery
from hexstride.geometry.grid import grown
from hexstride_gui import theme
from hexstride_gui.canvas.layers import CachedLayer
from hexstride_gui.paint.board import paint_board
from hexstride_gui.paint.changes import BoardState, Changes, board_changes
from hexstride_gui.paint.primitives import rect_of, saved
from hexstride_gui.paint.scenery import scenery_art
from hexstride_gui.players.camera import PlayersCamera

_BLACK = theme.colour("#000000")


def _paint(painter: QPainter, view: QRectF, board: BoardState, backdrop: Callable[[QPainter], None] | None) -> None:
    shown, transform = rect_of(grown(board.frame.scenery.box, 0.5)), painter.transform()
    # A clip on whole pixels is many times quicker to paint through.
    painter.resetTransform()
    painter.setClipRect(transform.mapRect(shown & view).toAlignedRect(), Qt.ClipOperation.IntersectClip)
    painter.setTransform(transform)
    paint_board(
        painter, view, board.frame, board.reach, _BLACK, scale=board.scale, backdrop=backdrop, vantage=board.vantage
    )


def _paint_picture(painter: QPainter, view: QRectF, scenery: Scenery) -> None:
    scenery_art(scenery).paint_backdrop(painter, view)


def _picture_changes(old: Scenery, new: Scenery) -> Changes:
    """Exploring changes their scenery but not its picture, which is slow to scale."""
    return [] if (old.picture, old.picture_box) == (new.picture, new.picture_box) else None


class BoardLayer:
    """Paints the scenery, the reach and the fog. For a glide it paints all the way once, and scales that."""

    def __init__(self, camera: PlayersCamera, table: Callable[[], QRectF]) -> None:
        self._camera, self._table = camera, table
        self._at_rest = CachedLayer(self._paint_at_rest, self.changes, opaque=True)
        self._picture = CachedLayer(_paint_picture, _picture_changes, opaque=True)
        self._compared: tuple[object, Changes] = None, None
        self._glide_key: tuple[BoardState, QRectF] | None = None
        self._glide_image = QImage()

    def changes(self, old: BoardState, new: BoardState) -> Changes:
        """The screen asks this to know what to repaint, and then the kept picture asks the same."""
        to_table = self._camera.transform()
        view = to_table.inverted()[0].mapRect(self._table())
        if self._compared[0] != (old, new, view):
            self._compared = (old, new, view), board_changes(old, new, view, to_table.m11(), fog_hides=True)
        return self._compared[1]

    def paint(self, painter: QPainter, board: BoardState) -> None:
        """It covers the whole screen."""
        if self._camera.is_gliding:
            self._paint_gliding(painter, board)
        else:
            self._glide_key, self._glide_image = None, QImage()
            self._at_rest.paint(painter, board)

    def _paint_at_rest(self, painter: QPainter, view: QRectF, board: BoardState) -> None:
        frame = board.frame
        if frame.scenery.picture and (frame.fog_frame or frame.light):
            _paint(painter, view, board, partial(self._picture.paint, key=frame.scenery))
        else:
            self._picture.forget()
            _paint(painter, view, board, None)

    def _paint_gliding(self, painter: QPainter, board: BoardState) -> None:
        camera, table = self._camera, self._table()
        start, end = (
            camera.fitting(box).inverted()[0].mapRect(table)
            for box in (camera.glide.startValue(), camera.glide.endValue())
        )
        view = start | end
        if (board, view) != self._glide_key:
            size = view.size().scaled(table.size() * 1.2, Qt.AspectRatioMode.KeepAspectRatio).toSize()
            image = QImage(size, QImage.Format.Format_RGB32)
            image.fill(_BLACK)
            with QPainter(image) as own:
                own.setRenderHints(painter.renderHints())
                own.setTransform(QTransform.fromScale(size.width() / view.width(), size.height() / view.height()))
                own.translate(-view.topLeft())
                _paint(own, view, board, None)
            self._glide_key, self._glide_image = (board, view), image
        with saved(painter):
            painter.setRenderHint(QPainter.RenderHint.Antialiasing, False)
            painter.fillRect(view.adjusted(-1, -1, 1, 1), _BLACK)
            painter.drawImage(view, self._glide_image)
