import shutil

import pytest
from PySide6.QtCore import QTimer
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QComboBox, QProgressDialog, QPushButton

from hexstride.cli import main
from hexstride.session.opening import load
from tests.scenes import foe, game, play, png, token


@pytest.fixture
def referee(sit_down):
    return sit_down(
        game((9, 3), token("<b>Ann</b>", "A1"), token("Bo", "A3"), foe("Orc", "I1"), foe("Lurker", "I3", hidden=True))
    )


def test_a_report_has_a_picture_a_turn_and_keeps_text_as_text_and_secrets_out(referee, tmp_path):
    play(referee.session, "<b>Ann</b> move C1", "next", "Orc move G1", "Lurker move H3", "next", "Bo move B3", "round")
    referee.session.save(tmp_path / "game.hexstride")
    assert main(["report", str(tmp_path / "game.hexstride"), str(tmp_path / "out"), "--view", "referee"]) == 0
    assert "Lurker" in (tmp_path / "out" / "index.html").read_text(encoding="utf-8")
    shutil.copy(tmp_path / "out" / "turn-001.png", tmp_path / "out" / "turn-009.png")

    referee.window.exporter.report_to(tmp_path / "out", "players")
    page = (tmp_path / "out" / "index.html").read_text(encoding="utf-8")
    assert sorted(path.name for path in (tmp_path / "out").iterdir()) == [
        "index.html",
        *(f"turn-00{n}.png" for n in (1, 2, 3)),
    ]
    assert "&lt;b&gt;Ann&lt;/b&gt; A1 → C1, 10 ft. (2 steps)" in page
    assert not [word for word in ("Lurker", "<b>", "http") if word in page]


def test_a_long_report_can_be_cancelled(referee, tmp_path):
    play(referee.session, *["dice d6", "next"] * 30)
    QTimer.singleShot(200, lambda: referee.window.findChild(QProgressDialog).cancel())
    referee.window.exporter.report_to(tmp_path / "out", "players")
    assert "Cancelled after" in referee.notice
    assert len(list((tmp_path / "out").glob("*.png"))) < 30


def test_an_option_saves_a_numbered_picture_at_the_end_of_every_turn(referee, tmp_path, qtbot):
    referee.window.controller.do("title Test")
    referee.window.table["every_turn"].trigger()
    for order in ("Bo move B3", "Orc move H1"):
        referee.window.controller.do(order)
        referee.keys("T")
    folder = tmp_path / "pictures" / "Hexstride"
    qtbot.waitUntil(
        lambda: sorted(path.name for path in folder.glob("*.png")) == ["Test turn 001.png", "Test turn 002.png"]
    )


def test_a_post_covers_everything_since_the_last_even_after_reopening(referee, tmp_path):
    controller = referee.window.controller
    for setting in ("since_last", "for_phones"):
        referee.window.table[setting].trigger()
    controller.do("Bo move B3")
    referee.keys("Ctrl+Shift+C")
    assert QApplication.clipboard().image().height() > QApplication.clipboard().image().width()
    controller.session.save(tmp_path / "game.hexstride")
    controller.open(load(tmp_path / "game.hexstride"))
    for order in ("Orc move H1", "round", "Bo move C3", "Bo is prone"):
        controller.do(order)
    referee.keys("Ctrl+Shift+T")
    assert QApplication.clipboard().text().splitlines()[2:] == [
        *("<b>Ann</b>: A1", "Bo: C3 (prone)", "Orc: H1", ""),
        *("What happened since the last picture:", "1. Orc I1 → H1, 5 ft", "2. Bo B3 → C3, 5 ft", "- Bo is prone"),
    ]


def test_replies_are_previewed_before_they_are_played(referee):
    def paste(dialog):
        dialog.pasted.setPlainText("Here we go: Bo move D3!")
        QTest.qWait(250)
        seen.extend([dialog.preview.toPlainText(), referee.state("Bo")["at"]])
        dialog.accept()

    seen = []
    referee.answer(paste)
    referee.keys("Ctrl+Shift+V")
    assert seen == ["✓ Bo move D3: Bo A3 → D3, 15 ft.", "A3"]
    assert (referee.state("Bo")["at"], QApplication.clipboard().text()) == ("D3", seen[0])


def test_a_reply_with_two_readings_is_asked_about_before_anything_is_played(referee):
    def paste(dialog):
        dialog.pasted.setPlainText("Bo moves to C3 or D3")
        QTest.qWait(250)
        readings = dialog.questions.findChild(QComboBox)
        (play_them,) = (each for each in dialog.findChildren(QPushButton) if each.text() == "Play them")
        seen.extend([play_them.isEnabled(), [readings.itemText(n) for n in range(readings.count())]])
        readings.setCurrentIndex(1)
        play_them.click()

    seen = []
    referee.answer(paste)
    referee.keys("Ctrl+Shift+V")
    assert seen == [False, ["Bo move C3", "Bo move D3", "Leave it out"]]
    assert referee.state("Bo")["at"] == "D3"


def test_the_windows_report_of_a_painted_map_is_jpeg_and_replaces_its_own_pictures(referee, tmp_path):
    (tmp_path / "art.png").write_bytes(png(90, 30))
    play(referee.session, f"backdrop {tmp_path / 'art.png'}", "Bo move B3")
    for view in ("referee", "players"):
        referee.window.exporter.report_to(tmp_path / "out", view)
        assert 'src="turn-001.jpg"' in (tmp_path / "out" / "index.html").read_text(encoding="utf-8")
        (tmp_path / "out" / "index.html").unlink()
    assert [path.name for path in (tmp_path / "out").iterdir()] == ["turn-001.jpg"]
