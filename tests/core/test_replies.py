import pytest

from hexstride.session.replies import play_replies
from tests.scenes import foe, game, state, token


@pytest.fixture
def session():
    gate = {"name": "gate", "points": [[5, 1], [5, 2]]}
    tokens = token("Ann", "B2", speed=60), token("Bo", "A5"), foe("Orc", "I6"), foe("Lurker", "I1", hidden=True)
    return game((9, 6), *tokens, door=[gate])


@pytest.mark.parametrize(
    ("text", "orders"),
    [
        ("Ann moves to E2 via C1", ["Ann move C1 E2"]),
        ("Ann moves to E2 (via C1 and D1)", ["Ann move C1 D1 E2"]),
        ("Ann goes through C1 to E2.", ["Ann move C1 E2"]),
        ("Ann moves to E2 (C5 looks trapped)", ["Ann move E2"]),
        ("Ann moves to E2, C5 looks trapped", ["Ann move E2"]),
        ("Ann moves to E2, not C5", ["Ann move E2"]),
        ("Ann moves to E2 because she fears C5", ["Ann move E2"]),
        ("Ann moves to E2, next to F2", ["Ann move E2"]),
        ("Ann moves E2", ["Ann move E2"]),
        ("Ann moves from B2 to E2", ["Ann move E2"]),
        ("Ann moves to E2 from B2", ["Ann move E2"]),
        ("Ann from B2 to E2", ["Ann move E2"]),
        ("Ann: B2 -> E2", ["Ann move E2"]),
        ("Ann (B2) will carefully walk 15 ft to e2!", ["Ann move E2"]),
        ("Ann is going to move to E2", ["Ann move E2"]),
        ("Ann is going to E2", ["Ann move E2"]),
        ("Please move Ann to E2", ["Ann move E2"]),
        ("Ann move C1 E2", ["Ann move C1 E2"]),
        ("Ann move 4.5, 1.5", ["Ann move 4.5,1.5"]),
        ("Ann moves to C1, then to E2", ["Ann move C1 E2"]),
        ("Ann moves to E2 and opens the gate", ["Ann move E2", "Ann open gate"]),
        ("Ann moves to C1. Then she moves to E2.", ["Ann move C1", "Ann move E2"]),
        ("Bo to B5, Ann to E2", ["Bo move B5", "Ann move E2"]),
    ],
)
def test_a_reply_is_read_as_it_is_meant(session, text, orders):
    assert [(reply.order, reply.played) for reply in play_replies(session, text)] == [(each, True) for each in orders]
    assert state(session, "Ann")["at"] == "E2"


@pytest.mark.parametrize(
    ("text", "result"),
    [
        ("> Ann move C2", "Quoted, so not played."),
        ("[quote=Sam]\nAnn move C2\n[/quote]", "Quoted, so not played."),
        ("~~Ann move C2~~", "Quoted, so not played."),
        ("-----Original Message-----\nAnn move C2", "Quoted, so not played."),
        ("Ann and Bo move to E2 and E3", "Not understood."),
        ("Ann\nI move to E2", "Not understood."),
        ("Ann follows to E2", "Does it mean Ann move E2?"),
        ("Ann attacks the orc", "The attack is for the referee to settle."),
        ("Ann sidles over to E2", "Not understood."),
        ("Ann doesn't move to E2", "Not understood."),
        ("Ann moves away from C2", "Not understood."),
        ("E2 is where Ann would like to be", "Not understood."),
        ("Ann moves to E2 or E3", "Does it mean Ann move E2 or Ann move E3?"),
        ("Ann moves to E2. No wait, E3", "Does it mean Ann move E2 or Ann move E3 or Ann move E2 E3?"),
        ("Ann moves from C3 to E2", "Does it mean Ann move E2 or Ann move C3 E2?"),
        ("Ann moves next to E2", "Does it mean Ann move E2?"),
        ("Can Ann move to E2?", "Does it mean Ann move E2?"),
        ("If the orc comes, Ann moves to E2", "Does it mean Ann move E2?"),
        ("Don't let Ann move to E2", "Does it mean Ann move E2?"),
    ],
)
def test_what_is_not_clear_is_shown_and_not_played(session, text, result):
    assert [(reply.played, reply.result) for reply in play_replies(session, text)] == [(False, result)]
    assert session.to_undo is None


def test_the_part_of_a_line_that_is_not_understood_is_shown_and_a_hidden_name_is_only_a_word(session):
    replies = play_replies(session, "Ann moves to E2 and Bo sidles to B5\nLurker sidles to H1\nSee you on Friday")
    assert [reply.result for reply in replies] == ["Ann B2 → E2, 15 ft.", "Not understood."]


def test_later_orders_wait_for_the_answer(session):
    text = "Ann moves to E2 or E3\nAnn opens the gate"
    asked, skipped = play_replies(session, text)
    assert skipped.result.startswith("Skipped")
    assert [reply.played for reply in play_replies(session, text, {asked.doubt: "Ann move E2"})] == [True, True]


def test_an_attack_after_a_move_is_left_to_the_referee_unless_the_rules_have_an_order_for_it(session):
    move, attack = play_replies(session, "Ann moves to E2 and attacks the orc at F2")
    assert (move.order, move.played, attack.played, attack.is_an_attack) == ("Ann move E2", True, False, True)
    under_tao = game((9, 6), token("Ann", "B2"), foe("Orc", "D2"), rules="tao")
    assert [reply.played for reply in play_replies(under_tao, "Ann moves to C2 and attacks Orc")] == [True, True]
