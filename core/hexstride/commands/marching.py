"""Walking about out of a fight: the others follow a leader in single file."""

import math
from itertools import islice

from hexstride.errors import Refusal
from hexstride.geometry.grid import Point
from hexstride.geometry.places import Place
from hexstride.model.tokens import Token
from hexstride.movement.creatures import is_crowded, places_taken
from hexstride.movement.mover import Mover
from hexstride.movement.placing import put_near
from hexstride.movement.route import Route, find_route
from hexstride.movement.rover import Course, Rover
from hexstride.movement.taut import find_course
from hexstride.ruleset.interface import TokenOrder
from hexstride.ruleset.planning import mover_of, routed
from hexstride.ruleset.play import Play, mover_for, rover_for, walker_for
from hexstride.ruleset.walking import walk
from hexstride.ruleset.words import Words

_TRIES = 3  # places in the file that a follower tries for, before it stays behind
_PACE = 0.1  # cells


def _lead(play: Play, token: Token, words: Words) -> None:
    way = words.up_to("with")
    squeezed = way.take_last("squeezed")
    targets, named = way.targets(), words.tokens()
    if play.encounter.fight:
        raise Refusal("not-allowed", "In a fight each token moves by itself.")
    leader = mover_of(play, token).token
    everyone = play.encounter.tokens
    walkers = {walker.id: walker for walker in map(play.encounter.bearer, named)}.values()
    followers = [t for t in walkers if t.id != leader.id and t.board == leader.board and not t.out_of_action]

    # Those who have yet to set off are in nobody's way.
    waiting = {follower.id for follower in followers}
    play.set(tokens=tuple(t for t in everyone if t.id not in waiting and not (t.carried and t.carried.by in waiting)))
    mover = walker_for(play.rules, play.encounter, leader.id)
    route = routed(play, mover, targets, None, safest=True, squeezed=squeezed)
    walk(play, mover, route.legs)
    trail = _trail(mover, route) if isinstance(mover, Mover) and isinstance(route, Route) else []
    track = _track(leader, route) if isinstance(route, Course) else []
    for follower in followers:
        riders = [t for t in everyone if t.carried and t.carried.by == follower.id]
        play.set(tokens=(*play.encounter.tokens, follower, *riders))
        if isinstance(mover, Rover):
            track += _follow_the_track(play, follower, track)
        else:
            trail += _follow(play, follower, trail)
    play.set(tokens=tuple(play.encounter.by_id[t.id] for t in everyone))


def _trail(mover: Mover, route: Route) -> list[Place]:
    """Where it walked, the last place first."""
    positions = [mover.start, *(leg.way.to for leg in route.legs)]
    return [place for position in reversed(positions) for place in position.places]


def _follow(play: Play, follower: Token, trail: list[Place]) -> list[Place]:
    mover = mover_for(play.rules, play.encounter, follower.id)
    footing = mover.footing
    tries = 0
    for place in dict.fromkeys(trail):
        bodies = footing.covering((place,)) or list(filter(None, [footing.position(place, drawn_in=True)]))
        ends = [body for body in bodies if body.has_room and not mover.met_at(body)]
        route = find_route(mover, [], ends, None, safest=True)
        if isinstance(route, Route):
            if route.legs:
                walk(play, mover, route.legs)
            return _trail(mover, route)
        tries += bool(ends)
        if tries == _TRIES:
            break
    _stay(play, follower, cut_off=tries > 0)
    return []


def _track(token: Token, course: Course) -> list[Point]:
    """Without a grid: points along the way that it walked, the last first."""
    points = [token.point]
    for leg in course.legs:
        paces = math.ceil(math.dist(leg.start, leg.end) / _PACE)
        points += [leg.at(pace / paces) for pace in range(1, paces + 1)]
    return points[::-1]


def _follow_the_track(play: Play, follower: Token, track: list[Point]) -> list[Point]:
    rover = rover_for(play.rules, play.encounter, follower.id)
    free = (point for point in track if not rover.met_at(point) and rover.fits(point))
    ends = list(islice(free, 0, _TRIES * round(1 / _PACE), round(1 / _PACE)))
    for end in ends:
        course = find_course(rover, [], [end], None, safest=True)
        if isinstance(course, Course):
            if course.legs:
                walk(play, rover, course.legs)
            return _track(follower, course)
    _stay(play, follower, cut_off=bool(ends))
    return []


def _stay(play: Play, follower: Token, *, cut_off: bool) -> None:
    encounter = play.encounter
    if cut_off:
        play.log("note", follower, "stays behind", notes=(f"{follower.name} has no way to follow.",))
    if is_crowded(encounter, follower):
        aside = put_near(encounter.board_of(follower), follower, follower.point, places_taken(encounter, follower))
        play.relocate(aside or follower)


ORDERS = (
    TokenOrder(
        "lead",
        "[WAYPOINT...] CELL with NAME...",
        "Out of a fight: move, and the others follow in single file, in the order named.",
        _lead,
    ),
)
