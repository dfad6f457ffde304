"""A creature's number tells the players nothing of those that they have not seen."""

import pytest

from hexstride.session.habits import Habits
from hexstride.session.opening import load
from hexstride.session.player_api import PlayerApi
from hexstride.session.replies import play_replies
from tests.gui.players import open_table
from tests.gui.test_no_leaks import all_they_get
from tests.scenes import foe, game, logged, play, token

SWAPPED = "Names are swapped, so that the players cannot count the unseen: Goblin 4 is now Goblin 1"


def lair(unseen=3, **keys):
    """Ann sees four cells. The goblin with the last number is the nearest to her."""
    far = (foe(f"Goblin {n}", f"P{n}", hp=n) for n in range(1, unseen + 1))
    near = foe(f"Goblin {unseen + 1}", "H1", hp=9)
    return game((16, 4), token("Ann", "A1", sight=20, speed=90), near, *far, fog="vision", **keys)


def watched(session):
    session.habits = Habits(numbers_as_met=lambda: True)
    return session


def places(session, view="referee"):
    return {name: each["at"] for name, each in session.info(view)["tokens"].items() if name != "Ann"}


def labels(frame):
    return [each.face.label for each in frame.token_frames]


def test_the_first_goblin_that_is_met_is_goblin_1_on_both_screens(sit_down):
    referee, players = open_table(sit_down, lair())
    referee.drag("Ann", "F1")
    assert labels(players.view.moves.content.frame) == ["An", "G1"]
    assert places(referee.session) == {"Goblin 1": "H1", "Goblin 4": "P1", "Goblin 2": "P2", "Goblin 3": "P3"}
    assert referee.state("Goblin 1")["hp"] == 9
    assert referee.notice == f"{SWAPPED}. Ann stops short: Goblin 1, now in sight."
    referee.keys("Ctrl+Z")
    assert places(referee.session) == places(lair())


def test_those_in_view_are_numbered_when_the_screen_opens(sit_down):
    session = lair()
    play(session, "Ann place E1")
    referee, players = open_table(sit_down, session)
    assert labels(players.view.moves.content.frame) == ["An", "G1"]
    assert referee.notice == f"{SWAPPED}."


def test_an_undo_does_not_bring_the_old_number_back_to_their_screen(sit_down):
    session = lair()
    play(session, "Ann place E1", "Ann place F1")
    referee, players = open_table(sit_down, session)
    for keys, at in (("Ctrl+Z", "F1"), ("Ctrl+Z", "E1"), ("Ctrl+Y", "F1")):
        referee.keys(keys)
        assert labels(players.view.moves.content.frame) == ["An", "G1"]
        assert (referee.state("Ann")["at"], referee.state("Goblin 1")["at"]) == (at, "H1")


def test_a_screen_that_is_first_opened_while_frozen_shows_the_new_number(sit_down, tmp_path):
    session = lair()
    play(session, "Ann place E1", "prepare on", "Goblin 4 place P4", "Goblin 3 place G1")
    referee, players = open_table(sit_down, session)
    assert labels(players.view.moves.content.frame) == ["An", "G1"]
    referee.session.save(tmp_path / "lair.hexstride")
    session = watched(load(tmp_path / "lair.hexstride"))
    play(session, "prepare off")
    assert places(session) == {"Goblin 1": "P4", "Goblin 2": "G1", "Goblin 3": "P2", "Goblin 4": "P1"}


def test_those_in_view_are_numbered_for_a_snapshot_and_so_are_those_met_after_it(sit_down):
    referee = sit_down(lair())
    referee.window.controller.do("Ann place E1")
    assert places(referee.session, "players") == {"Goblin 4": "H1"}
    referee.window.exporter.copy_snapshot()
    referee.window.controller.do("Goblin 3 place G1")
    assert places(referee.session, "players") == {"Goblin 1": "H1", "Goblin 2": "G1"}


def test_the_referee_can_keep_the_numbers(sit_down):
    referee, players = open_table(sit_down, lair())
    referee.window.table["numbers_as_met"].trigger()
    referee.drag("Ann", "F1")
    assert labels(players.view.moves.content.frame) == ["An", "G4"]


def test_a_script_keeps_its_names_unless_it_asks():
    session = lair()
    play(session, "Ann place E1")
    assert places(session, "players") == {"Goblin 4": "H1"}
    assert play(session, "renumber").notes == [f"{SWAPPED}."]
    assert places(session, "players") == {"Goblin 1": "H1"}


def test_a_name_that_they_have_seen_stays_when_it_is_out_of_sight_and_after_a_save(tmp_path):
    session = watched(lair())
    play(session, "Ann place E1", "Ann place A1")
    session.save(tmp_path / "lair.hexstride")
    session = watched(load(tmp_path / "lair.hexstride"))
    play(session, "Goblin 4 place B1")
    assert places(session) == {"Goblin 1": "H1", "Goblin 2": "B1", "Goblin 4": "P2", "Goblin 3": "P3"}
    assert session.history.latest.events[0].name == "Goblin 2"


def test_nobody_is_met_while_the_referee_prepares():
    session = watched(lair())
    play(session, "prepare on", "Goblin 1 place B1", "Goblin 1 place P1", "Goblin 3 place B1", "Goblin 4 place C1")
    play(session, "prepare off")
    assert places(session, "players") == {"Goblin 1": "B1", "Goblin 2": "C1"}


def test_an_alias_shows_no_number_until_it_is_dropped_and_blocking_follows_the_creature():
    tokens = token("Ann", "A1", blocks=["Spy 2"]), foe("Spy", "C1", hidden=True), foe("Spy 2", "D1", alias="Beggar")
    session = watched(game((6, 1), *tokens))
    play(session, "Ann move B1")
    assert places(session) == {"Spy": "C1", "Spy 2": "D1"}
    play(session, "Spy 2 set alias")
    assert places(session, "players") == {"Spy": "D1"}
    assert session.encounter.tokens[0].blocks == ("Spy",)


@pytest.mark.usefixtures("qapp")
def test_one_goblin_and_one_of_four_look_the_same_to_the_players():
    alone, one_of_four = watched(lair(0)), watched(lair(3))
    for session in (alone, one_of_four):
        assert session.do("Ann move E1", "players").at == "D1"
        play(session, "Goblin 1 move F1")
    assert all_they_get(alone) == all_they_get(one_of_four)
    assert logged(alone.game.records, "players") == logged(one_of_four.game.records, "players")


@pytest.mark.usefixtures("qapp")
def test_several_that_are_met_together_keep_their_order_in_the_turn_strip():
    def meeting(unseen):
        cells = [*(f"P{n + 1}" for n in range(unseen)), "H1", "H2", "G2"]
        goblins = (foe(f"Goblin {n}", cell) for n, cell in enumerate(cells, 1))
        session = watched(game((16, 4), token("Ann", "A1", sight=20), *goblins, fog="vision", rules="srd-5.2"))
        play(session, "Ann place E1")
        return session

    three, three_of_four = meeting(0), meeting(1)
    assert places(three_of_four) == {"Goblin 4": "P1", "Goblin 1": "H1", "Goblin 2": "H2", "Goblin 3": "G2"}
    strips = [[row.title for row in PlayerApi(each).frame().strip] for each in (three, three_of_four)]
    assert strips[0] == strips[1] == ["Ann", "Goblin 1", "Goblin 2", "Goblin 3"]


def test_a_swap_does_not_cut_a_posted_reply_short():
    keys = {"wall": [{"points": [[1, 1], [1, 3]]}], "door": [{"name": "gate", "points": [[1, 0], [1, 1]]}]}
    tokens = token("Ann", "A1"), foe("Goblin 1", "F3", hidden=True), foe("Goblin 2", "F1")
    session = watched(game((6, 3), *tokens, fog="vision", **keys))
    assert [reply.played for reply in play_replies(session, "Ann open gate\nAnn move B1")] == [True, True]
    assert places(session, "players") == {"Goblin 1": "F1"}
