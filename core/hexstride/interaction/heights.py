"""What a drag means where there are heights: a flight that ends higher or lower, or a move with a jump in it."""

from collections.abc import Sequence
from fractions import Fraction

from hexstride.engine.arguments import ends_with
from hexstride.engine.moves.leaps import JUMPING
from hexstride.engine.moves.slant import lowest_flight
from hexstride.interaction.aiming import Aim, standing_at
from hexstride.knowledge.unaware import UNAWARE
from hexstride.model.encounter import Encounter
from hexstride.model.journal import Command
from hexstride.model.tokens import FLY, Token
from hexstride.movement.relief import relief_with_pits
from hexstride.points import ZERO
from hexstride.values import Amount


def can_fly(encounter: Encounter, token_id: int) -> bool:
    walker = encounter.walker(encounter.by_id[token_id])
    return walker.mode == FLY or FLY in walker.speeds


def rise_to(encounter: Encounter, token: Token, aim: Aim, wanted: Fraction) -> Fraction:
    """Give the feet that a dragged flier gains. It never ends under the ground, so it rises over a ledge by itself."""
    walker = encounter.walker(token)
    if not can_fly(encounter, token.id) or (walker.mode != FLY and wanted <= 0):
        return ZERO
    there = standing_at(encounter, walker, aim) if wanted or relief_with_pits(encounter.board_of(token).map) else None
    return max(wanted, lowest_flight(encounter, there) - walker.elevation) if there else wanted


def flight(encounter: Encounter, move: Command, rise: Fraction, *, in_place: bool) -> list[Command]:
    """Make a move end higher or lower. One that is on foot takes to the air first."""
    walker = encounter.walker(encounter.by_id[move.token or 0])
    take_off = [] if walker.mode == FLY else [Command("mode", move.token, (FLY,))]
    if in_place:
        return [*take_off, Command("rise" if rise > 0 else "descend", move.token, (Amount(abs(rise)),))]
    return [*take_off, move._replace(args=(*move.args, "up" if rise > 0 else "down", Amount(abs(rise))))]


def with_a_jump(encounter: Encounter, move: Sequence[Command]) -> list[Command] | None:
    """Let a routed move jump on its way. It is None where there is nothing to jump, or nobody who would."""
    walker = encounter.walker(encounter.by_id[move[0].token or 0])
    if (
        move[0].verb not in ("move", "rush")
        or walker.mode == FLY
        or not relief_with_pits(encounter.board_of(walker).map)
    ):
        return None
    args, cut = move[0].args, len(move[0].args) - ends_with(move[0].args, UNAWARE)
    return [move[0]._replace(args=(*args[:cut], JUMPING, *args[cut:])), *move[1:]]
