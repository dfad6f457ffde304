"""The largest map allowed: opening it, and the goals that take longest to refuse."""

import math

from hexstride.geometry.grid import cell_name
from hexstride.session.opening import load
from tests.benchmarks.maps import GRIDS, wilds_text
from tests.benchmarks.table import FOLDER, frame, get_up, sit_down
from tests.benchmarks.timing import against, ms
from tests.scenes import play

SIDE = 1_000
FRAMES = 30
FAR = 900.5, 780.5
# A pen round the goal, and a wall across the map that is open only at its far end, or not at all.
PEN = "draw wall 897,777 906,777 906,784 897,784 897,777"
DETOUR = "draw wall 0,{y} 990,{y}"
DIVIDE = "draw wall 0,{y} 1001,{y}"


def opened(path, *orders):
    """Afresh each time, so that nothing of the map has been worked out."""
    session = load(path)
    x, y = session.encounter.tokens[0].point
    play(session, *(order.format(y=y + 18.2) for order in orders)) if orders else None
    map = session.encounter.board.map
    column, row = map.grid.cell_at((x, y + 22) if {DETOUR, DIVIDE} & set(orders) else FAR)
    return session, cell_name((map.sketch[row].index(".", column), row))


def refuse(session, goal):
    outcome = session.do(f"Hero move {goal}")
    assert outcome.refusal in ("no-way", "no-points"), outcome


def slowest_frame(session):
    """Of a drag out to the corners, with the whole map in view."""
    referee = sit_down(session, players=False)
    x, y = referee.point("Hero")
    frame(referee.pick_up, "Hero", (x + 1, y))
    frame(referee.view.fit)
    spiral = [(20 + 400 * n / FRAMES, n * 2.4) for n in range(FRAMES)]
    times = [ms(frame, referee.hover, (x + out * math.cos(a), y + out * math.sin(a))) for out, a in spiral]
    referee.keys("Esc")
    referee.drop("Hero")
    get_up(referee)
    return max(times)


def report():
    print(f"A map of {SIDE:,} × {SIDE:,}, each time with nothing worked out")
    get_up(sit_down(None, players=False))
    for grid in GRIDS:
        path = FOLDER / "huge.toml"
        path.write_text(wilds_text(grid, SIDE), encoding="utf-8")

        def line(title, took, grid=grid):
            print(f"  {grid + ', ' + title:<62}{against(took / 1000, 1, ' s')}")

        line("opening, to the painted window", ms(lambda path=path: get_up(sit_down(load(path)))))
        for title, orders in (
            ("a far goal", ()),
            ("a far goal, walled in", (PEN,)),
            ("a near goal, a long way round", (DETOUR,)),
            ("a goal in the other half", (DIVIDE,)),
            ("the same out of a fight", (DIVIDE, "fight end")),
        ):
            line(f"refusing {title}", ms(refuse, *opened(path, *orders)))
        line("the slowest frame of a drag", slowest_frame(opened(path, DIVIDE)[0]))
        line("the same out of a fight", slowest_frame(opened(path, DIVIDE, "fight end")[0]))
