"""The turn order as a Qt item model."""

from collections.abc import Iterator
from enum import IntEnum
from typing import Any, NamedTuple

from PySide6.QtCore import QAbstractListModel, Qt

from hexstride.frame.panels import TurnOrder, TurnRow
from hexstride.interaction.typed_orders import with_unit
from hexstride.model.journal import Command
from hexstride.projection.turn_order import turn_order_of
from hexstride.values import Argument, Text, TokenId
from hexstride_gui.keyboard import native_keys
from hexstride_gui.window.controller import GameController
from hexstride_gui.window.widgets.basic import ROOT, Index, plain_tip


class EditRole(IntEnum):
    """The item roles of the two figures in a row that can be typed over."""

    INITIATIVE = Qt.ItemDataRole.UserRole
    POINTS_LEFT = Qt.ItemDataRole.UserRole + 1


class ListedRow(NamedTuple):
    """A row of the turn order, with what the window adds to it."""

    row: TurnRow
    in_crowd: bool
    unfolded: bool
    selected: bool
    left_after: float | None  # These are the points that the move being dragged would leave.
    acting: bool  # Its row is taller, and says how far it can still go.

    @property
    def key(self) -> tuple[str, int]:
        """This identifies the row from one order to the next, wherever it has moved."""
        return self.row.kind, min(self.row.tokens)


class TurnOrderModel(QAbstractListModel):
    """Lists the `TurnOrder` frame, with each unfolded crowd followed by its members.

    It signals only the rows that changed. Editing or moving a row gives an order, and the row follows the game.
    """

    def __init__(self, controller: GameController) -> None:
        super().__init__(controller)
        self._controller = controller
        self._encounter = controller.encounter
        self.frame: TurnOrder = turn_order_of(self._encounter, controller.pictures)
        self.rows: list[ListedRow] = []
        self._unfolded: set[int] = set()  # These are the tokens of the crowds that are open.
        self._left_after: dict[tuple[int, ...], float | None] = {}
        self._updating = False
        controller.changed.connect(self._follow_the_game)

    def rowCount(self, parent: Index = ROOT) -> int:
        return 0 if parent.isValid() else len(self.rows)

    def flags(self, index: Index) -> Qt.ItemFlag:
        return Qt.ItemFlag.ItemIsEnabled | Qt.ItemFlag.ItemIsEditable if index.isValid() else Qt.ItemFlag.NoItemFlags

    def data(self, index: Index, role: int = Qt.ItemDataRole.DisplayRole) -> str | None:
        if not index.isValid():
            return None
        row = self.rows[index.row()].row
        match role:
            case Qt.ItemDataRole.DisplayRole:
                return row.title
            case Qt.ItemDataRole.ToolTipRole:
                return plain_tip(" ".join(_tips(row)))
            case EditRole.INITIATIVE:
                return row.initiative
            case EditRole.POINTS_LEFT if row.kind == "token" and row.bar:
                return row.bar.text
        return None

    def setData(self, index: Index, typed: Any, role: int = Qt.ItemDataRole.EditRole) -> bool:
        # An editor hands in its text when its row is removed, and no order may be given halfway through that.
        if self._updating or not index.isValid():
            return False
        row = self.rows[index.row()].row
        if role == EditRole.INITIATIVE:
            return self._controller.do(Command("set-initiative", None, (typed, *self._subjects(row))))
        if role == EditRole.POINTS_LEFT:
            points = with_unit(typed, self._controller.session.rules.suffix)
            return self._controller.do(Command("left", row.tokens[0], (points,)))
        return False

    def destinations(self, number: int) -> list[int]:
        """Return the row numbers that this row may be moved in front of. The last one is the end of its group.

        A side moves among the sides, and a token among the rows under its own side or heading.
        """
        is_side = self.rows[number].row.kind == "side"
        dividers = ("heading",) if is_side else ("heading", "side")
        bounds = [n for n, listed in enumerate(self.rows) if listed.row.kind in dividers]
        start = max((n + 1 for n in bounds if n < number), default=0)
        end = min((n for n in bounds if n > number), default=len(self.rows))
        return [*(n for n in range(start, end) if (self.rows[n].row.kind == "side") == is_side), end]

    def moveRows(self, source_parent: Index, source: int, count: int, parent: Index, destination: int) -> bool:
        moved, destinations = self.rows[source].row, self.destinations(source)
        if count != 1 or not moved.movable or destination not in destinations:
            return False
        verb = "reorder-sides" if moved.kind == "side" else "reorder"
        if destination == destinations[-1]:
            return self._controller.do(Command(verb, None, (*self._subjects(moved), "last")))
        ahead_of = self.rows[destination].row
        if ahead_of.tokens[0] in moved.tokens:
            return False
        return self._controller.do(Command(verb, None, (*self._subjects(moved), "before", self._subjects(ahead_of)[0])))

    def toggle_fold(self, crowd: ListedRow) -> None:
        if crowd.unfolded:
            self._unfolded -= set(crowd.row.tokens)
        else:
            self._unfolded |= set(crowd.row.tokens)
        self._update_rows()

    def show_points_left_after(self, left_after: dict[tuple[int, ...], float | None]) -> None:
        """Show what a move would leave, in the row that has these tokens."""
        if left_after != self._left_after:
            self._left_after = left_after
            self._update_rows()

    def _subjects(self, row: TurnRow) -> tuple[Argument, ...]:
        """Return the side or the tokens that an order about this row is for."""
        if row.kind == "side":
            return (Text(self._encounter.by_id[row.tokens[0]].side),)
        return tuple(map(TokenId, row.tokens))

    def _follow_the_game(self) -> None:
        if self._controller.encounter is not self._encounter:
            self._encounter = self._controller.encounter
            self.frame = turn_order_of(self._encounter, self._controller.pictures)
        self._update_rows()

    def _listed_rows(self) -> Iterator[ListedRow]:
        selection = set(self._controller.selection)

        def listed(row: TurnRow, *, in_crowd: bool = False, unfolded: bool = False) -> ListedRow:
            selected = row.face is not None and not unfolded and not selection.isdisjoint(row.tokens)
            # While a whole side has the turn, or nobody has turns, the one that is selected is the one acting.
            singled_out = row.progress == "now" if row.initiative is not None else selection == set(row.tokens)
            acting = singled_out and row.kind == "token" and row.bar is not None
            return ListedRow(row, in_crowd, unfolded, selected, self._left_after.get(row.tokens), acting)

        for row in self.frame.rows:
            unfolded = bool(row.members) and not self._unfolded.isdisjoint(row.tokens)
            yield listed(row, unfolded=unfolded)
            if unfolded:
                yield from (listed(member, in_crowd=True) for member in row.members)

    def _update_rows(self) -> None:
        """Remove, insert, move and change rows until they match. An open editor then stays with its row."""
        wanted = list(self._listed_rows())
        keys, wanted_keys = [listed.key for listed in self.rows], {listed.key for listed in wanted}
        self._updating = True
        for number in reversed(range(len(keys))):
            if keys[number] not in wanted_keys:
                self.beginRemoveRows(ROOT, number, number)
                del self.rows[number], keys[number]
                self.endRemoveRows()
        kept = set(keys)
        for number, listed in enumerate(wanted):
            if listed.key not in kept:
                self.beginInsertRows(ROOT, number, number)
                self.rows.insert(number, listed)
                keys.insert(number, listed.key)
                self.endInsertRows()
            elif (was := keys.index(listed.key, number)) != number:
                self.beginMoveRows(ROOT, was, was, ROOT, number)
                self.rows.insert(number, self.rows.pop(was))
                keys.insert(number, keys.pop(was))
                self.endMoveRows()
        self._updating = False
        for number, listed in enumerate(wanted):
            if self.rows[number] != listed:
                roles = [Qt.ItemDataRole.SizeHintRole] if self.rows[number].acting != listed.acting else []
                self.rows[number] = listed
                self.dataChanged.emit(self.index(number), self.index(number), roles)


def _tips(row: TurnRow) -> Iterator[str]:
    yield f"{row.title}, hidden from the players." if row.face and row.face.hidden else f"{row.title}."
    if row.members:
        yield native_keys("Click to fold or unfold; Ctrl-click selects all.")
    if row.initiative is not None:
        yield "Click its initiative to type it."
    if row.movable:
        yield "Drag to reorder."
