"""Pictures and text for the players: snapshots and reports."""

import os
from collections.abc import Iterator
from contextlib import suppress
from itertools import count
from pathlib import Path

from PySide6.QtCore import QObject, Qt, QTimer, QUrl
from PySide6.QtGui import QDesktopServices, QGuiApplication, QImage
from PySide6.QtWidgets import QFileDialog, QProgressDialog, QWidget

from hexstride.errors import FileError, counted
from hexstride.frame.snapshot import ReportPage, Snapshot
from hexstride.lazy import lazy_imports
from hexstride.session.session import View
from hexstride_gui.window.controller import GameController, Offer
from hexstride_gui.window.files.controller import file_name
from hexstride_gui.window.player_screen.controller import PlayerScreenController
from hexstride_gui.window.widgets.dialogs import ask, choose_name

with lazy_imports():
    from hexstride.projection.report import page_of, turn_just_ended, turns_played
    from hexstride.projection.snapshot import snapshot_of
    from hexstride_gui.snapshot.page import draw_snapshot, save_png
    from hexstride_gui.snapshot.report import write_report

_AFTER_THE_GLIDE_MS = 700
_NAME_ENDINGS = {"referee": " (referee)", "players": ""}


def _title_as_name(title: str) -> str:
    return file_name(title or "Hexstride")


def _offer_to_open(label: str, path: Path) -> Offer:
    return Offer(label, lambda: QDesktopServices.openUrl(QUrl.fromLocalFile(path)))


class SnapshotExporter(QObject):
    """Draws snapshots and reports, and puts them in files or on the clipboard."""

    def __init__(self, controller: GameController, player_screen: PlayerScreenController, window: QWidget) -> None:
        super().__init__(window)
        self._player_screen = player_screen
        self._controller, self._settings, self._window = controller, controller.settings, window
        controller.recorded.connect(self._at_the_end_of_a_turn)

    def copy_snapshot(self) -> None:
        if not self._may_post("players"):
            return
        QGuiApplication.clipboard().setImage(self._picture(self._snapshot("players")))
        self._posted("The snapshot is on the clipboard.")

    def copy_text(self) -> None:
        if not self._may_post("players"):
            return
        QGuiApplication.clipboard().setText(self._snapshot("players").as_text())
        self._controller.notify("The positions and moves are on the clipboard, as text.")

    def quick_snapshot(self) -> None:
        """Put the players' view in the snapshots folder and on the clipboard, without asking anything."""
        if not self._may_post("players"):
            return
        self._export(self._free_name(self._stem("players")), "players")

    def snapshot_as(self, view: View) -> None:
        if not self._may_post(view):
            return
        usual = self._free_name(self._stem(view) + _NAME_ENDINGS[view])
        if path := choose_name(self._window, "Save the snapshot", usual, "Pictures"):
            self._settings.snapshots = str(path.parent)
            self._export(path, view)

    def report(self, view: View) -> None:
        if not self._may_post(view):
            return
        folder = next(filter(Path.is_dir, (self._settings.snapshots_folder, Path.home())), "")
        chosen = QFileDialog.getExistingDirectory(self._window, "Put the report in", str(folder))
        if chosen:
            name = f"{_title_as_name(self._controller.session.seen_by(view).name)} report" + _NAME_ENDINGS[view]
            self.report_to(Path(chosen) / name, view)

    def report_to(self, folder: Path, view: View) -> None:
        # It is drawn from a copy, since the players can go on playing meanwhile.
        game = self._controller.session.history.copy_of_game()
        turns = turns_played(game, view)
        progress = QProgressDialog("Drawing each turn…", "Cancel", 0, len(turns), self._window, minimumDuration=0)
        progress.setWindowTitle("Report")
        progress.setWindowModality(Qt.WindowModality.WindowModal)

        def pages() -> Iterator[ReportPage]:
            for number, turn in enumerate(turns):
                progress.setValue(number)
                if progress.wasCanceled():
                    return
                yield page_of(game, view, turn, crop=self._settings.crop)

        try:
            done, kept = write_report(pages(), folder, compact=True)
            some = f"Cancelled after {done} of " if done < len(turns) else "The report has "
            self._controller.notify(
                " ".join([f"{some}{counted(len(turns), 'turn')}, in {folder}.", *kept]),
                _offer_to_open("Open it", folder / "index.html"),
                stays=bool(kept),
            )
        except FileError as error:
            ask(self._window, "Cannot write the report", str(error))
        progress.reset()
        progress.deleteLater()

    def _may_post(self, view: View) -> bool:
        """A game that was opened behind a frozen screen may not have its fog yet. Say so if that is the case.

        Otherwise see that no creature's number tells the players of others.
        """
        if view == "players" and self._player_screen.is_game_unshown:
            self._controller.notify("The players have not seen this game yet. Press O to show it, and then post it.")
            return False
        if view == "players":
            self._player_screen.number_those_in_view()
        return True

    def _snapshot(self, view: View) -> Snapshot:
        game, settings, selection = self._controller.session.game, self._settings, self._controller.selection
        reach_of = selection[0] if settings.with_reach and len(selection) == 1 else None
        since = self._controller.session.history.length_when_posted if settings.since_last else None
        return snapshot_of(game, view, reach_of, crop=settings.crop, since=since)

    def _picture(self, snapshot: Snapshot) -> QImage:
        return draw_snapshot(snapshot, narrow=self._settings.for_phones)

    def _posted(self, message: str, *offers: Offer) -> None:
        self._controller.session.history.mark_posted()
        self._controller.notify(message, *offers)

    def _stem(self, view: View) -> str:
        """A file's name is posted with it, so it too holds only what the viewer knows."""
        encounter = self._controller.session.seen_by(view)
        return _title_as_name(encounter.name) + (f" round {encounter.round}" if encounter.fight else "")

    def _free_name(self, stem: str, *, numbered: bool = False) -> Path:
        folder = self._settings.snapshots_folder
        with suppress(OSError):  # Writing the picture will say what is wrong.
            folder.mkdir(parents=True, exist_ok=True)
        names = (f"{stem} {n:03}" if numbered else f"{stem} ({n})" if n > 1 else stem for n in count(1))
        return next(folder / f"{name}.png" for name in names if not os.path.lexists(folder / f"{name}.png"))

    def _export(self, path: Path, view: View) -> None:
        image = self._picture(self._snapshot(view))
        # Secrets stay off the clipboard, where one paste would post them.
        if view == "players":
            QGuiApplication.clipboard().setImage(image)
        try:
            save_png(image, path)
        except FileError as error:
            ask(self._window, "Cannot save the snapshot", str(error))
            return
        if view == "players":
            self._posted(f"Saved {path}, and copied to the clipboard.", _offer_to_open("Show the folder", path.parent))
        else:
            self._controller.notify(f"Saved {path}.", _offer_to_open("Show the folder", path.parent))

    def _at_the_end_of_a_turn(self) -> None:
        game = self._controller.session.game
        if self._settings.every_turn and (turn := turn_just_ended(game)):
            snapshot = page_of(game, "players", turn, crop=self._settings.crop).snapshot
            QTimer.singleShot(_AFTER_THE_GLIDE_MS, self, lambda: self._save_turn(snapshot))

    def _save_turn(self, snapshot: Snapshot) -> None:
        try:
            save_png(self._picture(snapshot), self._free_name(f"{_title_as_name(snapshot.title)} turn", numbered=True))
        except FileError as error:
            self._controller.notify(str(error), alarm=True)
