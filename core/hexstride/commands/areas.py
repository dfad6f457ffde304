"""The ways in which an order can say which ground it means."""

from msgspec.structs import replace

from hexstride.errors import Refusal
from hexstride.geometry.drawing import area_of
from hexstride.geometry.grid import Point
from hexstride.geometry.shapes import Area, cells_area, inset
from hexstride.geometry.sight import swath
from hexstride.model.maps import Board, DoorState
from hexstride.movement.ground import floor_of
from hexstride.movement.placing import places_outward
from hexstride.ruleset.words import Words

WHERE = "CELL... | room CELL | area POINT... | brush POINT..."
BRUSH_RADIUS = 0.75
_RIM = 0.07  # a room reaches a little way into its walls, so that they show when it is revealed


def _room_at(board: Board, point: Point) -> Area:
    """All that can be walked to without passing a door, open or shut."""
    floor = floor_of(replace(board, doors=(DoorState(),) * len(board.doors)))
    start = floor.place_at(point)
    if start is None:
        raise Refusal("no-way", "That is solid ground. Point at the floor of a room.")
    return inset(area_of(floor, places_outward(floor, start)), -_RIM)


def read_area(board: Board, words: Words) -> Area:
    """To the end of the order."""
    if words.take_next("room"):
        area = _room_at(board, words.point())
    elif words.take_next("brush"):
        area = swath(words.points(), BRUSH_RADIUS)
    elif words.take_next("area"):
        area = ((words.points(least=3),),)
    else:
        area = cells_area(board.map.grid, (target.cell for target in words.targets()))
    words.end()
    return area
