"""What raised ground, low walls and high props hide. A line of sight runs between the tops of two bodies."""

from collections.abc import Sequence

import numpy as np

from hexstride.caching import cached_on_first_argument
from hexstride.geometry.grid import Point, grown
from hexstride.geometry.relief import Segment, hidden_ground
from hexstride.geometry.shapes import Area, less, rectangle
from hexstride.geometry.vectors import Flags
from hexstride.model.maps import Board
from hexstride.model.tokens import Token, width_of
from hexstride.movement.footing import ground_under
from hexstride.movement.relief import HAIR, Relief, relief_of


def top_of(board: Board, token: Token) -> float:
    """Give the height of a token's top in feet. A pit is no help in hiding, so one that is in it counts as above."""
    return float(max(token.elevation, ground_under(board, token)) + width_of(token.size) * board.map.cell_feet)


def clears(board: Board, viewer: Token, pairs: Sequence[Segment], target: Token | None = None) -> Flags:
    """Say which lines from the viewer pass above all that is raised. With no target, they end at head height."""
    relief = relief_of(board.map)
    if relief is None:
        return np.ones(len(pairs), bool)
    tops = top_of(board, target) if target else [float(relief.at(end).height + relief.cell_feet) for _, end in pairs]
    return np.asarray(relief.skyline.hidden_up_to(pairs, top_of(board, viewer)) <= np.asarray(tops) + HAIR)


def shadow_from(board: Board, viewer: Token, eye: Point) -> Area:
    """Find the ground on which a one-cell creature would be hidden from an eye."""
    relief = relief_of(board.map)
    return _shadow(relief, eye, top_of(board, viewer)) if relief else ()


@cached_on_first_argument(256)
def _shadow(relief: Relief, eye: Point, top: float) -> Area:
    return hidden_ground(relief.skyline, eye, top + HAIR, _heads(relief))


@cached_on_first_argument()
def _heads(relief: Relief) -> list[tuple[Area, float]]:
    """List each ground with the height of the top of a one-cell creature on it."""
    level = less(rectangle(grown(relief.grid.box, 1)), sum(relief.areas.values(), Area()))
    raised = [(area, float(footing.height + relief.cell_feet)) for footing, area in relief.areas.items()]
    return [(level, float(relief.cell_feet)), *raised]
