"""A token's reach and its foes' threatened areas, as shapes, where there is no grid."""

import heapq
import math
from collections.abc import Collection, Iterator
from fractions import Fraction
from functools import lru_cache

import numpy as np

from hexstride.commands.bands import open_bands
from hexstride.frame.board import ReachFrame, Zone
from hexstride.geometry.crossing import Halo, halo
from hexstride.geometry.fans import Blot
from hexstride.geometry.grid import Point
from hexstride.geometry.shapes import Area
from hexstride.model.encounter import Encounter
from hexstride.movement.creatures import could_threaten, threat_radius
from hexstride.movement.ground import floor_of
from hexstride.movement.spread import Spread
from hexstride.projection.ranges import labelled, range_zones
from hexstride.registry import rules_of
from hexstride.ruleset.planning import means_of
from hexstride.ruleset.play import rover_for

_NEAREST_FOES = 150


@lru_cache(maxsize=8)
def spread_of(encounter: Encounter, token_id: int) -> Spread | None:
    """None if nothing is counted, or the token may not move."""
    rules, token = rules_of(encounter), encounter.by_id[token_id]
    left, run = means_of(rules, encounter, token)
    rover = rover_for(rules, encounter, encounter.bearer(token).id)
    return None if left is None or rover.origin is None else Spread(rover, left, run)


def area_within(encounter: Encounter, token_id: int, points: Fraction) -> Area:
    spread = spread_of(encounter, token_id)
    return spread.stops(spread.within(points)).area if spread else ()


def open_reach_frame(encounter: Encounter, token_id: int) -> ReachFrame:
    spread, threats = spread_of(encounter, token_id), open_threats(encounter, token_id)
    if spread is None:
        return ReachFrame(threats=threats)
    return ReachFrame(
        safe=spread.stops(spread.safely).area,
        provoking=() if spread.safely is spread.anyhow else spread.stops(spread.anyhow - spread.safely).area,
        outer=tuple(_outer(encounter, token_id, spread.anyhow)),
        threats=threats,
        ranges=range_zones(
            encounter,
            token_id,
            lambda band: spread.stops(spread.anyhow if band.straight else spread.within(band.points)),
        ),
    )


def _outer(encounter: Encounter, token_id: int, within: Blot) -> Iterator[Zone]:
    for band, _, after in open_bands(encounter, token_id):
        if (spread := spread_of(after, token_id)) and (more := spread.stops(spread.anyhow - within)):
            within = spread.anyhow
            yield Zone(more.area, band.label, labelled(encounter, token_id, [more])[0])


@lru_cache(maxsize=4)
def _halos(encounter: Encounter, token_id: int) -> dict[int, Halo]:
    token = encounter.bearer(encounter.by_id[token_id])
    foes = [foe for foe in encounter.tokens if could_threaten(encounter, foe, token)]
    nearest = heapq.nsmallest(_NEAREST_FOES, foes, key=lambda foe: math.dist(foe.point, token.point))
    floor = floor_of(encounter.board_of(token))
    return {foe.id: halo(foe.point, threat_radius(encounter, foe, token), floor) for foe in nearest}


def threats_at(encounter: Encounter, token_id: int, point: Point) -> set[int]:
    near = (
        item for item in _halos(encounter, token_id).items() if math.dist(item[1].centre, point) < item[1].radius + 1e-6
    )
    return {foe for foe, area in near if area.holds(np.array([point]))[0]}


def open_threats(encounter: Encounter, token_id: int, foes: Collection[int] | None = None) -> Area:
    """Where the token's centre is threatened by these foes, or by any."""
    return _outline(frozenset(area for foe, area in _halos(encounter, token_id).items() if foes is None or foe in foes))


@lru_cache(maxsize=128)
def _outline(halos: frozenset[Halo]) -> Area:
    return Blot.merged(Blot(each.geometry) for each in halos).area
