"""The best route to a goal: the safest that a token can afford, or the cheapest."""

import heapq
import itertools
import math
from collections.abc import Iterator, Sequence
from fractions import Fraction
from typing import NamedTuple

from hexstride.geometry.grid import Cell, Point
from hexstride.geometry.places import Place
from hexstride.model.tokens import FLY
from hexstride.movement.footing import Position, footing_of
from hexstride.movement.mover import Leg, Mover

PATIENCE = 20_000  # places searched beyond what the token can afford, before giving up
PATIENCE_WITHOUT_LIMIT = 60_000
LONG_WALK = 100  # cells


class Route(NamedTuple):
    legs: tuple[Leg, ...]
    cost: Fraction


class TooFar(NamedTuple):
    """The search gave up. Any route costs at least this."""

    cost: Fraction


class _Label(NamedTuple):
    position: Position
    gait: int
    stage: int  # how many waypoints lie behind
    ticks: int
    provocations: int
    provoked: frozenset[int]  # kept only where a foe is provoked once
    crookedness: int
    leg: Leg | None
    before: "_Label | None"


def find_route(
    mover: Mover,
    waypoints: Sequence[Sequence[Place]],
    ends: Sequence[Position],
    left: Fraction | None,
    *,
    safest: bool,
) -> Route | TooFar | None:
    """A waypoint is met in any of its places. If no route is affordable, this is the cheapest."""
    if not ends or not all(waypoints):
        return None
    search = _Search(mover, waypoints, ends, math.inf if left is None else mover.ticks(left))
    found = search.run(safest=False)
    if not isinstance(found, _Label):
        return found
    if safest and found.provocations and found.ticks <= search.budget:
        safer = search.run(safest=True)
        found = safer if isinstance(safer, _Label) else found
    legs: list[Leg] = []
    label: _Label | None = found
    while label and label.leg:
        legs.append(label.leg)
        label = label.before
    return Route(tuple(reversed(legs)), mover.points(found.ticks))


class _Search:
    """A*, over labels that weigh price against provocations."""

    def __init__(
        self, mover: Mover, waypoints: Sequence[Sequence[Place]], ends: Sequence[Position], budget: float
    ) -> None:
        self.mover = mover
        self.waypoints = waypoints
        self.ends = set(ends)
        self.budget = budget
        grid = mover.footing.grid
        self.steps_between = grid.steps_between
        self.aims: list[Cell] = [*(places[0].cell for places in waypoints), ends[0].anchor.cell]
        self.slack = max(grid.steps_between(self.aims[-1], end.anchor.cell) for end in ends)
        stages = [grid.steps_between(a, b) for a, b in itertools.pairwise(self.aims)]
        self.steps_after = [sum(stages[stage:]) for stage in range(len(self.aims))]
        self.posts: list[Point] = [
            mover.start.anchor.point,
            *(p[0].point for p in waypoints),
            ends[0].anchor.point,
        ]
        self.base = mover.ticks(mover.pricing.base)
        if not mover.encounter.fight and grid.steps_between(mover.start.anchor.cell, self.aims[-1]) > LONG_WALK:
            # Nothing is counted, so on a long walk a route a little off the best is worth finding quickly.
            self.base += self.base // 5

    def run(self, *, safest: bool) -> _Label | TooFar | None:
        mover = self.mover
        first = _Label(mover.start, mover.gait, self._stage(mover.start, 0), 0, 0, frozenset(), 0, None, None)
        order = itertools.count()
        frontier: list[tuple[int, int, int, int, int, _Label]] = [(0, 0, 0, next(order), 0, first)]
        settled: dict[tuple[Position, int, int], list[_Label]] = {}
        from_the_goal = iter(()) if safest else self._walled_in()
        patience = PATIENCE if self.budget < math.inf else PATIENCE_WITHOUT_LIMIT
        while frontier:
            *_, at_least, label = heapq.heappop(frontier)
            rivals = settled.setdefault((label.position, label.gait, label.stage), [])
            if self._is_beaten(label, rivals, safest):
                continue
            rivals.append(label)
            if label.stage == len(self.waypoints) and label.position in self.ends:
                return label
            if next(from_the_goal, False):
                return None
            if len(settled) > patience and (at_least > self.budget or self.budget == math.inf):
                return TooFar(mover.points(at_least))
            for after in self._steps_from(label):
                if self._is_beaten(after, settled.get((after.position, after.gait, after.stage), ()), safest):
                    continue
                estimate = after.ticks + self._still_to_pay(after)
                if not safest:
                    rank = estimate, after.provocations
                elif estimate <= self.budget:
                    rank = after.provocations, estimate
                else:
                    continue
                heapq.heappush(frontier, (*rank, after.crookedness, next(order), estimate, after))
        return None

    def _is_beaten(self, label: _Label, rivals: Sequence[_Label], safest: bool) -> bool:
        """Rivals came off the frontier first, so they are no worse in what the search ranks first."""
        for rival in rivals:
            if not safest and rival.ticks < label.ticks:
                return True
            if rival.provoked <= label.provoked and (rival.ticks <= label.ticks or self.budget == math.inf):
                return True
        return False

    def _steps_from(self, label: _Label) -> Iterator[_Label]:
        mover = self.mover
        fares = mover.fares[label.gait, mover.company_at[label.position]]
        (ax, ay), (bx, by) = self.posts[label.stage : label.stage + 2]
        scale = 10_000 / (math.hypot(bx - ax, by - ay) or 1)
        for way in mover.footing.ways(label.position):
            fare = fares[way.going, mover.company_at[way.to]]
            if fare is None:
                continue
            provoked, provocations = label.provoked, label.provocations + len(fare.provokes)
            if fare.provokes and mover.pricing.provokes_once:
                provoked = provoked.union(fare.provokes)
                provocations = len(provoked)
            x, y = way.to.anchor.point
            off_the_line = round(abs((x - ax) * (by - ay) - (y - ay) * (bx - ax)) * scale)
            yield _Label(
                way.to,
                fare.gait,
                self._stage(way.to, label.stage),
                label.ticks + fare.ticks,
                provocations,
                provoked,
                label.crookedness + off_the_line,
                Leg(way, fare),
                label,
            )

    def _stage(self, position: Position, stage: int) -> int:
        while stage < len(self.waypoints) and position.anchor in self.waypoints[stage]:
            stage += 1
        return stage

    def _still_to_pay(self, label: _Label) -> int:
        steps = self.steps_between(label.position.anchor.cell, self.aims[label.stage])
        steps = max(0, steps + self.steps_after[label.stage] - self.slack)
        # Drawing in and stepping can move a big body's anchor two cells at once.
        return self.base * (steps if self.mover.footing.width == 1 else steps // 2)

    def _walled_in(self) -> Iterator[bool]:
        """Search from the goal, a place at a time. Yields True if it runs out before it finds the token."""
        mover = self.mover
        big = mover.footing.width > 1
        # A big body's steps are not all reversible, so for it ask only where a flying mouse could go.
        footing = footing_of(mover.board, "tiny", FLY) if big else mover.footing
        queue = [footing.standing(end.anchor, False) for end in self.ends]
        seen = set(queue)
        for position in queue:
            if self.steps_between(position.anchor.cell, mover.start.anchor.cell) <= mover.footing.width:
                return
            for way in footing.ways(position):
                if way.to not in seen and (big or all(map(mover.pricing.may_meet, mover.met_at(way.to)))):
                    seen.add(way.to)
                    queue.append(way.to)
            yield False
        yield True
