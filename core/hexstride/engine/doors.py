"""Opening and shutting doors, and what that does to those beside them."""

from msgspec.structs import replace

from hexstride.engine.transaction import Transaction
from hexstride.errors import Refusal
from hexstride.geometry.grid import box_round, grown
from hexstride.geometry.shapes import Line, distance_to_line
from hexstride.model.encounter import Encounter
from hexstride.model.maps import Board, DoorState, the_door
from hexstride.model.tokens import FLY, Token
from hexstride.movement.creatures import body_of
from hexstride.movement.footing import is_sunk
from hexstride.movement.grid.step_graph import step_graph_of
from hexstride.movement.placing import put, put_near
from hexstride.movement.space import space_of
from hexstride.movement.target import Target

_TOUCH = 0.02


class Locked(Refusal):
    """The refusal for a locked door. Anyone who tries the handle may be told this."""


def door_number(board: Board, name: str) -> int:
    return [door.name for door in board.map.doors].index(name)


def within_reach(encounter: Encounter, token: Token, line: Line) -> bool:
    left, top, right, bottom = grown(box_round(line), 6)
    if not (left < token.point[0] < right and top < token.point[1] < bottom):
        return False
    arm = space_of(encounter.board_of(token)).arm_length(encounter.bearer(token))
    return any(distance_to_line([place.point], line) <= arm + 1e-9 for place in body_of(encounter, token).places)


def use_door(tx: Transaction, token: Token, name: str, *, opening: bool) -> str:
    """Have a token open or shut a door, and give the door's name as a sentence has it."""
    board = tx.encounter.board_of(token)
    number = door_number(board, name)
    state = board.doors[number]
    tx.require_able(token)
    if not within_reach(tx.encounter, token, board.map.doors[number].points):
        raise Refusal("not-allowed", f"{token.name} is too far from {the_door(name)}: it must be within one cell.")
    if is_sunk(board, tx.encounter.bearer(token)):
        raise Refusal("not-allowed", f"{token.name} cannot reach {the_door(name)} from down in the pit.")
    if state.open == opening:
        raise Refusal("not-allowed", f"{the_door(name, first=True)} is {'open' if opening else 'closed'} already.")
    if state.locked:
        raise Locked("not-allowed", f"{the_door(name, first=True)} is locked.")
    tx.remember_turn_start(token)
    set_door(tx, board, number, replace(state, open=opening))
    return the_door(name)


def set_door(tx: Transaction, before: Board, number: int, state: DoorState) -> None:
    """Change a door. The places beside it change too, so those who stand there are put down again."""
    board = replace(before, doors=(*before.doors[:number], state, *before.doors[number + 1 :]))
    door, encounter = board.map.doors[number], tx.encounter
    near = [t for t in encounter.tokens_on(board) if not t.carried and within_reach(encounter, t, door.points)]
    settled = []
    for token in near if state.open != before.doors[number].open else []:
        body, graph = body_of(encounter, token), step_graph_of(board, token.size, FLY)
        core = [graph.grid.centre(p.cell) for p in body.places] if len(body.places) > 1 else [token.point]
        anchor = graph.nav_grid.place_at(token.point)
        stays = anchor and graph.position(anchor, token.drawn_in, token.turned)
        touched = not stays if len(core) > 1 else distance_to_line(core, door.points) < _TOUCH
        moved = put(board, token, Target.at(graph.grid, token.point, token.turned), squeezed=token.drawn_in)
        if not state.open and not token.dead and (touched or moved is None):
            raise Refusal("occupied", f"{token.name} is in the way of {the_door(door.name)}.")
        settled.append(moved or put_near(board, token, token.point, set()) or token)
    along = [replace(load, point=t.point) for t in settled for load in encounter.carried_by(t)]
    tx.encounter = encounter.with_board(board).with_tokens(*settled, *along)
