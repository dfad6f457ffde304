"""A reach without a grid, as an area: all that is in a straight line from the start, or from a corner on the way."""

import math
from fractions import Fraction
from functools import cached_property, partial
from itertools import pairwise

import numpy as np

from hexstride.caching import cached_on_first_argument
from hexstride.geometry.crossing import RayPrices
from hexstride.geometry.grid import Point
from hexstride.geometry.rays import Fan, Rays
from hexstride.geometry.smooth_areas import SmoothArea, rays_in, swept
from hexstride.geometry.vectors import Flags, Numbers
from hexstride.model.tokens import width_of
from hexstride.movement import creatures
from hexstride.movement.gridless.costs import GridlessCosts
from hexstride.movement.gridless.discs import STAYING, disc_body
from hexstride.movement.gridless.route import VisibilityGraph, in_batches, unsearched_graph_of, visibility_graph_of
from hexstride.pausing import Pausable, Stages, finished

_ABUT = 0.02  # Fans that are no more than this many radians apart count as side by side.
_MOST_LOOSE_FANS = 150
_FEW_CORNERS = 250  # A reach round no more corners than this is found in a frame or two.
_RAYS = 4_000  # This many rays are priced in one go.
_FIRST_PACE = 0.1  # In cells.


class GridlessReach:
    """Where a token's centre can get to. Only `stops` leaves out where other creatures are."""

    def __init__(self, graph: VisibilityGraph, left: Fraction, run: Fraction | None) -> None:
        self._costs, self._graph, self._left, self._run = graph.costs, graph, left, run
        self._areas: dict[tuple[Fraction, bool], Pausable[SmoothArea]] = {}

        # A fan goes out from the best way to each corner, and from the best that provokes nobody.
        cheapest = np.zeros(len(graph.at), bool)
        cheapest[np.unique(graph.at, return_index=True)[1]] = True
        labels = np.flatnonzero((graph.cost < self._cells(left)) & (cheapest | (graph.foes == 0)))[1:]
        loose = graph.corners.slant[graph.at[labels]] >= 1
        first = Fan(graph.origin, 0.0, math.pi, max(0.01, self._cells(run or left)))
        firm = [[(0, first)], *self._curves(labels[~loose].tolist())]
        groups = firm + [[self._loose(label)] for label in labels[loose][:: 1 + loose.sum() // _MOST_LOOSE_FANS]]
        numbers, owners, fans = zip(*((n, *each) for n, group in enumerate(groups) for each in group), strict=True)
        self._sure = len(firm)
        rays = rays_in(graph.room, fans)
        self._rays, label = rays._replace(fan=np.array(numbers)[rays.fan]), np.array(owners)[rays.fan]
        self._spent, self._cheapest, self._safe = graph.cost[label], cheapest[label], graph.foes[label] == 0
        self._prices, self._unprovoked = Pausable(self._priced), Pausable(self._safe_parts)

    @classmethod
    def by_every_route(cls, costs: GridlessCosts, left: Fraction, run: Fraction | None) -> "GridlessReach":
        assert costs.origin
        return cls(visibility_graph_of(costs, costs.origin, left), left, run)

    @classmethod
    def by_straight_lines(cls, costs: GridlessCosts, left: Fraction) -> "GridlessReach":
        """The part of the reach that takes no search."""
        assert costs.origin
        return cls(unsearched_graph_of(costs, costs.origin, left), left, None)

    @staticmethod
    def is_slow(costs: GridlessCosts, left: Fraction) -> bool:
        assert costs.origin
        return len(unsearched_graph_of(costs, costs.origin, left).corners.points) > _FEW_CORNERS

    def _cells(self, points: Fraction) -> float:
        return float(points) / self._costs.plain_rate - math.dist(self._costs.token.point, self._graph.origin)

    def _arrival(self, label: int) -> tuple[Point, float]:
        """Return the corner that a label reaches, and the heading on which it arrives."""
        graph = self._graph
        (x, y), (bx, by) = (graph.corners.points[graph.at.item(n)].tolist() for n in (label, graph.before.item(label)))
        return (x, y), math.atan2(y - by, x - bx)

    def _loose(self, label: int) -> tuple[int, Fan]:
        """Make the fan from a corner at which a route may bend in any direction."""
        return label, Fan(
            *self._arrival(label), 0.55 * math.pi, self._cells(self._left) - self._graph.cost.item(label), 0.3
        )

    def _curves(self, labels: list[int]) -> list[list[tuple[int, Fan]]]:
        """Make the fans of routes that bend round corners, grouping those that lie side by side on one curve."""
        graph, corners, most = self._graph, self._graph.corners, self._cells(self._left)
        curves: list[list[tuple[int, Fan]]] = []
        open_ends: dict[tuple[int, int], tuple[float, list[tuple[int, Fan]]]] = {}
        for label in labels:
            corner, (point, heading) = graph.at.item(label), self._arrival(label)
            outward = math.atan2(corners.outward.item(corner, 1), corners.outward.item(corner, 0))
            half_angle = math.asin(corners.slant.item(corner))
            for turn in (1, -1):
                tangent = outward + turn * math.pi / 2
                if math.cos(tangent - heading) > -0.5:
                    edge, curve = open_ends.get(before := (graph.before.item(label), turn), (heading + 1, []))
                    if all(
                        abs(math.remainder(a - edge, math.tau)) < _ABUT for a in (heading, tangent - turn * half_angle)
                    ):
                        del open_ends[before]
                    else:
                        curves.append(curve := [])
                    fan = Fan(point, tangent, half_angle, most - graph.cost.item(label))
                    curve.insert(len(curve) if turn > 0 else 0, (label, fan))
                    open_ends[label, turn] = tangent + turn * half_angle, curve
        return curves

    def _priced(self) -> Stages[RayPrices]:
        starts, ends, batches = self._rays.starts, self._rays.ends, []
        for first in range(0, len(starts), _RAYS):
            batches.append(self._graph.cost_field.along(starts[first : first + _RAYS], ends[first : first + _RAYS]))
            yield
        return RayPrices.joined(batches)

    def _safe_parts(self) -> Stages[Numbers]:
        """Find how far each ray of a safe way stays safe."""
        parts, safe = np.zeros(len(self._safe)), self._safe
        parts[safe] = yield from in_batches(self._graph.safe_parts, self._rays.starts[safe], self._rays.ends[safe])
        return parts

    def _swept(self, which: Flags, points: Fraction, *, safely: bool = False) -> Stages[SmoothArea]:
        """The prices, and the safe parts if they count, must have been found."""
        budgets = self._cells(points) - self._spent
        which = which & (budgets > 0)
        needs = self._costs.pricing.depends_on
        if needs.only_straight or needs.may_step:
            which = which & (self._rays.fan == 0)
        if not which.any():
            return SmoothArea()
        rays = Rays(*(column[which] for column in self._rays))
        paid = self._prices.result().as_far_as(budgets)[which]
        if needs.may_step:
            paid = paid * [
                self._may_set_off(*ray) for ray in zip(rays.starts.tolist(), rays.ends.tolist(), strict=True)
            ]
        parts = np.minimum(paid, self._unprovoked.result()[which]) if safely else paid
        return (yield from swept(rays, parts, self._sure))

    def _may_set_off(self, start: Point, end: Point) -> bool:
        """A straight line that starts by coming no nearer to something never does."""
        costs, far = self._costs, max(_FIRST_PACE, math.dist(start, end))
        x, y = start
        paces = ((x + (end[0] - x) * part, y + (end[1] - y) * part) for part in (0, _FIRST_PACE / far, 1))
        bodies = [disc_body(costs.nav_grid.grid, pace, width_of(costs.token.size)).places for pace in paces]
        may_step = costs.pricing.depends_on.may_step
        return not may_step or all(may_step(*pair) for pair in pairwise(bodies))

    def _straight(self, *, safely: bool) -> SmoothArea:
        return finished(self._swept(self._rays.fan == 0, self._run, safely=safely)) if self._run else SmoothArea()

    def within(self, points: Fraction, *, safely: bool = False) -> SmoothArea:
        """The area that any route, or any safe one, gets to for so many points."""
        points = min(points, self._left)
        self._prices.result()
        if safely:
            self._unprovoked.result()
        sweep = partial(self._swept, self._safe if safely else self._cheapest, points, safely=safely)
        return self._areas.setdefault((points, safely), Pausable(sweep)).result()

    @cached_property
    def by_any_route(self) -> SmoothArea:
        return self.within(self._left) | self._straight(safely=False)

    @cached_property
    def safely(self) -> SmoothArea:
        if self._costs.provoked_by_setting_off:
            return SmoothArea.discs([(self._costs.token.point, STAYING)]) if self.by_any_route else SmoothArea()
        if not self._graph.dangers or (self._unprovoked.result() >= 1).all():
            return self.by_any_route
        return self.within(self._left, safely=True) | (self._straight(safely=True) - self.within(self._left))

    @cached_property
    def _crowd(self) -> SmoothArea:
        circles = self._costs.crowd.circles(self._graph.origin, self._cells(self._run or self._left))
        return SmoothArea.discs(self._graph.room.touching(circles))

    @cached_on_first_argument(16)
    def stops(self, area: SmoothArea) -> SmoothArea:
        """Keep where the token may stop: clear of others, and where its gait lets a move end."""
        encounter, token, needs = self._costs.encounter, self._costs.token, self._costs.pricing.depends_on
        if needs.least_move:
            area = area - self.within(needs.least_move)
        if needs.ends_threatening:
            foes = (foe for foe in encounter.tokens if not foe.dead and creatures.could_threaten(encounter, token, foe))
            area -= area - SmoothArea.discs([(f.point, creatures.threat_radius(encounter, token, f)) for f in foes])
        return area.less(self._crowd)
