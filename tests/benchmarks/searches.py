"""The maps on which a search is slowest: a cave, the largest map, and patches of terrain with no grid."""

import math
from random import Random
from statistics import median

from PySide6.QtTest import QTest

from tests.benchmarks.hand import pick_up
from tests.benchmarks.huge import DIVIDE, SIDE, opened
from tests.benchmarks.maps import GRIDS, wilds_text
from tests.benchmarks.table import FOLDER, frame, get_up, settle, sit_down
from tests.benchmarks.timing import ms
from tests.benchmarks.yardstick import heading, in_yardsticks
from tests.gui.players import Players
from tests.gui.referee import LEFT, NONE
from tests.scenes import foe, game, play, token

FRAMES = 20
CAVE = 60
_PATIENCE = 6  # The pointer moves on after this many frames at most.


def blob(chance, x, y, radius, corners):
    angles = (math.tau * n / corners for n in range(corners))
    return [[x + (r := radius * chance.uniform(0.75, 1)) * math.cos(a), y + r * math.sin(a)] for a in angles]


def orcs(*points):
    return [foe(f"Orc {n}", point) for n, point in enumerate(points, 1)]


def fight(side, *tokens, grid, **keys):
    session = game((side, side), *tokens, grid=grid, rules="explore" if grid == "none" else "srd-5.2", **keys)
    if grid == "none":
        play(session, "phase moves")
    return session


def cave(grid):
    """A hundred ragged pillars of twenty wall segments each, with winding ways between them."""
    chance = Random(3)
    middles = [
        (3 + 6 * x + chance.uniform(-0.6, 0.6), 3 + 6 * y + chance.uniform(-0.6, 0.6))
        for x in range(10)
        for y in range(10)
    ]
    rings = [blob(chance, x, y, 2.4, 20) for x, y in middles]
    foes = orcs([36.1, 30.1], [24.1, 24.1], [30.1, 36.1], [36.1, 36.1])
    walls = [{"points": [*ring, ring[0]]} for ring in rings]
    return fight(CAVE, token("Hero", [30.1, 30.1]), *foes, grid=grid, wall=walls)


def patches():
    chance = Random(3)
    areas = [blob(chance, chance.uniform(8, 32), chance.uniform(8, 32), chance.uniform(1, 2), 10) for _ in range(50)]
    terrain = [{"kind": "difficult", "polygon": area, "extra": 1 + n % 2} for n, area in enumerate(areas)]
    foes = orcs([24, 20], [17, 17], [20, 25], [26, 26])
    return fight(40, token("Hero", [20, 20], speed=60), *foes, grid="none", terrain=terrain)


def drag_frames(session, far):
    """The pointer spirals out over a map that is all in view. It rests a while where a route has yet to fill in."""
    referee = sit_down(session, players=False)
    frame(referee.view.fit)
    x, y = referee.point("Hero")
    frame(referee.pick_up, "Hero", (x + 1, y))
    spiral = [(2 + far * n / FRAMES, n * 2.4) for n in range(FRAMES)]
    times = []
    for out, angle in spiral:
        times.append(ms(frame, referee.hover, (x + out * math.cos(angle), y + out * math.sin(angle))))
        while referee.window.move_controller.route_work.busy and len(times) % _PATIENCE:
            times.append(ms(settle))
    referee.keys("Esc")
    referee.drop("Hero")
    get_up(referee)
    return times


def players_drag_frames(session, far):
    """The same spiral with the mouse on the players' screen."""
    referee = sit_down(session)
    players, (x, y) = Players(referee), referee.point("Hero")
    frame(QTest.mousePress, players.screen, LEFT, NONE, players.pixel("Hero"))
    times = []
    for out, angle in ((2 + far * n / FRAMES, n * 2.4) for n in range(FRAMES)):
        at = players.pixel((x + out * math.cos(angle), y + out * math.sin(angle)))
        times.append(ms(frame, QTest.mouseMove, players.screen, at))
        while players.view.moves.finder.is_searching and len(times) % _PATIENCE:
            times.append(ms(settle))
    players.view.moves.cancel()
    QTest.mouseRelease(players.screen, LEFT, NONE, players.pixel("Hero"))
    get_up(referee)
    return times


def pickings_up(session):
    """For each, time the press to its first painted reach and to the token's being lifted, and then each later turn."""
    referee, times = sit_down(session), []
    work = referee.window.move_controller.reach_work
    for x, y in ((20, 20), (15, 22), (23, 15)):
        frame(referee.window.controller.select, [])
        frame(referee.window.controller.do, f"Hero place {x},{y}")
        # The players' screen fills in a reach of its own after that order, which is no part of picking up.
        while Players(referee).view.moves.reach_work.busy:
            settle()
        settle()
        times.append([*pick_up(referee, "Hero", (x + 1, y))])
        assert referee.view.reach.safe
        while work.busy:
            times[-1].append(ms(settle))
        referee.keys("Esc")
        frame(referee.drop, "Hero")
    get_up(referee)
    return times


def report():
    heading("The slowest searches, each on a map of which nothing has been worked out")
    get_up(sit_down(None, players=False))
    for grid in (*GRIDS, "none"):
        in_yardsticks(f"slowest frame in a cave, {grid}", max(drag_frames(cave(grid), 27)), 10)
    for grid in (GRIDS[0], "none"):
        in_yardsticks(f"the same on the players' screen, {grid}", max(players_drag_frames(cave(grid), 27)), 10)
    for grid in GRIDS:
        path = FOLDER / "huge.toml"
        path.write_text(wilds_text(grid, SIDE), encoding="utf-8")
        session = opened(path, DIVIDE, "fight end")[0]
        in_yardsticks(f"the same on 1,000 × 1,000 out of a fight, {grid}", max(drag_frames(session, 400)), 10)
    turns = pickings_up(patches())
    in_yardsticks("picking up with no grid among 50 patches", median(each[0] for each in turns), 20)
    in_yardsticks("  until it is lifted and has set off", median(each[1] for each in turns), None)
    in_yardsticks("  the longest wait while its reach fills in", median(max(each[2:]) for each in turns), 10)
    in_yardsticks("  until the reach and its bands are whole", median(sum(each[1:]) for each in turns), None)
