"""Marks as they are drawn. A template lights the cells that it reaches, stopped by walls."""

import math
from functools import lru_cache

from hexstride.frame.board import Drawing
from hexstride.geometry.drawing import area_of
from hexstride.geometry.floor import Floor
from hexstride.geometry.grid import box_round, middle, nudged
from hexstride.geometry.places import Place
from hexstride.geometry.sight import Revealed, lit_by
from hexstride.model.encounter import Encounter
from hexstride.model.maps import Board
from hexstride.model.marks import Mark
from hexstride.movement.creatures import body_of
from hexstride.movement.ground import floor_of
from hexstride.points import exact, figure


@lru_cache(maxsize=64)
def _reached(floor: Floor, mark: Mark) -> frozenset[Place]:
    outline = mark.outline()
    # A square spreads from its middle, since its first point is only a corner.
    source = middle(outline) if mark.kind == "square" else mark.points[0]
    lit = Revealed(lit_by(floor, nudged(source), ((outline,),), 1.5 * mark.length + 1))
    places = (place for cell in floor.grid.cells_in(box_round(outline)) for place in floor.places(cell))
    # Whoever casts a cone or a line is not in it.
    spared = mark.points[0] if mark.kind in ("cone", "line") else None
    return frozenset(place for place in places if lit.holds(place.point) and place.point != spared)


def drawing_of(board: Board, mark: Mark) -> Drawing:
    if not mark.is_template:
        return Drawing("label" if mark.text else "pen", mark.points, text=mark.text, private=mark.private)
    floor, outline = floor_of(board), mark.outline()
    cells = math.dist(*outline[:2]) if mark.kind == "square" else mark.length
    size = f"{figure(exact(round(cells * float(board.map.cell_feet), 1)))} ft {mark.kind}"
    return Drawing("template", outline, area_of(floor, _reached(floor, mark)), size, mark.private)


def caught_by(encounter: Encounter, mark: Mark) -> list[int]:
    places = _reached(floor_of(encounter.board), mark)
    tokens = (token for token in encounter.tokens_on(encounter.board) if not token.dead)
    return [token.id for token in tokens if not places.isdisjoint(body_of(encounter, token).places)]
