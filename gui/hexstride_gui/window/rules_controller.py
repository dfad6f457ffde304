"""Changing the rule set, and the referee's own file of house rules."""

from pathlib import Path

from PySide6.QtCore import QFileSystemWatcher, QObject, QTimer, QUrl, Signal
from PySide6.QtGui import QDesktopServices
from PySide6.QtWidgets import QWidget

from hexstride.errors import BadValue, FileError
from hexstride.files import read_bytes
from hexstride.model.journal import Command
from hexstride.projection.notices import notice_for
from hexstride.session.rule_form.sharing import ReceivedRules, received, write_rules
from hexstride.session.rule_sets import (
    file_of_house_rules,
    house_rules_text,
    name_in_force,
    rule_set_titles,
    switching_to,
)
from hexstride.values import Text
from hexstride_gui.window.controller import GameController, Offer
from hexstride_gui.window.quick_actions import offer_of_hexes
from hexstride_gui.window.widgets.dialogs import Answer, ask

_SETTLE_MS = 300  # Editors write a file in several goes.


class RulesController(QObject):
    """Switches the rule set, and applies the file of house rules each time that the referee saves it."""

    form_wanted = Signal()

    def __init__(self, controller: GameController, window: QWidget) -> None:
        super().__init__(controller)
        self._controller, self._window = controller, window
        self._as_last_seen: bytes | None = None
        self._watcher = QFileSystemWatcher(self)
        settled = QTimer(self, singleShot=True, interval=_SETTLE_MS)
        settled.timeout.connect(self._file_changed)
        self._watcher.fileChanged.connect(lambda: settled.start())
        controller.opened.connect(self._stop_watching)
        controller.rules_opened.connect(self.take_in)

    @property
    def file(self) -> Path:
        return file_of_house_rules(self._controller.encounter)

    def switch(self, name: str) -> None:
        controller, order = self._controller, switching_to(name)
        if name == name_in_force(controller.encounter):
            return
        if controller.encounter.fight:
            both = Offer(
                f"End it, and use {rule_set_titles()[name]}",
                lambda: self._adopt([Command("fight", None, ("end",)), *order]),
            )
            controller.notify("The rules can be changed only between fights.", both)
        else:
            self._adopt(order)

    def _adopt(self, order: list[Command]) -> None:
        controller = self._controller
        if controller.do(order) and controller.session.queries.wants_hexes:
            news = notice_for(controller.session.history.latest.events, controller.encounter)
            controller.notify(f"{news} They are written for hexes.", offer_of_hexes(controller))

    def customise(self) -> None:
        self.form_wanted.emit()

    def edit_by_hand(self) -> None:
        """A game that came with house rules starts the file from those. A file that exists is never overwritten."""
        file = self.file
        try:
            if not file.exists():
                write_rules(file, house_rules_text(self._controller.encounter))
        except (FileError, OSError) as error:
            self._controller.notify(f"The house rules cannot be written. {error}", alarm=True)
            return
        self.watch()
        QDesktopServices.openUrl(QUrl.fromLocalFile(file))
        self._controller.notify(
            f"Edit {file}. Each time that you save it, this game takes it up.", Offer("Use it now", self.apply)
        )

    def watch(self) -> None:
        """Take up whatever is done to the file from now on."""
        self._stop_watching()
        self._as_last_seen = self._contents()
        if self._as_last_seen is not None:
            self._watcher.addPath(str(self.file))

    def apply(self) -> None:
        self._use_file(self.file)

    def toggle(self) -> None:
        self._stop_watching()
        if self._controller.encounter.house_rules:
            self._controller.order_table("house-rules", "off")
        elif self._controller.encounter.unused_house_rules:
            self._controller.order_table("house-rules", "on")
        else:
            self.apply()

    def take_in(self, path: Path) -> None:
        """Keep another referee's rule set among one's own. The game in play changes only if the referee says so."""
        try:
            rules = received(path, self._controller.encounter.rules)
            if not rules.title:
                use = Offer("Use them in this game", lambda: self._use_file(path))
                self._controller.notify(f"{path.name} holds house rules.", use, stays=True)
                return
            question = f"You have a rule set called “{rules.title}” already, and this one differs. Replace yours?"
            answers = Answer.Yes | Answer.No
            if rules.replaces_another and ask(self._window, "Replace the rule set", question, answers) != Answer.Yes:
                return
            self._stop_watching()
            name = rules.keep()
        except (BadValue, FileError) as error:
            ask(self._window, "Cannot use the rules", str(error))
            return
        use = Offer("Use it in this game", lambda: self._change_to(name, rules))
        self._controller.notify(f"{rules.title} is now in the rules menu.", use, stays=True)

    def _change_to(self, name: str, rules: ReceivedRules) -> None:
        """Rules with the same base as the game's can be taken up in the middle of a fight."""
        if rules.base == self._controller.encounter.rules:
            self._controller.do(rules.taking_up(self._controller.encounter))
        else:
            self.switch(name)

    def _use_file(self, path: Path) -> None:
        self._controller.order_table("house-rules", Text(str(path)))

    def _contents(self) -> bytes | None:
        try:
            return read_bytes(self.file)
        except FileError:
            return None

    def _stop_watching(self) -> None:
        if files := self._watcher.files():
            self._watcher.removePaths(files)

    def _file_changed(self) -> None:
        """The form writes the file too, and then the game has its rules already."""
        before = self._as_last_seen
        # An editor that saves by renaming leaves the watcher with the old file.
        self.watch()
        if self._as_last_seen not in (before, None):
            self.apply()
