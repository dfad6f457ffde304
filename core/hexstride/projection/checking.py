"""Checking a map: floor that cannot be reached, and walls that only nearly meet."""

from msgspec.structs import replace

from hexstride.errors import counted
from hexstride.frame.board import Drawing
from hexstride.geometry.drawing import area_of
from hexstride.geometry.grid import grown
from hexstride.geometry.shapes import loose_ends
from hexstride.model.encounter import Encounter
from hexstride.model.maps import DoorState
from hexstride.model.tokens import Token
from hexstride.movement.footing import footing_of, position_of

_AROUND = 40  # cells each way from the token
_GAP = 0.02, 0.6  # less is a join, and more is a doorway


def check_map(encounter: Encounter, token: Token) -> tuple[list[Drawing], str]:
    """With every door open, and other creatures aside."""
    board = encounter.board_of(token)
    board = replace(board, doors=(DoorState(open=True),) * len(board.doors))
    footing, box = footing_of(board, token.size, token.mode), grown((*token.point, *token.point), _AROUND)
    cells = set(footing.grid.cells_in(box))
    reached = [position_of(board, token)]
    seen = set(reached)
    for position in reached:
        fresh = {way.to for way in footing.ways(position) if way.to.anchor.cell in cells} - seen
        seen |= fresh
        reached += fresh
    covered = {place for position in reached for place in position.places}
    cut_off = [
        place for cell in cells for place in footing.floor.places(cell) if place.has_room and place not in covered
    ]
    lines = [*(wall.points for wall in board.map.walls if wall.kind != "barrier"), *(d.points for d in board.map.doors)]
    faces = [(*ring, ring[0]) for shape in board.map.rock for ring in shape]
    gaps = loose_ends(lines, faces, *_GAP)
    drawings = [
        Drawing("template", (), area_of(footing.floor, cut_off)),
        *(Drawing("ruler", gap, text="gap") for gap in gaps[:200]),
    ]
    floor = (
        f"{counted(len(cut_off), 'place')} out of {token.name}’s reach"
        if cut_off
        else f"{token.name} can reach all the floor"
    )
    far = f" within {_AROUND} cells" if len(cells) < footing.grid.columns * footing.grid.rows else ""
    return drawings, f"With every door open: {floor}{far}, and {counted(len(gaps), 'narrow gap')} in the walls."
