"""Taking stairs, and keeping the players' screen with the party when it is on several maps."""

import math
from collections.abc import Sequence

from msgspec.structs import replace

from hexstride.engine.harm import harms_at, suffer
from hexstride.engine.moves.movers import mover_for
from hexstride.engine.moves.planning import mover_of
from hexstride.engine.transaction import Transaction
from hexstride.engine.traps import spring, trap_entered
from hexstride.engine.waiting import without_those_waiting
from hexstride.errors import Refusal
from hexstride.geometry.grid import cell_name
from hexstride.knowledge.vision import is_in_party
from hexstride.model.encounter import Encounter
from hexstride.model.messages import message
from hexstride.model.stairs import Stairs, StairsEnd
from hexstride.model.tokens import FLY, Token, width_of
from hexstride.movement import creatures
from hexstride.movement.footing import ground_under, height_aloft
from hexstride.movement.map_index import nav_grid_of
from hexstride.movement.mover import Route
from hexstride.movement.placing import put_near
from hexstride.movement.pricing import Step
from hexstride.movement.space import space_of
from hexstride.movement.target import Target
from hexstride.points import ZERO

_MARCHING_GAP = 2.3  # Those of the party who are within this many cells of one another march together.
_ON_THE_SPOT = 0.1  # A body is on the stairs if it comes within this many cells of their point.


def name_of_end(encounter: Encounter, end: StairsEnd) -> str:
    return cell_name(encounter.board_by_id(end.board).map.grid.cell_at(end.point))


def stairs_under(encounter: Encounter, token: Token) -> Stairs | None:
    """Find the stairs that a token stands on. It need not be there in the encounter yet."""
    here = [stairs for stairs in encounter.stairs if stairs.start.board == token.board]
    if not here:
        return None
    board, body = encounter.board_of(token), creatures.body_of(encounter, token)
    cells, radius = {place.cell for place in body.places}, width_of(token.size) / 2 + _ON_THE_SPOT
    for stairs in sorted(here, key=lambda each: math.dist(each.start.point, body.middle)):
        point = stairs.start.point
        is_under = board.map.grid.cell_at(point) in cells or math.dist(point, body.middle) < radius
        if is_under and nav_grid_of(board).is_clear([point, body.middle]):
            return stairs
    return None


def marching_with(encounter: Encounter, token: Token) -> list[Token]:
    """List those in a formation with the token, and those of the party who stand in a group with it."""
    others = [t for t in encounter.tokens_on(encounter.board_of(token)) if t.id != token.id and not t.carried]
    formations = [formation for formation in encounter.formations if formation.station_of(token.id)]
    group = [token, *(t for t in others if any(formation.station_of(t.id) for formation in formations))]
    nav_grid = nav_grid_of(encounter.board_of(token))
    for member in group if is_in_party(token) else ():
        group += [
            other
            for other in others
            if is_in_party(other)
            and other not in group
            and math.dist(other.point, member.point) <= _MARCHING_GAP + width_of(other.size) - 1
            and nav_grid.is_clear([other.point, member.point])
        ]
    return sorted(group[1:], key=lambda each: each.place_in_file)


def take_stairs(tx: Transaction, token: Token, followers: Sequence[Token]) -> None:
    """Take one ordinary step, to the other end of the stairs or the nearest free cell there."""
    mover = mover_of(tx, token)
    token = tx.current(mover.token)
    stairs = stairs_under(tx.encounter, token)
    if stairs is None:
        raise Refusal("not-allowed", f"{token.name} is not on any stairs.")
    if stairs.lost:
        at = name_of_end(tx.encounter, stairs.start)
        raise Refusal("no-way", f"The stairs in {at} led to {stairs.lost}, which is not in this game. Link them again.")
    foes = mover.threats_at_start()
    covered = mover.pricing.depends_on.covered_from(foes, creatures.body_of(tx.encounter, token))
    step = Step(False, False, None, ZERO, (), foes, (), covered_from=covered)
    price = mover.pricing.price(step, mover.pricing.step_state)
    provokes = [foe for foe in price.provokes if not (mover.pricing.provokes_once and foe.id in token.usage.provoked)]
    token = tx.act(token, message("stairs.takes"), price.charges, provokes=provokes, on_steps=True)
    if tx.encounter.fight:
        token = tx.change(token, usage=replace(token.usage, steps=token.usage.steps + 1))
    if stairs.end is None:
        return  # This is the players' trial of the order, and they do not know where the stairs lead.
    _come_out(tx, token, stairs.end, announced=True)
    for follower in followers:
        if _has_a_way(tx, follower, stairs.start, followers):
            tx.log("action", follower, message("stairs.follows"))
            _come_out(tx, tx.current(follower), stairs.end)
        elif tx.current(follower).board == stairs.start.board:
            tx.log("note", follower, message("move.stays-behind"), notes=[message("move.cannot-follow", who=follower)])
    _turn_the_screens(tx, token, stairs.start.board, stairs.end.board)


def _has_a_way(tx: Transaction, follower: Token, start: StairsEnd, followers: Sequence[Token]) -> bool:
    """Say whether a follower could walk to the stairs. Those who wait their turn there are in nobody's way."""
    follower = tx.current(follower)
    if follower.board != start.board or follower.out_of_action or not follower.effects.speed:
        return False
    waiting = {each.id for each in followers} - {follower.id}
    encounter = without_those_waiting(tx.encounter, follower, waiting)
    mover, goal = (
        mover_for(tx.rules, encounter, follower.id),
        Target.at(encounter.board_of(follower).map.grid, start.point),
    )
    ends = [end for group in mover.endings(goal, squeezed=False) for end in group if mover.fits(end)]
    return isinstance(mover.find_route([], ends, None, safest=False), Route)


def _come_out(tx: Transaction, token: Token, end: StairsEnd, *, announced: bool = False) -> None:
    """Put a token, and whoever it holds, at the end of the stairs."""
    was_on, board = tx.encounter.board_of(token), tx.encounter.board_by_id(end.board)
    aloft = height_aloft(was_on, token) if token.mode == FLY else ZERO
    arriving = replace(token, board=board.id, hanging=False)
    placed = put_near(board, arriving, end.point, creatures.places_taken(tx.encounter, arriving))
    if placed is None:
        raise Refusal("no-way", f"There is no room for {token.name} at the other end of the stairs.")
    placed = replace(placed, elevation=ground_under(board, placed) + aloft)
    tx.relocate(placed)
    placed = tx.relocate(placed)  # The first may have kept it to the ground of the old map.
    code = "stairs.comes-out" if board is was_on else "stairs.comes-out-on"
    at = space_of(board).body(placed).anchor.name
    tx.log("note", placed, message(code, cell=at, map=board.title), secret=True, announced=announced)
    suffer(tx, placed, harms_at(tx.encounter, placed))
    trap = trap_entered(tx.encounter, token, placed)
    if trap and is_in_party(placed) and trap not in tx.traps_sprung:
        spring(tx, tx.current(placed), trap)
    for held in tx.encounter.held_by(token):
        if not held.carried and held.board == was_on.id and held.id != token.held_by:
            _come_out(tx, held, StairsEnd(board.id, placed.point))


def _turn_the_screens(tx: Transaction, token: Token, start: int, end: int) -> None:
    """The players' screen stays while any of them could still follow, unless the turn is this token's own."""
    encounter = tx.encounter
    behind = encounter.tokens_on(encounter.board_by_id(encounter.on_table))
    riders = (token, *encounter.carried_by(token))
    has_the_turn = encounter.fight and encounter.turn in [each.id for each in riders]
    is_waited_for = not has_the_turn and any(is_in_party(t) and not t.out_of_action for t in behind)
    follows = any(map(is_in_party, riders)) and not is_waited_for
    if encounter.shown == start and follows:
        tx.set(shown=end)
    if follows:
        tx.set(on_table=end)


def follow_the_party(tx: Transaction, before: Encounter) -> None:
    """In a fight on maps that stairs join, show the players the map of whoever of them is acting."""
    encounter = tx.encounter
    if not (encounter.fight and any(s.end and s.end.board != s.start.board for s in encounter.stairs)):
        return
    acting = next((event.token for event in tx.events if event.route), None)
    if isinstance(encounter.turn, int) and (encounter.turn, encounter.round) != (before.turn, before.round):
        acting = encounter.turn
    token = encounter.by_id.get(acting or 0)
    went_by_stairs = token is not None and token.board != before.by_id.get(token.id, token).board
    if token and is_in_party(token) and token.board != encounter.on_table and not went_by_stairs:
        tx.set(on_table=token.board, shown=token.board if encounter.shown == encounter.on_table else encounter.shown)
