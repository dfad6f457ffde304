"""What is drawn along a route: running costs, milestones, warnings and tolls."""

import math
from collections.abc import Iterable
from fractions import Fraction
from itertools import accumulate, pairwise

from hexstride.frame.board import Stop
from hexstride.geometry.grid import Point
from hexstride.geometry.shapes import Line
from hexstride.model.journal import Trip
from hexstride.points import figure
from hexstride.ruleset.interface import Milestone

_ELBOW_ROOM = 0.9  # cells between running costs, without a grid


def length_of(line: Line) -> float:
    return sum(math.dist(a, b) for a, b in pairwise(line))


def _cut(line: Line, part: float) -> tuple[Line, Line]:
    to_go = length_of(line) * part
    for number, (a, b) in enumerate(pairwise(line), 1):
        length = math.dist(a, b)
        if length and to_go <= length + 1e-9:
            point = a[0] + (b[0] - a[0]) * to_go / length, a[1] + (b[1] - a[1]) * to_go / length
            return (*line[:number], point), (point, *line[number:])
        to_go -= length
    return line, line[-1:]


def halfway(line: Line) -> Point:
    return _cut(line, 0.5)[1][0]


def warnings_on(trip: Trip) -> tuple[Point, ...]:
    return tuple(halfway(stride.line) for stride in trip.strides if stride.provokes)


def tolls_on(trip: Trip) -> tuple[tuple[Point, str], ...]:
    return tuple((halfway(s.line), f"+{figure(c.points)}") for s in trip.strides for c in s.charges if c.marked)


def cut_at(trip: Trip, points: Fraction) -> tuple[Line, Line]:
    """The route's line up to where it has cost so much, and from there on."""
    line, passed = trip.line, 0
    for stride in trip.strides:
        if points <= (cost := stride.cost) and cost:
            before, after = _cut(stride.line, float(points / cost))
            return line[:passed] + before, after + line[passed + len(stride.line) :]
        points -= cost
        passed += len(stride.line) - 1
    return line, line[-1:]


def step_costs(trip: Trip, limit: Fraction) -> tuple[Stop, ...]:
    running = accumulate(stride.cost for stride in trip.strides)
    return tuple(Stop(s.line[-1], figure(cost), cost <= limit) for s, cost in zip(trip.strides, running, strict=True))


def bend_costs(trip: Trip, limit: Fraction) -> tuple[Stop, ...]:
    """Without a grid. A curve is many small bends, and shows one cost."""
    running = accumulate(stride.cost for stride in trip.strides)
    bends = [(stride.point, cost) for stride, cost in zip(trip.strides, running, strict=True) if stride.at]
    kept = bends[-1:]
    for point, cost in reversed(bends):
        if min(math.dist(point, kept[-1][0]), math.dist(point, trip.strides[0].line[0])) > _ELBOW_ROOM:
            kept.append((point, cost))
    return tuple(Stop(point, f"{float(cost):.{int(cost < 3)}f}", cost <= limit) for point, cost in reversed(kept))


def milestones_on(trip: Trip, milestones: Iterable[Milestone], limit: Fraction) -> tuple[Stop, ...]:
    """They come in order, so the route is walked once."""
    ticks, ahead = [], sorted(milestones, key=lambda milestone: -milestone.points)
    for stride, spent in zip(trip.strides, accumulate(s.cost for s in trip.strides) if ahead else (), strict=False):
        while ahead and ahead[-1].points <= spent and stride.cost:
            milestone = ahead.pop()
            *_, a, b = _cut(stride.line, max(1e-6, 1 - float((spent - milestone.points) / stride.cost)))[0]
            ticks.append(Stop(b, milestone.label, milestone.points <= limit, math.atan2(b[1] - a[1], b[0] - a[0])))
    return tuple(ticks)
