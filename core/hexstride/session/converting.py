"""Fitting an imported map to the table: its scale, its grid and its rules."""

from msgspec.structs import replace

from hexstride.commands.dispatch import carry_out
from hexstride.errors import BadValue, Refusal
from hexstride.geometry.grid import Grid, GridKind
from hexstride.geometry.shapes import Line
from hexstride.model.encounter import Encounter
from hexstride.model.journal import Command, Game
from hexstride.model.maps import Backdrop, check_map_size
from hexstride.session.session import Session


def converted(session: Session, grid: GridKind | None, cell_px: float | None, rules: str | None) -> Session:
    """A new game that starts from the session's encounter."""
    encounter = _rescaled(session.encounter, cell_px) if cell_px else session.encounter
    commands = [Command("grid", None, (grid,))] if grid else []
    if rules and rules != encounter.rules:
        end, start = ([Command("fight", None, (word,))] * encounter.fight for word in ("end", "start"))
        commands += [*end, Command("rules", None, (rules,)), *start]
    try:
        encounter = carry_out(commands, encounter).encounter
    except Refusal as refusal:
        raise BadValue(refusal.message) from None
    return Session(Game.starting(encounter, session.game.pictures, session.game.remarks), session.source)


def _rescaled(encounter: Encounter, cell_px: float) -> Encounter:
    """The walls stay on the picture, and the cells change size."""
    board = encounter.board
    map, backdrop = board.map, board.map.backdrop
    if backdrop and backdrop.cell_px == cell_px:
        return encounter
    if backdrop is None or encounter.tokens or map.terrain or map.sketch or map.rock:
        raise BadValue("--cell-px is for a map with a picture, and with nothing on it but walls and doors")
    scale = backdrop.cell_px / cell_px

    def scaled(line: Line) -> Line:
        return tuple((x * scale, y * scale) for x, y in line)

    box = 0.0, 0.0, map.box[2] * scale, map.box[3] * scale
    grid = Grid.covering(map.grid_kind, *box[2:])
    check_map_size(grid.columns, grid.rows)
    map = replace(
        map,
        columns=grid.columns,
        rows=grid.rows,
        edge=box,
        walls=tuple(replace(wall, points=scaled(wall.points)) for wall in map.walls),
        doors=tuple(replace(door, points=scaled(door.points)) for door in map.doors),
        backdrop=Backdrop(backdrop.picture, box, cell_px),
    )
    return encounter.with_board(replace(board, map=map))
