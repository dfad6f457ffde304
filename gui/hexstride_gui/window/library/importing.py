"""The preview of a roster, from a file or pasted, before anything is done with it."""

from collections.abc import Callable, Sequence

from PySide6.QtCore import Qt
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QDialog, QPlainTextEdit, QWidget

from hexstride.creatures.creature import Group, Roster
from hexstride.creatures.library import Library
from hexstride.creatures.reading import read_roster
from hexstride.errors import BadValue, FileError, counted
from hexstride_gui.look import look
from hexstride_gui.window.library.listing import CreatureList
from hexstride_gui.window.widgets.basic import button, column, label, resize_to_fit, row

_EXAMPLE = "Paste cells from a spreadsheet, with their headings; or stat blocks; or lines such as: 3 Goblin"


class RosterDialog(QDialog):
    """Previews a roster, to be put on the map or added to the library.

    With no roster, it has a box to paste one in. `place` returns the reason if it fails, and otherwise "".
    """

    def __init__(
        self,
        parent: QWidget,
        library: Library,
        place: Callable[[Sequence[Group]], str],
        roster: Roster | None,
        *,
        metric: bool,
        inches: bool = False,
        for_the_map: bool = False,
    ) -> None:
        super().__init__(parent)
        self.setWindowTitle("Import a roster")
        self.setStyleSheet(f"QPlainTextEdit {{ background: {look.colours.panel.name()}; border: none; padding: 4px; }}")
        self.kept = 0
        self._library = library
        self._place = place
        self.source = QPlainTextEdit(placeholderText=_EXAMPLE, tabChangesFocus=True)
        self.source.setAccessibleName("Roster")
        self.problems = QPlainTextEdit(readOnly=True, tabChangesFocus=True)
        self.problems.setAccessibleName("Left out")
        self.source.setFixedHeight(120)
        self.problems.setFixedHeight(84)
        self.list = CreatureList(
            "Count, side",
            lambda g: ", ".join(filter(None, (str(g.number), g.creature.side))),
            metric=metric,
            inches=inches,
        )
        self.status = label("", "status", wraps=True)
        self._summary, self._left_out = label("", "muted"), label("LEFT OUT", "heading")
        choices = [("Put on the map", self._put), ("Add to the library", self._keep)]
        other, usual = reversed(choices) if for_the_map else choices
        self._buttons = button(*other), button(*usual, "primary")
        foot = row(self._summary, None, button("Cancel", self.reject), *self._buttons)
        parts = self.source, self.list, self._left_out, self.problems, self.status, foot
        self.setLayout(column(*parts, margins=(18, 16)))
        resize_to_fit(self, 940, 580)
        self.source.setVisible(roster is None)
        self.source.textChanged.connect(self._read)
        self.list.itemSelectionChanged.connect(self._show_choice)
        self._show(roster or Roster([], []))

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter):
            self._buttons[-1].click()
        else:
            super().keyPressEvent(event)

    def _read(self) -> None:
        typed = self.source.toPlainText()
        try:
            self._show(read_roster(typed) if typed.strip() else Roster([], []))
        except BadValue as error:
            self._show(Roster([], [f"This cannot be read: {error}."]))

    def _show(self, roster: Roster) -> None:
        self.list.show_groups([self._library.completed(group) for group in roster.groups])
        self.list.selectAll()
        self.problems.setPlainText("\n".join(roster.problems))
        for widget in (self._left_out, self.problems):
            widget.setVisible(bool(roster.problems))
        self._show_choice()

    def _show_choice(self) -> None:
        chosen = self.list.chosen
        replaced = sum(self._library.owns(group.creature) for group in chosen)
        warning = f" The library has {replaced} of them; adding replaces those." if replaced else ""
        self._summary.setText(f"{len(chosen)} of {counted(self.list.topLevelItemCount(), 'kind')} chosen.{warning}")
        self.status.clear()
        for each in self._buttons:
            each.setEnabled(bool(chosen))

    def _put(self) -> None:
        if refusal := self._place(self.list.chosen):
            self.status.setText(refusal)
        else:
            self.accept()

    def _keep(self) -> None:
        try:
            self._library.keep(group.creature for group in self.list.chosen)
        except FileError as error:
            self.status.setText(str(error))
        else:
            self.kept = len(self.list.chosen)
            self.accept()
