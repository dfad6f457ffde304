"""Column letters and row numbers along the edges of the map."""

from functools import reduce

from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QColor, QPainter, QPaintEvent
from PySide6.QtWidgets import QWidget

from hexstride.geometry.grid import Cell, Grid
from hexstride_gui.canvas.camera import Camera
from hexstride_gui.look import look
from hexstride_gui.paint.primitives import CENTRE, rounded_box, write
from hexstride_gui.paint.rulers import ruler_mark, ruler_marks

TOP_RULER, SIDE_RULER = 22, 28


def _write_name(painter: QPainter, box: QRectF, name: str, ink: QColor) -> None:
    write(painter, box, name, 11 if len(name) < 4 else 9, ink, CENTRE, bold=True)


class Ruler(QWidget):
    """The strip of column letters (axis 0) or row numbers (axis 1), with one cell's name highlighted."""

    def __init__(self, camera: Camera, axis: int) -> None:
        super().__init__(camera)
        self._camera = camera
        self._axis = axis
        self._grid: Grid | None = None
        self._lit: int | None = None
        self.setAttribute(Qt.WidgetAttribute.WA_OpaquePaintEvent)
        self._names: dict[str, QRectF] | None = None
        camera.moved.connect(self._lay_out_again)

    def _lay_out_again(self) -> None:
        self._names = None
        self.update()

    def show_grid(self, grid: Grid, lit: Cell | None) -> None:
        index = lit[self._axis] if lit else None
        if grid != self._grid:
            self._lay_out_again()
        elif index != self._lit:
            for each in {index, self._lit}:
                if each is not None:
                    box = self._box(ruler_mark(grid, self._axis, each)[0])
                    self.update(reduce(QRectF.united, self._hidden_by(box).values(), box).toAlignedRect())
        self._grid, self._lit = grid, index

    def _laid_out(self) -> dict[str, QRectF]:
        """Give the box of each name that is in view."""
        if self._names is None and self._grid:
            axis, view = self._axis, QRectF(self.rect()).translated(-SIDE_RULER, 0).adjusted(-16, -10, 16, 10)
            start, end = (self._camera.on_map(corner)[axis] for corner in (view.topLeft(), view.bottomRight()))
            marks = ruler_marks(self._grid, axis, start, end, (18 if axis else 28) / self._camera.px_a_cell)
            self._names = {name: self._box(at) for at, name in marks}
        return self._names or {}

    def _hidden_by(self, lit: QRectF) -> dict[str, QRectF]:
        inner = lit.adjusted(4, 3, -4, -3)
        return {name: box for name, box in self._laid_out().items() if inner.intersects(box)}

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            painter.fillRect(self.rect(), look.colours.window)
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            lit, region = QRectF(), event.region()
            if self._grid and self._lit is not None:
                at, name = ruler_mark(self._grid, self._axis, self._lit)
                rounded_box(painter, lit := self._box(at), 4, look.colours.accent)
                _write_name(painter, lit, name, look.colours.on_accent)
            hidden = self._hidden_by(lit) if lit else {}
            for name, box in self._laid_out().items():
                if name not in hidden and region.intersects(box.toAlignedRect()):
                    _write_name(painter, box, name, look.colours.muted)

    def _box(self, at: float) -> QRectF:
        point = self._camera.on_screen((at, at))
        return QRectF(1, point.y() - 9, 26, 18) if self._axis else QRectF(SIDE_RULER + point.x() - 14, 2, 28, 18)
