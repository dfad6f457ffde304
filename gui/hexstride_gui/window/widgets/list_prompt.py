"""A prompt with a list of painted rows under its line of text."""

from collections.abc import Callable

from PySide6.QtCore import QEvent, QObject, QPointF, QRectF, QSize, QStringListModel, Qt
from PySide6.QtGui import QKeyEvent, QPainter
from PySide6.QtWidgets import QListView, QStyledItemDelegate, QStyleOptionViewItem, QWidget

from hexstride_gui.canvas.view import MapView
from hexstride_gui.faults import reporting_faults
from hexstride_gui.look import look
from hexstride_gui.paint.primitives import rounded_box
from hexstride_gui.window.widgets.basic import Index
from hexstride_gui.window.widgets.prompts import Prompt
from hexstride_gui.window.widgets.scaling import at_text_size, scaled_size

ROW_HEIGHT = 28
_LIST_KEYS = (Qt.Key.Key_Down, Qt.Key.Key_Up, Qt.Key.Key_PageDown, Qt.Key.Key_PageUp)


class _RowPainter(QStyledItemDelegate):
    """Has a function paint each row, at the referee's text size."""

    def __init__(self, rows: QListView, paint_row: Callable[[QPainter, QRectF, int], None]) -> None:
        super().__init__(rows)
        self._rows, self._paint_row = rows, paint_row

    def sizeHint(self, option: QStyleOptionViewItem, index: Index) -> QSize:
        return scaled_size(1, ROW_HEIGHT)

    @reporting_faults
    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: Index) -> None:
        with at_text_size(painter, option.rect) as rect:
            if index.row() == self._rows.currentIndex().row():
                rounded_box(painter, rect, 6, look.colours.divider)
            self._paint_row(painter, rect, index.row())


class ListPrompt(Prompt):
    """A prompt whose up and down keys move through a list, while typing stays in its box."""

    def __init__(self, view: MapView, title: str, example: str, enter: Callable[[str], bool], width: int) -> None:
        super().__init__(view, title, example, enter)
        self._names = QStringListModel(self)
        self.list = QListView(uniformItemSizes=True)
        self.list.setModel(self._names)
        self.list.setItemDelegate(_RowPainter(self.list, self.paint_row))
        self.list.setAccessibleName(title)
        self.list.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.list.setEditTriggers(QListView.EditTrigger.NoEditTriggers)
        self.list.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.list.setFixedWidth(min(look.px(width), view.viewport().width() - 40))
        self.input.installEventFilter(self)
        self.setFocusProxy(self.input)  # After a click on a row or a chip, typing goes on.

    def paint_row(self, painter: QPainter, rect: QRectF, number: int) -> None:
        raise NotImplementedError

    def list_rows(self, names: list[str]) -> None:
        """The names are what a screen reader says."""
        self._names.setStringList(names)

    def make_room_for(self, rows: int) -> None:
        """Make the list so many rows high, or as many as the map has room for."""
        height = look.px(ROW_HEIGHT)
        self.list.setFixedHeight(height * max(1, min(rows, (self._view.viewport().height() - look.px(260)) // height)))

    def open_clear_of(self, points: list[QPointF], typed: str = "") -> None:
        """Open at the side of the map that is further from these points on the screen, so as not to cover them."""
        width = self._view.viewport().width()
        on_the_left = 2 * sum(point.x() for point in points) < width * len(points)
        self.open_at(QPointF(width if on_the_left else 0, 0), typed)

    def focusNextPrevChild(self, forward: bool) -> bool:
        """Tab goes round this box's own controls, since leaving it would close it."""
        children = self.findChildren(QWidget)
        stops = [
            w for w in children if w.focusPolicy() & Qt.FocusPolicy.TabFocus and w.isVisible() and not w.focusProxy()
        ]
        stops.sort(key=lambda w: (w.mapTo(self, w.rect().center()).y() // 16, w.mapTo(self, w.rect().center()).x()))
        now = next((number for number, stop in enumerate(stops) if stop.hasFocus()), 0)
        stops[(now + (1 if forward else -1)) % len(stops)].setFocus(Qt.FocusReason.TabFocusReason)
        return True

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if isinstance(event, QKeyEvent) and event.type() == QEvent.Type.KeyPress and event.key() in _LIST_KEYS:
            self.list.keyPressEvent(event)
            return True
        return False
