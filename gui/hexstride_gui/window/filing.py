"""Opening, saving and exporting, without ever losing the game in play."""

import os
import re
from contextlib import suppress
from importlib.resources import as_file, files
from itertools import count
from pathlib import Path

from PySide6.QtCore import QUrl
from PySide6.QtGui import QDesktopServices, QGuiApplication, QImage
from PySide6.QtWidgets import QFileDialog, QWidget

from hexstride.commands.dispatch import View
from hexstride.errors import FileError
from hexstride.files import parse_toml
from hexstride.model.journal import Command
from hexstride.projection.sheet import sheet_of
from hexstride.registry import rule_set
from hexstride.session.opening import load
from hexstride.session.session import Session
from hexstride.storage.save import SUFFIX
from hexstride_gui.snapshot.page import draw_snapshot, save_png
from hexstride_gui.window.desk import Desk, Offer
from hexstride_gui.window.dialogs import Answer, NewMapDialog, ask
from hexstride_gui.window.settings import Settings

_OPENABLE = "Games and maps (*.hexstride *.toml *.dd2vtt *.uvtt *.df2vtt *.json);;All files (*)"


_EXAMPLES = files("hexstride_assets") / "examples"


def example(name: str = "the-sunken-toll-house.toml") -> Session:
    with as_file(_EXAMPLES / name) as path:
        return load(path)


def examples() -> dict[str, str]:
    """The title of each, by the name of its file."""
    scenarios = {file.name: parse_toml(file.read_text(encoding="utf-8")) for file in _EXAMPLES.iterdir()}
    titles = {name: f"{rule_set(each['rules']).data.title}: {each['name']}" for name, each in scenarios.items()}
    return dict(sorted(titles.items(), key=lambda pair: pair[1]))


def file_name(title: str) -> str:
    """A title as a name that every system takes, and that leads to no other folder."""
    name = re.sub(r'[\x00-\x1f<>:"/\\|?*]+', " ", title).strip(" .")[:60].strip(" .")
    return f"{name}_" if re.fullmatch(r"(con|prn|aux|nul|com\d|lpt\d)?", name, re.IGNORECASE) else name


class Filing:
    def __init__(self, desk: Desk, settings: Settings, window: QWidget) -> None:
        self._desk = desk
        self._settings = settings
        self._window = window

    def may_let_go(self) -> bool:
        """Whether the game in play may be put away: it is saved, or the referee does not want it."""
        if not self._desk.session.unsaved:
            return True
        question = f"Save “{self._desk.encounter.name}” first? It has changes that are not saved."
        answer = ask(self._window, "Unsaved changes", question, Answer.Save | Answer.Discard | Answer.Cancel)
        return self.save() if answer == Answer.Save else answer == Answer.Discard

    def new_map(self) -> None:
        dialog = NewMapDialog(self._window, self._desk.encounter.rules)
        if dialog.exec() and self.may_let_go():
            self._desk.open(dialog.session())
            self._desk.say("Double-click the floor to add creatures.", stays=True)
        dialog.deleteLater()

    def open_example(self, name: str) -> None:
        if self.may_let_go():
            self._desk.open(example(name))

    def choose_and_open(self) -> None:
        chosen, _ = QFileDialog.getOpenFileName(self._window, "Open", str(self._settings.games_folder), _OPENABLE)
        if chosen:
            self.open(Path(chosen))

    def open(self, path: Path) -> None:
        try:
            session = load(path)
            before = self._desk.session.unsaved
            if not self.may_let_go():
                return
            if before and not self._desk.session.unsaved:
                # What was just saved may be this very file.
                session = load(path)
        except FileError as error:
            ask(self._window, "Cannot open the file", str(error))
            return
        self._desk.open(session)
        self.welcome()

    def welcome(self) -> None:
        """Note the file among the recent ones, and say what came in from it."""
        desk = self._desk
        if desk.session.source:
            self._settings.remember(desk.session.source)
        if remarks := desk.session.game.remarks:
            hexes = Offer("Lay hexes over it", lambda: desk.do(Command("grid", None, ("hex-pointy",))))
            fresh_squares = not desk.encounter.tokens and desk.encounter.board.map.grid_kind == "square"
            desk.say(" ".join(remarks), *([hexes] if fresh_squares else []), stays=True)

    def save(self) -> bool:
        path = self._desk.session.path
        return self._save_to(path) if path else self.save_as()

    def save_as(self) -> bool:
        usual = self._desk.session.path or self._settings.games_folder / (file_name(self._desk.encounter.name) + SUFFIX)
        path = self._choose_name("Save the game", usual, "Hexstride games")
        return path is not None and self._save_to(path)

    def _save_to(self, path: Path) -> bool:
        try:
            self._desk.session.save(path)
        except FileError as error:
            ask(self._window, "Cannot save", f"{error} The game is still open: try Save As, to another place.")
            return False
        self._settings.remember(path)
        self._desk.changed.emit()
        self._desk.say(f"Saved {path.name}.")
        return True

    def _choose_name(self, title: str, usual: Path, kind: str) -> Path | None:
        dialog = QFileDialog(self._window, title, str(usual), f"{kind} (*{usual.suffix})")
        dialog.setAcceptMode(QFileDialog.AcceptMode.AcceptSave)
        dialog.setDefaultSuffix(usual.suffix)
        chosen = Path(dialog.selectedFiles()[0]) if dialog.exec() else None
        dialog.deleteLater()
        return chosen

    def copy_snapshot(self) -> None:
        QGuiApplication.clipboard().setImage(self._snapshot("players"))
        self._desk.say("The snapshot is on the clipboard.")

    def quick_snapshot(self) -> None:
        """No questions: the players' view goes to the snapshots folder, and to the clipboard."""
        self._export(self._next_snapshot(""), "players")

    def snapshot_as(self, view: View) -> None:
        usual = self._next_snapshot(" (referee)" if view == "referee" else "")
        if path := self._choose_name("Save the snapshot", usual, "Pictures"):
            self._settings.snapshots = str(path.parent)
            self._export(path, view)

    def _next_snapshot(self, mark: str) -> Path:
        encounter, folder = self._desk.encounter, self._settings.snapshots_folder
        with suppress(OSError):  # writing the picture will say what is wrong
            folder.mkdir(parents=True, exist_ok=True)
        stem = file_name(encounter.name) + (f" round {encounter.round}" if encounter.fight else "") + mark
        names = (f"{stem}.png" if number == 1 else f"{stem} ({number}).png" for number in count(1))
        return next(folder / name for name in names if not os.path.lexists(folder / name))

    def _snapshot(self, view: View) -> QImage:
        return draw_snapshot(sheet_of(self._desk.session.game, view, crop=self._settings.crop))

    def _export(self, path: Path, view: View) -> None:
        image = self._snapshot(view)
        # Secrets stay off the clipboard, where one paste would post them.
        if view == "players":
            QGuiApplication.clipboard().setImage(image)
        try:
            save_png(image, path)
        except FileError as error:
            ask(self._window, "Cannot save the snapshot", str(error))
            return
        show = Offer("Show the folder", lambda: QDesktopServices.openUrl(QUrl.fromLocalFile(path.parent)))
        self._desk.say(f"Saved {path}" + (", and copied to the clipboard." if view == "players" else "."), show)
