"""A token about to move on a grid."""

from collections.abc import Iterator, Sequence
from fractions import Fraction
from functools import cached_property

from msgspec.structs import replace

from hexstride.caching import cached_on_first_argument
from hexstride.model.encounter import Encounter
from hexstride.model.journal import Provocation, WalkedRoute, WalkedStep
from hexstride.model.maps import Terrain
from hexstride.model.tokens import FLY, Token, width_of
from hexstride.movement import creatures
from hexstride.movement.grid.costs import GridCosts, GridStep
from hexstride.movement.grid.manners import best_manners
from hexstride.movement.grid.reach import Reach, reach
from hexstride.movement.grid.route import find_route
from hexstride.movement.grid.route_lines import lines_of_route
from hexstride.movement.grid.space import anchored_at, may_be_within
from hexstride.movement.grid.step_graph import Position
from hexstride.movement.grid.straight import straight_route, with_straight_runs
from hexstride.movement.grid.turning_reach import turning_reach
from hexstride.movement.mover import Checkpoint, Route, Spot, TooFar
from hexstride.movement.pricing import StepPricing, StepState
from hexstride.movement.target import Target
from hexstride.pausing import pause_if_due

_STEPS_TOO_FAR = 200  # A straight line is followed this far beyond what can be paid for, to say how much is lacking.


class GridMover:
    """The `Mover` for squares and hexes. Each leg of its routes is one step."""

    standing_phrase = "stand in"
    stepping_phrase = "step"

    def __init__(self, encounter: Encounter, token: Token, pricing: StepPricing, run: Fraction | None = None) -> None:
        self.encounter = encounter
        self.token = token
        self.pricing = pricing
        self.run = run
        self.costs = GridCosts(encounter, token, pricing)
        self.graph = self.costs.graph
        self.start = self.costs.start

    # Where it may be

    def threats_at_start(self) -> tuple[Token, ...]:
        return self.costs.threats_at(self.start)

    def met_at(self, position: Position) -> tuple[Token, ...]:
        return self.costs.met_at(position)

    def in_the_way(self, position: Position) -> Token | None:
        return self.costs.in_the_way(position)

    def fits(self, position: Position) -> bool:
        return position.has_room

    def may_stop(self, position: Position) -> bool:
        return self.costs.may_stop(position)

    # Where an order may send it

    def position_at(self, target: Target, drawn_in: bool, after: Position | None = None) -> Position | None:
        bodies = anchored_at(self.graph, target, drawn_in)
        if len(bodies) > 1 and not target.turned:
            # A turned body need not be told at each step to stay turned.
            ends = [edge.to for edge in self.graph.edges(after or self.start)]
            bodies = [body for body in bodies if body in ends] or bodies
        return next(iter(bodies), None)

    def endings(self, goal: Target, *, squeezed: bool) -> list[list[Position]]:
        graph, start = self.graph, self.start
        places = goal.places(graph.nav_grid)

        def anchored(drawn_in: bool) -> list[Position]:
            here = [start] if start.anchor in places and start.drawn_in == drawn_in else []
            bodies = here + [body for place in places for body in graph.either_way_up(place, drawn_in)]
            return [body for body in bodies if body.turned == goal.turned] or bodies

        if graph.width == 1:
            return [anchored(False)]
        if squeezed:
            return [anchored(True)]
        return [anchored(False) or [body for place in places for body in graph.covering((place,))], anchored(True)]

    def neighbours(self) -> list[Position]:
        return [edge.to for edge in self.graph.edges(self.start)]

    def ends_beside(self, other: Token) -> list[Position]:
        filled = creatures.filled_by(self.encounter, other)
        beside = (link.place for place in filled for link in self.graph.nav_grid.links(place))
        bodies = (body for place in beside for body in self.graph.covering((place,)))
        return [body for body in bodies if body.has_room and not self.met_at(body)]

    def ends_threatening(self, other: Token) -> list[Position]:
        encounter, graph = self.encounter, self.graph

        def threatens_from(end: Position) -> bool:
            there = creatures.on_arriving(self.token, end)
            if graph.relief and there.mode != FLY:
                there = replace(there, elevation=end.footing.height if end.perch is None else end.perch)
            return creatures.threatens(encounter.with_tokens(there), there, other)

        body, arm = creatures.body_of(encounter, other), creatures.reach_in_steps(encounter, self.token)
        steps = creatures.span_of(encounter, self.token) + width_of(encounter.bearer(other).size)
        near: list[Position] = []
        for cell in graph.grid.within(body.anchor.cell, steps):
            pause_if_due()
            bodies = *graph.anchored_in(cell, False), *graph.anchored_in(cell, True)
            near += (end for end in bodies if may_be_within(graph.nav_grid, end.places, body.places, max(1, arm)))
        return [end for end in near if self.may_stop(end) and threatens_from(end)]

    def ends_along(self, trail: Sequence[Position]) -> Iterator[list[Position]]:
        # The trail may have been walked on the true map, which has places of its own.
        points = (place.point for position in trail for place in position.places)
        for place in filter(None, dict.fromkeys(map(self.graph.nav_grid.place_at, points))):
            bodies = self.graph.covering((place,)) or self.graph.either_way_up(place, drawn_in=True)
            if ends := [body for body in bodies if body.has_room and not self.met_at(body)]:
                yield ends

    # Routes

    def find_route(
        self, waypoints: Sequence[Target], ends: Sequence[Position], left: Fraction | None, *, safest: bool
    ) -> Route[GridStep] | TooFar | None:
        if self.pricing.depends_on.only_straight and (waypoints or self.start not in ends):
            furthest = (left or 0) + _STEPS_TOO_FAR * self.pricing.base
            return self.straight_route(waypoints, ends, furthest, safest=safest)
        places = [waypoint.places(self.graph.nav_grid) for waypoint in waypoints]
        return find_route(self.costs, places, ends, left, safest=safest)

    def straight_route(
        self, waypoints: Sequence[Target], ends: Sequence[Position], run: Fraction, *, safest: bool
    ) -> Route[GridStep] | None:
        route = straight_route(self.costs, ends, run, safest=safest)
        # Each waypoint uses up the anchors as far as its own, so they must be passed in order.
        anchors = (step.edge.to.anchor for step in (route.legs if route else ()))
        wanted = (waypoint.places(self.graph.nav_grid) for waypoint in waypoints)
        return route if all(any(anchor in places for anchor in anchors) for places in wanted) else None

    def extended(self, route: Route[GridStep], end: Position) -> Route[GridStep] | None:
        if self.pricing.depends_on.manners:
            return best_manners(self.costs, [*map(self.end_of, route.legs), end])
        position, state = self.start, self.costs.step_state
        if route.legs:
            position, state = route.legs[-1].edge.to, route.legs[-1].cost.step_state
        step = self.costs.step_between(position, state, end)
        return Route((*route.legs, step), route.cost + self.costs.points(step.cost.ticks)) if step else None

    @cached_on_first_argument(2)
    def reach(self, left: Fraction | None, run: Fraction | None) -> Reach:
        """Price every position that it can get to. If nothing is `left` to count, that is only where it stands."""
        needs, here = self.pricing.depends_on, Reach({self.start: 0}, {self.start: 0})
        if left is None or (needs.ends_threatening and not (foes := self._foes_within(left))):
            return here
        if needs.only_straight:
            found = with_straight_runs(self.costs, here, left)
        else:
            found = turning_reach(self.costs, needs.turning, left) if needs.turning else reach(self.costs, left)
            found = with_straight_runs(self.costs, found, run) if run else found
        if not (needs.least_move or needs.ends_threatening):
            return found
        ends = {end for end, ticks in found.by_any_route.items() if ticks >= self.costs.ticks(needs.least_move)}
        if needs.ends_threatening:
            ends = {end for end in ends if self._threatens_from(end, foes)}
        return Reach(*({end: n for end, n in prices.items() if end in ends or end is self.start} for prices in found))

    def _foes_within(self, left: Fraction) -> list[Token]:
        far = left + self.pricing.base * self._striking_span
        near = (each.other for each in self.costs.others_within(self.costs.ticks(far)))
        return [other for other in near if other.is_foe_of(self.token) and not other.dead]

    def _threatens_from(self, end: Position, foes: Sequence[Token]) -> bool:
        span, point = self._striking_span, end.anchor.point
        is_near = any(
            max(abs(a - b) for a, b in zip(point, foe.point, strict=True)) < span + width_of(foe.size) for foe in foes
        )
        return is_near and creatures.would_threaten(self.encounter, self.token, end)

    @cached_property
    def _striking_span(self) -> int:
        strikers = self.token, *self.encounter.carried_by(self.token)
        return self.graph.width + max(creatures.reach_in_steps(self.encounter, each) for each in strikers)

    def spots(self, left: Fraction | None, run: Fraction | None, *, passing: bool = False) -> list[Spot]:
        by_any_route, safely = self.reach(left, run)
        unit = self.costs.ticks_a_point
        stops = self.costs.stops_in(by_any_route)
        if passing:
            stops |= {each: ticks for each, ticks in by_any_route.items() if each.has_room and self.in_the_way(each)}
        for repeat in self.costs.repeats_in(stops):
            del stops[repeat]
        number = {n: n / unit if n % unit else n // unit for n in {*by_any_route.values(), *safely.values()}}
        return [
            Spot(
                stop.anchor.name,
                number[ticks],
                None if (safe := safely.get(stop)) is None else number[safe],
                stop.squeezed,
                stop.anchor.point,
                stop.turned,
            )
            for stop, ticks in stops.items()
        ]

    # What happens on a route

    def end_of(self, leg: GridStep) -> Position:
        return leg.edge.to

    def walked(self, legs: Sequence[GridStep]) -> WalkedRoute:
        steps = []
        position, provoked, harmed = self.start, set[int](), set[str]()
        lines = lines_of_route(self.graph.nav_grid, self.start, [leg.edge for leg in legs])
        for (edge, cost), line in zip(legs, lines, strict=True):
            if cost.price.provokes_anew:
                provoked.clear()
            provokes = tuple(Provocation(foe.id, foe.name) for foe in cost.price.provokes if foe.id not in provoked)
            if self.pricing.provokes_once:
                provoked.update(cost.provokes)
            priced = (cost.price.charges, provokes) if self.encounter.fight else ((), ())
            harms = tuple(harm for harm in cost.harms if harm.name not in harmed)
            harmed.update(harm.name for harm in harms if harm.once)
            position = edge.to
            anchor, may_stop = position.anchor, self.may_stop(position)
            steps.append(
                WalkedStep(
                    anchor.name, line, anchor.point, position.drawn_in, may_stop, *priced, position.turned, harms=harms
                )
            )
        return WalkedRoute(self.start.anchor.name, tuple(steps), position.squeezed)

    def trail(self, legs: Sequence[GridStep]) -> list[Position]:
        return [*(step.edge.to for step in reversed(legs)), self.start]

    def state_after(self, legs: Sequence[GridStep]) -> StepState:
        return legs[-1].cost.price.step_state if legs else self.pricing.step_state

    def terrain_entered(self, legs: Sequence[GridStep]) -> Iterator[tuple[Terrain, str]]:
        for edge, _ in legs:
            for terrain in self.graph.slowing(edge.to.places):
                yield terrain, edge.to.anchor.name

    def checkpoints(self, planned: Sequence[GridStep], left: Fraction | None) -> Iterator[Checkpoint]:
        for edge, _ in planned:
            # The plan was made on another map, which has places of its own.
            anchor = self.graph.nav_grid.place_at(edge.to.anchor.point)
            position = self.graph.position(anchor, edge.to.drawn_in, edge.to.turned) if anchor else None
            yield Checkpoint(position, edge.to.anchor.name)

    def blocker(self, route: Route[GridStep], end: Position) -> Token | None:
        return next((other for other in self.met_at(end) if not self.pricing.may_meet(other)), None)

    def hidden_terrain(self, route: Route[GridStep]) -> list[Terrain]:
        end = route.legs[-1].edge.to
        terrains = (terrain for place in end.places for terrain in self.graph.map_index.terrain_at(place.cell))
        return [terrain for terrain in (*terrains, *self.costs.zones_at(end)) if terrain.hidden]
