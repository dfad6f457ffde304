"""A routed move with a jump in it: a walk to the brink, the jump, and a walk on from the landing."""

import math
from collections.abc import Sequence
from fractions import Fraction
from typing import NamedTuple

from msgspec.structs import replace

from hexstride.caching import cached_on_first_argument
from hexstride.engine.moves.jumping import RUN_UP, gap_between, jump, why_no_jump, why_too_long
from hexstride.engine.moves.movers import who_is_in_the_way
from hexstride.engine.moves.planning import mover_of, routed
from hexstride.engine.moves.replaying import is_stop, sighting_in
from hexstride.engine.moves.walking import walk
from hexstride.engine.rule_set import RuleSet
from hexstride.engine.transaction import Shortfall, Transaction
from hexstride.errors import Refusal
from hexstride.geometry.grid import Point
from hexstride.knowledge.unaware import UNAWARE
from hexstride.model.encounter import Encounter
from hexstride.model.journal import Answer, Command, Event, Question
from hexstride.model.messages import Message, message
from hexstride.model.tokens import Token, width_of
from hexstride.movement.crossings import brinks_near
from hexstride.movement.map_index import nav_grid_of
from hexstride.movement.mover import AnyMover
from hexstride.movement.relief import relief_with_pits
from hexstride.movement.space import space_of
from hexstride.movement.target import Target
from hexstride.points import ZERO

JUMPING = "jumping"

_RANGE_UNCOUNTED = 16  # Where no points are counted, a brink is looked for within this many cells.


class Leap(NamedTuple):
    """A jump that a token could walk to. Its cost, with the walk, is a rough one."""

    cost: Fraction
    brink: Target
    landing: Point


class Landing(NamedTuple):
    """A leap that the token can make now, with its true cost and the encounter that would follow."""

    leap: Leap
    cost: Fraction
    after: Encounter


@cached_on_first_argument(16)
def _leaps(encounter: Encounter, rules: RuleSet, token_id: int, longest: Fraction | None) -> list[Leap]:
    """List the leaps, up to a length, that land where walking does not get to as cheaply. The cheapest is first."""
    token, tx = encounter.by_id[token_id], Transaction(encounter, rules)
    board, left = encounter.board_of(token), tx.left(token)
    relief, space = relief_with_pits(board.map), space_of(board)
    if relief is None or why_no_jump(token):
        return []
    base, (x, y), grid = rules.pricing.base(encounter, token), token.point, board.map.grid
    allowance = _RANGE_UNCOUNTED * base if left is None else left
    offsets = tuple((round(p.point[0] - x, 2), round(p.point[1] - y, 2)) for p in space.body(token).places)
    far = float(allowance / base) if base else 0
    widest = math.inf if longest is None else float(longest / board.map.cell_feet) + width_of(token.size) + 0.1
    brinks = {
        cell: within
        for cell, landings in brinks_near(relief, token.point, far, offsets)
        if (within := [point for point in landings if space.distance(grid.centre(cell), point) <= widest])
    }
    if not brinks:
        return []
    spots = mover_of(tx, token).spots(allowance, None, passing=True)
    cells = [grid.cell_at(spot.point) for spot in spots]
    on_foot = {cell: spot.cost for cell, spot in zip(cells, spots, strict=True)}
    leaps = [
        Leap(cost, Target.at(grid, spot.point, spot.turned), landing)
        for cell, spot in zip(cells, spots, strict=True)
        for landing in brinks.get(cell, ())
        if (cost := Fraction(spot.cost) + Fraction(space.distance(spot.point, landing)) * base)
        < on_foot.get(grid.cell_at(landing), cost + 1)
    ]
    return sorted(leaps, key=lambda leap: (leap.cost, math.dist(leap.brink.point_on(grid), leap.landing)))


@cached_on_first_argument(16)
def landings_of(encounter: Encounter, rules: RuleSet, token_id: int) -> list[Landing]:
    """List the cheapest way to land at each spot that a jump gets to. `token_id` is the one that walks."""
    found: dict[Point, Landing] = {}
    token, start = encounter.by_id[token_id], Transaction(encounter, rules)
    try:
        leaps = _leaps(encounter, rules, token_id, token.jump)
    except Refusal:
        return []
    for leap in leaps:
        best, left = found.get(leap.landing), start.left(token)
        if (best and best.cost <= leap.cost) or (left is not None and leap.cost > left):
            continue
        if _gap(start, token, leap) <= token.jump and (after := _tried(start, token, leap)):
            cost = sum((event.cost for event in after.events), ZERO) or leap.cost
            if not best or cost < best.cost:
                found[leap.landing] = Landing(leap, cost, after.encounter)
    return list(found.values())


def _gap(tx: Transaction, token: Token, leap: Leap) -> Fraction:
    return gap_between(tx, token, leap.brink.point or token.point, leap.landing)


def _tried(start: Transaction, token: Token, leap: Leap) -> Transaction | None:
    tx = start.trial()
    try:
        _take(tx, token, leap, safest=False)
    except Refusal:
        return None
    return tx


def _go(
    tx: Transaction,
    token: Token,
    targets: Sequence[Target],
    *,
    safest: bool,
    squeezed: bool = False,
    passing: bool = False,
) -> bool:
    """Walk on, and say whether the token got there without being stopped."""
    mover, logged = mover_of(tx, tx.current(token)), len(tx.events)
    if legs := routed(tx, mover, targets, tx.left(token), safest=safest, squeezed=squeezed, passing=passing).legs:
        walk(tx, mover, legs, passing=passing)
        tx.catch_up()
    return not any(is_stop(event) or event.fell for event in tx.events[logged:])


def _being_passed(tx: Transaction, token: Token, start: Point) -> Token | None:
    """Find a creature on which a walk from `start` has left the token, and on which it may not stay."""
    now = tx.current(token)
    if now.point == start:
        return None
    return who_is_in_the_way(tx.encounter, now, tx.rules.pricing.step_pricing(tx.encounter, now))


def _take(tx: Transaction, token: Token, leap: Leap, *, safest: bool) -> bool:
    """One that is stopped in a friend's cell jumps all the same, since the landing is the first place to stop."""
    start = tx.current(token).point
    going = _go(tx, token, [leap.brink], safest=safest, passing=True)
    if not (going or _being_passed(tx, token, start)):
        return False
    jump(tx, tx.current(token), Target.at(tx.encounter.board_of(token).map.grid, leap.landing))
    tx.catch_up()
    return going and not tx.current(token).prone


def go_jumping(tx: Transaction, mover: AnyMover, targets: Sequence[Target], *, safest: bool, squeezed: bool) -> None:
    """Go by the cheapest way, with one jump or none. Waypoints come before the jump, so they can make a run-up."""
    token, (*waypoints, goal), logged = mover.token, targets, len(tx.events)
    going = not waypoints or _go(tx, token, waypoints, safest=safest, passing=True)
    going = going or bool(_being_passed(tx, token, token.point))
    leap = _best_leap(Transaction(tx.known, tx.rules), token.id, goal, squeezed=squeezed) if going else None
    if leap:
        careful = safest and _can_afford_care(Transaction(tx.known, tx.rules), token, leap, goal, squeezed=squeezed)
        going = _take(tx, token, leap, safest=careful)
    if going:
        _go(tx, token, [goal], safest=safest, squeezed=squeezed)
    elif (sighting := sighting_in(tx.events[logged:])) and not _has_arrived(tx, token, goal):
        _offer_the_rest(tx, token, goal, sighting[1])
    if waypoints and (other := _being_passed(tx, token, token.point)):
        raise Refusal("occupied", f"{token.name} cannot stop where {other.name} is.")
    tx.events[logged:] = _as_one_move(tx.events[logged:])
    if len(tx.events) == logged:
        tx.log("note", token, message("move.stays", cell=goal.name))


def _has_arrived(tx: Transaction, token: Token, goal: Target) -> bool:
    return tx.encounter.board_of(token).map.grid.cell_at(tx.current(token).point) == goal.cell


def _offer_the_rest(tx: Transaction, token: Token, goal: Target, cause: Message) -> None:
    """A walk that stopped at the sight of a foe knew only of the brink, and so could not offer the jump."""
    point, words = goal.point_on(tx.encounter.board_of(token).map.grid), [JUMPING, UNAWARE] if tx.unaware else [JUMPING]
    go_on = Answer("Let it go on", (Command("move", token.id, (point, *words)),), as_players=not tx.unaware)
    question = Question(message("stopped.short", who=token, cause=cause), (go_on, Answer("Stop there")))
    at = max(number for number, event in enumerate(tx.events) if is_stop(event))
    tx.events[at] = replace(tx.events[at], notes=(), questions=(question,))


def _can_afford_care(tx: Transaction, token: Token, leap: Leap, goal: Target, *, squeezed: bool) -> bool:
    """Say whether the safest way to the brink still leaves enough for the rest."""
    try:
        return _take(tx, token, leap, safest=True) and _go(tx, token, [goal], safest=False, squeezed=squeezed)
    except Refusal:
        return False


def _cost_to(tx: Transaction, token: Token, goal: Target, *, squeezed: bool) -> Fraction | None:
    """Give the price of walking to the goal, or None if the token cannot afford that or has no way."""
    try:
        left = tx.left(token)
        cost = routed(tx, mover_of(tx, token), [goal], left, safest=False, squeezed=squeezed).cost
    except Refusal:
        return None
    return cost if left is None or cost <= left else None


def _best_leap(tx: Transaction, token_id: int, goal: Target, *, squeezed: bool) -> Leap | None:
    """Choose the leap on the cheapest way to the goal. It is None if walking is no dearer, or no leap helps."""
    token = tx.encounter.by_id[token_id]
    board, base = tx.encounter.board_of(token), tx.rules.pricing.base(tx.encounter, token)

    def at_least(start: Point) -> Fraction:
        return Fraction(max(0, space_of(board).distance(start, goal.point_on(board.map.grid)) - 1)) * base

    best, lowest = None, _cost_to(tx, token, goal, squeezed=squeezed)
    landings, limit = landings_of(tx.encounter, tx.rules, token_id), tx.left(token)
    for leap, cost, after in sorted(landings, key=lambda each: each.cost + at_least(each.leap.landing)):
        if (most := limit if lowest is None else lowest) is not None and cost + at_least(leap.landing) > most:
            break
        rest = _cost_to(Transaction(after, tx.rules), after.by_id[token_id], goal, squeezed=squeezed)
        if rest is not None and (lowest is None or cost + rest < lowest):
            best, lowest = leap, cost + rest
    if lowest is None:
        nearer = (leap for leap in _leaps(tx.encounter, tx.rules, token_id, None) if _leads_to(tx, token, leap, goal))
        _refuse(tx, token, min(nearer, key=lambda leap: (_gap(tx, token, leap), leap.cost), default=None), goal)
    return best


def _leads_to(tx: Transaction, token: Token, leap: Leap, goal: Target) -> bool:
    """Say whether the leap goes towards the goal, with no wall about the way."""
    board = tx.encounter.board_of(token)
    space, end = space_of(board), goal.point_on(board.map.grid)
    if space.distance(leap.landing, end) >= space.distance(leap.brink.point or token.point, end):
        return False
    there = space.put(token, Target.at(board.map.grid, leap.landing), squeezed=False)
    return there is not None and nav_grid_of(board).is_clear([token.point, there.point, end])


def _refuse(tx: Transaction, token: Token, leap: Leap | None, goal: Target) -> None:
    """Say why the shortest jump towards the goal is no help."""
    if leap is None:
        return
    board = tx.encounter.board_of(token)
    run_up = Fraction(space_of(board).distance(token.point, leap.brink.point or token.point)) * board.map.cell_feet
    has_run_up = tx.left(token) is None or token.usage.run_up + run_up >= RUN_UP
    if why := why_too_long(tx, token, _gap(tx, token, leap), run_up=has_run_up):
        raise Refusal("not-allowed", why)
    if tx.left(token) is not None:
        raise Shortfall(f"{token.name} cannot get to {goal.name} with what it has left, even with a jump.")


def _as_one_move(events: Sequence[Event]) -> list[Event]:
    """Join the parts of a move, so that it has one line in the log and one receipt. Each foe is provoked once."""
    routes = [event.route for event in events if event.route]
    parts, steps, foes = [event for event in events if event.route], [], set[int]()
    if len(parts) < 2:
        return list(events)
    for route in routes:
        steps += [replace(s, provokes=tuple(p for p in s.provokes if p.foe not in foes)) for s in route.steps]
        foes.update(provocation.foe for step in route.steps for provocation in step.provokes)
    questions = [question for part in parts for question in part.questions]
    code = "heights.jumps" if any(step.airborne for step in steps) else "move.walks"
    whole = replace(
        parts[0],
        message=message(code, start=routes[0].start, end=steps[-1].at),
        charges=tuple(charge for part in parts for charge in part.charges),
        provokes=tuple(provocation for step in steps for provocation in step.provokes),
        route=replace(routes[-1], start=routes[0].start, steps=tuple(steps)),
        notes=tuple(note for part in parts for note in part.notes),
        harms=tuple(harm for part in parts for harm in part.harms),
        questions=tuple(question for n, question in enumerate(questions) if question not in questions[:n]),
    )
    return [whole, *(event for event in events if not event.route)]
