"""A token about to move where there is no grid."""

import math
from collections.abc import Iterator, Sequence
from fractions import Fraction
from itertools import islice, pairwise

import numpy as np
from msgspec.structs import replace

from hexstride.geometry.free_space import DECIMALS
from hexstride.geometry.grid import Point, grown
from hexstride.geometry.lines import runs_straight
from hexstride.geometry.vectors import headed
from hexstride.geometry.visible_discs import visible_disc
from hexstride.model.encounter import Encounter
from hexstride.model.journal import Provocation, WalkedRoute, WalkedStep
from hexstride.model.maps import Terrain
from hexstride.model.tokens import Token, width_of
from hexstride.movement import creatures
from hexstride.movement.grid.step_graph import Position
from hexstride.movement.gridless.costs import GRAIN, GridlessCosts, Item, Leg, dangers
from hexstride.movement.gridless.discs import disc_body, radius_of
from hexstride.movement.gridless.route import find_route, route_through, routes_in_reach
from hexstride.movement.mover import Checkpoint, Route, Spot, TooFar
from hexstride.movement.pricing import StepPricing, StepState
from hexstride.movement.target import Target
from hexstride.points import plain

_WARNING_LEAD = 0.02  # A step that provokes starts this many cells before the point where it does.
_PACES_A_CELL = 10  # A route is looked at this closely, where it may run into something or has to be followed.
_MARGIN = 1e-3  # An approach ends about this many cells inside the distance that it aims for.


class GridlessMover:
    """The `Mover` for a map without a grid. Each leg of its routes is a straight line of any length."""

    standing_phrase = "stand at that point in"
    stepping_phrase = "go straight"

    def __init__(self, encounter: Encounter, token: Token, pricing: StepPricing, run: Fraction | None = None) -> None:
        self.encounter = encounter
        self.token = token
        self.pricing = pricing
        self.run = run
        self.costs = GridlessCosts(encounter, token, pricing, run)
        self._grid = self.costs.nav_grid.grid
        self.start = self._body_at(token.point)

    # Where it may be

    def threats_at_start(self) -> tuple[Token, ...]:
        return self.costs.threats

    def met_at(self, position: Position) -> tuple[Token, ...]:
        return self.costs.met_at(position.middle)

    def in_the_way(self, position: Position) -> Token | None:
        return self.costs.in_the_way(position.middle)

    def fits(self, position: Position) -> bool:
        return self.costs.fits(position.middle)

    def may_stop(self, position: Position) -> bool:
        return self.fits(position) and not self.in_the_way(position)

    # Where an order may send it

    def position_at(self, target: Target, drawn_in: bool, after: Position | None = None) -> Position:
        return self._body_at(target.point_on(self._grid))

    def endings(self, goal: Target, *, squeezed: bool) -> list[list[Position]]:
        return [[self.position_at(goal, False)]]

    def neighbours(self) -> list[Position]:
        return []

    def ends_beside(self, other: Token) -> list[Position]:
        return self._ends_within(other, radius_of(self.token) + radius_of(other) + _MARGIN)

    def ends_threatening(self, other: Token) -> list[Position]:
        return self._ends_within(other, creatures.threat_radius(self.encounter, self.token, other))

    def ends_along(self, trail: Sequence[Position]) -> Iterator[list[Position]]:
        free = ([end] for end in trail if not self.met_at(end) and self.fits(end))
        return islice(free, 0, None, _PACES_A_CELL)

    def _body_at(self, point: Point) -> Position:
        return disc_body(self._grid, point, width_of(self.token.size))

    def _ends_within(self, other: Token, radius: float) -> list[Position]:
        """Sample the free points that are within a radius of another's centre and have a clear line to it."""
        costs, centre = self.costs, np.array(other.point)
        bearings = math.atan2(*(self.token.point - centre)[::-1]) + np.linspace(0, math.tau, 48, endpoint=False)
        touching = radius_of(self.token) + radius_of(self.encounter.bearer(other)) + _MARGIN / 2
        # The outermost ring is the nearest to walk to, but walls may hide it, so inner rings are tried too.
        outermost = radius - _MARGIN / 2
        radii = np.linspace(outermost, min(outermost, touching), 1 + math.ceil(radius - touching - _MARGIN))
        rings = centre + radii[:, None, None] * headed(bearings)
        ends = np.unique(rings.reshape(-1, 2).round(DECIMALS), axis=0)
        ends = ends[visible_disc(other.point, radius, costs.nav_grid).holds(ends) & costs.crowd.missed(ends, ends)]
        ends = ends[costs.space(grown((*other.point, *other.point), radius)).holds(ends)]
        points = [(x, y) for x, y in ends.tolist()]
        in_sight = costs.nav_grid.in_sight([(point, other.point) for point in points])
        return [self._body_at(point) for point, seen in zip(points, in_sight, strict=True) if seen]

    # Routes

    def find_route(
        self, waypoints: Sequence[Target], ends: Sequence[Position], left: Fraction | None, *, safest: bool
    ) -> Route[Leg] | TooFar | None:
        points = [waypoint.point_on(self._grid) for waypoint in waypoints]
        found = find_route(self.costs, points, [end.middle for end in ends], left, safest=safest)
        if isinstance(found, Route) and not self._is_allowed(found):
            straight = self.straight_route(waypoints, ends, found.cost, safest=safest)
            return straight if straight and self._is_allowed(straight) else found
        return found

    def _is_allowed(self, route: Route[Leg]) -> bool:
        needs = self.pricing.depends_on
        if needs.only_straight and not runs_straight(self._grid, self._bends(route.legs)):
            return False
        may_step = needs.may_step
        return not may_step or all(may_step(a.places, b.places) for b, a in pairwise(self.trail(route.legs)))

    def _may_end(self, route: Route[Leg]) -> bool:
        needs = self.pricing.depends_on
        if not (route.legs and route.cost >= needs.least_move and self._is_allowed(route)):
            return False
        return not needs.ends_threatening or creatures.would_threaten(
            self.encounter, self.token, self.end_of(route.legs[-1])
        )

    def _allowed_routes(
        self, goals: Sequence[Point], left: Fraction, run: Fraction | None, *, passing: bool
    ) -> Iterator[tuple[Point, Route[Leg], Route[Leg] | None]]:
        """Where a gait or a fear bars the best route, a straight line may still do."""
        for point, cheapest, safest in routes_in_reach(self.costs, goals, left, run, passing=passing):
            if self._may_end(cheapest) and (safest is None or self._may_end(safest)):
                yield point, cheapest, safest
            elif (line := route_through(self.costs, [point])) and line.cost <= left and self._may_end(line):
                best = cheapest if self._may_end(cheapest) else line
                yield point, best, None if dangers(line) else line

    def straight_route(
        self, waypoints: Sequence[Target], ends: Sequence[Position], run: Fraction, *, safest: bool
    ) -> Route[Leg] | None:
        points = [waypoint.point_on(self._grid) for waypoint in waypoints]
        straight = (end for end in ends if runs_straight(self._grid, (self.token.point, *points, end.middle)))
        routes = filter(None, (route_through(self.costs, [*points, end.middle]) for end in straight))
        return min(routes, key=lambda route: route.cost, default=None)

    def extended(self, route: Route[Leg], end: Position) -> Route[Leg] | None:
        line = (*self._bends(route.legs), end.middle)
        return self.costs.route_along(line) if self.costs.can_go(*line[-2:]) else None

    def spots(self, left: Fraction | None, run: Fraction | None, *, passing: bool = False) -> list[Spot]:
        """The reach is an area, so this samples it at the centres of the cells."""
        costs, here = self.costs, self.token.point
        spots = [Spot(costs.name_of(here), 0, 0, False, here)]
        if left is not None:
            radius = float(run or left) / costs.plain_rate + 0.001
            centres = map(self._grid.centre, self._grid.cells_in(grown((*here, *here), radius)))
            goals = [centre for centre in centres if 0 < math.dist(centre, here) <= radius]
            for point, cheapest, safest in self._allowed_routes(goals, left, run, passing=passing):
                safe_cost = plain(safest.cost) if safest else None
                spots.append(Spot(costs.name_of(point), plain(cheapest.cost), safe_cost, False, point))
        return spots

    # What happens on a route

    def end_of(self, leg: Leg) -> Position:
        return self._body_at(leg.end)

    def walked(self, legs: Sequence[Leg]) -> WalkedRoute:
        steps = [step for leg in legs for step in _steps_of(self.costs, leg)]
        is_taken = self.costs.crowd.touched
        marked = tuple(replace(step, may_stop=False) if is_taken(step.point, step.point) else step for step in steps)
        return WalkedRoute(self.start.anchor.name, marked)

    def trail(self, legs: Sequence[Leg]) -> list[Position]:
        points = [self.token.point]
        for leg in legs:
            paces = math.ceil(math.dist(leg.start, leg.end) * _PACES_A_CELL)
            points += [leg.at(pace / paces) for pace in range(1, paces + 1)]
        return [self._body_at(point) for point in reversed(points)]

    def state_after(self, legs: Sequence[Leg]) -> StepState:
        return self.pricing.step_state

    def terrain_entered(self, legs: Sequence[Leg]) -> Iterator[tuple[Terrain, str]]:
        behind: tuple[Terrain, ...] = ()
        for leg in legs:
            for since, part in leg.parts_with_starts():
                for terrain in part.terrains:
                    if terrain.hinders(self.token.mode) and terrain not in behind:
                        just_inside = min((since + part.until) / 2, since + 0.01 / math.dist(leg.start, leg.end))
                        yield terrain, self.costs.name_of(leg.at(just_inside))
                behind = part.terrains

    def checkpoints(self, planned: Sequence[Leg], left: Fraction | None) -> Iterator[Checkpoint]:
        """The token looks round once a cell. It goes pace by pace only on a leg that holds a surprise."""
        costs = self.costs
        truth = costs.route_along(self._bends(planned))
        traps = any(terrain.hidden for leg in truth.legs for part in leg.parts for terrain in part.terrains)
        as_planned = not traps and (left is None or truth.cost <= left)
        for leg in planned:
            is_clear = as_planned and costs.can_go(leg.start, leg.end) and not costs.in_the_way(leg.end)
            length = math.dist(leg.start, leg.end)
            looks = max(1, math.ceil(length - 1e-6))
            paces_a_look = 1 if is_clear else math.ceil(length / looks * _PACES_A_CELL)
            paces = looks * paces_a_look
            for pace in range(1, paces + 1):
                position = self._body_at(leg.at(pace / paces))
                yield Checkpoint(position, position.anchor.name, pace == paces, pace % paces_a_look == 0)

    def blocker(self, route: Route[Leg], end: Position) -> Token | None:
        return next((other for other, _ in self.costs.blockers.touched(self._bends(route.legs)[-1], end.middle)), None)

    def hidden_terrain(self, route: Route[Leg]) -> list[Terrain]:
        """Terrain that the token started in does not count."""
        changes = pairwise(part.terrains for leg in route.legs for part in leg.parts)
        return [t for before, after in changes for t in after if t.hidden and t not in before]

    def _bends(self, legs: Sequence[Leg]) -> tuple[Point, ...]:
        return self.token.point, *(leg.end for leg in legs)


def _steps_of(costs: GridlessCosts, leg: Leg) -> Iterator[WalkedStep]:
    """Cut a leg into steps of about a cell, from which the token sees and is seen. Only the last has a name."""
    length, encounter = math.dist(leg.start, leg.end), costs.encounter
    provoked: dict[float, list[Provocation]] = {}
    for since, part in leg.parts_with_starts():
        for foe in part.provokes if encounter.fight else ():
            start = since - _WARNING_LEAD / length
            provocation = Provocation(foe, encounter.by_id[foe].name)
            provoked.setdefault(start if start * length > _WARNING_LEAD else 0.0, []).append(provocation)
    count = math.ceil(length - 1e-6)
    # A provocation gets a short step of its own, so that its warning is drawn where it happens.
    just_after = (min(1.0, since + 2 * _WARNING_LEAD / length) for since in provoked if since)
    cuts = sorted({0.0, 1.0, *provoked, *just_after, *(number / count for number in range(1, count))})
    points = [leg.at(cut) for cut in cuts]
    harms = [(min(at, 1 - 1e-9), harm) for part in leg.parts for at, harm in part.harms]
    paid: dict[Item, int] = {}
    for (since, until), line in zip(pairwise(cuts), pairwise(points), strict=True):
        before, paid = paid, leg.grains(until) if encounter.fight else {}
        more = ((item, grains - before.get(item, 0)) for item, grains in paid.items())
        charges = tuple(item.with_points(Fraction(grains, GRAIN)) for item, grains in more if grains)
        name = costs.name_of(leg.end) if until == 1 else ""
        suffered = tuple(harm for at, harm in harms if since <= at < until)
        yield WalkedStep(name, line, line[1], False, True, charges, tuple(provoked.get(since, ())), harms=suffered)
