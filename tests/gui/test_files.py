import pytest
from PySide6.QtCore import QMimeData, QPointF, Qt, QTimer, QUrl
from PySide6.QtGui import QDropEvent, QImage
from PySide6.QtWidgets import QApplication, QLineEdit, QMessageBox, QProgressDialog

from hexstride.session.opening import load
from hexstride_gui.window.files.controller import file_name
from hexstride_gui.window.settings import Settings
from tests.gui.referee import LEFT, NONE
from tests.scenes import game, png, token, uvtt

Answer = QMessageBox.StandardButton


def pressing(answer):
    return lambda box: box.button(answer).click()


def naming(path):
    def reply(dialog):
        dialog.selectFile(str(path))
        dialog.findChild(QLineEdit).setText(str(path))
        dialog.accept()

    return reply


def drop_on(window, path):
    data = QMimeData()
    data.setUrls([QUrl.fromLocalFile(path)])
    window.dropEvent(QDropEvent(QPointF(), Qt.DropAction.CopyAction, data, LEFT, NONE))


@pytest.fixture
def referee(sit_down):
    """With a move that is not saved."""
    referee = sit_down(game((6, 3), token("Ann", "A1"), name="../Ambush"))
    referee.drag("Ann", "C1")
    return referee


def test_the_first_start_opens_the_example_with_a_hint(sit_down):
    referee = sit_down()
    assert referee.screen.title() == "The Sunken Toll House – Hexstride"
    assert "drag a token" in referee.notice.lower()
    assert referee.window.minimumSizeHint().width() <= 1366 and referee.window.minimumSizeHint().height() <= 700


def test_closing_asks_before_unsaved_work_is_lost(referee, tmp_path):
    referee.answer(pressing(Answer.Cancel))
    assert not referee.window.close()
    referee.answer(pressing(Answer.Save), naming(tmp_path / "night"))
    assert referee.window.close()
    assert load(tmp_path / "night.hexstride").info() == referee.session.info()
    assert Settings.load().recent == [str(tmp_path / "night.hexstride")]


def test_a_dropped_map_opens_and_offers_hexes(referee, tmp_path, qtbot):
    (tmp_path / "crypt.dd2vtt").write_text(uvtt())
    referee.answer(pressing(Answer.Discard))
    drop_on(referee.window, tmp_path / "crypt.dd2vtt")
    qtbot.waitUntil(lambda: referee.session.info()["name"] == "crypt")
    referee.press("Lay hexes over it")
    assert referee.session.info()["map"]["grid"] == "hex-pointy"
    assert referee.window.grab().toImage().pixelColor(referee.pixel("B2")).name() == "#ff0000"


def test_a_broken_file_gets_one_message_and_the_open_game_is_untouched(referee, tmp_path):
    (tmp_path / "bad.toml").write_text("map.siez = [3, 3]")
    said = []
    referee.answer(naming(tmp_path / "bad.toml"), lambda box: (said.append(box.text()), box.accept()))
    referee.keys("Ctrl+O")
    assert 'Did you mean "size"?' in said[0]
    assert referee.state("Ann")["at"] == "C1"


def test_a_new_map_has_the_grid_and_size_asked_for(referee):
    def fill_in(dialog):
        dialog.grid.setCurrentText("Squares")
        dialog.columns.setValue(1000)
        dialog.rows.setValue(800)
        dialog.accept()

    referee.answer(fill_in, pressing(Answer.Discard))
    referee.keys("Ctrl+N")
    assert list(referee.session.info()["map"].values())[:3] == ["square", 1000, 800]
    assert referee.window.grab().toImage().pixelColor(referee.pixel("C3")).lightness() > 220
    referee.view.fit()
    assert referee.window.grab().toImage().pixelColor(referee.pixel("SA400")).name() == "#f4eedf"


def test_one_key_saves_a_snapshot_and_copies_it_and_never_overwrites(referee, tmp_path):
    referee.keys("P", "P")
    files = sorted((tmp_path / "pictures" / "Hexstride").iterdir())
    assert [file.name for file in files] == ["Ambush round 1 (2).png", "Ambush round 1.png"]
    assert QApplication.clipboard().image().size() == QImage(files[0]).size()


@pytest.mark.parametrize(
    ("title", "name"), [("a/b\\c: d?", "a b c  d"), ("..", "_"), ("NUL", "NUL_"), ("Zoë 龍", "Zoë 龍")]
)
def test_any_title_makes_a_safe_file_name(title, name):
    assert file_name(title) == name


def test_damaged_settings_are_started_afresh(tmp_path):
    (tmp_path / "config").mkdir()
    (tmp_path / "config" / "settings.json").write_text('{"recent": 7')
    assert Settings.load() == Settings()


def test_a_pasted_picture_is_shown_for_approval_before_it_becomes_the_map(sit_down):
    def approve(dialog):
        if isinstance(dialog, QProgressDialog):
            QTimer.singleShot(20, lambda: referee.answer(approve))
        else:
            dialog.accept()

    referee = sit_down(game((3, 3)))
    QApplication.clipboard().setImage(QImage.fromData(png(300, 200)))
    referee.answer(approve)
    referee.keys("Ctrl+V")
    assert (referee.session.info()["name"], len(referee.session.game.pictures)) == ("Pasted map", 1)


def test_pasting_from_an_empty_clipboard_says_so(sit_down):
    referee = sit_down()
    QApplication.clipboard().clear()
    referee.keys("Ctrl+V")
    assert referee.window.toast.words.text() == "There is no picture on the clipboard."


def test_a_drop_from_a_program_that_has_since_quit_is_explained(referee):
    nothing = QMimeData()
    referee.window.dropEvent(QDropEvent(QPointF(), Qt.DropAction.CopyAction, nothing, LEFT, NONE))
    assert "did not hand the file over" in referee.notice
