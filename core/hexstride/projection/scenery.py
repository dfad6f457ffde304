"""A map as scenery, a tile at a time."""

import math
from itertools import pairwise

import numpy as np
from numpy.typing import NDArray

from hexstride.caching import cached_on_first_argument
from hexstride.frame.scenery import TILE, Barrier, Patch, Scenery, Segment, Tile
from hexstride.geometry.grid import Box, Cell, grown
from hexstride.geometry.obstacles import ROCK_FACE, WALL, WINDOW, Segments
from hexstride.geometry.shapes import Region, cells_area, clipped, inset, merged, rounded
from hexstride.geometry.sight import as_drawn
from hexstride.model.maps import Map, Terrain
from hexstride.movement.map_index import map_index_of
from hexstride.projection.heights import heights_frame_of
from hexstride.units import figure_shown


@cached_on_first_argument(2)
def scenery_of(map: Map, picture: bytes | None, unit: str, *, metric: bool) -> Scenery:
    tiles = _TileCutter(map)
    return Scenery(
        grid=map.grid,
        box=map.box,
        picture=picture,
        picture_box=map.backdrop.box if map.backdrop else map.box,
        rock=map.rock,
        barriers=tuple(
            Barrier(wall.points, f"+{figure_shown(wall.cost, unit, metric=metric)}")
            for wall in tiles.map_index.barriers
        ),
        tile=tiles.tile,
        overview=tiles.overview,
        all_walls=tiles.all_walls,
        heights=heights_frame_of(map, metric=metric),
    )


def _pairs(segments: Segments) -> tuple[Segment, ...]:
    return tuple(((a[0], a[1]), (b[0], b[1])) for a, b in segments.tolist())


class _TileCutter:
    """It cuts a map into tiles of scenery, each when it is asked for."""

    def __init__(self, map: Map) -> None:
        self.map_index = map_index_of(map.bare)
        self.props, self.is_cut_off = map.props, map.edge is not None
        self.obstacles = self.map_index.obstacles
        self.rock = Region(map.rock)
        self.regions = {terrain: Region(terrain.area) for terrain in map.terrain if terrain.area}

    def tile(self, tile: Cell) -> Tile:
        box = grown((tile[0] * TILE, tile[1] * TILE, (tile[0] + 1) * TILE, (tile[1] + 1) * TILE), 1)
        grid, obstacles = self.map_index.grid, self.obstacles
        cells = list(grid.cells_in(box))
        floor = tuple(filter(obstacles.is_floor, cells))
        walls = [piece for wall in _pairs(obstacles.segments_in(box, [WALL])) for piece in clipped(wall, box)]
        faces = _pairs(obstacles.segments_in(box, [ROCK_FACE])) + _pairs(obstacles.solid_faces(box, inner=True))
        return Tile(
            floor=floor,
            rock=merged(self.rock.within(box) + cells_area(grid, filter(obstacles.is_solid, cells))),
            faces=tuple(filter(self._meets_floor, faces)),
            walls=tuple(segment for line in as_drawn(walls) for segment in pairwise(line)),
            windows=_pairs(obstacles.segments_in(box, [WINDOW])),
            patches=self._patches(floor, box),
            props=tuple((prop.kind, prop.point) for prop in self.props if grid.cell_at(prop.point) in floor),
            margin=self._margin(floor),
        )

    def _margin(self, floor: tuple[Cell, ...]) -> tuple[Cell, ...]:
        grid = self.map_index.grid
        if not (self.is_cut_off and grid.hexes):
            return ()
        outermost = (cell for cell in floor if cell[0] in (0, grid.columns - 1) or cell[1] in (0, grid.rows - 1))
        return tuple(sorted({other for cell in outermost for other in grid.beside(cell) if not grid.holds(other)}))

    def _meets_floor(self, face: Segment) -> bool:
        """Where solid cells lie against other rock, there is no wall to draw."""
        (ax, ay), (bx, by) = face
        aside = 0.001 / math.dist(*face)
        sides = [((ax + bx) / 2 + way * (ay - by), (ay + by) / 2 + way * (bx - ax)) for way in (aside, -aside)]
        return not all(
            self.obstacles.is_solid(self.map_index.grid.cell_at(side)) or self.obstacles.is_void(side) for side in sides
        )

    def _patches(self, floor: tuple[Cell, ...], box: Box) -> tuple[Patch, ...]:
        counted: dict[Terrain, list[Cell]] = {}
        for cell in floor:
            for terrain in self.map_index.terrain_at(cell):
                counted.setdefault(terrain, []).append(cell)
        patches, grid = [], self.map_index.grid
        for terrain in self.map_index.shaped:
            cells = counted.pop(terrain, [])
            area = self.regions[terrain].within(box) + cells_area(grid, filter(set(terrain.cells).__contains__, cells))
            if area and terrain.kind != "solid":
                patches.append(Patch(terrain.kind, terrain.hidden, merged(area), tuple(cells), cuts_cells=True))
        for terrain, cells in counted.items():
            # Terrain shows the cells that it counts for. Water also keeps the shore that it was drawn with.
            shore = terrain.kind == "water" and terrain in self.regions and not terrain.cells
            area = cells_area(grid, cells)
            area = self.regions[terrain].within(box) + inset(area, 0.12) if shore else area
            if terrain.kind != "solid":
                area = rounded(area, 0.3) if terrain.kind == "water" else area
                patches.append(Patch(terrain.kind, terrain.hidden, area, tuple(cells)))
        return tuple(patches)

    def overview(self) -> NDArray[np.uint8]:
        return np.where(self.map_index.solid, 1, 2 * (self.map_index.mix_at > 0)).astype(np.uint8)

    def all_walls(self) -> Segments:
        return self.obstacles.segments_in(self.map_index.grid.box, [WALL, WINDOW, ROCK_FACE])
