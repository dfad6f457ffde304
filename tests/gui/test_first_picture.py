"""The map is shown before the rest of the window has been made."""

import os
import subprocess
import sys

import pytest
from PySide6.QtCore import QPoint
from PySide6.QtWidgets import QApplication

from hexstride_gui.window.files.examples import example, examples
from hexstride_gui.window.main import MainWindow, open_window
from hexstride_gui.window.settings import Settings
from hexstride_gui.window.style import dress


def the_map(window):
    viewport = window.view.viewport()
    return viewport.mapTo(window, QPoint()), viewport.size(), window.view.viewportTransform(), window.view.frame


@pytest.fixture
def start(qtbot, qapp, monkeypatch):
    """Gives the window, and its map as it was when the rest was about to be made."""
    windows, first, furnish = [], [], MainWindow.furnish

    def look_first(window):
        assert window.is_painted
        first.append(the_map(window))
        furnish(window)

    def start_on(session):
        windows.append(open_window(qapp, session, map_first=True))
        for _ in range(3):
            QApplication.processEvents()
        return windows[-1], first[-1]

    monkeypatch.setattr(MainWindow, "furnish", look_first)
    yield start_on
    for window in windows:
        window.file_controller.close()
        window.hide()
        window.deleteLater()
    qtbot.wait(1)
    dress(qapp)


@pytest.mark.parametrize("name", examples())
def test_the_first_picture_has_the_whole_map_where_it_will_stay(start, name):
    window, first = start(example(name))
    assert first[-1].token_frames and the_map(window) == first


@pytest.mark.parametrize("text_size", [110, 125, 175])
def test_the_map_stays_put_with_larger_text_and_several_maps(start, text_size):
    Settings(text_size=text_size).save()
    session = example()
    session.add_map(example())
    window, first = start(session)
    assert the_map(window) == first


def test_the_first_picture_loads_nothing_that_only_the_rest_needs(tmp_path):
    program = """
import os, sys
from hexstride.cli import main
from hexstride_gui.window.main import MainWindow
MainWindow.furnish = lambda window: (print(*sys.modules, flush=True), os._exit(0))
import pathlib, platformdirs
platformdirs.user_config_path = platformdirs.user_data_path = lambda *_, **__: pathlib.Path(sys.argv[1])
main([])
"""
    environment = os.environ | {"QT_QPA_PLATFORM": "offscreen"}
    loaded = subprocess.check_output([sys.executable, "-c", program, tmp_path], env=environment, text=True).split()
    later = (
        *("PIL", "pypdfium2", "qtawesome", "tomlkit", "yaml"),
        *(f"hexstride.{part}" for part in ("commands.common", "creatures", "importers", "rulesets.tao")),
        *(f"hexstride_gui.{part}" for part in ("players.view", "snapshot", "window.input", "window.tools")),
    )
    assert "hexstride_gui.canvas.view" in loaded
    assert [module for module in loaded if module.startswith(later)] == []


def test_a_window_that_is_closed_while_it_has_only_its_map_closes_once_it_is_furnished(start, monkeypatch):
    furnish = MainWindow.furnish
    monkeypatch.setattr(MainWindow, "furnish", lambda window: (window.close(), furnish(window)))
    assert not start(example())[0].isVisible()
