"""Orders that change the encounter itself: its name, its options and its grid."""

from fractions import Fraction

from msgspec.structs import replace

from hexstride.commands.rebuilding import as_areas, rebuild
from hexstride.geometry.grid import GRID_KINDS, Grid
from hexstride.model.maps import check_map_size
from hexstride.points import figure
from hexstride.registry import rules_of
from hexstride.ruleset.fields import cell_size, choice, text
from hexstride.ruleset.interface import TableOrder
from hexstride.ruleset.play import Play
from hexstride.ruleset.token_fields import check_limits
from hexstride.ruleset.words import Words
from hexstride.units import KILOMETRE, METRE

_UNITS: dict[str, tuple[str, Fraction | int]] = {
    **dict.fromkeys(("feet", "foot", "ft"), ("feet", 1)),
    **dict.fromkeys(("metres", "meters", "m"), ("feet", METRE)),
    **dict.fromkeys(("miles", "mile"), ("miles", 1)),
    "km": ("miles", KILOMETRE),
}


def _title(play: Play, words: Words) -> None:
    play.set(name=text(words.phrase()))
    play.log("edit", None, f"The encounter is called {play.encounter.name}")


def _option(play: Play, words: Words) -> None:
    options = {field.key: field for field in play.rules.options}
    field = options[choice(words.word(), options)]
    value = field.read(words.phrase())
    play.set(options=play.encounter.options | {field.key: value})
    play.log("edit", None, f"{field.label}: {field.show(value)}")


def _grid(play: Play, words: Words) -> None:
    kind = choice(words.phrase(), GRID_KINDS)
    board = play.encounter.board
    map = board.map
    if kind != map.grid_kind and (map.grid.hexes or kind.startswith("hex")):
        grid = Grid.covering(kind, *map.box[2:])
        check_map_size(grid.columns, grid.rows)
        props = tuple(replace(prop, point=grid.centre(grid.cell_at(prop.point))) for prop in map.props)
        map = replace(as_areas(map), columns=grid.columns, rows=grid.rows, edge=map.box, props=props)
    rebuild(play, replace(board, map=replace(map, grid_kind=kind)), f"The grid is now {kind}")


def _resize(play: Play, words: Words) -> None:
    """The top left stays put. What falls outside is kept, and comes back if the map grows again."""
    columns, rows = words.whole(least=1), words.whole(least=1)
    words.end()
    check_map_size(columns, rows)
    board = play.encounter.board
    map = replace(as_areas(board.map), columns=columns, rows=rows, edge=None)
    rebuild(play, replace(board, map=map), f"The map is now {columns} × {rows}")


def _scale(play: Play, words: Words) -> None:
    typed, (unit, rate) = cell_size(words.word()), _UNITS[choice(words.word(), _UNITS)]
    size = cell_size(typed * rate)
    words.end()
    board = play.encounter.board
    map = (
        replace(board.map, cell_miles=size) if unit == "miles" else replace(board.map, cell_feet=size, cell_miles=None)
    )
    play.encounter = play.encounter.with_board(replace(board, map=map))
    play.rules = rules_of(play.encounter)
    for token in play.encounter.tokens_on(board):
        check_limits(play.rules, play.encounter, token)
    play.log("edit", None, f"A cell is now {figure(size)} {unit}")


def _units(play: Play, words: Words) -> None:
    metric = choice(words.word().casefold().replace("meters", "metres"), ("feet", "metres")) == "metres"
    words.end()
    play.set(metric=metric)
    play.rules = rules_of(play.encounter)
    play.log("edit", None, f"Lengths are shown in {'metres' if metric else 'feet'}")


ORDERS = (
    TableOrder("units", "feet|metres", "Show lengths so. In an order, a length in metres is written 9m.", _units),
    TableOrder(
        "scale", "N feet|metres|miles|km", "Say how wide a cell is. In miles, the map is of the wilderness.", _scale
    ),
    TableOrder("title", "TEXT", "Name the encounter.", _title),
    TableOrder("option", "KEY VALUE", "Change an option, such as: option turns tokens", _option),
    TableOrder("resize", "COLUMNS ROWS", "Make the map larger or smaller.", _resize),
    TableOrder("grid", "|".join(GRID_KINDS), "Lay another grid over the map, at the same scale.", _grid),
)
