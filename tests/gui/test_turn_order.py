import random

import pytest
from PySide6.QtCore import QPoint
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from hexstride.projection.turn_order import turn_order_of
from hexstride_gui.window.widgets.basic import Input
from tests.scenes import foe, game, token


@pytest.fixture
def referee(sit_down):
    goblins = [foe(f"Goblin {n}", f"{column}1") for n, column in enumerate("HIJ", 1)]
    return sit_down(game((12, 7), token("Ann", "A1"), token("Bo", "A3"), *goblins))


@pytest.fixture
def model(referee):
    return referee.window.turn_order.model


def titles(model):
    return [model.index(number).data() for number in range(model.rowCount())]


def changes(model):
    """Return a list that gathers the title of each changed row, and a word for any change of structure."""
    seen = []
    model.dataChanged.connect(lambda first, _last: seen.append(first.data()))
    for signal in (model.rowsInserted, model.rowsRemoved, model.rowsMoved, model.modelReset):
        signal.connect(lambda *_: seen.append("structure"))
    return seen


def test_selecting_changes_two_rows_and_builds_no_frame(referee, model):
    referee.click("Ann")
    frame, seen = model.frame, changes(model)
    referee.click("Bo")
    assert seen == ["Ann", "Bo"]
    assert model.frame is frame


def test_a_move_changes_only_the_row_of_the_token_that_moved(referee, model):
    seen = changes(model)
    referee.window.controller.do("Bo move C3")
    assert seen == ["Bo"]


def test_a_side_is_dragged_among_sides_and_a_token_stays_in_its_side(referee, model):
    referee.drag(referee.row("Ann"), referee.row("Goblin"))
    assert titles(model) == ["Party", "Bo", "Ann", "Orcs", "Goblin"]
    referee.drag(referee.row("Orcs"), referee.row("Party") - QPoint(0, 8))
    assert titles(model) == ["Orcs", "Goblin", "Party", "Bo", "Ann"]


def test_what_is_being_typed_stays_with_its_row_when_the_rows_change(referee, model):
    referee.click(referee.row("Bo", -18))
    QTest.qWait(1)
    referee.keys("1")
    referee.window.controller.do("reorder Bo before Ann")
    referee.window.controller.do("Bo move B3")
    referee.type("0")
    assert (referee.state("Bo")["left"], referee.state("Ann")["left"]) == (10, 30)


def test_what_is_being_typed_is_dropped_with_its_row(referee, model):
    referee.click(referee.row("Ann", -18))
    referee.keys("5")
    referee.window.controller.do("Ann remove")
    assert titles(model) == ["Party", "Bo", "Orcs", "Goblin"]
    assert referee.state("Bo")["left"] == 30
    assert not isinstance(QApplication.focusWidget(), Input)


def test_the_rows_follow_the_frame_through_random_orders(referee, model, qtmodeltester):
    qtmodeltester.check(model)
    orders = ["next", "undo", "roll-initiative", "option turns tokens", "option turns sides", "Bo remove"]
    orders += ["reorder Ann last", '"Goblin 1" remove', 'reorder "Goblin 2" before Ann', "reorder-sides party last"]
    for order in random.Random(1).choices(orders, k=40):
        referee.window.controller.do(order)
        assert tuple(listed.row for listed in model.rows) == turn_order_of(referee.session.encounter, {}).rows


def test_a_typed_undo_with_nothing_to_undo_is_refused_in_words(sit_down):
    referee = sit_down(game((4, 1), token("Ann", "A1")))
    assert not referee.window.controller.do("undo")
    assert "nothing to undo" in referee.notice.lower()


def test_the_rows_under_the_selected_one_make_room_for_it(referee, model):
    view = referee.window.turn_order.list
    for name in ("Ann", "Bo", "Ann"):
        referee.click(name)
        QTest.qWait(1)
        rects = [view.visualRect(model.index(number)) for number in range(model.rowCount())]
        assert [rect.top() for rect in rects[1:]] == [rect.bottom() + 1 for rect in rects[:-1]]
