"""A list of creatures, with their facts in columns."""

from collections.abc import Callable, Sequence

from PySide6.QtWidgets import QHeaderView, QTreeWidget, QTreeWidgetItem

from hexstride.creatures.creature import Group
from hexstride.points import exact
from hexstride.units import amount_shown
from hexstride_gui.look import look
from hexstride_gui.window.widgets.basic import plain_tip

_STYLE = """
QTreeView {{ background: {panel}; border: none; outline: none; }}
QTreeView::item {{ padding: 4px 6px; }}
QHeaderView::section {{ background: {panel}; color: {muted}; border: none; padding: 5px 9px; font-size: 11px; }}
"""


class CreatureList(QTreeWidget):
    """A table of creatures, of which several may be selected. The caller supplies the last column."""

    def __init__(self, last_heading: str, last: Callable[[Group], str], *, metric: bool, inches: bool = False) -> None:
        super().__init__()
        self._groups: Sequence[Group] = ()
        self._last, self.in_metres, self.in_inches = last, metric, inches
        self.setAccessibleName("Creatures")
        self.setHeaderLabels(["Name", "Size", "Speed", "Senses", "Reach", "HP", "AC", last_heading])
        self.setRootIsDecorated(False)
        self.setUniformRowHeights(True)
        self.setSelectionMode(QTreeWidget.SelectionMode.ExtendedSelection)
        self.setStyleSheet(_STYLE.format_map({part: ink.name() for part, ink in look.colours._asdict().items()}))
        self.header().setStretchLastSection(False)
        for index, width in enumerate((170, 95, 0, 0, 60, 85, 45, 90)):
            self.setColumnWidth(index, width)
        for index in (2, 3):
            self.header().setSectionResizeMode(index, QHeaderView.ResizeMode.Stretch)

    def show_groups(self, groups: Sequence[Group]) -> None:
        self.clear()
        self._groups = groups
        self.addTopLevelItems([self._row(group) for group in groups])

    def _row(self, group: Group) -> QTreeWidgetItem:
        item = QTreeWidgetItem(self._cells(group))
        for index in (0, 2, 3, 5):  # These may be too long for their columns.
            item.setToolTip(index, plain_tip(item.text(index)))
        return item

    def _cells(self, group: Group) -> list[str]:
        creature = group.creature
        reach = "" if creature.reach is None else amount_shown(exact(creature.reach), "ft", metric=self.in_metres)
        hp, ac = ("" if number is None else str(number) for number in (creature.hp, creature.ac))
        return [
            creature.name,
            (creature.size or "").title(),
            creature.movement(metric=self.in_metres, in_inches=self.in_inches),
            creature.senses(metric=self.in_metres),
            reach,
            ", ".join(creature.hp_of_each) or hp,
            ac,
            self._last(group),
        ]

    @property
    def chosen(self) -> list[Group]:
        return [self._groups[row] for row in sorted(index.row() for index in self.selectionModel().selectedRows())]
