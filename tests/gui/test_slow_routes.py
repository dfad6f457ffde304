"""A route that takes long to find fills in, and the window answers meanwhile."""

import pytest
from PySide6.QtWidgets import QApplication

from tests.scenes import game, token

WALL = [{"points": [[10, -1], [10, 17]]}]


def start_a_slow_drag(sit_down, monkeypatch, patience_ms):
    monkeypatch.setattr("hexstride_gui.window.input.move_controller._PATIENCE_MS", patience_ms)
    referee = sit_down(game((20, 20), token("Ann", "B2", speed=300), wall=WALL, grid="square"))
    referee.view.fit()
    referee.pick_up("Ann", (3.5, 1.5))
    monkeypatch.setattr("hexstride.projection.slow_preview.STEP_S", 1e-5)
    monkeypatch.setattr("hexstride_gui.window.input.long_work._FIRST_S", 1e-4)
    monkeypatch.setattr("hexstride_gui.window.input.long_work._SLICE_S", 1e-4)
    referee.hover((15.5, 1.5))
    return referee


@pytest.fixture
def referee(sit_down, monkeypatch):
    referee = start_a_slow_drag(sit_down, monkeypatch, 0)
    QApplication.processEvents()
    assert referee.view.route.receipt.total == "Finding a way…"
    assert referee.view.route.ghost.centre == (15.5, 1.5)
    return referee


def test_a_route_that_is_found_soon_enough_follows_the_last_with_nothing_between(sit_down, monkeypatch, qtbot):
    monkeypatch.setattr("hexstride_gui.window.input.long_work._SHOW_EVERY_S", 600)
    referee, shown = start_a_slow_drag(sit_down, monkeypatch, 600_000), []
    assert referee.view.route.ghost.centre == (3.5, 1.5)
    referee.window.move_controller.changed.connect(lambda: shown.append(referee.view.route))
    qtbot.waitUntil(lambda: bool(referee.view.route.line) and referee.view.route.ghost.centre == (15.5, 1.5))
    assert shown and all(route.line for route in shown)


def test_the_route_fills_in(referee, qtbot):
    qtbot.waitUntil(lambda: bool(referee.view.route.line))
    assert max(y for _, y in referee.view.route.line) > 17
    assert not referee.view.route.receipt.refusal


def test_a_drop_need_not_wait_for_the_route_to_show(referee):
    referee.drop((15.5, 1.5))
    assert referee.point("Ann") == (15.5, 1.5)
    assert referee.view.route is None and not referee.window.move_controller.route_work.busy


def test_escape_ends_the_search(referee):
    referee.keys("Esc")
    assert referee.view.route is None and not referee.window.move_controller.route_work.busy
    referee.drop("Ann")
