"""Which body a pointer or an arrow key means."""

import math
from typing import Literal, NamedTuple, Protocol

from msgspec.structs import replace

from hexstride.caching import cached_on_first_argument
from hexstride.engine.moves.movers import mover_of_class
from hexstride.engine.moves.planning import allowance_of
from hexstride.geometry.grid import Point, grown
from hexstride.model.encounter import Encounter
from hexstride.model.maps import Board
from hexstride.model.tokens import FLY, Token
from hexstride.movement.grid.fringe import bodies_beside_fringe
from hexstride.movement.grid.mover import GridMover
from hexstride.movement.grid.step_graph import Position, step_graph_of
from hexstride.movement.gridless.discs import STAYING, free_space_for, radius_of, snapped
from hexstride.movement.gridless.mover import GridlessMover
from hexstride.movement.map_index import nav_grid_of
from hexstride.movement.space import is_gridless
from hexstride.rulesets.registry import rules_of

Manner = Literal["safest", "cheapest", "shift", "place"]

_NUDGE = 0.5  # Without a grid, a key steers by this part of a cell.


class Aim(NamedTuple):
    """Where a move would end: the point of the body's anchor, its middle, and how the body lies."""

    point: Point
    middle: Point
    squeezed: bool = False
    turned: bool = False

    @classmethod
    def of(cls, body: Position) -> "Aim":
        return cls(body.anchor.point, body.middle, body.drawn_in, body.turned)


class Aimer(Protocol):
    """Turns the pointer and the keys into aims for one token."""

    def at(self, pointer: Point) -> Aim:
        """Choose the body whose middle is nearest the pointer."""

    def steered(self, aim: Aim, across: int, down: int) -> Aim:
        """Move an aim by one press of an arrow key."""


def aimer_for(encounter: Encounter, token_id: int, manner: Manner) -> Aimer:
    token = encounter.walker(encounter.by_id[token_id])
    kind = _GridlessAimer if is_gridless(encounter.board_of(token)) else _GridAimer
    return kind(encounter, token, manner)


class _GridAimer(NamedTuple):
    """Aims at whole places."""

    encounter: Encounter
    token: Token
    manner: Manner

    def at(self, pointer: Point) -> Aim:
        encounter, token, manner = self
        board = encounter.board_of(token)
        pointer = _on_the_map(board, pointer)
        graph = step_graph_of(board, token.size, FLY)
        grid, nav_grid = graph.grid, graph.nav_grid
        cell = grid.cell_at(pointer)
        if not grid.holds(cell):
            cell = min(filter(grid.holds, grid.around(cell)), key=lambda c: math.dist(grid.centre(c), pointer))
            pointer = grid.centre(cell)
        place = nav_grid.place_at(pointer)
        if place is None:
            return Aim(grid.centre(cell), grid.centre(cell))

        near = [place, *(link.place for link in nav_grid.links(place))]
        bodies = [body for body in graph.covering((place,)) if body.has_room]
        if graph.width == 1:
            bodies = bodies or [
                body for p in near if not place.has_room and (body := graph.position(p)) and body.has_room
            ]
        else:
            small = [body for p in near for body in graph.either_way_up(p, drawn_in=True) if body.has_room]
            small = [body for body in small if place in body.places or not place.has_room]
            in_reach = _aims_in_reach(encounter, token.id) if manner != "place" else frozenset()
            if manner == "shift":
                bodies = small if token.drawn_in else bodies or bodies_beside_fringe(graph, place)
            elif against_the_wall := bodies_beside_fringe(graph, place):
                bodies = against_the_wall
            elif not any(Aim.of(body) in in_reach for body in bodies):
                bodies += [body for body in small if not bodies or Aim.of(body) in in_reach]
            # Turning over costs a step, so at the edge of the reach the nearest body may be just too dear.
            if len(in_reach) > 1 and any(body.turned for body in bodies):
                bodies = [body for body in bodies if Aim.of(body) in in_reach] or bodies
        if not bodies:
            return Aim(place.point, place.point)
        best = min(bodies, key=lambda body: math.dist(body.middle, pointer))
        return Aim.of(best)

    def steered(self, aim: Aim, across: int, down: int) -> Aim:
        """On hexes, going straight up or across zigzags, so as to keep its line."""
        graph = step_graph_of(self.encounter.board_of(self.token), self.token.size, FLY)
        grid = graph.grid
        cell = grid.cell_at(aim.point)
        (x, y), goal = grid.centre(cell), (cell[0] + across, cell[1] + down)
        if across and down:
            goal = min(grid.around(cell), key=lambda near: math.dist(grid.centre(near), (x + across, y + down)))
        if not grid.holds(goal):
            return aim
        # Keep to this side of a wall that cuts the next cell, and to full size wherever that fits.
        place = graph.nav_grid.place_at(aim.point)
        here = graph.position(place, aim.squeezed, aim.turned) if place else None
        ends = [edge.to for edge in graph.edges(here) if edge.to.has_room] if here else []
        straight_on = [
            end
            for end in ends
            if end.anchor.cell == goal and (end.turned == aim.turned or end.drawn_in != aim.squeezed)
        ]
        roomy = [body for end in straight_on if end.drawn_in for body in graph.covering(end.places)]
        to = aim.middle[0] + grid.centre(goal)[0] - x, aim.middle[1] + grid.centre(goal)[1] - y
        ahead = [end for end in ends if (end.drawn_in or end.turned != aim.turned) and math.dist(end.middle, to) < 0.8]
        turning = [end for end in ahead if not end.drawn_in]
        if bodies := roomy or [end for end in straight_on if not end.drawn_in] or turning or straight_on or ahead:
            best = min(bodies, key=lambda body: math.dist(body.middle, to))
            return Aim.of(best)
        return self.at(grid.centre(goal) if graph.width == 1 else to)


class _GridlessAimer(NamedTuple):
    """Aims clear of walls, and base to base with whoever is in the way. Only placing can put one disc on another."""

    encounter: Encounter
    token: Token
    manner: Manner

    def at(self, pointer: Point) -> Aim:
        x, y = _on_the_map(self.encounter.board_of(self.token), pointer)
        point = self._centre_for((round(x, 2), round(y, 2)))
        return Aim(point, point)

    def steered(self, aim: Aim, across: int, down: int) -> Aim:
        """Up against a wall or a creature, the next press takes it to the far side."""
        x, y = aim.point
        aims = (self.at((x + across * _NUDGE * n, y + down * _NUDGE * n)) for n in range(1, 13))
        return next((a for a in aims if (a.point[0] - x) * across + (a.point[1] - y) * down > 0.05), aim)

    def _centre_for(self, pointer: Point) -> Point:
        encounter, token, manner = self
        if math.dist(pointer, token.point) < STAYING:
            return token.point
        costs = mover_of_class(encounter, GridlessMover, rules_of(encounter, token), encounter.bearer(token).id).costs
        circles = costs.crowd.circles(pointer, 4)
        if token.carried:
            circles.append((token.point, radius_of(token) + radius_of(costs.token)))
        for centre, radius in circles:
            if manner == "place" and math.dist(centre, pointer) < radius - STAYING:
                return pointer
            if math.dist(centre, pointer) < radius / 4 and (far := math.dist(centre, token.point)):
                # On the middle of another, it comes up on the near side.
                x, y = ((own - theirs) / far * radius / 2 for own, theirs in zip(token.point, centre, strict=True))
                pointer = centre[0] + x, centre[1] + y
        box = grown((*pointer, *pointer), 4)
        space = free_space_for(costs.board, replace(token, mode=FLY), box) if manner == "place" else costs.space(box)
        return snapped(space, pointer, circles) or pointer


def _on_the_map(board: Board, pointer: Point) -> Point:
    left, top, right, bottom = board.map.box
    return min(max(pointer[0], left + 0.2), right - 0.2), min(max(pointer[1], top + 0.2), bottom - 0.2)


@cached_on_first_argument(2)
def _aims_in_reach(encounter: Encounter, token_id: int) -> frozenset[Aim]:
    token = encounter.by_id[token_id]
    rules = rules_of(encounter, token)
    mover = mover_of_class(encounter, GridMover, rules, encounter.bearer(token).id)
    reach = mover.reach(*allowance_of(rules, encounter, token))
    return frozenset(map(Aim.of, mover.costs.stops_in(reach.by_any_route)))


def standing_at(encounter: Encounter, token: Token, aim: Aim) -> Token | None:
    """Give the token as it would stand at the aim, or None if that is in solid ground or off the map."""
    if nav_grid_of(encounter.board_of(token)).place_at(aim.point) is None:
        return None
    return replace(token, point=aim.point, drawn_in=aim.squeezed, turned=aim.turned)
