"""From the cells that an order names to the route that it means, or the reason that there is none."""

from collections.abc import Sequence
from fractions import Fraction

from msgspec.structs import replace

from hexstride.engine.moves.control import needs_gait, why_a_gait_is_needed
from hexstride.engine.moves.movers import mover_for
from hexstride.engine.moves.restrictions import restrictions_in_words
from hexstride.engine.rule_set import RuleSet
from hexstride.engine.transaction import Shortfall, Transaction
from hexstride.errors import Refusal
from hexstride.model.encounter import Encounter
from hexstride.model.tokens import FLY, Token
from hexstride.movement import creatures
from hexstride.movement.footing import following_the_ground
from hexstride.movement.grid.step_graph import Position
from hexstride.movement.map_index import map_index_of, revealed_on
from hexstride.movement.mover import AnyMover, LegT, Mover, Route, TooFar
from hexstride.movement.relief import relief_of
from hexstride.movement.space import is_gridless
from hexstride.movement.target import Target
from hexstride.points import ZERO


def mover_of(tx: Transaction, token: Token) -> AnyMover:
    """Return the mover that walks when this token is told to move. For a rider, that is the mount's."""
    tx.require_able(token, only_to_move=True)
    known = tx.known
    walker = known.bearer(known.by_id[token.id])
    if walker.id != token.id and token.carried and token.carried.how == "hauled":
        raise Refusal("not-allowed", f"{token.name} is being hauled by {walker.name}.")
    tx.require_able(walker, only_to_move=True)
    if why := tx.rules.pricing.why_cannot_move(known, walker):
        raise Refusal("not-allowed", why)
    if needs_gait(tx.rules, known, walker):
        raise Refusal("not-allowed", why_a_gait_is_needed(tx.rules, walker))
    if (tx.rules.needs_grid or tx.rules.data.keys_that_need_a_grid) and is_gridless(known.board_of(walker)):
        raise Refusal(
            "not-allowed",
            f"{tx.rules.data.title} needs a grid to move on. Lay one over the map: grid hex-pointy, or grid square.",
        )
    return mover_for(tx.rules, known, walker.id)


def allowance_of(rules: RuleSet, encounter: Encounter, token: Token) -> tuple[Fraction | None, Fraction | None]:
    """Say what a token may spend on any route, and on a straight one.

    Both are None if nothing is counted, or if it may not move.
    """
    try:
        tx = Transaction(encounter, rules)
        mover = mover_of(tx, token)
    except Refusal:
        return None, None
    return tx.left(mover.token), mover.run


def routed(
    tx: Transaction,
    mover: Mover[LegT],
    targets: Sequence[Target],
    left: Fraction | None,
    *,
    safest: bool,
    squeezed: bool = False,
    passing: bool = False,
) -> Route[LegT]:
    """Find the best route that is affordable, or else the cheapest that is not.

    If `left` is all that the token has to spend, a straight run counts as affordable too. A token that is only
    `passing` goes on at once, so its route may end on a creature that it can pass through.
    """
    run = mover.run if mover.run and left == tx.left(mover.token) else None
    *waypoints, goal = targets
    endings = mover.endings(goal, squeezed=squeezed)
    too_dear: list[Route[LegT] | TooFar] = []
    for group in endings:
        ends = list(filter(mover.fits if passing else mover.may_stop, group))
        found = mover.find_route(waypoints, ends, left, safest=safest)
        if found is None:
            continue
        if isinstance(found, Route) and (left is None or found.cost <= left):
            return found
        if run and left is not None and found.cost > left:
            straight = mover.straight_route(waypoints, ends, run, safest=safest)
            if straight and straight.cost - run < found.cost - left:
                return straight
        too_dear.append(found)

    if not too_dear:
        _require_explored(mover, targets)
    blockers = [mover.in_the_way(end) for end in next(filter(None, endings), []) if end.has_room]
    if blockers and all(blockers) and blockers[0]:
        raise _occupied(mover, blockers[0], goal)
    if not any(mover.fits(end) for group in endings for end in group) and not too_dear:
        raise _no_room(mover, goal)
    return _or_refusal(tx, mover, min(too_dear, key=lambda route: route.cost, default=None), left, goal.name)


def approach(tx: Transaction, mover: Mover[LegT], other: Token, left: Fraction | None) -> Route[LegT]:
    """Find the cheapest route, affordable or not, to where the token threatens another."""
    encounter, token = mover.encounter, mover.token
    other = encounter.by_id.get(other.id, other)
    may_climb = token.mode != FLY and relief_of(encounter.board_of(token).map)
    if not creatures.could_threaten(
        encounter, replace(token, elevation=other.elevation) if may_climb else token, other
    ):
        raise Refusal("not-allowed", f"{token.name} cannot threaten {other.name}.")
    if creatures.threatens(encounter, token, other):
        return Route((), ZERO)
    found = mover.find_route([], ends_threatening(mover, other), left, safest=False)
    return _or_refusal(tx, mover, found, left, other.name)


def ends_threatening(mover: AnyMover, other: Token) -> list[Position]:
    """List where a token could stop and threaten another, at the height that it would have there."""
    encounter, token, ends = mover.encounter, mover.token, mover.ends_threatening(other)
    board = encounter.board_of(token)
    if relief_of(board.map) is None:
        return ends
    standing = (following_the_ground(board, token, board, creatures.on_arriving(token, end)) for end in ends)
    return [end for end, there in zip(ends, standing, strict=True) if creatures.could_threaten(encounter, there, other)]


def exact_steps(mover: Mover[LegT], targets: Sequence[Target], drawn_in: Sequence[bool] = ()) -> tuple[LegT, ...]:
    """Make one leg to each target, in the body given for each, or else in the body that the token has."""
    drawn_in = drawn_in or [mover.start.drawn_in] * len(targets)
    positions: list[Position | None] = []
    for target, is_drawn_in in zip(targets, drawn_in, strict=True):
        positions.append(mover.position_at(target, is_drawn_in, positions[-1] if positions else None))
    _require_explored(mover, [t for t, end in zip(targets, positions, strict=True) if not (end and end.has_room)])
    if goal := positions[-1]:
        if other := mover.in_the_way(goal):
            raise _occupied(mover, other, targets[-1])
        if not mover.may_stop(goal):
            raise _no_room(mover, targets[-1])
    route: Route[LegT] = Route((), ZERO)
    here = mover.start
    for target, position in zip(targets, positions, strict=True):
        if position is None or (longer := mover.extended(route, position)) is None:
            step = f"{mover.stepping_phrase} from {here.anchor.name} to {target.name}"
            raise Refusal("no-way", f"{mover.token.name} cannot {step}.{restrictions_in_words(mover)}")
        route, here = longer, position
    return route.legs


def _or_refusal(
    tx: Transaction, mover: Mover[LegT], found: Route[LegT] | TooFar | None, left: Fraction | None, goal: str
) -> Route[LegT]:
    name = mover.token.name
    if isinstance(found, Route):
        return found
    if found is None:
        raise Refusal("no-way", f"{name} has no way to {goal}.{restrictions_in_words(mover)}")
    if left is None or found.cost <= left:
        raise Refusal("no-way", f"{goal} is too far off to find a way. Take {name} there in stages.")
    raise Shortfall(f"{name} is at least {tx.rules.in_words(found.cost - left)} short of {goal}.")


def _require_explored(mover: AnyMover, targets: Sequence[Target]) -> None:
    """The players' map ends where they have not been, and they should not take that for a wall."""
    map = mover.encounter.board_of(mover.token).map
    if map.within is None:
        return
    explored, solid = revealed_on(map, map.within), map_index_of(map.bare).solid
    for target in targets:
        column, row = target.cell
        if map.grid.holds(target.cell) and not solid[row, column] and not explored.holds(target.point_on(map.grid)):
            raise Refusal("no-way", f"{target.name} is unexplored.")


def _occupied(mover: AnyMover, other: Token, goal: Target) -> Refusal:
    return Refusal("occupied", f"{mover.token.name} cannot stop in {goal.name}: {other.name} is there.")


def _no_room(mover: AnyMover, goal: Target) -> Refusal:
    return Refusal("no-way", f"{mover.token.name} cannot {mover.standing_phrase} {goal.name}.")
