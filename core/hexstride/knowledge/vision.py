"""What the party sees, and what it has explored."""

import math
from collections.abc import Iterable, Sequence
from itertools import compress

from msgspec.structs import replace

from hexstride.caching import cached_on_first_argument
from hexstride.geometry.grid import Point, middle
from hexstride.geometry.hiding import plainly_hidden
from hexstride.geometry.light import Ground, ground_in_touch
from hexstride.geometry.shapes import Area, Line, rectangle, subdivided
from hexstride.geometry.sight import seen_from
from hexstride.knowledge.disguises import apparent_side
from hexstride.knowledge.lighting import (
    Source,
    darkness_on,
    has_darkness,
    is_burning,
    light_carried_past,
    light_level,
    light_seen,
    lights_on,
)
from hexstride.knowledge.senses import (
    Eye,
    ground_seen,
    has_plain_sight,
    points_of,
    sees,
    sees_all_round,
    sight_in_cells,
)
from hexstride.model.encounter import Encounter
from hexstride.model.journal import Event
from hexstride.model.lights import SeenLight, pointed_along
from hexstride.model.maps import Board, Fog, Map
from hexstride.model.tokens import PARTY, Token, width_of
from hexstride.movement.footing import ground_under
from hexstride.movement.map_index import nav_grid_of, revealed_on
from hexstride.movement.relief import relief_of
from hexstride.movement.skyline import shadow_from

_LONGEST_STEP = 2.0  # In the dark, the party looks about at least once in this many cells.
_ROUNDING = 1.01  # The polygon that stands for a circle reaches no further than this many times its radius.


def is_in_party(token: Token) -> bool:
    """Say whether the players count a token as their own. What a hidden one sees, they do not."""
    return apparent_side(token) == PARTY and not token.hidden


def _is_lookout(token: Token) -> bool:
    return is_in_party(token) and token.scouts and not token.dead


def _lookouts(encounter: Encounter, board: Board) -> list[Token]:
    return list(filter(_is_lookout, encounter.tokens_on(board)))


def _viewers(encounter: Encounter, board: Board) -> list[Token]:
    """List the tokens whose view is on the players' screen."""
    return [token for token in _lookouts(encounter, board) if board.fog.viewer in (None, token.id)]


def _eyes(encounter: Encounter, viewers: Iterable[Token]) -> list[Eye]:
    return [(viewer, point) for viewer in viewers for point in points_of(encounter, viewer)]


def _seen(encounter: Encounter, board: Board, eyes: Sequence[Eye], passing: Sequence[Source] = ()) -> Area:
    """Raised ground and low walls hide something else from each eye, so those that they affect look one by one."""
    shadows = {n: shadow for n, (viewer, eye) in enumerate(eyes) if (shadow := _shadow(encounter, board, viewer, eye))}
    if not shadows:
        return _seen_on_the_flat(encounter, board, eyes, passing)
    clear = [eye for n, eye in enumerate(eyes) if n not in shadows]
    views = [Ground.of(_seen_on_the_flat(encounter, board, clear, passing))] if clear else []
    views += [
        Ground.of(_seen_on_the_flat(encounter, board, [eyes[n]], passing)) - Ground.of(shadows[n]) for n in shadows
    ]
    return Ground.union(views).tidy_area


def _shadow(encounter: Encounter, board: Board, viewer: Token, eye: Point) -> Area:
    if relief_of(board.map) is None:
        return ()
    return shadow_from(board, viewer, eye, passing=eye not in points_of(encounter, viewer))


def _seen_on_the_flat(encounter: Encounter, board: Board, eyes: Sequence[Eye], passing: Sequence[Source]) -> Area:
    if has_plain_sight(encounter, board, (viewer for viewer, _ in eyes)):
        return seen_from(nav_grid_of(board), ((point, sight_in_cells(board, viewer)) for viewer, point in eyes))
    return ground_seen(encounter, board, eyes, for_players=True, passing=passing).tidy_area


def _passing_through(encounter: Encounter, bearer: Token, path: Line, points: Line) -> tuple[list[Eye], list[Source]]:
    """Give the eyes of a token and its riders at each of the points, and their lights all along the path."""
    tokens = bearer, *encounter.carried_by(bearer)
    lights = [
        light_carried_past(encounter, token, pointed_along(token.light, path[max(0, step - 1) : step + 1]), point)
        for token in tokens
        if token.light and is_burning(token.light) and not (token.light.darkness or token.hidden)
        for step, point in enumerate(path)
    ]
    return [(token, point) for token in filter(_is_lookout, tokens) for point in points], lights


def _on_the_way(encounter: Encounter, board: Board, events: Sequence[Event]) -> tuple[list[Eye], list[Source]]:
    eyes: list[Eye] = []
    lights: list[Source] = []
    for event in events:
        if event.route and event.board == board.id and event.token in encounter.by_id:
            path, points = event.route.line, tuple(step.point for step in event.route.steps)
            if board.ambient == "dark":
                # A leg without a grid may be longer than a torch reaches.
                path = subdivided(path, _LONGEST_STEP)
                points = points if path == event.route.line else (*points, *path)
            more_eyes, more_lights = _passing_through(encounter, encounter.by_id[event.token], path, points)
            eyes += more_eyes
            # What a light showed from where it set out has been seen already.
            lights += [each for each in more_lights if each.beam.point != path[0]] if board.ambient == "dark" else []
    return eyes, lights


def update_vision(encounter: Encounter, events: Sequence[Event] = (), *, mapping: bool = True) -> Encounter:
    """Bring vision fog up to date. The party sees from where it stands, and from every step of the way there."""
    for board in () if encounter.preparing else encounter.boards:
        if board.fog.kind != "vision":
            continue
        settled, outlook = _settled(board.map), _outlook(encounter, board, events, mapping)
        if outlook in settled:
            continue
        if (fog := _fog_now(encounter, board, events, mapping)) != board.fog:
            encounter = encounter.with_board(replace(board, fog=fog))
        else:
            settled[:] = [outlook]
    return encounter


@cached_on_first_argument()
def _settled(map: Map) -> list[object]:
    """This holds the last outlook that left the map's fog as it was, so that an order elsewhere costs it nothing."""
    return []


def _outlook(encounter: Encounter, board: Board, events: Sequence[Event], mapping: bool) -> object:
    """Gather everything that a board's fog is worked out from."""
    return (
        board,
        encounter.tokens_on(board),
        encounter.zones,
        [event for event in events if event.route and event.board == board.id],
        _acting(encounter, board, events) if encounter.own_view else None,
        (mapping, encounter.steady_infravision, encounter.options),
    )


def _acting(encounter: Encounter, board: Board, events: Sequence[Event]) -> int | None:
    """Find the lookout whose turn it is. Where the party takes its turn together, it is the last one that acted."""
    ids = {token.id for token in _lookouts(encounter, board)}
    if encounter.turn in (None, PARTY):
        acted = [event.token for event in events if event.kind in ("move", "action", "door")]
        return next((token for token in (*acted, board.fog.viewer) if token in ids), None)
    return encounter.turn if isinstance(encounter.turn, int) and encounter.turn in ids else None


def _fog_now(encounter: Encounter, board: Board, events: Sequence[Event], mapping: bool) -> Fog:
    fog, eyes = board.fog, _eyes(encounter, _lookouts(encounter, board))
    on_the_way, passing = _on_the_way(encounter, board, events)
    in_sight = _seen(encounter, board, eyes)
    if mapping or not (on_the_way or passing):
        looking = eyes + on_the_way
        glimpsed = _seen(encounter, board, looking, passing) if on_the_way or passing else in_sight
        glimpsed = noticed = _with_touch(encounter, board, glimpsed, looking)
    else:
        glimpsed = _seen(encounter, board, eyes + on_the_way, passing)
        noticed = _with_touch(encounter, board, in_sight, eyes)
    seen = revealed_on(board.map, glimpsed)
    looked_at = {number for number, door in enumerate(board.map.doors) if seen.touches(door.points)}
    seen_open = tuple(sorted((set(fog.seen_open) - looked_at) | (looked_at - board.shut)))
    explored = revealed_on(board.map, fog.remembered).union(revealed_on(board.map, noticed))
    viewer = _acting(encounter, board, events) if encounter.own_view else None
    if viewer:
        in_sight = _seen(encounter, board, _eyes(encounter, [encounter.by_id[viewer]]))
    return Fog("vision", explored, in_sight, seen_open, None if mapping else fog.remembered, viewer)


def _with_touch(encounter: Encounter, board: Board, seen: Area, eyes: Sequence[Eye]) -> Area:
    """Add the ground that is known by touch. That shows no creature, so it is explored but not in sight."""
    nav_grid, darkness = nav_grid_of(board), darkness_on(encounter, board, for_players=True)
    groping = {point for viewer, point in eyes if not sees_all_round(encounter, viewer, point)}
    if relief := relief_of(board.map):
        # The top of a cliff is out of sight from its foot, but the players must be able to climb to it.
        groping |= {point for _, point in eyes if not relief.is_level_round(board.map.grid.cell_at(point))}
    touched = [ground_in_touch(nav_grid, point) for point in sorted(groping)]
    if darkness:
        touched += [ground_in_touch(nav_grid, point) & darkness for point in sorted({p for _, p in eyes} - groping)]
    return Ground.union([Ground.of(seen), *touched]).tidy_area if any(touched) else seen


def is_in_view(board: Board, point: Point) -> bool:
    fog = board.fog
    in_view = fog.in_sight if fog.kind == "vision" else fog.explored
    return fog.kind == "off" or revealed_on(board.map, in_view).holds(point)


@cached_on_first_argument()
def boards_known(encounter: Encounter) -> frozenset[int]:
    """Give the ids of the boards that the players know of."""
    return frozenset({encounter.on_table, *(t.board for t in encounter.tokens if is_in_party(t))})


def _stands_out(board: Board, token: Token) -> bool:
    return width_of(token.size) > 1 or token.elevation > ground_under(board, token)


def is_visible(encounter: Encounter, token: Token) -> bool:
    board = encounter.board_of(token)
    if board.id not in boards_known(encounter) or token.hidden:
        return False
    if is_in_party(token):
        return True
    if not token.effects.seen and not any(sees(encounter, viewer, token) for viewer in _viewers(encounter, board)):
        return False
    if board.fog.kind == "vision" and relief_of(board.map) and _stands_out(board, encounter.bearer(token)):
        # The fog shows where a one-cell walker would be seen, but a flier or a giant may show above that.
        return any(sees(encounter, viewer, token) for viewer in _viewers(encounter, board))
    return board.fog.kind == "off" or any(is_in_view(board, point) for point in points_of(encounter, token))


@cached_on_first_argument(4)
def light_known(encounter: Encounter, board_id: int) -> SeenLight | None:
    """Give the light on the ground that the players have in view, or None if all of that is bright."""
    board = encounter.board_by_id(board_id)
    if board.ambient == "bright" and not has_darkness(encounter, board, for_players=True):
        return None
    fog = board.fog
    in_view = {"off": rectangle(board.map.box), "manual": fog.explored, "vision": fog.in_sight}[fog.kind]
    seen = light_seen(encounter, board, in_view, _viewers(encounter, board), for_players=True)
    return seen if board.ambient != "bright" or seen.darkness else None


def party_has_light(encounter: Encounter) -> bool:
    """Say whether any of the party stands where there is light to map by. Infravision is no help with that."""
    party = [token for token in encounter.tokens if is_in_party(token) and not token.dead]
    levels = (light_level(encounter, encounter.board_of(t), t.point, for_players=True) for t in party)
    return not party or any(level != "dark" for level in levels)


def foe_sighted(encounter: Encounter, walker: Token, points: Sequence[Point]) -> Token | None:
    """Find a foe that the party has not got in sight, but would have from these points."""
    board = encounter.board_of(walker)
    return _foe_sighted(encounter, walker.id, tuple(points)) if board.fog.kind == "vision" else None


@cached_on_first_argument(256)
def _foe_sighted(encounter: Encounter, walker_id: int, points: Line) -> Token | None:
    """It is cached, because the routes of a drag share most of their steps."""
    walker = encounter.by_id[walker_id]
    board, unseen = encounter.board_of(walker), _unseen_foes(encounter, walker_id)
    if not unseen:
        return None
    eyes, lights = _passing_through(encounter, walker, (middle(list(points)),), points)
    if not any(_may_see(encounter, eye, [point for _, point in unseen], lights) for eye in eyes):
        return None
    view = revealed_on(board.map, _seen(encounter, board, eyes, lights))
    return next((foe for foe, _ in compress(unseen, view.holds_each([point for _, point in unseen]))), None)


def _may_see(encounter: Encounter, eye: Eye, points: Sequence[Point], passing: Sequence[Source]) -> bool:
    """This is far quicker than working the view out, and errs towards yes."""
    viewer, at = eye
    board = encounter.board_of(viewer)
    hidden = plainly_hidden(nav_grid_of(board), at, points)
    in_line = [point for point, is_hidden in zip(points, hidden, strict=True) if not is_hidden]
    if board.ambient != "dark":
        return bool(in_line)
    senses = viewer.darkvision, viewer.infravision, viewer.blindsight, viewer.truesight
    unlit = float(max(feet or 0 for feet in senses) / board.map.cell_feet)
    beams = (light.beam for light in (*lights_on(encounter, board, for_players=True), *passing))
    discs = [(at, unlit), *((beam.point, beam.radius * (2 if viewer.low_light else 1)) for beam in beams)]
    return any(math.dist(point, centre) <= radius * _ROUNDING + 0.1 for point in in_line for centre, radius in discs)


@cached_on_first_argument(2)
def _unseen_foes(encounter: Encounter, walker_id: int) -> list[tuple[Token, Point]]:
    walker = encounter.by_id[walker_id]
    return [(token, point) for token, point in _unseen(encounter, walker.board) if token.is_foe_of(walker)]


@cached_on_first_argument(2)
def _unseen(encounter: Encounter, board_id: int) -> list[tuple[Token, Point]]:
    """List those whom the party could yet come to see, once for each of their points. A drag asks at every step."""
    board = encounter.board_by_id(board_id)
    tokens = (t for t in encounter.tokens_on(board) if t.effects.seen and not (t.hidden or t.dead))
    unseen = [token for token in tokens if not is_visible(encounter, token)]
    if unseen and board.fog.viewer:
        party_view = revealed_on(board.map, _seen(encounter, board, _eyes(encounter, _lookouts(encounter, board))))
        unseen = [token for token in unseen if not any(map(party_view.holds, points_of(encounter, token)))]
    return [(token, point) for token in unseen for point in points_of(encounter, token)]
