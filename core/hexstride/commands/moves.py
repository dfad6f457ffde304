"""Orders that move a token over the map."""

from functools import partial

from msgspec.structs import replace

from hexstride.errors import Refusal, listed
from hexstride.model.maps import Board
from hexstride.model.tokens import FLY, WALK, Token
from hexstride.movement.country import closed_to, terrain_under
from hexstride.movement.creatures import body_of
from hexstride.movement.discs import is_gridless
from hexstride.movement.footing import footing_of, position_of
from hexstride.movement.placing import put
from hexstride.ruleset.interface import TokenOrder
from hexstride.ruleset.planning import exact_steps, mover_of, routed
from hexstride.ruleset.play import Play
from hexstride.ruleset.walking import walk
from hexstride.ruleset.words import Words


def _go(play: Play, token: Token, words: Words, *, safest: bool, ruling: bool = False) -> None:
    safest &= not (ruling and words.take_next("cheapest"))
    squeezed = words.take_last("squeezed")
    targets = words.targets()
    mover = mover_of(play, token)
    route = routed(play, mover, targets, None if ruling else play.left(mover.token), safest=safest, squeezed=squeezed)
    walk(play, mover, route.legs, ruling=ruling)


def _step(play: Play, token: Token, words: Words) -> None:
    targets = words.targets()
    mover = mover_of(play, token)
    walk(play, mover, exact_steps(mover, targets))


def _follow(play: Play, token: Token, words: Words) -> None:
    steps = [(words.target(), words.take_next("squeezed"))]
    while words:
        steps.append((words.target(), words.take_next("squeezed")))
    mover = mover_of(play, token)
    walk(play, mover, exact_steps(mover, [target for target, _ in steps], [squeezed for _, squeezed in steps]))


def _place(play: Play, token: Token, words: Words) -> None:
    squeezed = words.take_last("squeezed")
    target = words.target()
    words.end()
    token = play.encounter.walker(token)
    board = play.encounter.board_of(token)
    placed = put(board, replace(token, carried=None), target, squeezed=squeezed)
    if placed is None:
        raise Refusal("no-way", f"{token.name} does not fit in {target.name}.")
    placed = play.relocate(placed)
    play.log("action", token, f"is placed in {body_of(play.encounter, placed).anchor.name}")


def _mode(play: Play, token: Token, words: Words) -> None:
    mode = words.word().casefold()
    words.end()
    play.require_able(token)
    token = play.encounter.walker(token)
    if mode != WALK and mode not in token.speeds:
        raise Refusal("not-allowed", f"{token.name} cannot {mode}, only {listed([WALK, *token.speeds])}.")
    if token.mode == FLY and mode != FLY and not token.carried:
        if token.elevation > 0:
            raise Refusal("not-allowed", f"{token.name} is in the air, and must descend first.")
        if not _has_footing(play.encounter.board_of(token), replace(token, mode=mode)):
            raise Refusal("not-allowed", f"{token.name} has nothing to land on here.")
    play.change(play.act(token, f"will {mode}"), mode=mode)


def _has_footing(board: Board, token: Token) -> bool:
    if is_gridless(board):
        return not any(closed_to(token, terrain) for terrain in terrain_under(board.map, token.point))
    return bool(footing_of(board, token.size, token.mode).position(position_of(board, token).anchor, token.drawn_in))


ORDERS = (
    TokenOrder(
        "move",
        "[WAYPOINT...] CELL [squeezed]",
        "Go by the route with the fewest provocations that it can afford, then the cheapest.",
        partial(_go, safest=True),
        players=True,
    ),
    TokenOrder(
        "rush",
        "[WAYPOINT...] CELL [squeezed]",
        "Go by the cheapest route, then the one with the fewest provocations.",
        partial(_go, safest=False),
        players=True,
    ),
    TokenOrder(
        "force",
        "[cheapest] [WAYPOINT...] CELL [squeezed]",
        "Move without the limit, by the referee’s ruling. It is still priced, and still provokes.",
        partial(_go, safest=True, ruling=True),
    ),
    TokenOrder("step", "CELL...", "Take exactly these steps; without a grid, straight legs.", _step, players=True),
    TokenOrder("follow", "CELL [squeezed]...", "As step, but a big body may draw in and spread out.", _follow, True),
    TokenOrder("place", "CELL [squeezed]", "Put it anywhere that it fits: no cost, no provocation.", _place),
    TokenOrder("mode", "MODE", "Walk, or use another of its speeds, such as fly or swim.", _mode, players=True),
)
