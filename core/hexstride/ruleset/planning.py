"""From the cells that an order names to the steps that it means, or the reason that there are none."""

from collections.abc import Sequence
from fractions import Fraction

from hexstride.errors import Refusal
from hexstride.model.encounter import Encounter
from hexstride.model.tokens import Token
from hexstride.movement.footing import Position
from hexstride.movement.mover import Leg, Mover
from hexstride.movement.placing import Target, anchored_at
from hexstride.movement.reach import Reach, reach
from hexstride.movement.route import Route, TooFar, find_route
from hexstride.ruleset.interface import RuleSet
from hexstride.ruleset.play import Play, Shortfall, mover_for


def mover_of(play: Play, token: Token) -> Mover:
    """Whoever does the walking when this token is told to move: for a rider, the mount."""
    play.require_able(token)
    known = play.known
    walker = known.bearer(known.by_id[token.id])
    if walker.id != token.id and token.carried and token.carried.how == "hauled":
        raise Refusal("not-allowed", f"{token.name} is being hauled by {walker.name}.")
    play.require_able(walker)
    if why := play.rules.why_rooted(known, walker):
        raise Refusal("not-allowed", why)
    if known.board_of(walker).map.grid_kind == "none":
        raise Refusal(
            "not-allowed",
            f"{play.rules.data.title} needs a grid to move on. Lay one over the map: grid hex-pointy, or grid square.",
        )
    return mover_for(play.rules, known, walker.id)


def routed(
    play: Play,
    mover: Mover,
    targets: Sequence[Target],
    left: Fraction | None,
    *,
    safest: bool,
    squeezed: bool,
) -> Route:
    """The best route that is affordable, else the cheapest that is not."""
    *stops, goal = targets
    waypoints = [stop.places(mover.footing.floor) for stop in stops]
    endings = _endings(mover, goal, squeezed)
    too_dear: list[Route | TooFar] = []
    for ends in endings:
        found = find_route(mover, waypoints, list(filter(mover.may_stop, ends)), left, safest=safest)
        if isinstance(found, Route) and (left is None or found.cost <= left):
            return found
        too_dear += [found] if found else []

    name = mover.token.name
    wanted = next(filter(None, endings), [])
    blockers = [mover.in_the_way(end) for end in wanted if end.has_room]
    if blockers and all(blockers) and blockers[0]:
        raise _occupied(mover, blockers[0], goal)
    if not too_dear:
        fits = any(end.has_room for ends in endings for end in ends)
        raise Refusal(
            "no-way", f"{name} has no way to {goal.name}." if fits else f"{name} cannot stand in {goal.name}."
        )
    cheapest = min(too_dear, key=lambda route: route.cost)
    if isinstance(cheapest, Route):
        return cheapest
    if left is None:
        raise Refusal("no-way", f"{goal.name} is too far off to find a way. Take {name} there in stages.")
    raise Shortfall(f"{name} is at least {play.rules.in_words(cheapest.cost - left)} short of {goal.name}.")


def _endings(mover: Mover, goal: Target, squeezed: bool) -> list[list[Position]]:
    """The bodies that a routed move may end in, the preferred kind first."""
    footing = mover.footing
    places = goal.places(footing.floor)

    def anchored(drawn_in: bool) -> list[Position]:
        here = [mover.start] if mover.start.anchor in places and mover.start.drawn_in == drawn_in else []
        return here + [body for place in places if (body := footing.position(place, drawn_in))]

    if footing.width == 1:
        return [anchored(False)]
    if squeezed:
        return [anchored(True)]
    return [
        anchored(False) or [body for place in places for body in footing.covering((place,))],
        anchored(True),
    ]


def exact_steps(mover: Mover, targets: Sequence[Target], drawn_in: Sequence[bool] = ()) -> tuple[Leg, ...]:
    """One step to each target, in the body given for each or else in the one that the token has."""
    drawn_in = drawn_in or [mover.start.drawn_in] * len(targets)
    bodies = [anchored_at(mover.footing, *each) for each in zip(targets, drawn_in, strict=True)]
    if bodies[-1] and (other := mover.in_the_way(bodies[-1])):
        raise _occupied(mover, other, targets[-1])
    legs: list[Leg] = []
    position, gait = mover.start, mover.gait
    for target, body in zip(targets, bodies, strict=True):
        leg = mover.leg(position, gait, body) if body else None
        if leg is None:
            raise Refusal("no-way", f"{mover.token.name} cannot step from {position.anchor.name} to {target.name}.")
        legs.append(leg)
        position, gait = leg.way.to, leg.fare.gait
    if not mover.may_stop(position):
        raise Refusal("no-way", f"{mover.token.name} has no room to stop in {position.anchor.name}.")
    return tuple(legs)


def _occupied(mover: Mover, other: Token, goal: Target) -> Refusal:
    return Refusal("occupied", f"{mover.token.name} cannot stop in {goal.name}: {other.name} is there.")


def reach_of(rules: RuleSet, encounter: Encounter, token: Token) -> tuple[Mover, Reach]:
    """Where nothing is counted, or the token may not move, that is only where it stands."""
    play = Play(encounter, rules)
    try:
        mover = mover_of(play, token)
    except Refusal:
        mover, left = mover_for(rules, encounter, encounter.bearer(token).id), None
    else:
        left = play.left(mover.token)
    return mover, Reach({mover.start: 0}, {mover.start: 0}) if left is None else reach(mover, left)
