"""The popover over the action bar: every action of the selected token, searchable, grouped and priced."""

import math

from PySide6.QtCore import QEvent, QObject, Qt, Signal
from PySide6.QtGui import QKeyEvent, QPainter
from PySide6.QtWidgets import (
    QApplication,
    QFrame,
    QHeaderView,
    QLineEdit,
    QStyledItemDelegate,
    QStyleOptionViewItem,
    QTableWidget,
    QTableWidgetItem,
    QWidget,
)

from hexstride.errors import counted
from hexstride.frame.panels import Button
from hexstride_gui import theme
from hexstride_gui.canvas.view import MapView
from hexstride_gui.faults import reporting_faults
from hexstride_gui.look import look
from hexstride_gui.paint.primitives import RIGHT, hairline, rounded_box, write
from hexstride_gui.window.settings import Settings
from hexstride_gui.window.widgets.basic import Index, ShortLabel, column, divider, label, plain_tip, row
from hexstride_gui.window.widgets.scaling import at_text_size

_WIDTH, _COLUMNS, _ROW, _MOST_ROWS, _MOST_RECENT = 704, 3, 21, 9, 4
_STAND_IN = "* marks a stand-in value, which the rules’ author does not give."
_STEPS = {Qt.Key.Key_Down: (1, 0), Qt.Key.Key_Up: (-1, 0), Qt.Key.Key_Right: (0, 1), Qt.Key.Key_Left: (0, -1)}

Entry = Button | str  # A string is the heading of a group.
Cell = tuple[int, int]  # This is a row and a column.


def _in_columns(groups: dict[str, list[Button]]) -> dict[Cell, Entry]:
    """Put each group in the column that is shortest so far. A lone group is spread over them all."""
    if len(groups) == 1:
        (actions,) = groups.values()
        rows = math.ceil(len(actions) / _COLUMNS)
        return {(number % rows, number // rows): action for number, action in enumerate(actions)}
    columns: list[list[Entry]] = [[] for _ in range(_COLUMNS)]
    for title, actions in groups.items():
        min(columns, key=len).extend([title or "Now", *actions])
    return {(down, across): entry for across, entries in enumerate(columns) for down, entry in enumerate(entries)}


class _ActionDelegate(QStyledItemDelegate):
    """Paints a group's heading, or an action with its price."""

    def __init__(self, search: "ActionSearch") -> None:
        super().__init__(search)
        self._search = search

    @reporting_faults
    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: Index) -> None:
        cell, colours = (index.row(), index.column()), look.colours
        entry = self._search.listed.get(cell)
        if index.column():
            painter.fillRect(option.rect.left(), option.rect.top(), 1, option.rect.height(), colours.button)
        with at_text_size(painter, option.rect) as rect:
            words = rect.adjusted(12, 0, -12, 0)
            if isinstance(entry, str):
                write(painter, words.adjusted(0, 3, 0, 0), entry.upper(), 10, colours.muted, bold=True)
            elif entry:
                if cell == self._search.current:
                    edge = hairline(theme.colour(colours.accent, 1 if look.bold else 0))
                    rounded_box(painter, rect.adjusted(4, 0.5, -4, -0.5), 5, theme.colour(colours.accent, 0.22), edge)
                ink = colours.faint if entry.why_not else colours.accent
                used = write(painter, words, entry.price, 12, ink, RIGHT, bold=True)
                ink = colours.faint if entry.why_not else colours.text
                write(painter, words.adjusted(0, 0, -used - 6, 0), entry.label, 13, ink)


class ActionSearch(QFrame):
    """Lists the selected token's actions in columns, and narrows them as the referee types."""

    chosen = Signal(object, object)  # It carries a Button, and the words that override its price.
    pointed = Signal(object)  # It carries the Button under the pointer, or None.
    toggled = Signal(bool)  # It carries whether the box is now open.

    def __init__(self, settings: Settings, view: MapView, bar: QWidget) -> None:
        super().__init__(view)
        self.setObjectName("overlay")
        self._settings, self._view, self._bar = settings, view, bar
        self._actions: tuple[Button, ...] = ()
        self.listed: dict[Cell, Entry] = {}
        self.current: Cell | None = None
        self.input = QLineEdit(placeholderText="Find an action")
        self.input.setAccessibleName("Find an action")
        self.price = QLineEdit(placeholderText="price")
        self.price.setAccessibleName("Price for one use")
        self.price.setToolTip("Type a price here, and the next action costs that, just once.")
        self.price.setProperty("role", "number")
        self.table = self._make_table()
        self.reason, self._count = ShortLabel("muted"), label(role="muted")
        top = row(self.input, self._count, self.price, gap=10, margins=(10, 3))
        foot = row(self.reason, None, label("Enter does it · Esc closes", "muted"), margins=(16, 0))
        self.setLayout(column(top, row(self.table, margins=(4, 0)), divider(), foot, gap=6, margins=(0, 7)))
        # A click anywhere in the box would otherwise give the focus to the map behind it.
        self.setFocusProxy(self.input)
        self.setFocusPolicy(Qt.FocusPolicy.ClickFocus)
        self.setAttribute(Qt.WidgetAttribute.WA_NoMousePropagation)
        self.hide()
        self.input.textChanged.connect(self._list)
        for watched in (self.input, self.price):
            watched.installEventFilter(self)
        app = QApplication.instance()
        assert isinstance(app, QApplication)
        app.focusChanged.connect(self._close_if_left)

    def _make_table(self) -> QTableWidget:
        table = QTableWidget(0, _COLUMNS)
        table.setAccessibleName("Actions")
        table.setItemDelegate(_ActionDelegate(self))
        table.setShowGrid(False)
        table.horizontalHeader().hide()
        table.horizontalHeader().setSectionResizeMode(QHeaderView.ResizeMode.Stretch)
        table.verticalHeader().hide()
        table.verticalHeader().setMinimumSectionSize(1)
        table.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        table.setSelectionMode(QTableWidget.SelectionMode.NoSelection)
        table.setEditTriggers(QTableWidget.EditTrigger.NoEditTriggers)
        table.setMouseTracking(True)
        table.cellEntered.connect(lambda *cell: self._point_at(cell))
        table.cellClicked.connect(lambda *cell: self._choose(cell))
        return table

    def show_actions(self, actions: tuple[Button, ...]) -> None:
        self._actions = actions
        if self.isVisible() and actions:
            self._list()
        elif self.isVisible():
            self.put_away()

    def open(self) -> None:
        if self.isVisible():
            return
        self._list()
        self.price.setVisible(any(action.group for action in self._actions))
        self.table.verticalHeader().setDefaultSectionSize(look.px(_ROW))
        # The height is set only now, so that the box does not jump about while the referee types.
        self.table.setFixedHeight(min(self.table.rowCount(), _MOST_ROWS) * look.px(_ROW) + 2)
        self.show()
        self.raise_()
        self.place()
        self.input.setFocus()
        self.toggled.emit(True)

    def place(self) -> None:
        area = self._view.viewport().geometry()
        self.resize(min(look.px(_WIDTH), area.width() - 20), self.sizeHint().height())
        self.move(area.center().x() - self.width() // 2, self._bar.y() - self.height() - 8)

    def put_away(self) -> None:
        if self.isAncestorOf(self.window().focusWidget()):
            self._view.setFocus()
        self.hide()
        self.price.clear()
        self.input.clear()
        self._point_at(None)
        self.toggled.emit(False)

    def _close_if_left(self, _before: QWidget | None, now: QWidget | None) -> None:
        if self.isVisible() and now is not None and not self.isAncestorOf(now):
            self.put_away()

    def _list(self) -> None:
        words = self.input.text().casefold().split()
        found = [a for a in self._actions if all(w in f"{a.label} {a.verb} {a.group}".casefold() for w in words)]
        recent = [a for verb in self._settings.actions for a in found if a.verb == verb and a.group]
        groups = {"Recent": recent} if recent and not words else {}
        for action in found:
            groups.setdefault(action.group, []).append(action)
        self.listed = _in_columns(groups)
        self._count.setText(counted(len(found), "action"))
        self.table.clearContents()
        self.table.setRowCount(max((down + 1 for down, _ in self.listed), default=0))
        for cell, entry in self.listed.items():
            item = QTableWidgetItem(entry if isinstance(entry, str) else entry.label)
            if isinstance(entry, Button):
                item.setToolTip(plain_tip(f"{entry.why_not} {entry.help}".strip()))
            self.table.setItem(*cell, item)
        # Enter takes the action whose name starts as typed, if there is one.
        typed = " ".join(words)
        best = min(found, key=lambda action: not action.label.casefold().startswith(typed)) if words and found else None
        self._point_at(next((cell for cell, entry in self.listed.items() if entry is best), None))

    def _action_at(self, cell: Cell | None) -> Button | None:
        entry = self.listed.get(cell) if cell else None
        return entry if isinstance(entry, Button) else None

    def _point_at(self, cell: Cell | None) -> None:
        action = self._action_at(cell)
        self.current = cell if action else None
        if action:
            self.reason.setText(f"{action.label}: {action.why_not or action.help}".removesuffix(": "))
        elif not self.listed:
            self.reason.setText("No action has those words.")
        else:
            self.reason.setText(_STAND_IN if any(each.price.endswith("*") for each in self._actions) else "")
        if self.current:
            self.table.setCurrentCell(*self.current)
        self.table.viewport().update()
        self.pointed.emit(action)

    def _step(self, down: int, across: int) -> None:
        cells = sorted(filter(self._action_at, self.listed), key=lambda cell: (cell[1], cell[0]))
        if self.current is None:
            self._point_at(cells[0] if cells else None)
        elif down:
            self._point_at(cells[(cells.index(self.current) + down) % len(cells)])
        else:
            now_down, now_across = self.current
            beside = (cell for cell in cells if cell[1] == now_across + across)
            self._point_at(min(beside, key=lambda cell: abs(cell[0] - now_down), default=self.current))

    def _choose(self, cell: Cell | None) -> None:
        if action := self._action_at(cell):
            price = self.price.text().strip()
            if action.group:
                self._settings.actions = list(dict.fromkeys([action.verb, *self._settings.actions]))[:_MOST_RECENT]
            self.put_away()
            self.chosen.emit(action, ("for", price) if price else ())

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if not (isinstance(event, QKeyEvent) and event.type() == QEvent.Type.KeyPress):
            return False
        step = _STEPS.get(Qt.Key(event.key()))
        # Left and Right belong to the text while there is any.
        if step and (step[0] or not (self.input.text() or self.price.hasFocus())):
            self._step(*step)
        elif event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter):
            self._choose(self.current)
        elif event.key() == Qt.Key.Key_Escape:
            self.put_away()
        else:
            return False
        return True
