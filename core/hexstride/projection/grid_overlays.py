"""The `Overlays` of a map with a grid: reach, threats and danger as whole places."""

import heapq
import math
from collections.abc import Iterable, Iterator, Sequence
from fractions import Fraction
from functools import partial
from itertools import accumulate

from msgspec.structs import replace

from hexstride.caching import cached_on_first_argument
from hexstride.commands.dispatch import attempt
from hexstride.engine.arguments import step_arguments
from hexstride.engine.declarations import Range
from hexstride.engine.moves.movers import mover_of_class
from hexstride.engine.moves.planning import allowance_of
from hexstride.engine.rule_set import RuleSet
from hexstride.frame.board import BandFrame, ReachFrame, RouteLabel
from hexstride.geometry.drawing import area_of
from hexstride.geometry.nav_grid import NavGrid
from hexstride.geometry.places import Place
from hexstride.geometry.shapes import Area, Line, inset
from hexstride.geometry.smooth_areas import SmoothArea
from hexstride.geometry.tiled_area import AreaTile, TiledArea
from hexstride.interaction.bands import open_bands
from hexstride.model.encounter import Encounter
from hexstride.model.journal import Command, WalkedRoute
from hexstride.model.tokens import Token, width_of
from hexstride.movement.creatures import body_of, could_threaten, reach_alternates, reach_in_steps, threatened_area
from hexstride.movement.grid.costs import GridCosts
from hexstride.movement.grid.fringe import fringe_of
from hexstride.movement.grid.mover import GridMover
from hexstride.movement.grid.reach import Reach
from hexstride.movement.grid.space import places_within
from hexstride.movement.grid.step_graph import Position
from hexstride.movement.map_index import nav_grid_of
from hexstride.pausing import pause_if_due
from hexstride.points import ZERO
from hexstride.projection.ranges import range_bands
from hexstride.rulesets.registry import rules_of

_NEAREST_FOES = 150
_THREAT_INSET = 0.085


def _mover(encounter: Encounter, token_id: int) -> GridMover:
    token = encounter.by_id[token_id]
    return mover_of_class(encounter, GridMover, rules_of(encounter, token), encounter.bearer(token).id)


def _places(positions: Iterable[Position]) -> set[Place]:
    return {place for position in positions for place in position.places}


@cached_on_first_argument(8)
def _reach(encounter: Encounter, token_id: int) -> tuple[GridCosts, Reach]:
    token, mover = encounter.by_id[token_id], _mover(encounter, token_id)
    return mover.costs, mover.reach(*allowance_of(rules_of(encounter, token), encounter, token))


def _shaded(costs: GridCosts, positions: Iterable[Position]) -> set[Place]:
    """Slivers are shaded too, or a doorway that the grid has split would look sealed."""
    shaded = {p for p in positions if costs.may_stop(p) or not (p.has_room or costs.met_at(p))}
    return _places(shaded) | fringe_of(costs.graph, shaded)


def area_within(encounter: Encounter, token_id: int, points: Fraction) -> Area:
    costs, reach = _reach(encounter, token_id)
    most = costs.ticks(points)
    near = (position for position, ticks in reach.by_any_route.items() if ticks <= most)
    return area_of(costs.graph.nav_grid, _shaded(costs, near))


def _in_range(encounter: Encounter, token_id: int, band: Range) -> SmoothArea:
    token = encounter.by_id[token_id]
    left, _ = allowance_of(rules_of(encounter, token), encounter, token)
    points = band.points if band.straight or left is None else min(band.points, left)
    return SmoothArea.of(area_within(encounter, token_id, points))


def _outer(encounter: Encounter, token_id: int, within: set[Place]) -> Iterator[BandFrame]:
    middle = body_of(encounter, encounter.by_id[token_id]).middle
    most = ZERO
    for band, _, after in open_bands(encounter, token_id):
        token = after.by_id[token_id]
        left = allowance_of(rules_of(after, token), after, token)[0] or ZERO
        if token.usage.gait and left <= most:
            continue  # A gait makes no step cheaper, so it would lie within the bands so far.
        if not token.usage.gait:
            most = max(most, left)
        costs, reach = _reach(after, token_id)
        if places := _shaded(costs, reach.by_any_route) - within:
            within = within | places
            # The label goes where the band comes nearest, which is likeliest to be in view.
            spots = [place.point for place in places if place.shape is None] or [place.point for place in places]
            at = min(spots, key=lambda point: (round(math.dist(point, middle)), abs(point[1] - middle[1]), point))
            yield BandFrame(area_of(costs.graph.nav_grid, places), band.label, at)


@cached_on_first_argument(8)
def reach_frame(encounter: Encounter, token_id: int) -> ReachFrame:
    rules = rules_of(encounter, encounter.by_id[token_id])
    costs, (by_any_route, safely) = _reach(encounter, token_id)
    stops = [position for position in by_any_route if costs.may_stop(position)]
    safe, everywhere = _shaded(costs, safely), _shaded(costs, by_any_route)
    unsqueezed = {position for position in stops if not position.squeezed}
    roomy = _places(unsqueezed) | fringe_of(costs.graph, unsqueezed)
    nav_grid, listed = costs.graph.nav_grid, costs.worth_listing(stops)
    return ReachFrame(
        safe=area_of(nav_grid, safe) if len(stops) > 1 else (),
        provoking=area_of(nav_grid, everywhere - safe),
        squeezes=tuple(stop.middle for stop in listed if stop.squeezed and not roomy.issuperset(stop.places)),
        threats=threats_to(encounter, token_id),
        prices=tuple(
            (stop.middle, rules.figure(costs.points(safely.get(stop, by_any_route[stop]))))
            for stop in listed
            if not costs.is_start(stop) and not (stop.drawn_in and roomy.issuperset(stop.places))
        ),
    )


def is_slow(encounter: Encounter, token_id: int) -> bool:
    return False


quick_frame = reach_frame


@cached_on_first_argument(8)
def with_bands(encounter: Encounter, token_id: int) -> ReachFrame:
    frame, (costs, reach) = reach_frame(encounter, token_id), _reach(encounter, token_id)
    can_go = sum(map(costs.may_stop, reach.by_any_route)) > 1
    return replace(
        frame,
        outer=tuple(_outer(encounter, token_id, _shaded(costs, reach.by_any_route))),
        ranges=range_bands(encounter, token_id, partial(_in_range, encounter, token_id)) if can_go else (),
    )


@cached_on_first_argument(4)
def shift_frame(encounter: Encounter, token_id: int) -> ReachFrame:
    """Where the token could shift to, with what each would cost it now."""
    rules = rules_of(encounter, encounter.by_id[token_id])
    costs = _mover(encounter, token_id).costs
    prices: dict[Position, str] = {}
    for edge in costs.graph.edges(costs.start):
        shift = Command("shift", token_id, step_arguments(edge.to.anchor.point, False, edge.to.turned))
        if (tx := attempt([shift], encounter)) and edge.to.drawn_in == costs.start.drawn_in:
            event = tx.events[0]
            prices[edge.to] = rules.figure(event.cost) + (
                "" if event.route else f"/{rules.figure(event.cost - event.charges[-1].points)}"
            )
    return ReachFrame(
        safe=area_of(costs.graph.nav_grid, _places(prices)),
        threats=threats_to(encounter, token_id),
        prices=tuple((position.middle, price) for position, price in prices.items()),
    )


@cached_on_first_argument(4)
def _threats(encounter: Encounter, token_id: int) -> dict[int, frozenset[Place]]:
    """Where each of the nearest foes threatens the token."""
    token = encounter.bearer(encounter.by_id[token_id])
    foes = [foe for foe in encounter.tokens if could_threaten(encounter, foe, token)]
    # The nearest few change with every move, and their outline with them. So it is quicker to keep all, up to a point.
    most = len(foes) if len(foes) <= 2 * _NEAREST_FOES else _NEAREST_FOES
    nearest = heapq.nsmallest(most, foes, key=lambda foe: math.dist(foe.point, token.point))
    one_cell = width_of(token.size) - token.drawn_in == 1
    return {foe.id: threatened_area(encounter, foe, one_cell=one_cell) for foe in nearest}


def threats_to(encounter: Encounter, token_id: int) -> Area:
    """Every foe's threatened area, merged into one outline."""
    return _outline(nav_grid_of(encounter.board), frozenset(_threats(encounter, token_id).values()))


def threats_along(encounter: Encounter, token_id: int, provoked: set[int], after: Encounter | None) -> Area:
    """The areas of the foes that a route provokes, and of those who threaten its end."""
    end = body_of(after, after.by_id[token_id]).places if after else ()
    areas = _threats(encounter, token_id).items()
    touched = frozenset(area for foe, area in areas if foe in provoked or not area.isdisjoint(end))
    return _outline(nav_grid_of(encounter.board), touched)


@cached_on_first_argument(128)
def _outline(nav_grid: NavGrid, areas: frozenset[frozenset[Place]]) -> Area:
    return inset(area_of(nav_grid, (place for area in areas for place in area)), _THREAT_INSET) if areas else ()


class _PlacesInDanger:
    """The places that the foes so far could strike."""

    def __init__(self, nav_grid: NavGrid) -> None:
        self._struck = TiledArea(nav_grid)
        # In a crowd, many foes could strike from the same spot.
        self._struck_from: set[object] = set()

    def add(self, encounter: Encounter, foe: Token, points: Fraction) -> None:
        costs, reach = _reach(encounter, foe.id)
        steps, alternates, most = reach_in_steps(encounter, foe), reach_alternates(encounter, foe), costs.ticks(points)
        for position, ticks in reach.by_any_route.items():
            stance = position, steps, alternates
            if ticks <= most and stance not in self._struck_from and costs.may_stop(position):
                self._struck_from.add(stance)
                self._struck.add(places_within(costs.graph.nav_grid, position.places, steps, True, alternates))
                pause_if_due()

    def outline_more(self) -> bool:
        return self._struck.outline_a_tile()

    def tiles(self) -> tuple[AreaTile, ...]:
        return self._struck.tiles


def gather_danger(encounter: Encounter) -> _PlacesInDanger:
    return _PlacesInDanger(nav_grid_of(encounter.board))


def cost_labels(rules: RuleSet, route: WalkedRoute, limit: Fraction) -> tuple[RouteLabel, ...]:
    running = accumulate(step.cost for step in route.steps)
    return tuple(
        RouteLabel(s.line[-1], rules.figure(cost), cost <= limit) for s, cost in zip(route.steps, running, strict=True)
    )


def split_route(route: WalkedRoute, limit: Fraction) -> tuple[Line, Line]:
    paid = sum(cost <= limit for cost in accumulate(step.cost for step in route.steps))
    return replace(route, steps=route.steps[:paid]).line, replace(route, steps=route.steps[paid:]).line


def points_shown(left: Fraction) -> float:
    return float(left)


def stops(encounter: Encounter, token_id: int) -> list[Position]:
    costs, reach = _reach(encounter, token_id)
    return [position for position in reach.by_any_route if costs.may_stop(position)]


def area_of_stops(encounter: Encounter, token_id: int, positions: Sequence[Position]) -> Area:
    return area_of(_reach(encounter, token_id)[0].graph.nav_grid, _places(positions))
