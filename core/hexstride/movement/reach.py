"""Everywhere that a token can get to with the points that it has."""

import heapq
from collections import defaultdict
from fractions import Fraction
from typing import NamedTuple

from hexstride.movement.footing import Position
from hexstride.movement.mover import GAITS, Mover


class Reach(NamedTuple):
    """The cheapest price in ticks, of positions that it may stop in and those it may only pass."""

    by_any_route: dict[Position, int]
    safely: dict[Position, int]


def reach(mover: Mover, left: Fraction) -> Reach:
    anyhow, provoked = _flood(mover, mover.ticks(left), safely=False)
    return Reach(anyhow, _flood(mover, mover.ticks(left), safely=True)[0] if provoked else anyhow)


def _flood(mover: Mover, budget: int, *, safely: bool) -> tuple[dict[Position, int], bool]:
    """Dijkstra's search, with a bucket for each price. Also says whether any step would provoke."""
    ways, company_at, fares = mover.footing.ways, mover.company_at, mover.fares
    cheapest: dict[Position, int] = {}
    best: list[dict[Position, int]] = [{} for _ in GAITS]
    best[mover.gait][mover.start] = 0
    buckets: dict[int, list[tuple[Position, int]]] = defaultdict(list, {0: [(mover.start, mover.gait)]})
    prices = [0]
    beyond = budget + 1
    provoked = False
    while prices:
        spent = heapq.heappop(prices)
        for position, gait in buckets.pop(spent):
            if best[gait][position] < spent:
                continue
            cheapest.setdefault(position, spent)
            fare_for = fares[gait, company_at[position]]
            for to, going, _ in ways(position):
                fare = fare_for[going, company_at[to]]
                if fare is None:
                    continue
                ticks, gait_after, provokes, _price = fare
                if provokes:
                    provoked = True
                    if safely:
                        continue
                total = spent + ticks
                if total < best[gait_after].get(to, beyond):
                    best[gait_after][to] = total
                    if total not in buckets:
                        heapq.heappush(prices, total)
                    buckets[total].append((to, gait_after))
    return cheapest, provoked
