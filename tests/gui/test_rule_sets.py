import tomllib

import pytest
from PySide6.QtCore import QPointF
from PySide6.QtWidgets import QApplication

from hexstride.projection.wording import sentences_by_code
from hexstride.rulesets.registry import RULE_SETS, Registration
from hexstride_gui.paint.primitives import area_path
from hexstride_gui.window.files.examples import example, examples
from tests.scenes import badge_texts, foe, from_the_manual, game, play, shapes_of, token


def choices():
    return [action.text() for action in QApplication.activePopupWidget().actions()]


def can_still_act(referee, cell):
    return area_path(referee.view.reach.inner.area).contains(QPointF(*referee.point(cell)))


def test_the_manuals_toy_rule_set_drives_the_window_unchanged(sit_down, tmp_path, monkeypatch):
    (tmp_path / "frogs.toml").write_text(from_the_manual("writing-a-rule-set.md", "toml"))
    exec(from_the_manual("writing-a-rule-set.md", "python"), toy := {})
    monkeypatch.setitem(RULE_SETS, "frogs", Registration(toy["Frogs"], tmp_path / "frogs.toml"))
    for key, sentence in tomllib.loads(from_the_manual("writing-a-rule-set.md", "ini"))["frogs"].items():
        monkeypatch.setitem(sentences_by_code(), f"frogs.{key}", sentence)
    referee = sit_down(game((9, 3), token("Pip", "A2", skin="golden"), token("Toad", "I2"), rules="frogs"))
    referee.drag("Pip", "D2")
    referee.choose("Leap, and move")
    referee.press("Croak at")
    referee.click("Toad")
    assert [(entry.text, entry.total) for entry in referee.window.panel.log.page.entries] == [
        ("croaks at Toad", "1 hops"),
        ("A2 → D2", "3 hops"),
        ("leaps", ""),
    ]
    assert referee.window.card.details.editors["skin"].currentText() == "golden"
    assert badge_texts(referee.view.frame.token_frames[0]) == ("golden",)


@pytest.mark.parametrize("name", examples())
def test_every_example_opens_and_shows_a_reach(sit_down, name):
    referee = sit_down(example(name))
    first = next(iter(referee.session.info()["tokens"]))
    referee.pick_up(first, first)
    assert bool(referee.view.reach.safe) == referee.session.rules.pricing.counts_points(referee.session.encounter)


def test_every_rule_set_has_an_example():
    assert {example(name).info()["rules"] for name in examples()} == set(RULE_SETS)


@pytest.fixture
def tao(sit_down):
    return sit_down(game((16, 3), token("Al", "A2"), foe("Orc", "M2"), grid="hex-pointy", rules="tao"))


def test_the_palette_finds_an_action_shows_its_reach_and_remembers_it(tao):
    palette = tao.window.action_bar.search
    tao.click("Al")
    assert (can_still_act(tao, "D2"), can_still_act(tao, "E2"), tao.in_reach("F2")) == (True, False, True)
    tao.keys("G", "S", "T", "R", "A", "P")
    assert (tao.view.reach.inner.label, can_still_act(tao, "B2"), can_still_act(tao, "C2")) == (
        "strap shield",
        True,
        False,
    )
    tao.keys("Return")
    assert (tao.state("Al")["left"], tao.in_reach("C2")) == (1, False)
    tao.keys("G")
    assert (palette.listed[0, 0], palette.listed[1, 0].label) == ("Recent", "Strap shield")
    assert "3 pt short" in palette.listed[1, 0].why_not


def test_an_action_asks_for_its_number_and_can_be_priced_for_one_use(tao):
    tao.click("Al")
    tao.keys("G")
    tao.type("speak")
    tao.type("9")
    tao.keys("G")
    tao.window.action_bar.search.price.setText("0.5")
    tao.type("drop prone")
    assert (tao.state("Al")["left"], tao.state("Al")["conditions"]) == (1.5, ["prone"])


def test_a_charge_over_two_rounds_is_two_drags(tao):
    play(tao.session, "roll 1 6 6")  # Both will keep their nerve.
    tao.drag("Al", "F2")
    tao.keys("Shift+T")
    assert [band.label for band in tao.view.reach.outer] == ["Pace 2"]
    tao.drag("Al", "Orc")
    assert choices()[:3] == ["Pace 2: Attack Orc (5 pt)", "Overrun Orc (11 pt: too much)", "Pace 2 up to Orc · 3 pt"]
    tao.choose("Pace 2: Attack Orc (5 pt)")
    tao.press("Roll the checks")
    assert tao.window.panel.log.page.entries[0].text == "meets Orc in the charge"
    assert (tao.view.frame.token_frames[0].facing, badge_texts(tao.view.frame.token_frames[0])) == (
        0,
        ("pace 2", "charged"),
    )


def test_breaking_off_is_marked_on_the_route(tao):
    tao.window.controller.do("Al place L2")
    tao.pick_up("Al", "J2")
    assert [toll for _, toll in tao.view.route.extra_costs] == ["+1"]
    tao.drop("J2")


def test_real_dice_are_asked_for_one_at_a_time(tao):
    tao.window.table["real_dice"].trigger()
    tao.press("Roll")
    tao.type("7")
    assert tao.notice == "A d6 shows 1 to 6."
    tao.keys("Backspace")
    tao.type("2")
    assert tao.session.to_undo is None
    tao.type("5")
    assert tao.session.info()["turn"] == "orcs"
    assert tao.window.panel.log.page.entries[0].text == "Initiative for orcs: 5 on a d6"


@pytest.fixture
def d20(sit_down):
    return sit_down(game((14, 2), token("Ann", "A1", hp=9), foe("Orc", "D2"), foe("Imp", "I2"), rules="srd-5.1"))


def test_a_drop_in_the_dash_band_asks_first_and_then_about_each_attack(d20):
    d20.pick_up("Ann", "L1")
    assert d20.view.route.receipt.warnings == ("Needs: Dash", "provokes Orc and Imp")
    d20.drop("L1")
    assert d20.state("Ann")["at"] == "A1"
    d20.choose("Dash, and move")
    d20.press("Let it go")
    d20.press("Took it")
    assert [badge_texts(token_frame) for token_frame in d20.view.frame.token_frames] == [("dashing",), (), ("reacted",)]


def test_a_paused_move_waits_through_wounds_and_pays_only_for_the_steps_taken(d20):
    d20.window.table["pause"].trigger()
    d20.drag("Ann", "L1")
    d20.choose("Dash, and move")
    assert (d20.state("Ann")["at"], "provokes Orc" in d20.notice) == ("E1", True)
    d20.type("-3")
    d20.press("Go on")
    d20.press("Took it")
    assert (d20.state("Ann")["at"], "provokes Imp" in d20.notice) == ("J1", True)
    d20.press("Stop here")
    assert (d20.state("Ann")["left"], d20.window.panel.log.page.entries[0].warnings) == (15, ("provokes Imp",))


def test_danger_shows_all_foes_or_the_selected_one(d20, qtbot):
    def endangered(cell):
        qtbot.waitUntil(lambda: not d20.view.reach.foes_to_go)
        return area_path(shapes_of(d20.view.reach.danger)).contains(QPointF(*d20.point(cell)))

    d20.keys("X")
    assert endangered("N1")
    d20.click("Orc")
    assert (endangered("K1"), endangered("L1")) == (True, False)


def test_customised_rules_are_taken_up_when_the_file_is_saved(d20, qtbot, monkeypatch):
    monkeypatch.setattr("PySide6.QtGui.QDesktopServices.openUrl", lambda _url: True)
    rules_controller = d20.window.rules_controller
    rules_controller.edit_by_hand()
    rules_controller.file.write_text(rules_controller.file.read_text().replace("speed = 30", "speed = 45"))
    qtbot.waitUntil(lambda: d20.state("Ann")["left"] == 45)
    rules_controller.file.write_text("sped = 1")
    qtbot.waitUntil(lambda: 'Did you mean "speed"?' in (d20.notice or ""))
    assert d20.state("Ann")["left"] == 45


def test_changing_the_rules_in_a_fight_offers_to_end_it(d20):
    play(d20.session, "Ann move B1")
    d20.window.rules_controller.switch("tao")
    d20.press("End it, and use Tao")
    assert "30 ft becomes 5 pt" in d20.notice
