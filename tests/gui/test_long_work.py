"""Long work shows a first answer at once, fills in, and can be cancelled."""

import pytest

from hexstride.geometry.shapes import to_geometry
from hexstride.projection.board import frame_of
from hexstride.projection.danger import danger, foes_of_the_party
from hexstride_gui import long_work
from hexstride_gui.paint.legend import reach_legend
from tests.gui.players import open_table
from tests.scenes import foe, game, play, shapes_of, token


@pytest.fixture(autouse=True)
def nothing_is_quick_enough(monkeypatch):
    monkeypatch.setattr(long_work, "_FIRST_S", 0)


def skirmish():
    return game((40, 5), token("Ann", "B2"), foe("Orc", "F3", speed=10), foe("Imp", "Z3", speed=10))


def test_danger_says_that_it_is_unfinished_until_it_has_filled_in(sit_down, qtbot, monkeypatch):
    referee, plain = sit_down(skirmish()), skirmish().encounter
    with monkeypatch.context() as held_up:
        held_up.setattr(long_work, "_SLICE_S", 0)
        referee.keys("X")
    assert ("danger", "Danger so far: 2 to go (X stops)") in reach_legend(referee.view.reach)
    qtbot.waitUntil(lambda: not referee.view.reach.foes_to_go)
    shown = to_geometry(shapes_of(referee.view.reach.danger))
    assert len(shown.geoms) == 2
    assert shown.equals(to_geometry(shapes_of(danger(plain, foes_of_the_party(plain)))))


def test_turning_danger_off_cancels_the_rest(sit_down, monkeypatch):
    monkeypatch.setattr(long_work, "_SLICE_S", 0)  # Otherwise a quick machine finishes during the key press.
    referee = sit_down(skirmish())
    referee.keys("X")
    assert referee.window.move_controller.danger_work.busy
    referee.keys("X")
    assert not referee.window.move_controller.danger_work.busy


def test_a_great_many_lights_fill_in(sit_down, qtbot):
    lamps = [{"at": [2.5 + n, 30.5], "bright": 5, "dim": 10} for n in range(50)]
    walls = [{"points": [[0, 5], [60, 5]]}]
    session = game((60, 40), token("Ann", "B2", sight=10), fog="vision", light=lamps, wall=walls)
    play(session, "Ann light torch")
    referee = sit_down(session)
    referee.window.controller.do("ambient dark")
    assert len(referee.view.frame.light.glows) < 10
    qtbot.waitUntil(lambda: len(referee.view.frame.light.glows) == 51)
    assert referee.view.frame.light == frame_of(session.encounter, {}).light


def test_with_no_fog_the_players_keep_their_picture_until_a_great_many_lights_are_ready(sit_down, qtbot):
    lamps = [{"at": [2.5 + n, 3.5], "bright": 5, "dim": 10} for n in range(50)]
    referee, players = open_table(sit_down, game((60, 8), token("Ann", "B2"), light=lamps))
    moves = players.view.moves
    referee.window.controller.do("ambient dark")
    assert moves.content.frame.light is None and moves.locked
    qtbot.waitUntil(lambda: moves.content.frame.light is not None)
    assert len(moves.content.frame.light.glows) == 50 and not moves.locked
