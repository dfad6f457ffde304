"""One token about to move on a grid: where it can step, the creatures about it and the price of each step.

Reach, routes and receipts all take their prices from here, so what is shown is what is allowed.
"""

import math
from collections import defaultdict
from collections.abc import Collection
from fractions import Fraction
from functools import cached_property, partial
from itertools import chain, filterfalse
from typing import NamedTuple

from hexstride.caching import Memo, Numbering, cached_by_identity
from hexstride.geometry.grid import Cell
from hexstride.geometry.places import Place
from hexstride.model.encounter import Encounter
from hexstride.model.harm import Harm
from hexstride.model.journal import Charge
from hexstride.model.maps import Terrain
from hexstride.model.tokens import Token
from hexstride.movement.grid.detailed_graph import graph_to_price
from hexstride.movement.grid.presence import Presence, district_at, presences
from hexstride.movement.grid.step_graph import Edge, Position, start_of
from hexstride.movement.hindrances import Hindrances, ZoneTerrain
from hexstride.movement.pricing import Price, Step, StepPricing, StepState, ThreatUse
from hexstride.points import ZERO

_NO_WALLS = frozenset[int]()


class Contacts(NamedTuple):
    """What a body is in touch with, of all that moves or ends in play.

    That is the ids of the creatures that it overlaps and of the foes that threaten it, and the zones that it is in.
    """

    met: tuple[int, ...]
    threats: tuple[int, ...]
    zones: tuple[ZoneTerrain, ...] = ()
    walls: frozenset[int] = _NO_WALLS  # The ids of the places beside it that a zone has closed to its feet.
    covered_from: tuple[int, ...] = ()  # It has cover from these of the foes, if the rules care.


class StepCost(NamedTuple):
    """A price in the form that the searches add up."""

    ticks: int
    step_state: int  # The state after the step, as an index into `GridCosts.step_states`.
    provokes: tuple[int, ...]
    price: Price
    harms: tuple[Harm, ...]
    # Provocations and harms are both dangers. These count once on a route, and so many more count every time.
    dangers_once: frozenset[int | str]
    dangers_each_time: int


class _GroundEntered(NamedTuple):
    """What the terrain and the zones at the end of a step mean for one token. See `Step` and `StepCost`."""

    terrain: Terrain | None
    zones: tuple[int, ...]
    harms: tuple[Harm, ...]
    once: frozenset[int | str]
    each_time: int


class GridStep(NamedTuple):
    """One step of a route."""

    edge: Edge
    cost: StepCost


class GridCosts:
    """Adds the other creatures and the rules' prices to a step graph, for one token in one encounter.

    The searches work on small numbers: each step state, kind of edge and set of contacts is numbered when first met.
    """

    def __init__(self, encounter: Encounter, token: Token, pricing: StepPricing) -> None:
        self.encounter = encounter
        self.token = token
        self.pricing = pricing
        self.depends_on = pricing.depends_on
        self.board = encounter.board_of(token)
        self.graph, self.start = start_of(self.board, token)
        # Only the kinds of this graph's edges can be looked up in `step_costs`.
        self.priced_graph = graph_to_price(self.graph, self.depends_on)
        # Searches count in whole ticks. This many to a point keeps every ordinary fraction exact.
        self.ticks_a_point = 720_720_000 * pricing.base.denominator
        self.hindrances = Hindrances(encounter, token)
        self.least_ticks = self.ticks(pricing.least_price)
        if self.hindrances.best_road:
            self.least_ticks = math.floor(self.least_ticks * self.hindrances.least_share)
        # Drawing in and stepping at once can move a big body's anchor two cells.
        self.most_cells_a_step = 1 if self.graph.width == 1 else 2

        self._state_numbers = Numbering[StepState]()
        self.step_states = self._state_numbers.items_in_order
        self.step_state = self._state_numbers[pricing.step_state]
        self._contact_numbers = Numbering([Contacts((), ())])  # So number 0 means that nothing is near.
        self._contacts = self._contact_numbers.items_in_order
        self.contacts_at: dict[Position, int] = Memo(self._contacts_number)
        # The cost of a step is `step_costs[state, contacts before][kind, contacts after]`, or None if it is barred.
        self.step_costs: dict[tuple[int, int], dict[tuple[int, int], StepCost | None]] = Memo(self._costs_from)
        self._grounds = Memo(self._ground)
        self._unthreatened = Memo(self._without_threats)
        self._provoked = Memo(self._foes_provoked)
        self._ticks_of = cached_by_identity(self._sum_in_ticks, 1_000)

        self._beside_walls = [e.beside for zone, e in self.hindrances.zones.items() if zone.blocks and e.beside]
        self._noted: dict[int, Presence] = {}
        self._occupants: dict[Place, list[int]] = defaultdict(list)
        # A foe threatens a one-cell body (the key True) in other places than it does a bigger one.
        self._threats: dict[bool, dict[Place, list[int]]] = {True: defaultdict(list), False: defaultdict(list)}

    def ticks(self, points: Fraction) -> int:
        whole, part = divmod(points.numerator * self.ticks_a_point, points.denominator)
        return round(points * self.ticks_a_point) if part else whole

    def _sum_in_ticks(self, charges: tuple[Charge, ...]) -> int:
        return sum([self.ticks(charge.points) for charge in charges])

    def points(self, ticks: int) -> Fraction:
        return Fraction(ticks, self.ticks_a_point)

    def others_within(self, ticks: int) -> list[Presence]:
        """Every creature that could affect a move of this price, and perhaps a few more."""
        steps = ticks // self.least_ticks + 1 if self.least_ticks else math.inf
        far = steps * self.most_cells_a_step + 1
        x, y = self.start.anchor.point
        return [each for each in self._others if abs(each.x - x) <= far + each.span >= abs(each.y - y)]

    def met_at(self, position: Position) -> tuple[Token, ...]:
        return self._tokens(self._contacts[self.contacts_at[position]].met)

    def threats_at(self, position: Position) -> tuple[Token, ...]:
        return self._tokens(self._contacts[self.contacts_at[position]].threats)

    def is_start(self, position: Position) -> bool:
        start = self.start
        return position.anchor is start.anchor and position.lies_as(start)

    def in_the_way(self, position: Position) -> Token | None:
        """A creature that keeps the token from stopping there. It may always stay where it is."""
        if not self.contacts_at[position] or self.is_start(position):
            return None
        rules = self.pricing
        return next((t for t in self.met_at(position) if not (rules.may_meet(t) and rules.may_stop_on(t))), None)

    def may_stop(self, position: Position) -> bool:
        return (position.has_room or self.is_start(position)) and not self.in_the_way(position)

    def stops_in(self, prices: dict[Position, int]) -> dict[Position, int]:
        """Keep the part of a reach in which the token may stop. Only cramped or occupied positions are looked into."""
        doubtful = {each for each in prices if not each.has_room}
        doubtful.update(*[each.met_in for each in self.others_within(max(prices.values(), default=0))])
        stops = prices.copy()
        for position in filterfalse(self.may_stop, prices.keys() & doubtful):
            del stops[position]
        if self.start.perch is not None:
            # The ground under a perch is reached by stepping off and back, but an order to go there means to stay.
            return {each: ticks for each, ticks in stops.items() if each is self.start or not self.is_start(each)}
        return stops

    def repeats_in(self, stops: Collection[Position]) -> set[Position]:
        """Find each turned body that covers no new ground. With those, a reach would list everywhere twice."""
        if self.graph.width == 1 or not self.graph.grid.hexes:
            return set()
        is_covered = set(chain.from_iterable([stop.places for stop in stops if not stop.turned])).issuperset
        repeats = {stop for stop in stops if stop.turned and is_covered(stop.places)}
        return repeats - {self.start, self.graph.position(self.start.anchor, self.start.drawn_in, self.start.turned)}

    def worth_listing(self, stops: list[Position]) -> list[Position]:
        return list(filterfalse(self.repeats_in(stops).__contains__, stops))

    def step_between(self, start: Position, step_state: int, end: Position) -> GridStep | None:
        """The cheapest single step from one position to another, if there is one."""
        costs = self.step_costs[step_state, self.contacts_at[start]]
        edges = (edge for edge in self.priced_graph.edges(start) if edge.to is end)
        steps = (GridStep(edge, cost) for edge in edges if (cost := costs[edge.kind, self.contacts_at[end]]))
        return min(steps, key=lambda step: step.cost.ticks, default=None)

    def _costs_from(self, before: tuple[int, int]) -> dict[tuple[int, int], StepCost | None]:
        """No price depends on the zones that a step starts in, so starts that differ only in those share theirs."""
        step_state, contacts = before[0], self._contacts[before[1]]
        if contacts.zones:
            return self.step_costs[step_state, self._contact_numbers[contacts._replace(zones=())]]
        is_split = self.depends_on.threats is ThreatUse.SOME_PROVOKED
        return Memo(partial(self._cost_in_parts if is_split else self._cost, *before))

    def _cost_in_parts(self, step_state: int, before: int, step: tuple[int, int]) -> StepCost | None:
        """Where foes change no price, the rules are asked once about each kind of ground, and once about the foes."""
        kind, after = step
        start, end = self._contacts[before], self._contacts[after]
        if not (start.threats or end.threats):
            return self._cost(step_state, before, step)
        cost = self.step_costs[step_state, self._unthreatened[before]][kind, self._unthreatened[after]]
        if not (cost and start.threats):
            return cost
        foes = self._provoked[step_state, start.threats, end.threats, start.covered_from]
        if not foes:
            return cost
        price = Price(cost.price.charges, foes, cost.price.step_state, cost.price.provokes_anew)
        return self._step_cost(price, cost.ticks, cost.harms, cost.dangers_once, cost.dangers_each_time)

    def _without_threats(self, number: int) -> int:
        contacts = self._contacts[number]
        return self._contact_numbers[Contacts(contacts.met, (), contacts.zones, contacts.walls)]

    def _foes_provoked(self, key: tuple[int, tuple[int, ...], tuple[int, ...], tuple[int, ...]]) -> tuple[Token, ...]:
        step_state, before, after, covered_from = key
        step = Step(False, False, None, ZERO, (), self._tokens(before), self._tokens(after), covered_from=covered_from)
        return self.pricing.price(step, self.step_states[step_state]).provokes

    def _cost(self, step_state: int, contacts_before: int, key: tuple[int, int]) -> StepCost | None:
        """This is the one place where a step on a grid is priced."""
        kind, contacts_after = key
        before, after = self._contacts[contacts_before], self._contacts[contacts_after]
        met, edge_kind = self._tokens(after.met), self.priced_graph.kinds[kind]
        if (met and not all(map(self.pricing.may_meet, met))) or (edge_kind.diagonal and before.walls & after.walls):
            return None
        if edge_kind.top is not None and edge_kind.top > self.token.elevation + self.depends_on.headroom:
            return None
        if edge_kind.climb and not self.depends_on.climbs:
            return None
        if (ground := self._grounds[edge_kind.terrains, after.zones]) is None:
            return None
        step = Step(
            edge_kind.diagonal,
            edge_kind.squeezing,
            ground.terrain,
            edge_kind.barrier,
            met,
            self._tokens(before.threats),
            self._tokens(after.threats),
            edge_kind.direction,
            edge_kind.rise,
            ground.zones,
            edge_kind.manner,
            edge_kind.climb,
            before.covered_from,
        )
        price = self.pricing.price(step, self.step_states[step_state])
        return self._step_cost(price, self._ticks_of(price.charges), ground.harms, ground.once, ground.each_time)

    def _step_cost(
        self, price: Price, ticks: int, harms: tuple[Harm, ...], once: frozenset[int | str], each_time: int
    ) -> StepCost:
        """Add the foes that it provokes to the dangers of the ground."""
        provokes = tuple([foe.id for foe in price.provokes])
        if provokes and self.pricing.provokes_once:
            once = once.union(provokes)
        else:
            each_time += len(provokes)
        return StepCost(ticks, self._state_numbers[price.step_state], provokes, price, harms, once, each_time)

    def _ground(self, key: tuple[tuple[Terrain, ...], tuple[ZoneTerrain, ...]]) -> _GroundEntered | None:
        """It is None if the token may not go there."""
        under, zones = key[0] + key[1], key[1]
        terrain, harms = (self.hindrances.worst(under), self.hindrances.harms(under)) if under else (None, ())
        if any(zone.blocks for zone in zones) or (terrain and not self.pricing.may_enter(terrain)):
            return None
        return _GroundEntered(
            None if self.token.waived and terrain and terrain.extra >= 0 else terrain,
            tuple(zone.number for zone in zones),
            harms,
            frozenset(harm.name for harm in harms if harm.once),
            sum(not harm.once for harm in harms),
        )

    def _tokens(self, ids: tuple[int, ...]) -> tuple[Token, ...]:
        return tuple(map(self.encounter.by_id.__getitem__, ids)) if ids else ()

    def _contacts_number(self, position: Position) -> int:
        """Creatures are looked at a district at a time, when a search first enters it."""
        places = position.places
        for other in self._districts.pop(district_at(places[0].point), ()):
            self._note(other)
        threats = self._threats[len(places) == 1]
        zones = self.hindrances.zones_over(places) if self.hindrances.zones else ()
        walls = self._walls_beside(places) if self._beside_walls else _NO_WALLS
        if threats.keys().isdisjoint(places) and self._occupants.keys().isdisjoint(places):
            return self._contact_numbers[Contacts((), (), zones, walls)] if zones or walls else 0
        met = {other for place in places for other in self._occupants.get(place, ())}
        foes = {foe for place in places for foe in threats.get(place, ())}
        if self.graph.relief:
            met = {other for other in met if self._noted[other].is_level_with(position)}
            foes = {foe for foe in foes if self._noted[foe].reaches(position)}
        ids = tuple(sorted(foes))
        covered = self.depends_on.covered_from(self._tokens(ids), position) if self.depends_on.has_cover else ()
        return self._contact_numbers[Contacts(tuple(sorted(met)), ids, zones, walls, covered)]

    def _walls_beside(self, places: tuple[Place, ...]) -> frozenset[int]:
        return frozenset([wall for beside in self._beside_walls for p in places for wall in beside.get(p, ())])

    def zones_at(self, position: Position) -> tuple[ZoneTerrain, ...]:
        return self._contacts[self.contacts_at[position]].zones

    @cached_property
    def _others(self) -> list[Presence]:
        return presences(self.encounter, self.token, self.graph)

    @cached_property
    def _districts(self) -> dict[Cell, list[Presence]]:
        districts: dict[Cell, list[Presence]] = defaultdict(list)
        for other in self._others:
            for district in other.districts:
                districts[district].append(other)
        return districts

    def _note(self, presence: Presence) -> None:
        other = presence.other.id
        if other not in self._noted:
            self._noted[other] = presence
            for place in presence.filled:
                self._occupants[place].append(other)
            for one_cell, places in presence.threatened.items():
                for place in places:
                    self._threats[one_cell][place].append(other)
