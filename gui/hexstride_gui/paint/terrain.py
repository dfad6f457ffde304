"""Terrain's tints and patterns. Each cell seeds its own, so they never flicker."""

import math
import random
from functools import lru_cache

from PySide6.QtCore import Qt
from PySide6.QtGui import QPainter, QPainterPath

from hexstride.frame.scenery import Patch
from hexstride.geometry.grid import Grid, Point
from hexstride_gui import theme
from hexstride_gui.paint.primitives import NO_BRUSH, area_path, bevelled, closed_path, open_path, pen, saved
from hexstride_gui.theme import colour

_HEAPS = 64


def random_at(*numbers: float) -> random.Random:
    """Make a random generator that is seeded by a position, so the same spot always looks the same."""
    return random.Random(hash(tuple(round(number * 100) for number in numbers)))


@lru_cache(maxsize=_HEAPS)
def _heap_of_stones(number: int) -> QPainterPath:
    """Scatter stones round the origin. That is slow, so all the cells share a few heaps."""
    chance = random.Random(number)
    laid: list[tuple[Point, float]] = []
    for attempt in range(34):
        radius = chance.uniform(0.06, 0.11) if attempt < 7 else chance.uniform(0.02, 0.05)
        angle, out = chance.uniform(0, math.tau), math.sqrt(chance.random()) * (0.46 - radius)
        at = out * math.cos(angle), out * math.sin(angle)
        if len(laid) < 20 and all(math.dist(at, other) > radius + size + 0.01 for other, size in laid):
            laid.append((at, radius))
    stones = []
    for (x, y), radius in laid:
        corners, turn = chance.randint(4, 6), chance.random()
        angles = [(turn + corner + chance.uniform(-0.25, 0.25)) * math.tau / corners for corner in range(corners)]
        stones.append([(x + radius * math.cos(angle), y + radius * math.sin(angle)) for angle in angles])
    return closed_path(stones)


def _waves(centre: Point) -> list[list[Point]]:
    chance = random_at(*centre)
    starts = [(centre[0] - 0.2 + chance.uniform(-0.12, 0.12), centre[1] + down) for down in (-0.2, 0, 0.2)]
    return [[(x + n * 0.025, y - 0.025 * math.sin(n * math.pi / 5)) for n in range(16)] for x, y in starts]


def _narrow_sides(centre: Point) -> list[list[Point]]:
    x, y = centre
    return [
        [
            (x + side * 0.36, y - 0.3),
            (x + side * 0.2, y - 0.14),
            (x + side * 0.2, y + 0.14),
            (x + side * 0.36, y + 0.3),
        ]
        for side in (-1, 1)
    ]


def _hills(centre: Point) -> list[list[Point]]:
    chance = random_at(*centre)
    tops = [
        (centre[0] + x + chance.uniform(-0.04, 0.04), centre[1] + y)
        for x, y in ((-0.19, 0.02), (0.17, -0.1), (0.06, 0.26))
    ]
    return [
        [(x - 0.16 * math.cos(n * math.pi / 8), y - 0.11 * math.sin(n * math.pi / 8)) for n in range(9)]
        for x, y in tops
    ]


def _peaks(centre: Point) -> list[list[Point]]:
    chance = random_at(*centre)
    lines = []
    for x, y, size in ((-0.12, 0.12, 0.24), (0.17, 0.24, 0.17)):
        x, y, high = centre[0] + x, centre[1] + y, size * chance.uniform(1.4, 1.8)
        lines += [
            [(x - size, y), (x, y - high), (x + size * 0.75, y - high * 0.25)],
            [(x, y - high), (x - size * 0.2, y - high * 0.35)],
        ]
    return lines


# Each pattern has a function that gives its lines in a cell, and a line width.
_PATTERNS = {
    "water": (_waves, 0.018),
    "narrow": (_narrow_sides, 0.05),
    "rugged": (_hills, 0.028),
    "very-rugged": (_peaks, 0.034),
}
_TINTS = {"rugged": colour("#6E8B3D", 0.26), "very-rugged": colour("#6B5238", 0.38)}


class PatchArt:
    """It holds the paths for one patch of terrain, and paints its tint and its pattern."""

    def __init__(self, patch: Patch, grid: Grid) -> None:
        self.patch = patch
        self.area = area_path(patch.area)
        centres = map(grid.centre, patch.cells)
        # Each cell has its own path, since Qt paints many small ones far quicker than one large one.
        self.patterns: list[QPainterPath] = []
        if patch.pattern == "difficult":
            self.patterns = [_heap_of_stones(random_at(*at).randrange(_HEAPS)).translated(*at) for at in centres]
        elif patch.pattern != "pit":
            self.patterns = [open_path(*_PATTERNS[patch.pattern][0](at)) for at in centres]

    def paint_tint(self, painter: QPainter, *, on_picture: bool = False) -> None:
        with saved(painter):
            is_pit = self.patch.pattern == "pit"
            painter.setOpacity(0.45 if self.patch.hidden or (on_picture and not is_pit) else 1)
            match self.patch.pattern:
                case "water":
                    painter.fillPath(self.area, theme.POOL)
                    painter.fillPath(self.area, theme.DEEP_POOL)
                    with saved(painter):
                        painter.setClipPath(self.area, Qt.ClipOperation.IntersectClip)
                        painter.strokePath(self.area, bevelled(pen(theme.POOL, 0.34)))
                    painter.strokePath(self.area, bevelled(pen(theme.WAVE, 0.025)))
                case "pit":
                    painter.fillPath(self.area, colour("#171412"))
                    with saved(painter):
                        painter.setClipPath(self.area, Qt.ClipOperation.IntersectClip)
                        for width, shade in ((0.44, "#332C25"), (0.2, "#5E5445")):
                            painter.strokePath(self.area, pen(colour(shade), width))
                        if on_picture:
                            # On dark art a pit would pass for a shadow without a pale lip.
                            painter.strokePath(self.area, pen(theme.STONE_ON_ART, 0.13))
                            painter.strokePath(self.area, pen(theme.WALL, 0.05))
                case _:
                    painter.fillPath(self.area, _TINTS.get(self.patch.pattern, colour(theme.EARTH, 0.16)))
        if self.patch.hidden:
            painter.strokePath(self.area, pen(theme.SECRET, 0.04, (0.12, 0.08)))

    def paint_pattern(self, painter: QPainter, *, on_picture: bool = False) -> None:
        with saved(painter):
            painter.setOpacity(0.45 if self.patch.hidden else 1)
            if self.patch.cuts_cells:
                painter.setClipPath(self.area, Qt.ClipOperation.IntersectClip)
            stony = self.patch.pattern == "difficult"
            ink = theme.WAVE if self.patch.pattern == "water" else theme.STONE_EDGE
            width = _PATTERNS[self.patch.pattern][1] if self.patch.pattern in _PATTERNS else 0.013
            for pattern in self.patterns if on_picture and not stony else ():
                painter.strokePath(pattern, pen(colour(theme.STONE_ON_ART, 0.6), width + 0.035))
            painter.setPen(bevelled(pen(ink, width)))
            painter.setBrush(theme.STONE if stony else NO_BRUSH)
            for pattern in self.patterns:
                painter.drawPath(pattern)
