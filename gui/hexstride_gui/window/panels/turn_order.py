"""The turn order: click to select, type initiative or points left, and drag to reorder."""

from collections.abc import Sequence

from PySide6.QtCore import QModelIndex, QPersistentModelIndex, QPoint, QRectF, Qt, Signal
from PySide6.QtGui import QAction, QContextMenuEvent, QMouseEvent, QPainter, QPaintEvent, QResizeEvent
from PySide6.QtWidgets import QAbstractItemView, QListView, QMenu, QWidget

from hexstride_gui.look import look
from hexstride_gui.paint.primitives import write_wrapped
from hexstride_gui.window.fight.taking_part import bring_in, waiting_groups
from hexstride_gui.window.input.move_controller import MoveController
from hexstride_gui.window.panels.turn_order_delegate import (
    ACTING_HEIGHT,
    ROW_HEIGHT,
    TurnOrderDelegate,
    role_at,
    row_height,
)
from hexstride_gui.window.panels.turn_order_model import EditRole, TurnOrderModel
from hexstride_gui.window.widgets.basic import ROOT, Index, Input, action_button, button, column, label, plain_tip, row
from hexstride_gui.window.widgets.scaling import unscaled

# These sizes are in pixels.
_HEADER_HEIGHT = 36
_EMPTY_HEIGHT = 44
_LEAST_DRAG = 6


class TurnOrderPanel(QWidget):
    """The turn order's list, under a heading with the button that rolls initiative."""

    def __init__(self, move_controller: MoveController) -> None:
        super().__init__()
        self._controller = move_controller.controller
        self._heading, self._hp_heading = label(role="heading"), label(role="heading")
        self._roll: QWidget | None = None
        self._bring_in = button("Bring in", self._bring_in_a_group, "quiet")
        self._groups: QMenu | None = None
        self.model = TurnOrderModel(self._controller)
        self.list = TurnOrderList(self.model, move_controller)
        self._header = header = row(self._heading, self._bring_in, None, self._hp_heading, gap=2, margins=(14, 3))
        header.addStrut(24)
        self.setLayout(column(header, self.list, gap=0))
        self._selection: tuple[int, ...] = ()
        self._controller.changed.connect(self._refresh)

    def add_buttons(self, roll: QAction, groups: QMenu) -> None:
        """Add Roll and Bring in. The action table is made after this panel, since it works it."""
        self._roll = action_button(roll, "quiet")
        self._header.insertWidget(1, self._roll)
        self._groups = groups

    def _bring_in_a_group(self) -> None:
        first, *others = waiting_groups(self._controller)
        if others and self._groups:
            self._groups.popup(self._bring_in.mapToGlobal(self._bring_in.rect().bottomLeft()))
        else:
            bring_in(self._controller, first)

    def wanted_height(self) -> int:
        rows = sum(look.px(row_height(listed)) for listed in self.model.rows)
        # There is always room for one row to grow, so that the tabs stay still as the selection changes.
        spare = 0 if any(listed.acting for listed in self.model.rows) else ACTING_HEIGHT - ROW_HEIGHT
        return look.px(_HEADER_HEIGHT + spare) + max(look.px(_EMPTY_HEIGHT), rows)

    def _refresh(self) -> None:
        frame = self.model.frame
        self._heading.setText(frame.heading.upper())
        self._hp_heading.setText("HP" if any(row.hp for row in frame.rows) else "")
        waiting = waiting_groups(self._controller)
        self._bring_in.setVisible(bool(waiting))
        self._bring_in.setToolTip(plain_tip(f"Have a prepared group join the fight: {', '.join(waiting)}"))
        if self._roll:
            self._roll.setVisible(frame.by_initiative)
        if self._controller.selection != self._selection:
            self._selection = self._controller.selection
            self._scroll_to_selection()

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._scroll_to_selection()

    def _scroll_to_selection(self) -> None:
        for number, listed in enumerate(self.model.rows):
            if listed.selected and self._selection and self._selection[0] in listed.row.tokens:
                self.list.scrollTo(self.model.index(number))


class TurnOrderList(QListView):
    """The view of a `TurnOrderModel`.

    It handles the mouse itself, because the selection belongs to the `GameController` and the keys stay with the map.
    """

    menu_wanted = Signal(QPoint)

    def __init__(self, model: TurnOrderModel, move_controller: MoveController) -> None:
        super().__init__()
        self._model, self._controller, self._map_view = model, move_controller.controller, move_controller.view
        self._delegate = TurnOrderDelegate(model, self._map_view.setFocus)
        self._pressed, self._pressed_y = QPersistentModelIndex(), 0.0
        self._drop_y: float | None = None  # While a row is dragged, this is the height of the pointer.
        self.setModel(model)
        self.setItemDelegate(self._delegate)
        self.setAccessibleName("Turn order")
        self.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.setTabKeyNavigation(False)
        self.setSelectionMode(QListView.SelectionMode.NoSelection)
        self.setEditTriggers(QListView.EditTrigger.NoEditTriggers)
        self.setVerticalScrollMode(QListView.ScrollMode.ScrollPerPixel)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        move_controller.changed.connect(self._show_spending)

    def dataChanged(self, first: Index, last: Index, roles: Sequence[int] = ()) -> None:
        """A list view would lay out and repaint every row. That is needed only when one has changed its height."""
        if Qt.ItemDataRole.SizeHintRole in roles:
            self.scheduleDelayedItemsLayout()
        QAbstractItemView.dataChanged(self, first, last, roles)

    def _show_spending(self) -> None:
        route = self._map_view.route
        self._model.show_points_left_after({(route.ghost.token,): route.left_after} if route else {})

    def crowd_has_the_turn(self) -> bool:
        """A folded crowd takes its turn as one."""
        return any(each.row.members and each.row.progress == "now" and not each.unfolded for each in self._model.rows)

    def paintEvent(self, event: QPaintEvent) -> None:
        super().paintEvent(event)
        width = self.viewport().width()
        with QPainter(self.viewport()) as painter:
            if not self._model.rows:
                empty = "Nobody is here yet. Double-click the floor, or press N, to add creatures."
                write_wrapped(
                    painter, QRectF(14, 0, width - 28, look.px(_EMPTY_HEIGHT)), empty, look.px(12), look.colours.muted
                )
            if (destination := self._destination()) is not None:
                painter.fillRect(QRectF(10, max(0, self._top_of(destination) - 1), width - 20, 2), look.colours.accent)

    def _top_of(self, number: int) -> int:
        if number < len(self._model.rows):
            return self.visualRect(self._model.index(number)).top()
        return self.visualRect(self._model.index(number - 1)).bottom() + 1

    def _destination(self) -> int | None:
        """Return the number of the row that the dragged row would be dropped in front of."""
        if (y := self._drop_y) is None or not self._pressed.isValid():
            return None
        return min(self._model.destinations(self._pressed.row()), key=lambda number: abs(self._top_of(number) - y))

    def mousePressEvent(self, event: QMouseEvent) -> None:
        self._map_view.setFocus()
        if event.button() == Qt.MouseButton.LeftButton:
            self._pressed = QPersistentModelIndex(self.indexAt(event.position().toPoint()))
            self._pressed_y = event.position().y()

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        self.mousePressEvent(event)

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        movable = self._pressed.isValid() and self._model.rows[self._pressed.row()].row.movable
        if movable and abs(event.position().y() - self._pressed_y) > _LEAST_DRAG:
            self._drop_y = event.position().y()
            self.viewport().update()

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        pressed, destination = self._pressed, self._destination()
        self._pressed, self._drop_y = QPersistentModelIndex(), None
        if destination is not None:
            self.viewport().update()
            self._model.moveRow(ROOT, pressed.row(), ROOT, destination)
        elif pressed.isValid() and (index := self.indexAt(event.position().toPoint())).isValid():
            self._click(index, event)

    def _click(self, index: QModelIndex, event: QMouseEvent) -> None:
        listed = self._model.rows[index.row()]
        role = role_at(unscaled(self.visualRect(index)), listed, event.position() / look.scale)
        if role == EditRole.INITIATIVE:
            self.type_initiative(index.row())
        elif role == EditRole.POINTS_LEFT:
            self._open_editor(index, role)
        elif event.modifiers() & Qt.KeyboardModifier.ControlModifier:
            self._controller.toggle(listed.row.tokens)
        elif listed.row.kind == "crowd":
            self._model.toggle_fold(listed)
            self._controller.changed.emit()  # The side panel shares out its height again.
        else:
            self._controller.select(listed.row.tokens)
            for token in self._controller.selected[:1]:
                if not self._map_view.in_view().contains(*token.point):
                    self._map_view.bring_into_view(token.point)

    def type_initiative(self, first: int = 0) -> None:
        """Edit each row's initiative in turn, starting from the row numbered `first`."""
        rows = self._model.rows
        numbers = [*range(first, len(rows)), *range(first)]
        self._edit_initiative(
            [QPersistentModelIndex(self._model.index(n)) for n in numbers if rows[n].row.initiative is not None]
        )

    def _edit_initiative(self, to_do: list[QPersistentModelIndex]) -> None:
        """Tab visits the rows in the order that they had at first, however the typing has sorted them since."""
        to_do = [index for index in to_do if index.isValid()]
        if to_do and (editor := self._open_editor(to_do[0], EditRole.INITIATIVE)):
            editor.tabbed.connect(lambda: self._edit_initiative(to_do[1:]))
            # Otherwise the next number that is called out would be typed as hit points.
            editor.entered.connect(lambda: self._edit_initiative([*filter(self._awaits_a_number, to_do[1:])]))
        else:
            self._map_view.setFocus()

    def _awaits_a_number(self, index: QPersistentModelIndex) -> bool:
        """Sides often go without one."""
        is_blank = index.isValid() and not index.data(EditRole.INITIATIVE)
        return is_blank and self._model.rows[index.row()].row.kind != "side"

    def _open_editor(self, index: Index, role: EditRole) -> Input | None:
        self._delegate.role = role
        self.scrollTo(index)
        self.edit(index)
        editor = self.indexWidget(index)
        return editor if isinstance(editor, Input) else None

    def contextMenuEvent(self, event: QContextMenuEvent) -> None:
        if (index := self.indexAt(event.pos())).isValid():
            tokens = self._model.rows[index.row()].row.tokens
            if not set(tokens) <= set(self._controller.selection):
                self._controller.select(tokens)
            self.menu_wanted.emit(event.globalPos())
