"""What moving costs one token where there is no grid: the discs about it, and the price of each straight leg.

Reach, routes and receipts all take their prices from here, so what is shown is what is allowed.
"""

import math
from collections.abc import Iterator, Sequence
from fractions import Fraction
from functools import cached_property
from itertools import pairwise
from typing import NamedTuple

import numpy as np
from msgspec.structs import replace

from hexstride.geometry.crossing import CostField, Patches, Span
from hexstride.geometry.free_space import HAIR, Circle, FreeSpace, distance_to_leg, distances
from hexstride.geometry.grid import Box, Point, box_round, cell_name, grown
from hexstride.geometry.obstructions import Obstruction
from hexstride.geometry.shapes import Area, Line, inset, less, rectangle
from hexstride.geometry.vectors import Flags, Points
from hexstride.geometry.visible_discs import Trigger, VisibleDisc, visible_disc
from hexstride.model.encounter import Encounter
from hexstride.model.harm import Harm
from hexstride.model.journal import STEP, Charge
from hexstride.model.maps import Terrain
from hexstride.model.tokens import FLY, Token
from hexstride.movement import creatures
from hexstride.movement.gridless.discs import radius_of
from hexstride.movement.gridless.ledges import Ledges
from hexstride.movement.gridless.terrain_region import (
    TerrainRegion,
    clearance_of,
    closed_to,
    free_space_of,
    terrain_region_of,
)
from hexstride.movement.hindrances import Hindrances, ZoneTerrain
from hexstride.movement.map_index import nav_grid_of
from hexstride.movement.mover import Route
from hexstride.movement.pricing import Step, StepPricing, StepState
from hexstride.movement.relief import Climb, relief_for
from hexstride.movement.zones import walls_on
from hexstride.points import ZERO

DISTANCE = "distance"  # This names the charge for a leg's plain length.
BRUSH = 0.25  # On the way, a disc may overlap one that blocks it by this part of a cell.
GRAIN = 1_000  # A leg's charges are rounded to grains, of which a point has this many.

_TRACE = 1e-4  # A leg that is in terrain for fewer cells than this only touches it.
_CLEAR = 0.02
_BRUSHED = 0.01  # Going this many cells over a whole number of them in harm does not count as one more.
_ROUND_ABOUT = [(0.0, 0.0), *((math.cos(turn * math.tau / 8), math.sin(turn * math.tau / 8)) for turn in range(8))]
_PLAIN = Step(False, False, None, ZERO, (), (), ())

Item = Charge  # An item of a receipt is a charge whose points are still to be filled in.
_BARRIER = Charge("barrier", ZERO)
Ids = tuple[int, ...]


class LegPart(NamedTuple):
    """A part of a leg along which nothing changes. Its toll and its provocations come at its start."""

    until: float  # This is how far along the leg it ends, from 0 to 1.
    terrains: tuple[Terrain, ...]
    rates: tuple[tuple[Item, float], ...]  # These are in points for each cell.
    toll: float
    provokes: Ids
    harms: tuple[tuple[float, Harm], ...] = ()  # Each comes with how far along the leg it happens.
    climbs: tuple[Charge, ...] = ()  # Like the toll, these come at its start.


class Leg(NamedTuple):
    """One straight leg."""

    start: Point
    end: Point
    parts: tuple[LegPart, ...]

    def at(self, part: float) -> Point:
        (ax, ay), (bx, by) = self.start, self.end
        return self.end if part >= 1 else (ax + (bx - ax) * part, ay + (by - ay) * part)

    def parts_with_starts(self) -> Iterator[tuple[float, LegPart]]:
        return zip((0.0, *(part.until for part in self.parts)), self.parts, strict=False)

    def grains(self, part: float = 1.0) -> dict[Item, int]:
        """Itemise the cost of the leg, up to that part of the way along it."""
        length, since = math.dist(self.start, self.end), 0.0
        totals: dict[Item, float] = {}
        for piece in self.parts:
            if since < part or part >= 1:
                for item, rate in piece.rates:
                    totals[item] = totals.get(item, 0.0) + rate * length * (min(part, piece.until) - since)
                if piece.toll:
                    totals[_BARRIER] = totals.get(_BARRIER, 0.0) + piece.toll
                for climb in piece.climbs:
                    item = climb.with_points(ZERO)
                    totals[item] = totals.get(item, 0.0) + float(climb.points)
            since = piece.until
        return {item: round(points * GRAIN) for item, points in totals.items()}


def dangers(route: Route[Leg]) -> int:
    """Count a route's provocations and harms."""
    return sum(len(part.provokes) + len(part.harms) for leg in route.legs for part in leg.parts)


class ThreatArea(NamedTuple):
    """A foe's threatened area, and what provokes it there."""

    foe: int
    trigger: Trigger


class _Section(NamedTuple):
    """A part of a leg as it is before pricing: its terrain, and who is met and who threatens there."""

    until: float
    terrains: tuple[Terrain, ...]
    met: Ids
    threats: Ids
    barrier: Fraction
    climbs: tuple[Climb, ...] = ()


class _Discs:
    """For each of some creatures, a circle that the mover's centre is either in or out of."""

    def __init__(self, radii: Sequence[tuple[Token, float]]) -> None:
        self.tokens = [token for token, _ in radii]
        self.centres = np.array([token.point for token in self.tokens], float).reshape(-1, 2)
        self.radii = np.array([radius for _, radius in radii], float)
        self._discs, self._as_complex = radii, self.centres @ (1, 1j)

    def touched(self, start: Point, end: Point, by: float = -HAIR) -> list[tuple[Token, float]]:
        if not self.tokens:
            return []
        # The circle round the leg rules out most of a crowd at one look.
        middle, half = (complex(*start) + complex(*end)) / 2, math.dist(start, end) / 2
        near = (abs(self._as_complex - middle) - self.radii < half + by + HAIR).nonzero()[0]
        discs = map(self._discs.__getitem__, near.tolist())
        return [(token, radius) for token, radius in discs if distance_to_leg(token.point, start, end) - radius < by]

    def missed(self, starts: Points, ends: Points) -> Flags:
        missed = np.ones(len(starts), bool)
        if len(starts) and self.tokens:
            both, radii = np.concatenate([starts, ends]), self.radii[:, None]
            near = ((self.centres + radii > both.min(axis=0)) & (self.centres - radii < both.max(axis=0))).all(axis=1)
            for some in np.array_split(np.flatnonzero(near), 1 + near.sum() * len(starts) // 200_000):
                missed &= (distances(starts, ends, self.centres[some]) >= self.radii[some] - HAIR).all(axis=1)
        return missed

    def circles(self, centre: Point, radius: float) -> list[Circle]:
        return [(token.point, own) for token, own in self.touched(centre, centre, radius)]


class GridlessCosts:
    """Says where one token may be on a map without a grid, and prices its straight legs."""

    def __init__(self, encounter: Encounter, token: Token, pricing: StepPricing, run: Fraction | None = None) -> None:
        self.encounter = encounter
        self.token = token
        self.pricing = pricing
        self.run = run  # It may spend this on one straight line.
        self.board = encounter.board_of(token)
        self.nav_grid = nav_grid_of(self.board)
        self.hindrances = Hindrances(encounter, token)
        self._walls = walls_on(encounter, token.board)
        zones = {zone: extent.area for zone, extent in self.hindrances.zones.items()}
        self._zone_areas: dict[Terrain, Area] = {zone: area for zone, area in zones.items() if not zone.blocks}
        self._zone_patches = Patches(list(self._zone_areas.values())) if self._zone_areas else None
        # A centre keeps a little way from such a zone, so that it never stands on the very edge.
        self._walled = tuple(shape for zone, area in zones.items() if zone.blocks for shape in inset(area, -_CLEAR))
        self.threats = tuple(creatures.threatening(encounter, token))
        self._relief = relief_for(self.board.map, creatures.body_of(encounter, token).places, token.elevation)
        self._ledges = Ledges(self._relief, token) if self._relief else None
        self._walled += self._ledges.too_high(pricing.depends_on.headroom) if self._ledges else ()

        others = [t for t in encounter.tokens_on(self.board) if encounter.bearer(t).id != token.id]
        level = [
            t for t in others if creatures.takes_room(t) and creatures.share_a_height(encounter, t, self._at(t.point))
        ]
        touching = [(t, radius_of(t) + radius_of(token)) for t in level]
        self.bodies = _Discs([(t, radius) for t, radius in touching if pricing.may_meet(t)])
        self.crowd = _Discs([(t, r) for t, r in touching if not (pricing.may_meet(t) and pricing.may_stop_on(t))])
        # One who was put down on top of a blocker can still walk away from it.
        self.blockers = _Discs(
            [(t, min(r - BRUSH, math.dist(t.point, token.point))) for t, r in touching if not pricing.may_meet(t)]
        )
        foes = (t for t in others if any(creatures.could_threaten(encounter, t, each) for each in self._round(t)))
        self.foes = _Discs([(foe, creatures.threat_radius(encounter, foe, token)) for foe in foes])

        self._prices: dict[tuple[object, ...], tuple[tuple[tuple[Item, float], ...], Ids, StepState]] = {}
        self._sections: dict[tuple[Point, Point], list[_Section]] = {}
        self._regions: list[TerrainRegion] = []
        self._spaces: dict[TerrainRegion, FreeSpace] = {}
        self._cost_fields: dict[TerrainRegion, CostField] = {}
        self._later_state = pricing.price(_PLAIN, pricing.step_state).step_state
        self._open_rate = self._rate(None) or 1.0
        # The searches measure in cells of the cheapest ground. Where there are roads, open ground is dearer than that.
        self.plain_rate = min(self._open_rate, self._rate(self.hindrances.best_road) or 1.0)

    # Where it may be

    def _at(self, point: Point) -> Token:
        """The token at the height that it would have there."""
        return replace(self.token, elevation=self._ledges.height_at(point)) if self._ledges else self.token

    def _round(self, foe: Token) -> Iterator[Token]:
        """The token at each height that it could have near a foe."""
        if not self._ledges:
            yield self.token
            return
        (x, y), radius = foe.point, creatures.threat_radius(self.encounter, foe, self.token)
        yield from (self._at((x + radius * across, y + radius * down)) for across, down in _ROUND_ABOUT)

    def name_of(self, point: Point) -> str:
        return cell_name(self.nav_grid.grid.cell_at(point))

    def _region(self, box: Box) -> TerrainRegion:
        """Return a region that takes in the box, reusing one if possible."""
        left, top, right, bottom = grown(box, 1)
        for region in self._regions:
            if region.box[0] <= left and region.box[1] <= top and right <= region.box[2] and bottom <= region.box[3]:
                return region
        region = terrain_region_of(self.board.map, box)
        if region not in self._regions:
            self._regions.append(region)
        return region

    def space(self, box: Box) -> FreeSpace:
        region = self._region(box)
        if region not in self._spaces:
            closed = tuple(filter(self._is_closed, region.terrains))
            self._spaces[region] = free_space_of(
                region, self.nav_grid, clearance_of(self.token.size), closed, self._walled
            )
        return self._spaces[region]

    @cached_property
    def origin(self) -> Point | None:
        """The point where routes start: where the token stands, or the nearest free point if that is in a pit."""
        return self.space(grown(box_round([self.token.point]), 2)).nearest(self.token.point, 1.0)

    def fits(self, point: Point) -> bool:
        return point == self.token.point or self.space(box_round([point])).has_room_at(point)

    def in_the_way(self, point: Point) -> Token | None:
        """A creature that keeps the token from stopping there. It may always stay where it is."""
        return None if point == self.token.point else next((t for t, _ in self.crowd.touched(point, point)), None)

    def met_at(self, point: Point) -> tuple[Token, ...]:
        met = {t.id: t for discs in (self.crowd, self.bodies) for t, _ in discs.touched(point, point)}
        return tuple(met.values())

    def can_go(self, start: Point, end: Point) -> bool:
        if start == end or (start, end) == (self.token.point, self.origin):
            return True
        return self.space(box_round([start, end])).has_leg(start, end) and not self.blockers.touched(start, end)

    def open(self, space: FreeSpace, starts: Points, ends: Points) -> Flags:
        """Say which of the legs are unobstructed. They must start in the free space."""
        clear = space.lets_by(starts, ends)
        clear[clear] = self.blockers.missed(starts[clear], ends[clear])
        return clear

    def _is_closed(self, terrain: Terrain) -> bool:
        barred = terrain.hinders(self.token.mode) and not self.pricing.may_enter(terrain)
        is_way_out = terrain.kind == "pit" and self._relief is not None and self._relief.has_pits
        return barred or (closed_to(self.token, terrain) and not is_way_out)

    # What it pays

    def route_along(self, line: Line) -> Route[Leg]:
        """The price of going along a line that starts where the token stands."""
        legs, grains = [], 0
        step_state, before, provoked = self.pricing.step_state, tuple(foe.id for foe in self.threats), set[int]()
        exposed: dict[Harm, float] = {}
        for start, end in pairwise(line):
            parts: list[LegPart] = []
            for until, terrains, met, threats, barrier, climbs in self._sections_of(start, end) if start != end else ():
                rates, foes, step_state = self._price(self._worst(terrains), met, before, threats, step_state)
                if parts and threats == before:
                    foes = ()
                elif self.pricing.provokes_once:
                    foes = tuple(foe for foe in foes if foe not in provoked)
                provoked.update(foes)
                span = parts[-1].until if parts else 0.0, until
                harms = (
                    _harms_in(self.hindrances.harms(terrains), span, math.dist(start, end), exposed) if terrains else ()
                )
                parts.append(LegPart(until, terrains, rates, self._toll(barrier), foes, harms, self._climbing(climbs)))
                before = threats
            if parts:
                legs.append(Leg(start, end, tuple(parts)))
                grains += sum(legs[-1].grains().values())
        return Route(tuple(legs), Fraction(grains, GRAIN))

    def cost_field(self, box: Box) -> CostField:
        """The same prices, unrounded, in the form that the searches add up."""
        region = self._region(box)
        if region not in self._cost_fields:
            priced = [(worst, area) for t, area in self._areas(region).items() if (worst := self._worst((t,)))]
            rates = [(self._rate(terrain), area) for terrain, area in priced]
            if self.plain_rate < self._open_rate:
                covered = tuple(shape for _, area in priced for shape in area)
                rates.append((self._open_rate, less(rectangle(grown(region.box, 1)), covered)))
            extras = [(rate / self.plain_rate - 1, area) for rate, area in rates]
            levels = sorted({0.0, *(extra for extra, _ in extras if extra > HAIR)})
            # The dearest terrain counts, so each level adds only what it has over the one below.
            layers: list[tuple[Area, float]] = [
                (tuple(shape for extra, area in extras if extra >= level for shape in area), level - below)
                for below, level in pairwise(levels)
            ]
            for other, radius in zip(self.bodies.tokens, self.bodies.radii.tolist(), strict=True):
                if (extra := (self._rate(None, (other.id,)) - self._open_rate) / self.plain_rate) > HAIR:
                    layers.append((visible_disc(other.point, radius, None).area, extra))
            barriers = region.barriers if self.token.mode != FLY else []
            tolls = [(wall.points, self._toll(wall.cost) / self.plain_rate) for wall in barriers]
            edges = self._ledges.edges if self._ledges else []
            ledges = [
                (line, self._climb_rate(left), self._climb_rate(right)) for line, left, right in edges if left or right
            ]
            self._cost_fields[region] = CostField(layers, tolls, ledges)
        return self._cost_fields[region]

    def _areas(self, region: TerrainRegion) -> dict[Terrain, Area]:
        return region.areas | self._zone_areas

    def harmful_areas(self, box: Box) -> list[Obstruction]:
        """The terrain and zones in a box that one route might be harmed by and another not."""
        harmful = (
            self.hindrances.zones[t].obstruction if isinstance(t, ZoneTerrain) else Obstruction([area])
            for t, area in self._areas(self._region(box)).items()
            if self.hindrances.harms((t,))
        )
        return [area for area in harmful if area.is_near(box)]

    def view_of(self, foe: Point, radius: float) -> VisibleDisc:
        return visible_disc(foe, radius, self.nav_grid, self._walls)

    @cached_property
    def provoked_by_setting_off(self) -> Ids:
        """The foes that the token provokes whichever way it goes."""
        here = tuple(foe.id for foe in self.threats)
        return self._price(None, (), here, here, self.pricing.step_state)[1]

    def threat_areas(self, centre: Point, radius: float) -> list[ThreatArea]:
        """The foes near a point whom one route might provoke and another not, the nearest first."""
        found = []
        for foe, reach in sorted(
            self.foes.touched(centre, centre, radius), key=lambda f: math.dist(f[0].point, centre)
        ):
            one = (foe.id,)
            steps: list[tuple[Ids, Ids]] = [((), one), (one, ()), (one, one)]
            provoking = [
                foe.id in self._price(None, (), before, after, self._later_state)[1] for before, after in steps
            ]
            if any(provoking) and not (self.pricing.provokes_once and foe.id in self.provoked_by_setting_off):
                found.append(ThreatArea(foe.id, Trigger(self.view_of(foe.point, reach), *provoking)))
        return found

    def _price(
        self, terrain: Terrain | None, met: Ids, before: Ids, after: Ids, step_state: StepState
    ) -> tuple[tuple[tuple[Item, float], ...], Ids, StepState]:
        key = terrain, met, before, after, step_state
        if key not in self._prices:
            tokens = (tuple(map(self.encounter.by_id.__getitem__, ids)) for ids in (met, before, after))
            others, foes_before, foes_after = tokens
            step = Step(False, False, terrain, ZERO, others, foes_before, foes_after, covered_from=self._covered_from)
            price = self.pricing.price(step, step_state)
            rates = tuple(
                (Charge(DISTANCE, ZERO) if c.what == STEP else c.with_points(ZERO), float(c.points))
                for c in price.charges
            )
            self._prices[key] = rates, tuple(foe.id for foe in price.provokes), price.step_state
        return self._prices[key]

    @cached_property
    def _covered_from(self) -> Ids:
        """With no steps to judge it by, cover is judged where the move starts, and holds for all of it."""
        depends_on = self.pricing.depends_on
        return depends_on.covered_from(self.threats, creatures.body_of(self.encounter, self.token))

    def _rate(self, terrain: Terrain | None, met: Ids = ()) -> float:
        return sum(rate for _, rate in self._price(terrain, met, (), (), self._later_state)[0])

    def _toll(self, barrier: Fraction) -> float:
        if not barrier:
            return 0.0
        over, plain = (
            self.pricing.price(step, self._later_state) for step in (_PLAIN._replace(barrier=barrier), _PLAIN)
        )
        return float(_total(over.charges) - _total(plain.charges))

    def _climbing(self, climbs: tuple[Climb, ...]) -> tuple[Charge, ...]:
        """What the climbs add to a plain step."""
        if not climbs:
            return ()
        plain = self.pricing.price(_PLAIN, self._later_state).charges
        priced = (self.pricing.price(_PLAIN._replace(climb=climb), self._later_state).charges for climb in climbs)
        return tuple(charge for charges in priced for charge in charges if charge not in plain)

    def _climb_rate(self, climb: Climb | None) -> float:
        return float(_total(self._climbing((climb,)))) / self.plain_rate if climb else 0.0

    def _within_reach(self, foes: Ids, point: Point) -> Ids:
        """Keep the foes that height and low walls let strike the token at a point."""
        encounter, there = self.encounter, replace(self._at(point), point=point)
        places = creatures.body_of(encounter, there).places
        return tuple(
            foe.id
            for foe in map(encounter.by_id.__getitem__, foes)
            if creatures.could_threaten(encounter, foe, there)
            and not creatures.is_behind_a_low_wall(encounter, foe, there, places)
        )

    def _worst(self, terrains: tuple[Terrain, ...]) -> Terrain | None:
        worst = max(self.hindrances.hindering(terrains), key=self._rate, default=None) if terrains else None
        return None if worst and self.token.waived and worst.extra >= 0 else worst

    def _sections_of(self, start: Point, end: Point) -> list[_Section]:
        """Cut a leg wherever the terrain, or the creatures about it, change."""
        if (start, end) in self._sections:
            return self._sections[start, end]
        region, length = self._region(box_round([start, end])), math.dist(start, end)
        patches, patched = region.patches.spans(start, end), region.terrains
        if self._zone_patches:
            patches += [(len(patched) + n, span) for n, span in self._zone_patches.spans(start, end)]
            patched = [*patched, *self._zone_areas]
        patches = [(n, span) for n, span in patches if (span[1] - span[0]) * length > _TRACE]
        met = _spans(self.bodies.touched(start, end), start, end, None)
        threats = _spans(self.foes.touched(start, end, HAIR), start, end, self)
        barriers: dict[float, Fraction] = {}
        if region.barriers and self.token.mode != FLY:
            _, crossed, parts, _ = region.barrier_lines.crossings(np.array([start]), np.array([end]))
            for number, part in zip(crossed.tolist(), parts.round(7).clip(0, 1 - 1e-7).tolist(), strict=True):
                barriers[part] = max(barriers.get(part, ZERO), region.barriers[number].cost)

        def at(spans: list[tuple[int, Span]], part: float) -> Ids:
            return tuple(sorted({number for number, (since, until) in spans if since <= part <= until}))

        ledges = self._ledges.crossed(start, end) if self._ledges else {}
        cuts = sorted({0.0, 1.0, *barriers, *ledges, *(cut for _, span in (*patches, *met, *threats) for cut in span)})
        sections: list[_Section] = []
        for since, until in pairwise(cuts):
            middle = (since + until) / 2
            terrains = tuple(patched[number] for number in at(patches, middle))
            foes = at(threats, middle)
            if foes and self._ledges:
                foes = self._within_reach(foes, Leg(start, end, ()).at(middle))
            section = _Section(until, terrains, at(met, middle), foes, barriers.get(since, ZERO), ledges.get(since, ()))
            if sections and not (section.barrier or section.climbs) and sections[-1][1:4] == section[1:4]:
                sections[-1] = sections[-1]._replace(until=until)
            else:
                sections.append(section)
        if len(self._sections) > 20_000:
            self._sections.clear()
        self._sections[start, end] = sections
        return sections


def _spans(
    discs: list[tuple[Token, float]], start: Point, end: Point, walled: GridlessCosts | None
) -> list[tuple[int, Span]]:
    """A leg that only touches a disc is in it for a moment."""
    return [
        (token.id, (max(0.0, since - 1e-9), min(1.0, until + 1e-9)))
        for token, radius in discs
        for since, until in (
            walled.view_of(token.point, radius) if walled else visible_disc(token.point, radius, None)
        ).spans(start, end)
    ]


def _harms_in(
    harms: Sequence[Harm], span: Span, length: float, exposed: dict[Harm, float]
) -> tuple[tuple[float, Harm], ...]:
    """Harm for each step comes as each cell's length in it is begun. `exposed` adds up those lengths over a route."""
    found = []
    for harm in harms:
        before = exposed.get(harm, 0.0)
        after = exposed[harm] = before + (span[1] - span[0]) * length
        done, due = (math.ceil(cells - _BRUSHED) if cells else 0 for cells in (before, max(after, 2 * _BRUSHED)))
        for count in range(max(done, int(before > 0)), 1 if harm.once else due):
            found.append((span[0] + max(0.0, count - before) / length, harm))
    return tuple(found)


def _total(charges: Sequence[Charge]) -> Fraction:
    return sum((charge.points for charge in charges), ZERO)
