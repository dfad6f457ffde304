"""Seeded maps to measure on."""

import random

from hexstride.geometry.grid import Grid, cell_name
from tests.scenes import foe, play, scenario, token
from tests.scenes import game as game_of

GRIDS = ("hex-pointy", "square")

_HEART = 200  # a bigger map has this one at its middle, so that the two can be compared


def wild_rows(side):
    """8% rock and 15% rubble."""

    def rows_of(side):
        chance = random.Random(7)
        return ["".join(chance.choices(".#~", (77, 8, 15), k=side)) for _ in range(side)]

    rows = rows_of(side)
    if side > _HEART:
        margin = (side - _HEART) // 2
        for row, heart in enumerate(rows_of(_HEART), margin):
            rows[row] = rows[row][:margin] + heart + rows[row][margin + _HEART :]
    return rows


def _wilds(grid, side, foes, speed, spread):
    rows = wild_rows(side)
    near = [cell for cell in Grid(grid, side, side).within((side // 2,) * 2, spread) if rows[cell[1]][cell[0]] != "#"]
    random.Random(7).shuffle(near)
    cells = list(map(cell_name, near))
    tokens = [token("Hero", cells[-1], speed=speed), *(foe(f"Orc {n + 1}", cells[n]) for n in range(foes))]
    return (" ".join(rows), *tokens), cells[foes:]


def wilds(grid, side, *, foes=20, speed=30, spread=12, **keys):
    """A fight with Hero in the middle and foes about. Also gives the open cells among them, in no order."""
    parts, cells = _wilds(grid, side, foes, speed, spread)
    return game_of(*parts, grid=grid, **keys), cells


def wilds_text(grid, side):
    return scenario(*_wilds(grid, side, 20, 30, 12)[0], grid=grid)


def place_and_reach(session, cell):
    play(session, f"Hero place {cell}")
    return [(spot.at, spot.cost, spot.safe_cost, spot.squeezed, spot.point) for spot in session.reach("Hero")]


def warmed(session, cells, count):
    """Has the ground worked out from other positions, and gives `count` that have never been stood on."""
    for cell in cells[count : 3 * count]:
        place_and_reach(session, cell)
    return cells[:count]
