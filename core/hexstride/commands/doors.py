"""Orders for doors: a token's hand on one, or the referee's."""

from functools import partial

from msgspec.structs import replace

from hexstride.errors import Refusal
from hexstride.geometry.grid import box_round, grown, middle
from hexstride.geometry.shapes import Line, distance_to_line
from hexstride.model.encounter import Encounter
from hexstride.model.journal import Charge
from hexstride.model.maps import Board, Door, DoorState, the_door
from hexstride.model.names import next_name
from hexstride.model.tokens import FLY, Token
from hexstride.movement.creatures import body_of
from hexstride.movement.footing import footing_of
from hexstride.movement.placing import Target, put, put_near
from hexstride.ruleset.fields import choice
from hexstride.ruleset.interface import TableOrder, TokenOrder
from hexstride.ruleset.play import Play
from hexstride.ruleset.words import Words

_TOUCH = 0.02

_SETTINGS = {
    "open": ("open", True, "is opened"),
    "close": ("open", False, "is closed"),
    "lock": ("locked", True, "is locked"),
    "unlock": ("locked", False, "is unlocked"),
    "conceal": ("secret", True, "is made secret"),
    "reveal": ("secret", False, "is no longer secret"),
}


def _number(board: Board, name: str) -> int:
    return [door.name for door in board.map.doors].index(name)


def within_reach(encounter: Encounter, token: Token, line: Line) -> bool:
    left, top, right, bottom = grown(box_round(line), 6)
    if not (left < token.point[0] < right and top < token.point[1] < bottom):
        return False
    return any(distance_to_line([place.point], line) <= 1 + 1e-9 for place in body_of(encounter, token).places)


def _handle(play: Play, token: Token, words: Words, *, verb: str) -> None:
    name = words.door()
    board = play.encounter.board_of(token)
    number, opening = _number(board, name), verb == "open"
    state = board.doors[number]
    play.require_able(token)
    if not within_reach(play.encounter, token, board.map.doors[number].points):
        raise Refusal("not-allowed", f"{token.name} is too far from {the_door(name)}: it must be within one cell.")
    if state.open == opening:
        raise Refusal("not-allowed", f"{the_door(name, first=True)} is {'open' if opening else 'closed'} already.")
    if state.locked:
        raise Refusal("not-allowed", f"{the_door(name, first=True)} is locked.")
    play.mark_outset(token)
    _set_door(play, board, number, replace(state, open=opening))
    play.act(token, f"{verb}s {the_door(name)}", [Charge(f"{verb} a door", play.rules.data.prices[verb])])


def _referees_door(play: Play, words: Words) -> None:
    key, value, text = _SETTINGS[choice(words.word(), _SETTINGS)]
    name = words.door()
    board = play.encounter.board
    number = _number(board, name)
    _set_door(play, board, number, replace(board.doors[number], **{key: value}))
    play.log("action", None, f"{the_door(name, first=True)} {text}", secret=key != "open")


def _set_door(play: Play, before: Board, number: int, state: DoorState) -> None:
    """The places beside a door change with it, so those who stand there find their feet again."""
    board = replace(before, doors=(*before.doors[:number], state, *before.doors[number + 1 :]))
    door, encounter = board.map.doors[number], play.encounter
    near = [t for t in encounter.tokens_on(board) if not t.carried and within_reach(encounter, t, door.points)]
    settled = []
    for token in near if state.open != before.doors[number].open else []:
        body, footing = body_of(encounter, token), footing_of(board, token.size, FLY)
        core = [footing.grid.centre(p.cell) for p in body.places] if len(body.places) > 1 else [token.point]
        anchor = footing.floor.place_at(token.point)
        stays = anchor and footing.position(anchor, token.drawn_in)
        touched = not stays if len(core) > 1 else distance_to_line(core, door.points) < _TOUCH
        moved = put(board, token, Target.at(footing.grid, token.point), squeezed=token.drawn_in)
        if not state.open and not token.dead and (touched or moved is None):
            raise Refusal("occupied", f"{token.name} is in the way of {the_door(door.name)}.")
        settled.append(moved or put_near(board, token, token.point, set()) or token)
    along = [replace(load, point=t.point) for t in settled for load in encounter.carried_by(t)]
    play.encounter = encounter.with_board(board).with_tokens(*settled, *along)


def window_near(board: Board, point: tuple[float, float]) -> int | None:
    """The number, among the map's walls, of a window that the point lies on."""
    windows = ((n, wall) for n, wall in enumerate(board.map.walls) if wall.kind == "window")
    distance, number = min(((distance_to_line([point], w.points), n) for n, w in windows), default=(1.0, 0))
    return number if distance <= 0.55 else None


def _make_door(play: Play, words: Words) -> None:
    target = words.target()
    words.end()
    board = play.encounter.board
    number = window_near(board, target.point or board.map.grid.centre(target.cell))
    if number is None:
        raise Refusal("unknown", f"There is no window at {target.name}.")
    walls, doors = board.map.walls, board.map.doors
    door = Door(next_name("door", (door.name for door in doors)), walls[number].points)
    changed = replace(board.map, walls=walls[:number] + walls[number + 1 :], doors=(*doors, door))
    play.encounter = play.encounter.with_board(replace(board, map=changed, doors=(*board.doors, DoorState())))
    where = Target.at(changed.grid, middle(door.points)).name
    play.log("edit", None, f"The window at {where} is now {door.name}", secret=True)


ORDERS = (
    TokenOrder("open", "DOOR", "Open a door within one cell.", partial(_handle, verb="open"), players=True),
    TokenOrder("close", "DOOR", "Close a door within one cell.", partial(_handle, verb="close"), players=True),
    TableOrder(
        "door",
        "open|close|lock|unlock|conceal|reveal DOOR",
        "The referee’s hand on a door: free, from anywhere, locked or not.",
        _referees_door,
    ),
    TableOrder("make-door", "CELL", "Turn the window there into a closed door.", _make_door),
)
