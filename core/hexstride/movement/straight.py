"""Straight lines on a grid: the fewest steps, each within half a cell of the line."""

import math
from collections.abc import Iterator, Sequence
from fractions import Fraction
from typing import NamedTuple

from hexstride.geometry.grid import Cell
from hexstride.movement.footing import Position
from hexstride.movement.mover import Leg, Mover
from hexstride.movement.reach import Reach
from hexstride.movement.route import Route

_HALF = 0.5 + 1e-9


class _Run(NamedTuple):
    """Steps that are straight for any end whose bearing is between two limits."""

    least: float
    most: float
    legs: tuple[Leg, ...]


def _bearing(mover: Mover, cell: Cell) -> tuple[float, float]:
    """Of a cell from the start, and how far off that a line may head and still pass it."""
    (ax, ay), (bx, by) = map(mover.footing.grid.centre, (mover.start.anchor.cell, cell))
    return math.atan2(by - ay, bx - ax), math.asin(_HALF / max(_HALF, math.hypot(bx - ax, by - ay)))


def steps_are_straight(mover: Mover, legs: Sequence[Leg]) -> bool:
    cells = [leg.way.to.anchor.cell for leg in legs]
    if not cells or len(cells) != mover.footing.grid.steps_between(mover.start.anchor.cell, cells[-1]):
        return not cells
    bearings = [_bearing(mover, cell) for cell in cells]
    return all(abs(math.remainder(bearing - bearings[-1][0], math.tau)) <= leeway for bearing, leeway in bearings)


def _runs(mover: Mover, budget: int, least: float, most: float) -> Iterator[tuple[Position, int, int, tuple[Leg, ...]]]:
    """Each end of a straight line, with its price, its provocations and, where there is only one bearing, its steps."""
    grid, start = mover.footing.grid, mover.start.anchor.cell
    places: dict[Position, tuple[int, float, float]] = {}
    ring: dict[tuple[Position, int, int, tuple[int, ...]], list[_Run]] = {
        (mover.start, mover.gait, 0, ()): [_Run(least, most, ())]
    }
    steps = 0
    while ring:
        steps, behind, ring = steps + 1, ring, {}
        for (position, gait, ticks, foes), runs in behind.items():
            fares, runs = mover.fares[gait, mover.company_at[position]], _merged(runs)
            for way in mover.footing.ways(position):
                if way.to not in places:
                    cell = way.to.anchor.cell
                    places[way.to] = grid.steps_between(start, cell), *_bearing(mover, cell)
                out, bearing, leeway = places[way.to]
                fare = fares[way.going, mover.company_at[way.to]] if out == steps else None
                if fare is None or ticks + fare.ticks > budget:
                    continue
                provoked = foes + tuple(f for f in fare.provokes if not (mover.pricing.provokes_once and f in foes))
                for run in runs:
                    ahead = bearing + math.tau * round(((run.least + run.most) / 2 - bearing) / math.tau)
                    on = _Run(
                        max(run.least, ahead - leeway), min(run.most, ahead + leeway), (*run.legs, Leg(way, fare))
                    )
                    if on.least <= on.most:
                        ring.setdefault((way.to, fare.gait, ticks + fare.ticks, provoked), []).append(on)
                        if on.least - 1e-12 <= ahead <= on.most + 1e-12:
                            yield way.to, ticks + fare.ticks, len(provoked), on.legs


def _merged(runs: list[_Run]) -> list[_Run]:
    merged: list[_Run] = []
    for run in sorted(runs, key=lambda run: run.least):
        if merged and run.least <= merged[-1].most:
            merged[-1] = merged[-1]._replace(most=max(run.most, merged[-1].most))
        else:
            merged.append(run)
    return merged


def straight_route(mover: Mover, ends: Sequence[Position], run: Fraction, *, safest: bool) -> Route | None:
    """The best straight line to one of the ends that costs no more than `run`."""
    bearings = dict.fromkeys(_bearing(mover, end.anchor.cell)[0] for end in ends)
    found = [each for b in bearings for each in _runs(mover, mover.ticks(run), b, b) if each[0] in ends]
    best = min(found, key=lambda each: (each[2] * safest, each[1], each[2]), default=None)
    return Route(best[3], mover.points(best[1])) if best else None


def with_straight_runs(mover: Mover, reach: Reach, run: Fraction) -> Reach:
    """A reach, and whatever only a straight line gets to."""
    anyhow, safely = dict(reach.by_any_route), dict(reach.safely)
    for end, ticks, provocations, _ in _runs(mover, mover.ticks(run), -math.tau, math.tau):
        if end not in reach.by_any_route:
            anyhow[end] = min(ticks, anyhow.get(end, ticks))
            if not provocations:
                safely[end] = min(ticks, safely.get(end, ticks))
    return Reach(anyhow, safely)
