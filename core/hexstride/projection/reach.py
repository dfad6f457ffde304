"""A token's reach and its foes' threatened areas, as shapes."""

import heapq
import math
from collections.abc import Iterable
from functools import lru_cache

from hexstride.commands.dispatch import carry_out
from hexstride.errors import Refusal
from hexstride.frame.board import ReachFrame
from hexstride.geometry.drawing import area_of
from hexstride.geometry.floor import Floor
from hexstride.geometry.places import Place
from hexstride.geometry.shapes import Area, inset
from hexstride.model.encounter import Encounter
from hexstride.model.journal import Command
from hexstride.model.tokens import width_of
from hexstride.movement.creatures import body_of, could_threaten, threatened_area
from hexstride.movement.footing import Position
from hexstride.movement.ground import floor_of
from hexstride.points import figure
from hexstride.registry import rules_of
from hexstride.ruleset.planning import reach_of
from hexstride.ruleset.play import mover_for
from hexstride.ruleset.words import point_word

_NEAREST_FOES = 150
_THREAT_INSET = 0.085


def _places(positions: Iterable[Position]) -> set[Place]:
    return {place for position in positions for place in position.places}


@lru_cache(maxsize=8)
def reach_frame(encounter: Encounter, token_id: int) -> ReachFrame:
    token = encounter.by_id[token_id]
    if not encounter.fight or token.dead:
        return ReachFrame()
    mover, (by_any_route, safely) = reach_of(rules_of(encounter), encounter, token)
    stops = [position for position in by_any_route if mover.may_stop(position)]
    # Slivers are shaded too, or a doorway that the grid has split would look sealed.
    slivers = [position for position in by_any_route if not position.has_room and not mover.met_at(position)]
    safe = _places(position for position in stops + slivers if position in safely)
    roomy = _places(position for position in stops if not position.squeezed)
    floor = mover.footing.floor
    return ReachFrame(
        safe=area_of(floor, safe) if len(stops) > 1 else (),
        provoking=area_of(floor, _places(stops + slivers) - safe),
        squeezes=tuple(stop.middle for stop in stops if stop.squeezed and not roomy.issuperset(stop.places)),
        threats=threats_to(encounter, token_id),
        prices=tuple(
            (stop.middle, figure(mover.points(safely.get(stop, by_any_route[stop]))))
            for stop in stops
            if not mover.is_start(stop) and not (stop.drawn_in and roomy.issuperset(stop.places))
        ),
    )


@lru_cache(maxsize=4)
def shift_frame(encounter: Encounter, token_id: int) -> ReachFrame:
    """Where the token could shift to, with what each would cost it now."""
    mover = mover_for(rules_of(encounter), encounter, encounter.bearer(encounter.by_id[token_id]).id)
    prices: dict[Position, str] = {}
    for way in mover.footing.ways(mover.start):
        try:
            play = carry_out([Command("shift", token_id, (point_word(way.to.anchor.point),))], encounter)
        except Refusal:
            continue
        if way.to.drawn_in == mover.start.drawn_in:
            event = play.events[0]
            prices[way.to] = figure(event.cost) + ("" if event.trip else "…")
    return ReachFrame(
        safe=area_of(mover.footing.floor, _places(prices)),
        threats=threats_to(encounter, token_id),
        prices=tuple((position.middle, price) for position, price in prices.items()),
    )


@lru_cache(maxsize=4)
def _threats(encounter: Encounter, token_id: int) -> dict[int, frozenset[Place]]:
    """Where each of the nearest foes threatens the token."""
    token = encounter.bearer(encounter.by_id[token_id])
    foes = [foe for foe in encounter.tokens if could_threaten(encounter, foe, token)]
    nearest = heapq.nsmallest(_NEAREST_FOES, foes, key=lambda foe: math.dist(foe.point, token.point))
    one_cell = width_of(token.size) - token.drawn_in == 1
    return {foe.id: threatened_area(encounter, foe, one_cell=one_cell) for foe in nearest}


def threats_to(encounter: Encounter, token_id: int) -> Area:
    """Every foe's threatened area, merged into one outline."""
    return _outline(floor_of(encounter.board), frozenset(_threats(encounter, token_id).values()))


def threats_along(encounter: Encounter, token_id: int, provoked: set[int], after: Encounter | None) -> Area:
    """The areas of the foes that a route provokes, and of those who threaten its end."""
    end = body_of(after, after.by_id[token_id]).places if after else ()
    areas = _threats(encounter, token_id).items()
    touched = frozenset(area for foe, area in areas if foe in provoked or not area.isdisjoint(end))
    return _outline(floor_of(encounter.board), touched)


@lru_cache(maxsize=128)
def _outline(floor: Floor, areas: frozenset[frozenset[Place]]) -> Area:
    return inset(area_of(floor, (place for area in areas for place in area)), _THREAT_INSET) if areas else ()
