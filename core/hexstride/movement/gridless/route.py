"""Routes without a grid: taut lines that bend only round walls, creatures, threats and the edges of terrain."""

import copy
import heapq
import math
from collections.abc import Callable, Iterator, Sequence
from fractions import Fraction
from functools import partial
from itertools import pairwise
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from hexstride.caching import cached_on_first_argument
from hexstride.geometry.free_space import ConnectedSpace, Corners, round_circles
from hexstride.geometry.grid import Point, grown
from hexstride.geometry.shapes import Line
from hexstride.geometry.vectors import Indices, Numbers, Points
from hexstride.geometry.visible_discs import Triggers
from hexstride.movement.gridless.costs import GridlessCosts, Leg, dangers
from hexstride.movement.mover import Route, TooFar
from hexstride.pausing import Pausable, Stages

_FIRST_RADIUS = 12.0  # Where nothing is counted, the first search covers this many cells.
_MOST_CORNERS = 8_000  # A search gives up if it has more corners than this.
_MOST_FOES = 62  # A search steers round this many foes and harmful areas at most: each takes one bit of a number.
_RIM_CORNERS = 120  # About this many corners are spaced along the edges of terrain.
_MOST_RIM_CORNERS = 1_500
_MOST_RIM_LEGS = 12_000  # Of the legs from those corners, only the shortest are kept.
_NEARLY = 1.05  # A path that costs up to this many times the radius of its graph needs no wider search.
_RIVALS = 3  # A corner keeps this many paths that provoke different foes, and more only if they provoke fewer.
_BATCH = 25_000  # This many pairs of points are looked at in one go.
_LEGS = 1_500  # This many legs are tested and priced in one go.
_PAUSE_EVERY = 200  # A search may pause after each so many labels.


class Path(NamedTuple):
    """A line to a point, with its rough cost in cells of plain ground."""

    cost: float
    foes: int  # It has a bit set for each of the graph's threat areas that the path provokes, and each harmful one.
    line: Line


class VisibilityGraph:
    """The best ways from one point to every corner within a radius of it. Until `searched`, it has only that point."""

    def __init__(self, costs: GridlessCosts, origin: Point, radius: float, sight: float = 0.0) -> None:
        """Straight lines from the origin are known as far as `sight`, if that is further."""
        self.costs, self.origin, self.radius = costs, origin, radius
        sight = max(radius, sight)
        box = grown((*origin, *origin), sight)
        self.space, self.cost_field = costs.space(box), costs.cost_field(box)
        self.threat_areas = costs.threat_areas(origin, sight)[:_MOST_FOES]
        self.harmful_areas = costs.harmful_areas(box)[: _MOST_FOES - len(self.threat_areas)]
        self._triggers = Triggers([area.trigger for area in self.threat_areas])
        # Each bit of a path stands for one of these: a foe, by its id, or a harmful area.
        self.dangers: list[object] = [*(area.foe for area in self.threat_areas), *(a.area for a in self.harmful_areas)]
        blockers = costs.blockers.circles(origin, sight)
        self.room = ConnectedSpace(self.space, origin, blockers)
        self.is_whole = self.room.lies_within(origin, radius)

        discs = [area.trigger.disc for area in self.threat_areas]
        circles = round_circles([*blockers, *(disc.skirt for disc in discs)], self.room)
        curves = [self.space.corners, circles, *(disc.tips for disc in discs)]
        curves += [area.corners for area in self.harmful_areas]
        firm = self._usable(Corners.joined(curves))
        rims = self.cost_field.corners(self.room, origin, radius, _RIM_CORNERS)
        rims = self._usable(rims if self.cost_field.is_plain else Corners.joined([rims, self.cost_field.met_by(firm)]))
        rims = rims.only(np.argsort(np.hypot(*(rims.points - origin).T), kind="stable")[:_MOST_RIM_CORNERS])
        start = Corners.anywhere(np.zeros((1, 2)))._replace(points=np.array([origin], float))
        self.corners = Corners.joined([start, firm, rims])
        self._firm = len(self.corners.points) - len(rims.points)
        self.gave_up = self._firm > _MOST_CORNERS
        self._take([(0, 0.0, 0, 0)])

    def searched(self) -> Stages["VisibilityGraph"]:
        searched = copy.copy(self)
        if not self.gave_up:
            searched._take((yield from self._search()))
        return searched

    def _take(self, labels: list[tuple[int, float, int, int]]) -> None:
        """A label is one way to a corner: which corner, at what cost, provoking whom, and from which label."""
        self.at, self.cost, self.foes, self.before = (np.array(column) for column in zip(*labels, strict=True))
        self._reached = self.corners.only(self.at)
        self._lines: dict[int, Line] = {0: (self.origin,)}

    def safe_parts(self, starts: Points, ends: Points) -> Numbers:
        """Say how far along each leg it first provokes or comes to harm; infinity if it never does."""
        parts = np.full(len(starts), np.inf)
        leg, _, part = self._triggers.set_off(starts, ends)
        np.minimum.at(parts, leg, part)
        for area in self.harmful_areas if len(starts) else ():
            parts = np.minimum(parts, area.first_inside(starts, ends))
        return parts

    def paths_to(self, goals: Points) -> list[list[Path]]:
        """For each goal, find the cheapest path, and then each dearer one that avoids provoking some foe."""
        found: list[list[Path]] = [[] for _ in goals]
        points = [(x, y) for x, y in goals.tolist()]
        inside = np.flatnonzero(self.room.holds(goals))
        for some in np.array_split(inside, 1 + len(inside) * len(self.at) // _BATCH):
            goal, label = np.nonzero(self._reached.grazed_from(goals[some]))
            goal = some[goal]
            clear = self.costs.open(self.space, self._reached.points[label], goals[goal])
            goal, label = goal[clear], label[clear]
            starts, ends = self._reached.points[label], goals[goal]
            # A bend costs a little, so that a straight line wins a tie.
            cost = self.cost[label] + self.cost_field.of(starts, ends) + 1e-4 * (label > 0)
            foes = self.foes[label] | self._foes(starts, ends)
            order = np.lexsort((cost, foes, goal))
            best = np.ones(len(order), bool)
            best[1:] = (np.diff(goal[order]) != 0) | (np.diff(foes[order]) != 0)
            order = order[best][np.argsort(cost[order[best]], kind="stable")]
            for to, via, price, provoked in zip(*(c[order].tolist() for c in (goal, label, cost, foes)), strict=True):
                if all(path.foes & ~provoked for path in found[to]):
                    found[to].append(Path(price, provoked, (*self._line(via), points[to])))
        return found

    def _line(self, label: int) -> Line:
        trail = []
        while label not in self._lines:
            trail.append(label)
            label = self.before.item(label)
        line = self._lines[label]
        for label in reversed(trail):
            x, y = self._reached.points[label].tolist()
            line = self._lines[label] = (*line, (x, y))
        return line

    def _usable(self, corners: Corners) -> Corners:
        corners = corners.only(np.hypot(*(corners.points - self.origin).T) <= self.radius)
        return corners.only(self.room.holds(corners.points))

    def _foes(self, starts: Points, ends: Points) -> NDArray[np.int64]:
        foes = np.zeros(len(starts), np.int64)
        for bit, area in enumerate(self.harmful_areas if len(starts) else (), len(self.threat_areas)):
            foes[np.isfinite(area.first_inside(starts, ends))] |= 1 << bit
        if self.threat_areas:
            leg, bits, _ = self._triggers.set_off(starts, ends)
            np.bitwise_or.at(foes, leg, np.int64(1) << bits)
        return foes

    def _pairs(self) -> Stages[tuple[Indices, Indices]]:
        """The corners that a taut leg might join."""
        corners, count = self.corners, len(self.corners.points)
        x, y = corners.points.T.copy()
        found = []
        for some in np.array_split(np.arange(count), 1 + count * count // _BATCH):
            row, column = np.nonzero(corners.only(np.arange(some[0], count)).grazed_from(corners.points[some]))
            one, other = some[row[row < column]], some[0] + column[row < column]
            across, down = x[other] - x[one], y[other] - y[one]
            head_on = np.abs(across * corners.outward[one, 0] + down * corners.outward[one, 1]) - corners.give[one]
            found.append(np.stack([one, other])[:, head_on <= corners.slant[one] * np.hypot(across, down)])
            if some[-1] < count - 1:
                yield
        one, other = np.concatenate(found, axis=1)
        optional = (other >= self._firm) & (one > 0)
        if optional.sum() > _MOST_RIM_LEGS:
            length = np.hypot(x[other] - x[one], y[other] - y[one])
            kept = ~optional | (length <= np.partition(length[optional], _MOST_RIM_LEGS)[_MOST_RIM_LEGS])
            one, other = one[kept], other[kept]
        return one, other

    def _search(self) -> Stages[list[tuple[int, float, int, int]]]:
        """Dijkstra's search, over labels that weigh cost against the foes provoked."""
        points, price_of = self.corners.points, self.cost_field.of
        one, other = yield from self._pairs()
        clear = yield from in_batches(partial(self.costs.open, self.space), points[one], points[other])
        one, other = one[clear], other[clear]
        there = back = yield from in_batches(price_of, points[one], points[other])
        if self.cost_field.is_directed:
            back = yield from in_batches(price_of, points[other], points[one])
        prices = np.concatenate([there, back]) + 1e-4
        one, other = np.concatenate([one, other]), np.concatenate([other, one])
        order = np.argsort(one, kind="stable")
        one, other, prices = one[order], other[order], prices[order]
        provoking = yield from in_batches(self._foes, points[one], points[other])
        legs = list(zip(other.tolist(), prices.tolist(), provoking.tolist(), strict=True))
        first = np.searchsorted(one, np.arange(len(points) + 1)).tolist()

        labels: list[tuple[int, float, int, int]] = []
        kept: list[list[int]] = [[] for _ in points]
        safely = [math.inf] * len(points)
        offered: dict[tuple[int, int], float] = {}
        frontier = [(0.0, 0, 0, 0)]
        while frontier:
            cost, foes, corner, before = heapq.heappop(frontier)
            rivals = kept[corner]
            if any(not rival & ~foes for rival in rivals):
                continue
            if len(rivals) >= _RIVALS and foes.bit_count() >= min(rival.bit_count() for rival in rivals):
                continue
            rivals.append(foes)
            for to, price, provoked in legs[first[corner] : first[corner + 1]]:
                total = cost + price
                if total >= safely[to]:
                    continue
                provoked |= foes
                if not provoked:
                    safely[to] = total
                elif total < offered.get((to, provoked), math.inf):
                    offered[to, provoked] = total
                else:
                    continue
                heapq.heappush(frontier, (total, provoked, to, len(labels)))
            labels.append((corner, cost, foes, before))
            if not len(labels) % _PAUSE_EVERY:
                yield
        return labels


def in_batches(work: Callable[[Points, Points], NDArray[Any]], starts: Points, ends: Points) -> Stages[NDArray[Any]]:
    found = [work(starts[:_LEGS], ends[:_LEGS])]
    for first in range(_LEGS, len(starts), _LEGS):
        yield
        found.append(work(starts[first : first + _LEGS], ends[first : first + _LEGS]))
    return np.concatenate(found)


@cached_on_first_argument(24)
def _unsearched(costs: GridlessCosts, origin: Point, radius: float, sight: float) -> VisibilityGraph:
    return VisibilityGraph(costs, origin, radius, sight)


@cached_on_first_argument(24)
def _graph(costs: GridlessCosts, origin: Point, radius: float, sight: float = 0.0) -> Pausable[VisibilityGraph]:
    return Pausable(lambda: _unsearched(costs, origin, radius, sight).searched())


def _radius_and_sight(costs: GridlessCosts, left: Fraction | None) -> tuple[float, float]:
    radius = _FIRST_RADIUS if left is None else max(4.0, float(left) / costs.plain_rate + 0.01)
    return radius, float(costs.run or 0) / costs.plain_rate


def visibility_graph_of(costs: GridlessCosts, origin: Point, left: Fraction | None) -> VisibilityGraph:
    """Return a graph that holds every route that the token can afford."""
    return _graph(costs, origin, *_radius_and_sight(costs, left)).result()


def unsearched_graph_of(costs: GridlessCosts, origin: Point, left: Fraction | None) -> VisibilityGraph:
    """Return the same graph before its search, which is quick. Only straight lines lead anywhere in it."""
    return _unsearched(costs, origin, *_radius_and_sight(costs, left))


def _search_wider(
    graph: VisibilityGraph, goals: Sequence[Point], enough: float
) -> tuple[VisibilityGraph, list[Path]] | TooFar | None:
    """Widen the graph until it is sure to hold the cheapest path to a goal, or holds one that costs `enough`."""
    apart = [math.dist(graph.origin, goal) for goal in goals]
    searched = 0.0
    while not graph.gave_up:
        paths = sorted(path for paths in graph.paths_to(np.array(goals, float)) for path in paths)
        if paths and (graph.is_whole or paths[0].cost <= max(2 * graph.radius - max(apart), graph.radius, enough)):
            return graph, paths
        if graph.is_whole or all(map(graph.room.is_cut_off_from, goals)):
            return None
        searched, radius = graph.radius, 2 * graph.radius
        while radius < min(apart):
            radius *= 2
        graph = _graph(graph.costs, graph.origin, radius).result()
    return TooFar(Fraction(math.floor(max(searched, min(apart)) * graph.costs.plain_rate)))


def best_of(
    costs: GridlessCosts, lines: Sequence[tuple[float, int, Line]], left: Fraction | None, *, safest: bool
) -> Route[Leg]:
    """Choose among lines, which come cheapest first with their rough costs and provocations.

    If none is affordable, choose the cheapest.
    """
    most = math.inf if left is None else float(left) / costs.plain_rate + 0.01
    for cost, foes, line in sorted(lines[1:], key=lambda each: each[1]) if safest else ():
        if cost <= most and foes < lines[0][1]:
            route = costs.route_along((costs.token.point, *line))
            if left is None or route.cost <= left:
                return route
    return costs.route_along((costs.token.point, *lines[0][2]))


def find_route(
    costs: GridlessCosts, waypoints: Sequence[Point], goals: Sequence[Point], left: Fraction | None, *, safest: bool
) -> Route[Leg] | TooFar | None:
    """Find the best route to any one of the goals. If no route is affordable, this is the cheapest."""
    if not waypoints and costs.token.point in goals:
        return costs.route_along(())
    if costs.origin is None or not goals:
        return None
    posts = (costs.origin, *waypoints)
    if len(goals) == 1 and (direct := _direct_route(costs, (*posts, *goals), safest=safest)):
        return direct

    # Each stage has its own paths, and the choice among them is made over the whole route.
    routes: list[tuple[float, frozenset[object], Line]] = [(0.0, frozenset(), posts[:1])]
    for start, ends in zip(posts, [*([post] for post in waypoints), goals], strict=True):
        graph = visibility_graph_of(costs, start, left)
        # A wider graph turns elsewhere in terrain, and must not find what the reach does not show.
        found = _search_wider(graph, ends, 0.0 if left is None else _NEARLY * graph.radius)
        if found is None or isinstance(found, TooFar):
            return found
        graph, paths = found
        named = [frozenset(each for bit, each in enumerate(graph.dangers) if path.foes >> bit & 1) for path in paths]
        longer = [
            (cost + path.cost, foes | more, line + path.line[1:])
            for cost, foes, line in routes
            for path, more in zip(paths, named, strict=True)
        ]
        routes = []
        for route in sorted(longer, key=lambda route: route[0]):
            if not any(foes <= route[1] for _, foes, _ in routes):
                routes.append(route)
    return best_of(costs, [(cost, len(foes), line) for cost, foes, line in routes], left, safest=safest)


def _direct_route(costs: GridlessCosts, line: Line, *, safest: bool) -> Route[Leg] | None:
    """Straight legs need no search where nothing on them hinders or provokes."""
    if not all(costs.can_go(*leg) for leg in pairwise(line)):
        return None
    route = costs.route_along((costs.token.point, *line))
    parts = [piece for leg in route.legs for piece in leg.parts]
    hindered = any(p.toll or p.climbs or sum(rate for _, rate in p.rates) > costs.plain_rate for p in parts)
    return None if hindered or (safest and dangers(route) > len(costs.provoked_by_setting_off)) else route


def route_through(costs: GridlessCosts, points: Sequence[Point]) -> Route[Leg] | None:
    """Go straight from each point to the next, if nothing is in the way."""
    line = (costs.token.point, *points)
    return costs.route_along(line) if all(costs.can_go(*leg) for leg in pairwise(line)) else None


def routes_in_reach(
    costs: GridlessCosts, points: Sequence[Point], left: Fraction, run: Fraction | None, *, passing: bool = False
) -> Iterator[tuple[Point, Route[Leg], Route[Leg] | None]]:
    """Yield each point that the token can afford to stop at, its cheapest route, and its cheapest safe route.

    If it is only `passing`, it need not be clear of other creatures there.
    """
    if costs.origin is None:
        return
    graph = visibility_graph_of(costs, costs.origin, left)
    goals = np.array(points, float).reshape(-1, 2)
    if not passing:
        goals = goals[costs.crowd.missed(goals, goals)]
    most = float(max(left, run or left)) / costs.plain_rate + 0.01
    for (x, y), paths in zip(goals.tolist(), graph.paths_to(goals), strict=True):
        lines = [(path.cost, path.foes.bit_count(), path.line) for path in paths]
        cheapest = best_of(costs, lines, left, safest=False) if paths and paths[0].cost <= most else None
        if cheapest and cheapest.cost <= left:
            safest = best_of(costs, lines, left, safest=True) if dangers(cheapest) else cheapest
            yield (x, y), cheapest, None if dangers(safest) else safest
        elif run and (straight := route_through(costs, [(x, y)])) and straight.cost <= run:
            yield (x, y), straight, None if dangers(straight) else straight
