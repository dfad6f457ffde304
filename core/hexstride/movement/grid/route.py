"""The best route to a goal: the safest that a token can afford, or the cheapest."""

import heapq
import itertools
import math
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from contextvars import ContextVar
from fractions import Fraction

from msgspec import Struct

from hexstride.caching import Memo, cached_on_first_argument
from hexstride.geometry.grid import Cell, Point
from hexstride.geometry.places import Place
from hexstride.model.tokens import FLY
from hexstride.movement.grid.costs import GridCosts, GridStep, StepCost
from hexstride.movement.grid.step_graph import Position, step_graph_of
from hexstride.movement.mover import Route, TooFar
from hexstride.pausing import Pausable, Stages

MAX_NODES = 20_000  # A search gives up on what cannot be afforded after this many positions, counting from both ends.
MAX_PREVIEW_NODES = 2_000
LONG_WALK = 100  # Out of a fight, a route of more cells than this need not be the very cheapest.
LONGEST_DETOUR = 40  # A token with no limit will go this many steps out of its way, to provoke less.
# Between equal routes, a piece of a cell that lacks its centre counts as straying two cells from the straight line,
# and a sliver as four. The line would kink there.
_OFF_CENTRE = 20_000
_UNUSUAL_MANNER = 10_000_000  # A route turns on the spot only where that is cheaper, however crooked the other is.
_PAUSE_EVERY = 4  # A search may pause after each so many positions.
_PAUSE = -1  # The flood from the goal yields this before it works out new ground, which is slow among walls.

_previewing = ContextVar("previewing", default=False)


@contextmanager
def preview_search_limit() -> Iterator[None]:
    """For previews, which must keep up with the pointer: searches give up sooner on what cannot be afforded."""
    before = _previewing.set(True)
    try:
        yield
    finally:
        _previewing.reset(before)


def is_previewing() -> bool:
    return _previewing.get()


class _Label(Struct, gc=False):
    """One way of getting to a position, with what it has cost and the label that it came from."""

    position: Position
    step_state: int
    stage: int  # The number of waypoints that lie behind.
    ticks: int = 0
    dangers: int = 0  # This counts provocations and harms together.
    faced: frozenset[int | str] = frozenset()  # These of them count only once: foes by their ids, and harms by name.
    crookedness: int = 0  # The summed distance from the straight line, which breaks ties.
    kind: int = 0  # The kind of the edge that led here.
    cost: StepCost | None = None
    before: "_Label | None" = None


def find_route(
    costs: GridCosts,
    waypoints: Sequence[Sequence[Place]],
    ends: Sequence[Position],
    left: Fraction | None,
    *,
    safest: bool,
) -> Route[GridStep] | TooFar | None:
    """A waypoint is met in any of its places. If no route is affordable, this is the cheapest."""
    if not ends or not all(waypoints):
        return None
    budget = math.inf if left is None else costs.ticks(left)
    max_nodes = MAX_PREVIEW_NODES if _previewing.get() and left is not None else MAX_NODES
    return _best(costs, tuple(map(tuple, waypoints)), tuple(ends), budget, max_nodes, safest).result()


@cached_on_first_argument(8)
def _best(
    costs: GridCosts,
    waypoints: tuple[tuple[Place, ...], ...],
    ends: tuple[Position, ...],
    budget: float,
    max_nodes: int,
    safest: bool,
) -> Pausable[Route[GridStep] | TooFar | None]:
    """It is cached, because a refused move is tried several times over, to see what could be offered."""
    return Pausable(lambda: _route(_Search(costs, waypoints, ends, budget, max_nodes), safest))


def _route(search: "_Search", safest: bool) -> Stages[Route[GridStep] | TooFar | None]:
    costs, budget = search.costs, search.budget
    found = yield from search.run(safest=False)
    if not isinstance(found, _Label):
        return found
    if safest and found.dangers and found.ticks <= budget:
        if budget == math.inf:
            search.budget = found.ticks + LONGEST_DETOUR * costs.ticks(costs.pricing.base)
        safer = yield from search.run(safest=True)
        found = safer if isinstance(safer, _Label) else found
    legs: list[GridStep] = []
    label = found
    while label.before and label.cost:
        edges = costs.priced_graph.edges(label.before.position)
        legs.append(GridStep(next(w for w in edges if w.to is label.position and w.kind == label.kind), label.cost))
        label = label.before
    return Route(tuple(reversed(legs)), costs.points(found.ticks))


class _Search:
    """A*, over labels that weigh price against dangers."""

    def __init__(
        self,
        costs: GridCosts,
        waypoints: Sequence[Sequence[Place]],
        ends: Sequence[Position],
        budget: float,
        max_nodes: int,
    ) -> None:
        self.costs = costs
        self.waypoints = waypoints
        self.ends = set(ends)
        self.budget = budget
        self.has_limit = budget < math.inf
        self.max_nodes = max_nodes // costs.graph.width**2
        grid = costs.graph.grid
        self.steps_between, self.centre = grid.steps_between, grid.centre
        self.targets: list[Cell] = [*(places[0].cell for places in waypoints), ends[0].anchor.cell]
        # An end may be this many steps from the last target, so the estimate has to allow for that.
        self.slack = max(grid.steps_between(self.targets[-1], end.anchor.cell) for end in ends)
        stages = [grid.steps_between(a, b) for a, b in itertools.pairwise(self.targets)]
        self.steps_after = [sum(stages[stage:]) for stage in range(len(self.targets))]
        points = [costs.start.anchor.point, *(places[0].point for places in waypoints), ends[0].anchor.point]
        self.lines = list(itertools.starmap(_line, itertools.pairwise(points)))
        self.ticks_a_step = costs.least_ticks
        if not costs.encounter.fight and grid.steps_between(costs.start.anchor.cell, self.targets[-1]) > LONG_WALK:
            # Nothing is counted, so on a long walk a route a little off the best is worth finding quickly.
            self.ticks_a_step += self.ticks_a_step // 5

    def run(self, *, safest: bool) -> Stages[_Label | TooFar | None]:
        costs, graph, budget = self.costs, self.costs.priced_graph, self.budget
        contacts_at, last_stage = costs.contacts_at, len(self.waypoints)
        exits, rough, manners, judged = graph.exits, graph.rough, costs.depends_on.manners, Memo(self._judge)
        first = _Label(costs.start, costs.step_state, self._stage(costs.start, 0))
        order = itertools.count()
        frontier: list[tuple[int, int, int, int, int, _Label]] = [(0, 0, 0, next(order), 0, first)]
        settled: dict[tuple[Position, int, int], tuple[_Label, ...]] = {}
        least: dict[tuple[Position, int, int], int] = {}  # The lowest price yet put on the frontier, for each state.
        # A flood from the goal keeps pace with the search, to find out early that the goal is walled in.
        from_the_goal, flooded = iter(()) if safest else self._from_the_goal(), 0
        while frontier:
            _, _, _, _, at_least, label = heapq.heappop(frontier)
            position, stage = label.position, label.stage
            rivals = settled.get(state := (position, label.step_state, stage), ())
            if rivals and self._is_beaten(label, rivals, safest):
                continue
            settled[state] = (*rivals, label)
            if stage == last_stage and position in self.ends:
                return label
            if flooded < len(settled):
                while (ring := next(from_the_goal, None)) == _PAUSE:
                    yield
                if ring == 0:
                    return None
                flooded += ring or 0
            if len(settled) + flooded > self.max_nodes and (at_least > budget or not self.has_limit):
                return TooFar(costs.points(at_least))

            if not len(settled) % _PAUSE_EVERY:
                yield

            step_costs, spent = costs.step_costs[label.step_state, contacts_at[position]], label.ticks
            for plain, ends in exits[position]:
                for end in ends:
                    kind = graph.kind_into(plain, end) if end in rough else plain
                    if (cost := step_costs[kind, contacts_at[end]]) is None:
                        continue
                    ticks = spent + cost.ticks
                    state = end, cost.step_state, stage if stage == last_stage else self._stage(end, stage)
                    if not safest:
                        if ticks > least.get(state, ticks):
                            continue
                        least[state] = ticks
                    elif (rivals := settled.get(state, ())) and rivals[0].ticks <= ticks and not rivals[0].dangers:
                        continue
                    to_pay, crookedness = judged[end, stage, state[2]]
                    estimate = ticks + to_pay
                    if safest and estimate > budget:
                        continue
                    faced, dangers = label.faced, label.dangers + cost.dangers_each_time
                    if cost.dangers_once:
                        faced = faced | cost.dangers_once
                        dangers += len(faced) - len(label.faced)
                    crookedness += label.crookedness + (_UNUSUAL_MANNER if manners and graph.kinds[kind].manner else 0)
                    after = _Label(*state, ticks, dangers, faced, crookedness, kind, cost, label)
                    if state in settled and self._is_beaten(after, settled[state], safest):
                        continue
                    if safest:
                        heapq.heappush(frontier, (dangers, estimate, crookedness, next(order), estimate, after))
                    else:
                        heapq.heappush(frontier, (estimate, dangers, crookedness, next(order), estimate, after))
        return None

    def _is_beaten(self, label: _Label, rivals: Sequence[_Label], safest: bool) -> bool:
        """Rivals came off the frontier first, so they are no worse in what the search ranks first."""
        for rival in rivals:
            if not safest and rival.ticks < label.ticks:
                return True
            is_as_safe = rival.faced <= label.faced and rival.dangers - len(rival.faced) <= label.dangers - len(
                label.faced
            )
            if is_as_safe and (rival.ticks <= label.ticks or self.budget == math.inf):
                return True
        return False

    def _judge(self, step: tuple[Position, int, int]) -> tuple[int, int]:
        """For a step's end and its stages before and after, give the estimate that guides A*, and its crookedness.

        The estimate is the fewest steps that remain, each at the least price.
        """
        end, stage_before, stage = step
        anchor = end.places[0]
        (x, y), (ax, ay, dx, dy) = anchor.point, self.lines[stage_before]
        crookedness = round(abs((x - ax) * dy - (y - ay) * dx))
        if anchor.shape is not None and len(end.places) == 1 and anchor.point != self.centre(anchor.cell):
            crookedness += _OFF_CENTRE if end.has_room else 2 * _OFF_CENTRE
        steps = self.steps_between(anchor.cell, self.targets[stage]) + self.steps_after[stage] - self.slack
        return self.ticks_a_step * (steps // self.costs.most_cells_a_step) if steps > 0 else 0, crookedness

    def _stage(self, position: Position, stage: int) -> int:
        while stage < len(self.waypoints) and position.anchor in self.waypoints[stage]:
            stage += 1
        return stage

    def _from_the_goal(self) -> Iterator[int]:
        """Spread from the goal, and yield the number of positions in each ring, which is 0 if the goal is walled in.

        It ends when it comes to the token, or has used its share of `MAX_NODES`. For a token with no limit the share
        is small, because a search that gives up is then refused as `no-way` too.
        """
        costs = self.costs
        big = costs.graph.width > 1
        # A big body's steps are not all reversible, so for it ask only where a tiny flier could go.
        graph = step_graph_of(costs.board, "tiny", FLY) if big else costs.graph
        near = graph.grid.within(costs.start.anchor.cell, costs.graph.width)
        beside_the_token = {body for cell in near for body in graph.anchored_in(cell)}
        ring = {graph.standing(end.anchor, False) for end in self.ends}
        seen, share = set(ring), MAX_NODES // (2 if self.has_limit else 10)
        while ring.isdisjoint(beside_the_token) and costs.start not in ring and len(seen) < share:
            yield len(ring)
            further: set[Position] = set()
            for position in ring:
                if position not in graph.exits:
                    yield _PAUSE
                for _, ends in graph.exits[position]:
                    further.update(ends)
            ring = further - seen
            seen |= ring
            if not big:
                ring = {p for p in ring if not costs.contacts_at[p] or self._is_open(p)}

    def _is_open(self, position: Position) -> bool:
        costs = self.costs
        is_walled = any(zone.blocks for zone in costs.zones_at(position))
        return not is_walled and all(map(costs.pricing.may_meet, costs.met_at(position)))


def _line(a: Point, b: Point) -> tuple[float, float, float, float]:
    """The start of a line, and its direction, scaled up so that distances from the line can be rounded to integers."""
    scale = 10_000 / (math.dist(a, b) or 1)
    return *a, (b[0] - a[0]) * scale, (b[1] - a[1]) * scale
