"""Orders that change the encounter itself: its name, its options and its grid."""

import numpy as np
from msgspec.structs import replace

from hexstride import limits
from hexstride.errors import Refusal
from hexstride.geometry.grid import GRID_KINDS, Cell, Grid, GridKind
from hexstride.geometry.places import Place
from hexstride.geometry.shapes import cells_area, merged
from hexstride.model.maps import Map
from hexstride.movement.creatures import filled_by
from hexstride.movement.ground import SKETCHED, ground_of
from hexstride.movement.placing import put_near
from hexstride.ruleset.fields import choice, text
from hexstride.ruleset.interface import TableOrder
from hexstride.ruleset.play import Play
from hexstride.ruleset.words import Words


def _title(play: Play, words: Words) -> None:
    play.set(name=text(f"{words.word()} {words.rest()}"))
    play.log("edit", None, f"The encounter is called {play.encounter.name}")


def _option(play: Play, words: Words) -> None:
    options = {field.key: field for field in play.rules.options}
    field = options[choice(words.word(), options)]
    value = field.read(f"{words.word()} {words.rest()}")
    play.set(options=play.encounter.options | {field.key: value})
    play.log("edit", None, f"{field.label}: {field.show(value)}")


def _grid(play: Play, words: Words) -> None:
    kind = choice(f"{words.word()} {words.rest()}", GRID_KINDS)
    encounter, board = play.encounter, play.encounter.board
    if kind != board.map.grid_kind:
        board = replace(board, map=_under_another_grid(board.map, kind))
        play.encounter = encounter.with_board(board)
        taken: set[Place] = set()
        for token in (token for token in encounter.tokens_on(board) if not token.carried):
            placed = put_near(board, token, token.point, taken)
            if placed is None:
                raise Refusal("no-way", f"There would be no room for {token.name}.")
            taken.update(filled_by(play.encounter, play.relocate(placed)))
    play.log("edit", None, f"The grid is now {kind}")


def _under_another_grid(map: Map, kind: GridKind) -> Map:
    """Whatever was given as cells becomes the area of those cells, so that nothing moves."""
    if not map.grid.hexes and not kind.startswith("hex"):
        return replace(map, grid_kind=kind)
    grid = Grid.covering(kind, *map.box[2:])
    if max(grid.columns, grid.rows) > limits.CELLS_A_SIDE:
        raise Refusal("not-allowed", f"That grid would be over {limits.CELLS_A_SIDE:,} cells a side.")
    ground = ground_of(map)
    sketched = np.array([SKETCHED in mix for mix in ground.mixes])[ground.mix_at]
    patches = [replace(SKETCHED, cells=_cells(sketched))] if sketched.any() else []
    return replace(
        map,
        grid_kind=kind,
        columns=grid.columns,
        rows=grid.rows,
        sketch=(),
        rock=merged(map.rock + cells_area(map.grid, _cells(ground.solid))),
        edge=map.box,
        terrain=tuple(
            replace(terrain, cells=(), area=terrain.area + cells_area(map.grid, terrain.cells))
            for terrain in (*patches, *map.terrain)
            if terrain.kind != "solid"
        ),
    )


def _cells(mask: np.typing.NDArray[np.bool_]) -> tuple[Cell, ...]:
    return tuple((column, row) for row, column in np.argwhere(mask).tolist())


ORDERS = (
    TableOrder("title", "TEXT", "Name the encounter.", _title),
    TableOrder("option", "KEY VALUE", "Change an option, such as: option turns tokens", _option),
    TableOrder("grid", "|".join(GRID_KINDS), "Lay another grid over the map, at the same scale.", _grid),
)
