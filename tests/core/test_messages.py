"""Events are data, and are worded for whoever reads them."""

from hexstride.model.journal import Command
from hexstride.projection.log import log_of
from hexstride.session.opening import load
from hexstride.values import TokenId
from tests.scenes import EXAMPLE, foe, game, logged, play, token


def test_tokens_given_as_ids_are_never_mistaken_for_one_whose_name_joins_theirs():
    session = game(
        (6, 1), foe("Goblin", "A1"), foe("Boss", "B1"), foe("Goblin Boss", "C1"), token("Ann", "F1"), fight=False
    )
    play(session, Command("fight", None, ("start", TokenId(1), TokenId(2), TokenId(3))))
    assert [each.name for each in session.encounter.tokens if each.fighting] == ["Goblin", "Boss", "Goblin Boss"]


def test_an_alias_changes_only_its_own_tokens_name():
    session = game(
        (6, 1), token("Ann", "A1"), foe("Goblin 2", "B1"), foe("Goblin", "F1", alias="Stranger"), rules="tao"
    )
    play(session, "Ann attack Goblin 2", "round", "Ann place E1", "Ann attack Goblin")
    attacks = [line for line in logged(session.game.records, "players") if line.startswith("attacks")]
    assert attacks == ["attacks Goblin 2", "attacks Stranger"]


def test_an_alias_does_not_change_other_words():
    session = game((4, 1), token("Ann", "A1"), foe("Round", "D1", alias="Stranger"))
    play(session, "round")
    assert logged(session.game.records, "players") == ["Round 2"]


def test_a_receipt_names_a_creature_as_the_players_know_it():
    session = game((4, 1), token("Ann", "A1"), foe("Spy", "B1", side="neutral", alias="Beggar"))
    assert session.do("Ann move C1", "players").charges[1].what == "passing Beggar"
    assert session.game.records[-1].events[0].charges[1].label == "passing Spy"


def test_visible_terrain_keeps_its_name_when_a_hidden_patch_has_the_same():
    mud = {"kind": "difficult", "name": "mud"}
    session = game(
        (5, 1), token("Ann", "A1"), terrain=[mud | {"cells": ["B1"]}, mud | {"cells": ["E1"], "hidden": True}]
    )
    assert [charge.what for charge in session.do("Ann move B1", "players").charges] == ["move", "mud"]


def test_a_move_is_worded_by_its_own_map_whichever_is_on_view():
    session = load(EXAMPLE.with_name("the-high-road.toml"))
    step = next(spot for spot in session.reach("Company") if spot.cost == 5)
    play(session, "map new square 10 10 Cave")
    assert play(session, f"Company move {step.at}").message.endswith(", 5 miles.")
    assert log_of(session.game.records, {}, 1)[0].total == "5 miles"
    assert play(session, f"Company journey {step.at}").ok


def test_the_log_follows_a_change_of_units_and_survives_a_save(tmp_path):
    session = game((2, 1), token("Bat", "A1", speeds={"fly": 30}))
    play(session, "Bat mode fly", "Bat rise 10", "units metres")
    session.save(tmp_path / "bat.hexstride")
    assert log_of(load(tmp_path / "bat.hexstride").game.records, {}, 1)[0].text == "rises to 3 m"


def test_a_die_is_named_for_its_roller_whatever_the_bonus():
    session = game((4, 1), token("Ann", "A1", initiative_bonus=2), rules="srd-5.2")
    play(session, "roll-initiative")
    assert log_of(session.game.records, {}, 1)[0].rolled_for == "Ann"


def test_a_verb_agrees_with_its_zone():
    session = game((9, 9), fight=False)
    for name, said in (("caltrops", "are"), ("darkness", "is"), ("wall of thorns", "is")):
        assert play(session, f"zone circle at E5 size=5 name={name}").message == f"The {name} {said} laid."
