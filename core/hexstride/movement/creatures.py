"""The room that creatures take up and whom they threaten. This adds sides, heights and riders to a `Space`."""

from collections.abc import Iterable
from fractions import Fraction

from msgspec.structs import replace

from hexstride.caching import cached_on_first_argument
from hexstride.geometry.grid import box_round, grown
from hexstride.geometry.obstructions import Obstruction
from hexstride.geometry.places import Place
from hexstride.model.encounter import Encounter
from hexstride.model.tokens import Token, width_of
from hexstride.movement.facing import facing_of, in_front
from hexstride.movement.grid.space import places_within
from hexstride.movement.grid.step_graph import Position
from hexstride.movement.gridless.space import striking_radius
from hexstride.movement.map_index import nav_grid_of
from hexstride.movement.relief import relief_of
from hexstride.movement.space import is_gridless, space_of
from hexstride.movement.zones import walls_on

_WIDEST_BODY = 4  # cells


def body_of(encounter: Encounter, token: Token) -> Position:
    return space_of(encounter.board_of(token)).body(encounter.bearer(token))


def takes_room(token: Token) -> bool:
    return not token.dead and not token.carried


def filled_by(encounter: Encounter, token: Token) -> tuple[Place, ...]:
    return space_of(encounter.board_of(token)).filled_by(encounter.bearer(token))


def _others_taking_room(encounter: Encounter, token: Token) -> list[Token]:
    return [t for t in encounter.tokens if t.board == token.board and t.id != token.id and takes_room(t)]


def places_taken(encounter: Encounter, besides: Token) -> set[Place]:
    return {place for other in _others_taking_room(encounter, besides) for place in filled_by(encounter, other)}


def is_crowded(encounter: Encounter, token: Token) -> bool:
    """Say whether the token overlaps another creature, at whatever height."""
    others = _others_taking_room(encounter, token)
    return space_of(encounter.board_of(token)).overlaps_any(encounter.bearer(token), others)


def are_adjacent(encounter: Encounter, a: Token, b: Token) -> bool:
    """Say whether two tokens are a step apart or less, with nothing between them that stops feet."""
    if a.board != b.board or height_gap(encounter, a, b) > 0 or is_walled_off(encounter, a, b):
        return False
    return space_of(encounter.board_of(a)).are_adjacent(encounter.bearer(a), encounter.bearer(b))


def _reach_in_cells(encounter: Encounter, token: Token) -> Fraction:
    return Fraction(reach_in_feet(encounter, token), encounter.board_of(token).map.cell_feet)


def reach_in_feet(encounter: Encounter, token: Token) -> Fraction:
    if token.effects.reach == "none":
        return Fraction(0)
    return encounter.board_of(token).map.cell_feet if token.reach is None else token.reach


def reach_alternates(encounter: Encounter, token: Token) -> bool:
    """Say whether every second diagonal of its reach counts double."""
    return token.effects.reach == "alternating" and encounter.options.get("diagonals") != "equal"


def reach_in_steps(encounter: Encounter, token: Token) -> int:
    """It is 0 if the token threatens nothing."""
    if not token.effects.threatens or token.effects.reach == "none":
        return 0
    if token.reach is None:
        return 1
    (a, b), (c, d) = token.reach.as_integer_ratio(), encounter.board_of(token).map.cell_feet.as_integer_ratio()
    return max(1, a * d // (b * c)) if a else 0


def height_gap(encounter: Encounter, a: Token, b: Token) -> Fraction:
    """Measure the clear air between two tokens, in feet. It is below 0 where their heights overlap."""
    low, high = sorted((encounter.bearer(a), encounter.bearer(b)), key=lambda token: token.elevation)
    return high.elevation - low.elevation - width_of(low.size) * encounter.board_of(a).map.cell_feet


def could_threaten(encounter: Encounter, foe: Token, token: Token) -> bool:
    """Say whether sides, conditions and height allow a threat. The distance and the line are not tested."""
    return (
        foe.board == token.board
        and foe.is_foe_of(token)
        and reach_in_steps(encounter, foe) > 0
        and encounter.bearer(foe).id != encounter.bearer(token).id
        and (_are_level(encounter, foe, token) or height_gap(encounter, foe, token) < reach_in_feet(encounter, foe))
    )


def share_a_height(encounter: Encounter, a: Token, b: Token) -> bool:
    """Say whether neither token is wholly above the other."""
    return _are_level(encounter, a, b) or height_gap(encounter, a, b) < 0


def _are_level(encounter: Encounter, a: Token, b: Token) -> bool:
    """Most tokens are, and this spares the sums with fractions."""
    one, other = encounter.bearer(a).elevation, encounter.bearer(b).elevation
    return one is other or one == other


def threat_radius(encounter: Encounter, foe: Token, token: Token) -> float:
    """Without a grid, say how near the foe's centre the token's must be for it to be threatened."""
    return striking_radius(encounter.bearer(foe), _reach_in_cells(encounter, foe), encounter.bearer(token))


def threatened_area(encounter: Encounter, foe: Token, *, one_cell: bool = True) -> frozenset[Place]:
    """On a grid, find where the foe threatens a one-cell creature, or else any cell of a big one."""
    steps = reach_in_steps(encounter, foe)
    if not steps:
        return frozenset()
    nav_grid, body = nav_grid_of(encounter.board_of(foe)), body_of(encounter, foe)
    places = places_within(nav_grid, body.places, steps, one_cell, reach_alternates(encounter, foe))
    if foe.effects.front_only:
        places = in_front(nav_grid.grid, body.middle, facing_of(nav_grid.grid, encounter.bearer(foe)), places)
    return _not_walled_off(walls, body, places) if (walls := walls_on(encounter, foe.board)) else places


@cached_on_first_argument(4_096)
def _not_walled_off(walls: Obstruction, body: Position, places: frozenset[Place]) -> frozenset[Place]:
    if not walls.is_near(grown(box_round([place.point for place in places]), 0.1)):
        return places
    return frozenset(place for place in places if not all(walls.stops(own.point, place.point) for own in body.places))


def is_behind_a_low_wall(encounter: Encounter, foe: Token, token: Token, places: tuple[Place, ...]) -> bool:
    """Say whether low walls would hide the token from a foe, if it were in those places at the height that it has."""
    relief = relief_of(encounter.board_of(foe).map)
    if relief is None or not relief.walls:
        return False
    ours, theirs = (t.elevation + width_of(t.size) * relief.cell_feet for t in map(encounter.bearer, (foe, token)))
    return relief.walls_hide(body_of(encounter, foe).places, ours, places, theirs)


def is_walled_off(encounter: Encounter, a: Token, b: Token) -> bool:
    """Say whether low walls, or zones that block feet, cut every line between two tokens."""
    if relief_of(encounter.board_of(a).map) and is_behind_a_low_wall(encounter, a, b, body_of(encounter, b).places):
        return True
    walls = walls_on(encounter, a.board)
    ours, theirs = (body_of(encounter, token).places if walls else () for token in (a, b))
    return bool(walls) and all(walls.stops(one.point, other.point) for one in ours for other in theirs)


def span_of(encounter: Encounter, token: Token) -> int:
    """No place further than this many cells from its point is filled or threatened by it."""
    return width_of(encounter.bearer(token).size) + reach_in_steps(encounter, token) + 2


def tokens_near(encounter: Encounter, token: Token) -> list[Token]:
    """List the tokens that could be within its reach, going only by how far off they are."""
    (x, y), span = token.point, span_of(encounter, token) + _WIDEST_BODY
    return [other for other in encounter.tokens if abs(other.point[0] - x) <= span and abs(other.point[1] - y) <= span]


def threatens(encounter: Encounter, foe: Token, token: Token) -> bool:
    return bool(_threatening_among(encounter, [foe], token))


def can_touch(encounter: Encounter, token: Token, other: Token) -> bool:
    """Say whether another is within the token's reach, whatever their sides, conditions and facing."""
    if token.board != other.board:
        return False
    feet = max(reach_in_feet(encounter, token), cell := encounter.board_of(token).map.cell_feet)
    if height_gap(encounter, token, other) >= feet or is_walled_off(encounter, token, other):
        return False
    striker = encounter.bearer(token), feet / cell, False
    return space_of(encounter.board_of(token)).can_strike([striker], encounter.bearer(other))[0]


def on_arriving(token: Token, end: Position) -> Token:
    """Give the token as it would be there, to ask whom it could threaten. It may yet face any way."""
    effects = replace(token.effects, front_only=False)
    return replace(token, point=end.anchor.point, drawn_in=end.drawn_in, turned=end.turned, effects=effects)


def would_threaten(encounter: Encounter, token: Token, end: Position) -> bool:
    """Say whether the token, or anyone who rides it, would threaten a foe from there."""
    there = on_arriving(token, end)
    riders = [replace(t, point=there.point) for t in encounter.carried_by(token) if not t.is_foe_of(token)]
    after = encounter.with_tokens(there, *riders)
    foes = (foe for foe in after.tokens if foe.is_foe_of(token) and not foe.dead)
    return any(_threatening_among(after, (there, *riders), foe) for foe in foes)


def threatening(encounter: Encounter, token: Token) -> list[Token]:
    foes = (foe for foe in encounter.tokens if foe.side != token.side)
    return [] if token.dead else _threatening_among(encounter, foes, token)


def _is_in_front(encounter: Encounter, foe: Token, token: Token) -> bool:
    """Everything is in front of one that threatens all round."""
    if not foe.effects.front_only or is_gridless(encounter.board_of(foe)):
        return True
    places = body_of(encounter, token).places
    return not threatened_area(encounter, foe, one_cell=len(places) == 1).isdisjoint(places)


def _threatening_among(encounter: Encounter, foes: Iterable[Token], token: Token) -> list[Token]:
    (x, y), width = token.point, width_of(encounter.bearer(token).size)
    near = [
        foe
        for foe in foes
        if max(abs(foe.point[0] - x), abs(foe.point[1] - y)) <= span_of(encounter, foe) + width
        and could_threaten(encounter, foe, token)
        and _is_in_front(encounter, foe, token)
    ]
    if not near:
        return []
    strikers = [
        (encounter.bearer(foe), _reach_in_cells(encounter, foe), reach_alternates(encounter, foe)) for foe in near
    ]
    can_strike = space_of(encounter.board_of(token)).can_strike(strikers, encounter.bearer(token))
    return [foe for foe, can in zip(near, can_strike, strict=True) if can and not is_walled_off(encounter, foe, token)]
