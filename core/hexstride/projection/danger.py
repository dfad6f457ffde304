"""Danger: where foes could move and then strike on their next turn."""

from collections.abc import Iterator
from functools import lru_cache

from msgspec.structs import replace

from hexstride.commands.bands import left_for_steps_before, open_bands
from hexstride.commands.dispatch import carry_out
from hexstride.geometry.drawing import area_of
from hexstride.geometry.places import Place
from hexstride.geometry.shapes import Area
from hexstride.model.encounter import Encounter
from hexstride.model.journal import Command
from hexstride.model.tokens import NEUTRAL, PARTY
from hexstride.movement.creatures import places_within, reach_in_steps
from hexstride.movement.ground import floor_of
from hexstride.registry import rules_of
from hexstride.ruleset import allowance, turns
from hexstride.ruleset.planning import reach_of


def foes_of_the_party(encounter: Encounter) -> tuple[int, ...]:
    tokens = encounter.tokens_on(encounter.board)
    return tuple(t.id for t in tokens if t.side not in (PARTY, NEUTRAL) and t.fighting and not t.dead)


@lru_cache(maxsize=4)
def danger(encounter: Encounter, foes: tuple[int, ...]) -> Area:
    if not encounter.fight:
        return ()
    rules = rules_of(encounter)
    coming = turns.turns_to_come(rules, encounter)
    next_round = carry_out([Command("round")], replace(encounter, dice=replace(encounter.dice, typed=()))).encounter
    places: set[Place] = set()
    for foe in foes:
        soon = turns.turn_of(rules, encounter, encounter.by_id[foe]) in coming
        then = encounter if soon else next_round
        faster = [each.after for each in open_bands(then, foe) if each.band.can_still_strike]
        for state in (then, *faster[-1:]):
            places.update(_struck(state, foe))
    return area_of(floor_of(encounter.board), places)


def _struck(encounter: Encounter, foe_id: int) -> Iterator[Place]:
    rules, foe = rules_of(encounter), encounter.by_id[foe_id]
    steps = reach_in_steps(encounter, foe)
    if rules.strike:
        points = left_for_steps_before(encounter, foe, rules.strike)
    else:
        points = allowance.left(rules, encounter, encounter.walker(foe))
    if steps and points is not None:
        mover, reach = reach_of(rules, encounter, foe)
        for position, ticks in reach.by_any_route.items():
            if ticks <= mover.ticks(points) and mover.may_stop(position):
                yield from places_within(mover.footing.floor, position.places, steps, True)
