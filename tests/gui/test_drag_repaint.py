"""A drag repaints only parts of the map, and must leave the screen as a whole painting would."""

from random import Random

import numpy as np
import pytest
from PySide6.QtGui import QImage
from PySide6.QtWidgets import QApplication

from tests.scenes import foe, game, token


def on_screen(window):
    QApplication.processEvents()
    image = window.screen().grabWindow(window.winId()).toImage().convertToFormat(QImage.Format.Format_RGB32)
    return np.frombuffer(image.constBits(), np.uint8).reshape(image.height(), -1, 4).astype(int)


@pytest.mark.parametrize(
    ("rules", "grid", "side", "fields"),
    [
        ("srd-5.2", "square", 12, {}),
        ("srd-5.2", "square", 60, {"size": "large"}),
        ("tao", "hex-pointy", 16, {}),
        ("move-die", "none", 14, {}),
    ],
)
def test_a_drag_leaves_no_stale_pixel(sit_down, rules, grid, side, fields):
    foes = foe("Orc", "H5"), foe("Ogre", "D9", size="large"), foe("Imp", "J9")
    rubble = [{"kind": "difficult", "polygon": [[2, 2], [9, 2], [9, 4], [2, 4]]}]
    session = game((side, side), token("Ann", "E5", **fields), *foes, grid=grid, rules=rules, terrain=rubble)
    referee, chance = sit_down(session), Random(1)
    window = referee.window
    referee.view.fit()
    window.targets.delay.setInterval(600_000)
    referee.pick_up("Ann", "F6")
    routes = set()
    for _ in range(12):
        referee.hover(chance.choice(["Orc", *[(chance.uniform(1, 11), chance.uniform(1, 10))] * 5]))
        if chance.random() < 0.5:
            window.targets.delay.timeout.emit()
        routes.add(referee.view.route and referee.view.route.ghost.centre)
        patched = on_screen(window)
        window.repaint()
        assert np.abs(on_screen(window) - patched).max() <= 2
    assert len(routes) > 6 and patched.std() > 10
