"""Opening and saving, without ever losing the game in play."""

import re
from importlib.resources import as_file, files
from pathlib import Path

from PySide6.QtWidgets import QFileDialog, QWidget

from hexstride.errors import FileError
from hexstride.files import parse_toml
from hexstride.model.journal import Command
from hexstride.registry import rule_set
from hexstride.session.opening import load
from hexstride.session.session import Session
from hexstride.storage.save import SUFFIX
from hexstride_gui.window.desk import Desk, Offer
from hexstride_gui.window.dialogs import Answer, NewMapDialog, ask, choose_name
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
        path = choose_name(self._window, "Save the game", usual, "Hexstride games")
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
