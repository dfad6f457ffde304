"""The referee's window: one column, tabs, the action bar, and what follows the turn."""

import pytest
from PySide6.QtCore import QPoint
from PySide6.QtGui import QIcon
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QAbstractScrollArea

from hexstride_gui.look import look
from hexstride_gui.window.files.examples import example, examples
from hexstride_gui.window.widgets.command_palette import CommandPalette
from tests.gui.players import open_table
from tests.scenes import foe, game, token


@pytest.fixture
def referee(sit_down):
    return sit_down(game((12, 7), token("Ann", "B2"), token("Bo", "A5"), foe("Orc", "J2"), rules="srd-5.1"))


def test_the_map_has_most_of_a_laptop_and_no_panel_scrolls_inside_another(referee):
    for name in examples():
        referee.window.controller.open(example(name))
        referee.keys(".")
        QTest.qWait(1)
        assert referee.window.width() == 1366
        assert referee.view.viewport().width() >= 0.7 * 1366, name
        for area in referee.window.panel.findChildren(QAbstractScrollArea):
            assert not [inner for inner in area.findChildren(QAbstractScrollArea) if inner.window() is referee.window]


def test_a_rule_sets_tab_comes_forward_with_each_phase_and_not_between(sit_down):
    referee = sit_down(example("the-sheepfold.toml"))
    assert referee.tab == "Explore"
    referee.open_tab("Log")
    referee.click("Maud")
    assert referee.tab == "Log"
    referee.keys("T")
    assert referee.tab == "Explore"


def test_the_newest_entry_and_its_dice_show_over_the_map_until_it_is_undone(referee):
    flash = referee.window.log_flash
    referee.press("Roll")
    assert (referee.tab, flash.isVisible()) == ("Creature", True)
    assert [(roll.rolled_for, roll.die.sides) for roll in flash.rolls] == [("Ann", 20), ("Bo", 20), ("Orc", 20)]
    referee.keys("Ctrl+Z")
    assert not flash.isVisible()


def test_a_double_click_in_the_reach_adds_a_creature_and_moves_nobody(referee):
    referee.click("Ann")
    assert referee.in_reach("D3")
    referee.double_click("D3")
    referee.type("Imp")
    assert (referee.state("Ann")["at"], referee.state("Imp")["at"]) == ("B2", "D3")


def test_the_selection_follows_the_turn_through_undo_and_into_another_game(referee):
    referee.keys("T", "T")
    assert referee.selected == ["Orc"]
    referee.keys("Ctrl+Z")
    assert referee.selected == ["Bo"]
    referee.window.controller.open(example("the-crypt.toml"))
    assert referee.selected == ["Maud"]


def test_a_row_pans_the_map_only_to_a_token_that_is_out_of_view(referee):
    referee.view.pan(
        referee.view.viewport().rect().topLeft() + QPoint(12, 200) - referee.view.on_screen((0.5, 4.5)).toPoint()
    )
    before = referee.view.in_view()
    referee.click(referee.row("Bo"))
    assert (referee.selected, referee.view.in_view()) == (["Bo"], before)
    assert not before.contains(*referee.point("Ann"))
    referee.click(referee.row("Ann"))
    assert referee.view.in_view().contains(*referee.point("Ann"))


def test_a_search_with_no_result_says_so(referee):
    referee.click("Ann")
    referee.keys("G", "Z", "Z")
    assert referee.window.action_bar.search.reason.text() == "No action has those words."
    referee.keys("Esc", "Ctrl+P", "Z", "Z")
    assert referee.window.findChild(CommandPalette).nothing.isVisible()


def test_the_gauge_shows_what_a_drag_would_leave_and_the_receipt_keeps_off_the_bar(referee):
    referee.pick_up("Bo", "D7")
    bar = referee.window.action_bar
    assert bar.gauge.text == "15 ft left"
    assert not referee.view.receipt_rect.toRect().translated(referee.view.viewport().pos()).intersects(bar.geometry())


def test_a_legal_charge_is_headed_by_the_attack(sit_down):
    referee = sit_down(game((9, 3), token("Al", "A2"), foe("Orc", "D2"), grid="hex-pointy", rules="tao"))
    referee.pick_up("Al", "Orc")
    assert referee.view.route.receipt.total.startswith("Attack Orc")
    assert not referee.view.route.receipt.refusal


def test_the_map_slides_up_while_the_search_would_cover_the_token(sit_down):
    referee = sit_down(game((15, 9), token("Al", "H7"), grid="hex-pointy", rules="tao"))
    referee.click("Al")
    search, before = referee.window.action_bar.search, referee.pixel("Al")
    referee.keys("G")
    assert referee.pixel("Al").y() < search.mapTo(referee.window, QPoint()).y() < before.y()
    referee.keys("Esc")
    assert referee.pixel("Al") == before


def test_the_rules_menu_names_the_editions_as_referees_do(referee):
    referee.keys("Ctrl+P", "5", "E")
    listed = [found.text for found in referee.window.findChild(CommandPalette).listed if found.place.endswith("Rules")]
    assert sorted(listed) == ["5e, 2024 rules (SRD 5.2)", "✓ 5e, 2014 rules (SRD 5.1)"]


def test_a_row_and_the_creature_tab_show_hit_points_armour_and_conditions(referee):
    for order in ("Ann set hp_max 20", "Ann hp 8", "Ann set ac 15", "Ann is prone"):
        assert referee.window.controller.do(order)
    referee.click("Ann")
    row, tiles = referee.window.turn_order.model.rows[0].row, referee.window.card.tiles
    assert (row.hp.now, row.hp.most, [badge.text for badge in row.conditions]) == (8, 20, ["prone"])
    assert (tiles.ac.text(), tiles.hp.text(), tiles.hp_max.text()) == ("15", "8", "/ 20")


def test_the_line_under_the_turn_order_is_dragged_and_stays(referee):
    QTest.qWait(1)
    order = referee.window.turn_order
    height, line = order.height(), order.mapTo(referee.window, QPoint(100, order.height()))
    referee.drag(line, line + QPoint(0, 150))
    referee.keys("T")
    QTest.qWait(1)
    assert order.height() == pytest.approx(height + 150, abs=2)


def test_the_selection_follows_a_turn_that_the_players_end_unless_the_referee_is_typing(sit_down):
    party = (token(name, at) for name, at in (("Ann", "A1"), ("Bo", "A3"), ("Cy", "A5")))
    referee, players = open_table(sit_down, game((9, 6), *party, rules="srd-5.1"))
    referee.click("Ann")
    players.press("End turn")
    assert referee.selected == ["Bo"]
    referee.keys("-")
    players.press("End turn")
    assert (referee.session.info()["turn"], referee.selected) == ("Cy", ["Bo"])


def test_a_chosen_tools_icon_can_be_seen_in_high_contrast(referee):
    referee.window.appearance.choose_theme("high-contrast")
    icon = referee.window.table["select"].icon().pixmap(20, state=QIcon.State.On).toImage()
    inks = {icon.pixelColor(x, 10).name() for x in range(20) if icon.pixelColor(x, 10).alpha() == 255}
    assert inks == {look.colours.on_lit.name()} != {look.colours.lit.name()}
