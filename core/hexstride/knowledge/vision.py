"""What the party sees, and what it has explored."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import partial
from typing import NamedTuple

from msgspec.structs import replace

from hexstride.caching import cached_on_first_argument
from hexstride.geometry.grid import Point
from hexstride.geometry.light import Ground, ground_in_touch
from hexstride.geometry.shapes import Area, rectangle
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
)
from hexstride.knowledge.passing import Footfall, at_footfall, footfalls_of, moments_of, move_a_cloud, with_tokens_at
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
from hexstride.movement.space import space_of


def is_in_party(token: Token) -> bool:
    """Say whether the players count a token as their own. What a hidden one sees, they do not."""
    return apparent_side(token) == PARTY and not token.hidden


def _is_lookout(token: Token) -> bool:
    return is_in_party(token) and token.scouts and not token.dead


def lookouts_on(encounter: Encounter, board: Board) -> list[Token]:
    return list(filter(_is_lookout, encounter.tokens_on(board)))


def _viewers(encounter: Encounter, board: Board) -> list[Token]:
    """List the tokens whose view is on the players' screen."""
    return [token for token in lookouts_on(encounter, board) if board.fog.viewer in (None, token.id)]


def eyes_of(encounter: Encounter, viewers: Iterable[Token]) -> list[Eye]:
    return [(viewer, point) for viewer in viewers for point in points_of(encounter, viewer)]


def area_seen(encounter: Encounter, board: Board, eyes: Sequence[Eye], passing: Sequence[Source] = ()) -> Area:
    """Raised ground and low walls hide something else from each eye, so those that they affect look one by one."""
    shadows = {n: shadow for n, (viewer, eye) in enumerate(eyes) if (shadow := shadow_from(board, viewer, eye))}
    if not shadows:
        return _seen_on_the_flat(encounter, board, eyes, passing)
    clear = [eye for n, eye in enumerate(eyes) if n not in shadows]
    views = [Ground.of(_seen_on_the_flat(encounter, board, clear, passing))] if clear else []
    views += [
        Ground.of(_seen_on_the_flat(encounter, board, [eyes[n]], passing)) - Ground.of(shadows[n]) for n in shadows
    ]
    return Ground.union(views).tidy_area


def _seen_on_the_flat(encounter: Encounter, board: Board, eyes: Sequence[Eye], passing: Sequence[Source]) -> Area:
    if has_plain_sight(encounter, board, (viewer for viewer, _ in eyes)):
        return seen_from(nav_grid_of(board), ((point, sight_in_cells(board, viewer)) for viewer, point in eyes))
    return ground_seen(encounter, board, eyes, for_players=True, passing=passing).tidy_area


class _Glance(NamedTuple):
    """Some eyes, the encounter that they look at, and the lights that are carried past them meanwhile."""

    encounter: Encounter
    eyes: Sequence[Eye]
    passing: Sequence[Source] = ()


def bears_a_light(token: Token) -> bool:
    return token.light is not None and is_burning(token.light) and not (token.light.darkness or token.hidden)


def eyes_and_lights_at(
    encounter: Encounter, bearer: Token, footfalls: Sequence[Footfall]
) -> tuple[list[Eye], list[Source]]:
    """Give the eyes and the lights of a token and its riders at each of the footfalls."""
    tokens, board = (bearer, *encounter.carried_by(bearer)), encounter.board_of(bearer)
    lookouts, shining = list(filter(_is_lookout, tokens)), list(filter(bears_a_light, tokens))
    bodies = (
        [space_of(board).body(at_footfall(board, bearer, footfall)) for footfall in footfalls]
        if lookouts or shining
        else []
    )
    lights = [
        light_carried_past(encounter, token, pointed_along(token.light, footfall.line), body.middle)
        for token in shining
        if token.light and board.ambient == "dark"
        for footfall, body in zip(footfalls, bodies, strict=True)
    ]
    points = dict.fromkeys(place.point for body in bodies for place in body.places)
    return [(token, point) for token in lookouts for point in points], lights


def _ways(encounter: Encounter, board: Board, events: Sequence[Event], before: Encounter) -> dict[int, list[Footfall]]:
    """Give the footfalls of each token that has moved, by its id."""
    ways: dict[int, list[Footfall]] = {}
    for event in events:
        token = encounter.by_id.get(event.token or 0)
        if event.route and token and event.board == token.board == board.id:
            footfalls = footfalls_of(event.route, token, before.by_id.get(token.id, token))
            # One that was pushed has not turned its cone of light the way that it went.
            lights = (each.light for each in (token, *encounter.carried_by(token)) if each.light)
            has_turned = all(light == pointed_along(light, event.route.line) for light in lights)
            ways.setdefault(token.id, []).extend(
                footfalls if has_turned else (footfall._replace(line=()) for footfall in footfalls)
            )
    return ways


def sees_all_its_light(encounter: Encounter, bearer: Token) -> bool:
    """Say whether nothing that a token and its riders light is out of their own sight, but for raised ground."""
    tokens = bearer, *encounter.carried_by(bearer)
    return not any(map(bears_a_light, tokens)) or any(
        _is_lookout(t) and t.effects.sees and t.sight is None for t in tokens
    )


def _looks_on_the_way(encounter: Encounter, board: Board, ways: Mapping[int, Sequence[Footfall]]) -> list[_Glance]:
    """List the looks that the party had during a move and at its end. There are none if the move showed nothing.

    Mostly one look serves, with the eyes and lights of every step at once. That would show too much where fog moves
    too, or where one step's light falls on what only another step's eyes see. Then each moment has its own.
    """
    lookouts = lookouts_on(encounter, board)
    eyes = eyes_of(encounter, lookouts)
    if move_a_cloud(encounter, ways):
        moments = *moments_of(encounter, ways), encounter
        return [_Glance(moment, eyes_of(moment, lookouts_on(moment, board))) for moment in moments]
    passed = [eyes_and_lights_at(encounter, encounter.by_id[each], way) for each, way in ways.items()]
    moving, passing = [eye for each, _ in passed for eye in each], [light for _, each in passed for light in each]
    is_simple = not relief_of(board.map) and (
        not passing or all(sees_all_its_light(encounter, encounter.by_id[each]) for each in ways)
    )
    if is_simple or not moving:
        return [_Glance(encounter, eyes + moving, passing)] if moving or passing else []
    walkers = [token for token in lookouts if encounter.bearer(token).id in ways]
    looks = [
        _Glance(moment, eyes_of(moment, (moment.by_id[walker.id] for walker in walkers)))
        for moment in moments_of(encounter, ways)
    ]
    if not passing:
        # Each eye has its own height with it, and nothing else has changed.
        return [_Glance(encounter, [*eyes, *(eye for look in looks for eye in look.eyes)])]
    standing = [eye for eye in eyes if eye[0] not in walkers]
    return [*looks, _Glance(encounter, eyes), *([_Glance(encounter, standing, passing)] if standing else [])]


def update_vision(
    encounter: Encounter, events: Sequence[Event] = (), *, before: Encounter | None = None, mapping: bool = True
) -> Encounter:
    """Bring vision fog up to date. The party sees from where it stands, and from every step of the way there.

    The moves among the events are those of one command, and `before` is the encounter that it started from.
    """
    for board in () if encounter.preparing else encounter.boards:
        if board.fog.kind != "vision":
            continue
        ways = _ways(encounter, board, events, before or encounter)
        settled, outlook = _settled(board.map), (_outlook(encounter, board, events, mapping), ways)
        if outlook in settled:
            continue
        if (fog := _fog_now(encounter, board, events, ways, mapping)) != board.fog:
            encounter = encounter.with_board(replace(board, fog=fog))
        else:
            settled[:] = [outlook]
    return encounter


@cached_on_first_argument()
def _settled(map: Map) -> list[object]:
    """This holds the last outlook that left the map's fog as it was, so that an order elsewhere costs it nothing."""
    return []


def _outlook(encounter: Encounter, board: Board, events: Sequence[Event], mapping: bool) -> object:
    """Gather everything that a board's fog is worked out from, but for the moves."""
    return (
        board,
        encounter.tokens_on(board),
        encounter.zones,
        _acting(encounter, board, events) if encounter.own_view else None,
        (mapping, encounter.steady_infravision, encounter.options),
    )


def _acting(encounter: Encounter, board: Board, events: Sequence[Event]) -> int | None:
    """Find the lookout whose turn it is. Where the party takes its turn together, it is the last one that acted."""
    ids = {token.id for token in lookouts_on(encounter, board)}
    if encounter.turn in (None, PARTY):
        acted = [event.token for event in events if event.kind in ("move", "action", "door")]
        return next((token for token in (*acted, board.fog.viewer) if token in ids), None)
    return encounter.turn if isinstance(encounter.turn, int) and encounter.turn in ids else None


def _fog_now(
    encounter: Encounter, board: Board, events: Sequence[Event], ways: Mapping[int, Sequence[Footfall]], mapping: bool
) -> Fog:
    fog, eyes = board.fog, eyes_of(encounter, lookouts_on(encounter, board))
    looks, in_sight = _looks_on_the_way(encounter, board, ways) if ways else [], area_seen(encounter, board, eyes)
    views = [area_seen(look.encounter, board, look.eyes, look.passing) for look in looks]
    if any(look.passing for look in looks) and any(viewer.infravision for viewer, _ in eyes):
        views.append(in_sight)  # A light that has gone by no longer spoils infravision.
    if mapping and looks:
        touches = (piece for look in looks for piece in _touched(look.encounter, board, look.eyes))
        glimpsed = noticed = _joined(views, touches)
    else:
        noticed = _joined([in_sight], _touched(encounter, board, eyes))
        glimpsed = _joined(views) if looks else noticed
    seen = revealed_on(board.map, glimpsed)
    looked_at = {number for number, door in enumerate(board.map.doors) if seen.touches(door.points)}
    seen_open = tuple(sorted((set(fog.seen_open) - looked_at) | (looked_at - board.shut)))
    explored = revealed_on(board.map, fog.remembered).union(revealed_on(board.map, noticed))
    viewer = _acting(encounter, board, events) if encounter.own_view else None
    if viewer:
        in_sight = area_seen(encounter, board, eyes_of(encounter, [encounter.by_id[viewer]]))
    return Fog("vision", explored, in_sight, seen_open, None if mapping else fog.remembered, viewer)


def _joined(views: Sequence[Area], touched: Iterable[Ground] = ()) -> Area:
    more = [*map(Ground.of, views[1:]), *filter(None, touched)]
    return Ground.union([Ground.of(views[0]), *more]).tidy_area if more else views[0]


def _touched(encounter: Encounter, board: Board, eyes: Sequence[Eye]) -> list[Ground]:
    """Give the ground that is known by touch. That shows no creature, so it is explored but not in sight."""
    nav_grid, darkness = nav_grid_of(board), darkness_on(encounter, board, for_players=True)
    groping = {point for viewer, point in eyes if not sees_all_round(encounter, viewer, point)}
    if relief := relief_of(board.map):
        # The top of a cliff is out of sight from its foot, but the players must be able to climb to it.
        groping |= {point for _, point in eyes if not relief.is_level_round(board.map.grid.cell_at(point))}
    touched = [ground_in_touch(nav_grid, point) for point in sorted(groping)]
    if darkness:
        touched += [ground_in_touch(nav_grid, point) & darkness for point in sorted({p for _, p in eyes} - groping)]
    return touched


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
    return is_seen_by(encounter, token, partial(_viewers, encounter, board), partial(is_in_view, board))


def is_seen_by(
    encounter: Encounter, token: Token, viewers: Callable[[], Iterable[Token]], in_view: Callable[[Point], bool]
) -> bool:
    """Most are seen if the ground under them is, so the viewers are listed only when they are needed."""
    board = encounter.board_of(token)
    if not token.effects.seen and not any(sees(encounter, viewer, token) for viewer in viewers()):
        return False
    if board.fog.kind == "vision" and relief_of(board.map) and _stands_out(board, encounter.bearer(token)):
        # The fog shows where a one-cell walker would be seen, but a flier or a giant may show above that.
        return any(sees(encounter, viewer, token) for viewer in viewers())
    return board.fog.kind == "off" or any(map(in_view, points_of(encounter, token)))


def is_cloaked_at(encounter: Encounter, token: Token, footfall: Footfall) -> bool:
    """Say whether a token would go unseen there, though on ground in view: it is invisible, or in its own cloud."""
    board = encounter.board_of(token)
    if token.effects.seen and not (board.fog.kind == "vision" and move_a_cloud(encounter, [token.id])):
        return False
    there = with_tokens_at(encounter, {token.id: footfall})
    return not any(sees(there, viewer, there.by_id[token.id]) for viewer in _viewers(there, board))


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
