"""The board in play, with its doors and tokens."""

import math
from collections.abc import Collection, Iterable, Iterator, Mapping
from functools import partial

from msgspec.structs import replace

from hexstride.caching import cached_on_first_argument
from hexstride.engine.declarations import Status
from hexstride.engine.mechanisms import statuses_of
from hexstride.engine.turns import has_the_turn
from hexstride.frame.board import DoorMark, Face, FogFrame, Frame, Health, Team, TokenFrame
from hexstride.geometry.drawing import area_of
from hexstride.geometry.grid import Point
from hexstride.geometry.light import Beam
from hexstride.geometry.nav_grid import NavGrid
from hexstride.geometry.places import Place
from hexstride.geometry.shapes import Area, inset
from hexstride.model.encounter import Encounter
from hexstride.model.maps import Board
from hexstride.model.names import label_of
from hexstride.model.tokens import NEUTRAL, PARTY, Token
from hexstride.movement.creatures import body_of, filled_by
from hexstride.movement.facing import half_the_front
from hexstride.movement.gridless.discs import radius_of
from hexstride.movement.map_index import nav_grid_of
from hexstride.projection.badges import badges_of
from hexstride.projection.lengths import scale_of
from hexstride.projection.light import lamp_marks, light_frame_of
from hexstride.projection.marks import drawing_of
from hexstride.projection.reuse import cached_on_the_encounter, reused
from hexstride.projection.scenery import scenery_of
from hexstride.projection.signs import sign_frames_of
from hexstride.projection.stairs import stairs_marks
from hexstride.projection.traps import trap_marks
from hexstride.projection.zones import zone_frames
from hexstride.rulesets.registry import rules_of, rules_on

Pictures = Mapping[str, bytes]

_RADII = {"tiny": 0.26, "small": 0.32, "medium": 0.37, "large": 0.58, "huge": 0.98, "gargantuan": 1.35}
_RING = 0.93  # Without a grid, a token is drawn as wide as it is, counting its ring.
_DRAWN_IN_RADII = {"large": 0.43, "huge": 0.66, "gargantuan": 1.05}


def team_of(side: str) -> Team:
    return "party" if side == PARTY else "neutral" if side == NEUTRAL else "foe"


@cached_on_first_argument()
def _shades(encounter: Encounter) -> dict[str, int]:
    """Number the foes' sides in the order that they came, so that each keeps its colour when initiative changes."""
    sides = dict.fromkeys([token.side for token in encounter.tokens])
    return {side: number for number, side in enumerate(side for side in sides if team_of(side) == "foe")}


def face_of(encounter: Encounter, token: Token, pictures: Pictures) -> Face:
    shade, picture = _shades(encounter).get(token.side, 0), pictures.get(token.image) if token.image else None
    return Face(label_of(token.name), team_of(token.side), shade, token.hidden, token.dead, picture)


def frame_of(encounter: Encounter, pictures: Pictures, *, without_lights: Collection[Beam] = ()) -> Frame:
    board = encounter.board
    backdrop = board.map.backdrop
    doors = tuple(
        DoorMark(door.name, door.points, state.open, state.locked, state.secret)
        for door, state in zip(board.map.doors, board.doors, strict=True)
    )
    picture = pictures.get(backdrop.picture) if backdrop and backdrop.picture else None
    fog = board.fog
    fog_frame = (
        None if fog.kind == "off" else FogFrame(fog.explored, fog.in_sight if fog.kind == "vision" else fog.explored)
    )
    drawings = tuple(drawing_of(encounter, mark) for mark in board.marks)
    token_frames = _token_frames(encounter, pictures)
    rules = rules_of(encounter)
    signs = sign_frames_of(list(rules.display.signs(encounter)), token_frames)
    scenery = scenery_of(board.map, picture, rules.data.unit, metric=rules.metric)
    light, lamps = light_frame_of(encounter, without_lights), lamp_marks(board)
    return Frame(
        scenery,
        scale_of(encounter),
        doors,
        token_frames,
        drawings,
        fog_frame,
        signs,
        light,
        lamps,
        zones=zone_frames(encounter),
        stairs=stairs_marks(encounter),
        traps=trap_marks(board.map),
    )


def points_to_frame(encounter: Encounter) -> list[Point]:
    """List where the tokens stand, the most important first: the living, the party, and whoever is acting."""
    rules = rules_of(encounter)
    tokens = sorted(
        encounter.tokens_on(encounter.board),
        key=lambda token: (token.dead, token.side != PARTY, not has_the_turn(rules, encounter, token)),
    )
    return [token.point for token in tokens]


def token_frame_of(encounter: Encounter, token: Token, pictures: Pictures) -> TokenFrame:
    return next(_frames_on(encounter, encounter.board_of(token), [token], pictures))


def _frames_on(encounter: Encounter, board: Board, tokens: Iterable[Token], pictures: Pictures) -> Iterator[TokenFrame]:
    """An order changes few tokens, so the frames of the others are used again."""
    rules = rules_on(encounter, board)
    setting = nav_grid_of(board), rules, rules_of(encounter)
    for token in tokens:
        face, statuses = face_of(encounter, token, pictures), list(statuses_of(rules, encounter, token))
        active = not face.dead and has_the_turn(rules, encounter, token)
        given = token, encounter.bearer(token), setting, face, statuses, active
        make = partial(_token_frame, encounter, token, face, statuses, active)
        yield reused(board.map, (TokenFrame, token.id), given, make)


def _token_frame(encounter: Encounter, token: Token, face: Face, statuses: list[Status], active: bool) -> TokenFrame:
    """Whatever this reads of the encounter must be in `_frames_on`'s `given`."""
    rules, board = rules_of(encounter, token), encounter.board_of(token)
    body = body_of(encounter, token)
    gridless = board.map.grid_kind == "none"
    filled = () if token.dead or token.carried or gridless else filled_by(encounter, token)
    # A sliver is not worth drawing: nobody could stop in it anyway.
    shows_room = len(filled) > 1 and (len(body.places) > 1 or any(place.has_room for place in filled[1:]))
    radius = _DRAWN_IN_RADII[token.size] if token.drawn_in else _RADII[token.size]
    if gridless:
        radius = radius_of(token) * _RING
    elif len(body.places) > 1 and not board.map.grid.hexes:
        radius *= 1.25
    return TokenFrame(
        token.id,
        token.name,
        face,
        centre=token.point if gridless and len(body.places) == 1 else body.middle,
        radius=radius,
        footprint=_footprint(nav_grid_of(board), filled) if shows_room else (),
        active=active,
        prone=token.prone,
        badges=() if token.dead else tuple(badges_of(encounter, token, statuses)),
        health=_health_of(token),
        facing=next((s.facing for s in statuses if s.facing is not None and not token.dead), None),
        front=3 * half_the_front(board.map.grid) if rules.data.facing else 0,
        towards=next((status.towards for status in statuses if status.towards), None),
        die=next((status.die for status in statuses if status.die and not token.dead), None),
    )


def _health_of(token: Token) -> Health | None:
    if token.hp is None or not token.hp_max:
        return None
    return Health(min(1, max(0, token.hp / token.hp_max)), token.bloodied)


@cached_on_first_argument(2_048)
def _footprint(nav_grid: NavGrid, places: tuple[Place, ...]) -> Area:
    return inset(area_of(nav_grid, places), 0.05)


@cached_on_the_encounter
def _token_frames(encounter: Encounter, pictures: Pictures) -> tuple[TokenFrame, ...]:
    """Tokens that share a spot stand a little apart, so that each can be seen and picked."""
    tokens = encounter.tokens_on(encounter.board)
    stacks: dict[Point, list[TokenFrame]] = {}
    tokens.sort(key=lambda t: (not t.dead, t.elevation, bool(t.carried), not t.prone))
    for token_frame in _frames_on(encounter, encounter.board, tokens, pictures):
        stacks.setdefault(token_frame.centre, []).append(token_frame)
    token_frames = [
        each for stack in stacks.values() for each in (_fanned_out(stack, encounter) if stack[1:] else stack)
    ]
    token_frames = [
        _with_room_for_its_die(token_frame, token_frames) if token_frame.die else token_frame
        for token_frame in token_frames
    ]
    return tuple(sorted(token_frames, key=lambda token_frame: (not token_frame.face.dead, -token_frame.radius)))


def _with_room_for_its_die(token_frame: TokenFrame, token_frames: list[TokenFrame]) -> TokenFrame:
    def crowding(side: int) -> float:
        spot = token_frame.centre[0] + side * token_frame.radius, token_frame.centre[1] - token_frame.radius
        return sum(
            max(0, other.radius + 0.45 - math.dist(spot, other.centre))
            for other in token_frames
            if other is not token_frame
        )

    return replace(token_frame, die_side=min((1, -1), key=crowding))


def _fanned_out(stack: list[TokenFrame], encounter: Encounter) -> list[TokenFrame]:
    standing = [
        token_frame
        for token_frame in stack
        if not token_frame.face.dead and not encounter.by_id[token_frame.token].carried
    ]
    main = max(standing, key=lambda token_frame: token_frame.radius, default=stack[0])
    others = [token_frame for token_frame in stack if token_frame is not main]
    x, y = main.centre
    small = main.radius < 0.45
    main = replace(main, centre=(x - 0.1, y + 0.1), radius=main.radius * 0.85) if small else main
    out = 0.34 if small else main.radius * 1.02
    angles = (-math.pi / 4 - index * min(1.5, 5.4 / len(others)) for index in range(len(others)))
    return [
        main,
        *(
            replace(
                token_frame,
                centre=(x + out * math.cos(angle), y + out * math.sin(angle)),
                radius=min(token_frame.radius, 0.24 if small else 0.32),
            )
            for token_frame, angle in zip(others, angles, strict=True)
        ),
    ]
