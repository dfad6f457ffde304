"""Frames that are kept from one order to the next must equal those that are made afresh."""

from random import Random

import pytest

from hexstride.knowledge.known import known
from hexstride.projection import board, turn_order
from hexstride.projection.reach import reach_frame
from hexstride.projection.targets import pointed_marks
from hexstride.rulesets.registry import RULE_SETS
from tests.core.random_orders import random_order, world_under
from tests.scenes import foe, game, play, token


def shown_of(encounter):
    return board._token_frames.__wrapped__(encounter, {}), turn_order.turn_order_of.__wrapped__(encounter, {})


@pytest.mark.parametrize("rules", RULE_SETS)
def test_kept_token_frames_and_rows_are_as_if_new(rules, monkeypatch):
    chance = Random(rules)
    session = world_under(rules, chance)
    for _ in range(25):
        session.do(random_order(chance, session))
        for encounter in (session.encounter, known(session.encounter)):
            kept = shown_of(encounter)
            with monkeypatch.context() as patch:
                for module in (board, turn_order):
                    patch.setattr(module, "reused", lambda map, what, given, make: make())
                assert kept == shown_of(encounter)


@pytest.mark.parametrize("rules", RULE_SETS)
def test_what_is_kept_over_a_wound_is_as_if_new(rules):
    chance = Random(rules)
    session = world_under(rules, chance)
    for _ in range(12):
        victim = chance.choice(session.encounter.tokens)
        wound = f'"{victim.name}" hp {chance.choice(("20", "-3", "-11", "+4", "1", "0"))}'
        session.do(wound if chance.random() < 0.7 else random_order(chance, session))
        encounter = session.encounter
        first, last = encounter.tokens[0].id, encounter.tokens[-1].id
        assert reach_frame(encounter, first) == reach_frame.__wrapped__(encounter, first)
        assert pointed_marks(encounter, first, last) == pointed_marks.__wrapped__(encounter, first, last)


def test_a_wound_keeps_the_reach_and_a_move_does_not():
    session = game((9, 9), token("Ann", "B2", hp=9), foe("Orc", "E5"))
    reach = reach_frame(session.encounter, 1)
    play(session, "Ann hp -1")
    assert reach_frame(session.encounter, 1) is reach
    play(session, "Orc place D4")
    assert reach_frame(session.encounter, 1) != reach
