"""Questions that the window asks about the game, and that only the rules or the map can answer."""

from collections.abc import Sequence

from hexstride.commands.dispatch import attempt, refusal_of, token_orders
from hexstride.commands.doors import window_near
from hexstride.commands.groups import groups_of
from hexstride.engine.traps import trap_at
from hexstride.engine.turns import has_the_turn, is_order_open, may_act
from hexstride.errors import RefusalCode
from hexstride.geometry.grid import Point
from hexstride.knowledge.fighters import company_of, likely_fighters
from hexstride.lazy import lazy_imports
from hexstride.model.encounter import Encounter
from hexstride.model.journal import Command
from hexstride.model.tokens import Token
from hexstride.movement.creatures import threatens
from hexstride.rulesets.registry import rules_of

with lazy_imports():
    from hexstride.knowledge.numbering import swaps_due


class Queries:
    """Answers questions about one encounter. None of them changes the game."""

    def __init__(self, encounter: Encounter) -> None:
        self._encounter = encounter

    @property
    def can_shift(self) -> bool:
        return self._encounter.fight and "shift" in token_orders(rules_of(self._encounter))

    @property
    def has_phases(self) -> bool:
        return bool(rules_of(self._encounter).turns.phases)

    @property
    def is_time_to_move(self) -> bool:
        """This is false only in a phase that is for something other than moving."""
        phase = rules_of(self._encounter).turns.phase(self._encounter)
        return phase is None or phase.for_moving

    @property
    def wants_hexes(self) -> bool:
        """The rules are written for hexes, and the referee's map has none."""
        return rules_of(self._encounter).written_for_hexes and not self._encounter.board.map.grid_kind.startswith("hex")

    @property
    def numbers_tell_of_the_unseen(self) -> bool:
        """A creature that is newly in view has a higher number than one of its kind that the players have not met."""
        return bool(swaps_due(self._encounter))

    def first_with_the_turn(self) -> Token | None:
        """Of the living tokens that have the turn, return the first that is able to act, or else the first."""
        encounter, rules = self._encounter, rules_of(self._encounter)
        ready = (token for token in encounter.tokens if has_the_turn(rules, encounter, token) and not token.dead)
        return min(ready, key=lambda token: (bool(token.out_of_action), token.place_in_file), default=None)

    def living_tokens(self) -> list[Token]:
        """List the living tokens on the referee's map, with those that may act now first."""
        encounter, rules = self._encounter, rules_of(self._encounter)
        living = (token for token in encounter.tokens_on(encounter.board) if not token.dead)
        return sorted(living, key=lambda token: (not may_act(rules, encounter, token), token.place_in_file))

    def likely_fighters(self) -> list[Token]:
        """List those whom a new fight would take: the party, and the foes that it can see."""
        return likely_fighters(self._encounter)

    @property
    def may_roll_for_this_round(self) -> bool:
        """This is true at the top of any round after the first, where sides take turns."""
        return self._encounter.round > 1 and is_order_open(rules_of(self._encounter), self._encounter)

    def company_of(self, fighters: list[Token]) -> list[Token]:
        """List those who stand with the foes among these fighters, and are not among them."""
        return company_of(self._encounter, fighters)

    def groups(self) -> dict[str, list[Token]]:
        """Give the living members of each prepared group, by its name."""
        return groups_of(self._encounter)

    def foes_in_reach(self, token: Token) -> list[Token]:
        encounter = self._encounter
        return [other for other in encounter.tokens if not other.dead and threatens(encounter, token, other)]

    def trap_at(self, point: Point) -> str | None:
        """Name the hidden terrain at a point."""
        trap = trap_at(self._encounter.board, point)
        return trap.title if trap else None

    def has_window_at(self, point: Point) -> bool:
        return window_near(self._encounter.board, point) is not None

    def on_picking_up(self, token_id: int) -> Command | None:
        """Under some rules, picking a token up is itself an order, such as a roll for its move."""
        token = self._encounter.by_id[token_id]
        return rules_of(self._encounter, token).display.on_picking_up(self._encounter, token)

    def refusal_of(self, commands: Sequence[Command]) -> RefusalCode | None:
        return refusal_of(self._encounter, commands)

    def after(self, commands: Sequence[Command]) -> Encounter | None:
        """Return the encounter that the commands would lead to, or None if they would be refused."""
        tx = attempt(commands, self._encounter)
        return tx.encounter if tx else None
