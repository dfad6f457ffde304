"""Danger: where foes could move and then strike on their next turn."""

import math
from collections.abc import Iterator, Sequence
from contextlib import suppress
from fractions import Fraction
from functools import cached_property

from msgspec.structs import replace

from hexstride.caching import cached_on_first_argument
from hexstride.commands.dispatch import execute
from hexstride.engine import budget, turns
from hexstride.engine.transaction import Transaction
from hexstride.geometry.tiled_area import AreaTile
from hexstride.interaction.bands import left_for_steps_before, open_bands
from hexstride.model.encounter import Encounter, Turn
from hexstride.model.journal import Command
from hexstride.model.tokens import NEUTRAL, PARTY, Token
from hexstride.movement.creatures import reach_in_steps
from hexstride.pausing import StillSearching, pausing_after
from hexstride.projection.overlays import overlays_for
from hexstride.rulesets.registry import rules_of

_PARTY_HEEDED = 8  # This many of the party are enough to tell which foes are near.
_FIRST_BATCH = 16
_STEP_S = 0.004


def foes_of_the_party(encounter: Encounter) -> tuple[int, ...]:
    tokens = encounter.tokens_on(encounter.board)
    return tuple(t.id for t in tokens if t.side not in (PARTY, NEUTRAL) and t.fighting and not t.dead)


class DangerSearch:
    """Works out danger a foe at a time, so that a window need not wait for it. Those nearest the party come first."""

    def __init__(self, encounter: Encounter, foes: tuple[int, ...]) -> None:
        self._encounter, self._rules = encounter, rules_of(encounter)
        self._so_far = overlays_for(encounter.board).gather_danger(encounter)
        party = [token.point for token in encounter.tokens_on(encounter.board) if token.side == PARTY][:_PARTY_HEEDED]

        def distance(foe: int) -> float:
            return min((math.dist(encounter.by_id[foe].point, point) for point in party), default=0)

        # None stands for outlining what has been found. That is done after batches of foes that grow longer.
        work: list[int | None] = []
        for number, foe in enumerate(sorted(foes, key=distance) if encounter.fight else (), 1):
            ends_a_batch = number == len(foes) or (number >= _FIRST_BATCH and number.bit_count() == 1)
            work += [foe, None] if ends_a_batch else [foe]
        self.to_go = work[::-1]
        self._moves_to_go: list[tuple[Encounter, Token, Fraction]] = []  # These are of the foe in hand.
        self.foes_to_go = len(foes) if work else 0  # The danger from this many is not yet in the tiles.

    @cached_property
    def _coming(self) -> Sequence[Turn]:
        return turns.turns_to_come(self._rules, self._encounter)

    @cached_property
    def _next_round(self) -> Encounter:
        encounter = self._encounter
        return execute([Command("round")], replace(encounter, dice=replace(encounter.dice, typed=()))).encounter

    def step(self) -> None:
        if (foe := self.to_go[-1]) is not None:
            self._moves_to_go = self._moves_to_go or list(self._moves_of(foe))
            with suppress(StillSearching), pausing_after(_STEP_S):
                while self._moves_to_go:
                    self._so_far.add(*self._moves_to_go[0])
                    del self._moves_to_go[0]
                self.to_go.pop()
        elif not self._so_far.outline_more():
            self.to_go.pop()
            self.foes_to_go = len(self.to_go) - self.to_go.count(None)

    def _moves_of(self, foe: int) -> Iterator[tuple[Encounter, Token, Fraction]]:
        """Give the foe as it will be on its turn, and as it would be at its fastest, each with its points."""
        encounter = self._encounter
        soon = turns.turn_of(self._rules, encounter, encounter.by_id[foe]) in self._coming
        then = encounter if soon else self._next_round
        faster = [each.after for each in open_bands(then, foe) if each.band.can_still_strike]
        for state in (then, *faster[-1:]):
            token = state.by_id[foe]
            if reach_in_steps(state, token) and (points := _points_for_steps(state, token)) is not None:
                yield state, token, points

    @property
    def tiles(self) -> tuple[AreaTile, ...]:
        """This is the danger so far."""
        return self._so_far.tiles()


@cached_on_first_argument(4)
def danger_search(encounter: Encounter, foes: tuple[int, ...]) -> DangerSearch:
    """Asking again gives the same search, as far as it has got."""
    return DangerSearch(encounter, foes)


def danger(encounter: Encounter, foes: tuple[int, ...]) -> tuple[AreaTile, ...]:
    search = danger_search(encounter, foes)
    while search.to_go:
        search.step()
    return search.tiles


def _points_for_steps(encounter: Encounter, foe: Token) -> Fraction | None:
    rules = rules_of(encounter, foe)
    if rules.pricing.attack_order:
        return left_for_steps_before(encounter, foe, rules.pricing.attack_order)
    walker = encounter.walker(foe)
    return Transaction(encounter, rules).straight_run(walker) or budget.left(rules, encounter, walker)
