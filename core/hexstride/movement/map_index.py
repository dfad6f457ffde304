"""What is worked out once from a map: its obstacles, and the terrain of each cell."""

from collections.abc import Callable
from fractions import Fraction
from functools import lru_cache, partial

import numpy as np
from msgspec.structs import replace
from numpy.typing import NDArray

from hexstride.caching import cached_by_identity, cached_on_first_argument
from hexstride.geometry.grid import Cell
from hexstride.geometry.nav_grid import Chunks, NavGrid
from hexstride.geometry.obstacles import Obstacles
from hexstride.geometry.places import Place
from hexstride.geometry.shapes import Area, LineIndex, cells_under
from hexstride.geometry.sight import Revealed, revealed
from hexstride.model.maps import DIFFICULT, SOLID, Board, Map, Terrain
from hexstride.movement.relief import relief_of
from hexstride.points import ZERO

SKETCHED = Terrain("difficult")  # The terrain of the cells that a map's sketch marks as difficult.


def worst_of(terrains: tuple[Terrain, ...]) -> Terrain | None:
    """Where terrains overlap, the dearest counts, and it is closed to mounts, or deep, if any of them is."""
    worst = max(terrains, key=lambda terrain: (terrain.extra, not terrain.deep), default=None)
    if worst and not worst.deep and any(terrain.deep for terrain in terrains):
        worst = replace(worst, deep=True)
    return replace(worst, mounts=False) if worst and worst.mounts and not all(t.mounts for t in terrains) else worst


class MapIndex:
    """A map in the form that movement and sight look things up in. The map holds it: see `map_index_of`."""

    def __init__(self, map: Map) -> None:
        self.grid = map.grid
        self.relief = relief_of(map)
        shape = map.rows, map.columns
        sketch = np.frombuffer("".join(map.sketch).encode(), np.uint8).reshape(shape) if map.sketch else np.zeros(shape)
        self.solid: NDArray[np.bool_] = sketch == ord(SOLID)
        # Each cell holds the number of its mix of terrains.
        self.mixes: list[tuple[Terrain, ...]] = [(), (SKETCHED,)]
        self.mix_at: NDArray[np.int32] = (sketch == ord(DIFFICULT)).astype(np.int32)
        for terrain in map.terrain:
            self._add_terrain(terrain)
        self.is_harmful = any(terrain.harm for terrain in map.terrain)
        # Without a grid, a polygon of terrain counts by its true shape and not by cells.
        self.shaped = [each for each in map.terrain if map.grid_kind == "none" and each.area and each.kind != "solid"]
        self.roads = [terrain for terrain in map.terrain if terrain.extra < 0]
        for prop in map.props:
            if (
                prop.effect != "decoration"
                and not prop.height
                and self.grid.holds(cell := self.grid.cell_at(prop.point))
            ):
                self._add_terrain(Terrain(prop.effect, (cell,), name=prop.kind))

        self.obstacles = Obstacles(
            self.grid,
            solid=self.solid,
            rock=map.rock,
            edge=map.edge,
            walls=[wall.points for wall in map.walls if wall.kind == "wall" and wall.height is None],
            windows=[wall.points for wall in map.walls if wall.kind == "window" and wall.height is None],
            doors=[door.points for door in map.doors],
        )
        self.barriers = [wall for wall in map.walls if wall.kind == "barrier"]
        self._barrier_lines = LineIndex([wall.points for wall in self.barriers])
        # There is a nav grid for each set of shut doors, and they share the chunks that no door affects.
        chunks: Chunks = {}
        nav_grid_with = lru_cache(maxsize=8)(partial(NavGrid, self.obstacles, chunks=chunks))
        self.nav_grid_for: Callable[[Board], NavGrid] = cached_by_identity(lambda board: nav_grid_with(board.shut), 4)
        self._revealed = None if map.within is None else revealed(map.within)

    def is_revealed(self, place: Place) -> bool:
        return self._revealed is None or self._revealed.holds(place.point)

    def is_plain(self, place: Place) -> bool:
        """Whether the place has no terrain, and is not under the fog."""
        return not self.mix_at.item(place.cell[1], place.cell[0]) and self.is_revealed(place)

    def terrain_at(self, cell: Cell) -> tuple[Terrain, ...]:
        return self.mixes[self.mix_at.item(cell[1], cell[0])]

    def barrier_cost(self, start: Cell, end: Cell) -> Fraction:
        if not self.barriers:
            return ZERO
        crossed = self._barrier_lines.crossed(self.grid.centre(start), self.grid.centre(end))
        return max((self.barriers[number].cost for number in crossed), default=ZERO)

    def _add_terrain(self, terrain: Terrain) -> None:
        named = np.array(terrain.cells, np.intp).reshape(-1, 2)[:, ::-1]
        cells = tuple(np.concatenate([named, cells_under(self.grid, terrain.area)]).T)
        if terrain.kind == "solid":
            self.solid[cells] = True
            return
        before, which = np.unique(self.mix_at[cells], return_inverse=True)
        self.mix_at[cells] = len(self.mixes) + which
        self.mixes += [(*self.mixes[mix], terrain) for mix in before]


@cached_on_first_argument()
def map_index_of(map: Map) -> MapIndex:
    return MapIndex(map)


def nav_grid_of(board: Board) -> NavGrid:
    return map_index_of(board.map).nav_grid_for(board)


@cached_on_first_argument()
def _revealed_areas(map: Map) -> Callable[[Area], Revealed]:
    return cached_by_identity(lru_cache(maxsize=8)(revealed), 8)


def revealed_on(map: Map, area: Area) -> Revealed:
    """Like `revealed`, but the map keeps the result, for an area of its fog that will be asked about again."""
    return _revealed_areas(map)(area)
