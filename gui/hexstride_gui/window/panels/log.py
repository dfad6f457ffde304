"""The log of receipts, newest first."""

from PySide6.QtCore import QAbstractListModel, QLineF, QRectF, QSize, Qt
from PySide6.QtGui import QPainter, QPaintEvent
from PySide6.QtWidgets import QListView, QStyledItemDelegate, QStyleOptionViewItem

from hexstride.frame.panels import LogEntry
from hexstride.model.journal import Record
from hexstride_gui import theme
from hexstride_gui.faults import reporting_faults
from hexstride_gui.look import look
from hexstride_gui.paint import symbols
from hexstride_gui.paint.dice import paint_die
from hexstride_gui.paint.primitives import (
    CENTRE,
    RIGHT,
    hairline,
    rounded_box,
    text_width,
    wrapped_height,
    write,
    write_wrapped,
)
from hexstride_gui.paint.tokens import paint_face
from hexstride_gui.window.controller import GameController
from hexstride_gui.window.widgets.basic import ROOT, Index
from hexstride_gui.window.widgets.scaling import at_text_size, scaled_size

_PAGE = 40  # This many entries are loaded at a time.
ENTRY_WIDTH = 250
_LEFT, _TEXT_LEFT, _TEXT_WIDTH, _LINE = 10, 36, ENTRY_WIDTH - 46, 18


def _fits_one_line(entry: LogEntry) -> bool:
    return text_width(entry.name + entry.total, 13, bold=True) + text_width(entry.text, 13) + 18 < _TEXT_WIDTH


def _text_height(entry: LogEntry) -> float:
    return 0 if _fits_one_line(entry) else wrapped_height(entry.text, 13, _TEXT_WIDTH) + 2


def _warning_height(text: str) -> float:
    return wrapped_height(text, 12, _TEXT_WIDTH - 18) + 4


def entry_height(entry: LogEntry) -> float:
    if entry.is_heading:
        return 26
    head = _LINE if entry.name or _fits_one_line(entry) else 0
    return 18 + head + _text_height(entry) + len(entry.lines) * _LINE + sum(map(_warning_height, entry.warnings))


class LogModel(QAbstractListModel):
    """Lists the log's newest entries. The view fetches older ones as the referee scrolls down."""

    def __init__(self, controller: GameController) -> None:
        super().__init__(controller)
        self._controller = controller
        self._newest: Record | None = None
        self._has_older = False
        self.entries: tuple[LogEntry, ...] = ()
        controller.changed.connect(self._follow_the_game)

    def rowCount(self, parent: Index = ROOT) -> int:
        return 0 if parent.isValid() else len(self.entries)

    def data(self, index: Index, role: int = Qt.ItemDataRole.DisplayRole) -> str | None:
        if not index.isValid() or role != Qt.ItemDataRole.DisplayRole:
            return None
        entry = self.entries[index.row()]
        return f"{entry.name} {entry.text}".strip()

    def canFetchMore(self, parent: Index) -> bool:
        return self._has_older

    def fetchMore(self, parent: Index) -> None:
        entries = self._read(len(self.entries) + _PAGE)
        if len(entries) > len(self.entries):
            self.beginInsertRows(ROOT, len(self.entries), len(entries) - 1)
            self.entries = entries
            self.endInsertRows()

    def _follow_the_game(self) -> None:
        history = self._controller.session.history
        newest, before = history.latest, self._newest
        if newest is before:
            return
        self.beginResetModel()
        if before and history.previous is before and newest.encounter.metric == before.encounter.metric:
            self.entries = (*history.log(_PAGE, since=history.length - 1), *self.entries)[:_PAGE]
            self._has_older = len(self.entries) == _PAGE
        else:
            self.entries = self._read(_PAGE)
        self._newest = newest
        self.endResetModel()

    def _read(self, most: int) -> tuple[LogEntry, ...]:
        entries = self._controller.session.history.log(most)
        self._has_older = len(entries) == most
        return entries


class LogDelegate(QStyledItemDelegate):
    """Paints an entry of a `LogModel` as a receipt, or as the heading of a round."""

    def __init__(self, model: LogModel) -> None:
        super().__init__(model)
        self._model = model

    def sizeHint(self, option: QStyleOptionViewItem, index: Index) -> QSize:
        return scaled_size(0, entry_height(self._model.entries[index.row()]))

    @reporting_faults
    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: Index) -> None:
        entry = self._model.entries[index.row()]
        with at_text_size(painter, option.rect) as whole:
            rect = QRectF(_LEFT, whole.top(), ENTRY_WIDTH, whole.height() - 5)
            if entry.is_heading:
                _paint_heading(painter, rect, entry)
            else:
                rounded_box(painter, rect, 7, theme.colour(look.colours.button, 0.6))
                paint_entry(painter, rect, entry)


class LogPanel(QListView):
    """The scrolling log. It goes back to the top after each order."""

    def __init__(self, controller: GameController) -> None:
        super().__init__()
        self.page = LogModel(controller)
        self.setModel(self.page)
        self.setItemDelegate(LogDelegate(self.page))
        self.setAccessibleName("Log")
        self.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.setSelectionMode(QListView.SelectionMode.NoSelection)
        self.setVerticalScrollMode(QListView.ScrollMode.ScrollPerPixel)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setMinimumHeight(30)
        self.page.modelReset.connect(self.scrollToTop)

    def paintEvent(self, event: QPaintEvent) -> None:
        super().paintEvent(event)
        if not self.page.entries:
            with QPainter(self.viewport()) as painter:
                empty = "Each move’s receipt will appear here."
                write(painter, QRectF(14, 0, self.width() - 20, look.px(24)), empty, look.px(12), look.colours.muted)


def _paint_heading(painter: QPainter, rect: QRectF, entry: LogEntry) -> None:
    gap, centre = write(painter, rect, entry.text, 12, look.colours.muted, CENTRE, bold=True) / 2 + 10, rect.center()
    painter.setPen(hairline(look.colours.divider))
    painter.drawLine(QLineF(rect.left(), centre.y(), centre.x() - gap, centre.y()))
    painter.drawLine(QLineF(centre.x() + gap, centre.y(), rect.right(), centre.y()))


def paint_entry(painter: QPainter, rect: QRectF, entry: LogEntry) -> None:
    line = QRectF(rect.left() + _TEXT_LEFT, rect.top() + 7, _TEXT_WIDTH, _LINE)
    if entry.face:
        paint_face(painter, entry.face, (rect.left() + 18, line.center().y()), 10.5)
    elif entry.die:
        paint_die(painter, entry.die, (rect.left() + 18, line.center().y()), 19)
    total = write(painter, line, entry.total, 13, look.colours.text, RIGHT, bold=True)
    name = write(painter, line.adjusted(0, 0, -total - 8, 0), entry.name, 13, look.colours.text, bold=True)
    if _fits_one_line(entry):
        write(painter, line.adjusted(name and name + 6, 0, 0, 0), entry.text, 13, look.colours.text)
        line.translate(0, _LINE)
    else:
        line.translate(0, _LINE if entry.name else 0)
        write_wrapped(
            painter,
            QRectF(line.left(), line.top(), _TEXT_WIDTH, _text_height(entry)),
            entry.text,
            13,
            look.colours.text,
        )
        line.translate(0, _text_height(entry))
    for what, points in entry.lines:
        used = write(painter, line, points, 12, look.colours.muted, RIGHT)
        write(painter, line.adjusted(0, 0, -used - 8, 0), what, 12, look.colours.muted)
        line.translate(0, _LINE)
    for text in entry.warnings:
        symbols.warning(painter, (line.left() + 6, line.top() + 10), 11)
        write_wrapped(
            painter,
            QRectF(line.left() + 18, line.top(), _TEXT_WIDTH - 18, _warning_height(text)),
            text,
            12,
            look.colours.warning,
        )
        line.translate(0, _warning_height(text))
