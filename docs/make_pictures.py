"""Makes the manual's pictures from the real window. From the project's root: python -m docs.make_pictures"""

import os
from pathlib import Path

os.environ["QT_QPA_PLATFORM"] = "offscreen"

from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from hexstride.projection.sheet import sheet_of
from hexstride_gui.snapshot.page import draw_snapshot
from hexstride_gui.window.filing import example
from hexstride_gui.window.main import MainWindow
from hexstride_gui.window.settings import Settings
from hexstride_gui.window.style import dress
from tests.gui.referee import Referee
from tests.scenes import play

FOLDER = Path(__file__).parent / "pictures"

app = QApplication([])
dress(app)
session = example()
play(session, "next", "Orc 1 move N4", "Orc 2 move F6", "next", "Bram move E3", "Cyra move C10")
window = MainWindow(session, Settings())
window.resize(1440, 860)
window.show()
QTest.qWait(100)
referee = Referee(window)
referee.pick_up("Ann", "H6")
QTest.qWait(100)
window.grab().save(str(FOLDER / "window.png"))
referee.drop("H6")
play(session, "next", "Ogre move I4")
draw_snapshot(sheet_of(session.game, "players")).save(str(FOLDER / "snapshot.png"))
