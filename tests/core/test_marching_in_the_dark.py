"""A party whose torch is not in front."""

import pytest

from tests.scenes import foe, game, play, state, token


def with_the_torch_behind(**keys):
    party = token("Ann", "C1"), token("Bram", "B1"), token("Cyra", "A1")
    session = game((30, 2), *party, foe("Orc", "R2"), rules="srd-5.2", fight=False, **keys)
    play(session, "ambient dark", "fog vision", "Bram light torch")
    return session


def questions(session):
    return [question for event in session.history.latest.events for question in event.questions]


@pytest.mark.parametrize("manner", ["", "abreast"])
def test_all_halt_together_where_a_followers_torch_shows_a_foe(manner):
    session = with_the_torch_behind()
    play(session, f"Ann lead AB1 with Bram Cyra {manner} unaware")
    # The torch is dim to 40 feet, and from J1 the orc is a little further.
    assert [state(session, name)["at"] for name in ("Ann", "Bram", "Cyra")] == ["L1", "K1", "J1"]
    (question,) = questions(session)
    assert session.do(question.answers[0].commands).ok
    assert [state(session, name)["at"] for name in ("Ann", "Bram", "Cyra")] == ["AB1", "AA1", "Z1"]


def test_a_march_that_ends_short_of_the_foe_is_not_halted():
    session = with_the_torch_behind()
    play(session, "Ann lead H1 with Bram Cyra unaware")
    assert (state(session, "Ann")["at"], questions(session)) == ("H1", [])


@pytest.mark.parametrize("manner", ["", "abreast"])
@pytest.mark.parametrize("zone", ["spirit guardians on Bram", "circle at H2 size=5 harm=1d6 affects=foes by Bram"])
def test_a_follower_may_hold_a_zone(zone, manner):
    session = with_the_torch_behind()
    play(session, f"zone {zone}")
    zones = session.encounter.zones
    assert play(session, f"Ann lead J1 with Bram Cyra {manner} unaware").harms == []
    assert [state(session, name)["at"] for name in ("Ann", "Bram", "Cyra")] == ["J1", "I1", "H1"]
    assert session.encounter.zones == zones


def test_a_follower_who_holds_a_zone_takes_the_stairs_with_the_rest():
    session = with_the_torch_behind()
    play(session, "zone spirit guardians on Cyra", "link C1 to AB1", "Ann take-stairs")
    assert all(each.point[0] > 25 for each in session.encounter.tokens[:3])


@pytest.mark.parametrize("carrier", ["Ann", "Bram", "Cyra"])
def test_a_party_that_marches_in_its_own_darkness_sees_nothing_and_is_not_halted(carrier):
    session = with_the_torch_behind()
    play(session, f"zone darkness on {carrier}", "ambient bright", "Ann lead AB1 with Bram Cyra unaware")
    assert (state(session, "Cyra")["at"], questions(session)) == ("Z1", [])
