"""The same fight on ten times the area."""

from functools import partial

from tests.benchmarks.maps import GRIDS, warmed, wilds
from tests.benchmarks.timing import medians, ratio
from tests.scenes import play

POSITIONS = 40
SIDES = (632, 200)


def measure(grid, view):
    games = [wilds(grid, side, speed=60) for side in SIDES]
    for session, _ in games if view == "players" else ():
        play(session, "Hero set sight 60", "fog vision")
    cases = list(zip(*(warmed(session, cells, POSITIONS) for session, cells in games), strict=True))

    def order_and_reach(side, cells):
        session = games[side][0]
        play(session, f"Hero force {cells[side]}", "round")
        session.reach("Hero", view)

    return medians(cases, *(partial(order_and_reach, side) for side in (0, 1)))


def report():
    print(f"A move and a reach, {SIDES[0]} × {SIDES[0]} ÷ 200 × 200: median of {POSITIONS} fresh positions")
    for grid in GRIDS:
        ratio(grid, *measure(grid, "referee"), 1.3)
        ratio(f"{grid}, the players’, under vision fog", *measure(grid, "players"), 1.3)
