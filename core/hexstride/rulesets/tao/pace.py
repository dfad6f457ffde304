"""Running, fleeing, and falling over for stopping short."""

import math
from collections.abc import Iterator
from fractions import Fraction

from hexstride.engine import budget
from hexstride.engine.arguments import Arguments
from hexstride.engine.declarations import Band, Status
from hexstride.engine.orders import TokenOrder
from hexstride.engine.rule_set import RuleSetPart
from hexstride.engine.transaction import Transaction
from hexstride.errors import Refusal, counted, listed
from hexstride.frame.rule_panels import CardLine
from hexstride.model.encounter import Encounter
from hexstride.model.messages import message
from hexstride.model.tokens import Token
from hexstride.movement.space import space_of
from hexstride.points import ZERO, exact, figure
from hexstride.rulesets.tao.blows import damage_of_a_fall, questions_on_a_fall
from hexstride.rulesets.tao.data import TaoData
from hexstride.rulesets.tao.facing import bearing
from hexstride.rulesets.tao.hands import hold
from hexstride.rulesets.tao.readiness import LOADED, use_up
from hexstride.rulesets.tao.state import LastRound, TaoState


class Pace(RuleSetPart):
    """How many cells a token moves for a point. It gathers speed round by round, and cannot stop at once."""

    data: TaoData

    @property
    def orders(self) -> tuple[TokenOrder, ...]:
        return (
            TokenOrder("pace", "N", "Before its first step: move N cells for a point.", self._set_pace, players=True),
            TokenOrder("flee", "", "After a round that it ran: drop things, and go faster.", self._flee, players=True),
        )

    def _allowed_paces(self, encounter: Encounter, token: Token) -> list[int]:
        last = token.state_as(TaoState).last_round
        kept_up = last.only_stepped and last.cells > self.rules.pricing.speed(encounter, token)
        if last.ran:
            top = math.floor(last.pace + 1)
        elif kept_up:
            top = math.floor(last.pace)
        else:
            top = 1
        # A token that was at full speed may always go on at pace 2.
        top = max(top, 2 if last.pace >= self.data.pace.fastest else 1)
        return list(range(1, min(self.data.pace.fastest, top) + 1))

    def _fleeing_pace(self, token: Token) -> Fraction | None:
        last = token.state_as(TaoState).last_round
        if not last.ran:
            return None
        return max(Fraction(1), self.data.pace.headlong_flight if last.fled else self.data.pace.flight)

    def bands(self, encounter: Encounter, token: Token) -> list[Band]:
        paces = {
            Band(f"Pace {pace}", "pace", (pace,), can_still_strike=True): Fraction(pace)
            for pace in self._allowed_paces(encounter, token)
        }
        if flight := self._fleeing_pace(token):
            paces[Band(f"Flee at {figure(flight)}", "flee")] = flight
        return sorted((band for band in paces if paces[band] > token.state_as(TaoState).pace), key=paces.__getitem__)

    def statuses(self, encounter: Encounter, token: Token) -> Iterator[Status]:
        state = token.state_as(TaoState)
        if state.pace != 1:
            badge = f"{'fleeing' if state.fleeing else 'pace'} {figure(exact(state.pace))}"
            yield Status(badge, f"{badge.capitalize()}: a plain step costs {self.rules.in_words(state.step_price)}.")
        if short := self._cells_short(encounter, token):
            yield Status(f"{short} or fall", f"It must cover {short} more cells this round, or tumble, or fall.")

    def card_lines(self, encounter: Encounter, token: Token) -> Iterator[CardLine]:
        last = token.state_as(TaoState).last_round
        if not last.cells:
            return
        went = "fled" if last.fled else "ran" if last.ran else "went"
        yield CardLine("fact", "Last round", f"{went} {counted(last.cells, 'cell')} at pace {figure(exact(last.pace))}")
        paces, flight = self._allowed_paces(encounter, token), self._fleeing_pace(token)
        if token.effects.acts and not token.usage.steps and (flight or len(paces) > 1):
            fleeing = f", or flee at {figure(flight)}" if flight else ""
            yield CardLine("fact", "May pick", f"pace {listed(map(str, paces), 'or')}{fleeing}")

    def _cells_short(self, encounter: Encounter, token: Token) -> int:
        """Give the cells that the token must still cover this round, if it is not to fall."""
        state = token.state_as(TaoState)
        if state.last_round.pace < self.data.pace.falls_from or state.tumbled:
            return 0
        needed = self.rules.pricing.speed(encounter, token)
        if state.last_round.pace > self.data.pace.falls_from:
            needed *= 2
        return max(0, math.ceil(needed) - token.usage.steps)

    def end_round(self, tx: Transaction, token: Token) -> LastRound:
        """Make the token fall if it stopped short, and give a summary of how it moved."""
        state, usage, encounter = token.state_as(TaoState), token.usage, tx.encounter
        if self._cells_short(encounter, token) and not token.dead:
            tx.change(token, conditions=token.with_condition("prone"))
            note = message("tao.falls-prone", who=token, damage=damage_of_a_fall(self.data, token))
            tx.log(
                "note", token, message("tao.stops-short"), notes=[note], questions=questions_on_a_fall(self.data, token)
            )
            return LastRound()
        if not usage.steps or state.tumbled:
            return LastRound()
        only_stepped = usage.spent - usage.on_steps == exact(state.points_leading_mount)
        ran = only_stepped and (budget.left(self.rules, encounter, token) or ZERO) < state.step_price
        # A round counts towards a charge only if the token did nothing but step, and got its speed in cells away.
        start = usage.turn_start.point if usage.turn_start else token.point
        gone = min(usage.steps, space_of(encounter.board_of(token)).distance(start, token.point))
        if not only_stepped or gone < self.rules.pricing.speed(encounter, token):
            rounds = cells = 0
        elif state.pace == 1:
            rounds, cells = 1, usage.steps
        else:
            rounds, cells = max(1, state.last_round.charge_rounds) + 1, state.last_round.charge_cells + usage.steps
        heading = bearing(start, token.point) if rounds else None
        return LastRound(state.pace, state.fleeing, usage.steps, only_stepped, ran, rounds, cells, heading)

    def _runner_before_first_step(self, tx: Transaction, token: Token) -> Token:
        tx.require_fight()
        tx.require_able(token)
        token = tx.encounter.walker(token)
        if token.usage.steps:
            raise Refusal("not-allowed", f"{token.name} has stepped already; a pace is picked before the first step.")
        return token

    def _set_pace(self, tx: Transaction, token: Token, args: Arguments) -> None:
        pace = args.number()
        args.end()
        token = self._runner_before_first_step(tx, token)
        paces = self._allowed_paces(tx.encounter, token)
        if pace not in paces:
            only = listed(map(str, paces), "or")
            raise Refusal("not-allowed", f"After last round, {token.name} may go only at pace {only}.")
        tx.act(token, message("tao.goes-at-pace", pace=pace))
        with tx.edit_state(token, TaoState) as state:
            state.pace, state.fleeing = float(pace), False

    def _flee(self, tx: Transaction, token: Token, args: Arguments) -> None:
        args.end()
        token = self._runner_before_first_step(tx, token)
        pace = self._fleeing_pace(token)
        if pace is None:
            raise Refusal("not-allowed", f"{token.name} can flee only after a round spent running.")
        drops = "tao.drops-pack" if token.state_as(TaoState).last_round.fled else "tao.drops-weapons"
        tx.act(token, message("tao.flees", pace=pace), notes=[message(drops, who=token)])
        with tx.edit_state(token, TaoState) as state:
            state.pace, state.fleeing = float(pace), True
        for runner in (token, *tx.encounter.carried_by(token)):
            hold(tx, runner, [])
            use_up(tx, runner, LOADED)
