"""Trying a token in many positions: from which it could hit a target, and in which its foes would not see it."""

from collections.abc import Sequence
from fractions import Fraction
from itertools import compress
from typing import NamedTuple

from hexstride.engine.glimpsing import glimpsed_in, standing_in
from hexstride.engine.rule_set import RuleSet
from hexstride.engine.targeting import covers_from, feet_between
from hexstride.model.encounter import Encounter
from hexstride.model.tokens import Token
from hexstride.movement.cover import CoverLevel
from hexstride.movement.creatures import height_gap, reach_alternates
from hexstride.movement.grid.step_graph import Position
from hexstride.movement.relief import relief_of
from hexstride.movement.space import space_of


class Attack(NamedTuple):
    """How far an attack goes, in feet. A melee attack's reach is counted as a threat is."""

    name: str
    feet: Fraction
    melee: bool = False


def cover_where_in_range(
    rules: RuleSet, encounter: Encounter, token: Token, target: Token, attack: Attack, positions: Sequence[Position]
) -> dict[Position, CoverLevel]:
    """Give the positions from which the attack could hit the target, each with the cover that it would have."""
    board, bearer = encounter.board_of(token), encounter.bearer(token)
    there = {at: standing_in(board, bearer, at) for at in positions if attack.melee or relief_of(board.map)}
    if attack.melee:
        reach, alternates = attack.feet / board.map.cell_feet, reach_alternates(encounter, token)
        level = [at for at in positions if height_gap(encounter, there[at], target) < attack.feet]
        strikers = [(there[at], reach, alternates) for at in level]
        near = list(compress(level, space_of(board).can_strike(strikers, encounter.bearer(target)))) if level else []
    else:
        near = [
            at for at in positions if feet_between(rules, encounter, there.get(at, token), target, at) <= attack.feet
        ]
    covers = covers_from(rules, encounter, token, target, near)
    return {at: cover.level for at, cover in zip(near, covers, strict=True) if cover.level != "total"}


def unseen_positions(
    encounter: Encounter, token: Token, foes: Sequence[Token], positions: Sequence[Position]
) -> list[Position]:
    """Give the positions in which none of the foes would see any of the token. Its light goes with it."""
    unseen = list(positions)
    for foe in foes:
        seen = glimpsed_in(encounter, foe, token, unseen)
        unseen = [at for at in unseen if at not in seen]
    return unseen
