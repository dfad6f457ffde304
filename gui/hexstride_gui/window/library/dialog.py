"""The library of creatures: search it, put some down, and add to it."""

from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path

from PySide6.QtCore import Qt
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QApplication, QDialog, QFileDialog, QLineEdit, QWidget

from hexstride.creatures.creature import Creature, Group, Roster
from hexstride.creatures.from_tokens import kinds_of
from hexstride.creatures.placing import counts_in_inches
from hexstride.creatures.plurals import count_and_name
from hexstride.creatures.reading import read_roster_file
from hexstride.errors import BadValue, FileError, counted
from hexstride.geometry.grid import Point
from hexstride_gui.window.controller import GameController, Notice
from hexstride_gui.window.library.importing import RosterDialog
from hexstride_gui.window.library.listing import CreatureList
from hexstride_gui.window.library.saving import keep_party, place_party, put_down, users_library
from hexstride_gui.window.widgets.basic import button, column, label, resize_to_fit, row
from hexstride_gui.window.widgets.dialogs import Answer, ask

__all__ = ["keep_party", "open_library", "open_roster", "paste_roster", "place_party"]

_SUFFIXES = (".csv", ".tsv", ".txt", ".md", ".json", ".db")
_FILES = "Rosters (*.csv *.tsv *.txt *.md *.json *.db);;All files (*)"


def open_library(parent: QWidget, controller: GameController, at: Point) -> None:
    dialog = LibraryDialog(parent, controller, at)
    dialog.exec()
    dialog.deleteLater()


def paste_roster(parent: QWidget, controller: GameController, at: Point) -> bool:
    """Preview the clipboard's text as creatures, which Enter puts on the map. Return False if it holds no such text."""
    copied = QApplication.clipboard().mimeData()
    if not copied or not copied.text().strip() or any(url.isLocalFile() for url in copied.urls()):
        return False
    # A picture may come with its address as text, and a spreadsheet's cells with a picture of them.
    if copied.hasImage() and "\n" not in copied.text().strip():
        return False
    _preview_for_the_map(parent, controller, at, copied.text())
    return True


def open_roster(parent: QWidget, controller: GameController, at: Point, path: Path) -> bool:
    """Preview a file as creatures. Return False if it is no roster."""
    kind = path.suffix.casefold()
    try:
        roster = read_roster_file(path) if kind in _SUFFIXES else None
    except FileError as error:
        if kind in (".csv", ".tsv"):
            ask(parent, "Cannot read the roster", str(error))
        return kind in (".csv", ".tsv")
    # Any text reads as a list of names, and so may a map's JSON. A true roster says more of somebody.
    if roster is None or (kind not in (".csv", ".tsv") and not any(map(_has_figures, roster.groups))):
        return False
    _preview_for_the_map(parent, controller, at, roster)
    return True


def _has_figures(group: Group) -> bool:
    creature = users_library().completed(group).creature
    return any(figure is not None for figure in (creature.speed, creature.hp, creature.ac))


def _preview_for_the_map(parent: QWidget, controller: GameController, at: Point, source: Roster | str) -> None:
    dialog = RosterDialog(
        parent,
        users_library(),
        partial(_why_not_put_down, controller, at),
        None if isinstance(source, str) else source,
        metric=controller.encounter.metric,
        inches=counts_in_inches(controller.encounter),
        for_the_map=True,
    )
    if isinstance(source, str):
        dialog.source.setPlainText(source)
    dialog.list.setFocus()
    dialog.exec()
    dialog.deleteLater()
    if dialog.kept:
        controller.notify(f"Added {counted(dialog.kept, 'creature')} to the library.")


def _why_not_put_down(controller: GameController, at: Point, groups: Sequence[Group]) -> str:
    """Put the groups down. Return the reason for a refusal, since the usual notice may be behind a dialog."""
    notices: list[Notice | None] = []

    def hear(notice: Notice | None) -> None:
        notices.append(notice)

    controller.noticed.connect(hear)
    done = put_down(controller, groups, at)
    controller.noticed.disconnect(hear)
    return "" if done else " ".join(notice.text for notice in notices if notice) or "They cannot be put down."


class LibraryDialog(QDialog):
    """Lets the referee search the library, put creatures on the map, and add or remove their own."""

    def __init__(self, parent: QWidget, controller: GameController, at: Point) -> None:
        super().__init__(parent)
        self.setWindowTitle("Creatures")
        self._controller, self._at = controller, at
        self._library = users_library()
        self._number = 1
        self.search = QLineEdit(placeholderText="Search, or type “6 goblins” and press Enter")
        self.search.setAccessibleName("Search")
        self.list = CreatureList(
            "From",
            lambda group: "Yours" if self._library.owns(group.creature) else "Starter",
            metric=controller.encounter.metric,
            inches=counts_in_inches(controller.encounter),
        )
        self.status = label("", "status", wraps=True)
        self._put_button = button("Put down", self._put_chosen, "primary")
        self._remove_button = button("Remove", self._remove, tip="Only your own can be removed.")
        keep = button("Keep selected tokens", self._keep, tip="Add the tokens that are selected on the map.")
        keep.setEnabled(bool(controller.selection))
        imports = button("Import a file…", self._import), button("Paste a roster…", lambda: self._preview(None))
        foot = row(*imports, keep, self._remove_button, None, button("Close", self.reject), self._put_button)
        self.setLayout(column(self.search, self.list, self.status, foot, margins=(18, 16)))
        resize_to_fit(self, 820, 560)
        self.search.textChanged.connect(self._show_matches)
        self.list.itemSelectionChanged.connect(self._show_choice)
        self.list.itemDoubleClicked.connect(self._put_chosen)
        self._show_matches()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter):
            self._put_chosen()
        elif event.key() in (Qt.Key.Key_Up, Qt.Key.Key_Down) and self.search.hasFocus():
            # The list's handler is called directly, since a sent event that it ignored would come back here.
            self.list.keyPressEvent(event)
        else:
            super().keyPressEvent(event)

    def _show_matches(self) -> None:
        typed = self.search.text().strip()
        try:
            count, name = (int(typed), "") if typed.isdecimal() and len(typed) < 5 else count_and_name(typed)
        except BadValue:
            count, name = None, typed
        self._number = 1 if count is None else count
        found = self._library.search(name)
        self.list.show_groups([Group(creature) for creature in found])
        if name and (first := self.list.topLevelItem(0)):
            self.list.setCurrentItem(first)
        self.status.setText(self._library.fault or ("" if found else "Nothing in the library has that name."))
        self._show_choice()

    def _show_choice(self) -> None:
        total = self._number * len(self.list.chosen)
        self._put_button.setText(f"Put down {total}" if total > 1 else "Put down")
        self._put_button.setEnabled(total > 0)
        self._remove_button.setEnabled(bool(self._removable()))

    def _put_chosen(self) -> None:
        if chosen := self.list.chosen:
            self.status.setText(self._place([Group(group.creature, self._number) for group in chosen]))

    def _place(self, groups: Sequence[Group]) -> str:
        if not (refusal := _why_not_put_down(self._controller, self._at, groups)):
            self.accept()
        return refusal

    def _import(self) -> None:
        name, _ = QFileDialog.getOpenFileName(
            self, "Import a roster", str(self._controller.settings.games_folder), _FILES
        )
        try:
            if name:
                self._preview(read_roster_file(Path(name)))
        except FileError as error:
            self.status.setText(str(error))

    def _preview(self, roster: Roster | None) -> None:
        dialog = RosterDialog(
            self, self._library, self._place, roster, metric=self.list.in_metres, inches=self.list.in_inches
        )
        if roster is None:
            dialog.source.setPlainText(QApplication.clipboard().text())
            dialog.source.selectAll()
        dialog.exec()
        dialog.deleteLater()
        if dialog.kept:
            self._show_matches()
            self.status.setText(f"Added {counted(dialog.kept, 'creature')}.")

    def _keep(self) -> None:
        self._change(
            self._library.keep,
            kinds_of(self._controller.encounter, self._controller.selected, self._controller.pictures),
            "Kept",
        )

    def _removable(self) -> list[Creature]:
        return [group.creature for group in self.list.chosen if self._library.owns(group.creature)]

    def _remove(self) -> None:
        gone = self._removable()
        what = gone[0].name if len(gone) == 1 else counted(len(gone), "creature")
        if ask(self, "Remove", f"Remove {what} from the library for good?", Answer.Yes | Answer.Cancel) == Answer.Yes:
            self._change(self._library.remove, gone, "Removed")

    def _change(self, change: Callable[[list[Creature]], None], creatures: list[Creature], did: str) -> None:
        try:
            change(creatures)
        except FileError as error:
            self.status.setText(str(error))
        else:
            self._show_matches()
            self.status.setText(f"{did} {counted(len(creatures), 'creature')}.")
