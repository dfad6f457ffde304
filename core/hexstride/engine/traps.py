"""Hidden terrain that springs when a token enters it."""

from collections.abc import Sequence

from msgspec.structs import replace

from hexstride.caching import cached_on_first_argument
from hexstride.engine.falling import fall
from hexstride.engine.transaction import Transaction
from hexstride.geometry.grid import Point
from hexstride.geometry.shapes import Area, cells_area, distance_to_line, merged
from hexstride.geometry.sight import revealed
from hexstride.knowledge.vision import is_in_party
from hexstride.model.encounter import Encounter
from hexstride.model.journal import Answer, Command, Event, Question
from hexstride.model.maps import Board, Map, Terrain
from hexstride.model.messages import Message, message
from hexstride.model.tokens import FLY, Token
from hexstride.movement.footing import height_aloft, is_sunk
from hexstride.movement.hindrances import terrain_at
from hexstride.movement.space import space_of
from hexstride.points import ZERO
from hexstride.values import MapId

SPRINGS = "traps.springs"


class PitCover(Terrain, frozen=True, eq=False):
    """A hidden pit as a walker finds it: floor like any other, until it gives way."""


@cached_on_first_argument()
def _covered(map: Map) -> Map:
    def cover(pit: Terrain) -> Terrain:
        return PitCover("difficult", pit.cells, pit.area, ZERO, pit.title, hidden=True, notes=pit.notes)

    return replace(map, terrain=tuple(cover(t) if t.hidden and t.kind == "pit" else t for t in map.terrain))


@cached_on_first_argument(4)
def _with_covers(encounter: Encounter, board_id: int) -> Encounter:
    board = encounter.board_by_id(board_id)
    return encounter.with_board(replace(board, map=_covered(board.map)))


def as_walked_on(tx: Transaction, token: Token) -> Encounter:
    """Give the true encounter, but with hidden pits that can be walked on to if the move was planned without them."""
    board = tx.encounter.board_of(token)
    has_pits = any(terrain.hidden and terrain.kind == "pit" for terrain in board.map.terrain)
    is_fooled = has_pits and tx.known is not tx.encounter and token.mode != FLY and not is_sunk(board, token)
    return _with_covers(tx.encounter, board.id) if is_fooled else tx.encounter


def traps_under(board: Board, token: Token) -> list[Terrain]:
    if not any(terrain.hidden for terrain in board.map.terrain) or height_aloft(board, token) > 0:
        return []
    under = terrain_at(board, space_of(board).body(token))
    return [terrain for terrain in under if terrain.hidden and token.mode != FLY]


def trap_entered(encounter: Encounter, was: Token, token: Token) -> Terrain | None:
    """Find hidden terrain that a token is in and was not."""
    before = traps_under(encounter.board_of(was), was)
    return next((trap for trap in traps_under(encounter.board_of(token), token) if trap not in before), None)


def spring(tx: Transaction, token: Token, trap: Terrain, more_answers: Sequence[Answer] = ()) -> None:
    """Tell the referee of a trap that the token is in. A pit is revealed at once, and the token falls."""
    board, is_pit = tx.encounter.board_of(token), isinstance(trap, PitCover) or trap.kind == "pit"
    body = space_of(board).body(token)
    notes = message("traps.notes", text=trap.notes) if trap.notes else None
    said = message("traps.sprung", who=token, trap=trap.title, cell=body.anchor.name, notes=notes)
    what = message(SPRINGS, trap=trap.title, cell=body.anchor.name)
    if is_pit:
        pits = [terrain for terrain in terrain_at(board, body) if terrain.hidden and terrain.kind == "pit"]
        tx.log("note", token, what, notes=[said], secret=True)
        fall(tx, token)
        for pit in pits:
            board = with_trap_revealed(board, pit, body.middle)
        tx.encounter = tx.encounter.with_board(board)
        return
    tx.traps_sprung.append(trap)
    reveal = Answer("Reveal it", (Command("reveal-trap", None, (body.middle, "on", MapId(board.id))),))
    question = Question(said, (reveal, Answer("Keep it hidden"), *more_answers))
    tx.log("note", token, what, questions=[question], secret=True)


def is_springing(event: Event) -> bool:
    return isinstance(event.message, Message) and event.message.code == SPRINGS


def spring_what_was_landed_on(tx: Transaction, before: Encounter) -> None:
    """Spring the traps that an order other than a walk or a push has left a token in, as a jump or a shift may."""
    sprung = {event.token for event in tx.events if is_springing(event)}
    for token_id in dict.fromkeys(e.token for e in tx.events if (e.route or e.fell) and e.token not in sprung):
        was, token = before.by_id.get(token_id or 0), tx.encounter.by_id.get(token_id or 0)
        if was and token and (trap := trap_entered(tx.encounter, was, token)):
            is_surprised = is_in_party(token) and tx.known is not tx.encounter
            if is_surprised or (trap.kind == "pit" and is_sunk(tx.encounter.board_of(token), token)):
                spring(tx, token, trap)


def patches_of(map: Map, trap: Terrain) -> Area:
    return merged(trap.area + cells_area(map.grid, trap.cells))


def with_trap_revealed(board: Board, trap: Terrain, point: Point) -> Board:
    """Reveal the patch of a trap that is at a point. Other patches that were painted alike stay hidden."""
    patches = patches_of(board.map, trap)
    patch = min(patches, key=lambda p: 0 if revealed((p,)).holds(point) else distance_to_line([point], p[0]))
    parts = [replace(trap, hidden=False)]
    if len(patches) > 1:
        others = tuple(each for each in patches if each != patch)
        parts = [replace(trap, cells=(), area=others), replace(trap, cells=(), area=(patch,), hidden=False)]
    terrain = tuple(part for each in board.map.terrain for part in (parts if each is trap else [each]))
    return replace(board, map=replace(board.map, terrain=terrain))


def trap_at(board: Board, point: Point) -> Terrain | None:
    """Find the hidden terrain at a point, or else one that a body there would touch."""
    grid = board.map.grid
    areas = [(t, t.area + cells_area(grid, t.cells)) for t in board.map.terrain if t.hidden]
    inside = (trap for trap, area in areas if revealed(area).holds(point))
    near = (trap for trap, area in areas if any(distance_to_line([point], shape[0]) < 0.5 for shape in area))
    return next(inside, None) or next(near, None)
