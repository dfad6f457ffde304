"""A token that is dropped on stairs goes through them."""

from collections.abc import Sequence

from hexstride.commands.dispatch import refusal_of
from hexstride.engine.stairs import stairs_under
from hexstride.interaction.aiming import standing_at
from hexstride.interaction.gestures import Gesture, own_aim
from hexstride.model.encounter import Encounter
from hexstride.model.journal import Command
from hexstride.model.stairs import Stairs
from hexstride.rulesets.registry import rules_of
from hexstride.values import Argument, TokenId


def stairs_aimed_at(encounter: Encounter, gesture: Gesture) -> Stairs | None:
    """A token that is placed or shifted there, or whose move is only a plan, stays on this side."""
    if not encounter.stairs or gesture.manner not in ("safest", "cheapest"):
        return None
    phase, aim = rules_of(encounter).turns.phase(encounter), gesture.aim
    token = encounter.walker(encounter.by_id[gesture.token])
    if token.carried or (phase and phase.plans_by) or aim == own_aim(encounter, gesture.token):
        return None
    arrived = standing_at(encounter, token, aim)
    there = stairs_under(encounter, arrived) if arrived else None
    # A big body that only shuffles about on the stairs does not mean to take them.
    return None if there == stairs_under(encounter, token) else there


def through_the_stairs(
    encounter: Encounter, gesture: Gesture, move: Sequence[Command], *, by_players: bool = False
) -> list[Command]:
    """Add the taking of the stairs to a move that ends on some, if the token can still pay for that."""
    if not stairs_aimed_at(encounter, gesture):
        return list(move)
    company: tuple[Argument, ...] = () if by_players else ("alone",)
    if gesture.company and not encounter.fight:
        company = "with", *map(TokenId, gesture.company)
    through = [*move, Command("take-stairs", gesture.token, company)]
    return list(move) if refusal_of(encounter, through) else through
