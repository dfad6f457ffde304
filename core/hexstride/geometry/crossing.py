"""What straight legs cross, many legs at a time: lines, and patches of ground."""

import math
from collections.abc import Sequence
from functools import lru_cache
from itertools import accumulate, pairwise
from typing import NamedTuple

import numpy as np
import shapely
from shapely.geometry.base import BaseGeometry

from hexstride.geometry.free_space import ConnectedSpace, Corners, edges_of, round_ends
from hexstride.geometry.grid import Point, nudged
from hexstride.geometry.obstacles import Segments
from hexstride.geometry.shapes import Area, Line, to_geometry
from hexstride.geometry.vectors import Flags, Indices, Numbers, Points, runs

Span = tuple[float, float]  # A part of a leg, which runs from 0 to 1.

_NUDGE = np.array(nudged((0.0, 0.0)))
ASIDE = 2e-3  # A route that skirts something keeps this far off.
_APART = 16.0  # Bearings are sorted with this much added for each fan. It is more than two turns.
_WIDER = 1e-7  # This many radians allow for rounding in those bearings.
_FEW = 4_000  # For up to this many pairs of a leg and a line, trying them all beats looking them up.


class NumberedLines:
    """Lines, each with a number. A point exactly on one counts as just east of it, else just south."""

    def __init__(self, groups: Sequence[Segments]) -> None:
        self.segments = np.concatenate([np.empty((0, 2, 2)), *groups])
        self._columns = self.segments.reshape(-1, 4).T.copy()  # Sums on whole columns are much the quickest.
        self._owners = np.repeat(np.arange(len(groups)), [len(group) for group in groups])
        self._tree = shapely.STRtree(np.asarray(shapely.linestrings(self.segments)))

    def crossings(self, starts: Points, ends: Points) -> tuple[Indices, Indices, Numbers, Flags]:
        """For each crossing: the leg, the line's number, how far along the leg, and whether it goes in."""
        starts, ends = starts + _NUDGE, ends + _NUDGE
        if len(starts) * len(self.segments) <= _FEW:
            leg, border = np.indices((len(starts), len(self.segments))).reshape(2, -1)
        else:
            leg, border = self._tree.query(shapely.linestrings(np.stack([starts, ends], axis=1)))
        return self._tested(starts, ends, leg, border)

    def crossings_of_rays(self, starts: Points, ends: Points) -> tuple[Indices, Indices, Numbers, Flags]:
        """The same as `crossings`, and far quicker where the legs come in long runs that share a start.

        A line is tried only against the rays whose bearings lie between those of its ends.
        """
        if len(starts) * len(self.segments) <= _FEW:
            return self.crossings(starts, ends)
        starts, ends = starts + _NUDGE, ends + _NUDGE
        is_first = _begins_a_run(starts)
        firsts, sources = np.flatnonzero(is_first), starts[is_first]
        low, high = (most(most.reduceat(ends, firsts), sources) for most in (np.minimum, np.maximum))
        fan, border = self._tree.query(shapely.box(*low.T, *high.T))
        near, far = (np.take(self.segments[:, end], border, axis=0) - np.take(sources, fan, axis=0) for end in (0, 1))
        one, other = _bearings(near), _bearings(far)
        least, most = np.minimum(one, other), np.maximum(one, other)
        # A line may lie across the place where the bearings start again, so each ray is listed twice, a turn apart.
        wraps = most - least > math.pi
        least, most = np.where(wraps, most, least), np.where(wraps, least + math.tau, most)
        keys = (np.cumsum(is_first) - 1) * _APART + _bearings(ends - starts)
        keys = np.concatenate([keys, keys + math.tau])
        order = np.argsort(keys, kind="stable")
        start, stop = (np.searchsorted(keys[order], fan * _APART + a) for a in (least - _WIDER, most + _WIDER))
        pair, place = runs(stop - start)
        return self._tested(starts, ends, (order % len(starts))[start[pair] + place], border[pair])

    def _tested(
        self, starts: Points, ends: Points, leg: Indices, border: Indices
    ) -> tuple[Indices, Indices, Numbers, Flags]:
        """Keep the pairs of a leg and a segment that do cross."""
        x, y, across, down = (np.take(column, leg) for column in (*starts.T, *(ends - starts).T))
        near_x, near_y, far_x, far_y = (np.take(column, border) for column in self._columns)
        near_x, near_y, far_x, far_y = near_x - x, near_y - y, far_x - x, far_y - y
        inwards = across * near_y > down * near_x
        astride = np.flatnonzero(inwards != (across * far_y > down * far_x))
        slant = across * (far_y - near_y) - down * (far_x - near_x)
        at = (near_x * far_y - near_y * far_x)[astride] / slant[astride]
        within = (at > 0) & (at <= 1)
        hit = astride[within]
        return leg[hit], self._owners[border[hit]], at[within], inwards[hit]


def _begins_a_run(points: Points) -> Flags:
    """Whether each point differs from the one before."""
    is_first = np.ones(len(points), bool)
    is_first[1:] = (points[1:, 0] != points[:-1, 0]) | (points[1:, 1] != points[:-1, 1])
    return is_first


def _bearings(vectors: Points) -> Numbers:
    return np.arctan2(vectors[:, 1], vectors[:, 0])


class RayPrices(NamedTuple):
    """What it costs to go along some rays. Between two crossings, that is `fixed + rate × part`."""

    first_rate: Numbers  # There is one of these for each ray.
    # There is one of each of the rest for each crossing, in order along each ray.
    ray: Indices
    at: Numbers
    arriving: Numbers
    fixed: Numbers
    rate: Numbers

    @classmethod
    def joined(cls, batches: Sequence["RayPrices"]) -> "RayPrices":
        firsts = accumulate((len(batch.first_rate) for batch in batches), initial=0)
        renumbered = (batch._replace(ray=batch.ray + first) for batch, first in zip(batches, firsts, strict=False))
        return cls(*map(np.concatenate, zip(*renumbered, strict=True)))

    def as_far_as(self, budgets: Numbers) -> Numbers:
        """The part of each ray that its budget pays for."""
        paid = budgets / self.first_rate
        passed = np.flatnonzero(budgets[self.ray] > self.arriving)
        last = passed[np.diff(self.ray[passed], append=-1) != 0]
        ray = self.ray[last]
        paid[ray] = np.maximum(self.at[last], (budgets[ray] - self.fixed[last]) / self.rate[last])
        return np.asarray(paid.clip(0, 1))


class Patches:
    """Numbered areas, which may overlap, to be asked which of them a point or a leg is in."""

    def __init__(self, areas: Sequence[Area]) -> None:
        self._geometries = [to_geometry(area) for area in areas]
        shapely.prepare(self._geometries)
        self._tree = shapely.STRtree(self._geometries)
        self._borders = NumberedLines([edges_of(geometry) for geometry in self._geometries])

    def at(self, point: Point) -> list[int]:
        return sorted(self._tree.query(shapely.Point(nudged(point)), "within").tolist())

    def spans(self, start: Point, end: Point) -> list[tuple[int, Span]]:
        """Each stretch of a leg that is in a patch, with the patch's number."""
        near = self._tree.query(shapely.LineString([nudged(start), nudged(end)])).tolist() if self._geometries else []
        if not near:
            return []
        since = {n: 0.0 for n in near if shapely.contains_xy(self._geometries[n], *nudged(start))}
        _, patch, at, inwards = self._borders.crossings(np.array([start]), np.array([end]))
        spans = []
        for along, leaving, number in sorted(zip(at.tolist(), (~inwards).tolist(), patch.tolist(), strict=True)):
            if not leaving:
                since[number] = along
            elif number in since:
                spans.append((number, (since.pop(number), along)))
        return spans + [(number, (along, 1.0)) for number, along in since.items()]


@lru_cache(maxsize=256)
def _outlined(area: Area) -> tuple[BaseGeometry, Segments]:
    """An area and its edges are kept, because each order prices the same terrain afresh."""
    geometry = to_geometry(area)
    shapely.prepare(geometry)
    return geometry, edges_of(geometry)


class CostField:
    """What legs cost, in cells of plain ground.

    Each of the `layers` adds so much for each cell inside it, and each of the `barriers` so much for a crossing.
    """

    def __init__(
        self,
        layers: Sequence[tuple[Area, float]],
        barriers: Sequence[tuple[Line, float]],
        ledges: Sequence[tuple[Line, float, float]] = (),
    ) -> None:
        """Each of the `ledges` has one price for crossing it to its left, and another to its right."""
        rightwards = [*(price for _, price in barriers), *(price for _, _, price in ledges)]
        barriers = [*barriers, *((line, price) for line, price, _ in ledges)]
        outlined = [_outlined(area) for area, _ in layers]
        self._layers = [geometry for geometry, _ in outlined]
        self._barriers = [np.array(list(pairwise(line)), float).reshape(-1, 2, 2) for line, _ in barriers]
        self._borders = NumberedLines([*(edges for _, edges in outlined), *self._barriers])
        self._rates = np.array([*(rate for _, rate in layers), *(0.0 for _ in barriers)])
        self._prices = np.array([*(0.0 for _ in layers), *(price for _, price in barriers)])
        self._prices_rightwards = np.array([*(0.0 for _ in layers), *rightwards])
        self.is_directed = bool(ledges)
        self.is_plain = not len(self._borders.segments)

    def rates_at(self, points: Points) -> Numbers:
        rates = np.ones(len(points))
        for layer, rate in zip(self._layers, self._rates, strict=False):
            rates += rate * shapely.contains_xy(layer, *(points + _NUDGE).T)
        return rates

    def _rates_at_starts(self, starts: Points) -> Numbers:
        is_first = _begins_a_run(starts)
        return np.asarray(self.rates_at(starts[is_first])[np.cumsum(is_first) - 1])

    def _tolls(self, border: Indices, rightwards: Flags) -> Numbers:
        return np.where(rightwards, self._prices_rightwards[border], self._prices[border])

    def of(self, starts: Points, ends: Points) -> Numbers:
        length = np.hypot(*(ends - starts).T)
        if self.is_plain:
            return np.asarray(length)
        leg, border, at, inwards = self._borders.crossings(starts, ends)
        rates = self._rates_at_starts(starts)
        extra = np.where(inwards, 1, -1) * self._rates[border] * (1 - at) * length[leg] + self._tolls(border, inwards)
        return np.asarray(np.maximum(length, length * rates + np.bincount(leg, extra, len(starts))))

    def along(self, starts: Points, ends: Points) -> RayPrices:
        """Price rays once, for any number of budgets."""
        length = np.maximum(np.hypot(*(ends - starts).T), 1e-9)
        first_rate = self._rates_at_starts(starts) * length
        ray, border, at, inwards = self._borders.crossings_of_rays(starts, ends)
        order = np.argsort(ray + at / 2)
        ray, border, at, inwards = ray[order], border[order], at[order], inwards[order]
        change, tolls = np.where(inwards, 1, -1) * self._rates[border] * length[ray], self._tolls(border, inwards)
        counts = np.bincount(ray, minlength=len(starts))
        firsts = (np.cumsum(counts) - counts)[ray]

        def so_far(steps: Numbers) -> Numbers:
            sums = np.cumsum(steps)
            return np.asarray(sums - (sums - steps)[firsts])

        fixed, rate = so_far(tolls - change * at), np.maximum(first_rate[ray] + so_far(change), length[ray])
        return RayPrices(first_rate, ray, at, fixed + rate * at - tolls, fixed, rate)

    def met_by(self, corners: Corners) -> Corners:
        """The points at which the terrain changes on the way round these corners."""
        starts, ends = corners.only(corners.side > 0.01).sides()
        leg, border, at, _ = self._borders.crossings(starts, ends)
        rims = self._rates[border] > 0
        leg, at = leg[rims], at[rims]
        return Corners.anywhere(starts[leg] + (ends - starts)[leg] * at[:, None])

    def corners(self, room: ConnectedSpace, centre: Point, radius: float, about: int) -> Corners:
        """Corners round the barriers, and `about` so many more along the cheaper side of the layers' edges."""
        near = shapely.Point(centre).buffer(radius)
        near = near.intersection(room.geometry).buffer(-ASIDE, join_style="mitre") if self._layers else near
        rims = [layer.buffer(ASIDE, join_style="mitre").boundary.intersection(near) for layer in self._layers]
        spacing = max(0.35, sum(rim.length for rim in rims) / about)
        along = shapely.get_coordinates(shapely.segmentize(shapely.simplify(rims, 0.02), spacing))
        points = np.array([*dict.fromkeys(map(tuple, along.tolist()))], float).reshape(-1, 2)
        return Corners.joined([Corners.anywhere(points), *(round_ends(barrier, ASIDE) for barrier in self._barriers)])
