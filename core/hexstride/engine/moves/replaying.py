"""Trying a route that was planned on what the players know against what is really there."""

from collections.abc import Iterable, Sequence
from fractions import Fraction
from typing import Generic, NamedTuple

from hexstride.engine.traps import SPRINGS
from hexstride.knowledge.passing import Footfall
from hexstride.knowledge.sighting import foe_sighted
from hexstride.model.journal import Event
from hexstride.model.maps import Terrain
from hexstride.model.messages import Message, message
from hexstride.model.tokens import FLY
from hexstride.movement.grid.step_graph import Position
from hexstride.movement.hindrances import ZoneTerrain
from hexstride.movement.mover import Checkpoint, LegT, Mover, Route
from hexstride.points import ZERO

_SIGHTING = "stopped.sighting"


class Interruption(NamedTuple):
    """Why a token stopped. If the cause is not impassable, the referee may let it go on."""

    cause: Message
    impassable: bool = True
    trap: Terrain | None = None


class Replay(NamedTuple, Generic[LegT]):
    """The legs that were really walked, what cut them short, and the planned legs that were not finished."""

    legs: Sequence[LegT]
    interruption: Interruption | None
    rest: Sequence[LegT]


def is_stop(event: Event) -> bool:
    """Say whether this is the event that tells the referee what cut a move short."""
    return isinstance(event.message, Message) and event.message.code in ("stopped.meets", SPRINGS)


def sighting_in(events: Iterable[Event]) -> tuple[int | None, Message] | None:
    """Find the first token that a foe's coming into sight has stopped, and the cause in words."""
    for event in events:
        cause = event.message.details.get("cause") if isinstance(event.message, Message) and is_stop(event) else None
        if isinstance(cause, Message) and cause.code == _SIGHTING:
            return event.token, cause
    return None


def replay_on_true_state(
    mover: Mover[LegT],
    planned: Sequence[LegT],
    left: Fraction | None,
    *,
    looks_round: bool = True,
    sprung: Sequence[Terrain] = (),
    passing: bool = False,
) -> Replay[LegT]:
    """Walk the plan until it fails or meets a surprise, and end at the last spot where the token may stop.

    If it is only `passing` the end of the plan, a creature there does not hold it back, though a trap does.
    """
    finished: Route[LegT] = Route((), ZERO)  # This holds the planned legs that have been walked to their ends.
    legs, rest = finished.legs, planned
    legs_finished = 0
    interruption = None
    no_room = None  # This says why the token may not stop at the latest checkpoint, if it may not.
    for checkpoint in mover.checkpoints(planned, left):
        position, cell = checkpoint.position, checkpoint.name
        if position is None or (route := mover.extended(finished, position)) is None:
            interruption = Interruption(_obstacle(mover, finished, position, cell))
            break
        if left is not None and route.cost > left:
            interruption = Interruption(message("stopped.price", cell=cell))
            break
        if checkpoint.ends_leg:
            finished, legs_finished = route, legs_finished + 1
        interruption = interruption or _surprise(mover, route, position, checkpoint, sprung, looks_round=looks_round)
        goes_on = passing and legs_finished == len(planned) and not (interruption and interruption.trap)
        other = None if goes_on else mover.in_the_way(position)
        if other or not position.has_room:
            no_room = Interruption(message("stopped.creature" if other else "stopped.no-room", who=other, cell=cell))
        else:
            legs, rest, no_room = route.legs, planned[legs_finished:], None
            if interruption:
                break
    return Replay(legs, interruption or no_room, rest)


def _obstacle(mover: Mover[LegT], route: Route[LegT], end: Position | None, cell: str) -> Message:
    """Say what keeps the token from the next step of its plan."""
    blocker, may_step = mover.blocker(route, end) if end else None, mover.pricing.depends_on.may_step
    if end and may_step and not may_step(mover.trail(route.legs)[0].places, end.places):
        return message("conditions.fears-to-enter", cell=cell)
    return message("stopped.creature" if blocker else "stopped.obstacle", who=blocker, cell=cell)


def _surprise(
    mover: Mover[LegT],
    route: Route[LegT],
    end: Position,
    checkpoint: Checkpoint,
    sprung: Sequence[Terrain],
    *,
    looks_round: bool,
) -> Interruption | None:
    """Find something that the table should hear of before the token goes on."""
    if hidden := next((each for each in mover.hidden_terrain(route) if each not in sprung), None):
        cause = message("stopped.trap", terrain=hidden.title, cell=checkpoint.name)
        is_trap = not isinstance(hidden, ZoneTerrain) and mover.token.mode != FLY
        return Interruption(cause, impassable=False, trap=hidden if is_trap else None)
    looks = looks_round and checkpoint.looks_round
    if looks and (foe := foe_sighted(mover.encounter, mover.token, _footfall(mover, route, end))):
        return Interruption(message(_SIGHTING, who=foe), impassable=False)
    return None


def _footfall(mover: Mover[LegT], route: Route[LegT], end: Position) -> Footfall:
    """The way that a token came matters only to a cone of light."""
    tokens = mover.token, *mover.encounter.carried_by(mover.token)
    has_a_cone = any(token.light and token.light.on and token.light.is_cone for token in tokens)
    line = mover.walked(route.legs).line[-2:] if has_a_cone else ()
    return Footfall(end.anchor.point, end.drawn_in, end.turned, line)
