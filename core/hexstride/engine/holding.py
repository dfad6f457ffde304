"""One creature holding another, which keeps its own cell and is dragged along behind."""

import math
from collections.abc import Iterator, Sequence

from msgspec.structs import replace

from hexstride.engine.effects import with_effects, without_condition
from hexstride.engine.falling import fall
from hexstride.engine.harm import suffer
from hexstride.engine.pushing import harms_along
from hexstride.engine.transaction import Transaction
from hexstride.errors import Refusal
from hexstride.geometry.grid import Point
from hexstride.model.conditions import GRAPPLED, Condition
from hexstride.model.encounter import Encounter
from hexstride.model.messages import message
from hexstride.model.tokens import FLY, Token
from hexstride.movement import creatures
from hexstride.movement.footing import bottom_under, ground_under, height_aloft
from hexstride.movement.space import space_of
from hexstride.movement.target import Target

_FURTHEST_BACK = 6  # Room for the one who is held is looked for this many cells back along the way.


def take_hold(tx: Transaction, token: Token, other: Token) -> None:
    if other.held_by in tx.encounter.by_id:
        holder = "it" if other.held_by == token.id else other.name
        raise Refusal("not-allowed", f"{token.name} cannot grab {other.name}: {holder} is held already.")
    tx.act(token, message("shoves.grabs", who=other))
    conditions = *other.without_condition(GRAPPLED), Condition(GRAPPLED, by=token.id)
    tx.encounter = tx.encounter.with_tokens(with_effects(tx.rules.data, replace(other, conditions=conditions)))


def release(tx: Transaction, held: Token, holder: Token | None) -> None:
    """End a hold. One that a flier was carrying drops."""
    held = without_condition(tx.rules.data, tx.current(held), GRAPPLED)
    tx.encounter = tx.encounter.with_tokens(held)
    if holder and holder.mode == FLY and held.mode != FLY:
        fall(tx, held)


def settle_holds(tx: Transaction, before: Encounter) -> None:
    """Lift those whom a flier holds. End each hold whose holder is gone, cannot act, or is parted from them."""
    for held in [token for token in tx.encounter.tokens if token.conditions and token.held_by]:
        holder = tx.encounter.by_id.get(held.held_by or 0)
        if holder and holder.mode == FLY and holder.elevation != before.by_id.get(holder.id, holder).elevation:
            tx.relocate(_at_its_height(tx.encounter, holder, tx.current(held)))
        if not (holder and holder.effects.acts and creatures.can_touch(tx.encounter, holder, tx.current(held))):
            tx.log("action", held, message("shoves.comes-free"), announced=True)
            release(tx, held, before.by_id.get(held.held_by or 0))


def drag_along(tx: Transaction, holder: Token, trail: Sequence[Point]) -> None:
    """Bring whoever a token holds to the spot that it has just left. The trail is its middles, the last first."""
    for held in tx.encounter.held_by(holder):
        if held.carried or (there := next(_spots_behind(tx.encounter, holder, held, trail), None)) is None:
            continue
        board = tx.encounter.board_of(held)
        space, way = space_of(board), trail[::-1]
        nearest = min(range(len(way)), key=lambda number: math.dist(way[number], space.body(there).middle))
        passed = [_at_its_height(tx.encounter, holder, replace(held, point=point)) for point in way[:nearest]]
        # A big body's point is not its middle, so it is harmed only where it ends.
        harms = harms_along(tx, held, [*(passed if there.point == space.body(there).middle else ()), there])
        start, held = space.body(held).anchor.name, tx.relocate(there)
        tx.log("action", held, message("shoves.dragged", start=start, end=space.body(held).anchor.name, who=holder))
        if FLY not in (holder.mode, held.mode) and bottom_under(board, held) < ground_under(board, held):
            fall(tx, held)
        suffer(tx, tx.current(held), harms)


def _spots_behind(encounter: Encounter, holder: Token, held: Token, trail: Sequence[Point]) -> Iterator[Token]:
    board = encounter.board_of(held)
    space, taken = space_of(board), creatures.places_taken(encounter, held)
    others = [t for t in encounter.tokens_on(board) if t.id != held.id and creatures.takes_room(t)]
    behind = [point for point in trail if math.dist(point, trail[0]) <= _FURTHEST_BACK]
    flier = replace(held, mode=FLY)
    exact = (space.put(flier, Target.at(board.map.grid, point), squeezed=False) for point in behind)
    # If the way is full of others, or the body is a big one, it takes the nearest room.
    nearby = (space.put_round(flier, point, taken) for point in behind[1:2])
    for spot in filter(None, (each for spots in (exact, nearby) for each in spots)):
        there = _at_its_height(encounter, holder, replace(spot, mode=held.mode))
        level = [
            other for other in others if other.id == holder.id or creatures.share_a_height(encounter, there, other)
        ]
        if not space.overlaps_any(there, level) and creatures.can_touch(encounter, holder, there):
            yield there
    # Where a climb or a jump parts them, it is left at the spot from which that began.
    for point in behind[1:]:
        if left := space.put(flier, Target.at(board.map.grid, point), squeezed=False):
            there = _at_its_height(encounter, holder, replace(left, mode=held.mode))
            if not space.overlaps_any(there, others):
                yield there


def _at_its_height(encounter: Encounter, holder: Token, held: Token) -> Token:
    """One who is held is at its holder's height in the air, and otherwise on the ground."""
    board = encounter.board_of(held)
    in_the_air = holder.mode == FLY and height_aloft(board, holder) > 0
    ground = ground_under(board, held)
    return replace(held, elevation=max(ground, holder.elevation) if in_the_air else ground, hanging=False)
