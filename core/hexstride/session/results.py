"""What came of an order, as a script is told it: plain numbers and names."""

from collections.abc import Sequence

from msgspec import Struct

from hexstride.engine import budget
from hexstride.engine.pushing import is_shove
from hexstride.errors import Refusal, RefusalCode
from hexstride.model.encounter import Encounter
from hexstride.model.journal import Event
from hexstride.model.tokens import Token
from hexstride.movement.creatures import body_of
from hexstride.movement.space import space_of
from hexstride.points import ZERO, Number, plain
from hexstride.projection.wording import reminders, sentence
from hexstride.rulesets.registry import rules_of

At = str | list[float]  # A position is a cell's name or, without a grid, [x, y].


class Charge(Struct, frozen=True):
    """One line of a receipt, as programs get it."""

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
    path: list[At] = []
    provokes: list[str] = []
    charges: list[Charge] = []
    segment: int | None = None  # A move arrives in this segment, where rounds have segments.
    turned: bool | None = None
    harms: list[str] = []
    fell: Number = 0  # This is in feet.


def refused(refusal: Refusal, encounter: Encounter, token_id: int | None) -> Outcome:
    return _about(Outcome(False, refusal.code, refusal.message), encounter, token_id)


def accepted(events: Sequence[Event], encounter: Encounter, token_id: int | None) -> Outcome:
    message = " ".join(sentence(event, encounter) for event in events) or "Done."
    outcome = Outcome(True, None, message, [note for event in events for note in reminders(event, encounter)])
    outcome.fell = plain(max((event.fell for event in events), default=ZERO))
    # A rider's move is its mount's, and is paid from the mount's points.
    move = next((event for event in events if event.route), None)
    moved = move or next(filter(is_shove, events), None)
    _about(outcome, encounter, moved.token if moved and token_id is not None else token_id)
    if token_id is not None:
        charges = [charge for event in events for charge in event.charges]
        outcome.cost = plain(sum((charge.points for charge in charges), ZERO))
        outcome.charges = [Charge(charge.label, plain(charge.points)) for charge in charges]
        outcome.provokes = [provocation.name for event in events for provocation in event.provokes]
        outcome.harms = [harm.name for event in events for harm in event.harms]
        outcome.path = _path(encounter, move) if move else []
    if move and (walker := encounter.by_id.get(move.token or 0)):
        outcome.segment = rules_of(encounter, walker).pricing.segment(encounter, walker)
    return outcome


def _path(encounter: Encounter, move: Event) -> list[At]:
    """Without a grid, a step that only goes part of the way along a leg has no name."""
    space = space_of(encounter.board_by_id(move.board))
    return [space.location(s.at, s.point) for s in (move.route.steps if move.route else ()) if s.at]


def _about(outcome: Outcome, encounter: Encounter, token_id: int | None) -> Outcome:
    if token := encounter.by_id.get(token_id or 0):
        outcome.cost = 0
        outcome.left = points_left(encounter, token)
        body = body_of(encounter, token)
        outcome.at = space_of(encounter.board_of(token)).location(body.anchor.name, token.point)
        outcome.squeezed, outcome.turned = body.squeezed, body.turned
    return outcome


def points_left(encounter: Encounter, token: Token) -> Number | None:
    left = budget.left(rules_of(encounter, token), encounter, token)
    return None if left is None else plain(left)


def whereabouts(encounter: Encounter, token: Token) -> At:
    return space_of(encounter.board_of(token)).location(body_of(encounter, token).anchor.name, token.point)
