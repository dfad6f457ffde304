"""A long threat outline is stroked in pieces, and looks as it would in one."""

import math

import numpy as np
import pytest
from PySide6.QtCore import QRectF
from PySide6.QtGui import QImage, QPainter

from hexstride.projection.board import frame_of
from hexstride_gui.paint.map_style import style_of
from hexstride_gui.paint.primitives import area_path
from hexstride_gui.paint.reach import paint_stroke, threat_stroke
from hexstride_gui.paint.threats import paint_threats
from tests.scenes import game

RING = tuple((10 + 8 * math.cos(n * math.tau / 200), 10 + 7 * math.sin(n * math.tau / 200)) for n in range(200))


@pytest.mark.parametrize("view", [QRectF(0, 0, 20, 20), QRectF(11, 1, 6, 5)], ids=["whole", "part"])
def test_the_pieces_look_like_one_stroke(qapp, view):
    style = style_of(frame_of(game((20, 20)).encounter, {}), 1)

    def painted(paint):
        image = QImage(600, 600, QImage.Format.Format_RGB32)
        image.fill("white")
        with QPainter(image) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.scale(30, 30)
            painter.setClipRect(view)
            paint(painter)
        return np.frombuffer(bytes(image.constBits()), np.uint8).astype(int)

    plain = painted(lambda painter: paint_stroke(painter, area_path(((RING,),)), threat_stroke(style), style))
    pieces = painted(lambda painter: paint_threats(painter, view, ((RING,),), style))
    # Only the pixels where two pieces meet may differ a little. A dash that was out of step would differ by far more.
    assert np.abs(plain - pieces).max() < 70 < 150 < 255 - plain.min()
