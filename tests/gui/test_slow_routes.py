"""A route or a reach that takes long to find fills in, and the window answers meanwhile."""

import pytest
import shapely
from PySide6.QtWidgets import QApplication

from hexstride.geometry.shapes import to_geometry
from tests.gui.players import open_table
from tests.gui.referee import CTRL
from tests.scenes import game, play, token

WALL = [{"points": [[10, -1], [10, 17]]}]


def slow_down(monkeypatch):
    monkeypatch.setattr("hexstride.projection.slow_preview.STEP_S", 1e-5)
    monkeypatch.setattr("hexstride_gui.long_work._FIRST_S", 1e-4)
    monkeypatch.setattr("hexstride_gui.long_work._SLICE_S", 1e-4)


def start_a_slow_drag(sit_down, monkeypatch, patience_ms):
    monkeypatch.setattr("hexstride_gui.window.input.route_work._PATIENCE_MS", patience_ms)
    referee = sit_down(game((20, 20), token("Ann", "B2", speed=300), wall=WALL, grid="square"))
    referee.view.fit()
    referee.pick_up("Ann", (3.5, 1.5))
    slow_down(monkeypatch)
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
    monkeypatch.setattr("hexstride_gui.long_work._SHOW_EVERY_S", 600)
    referee, shown = start_a_slow_drag(sit_down, monkeypatch, 600_000), []
    assert referee.view.route.ghost.centre == (3.5, 1.5)
    referee.window.move_controller.changed.connect(lambda: shown.append(referee.view.route))
    qtbot.waitUntil(lambda: bool(referee.view.route.line) and referee.view.route.ghost.centre == (15.5, 1.5))
    assert shown and all(route.line for route in shown)


def test_the_route_fills_in(referee, qtbot):
    qtbot.waitUntil(lambda: bool(referee.view.route.line))
    assert max(y for _, y in referee.view.route.line) > 17
    assert not referee.view.route.receipt.refusal


def test_a_drop_is_carried_out_once_its_way_is_found(referee, qtbot):
    referee.drop((15.5, 1.5))
    QApplication.processEvents()
    assert (referee.point("Ann"), referee.view.route.receipt.hint) == ((1.5, 1.5), "Esc gives up")
    referee.hover((3.5, 3.5), CTRL)
    qtbot.waitUntil(lambda: referee.point("Ann") == (15.5, 1.5))
    assert referee.view.route is None and not referee.window.move_controller.route_work.busy


@pytest.mark.parametrize("next_act", [lambda it: it.click((5.5, 5.5)), lambda it: it.press("End turn")])
def test_a_drop_that_is_still_looking_for_its_way_is_finished_before_the_next_click(referee, next_act):
    referee.drop((15.5, 1.5))
    next_act(referee)
    assert referee.point("Ann") == (15.5, 1.5)
    assert referee.view.route is None


def test_escape_gives_up_a_drop_that_is_still_looking_for_its_way(referee):
    referee.drop((15.5, 1.5))
    referee.keys("Esc")
    assert referee.view.route is None and not referee.window.move_controller.route_work.busy
    assert referee.point("Ann") == (1.5, 1.5)


def test_escape_ends_the_search(referee):
    referee.keys("Esc")
    assert referee.view.route is None and not referee.window.move_controller.route_work.busy
    referee.drop("Ann")


@pytest.fixture
def players(sit_down, monkeypatch):
    _, players = open_table(sit_down, game((20, 20), token("Ann", "I2", speed=300), wall=WALL, grid="square"))
    slow_down(monkeypatch)
    return players


def test_the_route_fills_in_on_the_players_screen(players, qtbot):
    moves = players.view.moves
    players.touch(f1=("press", "Ann"))
    players.touch(f1=("move", "L2"))
    assert moves.finder.is_searching
    qtbot.waitUntil(lambda: bool(moves.route and moves.route.line))
    assert max(y for _, y in moves.route.line) > 17


def test_the_players_drop_is_made_once_its_route_is_found(players, qtbot):
    players.drag("Ann", "L2")
    assert (players.view.moves.route.receipt.total, players.labels) == ("Finding a way…", ["Cancel"])
    qtbot.waitUntil(lambda: players.referee.state("Ann")["at"] == "L2")
    assert players.view.moves.route is None


@pytest.mark.parametrize(
    "next_press", [lambda it: it.tap("C5"), lambda it: it.tap("I2"), lambda it: it.drag("C5", "C7")]
)
def test_the_players_drop_is_finished_before_their_next_press(players, next_press):
    players.drag("Ann", "L2")
    assert players.view.moves.finder.is_searching
    next_press(players)
    assert players.referee.state("Ann")["at"] == "L2"


def test_a_tap_that_still_waits_for_its_route_gives_way_to_the_next(players, qtbot):
    players.tap("L2")
    players.tap("G2")
    qtbot.waitUntil(lambda: players.labels == ["Move here", "Cancel"])
    players.tap("Move here")
    assert players.referee.state("Ann")["at"] == "G2"


def test_the_players_tap_asks_to_be_confirmed_once_its_route_is_found(players, qtbot):
    players.tap("L2")
    assert players.labels == ["Cancel"]
    qtbot.waitUntil(lambda: players.labels == ["Move here", "Cancel"])
    assert players.referee.state("Ann")["at"] == "I2"


@pytest.mark.parametrize("who", ["players", "referee"])
def test_a_drop_that_still_waits_for_its_route_can_be_called_off(players, qtbot, who):
    players.drag("Ann", "L2")
    if who == "players":
        players.tap("Cancel")
    else:
        players.referee.window.player_screen.toggle("locked")
    assert not players.view.moves.finder.is_searching
    qtbot.wait(100)
    assert (players.referee.state("Ann")["at"], players.view.moves.route) == ("I2", None)


def behind_a_short_wall(monkeypatch):
    monkeypatch.setattr("hexstride.movement.gridless.reach._FEW_CORNERS", 0)
    monkeypatch.setattr("hexstride.projection.reach_search.STEP_S", 0)
    slow_down(monkeypatch)
    tokens = token("Ann", [8, 10]), token("Bram", [2, 2])
    session = game((20, 20), *tokens, wall=[{"points": [[10, 9], [10, 11]]}], grid="none", rules="explore")
    play(session, "phase moves")
    return session


def shades(reach, *point):
    return to_geometry(reach.safe).covers(shapely.Point(point))


def test_a_slow_reach_shows_where_straight_lines_lead_and_then_fills_in(sit_down, monkeypatch, qtbot):
    referee = sit_down(behind_a_short_wall(monkeypatch))
    controller, work = referee.window.controller, referee.window.move_controller.reach_work
    controller.select([])
    controller.do("Ann place 8,10.5")
    controller.select([1])
    assert work.busy and shades(referee.view.reach, 4, 10) and not shades(referee.view.reach, 11, 10)
    controller.select([])
    assert not work.busy and referee.view.reach is None
    controller.select([1])
    qtbot.waitUntil(lambda: not work.busy)
    assert shades(referee.view.reach, 11, 10)


def test_a_slow_reach_fills_in_on_the_players_screen(sit_down, monkeypatch, qtbot):
    moves = open_table(sit_down, behind_a_short_wall(monkeypatch))[1].view.moves
    moves.select(2)
    assert moves.reach_work.busy and shades(moves.reach, 4, 2)
    moves.select(1)
    qtbot.waitUntil(lambda: not moves.reach_work.busy)
    assert shades(moves.reach, 11, 10)
