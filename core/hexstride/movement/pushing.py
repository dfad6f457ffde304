"""The line along which a creature is pushed or pulled, with a grid or without one."""

import math
from collections.abc import Iterator
from itertools import count
from typing import Literal, NamedTuple

from msgspec.structs import replace

from hexstride.geometry.grid import Point
from hexstride.model.encounter import Encounter
from hexstride.model.maps import Board
from hexstride.model.tokens import FLY, Token
from hexstride.movement import creatures
from hexstride.movement.footing import bottom_under, ground_under, height_aloft
from hexstride.movement.grid.step_graph import step_graph_of
from hexstride.movement.map_index import map_index_of, nav_grid_of
from hexstride.movement.relief import LEVEL, relief_with_pits
from hexstride.movement.space import is_gridless, space_of
from hexstride.movement.target import Target
from hexstride.movement.zones import is_caught, walls_on

Obstacle = Literal["wall", "map-edge", "rise"]

_PACES_A_CELL = 10
_ROUNDING = 1e-3


class PushStep(NamedTuple):
    """One part of a push: a cell on a grid, and a short length without one."""

    token: Token  # This is the token as it is after the pace, at the height from which it would fall.
    drops: bool = False  # It has gone over an edge.


def paces_of_push(encounter: Encounter, token: Token, heading: Point) -> Iterator[PushStep | Obstacle | Token]:
    """Yield the paces of a push without a limit. The last item is what stops it: an obstacle or a creature."""
    board = encounter.board_of(token)
    space = space_of(board)
    others = [t for t in encounter.tokens_on(board) if t.id != token.id and creatures.takes_room(t)]
    others = [t for t in others if not (is_gridless(board) and _meets(encounter, token, t))]
    is_aloft = token.mode == FLY or height_aloft(board, token) > 0
    here = token
    for spot in (_free_spots if is_gridless(board) else _grid_spots)(board, token, heading):
        pace = spot if isinstance(spot, str) else _pace(encounter, here, spot, is_aloft=is_aloft)
        if isinstance(pace, str):
            yield pace
            return
        there = pace.token
        landed = replace(there, elevation=bottom_under(board, there)) if pace.drops else there
        near = [t for t in others if space.overlaps_any(there, [t])]
        if other := next((t for t in near if _meets(encounter, there, t) or _meets(encounter, landed, t)), None):
            yield other
            return
        yield pace
        here = there


def _meets(encounter: Encounter, token: Token, other: Token) -> bool:
    is_level = creatures.share_a_height(encounter, token, other)
    return is_level and space_of(encounter.board_of(token)).overlaps_any(token, [other])


def _pace(encounter: Encounter, here: Token, there: Token, *, is_aloft: bool) -> PushStep | Obstacle:
    """Judge the heights, low walls and walls of force between two spots that the map's own walls do not part."""
    board = encounter.board_of(here)
    space, relief, grid = space_of(board), relief_with_pits(board.map), board.map.grid
    start, end, there = space.body(here), space.body(there), replace(there, elevation=here.elevation)
    walls = walls_on(encounter, board.id)
    if (walls and walls.stops(start.middle, end.middle)) or any(
        zone.blocks_feet and is_caught(encounter, zone, there) and not is_caught(encounter, zone, here)
        for zone in encounter.zones
    ):
        return "wall"
    if not is_aloft and map_index_of(board.map).barrier_cost(grid.cell_at(here.point), grid.cell_at(there.point)):
        return "wall"
    if relief is None:
        return PushStep(there, drops=is_aloft and here.mode != FLY)
    if any(top > here.elevation for _, top in relief.walls_crossed(start.middle, end.middle)):
        return "wall"
    before, after = relief.under(start.places), relief.under(end.places)
    # One that was only placed over a pit stands at the height of its rim.
    before = before if before.height == here.elevation else LEVEL._replace(height=here.elevation)
    if not is_aloft and relief.is_ordinary(before, after) and not _is_pit(board, there):
        return PushStep(replace(there, elevation=after.height))
    if after.height > here.elevation:
        return "rise"
    return PushStep(there, drops=here.mode != FLY and after.height < here.elevation)


def _is_pit(board: Board, token: Token) -> bool:
    """A slope beside a pit does not make its brink a step."""
    return bottom_under(board, token) < min(token.elevation, ground_under(board, token))


def _grid_spots(board: Board, token: Token, heading: Point) -> Iterator[Token | Obstacle]:
    graph, grid = step_graph_of(board, token.size, FLY), board.map.grid
    body = space_of(board).body(token)
    position, origin = graph.standing(body.anchor, body.drawn_in, body.turned), body.anchor.cell
    x, y = grid.centre(origin)

    def alignment(centre: Point) -> float:
        along = (centre[0] - x) * heading[0] + (centre[1] - y) * heading[1]
        return round(along / math.dist(centre, (x, y)), 6)

    for steps in count(1):
        onward = (cell for cell in grid.around(position.anchor.cell) if grid.steps_between(origin, cell) == steps)
        cell = max(onward, key=lambda each: alignment(grid.centre(each)))
        ends = (edge.to for edge in graph.edges(position) if edge.to.lies_as(position) and edge.to.has_room)
        end = next((each for each in ends if each.anchor.cell == cell), None)
        if end is None:
            cells = grid.body(cell, graph.width - position.drawn_in, position.turned)
            yield "wall" if all(_is_on_the_map(board, grid.centre(each)) for each in cells) else "map-edge"
            return
        position = end
        yield replace(token, point=end.anchor.point)


def _free_spots(board: Board, token: Token, heading: Point) -> Iterator[Token | Obstacle]:
    space, nav_grid, flier = space_of(board), nav_grid_of(board), replace(token, mode=FLY)
    (x, y), last, unit = token.point, token.point, math.hypot(*heading) * _PACES_A_CELL
    for paces in count(1):
        point = round(x + heading[0] * paces / unit, 4), round(y + heading[1] * paces / unit, 4)
        put = space.put(flier, Target.at(board.map.grid, point), squeezed=False)
        fits = put is not None and math.dist(put.point, point) < _ROUNDING and space.has_footing(put)
        if not (fits and _is_on_the_map(board, point) and nav_grid.is_clear([last, point])):
            ahead = point[0] + heading[0] * _PACES_A_CELL / 2 / unit, point[1] + heading[1] * _PACES_A_CELL / 2 / unit
            yield "wall" if _is_on_the_map(board, ahead) else "map-edge"
            return
        last = point
        yield replace(token, point=point)


def _is_on_the_map(board: Board, point: Point) -> bool:
    left, top, right, bottom = board.map.box
    return left < point[0] < right and top < point[1] < bottom and board.map.grid.holds(board.map.grid.cell_at(point))
