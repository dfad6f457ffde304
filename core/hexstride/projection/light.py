"""The light on the board in play: for the referee, for the players, and as one token sees it."""

import math
from collections.abc import Collection

from msgspec.structs import replace

from hexstride.frame.board import FogFrame, Frame
from hexstride.frame.light import LampMark, LightFrame
from hexstride.geometry.grid import Point
from hexstride.geometry.light import Beam, ground_lit_by, is_worked_out
from hexstride.knowledge.lighting import darkness_on, light_seen, lights_on
from hexstride.knowledge.senses import ground_seen, points_of, sees
from hexstride.model.encounter import Encounter
from hexstride.model.maps import Board
from hexstride.model.tokens import Token
from hexstride.movement.map_index import nav_grid_of
from hexstride.projection.signs import sign_frames_of
from hexstride.rulesets.registry import rules_of

_AT_ONCE = 40  # So few lights are worth waiting for, so that an ordinary map never shows half lit.


class LightSearch:
    """Works out a great many of the map's lights one at a time, so that a window need not wait for them all."""

    def __init__(self, encounter: Encounter, first_near: Point, board: Board | None = None) -> None:
        board = board or encounter.board
        self._board = board
        self.to_go: list[Beam] = []
        if board.ambient != "bright" and len(board.lamps) > _AT_ONCE:
            nav_grid = nav_grid_of(board)
            standing = (source.beam for source in lights_on(encounter, board) if source.carrier is None)
            beams = [beam for beam in standing if not is_worked_out(nav_grid, beam)]
            if len(beams) > _AT_ONCE:
                self.to_go = sorted(beams, key=lambda beam: -math.dist(beam.point, first_near))

    def step(self) -> None:
        # The outline is kept too, so that showing a great many new lights is quick.
        _ = ground_lit_by(nav_grid_of(self._board), self.to_go.pop()).area


def lights_the_players_await(encounter: Encounter) -> LightSearch | None:
    """Give the work that their frame would wait for, if it is long. Vision fog has done its own with the order."""
    board = encounter.board_by_id(encounter.on_table)
    search = None if board.fog.kind == "vision" else LightSearch(encounter, (0, 0), board)
    return search if search and search.to_go else None


def light_frame_of(encounter: Encounter, without: Collection[Beam] = ()) -> LightFrame | None:
    """Give None where the whole board is bright, so that nothing need be shaded."""
    board = encounter.board
    if seen := board.seen_light:
        in_sight = board.fog.in_sight if board.fog.kind == "vision" else None
        return LightFrame(board.ambient, seen.glows, seen.darkness, as_a_tint=False, in_sight=in_sight)
    darkness = darkness_on(encounter, board)
    if board.ambient == "bright" and not darkness:
        return None
    sources = [] if board.ambient == "bright" else lights_on(encounter, board)
    sources = [source for source in sources if source.beam not in without]
    glows = tuple(source.glow(ground_lit_by(nav_grid_of(board), source.beam).area) for source in sources)
    carried = tuple(glow for glow, source in zip(glows, sources, strict=True) if source.carrier)
    return LightFrame(board.ambient, glows, darkness.area, as_a_tint=True, ringed=carried)


def lamp_marks(board: Board, *, every: bool = False) -> tuple[LampMark, ...]:
    """Mark the lights that were dropped. The map's own are marked only while the referee works on them."""
    return tuple(
        LampMark(lamp.point, lamp.light.on, lamp.light.colour) for lamp in board.lamps if every or lamp.light.kind
    )


def for_the_referee(frame: Frame, encounter: Encounter, viewer: Token | None, *, every_lamp: bool) -> Frame:
    """Apply the referee's ways of looking: as one token does, and with all of the map's lights marked."""
    frame = replace(frame, lamps=lamp_marks(encounter.board, every=True)) if every_lamp else frame
    return _as_seen_by(frame, encounter, viewer) if viewer else frame


def _as_seen_by(frame: Frame, encounter: Encounter, viewer: Token) -> Frame:
    """Cut the referee's frame down to what one token sees."""
    board = encounter.board_of(viewer)
    eyes = [] if viewer.dead else [(viewer, point) for point in points_of(encounter, viewer)]
    area = ground_seen(encounter, board, eyes, for_players=False).tidy_area
    seen = light_seen(encounter, board, area, [viewer], for_players=False)
    shown = [each for each in frame.token_frames if _is_noticed(encounter, viewer, encounter.by_id[each.token])]
    return replace(
        frame,
        token_frames=tuple(shown),
        signs=sign_frames_of(list(rules_of(encounter).display.signs(encounter)), shown),
        fog_frame=FogFrame(area, area),
        light=LightFrame(board.ambient, seen.glows, seen.darkness, as_a_tint=False, in_sight=area),
    )


def _is_noticed(encounter: Encounter, viewer: Token, token: Token) -> bool:
    return encounter.bearer(token).id == encounter.bearer(viewer).id or sees(encounter, viewer, token)
