import threading

import pytest
from PySide6.QtCore import QPointF, Qt, QTimer
from PySide6.QtWidgets import QApplication, QPushButton, QWidget

from hexstride.errors import FileError
from hexstride.rulesets.registry import RULE_SETS
from hexstride_gui.window.files import picture_reading
from hexstride_gui.window.files.picture_dialog import PictureDialog, picture_map
from hexstride_gui.window.files.picture_reading import ReadingDialog
from tests.core.test_pictures import drawn, miss
from tests.scenes import png

RULES = list(RULE_SETS)[-1]


@pytest.fixture
def answer(qtbot):
    """Opens a picture, works the dialog, and presses Enter."""
    parent = QWidget()
    qtbot.addWidget(parent)

    def run(data, work=lambda dialog: None, name="cave.png", awaited=PictureDialog):
        def look():
            if isinstance(dialog := QApplication.activeModalWidget(), awaited):
                timer.stop()
                try:
                    work(dialog)
                    qtbot.keyClick(dialog, Qt.Key.Key_Return)
                finally:
                    if dialog.isVisible():
                        dialog.reject()

        timer = QTimer(interval=10, timeout=look)
        timer.start()
        try:
            return picture_map(parent, data, name, RULES)
        finally:
            timer.stop()

    return run


def drag(qtbot, dialog, *pixels):
    start, end = (dialog.preview.to_screen().map(QPointF(*pixel)).toPoint() for pixel in pixels)
    qtbot.mousePress(dialog.preview, Qt.MouseButton.LeftButton, pos=start)
    qtbot.mouseMove(dialog.preview, end)
    qtbot.mouseRelease(dialog.preview, Qt.MouseButton.LeftButton, pos=end)


def test_enter_approves_the_grid_that_was_found(answer):
    encounter = answer(drawn("hex-flat", 69.42, (10, 20))).encounter
    assert (encounter.name, encounter.rules, encounter.fight) == ("cave", RULES, False)
    assert encounter.board.map.grid_kind == "hex-flat"
    assert miss(encounter.board.map, 69.42, (10, 20)) < 2


def test_typed_counts_lay_squares_where_none_were_found(answer, qtbot):
    def work(dialog):
        assert dialog.kind.currentText() == "No grid"
        dialog.columns.selectAll()
        qtbot.keyClicks(dialog.columns, "12")

    assert answer(png(600, 400), work).game.remarks == ["12 × 8 squares of 50 px."]


def test_the_name_is_offered_when_no_lines_bear_it_out(answer):
    def work(dialog):
        next(each for each in dialog.findChildren(QPushButton) if each.text() == "Use 6 × 4").click()

    assert answer(png(600, 400), work, "inn_6x4.png").info()["map"]["cell_px"] == 100


def test_marked_cells_give_the_pitch_and_offset(answer, qtbot):
    map = answer(png(600, 400), lambda dialog: drag(qtbot, dialog, (170, 160), (20, 110))).encounter.board.map
    assert miss(map, 50, (20, 110)) < 2


def test_a_rough_mark_snaps_to_drawn_lines(answer, qtbot):
    def work(dialog):
        dialog.columns.setValue(5)
        drag(qtbot, dialog, (66, 72), (283, 140))

    assert answer(drawn("square", 69.42), work).info()["map"]["cell_px"] == pytest.approx(69.42, rel=0.001)


def test_too_many_cells_cannot_be_approved(answer):
    assert answer(png(1200, 400), lambda dialog: dialog.cell_px.setValue(1)) is None


def test_a_slow_picture_shows_progress_and_can_be_cancelled(answer, monkeypatch):
    release = threading.Event()
    monkeypatch.setattr(picture_reading, "find_map", lambda *_: release.wait())
    try:
        assert answer(png(9, 9), ReadingDialog.reject, awaited=ReadingDialog) is None
    finally:
        release.set()


def test_a_bad_picture_is_named(answer):
    with pytest.raises(FileError, match=r"cave\.png: the picture is not a whole"):
        answer(png(60, 40)[:-30])
