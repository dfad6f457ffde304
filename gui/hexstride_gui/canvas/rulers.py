"""Column letters and row numbers along the edges of the map."""

from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QPainter, QPaintEvent
from PySide6.QtWidgets import QWidget

from hexstride.geometry.grid import Cell, Grid
from hexstride_gui.canvas.camera import Camera
from hexstride_gui.look import look
from hexstride_gui.paint.primitives import CENTRE, rounded_box, write
from hexstride_gui.paint.rulers import ruler_mark, ruler_marks

TOP_RULER, SIDE_RULER = 22, 28


class Ruler(QWidget):
    """The strip of column letters (axis 0) or row numbers (axis 1), with one cell's name highlighted."""

    def __init__(self, camera: Camera, axis: int) -> None:
        super().__init__(camera)
        self._camera = camera
        self._axis = axis
        self._grid: Grid | None = None
        self._lit: Cell | None = None
        self.setAttribute(Qt.WidgetAttribute.WA_OpaquePaintEvent)
        camera.moved.connect(self.update)

    def show_grid(self, grid: Grid, lit: Cell | None) -> None:
        if grid != self._grid:
            self.update()
        elif lit != self._lit:
            for cell in filter(None, (lit, self._lit)):
                # The names beside the lit one are hidden or shown again.
                box = self._box(ruler_mark(grid, self._axis, cell[self._axis])[0])
                self.update(box.adjusted(-28, -18, 28, 18).toAlignedRect())
        self._grid, self._lit = grid, lit

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            painter.fillRect(self.rect(), look.colours.window)
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            if self._grid is None:
                return
            axis, region = self._axis, event.region()
            stale = QRectF(event.rect()).translated(-SIDE_RULER, 0).adjusted(-16, -10, 16, 10)
            start, end = (self._camera.on_map(corner)[axis] for corner in (stale.topLeft(), stale.bottomRight()))
            lit = self._box(ruler_mark(self._grid, axis, self._lit[axis])[0]) if self._lit else QRectF()
            for at, name in ruler_marks(self._grid, axis, start, end, (18 if axis else 28) / self._camera.px_a_cell):
                box = self._box(at)
                if region.intersects(box.toAlignedRect().adjusted(-2, -2, 2, 2)) and not lit.intersects(
                    box.adjusted(4, 3, -4, -3)
                ):
                    write(painter, box, name, 11 if len(name) < 4 else 9, look.colours.muted, CENTRE, bold=True)
            if self._lit and self._grid.holds(self._lit):
                at, name = ruler_mark(self._grid, axis, self._lit[axis])
                rounded_box(painter, self._box(at), 4, look.colours.accent)
                write(
                    painter, self._box(at), name, 11 if len(name) < 4 else 9, look.colours.on_accent, CENTRE, bold=True
                )

    def _box(self, at: float) -> QRectF:
        point = self._camera.on_screen((at, at))
        return QRectF(1, point.y() - 9, 26, 18) if self._axis else QRectF(SIDE_RULER + point.x() - 14, 2, 28, 18)
