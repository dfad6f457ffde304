"""Orders for a game with several maps."""

from msgspec.structs import replace

from hexstride.errors import Refusal, did_you_mean
from hexstride.geometry.grid import GRID_KINDS
from hexstride.model.encounter import Encounter
from hexstride.model.maps import Board, Map, check_map_size
from hexstride.model.names import next_name
from hexstride.model.tokens import PARTY, Token
from hexstride.movement.creatures import places_taken
from hexstride.movement.placing import put_near
from hexstride.ruleset import turns
from hexstride.ruleset.fields import choice, text
from hexstride.ruleset.interface import TableOrder, TokenOrder
from hexstride.ruleset.play import Play
from hexstride.ruleset.words import Words, name_key, read_target


def _named(encounter: Encounter, typed: str) -> Board:
    for board in encounter.boards:
        if name_key(board.title) == name_key(typed):
            return board
    raise Refusal(
        "unknown", f'There is no map called "{typed}".{did_you_mean(typed, (b.title for b in encounter.boards))}'
    )


def with_another_map(encounter: Encounter, board: Board, tokens: tuple[Token, ...] = ()) -> Encounter:
    """The referee turns to it. The players go on seeing the map that they had."""
    titles = [other.title for other in encounter.boards]
    name = next_name(board.title, titles) if name_key(board.title) in map(name_key, titles) else board.title
    board = replace(board, id=max(other.id for other in encounter.boards) + 1, name=name)
    names, ids, added = [token.name for token in encounter.tokens], encounter.last_id, []
    for token in tokens:
        names.append(next_name(token.name, names) if name_key(token.name) in map(name_key, names) else token.name)
        carried = replace(token.carried, by=token.carried.by + ids) if token.carried else None
        own = {"id": token.id + ids, "rank": token.id + ids, "name": names[-1], "board": board.id, "carried": carried}
        added.append(replace(turns.refilled(token), **own, fighting=False, state={}))
    last_id = max((token.id for token in added), default=ids)
    grown = replace(
        encounter,
        boards=(*encounter.boards, board),
        shown=board.id,
        tokens=(*encounter.tokens, *added),
        last_id=last_id,
    )
    return turns.with_every_side(grown)


def _map(play: Play, words: Words) -> None:
    verb, encounter = choice(words.word(), ("new", "show", "share", "rename", "remove")), play.encounter
    board = encounter.board
    if verb == "new":
        kind, columns, rows = choice(words.word(), GRID_KINDS), words.whole(least=1), words.whole(least=1)
        check_map_size(columns, rows)
        name = text(words.rest()) if words else f"Map {len(encounter.boards) + 1}"
        play.encounter = with_another_map(encounter, Board(0, Map(kind, columns, rows, board.map.cell_feet), name=name))
    elif verb == "show":
        play.set(shown=_named(encounter, words.phrase()).id)
    elif verb == "share":
        play.set(on_table=board.id)
    elif verb == "rename":
        name = text(words.phrase())
        if any(name_key(other.title) == name_key(name) for other in encounter.boards if other is not board):
            raise Refusal("not-allowed", f"There is a map called {name} already.")
        play.encounter = encounter.with_board(replace(board, name=name))
    else:
        _remove(play, board)
    words.end()
    said = {"new": "is added", "show": "is turned to", "share": "is shown to the players", "rename": "is named"}
    play.log(
        "edit",
        None,
        f"{(board if verb == 'remove' else play.encounter.board).title} {said.get(verb, 'is removed')}",
        secret=True,
    )


def _remove(play: Play, board: Board) -> None:
    encounter = play.encounter
    if board.id == encounter.on_table:
        raise Refusal("not-allowed", "The players are looking at this map. Show them another first.")
    if any(token.side == PARTY for token in encounter.tokens_on(board)):
        raise Refusal("not-allowed", "Some of the party are on this map. Send them to another first.")
    play.set(
        boards=tuple(other for other in encounter.boards if other is not board),
        tokens=tuple(token for token in encounter.tokens if token.board != board.id),
        shown=encounter.on_table,
    )


def _send(play: Play, token: Token, words: Words) -> None:
    board = _named(play.encounter, words.up_to("at").rest())
    target = read_target(words.word(), board.map.grid)
    words.end()
    token = play.encounter.bearer(token)
    arriving = replace(token, board=board.id)
    point = target.point_on(board.map.grid)
    placed = put_near(board, arriving, point, places_taken(play.encounter, arriving))
    if placed is None:
        raise Refusal("no-way", f"There is no room for {token.name} at or near {target.name}.")
    play.relocate(placed)
    left_behind = play.encounter.tokens_on(play.encounter.board_by_id(play.encounter.on_table))
    party_gone = token.side == PARTY and not any(other.side == PARTY for other in left_behind)
    play.set(shown=board.id, on_table=board.id if party_gone else play.encounter.on_table)
    play.log("action", token, f"goes to {board.title}", secret=True)


ORDERS = (
    TableOrder(
        "map",
        "new GRID COLUMNS ROWS [NAME] | show NAME | share | rename NAME | remove",
        "Add a map, turn to one, show this one to the players, rename it or remove it.",
        _map,
    ),
    TokenOrder("send", "MAP at CELL", "Put it on another map, as it is.", _send),
)
