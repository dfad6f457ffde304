"""A drag frame in the real window: the mouse moves, and all that changes is worked out and painted."""

import math
from functools import partial
from statistics import median, quantiles

from PySide6.QtCore import QTimer

from hexstride.session.opening import load
from hexstride_gui.window.input.mouse import MouseHandler
from tests.benchmarks.maps import wilds
from tests.benchmarks.table import frame, get_up, sit_down
from tests.benchmarks.timing import ms
from tests.benchmarks.yardstick import as_ratio, heading, one_search
from tests.scenes import EXAMPLE, SAMPLES, play

FRAMES = 60
_NEVER_MS = 600_000
LARGEST_SAMPLE = SAMPLES / "uvtt" / "the-litch-and-his-tomb.dd2vtt"


def tomb(*orders):
    session = load(LARGEST_SAMPLE)
    crowds = (f"add Orc x32 at {cell} side=orcs" for cell in ("25,8", "43,12", "17,17"))
    play(session, *orders, "add Hero at 21.5,12.7", "add Friend x3 at 20,13", *crowds, "fog vision", "fight start")
    return session


def dark_tomb():
    session = tomb("ambient dark")
    play(session, *(f"{token.name} light torch" for token in session.encounter.tokens[:4]))
    return session


def games():
    yield "the example", load(EXAMPLE), "Ann"
    yield "40 × 40 hexes of rock and rubble", wilds("hex-pointy", 40, foes=99, spread=14, fog="vision")[0], "Hero"
    if LARGEST_SAMPLE.exists():
        yield "the tomb, squares", tomb(), "Hero"
        yield "the tomb, in the dark with torches", dark_tomb(), "Hero"
        yield "the tomb, hexes", tomb("grid hex-pointy"), "Hero"
        for title, phase in (("declaring", "declare-attacks"), ("moving", "moves")):
            session = tomb("rules explore", "grid none")
            session.do(f"phase {phase}")
            yield f"the tomb, gridless, {title}", session, "Hero"


def turns_after_a_move(referee, point):
    """Move the mouse, and give the time of each turn of the event loop until its route is painted.

    Qt would run a due timer in the same call as a painting, so the timers are held and each is given its own turn.
    """
    slices = referee.window.move_controller.route_work.findChild(QTimer)
    scrolling = referee.window.findChild(MouseHandler).findChild(QTimer)
    slices.setInterval(_NEVER_MS)
    scrolling.setInterval(_NEVER_MS)
    # The map scrolls only if the pointer is at its edge.
    for act in (partial(referee.hover, point), scrolling.timeout.emit):
        yield ms(frame, act)
        while slices.isActive():
            slices.stop()
            yield ms(frame, slices.timeout.emit)


def drag_frames(referee, name):
    """For each move of the mouse, give its turns' times, the time to show the chips on foes, and a yardstick."""
    x, y = referee.point(name)
    frame(referee.pick_up, name, (x + 1, y))
    delay = referee.window.targets.delay
    delay.setInterval(_NEVER_MS)
    for number in range(FRAMES):
        out, angle = 1.5 + 6.5 * number / FRAMES, number * 0.7
        turns = list(turns_after_a_move(referee, (x + out * math.cos(angle), y + out * math.sin(angle))))
        chips = ms(frame, delay.timeout.emit) if delay.isActive() else None
        yield turns, chips if referee.view.targets.marks else None, one_search(number)
    referee.keys("Esc")
    frame(referee.drop, name)


def report_drag(referee, title, name):
    moves, chips, searches = zip(*drag_frames(referee, name), strict=True)
    for row, times, aim in (
        (title, [max(turns) for turns in moves], 2.5),
        ("  until the route is whole", [sum(turns) for turns in moves], None),
        ("  its target chips", [taken for taken in chips if taken], 2.5),
    ):
        if len(times) > 1:
            as_ratio(row, quantiles(times, n=20, method="inclusive")[-1], median(searches), aim)


def report():
    heading(f"95% of a drag's frames: both windows at 1920 × 1080, {FRAMES} moves of the mouse")
    for title, session, name in games():
        referee = sit_down(session)
        report_drag(referee, title, name)
        get_up(referee)
