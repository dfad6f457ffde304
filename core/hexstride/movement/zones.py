"""Where a zone lies, and whom it holds. Nothing here changes the map's own geometry, so a moving aura is cheap."""

import math
from collections.abc import Callable, Sequence
from fractions import Fraction
from functools import cached_property
from typing import NamedTuple

from hexstride.caching import cached_on_first_argument
from hexstride.geometry.drawing import area_of
from hexstride.geometry.grid import Box, box_round, grown
from hexstride.geometry.nav_grid import NavGrid
from hexstride.geometry.obstructions import NO_OBSTRUCTION, Obstruction
from hexstride.geometry.places import Place
from hexstride.geometry.shapes import Area, cells_area, less, subdivided
from hexstride.geometry.sight import Revealed
from hexstride.geometry.visible_discs import visible_disc
from hexstride.model.encounter import Encounter
from hexstride.model.marks import Mark
from hexstride.model.tokens import FLY, Token, width_of
from hexstride.model.zones import USUAL_HEIGHT, Zone
from hexstride.movement.footing import ground_under, height_aloft
from hexstride.movement.grid.space import places_within
from hexstride.movement.grid.step_graph import Position, StepGraph
from hexstride.movement.gridless.discs import disc_body
from hexstride.movement.map_index import nav_grid_of
from hexstride.movement.relief import Relief, relief_of
from hexstride.movement.space import space_of
from hexstride.movement.templates import area_reached, places_reached
from hexstride.points import ZERO

_HAIR = 1e-6


class Extent:
    """What a zone covers at one height: places on a grid, and an exact area without one."""

    def __init__(self, nav_grid: NavGrid, zone: Zone, size: float, carrier: Position | None, rise: float) -> None:
        """`size` is in cells. A sphere is cut `rise` cells above or below its middle."""
        self._nav_grid, self._zone, self._size, self._carrier, self._rise = nav_grid, zone, size, carrier, rise
        self._is_gridless = nav_grid.grid.kind == "none"
        self._is_aura = carrier is not None and zone.shape == "circle"
        self.origin = carrier.middle if carrier else zone.at

    @cached_property
    def places(self) -> frozenset[Place]:
        nav_grid, zone = self._nav_grid, self._zone
        if zone.cells:
            return frozenset(place for cell in zone.cells for place in nav_grid.places(cell))
        if zone.area or self._is_gridless:
            corners = [point for shape in self.area for point in shape[0]]
            cells = nav_grid.grid.cells_in(box_round(corners)) if corners else ()
            return frozenset(p for cell in cells for p in nav_grid.places(cell) if self._inside.holds(p.point))
        if self._carrier and self._is_aura:
            return places_within(nav_grid, self._carrier.places, self._steps(), False, zone.alternating)
        return places_reached(nav_grid, self.template)

    @cached_property
    def area(self) -> Area:
        if self._zone.area:
            return self._zone.area
        if not self._is_gridless:
            return area_of(self._nav_grid, self.places) if self.places else ()
        if self._zone.cells:
            return cells_area(self._nav_grid.grid, self._zone.cells)
        if self._is_aura:
            return visible_disc(self.origin, self._radius * 1.003, self._nav_grid).area
        return area_reached(self._nav_grid, self.template)

    @cached_property
    def template(self) -> Mark:
        (x, y), size, shape = self.origin, self._size, self._zone.shape
        if shape == "circle":
            return Mark(shape, ((x, y), (x + self._radius, y)), stepped=self._zone.alternating)
        if shape == "square":
            left, top = x - size / 2, y - size / 2
            if self._nav_grid.grid.kind == "square" and size >= 1:
                # It is moved onto the grid's lines, or its edges would take in one more row of centres.
                left, top = math.floor(left + 0.5), math.floor(top + 0.5)
            return Mark(shape, ((left, top), (left + size, top + size)))
        dx, dy = self._zone.heading
        return Mark(shape, ((x, y), (x + dx * size, y + dy * size)), stepped=self._zone.alternating and shape == "cone")

    @cached_property
    def box(self) -> Box:
        """No body's place that it holds has its point outside this."""
        if self._is_gridless:
            return box_round([self.origin, *(point for shape in self.area for point in shape[0])])
        return grown(box_round([self.origin, *(place.point for place in self.places)]), 0.5)

    @cached_property
    def obstruction(self) -> Obstruction:
        return Obstruction([self.area])

    @cached_property
    def as_taken(self) -> set[Place]:
        """What it covers, in the form that keeps a token from being put down there."""
        if not self._is_gridless:
            return set(self.places)
        rim = (point for shape in self.area for point in subdivided((*shape[0], shape[0][0]), 0.8))
        points = (*rim, *(place.point for place in self.places))
        return {disc_body(self._nav_grid.grid, point, 1).anchor for point in points}

    @cached_on_first_argument(8)
    def is_seen_in(self, view: Revealed) -> bool:
        """Say whether any of it lies in a view. Sight ends at the face of fog, so for that a face is enough."""
        if not self._zone.blocks_sight:
            return self.obstruction.overlaps(view.exact)
        faces = self.obstruction.faces_on(view.geometry)
        return (bool(faces) and any(self._nav_grid.in_sight(faces))) or self.obstruction.overlaps(view.exact)

    @cached_on_first_argument()
    def heights(self, relief: Relief) -> tuple[Fraction, ...]:
        """The heights of the ground that it lies over."""
        return tuple(sorted({relief.at(place.point).height for place in self.places}))

    @cached_on_first_argument(4)
    def on_the_ground(self, relief: Relief, slices: tuple[tuple[Fraction, "Extent | None"], ...]) -> "Extent":
        """Give the part that touches uneven ground, from what it covers at each of the ground's heights."""
        if all(extent is self for _, extent in slices):
            return self
        part = Extent(self._nav_grid, self._zone, self._size, self._carrier, 0.0)
        part.places = frozenset(
            place
            for height, extent in slices
            for place in (extent.places if extent else ())
            if relief.at(place.point).height == height
        )
        if self._is_gridless:
            part.area = less(self.area, cells_area(self._nav_grid.grid, [p.cell for p in self.places - part.places]))
        return part

    def holds(self, body: Position) -> bool:
        if not self._is_gridless:
            return not self.places.isdisjoint(body.places)
        # Whoever casts a cone or a line is not in it.
        spared = self._zone.is_pointed and not self._zone.blocks_feet and math.dist(body.middle, self.origin) < _HAIR
        return self._inside.holds(body.middle) and not spared

    @cached_on_first_argument(8)
    def bodies_in(self, graph: StepGraph) -> frozenset[Position]:
        """Give the positions in which one size of body would be in it."""
        return frozenset(body for place in self.places for body in graph.over(place))

    @cached_property
    def beside(self) -> dict[Place, tuple[int, ...]]:
        """For each place that shares a side with its own, the ids of those. Only squares have corners to cut."""
        found: dict[Place, tuple[int, ...]] = {}
        for own in () if self._nav_grid.grid.hexes else self.places:
            for cell in self._nav_grid.grid.beside(own.cell):
                for place in self._nav_grid.places(cell):
                    found[place] = (*found.get(place, ()), own.id)
        return found

    @cached_on_first_argument(8)
    def bodies_beside(self, graph: StepGraph) -> frozenset[Position]:
        return frozenset(body for place in self.beside for body in graph.over(place))

    @cached_property
    def _inside(self) -> Revealed:
        return Revealed(self.area)

    @property
    def _radius(self) -> float:
        return max(0.01, math.sqrt(max(0.0, self._size**2 - self._rise**2)))

    def _steps(self) -> int:
        """Count how far an aura reaches over the ground, when its height is a further axis of the count."""
        steps, rise = math.floor(self._size + _HAIR), math.floor(self._rise + _HAIR)
        if not self._zone.alternating:
            return steps
        return max(across for across in range(steps + 1) if max(across, rise) + min(across, rise) // 2 <= steps)


@cached_on_first_argument(1_024)
def _extent(nav_grid: NavGrid, zone: Zone, cell_feet: float, carrier: Position | None, rise: float) -> Extent:
    return Extent(nav_grid, zone, float(zone.size) / cell_feet, carrier, rise / cell_feet)


def extent_of(encounter: Encounter, zone: Zone, rise: float = 0.0) -> Extent:
    """Give what a zone covers at its widest, or else `rise` feet from there."""
    board = encounter.board_by_id(zone.board)
    carrier = space_of(board).body(encounter.bearer(encounter.by_id[zone.on])) if zone.on else None
    return _extent(nav_grid_of(board), zone, float(board.map.cell_feet), carrier, rise)


def extent_for(encounter: Encounter, zone: Zone, token: Token, *, moving: bool = False) -> Extent | None:
    """Give what a zone covers at a token's height, or None if it could not affect that token anywhere.

    One that is `moving` on foot is at the height of the ground wherever it goes.
    """
    if zone.board != token.board:
        return None
    token, base, board = encounter.bearer(token), zone.elevation, encounter.board_of(token)
    if zone.on:
        carrier = encounter.bearer(encounter.by_id[zone.on])
        if carrier.id == token.id:
            return None
        base = carrier.elevation
    if zone.affects == "foes" and zone.by and not encounter.by_id[zone.by].is_foe_of(token):
        return None
    relief, width = relief_of(board.map), width_of(token.size)
    if not (relief or base or token.elevation):
        return extent_of(encounter, zone)

    def at_height(feet: Fraction) -> Extent | None:
        rise = _rise(zone, feet, width, board.map.cell_feet) if feet else 0.0
        return None if rise is None else extent_of(encounter, zone, rise)

    if zone.cells:
        return at_height(height_aloft(board, token) - base)
    if not (
        relief
        and moving
        and token.mode != FLY
        and height_aloft(board, token) <= 0 <= token.elevation - ground_under(board, token)
    ):
        return at_height(token.elevation - base)
    widest = extent_of(encounter, zone)
    return widest.on_the_ground(relief, tuple((height, at_height(height - base)) for height in widest.heights(relief)))


def _rise(zone: Zone, feet: Fraction, width: int, cell_feet: Fraction) -> float | None:
    """Say how far a body that is `feet` above a zone is from its widest part, or give None if it is clear of it."""
    head = feet + width * cell_feet
    if zone.shape != "circle" or zone.height is not None or zone.cells or zone.area:
        height = zone.height or (zone.size if zone.shape == "square" and not zone.cells else USUAL_HEIGHT)
        return 0.0 if feet < height and head > 0 else None
    # An aura is counted from cell to cell, and a sphere from its point.
    rise = max(ZERO, feet, cell_feet - head if zone.on else -head)
    return float(rise) if rise < zone.size or (zone.on and rise == zone.size) else None


def is_caught(encounter: Encounter, zone: Zone, token: Token) -> bool:
    extent = None if token.dead else extent_for(encounter, zone, token)
    return extent is not None and extent.holds(space_of(encounter.board_of(token)).body(encounter.bearer(token)))


def caught_by(encounter: Encounter, zone: Zone, among: Sequence[Token] | None = None) -> list[Token]:
    """List the living creatures that a zone holds and affects."""
    left, top, right, bottom = extent_of(encounter, zone).box

    def is_near(token: Token) -> bool:
        (x, y), far = token.point, width_of(encounter.bearer(token).size) - 0.9
        return left - far <= x <= right + far and top - far <= y <= bottom + far

    tokens = encounter.tokens if among is None else among
    return [token for token in tokens if is_near(token) and is_caught(encounter, zone, token)]


def is_secret(encounter: Encounter, zone: Zone) -> bool:
    """A zone that follows a hidden token would give it away, so it is hidden too."""
    return zone.hidden or bool(zone.on and encounter.by_id[zone.on].hidden)


def clouds_round(encounter: Encounter, token: Token) -> list[Zone]:
    """List the fog and darkness that a token is in wherever it goes."""
    return [
        zone
        for zone in encounter.zones
        if zone.on and zone.blocks_sight and not (zone.is_pointed or is_secret(encounter, zone))
        if encounter.bearer(encounter.by_id[zone.on]).id == encounter.bearer(token).id
    ]


def walls_on(encounter: Encounter, board_id: int) -> Obstruction:
    """Give the zones that stop everyone's feet. They stop threats too, and give total cover."""
    return _walls_on(encounter, board_id) if encounter.zones else NO_OBSTRUCTION


@cached_on_first_argument(4)
def _walls_on(encounter: Encounter, board_id: int) -> Obstruction:
    return _obstruction(encounter, board_id, lambda zone: zone.blocks_feet and zone.affects == "all")


class Obscuring(NamedTuple):
    """The zones that stop sight. Truesight pierces the darkness but not the fog, and blindsight both."""

    fog: Obstruction = NO_OBSTRUCTION
    darkness: Obstruction = NO_OBSTRUCTION
    both: Obstruction = NO_OBSTRUCTION


_NOTHING_OBSCURES = Obscuring()


def obscuring(encounter: Encounter, board_id: int) -> Obscuring:
    """A hidden zone stops nobody's sight, because its shadow, or a foe that it blinded, would give it away."""
    return _obscuring(encounter, board_id) if encounter.zones else _NOTHING_OBSCURES


@cached_on_first_argument(8)
def _obscuring(encounter: Encounter, board_id: int) -> Obscuring:
    def counts(zone: Zone) -> bool:
        return not is_secret(encounter, zone)

    if not any(zone.dark for zone in encounter.zones):
        fog = _obstruction(encounter, board_id, lambda zone: zone.blocks_sight and counts(zone))
        return Obscuring(fog, NO_OBSTRUCTION, fog)
    return Obscuring(
        _obstruction(encounter, board_id, lambda zone: zone.blocks in ("sight", "both") and counts(zone)),
        _obstruction(encounter, board_id, lambda zone: zone.dark and counts(zone)),
        _obstruction(encounter, board_id, lambda zone: zone.blocks_sight and counts(zone)),
    )


def _obstruction(encounter: Encounter, board_id: int, counts: Callable[[Zone], bool]) -> Obstruction:
    extents = tuple(extent_of(encounter, zone) for zone in encounter.zones if zone.board == board_id and counts(zone))
    return _joined(extents[0], extents[1:]) if extents else NO_OBSTRUCTION


@cached_on_first_argument(8)
def _joined(first: Extent, others: tuple[Extent, ...]) -> Obstruction:
    return Obstruction(extent.area for extent in (first, *others)) if others else first.obstruction
