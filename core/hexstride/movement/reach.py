"""Everywhere that a token can get to with the points that it has.

This is the engine's one tuned loop. `tests/core/test_searches.py` holds it to a plain search.
"""

import heapq
from collections import defaultdict
from collections.abc import Iterable
from fractions import Fraction
from itertools import chain
from operator import itemgetter
from typing import NamedTuple

from hexstride.movement.footing import Position
from hexstride.movement.memo import Memo
from hexstride.movement.mover import GAITS, Fare, Mover
from hexstride.movement.untold import UNTOLD, UNTOLD_AFTER, WantsToKnow

Positions = list[Position]


class Reach(NamedTuple):
    """The cheapest price in ticks, of positions that it may stop in and those it may only pass. Cheapest first."""

    by_any_route: dict[Position, int]
    safely: dict[Position, int]


def reach(mover: Mover, left: Fraction) -> Reach:
    budget = mover.ticks(left)
    try:
        return _reach(_BlindTariff(mover, budget), budget)
    except WantsToKnow:
        return _reach(_Tariff(mover, budget), budget)


class _Tariff:
    """Sorts steps into kinds that have one fare, by the company at each of their ends."""

    def __init__(self, mover: Mover, budget: int) -> None:
        self.mover = mover
        self.fares = mover.fares
        self.provoking = False  # whether any step taken so far provokes
        self.closed: set[Position] = set()
        self.shared: set[Position] = set()
        self.threatened: set[Position] = set()
        for presence in mover.others_within(budget):
            (self.shared if mover.pricing.may_meet(presence.other) else self.closed).update(presence.met_in)
            self.threatened |= presence.threatens
        start = mover.start
        if start is not mover.footing.position(start.anchor, start.drawn_in) and mover.threats_at(start):
            self.threatened.add(start)  # it stands where it does not fit, which no presence lists
        self.in_company = self.shared | self.threatened

    def by_company(self, starts: Positions, *, safely: bool) -> Iterable[tuple[int, Positions]]:
        groups: dict[int, Positions] = defaultdict(list)
        for start in starts:
            groups[self.mover.company_at[start] if start in self.threatened else 0].append(start)
        return groups.items()


class _BlindTariff(_Tariff):
    """For rules under which a step provokes whoever threatens its start, and its price takes no notice of them.

    All foes are then alike, and a few fares serve the whole search. Other rules raise `WantsToKnow`.
    """

    def __init__(self, mover: Mover, budget: int) -> None:
        super().__init__(mover, budget)
        self.in_company = self.shared
        self.fares = Memo(lambda before: Memo(lambda after: _blind_fare(mover, before[0], *after)))

    def by_company(self, starts: Positions, *, safely: bool) -> Iterable[tuple[int, Positions]]:
        self.provoking = self.provoking or not self.threatened.isdisjoint(starts)
        return [(0, [start for start in starts if start not in self.threatened] if safely else starts)]


def _blind_fare(mover: Mover, gait: int, going: int, company: int) -> Fare | None:
    fare = mover.fare(gait, going, mover.companies[company].met, UNTOLD, UNTOLD_AFTER)
    if fare and fare.price.provokes is not UNTOLD:
        raise WantsToKnow
    return fare


def _reach(tariff: _Tariff, budget: int) -> Reach:
    anyhow = _flood(tariff, budget, safely=False)
    return Reach(anyhow, _flood(tariff, budget, safely=True) if tariff.provoking else anyhow)


def _flood(tariff: _Tariff, budget: int, *, safely: bool) -> dict[Position, int]:
    """Dijkstra's search, a price at a time. Steps are gathered by kind, and each kind's fare is looked up once."""
    mover = tariff.mover
    settled: list[dict[Position, int]] = [{} for _ in GAITS]
    # By gait and company, then by going. The first time that such a step comes to a position is the cheapest.
    tried: dict[tuple[int, int], dict[int, set[Position]]] = defaultdict(lambda: defaultdict(tariff.closed.copy))
    waiting = {(0, mover.gait): [mover.start]}
    prices = list(waiting)
    while prices:
        spent, gait = heapq.heappop(prices)
        costs, fresh = settled[gait], []
        for position in waiting.pop((spent, gait)):
            if position not in costs:
                costs[position] = spent
                fresh.append(position)
        if spent + mover.least > budget and not GAITS[gait].first_step:
            continue
        for company, starts in tariff.by_company(fresh, safely=safely):
            for kind, ends in _new_steps(tariff, starts, tried[gait, company]).items():
                fare = tariff.fares[gait, company][kind]
                if fare is None or spent + fare.ticks > budget:
                    continue
                tariff.provoking |= bool(fare.provokes)
                if not (safely and fare.provokes):
                    price = spent + fare.ticks, fare.gait
                    if price not in waiting:
                        waiting[price] = []
                        heapq.heappush(prices, price)
                    waiting[price] += ends
    return _cheapest([costs for costs in settled if costs])


def _new_steps(tariff: _Tariff, starts: Positions, tried: dict[int, set[Position]]) -> dict[tuple[int, int], Positions]:
    """The ends of the steps not yet tried, by their going and the company that they come into."""
    footing, company_at, in_company = tariff.mover.footing, tariff.mover.company_at, tariff.in_company
    exits, rough = footing.exits, footing.rough
    kinds: dict[tuple[int, int], Positions] = defaultdict(list)
    plain: dict[int, Positions] = defaultdict(list)
    for start in starts:
        for going, ends in exits[start]:
            seen = tried[going]
            for end in ends:
                if end not in seen:
                    seen.add(end)
                    if end in in_company:
                        kinds[footing.going_into(going, end), company_at[end]].append(end)
                    elif end in rough:
                        kinds[footing.going_into(going, end), 0].append(end)
                    else:
                        plain[going].append(end)
    return {(going, 0): ends for going, ends in plain.items()} | kinds


def _cheapest(by_gait: list[dict[Position, int]]) -> dict[Position, int]:
    if len(by_gait) == 1:
        return by_gait[0]
    cheapest: dict[Position, int] = {}
    for position, spent in sorted(chain(*(costs.items() for costs in by_gait)), key=itemgetter(1)):
        cheapest.setdefault(position, spent)
    return cheapest
