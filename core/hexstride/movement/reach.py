"""Everywhere that a token can get to with the points that it has.

This is the engine's one tuned loop. `tests/core/test_searches.py` holds it to a plain search.
"""

import heapq
from collections import defaultdict
from collections.abc import Iterable
from fractions import Fraction
from operator import attrgetter
from typing import NamedTuple

from hexstride.movement.footing import Position
from hexstride.movement.mover import GAITS, Fare, Memo, Mover
from hexstride.movement.untold import UNTOLD, UNTOLD_AFTER, WantsToKnow

Positions = set[Position]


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
        self.closed: Positions = set()
        self.shared: Positions = set()
        self.threatened: Positions = set()
        for presence in mover.others_within(budget):
            (self.shared if mover.pricing.may_meet(presence.other) else self.closed).update(presence.met_in)
            self.threatened |= presence.threatens
        start = mover.start
        if start is not mover.footing.position(start.anchor, start.drawn_in) and mover.threats_at(start):
            self.threatened.add(start)  # it stands where it does not fit, which no presence lists
        self.in_company = self.shared | self.threatened

    def by_company(self, starts: Positions, *, safely: bool) -> Iterable[tuple[int, Positions]]:
        groups: dict[int, Positions] = defaultdict(set, {0: starts - self.threatened})
        for start in starts & self.threatened:
            groups[self.mover.company_at[start]].add(start)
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
        self.provoking = self.provoking or not starts.isdisjoint(self.threatened)
        return [(0, starts - self.threatened if safely else starts)]


def _blind_fare(mover: Mover, gait: int, going: int, company: int) -> Fare | None:
    fare = mover.fare(gait, going, mover.companies[company].met, UNTOLD, UNTOLD_AFTER)
    if fare and fare.price.provokes is not UNTOLD:
        raise WantsToKnow
    return fare


def _reach(tariff: _Tariff, budget: int) -> Reach:
    anyhow = _flood(tariff, budget, safely=False)
    return Reach(anyhow, _flood(tariff, budget, safely=True) if tariff.provoking else anyhow)


def _flood(tariff: _Tariff, budget: int, *, safely: bool) -> dict[Position, int]:
    """Dijkstra's search, taking all the positions of one price at once, so that sets do the work."""
    mover, footing = tariff.mover, tariff.mover.footing
    cheapest: dict[Position, int] = {}
    settled: list[Positions] = [set() for _ in GAITS]
    # The first time that one kind of step comes to a position is the cheapest.
    tried: dict[tuple[int, int, int], Positions] = defaultdict(set)
    waiting = {(0, mover.gait): {mover.start}}
    prices = list(waiting)

    def arrive(ends: Iterable[Position], spent: int, fare: Fare | None) -> None:
        if fare and spent + fare.ticks <= budget:
            if fare.provokes:
                tariff.provoking = True
                if safely:
                    return
            price = spent + fare.ticks, fare.gait
            if price not in waiting:
                waiting[price] = set()
                heapq.heappush(prices, price)
            waiting[price].update(ends)

    while prices:
        spent, gait = heapq.heappop(prices)
        fresh = waiting.pop((spent, gait)) - settled[gait]
        settled[gait] |= fresh
        # A set's order changes from run to run.
        cheapest |= dict.fromkeys(sorted(fresh.difference(cheapest), key=attrgetter("number")), spent)
        if spent + mover.least > budget and not GAITS[gait].first_step:
            continue
        for company, starts in tariff.by_company(fresh, safely=safely):
            fares = tariff.fares[gait, company]
            for going, ends in footing.exits_of_all(starts):
                ends = ends - tried[gait, company, going] - tariff.closed
                tried[gait, company, going] |= ends
                kinds: dict[tuple[int, int], list[Position]] = defaultdict(list)
                for end in (met := ends & tariff.in_company):
                    kinds[footing.going_into(going, end), mover.company_at[end]].append(end)
                for end in (rough := (ends & footing.rough) - met):
                    kinds[footing.going_into(going, end), 0].append(end)
                for kind, alike in kinds.items():
                    arrive(alike, spent, fares[kind])
                if plain := ends.difference(met, rough):
                    arrive(plain, spent, fares[going, 0])
    return cheapest
