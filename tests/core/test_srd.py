import pytest

from tests.scenes import foe, game, play, state, token


def test_a_reaction_makes_a_foe_safe_for_everyone_until_its_turn():
    tokens = token("Ann", "A1", initiative=9), foe("Orc", "B2", initiative=5), token("Bo", "C3", initiative=1)
    session = game((9, 3), *tokens, rules="srd-5.1")
    play(session, "Orc react")
    assert session.do("Orc react").refusal == "not-allowed"
    assert play(session, "Bo move F3").provokes == []
    assert play(session, "undo", "next", "Bo move F3").provokes == ["Orc"]
    assert play(session, "Orc react", "next", "next", "Ann move F1").provokes == []


def test_a_route_prefers_one_foe_twice_to_two_foes_once():
    session = game((9, 7), token("Ann", "A4", speed=40), foe("Orc", "C2", reach=10), foe("Imp", "F6"), rules="srd-3.5")
    assert play(session, "Ann step B4 C4", "Ann move I4").provokes == []


def test_an_extra_action_allows_two_manoeuvres_and_no_third():
    session = game((3, 1), token("Ann", "A1", extra_action=True, conditions=["slowed"]), rules="srd-5.2")
    assert play(session, "Ann dash", "Ann dash").left == 45
    assert session.do("Ann disengage").refusal == "not-allowed"


def test_a_riders_dash_is_the_mounts():
    session = game((30, 1), token("Ann", "A1"), token("Nag", "B1", speed=50), rules="srd-5.1")
    assert play(session, "Ann ride Nag", "Ann dash", "Ann move V1").left == 0


@pytest.mark.parametrize(("order", "refusal"), [("Ann withdraw", "not-allowed"), ("Ann disengage", "unknown")])
def test_3_5_withdraws_only_before_moving(order, refusal):
    session = game((4, 1), token("Ann", "A1"), rules="srd-3.5")
    play(session, "Ann step B1")
    assert session.do(order).refusal == refusal


def test_3_5_crawls_one_step_for_the_whole_speed():
    session = game(".~..", token("Ann", "A1", conditions=["prone"]), rules="srd-3.5")
    assert [(spot.at, spot.cost) for spot in session.reach("Ann")] == [("A1", 0), ("B1", 30)]
    assert session.do("Ann shift B1").refusal == "not-allowed"


def test_3_5_lets_the_tiny_stop_anywhere_and_anyone_stand_over_the_fallen():
    tokens = (
        token("Cat", "A1", size="tiny"),
        token("Ann", "A2"),
        foe("Orc", "B1"),
        foe("Imp", "B2", conditions=["down"]),
    )
    session = game((3, 2), *tokens, rules="srd-3.5")
    play(session, "Cat step B1", "Ann step B2")
    assert state(session, "Cat")["left"] == state(session, "Ann")["left"] == 25


def test_5_1_has_no_shift():
    assert game((2, 1), token("Ann", "A1"), rules="srd-5.1").do("Ann shift B1").refusal == "unknown"
