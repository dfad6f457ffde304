"""A name stays text wherever it is shown, and never steers a file out of its folder."""

from html.parser import HTMLParser

import pytest
from PySide6.QtCore import QEvent, Qt
from PySide6.QtGui import QAction, QHelpEvent, QTextDocumentFragment
from PySide6.QtGui import Qt as GuiQt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QAbstractButton, QApplication, QLabel, QListWidget, QMenu, QTabBar, QTextEdit, QToolTip

from hexstride.model.journal import Command
from hexstride.session.opening import load
from hexstride.session.restoring import restore_points
from hexstride_gui.window.files.restore_dialog import RecoveryDialog, RestoreDialog
from hexstride_gui.window.settings import autosaves_folder
from tests.gui.referee import RIGHT
from tests.lengths import times
from tests.scenes import foe, game, token

pytestmark = pytest.mark.soak

NAMES = "<b>Bob</b>", "=1+1", "../x", "Zoë 龍", "R&D &lt;"


def as_shown(text, form=Qt.TextFormat.AutoText):
    rich = form == Qt.TextFormat.RichText or (form == Qt.TextFormat.AutoText and GuiQt.mightBeRichText(text))
    return QTextDocumentFragment.fromHtml(text).toPlainText() if rich else text


def without_key_marks(text):
    return text.replace("&&", "\0").replace("&", "").replace("\0", "&")


def words_on_show():
    """Every text of every window, as Qt would show it."""
    for widget in QApplication.allWidgets():
        yield as_shown(widget.toolTip())
        if isinstance(widget, QLabel):
            yield as_shown(widget.text(), widget.textFormat())
        elif isinstance(widget, QAbstractButton):
            yield without_key_marks(widget.text())
        elif isinstance(widget, QTextEdit):
            yield widget.toPlainText()
        elif isinstance(widget, QTabBar):
            yield from (without_key_marks(widget.tabText(n)) for n in range(widget.count()))
        elif isinstance(widget, QListWidget):
            for item in map(widget.item, range(widget.count())):
                yield from (item.text(), as_shown(item.toolTip()))
        for action in widget.findChildren(QAction, options=Qt.FindChildOption.FindDirectChildrenOnly):
            yield without_key_marks(action.text())


def mangled(words):
    """Texts that hold a piece of one of the names without the whole of it."""
    pieces = {"bob": "<b>bob</b>", "1+1": "=1+1", "/x": "../x", "龍": "zoë 龍", "r&d <": "\0", "rd lt": "\0"}
    return [
        text
        for text in words
        if any(text.casefold().count(piece) != text.casefold().count(whole) for piece, whole in pieces.items())
    ]


def tip_at(widget, point):
    QApplication.sendEvent(widget, QHelpEvent(QEvent.Type.ToolTip, point, widget.mapToGlobal(point)))
    return as_shown(QToolTip.text())


@pytest.fixture(params=times((NAMES[0], " ".join(NAMES[1:])), NAMES))
def name(request):
    return request.param


@pytest.fixture
def referee(sit_down, name):
    """The name is that of the game, a map, a token, a side, a condition, a door and a terrain."""
    session = game(
        (7, 4),
        token(name, "A1", notes=name, conditions=[name], hp=9),
        foe("Orc", "B2", side=f"{name} band", alias=f"{name} 2"),
        name=name,
        door=[{"points": [[5, 0], [5, 1]], "name": name}],
        terrain=[{"kind": "difficult", "cells": ["C1"], "name": name, "check": name}],
    )
    referee = sit_down(session)
    for verb, *words in (("map", "new", "square", "3", "3", name), ("map", "show", "First map"), ("round",)):
        assert referee.window.controller.do(Command(verb, None, tuple(words)))
    referee.drag(name, "D1")
    assert referee.state(name)["at"] == "D1"
    return referee


def test_the_check_notices_a_label_that_takes_a_name_for_markup(qapp):
    label = QLabel("<b>Bob</b> moves")
    assert "Bob moves" in mangled(words_on_show())
    label.clear()


def test_it_stays_text_in_every_label_menu_and_tooltip(referee, name):
    window, seen = referee.window, []
    referee.keys("F2")
    seen += words_on_show()
    for where in (name, "Orc", "C1", (5, 0.5)):
        seen.append(tip_at(referee.view.viewport(), referee.view.on_screen(referee.point(where)).toPoint()))
        referee.click(where, RIGHT)
        for menu in window.findChildren(QMenu):
            menu.aboutToShow.emit()
        seen += words_on_show()
        while popup := QApplication.activePopupWidget():
            popup.close()
    rows = window.turn_order.list.viewport()
    seen.append(tip_at(rows, rows.mapFrom(window, referee.row(name))))
    window.controller.do(f'"{name}" move Z99')
    window.controller.do(f'"{name}" ride "{name}"')
    window.autosaver.autosave.flush()
    points = restore_points(autosaves_folder())
    dialogs = RestoreDialog(window, points), RecoveryDialog(window, points[0].mark)
    QTest.qWait(1)
    seen += words_on_show()
    assert name in dialogs[0].list.item(0).text() and name in referee.screen.title()
    assert mangled(seen) == [] and sum(name in text for text in set(seen)) > 10


class Page(HTMLParser):
    def __init__(self, source):
        super().__init__()
        self.tags, self.words = set(), []
        self.feed(source)

    def handle_starttag(self, tag, attributes):
        self.tags.add(tag)
        self.words += [value for key, value in attributes if key == "alt"]

    def handle_data(self, data):
        self.words.append(data)


def test_it_stays_text_in_a_report_and_files_stay_in_their_folders(referee, name, tmp_path):
    def accept(dialog):
        dialog.accept()

    referee.window.settings.recent = [str(tmp_path / "games" / "last.hexstride")]
    (tmp_path / "games").mkdir()
    referee.answer(accept)
    referee.keys("P", "Ctrl+Shift+T", "Ctrl+S")
    assert f"{name}: D1" in QApplication.clipboard().text()
    (saved,), (picture,) = (tmp_path / "games").iterdir(), (tmp_path / "pictures" / "Hexstride").iterdir()
    assert picture.name.startswith(saved.stem) and load(saved).info() == referee.session.info()
    assert {path.name for path in tmp_path.iterdir()} == {"config", "data", "games", "pictures"}

    referee.window.exporter.report_to(tmp_path / "report", "referee")
    page = Page((tmp_path / "report" / "index.html").read_text(encoding="utf-8"))
    assert "b" not in page.tags and mangled(page.words) == [] and sum(name in text for text in page.words) > 2
