"""The rule sets that have phases, panels or a clock, played in the window."""

import pytest
from msgspec.structs import replace
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from hexstride.projection.snapshot import snapshot_of
from hexstride_gui.snapshot.page import draw_snapshot
from hexstride_gui.window.panels.panel_lines import ControlBox
from hexstride_gui.window.panels.top_bar import TopBar
from tests.gui.players import Players
from tests.scenes import badge_texts, foe, game, play, token


def field(*tokens, rules="explore", **keys):
    tokens = tokens or (token("Ann", [3, 3]), foe("Orc", [4.2, 3]), token("Bo", [3, 8]), foe("Imp", [12, 8]))
    return game((16, 11), *tokens, grid="none", rules=rules, **keys)


def signs(referee):
    return sorted(stroke.kind for stroke in referee.view.frame.signs)


def lines(referee, title):
    QTest.qWait(1)
    side = referee.window.panel
    (panel,) = (panel for panel in (*side.own.panels, *side.clock.panels) if panel.title.startswith(title))
    return [line for line in panel.lines if line.text]


def type_in(referee, verb, text, number=0):
    QTest.qWait(1)
    box = [b for b in referee.window.panel.findChildren(ControlBox) if b.isVisible() and b.key[0] == verb][number]
    box.setFocus()
    box.selectAll()
    referee.type(text)
    QTest.qWait(1)


def test_attacks_are_declared_by_dragging_and_then_ordered_in_groups(sit_down):
    referee = sit_down(field())
    referee.drag("Ann", "Orc")
    referee.choose("Strike Orc")
    referee.drag("Bo", "Imp")
    referee.choose("Shoot Imp")
    assert (signs(referee), referee.state("Ann")["at"]) == (["at", "from afar"], [3, 3])
    referee.window.controller.do("roll 2 5 6 6")
    referee.press("Next phase")
    assert signs(referee).count("outline") == 2
    assert [
        token_frame.die.shown
        for token_frame in sorted(referee.view.frame.token_frames, key=lambda token_frame: token_frame.token)
    ] == [2, 5, 6, 6]
    assert [line.text for line in lines(referee, "Acting order")] == ["Group 1", "Orc", "Ann", "Group 2", "Bo", "Imp"]


def test_moves_are_planned_as_ghosts_and_the_referee_settles_a_crossing(sit_down):
    referee = sit_down(field())
    referee.press("3  Declare moves")
    referee.drag("Bo", (9, 8))
    referee.drag("Imp", (6, 8))
    assert (signs(referee), referee.state("Bo")["at"]) == (["ghost", "ghost"], [3, 8])
    referee.keys("T")
    assert "cross" in referee.notice
    referee.keys("Alt+3")
    QTest.qWait(150)
    assert (signs(referee), referee.state("Bo")["threatened_by"]) == ([], ["Imp"])


def test_a_short_drag_out_of_a_melee_offers_the_retreat_and_then_the_press(sit_down):
    referee = sit_down(field())
    referee.drag("Ann", (1.5, 3))
    referee.choose("Retreat")
    assert referee.state("Ann")["threatened_by"] == []
    referee.keys("Alt+1")
    QTest.qWait(150)
    assert referee.state("Ann")["threatened_by"] == ["Orc"]


def test_a_spell_takes_several_targets(sit_down):
    referee = sit_down(field())
    referee.click("Bo")
    referee.press("Cast")
    referee.click("Orc")
    referee.click("Imp")
    referee.press("Done: Orc and Imp")
    assert [line.detail for line in lines(referee, "Declared")] == ["casts at Orc and Imp"]


def test_the_players_declare_and_plan_on_their_own_screen(sit_down):
    referee = sit_down(field())
    referee.keys("F5")
    QTest.qWait(1)
    players = Players(referee)
    players.drag("Bo", "Imp")
    players.tap("Shoot Imp")
    referee.window.controller.do("phase declare-moves")
    players.drag("Bo", (6, 8))
    assert (referee.state("Bo")["left"], referee.state("Bo")["at"]) == (20, [3, 8])
    assert [stroke.kind for stroke in players.view.moves.content.frame.signs] == ["ghost"]
    assert "End turn" not in players.labels


def test_a_three_way_contest_from_declarations_to_an_aha(sit_down):
    referee = sit_down(field(token("Wiz", [2, 2]), token("Kay", [3, 8]), foe("Orc", [12, 4]), rules="move-die"))
    referee.press("Party")
    referee.keys("T")
    referee.drag("Wiz", "Orc")
    referee.choose("Keep away from Orc")
    referee.drag("Kay", "Orc")
    referee.choose("Keep Orc from Wiz")
    type_in(referee, "declare", "close with Wiz, avoid Kay")
    assert signs(referee) == ["at", "away", "away", "between"]
    referee.keys("T")
    assert [line.die.sides for line in lines(referee, "Contest to roll")] == [12, 12, 10]
    type_in(referee, "tries", "3", 2)
    referee.window.controller.do("roll 3 4 8 9")
    referee.press("Roll the contest")
    assert [line.text for line in lines(referee, "Contest")] == ["Orc", "Kay", "Wiz"]
    referee.keys("Ctrl+P")
    referee.type("wiz: a-ha wiz rolls")
    QTest.qWait(1)
    assert next((line.text, line.detail) for line in lines(referee, "Contest")) == ("Wiz", "gets to keep away from Orc")


def test_items_are_typed_into_the_sheet_one_after_another_and_the_die_follows(sit_down):
    referee = sit_down(field(token("Wiz", [2, 2]), rules="move-die", fight=False))
    referee.click("Wiz")
    type_in(referee, "pack", "plate 6")
    assert isinstance(QApplication.focusWidget(), ControlBox)
    referee.type("anvil 6")
    assert (referee.view.frame.token_frames[0].die.sides, badge_texts(referee.view.frame.token_frames[0])) == (
        4,
        ("fumble 2",),
    )
    referee.press("Put down anvil")
    assert referee.view.frame.token_frames[0].die.sides == 10


def test_where_moves_are_measured_picking_a_token_up_rolls_its_die(sit_down):
    referee = sit_down(field(token("Wiz", [2, 2]), rules="move-die", options={"measured": True}))
    referee.window.controller.do("roll 5")
    referee.drag("Wiz", (5, 2))
    assert referee.state("Wiz")["left"] == pytest.approx(2, abs=0.05)


def test_the_clock_keeps_the_books_while_the_party_walks(sit_down):
    referee = sit_down(game((30, 3), token("Ann", "A2", move=1), rules="adnd", fight=False, options={"check_turns": 0}))
    referee.press("Explore")
    referee.press("Torch")
    referee.drag("Ann", "M2")
    bar = referee.window.findChild(TopBar)
    assert (bar.clock.text(), bar.alert.text()) == ("1:00 · turn 7", "⚠ Rest due")
    assert referee.window.phase_strip.isHidden()
    assert "Torch has run out" in referee.notice
    referee.press("Rest a turn")
    assert (bar.clock.text(), bar.alert.text()) == ("1:10 · turn 8", "")


def test_the_clock_and_timers_are_offered_under_any_rules(sit_down):
    referee = sit_down(game((6, 3), token("Ann", "A2"), rules="srd-5.1"))
    assert referee.tab == "Creature"
    referee.keys("Ctrl+K")
    type_in(referee, "timer", "bless 2 rounds")
    referee.keys("Esc", "T")
    assert [(line.text, line.detail) for line in lines(referee, "Timers")] == [("bless", "6 s left")]


def test_a_drop_beyond_a_days_reach_offers_the_journey(sit_down):
    map = {"grid": "hex-pointy", "size": [14, 3], "cell_miles": 5}
    referee = sit_down(game((14, 3), token("Ann", "A1"), rules="adnd", map=map, options={"checks_a_day": 0}))
    referee.pick_up("Ann", "M1")
    assert (referee.view.route.receipt.total, referee.view.route.receipt.timing) == ("60 miles", "takes 3 days")
    assert referee.view.route.receipt.hint == "Drop here for: Journey"
    referee.drop("M1")
    referee.choose("Journey")
    assert (referee.state("Ann")["at"], referee.window.findChild(TopBar).clock.text()) == ("M1", "2 days gone")


def test_the_ruler_reads_in_inches_too(sit_down):
    referee = sit_down(game((14, 3), token("Ann", "A1"), rules="adnd", options={"outdoors": True}))
    referee.window.tools.take("ruler")
    referee.pick_up("A3", "M3")
    assert referee.view.sketches["tool"][0].text == "60 ft · 2″"


def test_a_snapshot_has_the_groups_their_dice_and_the_clock(qapp):
    session = field()
    play(session, "timer torch", "Ann attack Orc", "roll 2 5", "next")
    sheet = snapshot_of(session.game, "players")
    assert "Acting order:\nGroup 1\nOrc (5)\nAnn (2) strikes Orc\n\nTimers:\ntorch 1 h left" in sheet.as_text()
    assert sheet.turn == "Attacks · 0:00 · torch 1 h"
    assert draw_snapshot(sheet) != draw_snapshot(replace(sheet, panels=()))


def test_a_tired_token_is_asked_about_before_it_walks_on(sit_down):
    referee = sit_down(field(token("Wiz", [2, 2], hp=4, conditions=["tired"]), rules="move-die", fight=False))
    referee.drag("Wiz", (6, 2))
    assert referee.state("Wiz")["at"] == [2, 2]
    referee.choose("Push on, for 1 hp")
    assert [referee.state("Wiz")[key] for key in ("hp", "conditions")] == [3, []]
    assert referee.state("Wiz")["at"] == pytest.approx([6, 2], abs=0.05)


def test_a_drop_on_a_foe_behind_a_wall_says_why_it_declares_nothing(sit_down):
    referee = sit_down(field(token("Bo", [3, 8]), foe("Imp", [7, 8]), wall=[{"points": [[5, 6], [5, 10]]}]))
    referee.drag("Bo", "Imp")
    assert (referee.notice, referee.state("Bo")["at"]) == ("Imp has total cover from Bo.", [3, 8])


def test_a_tired_player_is_asked_too_but_cannot_call_a_rest(sit_down):
    referee = sit_down(field(token("Wiz", [2, 2], hp=4, conditions=["tired"]), rules="move-die", fight=False))
    referee.keys("F5")
    QTest.qWait(1)
    players = Players(referee)
    players.drag("Wiz", (6, 2))
    assert not any("Rest" in label for label in players.labels)
    players.tap("Push on, for 1 hp")
    assert (referee.state("Wiz")["hp"], referee.state("Wiz")["at"]) == (3, pytest.approx([6, 2], abs=0.05))
