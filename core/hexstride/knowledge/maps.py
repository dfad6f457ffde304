"""A board as the players know it."""

from collections.abc import Callable, Iterator

import numpy as np
from msgspec.structs import replace

from hexstride.caching import cached_by_identity, cached_on_first_argument
from hexstride.geometry.grid import Cell
from hexstride.geometry.shapes import Area, LineIndex
from hexstride.geometry.sight import Revealed, as_drawn
from hexstride.model.maps import DIFFICULT, FLOOR, SOLID, Board, DoorState, Fog, GroundPatch, Map, Terrain, Wall
from hexstride.movement.map_index import SKETCHED, map_index_of, revealed_on
from hexstride.movement.relief import relief_of


def known_board(board: Board) -> Board:
    """Build a board as the players know it.

    Each door is as it was last seen. A closed secret one is wall, and a lock shows only when it is tried.
    """
    return _known_boards(board.map)(board)


@cached_on_first_argument()
def _known_boards(map: Map) -> Callable[[Board], Board]:
    return cached_by_identity(_as_known, 4)


def _as_known(board: Board) -> Board:
    fog, doors = board.fog, board.map.doors
    is_open = [n in fog.seen_open if fog.kind == "vision" else state.open for n, state in enumerate(board.doors)]
    unnoticed = frozenset(number for number, state in enumerate(board.doors) if state.secret and not is_open[number])
    shown = tuple(
        number
        for number, door in enumerate(doors)
        if number not in unnoticed and (fog.kind == "off" or revealed_on(board.map, fog.explored).touches(door.points))
    )
    map = _without_secrets(board.map, unnoticed)
    if fog.kind != "off":
        map = _explored_part(map, fog.explored, tuple(doors[number].name for number in shown), fog.kind == "vision")
    return Board(
        board.id,
        map,
        tuple(DoorState(open=is_open[number]) for number in shown),
        Fog(fog.kind, fog.explored, fog.in_sight) if fog.kind != "off" else Fog(),
        tuple(mark for mark in board.marks if not mark.private),
    )


def without_hidden_terrain(board: Board) -> Board:
    """Give the same object if the board has none."""
    map = _without_secrets(board.map, frozenset())
    return board if map is board.map else replace(board, map=map)


@cached_on_first_argument(4)
def _without_secrets(map: Map, unnoticed: frozenset[int]) -> Map:
    if not unnoticed and not any(terrain.hidden or terrain.notes for terrain in map.terrain):
        return map
    return replace(
        map,
        walls=(*map.walls, *(Wall(map.doors[number].points) for number in sorted(unnoticed))),
        doors=tuple(door for number, door in enumerate(map.doors) if number not in unnoticed),
        terrain=tuple(replace(t, notes="") if t.notes else t for t in map.terrain if not t.hidden),
    )


@cached_on_first_argument(4)
def _explored_part(map: Map, explored: Area, doors: tuple[str, ...], by_sight: bool) -> Map:
    """Cut a map down to what has been explored.

    Sight stops at the face of solid ground, so with `by_sight` a face is enough to know a solid cell.
    """
    seen, ground, grid = revealed_on(map, explored), map_index_of(map.bare), map.grid
    columns, rows = grid.span(seen.box)
    window = np.s_[rows.start : rows.stop, columns.start : columns.stop]

    def cells_of(mask: np.typing.NDArray[np.bool_]) -> list[Cell]:
        return [(column + columns.start, row + rows.start) for row, column in np.argwhere(mask[window]).tolist()]

    sketch = np.full((map.rows, map.columns), ord(FLOOR), np.uint8)
    patches: dict[Terrain, list[Cell]] = {}
    for cell in seen.cells(grid, cells_of(ground.mix_at > 0)):
        for terrain in ground.terrain_at(cell):
            patches.setdefault(terrain, []).append(cell)
    solid = seen.cells(grid, cells_of(ground.solid), by_a_face=by_sight)
    for mark, cells in ((DIFFICULT, patches.pop(SKETCHED, [])), (SOLID, solid)):
        for column, row in cells:
            sketch[row, column] = ord(mark)

    kinds: dict[Wall, list[Wall]] = {}
    for wall in (map.walls[number] for number in _wall_index(map).near(seen.box)):
        kinds.setdefault(replace(wall, points=()), []).append(wall)
    walls = [
        replace(kind, points=line)
        for kind in sorted(kinds, key=lambda kind: (kind.kind, kind.cost, -1 if kind.height is None else kind.height))
        for line in as_drawn(seen.lines([wall.points for wall in kinds[kind]]))
    ]
    return Map(
        map.grid_kind,
        map.columns,
        map.rows,
        map.cell_feet,
        cell_miles=map.cell_miles,
        sketch=tuple(row.tobytes().decode() for row in sketch),
        rock=seen.area_in(map.rock),
        edge=map.edge,
        within=explored,
        walls=tuple(walls),
        doors=tuple(door for door in map.doors if door.name in doors),
        terrain=tuple(_terrain_known(map, seen, patches)),
        backdrop=map.backdrop,
        ground=tuple(_ground_known(map, seen, by_sight)),
        props=tuple(prop for prop in map.props if seen.cells(grid, [grid.cell_at(prop.point)], by_a_face=by_sight)),
    )


@cached_on_first_argument()
def _wall_index(map: Map) -> LineIndex:
    return LineIndex([wall.points for wall in map.walls])


def _terrain_known(map: Map, seen: Revealed, cells_seen: dict[Terrain, list[Cell]]) -> Iterator[Terrain]:
    """On a grid, terrain is known by the cells that it counts for. Without one, a polygon keeps its true shape."""
    shaped = map_index_of(map.bare).shaped
    yield from (replace(each, cells=tuple(cells), area=()) for each, cells in cells_seen.items() if each not in shaped)
    for terrain in shaped:
        cells = tuple(filter(set(terrain.cells).__contains__, cells_seen.get(terrain, ())))
        area = seen.area_in(terrain.area)
        if cells or area:
            yield replace(terrain, cells=cells, area=area)


def _ground_known(map: Map, seen: Revealed, by_sight: bool) -> Iterator[GroundPatch]:
    """Give one patch for each height, so that nothing shows of how the rest of the ground was drawn."""
    relief = relief_of(map.bare)
    if relief and map.grid_kind == "none":
        areas = ((footing, seen.area_in(area)) for footing, area in relief.areas.items())
        yield from (GroundPatch(footing.height, (), area, footing.slope) for footing, area in areas if area)
    elif relief:
        for footing, cells in relief.cells_by_footing():
            if known := seen.cells(map.grid, cells, by_a_face=by_sight):
                yield GroundPatch(footing.height, tuple(known), (), footing.slope)
