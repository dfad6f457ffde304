"""What the `hexstride` command asks of Qt: a window, or a picture."""

from __future__ import annotations

import os
import sys
from collections.abc import Iterable
from pathlib import Path

from PySide6.QtCore import QEvent, QObject, QTimer, Signal
from PySide6.QtGui import QFileOpenEvent
from PySide6.QtWidgets import QApplication

from hexstride.errors import BadValue
from hexstride.lazy import lazy_imports
from hexstride.session.session import Session
from hexstride_gui.collector import Collector
from hexstride_gui.x11 import display_problem

with lazy_imports():
    from hexstride.frame.snapshot import ReportPage, Snapshot
    from hexstride_gui.snapshot import report
    from hexstride_gui.snapshot.page import draw_snapshot, save_png
    from hexstride_gui.svg import svg_picture, svg_remarks
    from hexstride_gui.window.main import open_window


def _start_without_a_window() -> None:
    if QApplication.instance() is None:
        # Elsewhere the usual platform needs no display, and only it knows the system's fonts.
        QApplication(["hexstride", *(["-platform", "offscreen"] if _needs_display() else [])])


def write_snapshot(snapshot: Snapshot, path: Path, cell_px: float | None) -> None:
    _start_without_a_window()
    save_png(draw_snapshot(snapshot, cell_px), path)


def write_report(pages: Iterable[ReportPage], folder: Path) -> list[str]:
    """Return a sentence for each file that was in the way, and was kept."""
    _start_without_a_window()
    return report.write_report(pages, folder).kept


def draw_svg(data: bytes) -> tuple[bytes, list[str]]:
    """Return a PNG, and remarks on what was left out of it."""
    _start_without_a_window()
    return svg_picture(data), svg_remarks(data)


class Application(QApplication):
    """The Qt application, which also passes on the files that the desktop asks it to open."""

    file_opened = Signal(Path)

    def __init__(self, arguments: list[str]) -> None:
        super().__init__(arguments)
        if sys.platform == "darwin":
            self.installEventFilter(self)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        """macOS hands over a double-clicked file as an event, not as an argument."""
        if isinstance(event, QFileOpenEvent):
            self.file_opened.emit(Path(event.file()))
        return False


def run_app(session: Session | None, complaint: str = "", then_open: Path | None = None) -> int:
    if _needs_display() and (problem := display_problem(os.environ)):
        raise BadValue(problem)
    app = Application(["hexstride"])
    waiting = [then_open] if then_open else []
    app.file_opened.connect(lambda path: waiting.append(path))
    window = open_window(app, session, map_first=True)
    app.file_opened.disconnect()
    app.file_opened.connect(window.file_controller.open)
    if complaint:
        window.controller.notify(complaint, alarm=True, stays=True)
    if waiting:
        QTimer.singleShot(0, window, lambda: window.file_controller.open(waiting[-1]))
    window.controller.opened.connect(Collector(window).free_the_closed_game)
    return app.exec()


def _needs_display() -> bool:
    return sys.platform not in ("win32", "darwin")
