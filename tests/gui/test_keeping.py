"""Autosave, recovery, restore points and mishaps, as the referee meets them."""

import errno
import os
import shutil
from contextlib import suppress

import numpy as np
import pytest
from PySide6.QtWidgets import QApplication

from hexstride.session.autosave import Autosave
from hexstride.session.opening import load
from hexstride.session.restoring import interrupted, restore_points
from hexstride_gui.window.files.crashes import log_file
from hexstride_gui.window.files.locks import in_use
from hexstride_gui.window.settings import autosaves_folder
from tests.gui.test_files import Answer, naming, pressing
from tests.scenes import game, play, state, token


@pytest.fixture
def referee(sit_down, qtbot, monkeypatch):
    monkeypatch.setattr("hexstride_gui.window.files.autosave._CHECK_EVERY_MS", 20)
    referee = sit_down(game((6, 3), token("Ann", "A1"), name="Ambush"))
    referee.drag("Ann", "C1")
    qtbot.wait(40)  # The first restore point follows the first order.
    return referee


@pytest.fixture
def night(referee, tmp_path):
    """The game's own file, one move behind."""
    (tmp_path / "games").mkdir()
    referee.answer(naming(tmp_path / "games" / "night.hexstride"))
    press(referee, "Ctrl+S")
    referee.drag("Ann", "D1")
    return tmp_path / "games" / "night.hexstride"


def press(referee, keys):
    referee.window.activateWindow()
    QApplication.processEvents()
    referee.keys(keys)


def reading(said, answer=Answer.Ok):
    return lambda box: (said.append(box.text()), box.button(answer).click())


def pixels(widget):
    image = widget.grab().toImage()
    return np.frombuffer(image.constBits(), np.uint8).astype(int)


def left_by_a_kill():
    kept = Autosave(game((6, 3), token("Bo", "A1"), name="Crypt"), autosaves_folder())
    play(kept.session, "Bo move B1", "Bo move C2")
    assert kept.flush()


def on_the_disk():
    point = interrupted(autosaves_folder(), lambda _: False)
    return point and state(point.open(), "Ann")["at"]


def test_a_drag_and_its_undo_reach_the_disk_unasked(referee, qtbot):
    qtbot.waitUntil(lambda: on_the_disk() == "C1")
    referee.keys("Ctrl+Z")
    qtbot.waitUntil(lambda: on_the_disk() == "A1")
    assert interrupted(autosaves_folder(), in_use) is None


def test_the_next_start_offers_an_interrupted_game_and_undo_still_works(sit_down, qtbot):
    left_by_a_kill()
    referee = sit_down(until=QApplication.activeModalWidget)
    QApplication.activeModalWidget().accept()
    assert (referee.state("Bo")["at"], referee.window.isWindowModified()) == ("C2", True)
    press(referee, "Ctrl+Z")
    assert (referee.state("Bo")["at"], interrupted(autosaves_folder(), in_use)) == ("B1", None)


def test_a_game_that_is_declined_stays_among_the_restore_points(sit_down):
    left_by_a_kill()
    sit_down(until=QApplication.activeModalWidget)
    QApplication.activeModalWidget().reject()
    assert interrupted(autosaves_folder(), in_use) is None
    assert [point.mark.name for point in restore_points(autosaves_folder())] == ["Crypt"]


def test_each_round_and_save_is_a_point_with_a_picture_and_an_accident_can_be_taken_back(referee, night):
    rows = []

    def pick_the_round(dialog):
        rows.extend(dialog.list.item(n) for n in range(dialog.list.count()))
        assert all(row.icon().pixmap(60).toImage().pixelColor(30, 20).alpha() == 255 for row in rows)
        rows[:] = [row.text() for row in rows]
        dialog.list.setCurrentRow(1)
        dialog.accept()

    for keys in ("Shift+T", "Ctrl+Z", "Ctrl+A", "Del"):
        press(referee, keys)
    referee.answer(pick_the_round)
    referee.window.table["restore"].trigger()
    reasons = [row.split("\n")[0].split("  ·  ")[1] for row in rows]
    assert reasons == ["Autosaved", "A new round", "Saved as night.hexstride", "In play"]
    assert rows[1].startswith("Today, ") and "Ambush, round 2" in rows[1]
    assert (referee.state("Ann")["at"], referee.session.info()["round"]) == ("D1", 2)
    assert referee.window.autosaver.autosave.flush()
    assert restore_points(autosaves_folder())[1].open().info()["tokens"] == {}


def test_dont_save_is_not_offered_again_but_can_be_taken_back(referee):
    referee.answer(pressing(Answer.Discard))
    assert referee.window.close() and interrupted(autosaves_folder(), in_use) is None
    point = restore_points(autosaves_folder())[0]
    assert (point.mark.reason, state(point.open(), "Ann")["at"]) == ("Left unsaved", "C1")


def test_a_full_disk_is_shown_until_there_is_room_again(referee, night, qtbot, monkeypatch):
    def full(_descriptor):
        raise OSError(errno.ENOSPC, "No space left on device")

    alarm, said, before = referee.window.alarms.autosave, [], night.read_bytes()
    with monkeypatch.context() as disk:
        disk.setattr(os, "fsync", full)
        referee.window.controller.do("Ann move E1")
        qtbot.waitUntil(alarm.isVisible)
        referee.answer(reading(said))
        press(referee, "Ctrl+S")
        assert "the disk is full" in alarm.words.text() and "the disk is full" in said[0]
    qtbot.waitUntil(alarm.isHidden)
    assert (night.read_bytes(), referee.state("Ann")["at"], on_the_disk()) == (before, "E1", "E1")


def test_a_file_that_has_vanished_is_saved_anew_and_a_folder_that_has_is_named(referee, night):
    night.unlink()
    press(referee, "Ctrl+S")
    assert "was not there any more" in referee.notice and state(load(night), "Ann")["at"] == "D1"
    shutil.rmtree(night.parent)
    referee.answer(reading(said := []))
    press(referee, "Ctrl+S")
    assert "its folder is not there" in said[0] and referee.state("Ann")["at"] == "D1"


def test_a_file_that_another_program_changed_is_not_overwritten_unasked(referee, night):
    other = load(night)
    play(other, "Ann move C3")
    other.save(night)
    referee.answer(reading(said := [], Answer.Cancel))
    press(referee, "Ctrl+S")
    assert "Another program has changed" in said[0] and state(load(night), "Ann")["at"] == "C3"


def test_a_game_opened_twice_is_a_copy_that_cannot_overwrite_the_first(referee, night, sit_down):
    before, second = night.read_bytes(), sit_down(load(night))
    assert "already open in another" in second.notice and second.session.path is None

    def name_it(dialog):
        dialog.setOption(dialog.Option.DontConfirmOverwrite)
        naming(night)(dialog)

    second.answer(name_it, reading(said := []))
    press(second, "Ctrl+S")
    assert "open in another Hexstride window" in said[0] and night.read_bytes() == before


@pytest.mark.qt_no_exception_capture
def test_an_exception_keeps_a_point_and_a_log_and_only_the_referee_hears_of_it(referee, qtbot, monkeypatch):
    window = referee.window
    referee.keys("F5")
    theirs = pixels(window.player_screen.on_other_display)
    with monkeypatch.context() as broken:
        broken.setattr("hexstride.session.session.execute_in_earnest", lambda *_: 1 / 0)
        press(referee, "Shift+T")
        qtbot.waitUntil(window.alarms.mishap.isVisible)
    assert "ZeroDivisionError" in window.alarms.mishap.words.text()
    assert "1 / 0" in log_file().read_text()
    assert restore_points(autosaves_folder())[0].mark.reason == "After an error"
    assert abs(pixels(window.player_screen.on_other_display) - theirs).mean() < 0.2  # the edges of letters vary
    assert (
        not window.player_screen.on_other_display.isAncestorOf(window.alarms) and not QApplication.activeModalWidget()
    )
    press(referee, "Shift+T")
    assert referee.session.info()["round"] == 2


@pytest.mark.qt_no_exception_capture
def test_a_fault_in_painting_never_lifts_the_players_fog(sit_down, monkeypatch):
    referee = sit_down(game((6, 3), token("Ann", "A1"), fog="manual"))
    referee.keys("F5")
    far = referee.window.player_screen.on_other_display
    fogged = pixels(far).mean()
    with monkeypatch.context() as broken, suppress(ZeroDivisionError):
        broken.setattr("hexstride_gui.paint.board.paint_fog", lambda *_, **__: 1 / 0)
        referee.window.controller.do("reveal A1")
        far.grab()
    assert pixels(far).mean() < fogged + 15
