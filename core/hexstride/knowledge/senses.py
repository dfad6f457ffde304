"""What one creature sees, by the light and by its senses."""

import math
from collections.abc import Iterable, Sequence
from fractions import Fraction
from itertools import compress
from typing import NamedTuple

from hexstride import limits
from hexstride.caching import cached_on_first_argument
from hexstride.geometry.grid import Point
from hexstride.geometry.light import Beam, Ground, ground_in_view, ground_lit_by
from hexstride.geometry.nav_grid import NavGrid
from hexstride.geometry.shapes import Area
from hexstride.geometry.sight import FURTHEST
from hexstride.knowledge.disguises import apparent_side
from hexstride.knowledge.lighting import (
    Source,
    darkness_on,
    has_darkness,
    is_burning,
    is_magically_dark,
    level_from,
    light_level,
    lights_on,
)
from hexstride.model.encounter import Encounter
from hexstride.model.maps import Board
from hexstride.model.tokens import PARTY, Token, width_of
from hexstride.movement.creatures import body_of, span_of, threatens
from hexstride.movement.map_index import nav_grid_of
from hexstride.movement.relief import relief_of
from hexstride.movement.skyline import clears
from hexstride.movement.zones import Obscuring, clouds_round, obscuring

Eye = tuple[Token, Point]  # A viewer, and one point that it looks from.

# The players are not told a foe's senses, so they plan as if it saw in the dark.
ASSUMED_DARKVISION = Fraction(limits.NUMBER)

_TOUCH = 3  # No ground that is further off than this many cells is known by touch.
_HAIR = 1e-6


def points_of(encounter: Encounter, token: Token) -> list[Point]:
    """List the points that a token looks from, and is seen at."""
    return [place.point for place in body_of(encounter, token).places]


def _cells(board: Board, feet: Fraction | None) -> float:
    return float(feet) / float(board.map.cell_feet) if feet else 0.0


def sight_in_cells(board: Board, viewer: Token) -> float:
    """Give how far the viewer's eyes see, in cells."""
    if not viewer.effects.sees:
        return 0.0
    return FURTHEST if viewer.sight is None else min(FURTHEST, _cells(board, viewer.sight))


def _in_any_darkness(board: Board, viewer: Token) -> float:
    """Give how far the viewer sees in magical darkness, and sees the invisible."""
    return max(_cells(board, viewer.blindsight), min(sight_in_cells(board, viewer), _cells(board, viewer.truesight)))


def _in_the_dark(encounter: Encounter, board: Board, viewer: Token, eye: Point, lights: Sequence[Source]) -> float:
    """Give how far the viewer sees in plain darkness."""
    far = _cells(board, viewer.darkvision)
    if _cells(board, viewer.infravision) > far and (
        encounter.steady_infravision or level_from(board, lights, eye) == "dark"
    ):
        far = _cells(board, viewer.infravision)
    return min(far, sight_in_cells(board, viewer))


def can_make_out(encounter: Encounter, viewer: Token, eye: Point, point: Point, *, invisible: bool = False) -> bool:
    """Say whether the viewer would see something at the point, if it had a clear line from the eye."""
    board, for_players = encounter.board_of(viewer), apparent_side(viewer) == PARTY
    distance = max(math.dist(eye, point) - _HAIR, _HAIR)
    zones = obscuring(encounter, board.id)
    if distance <= _in_any_darkness(board, viewer):
        return distance <= _cells(board, viewer.blindsight) or not zones.fog.stops(eye, point)
    if zones.both.stops(eye, point):
        return False
    if invisible or distance > sight_in_cells(board, viewer):
        return False
    if is_magically_dark(encounter, board, point, for_players=for_players):
        return False
    if board.ambient != "dark":
        return True
    if distance <= _in_the_dark(encounter, board, viewer, eye, lights_on(encounter, board, for_players=for_players)):
        return True
    return light_level(encounter, board, point, low_light=viewer.low_light, for_players=for_players) != "dark"


def sees_points(
    encounter: Encounter, viewer: Token, points: Iterable[Point], *, invisible: bool = False, of: Token | None = None
) -> bool:
    """Say whether the viewer sees any of these points of its own board, at head height or the top `of` a token."""
    pairs = [(eye, point) for point in points for eye in points_of(encounter, viewer)]
    if relief_of(encounter.board_of(viewer).map):
        pairs = list(compress(pairs, clears(encounter.board_of(viewer), viewer, pairs, of)))
    clear = compress(pairs, nav_grid_of(encounter.board_of(viewer)).in_sight(pairs))
    return any(can_make_out(encounter, viewer, eye, point, invisible=invisible) for eye, point in clear)


def sees(encounter: Encounter, viewer: Token, token: Token) -> bool:
    """Say whether one token sees any cell of another. Being `hidden` is a secret from the players, and is ignored."""
    if viewer.board != token.board or viewer.dead:
        return False
    return sees_points(encounter, viewer, points_of(encounter, token), invisible=not token.effects.seen, of=token)


def sees_beside_it(encounter: Encounter, viewer: Token, token: Token) -> bool:
    """Say whether the viewer sees the token while it is within reach.

    For a token that has yet to come so close, this goes by the light where the viewer stands, and the token's own
    light or cloud.
    """
    board, invisible = encounter.board_of(viewer), not token.effects.seen
    if clouds := clouds_round(encounter, token):
        is_fog = any(zone.blocks in ("sight", "both") for zone in clouds)
        return bool(viewer.blindsight if is_fog else _in_any_darkness(board, viewer))
    fog = obscuring(encounter, board.id).both
    (x, y), far = viewer.point, (span_of(encounter, viewer) + width_of(encounter.bearer(token).size) if fog else 0)
    if not ((fog and fog.may_meet((x - far, y - far), (x + far, y + far))) or has_darkness(encounter, board)):
        return can_make_out(encounter, viewer, viewer.point, viewer.point, invisible=invisible)
    at = token.point if threatens(encounter, viewer, token) else viewer.point
    if fog.stops(viewer.point, at):
        return can_make_out(encounter, viewer, viewer.point, at, invisible=invisible)
    carries_light = token.light and is_burning(token.light) and not token.light.darkness
    if carries_light and viewer.effects.sees and not (invisible or is_magically_dark(encounter, board, at)):
        return True
    return can_make_out(encounter, viewer, at, at, invisible=invisible)


def sees_all_round(encounter: Encounter, viewer: Token, eye: Point) -> bool:
    """Say whether the viewer sees all that it could touch from there, but for any magical darkness."""
    board = encounter.board_of(viewer)
    fog = obscuring(encounter, board.id).both
    if not viewer.effects.sees or fog.stops(eye, eye):
        return False
    if board.ambient != "dark":
        return True
    light = viewer.light
    own_light = light.dim if light and light.on and not light.is_cone else None
    far = max(_cells(board, own_light), _cells(board, viewer.darkvision))
    return min(far, sight_in_cells(board, viewer)) >= _TOUCH


def has_plain_sight(encounter: Encounter, board: Board, viewers: Iterable[Token]) -> bool:
    """Say whether only walls and range limit what these of the party see, as on most maps."""
    is_plain = all(viewer.effects.sees and not viewer.blindsight for viewer in viewers)
    is_plain = is_plain and not obscuring(encounter, board.id).both
    return is_plain and not has_darkness(encounter, board, for_players=True)


def ground_seen(
    encounter: Encounter, board: Board, eyes: Sequence[Eye], *, for_players: bool, passing: Sequence[Source] = ()
) -> Ground:
    """Give the ground that any of the eyes sees. The `passing` lights shine too: they are those along a route."""
    lights = [*lights_on(encounter, board, for_players=for_players), *passing] if board.ambient == "dark" else []
    looks = frozenset(
        _Look(
            eye,
            sight_in_cells(board, viewer),
            _in_the_dark(encounter, board, viewer, eye, lights) if board.ambient == "dark" else math.inf,
            _in_any_darkness(board, viewer),
            2 if viewer.low_light else 1,
            _cells(board, viewer.blindsight),
        )
        for viewer, eye in eyes
    )
    standing, carried = (tuple(each.beam for each in lights if bool(each.carrier) == moves) for moves in (False, True))
    darkness = darkness_on(encounter, board, for_players=for_players)
    zones = obscuring(encounter, board.id)
    return _ground_seen(nav_grid_of(board), looks, standing, carried, darkness.area if darkness else (), zones)


class _Look(NamedTuple):
    """How far one eye sees, in cells."""

    eye: Point
    by_light: float
    unlit: float
    in_any_darkness: float
    times: int  # Each light reaches this many times as far for it.
    in_fog: float


@cached_on_first_argument(8)
def _ground_seen(
    nav_grid: NavGrid,
    looks: frozenset[_Look],
    standing: tuple[Beam, ...],
    carried: tuple[Beam, ...],
    darkness: Area,
    zones: Obscuring,
) -> Ground:
    """It is cached, because most orders move neither an eye nor a light."""
    unlit = frozenset((look.eye, min(look.unlit, look.by_light)) for look in looks)
    pieces = [ground_in_view(nav_grid, unlit, zones.both)]
    for times in sorted({look.times for look in looks}) if standing or carried else ():
        eyes = frozenset((look.eye, look.by_light) for look in looks if look.times == times)
        lamps, torches = ([beam.times(times) for beam in beams] for beams in (standing, carried))
        # Whoever holds a light sees all that it falls on, so that need not be cut down to the view.
        held = [beam for beam in torches if any(eye == beam.point and far >= beam.radius for eye, far in eyes)]
        unseen = (beam for beam in held if not any(eye == beam.point and far >= beam.radius for eye, far in unlit))
        pieces += [ground_lit_by(nav_grid, beam) for beam in unseen]
        others = [beam for beam in torches if beam not in held]
        if lamps or others:
            pieces += ground_in_view(nav_grid, eyes, zones.both).lit_by(nav_grid, lamps, others)
    seen = Ground.union(pieces)
    seen = seen - Ground.of(darkness) if darkness else seen
    seen |= ground_in_view(nav_grid, frozenset((look.eye, look.in_any_darkness) for look in looks), zones.fog)
    return seen | ground_in_view(nav_grid, frozenset((look.eye, look.in_fog) for look in looks)) if zones.fog else seen
