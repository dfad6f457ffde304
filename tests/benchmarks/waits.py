"""Long work that fills in: the longest that the window keeps the referee waiting, and how long the whole takes."""

from random import Random

from hexstride_gui.long_work import LongWork
from tests.benchmarks.growth import halls
from tests.benchmarks.huge import DIVIDE, SIDE, opened
from tests.benchmarks.maps import wilds, wilds_text
from tests.benchmarks.table import FOLDER, frame, get_up, settle, sit_down
from tests.benchmarks.timing import ms
from tests.benchmarks.yardstick import heading, in_yardsticks
from tests.scenes import game, play, token


def waits(title, window, act, *arguments):
    times = [ms(frame, act, *arguments)]
    while any(work.busy for work in window.findChildren(LongWork)):
        times.append(ms(settle))
    in_yardsticks(f"{title} (all in {sum(times) / 1000:.1f} s)", max(times), 10)


def danger():
    referee = sit_down(wilds("hex-pointy", 60, foes=299, spread=28)[0])
    moves, session = referee.window.move_controller, referee.session
    waits("Danger with 300 tokens", referee.window, lambda: moves.set_modes(danger=True))
    spot = next(spot for spot in session.reach("Hero") if spot.cost)
    waits("a move while it is on", referee.window, referee.window.controller.do, f"Hero move {spot.at}")
    moves.set_modes(danger=False)
    spot = next(spot for spot in session.reach("Hero") if spot.cost)
    waits("a move while it is off", referee.window, referee.window.controller.do, f"Hero move {spot.at}")
    get_up(referee)
    referee = sit_down(wilds("hex-pointy", 200, foes=299, spread=95)[0])
    moves = referee.window.move_controller
    waits("Danger, with them all over 200 × 200", referee.window, lambda: moves.set_modes(danger=True))
    get_up(referee)


def lights():
    chance = Random(5)
    lamps = [{"at": [chance.uniform(1, 199), chance.uniform(1, 199)], "bright": 10, "dim": 20} for _ in range(2_000)]
    walls = [{"points": wall.points} for wall in halls(1_600, tokens=1).encounter.board.map.walls]
    for fog in ("vision", "off"):
        referee = sit_down(game((200, 200), token("Ann", "B2"), fog=fog, light=lamps, wall=walls))
        referee.view.start_on([(1, 1), (25, 15)])
        play(referee.session, "Ann light torch")
        settle()
        window = referee.window
        waits(f"2,000 lights, fog {fog}", window, window.controller.do, "ambient dark")
        waits("a move among them", window, window.controller.do, "Ann move C3")
        get_up(referee)


def long_drop():
    path = FOLDER / "huge.toml"
    path.write_text(wilds_text("hex-pointy", SIDE), encoding="utf-8")
    referee = sit_down(opened(path, DIVIDE, "fight end")[0], players=False)
    x, y = referee.point("Hero")
    frame(referee.view.zoom, 0.25)
    frame(referee.pick_up, "Hero", (x, y + 22))
    waits("a drop with no way, 1,000 × 1,000", referee.window, referee.drop, (x, y + 22))
    get_up(referee)


def report():
    heading("The longest wait while long work fills in, with both screens")
    danger()
    lights()
    long_drop()
