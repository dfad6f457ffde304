"""What a session tells a script: plain numbers and names."""

from collections.abc import Sequence
from typing import Any

from msgspec import Struct

from hexstride.errors import Refusal, RefusalCode
from hexstride.geometry.grid import Point
from hexstride.model.encounter import Encounter
from hexstride.model.journal import Event
from hexstride.model.tokens import Token
from hexstride.movement.creatures import body_of, threatening
from hexstride.points import ZERO, Number, plain
from hexstride.projection.wording import sentence
from hexstride.registry import rules_of
from hexstride.ruleset import allowance, turns
from hexstride.ruleset.planning import reach_of

At = str | list[float]  # a cell's name; without a grid, [x, y]


class Spot(Struct, frozen=True):
    """Somewhere that a token may stop. `safe_cost` is None if it cannot get there without provoking."""

    at: str
    cost: Number
    safe_cost: Number | None
    squeezed: bool
    point: Point


class Charge(Struct, frozen=True):
    """One line of a receipt."""

    what: str
    points: Number


class Outcome(Struct):
    """What came of an order. The fields from `cost` on are filled in for an order to a token."""

    ok: bool
    refusal: RefusalCode | None
    message: str
    notes: list[str] = []
    cost: Number | None = None
    left: Number | None = None
    at: At | None = None
    squeezed: bool | None = None
    path: list[str] = []
    provokes: list[str] = []
    charges: list[Charge] = []


def refused(refusal: Refusal, encounter: Encounter, token_id: int | None) -> Outcome:
    return _about(Outcome(False, refusal.code, refusal.message), encounter, token_id)


def accepted(events: Sequence[Event], encounter: Encounter, token_id: int | None) -> Outcome:
    rules = rules_of(encounter)
    message = " ".join(sentence(event, rules) for event in events) or "Done."
    outcome = Outcome(True, None, message, [note for event in events for note in event.notes])
    # A rider's move is its mount's, and is paid from the mount's points.
    move = next((event for event in events if event.trip), None)
    _about(outcome, encounter, move.token if move and token_id is not None else token_id)
    if token_id is not None:
        charges = [charge for event in events for charge in event.charges]
        outcome.cost = plain(sum((charge.points for charge in charges), ZERO))
        outcome.charges = [Charge(charge.what, plain(charge.points)) for charge in charges]
        outcome.provokes = [provocation.name for event in events for provocation in event.provokes]
        outcome.path = [stride.at for stride in move.trip.strides] if move and move.trip else []
    return outcome


def _about(outcome: Outcome, encounter: Encounter, token_id: int | None) -> Outcome:
    if token := encounter.by_id.get(token_id or 0):
        outcome.cost = 0
        outcome.left = _left(encounter, token)
        outcome.at = _at(encounter, token)
        outcome.squeezed = body_of(encounter, token).squeezed
    return outcome


def _left(encounter: Encounter, token: Token) -> Number | None:
    left = allowance.left(rules_of(encounter), encounter, token)
    return None if left is None else plain(left)


def _at(encounter: Encounter, token: Token) -> At:
    gridless = encounter.board_of(token).map.grid_kind == "none"
    return list(token.point) if gridless else body_of(encounter, token).anchor.name


def spots(encounter: Encounter, token: Token) -> list[Spot]:
    mover, (by_any_route, safely) = reach_of(rules_of(encounter), encounter, token)
    numbers = {ticks: plain(mover.points(ticks)) for ticks in {*by_any_route.values(), *safely.values()}}
    return [
        Spot(
            anchor.name,
            numbers[ticks],
            numbers.get(safely.get(position, -1)),
            position.squeezed,
            anchor.point,
        )
        for position, ticks in by_any_route.items()
        if mover.may_stop(position) and (anchor := position.places[0])
    ]


def info(encounter: Encounter) -> dict[str, Any]:
    rules, map = rules_of(encounter), encounter.board.map
    return {
        "name": encounter.name,
        "rules": encounter.rules,
        "fight": encounter.fight,
        "round": encounter.round,
        "turn": turns.turn_name(encounter, encounter.turn),
        "map": {
            "grid": map.grid_kind,
            "columns": map.columns,
            "rows": map.rows,
            "cell_px": map.backdrop.cell_px if map.backdrop else None,
            "doors": len(map.doors),
        },
        "tokens": {
            token.name: {
                "at": _at(encounter, token),
                "side": token.side,
                "size": token.size,
                "speed": plain(rules.speed(encounter, token)),
                "left": _left(encounter, token),
                "hp": token.hp,
                "conditions": [condition.name for condition in token.conditions],
                "squeezed": body_of(encounter, token).squeezed,
                "threatened_by": [foe.name for foe in threatening(encounter, token)],
                "mode": token.mode,
                "elevation": plain(token.elevation),
                "hidden": token.hidden,
            }
            for token in encounter.tokens
        },
    }
