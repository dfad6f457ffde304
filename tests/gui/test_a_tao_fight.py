"""What a fight under Tao, played by post, asks of the window."""

from PySide6.QtCore import QRectF
from PySide6.QtGui import QImage, QPainter
from PySide6.QtTest import QTest

from hexstride.projection.board import frame_of
from hexstride.projection.card import card_of
from hexstride.projection.report import page_of, turns_played
from hexstride_gui import theme
from hexstride_gui.paint.scenery import scenery_art
from tests.scenes import foe, game, play, token


def duel(ann="A2", orc="H2"):
    return game((14, 4), token("Ann", ann), foe("Orc", orc), rules="tao", grid="hex-pointy")


def test_a_drag_on_to_a_foe_shows_the_way_to_it(sit_down):
    referee = sit_down(duel(orc="D2"))
    referee.pick_up("Ann", "Orc")
    QTest.qWait(300)
    route = referee.view.route
    assert route.receipt.total.startswith("Attack Orc")
    assert route.ghost.centre == referee.point("C2")


def test_a_drag_on_to_a_neighbour_measures_from_where_the_token_stands(sit_down):
    referee = sit_down(duel(orc="B2"))
    referee.pick_up("Ann", "Orc")
    QTest.qWait(300)
    assert [mark.text.split(" · ")[0] for mark in referee.view.targets.marks] == ["5 ft"]


def test_one_who_is_stunned_is_not_told_how_to_charge():
    session = duel()
    play(session, "Ann move F2", "round")

    def lines():
        card = card_of(session.encounter, (1,), {})
        return {line.name for line in card.lines} | dict(card.facts).keys()

    assert lines() >= {"Charging", "May pick"}
    play(session, "Ann is stunned")
    assert not lines() & {"Charging", "May pick"}


def test_one_who_strikes_a_foe_behind_it_turns_round():
    session = duel("G2")
    play(session, "Ann face A2")
    assert any("rear" in note for note in play(session, "Orc attack Ann").notes)
    assert not play(session, "round", "Ann attack Orc", "Orc attack Ann").notes


def test_a_report_names_the_turn_of_foes_that_were_seen():
    session = duel()
    play(session, "next", "Orc move G2")
    page = page_of(session.game, "players", turns_played(session.game, "players")[-1])
    assert (page.title, page.log) == ("Round 1 · Orcs’ turn", ("Orc H2 → G2, 1 pt. (1 step)",))


def test_hexes_laid_over_a_room_leave_no_notches_in_its_floor(qapp):
    session = game((6, 6), fight=False)
    play(session, "grid hex-pointy")
    image = QImage(240, 240, QImage.Format.Format_RGB32)
    with QPainter(image) as painter:
        painter.scale(40, 40)
        scenery_art(frame_of(session.encounter, {}).scenery).paint_floor(painter, QRectF(0, 0, 6, 6))
    assert theme.ROCK.rgb() not in {image.pixel(x, y) for x in range(2, 238) for y in range(2, 238)}
