"""The `Overlays` of a map without a grid: reach, threats and danger as smooth areas."""

import heapq
import math
from collections.abc import Collection, Sequence
from fractions import Fraction
from itertools import accumulate

import numpy as np
from msgspec.structs import replace

from hexstride.caching import cached_on_first_argument
from hexstride.engine.moves.movers import mover_of_class
from hexstride.engine.moves.planning import allowance_of
from hexstride.engine.rule_set import RuleSet
from hexstride.frame.board import BandFrame, ReachFrame, RouteLabel
from hexstride.geometry.grid import Point
from hexstride.geometry.lines import cut
from hexstride.geometry.nav_grid import NavGrid
from hexstride.geometry.samples import Samples
from hexstride.geometry.shapes import Area, Line
from hexstride.geometry.smooth_areas import SmoothArea, in_sight_of
from hexstride.geometry.tiled_area import AreaTile, as_tiles
from hexstride.geometry.visible_discs import VisibleDisc, visible_disc
from hexstride.interaction.bands import open_bands
from hexstride.model.encounter import Encounter
from hexstride.model.journal import WalkedRoute
from hexstride.model.tokens import Token, width_of
from hexstride.movement.creatures import could_threaten, threat_radius
from hexstride.movement.grid.step_graph import Position
from hexstride.movement.gridless.costs import GridlessCosts
from hexstride.movement.gridless.discs import disc_body
from hexstride.movement.gridless.mover import GridlessMover
from hexstride.movement.gridless.reach import GridlessReach
from hexstride.movement.map_index import nav_grid_of
from hexstride.projection.ranges import labelled, range_bands
from hexstride.rulesets.registry import rules_of

_NEAREST_FOES = 150
_LABEL_SPACING = 0.9  # The running costs on a route are at least this many cells apart.


def _move_of(encounter: Encounter, token_id: int) -> tuple[GridlessCosts, Fraction, Fraction | None] | None:
    """Give its prices, what it has left and its straight run. It is None if nothing is counted, or it may not move."""
    token = encounter.by_id[token_id]
    rules = rules_of(encounter, token)
    left, run = allowance_of(rules, encounter, token)
    costs = mover_of_class(encounter, GridlessMover, rules, encounter.bearer(token).id).costs
    return None if left is None or costs.origin is None else (costs, left, run)


@cached_on_first_argument(8)
def _reach(encounter: Encounter, token_id: int) -> GridlessReach | None:
    move = _move_of(encounter, token_id)
    return GridlessReach.by_every_route(*move) if move else None


def is_slow(encounter: Encounter, token_id: int) -> bool:
    move = _move_of(encounter, token_id)
    return move is not None and GridlessReach.is_slow(*move[:2])


def quick_frame(encounter: Encounter, token_id: int) -> ReachFrame:
    """Draw where straight lines lead. Where one provokes, a safe way round may yet be found, so that part waits."""
    move, threats = _move_of(encounter, token_id), threats_to(encounter, token_id)
    # A way round may get somewhere for less than a gait's least move, and the whole reach leaves that out.
    if move is None or move[0].pricing.depends_on.least_move:
        return ReachFrame(threats=threats)
    reach = GridlessReach.by_straight_lines(*move[:2])
    if move[0].provoked_by_setting_off:
        return _frame_of(reach, threats)
    return ReachFrame(safe=reach.stops(reach.safely).area, threats=threats)


def area_within(encounter: Encounter, token_id: int, points: Fraction) -> Area:
    reach = _reach(encounter, token_id)
    return reach.stops(reach.within(points)).area if reach else ()


@cached_on_first_argument(8)
def reach_frame(encounter: Encounter, token_id: int) -> ReachFrame:
    reach, threats = _reach(encounter, token_id), threats_to(encounter, token_id)
    return _frame_of(reach, threats) if reach else ReachFrame(threats=threats)


def _frame_of(reach: GridlessReach, threats: Area) -> ReachFrame:
    return ReachFrame(
        safe=reach.stops(reach.safely).area,
        provoking=() if reach.safely is reach.by_any_route else reach.stops(reach.by_any_route - reach.safely).area,
        threats=threats,
    )


@cached_on_first_argument(8)
def with_bands(encounter: Encounter, token_id: int) -> ReachFrame:
    frame, reach = reach_frame(encounter, token_id), _reach(encounter, token_id)
    if reach is None:
        return frame
    return replace(
        frame,
        outer=_outer(encounter, token_id, reach.by_any_route),
        ranges=range_bands(
            encounter,
            token_id,
            lambda band: reach.stops(reach.by_any_route if band.straight else reach.within(band.points)),
        ),
    )


@cached_on_first_argument(8)
def _outer(encounter: Encounter, token_id: int, within: SmoothArea) -> tuple[BandFrame, ...]:
    reaches = ((band, _reach(after, token_id)) for band, _, after in open_bands(encounter, token_id))
    found = []
    for band, reach, whole in [(band, reach, reach.by_any_route) for band, reach in reaches if reach]:
        if more := reach.stops(whole - within):
            within = whole
            found.append(BandFrame(more.area, band.label, labelled(encounter, token_id, [more])[0]))
    return tuple(found)


@cached_on_first_argument(4)
def _threat_discs(encounter: Encounter, token_id: int) -> dict[int, VisibleDisc]:
    token = encounter.bearer(encounter.by_id[token_id])
    foes = [foe for foe in encounter.tokens if could_threaten(encounter, foe, token)]
    nearest = heapq.nsmallest(_NEAREST_FOES, foes, key=lambda foe: math.dist(foe.point, token.point))
    nav_grid = nav_grid_of(encounter.board_of(token))
    return {foe.id: visible_disc(foe.point, threat_radius(encounter, foe, token), nav_grid) for foe in nearest}


def _foes_threatening(encounter: Encounter, token_id: int, point: Point) -> set[int]:
    near = (
        item
        for item in _threat_discs(encounter, token_id).items()
        if math.dist(item[1].centre, point) < item[1].radius + 1e-6
    )
    return {foe for foe, area in near if area.holds(np.array([point]))[0]}


def threats_to(encounter: Encounter, token_id: int, foes: Collection[int] | None = None) -> Area:
    """Where the token's centre is threatened by these foes, or by any."""
    return _outline(
        nav_grid_of(encounter.board),
        frozenset(area for foe, area in _threat_discs(encounter, token_id).items() if foes is None or foe in foes),
    )


@cached_on_first_argument(128)
def _outline(nav_grid: NavGrid, discs: frozenset[VisibleDisc]) -> Area:
    """The outline is kept with the map, because foes mostly stand still from one order to the next."""
    return SmoothArea.merged(SmoothArea(each.geometry) for each in discs).area


def threats_along(encounter: Encounter, token_id: int, provoked: set[int], after: Encounter | None) -> Area:
    at_the_end = _foes_threatening(encounter, token_id, after.by_id[token_id].point) if after else set()
    return threats_to(encounter, token_id, provoked | at_the_end)


def shift_frame(encounter: Encounter, token_id: int) -> ReachFrame:
    """There are no single steps to price, so this is the whole reach."""
    return with_bands(encounter, token_id) if encounter.fight and not encounter.by_id[token_id].dead else ReachFrame()


class _GroundInDanger:
    """Where the centre of a one-cell creature would be in reach."""

    def __init__(self, encounter: Encounter) -> None:
        self._nav_grid = nav_grid_of(encounter.board)
        self._struck = SmoothArea.merged(())
        self._tiles: tuple[AreaTile, ...] = ()

    def add(self, encounter: Encounter, foe: Token, points: Fraction) -> None:
        radius = threat_radius(encounter, foe, Token(0, "", foe.board, foe.point))
        reached = [SmoothArea.discs([(foe.point, 0.05)])]
        if reach := _reach(encounter, foe.id):
            reached.append(reach.within(points) if rules_of(encounter).pricing.attack_order else reach.by_any_route)
        struck = in_sight_of(self._nav_grid, SmoothArea.merged(reached), radius)
        self._struck = SmoothArea.merged([self._struck, struck])

    def outline_more(self) -> bool:
        self._tiles = as_tiles(self._struck.area)
        return False

    def tiles(self) -> tuple[AreaTile, ...]:
        return self._tiles


def gather_danger(encounter: Encounter) -> _GroundInDanger:
    return _GroundInDanger(encounter)


def cost_labels(rules: RuleSet, route: WalkedRoute, limit: Fraction) -> tuple[RouteLabel, ...]:
    """Label the bends. A curve is many small bends, and gets one label."""
    running = accumulate(step.cost for step in route.steps)
    bends = [(step.point, cost) for step, cost in zip(route.steps, running, strict=True) if step.at]
    kept = bends[-1:]
    for point, cost in reversed(bends):
        if min(math.dist(point, kept[-1][0]), math.dist(point, route.steps[0].line[0])) > _LABEL_SPACING:
            kept.append((point, cost))
    shown = ((point, float(cost * rules.rate), cost <= limit) for point, cost in reversed(kept))
    return tuple(RouteLabel(point, f"{cost:.{int(cost < 3)}f}", affordable) for point, cost, affordable in shown)


def split_route(route: WalkedRoute, points: Fraction) -> tuple[Line, Line]:
    """Split the line at the very point where it has cost so much."""
    line, passed = route.line, 0
    for step in route.steps:
        if points <= (cost := step.cost) and cost:
            before, after = cut(step.line, float(points / cost))
            return line[:passed] + before, after + line[passed + len(step.line) :]
        points -= cost
        passed += len(step.line) - 1
    return line, line[-1:]


def points_shown(left: Fraction) -> float:
    return float(round(left) if left > 1 else left)


def _whole_reach(encounter: Encounter, token_id: int) -> SmoothArea:
    frame = reach_frame(encounter, token_id)
    return SmoothArea.of(frame.safe) | SmoothArea.of(frame.provoking)


def stops(encounter: Encounter, token_id: int) -> list[Position]:
    """The reach is an area, so this samples it."""
    token, reach = encounter.bearer(encounter.by_id[token_id]), _whole_reach(encounter, token_id)
    points = dict.fromkeys([token.point, *Samples(reach, token.point).points])
    return [disc_body(encounter.board_of(token).map.grid, point, width_of(token.size)) for point in points]


def area_of_stops(encounter: Encounter, token_id: int, positions: Sequence[Position]) -> Area:
    samples = Samples(_whole_reach(encounter, token_id), encounter.bearer(encounter.by_id[token_id]).point)
    return samples.area_round([position.middle for position in positions])
