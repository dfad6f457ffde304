"""The real windows, off screen, on two displays of 1920 × 1080 and with user folders of their own."""

import atexit
import json
import os
import shutil
import tempfile
from pathlib import Path

import platformdirs

FOLDER = Path(tempfile.mkdtemp(prefix="hexstride-bench-"))
atexit.register(shutil.rmtree, FOLDER, ignore_errors=True)

for kind in ("config", "data", "cache", "state", "log", "pictures"):
    setattr(platformdirs, f"user_{kind}_path", lambda *_, kind=kind, **__: FOLDER / kind)

_screens = [{"name": name, "x": x, "y": 0, "width": 1920, "height": 1080} for name, x in (("own", 0), ("tv", 1920))]
(FOLDER / "screens.json").write_text(json.dumps({"screens": _screens}))
# Qt splits the option at colons, so on Windows the path must be a relative one.
os.environ["QT_QPA_PLATFORM"] = "offscreen:configfile=" + os.path.relpath(FOLDER / "screens.json")
os.environ["QT_LOGGING_RULES"] = "default.warning=false"


def settle():
    """Lets Qt deliver its events and paint."""
    from PySide6.QtWidgets import QApplication

    QApplication.processEvents()


def sit_down(session, *, players=True):
    from PySide6.QtWidgets import QApplication

    from hexstride_gui.collector import Collector
    from hexstride_gui.window.main import open_window
    from tests.gui.referee import Referee

    if QApplication.instance() is None:
        Collector(QApplication([]))  # as the app does when it starts
    window = open_window(QApplication.instance(), session)
    window.resize(1920, 1080)
    window.show()
    if players:
        window.player_view_switch.toggle_window()
        assert window.player_view_switch.display.is_open
    for _ in range(3):
        settle()
    # While the screen is frozen no fog is lifted, and a move would seem far cheaper than it is.
    if window.player_screen.frozen:
        window.player_screen.toggle_frozen()
        settle()
    assert not (session and session.encounter.preparing)
    return Referee(window)


def get_up(referee):
    referee.window.player_view_switch.display.close()
    referee.window.hide()


def frame(act, *arguments):
    """Something done at the window, and all the painting that follows."""
    act(*arguments)
    settle()
