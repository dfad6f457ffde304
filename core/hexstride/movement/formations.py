"""Where the members of a formation stand at the end of a march, with a grid or without one."""

import math
from collections.abc import Sequence
from functools import partial
from itertools import pairwise
from typing import NamedTuple

from hexstride.geometry.grid import Point
from hexstride.model.encounter import Encounter
from hexstride.model.formations import Station
from hexstride.model.maps import Board
from hexstride.model.tokens import Token
from hexstride.movement import creatures
from hexstride.movement.map_index import nav_grid_of
from hexstride.movement.space import space_of
from hexstride.movement.target import Target
from hexstride.pausing import Stages

_STEPS_OF_A_HEADING = 4
_SIDESTEP = math.radians(61)  # A step that veers no more than this is not yet a turn.
_RANK_DEPTH = 0.6  # On hexes, those who walk abreast are staggered by half a cell.
_PASSAGE = 0.6  # A passage is at most this wide, for its length.
_SIDEWAYS = 0.25  # A spot that is taken is tried again at intervals of this many cells to each side.
_MOST_ROWS_BACK = 8  # One who finds no room within so many rows of its rank is left to follow in file.
_WALL_DISTANCES = [n / 2 + 0.1 for n in range(1, 8)]  # A wall is looked for at these many cells to the side.
_MOST_ASIDE, _MOST_BEHIND = 8, 60  # Room is looked for no further than these many cells from a spot, and the leader.
_BENDS = [math.radians(degrees) for size in (0, 30, 45, 60, 90) for degrees in dict.fromkeys((size, -size))]


class Row(NamedTuple):
    """A line across the way, with the heading that the march has there."""

    middle: Point
    heading: float

    def spot(self, behind: float, right: float) -> Point:
        (x, y), cos, sin = self.middle, math.cos(self.heading), math.sin(self.heading)
        return round(x - behind * cos - right * sin, 9), round(y - behind * sin + right * cos, 9)

    def station(self, token: int, point: Point) -> Station:
        x, y = point[0] - self.middle[0], point[1] - self.middle[1]
        cos, sin = math.cos(self.heading), math.sin(self.heading)
        return Station(token, round(-x * cos - y * sin, 9), round(y * cos - x * sin, 9))


def angle_between(one: float, other: float) -> float:
    return abs(math.remainder(one - other, math.tau))


def _direction(start: Point, end: Point) -> float:
    return math.atan2(end[1] - start[1], end[0] - start[0])


def _heading_along(points: Sequence[Point], usual: float | None) -> float:
    """Give the heading of a line's first step, but let a sidestep pass, or the ranks would swing at every zigzag."""
    points = points[: _STEPS_OF_A_HEADING + 1]
    steps, overall = [_direction(*step) for step in pairwise(points)], _direction(points[0], points[-1])
    main = min(
        steps,
        key=lambda step: (round(angle_between(step, overall), 2), 0 if usual is None else angle_between(step, usual)),
    )
    return main if angle_between(main, steps[0]) <= _SIDESTEP else steps[0]


def _is_open(board: Board, start: Point, end: Point) -> bool:
    """Say whether one could walk straight from one point to the other, creatures aside."""
    grid = board.map.grid
    return grid.holds(grid.cell_at(end)) and nav_grid_of(board).is_clear([start, end])


def row_at_start(board: Board, line: Sequence[Point], usual: float | None = None) -> Row:
    """Give the row where a line starts. In a passage it lies square to the walls, though the line may cut across.

    Between two headings that suit the line equally, the one nearer to the `usual` is taken.
    """
    middle, heading, first_step = line[0], _heading_along(line, usual), _direction(*line[:2])

    def width(row: Row) -> float:
        sides = (
            next((far for far in _WALL_DISTANCES if not _is_open(board, middle, row.spot(0, side * far))), math.inf)
            for side in (1, -1)
        )
        return sum(sides)

    square = sorted((n * math.pi / 2 for n in range(4)), key=lambda axis: angle_between(axis, heading))
    if angle_between(square[0], heading) < 1e-6:
        return Row(middle, square[0])
    near = (axis for axis in square if min(angle_between(axis, each) for each in (heading, first_step)) <= _SIDESTEP)
    rows = (Row(middle, axis) for axis in near)
    walled = sorted(
        (row for row in rows if width(row) < math.inf), key=lambda row: angle_between(row.heading, first_step)
    )
    # A room that is nearly as wide as it is long does not say which way they face.
    if len(walled) > 1 and width(walled[1]) > _PASSAGE * width(walled[0]):
        del walled[1:]
    return min([*walled, Row(middle, heading)], key=width)


def a_cell_apart(points: Sequence[Point]) -> list[Point]:
    """Thin out a trail. One that is shorter than a cell keeps its two ends."""
    kept = list(points[:1])
    for point in points:
        if math.dist(point, kept[-1]) > 0.999:
            kept.append(point)
    return kept if len(kept) > 1 or points[0] == points[-1] else [points[0], points[-1]]


class FormingUp:
    """Finds the followers' spots round a leader who has arrived. The encounter holds none of the followers.

    The trail runs back from the leader, and `facing` is the heading with which she set off.
    """

    def __init__(self, encounter: Encounter, leader: Token, trail: Sequence[Point], facing: float) -> None:
        board = encounter.board_of(leader)
        self._space, self._grid = space_of(board), board.map.grid
        self._standing = [t for t in encounter.tokens_on(board) if not (t.carried or t.dead)]
        self._encounter, self._board = encounter, board
        self._leader, self._trail, self._facing = leader, trail, facing
        self._rows: list[Row] = []
        self._rows.append(self._row_on_the_trail(0))
        self.heading = math.remainder(self._rows[0].heading, math.tau)

    def spots(self, stations: Sequence[tuple[Token, Station]]) -> Stages[list[Token]]:
        """Give each follower as it would stand, the front rank first. One who finds no room is left out."""
        ranks: list[list[tuple[Token, Station]]] = []
        for member in sorted(stations, key=lambda member: member[1].behind):
            if not ranks or member[1].behind - ranks[-1][0][1].behind > _RANK_DEPTH:
                ranks.append([])
            ranks[-1].append(member)
        for rank in ranks:
            rank.sort(key=lambda member: round(abs(member[1].right), 2))
        return self._unbent([member for rank in ranks for member in rank]) or (yield from self._along_the_trail(ranks))

    def _unbent(self, members: Sequence[tuple[Token, Station]]) -> list[Token]:
        """Place the whole formation in its own shape, or nobody if one of them has no room."""
        front, placed = self._rows[0], list[Token]()
        for token, station in members:
            if not (there := self._stand(token, front.middle, front.spot(station.behind, station.right), placed)):
                return []
            placed.append(there)
        return placed

    def _along_the_trail(self, ranks: Sequence[Sequence[tuple[Token, Station]]]) -> Stages[list[Token]]:
        """Lay the ranks across the leader's trail. Those who do not fit drop back, and push back the ranks behind."""
        rights = [0, *(station.right for rank in ranks for _, station in rank)]
        width = math.ceil(min(_MOST_ASIDE, 1.5 * (max(rights) - min(rights))) / _SIDEWAYS)
        sideways = [n * _SIDEWAYS for size in range(1, width + 1) for n in (size, -size)]
        placed: list[Token] = []
        rows_back = 0
        for rank in ranks:
            waiting = list(rank)
            for back in range(rows_back, rows_back + _MOST_ROWS_BACK):
                # All who can keep their own file do so, before the rest look for room beside them.
                for shifts in ([0.0], sideways):
                    for token, station in list(waiting):
                        yield
                        if there := self._in_row(token, station.behind + back, station.right, shifts, placed):
                            placed.append(there)
                            waiting.remove((token, station))
                            rows_back = back
                if not waiting:
                    break
        return placed

    def _in_row(
        self, token: Token, behind: float, right: float, shifts: Sequence[float], placed: Sequence[Token]
    ) -> Token | None:
        number = max(0, math.floor(behind + 0.25))
        if number > _MOST_BEHIND or (row := self._row(number)) is None:
            return None
        inwards = -1 if right > 0 else 1
        # On a grid, several shifts come to the same cell, and only the one nearest its centre is tried.
        by_cell: dict[Point, list[Point]] = {}
        for spot in (row.spot(behind - number, right + shift * inwards) for shift in shifts):
            by_cell.setdefault(self._space.snapped(spot), []).append(spot)
        spots = (min(alike, key=partial(math.dist, centre)) for centre, alike in by_cell.items())
        return next(filter(None, (self._stand(token, row.middle, spot, placed) for spot in spots)), None)

    def _row_on_the_trail(self, number: int) -> Row:
        rest = self._trail[number:]
        heading = self._facing
        if rest[1:]:
            heading = row_at_start(self._board, rest, self._facing + math.pi).heading + math.pi
        if number and angle_between(heading, (ahead := self._rows[number - 1]).heading) < 1e-6:
            # The files stay straight where the leader has only drifted a little to one side.
            straight = self._space.snapped(ahead.spot(1, 0))
            is_open = all(_is_open(self._board, point, straight) for point in (ahead.middle, rest[0]))
            if is_open and math.dist(straight, rest[0]) < 1.01:
                return Row(straight, heading)
        return Row(rest[0], heading)

    def _row(self, number: int) -> Row | None:
        """Beyond the start of the trail, the way is followed back as straight as it allows."""
        while len(self._rows) < min(number + 1, len(self._trail)):
            self._rows.append(self._row_on_the_trail(len(self._rows)))
        while number >= len(self._rows):
            last, seen = self._rows[-1], [row.middle for row in self._rows]
            bent = (Row(last.middle, last.heading + bend).spot(1, 0) for bend in _BENDS)
            onward = (self._space.snapped(point) for point in bent if _is_open(self._board, last.middle, point))
            point = next((p for p in onward if all(math.dist(p, other) > 0.5 for other in seen)), None)
            if point is None:
                return None
            self._rows.append(Row(point, _direction(point, last.middle)))
        return self._rows[number]

    def _stand(self, token: Token, origin: Point, middle: Point, placed: Sequence[Token]) -> Token | None:
        """Give the token with its middle there, if it has room and no wall parts it from the origin."""
        is_taken = any(math.dist(middle, other.point) < _SIDEWAYS for other in (*placed, self._leader))
        if is_taken or not _is_open(self._board, origin, middle):
            return None
        own = self._space.body(token).middle
        anchor = middle[0] + token.point[0] - own[0], middle[1] + token.point[1] - own[1]
        there = self._put(token, anchor)
        if there is None or there.drawn_in:
            return None
        near = [other for other in self._standing if creatures.share_a_height(self._encounter, there, other)]
        return None if self._space.overlaps_any(there, [*placed, *near]) else there

    def _put(self, token: Token, point: Point) -> Token | None:
        target = Target.at(self._grid, point, token.turned)
        there = self._space.put(token, target, squeezed=False) if self._grid.holds(target.cell) else None
        return there if there and self._space.has_footing(there) else None
