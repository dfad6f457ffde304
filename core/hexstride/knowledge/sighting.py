"""The foes that come into sight at a step of a move, and so stop it."""

import math
from collections.abc import Iterable, Sequence
from functools import cache

from hexstride.caching import cached_on_first_argument
from hexstride.geometry.grid import Point
from hexstride.geometry.hiding import plainly_hidden
from hexstride.geometry.sight import Revealed
from hexstride.knowledge.lighting import (
    Source,
    lights_on,
)
from hexstride.knowledge.passing import Footfall, move_a_cloud, with_tokens_at
from hexstride.knowledge.senses import (
    Eye,
    points_of,
)
from hexstride.knowledge.vision import (
    area_seen,
    bears_a_light,
    eyes_and_lights_at,
    eyes_of,
    is_seen_by,
    is_visible,
    lookouts_on,
    sees_all_its_light,
)
from hexstride.model.encounter import Encounter
from hexstride.model.tokens import Token
from hexstride.movement.map_index import nav_grid_of, revealed_on
from hexstride.movement.relief import relief_of

_ROUNDING = 1.01  # The polygon that stands for a circle reaches no further than this many times its radius.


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
    eyes, lights = eyes_and_lights_at(encounter, walker, [footfall])
    onlookers = _onlookers(encounter, walker_id)
    suspects = {number for eye in (*eyes, *onlookers) for number in _may_see(encounter, walker_id, eye, lights)}
    if not suspects:
        return None
    there = with_tokens_at(encounter, {walker_id: footfall})
    viewers = [there.by_id[each] for each in {viewer.id for viewer, _ in (*eyes, *onlookers)}]

    @cache
    def view() -> Revealed:
        return revealed_on(board.map, area_seen(there, board, eyes_of(there, viewers)))

    foes = {unseen[number][0].id: unseen[number][0] for number in sorted(suspects)}.values()
    return next((foe for foe in foes if is_seen_by(there, foe, lambda: viewers, lambda at: view().holds(at))), None)


@cached_on_first_argument(2)
def _onlookers(encounter: Encounter, walker_id: int) -> list[Eye]:
    """List the eyes that stay behind, but may see something new as the walker takes a light or a cloud along."""
    walker = encounter.by_id[walker_id]
    board = encounter.board_of(walker)
    others = [token for token in lookouts_on(encounter, board) if encounter.bearer(token).id != walker_id]
    if move_a_cloud(encounter, [walker_id]):
        return eyes_of(encounter, others)
    if board.ambient != "dark" or not any(map(bears_a_light, (walker, *encounter.carried_by(walker)))):
        return []
    misses_some = relief_of(board.map) or not sees_all_its_light(encounter, walker)
    return eyes_of(encounter, (token for token in others if misses_some or token.low_light or token.infravision))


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
    lookouts = lookouts_on(encounter, board)
    sees_the_invisible = any(token.blindsight or token.truesight for token in lookouts)
    tokens = (
        t for t in encounter.tokens_on(board) if (t.effects.seen or sees_the_invisible) and not (t.hidden or t.dead)
    )
    unseen = [token for token in tokens if not is_visible(encounter, token)]
    if unseen and board.fog.viewer:
        party_view = revealed_on(board.map, area_seen(encounter, board, eyes_of(encounter, lookouts)))
        unseen = [token for token in unseen if not is_seen_by(encounter, token, lambda: lookouts, party_view.holds)]
    return [(token, point) for token in unseen for point in points_of(encounter, token)]
