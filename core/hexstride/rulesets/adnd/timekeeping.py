"""The referee's bookkeeping: modes of travel, rests that fall due, and wandering monsters."""

import math
from fractions import Fraction

from msgspec.structs import replace

from hexstride.engine import turns
from hexstride.engine.arguments import Arguments
from hexstride.engine.clock import DAY, MINUTE, TURN, pass_time, span_in_words, time_in_words
from hexstride.engine.declarations import ClockReading
from hexstride.engine.fields import Field, choice
from hexstride.engine.orders import TableOrder
from hexstride.engine.rule_set import Clock, RuleSet
from hexstride.engine.transaction import Transaction
from hexstride.errors import Refusal, counted
from hexstride.frame.rule_panels import Control, PanelLine
from hexstride.knowledge.vision import party_has_light
from hexstride.model.encounter import Encounter
from hexstride.model.journal import Answer, Command, Question
from hexstride.model.messages import message
from hexstride.model.tokens import Token
from hexstride.points import figure
from hexstride.rulesets.adnd.state import (
    COMBAT,
    HURRIED_MODES,
    UNMAPPED_MODES,
    AdndData,
    FightState,
    TimeState,
    data_of,
    is_overland,
    time_of,
)

REST_CHECK_TURNS = Field(
    "rest_check_turns", "Turns between monster checks, resting", "whole", "default", most=1_000, help="0 is no checks"
)

_HOLING_UP = {"turn": (2, 3, 6, 12, 24, 48), "day": (2, 3, 7)}
_MONSTER_COMES = "adnd.monster-comes"
_CHECK_DIE = 6
_LONGEST_REST = 144  # It is in turns, or in days overland.
_MOST_ROUNDS_A_MOVE = 1_000
_MODES = {
    "combat": "Fighting, outdoors too",
    "explore": "Mapping as they go",
    "known": "By a known route, or a map",
    "flee": "Pursued or pursuing; no mapping",
    "city": "Through streets; no mapping",
    "city-mapping": "Through streets, mapping them",
}


class AdndClock(Clock[Transaction]):
    """Keeps the time by the mode of travel, says when a rest is due, and rolls for wandering monsters."""

    data: AdndData

    def round_length(self, encounter: Encounter) -> Fraction:
        if is_overland(encounter):
            return Fraction(DAY)
        return self.data.modes.get(time_of(encounter).mode, 1) * Fraction(MINUTE)

    def party_is_mapping(self, encounter: Encounter) -> bool:
        has_light = bool(self.rules.option(encounter, "light")) and party_has_light(encounter)
        return has_light and time_of(encounter).mode not in UNMAPPED_MODES

    def on_time_passed(self, tx: Transaction, since: Fraction) -> None:
        now = tx.encounter.seconds
        if is_overland(tx.encounter):
            # On a journey the party rests every night.
            with tx.edit_public_state(TimeState) as time:
                time.rested_at = math.floor(now)
        elif since < _rest_due_at(self.rules, tx.encounter) <= now and not time_of(tx.encounter).weary:
            tx.log("note", None, message("adnd.rest-due"), announced=True)
        # A rest has already been recorded as lasting until now.
        if period := self._check_period(tx.encounter, resting=time_of(tx.encounter).rested_at >= now):
            for number in range(since // period + 1, now // period + 1):
                self._check_for_monsters(tx, number * period)

    def reading(self, encounter: Encounter) -> ClockReading:
        seconds, rest_line = encounter.seconds, self._rest_line(encounter)
        warning = "Rest due" if rest_is_due(self.rules, encounter) else ""
        if is_overland(encounter):
            return ClockReading(f"{counted(seconds // DAY, 'day')} gone", warning, (rest_line,))
        time_and_turn = f"{time_in_words(seconds).capitalize()} · turn {seconds // TURN + 1}"
        return ClockReading(time_and_turn, warning, (self._pace_line(encounter), rest_line))

    def _check_period(self, encounter: Encounter, *, resting: bool = False) -> Fraction | None:
        """Give the seconds between checks for wandering monsters, or None if there are no checks."""
        if is_overland(encounter):
            checks_a_day = self.rules.option(encounter, "checks_a_day")
            return Fraction(DAY, checks_a_day) if checks_a_day else None
        turns_apart = REST_CHECK_TURNS.read(self.rules.option(encounter, REST_CHECK_TURNS.key)) if resting else None
        if turns_apart in (None, REST_CHECK_TURNS.default):
            turns_apart = self.rules.option(encounter, "check_turns")
        return Fraction(turns_apart * TURN) or None

    def _check_for_monsters(self, tx: Transaction, when: Fraction) -> None:
        shown = tx.roll(_CHECK_DIE, message("adnd.monster-check", when=when), secret=True)
        with tx.edit_public_state(TimeState) as time:
            time.checks += 1
        if shown <= self.rules.option(tx.encounter, "check_chance"):
            note = message("adnd.check-came-up", when=when)
            tx.log("note", None, message(_MONSTER_COMES), notes=(note,), secret=True)

    def _pace_line(self, encounter: Encounter) -> PanelLine:
        """Show how long a full move takes, with a button for each mode of travel."""
        modes = tuple(
            Control(
                mode.replace("-", ", ").capitalize(),
                "travel",
                None,
                (mode,),
                help=f"{_MODES[mode]}: {figure(minutes)} min a full move",
                lit=mode == time_of(encounter).mode,
            )
            for mode, minutes in self.data.modes.items()
        )
        return PanelLine(f"A full move takes {span_in_words(self.round_length(encounter))}", controls=modes)

    def _rest_line(self, encounter: Encounter) -> PanelLine:
        """Show when the next rest and the next check fall, with buttons for rest and for hard work."""
        seconds, period = encounter.seconds, self._check_period(encounter)
        due, overland = rest_is_due(self.rules, encounter), is_overland(encounter)
        if due:
            rest = "A rest is due"
        elif overland:
            rest = "Rested"
        else:
            rest = f"Rest due in {span_in_words(_rest_due_at(self.rules, encounter) - seconds)}"
        checks = f"Next monster check in {span_in_words(period - seconds % period)}" if period else "No monster checks"
        effect = "It makes a rest due" if overland else "It makes a rest due, and rounds the clock up to a turn"
        unit, length = ("day", DAY) if overland else ("turn", TURN)
        spans = tuple(Control(span_in_words(n * length), "rest", None, (n, "watchful")) for n in _HOLING_UP[unit])
        controls = (
            Control(f"Rest a {unit}", "rest", primary=due),
            Control("Hole up", help="A longer rest, which stops if a wandering monster comes", choices=spans),
            Control("Hard work", "exertion", help=effect),
        )
        return PanelLine(rest, checks, controls=controls)


def _rest_due_at(rules: RuleSet, encounter: Encounter) -> Fraction:
    return time_of(encounter).rested_at + data_of(rules).rest_after * MINUTE


def rest_is_due(rules: RuleSet, encounter: Encounter) -> bool:
    overdue = not is_overland(encounter) and _rest_due_at(rules, encounter) <= encounter.seconds
    return time_of(encounter).weary or overdue


def monster_has_come(tx: Transaction) -> bool:
    """Say whether a check for wandering monsters has come up during this order."""
    return any(event.message == message(_MONSTER_COMES) for event in tx.events)


def count_exploring_move(tx: Transaction, token: Token, full_moves: float) -> None:
    """Out of a fight, each full move of whoever has gone furthest is a round, and a part of one takes its part."""
    with tx.edit_public_state(TimeState) as time:
        time.full_moves[token.id] = time.full_moves.get(token.id, 0) + full_moves
        rounds_before, before = time.rounds_counted, time.rounds_counted + time.part_counted
        now = max(before, time.full_moves[token.id])
        time.rounds_counted = math.floor(now + 1e-6)
        time.part_counted = now - time.rounds_counted
    if time.rounds_counted > rounds_before:
        record_hurry(tx)
    length = tx.rules.round_length(tx.encounter)
    # The totals are rounded, and not each walk, so that many short walks add up to the same as one long one.
    if seconds := round(now * length) - round(before * length):
        pass_time(tx, min(Fraction(seconds), _MOST_ROUNDS_A_MOVE * length))


def record_acting(tx: Transaction, before: Encounter) -> None:
    """After any order in a fight, remember whether somebody acted. A wound stands for the blow that dealt it."""
    now = tx.encounter
    if not (before.fight and now.fight) or now.round != before.round or now.state_as(FightState).acted:
        return
    changed = ((token, was) for token in now.tokens if (was := before.by_id.get(token.id, token)) is not token)
    if any((token.usage != was.usage and token.usage.turn_start) or token.is_hurt_since(was) for token, was in changed):
        with tx.edit_table_state(FightState) as fight:
            fight.acted = fight.fought = True


def forget_acting(tx: Transaction) -> None:
    with tx.edit_table_state(FightState) as fight:
        fight.acted = False


def end_fight(tx: Transaction) -> None:
    if tx.encounter.state_as(FightState).fought and not is_overland(tx.encounter):
        _make_weary(tx)
    with tx.edit_table_state(FightState) as fight:
        fight.acted = fight.fought = False
    time = time_of(tx.encounter)
    set_mode(tx, time.mode_before_fight if time.mode == COMBAT else time.mode)


def record_hurry(tx: Transaction) -> None:
    """At the end of a round, remember whether it was one of combat or flight."""
    if time_of(tx.encounter).mode in HURRIED_MODES and not is_overland(tx.encounter):
        with tx.edit_public_state(TimeState) as time:
            time.hurried = True


def _make_weary(tx: Transaction) -> None:
    """Make a rest due. Indoors, a round in which anyone acted is counted, and the clock is rounded up to a turn."""
    acted = tx.encounter.state_as(FightState).acted
    with tx.edit_table_state(FightState) as fight:
        fight.acted = fight.fought = False
    with tx.edit_public_state(TimeState) as time:
        time.hurried, time.weary = False, True
    overland = is_overland(tx.encounter)
    if not overland:
        pass_time(tx, tx.rules.round_length(tx.encounter) if acted else 0)
        pass_time(tx, -tx.encounter.seconds % TURN)
    code = "adnd.weary-overland" if overland else "adnd.weary"
    tx.log("note", None, message(code, now=tx.encounter.seconds), announced=True)


def set_mode(tx: Transaction, mode: str) -> None:
    if time_of(tx.encounter).hurried and mode not in HURRIED_MODES:
        _make_weary(tx)
    with tx.edit_public_state(TimeState) as time:
        time.mode = mode
        time.restart_count()


def _travel(tx: Transaction, args: Arguments) -> None:
    modes = data_of(tx.rules).modes
    mode = choice(args.phrase(), modes)
    code = "adnd.travel-unmapped" if mode in UNMAPPED_MODES else "adnd.travel"
    tx.log("note", None, message(code, mode=mode, seconds=modes[mode] * MINUTE))
    set_mode(tx, mode)


def _exertion(tx: Transaction, args: Arguments) -> None:
    args.end()
    _make_weary(tx)


def _rest(tx: Transaction, args: Arguments) -> None:
    watchful = args.take_last("watchful")
    count = args.whole(least=1) if args else 1
    args.end()
    length, unit = (DAY, "day") if is_overland(tx.encounter) else (TURN, "turn")
    if count > _LONGEST_REST:
        raise Refusal("not-allowed", f"Rest at most {_LONGEST_REST} {unit}s at a time.")
    code = "adnd.rests-days" if length == DAY else "adnd.rests-turns"
    tx.log("note", None, message(code, count=count))
    opening = len(tx.events) - 1
    with tx.edit_table_state(FightState) as fight:
        fight.acted = fight.fought = False
    rested = 0
    while rested < count and not (watchful and monster_has_come(tx)):
        stretch = 1 if watchful else count
        _rest_through(tx, stretch, length)
        rested += stretch
    if rest := count - rested:
        # The log says how long they did rest, so that the players cannot tell from it that they were interrupted.
        tx.events[opening] = replace(tx.events[opening], message=message(code, count=rested))
        go_on = Answer("Rest on", (Command("rest", None, (rest, "watchful")),))
        question = Question(message("adnd.rest-is-broken", left=counted(rest, unit)), (go_on, Answer("Stop")))
        tx.log("note", None, message("adnd.rest-stops"), questions=(question,), secret=True)


def _rest_through(tx: Transaction, count: int, length: int) -> None:
    with tx.edit_public_state(TimeState) as time:
        time.hurried = time.weary = False
        # Those who rest have stopped running, and would not expect to walk on without mapping.
        if time.mode == "flee" and not tx.encounter.fight:
            time.mode = "explore"
        time.rested_at = math.ceil(tx.encounter.seconds + count * length)
        time.restart_count()
    if length == DAY and tx.encounter.fight:
        for _ in range(count):
            turns.end_round(tx)
    else:
        tx.set(tokens=tuple(map(turns.refilled, tx.encounter.tokens)))
        pass_time(tx, count * length)


ORDERS = (
    TableOrder("travel", "|".join(_MODES), "Set how long a full move takes.", _travel),
    TableOrder("rest", "[N] [watchful]", "Rest for N turns; overland, days. If watchful, stop at a monster.", _rest),
    TableOrder("exertion", "", "Hard work: the clock is rounded up to a turn, and a rest is due.", _exertion),
)
