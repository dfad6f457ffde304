"""Seeing a part of a creature. Its lines are those of cover, so a target that can be hit round a corner is seen."""

from collections.abc import Iterator, Sequence
from itertools import compress, product

from hexstride.geometry.cover import Pair
from hexstride.geometry.grid import Point
from hexstride.knowledge.passing import Footfall, at_footfall, move_a_cloud
from hexstride.knowledge.senses import can_make_out, points_of
from hexstride.model.encounter import Encounter
from hexstride.model.maps import Board
from hexstride.model.tokens import Token
from hexstride.movement.creatures import body_of
from hexstride.movement.grid.step_graph import Position
from hexstride.movement.map_index import nav_grid_of
from hexstride.movement.relief import relief_of
from hexstride.movement.skyline import clears
from hexstride.movement.space import space_of


def standing_in(board: Board, token: Token, position: Position) -> Token:
    """One that stands on the ground would stand on the ground there too."""
    return at_footfall(board, token, Footfall(position.anchor.point, position.drawn_in, position.turned))


def glimpses(encounter: Encounter, viewer: Token, token: Token) -> bool:
    """Say whether one token sees any part of another."""
    return viewer.board == token.board and bool(glimpsed_in(encounter, viewer, token, [body_of(encounter, token)]))


def glimpsed_in(encounter: Encounter, viewer: Token, token: Token, positions: Sequence[Position]) -> set[Position]:
    """Give the positions in which the viewer would see some of the token. Its light or cloud goes too."""
    if viewer.dead:
        return set()
    bearer, board, eyes = encounter.bearer(token), encounter.board_of(token), points_of(encounter, viewer)
    space = space_of(board)
    has_light = any(each.light and each.light.on for each in (bearer, *encounter.carried_by(bearer)))
    changes_the_view = has_light or move_a_cloud(encounter, [bearer.id])

    def corners(body: Position) -> Iterator[Point]:
        return (corner for cell in space.corners(body) for corner in cell)

    def middles(body: Position) -> Iterator[Pair]:
        return product(eyes, (place.point for place in body.places))

    def is_made_out(at: Position) -> bool:
        there = encounter.with_tokens(standing_in(board, bearer, at)) if changes_the_view and at != here else encounter
        return any(can_make_out(there, viewer, *line, invisible=not token.effects.seen) for line in middles(at))

    here, own = body_of(encounter, token), list(corners(body_of(encounter, viewer)))
    in_line = _with_a_clear_line(encounter, viewer, token, [(at, line) for at in positions for line in middles(at)])
    others = [(at, line) for at in positions if at not in in_line for line in product(own, corners(at))]
    return set(filter(is_made_out, in_line | _with_a_clear_line(encounter, viewer, token, others)))


def _with_a_clear_line(
    encounter: Encounter, viewer: Token, token: Token, looks: Sequence[tuple[Position, Pair]]
) -> set[Position]:
    board = encounter.board_of(token)
    lines: dict[Position, list[Pair]] = {}
    for at, line in compress(looks, nav_grid_of(board).in_sight([line for _, line in looks]) if looks else ()):
        lines.setdefault(at, []).append(line)
    if not relief_of(board.map):
        return set(lines)

    return {at for at, its in lines.items() if clears(board, viewer, its, standing_in(board, token, at)).any()}
