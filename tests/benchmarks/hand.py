"""What the hand feels, with both screens, vision fog and 100 tokens on the tomb: picking up, moving and wounding."""

from statistics import median

from tests.benchmarks.drag import LARGEST_SAMPLE, tomb
from tests.benchmarks.table import frame, get_up, sit_down
from tests.benchmarks.timing import clock, ms
from tests.benchmarks.yardstick import heading, in_yardsticks, yardstick

TOKENS, PARTY = 9, 4


def gridless_tomb():
    session = tomb("rules explore", "grid none")
    session.do("phase moves")
    return session


def some_tokens(referee):
    """List the party, and then a few foes. The first is selected already, so it comes last."""
    first, *rest = referee.session.encounter.tokens[:TOKENS]
    return [*rest, first]


def pick_up(referee, name, towards):
    """Give the time from the press to the painted reach, and to when the panels have followed and it is lifted."""
    view, paint, painted = referee.view, referee.view.paintEvent, []

    def paint_and_note(event):
        paint(event)
        painted.append((view.reach, clock()))

    view.paintEvent = paint_and_note
    start = clock()
    in_all = ms(frame, referee.pick_up, name, towards)
    del view.paintEvent
    return 1000 * (next(at for reach, at in painted if reach) - start), in_all


def pick_ups(referee):
    for token in some_tokens(referee):
        x, y = referee.point(token.name)
        frame(referee.window.controller.select, [])
        frame(referee.hover, token.name)
        yield pick_up(referee, token.name, (x + 0.3, y))
        referee.keys("Esc")
        frame(referee.drop, token.name)


def timed(referee, token, order):
    controller, before = referee.window.controller, referee.session.encounter
    frame(controller.select, [token.id])
    taken = ms(frame, controller.do, order)
    assert referee.session.encounter is not before, order
    return taken


def moves_and_undos(referee):
    """Each of the party goes as far as it can one way and then another, which lifts fog."""
    for token in referee.session.encounter.tokens[:PARTY]:
        spots = sorted(referee.session.reach(token.name), key=lambda spot: spot.cost)
        for x, y in (spots[-1].point, spots[len(spots) // 2].point):
            yield timed(referee, token, f"{token.name} move {x!r},{y!r}"), timed(referee, token, "undo")


def wounds(referee):
    for token in some_tokens(referee):
        frame(referee.window.controller.do, f"{token.name} hp 20")
        yield timed(referee, token, f"{token.name} hp -3")


def conditions(referee):
    for token in some_tokens(referee):
        yield timed(referee, token, f"{token.name} is poisoned")


def report_pick_ups(referee, title, aim):
    to_the_reach, in_all = map(median, zip(*pick_ups(referee), strict=True))
    in_yardsticks(title, to_the_reach, aim)
    print(f"    until the panels have followed, and it is lifted: {in_all / yardstick():.2f}")


def report():
    if not LARGEST_SAMPLE.exists():
        print("The hand: the tomb is not here")
        return
    heading("The hand: medians on the tomb, with both screens, vision fog and 100 tokens")
    referee = sit_down(tomb())
    report_pick_ups(referee, "picking up a token, to its painted reach", 3)
    move, undo = map(median, zip(*moves_and_undos(referee), strict=True))
    in_yardsticks("a move, to both screens painted", move, 6)
    in_yardsticks("an undo, to both screens painted", undo, 6)
    in_yardsticks("a wound", median(wounds(referee)), 3)
    in_yardsticks("a condition", median(conditions(referee)), 3)
    get_up(referee)
    referee = sit_down(gridless_tomb())
    report_pick_ups(referee, "picking up with no grid", 8)
    get_up(referee)
