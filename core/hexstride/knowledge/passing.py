"""An encounter as it was while tokens were on their way, with all that they carry."""

from collections.abc import Collection, Iterator, Mapping, Sequence
from fractions import Fraction
from typing import NamedTuple

from msgspec.structs import replace

from hexstride.geometry.grid import Point
from hexstride.geometry.shapes import Line
from hexstride.model.encounter import Encounter
from hexstride.model.journal import WalkedRoute
from hexstride.model.lights import pointed_along
from hexstride.model.maps import Board
from hexstride.model.tokens import FLY, Token
from hexstride.movement.footing import following_the_ground, ground_under
from hexstride.movement.zones import is_secret


class Footfall(NamedTuple):
    """Where a token is at one moment of a move."""

    point: Point
    drawn_in: bool
    turned: bool
    line: Line = ()  # Its cone of light points along this. With no line, the cone points as it did.
    elevation: Fraction | None = None  # If it is None, the token keeps to the ground, or to its height in the air.


def at_footfall(board: Board, token: Token, footfall: Footfall) -> Token:
    there = replace(token, point=footfall.point, drawn_in=footfall.drawn_in, turned=footfall.turned)
    if footfall.elevation is None:
        has_moved = (footfall.point, footfall.drawn_in, footfall.turned) != (token.point, token.drawn_in, token.turned)
        return following_the_ground(board, token, board, there) if has_moved else token
    return replace(there, elevation=max(footfall.elevation, ground_under(board, there)))


def footfalls_of(route: WalkedRoute, token: Token, set_out: Token) -> list[Footfall]:
    """List the footfalls of a token that has arrived. A flier that ends higher or lower has gone on a slant."""
    footfalls = [Footfall(step.point, step.drawn_in, step.turned, step.line) for step in route.steps]
    if token.mode == set_out.mode == FLY and (rise := token.elevation - set_out.elevation):
        return [p._replace(elevation=set_out.elevation + rise * n / len(footfalls)) for n, p in enumerate(footfalls, 1)]
    return footfalls


def with_tokens_at(encounter: Encounter, footfalls: Mapping[int, Footfall]) -> Encounter:
    """Put tokens, given by their ids, at those footfalls. Their riders, loads, lights and zones go with them."""
    moved = []
    for token_id, footfall in footfalls.items():
        token = encounter.by_id[token_id]
        there = at_footfall(encounter.board_of(token), token, footfall)
        along = (replace(each, point=there.point, elevation=there.elevation) for each in encounter.carried_by(token))
        moved += [replace(t, light=pointed_along(t.light, footfall.line)) if t.light else t for t in (there, *along)]
    # One that is dragged is never more than a step behind, so its zones are counted from its holder.
    zones = tuple(
        replace(zone, on=holder)
        if zone.on and (holder := encounter.by_id[zone.on].held_by) in footfalls and not is_secret(encounter, zone)
        else zone
        for zone in encounter.zones
    )
    return replace(encounter.with_tokens(*moved), zones=zones)


def moments_of(encounter: Encounter, ways: Mapping[int, Sequence[Footfall]]) -> Iterator[Encounter]:
    """Give the encounter at each footfall but the last. Those who march together set out and arrive together."""
    count = max(map(len, ways.values()))
    for moment in range(1, count):
        yield with_tokens_at(encounter, {each: way[(moment * len(way) - 1) // count] for each, way in ways.items()})


def move_a_cloud(encounter: Encounter, walkers: Collection[int]) -> bool:
    """Say whether fog or darkness goes along with any of the tokens with these ids."""
    clouds = (zone for zone in encounter.zones if zone.blocks_sight and not is_secret(encounter, zone))
    carriers = (encounter.by_id[zone.on] for zone in clouds if zone.on)
    return any(encounter.bearer(each).id in walkers or each.held_by in walkers for each in carriers)
