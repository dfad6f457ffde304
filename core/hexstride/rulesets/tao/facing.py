"""The way that a token faces, and attacks from its rear."""

import math
from collections.abc import Iterator, Sequence

from hexstride.engine.arguments import Arguments
from hexstride.engine.declarations import Status
from hexstride.engine.orders import Ask, TokenOrder
from hexstride.engine.transaction import Transaction
from hexstride.errors import Refusal
from hexstride.geometry.grid import Point
from hexstride.model.encounter import Encounter
from hexstride.model.journal import WalkedRoute
from hexstride.model.messages import Message, message
from hexstride.model.tokens import Token
from hexstride.movement import creatures
from hexstride.movement.facing import degrees_of, facing_of
from hexstride.rulesets.tao.state import TaoState

_COMPASS = "east", "south-east", "south", "south-west", "west", "north-west", "north", "north-east"
_REAR_DEGREES = 134  # An attacker is in the rear if it is this far round from the way that the token faces.


def bearing(start: Point, end: Point) -> float:
    return round(math.degrees(math.atan2(end[1] - start[1], end[0] - start[0])), 1)


def compass_point(degrees: float) -> str:
    return _COMPASS[round(degrees / 45) % len(_COMPASS)]


def middle_of(encounter: Encounter, token: Token) -> Point:
    return creatures.body_of(encounter, token).middle


def facing_after(encounter: Encounter, route: WalkedRoute, threats_before: Sequence[Token]) -> float:
    """A token faces the way of its last step, unless it has backed one cell away from a foe, which it then faces."""
    start, end = route.steps[-1].line[0], route.steps[-1].line[-1]
    foes = [middle_of(encounter, foe) for foe in threats_before] if len(route.steps) == 1 else []
    left_behind = [foe for foe in foes if math.dist(foe, end) > math.dist(foe, start) + 0.5]
    return bearing(end, left_behind[0]) if left_behind else bearing(start, end)


def turn_to_strike(tx: Transaction, token: Token, foe: Token) -> None:
    """One who strikes a foe behind it turns round, or the answering blow would count as from the rear."""
    if tx.encounter.fight and not token.carried and any(notes_on_the_rear(tx.encounter, foe, token)):
        with tx.edit_state(token, TaoState) as state:
            state.facing = bearing(middle_of(tx.encounter, token), middle_of(tx.encounter, foe))


def facing_statuses(token: Token) -> Iterator[Status]:
    facing = token.state_as(TaoState).facing
    if facing is not None and not token.carried:
        yield Status(facing=facing)


def facing_in_degrees(encounter: Encounter, token: Token) -> float | None:
    """A facing that house rules have given the token takes the place of these rules' own."""
    bearer, grid = encounter.bearer(token), encounter.board_of(token).map.grid
    return degrees_of(grid, facing_of(grid, bearer)) if bearer.facing else bearer.state_as(TaoState).facing


def notes_on_the_rear(encounter: Encounter, token: Token, foe: Token) -> Iterator[Message]:
    """Give a reminder if the token's attack comes from behind the foe."""
    facing = facing_in_degrees(encounter, foe)
    if facing is not None:
        angle = (bearing(middle_of(encounter, foe), middle_of(encounter, token)) - facing + 180) % 360 - 180
        if abs(angle) >= _REAR_DEGREES:
            yield message("tao.from-the-rear", who=token, foe=foe)


def _face(tx: Transaction, token: Token, args: Arguments) -> None:
    target = args.target()
    args.end()
    token = tx.encounter.bearer(token)
    here = middle_of(tx.encounter, token)
    there = tx.encounter.board_of(token).map.grid.centre(target.cell)
    if math.dist(here, there) < 0.4:
        raise Refusal("not-allowed", f"{token.name} cannot face its own cell.")
    with tx.edit_state(token, TaoState) as state:
        state.facing = bearing(here, there)
        state.free_step &= not state.may_turn_or_sit
    tx.log("action", token, message("tao.faces", cell=target.name))


FACE_ORDER = TokenOrder(
    "face", "CELL", "Turn it, for nothing.", _face, players=True, label="Face", asks=(Ask("cell", "the way to face"),)
)
