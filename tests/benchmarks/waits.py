"""Long work that fills in: the longest that the window keeps the referee waiting, and how long the whole takes."""

from random import Random

from tests.benchmarks.growth import halls
from tests.benchmarks.maps import wilds
from tests.benchmarks.table import frame, get_up, settle, sit_down
from tests.benchmarks.timing import ms
from tests.benchmarks.yardstick import heading, in_yardsticks
from tests.scenes import game, play, token


def waits(title, work, act, *arguments):
    times = [ms(frame, act, *arguments)]
    while work.busy:
        times.append(ms(settle))
    in_yardsticks(f"{title} (all in {sum(times) / 1000:.1f} s)", max(times), 10)


def danger():
    referee = sit_down(wilds("hex-pointy", 60, foes=299, spread=28)[0])
    moves, session = referee.window.move_controller, referee.session
    waits("Danger with 300 tokens", moves.danger_work, lambda: moves.set_modes(danger=True))
    spot = next(spot for spot in session.reach("Hero") if spot.cost)
    waits("a move while it is on", moves.danger_work, referee.window.controller.do, f"Hero move {spot.at}")
    moves.set_modes(danger=False)
    spot = next(spot for spot in session.reach("Hero") if spot.cost)
    waits("a move while it is off", moves.danger_work, referee.window.controller.do, f"Hero move {spot.at}")
    get_up(referee)
    referee = sit_down(wilds("hex-pointy", 200, foes=299, spread=95)[0])
    moves = referee.window.move_controller
    waits("Danger, with them all over 200 × 200", moves.danger_work, lambda: moves.set_modes(danger=True))
    get_up(referee)


def lights():
    chance = Random(5)
    lamps = [{"at": [chance.uniform(1, 199), chance.uniform(1, 199)], "bright": 10, "dim": 20} for _ in range(2_000)]
    walls = [{"points": wall.points} for wall in halls(1_600, tokens=1).encounter.board.map.walls]
    referee = sit_down(game((200, 200), token("Ann", "B2"), fog="vision", light=lamps, wall=walls))
    referee.view.start_on([(1, 1), (25, 15)])
    play(referee.session, "Ann light torch")
    settle()
    waits("2,000 lights", referee.window.move_controller.light_work, referee.window.controller.do, "ambient dark")
    waits("a move among them", referee.window.move_controller.light_work, referee.window.controller.do, "Ann move C3")
    get_up(referee)


def report():
    heading("The longest wait while long work fills in, with both screens")
    danger()
    lights()
