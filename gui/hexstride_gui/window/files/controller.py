"""Opening and saving, without ever losing the game in play."""

import re
from pathlib import Path

from PySide6.QtGui import QGuiApplication
from PySide6.QtWidgets import QFileDialog, QWidget

from hexstride.errors import BadValue, FileError
from hexstride.files import read_bytes
from hexstride.lazy import lazy_imports
from hexstride.model.journal import Command
from hexstride.session.opening import is_pdf, is_picture, is_svg, load
from hexstride.session.rule_sets import name_in_force
from hexstride.session.session import Session
from hexstride.storage.save import SUFFIX
from hexstride.values import Text
from hexstride_gui.window.controller import GameController, Offer
from hexstride_gui.window.files.autosave import AutosaveController
from hexstride_gui.window.files.examples import example
from hexstride_gui.window.files.save_file_guard import SaveFileGuard
from hexstride_gui.window.light_actions import offer_of_darkness
from hexstride_gui.window.quick_actions import offer_of_hexes

with lazy_imports():
    from hexstride.session.converting import converted
    from hexstride.session.rule_form.sharing import holds_rules
    from hexstride_gui.snapshot.page import png_of
    from hexstride_gui.window.files.picture_dialog import picture_map
    from hexstride_gui.window.files.scenes import opened_with_choice
    from hexstride_gui.window.widgets.dialogs import Answer, NewMapDialog, ask, choose_name

_OPENABLE = (
    "Games and maps (*.hexstride *.toml *.dd2vtt *.uvtt *.df2vtt *.json *.db *.png *.jpg *.jpeg *.webp *.pdf *.svg)"
    ";;All files (*)"
)


_PICTURES = "Pictures (*.png *.jpg *.jpeg *.webp);;All files (*)"


def file_name(title: str) -> str:
    """Turn a title into a file name that every system takes, and that leads to no other folder."""
    name = re.sub(r'[\x00-\x1f<>:"/\\|?*]+', " ", title).strip(" .")[:60].strip(" .")
    return f"{name}_" if re.fullmatch(r"(con|prn|aux|nul|com\d|lpt\d)?", name, re.IGNORECASE) else name


class FileController:
    """Does what the File menu offers, and asks before unsaved play would be lost."""

    def __init__(self, controller: GameController, autosaver: AutosaveController, window: QWidget) -> None:
        self._controller = controller
        self._settings = controller.settings
        self._autosaver = autosaver
        self._window = window
        self._guard = SaveFileGuard()
        self._claim_its_file()
        controller.opened.connect(self._claim_its_file)

    def _claim_its_file(self) -> None:
        session = self._controller.session
        if not self._guard.claim(path := session.path) and path:
            session.path = None
            session.game.remarks.append(
                f"{path.name} is already open in another Hexstride window. This is a copy, to save under a new name."
            )

    def close(self) -> None:
        self._guard.claim(None)
        self._autosaver.close()

    def hand_over(self) -> bool:
        """Leave the game for the next start to offer. Return False if it cannot be kept."""
        if not (self._autosaver.leave_on_offer() or self.may_let_go()):
            return False
        self._guard.claim(None)
        return True

    def why_unsaved(self) -> str | None:
        """Say why closing the game would lose it. Return None if its file holds all of it."""
        session = self._controller.session
        if session.path and self._guard.has_vanished(session.path):
            return f"Its file, {session.path.name}, is not there any more."
        return "It has changes that are not saved." if session.unsaved else None

    def may_let_go(self) -> bool:
        """Return whether the game may be closed. If that would lose anything, ask the referee first."""
        if not (why := self.why_unsaved()):
            return True
        question = f"Save “{self._controller.encounter.name}” first? {why}"
        answer = ask(self._window, "Unsaved changes", question, Answer.Save | Answer.Discard | Answer.Cancel)
        if answer == Answer.Discard:
            self._autosaver.keep_point("Left unsaved")
        return self.save() if answer == Answer.Save else answer == Answer.Discard

    def new_map(self) -> None:
        dialog = NewMapDialog(self._window, name_in_force(self._controller.encounter))
        if dialog.exec() and self.may_let_go():
            try:
                self._controller.open(dialog.session())
                self._controller.notify("Double-click the floor to add creatures.", stays=True)
            except (BadValue, FileError) as error:
                self._controller.notify(f"The map cannot be made under those rules: {error}", alarm=True)
        dialog.deleteLater()

    def open_example(self, name: str) -> None:
        if self.may_let_go():
            self._controller.open(example(name))

    def choose_and_open(self) -> None:
        if path := self._choose("Open", _OPENABLE):
            self.open(path)

    def open(self, path: Path) -> None:
        try:
            if holds_rules(path):
                self._controller.rules_opened.emit(path)
                return
            session, was_unsaved = self._read(path), self._controller.session.unsaved
            if session is None or not self.may_let_go():
                return
            if was_unsaved and session.path and session.path == self._controller.session.path:
                # It may have been saved just now.
                session = load(path)
        except FileError as error:
            ask(self._window, "Cannot open the file", str(error))
            return
        self._controller.open(session)
        self.welcome()

    def paste_picture(self) -> None:
        """Open the picture or the file that is on the clipboard."""
        clipboard = QGuiApplication.clipboard()
        copied = clipboard.mimeData()  # This is None if nothing was ever copied.
        files = [url.toLocalFile() for url in (copied.urls() if copied else ()) if url.isLocalFile()]
        if files:
            self.open(Path(files[0]))
        elif clipboard.image().isNull():
            self._controller.notify("There is no picture on the clipboard.", alarm=True)
        else:
            try:
                session = picture_map(
                    self._window, png_of(clipboard.image()), "Pasted map", self._controller.encounter.rules
                )
            except FileError as error:
                ask(self._window, "Cannot use the picture", str(error))
                return
            if session and self.may_let_go():
                self._controller.open(session)
                self.welcome()

    def welcome(self) -> None:
        """Note the file among the recent ones, and say what came in from it."""
        controller = self._controller
        if controller.session.source:
            self._settings.remember(controller.session.source)
        if remarks := controller.session.game.remarks:
            fresh_squares = not controller.encounter.tokens and controller.encounter.board.map.grid_kind == "square"
            backdrop = controller.encounter.board.map.backdrop
            find = [Offer("Find its picture…", self.choose_backdrop)] if backdrop and not backdrop.picture else []
            controller.notify(
                " ".join(remarks),
                *offer_of_darkness(controller),
                *find,
                *([offer_of_hexes(controller)] if fresh_squares else []),
                stays=True,
            )

    def save(self) -> bool:
        path = self._controller.session.path
        if path and self._guard.was_changed_by_another(path):
            question = f"Another program has changed {path.name} since you opened or saved it. Save over its changes?"
            answer = ask(self._window, "The file has changed", question, Answer.Yes | Answer.No | Answer.Cancel)
            if answer != Answer.Yes:
                return answer == Answer.No and self.save_as()
        return self._save_to(path) if path else self.save_as()

    def save_as(self) -> bool:
        usual = self._controller.session.path or self._settings.games_folder / (
            file_name(self._controller.encounter.name) + SUFFIX
        )
        path = choose_name(self._window, "Save the game", usual, "Hexstride games")
        return path is not None and self._save_to(path)

    def _save_to(self, path: Path) -> bool:
        vanished = self._guard.has_vanished(path)
        try:
            if self._guard.is_open_elsewhere(path):
                raise FileError(f"{path.name} is open in another Hexstride window. Nothing was overwritten.")
            self._controller.session.save(path)
        except FileError as error:
            ask(self._window, "Cannot save", f"{error} The game is still open: try Save As, to another place.")
            return False
        self._guard.claim(path)
        self._autosaver.keep_point(f"Saved as {path.name}")
        self._settings.remember(path)
        self._controller.changed.emit()
        self._controller.notify(
            f"{path.name} was not there any more, so it is saved anew." if vanished else f"Saved {path.name}."
        )
        return True

    def add_map(self) -> None:
        if path := self._choose("Add a map", _OPENABLE):
            try:
                self._add(self._read(path))
            except FileError as error:
                ask(self._window, "Cannot add the map", str(error))

    def add_blank_map(self) -> None:
        dialog = NewMapDialog(self._window, self._controller.encounter.rules)
        dialog.name.setText(f"Map {len(self._controller.encounter.boards) + 1}")
        dialog.rules.setEnabled(False)
        if dialog.exec():
            self._add(dialog.session())
        dialog.deleteLater()

    def _add(self, other: Session | None) -> None:
        if other:
            self._controller.session.add_map(converted(other, None, None, self._controller.encounter.rules))
            self._controller.selection = ()
            self._controller.changed.emit()
            self._controller.notify(
                " ".join([*other.game.remarks, "The players still see the map that is on the table."]),
                *offer_of_darkness(self._controller),
                *([offer_of_hexes(self._controller)] if self._controller.session.queries.wants_hexes else []),
            )

    def choose_backdrop(self) -> None:
        if path := self._choose("The map’s picture", _PICTURES):
            self._controller.do(Command("backdrop", None, (Text(str(path)),)))

    def choose_portrait(self) -> None:
        if path := self._choose("The token’s picture", _PICTURES):
            self._controller.order_selected("picture", Text(str(path)))

    def _choose(self, title: str, kinds: str) -> Path | None:
        chosen, _ = QFileDialog.getOpenFileName(self._window, title, str(self._settings.games_folder), kinds)
        return Path(chosen) if chosen else None

    def _read(self, path: Path) -> Session | None:
        """A bare picture's grid is shown for approval first. Return None if the referee backs out."""
        data, rules = read_bytes(path), self._controller.encounter.rules
        return (
            picture_map(self._window, data, path.name, rules)
            if is_picture(data) or is_pdf(data) or is_svg(data)
            else opened_with_choice(self._window, data, path, rules)
        )
