"""Seeded maps to measure on."""

import random

from hexstride.geometry.grid import Grid, cell_name
from tests.scenes import foe, game, token


def wilds(grid, side, *, foes, speed=30, spread=12, size="medium"):
    """8% rock and 15% rubble, with Hero in the middle and foes about. Also gives open cells near the middle."""
    chance = random.Random(7)
    rows = ["".join(chance.choices(".#~", (77, 8, 15), k=side)) for _ in range(side)]
    layout = Grid(grid, side, side)
    near = [cell for cell in layout.within((side // 2, side // 2), spread) if rows[cell[1]][cell[0]] != "#"]
    chance.shuffle(near)
    cells = list(map(cell_name, near))
    tokens = [token("Hero", cells[-1], speed=speed, size=size), *(foe(f"Orc {n + 1}", cells[n]) for n in range(foes))]
    return game(" ".join(rows), *tokens, grid=grid), cells[foes:]
