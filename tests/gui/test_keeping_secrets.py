"""The referee's own hands, in the real window, give nothing away."""

import json

from PySide6.QtGui import QGuiApplication

from hexstride.cli import main
from hexstride.interaction.gestures import Gesture, aim_at
from hexstride.projection.preview import preview
from hexstride.projection.report import page_of, turns_played
from hexstride.session.opening import load
from hexstride.session.player_api import PlayerApi
from tests.scenes import foe, game, logged, play, scenario, state, token, uvtt

PLATE = [{"kind": "difficult", "name": "plate", "hidden": True, "cells": ["D2"]}]


def innkeeper(at, disguise="neutral"):
    return foe("Vampire", at, alias="Innkeeper", disguise=disguise)


def warnings_of_drag(session, point):
    encounter = session.encounter
    return preview(encounter, Gesture(1, aim_at(encounter, 1, point, "safest")), {}).receipt.warnings


def test_a_dragged_hero_walks_into_the_trap_and_may_be_let_go_on_out_of_turn(sit_down):
    referee = sit_down(game((8, 3), token("Ann", "A2", speed=40), foe("Orc", "H1"), terrain=PLATE))
    referee.window.controller.do("next")
    assert warnings_of_drag(referee.session, (5.5, 1.5)) == ("Ann springs the hidden plate in D2.",)
    referee.drag("Ann", "F2")
    assert referee.state("Ann")["at"] == "D2"
    referee.press("Let it go on")
    assert referee.state("Ann")["at"] == "F2"


def test_a_file_that_is_let_go_on_stays_together(sit_down):
    referee = sit_down(game((9, 3), token("Ann", "B2"), token("Bram", "A2"), terrain=PLATE, fight=False))
    referee.window.controller.do("Ann lead E2 with Bram")
    assert (referee.state("Ann")["at"], referee.state("Bram")["at"]) == ("D2", "C2")
    referee.press("Let it go on")
    assert (referee.state("Ann")["at"], referee.state("Bram")["at"]) == ("E2", "D2")


def test_an_unaware_move_that_is_too_dear_is_refused_and_can_be_allowed():
    session = game((12, 3), token("Ann", "A2"), foe("Ghost", "L1", hidden=True))
    assert session.do("Ann move J2 unaware").refusal == "no-points"
    play(session, session.overruling("Ann move J2 unaware"))
    assert state(session, "Ann")["at"] == "J2"


def test_only_the_referee_hears_what_someone_in_disguise_could_do():
    session = game((5, 1), token("Ann", "B1"), innkeeper("A1"))
    assert warnings_of_drag(session, (3.5, 0.5)) == ("provokes Vampire, in disguise",)
    assert session.do("Ann move D1").provokes == ["Vampire"]
    assert not session.history.latest.seen[0].provokes
    session = game((5, 1), token("Ann", "A1"), innkeeper("B1"))
    assert session.do("Ann move D1", "players").at == "D1"
    assert not any("disguise" in line for line in logged(session.game.records, "players"))
    assert "would be stopped by Vampire in B1" in play(session, "undo", "Ann move D1 unaware").notes[0]
    assert state(session, "Vampire")["side"] == "orcs"


def test_a_foe_disguised_as_one_of_the_party_is_theirs_to_move_and_take_back():
    session = game((5, 2), token("Ann", "A1"), innkeeper("B1", "party"))
    outcome = session.do("Innkeeper move E1", "players")
    assert (outcome.at, outcome.provokes) == ("E1", [])
    assert session.do("undo", "players").ok


def test_a_new_map_starts_with_the_fog_on_the_table_but_not_in_a_script(sit_down):
    referee = sit_down(game((5, 5), token("Ann", "A1"), fog="vision"))
    referee.window.controller.do("map new square 9 9 Cellar")
    referee.session.add_map(game((4, 4)))
    play(referee.session, "map new square 9 9 Attic")
    assert [board.fog.kind for board in referee.session.encounter.boards] == ["vision", "vision", "vision", "off"]


def test_unexplored_ground_is_refused_as_that():
    session = game((8, 1), token("Ann", "A1"), fog="manual")
    play(session, "reveal A1 B1")
    for order in ("Ann move E1", "Ann move E1 B1", "Ann step B1 C1 D1 E1"):
        assert session.do(order, "players").message in ("E1 is unexplored.", "C1 is unexplored."), order


def test_the_players_see_a_title_only_once_the_referee_gives_one(sit_down, tmp_path):
    (tmp_path / "the-lich.dd2vtt").write_text(uvtt())
    referee = sit_down(load(tmp_path / "the-lich.dd2vtt"))
    window = referee.window
    window.settings.snapshots = str(tmp_path / "posts")
    window.exporter.quick_snapshot()
    window.exporter.report_to(tmp_path / "report", "players")
    window.exporter.copy_text()
    window.player_view_switch.show_in_this_window(True)
    shown = [
        window.windowTitle(),
        PlayerApi(referee.session).frame().banner.title,
        QGuiApplication.clipboard().text(),
        (tmp_path / "report" / "index.html").read_text(encoding="utf-8"),
        next((tmp_path / "posts").iterdir()).name,
    ]
    assert not [text for text in shown if "lich" in text]
    window.player_view_switch.show_in_this_window(False)
    assert "the-lich" in window.windowTitle()
    play(referee.session, "title The Old Crypt")
    referee.session.save(tmp_path / "saved.hexstride")
    assert load(tmp_path / "saved.hexstride").info("players")["name"] == "The Old Crypt"
    play(referee.session, "undo")
    assert referee.session.info("players")["name"] == ""


def test_nothing_is_posted_of_a_game_that_opened_behind_a_frozen_screen(sit_down):
    referee = sit_down(game((5, 5), token("Ann", "A1")))
    window = referee.window
    window.player_screen.toggle_frozen()
    window.controller.open(game((5, 5), foe("Dragon", "C3")))
    QGuiApplication.clipboard().setText("as it was")
    window.exporter.copy_text()
    assert QGuiApplication.clipboard().text() == "as it was"
    window.player_screen.toggle_frozen()
    window.exporter.copy_text()
    assert "Dragon" in QGuiApplication.clipboard().text()


def test_the_players_report_has_wounds_but_not_hit_points_that_were_typed_in():
    session = game((5, 5), token("Ann", "A1"), token("Ogre", "C3"))
    play(session, "Ogre hp 59", "Ogre set side orcs", "Ann hp 12", "Ann hp -3")
    (page,) = (page_of(session.game, "players", turn) for turn in turns_played(session.game, "players"))
    assert len(page.log) == 1
    assert "loses 3" in page.log[0]


def test_the_command_line_tells_what_the_players_know(tmp_path, capsys):
    path = tmp_path / "ambush.toml"
    path.write_text(scenario((5, 1), token("Ann", "A1"), innkeeper("B1"), foe("Ghost", "E1", hidden=True)))
    assert main(["info", str(path), "--json", "--view", "players"]) == 0
    tokens = json.loads(capsys.readouterr().out)["tokens"]
    assert {name: each["side"] for name, each in tokens.items()} == {"Ann": "party", "Innkeeper": "neutral"}
    assert tokens["Ann"]["threatened_by"] == []
