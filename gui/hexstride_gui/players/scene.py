"""What is on the players' screen at one moment, as a list of things. Comparing two says what to paint again."""

from collections.abc import Mapping
from functools import partial
from typing import NamedTuple

from PySide6.QtCore import QPointF, QRectF
from PySide6.QtGui import QPainter, QPainterPath, QPainterPathStroker

from hexstride.frame.board import TokenFrame
from hexstride.geometry.grid import box_round, grown
from hexstride.geometry.shapes import Line
from hexstride_gui import theme
from hexstride_gui.canvas.items import token_bounds
from hexstride_gui.paint.caches import cached_for_the_game
from hexstride_gui.paint.changes import BoardState
from hexstride_gui.paint.chips import paint_chip
from hexstride_gui.paint.map_style import MapStyle, style_of
from hexstride_gui.paint.primitives import area_path, circle, open_path, pen, rect_of, saved
from hexstride_gui.paint.reach_chips import reach_chips
from hexstride_gui.paint.targets import PlacedChip
from hexstride_gui.paint.tokens import paint_footprint, paint_token
from hexstride_gui.players.camera import PlayersCamera
from hexstride_gui.players.chrome import Chrome, chrome_scale
from hexstride_gui.players.doors import DoorHandle, paint_handles
from hexstride_gui.players.move_controller import PlayerMoveController
from hexstride_gui.players.sprites import Sprite

_MARK_SCALE = 2  # The map's marks are read from across a table.


class Scene(NamedTuple):
    """The layers of the players' screen, from the bottom up. The panels are in the table's px; the rest, in cells."""

    board: BoardState
    placed_chips: list[PlacedChip]
    trails: list[Sprite]
    footprints: list[Sprite]
    tokens: list[Sprite]
    over_tokens: list[Sprite]
    panels: list[Sprite]

    @property
    def chips(self) -> list[Sprite]:
        return [
            Sprite(("chip", number), (chip, box), box, partial(paint_chip, chip=chip, box=box))
            for number, (chip, box) in enumerate(self.placed_chips)
        ]

    @property
    def on_map(self) -> list[Sprite]:
        return [*self.chips, *self.trails, *self.footprints, *self.tokens, *self.over_tokens]


def scene_of(
    moves: PlayerMoveController,
    chrome: Chrome,
    camera: PlayersCamera,
    table: QRectF,
    gliding: Mapping[int, tuple[QPainterPath, float]],
) -> Scene:
    """Each token that is `gliding` has its path, and the part of that which it has gone."""
    assert moves.content
    frame, vantage = moves.content.frame, moves.asker.answer if moves.asker else None
    style, to_table = style_of(frame, _MARK_SCALE * chrome_scale(table)), camera.transform(at_rest=True)
    # A chip at the top or the foot of the screen would lie under the banner or the buttons.
    view = to_table.inverted()[0].mapRect(chrome.room) & rect_of(frame.scenery.box)
    drawn = [each for each in frame.token_frames if not (camera.setup.miniatures and each.face.team == "party")]
    still = [each for each in drawn if each.token not in gliding]
    gliders = [_glider(each, style, *gliding[each.token]) for each in drawn if each.token in gliding]
    trails, handles = ((), []) if moves.route else (moves.content.trails, moves.handles)
    return Scene(
        BoardState(frame, moves.reach, vantage, scale=style.scale),
        reach_chips(frame, moves.reach, view, style, style.scale / to_table.m11(), (), vantage),
        [_trail(number, line) for number, (token, line) in enumerate(trails) if token not in gliding],
        [_footprint(each) for each in still if each.footprint],
        [_token(each, style, each.token == moves.token) for each in still],
        [*gliders, *map(_handle, handles)],
        chrome.sprites(),
    )


def _trail(number: int, line: Line) -> Sprite:
    """A trail is dotted, so that it is not taken for a route that is being planned."""

    def paint(painter: QPainter) -> None:
        casing = theme.colour(theme.ROUTE, 0.75)
        painter.strokePath(open_path(line), pen(casing, 0.12))
        # A painter would count the dashes from the edge of what it repaints, and they would not meet the others.
        dashes = QPainterPathStroker(pen(theme.WHITE, 0.06, (0.07, 0.11))).createStroke(open_path(line))
        painter.fillPath(dashes, theme.WHITE)
        circle(painter, line[0], 0.13, casing, pen(theme.WHITE, 0.04))

    return Sprite(("trail", number), line, rect_of(grown(box_round(line), 0.2)), paint)


def _footprint(token_frame: TokenFrame) -> Sprite:
    bounds = area_path(token_frame.footprint).boundingRect().adjusted(-0.1, -0.1, 0.1, 0.1)
    shows = token_frame.footprint, token_frame.face
    return Sprite(("footprint", token_frame.token), shows, bounds, partial(paint_footprint, token_frame=token_frame))


@cached_for_the_game(1_024)
def _token(token_frame: TokenFrame, style: MapStyle, selected: bool) -> Sprite:
    paint = partial(paint_token, token_frame=token_frame, style=style, selected=selected)
    return Sprite(token_frame.token, (token_frame, style, selected), token_bounds(token_frame), paint)


def _glider(token_frame: TokenFrame, style: MapStyle, path: QPainterPath, part: float) -> Sprite:
    behind: QPointF = path.pointAtPercent(part) - path.currentPosition()

    def paint(painter: QPainter) -> None:
        with saved(painter):
            painter.translate(behind)
            paint_token(painter, token_frame, style)

    bounds = token_bounds(token_frame).translated(behind)
    return Sprite(("glider", token_frame.token), (token_frame, behind), bounds, paint)


def _handle(handle: DoorHandle) -> Sprite:
    bounds = rect_of(grown(box_round([handle.at]), 0.3))
    return Sprite(("handle", handle.door.name), handle.at, bounds, partial(paint_handles, handles=[handle]))
