"""Shoves and stairs, with the mouse and on the players' screen."""

import pytest

from tests.gui.players import open_table
from tests.scenes import foe, game, play, token


def on_a_brink():
    pit = [{"kind": "pit", "cells": ["D2"]}]
    return game((8, 4), token("Ann", "B2"), foe("Orc", "C2"), rules="srd-5.2", terrain=pit)


def test_a_drop_on_a_foe_shows_the_fall_and_then_makes_it(sit_down):
    referee = sit_down(on_a_brink())
    referee.pick_up("Ann", "Orc")
    route = referee.window.view.route
    assert (route.receipt.total, route.ghost.centre) == ("Shove, pull or grab", (3.5, 1.5))
    assert "falls 10 ft" in route.receipt.warnings[0]
    referee.drop("Orc")
    referee.choose("Shove Orc to D2: falls 10 ft (1d6)")
    assert referee.state("Orc")["elevation"] == -10


def test_stairs_are_linked_across_maps_by_two_clicks_and_taken_by_a_drop(sit_down):
    session = game((8, 4), token("Ann", "A2"))
    play(session, "map new square 8 4 Crypt")
    referee = sit_down(session)
    referee.window.tools.take("link stairs")
    referee.click("F3")
    referee.press("On First map")
    referee.click("C2")
    referee.window.tools.take(None)
    assert [mark.text for mark in referee.window.view.frame.stairs] == ["To Crypt"]
    referee.drag("Ann", "C2")
    assert (referee.state("Ann")["map"], referee.state("Ann")["at"]) == ("Crypt", "F3")


def test_the_players_grab_and_take_stairs_on_their_own_screen(sit_down):
    session = on_a_brink()
    play(session, "link A3 to H4")
    referee, players = open_table(sit_down, session)
    players.tap("Ann")
    players.press("Grab")
    players.tap("Orc")
    players.drag("Ann", "A3")
    assert (referee.state("Ann")["at"], referee.state("Orc")["conditions"]) == ("H4", ["grappled"])


@pytest.mark.parametrize("grid", ["square", "hex-pointy", "none"])
@pytest.mark.parametrize("speeds", [{}, {"fly": 60}], ids=["walker", "flier"])
def test_a_drop_in_rock_or_off_a_map_that_has_stairs_moves_nobody_there(sit_down, grid, speeds):
    pit, ann = [{"kind": "pit", "cells": ["A3"]}], token("Ann", "B2", speeds=speeds)
    session = game("...### ...### ...### ...###", ann, grid=grid, terrain=pit, fight=False)
    play(session, "link A1 to B4", *(["Ann mode fly"] if speeds else []))
    referee = sit_down(session)
    for point in ((5, 2), (4.5, 0.5), (5, -0.5)):
        referee.drag("Ann", point)
        assert referee.point("Ann")[0] < 3.5
