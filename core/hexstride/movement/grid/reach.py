"""Everywhere that a token can get to with the points that it has.

This is a tuned loop. `tests/core/test_searches.py` holds it to a plain search.
"""

import heapq
from collections import defaultdict
from collections.abc import Iterable, Sequence
from fractions import Fraction
from functools import partial
from itertools import chain, filterfalse
from operator import itemgetter
from typing import NamedTuple

from msgspec import Struct

from hexstride.caching import Memo, Numbering, cached_on_first_argument
from hexstride.movement.grid.costs import GridCosts
from hexstride.movement.grid.detailed_graph import DetailedGraph
from hexstride.movement.grid.step_graph import Position, StepGraph
from hexstride.movement.pricing import StepState, ThreatUse
from hexstride.points import ZERO

Positions = list[Position]

_PLAIN = 0, 0  # The key of a straight step onto plain ground, with no contacts.


class _Arrival(Struct, frozen=True, eq=False, gc=False):
    """Coming to a position by one kind of edge, from wherever. The first time is always the cheapest."""

    end: Position | None  # With no end, it only marks where a kind of edge begins among a position's exits.
    key: tuple[int, int]  # This is the kind of the edge, and no contacts.


class Reach(NamedTuple):
    """The cheapest price in ticks of each position, cheapest first. Some of them may only be passed through."""

    by_any_route: dict[Position, int]
    safely: dict[Position, int]


class Surroundings:
    """The positions at which other creatures, or zones, bar a step or change its cost."""

    def __init__(self, costs: GridCosts, budget: int) -> None:
        self.costs = costs
        self.threat_use = costs.depends_on.threats
        self._tells_foes_apart = self.threat_use in (ThreatUse.SOME_PROVOKED, ThreatUse.EXAMINED)
        self.closed: set[Position] = set()
        self.threatened: set[Position] = set()
        shared: set[Position] = set()
        for presence in costs.others_within(budget):
            (shared if costs.pricing.may_meet(presence.other) else self.closed).update(presence.met_in)
            if self.threat_use is not ThreatUse.IGNORED:
                self.threatened |= presence.threatens
        # A diagonal step from one of these to another may cut the corner of a zone that blocks feet.
        self.beside_walls: set[Position] = set()
        for zone, extent in costs.hindrances.zones.items():
            (self.closed if zone.blocks else shared).update(extent.bodies_in(costs.graph))
            if zone.blocks:
                self.beside_walls |= extent.bodies_beside(costs.graph)
        start = costs.start
        # No presence lists a position in which the token does not fit, but it may have been set down in one.
        is_misfit = start is not costs.graph.position(start.anchor, start.drawn_in, start.turned)
        if is_misfit and self.threat_use is not ThreatUse.IGNORED and costs.threats_at(start):
            self.threatened.add(start)
        if is_misfit and costs.hindrances.zones:
            self.beside_walls.add(start)
        shared |= self.beside_walls
        # The cost of a step into one of these has to be looked up by its contacts.
        self.in_contact = shared | self.threatened if self._tells_foes_apart else shared
        self.unusual = self.in_contact | self.closed

    def start_at(self, start: Position) -> tuple[int, bool]:
        """Give the contacts to price a step from one position by, and whether that step is sure to provoke."""
        if start not in self.threatened and start not in self.beside_walls:
            return 0, False
        return next((contacts, provoked) for contacts, provoked, group in self.grouped([start], False) if group)

    def grouped(self, starts: Positions, provoked: bool) -> Iterable[tuple[int, bool, Positions]]:
        """Group the positions from which steps cost the same.

        Each group comes with the contacts to price it by, and whether going on from it is sure to have provoked.
        """
        is_by_a_wall = bool(self.beside_walls) and not self.beside_walls.isdisjoint(starts)
        if self._tells_foes_apart or is_by_a_wall:
            groups: dict[int, Positions] = defaultdict(list)
            in_contact = self.threatened | self.beside_walls if is_by_a_wall else self.threatened
            for start in starts:
                groups[self.costs.contacts_at[start] if start in in_contact else 0].append(start)
            return [(contacts, provoked, group) for contacts, group in groups.items()]
        # Threats change no price here, so every step is priced as if there were none.
        if provoked or self.threatened.isdisjoint(starts):
            return [(0, provoked, starts)]
        threatened = self.threatened.__contains__
        return (0, False, list(filterfalse(threatened, starts))), (0, True, list(filter(threatened, starts)))


def reach(costs: GridCosts, left: Fraction) -> Reach:
    """Dijkstra's search, a price at a time. Steps are gathered by kind, and each kind's cost is looked up once.

    A route that has provoked, or come to harm, goes on only from where no safe route has come as cheaply.
    """
    budget = costs.ticks(left)
    surroundings = Surroundings(costs, budget)
    by_state: dict[int, Reach] = defaultdict(lambda: Reach({}, {}))
    # The key is whether the route has provoked, its step state, and the contacts where the step starts.
    tried: dict[tuple[bool, int, int], set[_Arrival]] = defaultdict(set)
    # The rest of a stride follows from what has been spent, and to have spent less is never worse. So states that
    # differ only in that are searched as one.
    numbers = Numbering[StepState]()
    alike: dict[int, int] = Memo(lambda state: numbers[costs.step_states[state]._replace(stride_left=ZERO)])
    arrivals = _arrivals_from(costs.priced_graph)
    waiting = {(0, False, costs.step_state): [costs.start]}
    queue = list(waiting)
    while queue:
        spent, provoked, step_state = heapq.heappop(queue)
        fresh = waiting.pop((spent, provoked, step_state))
        state = alike[step_state]
        fresh = _settle(by_state[state], fresh, spent, provoked)
        # A first step may cost less than the least price, so it is always tried.
        if not fresh or (spent and spent + costs.least_ticks > budget):
            continue
        for contacts, unsafe, starts in surroundings.grouped(fresh, provoked):
            step_costs = costs.step_costs[step_state, contacts]
            exits = chain.from_iterable(map(arrivals.__getitem__, starts))
            for kind, ends in _new_steps(surroundings, exits, tried[unsafe, state, contacts]).items():
                if ends and (cost := step_costs[kind]) and spent + cost.ticks <= budget:
                    after = spent + cost.ticks, unsafe or bool(cost.provokes or cost.harms), cost.step_state
                    if after in waiting:
                        waiting[after] += ends
                    else:
                        waiting[after] = ends
                        heapq.heappush(queue, after)
    return Reach(*map(_cheapest, zip(*by_state.values(), strict=True)))


def _settle(found: Reach, arrived: Positions, spent: int, provoked: bool) -> Positions:
    """Record the price of the positions that have none yet by such a route, and return those."""
    by_any_route, safely = found
    prices, fresh = by_any_route if provoked else safely, []
    for position in arrived:
        if position not in prices:
            prices[position] = spent
            fresh.append(position)
            if position not in by_any_route:
                by_any_route[position] = spent
    return fresh


def _cheapest(by_state: Sequence[dict[Position, int]]) -> dict[Position, int]:
    if len(by_state) == 1:
        return by_state[0]
    cheapest: dict[Position, int] = {}
    for position, spent in sorted(chain(*(prices.items() for prices in by_state)), key=itemgetter(1)):
        cheapest.setdefault(position, spent)
    return cheapest


@cached_on_first_argument()
def _arrivals_from(graph: StepGraph | DetailedGraph) -> dict[Position, tuple[_Arrival, ...]]:
    """The exits of each position as one flat tuple, which the search can sift without a loop of its own."""

    def arrival(plain: int, end: Position | None) -> _Arrival:
        kind = graph.kind_into(plain, end) if end else plain
        return _Arrival(end, (kind, 0) if kind else _PLAIN)

    def flat(start: Position) -> tuple[_Arrival, ...]:
        marked = ((by_kind[plain], (None, *ends) if plain else ends) for plain, ends in graph.exits[start])
        return tuple([arrivals[end] for arrivals, ends in marked for end in ends])

    by_kind: dict[int, dict[Position | None, _Arrival]] = Memo(lambda plain: Memo(partial(arrival, plain)))
    return Memo(flat)


def _new_steps(
    surroundings: Surroundings, exits: Iterable[_Arrival], tried: set[_Arrival]
) -> dict[tuple[int, int], Positions]:
    """The ends of the steps not yet tried, keyed by their kind and the contacts at their end."""
    unusual, closed, contacts_at = surroundings.unusual, surroundings.closed, surroundings.costs.contacts_at
    plain: Positions = []
    # The order of these keys is the order in which a reach lists the positions of one price.
    kinds: dict[tuple[int, int], Positions] = defaultdict(list, {_PLAIN: plain})
    marks = []
    for arrival in filterfalse(tried.__contains__, exits):
        tried.add(arrival)
        end = arrival.end
        if end is None:
            kinds.setdefault(arrival.key, [])
            marks.append(arrival)
        elif end in unusual:
            if end not in closed:
                kinds[arrival.key[0], contacts_at[end]].append(end)
        elif arrival.key is _PLAIN:
            plain.append(end)
        else:
            kinds[arrival.key].append(end)
    tried.difference_update(marks)
    return kinds
