"""What the `hexstride` command asks of Qt: a window, or a picture."""

import os
import sys
from pathlib import Path

from PySide6.QtWidgets import QApplication

from hexstride.errors import BadValue
from hexstride.frame.sheet import Sheet
from hexstride.session.session import Session
from hexstride_gui.display import display_problem


def write_snapshot(sheet: Sheet, path: Path, cell_px: float | None) -> None:
    from hexstride_gui.snapshot.page import draw_snapshot, save_png

    if QApplication.instance() is None:
        # Elsewhere the usual platform needs no display, and only it knows the system's fonts.
        QApplication(["hexstride", *(["-platform", "offscreen"] if _needs_display() else [])])
    save_png(draw_snapshot(sheet, cell_px), path)


def run_app(session: Session | None) -> int:
    from hexstride_gui.window.main import open_window

    if _needs_display() and (problem := display_problem(os.environ)):
        raise BadValue(problem)
    app = QApplication(["hexstride"])
    window = open_window(app, session)
    window.show()
    return app.exec()


def _needs_display() -> bool:
    return sys.platform not in ("win32", "darwin")
