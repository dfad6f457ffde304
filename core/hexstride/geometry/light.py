"""Where light falls, and what of it an eye sees. Lengths are in cells."""

import math
from collections.abc import Iterable, Sequence
from functools import cached_property
from typing import NamedTuple

import numpy as np
import shapely
from msgspec import Struct
from shapely.geometry.base import BaseGeometry

from hexstride.caching import cached_on_first_argument
from hexstride.geometry.drawing import area_of
from hexstride.geometry.grid import Box, Point, grown
from hexstride.geometry.nav_grid import NavGrid
from hexstride.geometry.obstacles import Obstacles
from hexstride.geometry.obstructions import NO_OBSTRUCTION, Obstruction
from hexstride.geometry.shapes import Area, Shape, parts, to_area, to_geometry
from hexstride.geometry.sight import FURTHEST, revealed, simplified, view_from

_HAIR = 1e-6
_HAND = 0.3  # A cone also lights this far all round its point, so that whoever holds it is lit.
_TO_THE_WALL = 0.2  # A place stops short of a wall, and a hand reaches this much further.
_MOST_KEPT = 10_000
_BLOCK = 16
_ROUNDING = 0.003
_NOWHERE = shapely.MultiPolygon()


class Beam(NamedTuple):
    """The shape that a light would have with no walls. Its angles are in degrees."""

    point: Point
    radius: float
    angle: float = 360.0
    heading: float = 0.0
    fog: Obstruction = NO_OBSTRUCTION  # This stops the light as a wall does.

    def times(self, times: int) -> "Beam":
        """Give the beam for an eye that sees this many times as far by it."""
        return self if times == 1 else self._replace(radius=self.radius * times)

    def covers(self, point: Point) -> bool:
        distance = math.dist(self.point, point)
        if distance > min(self.radius, FURTHEST) + _HAIR or self.fog.stops(self.point, point):
            return False
        if self.angle >= 360 or distance <= _HAND:
            return True
        bearing = math.degrees(math.atan2(point[1] - self.point[1], point[0] - self.point[0]))
        return abs((bearing - self.heading + 180) % 360 - 180) <= self.angle / 2 + _HAIR


class Glow(Struct, frozen=True):
    """The ground that one light falls on. Its radii are in cells."""

    point: Point
    bright: float
    dim: float
    area: Area
    colour: str = ""
    painted: bool = False
    times: int = 1  # The area reaches up to this many times as far as the dim light, for an eye that needs less.


class Ground:
    """A piece of ground, which can be joined to others and cut by them."""

    def __init__(self, geometry: BaseGeometry) -> None:
        # Where two pieces only touch, shapely gives lines and points too.
        is_plain = isinstance(geometry, shapely.Polygon | shapely.MultiPolygon)
        self._geometry = (
            geometry if is_plain else _NOWHERE if geometry.is_empty else shapely.MultiPolygon(parts(geometry))
        )

    @classmethod
    def of(cls, area: Area) -> "Ground":
        return cls(revealed(area).exact)

    @classmethod
    def union(cls, pieces: Iterable["Ground"]) -> "Ground":
        some = [piece for piece in dict.fromkeys(pieces) if piece]
        if len(some) > 1:
            return cls(shapely.union_all([piece._geometry for piece in some]))
        return some[0] if some else cls(_NOWHERE)

    @classmethod
    def under(cls, obstruction: Obstruction) -> "Ground":
        return cls(obstruction.geometry)

    def __bool__(self) -> bool:
        return not self._geometry.is_empty

    def __and__(self, other: "Ground") -> "Ground":
        return Ground(self._geometry.intersection(other._geometry))

    def __or__(self, other: "Ground") -> "Ground":
        return Ground(self._geometry.union(other._geometry)) if self and other else self or other

    def __sub__(self, other: "Ground") -> "Ground":
        return Ground(self._geometry.difference(other._geometry)) if other else self

    @cached_property
    def area(self) -> Area:
        return to_area(self._geometry)

    @cached_property
    def tidy_area(self) -> Area:
        """The area in a standard form, which shows no trace of unseen corners that went into working it out."""
        return simplified(self._geometry)

    def lit_by(self, nav_grid: NavGrid, standing: Sequence[Beam], carried: Sequence[Beam]) -> list["Ground"]:
        """Give the parts of this that the beams light. The standing ones seldom change, so their union is kept."""
        if not self:
            return []
        # Rounding the box outwards keeps the same beams in it from one move to the next.
        left, top, right, bottom = (side / _BLOCK for side in self._geometry.bounds)
        box = math.floor(left), math.floor(top), math.ceil(right), math.ceil(bottom)
        near = _near((box[0] * _BLOCK, box[1] * _BLOCK, box[2] * _BLOCK, box[3] * _BLOCK), standing)
        moving = Ground.union(ground_lit_by(nav_grid, beam) for beam in _near(self._geometry.bounds, carried))
        return [self & lit for lit in (_lit_by_all(nav_grid, tuple(near)), moving) if lit]

    def near(self, beams: Sequence[Beam]) -> list[Beam]:
        """Leave out the beams that are too far off to fall on this, so that they are never worked out."""
        return _near(self._geometry.bounds, beams) if self else []

    def parts_in_view(self, lit: Sequence["Ground"]) -> list[Area]:
        """Cut each lit piece down to this, in a standard form. One that only lies against it gives nothing."""
        if not (self and lit):
            return [()] * len(lit)
        # A view is rounded, and may overlap the light behind a wall by a hair. That must not give the light away.
        inner = self._geometry.buffer(-_ROUNDING, join_style="mitre")
        shapely.prepare(inner)
        pieces = np.array([piece._geometry for piece in lit], object)
        seen = np.flatnonzero(shapely.intersects(inner, pieces))
        cut = shapely.simplify(shapely.intersection(pieces[seen], inner), 1e-6, preserve_topology=False)
        polygons, owners = shapely.get_parts(cut, return_index=True)
        kept = shapely.area(polygons) > 1e-4
        rounded = shapely.normalize(shapely.transform(polygons[kept], lambda points: points.round(3)))
        shapes: list[list[Shape]] = [[] for _ in lit]
        for owner, polygon in zip(seen[owners[kept]].tolist(), rounded, strict=True):
            rings = shapely.get_rings(polygon) if shapely.get_num_interior_rings(polygon) else [polygon]
            shapes[owner].append(tuple(tuple(map(tuple, shapely.get_coordinates(r)[:-1].tolist())) for r in rings))
        return [tuple(sorted(each)) for each in shapes]


def _near(box: Box, beams: Sequence[Beam]) -> list[Beam]:
    left, top, right, bottom = grown(box, 0.1)
    return [
        beam
        for beam in beams
        if left - beam.radius < beam.point[0] < right + beam.radius
        and top - beam.radius < beam.point[1] < bottom + beam.radius
    ]


@cached_on_first_argument(8)
def _lit_by_all(nav_grid: NavGrid, beams: tuple[Beam, ...]) -> Ground:
    return Ground.union(ground_lit_by(nav_grid, beam) for beam in beams)


@cached_on_first_argument()
def _lit_so_far(obstacles: Obstacles) -> dict[tuple[Beam, frozenset[int]], Ground]:
    return {}


@cached_on_first_argument(_MOST_KEPT)
def _doors_near(obstacles: Obstacles, beam: Beam) -> frozenset[int]:
    return obstacles.doors_in(grown((*beam.point, *beam.point), beam.radius * 1.01 + 0.1))


def _key_of(nav_grid: NavGrid, beam: Beam) -> tuple[Beam, frozenset[int]]:
    return beam, nav_grid.shut and nav_grid.shut & _doors_near(nav_grid.obstacles, beam)


def is_worked_out(nav_grid: NavGrid, beam: Beam) -> bool:
    return _key_of(nav_grid, beam) in _lit_so_far(nav_grid.obstacles)


def ground_lit_by(nav_grid: NavGrid, beam: Beam) -> Ground:
    """It is worked out again only when the map is redrawn, or a door within the beam's own reach opens or shuts."""
    kept, key = _lit_so_far(nav_grid.obstacles), _key_of(nav_grid, beam)
    if key not in kept:
        if len(kept) >= _MOST_KEPT:
            kept.clear()
        ground = _view_past(nav_grid, beam.point, beam.radius, beam.fog)
        kept[key] = Ground(ground if beam.angle >= 360 else ground.intersection(_cone(beam)))
    return kept[key]


@cached_on_first_argument(256)
def _view_past(nav_grid: NavGrid, eye: Point, far: float, fog: Obstruction) -> BaseGeometry:
    view = view_from(nav_grid, eye, min(far, FURTHEST))
    return view.difference(fog.shadow(eye)) if fog and fog.geometry.intersects(view) else view


def _cone(beam: Beam) -> BaseGeometry:
    bearings = np.radians(beam.heading + np.linspace(-0.5, 0.5, 13) * beam.angle)
    rim = np.column_stack([np.cos(bearings), np.sin(bearings)]) * (min(beam.radius, FURTHEST) * 1.1 + 1) + beam.point
    return shapely.Polygon([beam.point, *rim]).union(shapely.Point(beam.point).buffer(_HAND, quad_segs=4))


@cached_on_first_argument(64)
def ground_in_view(
    nav_grid: NavGrid, eyes: frozenset[tuple[Point, float]], fog: Obstruction = NO_OBSTRUCTION
) -> Ground:
    """The ground to which any of the eyes has a clear line. Each comes with its range."""
    return Ground.union(Ground(_view_past(nav_grid, eye, far, fog)) for eye, far in sorted(eyes) if far > 0)


@cached_on_first_argument(256)
def ground_in_touch(nav_grid: NavGrid, point: Point) -> Ground:
    """The ground of the place at a point and of those linked to it, up to the walls round them."""
    place = nav_grid.place_at(point)
    if place is None:
        return Ground.union(())
    ground = to_geometry(area_of(nav_grid, [place, *(link.place for link in nav_grid.links(place))]))
    further = ground.buffer(_TO_THE_WALL, join_style="mitre").intersection(view_from(nav_grid, point, 3.0))
    return Ground(ground.union(Ground(further)._geometry))
