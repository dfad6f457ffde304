"""What the party sees, and what it has explored."""

import math
from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import cache, partial
from typing import NamedTuple

from msgspec.structs import replace

from hexstride.caching import cached_on_first_argument
from hexstride.geometry.grid import Point
from hexstride.geometry.hiding import plainly_hidden
from hexstride.geometry.light import Ground, ground_in_touch
from hexstride.geometry.shapes import Area, rectangle
from hexstride.geometry.sight import Revealed, seen_from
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


def _shines(token: Token) -> bool:
    return token.light is not None and is_burning(token.light) and not (token.light.darkness or token.hidden)


def _passing_through(
    encounter: Encounter, bearer: Token, footfalls: Sequence[Footfall]
) -> tuple[list[Eye], list[Source]]:
    """Give the eyes and the lights of a token and its riders at each of the footfalls."""
    tokens, board = (bearer, *encounter.carried_by(bearer)), encounter.board_of(bearer)
    lookouts, shining = list(filter(_is_lookout, tokens)), list(filter(_shines, tokens))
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


def _sees_all_its_light(encounter: Encounter, bearer: Token) -> bool:
    """Say whether nothing that a token and its riders light is out of their own sight, but for raised ground."""
    tokens = bearer, *encounter.carried_by(bearer)
    return not any(map(_shines, tokens)) or any(_is_lookout(t) and t.effects.sees and t.sight is None for t in tokens)


def _looks_on_the_way(encounter: Encounter, board: Board, ways: Mapping[int, Sequence[Footfall]]) -> list[_Glance]:
    """List the looks that the party had during a move and at its end. There are none if the move showed nothing.

    Mostly one look serves, with the eyes and lights of every step at once. That would show too much where fog moves
    too, or where one step's light falls on what only another step's eyes see. Then each moment has its own.
    """
    lookouts = _lookouts(encounter, board)
    eyes = _eyes(encounter, lookouts)
    if move_a_cloud(encounter, ways):
        moments = *moments_of(encounter, ways), encounter
        return [_Glance(moment, _eyes(moment, _lookouts(moment, board))) for moment in moments]
    passed = [_passing_through(encounter, encounter.by_id[each], way) for each, way in ways.items()]
    moving, passing = [eye for each, _ in passed for eye in each], [light for _, each in passed for light in each]
    is_simple = not relief_of(board.map) and (
        not passing or all(_sees_all_its_light(encounter, encounter.by_id[each]) for each in ways)
    )
    if is_simple or not moving:
        return [_Glance(encounter, eyes + moving, passing)] if moving or passing else []
    walkers = [token for token in lookouts if encounter.bearer(token).id in ways]
    looks = [
        _Glance(moment, _eyes(moment, (moment.by_id[walker.id] for walker in walkers)))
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
    ids = {token.id for token in _lookouts(encounter, board)}
    if encounter.turn in (None, PARTY):
        acted = [event.token for event in events if event.kind in ("move", "action", "door")]
        return next((token for token in (*acted, board.fog.viewer) if token in ids), None)
    return encounter.turn if isinstance(encounter.turn, int) and encounter.turn in ids else None


def _fog_now(
    encounter: Encounter, board: Board, events: Sequence[Event], ways: Mapping[int, Sequence[Footfall]], mapping: bool
) -> Fog:
    fog, eyes = board.fog, _eyes(encounter, _lookouts(encounter, board))
    looks, in_sight = _looks_on_the_way(encounter, board, ways) if ways else [], _seen(encounter, board, eyes)
    views = [_seen(look.encounter, board, look.eyes, look.passing) for look in looks]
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
        in_sight = _seen(encounter, board, _eyes(encounter, [encounter.by_id[viewer]]))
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
    return _is_seen(encounter, token, partial(_viewers, encounter, board), partial(is_in_view, board))


def _is_seen(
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


def foe_sighted(encounter: Encounter, walker: Token, footfall: Footfall) -> Token | None:
    """Find a foe that the party has not got in sight, but would have with the walker at this footfall."""
    board = encounter.board_of(walker)
    return _foe_sighted(encounter, walker.id, footfall) if board.fog.kind == "vision" else None


@cached_on_first_argument(256)
def _foe_sighted(encounter: Encounter, walker_id: int, footfall: Footfall) -> Token | None:
    """It is cached, because the routes of a drag share most of their steps."""
    walker = encounter.by_id[walker_id]
    board, unseen = encounter.board_of(walker), _unseen_foes(encounter, walker_id)
    if not unseen:
        return None
    eyes, lights = _passing_through(encounter, walker, [footfall])
    onlookers = _onlookers(encounter, walker_id)
    suspects = {number for eye in (*eyes, *onlookers) for number in _may_see(encounter, walker_id, eye, lights)}
    if not suspects:
        return None
    there = with_tokens_at(encounter, {walker_id: footfall})
    viewers = [there.by_id[each] for each in {viewer.id for viewer, _ in (*eyes, *onlookers)}]

    @cache
    def view() -> Revealed:
        return revealed_on(board.map, _seen(there, board, _eyes(there, viewers)))

    foes = {unseen[number][0].id: unseen[number][0] for number in sorted(suspects)}.values()
    return next((foe for foe in foes if _is_seen(there, foe, lambda: viewers, lambda at: view().holds(at))), None)


@cached_on_first_argument(2)
def _onlookers(encounter: Encounter, walker_id: int) -> list[Eye]:
    """List the eyes that stay behind, but may see something new as the walker takes a light or a cloud along."""
    walker = encounter.by_id[walker_id]
    board = encounter.board_of(walker)
    others = [token for token in _lookouts(encounter, board) if encounter.bearer(token).id != walker_id]
    if move_a_cloud(encounter, [walker_id]):
        return _eyes(encounter, others)
    if board.ambient != "dark" or not any(map(_shines, (walker, *encounter.carried_by(walker)))):
        return []
    misses_some = relief_of(board.map) or not _sees_all_its_light(encounter, walker)
    return _eyes(encounter, (token for token in others if misses_some or token.low_light or token.infravision))


@cached_on_first_argument(256)
def _in_line(encounter: Encounter, walker_id: int, eye: Point) -> dict[int, Point]:
    """Give the points of unseen foes that no wall plainly hides, by their numbers in `_unseen_foes`."""
    points = [point for _, point in _unseen_foes(encounter, walker_id)]
    hidden = plainly_hidden(nav_grid_of(encounter.board_of(encounter.by_id[walker_id])), eye, points)
    return {number: points[number] for number, is_hidden in enumerate(hidden) if not is_hidden}


def _may_see(encounter: Encounter, walker_id: int, eye: Eye, passing: Sequence[Source]) -> Iterable[int]:
    """Give numbers in `_unseen_foes`. This is far quicker than working the view out, and errs towards yes."""
    viewer, at = eye
    board, in_line = encounter.board_of(viewer), _in_line(encounter, walker_id, at)
    if board.ambient != "dark" or not in_line:
        return in_line
    senses = viewer.darkvision, viewer.infravision, viewer.blindsight, viewer.truesight
    unlit = float(max(feet or 0 for feet in senses) / board.map.cell_feet)
    beams = (light.beam for light in (*lights_on(encounter, board, for_players=True), *passing))
    discs = [(at, unlit), *((beam.point, beam.radius * (2 if viewer.low_light else 1)) for beam in beams)]
    return (n for n in in_line if any(math.dist(in_line[n], centre) <= far * _ROUNDING + 0.1 for centre, far in discs))


@cached_on_first_argument(2)
def _unseen_foes(encounter: Encounter, walker_id: int) -> list[tuple[Token, Point]]:
    walker = encounter.by_id[walker_id]
    return [(token, point) for token, point in _unseen(encounter, walker.board) if token.is_foe_of(walker)]


@cached_on_first_argument(2)
def _unseen(encounter: Encounter, board_id: int) -> list[tuple[Token, Point]]:
    """List those whom the party could yet come to see, once for each of their points. A drag asks at every step."""
    board = encounter.board_by_id(board_id)
    lookouts = _lookouts(encounter, board)
    sees_the_invisible = any(token.blindsight or token.truesight for token in lookouts)
    tokens = (
        t for t in encounter.tokens_on(board) if (t.effects.seen or sees_the_invisible) and not (t.hidden or t.dead)
    )
    unseen = [token for token in tokens if not is_visible(encounter, token)]
    if unseen and board.fog.viewer:
        party_view = revealed_on(board.map, _seen(encounter, board, _eyes(encounter, lookouts)))
        unseen = [token for token in unseen if not _is_seen(encounter, token, lambda: lookouts, party_view.holds)]
    return [(token, point) for token in unseen for point in points_of(encounter, token)]
