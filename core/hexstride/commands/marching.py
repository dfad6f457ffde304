"""Walking about out of a fight: the others follow a leader, in single file or in formation."""

import math
from collections.abc import Sequence
from functools import partial
from itertools import islice
from typing import NamedTuple

from hexstride.caching import cached_on_first_argument
from hexstride.engine.arguments import Arguments
from hexstride.engine.lights import burn_down_carried
from hexstride.engine.moves.movers import mover_for
from hexstride.engine.moves.planning import mover_of, routed
from hexstride.engine.moves.replaying import Interruption, sighting_in
from hexstride.engine.moves.walking import log_interruption, walk
from hexstride.engine.orders import TokenOrder
from hexstride.engine.rule_set import RuleSet
from hexstride.engine.transaction import Transaction
from hexstride.engine.traps import traps_under
from hexstride.engine.waiting import without_those_waiting, zones_with
from hexstride.errors import Refusal
from hexstride.geometry.grid import Point
from hexstride.model.encounter import Encounter
from hexstride.model.formations import Formation, Station
from hexstride.model.maps import Board
from hexstride.model.messages import Message, message
from hexstride.model.tokens import Token
from hexstride.movement.creatures import body_of, is_crowded, places_taken
from hexstride.movement.formations import FormingUp, a_cell_apart, row_at_start
from hexstride.movement.grid.step_graph import Position
from hexstride.movement.mover import Route
from hexstride.movement.placing import put_near
from hexstride.movement.target import Target
from hexstride.pausing import Pausable, Stages, finished, resumed
from hexstride.values import Argument, TokenId

ABREAST = "abreast"
_TRIES = 3  # A follower tries for this many spots in the file before it stays behind.


class _March(NamedTuple):
    """What was ordered. The tokens are given by their ids."""

    leader: int
    followers: tuple[int, ...]
    targets: tuple[Target, ...]
    squeezed: bool
    abreast: bool


def _lead(tx: Transaction, token: Token, args: Arguments) -> None:
    abreast = args.take_last(ABREAST)
    way = args.up_to("with")
    squeezed = way.take_last("squeezed")
    targets, named = way.targets(), args.tokens()
    if tx.encounter.fight:
        raise Refusal("not-allowed", "In a fight each token moves by itself.")
    leader = mover_of(tx, token).token
    walkers = {walker.id: walker for walker in map(tx.encounter.bearer, named)}.values()
    followers = [t.id for t in walkers if t.id != leader.id and t.board == leader.board and not t.out_of_action]
    order = _March(leader.id, tuple(followers), tuple(targets), squeezed, abreast)
    if tx.events:
        finished(_march(tx, order))
        return
    done = _kept_march(tx.encounter, tx.rules, tx.unaware, order).result()
    tx.encounter, tx.events, tx.traps_sprung = done.encounter, list(done.events), list(done.traps_sprung)
    tx.app_rolls += done.app_rolls


@cached_on_first_argument(2)
def _kept_march(encounter: Encounter, rules: RuleSet, unaware: int | None, order: _March) -> Pausable[Transaction]:
    """A march that begins an order is kept, so that a preview can pause in it and go on from the same follower."""

    def start() -> Stages[Transaction]:
        tx = Transaction(encounter, rules)
        tx.unaware = unaware
        yield from _march(tx, order)
        return tx

    return Pausable(start)


@cached_on_first_argument(2)
def _without(encounter: Encounter, leader: int, waiting: tuple[int, ...]) -> Encounter:
    """Those who have yet to set off are in nobody's way. This is kept, and with it the leader's searches in a drag."""
    return without_those_waiting(encounter, encounter.by_id[leader], waiting)


def _march(tx: Transaction, order: _March) -> Stages[None]:
    before, leader = tx.encounter, tx.known.by_id[order.leader]
    followers = [before.by_id[follower] for follower in order.followers]
    tx.encounter = _without(before, order.leader, order.followers)
    mover = mover_for(tx.rules, tx.known_to(leader.id), leader.id)
    route = yield from resumed(lambda: routed(tx, mover, order.targets, None, safest=True, squeezed=order.squeezed))
    march: list[Argument] = ["with", *(TokenId(follower.id) for follower in followers)]
    march += [ABREAST] if order.abreast else []
    start, logged = tx.encounter, len(tx.events)
    # A trap that one of them stands in has been sprung already.
    stood_in = [t for each in (leader, *followers) for t in traps_under(before.board_of(each), each) if t.kind != "pit"]

    def march_for(legs: int) -> Stages[tuple[int | None, Message] | None]:
        """March so many legs of the route from its start, and say who first sighted a foe."""
        tx.encounter, tx.events[logged:], tx.traps_sprung = start, [], list(stood_in)
        trail = mover.trail(walk(tx, mover, route.legs[:legs], march=march if followers else ()))
        if order.abreast and followers:
            yield from _march_abreast(tx, before, leader, followers, trail, order.targets[:-1])
        else:
            for follower in followers:
                _bring_back(tx, before, follower)
                trail += yield from _follow(tx, follower, trail)
        return sighting_in(tx.events[logged:])

    # The leader walks first, without a follower's torch or eyes. If those find a foe, all must halt there together.
    if (sighting := (yield from march_for(len(route.legs)))) and sighting[0] != leader.id:
        legs, most = 1, len(route.legs)
        while legs < most:
            middle = (legs + most) // 2
            legs, most = (legs, middle) if (yield from march_for(middle)) else (middle + 1, most)
        legs = min(legs, len(route.legs))
        _, cause = (yield from march_for(legs)) or sighting
        tx.stops_at_sightings = False
        yield from march_for(legs)
        tx.stops_at_sightings = True
        rest = list(map(mover.end_of, route.legs[legs:]))
        log_interruption(tx, leader, Interruption(cause, impassable=False), rest, march)
    tx.set(tokens=tuple(tx.encounter.by_id[t.id] for t in before.tokens), zones=before.zones)


def _bring_back(tx: Transaction, before: Encounter, follower: Token) -> None:
    """Its light has burnt for as long as the others took to walk ahead."""
    returning = follower, *before.carried_by(follower)
    tx.set(tokens=(*tx.encounter.tokens, *returning))
    if before.zones:
        ahead = {event.token for event in tx.events if event.route and event.token}
        tx.set(zones=zones_with(before, follower, before.by_id.keys() - tx.encounter.by_id.keys(), ahead))
    if seconds := tx.encounter.seconds - before.seconds:
        burn_down_carried(tx, returning, seconds)


def _march_abreast(
    tx: Transaction,
    before: Encounter,
    leader: Token,
    followers: Sequence[Token],
    trail: list[Position],
    waypoints: Sequence[Target],
) -> Stages[None]:
    """Bring the followers to their spots round the leader, who has arrived, and remember the formation."""
    middles = [position.middle for position in trail]
    line, way = a_cell_apart(middles), a_cell_apart(middles[::-1])
    if len(line) < 2:
        for follower in followers:
            _bring_back(tx, before, follower)
        return
    known = tx.known_to(leader.id)
    formation = _formation_of(before, leader, followers, known.board_of(leader), way)
    stations = {station.token: station for station in formation.stations}
    facing = row_at_start(known.board_of(leader), way, formation.heading).heading
    forming = FormingUp(known, tx.current(leader), line, facing)
    grid = before.board_of(leader).map.grid
    points = (waypoint.point_on(grid) for waypoint in waypoints)
    passed = [point for point in points if any(math.dist(point, each) < 1 for each in line)]
    late = {follower.id: follower for follower in followers}
    yield
    for there in (yield from forming.spots([(follower, stations[follower.id]) for follower in followers])):
        _bring_back(tx, before, late[there.id])
        # It goes round by the leader's waypoints too, but for those that it stops short of.
        by_way_of = [Target.at(grid, p) for p in passed if math.dist(p, line[0]) > math.dist(there.point, line[0]) + 1]
        if not (yield from _walk_to(tx, there, by_way_of)):
            yield from _follow(tx, late[there.id], trail)
        del late[there.id]
    for follower in late.values():
        _bring_back(tx, before, follower)
        trail += yield from _follow(tx, follower, trail)
    tx.set(formations=(*tx.encounter.formations, Formation(formation.stations, forming.heading)))


def _formation_of(
    encounter: Encounter, leader: Token, followers: Sequence[Token], board: Board, way: Sequence[Point]
) -> Formation:
    """Give the formation that they remember, measured from this leader, or else the way that they stand."""
    for known in encounter.formations:
        if (own := known.station_of(leader.id)) and all(known.station_of(each.id) for each in followers):
            marching = {leader.id, *(follower.id for follower in followers)}
            kept = (station for station in known.stations if station.token in marching)
            moved = (Station(each.token, each.behind - own.behind, each.right - own.right) for each in kept)
            return Formation(tuple(moved), known.heading)
    front = row_at_start(board, way)
    stations = (front.station(each.id, body_of(encounter, each).middle) for each in followers)
    return Formation((Station(leader.id, 0.0, 0.0), *stations), front.heading)


def _walk_to(tx: Transaction, there: Token, waypoints: Sequence[Target]) -> Stages[bool]:
    """Walk a follower to where it would stand, and say whether it had a way."""
    yield
    mover = mover_for(tx.rules, tx.known_to(there.id), there.id)
    end = mover.position_at(Target.at(mover.encounter.board_of(there).map.grid, there.point, there.turned), False)
    if not (end and mover.may_stop(end)):
        return False
    route = yield from resumed(partial(mover.find_route, waypoints, [end], None, safest=True))
    if isinstance(route, Route) and route.legs:
        walk(tx, mover, route.legs)
    return isinstance(route, Route)


def _follow(tx: Transaction, follower: Token, trail: list[Position]) -> Stages[list[Position]]:
    """Walk to the first free spot on the trail that can be reached, and return the follower's own trail."""
    yield
    mover = mover_for(tx.rules, tx.known_to(follower.id), follower.id)
    cut_off = False
    for ends in islice(mover.ends_along(trail), _TRIES):
        route = yield from resumed(partial(mover.find_route, [], ends, None, safest=True))
        if isinstance(route, Route):
            return mover.trail(walk(tx, mover, route.legs) if route.legs else ())
        cut_off = True
    _stay(tx, follower, cut_off=cut_off)
    return []


def _stay(tx: Transaction, follower: Token, *, cut_off: bool) -> None:
    encounter = tx.encounter
    if cut_off:
        tx.log("note", follower, message("move.stays-behind"), notes=(message("move.cannot-follow", who=follower),))
    if is_crowded(encounter, follower):
        aside = put_near(encounter.board_of(follower), follower, follower.point, places_taken(encounter, follower))
        tx.relocate(aside or follower)


ORDERS = (
    TokenOrder(
        "lead",
        "[WAYPOINT...] CELL with NAME... [abreast] [unaware]",
        "Out of a fight: move, and the others follow: in file, in the order named, or abreast, as they stand.",
        _lead,
    ),
)
