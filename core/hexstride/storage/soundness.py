"""Checks that a save makes sense, so that a damaged one is refused at the door and not in mid-game."""

from collections.abc import Iterable

from hexstride import limits
from hexstride.errors import BadValue
from hexstride.geometry.sight import FURTHEST
from hexstride.model.encounter import Encounter
from hexstride.model.maps import Board, Map, check_map_size
from hexstride.model.tokens import Token, width_of
from hexstride.movement.ground import floor_of
from hexstride.registry import RULE_SETS, rules_of
from hexstride.ruleset.token_fields import check_limits


def _require(sound: object, problem: str) -> None:
    if not sound:
        raise ValueError(problem)


def _check_map(map: Map) -> None:
    check_map_size(map.columns, map.rows)
    map.check_segments()
    _require(map.cell_feet > 0, "a cell has no size")
    whole = len(map.sketch) == map.rows and all(len(row) == map.columns and row.isascii() for row in map.sketch)
    _require(whole or not map.sketch, "the rows do not match the map's size")
    lines = [*(wall.points for wall in map.walls), *(door.points for door in map.doors)]
    rings = [ring for area in (map.rock, *(t.area for t in map.terrain)) for shape in area for ring in shape]
    _require(all(len(line) >= 2 for line in lines) and all(len(ring) >= 3 for ring in rings), "a line is too short")
    numbers = [*(n for line in lines + rings for point in line for n in point), *map.box]
    _require(all(abs(number) <= limits.COORDINATE for number in numbers), "a point is nowhere near the map")
    grid = map.grid
    _require(all(grid.holds(cell) for terrain in map.terrain for cell in terrain.cells), "terrain is off the map")
    prices = [*(wall.cost for wall in map.walls), *(terrain.extra for terrain in map.terrain)]
    _require(all(price >= 0 for price in prices), "a price is below nothing")


def _check_drawn_on(board: Board) -> None:
    rings = [ring for area in (board.fog.explored, board.fog.in_sight) for shape in area for ring in shape]
    _require(all(len(ring) >= 3 for ring in rings), "the fog is misshapen")
    for mark in board.marks:
        enough = len(mark.points) >= (1 if mark.kind == "label" else 2)
        _require(enough and (not mark.is_template or 0 < mark.length <= FURTHEST), "a mark is misshapen")


def check_boards(encounter: Encounter, before: Encounter | None) -> None:
    """Looks only at what has changed."""
    earlier = {board.id: board for board in before.boards} if before else {}
    for board in encounter.boards:
        was = earlier.get(board.id)
        if was is None or board.map is not was.map:
            _check_map(board.map)
        if was is None or board.fog is not was.fog or board.marks is not was.marks:
            _check_drawn_on(board)


def check_encounter(encounter: Encounter, changed: Iterable[Token]) -> None:
    if encounter.rules not in RULE_SETS:
        raise BadValue(f'it uses the rule set "{encounter.rules}", which this version lacks. Upgrade Hexstride')
    boards = {board.id: board for board in encounter.boards}
    _require({encounter.shown, encounter.on_table} <= boards.keys(), "the map in play is missing")
    _require(all(len(board.doors) == len(board.map.doors) for board in boards.values()), "a door is missing")
    _require(len(encounter.tokens) <= limits.TOKENS, "there are too many tokens")
    if isinstance(encounter.turn, int):
        _require(any(token.id == encounter.turn for token in encounter.tokens), "it is nobody's turn")
    for token in changed:
        board = boards[token.board]
        check_limits(rules_of(encounter), encounter, token)
        _require(token.name.strip() and (not token.drawn_in or width_of(token.size) > 1), "a token is misshapen")
        _require(all(abs(n) <= limits.COORDINATE for n in token.point), f"{token.name} is off the map")
        _require(floor_of(board).place_at(token.point), f"{token.name} is in solid ground")
        _require(not encounter.bearer(token).carried, f"{token.name} has no mount")
