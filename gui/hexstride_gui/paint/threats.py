"""The dashed outline of what foes threaten. In a crowd it is very long, so only the pieces in view are stroked."""

import math
from itertools import pairwise
from typing import NamedTuple

from PySide6.QtCore import QRectF
from PySide6.QtGui import QPainter, QPainterPath

from hexstride.geometry.shapes import Area
from hexstride_gui.paint.caches import cached_for_the_game
from hexstride_gui.paint.map_style import MapStyle
from hexstride_gui.paint.primitives import open_path
from hexstride_gui.paint.reach import paint_stroke, threat_stroke

_EDGES_A_PIECE = 24
_SPILL_PX = 4


class _OutlinePiece(NamedTuple):
    path: QPainterPath
    box: QRectF
    begins_at: float  # This is the length of the outline before it, by which its dashes keep in step.


@cached_for_the_game(4)
def _pieces(area: Area) -> list[_OutlinePiece]:
    pieces = []
    for ring in ((*ring, ring[0]) for shape in area for ring in shape):
        length = 0.0
        for first in range(0, len(ring) - 1, _EDGES_A_PIECE):
            path = open_path(line := ring[first : first + _EDGES_A_PIECE + 1])
            pieces.append(_OutlinePiece(path, path.boundingRect().adjusted(-0.01, -0.01, 0.01, 0.01), length))
            length += sum(math.dist(a, b) for a, b in pairwise(line))
    return pieces


def paint_threats(painter: QPainter, view: QRectF, threats: Area, style: MapStyle) -> None:
    stroke, spill = threat_stroke(style), _SPILL_PX * style.px(painter)
    near = view.adjusted(-spill, -spill, spill, spill)
    for piece in _pieces(threats):
        if piece.box.intersects(near):
            paint_stroke(painter, piece.path, stroke, style, piece.begins_at)
