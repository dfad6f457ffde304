"""What light costs: the same moves on the lost temple, lit all over and then dark with its lights burning."""

from random import Random
from statistics import median

from PySide6.QtCore import QVariantAnimation

from hexstride.session.opening import load
from hexstride.session.player_api import PlayerApi
from tests.benchmarks.drag import report_drag
from tests.benchmarks.table import frame, get_up, sit_down
from tests.benchmarks.timing import medians, ms, ratio
from tests.benchmarks.yardstick import as_ratio, yardstick
from tests.scenes import SAMPLES, play

TEMPLE = SAMPLES / "foundry" / "lost-temple.json"
PARTY = "Ann", "Bram", "Cyra", "Dunn"
MOVES = 24


def temple(*, dark, points=900):
    session = load(TEMPLE)
    x, y = session.encounter.board.lamps[0].point
    play(session, *(f"add {name} at {x!r},{y!r}" for name in PARTY))
    play(session, *(f"door open {door.name}" for door in session.encounter.board.map.doors))
    if dark:
        play(session, "ambient dark", *(f"{name} light torch" for name in PARTY), "Dunn set darkvision 60")
    play(session, "fog vision", "fight start", *(f"{name} left {points}" for name in PARTY))
    return session


def wanderings():
    """List moves of a round's length, which take the party into ground that it has not seen."""
    session, chance, orders = temple(dark=False, points=30), Random(1), []
    for number in range(MOVES):
        name = PARTY[number % len(PARTY)]
        spots = sorted(session.reach(name), key=lambda spot: spot.cost)
        x, y = chance.choice(spots[len(spots) // 2 :]).point
        orders.append(f"{name} move {x!r},{y!r}")
        play(session, orders[-1], f"{name} left 30")
    return orders


def in_the_engine(session):
    def move(order):
        play(session, order)
        PlayerApi(session).frame()

    return move


def painted(referee, order):
    """Time an order, and then let its glides end, as they would have before the next."""
    taken = ms(frame, referee.window.controller.do, order)
    for owner in (referee.view.scene(), referee.window.player_screen.on_other_display):
        for glide in owner.findChildren(QVariantAnimation):
            if glide.state() == QVariantAnimation.State.Running:
                frame(glide.setCurrentTime, glide.duration())
    return taken


def report():
    if not TEMPLE.exists():
        print("Light: the lost temple is not here")
        return
    print(f"Light: the lost temple under vision fog, with 34 lights and four torches ÷ with none; {MOVES} moves")
    orders = wanderings()
    sessions = temple(dark=True), temple(dark=False)
    ratio("a move, and what the players know of it", *medians(orders, *map(in_the_engine, sessions)), 1.5)
    moves = []
    for dark in (True, False):
        referee = sit_down(temple(dark=dark))
        moves.append(median(painted(referee, order) for order in orders) / yardstick())
        frame(referee.window.controller.do, "Ann left 30")
        report_drag(referee, f"95% of a drag's frames, {'dark' if dark else 'lit'}, in yardsticks", "Ann")
        get_up(referee)
    as_ratio("a move, painted on both screens", *moves, 1.5, "yardsticks")
